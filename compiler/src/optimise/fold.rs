//! Replaces one node, whose children are simple already, by something cheaper.

use fuda_core::pack::{Op, fold};

use super::Optimiser;
use crate::ir::{Expr, Kind, Make, Type};

fn is_empty_set(set: &Expr) -> bool {
    set.kind == Kind::Group && set.args.is_empty()
}

impl Optimiser<'_> {
    pub(super) fn fold(&mut self, code: Expr) -> Expr {
        let known = match (&code.kind, &code.args[..]) {
            (Kind::Op(op), _) => return self.fold_op(*op, code),
            (Kind::Part(index), [whole]) => self.known_part(whole, *index, &code),
            (Kind::Item, [whole, index]) => match (&whole.ty, index.as_word()) {
                (Type::Array(_, count, _), Some(index))
                    if (0..i32::from(*count)).contains(&index) =>
                {
                    self.known_part(whole, index as usize, &code)
                }
                _ => None,
            },
            _ => None,
        };
        known.unwrap_or(code)
    }

    fn known_part(&self, whole: &Expr, index: usize, part: &Expr) -> Option<Expr> {
        let is_inert = |code: &Expr| {
            !code.any(&mut |node| {
                !matches!(
                    node.kind,
                    Kind::Word(_)
                        | Kind::Function(_)
                        | Kind::Group
                        | Kind::Local(_)
                        | Kind::Part(_)
                )
            })
        };
        let found = match whole.kind {
            // A table's arrays stay in it, to be indexed there.
            Kind::Table(id) if part.ty.is_scalar() => self.program.tables[id].args.get(index),
            Kind::Group
                if whole
                    .args
                    .iter()
                    .enumerate()
                    .all(|(other, code)| other == index || is_inert(code)) =>
            {
                whole.args.get(index)
            }
            _ => return None,
        };
        Some(
            found
                .cloned()
                .unwrap_or_else(|| part.span.zero(part.ty.clone())),
        )
    }

    fn fold_op(&mut self, op: Op, mut code: Expr) -> Expr {
        let span = code.span;
        let word = |index: usize| code.args.get(index).and_then(Expr::as_word);
        let (left, right) = (word(0), word(1));
        let words: Option<Vec<_>> = code.args.iter().map(Expr::as_word).collect();
        if let Some(Ok(result)) = words.and_then(|words| fold(op, &words)) {
            return if code.ty == Type::Nothing {
                span.nothing()
            } else {
                span.word(result, code.ty)
            };
        }
        let inner = code.args.first().map(|first| first.kind.clone());
        match (op, left, right, inner) {
            (Op::Add | Op::Sub | Op::Or | Op::Xor | Op::Shift, _, Some(0), _)
            | (Op::Mul | Op::Div, _, Some(1), _) => code.args.remove(0),
            (Op::Add | Op::Or | Op::Xor, Some(0), ..) | (Op::Mul, Some(1), ..) => {
                code.args.remove(1)
            }
            (Op::Add | Op::Mul | Op::Equal | Op::Unequal, Some(_), None, _) => {
                code.args.swap(0, 1);
                code
            }
            (Op::Not, .., Some(Kind::Op(Op::Not))) => code.args.remove(0).args.remove(0),
            (Op::Not, .., Some(Kind::Op(Op::Equal))) => Expr {
                kind: Kind::Op(Op::Unequal),
                ..code.args.remove(0)
            },
            (Op::Not, .., Some(Kind::Op(Op::Unequal))) => Expr {
                kind: Kind::Op(Op::Equal),
                ..code.args.remove(0)
            },
            (Op::Count, .., Some(Kind::Op(Op::CardsIn))) => {
                span.op(Op::PlaceSize, Type::Int, code.args.remove(0).args)
            }
            (Op::JumpAny, .., Some(Kind::Op(Op::CardsIn))) => span.op(
                Op::Unequal,
                Type::Bool,
                [
                    span.op(Op::PlaceSize, Type::Int, code.args.remove(0).args),
                    span.int(0),
                ],
            ),
            (Op::FaceAttribute, .., Some(Kind::Op(Op::FaceOf))) => {
                code.args[0] = code.args[0].args.remove(0);
                Expr {
                    kind: Kind::Op(Op::Attribute),
                    ..code
                }
            }
            (Op::FaceAttribute, Some(face), Some(attribute), _) => self.program.attributes
                [attribute as usize]
                .values
                .get(face as usize)
                .cloned()
                .unwrap_or(code),
            (Op::Union, ..) if is_empty_set(&code.args[0]) => code.args.remove(1),
            (Op::EqualMany, ..)
                if code.args[0].ty == Type::Cards && is_empty_set(&code.args[1]) =>
            {
                let any = self.fold(span.op(Op::JumpAny, Type::Bool, [code.args.remove(0)]));
                span.op(Op::Not, Type::Bool, [any])
            }
            _ => code,
        }
    }
}
