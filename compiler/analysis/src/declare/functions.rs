//! The headings of functions and rule cards.

use std::rc::Rc;

use fuda_syntax::ast::{self, Body, Passing, Role};
use fuda_syntax::diagnostic::Problem;

use crate::infer::Typer;
use crate::names::{Purpose, Routine, is_open};
use crate::report::Checked;
use crate::session::{Parameters, Pending};
use crate::tree::{Function, Kind, Make, Mutability, Origin, Type};

/// How many of a game's functions may share a name.
const OVERLOADS: usize = 64;

/// Makes a function of each of the game's own routines, used or not.
pub fn own_routines(typer: &mut Typer) {
    for id in 0..typer.names.routines.len() {
        let syntax = typer.names.routines[id].syntax;
        let is_callable = matches!(syntax.role, Role::Function | Role::Inline);
        if is_callable && typer.names.in_library(syntax.name.span)
            || typer.session.report.is_swamped()
        {
            continue;
        }
        let is_hook = matches!(syntax.body, Body::Handlers { .. });
        if is_callable
            && (check_overload(typer, id).is_err()
                || typer.names.routines[id].is_expanded() && !is_hook)
        {
            continue;
        }
        let Ok(function) = typer.function_of(id, syntax.name.span) else {
            continue;
        };
        let (slot, what) = match syntax.role {
            Role::FirstRule => (&mut typer.session.program.first_rule, "first rule"),
            Role::Intercept => (&mut typer.session.program.intercept, "intercept"),
            Role::Redeal => (&mut typer.session.program.redeal, "redeal"),
            _ => continue,
        };
        if let Some(earlier) = slot.replace(function) {
            typer.declared_twice(
                what,
                syntax.name.span,
                typer.session.program.functions[earlier].span,
            );
        }
    }
    if !typer
        .names
        .routines
        .iter()
        .any(|routine| routine.syntax.role == Role::FirstRule)
    {
        let problem = Problem::error(
            typer.session.program.span,
            "the game has no first rule card",
        );
        let problem = problem.help("mark the one that starts it: `first rule start { … }`");
        if !["first", "rule"]
            .iter()
            .any(|word| typer.session.report.is_in_doubt(word))
        {
            typer.report(problem);
        }
    }
}

fn check_overload(typer: &mut Typer, id: usize) -> Checked<()> {
    let (types, name) = (
        typer.parameter_types(id)?,
        &typer.names.routines[id].syntax.name,
    );
    let mut siblings = typer
        .names
        .overloads
        .get(&typer.names.routines[id].key)
        .cloned()
        .unwrap_or_default();
    siblings.retain(|&other| {
        !typer
            .names
            .in_library(typer.names.routines[other].syntax.name.span)
    });
    if siblings.len() > OVERLOADS {
        return typer.error(
            name.span,
            format!("at most {OVERLOADS} functions may share a name"),
        );
    }
    for other in siblings.into_iter().take_while(|&other| other < id) {
        let earlier = typer.names.routines[other].syntax.name.span;
        if types.iter().all(Option::is_some) && typer.parameter_types(other)? == types {
            return Err(typer.declared_twice(&name.text, name.span, earlier));
        }
    }
    Ok(())
}

pub fn declared_parameters(typer: &mut Typer, routine: usize) -> Checked<Parameters> {
    let Routine {
        syntax, purpose, ..
    } = typer.names.routines[routine];
    typer.check_fields(
        syntax
            .parameters
            .iter()
            .map(|parameter| &parameter.field.name),
    )?;
    typer.check_fields(syntax.generics.iter())?;
    let cause = typer.session.program.cause.clone().unwrap_or(Type::Int);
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
        Some(_) => return typer.error(syntax.name.span, format!("expected {form}")),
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
                _ => typer.declared_type(field).map(Some),
            },
        );
    let this = matches!(purpose, Purpose::OfCard).then_some(Ok(Some(Type::Card)));
    let explaining = matches!(purpose, Purpose::Test(_)).then_some(Ok(Some(Type::Bool)));
    Vec::from_iter(this.into_iter().chain(types).chain(explaining))
        .into_iter()
        .collect()
}

pub fn new_function(typer: &mut Typer, id: usize) -> Checked<usize> {
    let (syntax, name) = (
        typer.names.routines[id].syntax,
        typer.names.routines[id].key.clone(),
    );
    let (span, is_rule) = (
        syntax.name.span,
        matches!(syntax.role, Role::Rule | Role::FirstRule),
    );
    if typer.names.routines[id].is_expanded() {
        let problem = Problem::error(span, format!("`{name}` has to be one function in the pack"));
        return typer
            .fail(problem.help("it cannot be `inline` or have type, `var` or `it` parameters"));
    }
    let types = typer.parameter_types(id)?;
    let named = typer.names.routines[id]
        .parameter_names()
        .zip(types.iter().flatten());
    let parameters = Vec::from_iter(
        named.map(|((name, span), ty)| typer.bind(name, span, ty.clone(), Mutability::Fixed)),
    );
    let is_test = matches!(typer.names.routines[id].purpose, Purpose::Test(_));
    let result = match (&syntax.result, syntax.role) {
        _ if is_test => Type::Bool,
        (Some(ty), _) if is_rule => {
            return typer.error(ty.span, "a rule card gives no result; an `fn` does");
        }
        (_, Role::Intercept) => Type::Zone,
        (Some(ty), _) => typer.ty(ty)?,
        (None, _) => Type::Nothing,
    };
    let mut body = span.node(Kind::Undefined, result, []);
    let mut is_pending = false;
    match &syntax.body {
        _ if is_test => is_pending = true,
        Body::Short(value) if syntax.result.is_none() && syntax.role == Role::Function => {
            typer.scope.name = Rc::from(name.as_str());
            body = typer.expr(value, None)?;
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
                .map(|&local| typer.session.program.read(local, span))
                .collect();
            body = typer.native(syntax, arguments, body.ty, span)?;
        }
        Body::Host { .. } => {}
    }
    let is_host = matches!(syntax.body, Body::Host { .. });
    let is_pure = !is_rule && !matches!(syntax.body, Body::Host { is_pure: false });
    let function = typer.session.program.functions.len();
    typer.session.program.functions.push(Function {
        name,
        span,
        is_rule,
        is_host,
        is_pure,
        parameters,
        result: body.ty.clone(),
        body,
        origin: Origin::Plain,
    });
    typer.session.resolved.routines.insert(function, id);
    if is_pending {
        typer
            .session
            .resolved
            .pending
            .insert(function, Pending::Routine(id));
    }
    Ok(function)
}
