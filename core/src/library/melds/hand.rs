//! A hand as a mask. A card's *index* there is four times its level plus its suit.

use super::Search;

/// The joker's card number.
pub const JOKER: u8 = 52;
const NATURALS: u64 = (1 << JOKER) - 1;

/// A mask of card numbers, turned so that `count` ranks from its start come last.
#[inline]
pub fn turned(numbers: u64, count: u8) -> u64 {
    let bits = 4 * u32::from(count.min(13));
    ((numbers & NATURALS) >> bits | numbers << (52 - bits)) & NATURALS
}

/// Cards by number.
#[derive(Clone)]
pub struct Tally {
    numbers: u64,
    repeated: u64,
    copies: [u8; 64],
}

/// What a walk reads of a tally.
pub struct Hand<'a> {
    /// A bit for each index but the joker's.
    pub held: u64,
    pub jokers: u8,
    /// The tally itself, if it has some other card more than once.
    pub twice: Option<&'a Tally>,
}

impl Tally {
    pub const EMPTY: Self = Self {
        numbers: 0,
        repeated: 0,
        copies: [0; 64],
    };

    #[inline]
    pub fn add(&mut self, number: u8) {
        let bit = 1 << (number % 64);
        self.repeated |= self.numbers & bit;
        self.numbers |= bit;
        self.copies[usize::from(number % 64)] = self.copies(number).saturating_add(1);
    }

    #[inline]
    pub fn copies(&self, number: u8) -> u8 {
        self.copies[usize::from(number % 64)]
    }

    #[inline]
    pub fn hand(&self, search: &Search) -> Hand<'_> {
        Hand {
            held: turned(self.numbers, search.base()) << 4,
            jokers: self.copies(JOKER),
            twice: (self.repeated & NATURALS != 0).then_some(self),
        }
    }
}

/// The four bits of a set of suits, a byte each.
#[inline]
pub fn spread(suits: u8) -> u32 {
    (u32::from(suits % 16) * 0x0020_4081) & 0x0101_0101
}

impl Hand<'_> {
    #[inline]
    pub fn suits(&self, level: u8) -> u8 {
        (self.held >> (4 * (level % 16))) as u8 % 16
    }

    /// How many cards of each suit it has at a level.
    #[inline]
    pub fn copies(&self, level: u8, search: &Search) -> [u8; 4] {
        match self.twice {
            Some(tally) if (1..=13).contains(&level) => {
                let first = (level - 1 + search.base()) % 13 * 4;
                [0, 1, 2, 3].map(|suit| tally.copies(first + suit))
            }
            _ => spread(self.suits(level)).to_le_bytes(),
        }
    }
}
