//! Blocks, variables and assignment.

use fuda_syntax::ast::{self, Calling, ExprKind, Operator};
use fuda_syntax::diagnostic::Problem;
use fuda_syntax::source::Span;

use super::Typer;
use super::scope::Binding;
use crate::report::{Checked, Reported};
use crate::tree::{Builtin, Expr, Kind, Make, Mutability, Type};

/// How many variables may be in sight at once.
const NAMES: usize = 2000;

impl<'a> Typer<'_, 'a> {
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

    pub fn block(
        &mut self,
        statements: &'a [ast::Expr],
        hint: Option<&Type>,
        span: Span,
    ) -> Checked {
        self.scoped(|typer| {
            let Some((last, earlier)) = statements.split_last() else {
                return Ok(span.nothing());
            };
            let mut checked = Vec::from_iter(earlier.iter().map(|syntax| typer.line(syntax)));
            let gives_nothing =
                hint == Some(&Type::Nothing) || matches!(last.kind, ExprKind::Let { .. });
            checked.push(if gives_nothing {
                typer.line(last)
            } else {
                typer.expr(last, hint)?
            });
            // What is broken may have been meant to give the value, or to leave.
            let is_broken = |line: &Expr| line.kind == Kind::Error;
            let lacks_value = hint != Some(&Type::Nothing)
                && checked.last().is_some_and(|last| last.ty == Type::Nothing);
            if lacks_value && checked.iter().any(is_broken) {
                return Err(Reported);
            }
            Ok(typer.sequence(checked, span))
        })
    }

    /// A statement of a block, which may declare a variable. An error stands in for one that fails.
    pub fn line(&mut self, syntax: &'a ast::Expr) -> Expr {
        let line = match &syntax.kind {
            ExprKind::Let { field, is_variable } => self.variable(field, *is_variable, syntax.span),
            _ => self.statement(syntax),
        };
        line.unwrap_or_else(|_| syntax.span.statement(Kind::Error, []))
    }

    /// A block of statements that are `checked`.
    pub fn sequence(&self, mut checked: Vec<Expr>, span: Span) -> Expr {
        if checked.len() == 1 && checked[0].binds().is_none() {
            return checked.remove(0);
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
        span.node(Kind::Block, ty, checked)
    }

    pub fn check_room_for_a_name(&mut self, span: Span) -> Checked<()> {
        if self.scope.bound.len() >= NAMES {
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
            self.define(&field.name.text, field.name.span, Binding::Unknown);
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
            Kind::Error => return Err(Reported),
            Kind::Entry(_) => return Ok(()),
            Kind::Column(id) if self.session.program.entries[id].computed.is_none() => {
                return Ok(());
            }
            Kind::Local(local) => match &self.session.program.locals[local] {
                local if local.mutability == Mutability::Variable => return Ok(()),
                local => {
                    let problem = problem("this cannot change")
                        .help("declare it with `var`, or copy it into a `var`");
                    local
                        .named
                        .filter(|&span| !self.names.in_library(span))
                        .into_iter()
                        .fold(problem, |problem, span| problem.note(span, "declared here"))
                }
            },
            Kind::Option(_) => {
                problem("an option cannot change during a game").help("copy it into a `var`")
            }
            Kind::Op(Builtin::Attribute | Builtin::FaceAttribute) => {
                problem("an attribute belongs to the face, and cannot change")
                    .help("declare a `var … per card`, or use `set_face`")
            }
            Kind::Op(Builtin::IsFaceUp) => {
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
        if self.scope.in_test && place.ty == Type::Zone && operator.is_none() && !place.is_place() {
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
                self.session.program.pin(place, &mut statements)
            } else {
                place
            };
            return Ok(span.block(statements, span.assign(place, value)));
        };
        // If it may, the value comes first, so that the place's old value is not held meanwhile.
        if !value.is_constant()
            && self.literal(&value).is_none()
            && !self.order_matters([&place], &value)
        {
            value = self.session.program.hold(value, &mut statements);
        }
        let place = self.session.program.pin(place, &mut statements);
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
        let each = self.session.program.each_seat(
            self.session.program.last_seat(span),
            span,
            |program, seat| {
                let value = if is_for_all {
                    value
                } else {
                    program.item(value, seat.clone(), span)
                };
                span.assign(program.entry(entry, vec![seat], span), value)
            },
        );
        Ok(span.block(statements, each))
    }

    /// `given zone = faces`.
    fn fill_zone(&mut self, zone: Expr, faces: &'a ast::Expr, span: Span) -> Checked {
        let mut faces = self.value(faces, None)?;
        if faces.ty == Type::Face {
            faces = faces.span.node(Kind::Group, Type::Face.array(1), [faces]);
        }
        match faces.ty.item() {
            Some(Type::Face | Type::Never) => self.call_library("_replace", [zone, faces], span),
            _ => self.fail(
                Problem::error(
                    faces.span,
                    format!("expected a list of faces, found `{}`", faces.ty),
                )
                .help("write `[♠3, ♥5]` or `[\"Fire Imp\"]`"),
            ),
        }
    }
}
