//! What the totals mean: the figures that every form of report shows.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Run;
use super::interval::Interval;
use super::tally::{Cost, IN_THOUGHT, Results};

/// How a seat or a bot did in the finished games.
#[derive(Debug, Serialize)]
pub struct Standing {
    /// The seat's number or the bot's name.
    pub name: String,
    /// How many seats it had in each game.
    pub seats: usize,
    /// A shared win counts for each winner.
    pub wins: u64,
    /// For each of its seats.
    pub win_rate: Interval,
    /// Also for each of its seats.
    pub score: Interval,
}

/// A line of the profile.
#[derive(Serialize)]
pub struct Expense<'a> {
    pub name: &'a str,
    pub share: f64,
    pub runs_per_game: f64,
    pub steps_per_game: f64,
}

impl Run {
    fn standing(&self, name: String, seats: usize, results: &Results) -> Standing {
        let (games, each) = (self.finished(), seats.max(1) as f64);
        let (scores, squares) = (results.scores.0 as f64, results.squares.0 as f64);
        Standing {
            name,
            seats,
            wins: results.wins,
            // The seats of one game are not independent, so it is games that count as trials.
            win_rate: Interval::of_share(results.wins as f64 / each / games.max(1) as f64, games),
            score: Interval::of_mean(scores / each, squares / each / each, games),
        }
    }

    /// How many games came to their end. Rates and scores are of these, and mean nothing without any.
    pub(super) fn finished(&self) -> u64 {
        self.tally.lengths.count()
    }

    /// Each seat's results.
    pub fn by_seat(&self) -> Vec<Standing> {
        let seats = self.tally.seats.iter().enumerate();
        seats
            .map(|(seat, results)| self.standing(seat.to_string(), 1, results))
            .collect()
    }

    /// Each bot's results, in the order in which they were first named.
    pub fn by_bot(&self) -> Vec<Standing> {
        let standing = |(bot, results): (usize, &Results)| {
            let seats = self.plan.seating.iter().filter(|&&seated| seated == bot);
            self.standing(self.plan.bots[bot].clone(), seats.count(), results)
        };
        self.tally.bots.iter().enumerate().map(standing).collect()
    }

    /// The bots that have a count among `counts`, and that count.
    pub(super) fn by_name<'a>(&'a self, counts: &'a [u64]) -> impl Iterator<Item = (&'a str, u64)> {
        let counts = self.plan.bots.iter().zip(counts);
        counts.filter_map(|(bot, &count)| (count > 0).then_some((bot.as_str(), count)))
    }

    /// The mean number of decisions in a finished game.
    pub fn mean_length(&self) -> f64 {
        self.tally.lengths.mean()
    }

    /// How many games ended in a fault.
    pub fn faults(&self) -> u64 {
        self.tally.faults
    }

    /// Whether a `bot` block, or a game that a bot imagined, has faulted.
    pub fn has_bot_faults(&self) -> bool {
        self.tally
            .troubles
            .keys()
            .any(|message| message.starts_with(IN_THOUGHT))
    }

    /// Each thing that went wrong, with the numbers of the first games in which it did.
    pub fn troubles(&self) -> impl Iterator<Item = (&str, Vec<u64>)> {
        let troubles = self.tally.troubles.iter();
        troubles.map(|(message, trouble)| (&**message, trouble.first.iter().copied().collect()))
    }

    /// What to call the file with a game's record. Runs that differ get different names.
    pub fn record_name(&self, game: u64) -> String {
        let plan = &self.plan;
        let run = format!(
            "{} {:?} {}",
            plan.setup, plan.settings.bots, plan.settings.rotate
        );
        let mark = run.bytes().fold(0x811C_9DC5u32, |hash, byte| {
            (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
        });
        let name = plan.game.replace(|c: char| !c.is_alphanumeric(), "-");
        format!("{name}-{mark:08x}-{game}.record")
    }

    /// The compiler may have made several functions of one handler, and any of them counts.
    pub(super) fn never_ran(&self) -> Vec<&str> {
        let mut ran = BTreeMap::<&str, bool>::new();
        for (function, &runs) in self.plan.functions.iter().zip(&self.tally.runs) {
            if let Some(name) = &function.stands_for {
                *ran.entry(name).or_default() |= runs > 0;
            }
        }
        ran.retain(|_, ran| !*ran && self.tally.games > 0);
        ran.into_keys().collect()
    }

    /// The hash of all its games.
    pub(super) fn hash(&self) -> String {
        crate::json::hash(self.tally.hash.0 as u64)
    }

    /// The dearest first.
    pub(super) fn expenses(&self, costs: &[Cost]) -> Vec<Expense<'_>> {
        let total: f64 = costs.iter().map(|cost| cost.nanoseconds as f64).sum();
        let functions = self.plan.functions.iter().zip(&self.tally.runs).zip(costs);
        let mut expenses: Vec<Expense<'_>> = functions
            .filter(|(_, cost)| cost.steps > 0)
            .map(|((function, &runs), cost)| Expense {
                name: &function.name,
                share: cost.nanoseconds as f64 / total.max(1.0),
                runs_per_game: runs as f64 / self.tally.games.max(1) as f64,
                steps_per_game: cost.steps as f64 / self.tally.inspected.max(1) as f64,
            })
            .collect();
        expenses.sort_by(|a, b| b.share.total_cmp(&a.share));
        expenses
    }
}
