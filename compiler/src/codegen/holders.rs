//! Which registers hold cards at each instruction. The engine visits them when it destroys a card.
//!
//! A value is held from the instruction after the one that completes it, until the node that
//! wanted it is done or its registers are given to another.

use std::ops::Range;
use std::rc::Rc;

use fuda_core::pack::{Instruction, Op, Operand};

use super::{Generator, Register};
use crate::ir::Type;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Contents {
    Value(Type),
    /// The answer to this ask, a choice, whose arguments depend on the offer that was taken.
    Answer(usize),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Holder {
    pub registers: Range<Register>,
    pub contents: Contents,
}

/// The holders at one instruction.
pub type Held = Rc<Vec<Holder>>;

fn may_be_card(ty: &Type) -> bool {
    matches!(
        ty,
        Type::Card | Type::Cards | Type::Text | Type::Overlay(_, Some(_))
    )
}

impl Generator<'_> {
    /// Notes that the registers from `first` on now hold a `ty`.
    pub(super) fn hold(&mut self, first: Register, ty: &Type) {
        let end = first + self.plan.widths.of(ty);
        self.let_go(|held| first <= held.start && held.end <= end);
        self.hold_parts(first, ty);
    }

    /// Takes records apart, so that the pack need not declare their types.
    fn hold_parts(&mut self, first: Register, ty: &Type) {
        if !ty.holds(may_be_card) || self.overflow.is_some() {
            return;
        }
        let widths = self.plan.widths;
        let has_answers = ty.holds(|part| matches!(part, Type::Overlay(..)));
        let last_field = match ty {
            Type::Record(record) => record.fields.last().map(|(_, ty)| ty),
            _ => None,
        };
        let contents = match (ty, last_field) {
            (_, Some(&Type::Overlay(_, Some(ask)))) => Contents::Answer(ask),
            (Type::Overlay(..), _) => return,
            (Type::Record(_) | Type::Array(..), _) if has_answers || last_field.is_some() => {
                let mut next = first;
                for part in (0..ty.parts()).map(|index| ty.part(index)) {
                    self.hold_parts(next, &part);
                    next += widths.of(&part);
                }
                return;
            }
            _ if ty.is_scalar() => Contents::Value(Type::Card),
            _ => Contents::Value(ty.clone()),
        };
        Rc::make_mut(&mut self.held).push(Holder {
            registers: first..first + widths.of(ty),
            contents,
        });
    }

    /// Lets the registers from `first` on be used for anything, unless they end a value that
    /// is held, and says whether it has.
    pub(super) fn vacate(&mut self, first: Register) -> bool {
        let straddles = |held: &Holder| held.registers.start < first && first < held.registers.end;
        if self.held.iter().any(straddles) {
            return false;
        }
        self.let_go(|held| held.start >= first);
        true
    }

    pub(super) fn let_go(&mut self, is_gone: impl Fn(&Range<Register>) -> bool) {
        if self.held.iter().any(|held| is_gone(&held.registers)) {
            Rc::make_mut(&mut self.held).retain(|held| !is_gone(&held.registers));
        }
    }
}

/// Whether the machine can stop before each instruction: to ask, to call, for an event, or for
/// want of fuel, which a jump burns.
fn stops(code: &[Instruction]) -> Vec<bool> {
    let mut stops = vec![false; code.len() + 1];
    stops[0] = true;
    for (position, instruction) in code.iter().enumerate() {
        use Op::*;
        if instruction.op.operands()[4] == Operand::Jump {
            stops[(position + 1).wrapping_add_signed((instruction.k as i16).into())] = true;
        }
        let goes_on = match instruction.op {
            Store | StoreSeat | StoreCard | StoreItem | StoreMany | Push | PushValue => true,
            Call | CallValue | Native => false,
            op => op.is_pure(),
        };
        if !goes_on {
            stops[position..=position + 1].fill(true);
        }
    }
    stops
}

/// Each holder with the instructions at which it holds, in the order of their starts. One that
/// holds only where the machine cannot stop is left out.
pub fn spans(code: &[Instruction], held: &[Held]) -> Vec<(Range<usize>, Holder)> {
    let mut spans: Vec<(Range<usize>, Holder)> = Vec::new();
    let mut open: Vec<usize> = Vec::new();
    let stops = stops(code);
    for (position, held) in held.iter().enumerate().filter(|(at, _)| stops[*at]) {
        let extend = |holder: &Holder| {
            let goes_on = open.iter().copied().find(|&index| {
                let (span, earlier) = &spans[index];
                earlier == holder && position - span.start < usize::from(u16::MAX)
            });
            let index = goes_on.unwrap_or_else(|| {
                spans.push((position..position, holder.clone()));
                spans.len() - 1
            });
            spans[index].0.end = position + 1;
            index
        };
        open = held.iter().map(extend).collect();
    }
    spans
}
