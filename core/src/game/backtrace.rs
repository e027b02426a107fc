//! What an author wants to know of a fault, beyond its line. It is read from the stack, which a
//! game keeps when it faults, so it costs nothing until a host asks.

use core::fmt;

use crate::fault::{is_rule, noun};
use crate::pack::isa::code as op;
use crate::store::record::notation;
use crate::vm::driver::frames;
use crate::vm::frame::{Code, Fields};
use crate::vm::{Cpu, Trap};
use crate::{FaultKind, Game, Memory, Rules};

/// How many of the innermost calls are listed. Endless recursion has hundreds.
const CALLS: usize = 8;

/// The values that a fault involves and the calls that led to it. Like the fault, it may show what
/// no seat should see.
///
/// It is displayed as lines to follow the fault, each of which starts with a line break. There may
/// be none.
#[derive(Clone, Copy)]
pub struct Backtrace<'a> {
    rules: &'a Rules<'a>,
    stack: &'a [i32],
    cpu: Cpu,
    trap: Trap,
    seats: usize,
}

impl<M: Memory> Game<'_, M> {
    /// How the game came to its fault, once [`advance`](Self::advance) has given one.
    pub fn backtrace(&self) -> Option<Backtrace<'_>> {
        let block = self.block();
        block.has_faulted().then(|| Backtrace {
            rules: self.rules,
            stack: self.stack(),
            cpu: Cpu::load(block, 0),
            trap: block.trap(),
            seats: self.layout.seats,
        })
    }
}

impl Backtrace<'_> {
    /// Whether the fault is in a query, such as a choice's offers, whose own stack is gone.
    fn is_in_query(&self) -> bool {
        self.trap.pc as usize != self.cpu.pc
    }

    fn register(&self, number: usize) -> i32 {
        let word = self.stack.get(self.cpu.base.wrapping_add(number));
        word.copied().unwrap_or(0)
    }

    /// The operands that `i` has refused.
    fn values(&self, i: Code<'_>, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b, c] = [i.a(), i.b(), i.c()].map(|number| self.register(number));
        match self.trap.kind {
            FaultKind::Overflow | FaultKind::DivisionByZero => {
                let (sign, right) = match i.op() {
                    op::Add => ('+', c),
                    op::Sub => ('-', c),
                    op::Mul => ('*', c),
                    op::Div => ('/', c),
                    op::Mod => ('%', c),
                    op::AddConst if i.n() < 0 => ('-', i.n().wrapping_neg()),
                    op::AddConst => ('+', i.n()),
                    op::MulConst => ('*', i.n()),
                    op::DivConst => ('/', i.n()),
                    op::ModConst => ('%', i.n()),
                    _ => return Ok(()),
                };
                write!(out, "\n  it tried {b} {sign} {right}")
            }
            FaultKind::OutOfRange => {
                let (index, count) = match i.op() {
                    op::CheckIndex => (a, b),
                    op::Offset => (c, i.k() as i32),
                    op::LoadItem | op::StoreItem => (b, i.k() as i32),
                    // Wider items have had their index checked by an `Offset`.
                    op::LoadLocal | op::StoreLocal | op::LoadTable if i.c() == 1 => {
                        (b, i.k() as i32)
                    }
                    op::Random => return write!(out, "\n  it tried random({b})"),
                    _ => return Ok(()),
                };
                write!(out, "\n  {index} is not in 0..<{count}")
            }
            FaultKind::NoSuchSeat => {
                let seat = match i.op() {
                    op::LoadSeat | op::StoreSeat | op::SeatAddress => b,
                    op::NextSeat | op::SeatPlace => b,
                    op::Score | op::Ask | op::Open => a,
                    _ => return Ok(()),
                };
                write!(out, "\n  seat {seat} is not in 0..<{}", self.seats)
            }
            FaultKind::ZoneFull => {
                let place = match i.op() {
                    op::AddCard | op::MoveCard | op::MoveCards => b,
                    op::AddCards => a,
                    _ => return Ok(()),
                };
                out.write_str("\n  a card was put in ")?;
                notation::place(out, self.rules, self.rules.place(place as usize))
            }
            FaultKind::TooManyCards => {
                write!(
                    out,
                    "\n  the game has room for {}",
                    self.rules.card_capacity()
                )
            }
            _ => Ok(()),
        }
    }

    fn call(&self, lead: &str, pc: usize, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let function = self.rules.tables.function(self.rules.function_at(pc));
        let (noun, name) = (
            noun(is_rule(function.flags())),
            self.rules.label(function.name()),
        );
        let (file, line) = self.rules.line_at(pc);
        write!(out, "\n  {lead} {noun} `{}` ({file}:{line})", name.key())
    }
}

impl fmt::Display for Backtrace<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(i) = self.rules.tables.code.get(self.trap.pc as usize).map(Code) else {
            return Ok(());
        };
        if !self.is_in_query() {
            self.values(i, out)?;
        }
        let frames = frames(self.rules, self.stack, self.cpu).map(|(pc, _)| pc);
        let mut callers = frames.skip((!self.is_in_query()).into()).peekable();
        if callers.peek().is_some() {
            self.call("in", self.trap.pc as usize, out)?;
        }
        for pc in callers.by_ref().take(CALLS) {
            self.call("called from", pc, out)?;
        }
        match callers.count() {
            0 => Ok(()),
            more => write!(out, "\n  and {more} more"),
        }
    }
}
