//! Queries: how `adjust`, `allow` and `forbid` make one value.

use std::collections::{HashMap, HashSet};

use fuda_syntax::ast::{self, Body};
use fuda_syntax::diagnostic::Problem;
use fuda_syntax::modules::Verb;

use super::hooks;
use super::hooks::{FLAGS, set_flags};
use crate::infer::Typer;
use crate::infer::scope::Binding;
use crate::names::Attached;
use crate::report::{Checked, Reported};
use crate::tree::{Builtin, Expr, Kind, Make, Mutability, Origin, Type};

/// The flag of a `forbid` that nothing overrides.
const FINAL: i32 = 1;

/// A query's handlers, after all have had their say.
pub struct Verdict<'a> {
    pub handlers: &'a [Attached<'a>],
    /// For each handler that is a `forbid`, its flag.
    pub flags: Vec<i32>,
    pub statements: Vec<Expr>,
    /// What the query gives if nothing forbids it.
    pub value: Expr,
    /// The flags of each `forbid` that holds, and of each that is overridden.
    pub forbidden: Expr,
    pub overridden: Expr,
}

/// The kinds and modules that an `allow` overrides.
fn overrides<'a>(allow: &Attached<'a>) -> &'a [ast::Name] {
    match &allow.syntax.verb {
        Verb::Allow { overriding } => overriding,
        _ => &[],
    }
}

/// The names by which a `forbid` can be overridden: its kind and its module.
fn kinds<'h>(forbid: &'h Attached) -> Vec<&'h str> {
    let Verb::Forbid { kind, .. } = &forbid.syntax.verb else {
        return Vec::new();
    };
    kind.iter()
        .map(|kind| kind.text.as_str())
        .chain(forbid.module.map(|_| &*forbid.namespace))
        .collect()
}

/// The body of a hook or query, whose parameters are bound already.
pub fn handled_body(typer: &mut Typer, routine: usize, function: usize) -> Checked {
    let (syntax, span) = (
        typer.names.routines[routine].syntax,
        typer.session.program.functions[function].span,
    );
    let arguments: Vec<_> = typer.session.program.functions[function]
        .parameters
        .iter()
        .map(|&local| typer.session.program.read(local, span))
        .collect();
    typer.scope.name = typer.names.routines[routine].key.as_str().into();
    typer.session.program.functions[function].origin = Origin::Dispatch;
    if matches!(syntax.body, Body::Handlers { default: None }) {
        return hooks::hook_body(typer, routine, &arguments);
    }
    let label = typer.session.program.label();
    let Verdict {
        flags,
        statements,
        mut value,
        forbidden,
        overridden,
        ..
    } = verdict(typer, routine, &arguments, Some(label))?;
    if flags.iter().any(|&flag| flag != FINAL) {
        let lifted = span.op(Builtin::And, Type::Int, [forbidden.clone(), overridden]);
        value = span.and(
            span.op(Builtin::Equal, Type::Bool, [lifted, forbidden]),
            value,
        );
    }
    Ok(span
        .node(
            Kind::Label(label),
            value.ty.clone(),
            [span.block(statements, value)],
        )
        .pure("a query"))
}

/// A `forbid` that nothing overrides leaves `exit` with false, if there is one.
pub fn verdict<'a>(
    typer: &mut Typer<'_, 'a>,
    routine: usize,
    arguments: &[Expr],
    exit: Option<usize>,
) -> Checked<Verdict<'a>> {
    let (syntax, handlers, mut statements) = (
        typer.names.routines[routine].syntax,
        typer.names.handlers_of(routine),
        Vec::new(),
    );
    let (
        Body::Handlers {
            default: Some(default),
        },
        Some(result),
    ) = (&syntax.body, &syntax.result)
    else {
        return Err(Reported);
    };
    let (span, result) = (syntax.name.span, typer.ty(result)?);
    let default = typer.scoped(|typer| {
        for ((name, span), value) in typer.names.routines[routine]
            .parameter_names()
            .zip(arguments)
        {
            typer.define(name, span, Binding::Value(value.clone()));
        }
        typer.expect(default, &result)
    })?;
    let flags = forbid_flags(typer, handlers)?;
    let is_changed = handlers
        .iter()
        .any(|handler| !matches!(handler.syntax.verb, Verb::Forbid { .. }));
    let has_flags = flags.iter().any(|&flag| flag != FINAL);
    let starts = [
        (default, is_changed),
        (span.int(0), has_flags),
        (span.int(0), has_flags),
    ];
    let [value, forbidden, overridden] = starts.map(|(start, is_assigned)| {
        let mutability = if is_assigned {
            Mutability::Scratch
        } else {
            Mutability::Fixed
        };
        typer
            .session
            .program
            .keep(start, mutability, &mut statements)
    });
    let mut masks = HashMap::<&str, i32>::new();
    for (forbid, flag) in handlers.iter().zip(&flags) {
        for kind in kinds(forbid) {
            *masks.entry(kind).or_default() |= flag;
        }
    }
    let mut cases = Vec::new();
    for (handler, &flag) in handlers.iter().zip(&flags) {
        let span = handler.syntax.target.span;
        let code = hooks::guarded(typer, handler, arguments, |typer| {
            match &handler.syntax.verb {
                Verb::Adjust(adjusted) => {
                    typer.define("it", adjusted.span, Binding::Value(value.clone()));
                    Ok(span.assign(value.clone(), typer.expect(adjusted, &result)?))
                }
                _ if result != Type::Bool => {
                    let problem = Problem::error(
                        span,
                        format!(
                            "`{}` gives a `{result}`, so it cannot be allowed or forbidden",
                            syntax.name.text
                        ),
                    );
                    typer.fail(
                        problem.help(format!("change it with `adjust {} => …`", syntax.name.text)),
                    )
                }
                Verb::Forbid { reason, .. } => {
                    reason
                        .iter()
                        .try_for_each(|reason| typer.expect(reason, &Type::Text).map(drop))?;
                    Ok(match (flag, exit) {
                        (FINAL, Some(exit)) => {
                            span.node(Kind::Break(exit), Type::Never, [span.bool(false)])
                        }
                        (FINAL, None) => span.nothing(),
                        _ => set_flags(&forbidden, span.int(flag)),
                    })
                }
                _ => {
                    let mask = overrides(handler)
                        .iter()
                        .fold(0, |mask, kind| mask | masks[kind.text.as_str()]);
                    let lift = (mask != 0).then(|| set_flags(&overridden, span.int(mask)));
                    Ok(span.block(
                        Vec::from_iter(lift),
                        span.assign(value.clone(), span.bool(true)),
                    ))
                }
            }
        });
        cases.push((handler.module, code));
    }
    statements.push(hooks::dispatch(typer, cases, span)?);
    Ok(Verdict {
        handlers,
        flags,
        statements,
        value,
        forbidden,
        overridden,
    })
}

fn forbid_flags(typer: &mut Typer, handlers: &[Attached]) -> Checked<Vec<i32>> {
    let (overriding, known): (Vec<_>, HashSet<_>) = (
        handlers.iter().flat_map(overrides).collect(),
        handlers.iter().flat_map(kinds).collect(),
    );
    if let Some(ast::Name { text, span }) = overriding
        .iter()
        .find(|kind| !known.contains(kind.text.as_str()))
    {
        let problem = Problem::error(
            *span,
            format!("this query has no `forbid` of the kind or module `{text}`"),
        );
        return typer.fail(
            problem
                .help(format!("a `forbid … as {text}` would be one"))
                .suggest(text, known),
        );
    }
    for ast::Name { text, span } in &overriding {
        if let Some(module) = typer.names.find_module(text) {
            typer.refer(*span, text, typer.names.modules.declared[module].name.span);
        }
    }
    let overridden: HashSet<_> = overriding.iter().map(|kind| kind.text.as_str()).collect();
    let mut used = 0;
    let flags = handlers.iter().map(|handler| {
        if !kinds(handler).iter().any(|kind| overridden.contains(kind)) {
            return Ok(FINAL);
        }
        used += 1;
        if used >= FLAGS {
            return typer.error(
                handler.syntax.target.span,
                format!(
                    "at most {} of a query's `forbid`s can be overridden",
                    FLAGS - 1
                ),
            );
        }
        Ok(1 << used)
    });
    flags.collect()
}
