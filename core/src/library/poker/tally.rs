//! The compact evaluator: bit sets of ranks and no tables.
//!
//! The build script fills the fast evaluator's tables from this file, so it uses no other.

/// The rank of an ace, except at the bottom of a straight.
pub const ACE: u8 = 14;
/// Where the category starts in a value. Below it are five ranks of four bits each.
pub const CATEGORY_SHIFT: u32 = 20;

// The categories, as `Category` numbers them.
const HIGH_CARD: u32 = 0;
const PAIR: u32 = 1;
const TWO_PAIR: u32 = 2;
const THREE_OF_A_KIND: u32 = 3;
const STRAIGHT: u32 = 4;
const FLUSH: u32 = 5;
const FULL_HOUSE: u32 = 6;
const FOUR_OF_A_KIND: u32 = 7;
const STRAIGHT_FLUSH: u32 = 8;
const FIVE_OF_A_KIND: u32 = 9;

/// A set of ranks: bit 2 is a two and bit 14 an ace.
type Ranks = u32;
const EVERY_RANK: Ranks = 0x7ffc;

/// All that matters about a hand.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    by_suit: [Ranks; 4],
    /// `held[n]` has the ranks of which there are more than `n` cards.
    held: [Ranks; 5],
    jokers: u32,
}

impl Tally {
    /// Adds the card with this number.
    #[inline]
    pub fn add(&mut self, number: u8) {
        let rank: Ranks = match number / 4 {
            0 => 1 << ACE,
            above_ace @ 1..=12 => 2 << above_ace,
            _ => {
                self.jokers = (self.jokers + 1).min(5);
                return;
            }
        };
        if let Some(suit) = self.by_suit.get_mut(usize::from(number % 4)) {
            *suit |= rank;
        }
        let mut carry = rank;
        for ranks in &mut self.held {
            (*ranks, carry) = (*ranks | carry, *ranks & rank);
        }
    }

    /// The hand's value, in the layout that `HandValue` documents.
    pub fn value(&self) -> u32 {
        let mut best = self.value_of_groups();
        if let Some(top) = self.straight(self.held[0]) {
            best = best.max(Value::of(STRAIGHT).then(top, 1).bits);
        }
        for suit in self.by_suit {
            if suit.count_ones() + self.jokers >= 5 {
                best = best.max(self.value_of_flush(suit).bits);
            }
        }
        best
    }

    /// The ranks of which there are `count` cards once every joker joins them.
    fn reaching(&self, count: u32) -> Ranks {
        match count.checked_sub(self.jokers + 1) {
            Some(index) => self.held.get(index as usize).copied().unwrap_or(0),
            None => EVERY_RANK,
        }
    }

    /// Jokers always do best by joining the largest group, so kickers are never jokers.
    fn value_of_groups(&self) -> u32 {
        let [singles, pairs, ..] = self.held;
        let size = (2..=5).rev().find(|&size| self.reaching(size) != 0);
        let group = highest(self.reaching(size.unwrap_or(1)));
        let (kickers, other_pairs) = (singles & !group, pairs & !group);
        let lead = |category| Value::of(category).then(group, 1);
        let value = match size {
            Some(5) => lead(FIVE_OF_A_KIND),
            Some(4) => lead(FOUR_OF_A_KIND).then(kickers, 1),
            Some(3) if other_pairs != 0 => lead(FULL_HOUSE).then(other_pairs, 1),
            Some(3) => lead(THREE_OF_A_KIND).then(kickers, 2),
            Some(_) if other_pairs != 0 => lead(TWO_PAIR)
                .then(other_pairs, 1)
                .then(kickers & !highest(other_pairs), 1),
            Some(_) => lead(PAIR).then(kickers, 3),
            None => lead(HIGH_CARD).then(kickers, 4),
        };
        value.bits
    }

    fn value_of_flush(&self, mut suit: Ranks) -> Value {
        if let Some(top) = self.straight(suit) {
            return Value::of(STRAIGHT_FLUSH).then(top, 1);
        }
        for _ in 0..self.jokers {
            suit |= highest(EVERY_RANK & !suit);
        }
        Value::of(FLUSH).then(suit, 5)
    }

    /// The top ranks of the straights that `ranks` and the jokers can make, if there are any.
    fn straight(&self, ranks: Ranks) -> Option<Ranks> {
        let ranks = ranks | (ranks >> ACE) << 1;
        let tops = if self.jokers == 0 {
            ranks & ranks << 1 & ranks << 2 & ranks << 3 & ranks << 4
        } else {
            let gaps = |top: u8| (!ranks >> (top - 4) & 0b11111).count_ones();
            let best = (5..=ACE).rev().find(|&top| gaps(top) <= self.jokers);
            best.map_or(0, |top| 1 << top)
        };
        (tops != 0).then_some(tops)
    }
}

/// The highest of `ranks` alone, or no rank.
fn highest(ranks: Ranks) -> Ranks {
    ranks & 1 << (ranks | 1).ilog2()
}

/// A value being written from its most significant rank down.
struct Value {
    bits: u32,
    shift: u32,
}

impl Value {
    fn of(category: u32) -> Self {
        Self {
            bits: category << CATEGORY_SHIFT,
            shift: CATEGORY_SHIFT,
        }
    }

    /// Appends the highest `count` of `ranks`, with zeros for any that are missing.
    fn then(mut self, mut ranks: Ranks, count: u32) -> Self {
        for _ in 0..count {
            let rank = (ranks | 1).ilog2();
            ranks &= !(1 << rank);
            self.shift = self.shift.saturating_sub(4);
            self.bits |= rank << self.shift;
        }
        self
    }
}
