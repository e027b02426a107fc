//! `test` blocks: each piece of code in one becomes a function for the runner to call.

use std::rc::Rc;

use fuda_core::pack::{Scope, Visibility};
use fuda_syntax::ast::{self, ExprKind, Operator};
use fuda_syntax::diagnostic::Problem;
use fuda_syntax::source::Span;

use super::rule_sets;
use super::rule_sets::RuleSets;
use crate::infer::Typer;
use crate::infer::scope::Binding;
use crate::report::Checked;
use crate::tree::tests::{Answer, Expectation, Pattern, Probe, Step, Test};
use crate::tree::{Entry, Expr, Make, Type};

/// The widest value that a failed comparison shows.
const SHOWN_WORDS: usize = 64;

/// Checks the game's tests, and then those of its modules.
pub fn all_tests(typer: &mut Typer, sets: &mut RuleSets) {
    let modules = typer
        .names
        .modules
        .declared
        .iter()
        .map(|module| (&*module.name.text, &module.items[..]));
    for (namespace, items) in [("", typer.names.items)].into_iter().chain(modules) {
        for item in items {
            if let ast::Item::Test(syntax) = item {
                test(&mut typer.top(&Rc::from(namespace)), sets, syntax);
            }
        }
    }
}

fn test<'a>(typer: &mut Typer<'_, 'a>, sets: &mut RuleSets, syntax: &'a ast::Test) {
    let mut test = Test {
        name: syntax.name.text.clone(),
        span: syntax.name.span,
        ..Test::default()
    };
    (typer.scope.name, typer.scope.in_test) = (Rc::from("test"), true);
    let settings = syntax
        .setup
        .iter()
        .map(|(name, value)| setup(typer, sets, &mut test, name, value));
    if settings.fold(Ok(()), Result::and).is_ok() {
        let _ = rule_sets::complete_choices(typer, &mut test.choices, test.span);
    }
    for (written, span) in &syntax.steps {
        test.steps
            .extend(step(typer, written, *span).map(|step| (step, *span)));
    }
    typer.session.program.tests.push(test);
}

fn setup<'a>(
    typer: &mut Typer<'_, 'a>,
    sets: &mut RuleSets,
    test: &mut Test,
    name: &ast::Name,
    value: &'a ast::Expr,
) -> Checked<()> {
    match name.text.as_str() {
        "seed" => test.seed = typer.number(value, 0..=i32::MAX, "a seed")? as u64,
        "rules" => rule_sets::add_rules(typer, sets, &mut test.choices, value)?,
        key => rule_sets::choose(typer, &mut test.choices, key, name.span, value)?,
    }
    Ok(())
}

fn probe(typer: &mut Typer, code: Expr) -> Probe {
    let (ty, span) = (code.ty.clone(), code.span);
    let function = typer
        .session
        .program
        .function("test".to_owned(), Vec::new(), code);
    typer.session.program.test_functions.push(function);
    Probe { function, ty, span }
}

fn probe_of<'a>(typer: &mut Typer<'_, 'a>, syntax: &'a ast::Expr, ty: &Type) -> Checked<Probe> {
    typer.expect(syntax, ty).map(|code| probe(typer, code))
}

fn step<'a>(typer: &mut Typer<'_, 'a>, step: &'a ast::Step, span: Span) -> Checked<Step> {
    Ok(match step {
        ast::Step::Given(statements) => {
            let code = typer.block(statements, Some(&Type::Nothing), span)?;
            Step::Given(probe(typer, code))
        }
        ast::Step::Start(cards) => {
            let code = typer.pushes(cards.iter().rev(), span)?;
            Step::Start(probe(typer, code))
        }
        ast::Step::Let(name, value) => {
            let code = remember(typer, name, value)
                .inspect_err(|_| typer.define(&name.text, name.span, Binding::Unknown))?;
            Step::Let(probe(typer, code))
        }
        ast::Step::Print(values) => {
            let lines = values.iter().map(|syntax| {
                let (lead, value) = typer.printed(syntax)?;
                Ok((lead, value.map(|it| probe(typer, it))))
            });
            Step::Print(lines.collect::<Checked<_>>()?)
        }
        ast::Step::Answer {
            seat,
            answer,
            refused,
        } => Step::Answer {
            seat: probe_of(typer, seat, &Type::Seat)?,
            answer: checked_answer(typer, answer, span)?,
            refused: refused
                .as_ref()
                .map(|reason| {
                    reason
                        .as_ref()
                        .map(|reason| pattern_of(typer, reason))
                        .transpose()
                })
                .transpose()?,
        },
        ast::Step::Expect {
            is_negated,
            expectation,
        } => Step::Expect {
            is_negated: *is_negated,
            expectation: checked_expectation(typer, expectation)?,
        },
    })
}

/// A test's `let` is kept in an entry, as each step is a function of its own.
fn remember<'a>(typer: &mut Typer<'_, 'a>, name: &'a ast::Name, value: &'a ast::Expr) -> Checked {
    typer.check_room_for_a_name(name.span)?;
    let (value, id, span) = (
        typer.value(value, None)?,
        typer.session.program.entries.len(),
        name.span,
    );
    typer.session.program.entries.push(Entry {
        key: format!("test.{id}"),
        span,
        ty: value.ty.clone(),
        scope: Scope::Global,
        visibility: Visibility::Public,
        initial: span.zero(value.ty.clone()),
        computed: None,
        is_for_tests: true,
    });
    let place = typer.session.program.entry(id, Vec::new(), span);
    typer.define(&name.text, span, Binding::Value(place.clone()));
    Ok(span.assign(place, value))
}

fn checked_answer<'a>(
    typer: &mut Typer<'_, 'a>,
    answer: &'a ast::Answer,
    span: Span,
) -> Checked<Answer> {
    match answer {
        ast::Answer::Choice(message, number) => Ok(Answer::Choice(
            pattern_of(typer, message)?,
            number
                .as_ref()
                .map(|number| probe_of(typer, number, &Type::Int))
                .transpose()?,
        )),
        ast::Answer::Values(values) => {
            let written = match &values[..] {
                [
                    ast::Expr {
                        kind: ExprKind::List(items),
                        ..
                    },
                ] => items,
                _ => values,
            };
            let probes = written.iter().map(|syntax| {
                let value = loose(typer, syntax, &Type::Cards)?;
                let is_cards = matches!(
                    value.ty.item().as_ref().unwrap_or(&value.ty),
                    Type::Card | Type::Face
                );
                if is_cards || value.ty == Type::Int && written.len() == 1 {
                    return Ok(probe(typer, value));
                }
                match value.ty {
                    Type::Optional(_) => typer.fail(typer.may_be_none(&value)),
                    Type::Text => typer.fail(
                        Problem::error(span, "this is an offer").help("take it with `chooses`"),
                    ),
                    ty => typer.error(
                        syntax.span,
                        format!("expected cards, faces or a number, found `{ty}`"),
                    ),
                }
            });
            probes.collect::<Checked<_>>().map(Answer::Values)
        }
    }
}

/// A value for comparing with a `wanted`: of that type, or faces in place of cards.
fn loose<'a>(typer: &mut Typer<'_, 'a>, syntax: &'a ast::Expr, wanted: &Type) -> Checked {
    let value = typer.value(syntax, Some(wanted))?;
    if value.ty != Type::Card && typer.cost(&value, wanted).is_some() {
        typer.coerce(value, wanted, syntax.span)
    } else {
        Ok(value)
    }
}

fn pattern_of<'a>(typer: &mut Typer<'_, 'a>, syntax: &'a ast::Expr) -> Checked<Pattern> {
    let (message, written) = typer.message_pattern(syntax)?;
    let parameters = typer.session.program.messages[message].parameters.clone();
    let mut arguments = Vec::new();
    for (position, argument) in written.iter().enumerate() {
        let Some(index) = typer.pattern_slot(message, position, argument)? else {
            continue;
        };
        let wanted = &parameters[index].1;
        let mut value = loose(typer, &argument.value, wanted)?;
        let are_faces = *value.ty.item().as_ref().unwrap_or(&value.ty) == Type::Face;
        if !(are_faces && matches!(wanted.required(), Type::Card | Type::Cards)) {
            value = typer.coerce(value, wanted, argument.value.span)?;
        }
        arguments.push((index, probe(typer, value)));
    }
    Ok(Pattern { message, arguments })
}

fn checked_expectation<'a>(
    typer: &mut Typer<'_, 'a>,
    expectation: &'a ast::Expectation,
) -> Checked<Expectation> {
    Ok(match expectation {
        ast::Expectation::Holds(condition) => Expectation::Holds(
            probe_of(typer, condition, &Type::Bool)?,
            sides(typer, condition),
        ),
        ast::Expectation::Said(message) => Expectation::Said(pattern_of(typer, message)?),
        ast::Expectation::Offered(message) => Expectation::Offered(pattern_of(typer, message)?),
        ast::Expectation::Asked(seat, question) => Expectation::Asked(
            probe_of(typer, seat, &Type::Seat)?,
            question
                .as_ref()
                .map(|message| pattern_of(typer, message))
                .transpose()?,
        ),
        ast::Expectation::Winners(seats) => {
            Expectation::Winners(probe_of(typer, seats, &Type::seats())?)
        }
        ast::Expectation::Scores(scores) => {
            Expectation::Scores(probe_of(typer, scores, &typer.by_seat(Type::Int))?)
        }
        ast::Expectation::Over => Expectation::Over,
        ast::Expectation::Fault => Expectation::Fault,
    })
}

/// What a failed comparison shows the values of.
fn sides<'a>(typer: &mut Typer<'_, 'a>, condition: &'a ast::Expr) -> Vec<Probe> {
    let ExprKind::Binary(operator, left, right) = &condition.kind else {
        return Vec::new();
    };
    if matches!(operator, Operator::And | Operator::Or) {
        return [left, right]
            .into_iter()
            .flat_map(|side| sides(typer, side))
            .collect();
    }
    // A side may make sense only beside the other, as a bare member of an enum does.
    [left, right]
        .into_iter()
        .filter_map(|syntax| side(typer, syntax))
        .collect()
}

fn side<'a>(typer: &mut Typer<'_, 'a>, syntax: &'a ast::Expr) -> Option<Probe> {
    let value = typer.attempt(|typer| typer.shown(syntax))?;
    let is_worth_showing =
        !value.is_constant() && typer.session.program.widths().of(&value.ty) <= SHOWN_WORDS;
    is_worth_showing.then(|| probe(typer, value))
}
