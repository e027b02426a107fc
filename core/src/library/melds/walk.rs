//! Steps from one set of cards to the next that could be a meld.

use super::hand::{Hand, spread};
use super::readings::{Candidate, SMALLER, WITHIN, count_suits};
use super::{Meld, Search, Shape};

/// The first suit of every level.
const SPADES: u64 = 0x1111_1111_1111_1111;

/// The stages of a walk, after one for the groups of each level.
mod stage {
    pub const RUNS: u8 = 14;
    pub const RAINBOWS: u8 = 15;
    pub const JOKERS: u8 = 16;
    pub const DONE: u8 = 17;
}

/// How far a walk has come. It is plain data, and any value is safe.
#[derive(Clone, Copy, Default)]
pub struct Cursor {
    /// The cards that are not jokers. For a run, a mask; for a group, a count of each suit, a byte
    /// each, or in a [plain](Self::plain_group) hand a bit each.
    pub pick: u64,
    pub stage: u8,
    pub jokers: u8,
    /// The first reading that has not been given; 0 before the first set.
    pub reading: u16,
}

/// The cards of the levels from `low` to `high`.
#[inline]
fn levels(low: i32, high: i32) -> u64 {
    (u64::MAX << (4 * low.clamp(1, 14))) & !(u64::MAX << (4 * (high.clamp(0, 13) + 1)))
}

#[inline]
fn lowest_bit(mask: u64) -> u64 {
    mask & mask.wrapping_neg()
}

#[inline]
fn level_of(index: u32) -> i32 {
    (index / 4) as i32
}

#[inline]
fn suits_of(mask: u64) -> u8 {
    let folded = [32, 16, 8, 4]
        .into_iter()
        .fold(mask, |mask, by| mask | mask >> by);
    folded as u8 & 15
}

/// A hand and a search, in levels.
struct Bounds<'a> {
    hand: &'a Hand<'a>,
    search: &'a Search,
    jokers: i32,
    fewest: i32,
    most: i32,
    low: i32,
    high: i32,
}

impl Bounds<'_> {
    /// The cards that could be the lowest of a run, which jokers may lie below.
    #[inline]
    fn run_starts(&self) -> u64 {
        self.hand.held & levels(self.low, self.high + self.jokers)
    }

    /// The first level after `level` that has a card to start a meld with.
    #[inline]
    fn next_level(&self, level: u8) -> u8 {
        let starts = match self.search.runs || self.search.rainbows {
            true => self.run_starts(),
            false => self.hand.held & levels(self.low, self.high),
        };
        let later = starts & levels(i32::from(level) + 1, 13);
        (level_of(later.trailing_zeros()) as u8).min(stage::RUNS)
    }

    /// Counts through the suits of a level, like an odometer. Gives 0 after the last.
    #[inline]
    fn next_group(&self, level: u8, pick: u64) -> u64 {
        let most = if self.search.groups { self.most } else { 1 };
        let mut counts = (pick as u32).to_le_bytes();
        let mut total: i32 = counts.iter().copied().map(i32::from).sum();
        for (count, held) in counts.iter_mut().zip(self.hand.copies(level, self.search)) {
            if *count < held && total < most {
                *count += 1;
                return u32::from_le_bytes(counts).into();
            }
            total -= i32::from(core::mem::take(count));
        }
        0
    }

    /// The cards that could come next in a run or a rainbow, given the jokers to fill its gaps.
    #[inline]
    fn followers(&self, pick: u64, is_rainbow: bool) -> u64 {
        let Some(last) = pick.checked_ilog2() else {
            let (next, after) = (self.hand.held >> 4, self.hand.held >> 8);
            return self.run_starts()
                & match self.jokers {
                    _ if is_rainbow => u64::MAX,
                    0 if self.search.shortest_run > 2 => next & after,
                    0 | 1 => next | after,
                    _ => u64::MAX,
                };
        };
        let (first, last) = (level_of(pick.trailing_zeros()), level_of(last));
        let same_suits = SPADES * u64::from(suits_of(pick));
        let (suits, most) = match is_rainbow {
            true => (!same_suits, self.most.min(4)),
            false => (same_suits, self.most),
        };
        let longest = most.min(pick.count_ones() as i32 + 1 + self.jokers);
        self.hand.held & suits & levels(last + 1, first + longest - 1)
    }

    /// The next sequence of cards, depth first. Gives 0 after the last.
    #[inline]
    fn next_sequence(&self, mut pick: u64, is_rainbow: bool) -> u64 {
        let mut untried = u64::MAX;
        loop {
            let next = lowest_bit(self.followers(pick, is_rainbow) & untried);
            match pick.checked_ilog2() {
                Some(last) if next == 0 => (pick, untried) = (pick ^ 1 << last, !1 << last),
                _ => return pick | next,
            }
        }
    }
}

impl Cursor {
    /// The next meld, which the cursor then stands after.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn next(&mut self, hand: &Hand<'_>, search: &Search) -> Option<Meld> {
        if hand.jokers == 0 && hand.twice.is_none() {
            if self.stage < stage::RUNS {
                if search.groups
                    && let Some(meld) = self.plain_group(hand, search)
                {
                    return Some(meld);
                }
                (self.stage, self.pick) = (stage::RUNS, 0);
            }
            let neighbours = hand.held & hand.held >> 4;
            let starts = match search.shortest_run {
                ..=2 => neighbours,
                _ => neighbours & neighbours >> 4,
            };
            if !(search.runs && starts != 0 || search.rainbows) {
                return None;
            }
        }
        self.any_meld(hand, search)
    }

    /// The next group of a hand with no joker and no card twice. Most are such, and tables give
    /// their groups at once.
    #[inline(always)]
    fn plain_group(&mut self, hand: &Hand<'_>, search: &Search) -> Option<Meld> {
        let base = search.base();
        let [low, high] = [search.lowest_powers.start(), search.lowest_powers.end()]
            .map(|&power| i32::from(power) - i32::from(base));
        let sizes = SMALLER[usize::from(*search.sizes.end()).min(4) + 1]
            & !SMALLER[usize::from(*search.sizes.start()).min(5)];
        let mut rest = hand.held & levels(low.max(self.stage.into()), high);
        while rest != 0 {
            let level = level_of(rest.trailing_zeros()) as u8;
            let given = if level == self.stage {
                self.pick % 16
            } else {
                0
            };
            let groups = WITHIN[usize::from(hand.suits(level))] & sizes & !1 << given;
            if groups != 0 {
                let suits = groups.trailing_zeros() as u8;
                (self.stage, self.pick) = (level, suits.into());
                return Some(Meld {
                    shape: Shape::Group,
                    size: count_suits(suits) as u8,
                    jokers: 0,
                    suits,
                    low: level + base,
                    high: level + base,
                    base,
                    naturals: u64::from(suits) << (4 * level),
                    copies: spread(suits),
                });
            }
            rest &= !(15 << (4 * level));
        }
        None
    }

    #[inline(never)]
    fn any_meld(&mut self, hand: &Hand<'_>, search: &Search) -> Option<Meld> {
        let base = i32::from(search.base());
        let bounds = Bounds {
            hand,
            search,
            jokers: hand.jokers.into(),
            fewest: i32::from(*search.sizes.start()).max(1),
            most: (*search.sizes.end()).into(),
            low: i32::from(*search.lowest_powers.start()) - base,
            high: i32::from(*search.lowest_powers.end()) - base,
        };
        // Without jokers, a set has one reading at most.
        let mut is_spent = self.reading == 0 || bounds.jokers == 0;
        loop {
            if is_spent {
                self.next_cards(&bounds)?;
                (self.jokers, self.reading) = (0, 0);
            }
            is_spent = true;
            let cards = self.candidate();
            let needed = (bounds.fewest - cards.count).max(0);
            let room = bounds.jokers.min(bounds.most - cards.count);
            for jokers in needed.max(self.jokers.into())..=room {
                if i32::from(self.jokers) != jokers {
                    (self.jokers, self.reading) = (jokers as u8, 0);
                }
                let lows = (bounds.low, bounds.high);
                if let Some((meld, reading)) = cards.read(search, jokers, lows, self.reading) {
                    self.reading = reading + 1;
                    return Some(meld);
                }
            }
        }
    }

    /// Goes on to other cards that are not jokers, if there are any.
    #[inline]
    fn next_cards(&mut self, bounds: &Bounds<'_>) -> Option<()> {
        loop {
            match self.stage {
                ..stage::RUNS => {
                    self.pick = bounds.next_group(self.stage, self.pick);
                    if self.pick != 0 {
                        return Some(());
                    }
                    self.stage = bounds.next_level(self.stage);
                }
                stage::RUNS | stage::RAINBOWS => {
                    let is_rainbow = self.stage == stage::RAINBOWS;
                    let is_wanted = match is_rainbow {
                        true => bounds.search.rainbows,
                        false => bounds.search.runs,
                    };
                    self.pick = match is_wanted {
                        true => bounds.next_sequence(self.pick, is_rainbow),
                        false => 0,
                    };
                    // One card with jokers was read at its own level.
                    if self.pick & self.pick.wrapping_sub(1) != 0 {
                        return Some(());
                    }
                    if self.pick == 0 {
                        self.stage += 1;
                        if self.stage == stage::JOKERS && bounds.jokers > 0 {
                            return Some(());
                        }
                    }
                }
                _ => {
                    self.stage = stage::DONE;
                    return None;
                }
            }
        }
    }

    #[inline]
    fn candidate(&self) -> Candidate {
        if self.stage < stage::RUNS {
            let counts = (self.pick as u32).to_le_bytes();
            let suits = counts
                .iter()
                .rfold(0, |suits, &count| suits << 1 | u8::from(count != 0));
            return Candidate {
                naturals: u64::from(suits) << (4 * self.stage),
                copies: self.pick as u32,
                count: counts.iter().copied().map(i32::from).sum(),
                suits,
                first: self.stage.into(),
                last: self.stage.into(),
            };
        }
        Candidate {
            naturals: self.pick,
            copies: u32::from_le_bytes([1; 4]),
            count: self.pick.count_ones() as i32,
            suits: suits_of(self.pick),
            first: level_of(self.pick.trailing_zeros()),
            last: self.pick.checked_ilog2().map_or(-1, level_of),
        }
    }
}
