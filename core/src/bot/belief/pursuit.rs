//! One world's [trials](super::trial) at a step, until it looks to the seat as the real one did.
//!
//! Luck alone would seldom do it, so each trial tries to get further through the transcript than
//! the best so far, by one of these changes:
//!
//! - A die or a guessed number is moved by what the first wrong number lacked.
//! - All is drawn afresh; and if that keeps failing, the world's unseen cards too.
//! - As a last resort, a secret from an earlier step is changed. That is how a world gets through
//!   the showing of five hidden dice, but it may then go against what the seat saw before.

use core::cmp::Reverse;
use core::task::Poll;

use heapless::Vec;
use rand_core::RngCore;

use super::transcript::Transcript;
use super::trial::{DIALS, Miss, Plan, Trial, any};
use super::{Turn, Worlds};
use crate::Rng;
use crate::bot::Imagined;
use crate::pack::format::copy;
use crate::util::rng;

/// A world gives up after so many trials in a row that get no further.
const PATIENCE: usize = 32;
/// From this many on, a fresh trial deals its cards again.
const DOUBT: usize = 8;
/// After so many in all, getting further buys no more patience.
const MOST_TRIALS: usize = 512;
/// So many are one unit of a bot's fuel, which keeps a slice of thought short on a small chip.
const TRIALS_AT_ONCE: usize = 8;

pub struct Goal<'a> {
    pub transcript: Transcript<'a>,
    pub turn: &'a Turn,
    pub seat: usize,
    /// For the last resort: the worlds and their number. The words in which they differ are secrets.
    pub others: Option<(&'a Worlds<'a>, usize)>,
}

/// How far one world's trials have come.
#[derive(Clone, Default)]
pub struct Pursuit {
    best: Option<(Plan, Miss)>,
    /// The trials since one last got further.
    idle: usize,
    pub trials: usize,
    /// Dice mostly show in the order of their rolls, so the dials are tried in turn.
    dial: usize,
}

impl Goal<'_> {
    /// Makes a few more trials at taking the world `words` through the step. Once it is done, it gives
    /// the plan that succeeded, if one did, whose result is then in `world`.
    pub fn pursue(
        &self,
        Pursuit {
            best,
            idle,
            trials,
            dial,
        }: &mut Pursuit,
        words: &[u32],
        world: &mut Imagined<'_, '_>,
        rng: &mut Rng,
    ) -> Poll<Option<Plan>> {
        if *trials == 0 {
            *dial = rng::below(rng, DIALS as u32) as usize;
        }
        let patience = PATIENCE * if self.others.is_some() { 4 } else { 1 };
        let pause_at = *trials + TRIALS_AT_ONCE;
        while *idle < patience {
            if *trials == pause_at {
                return Poll::Pending;
            }
            let changed = best.as_ref().and_then(|(plan, miss)| {
                let laps = (*idle - *idle / 4).checked_div(plan.dials.len());
                *dial += usize::from(*idle % 4 != 3);
                match laps {
                    _ if *idle % 4 == 3 => None,
                    Some(0) => dialled(plan, *dial, miss.error()),
                    Some(1) => dialled(plan, *dial, miss.error().wrapping_neg()),
                    _ => self.mended(plan, *miss, (words, world), rng),
                }
            });
            let is_fresh = changed.is_none();
            let plan = changed.unwrap_or_else(|| Plan {
                key: core::array::from_fn(|_| rng.next_u32()),
                redeals: *idle >= DOUBT && *idle % 2 == 1,
                dials: Vec::new(),
                mends: best.as_ref().map_or(Vec::new(), |(it, _)| it.mends.clone()),
            });
            copy(world.memory, words);
            *trials += 1;
            let (plan, miss) = Trial::run(self, world, plan);
            let Some(miss) = miss else {
                return Poll::Ready(Some(plan));
            };
            let has_choice = !plan.dials.is_empty()
                || !world.block().order().is_empty()
                || matches!(self.turn, Turn::Other(_));
            if !has_choice && self.others.is_none() {
                break;
            }
            let worth = |miss: Miss| (miss.at, Reverse(miss.error().unsigned_abs()));
            let record = best.as_ref().map(|&(_, miss)| miss);
            // A change that gains nothing would only skew the secrets that the step has drawn.
            let has_gained = record.is_none_or(|it| worth(miss) > worth(it));
            *idle = if has_gained && *trials < MOST_TRIALS {
                0
            } else {
                *idle + 1
            };
            if has_gained || is_fresh && record.is_some_and(|it| miss.at == it.at) {
                *best = Some((plan, miss));
            }
        }
        Poll::Ready(None)
    }

    /// The plan with one secret word changed: to the number that was missed, if it holds the wrong
    /// one, or else to what another world has there.
    fn mended(
        &self,
        plan: &Plan,
        miss: Miss,
        (words, like): (&[u32], &Imagined<'_, '_>),
        rng: &mut Rng,
    ) -> Option<Plan> {
        let (worlds, count) = self.others?;
        let (_, other) = worlds.get(rng::below(rng, count as u32) as usize);
        let own = |at: usize| {
            let mend = plan
                .mends
                .iter()
                .rfind(|&&(address, _)| address as usize == at);
            mend.map_or(words.get(at), |(_, word)| Some(word)).copied()
        };
        let secrets =
            (like.layout.globals..words.len()).filter(|&at| words.get(at) != other.get(at));
        let culprits = secrets
            .clone()
            .filter(|&at| own(at) == Some(miss.got as u32));
        let (at, word) = match any(culprits, rng).filter(|_| rng::below(rng, 4) != 0) {
            Some(at) => (at, miss.wanted as u32),
            None => any(secrets, rng).and_then(|at| Some((at, *other.get(at)?)))?,
        };
        let mut plan = plan.clone();
        plan.mends.push((at as u32, word)).ok()?;
        Some(plan)
    }
}

/// The plan with a dial turned, counting round them.
fn dialled(plan: &Plan, dial: usize, turn: i32) -> Option<Plan> {
    let (mut plan, count) = (plan.clone(), plan.dials.len());
    let dial = plan.dials.get_mut(dial.checked_rem(count)?)?;
    *dial = dial.wrapping_add(turn);
    Some(plan)
}
