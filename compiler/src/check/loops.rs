//! `for`, `while`, `break` and `continue`.

use fuda_core::pack::Op;

use super::purity::FOR_EACH_CARD;
use super::{Binding, Checked, Checker, Reported};
use crate::diagnostic::Problem;
use crate::ir::{Expr, Kind, Make, Walk};
use crate::program::Mutability;
use crate::source::Span;
use crate::syntax::ast::{self, ExprKind};
use crate::types::Type;

type Clause = (ast::Name, ast::Expr);

#[derive(Clone, Copy, PartialEq)]
enum Order {
    Forward,
    Reversed,
    /// The library's `items._any_order`, for a result that no order changes.
    Any,
}

impl<'a> Checker<'a> {
    /// Checks a loop's body, and gives it with the label that `continue` leaves.
    fn loop_body(&mut self, body: &'a ast::Expr, exit: usize) -> Checked {
        let next = self.program.label();
        let outer = self.context.innermost_loop.replace((exit, next));
        let checked = self.statement(body);
        self.context.innermost_loop = outer;
        Ok(body.span.statement(Kind::Label(next), [checked?]))
    }

    pub(super) fn leave_loop(&mut self, word: &str, span: Span) -> Checked {
        match self.context.innermost_loop {
            Some((exit, next)) => Ok(span.node(
                Kind::Break(if word == "break" { exit } else { next }),
                Type::Never,
                [span.nothing()],
            )),
            None => self.error(span, format!("`{word}` is only for a loop")),
        }
    }

    pub(super) fn while_loop(
        &mut self,
        condition: &'a ast::Expr,
        body: &'a ast::Expr,
        span: Span,
    ) -> Checked {
        let (exit, mut declarations) = (self.program.label(), Vec::new());
        let (condition, body) = self.scoped(|checker| {
            (
                checker.condition(condition, &mut declarations),
                checker.loop_body(body, exit),
            )
        });
        let (condition, body) = (condition?, body?);
        let is_endless =
            condition.as_word() == Some(1) && !body.any(&mut |node| node.kind == Kind::Break(exit));
        let ty = if is_endless {
            Type::Never
        } else {
            Type::Nothing
        };
        Ok(span.block(
            declarations,
            span.node(
                Kind::Label(exit),
                ty,
                [span.statement(Kind::While, [condition, body])],
            ),
        ))
    }

    pub(super) fn for_loop(
        &mut self,
        clauses: &'a [Clause],
        guard: Option<&'a ast::Expr>,
        body: &'a ast::Expr,
        span: Span,
    ) -> Checked {
        let exit = self.program.label();
        let inner = |checker: &mut Self| {
            let mut declarations = Vec::new();
            let guard = checker.guard(guard, &mut declarations, span);
            let body = checker.loop_body(body, exit);
            Ok(span.block(declarations, span.when(guard?, body?)))
        };
        Ok(span.statement(
            Kind::Label(exit),
            [self.scoped(|checker| checker.clauses(clauses, &inner))?],
        ))
    }

    fn clauses(&mut self, clauses: &'a [Clause], inner: &dyn Fn(&mut Self) -> Checked) -> Checked {
        let [(name, source), rest @ ..] = clauses else {
            return inner(self);
        };
        let (source, order) = match &source.as_call().0.kind {
            ExprKind::Member { base, name, .. }
                if name.text == "reversed" && self.functions("reversed", name.span).is_empty() =>
            {
                (&**base, Order::Reversed)
            }
            ExprKind::Member { base, name, .. }
                if name.text == "_any_order" && self.in_library(name.span) =>
            {
                (&**base, Order::Any)
            }
            _ => (source, Order::Forward),
        };
        let items = self.value(source, None)?;
        let Some(item) = items.ty.item() else {
            return Err(self.not_a_collection(&items));
        };
        if item == Type::Never {
            self.context.names.push((&name.text, Binding::Failed));
            return Ok(source.span.statement(Kind::Block, [items]));
        }
        let local = self.bind(&name.text, name.span, item, Mutability::Fixed);
        let body = self.deeper(source.span, |checker| checker.clauses(rest, inner))?;
        self.walk(local, items, order, body)
    }

    pub(super) fn not_a_collection(&mut self, value: &Expr) -> Reported {
        let problem = Problem::error(
            value.span,
            format!("expected a collection, found `{}`", value.ty),
        );
        self.report(match value.ty {
            Type::Int if value.kind == Kind::Op(Op::Seats) => {
                problem.help("`seats` is how many there are; write `Seat` for each of them")
            }
            Type::Int => problem.help(format!(
                "to count, write `1..{}`",
                self.files.text(value.span)
            )),
            Type::Optional(_) => self.may_be_none(value),
            _ => problem,
        })
    }

    fn walk(&mut self, local: usize, items: Expr, order: Order, body: Expr) -> Checked {
        let (span, mut statements) = (items.span, Vec::new());
        let each = match &items.ty {
            Type::Cards | Type::Zone | Type::Zones | Type::Set(_) if order == Order::Reversed => {
                return self.error(span, "only a range, an array or a list can be reversed");
            }
            Type::Set(_) => span.statement(Kind::For(local, Walk::Bits), [items, body]),
            Type::Cards | Type::Zone | Type::Zones => {
                let cards = self.coerce(items, &Type::Cards, span)?;
                match order {
                    Order::Any => span.statement(
                        Kind::For(local, Walk::AnyOrder),
                        [cards, body.pure(FOR_EACH_CARD)],
                    ),
                    _ => span.statement(Kind::For(local, Walk::Cards(0)), [cards, body]),
                }
            }
            Type::Range(_) => {
                let ends = if items.kind == Kind::Group && items.args.len() == 2 {
                    items.into_args()
                } else {
                    let range = self.program.hold(items, &mut statements);
                    [range.clone().part(0), range.part(1)]
                };
                self.count(local, ends, order, body)
            }
            _ => {
                let items = self.snapshot(items, &mut statements);
                self.walk_items(local, items, order, body)
            }
        };
        Ok(span.block(statements, each))
    }

    fn count(&mut self, local: usize, [low, high]: [Expr; 2], order: Order, body: Expr) -> Expr {
        let (span, mut statements) = (low.span, Vec::new());
        if order != Order::Reversed {
            return span.statement(Kind::For(local, Walk::Range), [low, high, body]);
        }
        let (low, high) = (
            self.program.hold(low, &mut statements),
            self.program.hold(high, &mut statements),
        );
        let step = self.program.local(Type::Int, Mutability::Fixed);
        let value = span.op(
            Op::Sub,
            high.ty.clone(),
            [high.clone(), self.program.read(step, span)],
        );
        let body = span.block([span.statement(Kind::Let(local), [value])], body);
        let steps = [span.int(0), span.op(Op::Sub, Type::Int, [high, low]), body];
        span.block(
            statements,
            span.statement(Kind::For(step, Walk::Range), steps),
        )
    }

    /// A loop over an array, list or map that does not change meanwhile.
    fn walk_items(&mut self, local: usize, items: Expr, order: Order, body: Expr) -> Expr {
        let span = items.span;
        let index = self.program.local(Type::Int, Mutability::Fixed);
        let position = self.program.read(index, span);
        let (array, last) = match &items.ty {
            Type::Array(_, _, index) if **index == Type::Seat => {
                (items, self.program.last_seat(span).typed(Type::Int))
            }
            Type::Array(_, count, _) => (items.clone(), span.int(i32::from(*count) - 1)),
            _ => (
                items.clone().part(1),
                span.op(Op::Sub, Type::Int, [items.part(0), span.int(1)]),
            ),
        };
        let item = span.statement(Kind::Let(local), [self.program.item(array, position, span)]);
        self.count(index, [span.int(0), last], order, span.block([item], body))
    }
}
