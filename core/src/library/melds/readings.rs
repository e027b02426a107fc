//! What a set of cards can be read as. A reading is numbered by its shape, its lowest level and
//! its set of suits, four bits each.

use super::{Meld, Search, Shape};

/// For each set of suits, a bit for each set that `$test` accepts.
macro_rules! suit_sets {
    (|$key:ident, $suits:ident| $test:expr) => {{
        let (mut table, mut pair) = ([0; 16], 0_usize);
        while pair < 256 {
            let ($key, $suits) = (pair / 16, pair % 16);
            table[$key] |= ($test as u16) << $suits;
            pair += 1;
        }
        table
    }};
}

const HOLDING: [u16; 16] = suit_sets!(|held, suits| suits & held == held);
pub const WITHIN: [u16; 16] = suit_sets!(|held, suits| suits & held == suits);
pub const SMALLER: [u16; 16] = suit_sets!(|size, suits| (suits.count_ones() as usize) < size);
const OF_SIZE: [u16; 16] = suit_sets!(|size, suits| suits.count_ones() as usize == size);

#[inline]
pub fn count_suits(suits: u8) -> i32 {
    (0x4332_3221_3221_2110_u64 >> (4 * (suits % 16))) as i32 & 15
}

/// The cards of a set that are not jokers.
pub struct Candidate {
    pub naturals: u64,
    pub copies: u32,
    pub count: i32,
    pub suits: u8,
    /// The lowest and highest level; with no cards, past the highest and below the lowest.
    pub first: i32,
    pub last: i32,
}

impl Candidate {
    /// Its first reading from number `from` on, with so many jokers and a lowest level in `lows`.
    #[inline]
    pub fn read(
        &self,
        search: &Search,
        jokers: i32,
        lows: (i32, i32),
        from: u16,
    ) -> Option<(Meld, u16)> {
        if from > (Shape::Jokers as u16) << 8 {
            return None;
        }
        let size = self.count + jokers;
        let suit_count = count_suits(self.suits);
        let meld = |shape, low: i32, length: i32, suits| Meld {
            shape,
            size: size as u8,
            jokers: jokers as u8,
            suits,
            low: low as u8,
            high: (low + length - 1) as u8,
            base: search.base(),
            naturals: self.naturals,
            copies: self.copies,
        };
        let first_of = |shape: Shape, length: i32, suits: i32, beyond: bool| {
            let lowest = (self.last + 1 - length).max(1 - i32::from(beyond));
            let highest = self.first.min(14 + i32::from(beyond) - length);
            let mut choices = HOLDING[usize::from(self.suits % 16)] & OF_SIZE[suits as usize % 16];
            if !search.each_suit {
                choices &= choices.wrapping_neg();
            }
            let start = i32::from(from) - ((shape as i32) << 8);
            (lowest.max(lows.0).max(start >> 4)..=highest.min(lows.1)).find_map(|low| {
                let left = choices & u16::MAX << (start - (low << 4)).clamp(0, 15);
                let suits = left.trailing_zeros() as u8;
                let number = (shape as u16) << 8 | (low as u16) << 4 | u16::from(suits);
                let power = low + i32::from(search.base());
                (left != 0).then(|| (meld(shape, power, length, suits), number))
            })
        };
        if self.count > 0 || search.jokers_pose {
            if search.groups
                && let Some(found) = first_of(Shape::Group, 1, (suit_count + jokers).min(4), false)
            {
                return Some(found);
            }
            let ranks_differ = self.count <= 1 || self.first < self.last;
            if search.runs
                && ranks_differ
                && size >= search.shortest_run.max(2).into()
                && let Some(found) = first_of(Shape::Run, size, 1, search.beyond)
            {
                return Some(found);
            }
            if search.rainbows
                && ranks_differ
                && size == 4
                && suit_count == self.count
                && let Some(found) = first_of(Shape::Rainbow, 4, 4, search.beyond)
            {
                return Some(found);
            }
        }
        let number = (Shape::Jokers as u16) << 8;
        (self.count == 0 && search.jokers).then(|| (meld(Shape::Jokers, 0, 1, 0), number))
    }
}
