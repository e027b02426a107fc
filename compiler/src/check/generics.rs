//! Matches arguments with parameters whose types depend on the call, and expands such calls.

use std::rc::Rc;

use super::calls::Passed;
use super::{Binding, Checked, Checker, Context, Reported};
use crate::diagnostic::Problem;
use crate::ir::{Kind, Make};
use crate::source::Span;
use crate::syntax::ast::{self, Body, Passing, TypeKind};
use crate::types::Type;

/// How deeply expanded functions may call one another.
const EXPANSIONS: usize = 40;

/// The type parameters that are known so far.
pub type Generics<'a> = Vec<(&'a str, Binding)>;

/// Whether `ty` stands for many types: it has an `unknown` name, or leaves a size open.
pub fn is_open(ty: &ast::Type, unknown: &dyn Fn(&str) -> bool) -> bool {
    let open_size = |size: &Option<Box<ast::Expr>>| {
        size.as_ref()
            .is_none_or(|size| size.as_name().is_some_and(unknown))
    };
    match &ty.kind {
        TypeKind::Named {
            name,
            arguments,
            size,
        } => {
            let is_sized =
                matches!(name.text.as_str(), "List" | "Map" | "Each") && !arguments.is_empty();
            unknown(&name.text)
                || is_sized && open_size(size)
                || arguments.iter().any(|ty| is_open(ty, unknown))
        }
        TypeKind::Error => false,
        TypeKind::Optional(inner) => is_open(inner, unknown),
        TypeKind::Array(item, size) => open_size(size) || is_open(item, unknown),
        TypeKind::Callable(_, parameters, result) => parameters
            .iter()
            .chain(result.as_deref())
            .any(|ty| is_open(ty, unknown)),
    }
}

fn is_unknown(name: &str, syntax: &ast::Function, generics: &Generics) -> bool {
    syntax.generics.iter().any(|generic| generic.text == name)
        && generics.iter().all(|(known, _)| *known != name)
}

impl<'a> Checker<'a> {
    /// Checks part of a routine's declaration, with what is known of its type parameters.
    pub(super) fn in_signature<T>(
        &mut self,
        routine: usize,
        generics: &Generics<'a>,
        check: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let namespace = self.routines[routine].namespace.clone();
        self.within(
            Context {
                namespace,
                names: generics.clone(),
                ..Context::default()
            },
            check,
        )
    }

    /// The one type that `pattern` now stands for, if it does.
    pub(super) fn closed(
        &mut self,
        routine: usize,
        generics: &Generics<'a>,
        pattern: &'a ast::Type,
    ) -> Checked<Option<Type>> {
        let syntax = self.routines[routine].syntax;
        if is_open(pattern, &|name| is_unknown(name, syntax, generics)) {
            return Ok(None);
        }
        self.in_signature(routine, generics, |checker| checker.ty(pattern))
            .map(Some)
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
            .filter(|name| is_unknown(name, self.routines[routine].syntax, generics))
        {
            generics.push((name, Binding::Value(size.span.int(count.into()))));
            return Ok(true);
        }
        Ok(self
            .in_signature(routine, generics, |checker| checker.size(size))?
            .0
            == count)
    }

    /// A copy of a routine's body, for one call.
    pub(super) fn expand(
        &mut self,
        routine: usize,
        generics: Generics<'a>,
        arguments: Vec<Passed>,
        span: Span,
    ) -> Checked {
        let syntax = self.routines[routine].syntax;
        if self.expansions.len() == EXPANSIONS {
            return Err(self.expanded_too_deeply(routine, span));
        }
        let (mut names, mut statements) = (generics, Vec::new());
        for (parameter, Passed { value, it }) in syntax.parameters.iter().zip(arguments) {
            let is_shared = matches!(parameter.passing, Passing::Variable);
            let may_be_big = matches!(value.ty, Type::Array(..) | Type::List(..) | Type::Map(..));
            let binding = match it {
                Some(local) => Binding::Lazy(local, value),
                None if is_shared => Binding::Value(self.program.pin(value, &mut statements)),
                None if may_be_big => Binding::Value(self.snapshot(value, &mut statements)),
                None => Binding::Value(self.program.hold(value, &mut statements)),
            };
            names.push((&parameter.field.name.text, binding));
        }
        let (name, namespace) = (
            self.context.name.clone(),
            Rc::clone(&self.routines[routine].namespace),
        );
        self.expansions.push((span, routine));
        let body = self.within(
            Context {
                name,
                namespace,
                names,
                ..Context::default()
            },
            |checker| checker.expanded_body(syntax, span),
        );
        self.expansions.pop();
        Ok(span.block(statements, body?))
    }

    fn expanded_too_deeply(&mut self, routine: usize, span: Span) -> Reported {
        let name = &self.routines[routine].syntax.name.text;
        let problem = if self.expansions.iter().any(|&(_, outer)| outer == routine) {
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
        self.nodes += super::NODES;
        self.report(problem)
    }

    fn expanded_body(&mut self, syntax: &'a ast::Function, span: Span) -> Checked {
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
        let label = self.program.label();
        self.context.exit = Some((result.clone(), Some(label)));
        let body = self.function_body(body, &result)?;
        Ok(span.node(Kind::Label(label), result, [body]))
    }
}
