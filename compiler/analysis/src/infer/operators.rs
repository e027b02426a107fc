//! Operators with two operands.

use fuda_syntax::ast::{self, Operator};
use fuda_syntax::diagnostic::Problem;
use fuda_syntax::source::Span;

use super::Typer;
use crate::report::{Checked, Reported};
use crate::tree::{Builtin, Expr, Kind, Make, Negate, Type};

/// Up to this many, `in [a, b]` compares with each item, and needs no loop.
const COMPARED_ITEMS: usize = 8;

fn is_cards(ty: &Type) -> bool {
    matches!(ty, Type::Cards | Type::Zone | Type::Zones)
}

impl<'a> Typer<'_, 'a> {
    pub(super) fn binary(
        &mut self,
        operator: Operator,
        left: &'a ast::Expr,
        right: &'a ast::Expr,
        hint: Option<&Type>,
        span: Span,
    ) -> Checked {
        use Operator::*;
        match operator {
            And => {
                return Ok(span.and(
                    self.expect(left, &Type::Bool)?,
                    self.expect(right, &Type::Bool)?,
                ));
            }
            Or => {
                return Ok(span.or(
                    self.expect(left, &Type::Bool)?,
                    self.expect(right, &Type::Bool)?,
                ));
            }
            _ => {}
        }
        let left_hint = match operator {
            OrElse => hint.cloned().map(Type::optional),
            Through | Until => hint.and_then(Type::item),
            Add | Subtract | BitOr | BitAnd | BitXor => hint.cloned(),
            _ => None,
        };
        let Ok(left) = self.value(left, left_hint.as_ref()) else {
            let right = self.skim(right)?;
            return Err(self.lone_operand(operator, &right));
        };
        let right_hint = match operator {
            In | NotIn => left.ty.required().clone().array(0),
            OrElse => left.ty.required().clone(),
            _ => left.ty.clone(),
        };
        let right = self.value(right, Some(&right_hint));
        let right = right.map_err(|_| self.lone_operand(operator, &left))?;
        match (&left.ty, hint) {
            (Type::Array(..) | Type::Enum(_) | Type::Seat, Some(Type::Unknown))
                if matches!(operator, Add | Subtract | BitOr) =>
            {
                Err(Reported)
            }
            (
                Type::Array(..) | Type::Enum(_) | Type::Seat,
                Some(set @ (Type::Set(_) | Type::Cards)),
            ) if matches!(operator, Add | Subtract | BitOr) => {
                let at = left.span;
                let left = self.coerce(left, set, at)?;
                self.operate(operator, left, right, span)
            }
            _ => self.operate(operator, left, right, span),
        }
    }

    pub fn operate(&mut self, operator: Operator, left: Expr, right: Expr, span: Span) -> Checked {
        use Operator::*;
        match operator {
            Equal => self.equal(left, right, span),
            Unequal => Ok(span.not(self.equal(left, right, span)?)),
            In => self.contains(left, right, span),
            NotIn => Ok(span.not(self.contains(left, right, span)?)),
            OrElse => self.default(left, right),
            Less | AtMost | Greater | AtLeast | Through | Until => {
                self.order(operator, left, right, span)
            }
            _ if matches!(operator, Add | Subtract | BitOr | BitAnd | BitXor)
                && left.ty != Type::Int =>
            {
                self.combine(operator, left, right, span)
            }
            _ => {
                let (left_span, right_span) = (left.span, right.span);
                let (left, right) = (
                    self.coerce(left, &Type::Int, left_span)?,
                    self.coerce(right, &Type::Int, right_span)?,
                );
                if matches!(operator, Divide | Remainder)
                    && right.as_word() == Some(0)
                    && !self.names.in_library(span)
                {
                    return self.error(span, "this divides by zero");
                }
                let is_natural = |side: &Expr| side.as_word().is_some_and(|word| word >= 0);
                let may_be_none = match operator {
                    BitAnd => !is_natural(&left) && !is_natural(&right),
                    ShiftDown => !is_natural(&right),
                    operator => matches!(operator, BitXor | ShiftUp),
                };

                let op = match operator {
                    Add => Builtin::Add,
                    Subtract => Builtin::Sub,
                    Multiply => Builtin::Mul,
                    Divide => Builtin::Div,
                    Remainder => Builtin::Mod,
                    BitOr => Builtin::Or,
                    BitAnd => Builtin::And,
                    BitXor => Builtin::Xor,
                    ShiftDown => Builtin::ShiftDown,
                    _ => Builtin::ShiftUp,
                };
                Ok(self.not_none(span.op(op, Type::Int, [left, right]), may_be_none))
            }
        }
    }

    /// The top bit alone is the word for none, so it overflows. The library keeps clear of it.
    fn not_none(&self, bits: Expr, may_be_none: bool) -> Expr {
        match may_be_none && !self.names.in_library(bits.span) {
            true => bits.span.op(Builtin::InRange, bits.ty.clone(), [bits]),
            false => bits,
        }
    }

    pub(super) fn alike(&mut self, left: Expr, right: Expr) -> Checked<[Expr; 2]> {
        let mut both = vec![left, right];
        self.common_type(&mut both, None)?;
        Ok([both.remove(0), both.remove(0)])
    }

    fn order(&mut self, operator: Operator, left: Expr, right: Expr, span: Span) -> Checked {
        if let Some(optional) = [&left, &right]
            .into_iter()
            .find(|side| matches!(side.ty, Type::Optional(_)))
        {
            return self.fail(self.may_be_none(optional));
        }
        let [left, right] = self.alike(left, right)?;
        let ty = left.ty.clone();
        if !ty.is_ordered() {
            let problem = Problem::error(span, format!("a `{ty}` has no order"));
            return self.fail(match ty {
                Type::Card | Type::Face => problem.help("compare an attribute, such as `.rank`"),
                _ if ty.item().is_some() => problem.help("compare `.count`"),
                _ => problem,
            });
        }
        let compare = |op, left, right| span.op(op, Type::Bool, [left, right]);
        Ok(match operator {
            Operator::Less => compare(Builtin::Less, left, right),
            Operator::AtMost => compare(Builtin::AtMost, left, right),
            Operator::Greater => span.not(compare(Builtin::AtMost, left, right)),
            Operator::AtLeast => span.not(compare(Builtin::Less, left, right)),
            Operator::Through => span.node(Kind::Group, ty.range(), [left, right]),
            _ => span.node(
                Kind::Group,
                ty.clone().range(),
                [left, span.op(Builtin::Sub, ty, [right, span.int(1)])],
            ),
        })
    }

    /// An operation on sets.
    fn combine(&mut self, operator: Operator, left: Expr, right: Expr, span: Span) -> Checked {
        let ty = match (&left.ty, &right.ty) {
            (Type::Seat, Type::Int) => {
                let problem = Problem::error(span, "a seat is not a number");
                return self.fail(
                    problem.help(
                        "use `.next`, `.previous` or `.after(n)`, or convert it with `Int(…)`",
                    ),
                );
            }
            (ty, _) | (Type::Array(..), ty) if is_cards(ty) || *ty == Type::Card => Type::Cards,
            (ty @ Type::Set(_), _) | (_, ty @ Type::Set(_)) => ty.clone(),
            (Type::Range(item), _) if **item != Type::Int => self.set_of(&item.clone(), span)?,
            _ => return self.fail(self.mismatch(&left, &Type::Int, left.span)),
        };
        let (left_span, right_span) = (left.span, right.span);
        let left = self.coerce(left, &ty, left_span)?;
        let is_member = ty.item().as_ref() == Some(&right.ty);
        let right = match operator {
            Operator::Add | Operator::BitOr if is_member => return self.with_member(left, right),
            Operator::Subtract if is_member && ty == Type::Cards => {
                return Ok(span.op(Builtin::Remove, ty, [left, right]));
            }
            _ if is_member => self.with_member(span.zero(ty.clone()), right)?,
            _ => self.coerce(right, &ty, right_span)?,
        };
        let op = match (operator, ty == Type::Cards) {
            (Operator::Subtract, true) => Builtin::Without,
            (Operator::BitAnd, true) => Builtin::Intersect,
            (Operator::BitXor, true) => {
                return self.fail(
                    Problem::error(span, "sets of cards have no `^`")
                        .help("write `(a + b) - (a & b)`"),
                );
            }
            (_, true) => Builtin::Union,
            (Operator::Subtract, false) => Builtin::Difference,
            (Operator::BitAnd, false) => Builtin::And,
            (Operator::BitXor, false) => Builtin::Xor,
            (_, false) => Builtin::Or,
        };
        // Only `bits` makes a set with the top bit.
        let may_be_none = op != Builtin::Or && ty == Type::Set(Type::Int.into());
        Ok(self.not_none(span.op(op, ty, [left, right]), may_be_none))
    }

    pub(super) fn contains(&mut self, item: Expr, mut items: Expr, span: Span) -> Checked {
        let (at, mut statements) = (item.span, Vec::new());
        if matches!((&item.ty, &items.ty), (Type::Optional(_), Type::Set(_))) {
            // None is a negative number, which no set has.
            return self.contains(item.payload(), items, span);
        }
        if matches!((&item.ty, &items.ty), (Type::Optional(_), Type::Range(_))) {
            let optional = self.session.program.hold(item, &mut statements);
            if self.must_run([&items]) {
                items = self.session.program.hold(items, &mut statements);
            }
            let found = self.contains(optional.clone().payload(), items, span)?;
            return Ok(span.block(statements, span.and(optional.has_value(), found)));
        }
        // Only the test of a bit is sure to start with the item.
        let is_in_order = matches!(items.ty, Type::Set(_));
        let item = if !is_in_order && self.order_matters([&item], &items) {
            self.session.program.hold(item, &mut statements)
        } else {
            item
        };
        let few = self
            .literal(&items)
            .filter(|values| values.len() <= COMPARED_ITEMS);
        let test = match (&items.ty, few.map(<[Expr]>::to_vec)) {
            (Type::Zone, _) if item.ty == Type::Card => {
                let place = span.op(Builtin::PlaceOrNone, Type::Zone, [item]);
                let both = if self.order_matters([&place], &items) {
                    [items, place]
                } else {
                    [place, items]
                };
                span.op(Builtin::Equal, Type::Bool, both)
            }
            (cards, _) if is_cards(cards) && *item.ty.required() == Type::Card => {
                let card = self.session.program.hold(item, &mut statements);
                span.op(
                    Builtin::Contains,
                    Type::Bool,
                    [self.coerce(items, &Type::Cards, span)?, card],
                )
            }
            (Type::Set(member), _) => {
                let item = self.coerce(item, &member.clone(), at)?;
                span.op(Builtin::IsMember, Type::Bool, [item, items])
            }
            (Type::Range(member), _) => {
                let item = self.coerce(item, &member.clone(), at)?;
                let (item, range) = (
                    self.session.program.hold(item, &mut statements),
                    self.session.program.hold(items, &mut statements),
                );
                let at_most = |low, high| span.op(Builtin::AtMost, Type::Bool, [low, high]);
                span.and(
                    at_most(range.clone().part(0), item.clone()),
                    at_most(item, range.part(1)),
                )
            }
            (_, Some(mut values)) => {
                let item = self.session.program.hold(item, &mut statements);
                // Comparing stops at the first that is equal, which would leave the rest undone.
                if self.must_run(values.iter().skip(1)) {
                    let hold = |value| self.session.program.hold(value, &mut statements);
                    values = values.into_iter().map(hold).collect();
                }
                values
                    .into_iter()
                    .try_fold(span.bool(false), |earlier, value| {
                        Ok(span.or(earlier, self.equal(item.clone(), value, span)?))
                    })?
            }
            (Type::Map(..), _) => self.call_library("has", [items, item], span)?,
            (ty, _) if ty.item().is_some() => {
                self.call_library("_contains", [items, item], span)?
            }
            _ => return Err(self.not_a_collection(&items)),
        };
        Ok(span.block(statements, test))
    }

    pub(super) fn default(&mut self, optional: Expr, otherwise: Expr) -> Checked {
        self.check_optional(&optional, optional.span, "leave out the `??`")?;
        let stays_optional = matches!(otherwise.ty, Type::Optional(_) | Type::None);
        let (ty, span) = (
            if stays_optional {
                optional.ty.clone()
            } else {
                optional.ty.required().clone()
            },
            otherwise.span,
        );
        let otherwise = if otherwise.ty == Type::Never {
            otherwise
        } else {
            self.coerce(otherwise, &ty, span)?
        };
        Ok(self.or_else(
            optional,
            |inner| if stays_optional { inner.some() } else { inner },
            otherwise,
        ))
    }

    /// Refuses an operand that could go with no other, where the other has an error.
    fn lone_operand(&mut self, operator: Operator, operand: &Expr) -> Reported {
        use Operator::*;
        let is_arithmetic = !matches!(operator, Equal | Unequal | In | NotIn | OrElse);
        match operand.ty {
            Type::Bool | Type::Text | Type::Record(_) | Type::Map(..) if is_arithmetic => {
                self.report(self.mismatch(operand, &Type::Int, operand.span))
            }
            _ => Reported,
        }
    }
}
