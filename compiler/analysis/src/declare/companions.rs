//! The functions that come with each query: `explain`, `might_allow` and `might_change`.

use fuda_syntax::ast::{self, ExprKind, Operator};
use fuda_syntax::modules::Verb;
use fuda_syntax::source::Span;

use super::hooks::has_flag;
use super::queries::Verdict;
use super::{hooks, queries};
use crate::infer::Typer;
use crate::names::Routine;
use crate::report::Checked;
use crate::session::Companion;
use crate::tree::{Expr, Kind, Label, Make, Message, Mutability, Negate, Origin, Type};

/// The parts of `a and b and c`.
fn conjuncts<'a>(condition: &'a ast::Expr, parts: &mut Vec<&'a ast::Expr>) {
    match &condition.kind {
        ExprKind::Binary(Operator::And, left, right) => [left, right]
            .into_iter()
            .for_each(|side| conjuncts(side, parts)),
        _ => parts.push(condition),
    }
}

/// Refuses with the reason of the first `forbid` that keeps the query from being true.
fn explanation(typer: &mut Typer, routine: usize, arguments: &[Expr], span: Span) -> Checked {
    let Verdict {
        handlers,
        flags,
        statements,
        value,
        overridden,
        ..
    } = queries::verdict(typer, routine, arguments, None)?;
    let mut cases = Vec::new();
    for (handler, flag) in handlers.iter().zip(flags) {
        let Verb::Forbid { reason, .. } = &handler.syntax.verb else {
            continue;
        };
        let span = handler.syntax.target.span;
        let refusal = hooks::guarded(typer, handler, arguments, |typer| {
            match (reason, handler.module) {
                (Some(reason), _) => typer.refuse(reason),
                (None, Some(_)) => {
                    let message = module_as_reason(typer, &handler.namespace);
                    Ok(typer.refusal(span.node(Kind::Message(message), Type::Text, [])))
                }
                (None, None) => Ok(span.nothing()),
            }
        });
        cases.push((
            handler.module,
            refusal
                .map(|refusal| span.when(span.not(has_flag(&overridden, span.int(flag))), refusal)),
        ));
    }
    Ok(span.block(
        statements,
        span.when(value, hooks::dispatch(typer, cases, span)?),
    ))
}

/// A message that gives a module's name and help text, for a `forbid` with no reason.
fn module_as_reason(typer: &mut Typer, module: &str) -> usize {
    if let Some(&known) = typer.session.messages.reasons.get(module) {
        return known;
    }
    let (key, id) = (
        format!("{module}.forbids"),
        typer.session.program.messages.len(),
    );
    typer.session.messages.reasons.insert(module.to_owned(), id);
    let named = Label {
        text: vec![module.to_owned()],
        help: vec![String::new()],
    };
    let Label { text, help } = typer.session.program.labels.get(module).unwrap_or(&named);
    let join = |(text, help): (&String, &String)| {
        if help.is_empty() {
            text.clone()
        } else {
            format!("{text}: {help}")
        }
    };
    let text = text
        .iter()
        .zip(help)
        .map(|parts| join(parts).replace('{', "{{").replace('}', "}}"))
        .collect();
    typer
        .session
        .messages
        .by_key
        .entry(key.clone())
        .or_insert(id);
    typer.session.program.messages.push(Message {
        key,
        parameters: Vec::new(),
        label: Label {
            text,
            help: Vec::new(),
        },
    });
    id
}

/// Whether a handler could apply, whatever the first argument is. Of each guard, it judges the
/// conditions before the first that needs that argument.
fn might_apply(
    typer: &mut Typer,
    routine: usize,
    arguments: &[Expr],
    with_forbids: bool,
    span: Span,
) -> Checked {
    let needs_first = |code: &Expr| {
        arguments
            .first()
            .is_some_and(|first| code.any(&mut |node| node.kind == first.kind))
    };
    let (label, mut cases) = (typer.session.program.label(), Vec::new());
    for handler in typer
        .names
        .handlers_of(routine)
        .iter()
        .filter(|handler| with_forbids || !matches!(handler.syntax.verb, Verb::Forbid { .. }))
    {
        let (mut parts, mut declarations, mut holds) = (Vec::new(), Vec::new(), span.bool(true));
        handler
            .syntax
            .guard
            .iter()
            .for_each(|guard| conjuncts(guard, &mut parts));
        let typer = &mut hooks::in_handler(typer, handler, arguments);
        for part in parts {
            let part = typer.condition(part, &mut declarations)?;
            if needs_first(&part) {
                break;
            }
            holds = span.and(holds, part);
        }
        let leave = span.node(Kind::Break(label), Type::Never, [span.bool(true)]);
        cases.push((
            handler.module,
            Ok(span.block(declarations, span.when(holds, leave))),
        ));
    }
    Ok(span.node(
        Kind::Label(label),
        Type::Bool,
        [span.block([hooks::dispatch(typer, cases, span)?], span.bool(false))],
    ))
}

/// The function that is this `companion` of a query. It is made when it is first called for.
pub fn companion(typer: &mut Typer, routine: usize, companion: Companion) -> Checked<usize> {
    if let Some(&function) = typer.session.resolved.companions.get(&(routine, companion)) {
        return Ok(function);
    }
    let (name, result, origin, left_out) = match companion {
        Companion::Explain => ("explain", Type::Nothing, Origin::Handler, 0),
        Companion::MightAllow => ("might_allow", Type::Bool, Origin::Dispatch, 1),
        Companion::MightChange => ("might_change", Type::Bool, Origin::Dispatch, 1),
    };
    let Routine {
        syntax,
        key,
        namespace,
        ..
    } = &typer.names.routines[routine];
    let (span, types, program) = (
        syntax.name.span,
        typer.parameter_types(routine)?,
        &mut typer.session.program,
    );
    let locals = Vec::from_iter(
        types
            .iter()
            .flatten()
            .map(|ty| program.local(ty.clone(), Mutability::Fixed)),
    );
    let arguments = Vec::from_iter(locals.iter().map(|&local| program.read(local, span)));
    let parameters = locals.into_iter().skip(left_out).collect();
    let function = program.function(
        format!("{key}.{name}"),
        parameters,
        span.node(Kind::Undefined, result, []),
    );
    program.functions[function].origin = origin;
    typer
        .session
        .resolved
        .companions
        .insert((routine, companion), function);
    let typer = &mut typer.top(namespace);
    let body = match companion {
        Companion::Explain => explanation(typer, routine, &arguments, span),
        _ => might_apply(
            typer,
            routine,
            &arguments,
            companion == Companion::MightChange,
            span,
        ),
    };
    typer.session.program.functions[function].body = body?.pure("a query");
    Ok(function)
}
