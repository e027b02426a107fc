//! Refuses two declarations that would give `name` or `x.name` two meanings.
//!
//! Empty brackets may be left out of a call, so a function clashes with a value of its name if it
//! needs no argument, and with a field, entry or attribute if it needs only their owner.

use fuda_syntax::ast::{self, Role};
use fuda_syntax::diagnostic::Problem;
use fuda_syntax::source::Span;

use crate::infer::Typer;
use crate::names::{Declaration, Declared, Names, Purpose};
use crate::report::Checked;
use crate::tree::Type;

pub fn check_clashes(typer: &mut Typer) {
    for (id, routine) in typer.names.routines.iter().enumerate() {
        if matches!(routine.purpose, Purpose::Plain | Purpose::Step(_)) {
            let _ = check_function_name(&mut typer.top(&routine.namespace), id);
        }
    }
    for id in 0..typer.names.declarations.len() {
        let Declaration {
            key, item, span, ..
        } = &typer.names.declarations[id];
        if matches!(item, Declared::Entry(entry) if entry.scope == ast::Scope::Card)
            && let Some(&attribute) = typer.names.symbols.get(&format!(".{key}"))
        {
            let (key, other) = (key.clone(), typer.names.declarations[attribute].span);
            let _ = clash(typer, &key, *span, other, "card.");
        }
    }
}

fn check_function_name(typer: &mut Typer, routine: usize) -> Checked<()> {
    let syntax = typer.names.routines[routine].syntax;
    let ast::Name { text: name, span } = &syntax.name;
    let mut parameters = syntax.parameters.iter();
    let needed = parameters.rposition(|parameter| parameter.field.value.is_none());
    if !matches!(syntax.role, Role::Function | Role::Inline)
        || syntax.is_internal
        || needed > Some(0)
    {
        return Ok(());
    }
    let declared = |id: Option<&usize>| {
        id.map(|&id| {
            (
                &typer.names.declarations[id].item,
                typer.names.declarations[id].span,
            )
        })
    };
    let (symbol, attribute) = (
        declared(Names::look_up(
            &typer.names.symbols,
            &typer.scope.namespace,
            name,
        )),
        declared(typer.names.symbols.get(&format!(".{name}"))),
    );
    if let (None, Some((item, other))) = (needed, symbol)
        && !matches!(item, Declared::Rule(_) | Declared::Module(_))
    {
        clash(typer, name, *span, other, "")?;
    }
    // What a game leaves unused of the library is never checked.
    let mut rivals = symbol.iter().chain(&attribute);
    if typer.names.in_library(*span) && rivals.all(|(_, other)| typer.names.in_library(*other)) {
        return Ok(());
    }
    let entry = |scope| match symbol {
        Some((Declared::Entry(entry), other)) if entry.scope == scope => Some(other),
        _ => None,
    };
    let (other, owner) = match typer.parameter_types(routine)?.first() {
        Some(Some(Type::Seat)) => (entry(ast::Scope::Seat), "seat."),
        Some(Some(Type::Card | Type::Face)) if name == "number" && attribute.is_none() => {
            let problem = Problem::error(*span, "`number` is a built-in attribute");
            return typer.fail(problem.help("choose another name"));
        }
        Some(Some(Type::Card | Type::Face)) => {
            let attribute = attribute.map(|(_, other)| other);
            (entry(ast::Scope::Card).or(attribute), "card.")
        }
        Some(Some(Type::Record(record))) => {
            let mut names = typer.names.record(&record.name).0.iter().map(|it| &it.name);
            let field = names.find(|field| field.text == *name);
            (field.map(|field| field.span), "x.")
        }
        _ => return Ok(()),
    };
    other.map_or(Ok(()), |other| clash(typer, name, *span, other, owner))
}

fn clash(typer: &mut Typer, name: &str, span: Span, other: Span, owner: &str) -> Checked<()> {
    if typer.names.in_library(span) && typer.names.in_library(other)
        || typer.session.report.is_swamped()
    {
        return Ok(());
    }
    let help = format!("`{owner}{name}` could mean either, so choose another name");
    typer.fail(typer.names.twice(name, span, other).help(help))
}
