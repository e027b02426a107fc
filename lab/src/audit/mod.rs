//! Finds out how a seat learns of what it cannot see.
//!
//! A game is played at random while one seat watches. Along the way it gets *twins*: copies with
//! another shuffle, another die, another answer of some other seat, or another order in its hand.
//! Each twin is then played in step with the game, with the answers that correspond, for as long as
//! the two look the same.
//!
//! They are compared twice at every event and ask: by what the engine sends the seat, and by what a
//! *witness* makes of the all-seeing view. That is a model of a person in the seat, which shares no
//! bookkeeping with the engine.
//!
//! | The engine sends | The witness sees | |
//! |---|---|---|
//! | the same | the same | The twin goes on, and the seat's bots must answer alike in both. |
//! | the same | a difference | The twin goes on, but can show only lessons. |
//! | a difference | a difference | A line of the rules has told the seat something: a [`Lesson`]. |
//! | a difference | the same | A [`Leak`]. |

mod answers;
mod blame;
mod digest;
mod report;
mod run;
mod sight;
mod trial;
mod twins;
mod witness;
mod words;

use fuda_core::bot::{Bot, Strategy};
use fuda_core::rand_core::SeedableRng;
use fuda_core::{Answer, Rng, Seat, Setup, SetupError};
pub use report::{Channel, Example, Finding, Leak, Lesson, Line, Report, Secret};

/// A game that owns its memory.
pub type Game<'r> = fuda_core::Game<'r, Vec<u32>>;

/// Unless told how many games to play, an audit stops at this many, or after this much
/// [work](Report::work), which takes a few seconds.
const USUAL_GAMES: u64 = 1000;
const USUAL_WORK: u64 = 12_000_000;

/// What stands between a game and a seat. The audit's own tests supply some that leak.
pub trait Dealer {
    /// Anything that the seat is sent besides its view.
    fn aside(&self, _game: &Game<'_>, _seat: Seat) -> String {
        String::new()
    }

    /// What a new bot with this seed answers.
    fn answer(&self, bot: Strategy, seed: [u8; 32], game: &Game<'_>, seat: Seat) -> Option<Answer> {
        let memory = vec![0; bot.memory_words(game)];
        Bot::new(bot, seed, memory).decide(game, seat).ok()
    }
}

/// The engine's own views and bots.
pub struct Engine;

impl Dealer for Engine {}

/// Audits `games` games, which the seats take turns to watch. The report depends only on the
/// arguments, the setup's seed among them.
pub fn audit<'r>(
    setup: &Setup<'r>,
    games: Option<u64>,
    dealer: &dyn Dealer,
) -> Result<Report<'r>, SetupError> {
    let (mut report, mut rng) = (Report::default(), Rng::from_seed(setup.seed()));
    let seats = u64::from(setup.seats());
    let is_enough = |report: &Report<'_>| match games {
        Some(games) => report.games >= games,
        None => report.games >= USUAL_GAMES || report.games >= seats && report.work >= USUAL_WORK,
    };
    while !is_enough(&report) {
        let seat = (report.games % seats) as Seat;
        trial::play(setup, seat, Rng::from_rng(&mut rng), dealer, &mut report)?;
        report.games += 1;
    }
    Ok(report)
}
