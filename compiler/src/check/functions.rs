//! Declarations of functions and rule cards.

use std::rc::Rc;

use super::generics::is_open;
use super::{Checked, Checker, Meaning, Progress, Reported, qualified};
use crate::diagnostic::Problem;
use crate::ir::{Expr, Kind, Make};
use crate::program::{Function, Mutability};
use crate::source::Span;
use crate::syntax::ast::{self, Body, Passing, Role};
use crate::types::{Calling, Signature, Type};

/// A declared function or rule card.
pub struct Routine<'a> {
    pub syntax: &'a ast::Function,
    pub key: String,
    pub namespace: Rc<str>,
    /// Each parameter's type, unless that depends on the call.
    parameters: Option<Checked<Rc<[Option<Type>]>>>,
    function: Progress<usize>,
}

impl Routine<'_> {
    /// Whether each call gets a copy of the body, in place of a function in the pack.
    pub fn is_expanded(&self) -> bool {
        let syntax = self.syntax;
        let is_special = |parameter: &ast::Parameter| {
            !matches!(parameter.passing, Passing::Value)
                || parameter
                    .field
                    .ty
                    .as_ref()
                    .is_some_and(|ty| is_open(ty, &|_| false))
        };
        syntax.role == Role::Inline
            || !syntax.generics.is_empty()
            || syntax.parameters.iter().any(is_special)
    }
}

/// How many of a game's functions may share a name.
const OVERLOADS: usize = 64;

impl<'a> Checker<'a> {
    pub(super) fn declare_routine(&mut self, syntax: &'a ast::Function, namespace: &Rc<str>) {
        let key = qualified(namespace, &syntax.name.text);
        if !self.check_modifiers(syntax) {
            return;
        }
        if matches!(syntax.role, Role::Function | Role::Inline) {
            self.check_new_name(&syntax.name);
            self.overloads
                .entry(key.clone())
                .or_default()
                .push(self.routines.len());
        }
        self.routines.push(Routine {
            syntax,
            key,
            namespace: namespace.clone(),
            parameters: None,
            function: Progress::Waiting,
        });
    }

    /// Makes a function of each of the game's own routines, used or not.
    pub(super) fn routines(&mut self) {
        for id in 0..self.routines.len() {
            let syntax = self.routines[id].syntax;
            let is_callable = matches!(syntax.role, Role::Function | Role::Inline);
            if is_callable && self.in_library(syntax.name.span) || self.is_swamped() {
                continue;
            }
            let is_hook = matches!(syntax.body, Body::Handlers { .. });
            if is_callable
                && (self.check_overload(id).is_err() || self.routines[id].is_expanded() && !is_hook)
            {
                continue;
            }
            let Ok(function) = self.function_of(id, syntax.name.span) else {
                continue;
            };
            let (slot, what) = match syntax.role {
                Role::FirstRule => (&mut self.program.first_rule, "first rule"),
                Role::Intercept => (&mut self.program.intercept, "intercept"),
                Role::Redeal => (&mut self.program.redeal, "redeal"),
                _ => continue,
            };
            if let Some(earlier) = slot.replace(function) {
                self.declared_twice(what, syntax.name.span, self.program.functions[earlier].span);
            }
        }
        if !self
            .routines
            .iter()
            .any(|routine| routine.syntax.role == Role::FirstRule)
        {
            let problem = Problem::error(self.program.span, "the game has no first rule card");
            self.report(problem.help("mark the one that starts it: `first rule start { … }`"));
        }
    }

    fn check_overload(&mut self, id: usize) -> Checked<()> {
        let (types, name) = (self.parameter_types(id)?, &self.routines[id].syntax.name);
        let mut siblings = self.overloads[&self.routines[id].key].clone();
        siblings.retain(|&other| !self.in_library(self.routines[other].syntax.name.span));
        if siblings.len() > OVERLOADS {
            return self.error(
                name.span,
                format!("at most {OVERLOADS} functions may share a name"),
            );
        }
        for other in siblings.into_iter().take_while(|&other| other < id) {
            let earlier = self.routines[other].syntax.name.span;
            if types.iter().all(Option::is_some) && self.parameter_types(other)? == types {
                return Err(self.declared_twice(&name.text, name.span, earlier));
            }
        }
        Ok(())
    }

    pub(super) fn parameter_types(&mut self, id: usize) -> Checked<Rc<[Option<Type>]>> {
        let Routine {
            syntax,
            namespace,
            parameters,
            ..
        } = &self.routines[id];
        if let Some(known) = parameters {
            return known.clone();
        }
        let (syntax, namespace) = (*syntax, namespace.clone());
        let types = self.at_top(&namespace, |checker| checker.declared_parameters(syntax));
        self.routines[id].parameters = Some(types.clone());
        types
    }

    fn declared_parameters(&mut self, syntax: &'a ast::Function) -> Checked<Rc<[Option<Type>]>> {
        self.check_fields(
            syntax
                .parameters
                .iter()
                .map(|parameter| &parameter.field.name),
        )?;
        self.check_fields(syntax.generics.iter())?;
        let cause = self.program.cause.clone().unwrap_or(Type::Int);
        let (fixed, form) = match syntax.role {
            Role::Intercept => (
                Some(vec![Type::Card, Type::Zone, cause.optional()]),
                "`intercept(card, to, cause)`",
            ),
            Role::Redeal => (Some(vec![Type::Seat]), "`redeal(seat)`"),
            Role::FirstRule => (Some(Vec::new()), "a first rule card with no parameters"),
            _ => (None, ""),
        };
        match fixed {
            Some(types) if types.len() == syntax.parameters.len() => {
                return Ok(types.into_iter().map(Some).collect());
            }
            Some(_) => return self.error(syntax.name.span, format!("expected {form}")),
            None => {}
        }
        let is_generic = |name: &str| syntax.generics.iter().any(|generic| generic.text == name);
        let types = syntax
            .parameters
            .iter()
            .map(
                |ast::Parameter { field, passing }| match (&field.ty, passing) {
                    (None, Passing::Lazy(_)) => Ok(Some(Type::Nothing)),
                    (Some(ty), _) if is_open(ty, &is_generic) => Ok(None),
                    _ => self.declared_type(field).map(Some),
                },
            );
        types.collect()
    }

    /// The function in the pack for a routine. Its body is checked later if its result is declared.
    pub(super) fn function_of(&mut self, id: usize, used_at: Span) -> Checked<usize> {
        let routine = &mut self.routines[id];
        match routine.function {
            Progress::Done(function) => return function,
            Progress::Started => {
                let problem = Problem::error(
                    used_at,
                    format!("the result of `{}` depends on itself", routine.key),
                );
                return self.fail(problem.help("declare its type, as in `-> Int`"));
            }
            Progress::Waiting => routine.function = Progress::Started,
        }
        let namespace = routine.namespace.clone();
        let function = self.deeper(used_at, |checker| {
            checker.at_top(&namespace, |checker| checker.new_function(id))
        });
        self.routines[id].function = Progress::Done(function);
        function
    }

    fn new_function(&mut self, id: usize) -> Checked<usize> {
        let (syntax, name) = (self.routines[id].syntax, self.routines[id].key.clone());
        let (span, is_rule) = (
            syntax.name.span,
            matches!(syntax.role, Role::Rule | Role::FirstRule),
        );
        if self.routines[id].is_expanded() {
            let problem =
                Problem::error(span, format!("`{name}` has to be one function in the pack"));
            return self.fail(
                problem.help("it cannot be `inline` or have type, `var` or `it` parameters"),
            );
        }
        let types = self.parameter_types(id)?;
        let parameters =
            syntax
                .parameters
                .iter()
                .zip(types.iter().flatten())
                .map(|(parameter, ty)| {
                    self.bind(
                        &parameter.field.name.text,
                        parameter.field.name.span,
                        ty.clone(),
                        Mutability::Fixed,
                    )
                });
        let parameters: Vec<_> = parameters.collect();
        let result = match (&syntax.result, syntax.role) {
            (Some(ty), _) if is_rule => {
                return self.error(ty.span, "a rule card gives no result; an `fn` does");
            }
            (_, Role::Intercept) => Type::Zone,
            (Some(ty), _) => self.ty(ty)?,
            (None, _) => Type::Nothing,
        };
        let mut body = span.node(Kind::Undefined, result, []);
        let mut is_pending = false;
        match &syntax.body {
            Body::Short(value) if syntax.result.is_none() && syntax.role == Role::Function => {
                self.context.name = Rc::from(name.as_str());
                body = self.expr(value, None)?;
                body = if body.ty == Type::Never {
                    body.typed(Type::Nothing)
                } else {
                    body
                };
            }
            Body::Short(_) | Body::Block(_) | Body::Handlers { .. } => is_pending = true,
            Body::Native(_) => {
                let arguments = parameters
                    .iter()
                    .map(|&local| self.program.read(local, span))
                    .collect();
                body = self.native(syntax, arguments, body.ty, span)?;
            }
            Body::Host { .. } => {}
        }
        let is_host = matches!(syntax.body, Body::Host { .. });
        let is_pure = !is_rule && !matches!(syntax.body, Body::Host { is_pure: false });
        let function = self.program.functions.len();
        self.program.functions.push(Function {
            name,
            span,
            is_rule,
            is_host,
            is_pure,
            parameters,
            result: body.ty.clone(),
            body,
        });
        if is_pending {
            self.unchecked.insert(function, id);
        }
        Ok(function)
    }

    /// A function as a value.
    pub(super) fn function_value(&self, function: usize, span: Span) -> Expr {
        let Function {
            is_rule,
            parameters,
            result,
            ..
        } = &self.program.functions[function];
        let signature = Signature {
            calling: if *is_rule {
                Calling::Rule
            } else {
                Calling::Action
            },
            parameters: parameters
                .iter()
                .map(|&local| self.program.locals[local].ty.clone())
                .collect(),
            result: result.clone(),
        };
        span.node(
            Kind::Function(function),
            Type::Callable(Rc::new(signature)),
            [],
        )
    }

    /// Routines are listed in the order of the source, so that one is found by its position.
    pub(super) fn routine_at(&self, span: Span) -> Checked<usize> {
        self.routines
            .binary_search_by_key(&span, |routine| routine.syntax.name.span)
            .map_err(|_| Reported)
    }

    pub(super) fn rule_card(&mut self, syntax: &ast::Function) -> Checked<Meaning> {
        let function = self.function_of(self.routine_at(syntax.name.span)?, syntax.name.span)?;
        Ok(Meaning::Value(
            self.function_value(function, syntax.name.span),
        ))
    }
}
