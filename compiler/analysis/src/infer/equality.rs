//! `==`, which compares words wherever equal values have equal words.

use fuda_syntax::source::Span;

use super::Typer;
use crate::report::Checked;
use crate::tree::{Builtin, Expr, Make, Negate, Type};

fn is_by_seat(ty: &Type) -> bool {
    matches!(ty, Type::Array(_, _, index) if **index == Type::Seat)
}

impl Typer<'_, '_> {
    pub(super) fn equal(&mut self, left: Expr, right: Expr, span: Span) -> Checked {
        let are_faces = |ty: &Type| ty.item() == Some(Type::Face);
        let are_cards = |ty: &Type| ty.item() == Some(Type::Card);
        match (&left.ty, &right.ty) {
            (Type::Optional(_), Type::None) => {
                let (mut is_none, mut statements) = (span.not(left.has_value()), Vec::new());
                if !right.is_constant() {
                    is_none = self.session.program.hold(is_none, &mut statements);
                    statements.push(right);
                }
                return Ok(span.block(statements, is_none));
            }
            (Type::None, Type::Optional(_)) => {
                let first = Vec::from_iter((!left.is_constant()).then_some(left));
                return Ok(span.block(first, span.not(right.has_value())));
            }
            (ty, Type::None) | (Type::None, ty) if !matches!(ty, Type::None | Type::Never) => {
                return self.error(span, format!("a `{ty}` is never none"));
            }
            (cards, faces) if are_cards(cards) && are_faces(faces) => {
                return self.call_library("_same_faces", [left, right], span);
            }
            (faces, cards) if are_cards(cards) && are_faces(faces) => {
                let mut statements = Vec::new();
                let left = self.snapshot(left, &mut statements);
                let test = self.call_library("_same_faces", [right, left], span)?;
                return Ok(span.block(statements, test));
            }
            _ => {}
        }
        let both = self.alike(left, right)?;
        self.same(both, span)
    }

    /// Whether equal values can differ in their words: in those of absent seats, or in the order of
    /// a map's pairs.
    fn has_many_forms(&self, ty: &Type) -> bool {
        ty.holds(|part| matches!(part, Type::Map(..)))
            || self.session.program.min_seats < self.session.program.max_seats
                && ty.holds(is_by_seat)
    }

    /// Compares two values of one type.
    fn same(&mut self, both: [Expr; 2], span: Span) -> Checked {
        let (ty, mut statements) = (both[0].ty.clone(), Vec::new());
        self.spend(1, span)?;
        if !self.has_many_forms(&ty) {
            return Ok(span.op(Builtin::Equal, Type::Bool, both));
        }
        let both = both.map(|side| self.snapshot(side, &mut statements));
        let test = match &ty {
            Type::Map(..) => self.call_library("_same_pairs", both, span)?,
            Type::List(..) => self.call_library("_same_lists", both, span)?,
            Type::Array(item, size, _) => {
                let count = if is_by_seat(&ty) {
                    span.op(Builtin::Seats, Type::Int, [])
                } else {
                    span.int((*size).into())
                };
                let [left, right] = both.map(|side| side.typed((**item).clone().array(*size)));
                self.call_library("_same_items", [left, right, count], span)?
            }
            Type::Optional(_) => {
                let [left, right] = both.clone().map(Expr::has_value);
                let inside = self.same(both.map(Expr::payload), span)?;
                span.branch(left, span.and(right.clone(), inside), span.not(right))
            }
            _ => (0..ty.parts()).try_fold(span.bool(true), |earlier, index| {
                let fields = both.clone().map(|side| side.part(index));
                Ok(span.and(earlier, self.same(fields, span)?))
            })?,
        };
        Ok(span.block(statements, test))
    }
}
