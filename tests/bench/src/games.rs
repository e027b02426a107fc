//! The games that are timed, and the ways to play them at random.

use anyhow::{Context, Result, ensure};
use fuda_compiler::{Source, compile};
use fuda_core::rand_core::SeedableRng;
use fuda_core::{Game, Rng, Rules, Setup, Step};

use crate::measure::timed;

pub type OwnedGame = Game<'static, Vec<u32>>;

/// A bundled game in one setup.
#[derive(Clone, Copy)]
pub struct Workload {
    pub title: &'static str,
    pub game: &'static str,
    pub seats: u8,
    /// In place of the default one.
    pub rule_set: Option<&'static str>,
    pub options: &'static [(&'static str, i32)],
    /// How many games make a batch.
    pub games: u64,
}

pub const CONCENTRATION: Workload = Workload {
    title: "Concentration",
    game: "concentration",
    seats: 2,
    rule_set: None,
    options: &[],
    games: 300,
};
pub const HEARTS: Workload = Workload {
    title: "Hearts",
    game: "hearts",
    seats: 4,
    rule_set: None,
    options: &[("target", 0)],
    games: 1000,
};
pub const HOLDEM: Workload = Workload {
    title: "Hold'em",
    game: "holdem",
    seats: 6,
    rule_set: None,
    options: &[
        ("hands", 1),
        ("chips", 200),
        ("small_blind", 1),
        ("big_blind", 2),
    ],
    games: 5000,
};
pub const DAIFUGO: Workload = Workload {
    title: "Daifugo's base game",
    game: "daifugo",
    seats: 4,
    rule_set: Some("base"),
    options: &[("rounds", 4)],
    games: 60,
};
pub const FEDERATION: Workload = Workload {
    title: "Daifugo's `federation`",
    rule_set: Some("federation"),
    ..DAIFUGO
};
pub const DUEL: Workload = Workload {
    title: "The duel",
    game: "duel",
    seats: 2,
    rule_set: None,
    options: &[],
    games: 15,
};

pub fn sources(game: &str) -> Result<Vec<Source>> {
    let files = fuda_games::find(game).context("no such game")?.files;
    Ok(Source::from_files(files))
}

pub fn pack(game: &str) -> Result<Vec<u8>> {
    Ok(compile(&sources(game)?)?.pack)
}

pub fn interpreted(pack: Vec<u8>) -> Result<&'static Rules<'static>> {
    Ok(Box::leak(Box::new(Rules::load(pack.leak())?)))
}

/// A bundled game, as the `fuda` command has it.
pub fn native(game: &str) -> Result<&'static Rules<'static>> {
    let rules = interpreted(pack(game)?)?.with_native(fuda_games_native::ALL);
    ensure!(rules.is_native(), "there is no native code for {game}");
    Ok(Box::leak(Box::new(rules)))
}

impl Workload {
    pub fn setup(&self, rules: &'static Rules<'static>) -> Result<Setup<'static>> {
        let mut setup = Setup::new(rules);
        if let Some(rule_set) = self.rule_set {
            setup.clear_rules().add_rules(rule_set)?;
        }
        setup.set_seed_number(1).set_seats(self.seats)?;
        for &(key, value) in self.options {
            setup.set_option(key, value)?;
        }
        Ok(setup)
    }

    /// For native code, and for the interpreter.
    pub fn setups(&self) -> Result<[Setup<'static>; 2]> {
        let (native, interpreted) = (native(self.game)?, interpreted(pack(self.game)?)?);
        Ok([self.setup(native)?, self.setup(interpreted)?])
    }
}

/// A game that has not been dealt. It keeps no history, which only a search needs.
pub fn new_game(setup: &Setup<'static>) -> Result<OwnedGame> {
    let mut game = Game::new(setup, vec![0; setup.least_memory_words()])?;
    game.set_events(false);
    Ok(game)
}

/// Ten deals at their first decision, which is where OpenSpiel's rollouts start.
pub fn dealt(setup: &Setup<'static>) -> Result<Vec<OwnedGame>> {
    let deal = |seed| {
        let mut game = new_game(setup)?;
        game.reseed([seed; 32]);
        game.advance(u32::MAX)?;
        Ok(game)
    };
    (0..10).map(deal).collect()
}

/// Plays a game to its end, and gives its decisions.
pub type Play = fn(&mut OwnedGame, &mut Rng) -> Result<u64>;

/// Times batches of the same `games` games, which go on from each of `starts` in turn.
pub fn batches(starts: Vec<OwnedGame>, games: u64, play: Play) -> impl FnMut() -> Result<f64> {
    let mut game = starts[0].clone();
    timed(move || {
        let (mut rng, mut decisions) = (Rng::seed_from_u64(1), 0);
        for (number, start) in (0..games).zip(starts.iter().cycle()) {
            let mut seed = [0; 32];
            seed[..8].copy_from_slice(&number.to_le_bytes());
            game.copy_from(start)?;
            game.reseed(seed);
            decisions += play(&mut game, &mut rng)?;
        }
        Ok(decisions)
    })
}

pub fn in_one_call(game: &mut OwnedGame, rng: &mut Rng) -> Result<u64> {
    Ok(game.play_randomly(rng, u64::MAX)?)
}

pub fn step_by_step(game: &mut OwnedGame, rng: &mut Rng) -> Result<u64> {
    let mut decisions = 0;
    loop {
        match game.advance(u32::MAX)? {
            Step::Ask(seat) => {
                game.answer_randomly(seat, rng)?;
                decisions += 1;
            }
            Step::Event | Step::Paused => {}
            Step::Over => return Ok(decisions),
        }
    }
}

pub fn with_events(game: &mut OwnedGame, rng: &mut Rng) -> Result<u64> {
    game.set_events(true);
    step_by_step(game, rng)
}
