//! `for`, `while`, `break` and `continue`.

use fuda_syntax::ast::{self, ExprKind};
use fuda_syntax::diagnostic::Problem;
use fuda_syntax::source::Span;

use super::Typer;
use super::scope::Binding;
use crate::passes::purity::FOR_EACH_CARD;
use crate::report::{Checked, Reported};
use crate::tree::{Builtin, Expr, HandOrder, Kind, Make, Mutability, Type, Walk};

type Clause = (ast::Name, ast::Expr);

#[derive(Clone, Copy, PartialEq)]
enum Order {
    Forward,
    Reversed,
    /// The library's `items._any_order`, for a result that no order changes.
    Any,
}

impl<'a> Typer<'_, 'a> {
    /// Checks a loop's body, and gives it with the label that `continue` leaves.
    fn loop_body(&mut self, body: &'a ast::Expr, exit: usize) -> Checked {
        let next = self.session.program.label();
        let outer = self.scope.innermost_loop.replace((exit, next));
        let checked = self.statement(body);
        self.scope.innermost_loop = outer;
        Ok(body.span.statement(Kind::Label(next), [checked?]))
    }

    pub(super) fn leave_loop(&mut self, word: &str, span: Span) -> Checked {
        match self.scope.innermost_loop {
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
        let (exit, mut declarations) = (self.session.program.label(), Vec::new());
        let (condition, body) = self.scoped(|typer| {
            (
                typer.condition(condition, &mut declarations),
                typer.loop_body(body, exit),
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
        let exit = self.session.program.label();
        let inner = |typer: &mut Self| {
            let mut declarations = Vec::new();
            let guard = typer.guard(guard, &mut declarations, span);
            let body = typer.loop_body(body, exit);
            Ok(span.block(declarations, span.when(guard?, body?)))
        };
        Ok(span.statement(
            Kind::Label(exit),
            [self.scoped(|typer| typer.clauses(clauses, &inner))?],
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
                if name.text == "_any_order" && self.names.in_library(name.span) =>
            {
                (&**base, Order::Any)
            }
            _ => (source, Order::Forward),
        };
        let items = self
            .value(source, None)
            .and_then(|items| match items.ty.item() {
                Some(item) => Ok((items, item)),
                None => Err(self.not_a_collection(&items)),
            });
        let rest = |typer: &mut Self| typer.deeper(source.span, |typer| typer.clauses(rest, inner));
        let Ok((items, item)) = items else {
            self.define(&name.text, name.span, Binding::Unknown);
            return rest(self).and(Err(Reported));
        };
        if item == Type::Never {
            // The body of a loop over `[]` has no type to be checked with.
            return Ok(source.span.statement(Kind::Block, [items]));
        }
        let local = self.bind(&name.text, name.span, item, Mutability::Fixed);
        let body = rest(self)?;
        self.walk(local, items, order, body)
    }

    pub(super) fn not_a_collection(&mut self, value: &Expr) -> Reported {
        let problem = Problem::error(
            value.span,
            format!("expected a collection, found `{}`", value.ty),
        );
        self.report(match value.ty {
            Type::Int if value.kind == Kind::Op(Builtin::Seats) => {
                problem.help("`seats` is how many there are; write `Seat` for each of them")
            }
            Type::Int => problem.help(format!(
                "to count, write `1..{}`",
                self.names.files.text(value.span)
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
                    _ => span.statement(
                        Kind::For(local, Walk::Cards(HandOrder::Zone)),
                        [cards, body],
                    ),
                }
            }
            Type::Range(_) => {
                let ends = if items.kind == Kind::Group && items.args.len() == 2 {
                    items.into_args()
                } else {
                    let range = self.session.program.hold(items, &mut statements);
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
            self.session.program.hold(low, &mut statements),
            self.session.program.hold(high, &mut statements),
        );
        let step = self.session.program.local(Type::Int, Mutability::Fixed);
        let value = span.op(
            Builtin::Sub,
            high.ty.clone(),
            [high.clone(), self.session.program.read(step, span)],
        );
        let body = span.block([span.statement(Kind::Let(local), [value])], body);
        let steps = [
            span.int(0),
            span.op(Builtin::Sub, Type::Int, [high, low]),
            body,
        ];
        span.block(
            statements,
            span.statement(Kind::For(step, Walk::Range), steps),
        )
    }

    /// A loop over an array, list or map that does not change meanwhile.
    fn walk_items(&mut self, local: usize, items: Expr, order: Order, body: Expr) -> Expr {
        let span = items.span;
        let index = self.session.program.local(Type::Int, Mutability::Fixed);
        let position = self.session.program.read(index, span);
        let (array, last) = match &items.ty {
            Type::Array(_, _, index) if **index == Type::Seat => {
                (items, self.session.program.last_seat(span).typed(Type::Int))
            }
            Type::Array(_, count, _) => (items.clone(), span.int(i32::from(*count) - 1)),
            _ => (
                items.clone().part(1),
                span.op(Builtin::Sub, Type::Int, [items.part(0), span.int(1)]),
            ),
        };
        let item = span.statement(
            Kind::Let(local),
            [self.session.program.item(array, position, span)],
        );
        self.count(index, [span.int(0), last], order, span.block([item], body))
    }
}
