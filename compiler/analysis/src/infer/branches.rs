//! `if` and `match`.

use std::collections::HashMap;

use fuda_core::FaultKind;
use fuda_syntax::ast::{self, ExprKind, Operator};
use fuda_syntax::diagnostic::Problem;
use fuda_syntax::source::Span;

use super::Typer;
use super::convert::WRITTEN_ITEMS;
use super::scope::Binding;
use crate::report::{Checked, Reported};
use crate::tree::{Expr, Kind, Make, Mutability, NONE, Type};

impl<'a> Typer<'_, 'a> {
    /// A condition, which may bind names with `let`. Their locals are added to `declarations`.
    pub fn condition(&mut self, syntax: &'a ast::Expr, declarations: &mut Vec<Expr>) -> Checked {
        let span = syntax.span;
        match &syntax.kind {
            ExprKind::Binary(Operator::And, left, right) => self.deeper(span, |typer| {
                Ok(span.and(
                    typer.condition(left, declarations)?,
                    typer.condition(right, declarations)?,
                ))
            }),
            ExprKind::Bind(name, value) => {
                let value = self.value(value, None).and_then(|value| {
                    self.check_optional(&value, value.span, "use a plain `let`")
                        .map(|()| value)
                });
                let Ok(value) = value else {
                    self.define(&name.text, name.span, Binding::Unknown);
                    return Ok(span.node(Kind::Error, Type::Bool, []));
                };
                let local = self.session.program.keep(
                    span.node(Kind::Undefined, value.ty.clone(), []),
                    Mutability::Scratch,
                    declarations,
                );
                self.define(
                    &name.text,
                    name.span,
                    Binding::Value(local.clone().payload()),
                );
                Ok(span.block([span.assign(local.clone(), value)], local.has_value()))
            }
            _ => self.expect(syntax, &Type::Bool),
        }
    }

    /// A [`condition`](Self::condition) that may be left out.
    pub fn guard(
        &mut self,
        syntax: Option<&'a ast::Expr>,
        declarations: &mut Vec<Expr>,
        span: Span,
    ) -> Checked {
        syntax.map_or(Ok(span.bool(true)), |guard| {
            self.condition(guard, declarations)
        })
    }

    /// Gives branches one type: none at all, if any of them has no value.
    pub fn join(&mut self, branches: &mut Vec<Expr>, hint: Option<&Type>) -> Checked<Type> {
        if branches.iter().any(|branch| branch.ty == Type::Nothing) {
            Ok(Type::Nothing)
        } else {
            self.common_type(branches, hint)
        }
    }

    pub(super) fn conditional(
        &mut self,
        condition: &'a ast::Expr,
        then: &'a ast::Expr,
        otherwise: Option<&'a ast::Expr>,
        hint: Option<&Type>,
        span: Span,
    ) -> Checked {
        let mut declarations = Vec::new();
        let (condition, then) = self.scoped(|typer| {
            (
                typer.condition(condition, &mut declarations),
                typer.tail(then, hint),
            )
        });
        let otherwise =
            otherwise.map_or(Ok(span.nothing()), |otherwise| self.tail(otherwise, hint));
        let (condition, mut branches) = (condition?, vec![then?, otherwise?]);
        let ty = self.join(&mut branches, hint)?;
        branches.insert(0, condition);
        Ok(span.block(declarations, span.node(Kind::If, ty, branches)))
    }

    pub(super) fn cases(
        &mut self,
        subject: &'a ast::Expr,
        cases: &'a [ast::Case],
        hint: Option<&Type>,
        span: Span,
    ) -> Checked {
        let mut statements = Vec::new();
        let subject = self.value(subject, None)?;
        let subject = self.session.program.hold(subject, &mut statements);
        let patterns = cases
            .iter()
            .map(|case| {
                case.patterns
                    .iter()
                    .map(|pattern| self.pattern(pattern, &subject.ty))
                    .collect()
            })
            .collect::<Checked<Vec<Vec<_>>>>()?;
        let guards = cases
            .iter()
            .map(|case| {
                case.guard
                    .as_ref()
                    .map(|guard| self.expect(guard, &Type::Bool))
                    .transpose()
            })
            .collect::<Checked<Vec<_>>>()?;
        let bodies: Vec<_> = cases
            .iter()
            .map(|case| self.tail(&case.body, hint))
            .collect();
        let mut bodies = bodies.into_iter().collect::<Checked<Vec<_>>>()?;
        if patterns.iter().flatten().any(Expr::has_error) {
            return Err(Reported);
        }
        let has_else =
            self.check_coverage(&subject, cases, &patterns, hint == Some(&Type::Nothing))?;
        if !has_else {
            let is_covered = matches!(subject.ty.required(), Type::Enum(_) | Type::Bool);
            bodies.push(if is_covered {
                span.fail(FaultKind::OutOfRange, None)
            } else {
                span.nothing()
            });
        }
        let ty = self.join(&mut bodies, hint)?;
        let words: Option<Vec<Vec<i32>>> = patterns[..bodies.len() - 1]
            .iter()
            .map(|patterns| {
                patterns
                    .iter()
                    .map(|pattern| pattern.as_word().filter(|_| pattern.ty == subject.ty))
                    .collect()
            })
            .collect();
        if let Some(words) = words.filter(|_| guards.iter().all(Option::is_none)) {
            bodies.insert(0, subject);
            return Ok(span.block(
                statements,
                span.node(Kind::Switch(words.into()), ty, bodies),
            ));
        }
        let (label, last) = (
            self.session.program.label(),
            bodies.pop().unwrap_or_else(|| span.nothing()),
        );
        for ((patterns, guard), body) in patterns.into_iter().zip(guards).zip(bodies) {
            let matches = self.matches(&subject, patterns)?;
            statements.push(span.when(
                span.and(matches, guard.unwrap_or_else(|| span.bool(true))),
                span.node(Kind::Break(label), Type::Never, [body]),
            ));
        }
        Ok(span.node(Kind::Label(label), ty, [span.block(statements, last)]))
    }

    fn pattern(&mut self, syntax: &'a ast::Expr, subject: &Type) -> Checked {
        let pattern = self.value(syntax, Some(subject))?;
        if self.cost(&pattern, subject).is_some() {
            self.coerce(pattern, subject, syntax.span)
        } else {
            Ok(pattern)
        }
    }

    fn matches(&mut self, subject: &Expr, patterns: Vec<Expr>) -> Checked {
        let mut any = subject.span.bool(patterns.is_empty());
        for (index, pattern) in patterns.into_iter().enumerate() {
            let span = pattern.span;
            if index == WRITTEN_ITEMS {
                return self.error(
                    span,
                    format!("a case may have {WRITTEN_ITEMS} values at most"),
                );
            }
            let is_range = matches!(pattern.ty, Type::Range(_) | Type::Set(_) | Type::Zones)
                && pattern.ty != subject.ty;
            let test = match (is_range, &pattern.ty, &subject.ty) {
                (true, Type::Zones, Type::Zone) => {
                    self.call_library("is_in", [subject.clone(), pattern], span)?
                }
                (true, ..) => self.contains(subject.clone(), pattern, span)?,
                _ => self.equal(subject.clone(), pattern, span)?,
            };
            any = span.or(any, test);
        }
        Ok(any)
    }

    /// Checks that no value is left out or taken twice, and says whether the last case is `else`.
    fn check_coverage(
        &mut self,
        subject: &Expr,
        cases: &[ast::Case],
        patterns: &[Vec<Expr>],
        is_statement: bool,
    ) -> Checked<bool> {
        let mut covered = HashMap::new();
        for (index, (_, patterns)) in cases
            .iter()
            .zip(patterns)
            .enumerate()
            .filter(|(_, (case, _))| case.guard.is_none())
        {
            if patterns.is_empty() {
                return match cases.get(index + 1) {
                    Some(next) => self.fail(
                        Problem::error(next.body.span, "this case is never reached")
                            .help("put `else` last"),
                    ),
                    None => Ok(true),
                };
            }
            for pattern in patterns {
                if let Some(earlier) = pattern
                    .as_word()
                    .and_then(|word| covered.insert(word, pattern.span))
                {
                    return self.fail(
                        Problem::error(pattern.span, "this value has a case already")
                            .note(earlier, "here"),
                    );
                }
                if let (Type::Range(item), [low, high]) = (&pattern.ty, &pattern.args[..])
                    && let (Type::Enum(_), Some(low), Some(high)) =
                        (&**item, low.as_word(), high.as_word())
                {
                    self.spend((low..=high).count(), pattern.span)?;
                    covered.extend((low..=high).map(|word| (word, pattern.span)));
                }
            }
        }
        let members = match subject.ty.required() {
            Type::Enum(declared) => declared.members.iter().map(String::as_str).collect(),
            Type::Bool => vec!["false", "true"],
            _ if is_statement => return Ok(false),
            _ => return self.error(subject.span, "this `match` needs an `else` to give a value"),
        };
        let none = matches!(subject.ty, Type::Optional(_)).then_some((NONE, "none"));
        let missing: Vec<_> = (0..)
            .zip(members)
            .chain(none)
            .filter(|(word, _)| !covered.contains_key(word))
            .map(|(_, name)| name)
            .take(8)
            .collect();
        if missing.is_empty() {
            return Ok(false);
        }
        let problem = Problem::error(
            subject.span,
            format!("this `match` has no case for `{}`", missing.join("`, `")),
        );
        self.fail(problem.help("add one, or `else => …`"))
    }

    /// `first then rest`: if `first` happened, the next moment and the rest.
    pub fn then(
        &mut self,
        first: &'a ast::Expr,
        word: Span,
        rest: &'a ast::Expr,
        span: Span,
    ) -> Checked {
        self.scoped(|typer| {
            let mut declarations = Vec::new();
            let happened = typer.condition(first, &mut declarations);
            let moment = typer.named("next_moment", word, None, Some(&Type::Nothing), word);
            let (rest, at) = (typer.statement(rest), word.to(rest.span));
            let rest = typer.sequence(
                vec![
                    Expr {
                        span: word,
                        ..moment?
                    },
                    rest?,
                ],
                at,
            );
            Ok(span.block(declarations, span.when(happened?, rest)))
        })
    }
}
