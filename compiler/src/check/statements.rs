//! Blocks, variables, assignment, `return`, `push` and `run`.

use fuda_core::pack::Op;

use super::{Binding, Checked, Checker, Reported};
use crate::diagnostic::Problem;
use crate::ir::{Expr, Kind, Make};
use crate::program::Mutability;
use crate::source::Span;
use crate::syntax::ast::{self, ExprKind, Operator};
use crate::types::{Calling, Type};

/// How many variables may be in sight at once.
const NAMES: usize = 2000;

impl<'a> Checker<'a> {
    /// Checks something whose value is not used. Its type is `Nothing` or `Never`.
    pub(super) fn statement(&mut self, syntax: &'a ast::Expr) -> Checked {
        let value = self.expr(syntax, Some(&Type::Nothing))?;
        if matches!(value.ty, Type::Nothing | Type::Never) {
            return Ok(value);
        }
        let unused = Problem::error(syntax.span, "this value is not used");
        match (&syntax.kind, &value.ty) {
            (ExprKind::Binary(Operator::Equal, ..), _) => {
                self.fail(unused.help("to assign, write `=`"))
            }
            (_, Type::Callable(signature)) if signature.calling == Calling::Rule => {
                self.fail(self.rule_is_not_called(syntax.span))
            }
            (_, Type::Text) if matches!(value.kind, Kind::Message(_)) => {
                self.fail(unused.help("to tell the players, put `say` before it"))
            }
            (ExprKind::Binary(Operator::OrElse | Operator::And | Operator::Or, ..), _) => {
                Ok(syntax.span.statement(Kind::Block, [value]))
            }
            (kind, _)
                if matches!(kind, ExprKind::Binary(..) | ExprKind::Negate(_))
                    || value.is_constant()
                    || value.is_place() =>
            {
                self.fail(unused.help(
                    "assign it, or declare a result such as `-> Int` if the function gives it",
                ))
            }
            _ => Ok(syntax.span.statement(Kind::Block, [value])),
        }
    }

    /// As `expr`, but as a statement if `hint` says that no value is wanted.
    pub(super) fn tail(&mut self, syntax: &'a ast::Expr, hint: Option<&Type>) -> Checked {
        if hint == Some(&Type::Nothing) {
            self.statement(syntax)
        } else {
            self.expr(syntax, hint)
        }
    }

    pub(super) fn block(
        &mut self,
        statements: &'a [ast::Expr],
        hint: Option<&Type>,
        span: Span,
    ) -> Checked {
        let mut checked = Vec::new();
        let mut has_failed = false;
        self.scoped(|checker| {
            for (index, syntax) in statements.iter().enumerate() {
                let statement = match &syntax.kind {
                    ExprKind::Let { field, is_variable } => {
                        checker.variable(field, *is_variable, syntax.span)
                    }
                    _ if index + 1 == statements.len() => checker.tail(syntax, hint),
                    _ => checker.statement(syntax),
                };
                has_failed |= statement.is_err();
                checked.extend(statement);
            }
        });
        if has_failed {
            return Err(Reported);
        }
        if checked.len() == 1 && checked[0].binds().is_none() {
            return Ok(checked.remove(0));
        }
        let ty = match checked.last() {
            Some(last)
                if last.ty != Type::Nothing
                    || checked.iter().all(|statement| statement.ty != Type::Never) =>
            {
                last.ty.clone()
            }
            Some(_) => Type::Never,
            None => Type::Nothing,
        };
        Ok(span.node(Kind::Block, ty, checked))
    }

    pub(super) fn check_room_for_a_name(&mut self, span: Span) -> Checked<()> {
        if self.context.names.len() >= NAMES {
            return self.error(
                span,
                format!("at most {NAMES} variables may be in sight at once"),
            );
        }
        Ok(())
    }

    fn variable(&mut self, field: &'a ast::Field, is_variable: bool, span: Span) -> Checked {
        let value = match field.value {
            None if !is_variable => self.fail(
                Problem::error(span, "a `let` needs a value")
                    .help("use `var` for one that is set later"),
            ),
            _ => self
                .check_room_for_a_name(span)
                .and_then(|()| self.initial_value(field)),
        };
        let Ok(value) = value else {
            self.context.names.push((&field.name.text, Binding::Failed));
            return Err(Reported);
        };
        let mutability = if is_variable {
            Mutability::Variable
        } else {
            Mutability::Fixed
        };
        let local = self.bind(
            &field.name.text,
            field.name.span,
            value.ty.clone(),
            mutability,
        );
        Ok(span.statement(Kind::Let(local), [value]))
    }

    pub(super) fn check_assignable(&mut self, place: &Expr) -> Checked<()> {
        let problem = |message: &str| Problem::error(place.span, message);
        let problem = match place.root().kind {
            Kind::Entry(_) => return Ok(()),
            Kind::Column(id) if self.program.entries[id].computed.is_none() => return Ok(()),
            Kind::Local(local) => match &self.program.locals[local] {
                local if local.mutability == Mutability::Variable => return Ok(()),
                local => {
                    let problem = problem("this cannot change")
                        .help("declare it with `var`, or copy it into a `var`");
                    local
                        .named
                        .filter(|&span| !self.in_library(span))
                        .into_iter()
                        .fold(problem, |problem, span| problem.note(span, "declared here"))
                }
            },
            Kind::Option(_) => {
                problem("an option cannot change during a game").help("copy it into a `var`")
            }
            Kind::Op(Op::Attribute | Op::FaceAttribute) => {
                problem("an attribute belongs to the face, and cannot change")
                    .help("declare a `var … per card`, or use `set_face`")
            }
            Kind::Op(Op::IsFaceUp) => {
                problem("this cannot be assigned").help("use `turn_up()` or `turn_down()`")
            }
            _ if matches!(place.ty, Type::Zone | Type::Zones) => {
                problem("a zone cannot be assigned").help("move cards into it with `move_to`")
            }
            _ if place.root().is_constant() || matches!(place.root().kind, Kind::Table(_)) => {
                problem("a constant cannot change").help("declare it with `var`")
            }
            _ => problem("this is worked out, not kept, so it cannot change"),
        };
        self.fail(problem)
    }

    pub(super) fn assignment(
        &mut self,
        operator: Option<Operator>,
        place: &'a ast::Expr,
        value: &'a ast::Expr,
        span: Span,
    ) -> Checked {
        let place = match &place.kind {
            ExprKind::Index(base, index) if self.entry_per_card(base)?.is_none() => {
                let base = self.value(base, None)?;
                if let Type::Map(pair, _) = base.ty.clone() {
                    if operator.is_some() {
                        return self.fail(
                            Problem::error(span, "the map may not have this key")
                                .help("write `map[key] = (map[key] ?? 0) + 1`"),
                        );
                    }
                    let (key, value) = (
                        self.expect(index, &pair.fields[0].1)?,
                        self.expect(value, &pair.fields[1].1)?,
                    );
                    return self.call_library("_set", [base, key, value], span);
                }
                self.index_value(base, index, place.span)?
            }
            _ => self.value(place, None)?,
        };
        if self.context.in_test && place.ty == Type::Zone && operator.is_none() && !place.is_place()
        {
            return self.fill_zone(place, value, span);
        }
        self.check_assignable(&place)?;
        let (at, mut statements) = (value.span, Vec::new());
        let mut value = self.value(value, Some(&place.ty))?;
        let Some(operator) = operator else {
            if let Kind::Column(entry) = place.kind {
                return self.assign_each_seat(entry, &place.ty, value, span);
            }
            let value = self.coerce(value, &place.ty, at)?;
            // An `Assign` works out its value before its place.
            let place = if self.order_matters(place.indices(), &value) {
                self.program.pin(place, &mut statements)
            } else {
                place
            };
            return Ok(span.block(statements, span.assign(place, value)));
        };
        // If it may, the value comes first, so that no register waits for it.
        if !value.is_constant()
            && self.literal(&value).is_none()
            && !self.order_matters([&place], &value)
        {
            value = self.program.hold(value, &mut statements);
        }
        let place = self.program.pin(place, &mut statements);
        let result = self.operate(operator, place.clone(), value, span)?;
        let result = self.coerce(result, &place.ty, span)?;
        Ok(span.block(statements, span.assign(place, result)))
    }

    /// `entry = value`, where `value` is one for each seat or one for all.
    fn assign_each_seat(&mut self, entry: usize, array: &Type, value: Expr, span: Span) -> Checked {
        let (item, at, mut statements) = (array.part(0), value.span, Vec::new());
        let is_for_all = self.cost(&value, &item).is_some();
        let value = self.coerce(value, if is_for_all { &item } else { array }, at)?;
        let value = self.snapshot(value, &mut statements);
        let each = self.program.each_seat(span, |program, seat| {
            let value = if is_for_all {
                value
            } else {
                program.item(value, seat.clone(), span)
            };
            span.assign(program.entry(entry, vec![seat], span), value)
        });
        Ok(span.block(statements, each))
    }

    pub(super) fn leave_function(&mut self, value: Option<&'a ast::Expr>, span: Span) -> Checked {
        let Some((result, label)) = self.context.exit.clone() else {
            let problem = Problem::error(span, "`return` cannot be used here");
            return self.fail(problem.help(
                "it needs a function with a block or a declared result, \
                    and cannot leave a choice's block",
            ));
        };
        let value = match (value, &result) {
            (None, Type::Nothing) => span.nothing(),
            (None, _) => return self.error(span, format!("this has to return a `{result}`")),
            (Some(value), Type::Nothing) => {
                return self.fail(
                    Problem::error(value.span, "nothing is returned from here")
                        .help("a function that gives a value says so, as in `-> Int`"),
                );
            }
            (Some(value), _) => self.expect(value, &result)?,
        };
        Ok(span.node(
            label.map_or(Kind::Return, Kind::Break),
            Type::Never,
            [value],
        ))
    }

    fn push(&mut self, syntax: &'a ast::Expr) -> Checked {
        let (callee, arguments) = syntax.as_call();
        let declared = callee.as_name().filter(|name| self.binding(name).is_none());
        if let Some(name) = declared.filter(|name| {
            self.symbol(name, callee.span).is_none() && self.functions(name, callee.span).is_empty()
        }) {
            let rules = self
                .declarations
                .iter()
                .filter(|declared| matches!(declared.item, ast::Item::Function(_)));
            let problem = Problem::error(callee.span, format!("there is no rule card `{name}`"));
            return self.fail(problem.suggest(name, rules.map(|declared| declared.key.as_str())));
        }
        let is_function = declared.is_some_and(|name| self.symbol(name, callee.span).is_none());
        let (card, arguments) = if is_function {
            (self.expr(syntax, None)?, &[][..])
        } else {
            (self.value(callee, None)?, arguments)
        };
        match card.ty.clone() {
            Type::Callable(signature) if signature.calling == Calling::Rule => {
                self.apply(Kind::Push, card, &signature, arguments, syntax.span)
            }
            Type::Optional(_) => self.fail(self.may_be_none(&card)),
            _ if is_function => self.fail(
                Problem::error(callee.span, "this is a function, not a rule card")
                    .help("call it, or declare it with `rule`"),
            ),
            ty => self.error(callee.span, format!("expected a rule card, found `{ty}`")),
        }
    }

    pub(super) fn pushes(
        &mut self,
        cards: impl Iterator<Item = &'a ast::Expr>,
        span: Span,
    ) -> Checked {
        let pushes: Vec<_> = cards.map(|card| self.push(card)).collect();
        Ok(span.statement(
            Kind::Block,
            pushes.into_iter().collect::<Checked<Vec<_>>>()?,
        ))
    }

    pub(super) fn run(&mut self, cards: &'a [ast::Expr], span: Span) -> Checked {
        let (depth, mut statements) = (span.op(Op::Depth, Type::Int, []), Vec::new());
        let before = self.program.hold(depth.clone(), &mut statements);
        for card in cards {
            statements.push(self.push(card)?);
            let is_deeper = span.op(Op::Less, Type::Bool, [before.clone(), depth.clone()]);
            statements.push(span.statement(
                Kind::While,
                [is_deeper, span.op(Op::RunTop, Type::Nothing, [])],
            ));
        }
        Ok(span.statement(Kind::Block, statements))
    }
}
