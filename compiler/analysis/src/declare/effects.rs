//! The lines of an effect, which become up to six functions of `this`, `me` and `event`.
//!
//! The lines are first checked as they are written, into what the effect does: its cost, its choice
//! of targets, and its resolution. Its two tests are then derived: from its `needs`, its targets,
//! and the tests of the steps that it calls. That is why a card that could do nothing is never
//! offered.

use std::rc::Rc;

use fuda_syntax::ast::{self, ExprKind, Operator};
use fuda_syntax::effects::Line;
use fuda_syntax::source::Span;

use crate::infer::Typer;
use crate::infer::scope::Binding;
use crate::names::{CardEffect, EXPLAINING};
use crate::report::{Checked, Reported};
use crate::session::{EffectFunctions, Pending};
use crate::tree::{Builtin, Expr, Function, Kind, Make, Mutability, Type};

/// A mandatory trigger needs nothing.
pub fn is_mandatory(effect: &CardEffect) -> bool {
    matches!(
        effect.head(|head| &head.event),
        Some((fuda_syntax::effects::Timing::Mandatory, ..))
    )
}

fn costs(lines: &[Line]) -> impl Iterator<Item = &ast::Expr> {
    lines.iter().flat_map(|line| match line {
        Line::Cost(statements) => &statements[..],
        _ => &[],
    })
}

/// The statements that can be tested beforehand. What follows a variable may depend on it.
fn foreseen(lines: &[Line]) -> impl Iterator<Item = &ast::Expr> {
    let statements = lines.iter().filter_map(|line| match line {
        Line::Do(statement) => Some(statement),
        _ => None,
    });
    statements.take_while(|statement| !matches!(statement.kind, ExprKind::Let { .. }))
}

/// Adds the functions that an effect's lines call for. Their bodies are checked later.
pub fn effect_functions(typer: &mut Typer, id: usize) -> Checked<EffectFunctions> {
    let effect = &typer.names.chain.effects[id];
    let (lines, span) = (&effect.syntax.lines, effect.syntax.style.span);
    let event = typer.find_type("Happening", span)?.ok_or(Reported)?;
    let has = |test: fn(&Line) -> bool| lines.iter().any(test);
    let has_targets = has(|line| matches!(line, Line::Target { .. }));
    let calls_steps = |statements: Vec<_>| {
        statements
            .into_iter()
            .any(|it| !steps_in(typer, it).is_empty())
    };
    let has_needs = has_targets
        || has(|line| matches!(line, Line::Need(_)))
        || calls_steps(foreseen(lines).collect());
    let (has_cost_steps, is_tested) = (calls_steps(costs(lines).collect()), !is_mandatory(effect));
    let mut function = |name: &str, is_wanted: bool, result: Type, is_test: bool| {
        let program = &mut typer.session.program;
        is_wanted.then(|| {
            let types = [Type::Card, Type::Seat, event.clone()]
                .into_iter()
                .chain(is_test.then_some(Type::Bool));
            let parameters = types
                .map(|ty| program.local(ty, Mutability::Fixed))
                .collect();
            program.function(
                format!("{} {name}", effect.key),
                parameters,
                span.node(Kind::Undefined, result, []),
            )
        })
    };
    let functions = EffectFunctions {
        needs: function("needs", is_tested && has_needs, Type::Bool, true),
        affords: function("affords", is_tested && has_cost_steps, Type::Bool, true),
        cost: function("cost", costs(lines).next().is_some(), Type::Nothing, false),
        target: function("target", has_targets, Type::Nothing, false),
        effect: function(
            "effect",
            has_targets || has(|line| matches!(line, Line::Do(_))),
            Type::Nothing,
            false,
        ),
        condition: function(
            "where",
            effect.head(|head| &head.condition).is_some(),
            Type::Bool,
            false,
        ),
    };
    let pure = [functions.needs, functions.affords, functions.condition]
        .into_iter()
        .flatten();
    typer
        .session
        .obligations
        .must_be_pure
        .extend(pure.clone().map(|function| (function, span)));
    let all = pure.chain(
        [functions.cost, functions.target, functions.effect]
            .into_iter()
            .flatten(),
    );
    typer.session.resolved.pending.extend(
        all.min()
            .map(|first| (first, Pending::Effect(id, functions))),
    );
    Ok(functions)
}

/// The calls of steps that a statement makes alone, or joins by `and` and `then`, by moment.
fn steps_in<'a>(typer: &Typer<'_, 'a>, statement: &'a ast::Expr) -> Vec<Vec<&'a ast::Expr>> {
    let (mut moments, mut steps) = (Vec::new(), Vec::new());
    let mut waiting = vec![(statement, false)];
    while let Some((part, follows_then)) = waiting.pop() {
        if follows_then {
            moments.push(std::mem::take(&mut steps));
        }
        match &part.kind {
            ExprKind::Binary(Operator::And, first, rest) => {
                waiting.extend([(&**rest, false), (first, false)])
            }
            ExprKind::Then { first, rest, .. } => waiting.extend([(&**rest, true), (first, false)]),
            _ => steps.extend(typer.may_call_a_step(part).then_some(part)),
        }
    }
    moments.push(steps);
    moments.retain(|steps| !steps.is_empty());
    moments
}

pub fn effect_bodies(typer: &mut Typer, id: usize, functions: EffectFunctions) {
    let effect = &typer.names.chain.effects[id];
    let (lines, span) = (&effect.syntax.lines[..], effect.syntax.style.span);
    fill_in(typer, functions.condition, |typer| {
        let condition = effect.head(|head| &head.condition).ok_or(Reported)?;
        Ok(Expr {
            span,
            ..typer.function_body(condition, &Type::Bool)?
        })
    });
    fill_in(typer, functions.cost, |typer| {
        let statements = costs(lines)
            .map(|statement| typer.line(statement))
            .collect();
        Ok(typer.sequence(statements, span))
    });
    fill_in(typer, functions.target, |typer| {
        choice_of_targets(typer, lines, span)
    });
    fill_in(typer, functions.effect, |typer| {
        resolution(typer, lines, span)
    });

    fill_in(typer, functions.needs, |typer| {
        test_of_needs(typer, lines, span)
    });
    fill_in(typer, functions.affords, |typer| {
        let checks = costs(lines)
            .flat_map(|statement| derived_checks(typer, statement))
            .collect();
        Ok(typer.test_body(checks, span))
    });
}

/// Gives one of an effect's functions the body that `check` makes, if it has that function.
fn fill_in<'a>(
    typer: &mut Typer<'_, 'a>,
    function: Option<usize>,
    check: impl FnOnce(&mut Typer<'_, 'a>) -> Checked,
) {
    let Some(function) = function else { return };
    let typer = &mut typer.top(&Rc::from(""));
    let Function {
        name,
        span,
        parameters,
        result,
        ..
    } = &typer.session.program.functions[function];
    let (span, parameters, result) = (*span, parameters.clone(), result.clone());
    (typer.scope.name, typer.scope.exit) = (Rc::from(name.as_str()), Some((result.clone(), None)));
    for (name, local) in ["this", "me", "event", EXPLAINING]
        .into_iter()
        .zip(parameters)
    {
        typer.define(
            name,
            span,
            Binding::Value(typer.session.program.read(local, span)),
        );
    }
    let body = check(typer).unwrap_or_else(|_| span.node(Kind::Error, result, []));
    typer.session.program.functions[function].body = body;
}

fn choice_of_targets<'a>(typer: &mut Typer<'_, 'a>, lines: &'a [Line], span: Span) -> Checked {
    let mut picks = Vec::new();
    for line in lines {
        if let Line::Target {
            name,
            least,
            most,
            cards,
        } = line
        {
            let (at, unwritten) = (
                name.span,
                Span {
                    end: name.span.start,
                    ..name.span
                },
            );
            let [this, me] =
                ["this", "me"].map(|name| typer.named(name, unwritten, None, None, at));
            let arguments = [
                this?,
                me?,
                at.int(*least),
                at.int(*most),
                typer.expect(cards, &Type::Cards)?,
            ];
            picks.push(typer.call_library("pick_targets", arguments, at)?);
        }
    }
    Ok(typer.sequence(picks, span))
}

fn bind_target<'a>(
    typer: &mut Typer<'_, 'a>,
    name: &'a ast::Name,
    cards: Expr,
    statements: &mut Vec<Expr>,
) -> Expr {
    let local = typer.bind(&name.text, name.span, Type::Cards, Mutability::Fixed);
    statements.push(name.span.statement(Kind::Let(local), [cards]));
    typer.session.program.read(local, name.span)
}

/// A target's name is here the link's targets that are still among its cards.
fn resolution<'a>(typer: &mut Typer<'_, 'a>, lines: &'a [Line], span: Span) -> Checked {
    let mut statements = Vec::new();
    for line in lines {
        match line {
            Line::Target { name, cards, .. } => {
                let (at, cards) = (name.span, typer.expect(cards, &Type::Cards)?);
                let link = typer.call_library("last_link", [], at)?;
                let chosen = typer.call_library("targets", [link], at)?;
                bind_target(
                    typer,
                    name,
                    at.op(Builtin::Intersect, Type::Cards, [chosen, cards]),
                    &mut statements,
                );
            }
            Line::Do(statement) => statements.push(typer.line(statement)),
            Line::Need(_) | Line::Cost(_) | Line::Text(_) => {}
        }
    }
    Ok(typer.sequence(statements, span))
}

/// A target's name is here all of its cards, as none is chosen yet.
fn test_of_needs<'a>(typer: &mut Typer<'_, 'a>, lines: &'a [Line], span: Span) -> Checked {
    let (mut checks, mut foreseen) = (Vec::new(), foreseen(lines));
    for line in lines {
        match line {
            Line::Need(need) => checks.push(typer.need(need)),
            Line::Target {
                name, least, cards, ..
            } => {
                let (at, cards) = (name.span, typer.expect(cards, &Type::Cards)?);
                let cards = bind_target(typer, name, cards, &mut checks);
                let count = at.op(Builtin::Count, Type::Int, [cards]);
                let enough = typer.operate(Operator::AtLeast, count, at.int(*least), at)?;
                let reason = typer.usual_reason("no_target", at)?;
                checks.push(typer.require(enough, Some(reason), at)?);
            }
            Line::Do(statement) if foreseen.next().is_some() => {
                checks.extend(derived_checks(typer, statement))
            }
            Line::Do(_) | Line::Cost(_) | Line::Text(_) => {}
        }
    }
    Ok(typer.test_body(checks, span))
}

/// Statements of a test, for what the steps in `statement` need. A plain function needs nothing.
fn derived_checks<'a>(typer: &mut Typer<'_, 'a>, statement: &'a ast::Expr) -> Vec<Expr> {
    let moments = steps_in(typer, statement);
    let looks_ahead = |steps: &Vec<_>| steps.iter().any(|&call| typer.may_look_ahead(call));
    let last_to_look = moments.iter().rposition(looks_ahead).unwrap_or(0);
    let (mut checks, mut ahead) = (Vec::new(), None);
    for (moment, steps) in moments.iter().enumerate() {
        for &call in steps {
            checks.extend(derived_check(typer, call, ahead.clone()).ok());
        }
        for &call in steps.iter().filter(|_| moment < last_to_look) {
            if let Ok(Some(forecast)) = typer.forecast(call, ahead.clone()) {
                ahead = Some(typer.session.program.hold(forecast, &mut checks));
            }
        }
    }
    checks
}

fn derived_check<'a>(
    typer: &mut Typer<'_, 'a>,
    call: &'a ast::Expr,
    ahead: Option<Expr>,
) -> Checked {
    let explaining = typer.explaining(call.span)?;
    let test = typer.test_of_call(call, explaining, ahead)?;
    typer.require(test.unwrap_or(call.span.bool(true)), None, call.span)
}

/// Checks the `needs` of a mandatory trigger, of which no function is made.
pub fn check_idle_needs<'a>(typer: &mut Typer<'_, 'a>, effect: &CardEffect<'a>) {
    let (lines, span) = (&effect.syntax.lines, effect.syntax.style.span);
    let Ok(Some(event)) = typer.find_type("Happening", span) else {
        return;
    };
    let program = &mut typer.session.program;
    let parameters =
        [Type::Card, Type::Seat, event, Type::Bool].map(|ty| program.local(ty, Mutability::Fixed));
    let function = program.function(effect.key.clone(), parameters.into(), span.bool(true));
    fill_in(typer, Some(function), |typer| {
        test_of_needs(typer, lines, span)
    });
}
