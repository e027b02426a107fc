//! Computer players for any pack. None of them can cheat: given the same seed, a bot answers
//! alike in two games that have looked the same to its seat.
//!
//! ```
//! # use fuda_core::{Game, Step, bot::{Bot, Strategy}};
//! # fn play(game: &mut Game<'_>) -> Result<(), Box<dyn std::error::Error>> {
//! let strategy = Strategy::default_for(game.rules());
//! let memory = vec![0; strategy.memory_words(game)];
//! let mut bot = Bot::new(strategy, [7; 32], memory);
//! game.set_events(false);
//! while let Step::Ask(seat) = game.advance(u32::MAX)? {
//!     let answer = bot.decide(game, seat)?;
//!     game.answer(seat, &answer)?;
//! }
//! # Ok(()) }
//! ```
//!
//! A later release may answer differently and need another amount of memory. So keep a game's
//! record rather than a bot's seed, and always ask [`Strategy::memory_words`].

mod belief;
mod judge;
mod moves;
mod playout;
mod policy;
mod redeal;
mod script;
mod search;
mod strategy;
mod thinker;
mod tree;

use core::fmt;
use core::time::Duration;

use crate::pack::AskKind;
use crate::pack::format::span_mut;
use crate::state::Block;
use crate::vm::asks::Ask;
use crate::vm::driver::describe;
use crate::vm::{Cpu, Trap};
use crate::{Answer, Fault, Game, Memory, Rules, Seat, limits};
pub use strategy::{BotInfo, Strategy};
use thinker::Thinker;

/// Why a bot gave no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum BotError {
    /// The seat is not being asked.
    NotAsked,
    /// The bot needs at least this many words of memory.
    Memory(u32),
    /// The rules faulted while listing the legal answers.
    Fault(Fault),
}

impl fmt::Display for BotError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotAsked => out.write_str("the bot's seat is not being asked"),
            Self::Memory(words) => write!(out, "the bot needs {words} words of memory"),
            Self::Fault(fault) => fault.fmt(out),
        }
    }
}

impl core::error::Error for BotError {}

/// A computer player. One bot can play several seats, and a restored game needs no restored bot:
/// what it keeps between decisions, it can work out again from the game.
#[derive(Clone)]
pub struct Bot<M> {
    thinker: Thinker,
    memory: M,
}

/// A game on borrowed words, so that the bots' code exists once.
type Imagined<'r, 'm> = Game<'r, &'m mut [u32]>;

/// A bot's memory, in its parts.
struct Workspace<'r, 'm> {
    game: Imagined<'r, 'm>,
    /// For `bot` blocks to run on.
    stack: &'m mut [i32],
    /// One answer.
    answer: &'m mut [i32],
    /// A search's present deal, or nothing if the memory is short.
    dealt: &'m mut [u32],
}

/// A game to think about: a seat's ask, and the words to copy.
#[derive(Clone, Copy)]
struct Position<'a> {
    ask: Ask<'a>,
    words: &'a [u32],
}

impl<M: Memory> Bot<M> {
    /// A bot that works in `memory`, of which [`Strategy::memory_words`] gives the size. Do not
    /// seed it with the game's own seed if the players could learn that from how it plays.
    pub fn new(strategy: Strategy, seed: [u8; 32], memory: M) -> Self {
        let thinker = Thinker::new(strategy, seed);
        Self { thinker, memory }
    }

    /// Replaces its generator, and drops any thought in progress.
    pub fn reseed(&mut self, seed: [u8; 32]) {
        self.thinker.reseed(seed);
    }

    /// A legal answer to the seat's prompt.
    pub fn decide(&mut self, game: &Game<'_, impl Memory>, seat: Seat) -> Result<Answer, BotError> {
        loop {
            if let Some(answer) = self.think(game, seat, u32::MAX)? {
                return Ok(answer);
            }
        }
    }

    /// Thinks for at most `fuel` imagined decisions (0 counts as 1), and gives the answer once it
    /// has one. Call it again to go on: the answer does not depend on how the work was cut up. If
    /// the game has changed, it starts again. Only a search needs more than one call.
    ///
    /// Several seats may take turns to give it fuel. It finishes one thought before the next.
    pub fn think(
        &mut self,
        game: &Game<'_, impl Memory>,
        seat: Seat,
        fuel: u32,
    ) -> Result<Option<Answer>, BotError> {
        let position = Position {
            ask: game
                .block()
                .open_ask(seat.into())
                .ok_or(BotError::NotAsked)?,
            words: game.words(),
        };
        self.thinker
            .think(position, game.history(), self.memory.as_mut(), fuel)
    }

    /// Has the next [`think`](Self::think) end the thought in progress with its best answer so
    /// far, for a host that has run out of time. With no thought in progress it does nothing.
    pub fn hurry(&mut self) {
        self.thinker.hurry();
    }

    /// Tells it how long the thought in progress has taken so far, as the engine reads no clock. A
    /// search with a [time budget](Strategy::time) paces itself by that, and ends when it is spent.
    /// Call it between slices of [`think`](Self::think). Other bots take no notice.
    pub fn set_time_taken(&mut self, taken: Duration) {
        self.thinker.set_time_taken(taken);
    }

    /// The first fault since the last call in a `bot` block or an imagined game. The bot has
    /// answered legally all the same.
    pub fn take_fault(&mut self) -> Option<Fault> {
        self.thinker.fault.take()
    }

    /// How often since the last call its `bot` block gave no legal answer, so that it answered at
    /// random. A search counts none.
    pub fn take_random_answers(&mut self) -> u32 {
        core::mem::take(&mut self.thinker.random_answers)
    }

    /// How often since the last call a search answered without searching, as it found no game to
    /// imagine: the game had no [history](Game::has_history), or the budget or the memory was too
    /// small. It then answered by the bot that plays its playouts, or at random.
    pub fn take_unsearched(&mut self) -> u32 {
        core::mem::take(&mut self.thinker.unsearched)
    }

    /// Gives the memory back, for another bot to use.
    pub fn into_memory(self) -> M {
        self.memory
    }
}

impl<M> fmt::Debug for Bot<M> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Bot({:?})", self.thinker.strategy)
    }
}

impl<'a> Ask<'a> {
    /// The same ask, with its cards in the order that they have in a copy of the game. Offers are
    /// still worked out from the real table.
    fn in_order_of(self, block: Block<'a>) -> Self {
        match self.kind {
            AskKind::Choice | AskKind::Combination => self,
            _ => Self { block, ..self },
        }
    }
}

impl Position<'_> {
    #[cold]
    fn describe(self, trap: Trap) -> Fault {
        describe(self.ask.block.rules, &[], Cpu::idle(0), trap)
    }
}

impl<'r, 'm> Workspace<'r, 'm> {
    /// Also gives the words that are left over.
    fn new(
        rules: &'r Rules<'r>,
        block: Block<'_>,
        strategy: Strategy,
        memory: &'m mut [u32],
    ) -> Option<(Self, &'m mut [i32])> {
        let is_roomy = memory.len() >= strategy.most_words(block);
        let spare = usize::from(is_roomy) * strategy.spare_words(block);
        let (words, rest) = memory.split_at_mut_checked(block.layout.total)?;
        let (dealt, rest) = rest.split_at_mut_checked(spare)?;
        let (stack, rest) =
            bytemuck::must_cast_slice_mut(rest).split_at_mut_checked(strategy.stack_words())?;
        let (answer, rest) = rest.split_at_mut_checked(rules.sizes.ask_words)?;
        let game = Game {
            rules,
            layout: *block.layout,
            memory: words,
            events: false,
            trace: false,
        };
        Some((
            Self {
                game,
                stack,
                answer,
                dealt,
            },
            rest,
        ))
    }
}

/// The words of `room` that an answer to `ask` takes, zeroed.
fn blank<'w>(ask: Ask<'_>, room: &'w mut [i32]) -> &'w mut [i32] {
    let words = span_mut(room, 0, ask.record.answer_words().into());
    words.fill(0);
    words
}

/// Words of stack for a `bot` block and all that it calls.
const STACK_WORDS: usize = limits::QUERY_WORDS;
