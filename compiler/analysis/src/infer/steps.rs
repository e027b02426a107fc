//! The tests of steps: `can draw(me, 2)`, and the `needs` lines that make them up.
//!
//! A test is a function that gives whether all is well. If its `explaining` is true, it refuses
//! with the reason where it would give false.
//!
//! A step that follows a `then` is tested on a *forecast* of what the steps before it will leave.
//! The rules say what a forecast is: it comes from a function `after_STEP`, and goes to a parameter
//! `ahead`.

use fuda_syntax::ast::{self, ExprKind};
use fuda_syntax::diagnostic::Problem;
use fuda_syntax::effects::Need;
use fuda_syntax::source::Span;

use super::Typer;
use super::arguments::Given;
use crate::names::{EXPLAINING, Purpose};
use crate::report::{Checked, Reported};
use crate::tree::{Expr, Kind, Make, Negate, Type};

/// The parameter through which a step, and its `after_` function, take a forecast.
const AHEAD: &str = "ahead";

fn looks_ahead(function: &ast::Function) -> bool {
    let mut parameters = function.parameters.iter();
    parameters.any(|parameter| parameter.field.name.text == AHEAD)
}

/// The name of the function that `call` calls, and what comes before the dot, if it names one.
fn callee(call: &ast::Expr) -> Option<(&str, Span, Option<&ast::Expr>)> {
    let callee = call.as_call().0;
    match &callee.kind {
        ExprKind::Name(name) => Some((name, callee.span, None)),
        ExprKind::Member {
            base,
            name,
            if_some: false,
        } => Some((&name.text, name.span, Some(base))),
        _ => None,
    }
}

impl<'a> Typer<'_, 'a> {
    /// Whether `call` is of a name that a step has. A plain function may share that name.
    pub fn may_call_a_step(&self, call: &ast::Expr) -> bool {
        let is_step =
            |&routine: &usize| matches!(self.names.routines[routine].purpose, Purpose::Step(_));
        callee(call).is_some_and(|(name, at, _)| self.functions(name, at).iter().any(is_step))
    }

    /// Whether `call` is of a name that a function with a parameter for a forecast has.
    pub fn may_look_ahead(&self, call: &ast::Expr) -> bool {
        let has_it = |&routine: &usize| looks_ahead(self.names.routines[routine].syntax);
        callee(call).is_some_and(|(name, at, _)| self.functions(name, at).iter().any(has_it))
    }

    /// The forecast once the step that `call` calls has followed `ahead`, if that step gives one.
    pub fn forecast(&mut self, call: &'a ast::Expr, ahead: Option<Expr>) -> Checked<Option<Expr>> {
        let Some((name, at, base)) = callee(call).filter(|_| self.may_look_ahead(call)) else {
            return Ok(None);
        };
        let receiver = base.map(|base| self.value(base, None)).transpose()?;
        let given = Given::all(receiver, call.as_call().1);
        let steps = self.functions(name, at);
        let (step, _) = self.best_fit(name, at, &steps, given.clone(), call.span)?;

        // Only the step's own author can say what it leaves.
        let (after, names) = (format!("after_{name}"), self.names);
        let mut routines = self.functions(&after, at);
        routines.retain(|&routine| {
            let syntax = names.routines[routine].syntax;
            looks_ahead(syntax)
                && names.in_library(syntax.name.span) == names.in_library(step.syntax.name.span)
        });
        if routines.is_empty() || !looks_ahead(step.syntax) {
            return Ok(None);
        }
        let unwritten = Span {
            end: at.start,
            ..at
        };
        let (mut chosen, mut arguments) =
            self.best_fit(&after, unwritten, &routines, given, call.span)?;
        if let Some(ahead) = ahead {
            self.supply(&mut chosen, &mut arguments, AHEAD, ahead)?;
        }
        self.call_chosen(chosen, arguments, None, call.span)
            .map(Some)
    }

    /// The test of what `call` calls, on the forecast `ahead`; or `None` for a plain function.
    pub fn test_of_call(
        &mut self,
        call: &'a ast::Expr,
        explaining: Expr,
        ahead: Option<Expr>,
    ) -> Checked<Option<Expr>> {
        let Some((name, at, base)) = callee(call) else {
            return match call.kind {
                ExprKind::Error => Err(Reported),
                _ => self.error(call.span, "expected the call of a step"),
            };
        };
        let (routines, (written, arguments)) = (self.functions(name, at), call.as_call());
        let receiver = base.map(|base| self.value(base, None)).transpose()?;
        receiver
            .iter()
            .for_each(|receiver| self.note_dot_after_value(&receiver.ty, at));
        if routines.is_empty() {
            return self.unknown(name, |typer| {
                let steps = typer
                    .names
                    .routines
                    .iter()
                    .filter(|it| matches!(it.purpose, Purpose::Step(_)));
                let problem = Problem::error(at, format!("there is no step `{name}`"));
                problem.suggest(name, steps.map(|step| step.key.as_str()))
            });
        }
        self.note_call(call.span, written, arguments);
        let (mut chosen, mut arguments) = self.best_fit(
            name,
            at,
            &routines,
            Given::all(receiver, arguments),
            call.span,
        )?;
        let Purpose::Step(test) = self.names.routines[chosen.routine].purpose else {
            return Ok(None);
        };
        if let Some(ahead) = ahead {
            self.supply(&mut chosen, &mut arguments, AHEAD, ahead)?;
        }
        let test = self.call_chosen(chosen, arguments, Some((test, explaining)), call.span)?;
        Ok(Some(Expr {
            span: call.span,
            ..test
        }))
    }

    pub(super) fn test_of_step(&mut self, call: &'a ast::Expr, explaining: Expr) -> Checked {
        self.test_of_call(call, explaining, None)?.ok_or_else(|| {
            let name = callee(call).map_or("", |(name, ..)| name);
            let problem = Problem::error(
                call.span,
                format!("this `{name}` is a function, not a step"),
            );
            self.report(problem.help("only a step can be tested; give one of them another name"))
        })
    }

    /// The last parameter of the test that is being checked.
    pub fn explaining(&mut self, span: Span) -> Checked {
        self.named(
            EXPLAINING,
            Span {
                end: span.start,
                ..span
            },
            None,
            None,
            span,
        )
    }

    /// Leaves the test with false unless `condition` holds.
    pub fn require(&mut self, condition: Expr, reason: Option<Expr>, span: Span) -> Checked {
        let mut failure = Vec::new();
        if let Some(reason) = reason {
            let refusal = Expr {
                span,
                ..self.refusal(reason).typed(Type::Never)
            };
            failure.push(span.when(self.explaining(span)?, refusal));
        }
        let exit = self.scope.exit.as_ref().and_then(|(_, label)| *label);
        failure.push(span.node(
            exit.map_or(Kind::Return, Kind::Break),
            Type::Never,
            [span.bool(false)],
        ));
        Ok(span.when(span.not(condition), self.sequence(failure, span)))
    }

    /// A message of the library's, or the game's own in its place.
    pub fn usual_reason(&mut self, key: &str, span: Span) -> Checked {
        let reason = self.named(
            key,
            Span {
                end: span.start,
                ..span
            },
            None,
            Some(&Type::Text),
            span,
        )?;
        self.coerce(reason, &Type::Text, span)
    }

    /// A `needs` line, as a statement of a test.
    pub fn need(&mut self, need: &'a Need) -> Expr {
        let (span, mut declarations) = (need.condition.span, Vec::new());
        let checked = self.scoped(|typer| {
            let guard = need
                .guard
                .as_ref()
                .map(|guard| typer.condition(guard, &mut declarations));
            let check = typer.unguarded_need(need)?;
            Ok(match guard {
                Some(guard) => span.when(guard?, check),
                None => check,
            })
        });
        span.block(
            declarations,
            checked.unwrap_or_else(|Reported| span.statement(Kind::Error, [])),
        )
    }

    fn unguarded_need(
        &mut self,
        Need {
            condition, reason, ..
        }: &'a Need,
    ) -> Checked {
        let (span, is_step) = (condition.span, self.may_call_a_step(condition));
        let holds = match reason {
            _ if !is_step => self.expect(condition, &Type::Bool),
            // The step's own test explains, unless this line has a reason.
            None => self
                .explaining(span)
                .and_then(|it| self.test_of_step(condition, it)),
            Some(_) => self.test_of_step(condition, span.bool(false)),
        };
        let reason = match reason {
            Some(reason) => Some(self.expect(reason, &Type::Text)?),
            None if is_step => None,
            None => Some(self.usual_reason("condition_not_met", span)?),
        };
        self.require(holds?, reason, span)
    }

    /// The body of a test that runs `checks`.
    pub fn test_body(&self, mut checks: Vec<Expr>, span: Span) -> Expr {
        checks.push(span.bool(true));
        self.sequence(checks, span)
    }

    /// The body of a step's test.
    pub fn step_needs(&mut self, needs: &'a [Need], span: Span) -> Expr {
        let checks = needs.iter().map(|need| self.need(need)).collect();
        self.test_body(checks, span)
    }
}
