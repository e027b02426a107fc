//! The changes to a session: what each does, and when it is refused.

use alloc::string::String;
use alloc::vec;

use fuda_core::{Answer, Reason, Record, Seat};

use super::{Phase, Session};
use crate::journal::{Line, Rewind};
use crate::narrator::Narrator;
use crate::protocol::{Change, Message};
use crate::thought::Purpose;
use crate::{Act, Error, Game, Refused, UndoPolicy, UndoVote, seats_of};

impl<'r> Session<'r> {
    /// Makes a change, if it is legal now. A refusal changes nothing, and goes to no stream.
    /// [`run`](Self::run) then plays on.
    pub fn apply(&mut self, act: &Act) -> Result<(), Refused> {
        // What an act does must not depend on how much fuel each copy of the session has had.
        if self.options.logged {
            self.come_to_rest();
        }
        match *act {
            Act::Answer {
                seat,
                ask,
                ref line,
                timed_out,
            } => self.answer(seat, ask, line, timed_out)?,
            Act::Resign { seat } => self.resign(seat)?,
            Act::Undo { seat, ask } if ask == self.ask_number(seat) => self.vote_for_undo(seat)?,
            Act::Undo { .. } => return Err(Refused::OtherAsk),
            Act::Decline { seat } => {
                self.player(Some(seat))?;
                self.undo_vote.take().ok_or(Refused::NothingToUndo)?;
            }
            Act::Away { seat } => self.away |= 1 << self.player(Some(seat))?,
            Act::Back { seat } => {
                self.away &= !(1 << self.player(Some(seat))?);
                (self.thoughts).retain(|it| it.seat != seat || it.purpose != Purpose::Play);
            }
        }
        self.proposal = None;
        Ok(())
    }

    /// In a [logged](crate::Options::logged) session, the answer that [`run`](Self::run) has reached
    /// for a bot, or for a person who is away, out of time or without a choice. It waits here until
    /// some act is applied.
    pub fn proposal(&self) -> Option<&Act> {
        self.proposal.as_ref()
    }

    /// The undo that is being voted on, if any is.
    pub fn undo_vote(&self) -> Option<&UndoVote> {
        self.undo_vote.as_ref()
    }

    /// Whether a bot [stands in](Act::Away) for this seat's person.
    pub fn is_away(&self, seat: Seat) -> bool {
        seats_of(self.away).any(|it| it == seat)
    }

    /// A legal answer as an act.
    pub(super) fn act_of(
        &self,
        seat: Seat,
        answer: &Answer,
        timed_out: bool,
    ) -> Result<Act, Error> {
        let (prompt, mut line) = (self.game.prompt(seat), String::new());
        Record::answer(&mut line, &prompt.ok_or(Error::NoAnswer)?, answer)?;
        let (_seat, line) = line
            .trim_ascii_end()
            .split_once(' ')
            .ok_or(Error::NoAnswer)?;
        Ok(Act::Answer {
            seat,
            ask: self.ask_number(seat),
            line: line.into(),
            timed_out,
        })
    }

    /// Stops the game at an error that an act has met.
    fn or_stop<T>(&mut self, result: Result<T, Error>) -> Result<T, Refused> {
        result.map_err(|error| {
            self.stop(error);
            Refused::Stopped
        })
    }

    fn answer(&mut self, seat: Seat, ask: u32, line: &str, timed_out: bool) -> Result<(), Refused> {
        if ask != self.asked(seat)? {
            return Err(Refused::OtherAsk);
        }
        let prompt = self.game.prompt(seat).ok_or(Reason::NotAsked)?;
        let answer = Record::read_answer(&prompt, line).ok().flatten();
        let answer = answer.ok_or(Reason::NotOffered)?;
        prompt.check(&answer).map_err(Refused::Answer)?;
        let given = self.give(seat, &answer, timed_out);
        self.or_stop(given)
    }

    /// Refuses what needs a game that is still going on.
    pub(super) fn check_going_on(&mut self) -> Result<(), Refused> {
        // A record has no line for a moment between two asks, so the game first comes to rest.
        self.come_to_rest();
        match self.phase {
            Phase::Stopped(_) => Err(Refused::Stopped),
            _ if self.winners().is_some() => Err(Refused::NotPlaying),
            _ => Ok(()),
        }
    }

    fn resign(&mut self, seat: Seat) -> Result<(), Refused> {
        self.player(Some(seat))?;
        self.check_going_on()?;
        let noted = self.journal.resign(seat);
        self.or_stop(noted)?;
        let is_over = self.winners().is_some();
        self.thoughts.retain(|it| it.seat != seat && !is_over);
        (self.undo_vote, self.away) = (None, self.away & !(1 << seat));
        self.announce(&Change::Resigned { seat });
        let updated = self.update_streams();
        self.or_stop(updated)
    }

    fn vote_for_undo(&mut self, seat: Seat) -> Result<(), Refused> {
        let by = self.undo_vote.as_ref().map_or(seat, |vote| vote.by);
        self.player(Some(seat))?;
        let rewind = self.rewind(by)?;
        if self.options.undo == UndoPolicy::Agreed {
            let players = self.players();
            let agreed = vec![];
            let vote = self.undo_vote.get_or_insert(UndoVote { by, agreed });
            if !vote.agreed.contains(&seat) {
                vote.agreed.push(seat);
            }
            if !seats_of(players).all(|it| vote.agreed.contains(&it)) {
                return Ok(());
            }
        }
        self.undo(rewind)
    }

    /// What an undo for this seat would do, if the policy allows it.
    pub(super) fn rewind(&mut self, seat: Seat) -> Result<Rewind<'r>, Refused> {
        let (people, players) = (self.seating.people_set(), self.players());
        let whose = match self.options.undo {
            UndoPolicy::Own | UndoPolicy::Agreed => 1 << seat,
            UndoPolicy::Anyones => players,
            UndoPolicy::Never => return Err(Refused::NothingToUndo),
        };
        let is_agreed = self.options.undo == UndoPolicy::Agreed;
        if is_agreed && self.check_going_on().is_err() {
            return Err(Refused::NothingToUndo);
        }
        let is_passed_for = |game: &Game<'_>| matches!(self.formality(game, seat), Ok(Some(_)));
        let rewind = self.journal.rewind(&self.game, whose, is_passed_for);
        let rewind = self.or_stop(rewind)?.ok_or(Refused::NothingToUndo)?;
        for line in self.journal.lines_from(rewind.kept) {
            match line {
                Line::Resign(_) | Line::Timeout(_) => return Err(Refused::NothingToUndo),
                Line::Answer(other, _) if !is_agreed && (players & !whose) >> other & 1 != 0 => {
                    return Err(Refused::UnfairUndo);
                }
                _ => {}
            }
        }
        if !is_agreed && rewind.revealed && people.count_ones() > 1 {
            return Err(Refused::UnfairUndo);
        }
        Ok(rewind)
    }

    fn undo(&mut self, rewind: Rewind<'r>) -> Result<(), Refused> {
        let cut = self.journal.cut(&rewind);
        self.or_stop(cut)?;
        (self.game, self.phase, self.is_midway) = (rewind.game, Phase::AtRest, false);
        self.waited = self.waited.max(self.last_taken);
        self.undo_vote = None;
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
}
