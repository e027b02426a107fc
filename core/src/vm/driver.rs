//! Runs rule card after rule card, and says where a fault happened.

use super::frame::{Code, Fields, Frame};
use super::query::with_scratch;
use super::run::Run;
use super::{Caller, Cpu, Exit, Machine, NOWHERE, Trap};
use crate::fault::{is_library, is_rule};
use crate::host::Hosted;
use crate::pack::NONE;
use crate::pack::format::{copy, function_flags, span, span_mut};
use crate::pack::isa::code as op;
use crate::state::{Block, header, phase};
use crate::{Fault, FaultKind, Rules};

impl<'a> Machine<'a> {
    fn instruction(&self) -> Option<Code<'a>> {
        self.block.rules.tables.code.get(self.cpu.pc).map(Code)
    }

    /// Plays on until the game asks, ends, faults, has an event or has burnt `fuel`.
    #[inline]
    pub fn play(&mut self, fuel: u32) {
        self.play_with(fuel, Caller::Host);
    }

    /// The same for any caller. Each answer that it gives in passing renews the fuel.
    #[inline]
    pub fn play_with(&mut self, fuel: u32, caller: Caller<'_>) {
        match self.block.rules.routines() {
            Some(own) => (own.play)(self, fuel, caller),
            None => self.play_shared(fuel, caller),
        }
    }

    #[inline(never)]
    fn play_shared(&mut self, fuel: u32, caller: Caller<'_>) {
        self.play_by(fuel, caller, |machine, caller| machine.run_with(caller));
    }

    #[inline(always)]
    pub(super) fn play_by(&mut self, fuel: u32, caller: Caller<'_>, run: impl Run) {
        let limit = self.block.rules.tables.header.step_limit();
        let grant = |steps: u32| fuel.min(limit.saturating_sub(steps)).saturating_sub(1) as i32;
        let steps = self.block.word(header::STEPS) as u32;
        (self.cpu.fuel, self.cpu.refill) = (grant(steps), grant(0));
        let mut result = self.play_cards(caller, run);
        let has_refilled = core::mem::take(&mut self.cpu.has_refilled);
        let steps = if has_refilled { 0 } else { steps };
        if let Some(words) = self.block.header() {
            words[header::STEPS] = 0;
            if words[header::PHASE] == phase::RUNNING {
                let steps = steps.saturating_add((grant(steps) - self.cpu.fuel) as u32);
                words[header::STEPS] = steps as i32;
                if steps >= limit {
                    result = result.and(Err(FaultKind::EndlessLoop.into()));
                }
            }
        }
        if let Err(trap) = result {
            self.fail(trap);
        }
        self.cpu.store(&mut self.block);
    }

    #[cold]
    pub fn fail(&mut self, trap: Trap) {
        self.block.set(header::PHASE, phase::FAULTED);
        self.block.write(
            header::RESULT,
            &[trap.kind as i32, trap.at(self.cpu.pc).pc as i32],
        );
    }

    #[inline(always)]
    fn play_cards(&mut self, mut caller: Caller<'_>, run: impl Run) -> Result<(), Trap> {
        let mut resumed = self.block.word(header::PHASE) == phase::ANSWERED;
        if resumed {
            self.block.set(header::PHASE, phase::RUNNING);
            if let Some(i) = self.instruction().filter(|i| i.op() != op::Host) {
                if i.op() == op::Ask {
                    let registers = Frame::at(self.stack, self.cpu.base + i.a());
                    let record = self.block.rules.tables.ask(i.j());
                    self.block.read().take_answer(record, registers);
                }
                self.block.close_asks();
                self.cpu.pc += 1;
                resumed = false;
            }
        }
        loop {
            if self.cpu.pc == NOWHERE {
                if self.cpu.pending == 0 {
                    self.block.finish(NONE);
                    return Ok(());
                }
                self.cpu.fuel -= 1;
                self.cpu.start_next(&mut self.block, self.stack)?;
                if self.cpu.fuel < 0 || self.block.trace {
                    return Ok(());
                }
            }
            match run(self, &mut caller)? {
                Exit::Returned => continue,
                Exit::Yielded | Exit::Finished => return Ok(()),
                Exit::Asked => {}
                Exit::Host => match self.call_host(core::mem::take(&mut resumed))? {
                    Hosted::Done
                        if self.block.has_events()
                            || self.block.word(header::PHASE) == phase::OVER =>
                    {
                        return Ok(());
                    }
                    Hosted::Done => continue,
                    Hosted::Asked => {}
                    Hosted::Refused(_) => return Err(FaultKind::NotAllowed.into()),
                },
                Exit::Offered | Exit::Refused => return Err(FaultKind::NotAllowed.into()),
            }
            self.block.set(header::PHASE, phase::ASKING);
            return Ok(());
        }
    }

    /// Goes on from a pause in code that changes nothing, to where the game can be changed from
    /// outside: a pure function has no holders, and sealed asks are put afresh once all are open.
    pub fn finish_pure_code(&mut self) {
        let rules = self.block.rules;
        while self.block.word(header::PHASE) == phase::RUNNING {
            let flags = rules
                .tables
                .function(rules.function_at(self.cpu.pc))
                .flags();
            let is_pure =
                flags & (function_flags::PURE | function_flags::RULE) == function_flags::PURE;
            if self.cpu.pc == NOWHERE || !is_pure && self.block.word(header::WAITING) == 0 {
                return;
            }
            self.play(1);
        }
    }

    /// Withdraws the open asks, and goes back to the code that works them out. An ask by a
    /// host's rule card has no such code, and stays.
    pub fn ask_afresh(&mut self) {
        let waits = self
            .instruction()
            .filter(|i| matches!(i.op(), op::Ask | op::Await));
        if let (Some(i), phase::ASKING) = (waits, self.block.word(header::PHASE)) {
            self.cpu.pc = i.target(self.cpu.pc + 1);
            self.block.close_asks();
            self.block.set(header::PHASE, phase::RUNNING);
            self.cpu.store(&mut self.block);
        }
    }

    /// Runs a function that may act but not ask, on `room` words of a stack of its own, while
    /// the running rule card waits.
    pub fn interject(
        &mut self,
        function: u16,
        arguments: &[i32],
        results: &mut [i32],
        room: usize,
    ) -> Result<(), Trap> {
        let mut result = Ok(());
        with_scratch(
            room + self.cpu.pending + self.block.rules.sizes.window,
            &mut |stack| {
                let cpu = Cpu {
                    pending: self.cpu.pending,
                    ..Cpu::idle(self.block.rules.tables.header.step_limit() as i32)
                };
                copy_pending(stack, self.stack, cpu.pending);
                let mut inner = Machine {
                    block: self.block.reborrow(),
                    stack,
                    cpu,
                    interrupted: Some((self.stack, &self.cpu)),
                };
                result = inner
                    .call(function.into(), &[arguments])
                    .map_err(Trap::from)
                    .and_then(|()| inner.run_out());
                copy(results, inner.stack);
                let pending = inner.cpu.pending;
                if self.cpu.reach + pending > self.stack.len() {
                    result = result.and(Err(FaultKind::StackFull.into()));
                } else {
                    copy_pending(self.stack, stack, pending);
                    self.cpu.pending = pending;
                }
            },
        );
        self.cpu.store(&mut self.block);
        result
    }

    fn run_out(&mut self) -> Result<(), Trap> {
        loop {
            let kind = match self.run()? {
                Exit::Returned | Exit::Finished => return Ok(()),
                Exit::Host if matches!(self.call_host(false)?, Hosted::Done) => continue,
                Exit::Yielded => FaultKind::EndlessLoop,
                _ => FaultKind::NotAllowed,
            };
            return Err(Trap::from(kind).at(self.cpu.pc));
        }
    }
}

impl Block<'_> {
    /// Whether there is code to run.
    #[inline]
    pub fn is_running(self) -> bool {
        matches!(self.word(header::PHASE), phase::RUNNING | phase::ANSWERED)
    }

    pub fn has_faulted(self) -> bool {
        self.word(header::PHASE) == phase::FAULTED
    }

    /// The fault that has stopped the game.
    #[cold]
    pub fn trap(self) -> Trap {
        let kind =
            FaultKind::from_number(self.word(header::RESULT) as u8).unwrap_or(FaultKind::Failed);
        Trap {
            kind,
            pc: self.word(header::TAG) as u32,
        }
    }
}

fn copy_pending(to: &mut [i32], from: &[i32], words: usize) {
    copy(
        span_mut(to, to.len().wrapping_sub(words), words),
        span(from, from.len().wrapping_sub(words), words),
    );
}

/// The instruction and base of each frame, innermost first.
pub fn frames<'a>(
    rules: &'a Rules<'a>,
    stack: &'a [i32],
    cpu: Cpu,
) -> impl Iterator<Item = (usize, usize)> {
    let innermost = (cpu.pc < rules.tables.code.len()).then_some((cpu.pc, cpu.base));
    core::iter::successors(innermost, move |&(_, base)| {
        let link = base.checked_sub(1)?;
        let call = (*stack.get(link)? as u32 as usize).wrapping_sub(1);
        Some((
            call,
            link.checked_sub(Code(rules.tables.code.get(call)?).a())?,
        ))
    })
}

/// The pushed rule cards, top first, each with the number of words from it to the stack's end.
pub fn pushed<'a>(
    rules: &'a Rules<'a>,
    stack: &'a [i32],
    mut pending: usize,
) -> impl Iterator<Item = (usize, usize)> {
    core::iter::from_fn(move || {
        let rule = *stack.get(stack.len().checked_sub(pending)?)? as u32 as usize;
        let words = pending;
        pending =
            pending.saturating_sub(1 + usize::from(rules.tables.function(rule).parameter_words()));
        Some((rule, words))
    })
}

/// Names the rule card of a trap, and its innermost line: of the game's own, if it has reached one.
#[cold]
pub fn describe(rules: &Rules<'_>, stack: &[i32], cpu: Cpu, trap: Trap) -> Fault {
    let (tables, pc) = (&rules.tables, trap.at(cpu.pc).pc as usize);
    let Some(i) = tables.code.get(pc).map(Code) else {
        return trap.kind.into();
    };
    let mut rule = tables.function(rules.function_at(pc));
    let (mut file, mut blamed) = (rules.note(rule.file()), pc);
    for (pc, _) in frames(rules, stack, cpu) {
        let function = tables.function(rules.function_at(pc));
        let own_file = rules.note(function.file());
        if is_library(file) && !is_library(own_file) {
            (file, blamed) = (own_file, pc);
        }
        if is_rule(function.flags()) {
            rule = function;
            break;
        }
    }
    let note = if i.op() == op::Fail && trap.kind == FaultKind::Failed {
        rules.note(i.j() as u16)
    } else {
        ""
    };
    Fault::new(
        trap.kind,
        (rules.label(rule.name()).key(), is_rule(rule.flags())),
        file,
        tables.line(blamed).line(),
        note,
    )
}
