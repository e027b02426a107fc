//! Checks the game's code of which no function is made: a generic or `inline` function that nobody
//! calls, a default that no call leaves out, a style that no effect has.
//!
//! An expanded function may be right for some types and wrong for others, so as it is written only
//! what no call could mend is an error: whatever depends on a type parameter is
//! [`Binding::Unknown`]. A function that is called has been checked for each call, and is checked
//! here only for an editor.

use std::rc::Rc;

use fuda_syntax::ast::{self, Body, Passing, Role, TypeKind};
use fuda_syntax::effects::Line;
use fuda_syntax::modules::{Handler, Verb};
use fuda_syntax::source::Span;

use super::{bodies, cards, effects};
use crate::infer::Typer;
use crate::infer::scope::Binding;
use crate::names::{Declared, Purpose, Routine, is_open};
use crate::report::{Checked, Reported};
use crate::session::Progress;
use crate::tree::{Expr, Kind, Make, Mutability, Type};

/// Checks the game's bodies that no call has, and those whose headings have errors.
pub fn check_bodies(typer: &mut Typer) {
    check_routines(typer, false);
    for handler in &typer.names.modules.strays {
        stray_handler(&mut typer.top(&handler.namespace), handler.syntax);
    }
}

fn check_routines(typer: &mut Typer, of_library: bool) {
    let expanded = typer.session.resolved.expanded.clone();
    for (id, routine) in typer.names.routines.iter().enumerate() {
        let has_function = matches!(typer.session.resolved.functions[id], Progress::Done(Ok(_)));
        let is_wanted = typer.names.in_library(routine.syntax.name.span) == of_library;
        if has_function || !is_wanted || typer.session.report.is_swamped() {
            continue;
        }
        let typer = &mut typer.top(&bodies::namespace_within(routine));
        if !expanded.contains(&id) {
            let _ = as_written(typer, id).map(|(parameters, body)| {
                typer
                    .session
                    .program
                    .function(routine.key.clone(), parameters, body)
            });
        } else if typer.session.index.is_some() {
            typer.attempt(|typer| as_written(typer, id));
        }
    }
}

/// A routine's parameters and its body, for any call.
fn as_written(typer: &mut Typer, id: usize) -> Checked<(Vec<usize>, Expr)> {
    let routine @ Routine {
        syntax,
        key,
        purpose,
        ..
    } = &typer.names.routines[id];
    let _ = typer.parameter_types(id);
    for name in &syntax.generics {
        typer.define(&name.text, name.span, Binding::Unknown);
    }
    let mut bindings = Vec::from_iter(
        syntax
            .parameters
            .iter()
            .map(|it| any_argument(typer, it, syntax.name.span)),
    );
    let mut implicit = |ty| {
        let local = typer.session.program.local(ty, Mutability::Fixed);
        Ok(Binding::Value(
            typer.session.program.read(local, syntax.name.span),
        ))
    };
    match purpose {
        Purpose::OfCard => bindings.insert(0, implicit(Type::Card)),
        Purpose::Test(_) => bindings.push(implicit(Type::Bool)),
        Purpose::Plain | Purpose::Step(_) => {}
    }
    let result = syntax
        .result
        .as_ref()
        .map(|ty| typer.ty(ty).unwrap_or(Type::Unknown));
    let mut parameters = Vec::new();
    for ((name, span), binding) in routine.parameter_names().zip(bindings) {
        if let Ok(Binding::Value(Expr {
            kind: Kind::Local(local),
            ..
        })) = binding
        {
            typer.session.program.locals[local].named = Some(span);
            parameters.push(local);
        }
        typer.define(name, span, binding.unwrap_or(Binding::Unknown));
    }
    typer.scope.name = Rc::from(key.as_str());
    let body = match (purpose, &syntax.body, result) {
        (Purpose::Test(needs), ..) => {
            typer.scope.exit = Some((Type::Bool, None));
            typer.step_needs(needs, syntax.name.span)
        }
        (_, Body::Short(value), None) => typer.expr(value, None)?,
        (_, Body::Block(body), None) if syntax.role != Role::Intercept => {
            typer.in_function(key, &Type::Nothing, body)?
        }
        (
            _,
            Body::Block(body)
            | Body::Short(body)
            | Body::Handlers {
                default: Some(body),
            },
            result,
        ) => typer.in_function(key, &result.unwrap_or(Type::Unknown), body)?,
        _ => return Err(Reported),
    };
    Ok((parameters, body))
}

/// What stands for whatever a call may pass, if all such values have one type.
fn any_argument<'a>(
    typer: &mut Typer<'_, 'a>,
    ast::Parameter { field, passing }: &'a ast::Parameter,
    span: Span,
) -> Checked<Binding> {
    let mut closed = |ty: &'a ast::Type| match is_open(ty, &|_| false) {
        true => {
            check_open_type(typer, ty);
            Err(Reported)
        }
        false => typer.ty(ty),
    };
    let ty = field.ty.as_ref().map(&mut closed);
    let (ty, mutability) = match passing {
        Passing::Value => (ty.ok_or(Reported)??, Mutability::Fixed),
        Passing::Variable => (ty.ok_or(Reported)??, Mutability::Variable),
        Passing::Lazy(item) => {
            let (item, result) = (closed(item)?, ty.unwrap_or(Ok(Type::Nothing))?);
            let it = typer.session.program.local(item, Mutability::Fixed);
            return Ok(Binding::Lazy(
                it,
                span.node(Kind::Block, result, [span.nothing()]),
            ));
        }
    };
    let local = typer.session.program.local(ty, mutability);
    Ok(Binding::Value(typer.session.program.read(local, span)))
}

/// Checks the names in a type that leaves a size open, such as `List<Play>`.
fn check_open_type<'a>(typer: &mut Typer<'_, 'a>, ty: &'a ast::Type) {
    let parts = match &ty.kind {
        _ if !is_open(ty, &|_| false) => return drop(typer.ty(ty)),
        TypeKind::Named { arguments, .. } => Vec::from_iter(arguments),
        TypeKind::Optional(inner) | TypeKind::Array(inner, _) => vec![&**inner],
        TypeKind::Callable(_, parameters, result) => {
            parameters.iter().chain(result.as_deref()).collect()
        }
        TypeKind::Error => Vec::new(),
    };
    parts
        .into_iter()
        .for_each(|part| check_open_type(typer, part));
}

fn stray_handler<'a>(typer: &mut Typer<'_, 'a>, handler: &'a Handler) {
    for name in &handler.parameters {
        typer.define(&name.text, name.span, Binding::Unknown);
    }
    let _ = typer.guard(handler.guard.as_ref(), &mut Vec::new(), handler.target.span);
    let _ = match &handler.verb {
        Verb::On(body) => typer.in_function(&handler.target.text, &Type::Nothing, body),
        Verb::Adjust(value) => {
            typer.define("it", value.span, Binding::Unknown);
            typer.skim(value)
        }
        Verb::Forbid {
            reason: Some(reason),
            ..
        } => typer.expect(reason, &Type::Text),
        _ => return,
    };
}

/// Checks what a game can be played without, so that the caller may make warnings of the errors.
pub fn check_the_rest(typer: &mut Typer) {
    let names = typer.names;
    for Routine {
        syntax, namespace, ..
    } in names
        .routines
        .iter()
        .filter(|it| !names.in_library(it.syntax.name.span))
    {
        let typer = &mut typer.top(namespace);
        for name in &syntax.generics {
            typer.define(&name.text, name.span, Binding::Unknown);
        }
        check_defaults(
            typer,
            syntax.parameters.iter().map(|parameter| &parameter.field),
        );
    }
    for declared in names
        .declarations
        .iter()
        .filter(|it| !names.in_library(it.span))
    {
        if let Declared::Record(fields) = declared.item {
            check_defaults(&mut typer.top(&declared.namespace), fields.iter());
        }
    }
    let (effects, mut idle) = (&names.chain.effects, names.chain.styles.clone());
    for effect in effects {
        idle.remove(&*effect.syntax.style.text);
        let has_needs = effect
            .syntax
            .lines
            .iter()
            .any(|line| matches!(line, Line::Need(_)));
        if has_needs && effects::is_mandatory(effect) && !names.in_library(effect.syntax.style.span)
        {
            effects::check_idle_needs(typer, effect);
        }
    }
    for item in names.items {
        if let ast::Item::Style(style) = item
            && idle.contains_key(&*style.name.text)
            && !names.in_library(style.span)
        {
            idle_style(&mut typer.top(&Rc::from("")), style);
        }
    }
}

fn check_defaults<'a>(typer: &mut Typer<'_, 'a>, fields: impl Iterator<Item = &'a ast::Field>) {
    for field in fields.filter(|field| field.value.is_some()) {
        if field.ty.as_ref().is_some_and(|ty| !is_open(ty, &|_| false)) {
            let _ = typer.initial_value(field);
        }
    }
}

fn idle_style<'a>(typer: &mut Typer<'_, 'a>, style: &'a fuda_syntax::effects::Style) {
    let head = &style.head;
    for name in ["this", "me", "event", "it"] {
        typer.define(name, style.name.span, Binding::Unknown);
    }
    let zones = head.zones.iter().flatten().map(|(zone, _)| zone);
    let causes = head.event.iter().map(|(.., causes)| causes);
    let values = style.values.iter().map(|(_, value)| value);
    for part in zones
        .chain(causes)
        .chain(values)
        .chain(&head.speed)
        .chain(&head.condition)
    {
        let _ = typer.skim(part);
    }
    for (name, _) in &style.values {
        let _ = cards::attribute_named(typer, name);
    }
}

#[cfg(test)]
mod tests {
    use fuda_std::{LIBRARIES, Library, PRELUDE};
    use fuda_syntax::source::{Files, Source};

    use super::*;
    use crate::report::Report;
    use crate::session::Session;
    use crate::{declare, load, names};

    /// A game checks only what it uses of the library, so this is where the rest is.
    #[test]
    fn the_library_has_no_error_as_it_is_written() {
        let named = LIBRARIES.iter().filter(|library| library.name != PRELUDE);
        let (duel, others) =
            named.partition(|it| it.name.starts_with("duel") || it.name == "chains");
        assert_sound(duel);
        assert_sound(others);
    }

    fn assert_sound(libraries: Vec<&Library>) {
        let used = libraries.iter();
        let uses = String::from_iter(used.map(|library| format!("use {}\n", library.name)));
        let sources = [Source::new(
            "g.fuda",
            format!("game g {{ seats 2; cards 128 }}\n{uses}first rule begin {{}}"),
        )];
        let (mut files, mut report) = (Files::default(), Report::default());
        let items = load::load(&sources, LIBRARIES, &mut files, &mut report);
        let names = names::collect(&files, &items, &mut report);
        let mut session = Session::new(&names, report, None);
        declare::check(&names, &mut session);
        let functions = session.program.functions.len();
        check_routines(
            &mut Typer::new(&names, &mut session, &declare::PROVIDERS),
            true,
        );
        assert!(session.program.functions.len() > functions);
        let problems = session.report.finish();
        assert!(
            problems.is_empty(),
            "{}",
            fuda_syntax::diagnostic::Diagnostics::new(&files, problems)
        );
    }
}
