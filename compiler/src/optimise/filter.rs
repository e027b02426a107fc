//! Turns a filter of cards into instructions that work on whole sets, and a loop for the rest.

use fuda_analysis::stack::with_room;
use fuda_core::pack::{Op, keep};

use super::Optimiser;
use crate::ir::{Expr, Kind, Make, Mutability, Type, Walk};

const EVERY_OUTCOME: u16 = keep::LESS | keep::EQUAL | keep::GREATER;

/// An instruction that narrows a set, and its operands after that set.
struct Mask(Op, Vec<Expr>);

fn conjuncts(test: Expr, all: &mut Vec<Expr>) {
    if test.kind == Kind::If && test.args[2].as_word() == Some(0) {
        let [left, right, _] = test.into_args();
        with_room(|| [left, right].map(|side| conjuncts(side, all)));
    } else {
        all.push(test);
    }
}

/// The mask that keeps the cards for which `test` gives `wanted`, where `card` is the card.
fn mask(test: &Expr, card: usize, wanted: bool) -> Option<Mask> {
    let span = test.span;
    let is_card = |code: &Expr| code.kind == Kind::Local(card);
    let compare = |value: &Expr, operand: &Expr, outcomes: u16| {
        let (op, column) = match (&value.kind, &value.args[..]) {
            _ if operand.mentions(card) => return None,
            (Kind::Op(Op::Attribute), [owner, column]) if is_card(owner) => {
                (Op::WhereAttribute, column.clone())
            }
            (Kind::Entry(entry), [owner]) if is_card(owner) => {
                (Op::WhereEntry, span.int(*entry as i32))
            }
            _ => return None,
        };
        let outcomes = if wanted {
            outcomes
        } else {
            outcomes ^ EVERY_OUTCOME
        };
        Some(Mask(
            op,
            vec![operand.clone(), column, span.int(outcomes.into())],
        ))
    };
    let (left, right, outcomes, mirrored) = match (&test.kind, &test.args[..]) {
        (Kind::Op(Op::Not), [inner]) => return mask(inner, card, !wanted),
        (Kind::Op(Op::IsFaceUp), [owner]) if is_card(owner) => {
            return Some(Mask(Op::WhereFacing, vec![span.bool(wanted)]));
        }
        (Kind::Op(Op::Contains), [set, member]) if is_card(member) && !set.mentions(card) => {
            return Some(Mask(
                if wanted { Op::Intersect } else { Op::Without },
                vec![set.clone()],
            ));
        }
        (Kind::Op(Op::Equal), [left, right]) => (left, right, keep::EQUAL, keep::EQUAL),
        (Kind::Op(Op::Unequal), [left, right]) => (
            left,
            right,
            keep::LESS | keep::GREATER,
            keep::LESS | keep::GREATER,
        ),
        (Kind::Op(Op::Less), [left, right]) => (left, right, keep::LESS, keep::GREATER),
        (Kind::Op(Op::AtMost), [left, right]) => (
            left,
            right,
            keep::LESS | keep::EQUAL,
            keep::GREATER | keep::EQUAL,
        ),
        _ => return compare(test, &span.int(0), keep::LESS | keep::GREATER),
    };
    compare(left, right, outcomes).or_else(|| compare(right, left, mirrored))
}

impl Optimiser<'_> {
    pub(super) fn filter(&mut self, card: usize, one_will_do: bool, code: Expr) -> Expr {
        let (span, [mut set, test]) = (code.span, code.into_args());
        let (mut tests, mut rest) = (Vec::new(), None);
        conjuncts(test, &mut tests);
        for test in tests {
            let cannot_fault = |operand: &Expr| {
                !operand.any(&mut |node| {
                    !matches!(
                        node.kind,
                        Kind::Word(_) | Kind::Local(_) | Kind::Part(_) | Kind::Option(_)
                    )
                })
            };
            match mask(&test, card, true) {
                Some(Mask(op, operands)) if cannot_fault(&operands[0]) => {
                    set = span.op(op, Type::Cards, [vec![set], operands].concat())
                }
                // The operand is worked out only if the test would have reached it for some card.
                Some(Mask(op, operands)) if rest.is_none() => {
                    let mut statements = Vec::new();
                    let held = self.program.keep(set, Mutability::Scratch, &mut statements);
                    let narrowed =
                        span.op(op, Type::Cards, [vec![held.clone()], operands].concat());
                    statements.push(span.when(
                        span.op(Op::JumpAny, Type::Bool, [held.clone()]),
                        span.assign(held.clone(), narrowed),
                    ));
                    set = span.block(statements, held);
                }
                _ => {
                    rest = Some(
                        rest.into_iter()
                            .fold(test, |test, earlier| span.and(earlier, test)),
                    )
                }
            }
        }
        let Some(test) = rest else {
            return if one_will_do {
                span.op(Op::JumpAny, Type::Bool, [set])
            } else {
                set
            };
        };
        let each = |found| {
            span.statement(
                Kind::For(card, Walk::AnyOrder),
                [set, span.when(test, found)],
            )
        };
        if one_will_do {
            let label = self.program.label();
            let search = each(span.node(Kind::Break(label), Type::Never, [span.bool(true)]));
            return span.node(
                Kind::Label(label),
                Type::Bool,
                [span.block([search], span.bool(false))],
            );
        }
        let mut statements = Vec::new();
        let kept = self
            .program
            .keep(span.zero(Type::Cards), Mutability::Scratch, &mut statements);
        statements.push(each(span.assign(
            kept.clone(),
            span.op(
                Op::Insert,
                Type::Cards,
                [kept.clone(), self.program.read(card, span)],
            ),
        )));
        span.block(statements, kept)
    }
}
