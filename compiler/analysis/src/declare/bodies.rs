//! The bodies of functions and rule cards, which are checked last, or when a constant needs them.

use std::rc::Rc;

use fuda_syntax::ast::{Body, Role};

use super::{effects, queries};
use crate::infer::Typer;
use crate::infer::scope::Binding;
use crate::names::{Purpose, Routine};
use crate::report::Checked;
use crate::session::Pending;
use crate::tree::{Function, Kind, Make, Native};

/// A rule card's own entries need no prefix in its body.
pub fn namespace_within(routine: &Routine) -> Rc<str> {
    match routine.syntax.items.is_empty() {
        true => routine.namespace.clone(),
        false => Rc::from(routine.key.as_str()),
    }
}

pub fn check_pending(typer: &mut Typer, function: usize) {
    match typer.session.resolved.pending.remove(&function) {
        None => {}
        Some(Pending::Effect(effect, functions)) => {
            effects::effect_bodies(typer, effect, functions)
        }
        Some(Pending::Routine(routine)) => {
            let namespace = namespace_within(&typer.names.routines[routine]);
            let body = routine_body(&mut typer.top(&namespace), routine, function);
            let function = &mut typer.session.program.functions[function];
            function.body = body
                .unwrap_or_else(|_| function.span.node(Kind::Error, function.result.clone(), []));
        }
    }
}

/// Checks all that are pending, and those that they bring in.
pub fn check_all(typer: &mut Typer) {
    let mut function = 0;
    while function < typer.session.program.functions.len() {
        check_pending(typer, function);
        function += 1;
    }
}

fn routine_body(typer: &mut Typer, id: usize, function: usize) -> Checked {
    let routine @ Routine {
        syntax,
        key,
        purpose,
        ..
    } = &typer.names.routines[id];
    let (Body::Block(body) | Body::Short(body)) = &syntax.body else {
        return queries::handled_body(typer, id, function);
    };
    let Function {
        parameters,
        result,
        span,
        ..
    } = &typer.session.program.functions[function];
    let (parameters, result, span) = (parameters.clone(), result.clone(), *span);
    for ((name, at), local) in routine.parameter_names().zip(parameters) {
        typer.define(
            name,
            at,
            Binding::Value(typer.session.program.read(local, at)),
        );
    }
    if let Purpose::Test(needs) = purpose {
        (typer.scope.name, typer.scope.exit) = (Rc::from(key.as_str()), Some((result, None)));
        return Ok(typer.step_needs(needs, span));
    }
    let body = typer.in_function(key, &result, body)?;
    Ok(match syntax.role {
        Role::Intercept => body.pure("`intercept`"),
        _ if syntax.is_checkpoint => body
            .span
            .block([span.statement(Kind::Native(Native::Checkpoint), [])], body),
        _ => body,
    })
}
