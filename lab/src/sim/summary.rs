//! What the totals mean: the figures that every form of report shows.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Run;
use super::interval::Interval;
use super::tally::{BOT_FAULT, Cost, Results};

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
pub struct ProfileLine<'a> {
    /// A rule card or a function.
    pub name: &'a str,
    /// Its part of all the time, from 0 to 1.
    pub share: f64,
    /// How often it starts.
    pub runs_per_game: f64,
    /// How many steps of the machine it takes.
    pub steps_per_game: f64,
}

/// How full something of a fixed size got in the inspected games.
#[derive(Serialize)]
pub struct Usage<'a> {
    /// Such as `zone hand`.
    pub name: &'a str,
    /// The most that it held.
    pub fullest: usize,
    /// The most that it can.
    pub capacity: usize,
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
    pub fn finished(&self) -> u64 {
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
    fn by_name<'a>(&'a self, counts: &'a [u64]) -> impl Iterator<Item = (&'a str, u64)> {
        let counts = self.plan.bots.iter().zip(counts);
        counts.filter_map(|(bot, &count)| (count > 0).then_some((bot.as_str(), count)))
    }

    /// How often each bot's block had no legal answer, for those that this happened to.
    pub fn random_answers(&self) -> impl Iterator<Item = (&str, u64)> {
        self.by_name(&self.tally.random_answers)
    }

    /// Likewise, how often each found no game to imagine, and answered without searching.
    pub fn unsearched(&self) -> impl Iterator<Item = (&str, u64)> {
        self.by_name(&self.tally.unsearched)
    }

    /// How near the inspected games came to each of the pack's limits.
    pub fn capacities(&self) -> impl Iterator<Item = Usage<'_>> {
        let capacities = self.plan.capacities.iter().zip(&self.tally.fullest);
        capacities.map(|(it, &fullest)| Usage {
            name: &it.name,
            fullest,
            capacity: it.room,
        })
    }

    /// Whether a `bot` block, or a game that a bot imagined, has faulted.
    pub fn has_bot_faults(&self) -> bool {
        self.tally
            .troubles
            .keys()
            .any(|message| message.starts_with(BOT_FAULT))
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

    /// The rule cards, effects and handlers that no game came to.
    pub fn never_ran(&self) -> Vec<&str> {
        // The compiler may have made several functions of one handler, and any of them counts.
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
    pub fn hash(&self) -> String {
        format!("{:016x}", self.tally.hash.0 as u64)
    }

    /// The time of each rule card with all that it calls, and of each function's own code, the
    /// longest first. Both are empty unless the settings asked for a profile.
    pub fn profile(&self) -> [Vec<ProfileLine<'_>>; 2] {
        [&self.tally.rule_costs, &self.tally.function_costs].map(|it| self.profile_of(it))
    }

    fn profile_of(&self, costs: &[Cost]) -> Vec<ProfileLine<'_>> {
        let total: f64 = costs.iter().map(|cost| cost.nanoseconds as f64).sum();
        let functions = self.plan.functions.iter().zip(&self.tally.runs).zip(costs);
        let mut lines: Vec<ProfileLine<'_>> = functions
            .filter(|(_, cost)| cost.steps > 0)
            .map(|((function, &runs), cost)| ProfileLine {
                name: &function.name,
                share: cost.nanoseconds as f64 / total.max(1.0),
                runs_per_game: runs as f64 / self.tally.games.max(1) as f64,
                steps_per_game: cost.steps as f64 / self.tally.inspected.max(1) as f64,
            })
            .collect();
        lines.sort_by(|a, b| b.share.total_cmp(&a.share));
        lines
    }
}
