//! Works out each kind of declaration, with [`infer`](crate::infer) for the code in it, and then
//! runs the [`passes`](crate::passes).
//!
//! Each file has plain functions for one kind. To add a kind: list it in `names`, give it a meaning
//! in [`meaning`] or a stage in [`check`], and give it a symbol in `editor`.

mod bodies;
mod bots;
mod cards;
mod chain;
mod clashes;
mod companions;
mod effects;
mod entries;
mod functions;
mod hooks;
mod phrases;
mod queries;
mod rule_sets;
mod settings;
mod templates;
mod tests;
mod texts;
mod unused;

use fuda_syntax::diagnostic::Problem;

use crate::index::Owner;
use crate::infer::{Providers, Typer};
use crate::names::{Declaration, Declared, Names};
use crate::passes::footprint::Callees;
use crate::passes::{hand_order, order, purity, sight};
use crate::report::{Checked, Reported};
use crate::session::{Meaning, Progress, Session};
use crate::tree::{Builtin, Make, Type};

const PROVIDERS: Providers = Providers {
    meaning,
    parameters: functions::declared_parameters,
    function: functions::new_function,
    body: bodies::check_pending,
    companion: companions::companion,
};

/// Fills in `session` for the game that has these `names`.
pub fn check<'a>(names: &'a Names<'a>, session: &mut Session<'a>) {
    let typer = &mut Typer::new(names, session, &PROVIDERS);
    // The order of the program's lists is that of the pack's, so it has to stay.
    settings::game(typer);
    typer.list_all_faces();
    texts::all_texts(typer);
    typer.resolve_all(|item| matches!(item, Declared::Zone(_) | Declared::Option(_)));
    typer.resolve_all(|_| true);
    phrases::label_usual_zones(typer);
    cards::card_values(typer);
    rule_sets::module_relations(typer);
    let mut sets = rule_sets::all_rule_sets(typer);
    functions::own_routines(typer);
    clashes::check_clashes(typer);
    chain::check_chain(typer);
    tests::all_tests(typer, &mut sets);
    bots::all_bots(typer);
    bodies::check_all(typer);
    if typer.session.report.is_swamped() {
        return;
    }
    run_passes(names, typer.session);

    // What follows leaves nothing in the program, so it cannot change how a game plays.
    let size = typer.session.program.size();
    check_unused(typer);
    if typer.session.index.is_some() {
        complete_index(typer);
    }
    typer.session.program.truncate(size);
}

fn meaning(typer: &mut Typer, id: usize) -> Checked<Meaning> {
    let Declaration {
        key, span, item, ..
    } = &typer.names.declarations[id];
    let (key, is_broken) = (key.clone(), typer.session.report.is_on_broken_line(*span));
    match item {
        // What could not be read may be `per seat`, which changes the type.
        Declared::Zone(_) if is_broken => Err(Reported),
        Declared::Entry(entry) if is_broken && entry.field.value.is_none() => Err(Reported),
        Declared::Option(option) => settings::option(typer, option, key),
        Declared::Const(field) => entries::named_constant(typer, field),
        Declared::Enum(declared) => {
            Ok(Meaning::Type(Type::Enum(declared.clone().ok_or(Reported)?)))
        }
        Declared::Record(fields) => entries::record(typer, *span, fields, key),
        Declared::Entry(entry) => entries::entry(typer, id, entry, key),
        Declared::Zone(zone) => cards::zone(typer, zone, key),
        Declared::Attribute(field) => cards::attribute(typer, id, field),
        Declared::Card(card) => cards::card(typer, id, card.syntax, key),
        Declared::Rule(routine) => {
            let function = typer.function_of(*routine, *span)?;
            Ok(Meaning::Value(typer.function_value(function, *span)))
        }
        Declared::Module(module) => {
            let module = span.int(*module as i32);
            Ok(Meaning::Value(span.op(
                Builtin::ModuleOn,
                Type::Bool,
                [module],
            )))
        }
    }
}

fn report(session: &mut Session, problems: Vec<Problem>) {
    for problem in problems {
        session.report.add(problem);
    }
}

/// The passes that hold each body to what the functions that it calls turn out to do.
fn check_conduct(names: &Names, session: &mut Session) -> Callees {
    purity::infer(&mut session.program);
    let (program, obligations) = (&session.program, &session.obligations);
    let callees = Callees::of(program);
    let mut problems = purity::check(program, names.files, &obligations.must_be_pure);
    problems.extend(order::check_arguments(
        program,
        &obligations.order.reordered,
        &callees,
    ));
    report(session, problems);
    callees
}

fn run_passes(names: &Names, session: &mut Session) {
    let callees = check_conduct(names, session);
    let (program, obligations) = (&mut session.program, &session.obligations);
    let mut problems = order::drop_snapshots(program, &obligations.order.snapshots, &callees);
    problems.extend(sight::check(program, names.files));
    hand_order::choose(program, &obligations.must_be_pure);
    report(session, problems);
}

fn check_unused(typer: &mut Typer) {
    let functions = typer.session.program.functions.len();
    unused::check_bodies(typer);
    if typer.session.program.functions.len() > functions {
        bodies::check_all(typer);
        check_conduct(typer.names, typer.session);
    }
    let mark = typer.session.report.mark();
    unused::check_the_rest(typer);
    typer.session.report.soften_since(mark);
}

/// Notes what an editor needs beyond the bodies: handlers' targets, declarations' types, and what
/// may follow each dot.
fn complete_index(typer: &mut Typer) {
    let names = typer.names;
    typer.session.report.close();
    for (&routine, handlers) in &names.modules.handlers {
        for handler in handlers {
            typer
                .top(&handler.namespace)
                .refer_to_routine(handler.syntax.target.span, routine);
        }
    }
    let Some(mut index) = typer.session.index.take() else {
        return;
    };
    let (program, resolved) = (&typer.session.program, &typer.session.resolved);
    for (declaration, meaning) in names.declarations.iter().zip(&resolved.meanings) {
        let ty = match meaning {
            Progress::Done(Ok(Meaning::Value(value))) => &value.ty,
            Progress::Done(Ok(Meaning::Entry(id))) => &program.entries[*id].ty,
            Progress::Done(Ok(Meaning::Attribute(id))) => &program.attributes[*id].ty,
            _ => continue,
        };
        index.declared.insert(declaration.span, ty.clone());
    }
    for (routine, function) in names.routines.iter().zip(&resolved.functions) {
        if let Progress::Done(Ok(id)) = function {
            let result = || program.functions[*id].result.clone();
            index
                .declared
                .entry(routine.syntax.name.span)
                .or_insert_with(result);
        }
    }
    for (&at, owner) in &index.dots {
        if let Owner::Value(ty, namespace) = owner {
            let members = index.members.entry((ty.clone(), namespace.clone()));
            members.or_insert_with(|| typer.top(namespace).members_of(ty, at));
        }
    }
    typer.session.index = Some(index);
}
