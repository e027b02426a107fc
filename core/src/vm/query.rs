//! Pure queries: generators, reasons, computed entries and `intercept`. They run on a stack of
//! their own, so they need only a shared borrow of the game and leave no trace in it.

use core::ops::ControlFlow;

use super::asks::Ask;
use super::frame::{Code, Fields};
use super::{Caller, Cpu, Exit, Machine, Trap, Visitor};
use crate::host::Hosted;
use crate::pack::format::{copy, present, span, span_mut};
use crate::state::Block;
use crate::{FaultKind, Rules, limits};

/// Lends `words` zeroed words of the processor's stack, up to [`limits::QUERY_WORDS`].
#[inline]
pub fn with_scratch(words: usize, job: &mut dyn FnMut(&mut [i32])) {
    #[inline(never)]
    fn sized<const N: usize>(words: usize, job: &mut dyn FnMut(&mut [i32])) {
        job(span_mut(&mut [0; N], 0, words.min(N)));
    }
    match words {
        0..=32 => sized::<32>(words, job),
        33..=96 => sized::<96>(words, job),
        97..=256 => sized::<256>(words, job),
        257..=512 => sized::<512>(words, job),
        _ => sized::<{ limits::QUERY_WORDS }>(words, job),
    }
}

/// One choice that a generator makes.
#[derive(Clone, Copy)]
pub struct Offer<'a> {
    pub tag: u16,
    pub message: u16,
    pub arguments: &'a [i32],
    /// The lowest and highest number that goes with it.
    pub numbers: Option<(i32, i32)>,
}

/// How a query has ended.
pub enum Ending {
    Returned,
    /// With this message.
    Refused(u16),
    /// Its visitor has seen enough.
    Stopped,
}

impl Rules<'_> {
    /// How long a query's stack is.
    #[doc(hidden)]
    pub fn query_stack_words(&self) -> usize {
        let words = usize::from(self.tables.header.query_words()) + self.sizes.window;
        words.min(limits::QUERY_WORDS)
    }
}

impl Cpu {
    #[inline]
    pub(super) fn querying(rules: &Rules<'_>, arguments: &[&[i32]]) -> Self {
        let mut cpu = Self::idle(rules.tables.header.step_limit() as i32);
        // Only a generator's loops look at it, and a generator's first argument is its seat.
        if let [[seat, ..], ..] = arguments {
            cpu.asker = *seat as u8 % 16;
        }
        cpu
    }
}

impl Machine<'_> {
    pub(super) fn run_query(
        &mut self,
        visit: Visitor<'_>,
        out: &mut [i32],
    ) -> Result<Ending, Trap> {
        let (tables, mut caller) = (&self.block.rules.tables, Caller::Visitor(visit));
        loop {
            return Ok(match self.run_with(&mut caller)? {
                Exit::Returned => {
                    copy(out, self.stack);
                    Ending::Returned
                }
                Exit::Offered => Ending::Stopped,
                Exit::Refused => {
                    let i = Code(tables.code.get(self.cpu.pc).unwrap_or(&[0; 8]));
                    let words = tables.message(i.j()).words().into();
                    copy(out, span(self.stack, self.cpu.base + i.a(), words));
                    Ending::Refused(i.j() as u16)
                }
                Exit::Host => match self.call_host(false)? {
                    Hosted::Refused(message) => Ending::Refused(message),
                    Hosted::Done | Hosted::Asked => continue,
                },
                Exit::Yielded => return Err(Trap::from(FaultKind::EndlessLoop).at(self.cpu.pc)),
                Exit::Asked | Exit::Finished => return Err(FaultKind::NotAllowed.into()),
            });
        }
    }
}

impl Block<'_> {
    /// Calls a pure function. Its results, or its refusal's arguments, go in `out`.
    #[cfg_attr(not(target_os = "none"), inline)]
    pub(super) fn query(
        self,
        function: u16,
        arguments: &[&[i32]],
        visit: Visitor<'_>,
        out: &mut [i32],
    ) -> Result<Ending, Trap> {
        let result = match self.rules.routines() {
            Some(own) => (own.query)(&self, function, arguments, visit, out),
            None => self.query_by_machine(function, arguments, visit, out),
        };
        result.map_err(|trap| trap.at(self.rules.code_range(function.into()).start))
    }

    #[cfg_attr(not(target_os = "none"), inline(never))]
    fn query_by_machine(
        self,
        function: u16,
        arguments: &[&[i32]],
        visit: Visitor<'_>,
        out: &mut [i32],
    ) -> Result<Ending, Trap> {
        let mut result = Ok(Ending::Stopped);
        with_scratch(self.rules.query_stack_words(), &mut |stack| {
            let mut machine = Machine {
                block: self.frozen(),
                stack,
                cpu: Cpu::querying(self.rules, arguments),
                interrupted: None,
            };
            result = machine
                .call(function.into(), arguments)
                .map_err(Trap::from)
                .and_then(|()| machine.run_query(visit, out));
        });
        result
    }

    /// Calls a pure function that may refuse, and gives its message, whose arguments go in `out`.
    pub fn refusal(
        self,
        function: u16,
        arguments: &[&[i32]],
        out: &mut [i32],
    ) -> Result<Option<u16>, Trap> {
        match self.query(function, arguments, &mut |_| ControlFlow::Continue(()), out)? {
            Ending::Refused(message) => Ok(Some(message)),
            _ => {
                out.fill(0);
                Ok(None)
            }
        }
    }

    /// Calls a pure function.
    pub fn evaluate(
        self,
        function: u16,
        arguments: &[i32],
        results: &mut [i32],
    ) -> Result<(), Trap> {
        match self.query(
            function,
            &[arguments],
            &mut |_| ControlFlow::Break(()),
            results,
        )? {
            Ending::Returned => Ok(()),
            _ => Err(FaultKind::NotAllowed.into()),
        }
    }
}

impl Ask<'_> {
    /// Visits what a choice offers, and returns whether the visitor stopped it.
    #[inline]
    pub fn offers(self, visit: &mut dyn FnMut(Offer<'_>) -> ControlFlow<()>) -> Result<bool, Trap> {
        let Some(generator) = present(self.record.generator()) else {
            return Ok(self.listed_offers(visit));
        };
        let arguments = [&[self.seat as i32], self.captures()];
        let ending = self.block.query(generator, &arguments, visit, &mut [])?;
        Ok(matches!(ending, Ending::Stopped))
    }

    /// A host's choice has no generator: its captures end with a message for each offer.
    fn listed_offers(self, visit: &mut dyn FnMut(Offer<'_>) -> ControlFlow<()>) -> bool {
        let question = self.block.rules.tables.message(self.record.question());
        let mut messages = self
            .captures()
            .iter()
            .skip(question.words().into())
            .zip(0..);
        messages.any(|(&message, tag)| {
            visit(Offer {
                tag,
                message: message as u16,
                arguments: &[],
                numbers: None,
            })
            .is_break()
        })
    }

    /// The game's own reason against `wrong`: a message, whose arguments go in `arguments`.
    /// With no `wrong`, it can only be the ask's fixed message.
    pub fn reason(self, wrong: Option<&[i32]>, arguments: &mut [i32]) -> Result<Option<u16>, Trap> {
        let given = match present(self.record.reason()).zip(wrong) {
            Some((reason, wrong)) => {
                let parts = [&[self.seat as i32], self.captures(), wrong];
                self.block.refusal(reason, &parts, arguments)?
            }
            None => None,
        };
        Ok(given.or(present(self.record.refusal())))
    }
}
