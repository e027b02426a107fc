//! The session, and how it plays on.
//!
//! The game is always in one of three phases. It is *running* from an answer until the engine next
//! asks or ends, and each stream's narrator gathers the events. It is then *at rest*: the streams are
//! sent those events and a view, and the seats that are asked answer, the bots and those who are
//! passed for in the order of their seats, people in any order. It has *stopped* after a fault.
//!
//! A request that would change the game is first checked and made an [`Act`], and then applied. A
//! host that keeps a log stores the act between the two.

mod acts;
mod automatic;
mod requests;
mod streams;

use alloc::string::String;
use alloc::vec::Vec;
use core::time::Duration;

use fuda_core::{Answer, Fault, Record, Rules, Seat, Setup, Step};

use crate::journal::Journal;
use crate::protocol::{Change, Message};
use crate::review::Review;
use crate::stream::Stream;
use crate::thought::{Purpose, Thought};
use crate::{Act, Error, Game, Options, Saved, Seating, UndoVote, seats_of};

/// The engine's fuel that counts as one of a session's.
const ENGINE_FUEL: u32 = 1000;
/// A game that goes on and on has its events sent in batches of this many.
const MOST_EVENTS: usize = 5000;

/// What a session needs next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// More fuel: the game is running, or a bot is thinking.
    Busy,
    /// A person's answer, or time, or that its [proposal](Session::proposal) be applied.
    Waiting,
    /// Nothing: the game has ended.
    Over,
}

#[derive(PartialEq)]
enum Phase {
    Running,
    AtRest,
    Stopped(Error),
}

/// A game among players. See [the crate's page](crate).
pub struct Session<'r> {
    game: Game<'r>,
    phase: Phase,
    journal: Journal<'r>,
    seating: Seating,
    options: Options,
    streams: Vec<Stream<'r>>,
    /// At most one answer and a hint for each seat, which take turns with the fuel.
    thoughts: Vec<Thought>,
    /// How long the open asks have been open.
    waited: Duration,
    /// How long the latest of a person's answers took. An undo gives none of that back.
    last_taken: Duration,
    /// Whether the fuel ran out in the middle of the rules, which is no moment for a seat to look.
    is_midway: bool,
    review: Review<'r>,
    bot_fault: Option<Fault>,
    /// The people for whom a bot stands in, a bit for each.
    away: u16,
    undo_vote: Option<UndoVote>,
    proposal: Option<Act>,
}

impl<'r> Session<'r> {
    /// Starts a game.
    pub fn new(setup: &Setup<'r>, options: Options) -> Result<Self, Error> {
        Self::from_start(Journal::of_setup(setup)?, options)
    }

    /// Takes over a game at any moment, such as one that was edited or came from a checkpoint.
    pub fn from_game(
        game: &fuda_core::Game<'r, impl fuda_core::Memory>,
        options: Options,
    ) -> Result<Self, Error> {
        let start = game.copy_to(alloc::vec![0; game.memory_words()])?;
        Self::from_start(Journal::of_game(start)?, options)
    }

    /// Goes on from a stored game, under the pack that it holds or another that plays it alike. Its
    /// answers can still be taken back and stepped through.
    pub fn resume(
        rules: &'r Rules<'r>,
        saved: &Saved<'_>,
        mut options: Options,
    ) -> Result<Self, Error> {
        if options.players.is_empty() {
            options.players = saved.players();
        }
        if options.names.is_empty() {
            options.names = saved.names()?;
        }
        let (journal, game) = Journal::resume(rules, saved)?;
        let mut session = Self::assemble(journal, game, options)?;
        if saved.record().is_some() {
            session.phase = Phase::AtRest;
        }
        Ok(session)
    }

    fn from_start(journal: Journal<'r>, options: Options) -> Result<Self, Error> {
        let game = journal.first_game()?;
        Self::assemble(journal, game, options)
    }

    fn assemble(journal: Journal<'r>, mut game: Game<'r>, options: Options) -> Result<Self, Error> {
        let players = options.players.clone();
        game.set_trace(options.trace);
        Ok(Self {
            seating: Seating::new(game.rules(), game.seats(), players, &options.names)?,
            game,
            phase: Phase::Running,
            journal,
            options,
            streams: Vec::new(),
            thoughts: Vec::new(),
            waited: Duration::ZERO,
            last_taken: Duration::ZERO,
            is_midway: false,
            review: Review::default(),
            bot_fault: None,
            away: 0,
            undo_vote: None,
            proposal: None,
        })
    }

    /// Plays on, for about `fuel` events or imagined decisions, and no further than one bot's answer
    /// and what follows from it. With nothing to do it allocates nothing, so call it every frame.
    ///
    /// After an error every call gives that error, until an answer is taken back.
    pub fn run(&mut self, fuel: u32) -> Result<Status, Error> {
        self.play(fuel, true)
    }

    /// As [`run`](Self::run), but it answers for nobody: for a copy that follows another's log.
    pub fn settle(&mut self, fuel: u32) -> Result<Status, Error> {
        self.thoughts.retain(|it| it.purpose == Purpose::Hint);
        self.proposal = None;
        self.play(fuel, false)
    }

    /// Whether the rules have more to do before they next ask or end. A request that comes meanwhile
    /// may have them do it all at once.
    pub fn is_running(&self) -> bool {
        self.phase == Phase::Running
    }

    /// Tells it how much time has passed since the last call. Only the
    /// [limits](Options::time_limit), the [pause](Options::pause) and a search with a
    /// [time budget](fuda_core::bot::Strategy::time) need this.
    pub fn pass_time(&mut self, time: Duration) {
        if self.phase == Phase::AtRest {
            self.waited = self.waited.saturating_add(time);
        }
        for thought in &mut self.thoughts {
            thought.time_taken = thought.time_taken.saturating_add(time);
        }
    }

    /// How long the people who are asked have left, if there is a limit.
    pub fn time_left(&self) -> Option<Duration> {
        Some(self.options.time_limit?.saturating_sub(self.waited))
    }

    /// The game, for a host that draws from the engine's own views. All of it is within reach there,
    /// hidden or not.
    pub fn game(&self) -> &Game<'r> {
        &self.game
    }

    /// Who sits where.
    pub fn seating(&self) -> &Seating {
        &self.seating
    }

    /// How many answers have been given.
    pub fn decisions(&self) -> usize {
        self.journal.decisions()
    }

    /// The seats that won, a bit for each, once the game is over.
    ///
    /// A seat that has resigned never wins. If all but one have, that one has won; until then the
    /// usual bot plays for them.
    pub fn winners(&self) -> Option<u16> {
        winners(&self.game, self.journal.resigned())
    }

    /// The first fault since the last call in a bot's own code or in a game that it imagined. The bot
    /// has answered legally all the same.
    pub fn take_bot_fault(&mut self) -> Option<Fault> {
        self.bot_fault.take()
    }

    /// All of the session as a record, which [resumes](Self::resume), undoes and replays, even after
    /// the game's rules have changed. It tells every secret.
    pub fn save(&self) -> String {
        self.journal.write(&self.seating, true) + &self.closing_line()
    }

    /// The same without the pack, for a host that keeps that itself.
    pub fn save_without_pack(&self) -> String {
        self.journal.write(&self.seating, false) + &self.closing_line()
    }

    /// For a host that adds to a stored save as the game goes on: the lines of play, with which a save
    /// ends. They only grow while the number that comes with them stays the same.
    pub fn lines_of_play(&self) -> (u32, &str) {
        (self.journal.revision(), self.journal.play())
    }

    /// The line with the game's hash, by which a replay checks the lines before it. It is empty while
    /// the game is running.
    pub fn closing_line(&self) -> String {
        let mut line = String::new();
        // Writing to a string cannot fail.
        _ = Record::end(&mut line, &self.game);
        line
    }

    fn play(&mut self, fuel: u32, is_leading: bool) -> Result<Status, Error> {
        if let Phase::Stopped(error) = &self.phase {
            return Err(error.clone());
        }
        let status = self.play_slice(fuel.max(1), is_leading);
        status.inspect_err(|error| self.stop(error.clone()))
    }

    fn play_slice(&mut self, fuel: u32, is_leading: bool) -> Result<Status, Error> {
        if self.phase == Phase::AtRest && is_leading {
            self.start_automatic()?;
        }
        if self.phase == Phase::AtRest {
            self.think(fuel)?;
        }
        if self.phase == Phase::Running {
            self.advance(fuel)?;
        }
        Ok(match self.phase {
            Phase::AtRest if self.winners().is_some() => Status::Over,
            Phase::AtRest if !self.thoughts.is_empty() => Status::Busy,
            Phase::AtRest if !is_leading || self.next_automatic()?.is_none() => Status::Waiting,
            _ => Status::Busy,
        })
    }

    fn advance(&mut self, fuel: u32) -> Result<(), Error> {
        self.is_midway = true;
        for _ in 0..fuel {
            match self.game.advance(ENGINE_FUEL)? {
                Step::Paused => {}
                Step::Event => self.hear(),
                Step::Ask(_) | Step::Over => {
                    (self.phase, self.is_midway) = (Phase::AtRest, false);
                    return self.update_streams();
                }
            }
            if self
                .streams
                .iter()
                .any(|it| it.narrator.len() >= MOST_EVENTS)
            {
                for stream in &mut self.streams {
                    stream.flush(&self.game, &self.seating);
                }
                break;
            }
        }
        Ok(())
    }

    /// Plays on until the game is at rest, or has stopped.
    fn come_to_rest(&mut self) {
        while self.phase == Phase::Running {
            if let Err(error) = self.advance(u32::MAX) {
                self.stop(error);
            }
        }
    }

    /// Makes sure that a view shows no more than the seat's stream would.
    fn leave_midway(&mut self) {
        if self.is_midway {
            self.come_to_rest();
        }
    }

    /// The people who have not resigned, a bit for each.
    fn players(&self) -> u16 {
        self.seating.people_set() & !self.journal.resigned()
    }

    /// Whether this seat has a person who has not resigned.
    pub fn is_playing(&self, seat: Seat) -> bool {
        seats_of(self.players()).any(|it| it == seat)
    }

    fn ask_number(&self, seat: Seat) -> u32 {
        (self.options.asks_before).saturating_add(self.journal.ask_number(seat))
    }

    /// Gives a legal answer, and records it.
    fn give(&mut self, seat: Seat, answer: &Answer, timed_out: bool) -> Result<(), Error> {
        // People who play on have not agreed to go back. A pass that is given for them counts too, or
        // the vote would tell everyone whether they had a choice.
        if self.is_playing(seat) {
            self.undo_vote = None;
        }
        let prompt = self.game.prompt(seat).ok_or(Error::NoAnswer)?;
        self.journal.answer(&prompt, answer)?;
        let words = self.game.memory_words();
        self.game
            .answer(seat, answer)
            .map_err(|_| Error::NoAnswer)?;
        self.journal.make_room(&mut self.game, words)?;
        self.thoughts.retain(|it| it.seat != seat);
        if self.is_playing(seat) {
            self.last_taken = self.waited;
        }
        // Seats that were asked together share one clock.
        if self.game.spectator_view().waiting() == 0 {
            self.waited = Duration::ZERO;
        }
        self.phase = Phase::Running;
        if timed_out {
            self.journal.timeout(seat)?;
            self.announce(&Change::TimedOut { seat });
        }
        Ok(())
    }

    fn stop(&mut self, error: Error) {
        self.thoughts.clear();
        self.proposal = None;
        self.phase = Phase::Stopped(error);
        for stream in &mut self.streams {
            stream.flush(&self.game, &self.seating);
            stream.send(Message::Fault);
        }
    }
}

impl core::fmt::Debug for Session<'_> {
    fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(
            out,
            "Session({:?}, {} answers)",
            self.game,
            self.decisions()
        )
    }
}

/// See [`Session::winners`].
pub fn winners(game: &Game<'_>, resigned: u16) -> Option<u16> {
    let left = (u16::MAX >> (u16::BITS as u8 - game.seats())) & !resigned;
    match game.outcome() {
        Some(outcome) => Some(outcome.winners & left),
        None => (resigned != 0 && left.count_ones() < 2).then_some(left),
    }
}
