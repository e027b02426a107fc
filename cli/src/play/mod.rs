//! Playing a game: the session that holds it, who sits where, and the two ways to talk to them,
//! a terminal for people and JSON lines for programs.

mod asides;
mod chain;
mod console;
mod host;
mod hot_seat;
pub mod json;
mod menu;
mod players;
mod record_file;
mod recorder;
mod reply;
pub(crate) mod same_deal;
pub(crate) mod save_file;
mod screen;
mod session;
pub(crate) mod stored;

use std::ops::ControlFlow;

use anyhow::{Result, ensure};
use fuda_core::bot::BotError;
use fuda_core::{Answer, Choice, Fault, Prompt, Reason, Refusal, Seat, Step};

pub use host::Host;
pub use hot_seat::HotSeat;
pub use players::{Players, Seating, is_human};
pub use session::{Session, Table};
pub use stored::Stored;

/// The key of the message with which a game sums itself up for a player to pass on.
pub const TO_SHARE: &str = "to_share";
/// The fuel for one call of the engine.
const FUEL: u32 = 1 << 20;
/// The most choices that a person or a program is shown at one prompt.
const MOST_CHOICES: usize = 100_000;

/// What comes of asking a seat that no bot has.
#[allow(clippy::large_enum_variant)] // There is one at a time.
pub enum Turn {
    /// An answer that the prompt accepts.
    Answer(Answer),
    /// The game was taken back, so another seat may be next.
    Undone,
    /// Nobody wants to go on.
    Quit,
}

/// How the seats that no bot has are reached.
pub trait Interface {
    /// Takes note of the game's current event.
    fn event(&mut self, session: &Session<'_>) -> Result<()>;
    /// Gets an answer from a seat.
    fn ask(&mut self, session: &mut Session<'_>, players: &mut Players, seat: Seat)
    -> Result<Turn>;
    /// Notes that the game has come to rest at an ask, before anyone thinks about it.
    fn rest(&mut self, _session: &Session<'_>) -> Result<()> {
        Ok(())
    }
    /// Tells how the game ended, or what led up to its fault.
    fn finish(&mut self, session: &Session<'_>) -> Result<()>;
}

/// What `describe` makes of each of a prompt's choices.
fn choices<T>(prompt: &Prompt<'_>, describe: impl Fn(Choice<'_>) -> T) -> Result<Vec<T>> {
    let mut choices = Vec::new();
    prompt.choices(|choice| {
        choices.push(describe(choice));
        match choices.len() > MOST_CHOICES {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    })?;
    ensure!(
        choices.len() <= MOST_CHOICES,
        "the game offers more than the limit of {MOST_CHOICES} choices at once"
    );
    Ok(choices)
}

/// Plays until the game ends or someone quits. The record is written whatever stops the game.
pub fn run(session: &mut Session<'_>, players: &mut Players, ui: &mut dyn Interface) -> Result<()> {
    let played = match play(session, players, ui) {
        Err(error) if is_fault(&error) => ui.finish(session).and(Err(error)),
        played => played,
    };
    session.close_record().and(played)
}

/// Whether the rules went wrong: as they ran, or as their offers were listed for someone.
fn is_fault(error: &anyhow::Error) -> bool {
    let refused_for = error.downcast_ref().map(|it: &Refusal| it.reason());
    error.is::<Fault>()
        || matches!(error.downcast_ref(), Some(BotError::Fault(_)))
        || matches!(refused_for, Some(Reason::Fault(_)))
}

fn play(session: &mut Session<'_>, players: &mut Players, ui: &mut dyn Interface) -> Result<()> {
    loop {
        let seat = match session.game.advance(FUEL)? {
            Step::Ask(seat) => seat,
            Step::Paused => continue,
            Step::Event => {
                ui.event(session)?;
                continue;
            }
            Step::Over => return ui.finish(session),
        };
        let formality = players.seating().formality(&session.game, seat)?;
        let is_person = players.seating().is_person(seat) && formality.is_none();
        session.update_record(is_person);
        ui.rest(session)?;
        let answer = match formality {
            Some(answer) => answer,
            None if !is_person => players.decide(session, seat)?,
            None => match ui.ask(session, players, seat)? {
                Turn::Answer(answer) => answer,
                Turn::Undone => continue,
                Turn::Quit => return Ok(()),
            },
        };
        session.answer(seat, &answer, is_person)?;
    }
}
