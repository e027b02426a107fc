//! One game, as it passes before one seat.

use fuda_core::{Fault, Rng, Seat, Step};

use super::witness::Witness;
use super::{Game, Line};

#[derive(Clone)]
pub struct Run<'r> {
    pub game: Game<'r>,
    pub witness: Witness,
    /// Where it stands: `Paused` unless the seat has something to look at.
    pub step: Step,
}

impl<'r> Run<'r> {
    pub fn new(game: Game<'r>, seat: Seat) -> Self {
        Self {
            witness: Witness::new(&game, seat),
            game,
            step: Step::Paused,
        }
    }

    pub fn seat(&self) -> Seat {
        self.witness.seat
    }

    pub fn line(&self) -> Option<Line<'r>> {
        self.game.line().map(Line::from)
    }

    pub fn advance(&mut self, fuel: u32) -> Result<Step, Fault> {
        self.step = self.game.advance(fuel)?;
        if self.step == Step::Event {
            self.witness.watch(&self.game);
            if self.game.view(self.seat()).event().is_none() {
                self.step = Step::Paused;
            }
        }
        Ok(self.step)
    }

    /// Plays on to the next thing that the seat has to look at.
    pub fn next(&mut self) -> Result<Step, Fault> {
        while self.advance(u32::MAX)? == Step::Paused {}
        Ok(self.step)
    }

    /// The same, after a random answer if one is due. False if the game goes no further.
    pub fn wander(&mut self, rng: &mut Rng) -> bool {
        let has_answered = match self.step {
            Step::Ask(seat) => (self.game.prompt(seat))
                .and_then(|prompt| prompt.sample(rng).ok())
                .is_some_and(|answer| self.game.answer(seat, &answer).is_ok()),
            step => step != Step::Over,
        };
        has_answered && self.next().is_ok()
    }
}
