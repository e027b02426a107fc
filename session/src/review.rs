//! Stepping through a game's past, as one seat saw it.
//!
//! Step 0 is the deal, and step n is the nth answer with all that follows from it. Any step is
//! played again from the nearest copy of the game before it, so going back costs as little as going
//! on.

use alloc::vec;
use alloc::vec::Vec;

use fuda_core::{Answer, Locale, Record, Seat, Step};

use crate::describe::Describer;
use crate::journal::{Journal, Line};
use crate::narrator::Narrator;
use crate::protocol::{Change, Message};
use crate::session::winners;
use crate::{Error, Game, Seating};

/// The steps from one copy to the next.
const STRIDE: usize = 64;

/// Whom a step is told to.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub seat: Option<Seat>,
    pub locale: Locale<'a>,
    pub seating: &'a Seating,
}

/// A game just before some step.
#[derive(Clone)]
struct Moment<'r> {
    game: Game<'r>,
    resigned: u16,
}

#[derive(Default)]
pub struct Review<'r> {
    /// Before step 0, step `STRIDE` and so on, as far as anyone has looked.
    copies: Vec<Moment<'r>>,
}

impl<'r> Review<'r> {
    /// Drops the copies, as the past has changed.
    pub fn forget(&mut self) {
        self.copies.clear();
    }

    pub fn step(
        &mut self,
        journal: &Journal<'r>,
        reader: Reader<'_>,
        step: usize,
    ) -> Result<Message, Error> {
        let mut moment = self.before(journal, step)?;
        let mut narrator = Narrator::new(&reader.of(&moment.game).view(0));
        let given = moment.answer_at(journal, step)?;
        let own = given.as_ref().filter(|(by, _)| Some(*by) == reader.seat);
        let answer = own.map(|(_, answer)| reader.of(&moment.game).answer(answer));
        for line in journal.lines_of(step) {
            if let Line::Timeout(seat) = line {
                narrator.tell(Change::TimedOut { seat });
            }
        }
        moment.game.set_events(true);
        moment.play(journal, step, &mut |game| narrator.hear(reader.of(game)))?;
        for line in journal.lines_of(step) {
            if let Line::Resign(seat) = line {
                narrator.tell(Change::Resigned { seat });
            }
        }
        let describer = reader.of(&moment.game);
        let view = describer.view(moment.resigned);
        Ok(Message::Step {
            seat: reader.seat,
            step,
            steps: journal.decisions(),
            by: given.map(|(by, _)| by),
            answer,
            events: narrator.settle(describer, &view),
            view,
            outcome: winners(&moment.game, moment.resigned).map(|it| describer.outcome(it)),
        })
    }

    fn before(&mut self, journal: &Journal<'r>, step: usize) -> Result<Moment<'r>, Error> {
        if self.copies.is_empty() {
            // No bot thinks here, so the copies need no history.
            let start = journal.start();
            let mut game = start.copy_to(vec![0; start.least_memory_words()])?;
            game.set_events(false);
            game.set_trace(false);
            self.copies.push(Moment { game, resigned: 0 });
        }
        let nearest = (step / STRIDE).min(self.copies.len() - 1);
        let mut moment = self.copies[nearest].clone();
        for earlier in nearest * STRIDE..step {
            moment.play(journal, earlier, &mut |_| {})?;
            if earlier + 1 == self.copies.len() * STRIDE {
                self.copies.push(moment.clone());
            }
        }
        Ok(moment)
    }
}

impl<'a> Reader<'a> {
    fn of<'g>(self, game: &'g Game<'_>) -> Describer<'g>
    where
        'a: 'g,
    {
        Describer::new(game, self.seat, self.locale, self.seating)
    }
}

impl<'r> Moment<'r> {
    /// The answer that leads from here to `step`, and who gives it.
    fn answer_at(
        &self,
        journal: &Journal<'_>,
        step: usize,
    ) -> Result<Option<(Seat, Answer)>, Error> {
        let Some(Line::Answer(seat, line)) = journal.lines_of(step).next() else {
            return Ok(None);
        };
        let prompt = self.game.prompt(seat).ok_or(Error::NoAnswer)?;
        let answer = Record::read_answer(&prompt, line)?.ok_or(Error::NoAnswer)?;
        Ok(Some((seat, answer)))
    }

    fn play(
        &mut self,
        journal: &Journal<'_>,
        step: usize,
        hear: &mut dyn FnMut(&Game<'r>),
    ) -> Result<(), Error> {
        if let Some((seat, answer)) = self.answer_at(journal, step)? {
            self.game
                .answer(seat, &answer)
                .map_err(|_| Error::NoAnswer)?;
        }
        for line in journal.lines_of(step) {
            if let Line::Resign(seat) = line {
                self.resigned |= 1 << seat;
            }
        }
        loop {
            match self.game.advance(u32::MAX)? {
                Step::Event => hear(&self.game),
                Step::Paused => {}
                Step::Ask(_) | Step::Over => return Ok(()),
            }
        }
    }
}
