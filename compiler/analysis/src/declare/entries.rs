//! Constants, records, and the dictionary: `var` and `computed` entries.

use fuda_core::pack::{Scope, Visibility};
use fuda_syntax::ast;
use fuda_syntax::diagnostic::Problem;
use fuda_syntax::source::Span;

use crate::infer::Typer;
use crate::report::Checked;
use crate::session::{Meaning, Progress};
use crate::tree::{Entry, Kind, Make, Mutability, Type};

pub fn entry<'a>(
    typer: &mut Typer<'_, 'a>,
    declaration: usize,
    entry: &'a ast::Entry,
    key: String,
) -> Checked<Meaning> {
    let ast::Entry {
        field,
        scope,
        visibility,
        is_computed,
    } = entry;
    let span = field.name.span;
    if *visibility == ast::Visibility::Private && *scope == ast::Scope::Global {
        let problem = Problem::error(span, "a private entry belongs to a seat or a card");
        return typer.fail(problem.help("add `per seat`, or make it `secret`"));
    }
    let initial = if *is_computed {
        span.zero(typer.declared_type(field)?)
    } else {
        let value = typer.initial_value(field)?;
        // Its type is enough for the code that uses it.
        let stand_in = span.node(Kind::Error, value.ty.clone(), []);
        typer.constant(value).unwrap_or(stand_in)
    };
    let (id, ty) = (typer.session.program.entries.len(), initial.ty.clone());
    let entry = Entry {
        key,
        span,
        ty,
        scope: match scope {
            ast::Scope::Global => Scope::Global,
            ast::Scope::Seat => Scope::Seat,
            ast::Scope::Card => Scope::Card,
        },
        visibility: match visibility {
            ast::Visibility::Public => Visibility::Public,
            ast::Visibility::Private => Visibility::Private,
            ast::Visibility::Secret => Visibility::Secret,
        },
        initial,
        computed: None,
        is_for_tests: false,
    };
    typer.session.program.entries.push(entry);
    if *is_computed {
        computed(typer, declaration, id, field)?;
    }
    Ok(Meaning::Entry(id))
}

fn computed<'a>(
    typer: &mut Typer<'_, 'a>,
    declaration: usize,
    id: usize,
    field: &'a ast::Field,
) -> Checked<()> {
    let Entry {
        key,
        span,
        ty,
        scope,
        ..
    } = &typer.session.program.entries[id];
    let (key, span, ty, scope) = (key.clone(), *span, ty.clone(), *scope);
    let Some(value) = &field.value else {
        return typer.error(span, "a computed entry needs `= expression`");
    };

    let owner = match scope {
        Scope::Seat => vec![typer.bind("it", span, Type::Seat, Mutability::Fixed)],
        Scope::Card => vec![typer.bind("it", span, Type::Card, Mutability::Fixed)],
        _ => vec![],
    };
    let function = typer.session.program.function(
        key.clone(),
        owner,
        span.node(Kind::Undefined, ty.clone(), []),
    );
    // It is known from here on, so that its own expression may read it for another owner.
    typer.session.program.entries[id].computed = Some(function);
    typer.session.resolved.meanings[declaration] = Progress::Done(Ok(Meaning::Entry(id)));
    let body = typer
        .in_function(&key, &ty, value)
        .unwrap_or_else(|_| span.node(Kind::Error, ty, []));
    typer.session.program.functions[function].body = body.pure("a computed entry");
    Ok(())
}

pub fn named_constant<'a>(typer: &mut Typer<'_, 'a>, field: &'a ast::Field) -> Checked<Meaning> {
    if field.value.is_none() {
        return typer.error(field.name.span, "a constant needs a value");
    }
    let value = typer.initial_value(field)?;
    let value = typer.constant(value)?;
    if !value
        .ty
        .holds(|ty| matches!(ty, Type::Array(..) | Type::List(..) | Type::Map(..)))
    {
        return Ok(Meaning::Value(value));
    }
    let table = value.span.node(
        Kind::Table(typer.session.program.tables.len()),
        value.ty.clone(),
        [],
    );
    typer.session.program.tables.push(value);
    Ok(Meaning::Value(table))
}

pub fn record<'a>(
    typer: &mut Typer<'_, 'a>,
    span: Span,
    fields: &'a [ast::Field],
    key: String,
) -> Checked<Meaning> {
    if fields.is_empty() {
        return typer.unknown(&key, |_| {
            Problem::error(span, "a record needs at least one field")
        });
    }
    let ty = Type::record(&key, typer.typed_fields(fields)?);

    typer.within_limits(ty, span).map(Meaning::Type)
}
