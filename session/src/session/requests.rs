//! What a session does for each request.

use core::time::Duration;

use fuda_core::bot::Strategy;
use fuda_core::{Handle, Reason, Seat};

use super::{Phase, Session};
use crate::journal::Line;
use crate::narrator::Narrator;
use crate::protocol::{Answer, Change, Message, Request};
use crate::review::Reader;
use crate::thought::Purpose;
use crate::{Error, Game, Refused, UndoPolicy, seating};

impl Session<'_> {
    /// Does what a seat's client asks, or with `None` a spectator's. Any reply goes to its stream,
    /// and so does a refusal. [`run`](Self::run) then plays on.
    pub fn request(&mut self, seat: Option<Seat>, request: Request) -> Result<(), Refused> {
        let is_answer = matches!(request, Request::Answer { .. });
        let result = self.grant(seat, request);
        result.inspect_err(|refused| self.refuse(seat, refused, is_answer))
    }

    /// The same for a request in JSON.
    pub fn request_json(&mut self, seat: Option<Seat>, json: &str) -> Result<(), Refused> {
        let request = Request::from_json(json).map_err(Refused::Unreadable);
        let request = request.inspect_err(|refused| self.refuse(seat, refused, true))?;
        self.request(seat, request)
    }

    fn refuse(&mut self, seat: Option<Seat>, refused: &Refused, asks_again: bool) {
        let Some(stream) = self.stream_of(seat) else {
            return;
        };
        let message = self.describer(stream).refusal(refused);
        self.streams[stream].send(Message::Refused { seat, message });
        if asks_again && matches!(self.open_ask(seat), Ok(Some(_))) {
            self.resend(stream);
        } else if asks_again {
            // Another seat's answer may have the game running. The ask then follows at its next rest.
            self.streams[stream].ask = None;
        }
    }

    fn grant(&mut self, seat: Option<Seat>, request: Request) -> Result<(), Refused> {
        let player = seat.filter(|&seat| self.is_present(seat));
        let (player, stream) = (player.ok_or(Refused::NotPlaying), self.stream_of(seat));
        match (request, stream) {
            (Request::Answer { answer, ask }, _) => self.answer(player?, &answer, ask)?,
            (Request::Undo, _) => self.undo(player?)?,
            (Request::Resign, _) => self.resign(player?)?,
            (Request::Quit, _) => self.unwatch(seat),
            (Request::Hint(bot), Some(_)) => self.hint(player?, bot.as_deref())?,
            (Request::Why(card), Some(stream)) => {
                self.leave_midway();
                let reason = self.describer(stream).why(Handle(card));
                self.streams[stream].send(Message::Why { seat, card, reason });
            }
            (Request::Step(step), Some(stream)) => self.step(stream, step)?,
            (Request::CatchUp, Some(stream)) => self.open_stream(seat, self.streams[stream].locale),
            (_, None) => return Err(Refused::NotPlaying),
        }
        Ok(())
    }

    /// Stops the game at an error that a request has met.
    fn or_stop<T>(&mut self, result: Result<T, Error>) -> Result<T, Refused> {
        result.map_err(|error| {
            self.stop(error);
            Refused::Stopped
        })
    }

    /// The number of the seat's open ask. Another seat's answer to the same ask does not close it.
    fn asked(&mut self, seat: Seat) -> Result<u32, Refused> {
        match self.phase {
            Phase::Stopped(_) => Err(Refused::Stopped),
            _ if self.winners().is_some() || self.game.prompt(seat).is_none() => {
                Err(Reason::NotAsked.into())
            }
            _ => Ok(self.journal.ask_number(seat)),
        }
    }

    fn answer(&mut self, seat: Seat, answer: &Answer, ask: Option<u32>) -> Result<(), Refused> {
        let open = self.asked(seat)?;
        if ask.is_some_and(|meant| meant != open) {
            return Err(Refused::OtherAsk);
        }
        let answer = answer.for_engine().ok_or(Reason::NotOffered)?;
        let prompt = self.game.prompt(seat).ok_or(Reason::NotAsked)?;
        prompt.check(&answer).map_err(Refused::Answer)?;
        let given = self.give(seat, &answer);
        self.or_stop(given)
    }

    fn hint(&mut self, seat: Seat, bot: Option<&str>) -> Result<(), Refused> {
        self.asked(seat)?;
        let rules = self.game.rules();
        let strategy = Strategy::named(rules, bot.unwrap_or("default"));
        let strategy = strategy.ok_or_else(|| Refused::UnknownBot(seating::bot_names(rules)))?;
        // Asking for hints must not put off the answer that a time-out is making.
        if self.time_left() == Some(Duration::ZERO) {
            return Err(Reason::NotAsked.into());
        }
        self.start_thought(seat, strategy, Purpose::Hint);
        Ok(())
    }

    fn resign(&mut self, seat: Seat) -> Result<(), Refused> {
        // A record has no line for a moment between two asks, so the game first comes to rest.
        self.come_to_rest();
        match self.phase {
            Phase::Stopped(_) => return Err(Refused::Stopped),
            _ if self.winners().is_some() => return Err(Refused::NotPlaying),
            _ => {}
        }
        let noted = self.journal.resign(seat);
        self.or_stop(noted)?;
        let is_over = self.winners().is_some();
        self.thoughts.retain(|it| it.seat != seat && !is_over);
        self.announce(&Change::Resigned { seat });
        let updated = self.update_streams();
        self.or_stop(updated)
    }

    fn undo(&mut self, seat: Seat) -> Result<(), Refused> {
        let people = self.seating.people_set();
        let present = people & !self.journal.resigned();
        let whose = match self.options.undo {
            UndoPolicy::Own => 1 << seat,
            UndoPolicy::Anyones => present,
            UndoPolicy::Never => return Err(Refused::NothingToUndo),
        };
        let is_passed_for = |game: &Game<'_>| matches!(self.formality(game, seat), Ok(Some(_)));
        let rewind = self.journal.rewind(&self.game, whose, is_passed_for);
        let rewind = self.or_stop(rewind)?.ok_or(Refused::NothingToUndo)?;
        for line in self.journal.lines_from(rewind.kept) {
            match line {
                Line::Resign(_) | Line::Timeout(_) => return Err(Refused::NothingToUndo),
                Line::Answer(other, _) if (present & !whose) >> other & 1 != 0 => {
                    return Err(Refused::UnfairUndo);
                }
                _ => {}
            }
        }
        if rewind.revealed && people.count_ones() > 1 {
            return Err(Refused::UnfairUndo);
        }
        let cut = self.journal.cut(&rewind);
        self.or_stop(cut)?;
        (self.game, self.phase, self.is_midway) = (rewind.game, Phase::AtRest, false);
        self.waited = self.waited.max(self.last_taken);
        self.thoughts.clear();
        self.review.forget();
        for index in 0..self.streams.len() {
            let describer = self.describer(index);
            let (view, text) = (describer.view(0), describer.undone());
            let stream = &mut self.streams[index];
            stream.narrator = Narrator::new(&view);
            stream.send(Message::Undone {
                seat: stream.seat,
                text,
            });
            self.resend(index);
        }
        Ok(())
    }

    fn step(&mut self, stream: usize, step: usize) -> Result<(), Refused> {
        if step > self.journal.decisions() {
            return Err(Refused::NoSuchStep(self.journal.decisions()));
        }
        let reader = Reader {
            seat: self.streams[stream].seat,
            locale: self.streams[stream].locale,
            seating: &self.seating,
        };
        // Only the last step can fail, with a fault that the game has met or is about to.
        let message = self.review.step(&self.journal, reader, step);
        self.streams[stream].send(message.map_err(|_| Refused::Stopped)?);
        Ok(())
    }
}
