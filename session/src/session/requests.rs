//! What a session does for each request.

use core::time::Duration;

use fuda_core::bot::Strategy;
use fuda_core::{Handle, Reason, Seat};

use super::{Phase, Session};
use crate::protocol::{Answer, Message, Request};
use crate::review::Reader;
use crate::thought::Purpose;
use crate::{Act, Refused, Watcher, seating};

impl Session<'_> {
    /// Does what a seat's client asks, or with `None` a spectator's. Any reply goes to its stream,
    /// and so does a refusal. [`run`](Self::run) then plays on.
    pub fn request(&mut self, from: impl Into<Watcher>, request: Request) -> Result<(), Refused> {
        let from = from.into();
        let Some(act) = self.propose(from, request)? else {
            return Ok(());
        };
        let is_answer = matches!(act, Act::Answer { .. });
        let result = self.apply(&act);
        result.inspect_err(|refused| self.refuse(from, refused, is_answer))
    }

    /// The same for a request in JSON.
    pub fn request_json(&mut self, from: impl Into<Watcher>, json: &str) -> Result<(), Refused> {
        let (from, request) = (from.into(), Request::from_json(json));
        let request = request.map_err(Refused::Unreadable);
        let request = request.inspect_err(|refused| self.refuse(from, refused, true))?;
        self.request(from, request)
    }

    /// As [`request`](Self::request), but one that would change the game is only checked. It comes
    /// back as an act, for the host to store and then [`apply`](Self::apply).
    pub fn propose(
        &mut self,
        from: impl Into<Watcher>,
        request: Request,
    ) -> Result<Option<Act>, Refused> {
        let (from, is_answer) = (from.into(), matches!(request, Request::Answer { .. }));
        let result = self.grant(from, request);
        result.inspect_err(|refused| self.refuse(from, refused, is_answer))
    }

    /// Tells a stream of a refusal. With `asks_again`, any open ask follows.
    pub fn refuse(&mut self, to: Watcher, refused: &Refused, asks_again: bool) {
        let Some(stream) = self.stream_of(to) else {
            return;
        };
        let (seat, message) = (to.seat, self.describer(stream).refusal(refused));
        self.streams[stream].send(Message::Refused { seat, message });
        if asks_again {
            self.ask_again(to);
        }
    }

    /// Sends a stream its open ask again, as after an answer that could not be stored.
    pub fn ask_again(&mut self, to: Watcher) {
        match (self.stream_of(to), self.open_ask(to.seat)) {
            (Some(stream), Ok(Some(_))) => self.resend(stream),
            // Another seat's answer may have the game running. The ask then follows at its next rest.
            (Some(stream), _) => self.streams[stream].ask = None,
            (None, _) => {}
        }
    }

    fn grant(&mut self, from: Watcher, request: Request) -> Result<Option<Act>, Refused> {
        let (seat, player) = (from.seat, self.player(from.seat));
        match (request, self.stream_of(from)) {
            (Request::Answer { answer, ask }, _) => {
                return self.check_answer(player?, &answer, ask).map(Some);
            }
            (Request::Undo, _) => return self.check_undo(player?),
            (Request::Resign, _) => {
                let seat = player?;
                return self.check_going_on().map(|()| Some(Act::Resign { seat }));
            }
            (Request::Quit, _) => self.unwatch(from),
            (Request::Hint(bot), Some(_)) => self.hint(player?, bot.as_deref())?,
            (Request::Why(card), Some(stream)) => {
                self.leave_midway();
                let reason = self.describer(stream).why(Handle(card));
                self.streams[stream].send(Message::Why { seat, card, reason });
            }
            (Request::Step(step), Some(stream)) => self.step(stream, step)?,
            (Request::CatchUp, Some(stream)) => self.open_stream(from, self.streams[stream].locale),
            (_, None) => return Err(Refused::NotPlaying),
        }
        Ok(None)
    }

    /// The seat, if it has a person who has not resigned.
    pub(super) fn player(&self, seat: Option<Seat>) -> Result<Seat, Refused> {
        seat.filter(|&seat| self.is_playing(seat))
            .ok_or(Refused::NotPlaying)
    }

    /// The number of the seat's open ask. Another seat's answer to the same ask does not close it.
    pub(super) fn asked(&self, seat: Seat) -> Result<u32, Refused> {
        match self.phase {
            Phase::Stopped(_) => Err(Refused::Stopped),
            _ if self.winners().is_some() || self.game.prompt(seat).is_none() => {
                Err(Reason::NotAsked.into())
            }
            _ => Ok(self.ask_number(seat)),
        }
    }

    fn check_answer(&self, seat: Seat, answer: &Answer, ask: Option<u32>) -> Result<Act, Refused> {
        let open = self.asked(seat)?;
        match ask {
            Some(meant) if meant != open => return Err(Refused::OtherAsk),
            None if self.options.logged => return Err(Refused::NoAsk),
            _ => {}
        }
        let answer = answer.for_engine().ok_or(Reason::NotOffered)?;
        let prompt = self.game.prompt(seat).ok_or(Reason::NotAsked)?;
        prompt.check(&answer).map_err(Refused::Answer)?;
        (self.act_of(seat, &answer, false)).map_err(|_| Reason::NotOffered.into())
    }

    fn check_undo(&mut self, seat: Seat) -> Result<Option<Act>, Refused> {
        match &self.undo_vote {
            Some(vote) if vote.agreed.contains(&seat) => return Ok(None),
            Some(_) => {}
            None => _ = self.rewind(seat)?,
        }
        let ask = self.ask_number(seat);
        Ok(Some(Act::Undo { seat, ask }))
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
