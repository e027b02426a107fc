//! What a simulation is to play.

use std::collections::BTreeSet;

use fuda_core::bot::Strategy;
use fuda_core::rand_core::{RngCore, SeedableRng};
use fuda_core::{EntryId, Record, Rng, Rules, Setup};
use serde::{Deserialize, Serialize};

use super::Game;
use super::census::find_entry;
use super::coverage::{Function, functions};
use crate::error::{Result, ensure};
use crate::{Seed, bots, suggest};

/// The choices that decide a simulation's results, besides the setup.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// How many games all shards play together.
    pub games: u64,
    /// A name for each seat. The last one also takes the seats that are left.
    pub bots: Vec<String>,
    /// Whether the bots move on by one seat with each game.
    pub rotate: bool,
    /// A game is given up after this many decisions.
    pub max_decisions: u32,
    /// How many games are followed step by step.
    pub inspect: u64,
    /// Whether their steps are timed.
    pub profile: bool,
    /// How many games are remembered for each kind of trouble.
    pub max_records: usize,
    /// Whether to tell how the seats did that had each card.
    #[serde(default)]
    pub cards: bool,
    /// Whether to count the messages that are said.
    #[serde(default)]
    pub messages: bool,
    /// The keys of the entries whose last values are counted.
    #[serde(default)]
    pub entries: Vec<String>,
}

impl Settings {
    /// So many games among these bots, with nothing inspected.
    pub fn new(games: u64, bots: &[&str]) -> Self {
        Self {
            games,
            bots: bots.iter().map(|&name| name.to_owned()).collect(),
            rotate: false,
            max_decisions: 1_000_000,
            inspect: 0,
            profile: false,
            max_records: 10,
            cards: false,
            messages: false,
            entries: Vec::new(),
        }
    }

    /// Whether every game has to be played with its events, which is slower.
    pub(super) fn needs_events(&self) -> bool {
        self.cards || self.messages
    }
}

/// All that a report needs to know of a simulation, without its game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// The key of the game's name.
    pub game: String,
    /// The first lines of a record, which hold the pack's hash and the whole setup.
    pub(super) setup: String,
    /// As a [`Seed`] is written.
    pub seed: String,
    /// The `KEY=VALUE` that sets it apart from those that it is compared with.
    pub variant: Option<String>,
    /// What was asked for.
    pub settings: Settings,
    /// The different bots.
    pub bots: Vec<String>,
    /// Which of them has each seat in the first game.
    pub seating: Vec<usize>,
    pub(super) functions: Vec<Function>,
    pub(super) capacities: Vec<Capacity>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Capacity {
    pub name: String,
    pub room: usize,
}

impl Capacity {
    pub fn of(gauge: &fuda_core::Gauge<'_>) -> Self {
        Self {
            name: format!("{} {}", gauge.kind, gauge.key).trim_end().into(),
            room: gauge.room,
        }
    }
}

/// A simulation that is ready to play.
pub struct Job<'r> {
    pub(super) plan: Plan,
    pub(super) setup: Setup<'r>,
    /// A new game, to copy.
    pub(super) template: Game<'r>,
    pub(super) strategies: Vec<Strategy>,
    pub(super) entries: BTreeSet<EntryId>,
}

impl<'r> Job<'r> {
    /// `variant` names it among those that it is compared with.
    pub fn new(setup: Setup<'r>, settings: Settings, variant: Option<String>) -> Result<Self> {
        let (rules, seats) = (setup.rules(), usize::from(setup.seats()));
        let named = settings.bots.len();
        ensure!(
            named <= seats,
            "there are {named} bots, but the seats are {seats}"
        );
        let (mut bots, mut strategies, mut seating) = (Vec::new(), Vec::new(), Vec::new());
        for seat in 0..seats {
            let name = settings.bots.get(seat).or(settings.bots.last());
            let (name, strategy) = find_bot(rules, name.map_or("random", String::as_str))?;
            let known = strategies.iter().position(|&other| other == strategy);
            seating.push(known.unwrap_or(bots.len()));
            if known.is_none() {
                bots.push(name);
                strategies.push(strategy);
            }
        }
        let entries = settings.entries.iter().map(|key| find_entry(rules, key));
        let entries = entries.collect::<Result<_>>()?;
        let words = match strategies[..] {
            [Strategy::RANDOM] => setup.least_memory_words(),
            _ => setup.memory_words() + fuda_session::LONGER_HISTORY,
        };
        let mut template = Game::new(&setup, vec![0; words])?;
        template.set_events(false);
        let mut capacities = Vec::new();
        template.gauges(&mut |gauge| {
            let capacity = Capacity::of(&gauge);
            if !capacities.contains(&capacity) {
                capacities.push(capacity);
            }
        });
        let mut plan = Plan {
            game: rules.name().key().to_owned(),
            setup: String::new(),
            seed: Seed(setup.seed()).to_string(),
            variant,
            settings,
            bots,
            seating,
            functions: functions(&setup),
            capacities,
        };
        Record::begin(&mut plan.setup, &setup, false)?;
        Ok(Self {
            plan,
            setup,
            template,
            strategies,
            entries,
        })
    }

    /// The seeds of a game and of its players.
    pub(super) fn seeds(&self, game: u64) -> [[u8; 32]; 2] {
        let mut key = self.setup.seed();
        for (byte, number) in key[24..].iter_mut().zip(game.to_le_bytes()) {
            *byte ^= number;
        }
        let mut seeds = [[0; 32]; 2];
        Rng::from_seed(key).fill_bytes(seeds.as_flattened_mut());
        seeds
    }
}

impl Plan {
    /// The bot that has a seat in a game.
    pub(super) fn bot_at(&self, seat: usize, game: u64) -> usize {
        let seats = self.seating.len();
        let moved = if self.settings.rotate {
            game % seats as u64
        } else {
            0
        };
        self.seating[(seat + seats - moved as usize) % seats]
    }
}

/// A bot's proper name, and how it plays.
fn find_bot(rules: &Rules<'_>, typed: &str) -> Result<(String, Strategy)> {
    let strategy = bots::find(rules, typed)?;
    let proper = Strategy::all(rules).find(|bot| bot.strategy == strategy);
    let name = proper.map_or_else(|| suggest::fold(typed), |bot| bot.name.to_owned());
    Ok((name, strategy))
}
