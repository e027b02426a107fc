//! The instructions that leave a function or push a rule card. Most only say [`Why`] they stop,
//! and the [machine](crate::vm::run) does the rest.

use super::{A, B, Checked, Executor, Why};
use crate::pack::format::{function_flags, span};
use crate::state::dictionary::transfer;
use crate::vm::frame::{Fields, Frame};
use crate::{FaultKind, Rules};

impl<I: Fields> Executor<'_, '_, '_, I> {
    inlined! {
        /// Where the running function's link lies in the stack.
        pub(in crate::vm) fn link(&mut self) -> usize {
            self.context.stack_words.wrapping_sub(self.registers.stack().len())
        }

        fn push(&mut self, i: I, rule: usize) -> Checked {
            let stack = (self.link(), self.registers.stack());
            let (room, frames) = self.context.cpu.push(self.block.rules, stack, rule)?;
            if !room.is_empty() {
                transfer(room, span(frames, 1 + i.a(), room.len()));
            }
            Ok(())
        }

        /// The function that a `CallValue` calls.
        pub(in crate::vm) fn callee(&self, i: I) -> Result<usize, FaultKind> {
            callee(self.block.rules, self.get(i, B), i)
        }

        pub fn Call(&mut self, _: I) -> Why {
            Why::CALL
        }

        pub fn CallValue(&mut self, _: I) -> Why {
            Why::CALL_VALUE
        }

        pub fn Return(&mut self, i: I) -> Why {
            if i.c() != 0 {
                Frame(self.registers.stack()).shift(0, 1 + i.a(), i.c());
            }
            Why::RETURNED
        }

        pub fn Fail(&mut self, i: I) -> Why {
            FaultKind::from_number(i.c() as u8).unwrap_or(FaultKind::Failed).into()
        }

        pub fn Host(&mut self, _: I) -> Why {
            Why::HOST
        }

        pub fn Destroy(&mut self, i: I) -> Why {
            self.card(i, A).map_or_else(Why::from, |_| Why::DESTROY)
        }

        pub fn Push(&mut self, i: I) -> Checked {
            self.push(i, i.j())
        }

        pub fn PushValue(&mut self, i: I) -> Checked {
            self.push(i, self.get(i, B) as u32 as usize)
        }

        pub fn Depth(&mut self, i: I) {
            self.set(i, A, self.context.cpu.pending as i32);
        }

        pub fn RunTop(&mut self, _: I) -> Why {
            Why::RUN_TOP
        }
    }
}

/// The function that `word` names, if the `CallValue` instruction `i` may call it.
#[inline]
pub fn callee(rules: &Rules<'_>, word: i32, i: impl Fields) -> Result<usize, FaultKind> {
    let function = word as u32 as usize;
    let is_pure = rules.tables.function(function).flags() & function_flags::PURE != 0;
    match function < rules.tables.functions.len() && (is_pure || i.c() != 1) {
        true => Ok(function),
        false => Err(FaultKind::NoSuchRule),
    }
}
