//! A hand as a mask. A card's *index* there is four times its level plus its suit.

use super::Search;

/// The joker's card number.
pub const JOKER: u8 = 52;
/// A bit for the number of each other card.
pub const NATURALS: u64 = (1 << JOKER) - 1;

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
    /// How many of each there are after the first.
    spares: [u8; 64],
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
    /// One each of the cards whose numbers' bits are set.
    #[inline]
    pub fn of(numbers: u64) -> Self {
        Self {
            numbers,
            repeated: 0,
            spares: [0; 64],
        }
    }

    #[inline]
    pub fn add(&mut self, number: u8) {
        let (bit, spares) = (
            1 << (number % 64),
            &mut self.spares[usize::from(number % 64)],
        );
        if self.numbers & bit != 0 {
            self.repeated |= bit;
            *spares = spares.saturating_add(1);
        }
        self.numbers |= bit;
    }

    #[inline]
    pub fn copies(&self, number: u8) -> u8 {
        let first = (self.numbers >> (number % 64)) as u8 & 1;
        first.saturating_add(self.spares[usize::from(number % 64)])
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
