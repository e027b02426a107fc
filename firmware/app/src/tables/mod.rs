//! How games are shown and played. A table draws from a pack's zones and entries and offers its
//! prompts; it holds no rules. The general one serves any pack, and the others know a pack's keys.

mod concentration;
mod general;
mod poker;

use fuda_core::{Answer, Event, Outcome, Prompt, Rules, View};

use crate::board::Board;
use crate::draw::Canvas;
use crate::play::{Flow, Notes, Scene};
use crate::storage::GameId;
use crate::{Device, Phrase};
pub use general::look;

/// What the shared pages need to know of a table.
pub struct Behaviour {
    /// Whether people must not see each other's views.
    pub has_secrets: bool,
    /// Whether it knows nothing of the game. Then each message gets a moment on the screen, the
    /// journal tells how cards moved, and Y shows every zone.
    pub is_general: bool,
    /// The least time that a bot seems to think, so that play can be followed.
    pub bot_millis: u32,
    /// What the buttons do, for the help page.
    pub controls: Phrase,
}

/// Draws one kind of game, and takes its answers from the buttons.
pub trait TableScreen<B: Board> {
    fn behaviour(&self) -> &'static Behaviour;

    /// Draws the game while the viewer has nothing to choose.
    fn draw(&self, canvas: &mut Canvas<'_>, scene: &Scene<'_>);

    /// Gets a legal answer from the viewer.
    fn ask(
        &mut self,
        device: &mut Device<'_, B>,
        scene: &Scene<'_>,
        prompt: &Prompt<'_>,
    ) -> Flow<Answer>;

    /// Remembers what it needs of an event that everyone saw. This is also called when resuming.
    fn note(&self, _view: View<'_>, _event: Event<'_>, _notes: &mut Notes) {}

    fn animate(
        &mut self,
        _device: &mut Device<'_, B>,
        _scene: &Scene<'_>,
        _event: Event<'_>,
    ) -> Flow {
        Ok(())
    }

    fn finish(
        &mut self,
        device: &mut Device<'_, B>,
        scene: &Scene<'_>,
        outcome: Outcome<'_>,
    ) -> Flow {
        scene.results(device, outcome)
    }
}

/// Calls `then` with the table for a game. A cartridge always gets the general one, as it may be a
/// bundled game with rules of its own, and so does a pack that lacks a key that its table needs.
pub fn with_table<B: Board, T>(
    id: GameId,
    rules: &Rules<'_>,
    then: impl FnOnce(&mut dyn TableScreen<B>) -> T,
) -> T {
    let is = |key| id.is_built_in() && rules.name().key() == key;
    let mut concentration =
        concentration::Concentration::new(rules).filter(|_| is("concentration"));
    let mut holdem = poker::Holdem::new(rules).filter(|_| is("holdem"));
    let mut solo = poker::Solo::new(rules).filter(|_| is("solo_holdem"));
    let mut general = general::General;
    then(match (&mut concentration, &mut holdem, &mut solo) {
        (Some(table), ..) => table,
        (_, Some(table), _) => table,
        (.., Some(table)) => table,
        _ => &mut general,
    })
}
