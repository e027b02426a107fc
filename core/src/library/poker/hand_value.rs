//! A hand's value as a number, and its name.

use core::{fmt, iter};

use super::tally::{ACE, CATEGORY_SHIFT};

/// The kind of a poker hand, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Category {
    /// None of the others.
    HighCard,
    /// Two cards of one rank.
    Pair,
    /// Two cards of one rank and two of another.
    TwoPair,
    /// Three cards of one rank.
    ThreeOfAKind,
    /// Five ranks in a row. The ace is high or low, but not both.
    Straight,
    /// Five cards of one suit.
    Flush,
    /// Three cards of one rank and two of another.
    FullHouse,
    /// Four cards of one rank.
    FourOfAKind,
    /// A straight in one suit, the royal flush included.
    StraightFlush,
    /// Five cards of one rank, which takes a joker or a second pack.
    FiveOfAKind,
}

/// The strength of a poker hand. The higher value wins and equal values tie.
///
/// As an `i32` it has six hexadecimal digits: the [`Category`] (0 to 9), then up to five deciding
/// ranks (2 to 14, the ace being 14), then zeros. So the category is `value / 0x100000`, the first
/// rank `value / 0x10000 % 16` and the second `value / 0x1000 % 16`.
///
/// | Hand | Value |
/// |---|---|
/// | K K 9 5 2 | `0x1D9520` |
/// | A A 8 8 3 | `0x2E8300` |
/// | 5 4 3 2 A | `0x450000` |
/// | Q Q Q 7 7 | `0x6C7000` |
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct HandValue(pub(super) u32);

impl HandValue {
    /// The kind of hand.
    pub const fn category(self) -> Category {
        match self.0 >> CATEGORY_SHIFT {
            0 => Category::HighCard,
            1 => Category::Pair,
            2 => Category::TwoPair,
            3 => Category::ThreeOfAKind,
            4 => Category::Straight,
            5 => Category::Flush,
            6 => Category::FullHouse,
            7 => Category::FourOfAKind,
            8 => Category::StraightFlush,
            _ => Category::FiveOfAKind,
        }
    }

    /// The ranks that decide between hands of one category, most significant first, then zeros:
    /// each group's rank and then the kickers, or just the top of a straight. An ace is 14.
    pub fn ranks(self) -> [u8; 5] {
        [16, 12, 8, 4, 0].map(|shift| (self.0 >> shift & 0xf) as u8)
    }

    /// The rank of each card of the hand. The ace of the lowest straight is 1.
    pub(super) fn card_ranks(self) -> impl Iterator<Item = u8> {
        let mut ranks = self.ranks();
        let copies = match self.category() {
            Category::HighCard | Category::Flush => [1, 1],
            Category::Pair => [2, 1],
            Category::TwoPair => [2, 2],
            Category::ThreeOfAKind => [3, 1],
            Category::FullHouse => [3, 2],
            Category::FourOfAKind => [4, 1],
            Category::FiveOfAKind => [5, 1],
            Category::Straight | Category::StraightFlush => {
                ranks = [0, 1, 2, 3, 4].map(|below| ranks[0].saturating_sub(below));
                [1, 1]
            }
        };
        iter::zip(ranks, copies.into_iter().chain(iter::repeat(1)))
            .filter(|&(rank, _)| rank != 0)
            .flat_map(|(rank, copies)| iter::repeat_n(rank, copies))
    }
}

impl From<HandValue> for i32 {
    fn from(value: HandValue) -> Self {
        value.0 as Self
    }
}

/// The English name, such as `full house`.
impl fmt::Display for Category {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::HighCard => "high card",
            Self::Pair => "pair",
            Self::TwoPair => "two pair",
            Self::ThreeOfAKind => "three of a kind",
            Self::Straight => "straight",
            Self::Flush => "flush",
            Self::FullHouse => "full house",
            Self::FourOfAKind => "four of a kind",
            Self::StraightFlush => "straight flush",
            Self::FiveOfAKind => "five of a kind",
        })
    }
}

/// The English name, such as `full house, queens full of sevens`.
impl fmt::Display for HandValue {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let category = self.category();
        let [first, second, ..] = self.ranks();
        let ((top, tops), (_, seconds)) = (rank_name(first), rank_name(second));
        match category {
            Category::HighCard if first == 0 => out.write_str("no cards"),
            Category::HighCard => write!(out, "{top} high"),
            Category::Pair => write!(out, "pair of {tops}"),
            Category::TwoPair => write!(out, "{category}, {tops} and {seconds}"),
            Category::FullHouse => write!(out, "{category}, {tops} full of {seconds}"),
            Category::StraightFlush if first == ACE => out.write_str("royal flush"),
            Category::Straight | Category::Flush | Category::StraightFlush => {
                write!(out, "{category}, {top} high")
            }
            Category::ThreeOfAKind | Category::FourOfAKind | Category::FiveOfAKind => {
                write!(out, "{category}, {tops}")
            }
        }
    }
}

/// The singular and the plural.
fn rank_name(rank: u8) -> (&'static str, &'static str) {
    match rank {
        2 => ("two", "twos"),
        3 => ("three", "threes"),
        4 => ("four", "fours"),
        5 => ("five", "fives"),
        6 => ("six", "sixes"),
        7 => ("seven", "sevens"),
        8 => ("eight", "eights"),
        9 => ("nine", "nines"),
        10 => ("ten", "tens"),
        11 => ("jack", "jacks"),
        12 => ("queen", "queens"),
        13 => ("king", "kings"),
        _ => ("ace", "aces"),
    }
}
