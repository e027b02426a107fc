//! A game in progress, as the host drives it.
//!
//! A [`Game`] is a pack's rules, and a block of state in memory that the host supplies. It does
//! nothing by itself. Each [`advance`](Game::advance) runs the machine for some fuel and returns a
//! [`Step`] that says what the host must do next:
//!
//! ```text
//!             ┌── Event: read it through each seat's View ──┐
//! Setup ─▶ advance ── Ask: read the Prompt, and answer ─────┼─▶ advance …
//!             ├── Paused: the fuel ran out ─────────────────┘
//!             └── Over, or a fault
//! ```
//!
//! Between calls everything is in the block, so a game can be copied, saved or dropped at any of
//! them. An answer is checked in full before it changes anything. After a fault the game stays
//! faulted, and gives the same fault again.

pub(crate) mod answer;
pub(crate) mod backtrace;
pub(crate) mod gauge;
pub(crate) mod playout;
mod probe;
pub(crate) mod setup;

use rand_core::RngCore;

use crate::pack::AskKind;
use crate::pack::format::{copy_long, function_flags, span, span_mut};
use crate::state::{Block, BlockMut, Layout, header, phase};
use crate::store::history::{self, Log};
use crate::util::rng;
use crate::vm::driver::{describe, frames, pushed};
use crate::vm::query::with_scratch;
use crate::vm::{Cpu, Machine, Trap};
use crate::{
    Answer, Fault, FaultKind, Prompt, Refusal, RuleId, Rules, Seat, Setup, SetupError, Table, View,
    limits,
};

/// Why [`Game::advance`] returned. A loop must deal with each, so no release will add to them:
/// what is new comes as an [`Event`](crate::Event) or a [`PromptKind`](crate::PromptKind).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Step {
    /// Something happened, which [`View::event`] tells as far as a seat may know.
    Event,
    /// The game waits for this seat, the lowest of [those](View::waiting) that it has asked.
    Ask(Seat),
    /// The fuel ran out.
    Paused,
    /// The game has ended: see [`Game::outcome`].
    Over,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Outcome<'a> {
    /// The seats that won, a bit for each. It may be empty.
    pub winners: u16,
    /// Each seat's score.
    pub scores: &'a [i32],
}

/// Words that can hold a game: a borrowed slice, an array, a `Vec` or a `Box`.
pub trait Memory: AsRef<[u32]> + AsMut<[u32]> {}
impl<M: AsRef<[u32]> + AsMut<[u32]>> Memory for M {}

/// All that changes in one game, in memory that the host supplies.
#[derive(Clone)]
pub struct Game<'r, M = &'r mut [u32]> {
    pub(crate) rules: &'r Rules<'r>,
    pub(crate) layout: Layout,
    pub(crate) memory: M,
    pub(crate) events: bool,
    pub(crate) trace: bool,
}

impl<'r, M: Memory> Game<'r, M> {
    /// Starts a game in the memory that [`Setup::memory_words`] asks for. Events are on.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn new(setup: &Setup<'r>, memory: M) -> Result<Self, SetupError> {
        setup.check_seed()?;
        Self::with_any_seed(setup, memory)
    }

    /// As [`new`](Self::new), for a caller that replaces the generator.
    #[inline]
    pub(crate) fn with_any_seed(setup: &Setup<'r>, memory: M) -> Result<Self, SetupError> {
        let mut game = Self {
            rules: setup.rules,
            layout: setup.checked_layout()?,
            memory,
            events: true,
            trace: false,
        };
        game.start(setup)?;
        Ok(game)
    }

    /// Starts another game in the same memory.
    pub fn restart(&mut self, setup: &Setup<'r>) -> Result<(), SetupError> {
        setup.check_seed()?;
        let layout = setup.checked_layout()?;
        if self.memory.as_ref().len() < layout.total {
            return Err(SetupError::Memory(layout.total));
        }
        (self.rules, self.layout) = (setup.rules, layout);
        self.start(setup)
    }

    /// Fills the memory, whose rules and layout are already those of `setup`.
    fn start(&mut self, setup: &Setup<'r>) -> Result<(), SetupError> {
        let words = self.memory.as_mut().get_mut(..self.layout.total);
        words.ok_or(SetupError::Memory(self.layout.total))?.fill(0);
        let (mut machine, mut log) = self.machine_and_log();
        log.end();
        machine.cpu = Cpu::idle(0);
        let first = setup.rules.tables.header.first_rule().into();
        let started = machine
            .push(first)
            .map(drop)
            .map_err(|_| SetupError::StackFull);
        machine.cpu.store(&mut machine.block);
        started
            .and_then(|()| setup.apply(&mut machine.block))
            .inspect_err(|_| machine.fail(FaultKind::NotAllowed.into()))
            .map(|()| self.begin_history())
    }

    /// The rules that it follows.
    pub fn rules(&self) -> &'r Rules<'r> {
        self.rules
    }

    /// The number of seats.
    pub fn seats(&self) -> u8 {
        self.layout.seats as u8
    }

    /// How many words of memory a copy needs, with its history and room for more.
    pub fn memory_words(&self) -> usize {
        history::memory_words(self.rules, &self.layout, self.history_words().len())
    }

    /// The fewest words that a copy fits in. It then has no history.
    pub fn least_memory_words(&self) -> usize {
        self.layout.total
    }

    /// The whole state, which shows what no seat should see.
    #[doc(hidden)]
    pub fn words(&self) -> &[u32] {
        span(self.memory.as_ref(), 0, self.layout.total)
    }

    /// Gives the memory back.
    pub fn into_memory(self) -> M {
        self.memory
    }

    /// Turns events on or off. The game goes the same way, and faster without them; but only with
    /// them can a host's rule card cause [too many](FaultKind::TooManyEvents).
    pub fn set_events(&mut self, on: bool) {
        self.events = on;
    }

    /// Asks for an event as each rule card starts, while events are on.
    pub fn set_trace(&mut self, on: bool) {
        self.trace = on;
    }

    /// Replaces the generator. A copy of a new game with another seed is that seed's game.
    pub fn reseed(&mut self, seed: [u8; 32]) {
        self.rekey(rng::key_of(&seed));
    }

    /// A copy in other memory.
    pub fn copy_to<N: Memory>(&self, memory: N) -> Result<Game<'r, N>, SetupError> {
        let mut game = Game {
            rules: self.rules,
            layout: self.layout,
            memory,
            events: self.events,
            trace: self.trace,
        };
        game.copy_from(self)?;
        Ok(game)
    }

    /// Becomes a copy of `other`, but keeps its own choice of events.
    pub fn copy_from(&mut self, other: &Game<'r, impl Memory>) -> Result<(), SetupError> {
        let words = other.words();
        copy_long(
            self.memory
                .as_mut()
                .get_mut(..words.len())
                .ok_or(SetupError::Memory(words.len()))?,
            words,
        );
        (self.rules, self.layout) = (other.rules, other.layout);
        self.set_history(other.history_words());
        Ok(())
    }

    /// Plays on, for at most about `fuel` jumps, calls and actions. After a fault, every call
    /// gives that fault.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn advance(&mut self, fuel: u32) -> Result<Step, Fault> {
        let (events, trace) = (self.events, self.trace);
        let mut machine = self.quiet_machine();
        (machine.block.events, machine.block.trace) = (events, events && trace);
        step(&mut machine, fuel).ok_or_else(|| self.describe(self.block().trap()))
    }

    /// What a seat can see. Past the last seat, that is what a spectator can see.
    pub fn view(&self, seat: Seat) -> View<'_> {
        View::of_seat(self.block(), seat)
    }

    /// What someone with no seat can see.
    pub fn spectator_view(&self) -> View<'_> {
        self.view(Seat::MAX)
    }

    /// Everything, hidden or not.
    pub fn all_seeing_view(&self) -> View<'_> {
        View::all_seeing(self.block())
    }

    /// What a seat is being asked, if anything.
    #[inline]
    pub fn prompt(&self, seat: Seat) -> Option<Prompt<'_>> {
        self.view(seat).prompt()
    }

    /// Answers a seat's prompt. A refused answer changes nothing.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn answer(&mut self, seat: Seat, answer: &Answer) -> Result<(), Refusal> {
        answer::give(&mut self.block_mut(), seat.into(), answer)?;
        self.log_answer(seat.into());
        Ok(())
    }

    /// Gives the answer that [`Prompt::sample`] would, faster.
    #[inline]
    pub fn answer_randomly(&mut self, seat: Seat, rng: &mut impl RngCore) -> Result<(), Fault> {
        let (block, seat) = (&mut self.block_mut(), usize::from(seat));
        let ask = block.read().open_ask(seat).ok_or(FaultKind::NotAllowed)?;
        if ask.kind == AskKind::Card {
            let slot = ask.random_card(rng).ok_or(FaultKind::NoAnswer)?;
            block.commit(seat, &[slot as i32]);
            self.log_answer(seat);
            return Ok(());
        }
        let mut result = Ok(());
        with_scratch(ask.record.answer_words().into(), &mut |words| {
            let ask = block
                .read()
                .open_ask(seat)
                .ok_or(FaultKind::NotAllowed.into());
            result = ask
                .and_then(|ask| ask.sample(rng, words))
                .map(|_| block.commit(seat, words));
        });
        result.map_err(|trap| self.describe(trap))?;
        self.log_answer(seat);
        Ok(())
    }

    /// How the game ended, once it has.
    pub fn outcome(&self) -> Option<Outcome<'_>> {
        let block = self.block();
        let scores = block.span(self.layout.scores, self.layout.seats);
        (block.word(header::PHASE) == phase::OVER).then(|| Outcome {
            winners: block.word(header::RESULT) as u16,
            scores,
        })
    }

    /// The rule cards that are running, innermost first.
    pub fn running_rules(&self) -> impl Iterator<Item = RuleId> {
        let functions = frames(self.rules, self.stack(), Cpu::load(self.block(), 0))
            .map(|(pc, _)| self.rules.function_at(pc));
        let is_rule = |&function: &usize| {
            self.rules.tables.function(function).flags() & function_flags::RULE != 0
        };
        functions
            .filter(is_rule)
            .map(|function| RuleId(function as u16))
    }

    /// The rule cards that wait on the stack, top first.
    pub fn pushed_rules(&self) -> impl Iterator<Item = RuleId> {
        pushed(self.rules, self.stack(), Cpu::load(self.block(), 0).pending)
            .map(|(rule, _)| RuleId(rule as u16))
    }

    /// Changes the game from outside its rules, with no events. A record does not hold such a
    /// change, and unless the game has yet to start, its [history](Self::has_history) ends. An open
    /// ask is put afresh by the next [`advance`](Self::advance).
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Table<'_>) -> T) -> T {
        let is_at_start = self.is_at_start();
        self.log().end();
        let mut machine = self.quiet_machine();
        machine.finish_pure_code();
        let mut table = Table::outside(machine);
        let result = change(&mut table);
        let mut machine = table.into_machine();
        machine.cpu.store(&mut machine.block);
        machine.ask_afresh();
        if is_at_start {
            self.begin_history();
        }
        result
    }

    /// Runs a function that does not ask to its end, with no events. It is for test runners.
    #[doc(hidden)]
    pub fn invoke(
        &mut self,
        function: RuleId,
        arguments: &[i32],
        results: &mut [i32],
    ) -> Result<(), Fault> {
        self.log().end();
        let result =
            self.quiet_machine()
                .interject(function.0, arguments, results, limits::QUERY_WORDS);
        result.map_err(|trap| describe(self.rules, &[], Cpu::idle(0), trap))
    }

    /// Drops every rule card, running or pushed. It is for test runners.
    #[doc(hidden)]
    pub fn clear_stack(&mut self) {
        self.log().end();
        let block = &mut self.quiet_machine().block;
        Cpu::idle(0).store(block);
        block.close_asks();
        block.set(header::PHASE, phase::RUNNING);
    }

    /// A copy with no rule cards, under the same rules with more functions, in the `memory` that is
    /// given for a number of words. There is none if they lay the table out otherwise. It is for
    /// debuggers.
    #[doc(hidden)]
    pub fn table_under<'s, N: Memory>(
        &self,
        rules: &'s Rules<'s>,
        memory: impl FnOnce(usize) -> N,
    ) -> Option<Game<'s, N>> {
        let layout = Layout::new(rules, self.layout.seats, self.layout.stacked_count);
        let table = self.words().get(..layout.stack);
        let table = table.filter(|_| layout.stack == self.layout.stack)?;
        let mut game = Game {
            rules,
            layout,
            memory: memory(layout.total),
            events: false,
            trace: false,
        };
        copy_long(game.memory.as_mut().get_mut(..layout.stack)?, table);
        game.clear_stack();
        Some(game)
    }

    /// Has the next step put an open ask afresh. It is for test runners.
    #[doc(hidden)]
    pub fn ask_afresh(&mut self) {
        self.log().end();
        self.quiet_machine().ask_afresh();
    }

    #[inline]
    pub(crate) fn block(&self) -> Block<'_> {
        let words = span(
            bytemuck::must_cast_slice(self.memory.as_ref()),
            0,
            self.layout.stack,
        );
        Block {
            rules: self.rules,
            layout: &self.layout,
            words,
        }
    }

    #[inline]
    pub(crate) fn block_mut(&mut self) -> BlockMut<'_> {
        let words = span_mut(
            bytemuck::must_cast_slice_mut(self.memory.as_mut()),
            0,
            self.layout.stack,
        );
        BlockMut::new(self.rules, &self.layout, words)
    }

    pub(crate) fn stack(&self) -> &[i32] {
        bytemuck::must_cast_slice(self.words().get(self.layout.stack..).unwrap_or(&[]))
    }

    /// The machine, with events off.
    #[inline]
    pub(crate) fn quiet_machine(&mut self) -> Machine<'_> {
        self.machine_and_log().0
    }

    #[inline]
    pub(crate) fn machine_and_log(&mut self) -> (Machine<'_>, Log<'_>) {
        let parts = self.memory.as_mut().split_at_mut_checked(self.layout.total);
        let (words, room) = parts.unwrap_or_default();
        let parts = bytemuck::must_cast_slice_mut(words).split_at_mut_checked(self.layout.stack);
        let (words, stack) = parts.unwrap_or_default();
        let block = BlockMut::new(self.rules, &self.layout, words);
        let log = Log {
            room: if self.rules.sizes.needs_history {
                room
            } else {
                &mut []
            },
            block_words: self.layout.total,
        };
        let machine = Machine {
            cpu: Cpu::load(block.read(), 0),
            block,
            stack,
            interrupted: None,
        };
        (machine, log)
    }

    #[cold]
    pub(crate) fn describe(&self, trap: Trap) -> Fault {
        describe(self.rules, self.stack(), Cpu::load(self.block(), 0), trap)
    }
}

/// One call of `advance`; `None` for a fault.
#[cfg_attr(not(target_os = "none"), inline)]
pub(crate) fn step(machine: &mut Machine<'_>, fuel: u32) -> Option<Step> {
    let has_events = machine.block.events;
    let words = machine.block.header()?;
    if words[header::EVENTS] != 0 {
        if has_events && words[header::EVENTS_READ] < words[header::EVENTS] {
            words[header::EVENTS_READ] += 1;
            return Some(Step::Event);
        }
        (words[header::EVENTS], words[header::EVENTS_READ]) = (0, 0);
    }
    if machine.block.read().is_running() {
        machine.play(fuel);
    }
    let words = machine.block.header()?;
    if words[header::EVENTS] != 0 {
        words[header::EVENTS_READ] = 1;
        return Some(Step::Event);
    }
    match words[header::PHASE] {
        phase::ASKING => Some(Step::Ask(words[header::WAITING].trailing_zeros() as Seat)),
        phase::OVER => Some(Step::Over),
        phase::FAULTED => None,
        _ => Some(Step::Paused),
    }
}

impl<M> core::fmt::Debug for Game<'_, M> {
    fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(
            out,
            "Game({}, {} seats)",
            self.rules.name().key(),
            self.layout.seats
        )
    }
}
