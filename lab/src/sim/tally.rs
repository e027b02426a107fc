//! The totals of some games. Merging two gives the totals of all their games, in either order.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::Plan;
use super::census::Census;
use super::histogram::Histogram;

/// How many different troubles are kept apart.
const MAX_TROUBLES: usize = 100;

/// How the message of a fault starts that did not end its game.
pub const BOT_FAULT: &str = "while a bot thought";

/// A sum too wide for a JSON number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Sum(pub i128);

impl Sum {
    pub fn add(&mut self, more: i128) {
        self.0 = self.0.saturating_add(more);
    }
}

impl From<Sum> for String {
    fn from(sum: Sum) -> Self {
        sum.0.to_string()
    }
}

impl TryFrom<String> for Sum {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse().map(Self)
    }
}

/// The sum of some numbers, and of their squares.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Moments {
    pub sum: Sum,
    pub squares: Sum,
}

impl Moments {
    pub fn add(&mut self, number: i64) {
        self.sum.add(number.into());
        self.squares.add(i128::from(number).pow(2));
    }

    pub fn merge(&mut self, other: &Self) {
        self.sum.add(other.sum.0);
        self.squares.add(other.squares.0);
    }
}

/// The totals of a [`Run`](super::Run).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    /// The games played, however they ended.
    pub games: u64,
    /// The answers given in them.
    pub decisions: u64,
    /// The games that ended in a fault.
    pub faults: u64,
    /// The games that were given up as too long.
    pub unfinished: u64,
    /// Finished games with several winners.
    pub shared_wins: u64,
    /// Finished games with none.
    pub no_winner: u64,
    /// Its low 64 bits count.
    pub(super) hash: Sum,
    pub(super) seats: Vec<Results>,
    pub(super) bots: Vec<Results>,
    /// How often each bot's block had no legal answer.
    #[serde(default)]
    pub(super) random_answers: Vec<u64>,
    /// How often each bot found no game to imagine, and answered without searching.
    #[serde(default)]
    pub(super) unsearched: Vec<u64>,
    /// Decisions in each finished game.
    pub lengths: Histogram,
    /// How often each function started.
    pub(super) runs: Vec<u64>,
    #[serde(default)]
    pub(super) census: Census,
    /// By message.
    pub troubles: BTreeMap<String, Trouble>,
    /// How many games were followed step by step. The rest is of those alone.
    pub inspected: u64,
    /// How many choices each decision had.
    pub choices: Histogram,
    pub(super) fullest: Vec<usize>,
    /// By function: as the running rule card, and in its own code.
    pub(super) rule_costs: Vec<Cost>,
    pub(super) function_costs: Vec<Cost>,
}

/// What a seat has won, or all the seats of a bot.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Results {
    pub wins: u64,
    /// Of each game's total score, and of its square.
    pub scores: Sum,
    pub squares: Sum,
}

/// The games in which one thing went wrong.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trouble {
    /// How many there were.
    pub games: u64,
    /// The numbers of the first, for [`Job::record`](super::Job::record).
    pub first: BTreeSet<u64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cost {
    pub steps: u64,
    pub nanoseconds: u64,
}

/// Merges `other` into `own` item by item, lengthening `own` if need be.
pub fn combine<T: Default>(own: &mut Vec<T>, other: &[T], merge: impl Fn(&mut T, &T)) {
    own.resize_with(own.len().max(other.len()), T::default);
    own.iter_mut()
        .zip(other)
        .for_each(|(own, other)| merge(own, other));
}

pub fn add(own: &mut u64, more: &u64) {
    *own = own.saturating_add(*more);
}

impl Results {
    pub fn add_game(&mut self, wins: u64, score: i64) {
        self.wins += wins;
        self.scores.add(score.into());
        self.squares.add(i128::from(score).pow(2));
    }

    pub fn merge(&mut self, other: &Self) {
        add(&mut self.wins, &other.wins);
        self.scores.add(other.scores.0);
        self.squares.add(other.squares.0);
    }
}

impl Cost {
    pub fn merge(&mut self, other: &Self) {
        add(&mut self.steps, &other.steps);
        add(&mut self.nanoseconds, &other.nanoseconds);
    }
}

impl Tally {
    pub(super) fn new(plan: &Plan) -> Self {
        let costs =
            vec![Cost::default(); plan.functions.len() * usize::from(plan.settings.profile)];
        Self {
            seats: vec![Results::default(); plan.seating.len()],
            bots: vec![Results::default(); plan.bots.len()],
            random_answers: vec![0; plan.bots.len()],
            unsearched: vec![0; plan.bots.len()],
            runs: vec![0; plan.functions.len()],
            fullest: vec![0; plan.capacities.len()],
            rule_costs: costs.clone(),
            function_costs: costs,
            ..Self::default()
        }
    }

    /// Whether it fits the plan, as one that is read from a file must.
    pub(super) fn is_valid(&self, plan: &Plan) -> bool {
        let lengths = |it: &Self| {
            let costs = (it.rule_costs.len(), it.function_costs.len());
            (
                it.seats.len(),
                it.bots.len(),
                it.runs.len(),
                it.fullest.len(),
                costs,
            )
        };
        plan.seating.len().max(plan.bots.len()) <= fuda_core::limits::SEATS
            && lengths(self) == lengths(&Self::new(plan))
            && plan.seating.iter().all(|&bot| bot < plan.bots.len())
            && self.lengths.is_valid()
            && self.choices.is_valid()
            && self.census.entries.values().all(|it| it.is_valid())
    }

    /// Counts a game's final hash. Mixing in its number keeps two games from changing places.
    pub(super) fn add_hash(&mut self, game: u64, hash: u64) {
        let mixed =
            (hash ^ game.wrapping_mul(0x9E37_79B9_7F4A_7C15)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        self.hash.add((mixed ^ mixed >> 32).into());
    }

    pub(super) fn add_trouble(&mut self, message: &str, more: &Trouble, keep: usize) {
        let trouble = self.troubles.entry(message.to_owned()).or_default();
        add(&mut trouble.games, &more.games);
        trouble.first.extend(&more.first);
        while trouble.first.len() > keep {
            trouble.first.pop_last();
        }
        if self.troubles.len() > MAX_TROUBLES {
            self.troubles.pop_last();
        }
    }

    pub(super) fn merge(&mut self, other: &Self, plan: &Plan) {
        add(&mut self.games, &other.games);
        add(&mut self.decisions, &other.decisions);
        add(&mut self.faults, &other.faults);
        add(&mut self.unfinished, &other.unfinished);
        add(&mut self.shared_wins, &other.shared_wins);
        add(&mut self.no_winner, &other.no_winner);
        add(&mut self.inspected, &other.inspected);
        self.hash.add(other.hash.0);
        self.lengths.merge(&other.lengths);
        self.choices.merge(&other.choices);
        self.census.merge(&other.census);
        combine(&mut self.seats, &other.seats, Results::merge);
        combine(&mut self.bots, &other.bots, Results::merge);
        combine(&mut self.random_answers, &other.random_answers, add);
        combine(&mut self.unsearched, &other.unsearched, add);
        combine(&mut self.runs, &other.runs, add);
        combine(&mut self.fullest, &other.fullest, |own, other| {
            *own = (*own).max(*other)
        });
        combine(&mut self.rule_costs, &other.rule_costs, Cost::merge);
        combine(&mut self.function_costs, &other.function_costs, Cost::merge);
        for (message, trouble) in &other.troubles {
            self.add_trouble(message, trouble, plan.settings.max_records);
        }
    }
}
