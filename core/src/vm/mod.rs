//! The machine that runs a pack's code.
//!
//! **The stack** is one run of words in the game's block. Frames grow from its start, and pushed
//! rule cards from its end:
//!
//! ```text
//! | link | r0 r1 r2 | link | r0 r1 …      free      … | rule, arguments | rule, arguments |
//!   outermost frame          ^ base     ^ reach       ^ the top card; `pending` words from the end
//! ```
//!
//! A frame is a function's registers, after a *link* word that holds its return address. A call
//! at register `a` makes that register the callee's link, so arguments need no copying, and the
//! call instruction at the return address tells where the caller's frame starts. When the
//! outermost frame returns, the top rule card is popped into its place. When none is left, the
//! game is over.
//!
//! So a running game is the block and the few numbers of a [`Cpu`]. The machine can stop inside
//! any loop or call, to ask a seat, to hand over an event or because its *fuel* has run out, and
//! go on later in another process. Every jump, call and action burns one unit of fuel.
//!
//! **Two engines** run a function. The interpreter fetches each instruction from the pack;
//! [`native`] code was generated from the pack, and has them as constants. Both call the same
//! method of [`ops`] for each, and keep their registers in the same words, so they burn the same
//! fuel, leave the same block, and can take over from each other.
//!
//! | File | Job |
//! |---|---|
//! | [`ops`] | What each instruction does. |
//! | [`run`] | Picks an engine, and goes from frame to frame. |
//! | [`driver`] | Goes from rule card to rule card, calls the host, and places a fault. |
//! | [`asks`], [`blind`] | Open asks and their answers. |
//! | [`query`] | Runs pure functions on a stack of their own, and changes nothing. |
//! | [`destroy`] | Takes a destroyed card out of every value. |
//! | [`frame`], [`registers`] | An instruction's fields, and the words that they name. |

pub(crate) mod asks;
pub(crate) mod blind;
mod destroy;
pub(crate) mod driver;
pub(crate) mod frame;
pub mod native;
pub(crate) mod ops;
pub(crate) mod query;
pub(crate) mod registers;
mod run;

use core::ops::ControlFlow;

use rand_core::RngCore;

pub(crate) use crate::fault::{NOWHERE, Trap};
use crate::pack::Native;
use crate::pack::format::{FunctionRecord, function_flags, span_mut};
use crate::state::events::kind;
use crate::state::knowledge::SPECTATOR;
use crate::state::{Block, BlockMut, header};
use crate::{FaultKind, Rng, Rules};

/// Why the machine stopped. Unless said otherwise, `pc` is at the instruction that stopped it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Exit {
    /// The outermost frame returned, and its results start the stack.
    Returned,
    /// The fuel ran out, or there is an event. `pc` is at the next instruction to run.
    Yielded,
    Asked,
    Finished,
    Host,
    /// A visitor or a bot has seen enough, or there is no visitor.
    Offered,
    Refused,
}

/// Whom the machine runs for. All but the host are served without stopping it.
pub(crate) enum Caller<'c> {
    Host,
    /// It answers each `Ask` at random.
    Chance(Chance<'c>),
    /// It may answer an `Ask` as it likes.
    Player(Player<'c>),
    /// It takes what a generator offers, and may stop it.
    Visitor(Visitor<'c>),
    /// A `bot` block draws on the bot's generator, not the game's, and has primitives of its own.
    Bot(&'c mut Rng, Server<'c>),
}

pub(crate) struct Chance<'c> {
    pub rng: &'c mut dyn RngCore,
    /// How many more answers it may give.
    pub answers: &'c mut u64,
    /// It is told each answer, and whose it is.
    pub listener: Option<Listener<'c>>,
}

pub(crate) type Listener<'l> = &'l mut dyn FnMut(usize, &[i32]);

/// It writes a legal answer into zeroed words, and says whether it has. The ask may have none.
pub(crate) type Player<'p> = &'p mut dyn FnMut(asks::Ask<'_>, &mut [i32]) -> Result<bool, Trap>;

pub(crate) type Visitor<'v> = &'v mut dyn FnMut(query::Offer<'_>) -> ControlFlow<()>;

/// It carries out a bot's primitive on the registers from its first on, and may stop the machine.
pub(crate) type Server<'s> = &'s mut dyn FnMut(Native, &mut [i32]) -> ControlFlow<()>;

impl Caller<'_> {
    #[inline]
    fn reborrow(&mut self) -> Caller<'_> {
        match self {
            Self::Host => Caller::Host,
            Self::Chance(chance) => Caller::Chance(Chance {
                rng: chance.rng,
                answers: chance.answers,
                listener: chance.listener.as_mut().map(|it| &mut **it as Listener<'_>),
            }),
            Self::Player(player) => Caller::Player(*player),
            Self::Visitor(visit) => Caller::Visitor(*visit),
            Self::Bot(rng, serve) => Caller::Bot(rng, *serve),
        }
    }
}

/// The machine's own registers.
#[derive(Clone, Copy)]
pub(crate) struct Cpu {
    /// The next instruction, or the one that is waiting.
    pub pc: usize,
    /// Where the running function's registers start.
    pub base: usize,
    /// Words of pushed rule cards.
    pub pending: usize,
    /// How far the running card's frames have reached. Pushes must stay clear of that.
    pub reach: usize,
    /// How many units it may burn and still go on. A test of the sign is the cheapest.
    pub fuel: i32,
    /// The fuel that an answer given in passing leaves, as the step limit counts from each ask.
    pub refill: i32,
    pub has_refilled: bool,
    /// Whether the next rule card starts when the outermost frame returns.
    pub plays_on: bool,
    /// In a generator, the seat whose offers it lists.
    pub asker: u8,
}

impl Cpu {
    pub const fn idle(fuel: i32) -> Self {
        Self {
            pc: NOWHERE,
            base: 0,
            pending: 0,
            reach: 0,
            fuel,
            refill: 0,
            has_refilled: false,
            plays_on: false,
            asker: SPECTATOR as u8,
        }
    }

    #[inline]
    pub fn load(block: Block<'_>, fuel: i32) -> Self {
        let words = block.words.first_chunk().unwrap_or(&[0; header::WORDS]);
        let word = |index: usize| words[index] as u32 as usize;
        Self {
            pc: word(header::PC),
            base: word(header::BASE),
            pending: word(header::PENDING),
            reach: word(header::REACH),
            fuel,
            refill: 0,
            has_refilled: false,
            plays_on: true,
            asker: SPECTATOR as u8,
        }
    }

    #[inline]
    pub fn store(&self, block: &mut BlockMut<'_>) {
        block.write(
            header::PC,
            &[
                self.pc as i32,
                self.base as i32,
                self.pending as i32,
                self.reach as i32,
            ],
        );
    }

    /// Burns a unit of fuel, and says whether that was the last.
    #[inline(always)]
    fn burn(&mut self) -> bool {
        self.fuel -= 1;
        self.fuel < 0
    }

    /// Makes a frame for `function` whose return address goes in word `link` of the stack.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn enter(
        &mut self,
        rules: &Rules<'_>,
        stack: &mut [i32],
        function: usize,
        (link, return_to): (usize, usize),
    ) -> Result<(), FaultKind> {
        let record = rules.tables.function(function);
        let end = link + 1 + usize::from(record.frame());
        if (end + self.pending).max(link + 1 + rules.sizes.window) > stack.len() {
            return Err(FaultKind::StackFull);
        }
        if let Some(word) = stack.get_mut(link) {
            *word = return_to as i32;
        }
        rules.count_start(function);
        self.reach = self.reach.max(end);
        (self.pc, self.base) = (record.start() as usize, link + 1);
        Ok(())
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn call(
        &mut self,
        rules: &Rules<'_>,
        stack: &mut [i32],
        function: usize,
        arguments: &[&[i32]],
    ) -> Result<(), FaultKind> {
        if function >= rules.tables.functions.len() {
            return Err(FaultKind::NoSuchRule);
        }
        self.enter(rules, stack, function, (0, NOWHERE))?;
        let mut at = 1;
        for words in arguments {
            for &word in *words {
                *stack.get_mut(at).ok_or(FaultKind::StackFull)? = word;
                at += 1;
            }
        }
        Ok(())
    }

    /// Pushes a rule card on a stack that is given from word `first` on. Returns the room for the
    /// card's arguments, and the words before it.
    #[inline(always)]
    fn push<'s>(
        &mut self,
        rules: &Rules<'_>,
        (first, stack): (usize, &'s mut [i32]),
        rule: usize,
    ) -> Result<(&'s mut [i32], &'s [i32]), FaultKind> {
        let words = parameter_words(rules, rule)?;
        let pending = self.pending + 1 + words;
        let start = stack.len().checked_sub(pending);
        let Some((frames, [id, rest @ ..])) = start
            .filter(|&start| first + start >= self.reach)
            .and_then(|start| stack.split_at_mut_checked(start))
        else {
            return Err(FaultKind::StackFull);
        };
        *id = rule as i32;
        self.pending = pending;
        Ok(match words {
            0 => (&mut [], frames),
            _ => (span_mut(rest, 0, words), frames),
        })
    }

    /// Pops the top rule card into the outermost frame.
    #[inline(always)]
    fn start_next(&mut self, block: &mut BlockMut<'_>, stack: &mut [i32]) -> Result<(), FaultKind> {
        self.reach = 0;
        self.start_top(block, stack, (0, NOWHERE))
    }

    /// Pops the top rule card into a frame whose return address goes in word `link`.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn start_top(
        &mut self,
        block: &mut BlockMut<'_>,
        stack: &mut [i32],
        (link, return_to): (usize, usize),
    ) -> Result<(), FaultKind> {
        let top = stack.len().wrapping_sub(self.pending);
        let rule = *stack.get(top).ok_or(FaultKind::NoSuchRule)? as u32 as usize;
        let words = parameter_words(block.rules, rule)?;
        let pending = self.pending.checked_sub(1 + words);
        self.pending = pending.ok_or(FaultKind::NoSuchRule)?;
        for offset in 1..1 + words {
            let argument = stack.get(top + offset).copied().unwrap_or(0);
            if let Some(register) = stack.get_mut(link + offset) {
                *register = argument;
            }
        }
        self.enter(block.rules, stack, rule, (link, return_to))?;
        if block.trace {
            block.event(&[kind::STARTED | (rule as i32) << 8], &[])?;
        }
        Ok(())
    }
}

/// How many words of arguments a rule card takes, if `rule` is one.
#[inline(always)]
fn parameter_words(rules: &Rules<'_>, rule: usize) -> Result<usize, FaultKind> {
    match rules.tables.functions.get(rule).map(FunctionRecord) {
        Some(it) if it.flags() & function_flags::RULE != 0 => Ok(it.parameter_words().into()),
        _ => Err(FaultKind::NoSuchRule),
    }
}

/// A block, a stack and a place in the code.
pub(crate) struct Machine<'a> {
    pub block: BlockMut<'a>,
    pub stack: &'a mut [i32],
    pub cpu: Cpu,
    /// The rule card that waits while a function runs on a stack of its own.
    pub interrupted: Option<(&'a mut [i32], &'a Cpu)>,
}

impl Machine<'_> {
    /// Makes the outermost frame, for a call from outside the rules.
    #[inline]
    pub fn call(&mut self, function: usize, arguments: &[&[i32]]) -> Result<(), FaultKind> {
        self.cpu
            .call(self.block.rules, self.stack, function, arguments)
    }

    /// Pushes a rule card, and returns the room for its arguments.
    pub fn push(&mut self, rule: usize) -> Result<&mut [i32], FaultKind> {
        let (room, _) = self.cpu.push(self.block.rules, (0, self.stack), rule)?;
        Ok(room)
    }
}
