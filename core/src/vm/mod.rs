//! The machine that runs bytecode.
//!
//! The stack is one run of words. Frames grow from its start, each after a word that holds its
//! return address; pushed rule cards, each an ID and its arguments, grow from its end.

mod actions;
pub(crate) mod asks;
mod blind;
mod destroy;
pub(crate) mod driver;
pub(crate) mod frame;
mod meld_walk;
mod natives;
mod numbers;
pub(crate) mod query;
pub(crate) mod registers;
mod run;
mod set_ops;

use core::ops::ControlFlow;

use self::frame::{Code, Frame};
use crate::FaultKind;
use crate::pack::format::{copy, function_flags, span_mut};
use crate::state::events::kind;
use crate::state::{Block, BlockMut, header};

/// The program counter between rule cards, and the return address of the outermost frame.
pub(crate) const NOWHERE: usize = u32::MAX as usize;

/// A fault on its way out.
#[derive(Clone, Copy)]
pub(crate) struct Trap {
    pub kind: FaultKind,
    /// The instruction at fault, if it is in a query and not the one that was running.
    pub pc: u32,
}

impl From<FaultKind> for Trap {
    fn from(kind: FaultKind) -> Self {
        Self {
            kind,
            pc: NOWHERE as u32,
        }
    }
}

impl Trap {
    /// Blames `pc`, unless a query is already blamed.
    pub fn at(self, pc: usize) -> Self {
        if self.pc == NOWHERE as u32 {
            Self {
                pc: pc as u32,
                ..self
            }
        } else {
            self
        }
    }
}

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
    /// A visitor has seen enough, or there is none.
    Offered,
    Refused,
}

/// Whom the machine runs for.
pub(crate) enum Caller<'c> {
    Host,
    /// It may answer an `Ask` in its registers, so that the machine need not stop.
    Player(Player<'c>),
    /// It takes what a generator offers, and may stop it.
    Visitor(Visitor<'c>),
}

/// It says whether it has answered.
type Player<'p> = &'p mut dyn FnMut(&BlockMut<'_>, Frame<'_>, Code<'_>) -> Result<bool, Trap>;

pub(crate) type Visitor<'v> = &'v mut dyn FnMut(query::Offer<'_>) -> ControlFlow<()>;

/// The machine's own registers.
#[derive(Clone, Copy)]
pub(crate) struct Cpu {
    pub pc: usize,
    pub base: usize,
    pub pending: usize,
    pub reach: usize,
    pub fuel: i32,
    /// Whether the next rule card starts when the outermost frame returns.
    pub plays_on: bool,
}

impl Cpu {
    pub const fn idle(fuel: i32) -> Self {
        Self {
            pc: NOWHERE,
            base: 0,
            pending: 0,
            reach: 0,
            fuel,
            plays_on: false,
        }
    }

    #[inline]
    pub fn load(block: Block<'_>, fuel: i32) -> Self {
        let word = |index| block.word(index) as u32 as usize;
        Self {
            pc: word(header::PC),
            base: word(header::BASE),
            pending: word(header::PENDING),
            reach: word(header::REACH),
            fuel,
            plays_on: true,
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
    /// Makes a frame for `function` whose return address goes in word `link` of the stack.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn enter(
        &mut self,
        function: usize,
        link: usize,
        return_to: usize,
    ) -> Result<(), FaultKind> {
        let record = self.block.rules.tables.function(function);
        let end = link + 1 + usize::from(record.frame());
        if end + self.cpu.pending > self.stack.len() {
            return Err(FaultKind::StackFull);
        }
        if let Some(word) = self.stack.get_mut(link) {
            *word = return_to as i32;
        }
        self.block.rules.count_start(function);
        self.cpu.reach = self.cpu.reach.max(end);
        (self.cpu.pc, self.cpu.base) = (record.start() as usize, link + 1);
        Ok(())
    }

    /// Makes the outermost frame, for a call from outside the rules.
    pub fn call(&mut self, function: usize, arguments: &[&[i32]]) -> Result<(), FaultKind> {
        if function >= self.block.rules.tables.functions.len() {
            return Err(FaultKind::NoSuchRule);
        }
        self.enter(function, 0, NOWHERE)?;
        let mut at = 1;
        for words in arguments {
            copy(self.stack.get_mut(at..).unwrap_or(&mut []), words);
            at += words.len();
        }
        Ok(())
    }

    /// Pushes a rule card, and returns the room for its arguments and all the stack before it.
    #[inline]
    pub fn push(&mut self, rule: usize) -> Result<(&mut [i32], &[i32]), FaultKind> {
        let record = self.block.rules.tables.function(rule);
        if record.flags() & function_flags::RULE == 0 {
            return Err(FaultKind::NoSuchRule);
        }
        let words = usize::from(record.parameter_words());
        let pending = self.cpu.pending + 1 + words;
        let start = self
            .stack
            .len()
            .checked_sub(pending)
            .filter(|&start| start >= self.cpu.reach);
        let Some((frames, [id, rest @ ..])) =
            start.and_then(|start| self.stack.split_at_mut_checked(start))
        else {
            return Err(FaultKind::StackFull);
        };
        *id = rule as i32;
        self.cpu.pending = pending;
        Ok((span_mut(rest, 0, words), frames))
    }

    /// Pops the top rule card into the outermost frame.
    #[inline(always)]
    pub fn start_next(&mut self) -> Result<(), FaultKind> {
        self.cpu.reach = 0;
        self.start_top(0, NOWHERE)
    }

    /// Pops the top rule card into a frame whose return address goes in word `link`.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn start_top(&mut self, link: usize, return_to: usize) -> Result<(), FaultKind> {
        let top = self.stack.len().wrapping_sub(self.cpu.pending);
        let rule = *self.stack.get(top).ok_or(FaultKind::NoSuchRule)? as u32 as usize;
        let record = self.block.rules.tables.function(rule);
        let words = usize::from(record.parameter_words());
        let pending = self
            .cpu
            .pending
            .checked_sub(1 + words)
            .filter(|_| record.flags() & function_flags::RULE != 0);
        self.cpu.pending = pending.ok_or(FaultKind::NoSuchRule)?;
        for offset in 1..=words {
            let argument = self.stack.get(top + offset).copied().unwrap_or(0);
            if let Some(register) = self.stack.get_mut(link + offset) {
                *register = argument;
            }
        }
        self.enter(rule, link, return_to)?;
        if self.block.trace {
            self.block
                .event(&[kind::STARTED | (rule as i32) << 8], &[])?;
        }
        Ok(())
    }
}
