//! How a body starts, and how it calls another.

use super::{Acting, Context, Executor, Generated, PackLayout, Reading, Stop, Why, run_body};
use crate::state::BlockMut;
use crate::vm::frame::{Fields, Frame};
use crate::vm::ops::inlined;
use crate::vm::registers::Registers;

/// A body's own copy of the block, with constant rules.
pub struct OwnBlock<'b>(BlockMut<'b>);

impl<'b> OwnBlock<'b> {
    inlined! {
        /// For a [`Reading`] body.
        pub fn reading<P: Generated>(layout: PackLayout<'b, P>, words: &'b [i32]) -> Option<Self> {
            Some(Self(layout.reading(words)?.frozen()))
        }

        /// For an [`Acting`] one.
        pub fn acting<P: Generated>(
            layout: PackLayout<'b, P>,
            words: &'b mut [i32],
        ) -> Option<Self> {
            Some(Self(layout.acting(words)?))
        }
    }
}

impl<'x, 'b, 'c> Executor<'x, 'b, 'c, u64> {
    inlined! {
        /// Starts a body that has `frame` registers.
        pub fn new(
            context: &'x mut Context<'c>,
            block: &'x mut Option<OwnBlock<'b>>,
            stack: &'x mut [i32],
            frame: usize,
        ) -> Option<Self> {
            let (block, registers) = (&mut block.as_mut()?.0, Registers::native(stack, frame)?);
            Some(Self { context, block, registers })
        }

        /// Carries out the `Call` at `pc`, up to its return.
        pub fn call_reading<P>(
            &mut self,
            i: u64,
            pc: u32,
            layout: PackLayout<'_, P>,
            body: Reading<P>,
        ) -> Result<(), Stop> {
            let start = self.enter(i, pc, i.j(), Why::CALL)?;
            let stack = Frame::at(self.registers.stack(), 1 + i.a()).0;
            let stop = body(self.context, layout, self.block.read().words, stack, start);
            self.leave(i, pc, stop)
        }

        /// The same.
        pub fn call_acting<P>(
            &mut self,
            i: u64,
            pc: u32,
            layout: PackLayout<'_, P>,
            body: Acting<P>,
        ) -> Result<(), Stop> {
            let start = self.enter(i, pc, i.j(), Why::CALL)?;
            let stack = Frame::at(self.registers.stack(), 1 + i.a()).0;
            let stop = body(self.context, layout, self.block.words_mut(), stack, start);
            self.leave(i, pc, stop)
        }

        /// The same for a `CallValue`.
        pub fn call_value<P: Generated>(
            &mut self,
            i: u64,
            pc: u32,
            layout: PackLayout<'_, P>,
        ) -> Result<(), Stop> {
            let function = self.callee(i).map_err(|kind| Why::from(kind).rarely_at(pc))?;
            let start = self.enter(i, pc, function, Why::CALL_VALUE)?;
            let stack = Frame::at(self.registers.stack(), 1 + i.a()).0;
            let stop = run_body(function, self.context, (self.block, layout), stack, start);
            self.leave(i, pc, stop.unwrap_or(Why::ENTERED.at(start)))
        }

        /// Makes a frame as the machine would, and gives the function's first instruction. Near
        /// either limit of the stack it leaves the call to the machine, as `why`.
        fn enter(&mut self, i: u64, pc: u32, function: usize, why: Why) -> Result<u32, Stop> {
            let (rules, base) = (self.block.rules, self.link() + 2 + i.a());
            let record = rules.tables.function(function);
            let (frame, cpu) = (record.frame() as usize, &mut self.context.cpu);
            if base + frame.max(rules.sizes.window) + cpu.pending > self.context.native_words {
                return Err(why.rarely_at(pc));
            }
            cpu.reach = cpu.reach.max(base + frame);
            self.registers.frame().set(i.a(), pc as i32 + 1);
            self.context.rules.count_start(function);
            match self.burn() {
                true => Err(Why::PAUSED.at(record.start()).inside(i.a())),
                false => Ok(record.start()),
            }
        }

        fn leave(&mut self, i: u64, pc: u32, stop: Stop) -> Result<(), Stop> {
            if stop.why() != Why::RETURNED {
                Err(stop.inside(i.a()))
            } else if self.burn() {
                Err(Why::PAUSED_AFTER.rarely_at(pc))
            } else {
                Ok(())
            }
        }
    }
}
