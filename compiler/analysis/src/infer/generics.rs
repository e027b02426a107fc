//! Matches arguments with parameters whose types depend on the call, and expands such calls.

use fuda_syntax::ast::{self, Body, Passing, TypeKind};
use fuda_syntax::diagnostic::Problem;
use fuda_syntax::source::Span;

use super::Typer;
use super::arguments::Passed;
use super::scope::{Binding, Bound, Generics};
use crate::names::{Purpose, Routine, is_open};
use crate::report::{Checked, Reported};
use crate::tree::{Kind, Make, Type};

/// How deeply expanded functions may call one another.
const EXPANSIONS: usize = 40;

fn is_unknown(name: &str, syntax: &ast::Function, generics: &Generics) -> bool {
    syntax.generics.iter().any(|generic| generic.text == name)
        && generics.iter().all(|(known, _)| *known != name)
}

impl<'a> Typer<'_, 'a> {
    /// The one type that `pattern` now stands for, if it does.
    pub(super) fn closed(
        &mut self,
        routine: usize,
        generics: &Generics<'a>,
        pattern: &'a ast::Type,
    ) -> Checked<Option<Type>> {
        let syntax = self.names.routines[routine].syntax;
        if is_open(pattern, &|name| is_unknown(name, syntax, generics)) {
            return Ok(None);
        }
        self.signature(routine, generics).ty(pattern).map(Some)
    }

    /// Whether `ty` fits `pattern`, learning type parameters on the way.
    pub(super) fn unify(
        &mut self,
        routine: usize,
        generics: &mut Generics<'a>,
        pattern: &'a ast::Type,
        ty: &Type,
    ) -> Checked<bool> {
        if let Some(closed) = self.closed(routine, generics, pattern)? {
            return Ok(closed == *ty);
        }
        let (parts, size): (Vec<(&'a ast::Type, Type)>, _) = match (&pattern.kind, ty) {
            (TypeKind::Optional(inner), _) => (vec![(inner, ty.required().clone())], None),
            (TypeKind::Array(item, size), Type::Array(actual, count, _)) => (
                vec![(item, (**actual).clone())],
                size.as_deref().zip(Some(count)),
            ),
            (TypeKind::Callable(calling, parameters, result), Type::Callable(actual))
                if *calling == actual.calling && parameters.len() == actual.parameters.len() =>
            {
                let result = result
                    .as_deref()
                    .map(|result| (result, actual.result.clone()));
                (
                    parameters
                        .iter()
                        .zip(actual.parameters.iter().cloned())
                        .chain(result)
                        .collect(),
                    None,
                )
            }
            (
                TypeKind::Named {
                    name,
                    arguments,
                    size,
                },
                _,
            ) => match (name.text.as_str(), &arguments[..], ty, ty.item()) {
                (_, _, Type::Nothing, _) => return Ok(false),
                (name, [], ..) => {
                    generics.push((name, Binding::Type(ty.clone())));
                    return Ok(true);
                }
                ("List", [item], Type::List(_, count), Some(actual)) => {
                    (vec![(item, actual)], size.as_deref().zip(Some(count)))
                }
                ("Map", [key, value], Type::Map(_, count), Some(pair)) => (
                    vec![(key, pair.part(0)), (value, pair.part(1))],
                    size.as_deref().zip(Some(count)),
                ),
                ("Each", [item], _, Some(actual))
                | ("Set", [item], Type::Set(_), Some(actual))
                | ("Range", [item], Type::Range(_), Some(actual)) => (vec![(item, actual)], None),
                _ => return Ok(false),
            },
            _ => return Ok(false),
        };
        for (pattern, ty) in parts {
            if !self.unify(routine, generics, pattern, &ty)? {
                return Ok(false);
            }
        }
        let Some((size, &count)) = size else {
            return Ok(true);
        };
        if let Some(name) = size
            .as_name()
            .filter(|name| is_unknown(name, self.names.routines[routine].syntax, generics))
        {
            generics.push((name, Binding::Value(size.span.int(count.into()))));
            return Ok(true);
        }
        Ok(self.signature(routine, generics).size(size)?.0 == count)
    }

    /// A copy of a routine's body, for one call.
    pub(super) fn expand(
        &mut self,
        routine: usize,
        generics: Generics<'a>,
        arguments: Vec<Passed>,
        span: Span,
    ) -> Checked {
        let syntax = self.names.routines[routine].syntax;
        if self.scope.expansions.len() == EXPANSIONS {
            return Err(self.expanded_too_deeply(routine, span));
        }
        self.session.resolved.expanded.insert(routine);
        let (mut bindings, mut statements) = (Vec::new(), Vec::new());
        for (index, Passed { value, it }) in arguments.into_iter().enumerate() {
            let passing = syntax
                .parameters
                .get(index)
                .map(|parameter| &parameter.passing);
            let is_shared = matches!(passing, Some(Passing::Variable));
            let may_be_big = matches!(value.ty, Type::Array(..) | Type::List(..) | Type::Map(..));
            let binding = match it {
                Some(local) => Binding::Lazy(local, value),
                None if is_shared => {
                    Binding::Value(self.session.program.pin(value, &mut statements))
                }
                None if may_be_big => Binding::Value(self.snapshot(value, &mut statements)),
                None => Binding::Value(self.session.program.hold(value, &mut statements)),
            };
            bindings.push(binding);
        }
        let mut inner = self.signature(routine, &generics);
        inner.scope.expansions.push((span, routine));
        for ((name, at), binding) in inner.names.routines[routine]
            .parameter_names()
            .zip(bindings)
        {
            inner.define(name, at, binding);
        }
        let body = inner.expanded_body(routine, span);
        Ok(span.block(statements, body?))
    }

    fn expanded_too_deeply(&mut self, routine: usize, span: Span) -> Reported {
        let name = &self.names.routines[routine].syntax.name.text;
        let problem = if self
            .scope
            .expansions
            .iter()
            .any(|&(_, outer)| outer == routine)
        {
            Problem::error(
                span,
                format!("`{name}` is expanded inside itself without end"),
            )
            .help("a function with type, `var` or `it` parameters cannot call itself")
        } else {
            Problem::error(
                span,
                format!("calls may be expanded {EXPANSIONS} deep at most"),
            )
            .help("make one of them a plain function")
        };
        // Each level may hold more such calls, so checking stops here.
        let reported = self.report(problem);
        self.session.report.give_up();
        reported
    }

    fn expanded_body(&mut self, routine: usize, span: Span) -> Checked {
        let Routine {
            syntax, purpose, ..
        } = self.names.routines[routine];
        if let Purpose::Test(needs) = purpose {
            let label = self.session.program.label();
            self.scope.exit = Some((Type::Bool, Some(label)));
            return Ok(span.node(
                Kind::Label(label),
                Type::Bool,
                [self.step_needs(needs, syntax.name.span)],
            ));
        }
        let (body, result) = match (&syntax.body, &syntax.result) {
            (Body::Short(value), None) => return self.expr(value, None),
            (Body::Block(body), None) => (body, Type::Nothing),
            (Body::Block(body) | Body::Short(body), Some(result)) => (body, self.ty(result)?),
            _ => {
                return self.error(
                    syntax.name.span,
                    "the host's functions cannot have type, `var` or `it` parameters",
                );
            }
        };
        let label = self.session.program.label();
        self.scope.exit = Some((result.clone(), Some(label)));
        let body = self.function_body(body, &result)?;
        Ok(span.node(Kind::Label(label), result, [body]))
    }

    /// A context for a routine's declaration, with what is known of its type parameters.
    pub(super) fn signature(&mut self, routine: usize, generics: &Generics<'a>) -> Typer<'_, 'a> {
        let mut inner = self.inner(&self.names.routines[routine].namespace);
        let bound = |(name, binding): &(&'a str, Binding)| Bound {
            name,
            binding: binding.clone(),
            variable: None,
        };
        inner.scope.bound.extend(generics.iter().map(bound));
        inner
    }
}
