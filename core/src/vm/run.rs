//! The machine's loop, which goes from frame to frame, and the interpreter, which runs one.

use super::frame::{Code, Fields, Frame};
use super::ops::{Context, Executor, Stop, Why, callee};
use super::registers::Registers;
use super::{Caller, Exit, Machine, NOWHERE, Trap};
use crate::FaultKind;
use crate::pack::isa::{code as op, with_instructions};
use crate::state::BlockMut;

/// A way to run a pack's code.
pub(super) trait Engine {
    /// Runs the function that the machine is in, on the stack from its link on, until it stops.
    fn run(&self, context: &mut Context<'_>, block: &mut BlockMut<'_>, stack: &mut [i32]) -> Stop;
}

/// Does what [`Machine::run_with`] does. A pack's routines pass one that they can inline.
pub(super) trait Run: Fn(&mut Machine<'_>, &mut Caller<'_>) -> Result<Exit, Trap> {}
impl<F: Fn(&mut Machine<'_>, &mut Caller<'_>) -> Result<Exit, Trap>> Run for F {}

impl Machine<'_> {
    /// Runs until something needs the caller.
    #[inline]
    pub fn run(&mut self) -> Result<Exit, Trap> {
        self.run_with(&mut Caller::Host)
    }

    #[inline]
    pub fn run_with(&mut self, caller: &mut Caller<'_>) -> Result<Exit, Trap> {
        match self.block.rules.native {
            Some(native) => (native.run)(self, caller),
            None => self.run_interpreted(caller),
        }
    }

    #[inline(never)]
    pub(super) fn run_interpreted(&mut self, caller: &mut Caller<'_>) -> Result<Exit, Trap> {
        self.run_on(caller, Interpreter)
    }

    #[inline(always)]
    pub(super) fn run_on(
        &mut self,
        caller: &mut Caller<'_>,
        engine: impl Engine,
    ) -> Result<Exit, Trap> {
        let mut context = Context::new(self.cpu, caller.reborrow(), &self.block, self.stack);
        let exit = self.run_frames(&mut context, engine);
        self.cpu = context.cpu;
        exit.map_err(|kind| context.trap(kind))
    }

    #[inline(always)]
    fn run_frames(
        &mut self,
        context: &mut Context<'_>,
        engine: impl Engine,
    ) -> Result<Exit, FaultKind> {
        let rules = self.block.rules;
        let instruction = |pc: usize| rules.tables.code.get(pc).map(Code);
        loop {
            let link = context.cpu.base.wrapping_sub(1);
            let stack = self.stack.get_mut(link..).ok_or(FaultKind::StackFull)?;
            // A function's results will take the place of its return address.
            let return_to = *stack.first().ok_or(FaultKind::StackFull)? as u32 as usize;
            let stop = engine.run(context, &mut self.block, stack);

            let cpu = &mut context.cpu;
            if stop.why() == Why::RETURNED {
                match instruction(return_to.wrapping_sub(1)) {
                    Some(call) => (cpu.pc, cpu.base) = (return_to, link.wrapping_sub(call.a())),
                    None if cpu.plays_on && cpu.pending != 0 && !self.block.trace => {
                        cpu.pc = stop.pc();
                        cpu.start_next(&mut self.block, self.stack)?;
                    }
                    None => {
                        cpu.pc = NOWHERE;
                        return Ok(Exit::Returned);
                    }
                }
                match cpu.burn() {
                    true => return Ok(Exit::Yielded),
                    false => continue,
                }
            }
            (cpu.pc, cpu.base) = (stop.pc(), link + 1 + stop.depth());
            let (pc, base) = (cpu.pc, cpu.base);
            let i = || instruction(pc).unwrap_or(Code(&[0; 8]));
            let frame = || (base + i().a(), pc + 1);
            match stop.why() {
                Why::CALL => cpu.enter(rules, self.stack, i().j(), frame())?,
                Why::CALL_VALUE => {
                    let word = Frame::at(self.stack, cpu.base).get(i().b());
                    cpu.enter(rules, self.stack, callee(rules, word, i())?, frame())?;
                }
                Why::RUN_TOP => cpu.start_top(&mut self.block, self.stack, frame())?,
                Why::DESTROY if !cfg!(feature = "destroy") => return Err(FaultKind::NotAllowed),
                Why::DESTROY => {
                    self.cpu = *cpu;
                    let slot = Frame::at(self.stack, cpu.base).get(i().a());
                    self.destroy(slot as usize)?;
                    cpu.pc += 1;
                }
                Why::ENTERED => continue,
                Why::PAUSED_AFTER => {
                    cpu.pc += 1;
                    return Ok(Exit::Yielded);
                }
                Why::PAUSED => return Ok(Exit::Yielded),
                Why::ASKED => return Ok(Exit::Asked),
                Why::FINISHED => return Ok(Exit::Finished),
                Why::HOST => return Ok(Exit::Host),
                Why::OFFERED => return Ok(Exit::Offered),
                Why::REFUSED => return Ok(Exit::Refused),
                fault => return Err(fault.fault()),
            }
            let may_have_event = matches!(stop.why(), Why::RUN_TOP | Why::DESTROY);
            if cpu.burn() || may_have_event && self.block.has_events() {
                return Ok(Exit::Yielded);
            }
        }
    }
}

pub(super) struct Interpreter;

impl Engine for Interpreter {
    #[inline(always)]
    fn run(&self, context: &mut Context<'_>, block: &mut BlockMut<'_>, stack: &mut [i32]) -> Stop {
        let Some(registers) = Registers::interpreted(stack, block.rules) else {
            return Why::NO_ROOM.at(context.cpu.pc as u32);
        };
        let mut executor = Executor {
            context,
            block,
            registers,
        };
        executor.interpret()
    }
}

/// Defines the interpreter, with an arm for each row of the table of instructions.
macro_rules! interpreter {
    ($($purity:ident $flow:ident $name:ident $operands:tt $doc:literal;)*) => {
        impl<'p> Executor<'_, 'p, '_, Code<'p>> {
            /// Runs the function from the machine's `pc` until it stops.
            #[inline(always)]
            fn interpret(&mut self) -> Stop {
                let (code, mut pc) = (self.block.rules.tables.code, self.context.cpu.pc);
                let why = loop {
                    let Some(i) = code.get(pc).map(Code) else {
                        break FaultKind::NoSuchRule.into();
                    };
                    pc = match i.op() {
                        $(op::$name => interpreter!($flow self.$name(i), pc),)*
                        _ => break FaultKind::NotAllowed.into(),
                    };
                };
                why.at(pc as u32)
            }
        }
    };
    // Each of these gives the position of the next instruction, or leaves the loop.
    (Next $it:ident.$name:ident($i:ident), $pc:ident) => {{
        $it.$name($i);
        $pc + 1
    }};
    (Check $it:ident.$name:ident($i:ident), $pc:ident) => {
        match $it.$name($i) {
            Ok(()) => $pc + 1,
            Err(why) => break why,
        }
    };
    (Branch $it:ident.$name:ident($i:ident), $pc:ident) => {{
        $pc += 1;
        if $it.$name($i) {
            $pc = $i.target($pc);
            if $it.burn() {
                break Why::PAUSED;
            }
        }
        $pc
    }};
    (Cases $it:ident.$name:ident($i:ident), $pc:ident) => {
        $pc + 1 + $it.$name($i)
    };
    (Stop $it:ident.$name:ident($i:ident), $pc:ident) => {
        break $it.$name($i)
    };
}

with_instructions!(interpreter);
