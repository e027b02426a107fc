//! `test` blocks: each piece of code in one becomes a function for the runner to call.

use std::rc::Rc;

use fuda_core::pack::{Op, Scope, Visibility};

use super::{Binding, Checked, Checker};
use crate::diagnostic::Problem;
use crate::ir::{Expr, Kind, Make};
use crate::program::Entry;
use crate::source::Span;
use crate::syntax::ast::{self, ExprKind, Operator};
use crate::testing::{Answer, Expectation, Pattern, Probe, Step, Test};
use crate::types::Type;

/// The widest value that a failed comparison shows.
const SHOWN_WORDS: usize = 64;

impl<'a> Checker<'a> {
    pub(super) fn test(&mut self, syntax: &'a ast::Test, namespace: &Rc<str>) {
        let mut test = Test {
            name: syntax.name.text.clone(),
            span: syntax.name.span,
            ..Test::default()
        };
        self.at_top(namespace, |checker| {
            (checker.context.name, checker.context.in_test) = (Rc::from("test"), true);
            for (name, value) in &syntax.setup {
                let _ = checker.setup(&mut test, name, value);
            }
            let _ = checker.complete_choices(&mut test.choices, test.span);
            for (step, span) in &syntax.steps {
                test.steps
                    .extend(checker.step(step, *span).map(|step| (step, *span)));
            }
        });
        self.program.tests.push(test);
    }

    fn setup(&mut self, test: &mut Test, name: &ast::Name, value: &'a ast::Expr) -> Checked<()> {
        match name.text.as_str() {
            "seed" => test.seed = self.number(value, 0..=i32::MAX, "a seed")? as u64,
            "rules" => self.add_rules(&mut test.choices, value)?,
            key => self.choose(&mut test.choices, key, name.span, value)?,
        }
        Ok(())
    }

    fn probe(&mut self, code: Expr) -> Probe {
        let (ty, span) = (code.ty.clone(), code.span);
        let function = self.program.function("test".to_owned(), Vec::new(), code);
        self.program.test_functions.push(function);
        Probe { function, ty, span }
    }

    fn probe_of(&mut self, syntax: &'a ast::Expr, ty: &Type) -> Checked<Probe> {
        self.expect(syntax, ty).map(|code| self.probe(code))
    }

    fn step(&mut self, step: &'a ast::Step, span: Span) -> Checked<Step> {
        Ok(match step {
            ast::Step::Given(statements) => {
                let code = self.block(statements, Some(&Type::Nothing), span)?;
                Step::Given(self.probe(code))
            }
            ast::Step::Start(cards) => {
                let code = self.pushes(cards.iter().rev(), span)?;
                Step::Start(self.probe(code))
            }
            ast::Step::Let(name, value) => {
                let code = self
                    .remember(name, value)
                    .inspect_err(|_| self.context.names.push((&name.text, Binding::Failed)))?;
                Step::Let(self.probe(code))
            }
            ast::Step::Answer {
                seat,
                answer,
                refused,
            } => Step::Answer {
                seat: self.probe_of(seat, &Type::Seat)?,
                answer: self.answer(answer, span)?,
                refused: refused
                    .as_ref()
                    .map(|reason| {
                        reason
                            .as_ref()
                            .map(|reason| self.pattern_of(reason))
                            .transpose()
                    })
                    .transpose()?,
            },
            ast::Step::Expect {
                is_negated,
                expectation,
            } => Step::Expect {
                is_negated: *is_negated,
                expectation: self.expectation(expectation)?,
            },
        })
    }

    /// A test's `let` is kept in an entry, as each step is a function of its own.
    fn remember(&mut self, name: &'a ast::Name, value: &'a ast::Expr) -> Checked {
        self.check_room_for_a_name(name.span)?;
        let (value, id, span) = (
            self.value(value, None)?,
            self.program.entries.len(),
            name.span,
        );
        self.program.entries.push(Entry {
            key: format!("test.{id}"),
            span,
            ty: value.ty.clone(),
            scope: Scope::Global,
            visibility: Visibility::Public,
            initial: span.zero(value.ty.clone()),
            computed: None,
            is_for_tests: true,
        });
        let place = self.program.entry(id, Vec::new(), span);
        self.context
            .names
            .push((&name.text, Binding::Value(place.clone())));
        Ok(span.assign(place, value))
    }

    /// `given zone = faces`.
    pub(super) fn fill_zone(&mut self, zone: Expr, faces: &'a ast::Expr, span: Span) -> Checked {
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

    fn answer(&mut self, answer: &'a ast::Answer, span: Span) -> Checked<Answer> {
        match answer {
            ast::Answer::Choice(message, number) => Ok(Answer::Choice(
                self.pattern_of(message)?,
                number
                    .as_ref()
                    .map(|number| self.probe_of(number, &Type::Int))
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
                    let value = self.loose(syntax, &Type::Cards)?;
                    let is_cards = matches!(
                        value.ty.item().as_ref().unwrap_or(&value.ty),
                        Type::Card | Type::Face
                    );
                    if is_cards || value.ty == Type::Int && written.len() == 1 {
                        return Ok(self.probe(value));
                    }
                    match value.ty {
                        Type::Optional(_) => self.fail(self.may_be_none(&value)),
                        Type::Text => self.fail(
                            Problem::error(span, "this is an offer").help("take it with `chooses`"),
                        ),
                        ty => self.error(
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
    fn loose(&mut self, syntax: &'a ast::Expr, wanted: &Type) -> Checked {
        let value = self.value(syntax, Some(wanted))?;
        if value.ty != Type::Card && self.cost(&value, wanted).is_some() {
            self.coerce(value, wanted, syntax.span)
        } else {
            Ok(value)
        }
    }

    fn pattern_of(&mut self, syntax: &'a ast::Expr) -> Checked<Pattern> {
        let (message, written) = self.message_pattern(syntax)?;
        let parameters = self.program.messages[message].parameters.clone();
        let mut arguments = Vec::new();
        for (position, argument) in written.iter().enumerate() {
            let Some(index) = self.pattern_slot(message, position, argument)? else {
                continue;
            };
            let wanted = &parameters[index].1;
            let mut value = self.loose(&argument.value, wanted)?;
            let are_faces = *value.ty.item().as_ref().unwrap_or(&value.ty) == Type::Face;
            if !(are_faces && matches!(wanted.required(), Type::Card | Type::Cards)) {
                value = self.coerce(value, wanted, argument.value.span)?;
            }
            arguments.push((index, self.probe(value)));
        }
        Ok(Pattern { message, arguments })
    }

    fn expectation(&mut self, expectation: &'a ast::Expectation) -> Checked<Expectation> {
        Ok(match expectation {
            ast::Expectation::Holds(condition) => Expectation::Holds(
                self.probe_of(condition, &Type::Bool)?,
                self.sides(condition),
            ),
            ast::Expectation::Said(message) => Expectation::Said(self.pattern_of(message)?),
            ast::Expectation::Offered(message) => Expectation::Offered(self.pattern_of(message)?),
            ast::Expectation::Asked(seat, question) => Expectation::Asked(
                self.probe_of(seat, &Type::Seat)?,
                question
                    .as_ref()
                    .map(|message| self.pattern_of(message))
                    .transpose()?,
            ),
            ast::Expectation::Winners(seats) => {
                Expectation::Winners(self.probe_of(seats, &Type::seats())?)
            }
            ast::Expectation::Scores(scores) => {
                Expectation::Scores(self.probe_of(scores, &self.by_seat(Type::Int))?)
            }
            ast::Expectation::Over => Expectation::Over,
            ast::Expectation::Fault => Expectation::Fault,
        })
    }

    /// What a failed comparison shows the values of.
    fn sides(&mut self, condition: &'a ast::Expr) -> Vec<Probe> {
        let ExprKind::Binary(operator, left, right) = &condition.kind else {
            return Vec::new();
        };
        if matches!(operator, Operator::And | Operator::Or) {
            return [left, right]
                .into_iter()
                .flat_map(|side| self.sides(side))
                .collect();
        }
        // A side may make sense only beside the other, as a bare member of an enum does.
        [left, right]
            .into_iter()
            .filter_map(|side| self.side(side))
            .collect()
    }

    fn side(&mut self, syntax: &'a ast::Expr) -> Option<Probe> {
        let value = self.attempt(|checker| {
            let value = checker.value(syntax, None)?;
            match value.ty {
                Type::Zone | Type::Zones if value.kind != Kind::Op(Op::PlaceOf) => {
                    checker.coerce(value, &Type::Cards, syntax.span)
                }
                _ => Ok(value),
            }
        })?;
        let is_worth_showing = !value.is_constant() && self.widths().of(&value.ty) <= SHOWN_WORDS;
        is_worth_showing.then(|| self.probe(value))
    }
}
