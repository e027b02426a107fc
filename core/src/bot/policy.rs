//! The playout policy that a search learns where the game gives it none.
//!
//! Answers are filed under three *features*, each within the one before: what sort of answer it is
//! (`buy`), what it names (`buy Porter`), and who gives it and how soon. A playout draws each answer
//! with odds that grow with the *weight* of its features, and notes each one's *surplus*: how much
//! more often it was taken than its odds foretold. At the end, the surplus times the seat's *luck*,
//! its reward less its usual one, is evidence that the feature pays. That is the policy gradient.
//! A weight is the evidence in standard errors, so what makes no difference stays near even odds.
//!
//! An average result for each answer, as MAST keeps, would credit a dear card with the wealth that
//! bought it. A surplus compares an answer only with those that were on offer beside it.
//!
//! Nothing is kept from one decision to the next.

use heapless::Vec;

use super::moves::{self, Move};
use crate::pack::format::copy;
use crate::util::rng;
use crate::vm::Trap;
use crate::vm::asks::Ask;
use crate::vm::query::with_scratch;
use crate::{FaultKind, Rng, limits};

/// One, in a surplus, in luck, in evidence or in a weight.
const UNIT: i32 = 1 << UNIT_BITS;
const UNIT_BITS: u32 = 8;
/// How many decisions into a playout its second stage starts, and its third.
const STAGES: [u32; 2] = [6, 24];
/// How many places in the table a key may take.
const PROBES: usize = 8;
/// Of more answers to one ask, the rest teach nothing.
const MOST_OFFERS: usize = 64;
/// Even odds are 2 to this power, and no odds are more than that many doublings from even.
const EVEN: i32 = 12;
/// The variance that a feature starts with, so that its first few playouts count for little.
const DOUBT: u32 = 8 * UNIT as u32;
/// Each review forgets one part in so many of the evidence, which was about a worse policy.
const FORGETTING: i32 = 12;
/// After fewer playouts than this, the weights are mostly noise.
const NOVICE: u32 = 100;
/// The link to no feature.
const NO_FEATURE: i32 = -1;

/// The words of a feature.
mod field {
    /// 0 in a free place.
    pub const KEY: usize = 0;
    pub const PARENT: usize = 1;
    /// As of the last review: its weight with its parents', and the odds that this gives.
    pub const WEIGHT: usize = 2;
    pub const ODDS: usize = 3;
    pub const EVIDENCE: usize = 4;
    pub const VARIANCE: usize = 5;
    /// In the present playout: its surplus; if it has been on offer, to which seat, plus 1; and the
    /// feature that came on offer before it.
    pub const SURPLUS: usize = 6;
    pub const SEAT: usize = 7;
    pub const PREVIOUS: usize = 8;
}

pub const FEATURE_WORDS: usize = 9;

/// A hash table of features in the bot's memory.
pub struct Features<'a>(pub &'a mut [[i32; FEATURE_WORDS]]);

/// A number, brought within so many units of 0.
fn bounded(number: i32, units: i32) -> i32 {
    number.max(-units * UNIT).min(units * UNIT)
}

/// The odds for a weight. They double with every two units, and go straight between. Any
/// steeper, and playouts settle on what has only been lucky.
fn odds(weight: i32) -> i32 {
    let exponent = bounded(weight / 2, EVEN) + EVEN * UNIT;
    (i64::from(UNIT + exponent % UNIT) << (exponent / UNIT) >> UNIT_BITS) as i32
}

impl Features<'_> {
    fn get(&self, feature: i32, field: usize) -> Option<i32> {
        self.0.get(feature as usize)?.get(field).copied()
    }

    /// The place that has a key, or else a free one for it, and whether it has the key.
    #[inline]
    fn place(&self, key: i32) -> Option<(i32, bool)> {
        let first = ((u64::from(key as u32) * self.0.len() as u64) >> 32) as usize;
        let keys = self.0.get(first..)?.iter().map(|it| it[field::KEY]);
        let (step, found) =
            (keys.take(PROBES).enumerate()).find(|&(_, it)| it == key || it == 0)?;
        Some(((first + step) as i32, found == key))
    }

    /// The narrowest feature that there is room for, of an answer so many decisions into a playout.
    #[inline]
    pub fn of(&mut self, ask: Ask<'_>, answer: Move<'_>, decisions: u32) -> i32 {
        let stage = STAGES.iter().filter(|&&start| decisions >= start).count();
        let keys = moves::features(ask, answer, stage as u32).map(|key| key as i32 | 1);
        match self.place(keys[2]) {
            Some((feature, true)) => feature,
            _ => self.add(keys),
        }
    }

    #[inline(never)]
    fn add(&mut self, keys: [i32; 3]) -> i32 {
        let mut parent = NO_FEATURE;
        for key in keys {
            let Some((place, is_known)) = self.place(key) else {
                break;
            };
            let weight = self.get(parent, field::WEIGHT).unwrap_or(0);
            if let (Some(feature), false) = (self.0.get_mut(place as usize), is_known) {
                copy(feature, &[key, parent, weight, odds(weight)]);
            }
            parent = place;
        }
        parent
    }

    /// Visits a feature and its parents.
    fn each_above(&mut self, mut index: i32, mut visit: impl FnMut(&mut [i32; FEATURE_WORDS])) {
        for _ in 0..3 {
            if let Some(feature) = self.0.get_mut(index as usize) {
                visit(feature);
                index = feature[field::PARENT];
            }
        }
    }

    /// Works out every weight from the evidence so far.
    fn review(&mut self) {
        for index in 0..self.0.len() as i32 {
            if self.get(index, field::KEY) == Some(0) {
                continue;
            }
            let mut weight = 0;
            self.each_above(index, |feature| {
                // The variance is in units too, so its root is in sixteenths.
                let error = (feature[field::VARIANCE] as u32 + DOUBT).isqrt() as i32;
                let evidence = feature[field::EVIDENCE].saturating_mul(16);
                weight += evidence.checked_div(error).unwrap_or(0);
            });
            if let Some(feature) = self.0.get_mut(index as usize) {
                (feature[field::WEIGHT], feature[field::ODDS]) = (weight, odds(weight));
                feature[field::EVIDENCE] -= feature[field::EVIDENCE] / FORGETTING;
                feature[field::VARIANCE] -= feature[field::VARIANCE] / FORGETTING;
            }
        }
    }
}

/// The mean of the latest rewards, and by how much one usually differs from that.
#[derive(Clone, Copy, Default)]
struct Usual {
    mean: i32,
    deviation: i32,
}

impl Usual {
    /// Takes in a reward that follows so many others, and gives its luck, in deviations.
    fn luck(&mut self, reward: i32, others: u32) -> i32 {
        let (difference, window) = (reward - self.mean, others.min(31) as i32);
        self.mean += difference / (window + 1);
        if window == 0 {
            return 0;
        }
        self.deviation += (difference.abs() - self.deviation) / window;
        let luck = (difference * UNIT).checked_div(self.deviation.max(1));
        bounded(luck.unwrap_or(0), 4)
    }
}

/// What a search that learns keeps beside its features.
#[derive(Clone)]
pub struct Policy {
    /// The last feature to have come on offer in the present playout.
    offered: i32,
    playouts: u32,
    review_at: u32,
    rewards: [Usual; limits::SEATS],
    stamina: Usual,
}

impl Policy {
    pub fn new(features: &mut Features<'_>) -> Self {
        features.0.as_flattened_mut().fill(0);
        Self {
            offered: NO_FEATURE,
            playouts: 0,
            review_at: 8,
            rewards: Default::default(),
            stamina: Usual::default(),
        }
    }

    /// What speaks for a seat's answer beside its own playouts, on the scale of its rewards.
    pub fn prior(&self, features: &Features<'_>, feature: i32, seat: usize) -> i64 {
        let weight = features.get(feature, field::WEIGHT);
        let weight = weight.filter(|_| self.playouts >= NOVICE).unwrap_or(0);
        let deviation = self.rewards[seat % limits::SEATS].deviation;
        i64::from(weight) * i64::from(deviation) * 3 / i64::from(2 * UNIT)
    }

    /// Draws an answer by its odds, and writes it.
    #[inline(never)]
    pub fn answer(
        &mut self,
        features: &mut Features<'_>,
        (ask, decisions): (Ask<'_>, u32),
        rng: &mut Rng,
        answer: &mut [i32],
    ) -> Result<(), Trap> {
        let (mut offers, mut total, mut taken) = (Vec::<i32, MOST_OFFERS>::new(), 0u32, NO_FEATURE);
        let mut visit = |offer: Move<'_>, rng: &mut Rng| {
            let feature = features.of(ask, offer, decisions);
            let odds = features.get(feature, field::ODDS).unwrap_or(1 << EVEN) as u32;
            let is_noted = offers.push(feature).is_ok();
            total = total.saturating_add(odds);
            if total == odds || rng::below(rng, total) < odds {
                taken = if is_noted { feature } else { NO_FEATURE };
                copy(answer, offer.words);
            }
        };
        let mut listed = Ok(());
        with_scratch(ask.record.answer_words().into(), &mut |room| {
            listed = moves::each(ask, moves::SAMPLES, rng, room, &mut visit);
        });
        listed?;
        let inverse = u32::MAX.checked_div(total).ok_or(FaultKind::NoAnswer)?;
        if offers.len() == 1 {
            return Ok(());
        }
        for &index in &offers {
            let Some(feature) = features.0.get_mut(index as usize) else {
                continue;
            };
            let chance = (feature[field::ODDS] as u32).wrapping_mul(inverse) >> (31 - UNIT_BITS);
            let is_taken = index == taken;
            taken = if is_taken { NO_FEATURE } else { taken };
            let surplus = i32::from(is_taken) * UNIT - chance.div_ceil(2) as i32;
            feature[field::SURPLUS] = feature[field::SURPLUS].saturating_add(surplus);
            if core::mem::replace(&mut feature[field::SEAT], ask.seat as i32 + 1) == 0 {
                feature[field::PREVIOUS] = core::mem::replace(&mut self.offered, index);
            }
        }
        Ok(())
    }

    /// Ends a playout. Each seat's reward, and the table's `stamina`, are from 0 to
    /// [`ONE`](super::tree::ONE).
    #[inline(never)]
    pub fn learn(&mut self, features: &mut Features<'_>, rewards: &[i32], stamina: i32) {
        let mut luck = [self.stamina.luck(stamina, self.playouts) / 2; limits::SEATS];
        for ((luck, usual), &reward) in luck.iter_mut().zip(&mut self.rewards).zip(rewards) {
            *luck += usual.luck(reward, self.playouts);
        }
        while let Some(feature) = features.0.get_mut(self.offered as usize) {
            let index = core::mem::replace(&mut self.offered, feature[field::PREVIOUS]);
            let seat = core::mem::take(&mut feature[field::SEAT]) - 1;
            let surplus = bounded(core::mem::take(&mut feature[field::SURPLUS]), 64);
            let evidence = surplus * luck[seat as usize % limits::SEATS] / UNIT;
            features.each_above(index, |it| {
                it[field::EVIDENCE] = it[field::EVIDENCE].saturating_add(evidence);
                it[field::VARIANCE] = it[field::VARIANCE].saturating_add(surplus * surplus / UNIT);
            });
        }
        self.playouts += 1;
    }

    /// Brings the odds up to date now and then. It is called between deals, so that the answers
    /// that are compared on one deal meet the same odds.
    pub fn review_if_due(&mut self, features: &mut Features<'_>) {
        if self.playouts >= self.review_at {
            self.review_at = self.playouts + (8 + self.playouts / 16).min(1024);
            features.review();
        }
    }
}
