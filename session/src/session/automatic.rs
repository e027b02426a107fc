//! The answers that a session gives itself: for bots, and for people who have no choice, have gone or
//! have run out of time.

use core::time::Duration;

use fuda_core::bot::Strategy;
use fuda_core::{Answer, Fault, Seat};

use super::{Phase, Session};
use crate::thought::{Purpose, Thought};
use crate::{Error, Game, seats_of};

impl Session<'_> {
    /// How much [time](Self::pass_time) must pass before a session that is
    /// [waiting](super::Status::Waiting) has something to do, if time alone will give it that.
    pub fn next_timer(&self) -> Option<Duration> {
        let is_open = self.phase == Phase::AtRest && self.winners().is_none();
        let due = self.automatic().flatten().map(|(due, ..)| due).min();
        Some(due.filter(|_| is_open)?.saturating_sub(self.waited))
    }

    /// The answer to give for a person who can only pass. With another person at the table, who would
    /// see that it came at once, there is one only if it may wait.
    pub(super) fn formality(&self, game: &Game<'_>, seat: Seat) -> Result<Option<Answer>, Fault> {
        let is_hidden = self.options.pause.is_some() || self.seating.people().eq([seat]);
        match game.prompt(seat) {
            Some(prompt) if is_hidden => prompt.formality(),
            _ => Ok(None),
        }
    }

    /// How long an answer for this seat waits, so that its time does not tell whether it had a choice.
    fn pause(&self, seat: Seat) -> Duration {
        let is_discreet = self.game.prompt(seat).is_some_and(|it| it.is_discreet());
        match self.options.pause {
            Some(least) if is_discreet && self.seating.people().count() > 1 => {
                least + least * 2 * u32::from(self.journal.lot(seat)) / u32::from(u8::MAX)
            }
            _ => Duration::ZERO,
        }
    }

    /// The answers that will be given unless people give them first, each with the time at which it is
    /// due. Only the first seat that is asked is thought for, so that bots answer in a fixed order. A
    /// pass that waits cannot wait for that, as it would then always come right after another's answer.
    fn automatic(&self) -> impl Iterator<Item = Result<(Duration, Seat, Purpose), Fault>> {
        let waiting = seats_of(self.game.spectator_view().waiting());
        let considered = if self.options.pause.is_some() {
            usize::MAX
        } else {
            1
        };
        let due = move |(position, seat)| {
            let is_bot = !self.is_playing(seat) || self.is_away(seat);
            let is_passed_for = !is_bot && self.formality(&self.game, seat)?.is_some();
            Ok(match position {
                _ if is_passed_for => Some((self.pause(seat), seat, Purpose::Play)),
                0 if is_bot => Some((self.pause(seat), seat, Purpose::Play)),
                0 => (self.options.time_limit).map(|limit| (limit, seat, Purpose::Timeout)),
                _ => None,
            })
        };
        (waiting.take(considered).enumerate()).filter_map(move |it| due(it).transpose())
    }

    /// The first of those that is due now.
    pub(super) fn next_automatic(&self) -> Result<Option<(Seat, Purpose)>, Fault> {
        if self.winners().is_some() || self.proposal.is_some() {
            return Ok(None);
        }
        let is_later = |it: &Result<_, _>| matches!(it, Ok((due, _, _)) if *due > self.waited);
        let next = self.automatic().find(|it| !is_later(it)).transpose()?;
        Ok(next.map(|(_, seat, purpose)| (seat, purpose)))
    }

    pub(super) fn start_thought(&mut self, seat: Seat, mut strategy: Strategy, purpose: Purpose) {
        if let Some((wanted, most)) = strategy.iterations().zip(self.options.search_limit) {
            strategy = strategy.with_iterations(wanted.min(most));
        }
        let seed = self
            .journal
            .bot_seed((purpose == Purpose::Hint).then_some(seat));
        let thought = Thought::new(&self.game, seat, strategy, seed, purpose);
        self.thoughts.retain(|it| it.seat != seat);
        self.thoughts.push(thought);
    }

    /// Starts on the answer that is due, unless one is being thought about.
    pub(super) fn start_automatic(&mut self) -> Result<(), Error> {
        let is_at_work = self.thoughts.iter().any(|it| it.purpose != Purpose::Hint);
        if !is_at_work && let Some((seat, purpose)) = self.next_automatic()? {
            if let Some(pass) = self.formality(&self.game, seat)? {
                return self.decide(seat, &pass, false);
            }
            let usual = || Strategy::default_for(self.game.rules());
            self.start_thought(seat, self.seating.bot(seat).unwrap_or_else(usual), purpose);
        }
        Ok(())
    }

    /// Gives one slice of fuel to the thought whose turn it is.
    pub(super) fn think(&mut self, fuel: u32) -> Result<(), Error> {
        let Some(mut thought) = self.thoughts.pop() else {
            return Ok(());
        };
        thought.bot.set_time_taken(thought.time_taken);
        if (self.options.think_limit).is_some_and(|limit| thought.time_taken >= limit) {
            thought.bot.hurry();
        }
        let Some(answer) = thought.bot.think(&self.game, thought.seat, fuel)? else {
            self.thoughts.insert(0, thought);
            return Ok(());
        };
        self.bot_fault = self.bot_fault.take().or(thought.bot.take_fault());
        let seat = thought.seat;
        match thought.purpose {
            Purpose::Hint => self.send_hint(seat, &answer, thought.bot.take_unsearched() > 0),
            purpose => self.decide(seat, &answer, purpose == Purpose::Timeout)?,
        }
        Ok(())
    }

    fn decide(&mut self, seat: Seat, answer: &Answer, timed_out: bool) -> Result<(), Error> {
        if !self.options.logged {
            return self.give(seat, answer, timed_out);
        }
        self.proposal = Some(self.act_of(seat, answer, timed_out)?);
        Ok(())
    }
}
