//! Groups and runs with wild cards, for climbing games and rummy.
//!
//! [`Melds`] builds them from bit masks of a hand, so the work grows with the melds that there
//! are and not with the hand's subsets. It keeps no list, so none is ever dropped.
//!
//! ```
//! use fuda_core::melds::{Melds, Search, Shape};
//! use fuda_core::{PlayingCard, Suit};
//!
//! let spade = |rank| PlayingCard::new(Suit::Spades, rank).unwrap();
//! let mut search = Search::default();
//! search.sizes = 3..=3;
//!
//! let runs = Melds::new([spade(5), spade(6), PlayingCard::JOKER], search);
//! let found: Vec<_> = runs.map(|run| (run.shape(), run.powers())).collect();
//! assert_eq!(found, [(Shape::Run, 4..=6), (Shape::Run, 5..=7)]);
//! ```
//!
//! Jokers are wild, and cards with the same face are interchangeable. A set of cards comes once
//! for each *reading*, which says what its jokers stand for, and its readings come one after
//! another. A joker stands for no card that is in the meld, unless a group has every suit already.

mod hand;
mod readings;
mod walk;

use core::ops::RangeInclusive;

use crate::{PlayingCard, Suit};
pub(crate) use hand::{Hand, JOKER, NATURALS, Tally};
pub(crate) use walk::Cursor;

/// How the cards of a meld go together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Shape {
    /// One or more cards of one rank.
    Group,
    /// Consecutive ranks of one suit. The order does not wrap.
    Run,
    /// Four consecutive ranks in four suits.
    Rainbow,
    /// Jokers alone, which stand for nothing.
    Jokers,
}

/// Which melds are wanted. The default is every group, and every run of three or more with the
/// ace low.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Search {
    /// Whether to find each [`Shape::Group`].
    pub groups: bool,
    /// Whether to find each [`Shape::Run`].
    pub runs: bool,
    /// Whether to find each [`Shape::Rainbow`].
    pub rainbows: bool,
    /// Whether to find [`Shape::Jokers`].
    pub jokers: bool,
    /// Whether each choice of suits for the jokers is a reading. If not, they take the first.
    pub each_suit: bool,
    /// Whether a joker may stand one step past either end of the order, in a run or a rainbow.
    pub beyond: bool,
    /// Whether jokers with no other card also make groups, runs and rainbows.
    pub jokers_pose: bool,
    /// The rank that starts the order, from 1 (ace) to 13. A card's *power* is its rank, plus 13
    /// if that is below this one.
    pub lowest_rank: u8,
    /// The fewest cards in a run; at least 2.
    pub shortest_run: u8,
    /// How many cards a meld may have.
    pub sizes: RangeInclusive<u8>,
    /// What its lowest power may be. [`Shape::Jokers`] has none, and always passes.
    pub lowest_powers: RangeInclusive<u8>,
}

impl Default for Search {
    fn default() -> Self {
        Self {
            groups: true,
            runs: true,
            rainbows: false,
            jokers: true,
            each_suit: false,
            beyond: false,
            jokers_pose: false,
            lowest_rank: 1,
            shortest_run: 3,
            sizes: 1..=u8::MAX,
            lowest_powers: 0..=u8::MAX,
        }
    }
}

impl Search {
    /// A power less this is a *level*: 1 to 13 for cards, and 0 and 14 past the ends.
    #[inline]
    pub(crate) fn base(&self) -> u8 {
        self.lowest_rank.clamp(1, 13) - 1
    }
}

/// Some cards of a hand, and one reading of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Meld {
    shape: Shape,
    size: u8,
    jokers: u8,
    suits: u8,
    low: u8,
    high: u8,
    base: u8,
    /// The cards that are not jokers, as in a [`Hand`].
    naturals: u64,
    /// How many of each suit they hold for one level, a byte each.
    copies: u32,
}

impl Meld {
    /// How its cards go together.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// How many cards it has, jokers included.
    pub fn size(&self) -> u8 {
        self.size
    }

    /// How many of them are jokers.
    pub fn jokers(&self) -> u8 {
        self.jokers
    }

    /// Its lowest and highest power. Both are 0 for [`Shape::Jokers`].
    pub fn powers(&self) -> RangeInclusive<u8> {
        self.low..=self.high
    }

    /// Whether one of its cards has this suit, or stands for one that has.
    pub fn has_suit(&self, suit: Suit) -> bool {
        self.suits >> suit as u8 & 1 != 0
    }

    pub(crate) fn suit_bits(&self) -> u8 {
        self.suits
    }

    /// A bit for the number of each card that is not a joker.
    #[inline]
    pub(crate) fn numbers(&self) -> u64 {
        hand::turned(self.naturals >> 4, 13 - self.base % 13)
    }

    /// How many it takes of the card with this number.
    #[inline]
    pub(crate) fn copies(&self, number: u8) -> u8 {
        match number {
            JOKER.. => self.jokers,
            _ if self.numbers() >> number & 1 == 0 => 0,
            _ => (self.copies >> (number % 4 * 8)) as u8,
        }
    }

    /// Its cards, by power and then by suit, with the jokers last.
    pub fn cards(&self) -> impl Iterator<Item = PlayingCard> + use<> {
        let (meld, first) = (*self, 4 * self.base);
        (first..JOKER)
            .chain(0..first)
            .chain([JOKER])
            .flat_map(move |number| {
                core::iter::repeat_n(PlayingCard::from_number(number), meld.copies(number).into())
            })
    }
}

/// Every meld of a hand: the groups from the lowest up, then runs, rainbows and jokers alone.
#[derive(Clone)]
pub struct Melds {
    tally: Tally,
    search: Search,
    cursor: Cursor,
}

impl Melds {
    /// The melds of `cards` that `search` wants.
    pub fn new(cards: impl IntoIterator<Item = PlayingCard>, search: Search) -> Self {
        let mut tally = Tally::of(0);
        for card in cards {
            tally.add(card.number());
        }
        Self {
            tally,
            search,
            cursor: Cursor::default(),
        }
    }
}

impl Iterator for Melds {
    type Item = Meld;

    fn next(&mut self) -> Option<Meld> {
        self.cursor
            .next(&self.tally.hand(&self.search), &self.search)
    }
}
