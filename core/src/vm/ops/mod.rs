//! What each instruction does: one method of [`Executor`] for each row of the
//! [table](crate::pack::isa), under that row's name.
//!
//! The interpreter calls them with instructions that it reads from the pack. Native code calls
//! them with constants, on constant tables, and the optimiser leaves a few machine instructions
//! of each. A method's type follows its row's [`Flow`](crate::pack::Flow):
//!
//! | Flow | It returns |
//! |---|---|
//! | `Next` | Nothing. |
//! | `Check` | `Ok` to go on, or [`Why`] not. |
//! | `Branch` | Whether to jump. The engine then [burns](Executor::burn) the fuel. |
//! | `Cases` | How many instructions to skip. |
//! | `Stop` | [`Why`] the function stops. |

#![allow(non_snake_case, missing_docs)] // The table names and explains them.

/// An executor dissolves into machine registers only if every method is inlined. An unoptimised
/// build is spared that, as it would compile a copy for each instruction of native code, and so is a
/// microcontroller, which has less flash than time.
macro_rules! inlined {
    ($($method:item)*) => {$(
        #[cfg_attr(any(debug_assertions, target_os = "none"), inline)]
        #[cfg_attr(not(any(debug_assertions, target_os = "none")), inline(always))]
        $method
    )*};
}
pub(super) use inlined;

mod actions;
mod asks;
mod calls;
mod sets;
mod table;
mod words;

pub(super) use calls::callee;
pub use words::fold;

use super::frame::{Fields, Frame};
use super::registers::{Field, Registers};
use super::{Caller, Cpu, Trap};
use crate::pack::format::present;
use crate::state::{Block, BlockMut};
use crate::{FaultKind, Rules};

/// Why an instruction does not go on to another of its function: the number of a [`FaultKind`], or
/// one of these constants.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Why(u8);

impl Why {
    /// The results start at the frame's link.
    pub(super) const RETURNED: Self = Self(128);
    /// The fuel has run out or there is an event, and this instruction is the next to run.
    pub const PAUSED: Self = Self(129);
    /// The same, but this instruction is done.
    pub(super) const PAUSED_AFTER: Self = Self(130);
    /// Native code has called a function that has none, and this instruction is its first.
    pub(super) const ENTERED: Self = Self(131);
    pub(super) const ASKED: Self = Self(132);
    pub(super) const FINISHED: Self = Self(133);
    /// A visitor or a bot has seen enough, or there is no visitor.
    pub(super) const OFFERED: Self = Self(134);
    pub(super) const REFUSED: Self = Self(135);
    // These instructions need more than one frame, and so are carried out by the machine.
    pub(super) const CALL: Self = Self(136);
    pub(super) const CALL_VALUE: Self = Self(137);
    pub(super) const RUN_TOP: Self = Self(138);
    pub(super) const DESTROY: Self = Self(139);
    pub(super) const HOST: Self = Self(140);
    /// The function's frame does not fit, which the machine has ruled out.
    pub const NO_ROOM: Self = Self(FaultKind::StackFull as u8);

    pub(super) fn fault(self) -> FaultKind {
        FaultKind::from_number(self.0).unwrap_or(FaultKind::Failed)
    }

    #[inline(always)]
    pub const fn at(self, pc: u32) -> Stop {
        Stop((pc as u64) << 32 | self.0 as u64)
    }

    /// The same. It tells the optimiser that the function usually goes on.
    #[cold]
    #[inline(never)]
    pub fn rarely_at(self, pc: u32) -> Stop {
        self.at(pc)
    }
}

impl From<FaultKind> for Why {
    #[inline(always)]
    fn from(kind: FaultKind) -> Self {
        Self(kind as u8)
    }
}

/// Why and where a function has stopped, packed to stay in one machine register.
#[derive(Clone, Copy)]
pub struct Stop(u64);

impl Stop {
    #[inline(always)]
    pub(super) fn why(self) -> Why {
        Why(self.0 as u8)
    }

    #[inline(always)]
    pub(super) fn pc(self) -> usize {
        (self.0 >> 32) as usize
    }

    /// From the function's frame to that of `pc`, in words. Native code makes calls on its own.
    #[inline(always)]
    pub(super) fn depth(self) -> usize {
        (self.0 as u32 >> 8) as usize
    }

    /// The same stop as a caller reports it, whose call was at register `link`.
    #[cold]
    #[inline(never)]
    pub(super) fn inside(self, link: usize) -> Self {
        Self(self.0.wrapping_add((1 + link as u64) << 8))
    }
}

/// What all the frames of one run share.
pub struct Context<'c> {
    /// Its `pc` and `base` are brought up to date only when a function stops.
    pub(super) cpu: Cpu,
    pub(super) caller: Caller<'c>,
    pub(super) rules: &'c Rules<'c>,
    pub(super) events: bool,
    pub(super) stack_words: usize,
    /// How much of the stack native code may fill before it leaves a call to the machine.
    pub(super) native_words: usize,
    /// The instruction of a query that has faulted, or [`NOWHERE`](super::NOWHERE).
    pub(super) blamed: u32,
}

impl<'c> Context<'c> {
    #[inline(always)]
    pub(super) fn new<'b: 'c>(
        cpu: Cpu,
        caller: Caller<'c>,
        block: &BlockMut<'b>,
        stack: &[i32],
    ) -> Self {
        Self {
            cpu,
            caller,
            rules: block.rules,
            events: block.events,
            stack_words: stack.len(),
            native_words: 0,
            blamed: super::NOWHERE as u32,
        }
    }

    #[inline(always)]
    fn blame(&mut self, trap: Trap) -> Why {
        self.blamed = trap.pc;
        Why::from(trap.kind)
    }

    pub(super) fn trap(&self, kind: FaultKind) -> Trap {
        let pc = self.blamed;
        Trap { kind, pc }.at(self.cpu.pc)
    }
}

/// One function as it runs, on instructions of type `I`.
pub struct Executor<'x, 'b, 'c, I> {
    pub(super) context: &'x mut Context<'c>,
    /// In native code, its rules are the constant ones, and only a copy that it lends has events.
    pub(super) block: &'x mut BlockMut<'b>,
    pub(super) registers: Registers<'x, I>,
}

type Checked = Result<(), Why>;

/// The positions of an instruction's register fields.
const A: usize = 0;
const B: usize = 1;
const C: usize = 2;

impl<I: Fields> Executor<'_, '_, '_, I> {
    inlined! {
        /// Burns a unit of fuel, and says whether that was the last.
        pub fn burn(&mut self) -> bool {
            self.context.cpu.burn()
        }

        fn get(&self, i: I, field: usize) -> i32 {
            self.registers.get(Field::of(i, field))
        }

        fn set(&mut self, i: I, field: usize, value: i32) {
            self.registers.set(Field::of(i, field), value);
        }

        fn chunk(&self, i: I, field: usize, offset: usize) -> u64 {
            self.registers.chunk(Field::of(i, field), offset)
        }

        fn set_chunk(&mut self, i: I, field: usize, offset: usize, value: u64) {
            self.registers.set_chunk(Field::of(i, field), offset, value);
        }

        fn table(&self) -> Block<'_> {
            self.block.read()
        }

        fn set_words(&self) -> usize {
            self.block.rules.sizes.set_words
        }

        fn seat(&self, i: I, field: usize) -> Result<usize, FaultKind> {
            self.table().seat(self.get(i, field))
        }

        fn card(&self, i: I, field: usize) -> Result<usize, FaultKind> {
            self.table().card(self.get(i, field))
        }

        fn place(&self, i: I, field: usize) -> Result<usize, FaultKind> {
            self.table().place(self.get(i, field))
        }

        fn face(&self, i: I, field: usize) -> Result<u16, FaultKind> {
            self.table().face(self.get(i, field))
        }

        /// Runs code that may change the block. Native code lends it a [copy](BlockMut::reborrow).
        fn act<T>(&mut self, action: impl FnOnce(&mut BlockMut<'_>, Frame<'_>) -> T) -> T {
            if I::VERIFIED.is_some() {
                return action(self.block, self.registers.frame());
            }
            let rules = if self.calls_back() { self.context.rules } else { self.block.rules };
            let mut block = self.block.reborrow();
            (block.rules, block.events) = (rules, self.context.events);
            action(&mut block, self.registers.frame())
        }

        /// Whether the engine may run the game's own code, which constant rules do not have.
        fn calls_back(&self) -> bool {
            self.table().has_chain() || present(self.block.rules.tables.header.intercept()).is_some()
        }
    }
}
