//! Hooks, and what they share with queries. Each is one function that holds the guards of all its
//! handlers. The engine lists the handlers that are on, and the function picks their code by
//! number, so a module that is off is never looked at.

use fuda_syntax::ast;
use fuda_syntax::modules::{Handler, Verb};
use fuda_syntax::source::Span;

use crate::infer::Typer;
use crate::infer::scope::Binding;
use crate::names::{Attached, qualified};
use crate::report::{Checked, Reported};
use crate::tree::{Builtin, Expr, Kind, Make, Mutability, Origin, Type, Walk};

/// How many flags are kept in a word. The sign bit is left alone, as it makes "none".
pub const FLAGS: usize = 31;

/// How many handlers a hook may have. Their flags have to fit in its frame.
const HANDLERS: usize = 4096;

/// Each handler's module and code.
type Cases = Vec<(Option<usize>, Checked)>;

/// What faults and `fuda sim` call a handler's functions. The hook's own has the bare name.
fn key_of(handler: &Attached) -> String {
    match (&*handler.namespace, &handler.syntax.target.text) {
        ("", target) => format!("on {target}"),
        (namespace, target) => qualified(namespace, target),
    }
}

fn is_apt_to_fault(node: &Expr) -> bool {
    matches!(
        node.kind,
        Kind::Fail(..) | Kind::Item | Kind::Op(Builtin::Div | Builtin::Mod | Builtin::CheckIndex)
    )
}

fn any_of(tests: impl Iterator<Item = Expr>, span: Span) -> Option<Expr> {
    tests.reduce(|any, more| span.or(any, more))
}

/// Whether `flags` has any bit of `mask`.
pub fn has_flag(flags: &Expr, mask: Expr) -> Expr {
    let span = mask.span;
    span.op(
        Builtin::Unequal,
        Type::Bool,
        [
            span.op(Builtin::And, Type::Int, [mask, flags.clone()]),
            span.int(0),
        ],
    )
}

pub fn set_flags(flags: &Expr, mask: Expr) -> Expr {
    let span = mask.span;
    span.assign(
        flags.clone(),
        span.op(Builtin::Or, Type::Int, [flags.clone(), mask]),
    )
}

/// A context for part of a handler, with its names for `arguments`.
pub fn in_handler<'t, 'a>(
    typer: &'t mut Typer<'_, 'a>,
    handler: &Attached<'a>,
    arguments: &[Expr],
) -> Typer<'t, 'a> {
    let mut inner = typer.inner(&handler.namespace);
    for (name, value) in handler.syntax.parameters.iter().zip(arguments) {
        inner.define(&name.text, name.span, Binding::Value(value.clone()));
    }
    inner
}

/// Code that does `then` if the handler's guard holds. `then` sees what the guard binds.
pub fn guarded<'a>(
    typer: &mut Typer<'_, 'a>,
    handler: &Attached<'a>,
    arguments: &[Expr],
    then: impl FnOnce(&mut Typer<'_, 'a>) -> Checked,
) -> Checked {
    let (span, mut declarations) = (handler.syntax.target.span, Vec::new());
    let typer = &mut in_handler(typer, handler, arguments);
    let Some(guard) = &handler.syntax.guard else {
        return then(typer);
    };
    let (holds, then) = (typer.condition(guard, &mut declarations), then(typer));
    let mut holds = holds?.pure("a guard");
    if declarations.is_empty() && holds.any(&mut is_apt_to_fault) {
        holds = set_apart(typer, handler, arguments, holds);
    }
    Ok(span.block(declarations, span.when(holds, then?)))
}

/// A call of a new function that is `guard`, so that a fault there names the module's file.
fn set_apart(typer: &mut Typer, handler: &Attached, arguments: &[Expr], guard: Expr) -> Expr {
    let local = |argument: &Expr| match argument.kind {
        Kind::Local(local) => Some(local),
        _ => None,
    };
    let (key, span) = (key_of(handler), guard.span);
    let function =
        typer
            .session
            .program
            .function(key, arguments.iter().filter_map(local).collect(), guard);
    typer.session.program.functions[function].origin = Origin::Handler;
    span.node(Kind::Call(function), Type::Bool, arguments)
}

/// Code that runs the cases of the game itself, then those of the modules that are on, in order.
pub fn dispatch(typer: &mut Typer, cases: Cases, span: Span) -> Checked {
    let case = typer.session.program.local(Type::Int, Mutability::Fixed);
    dispatch_where(typer, &[], case, cases, span)
}

/// The same, for the cases that pass their test, if there are `tests`: one for each [`FLAGS`]
/// cases. All the code may read the local `case`.
fn dispatch_where(
    typer: &mut Typer,
    tests: &[Expr],
    case: usize,
    cases: Cases,
    span: Span,
) -> Checked {
    let (modules, code): (Vec<_>, Vec<_>) = cases.into_iter().unzip();
    let mut code = code.into_iter().collect::<Checked<Vec<_>>>()?;
    if modules.iter().all(|module| *module == modules[0]) {
        let each = code.into_iter().zip(0..).map(|(code, number)| {
            let test = tests.get(number as usize / FLAGS).cloned();
            span.statement(
                Kind::Block,
                [
                    span.statement(Kind::Let(case), [span.int(number)]),
                    span.when(test.unwrap_or_else(|| span.bool(true)), code),
                ],
            )
        });
        let all = span.statement(Kind::Block, each.collect::<Vec<_>>());
        return Ok(match modules.first() {
            Some(&Some(module)) => span.when(
                span.op(Builtin::ModuleOn, Type::Bool, [span.int(module as i32)]),
                all,
            ),
            _ => all,
        });
    }
    let lists = &mut typer.session.program.handlers;
    let list = *typer
        .session
        .resolved
        .handler_lists
        .entry(modules)
        .or_insert_with_key(|modules| {
            lists.push(modules.clone());
            lists.len() - 1
        });
    let numbers = (0..code.len() as i32).map(|number| vec![number]).collect();
    code.insert(0, typer.session.program.read(case, span));
    code.push(span.nothing());
    let test = any_of(tests.iter().cloned(), span).unwrap_or_else(|| span.bool(true));
    let body = span.when(test, span.statement(Kind::Switch(numbers), code));
    Ok(span.statement(Kind::For(case, Walk::Handlers(list as u16)), [body]))
}

/// The body of a hook. It judges every guard, then runs the handlers whose guards held, and
/// gives whether there was any.
pub fn hook_body(typer: &mut Typer, routine: usize, arguments: &[Expr]) -> Checked {
    let (handlers, span, mut statements) = (
        typer.names.handlers_of(routine),
        typer.names.routines[routine].syntax.name.span,
        Vec::new(),
    );
    if let Some(extra) = handlers.get(HANDLERS) {
        return typer.error(
            extra.syntax.target.span,
            format!("a hook may have {HANDLERS} handlers at most"),
        );
    }
    if let [only] = handlers {
        let (label, call) = (
            typer.session.program.label(),
            handler_call(typer, only, arguments),
        );
        let fire = guarded(typer, only, arguments, |_| {
            Ok(span.block(
                [call?],
                span.node(Kind::Break(label), Type::Never, [span.bool(true)]),
            ))
        });
        let body = span.block(
            [dispatch(typer, vec![(only.module, fire)], span)?],
            span.bool(false),
        );
        return Ok(span.node(Kind::Label(label), Type::Bool, [body]));
    }
    let flags: Vec<_> = handlers
        .chunks(FLAGS)
        .map(|_| {
            typer
                .session
                .program
                .keep(span.int(0), Mutability::Scratch, &mut statements)
        })
        .collect();
    let case = typer.session.program.local(Type::Int, Mutability::Fixed);
    let number = typer.session.program.read(case, span);
    let flag_in = |word: usize| {
        let bit = match word {
            0 => number.clone(),
            _ => span.op(
                Builtin::Sub,
                Type::Int,
                [number.clone(), span.int((word * FLAGS) as i32)],
            ),
        };
        span.op(Builtin::ShiftUp, Type::Int, [span.int(1), bit])
    };
    let (mut guards, mut bodies) = (Vec::new(), Vec::new());
    for (index, handler) in handlers.iter().enumerate() {
        let mark = set_flags(&flags[index / FLAGS], flag_in(index / FLAGS));
        guards.push((
            handler.module,
            guarded(typer, handler, arguments, |_| Ok(mark)),
        ));
        bodies.push((handler.module, handler_call(typer, handler, arguments)));
    }
    let marked = flags
        .iter()
        .enumerate()
        .map(|(word, flags)| has_flag(flags, flag_in(word)));
    let bodies = dispatch_where(typer, &marked.collect::<Vec<_>>(), case, bodies, span);
    statements.push(dispatch_where(typer, &[], case, guards, span)?);
    let is_set = |flags: Expr| span.op(Builtin::Unequal, Type::Bool, [flags, span.int(0)]);
    let any = any_of(flags.into_iter().map(is_set), span).unwrap_or_else(|| span.bool(false));
    Ok(span.block(
        statements,
        span.branch(
            any,
            span.block([bodies?], span.bool(true)),
            span.bool(false),
        ),
    ))
}

/// A call of a new function that is the handler's body.
fn handler_call<'a>(
    typer: &mut Typer<'_, 'a>,
    handler: &Attached<'a>,
    arguments: &[Expr],
) -> Checked {
    let Handler {
        target,
        parameters: names,
        verb: Verb::On(body),
        ..
    } = handler.syntax
    else {
        return Err(Reported);
    };
    let key = key_of(handler);
    let (function, arguments): (_, Vec<_>) = {
        let typer = &mut typer.top(&handler.namespace);
        let bind = |(name, value): (&'a ast::Name, &Expr)| {
            (
                typer.bind(&name.text, name.span, value.ty.clone(), Mutability::Fixed),
                value.clone(),
            )
        };
        let bound: Vec<_> = names.iter().zip(arguments).map(bind).collect();
        let body = typer.in_function(&key, &Type::Nothing, body)?;
        // Often only the guard needs them.
        let (parameters, arguments) = bound
            .into_iter()
            .filter(|(local, _)| body.mentions(*local))
            .unzip();
        (
            typer
                .session
                .program
                .function(key, parameters, body.typed(Type::Nothing)),
            arguments,
        )
    };
    // As a function of its own, it gives a fault the module's name and line.
    typer.session.program.functions[function].origin = Origin::Handler;
    Ok(target.span.statement(Kind::Call(function), arguments))
}
