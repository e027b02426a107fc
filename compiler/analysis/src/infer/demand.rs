//! Works each declaration out when something first needs it, so their order does not matter and
//! what a game leaves unused of the library costs nothing.

use std::collections::HashSet;

use fuda_syntax::diagnostic::Problem;
use fuda_syntax::source::Span;

use super::Typer;
use crate::names::{Declaration, Declared, Routine};
use crate::report::Checked;
use crate::session::{Meaning, Parameters, Progress};
use crate::tree::{Expr, Kind};

/// The functions that `code` calls, and those that it names if it calls a value.
fn callees(code: &Expr) -> Vec<usize> {
    let calls_values = code.any(&mut |node| matches!(node.kind, Kind::CallValue { .. }));
    let mut callees = Vec::new();
    code.visit(&mut |node| match node.kind {
        Kind::Call(function) => callees.push(function),
        Kind::Function(function) if calls_values => callees.push(function),
        _ => {}
    });
    callees
}

impl Typer<'_, '_> {
    /// Checks now the bodies that running `code` may need.
    pub(super) fn check_what_it_calls(&mut self, code: &Expr) {
        let (mut seen, mut waiting, mut are_all_checked) = (HashSet::new(), callees(code), true);
        while let Some(id) = waiting.pop() {
            if !self.session.constants.runnable.contains(&id) && seen.insert(id) {
                (self.providers.body)(self, id);
                let function = &self.session.program.functions[id];
                // A body that is being checked at this moment is not there yet.
                are_all_checked &= function.is_host || function.body.kind != Kind::Undefined;
                waiting.extend(callees(&function.body));
            }
        }
        if are_all_checked {
            self.session.constants.runnable.extend(seen);
        }
    }

    pub fn resolve(&mut self, id: usize, used_at: Span) -> Checked<Meaning> {
        let Declaration {
            key,
            span,
            namespace,
            item,
        } = &self.names.declarations[id];
        // `is_on` has the span of its module's name, but is no use of that name.
        if !matches!(item, Declared::Module(_)) {
            self.refer(used_at, key, *span);
        }
        match &mut self.session.resolved.meanings[id] {
            Progress::Done(meaning) => return meaning.clone(),
            Progress::Started => {
                let name = key.trim_start_matches(['.', '"']);
                return self.error(used_at, format!("`{name}` is defined in terms of itself"));
            }
            waiting => *waiting = Progress::Started,
        }
        let meaning = self.deeper(used_at, |typer| {
            (typer.providers.meaning)(&mut typer.top(namespace), id)
        });
        self.session.resolved.meanings[id] = Progress::Done(meaning.clone());
        meaning
    }

    /// Resolves the `wanted` declarations, but of the library only those that every pack holds.
    pub fn resolve_all(&mut self, wanted: fn(&Declared) -> bool) {
        for (id, Declaration { item, span, .. }) in self.names.declarations.iter().enumerate() {
            let is_held = match item {
                Declared::Card(_)
                | Declared::Zone(_)
                | Declared::Option(_)
                | Declared::Entry(_) => true,
                // A labelled attribute is shown to players, so it keeps its place in the order.
                Declared::Attribute(field) => {
                    self.session.program.labels.contains_key(&field.name.text)
                }
                _ => false,
            };
            if wanted(item) && (is_held || !self.names.in_library(*span)) {
                let _ = self.resolve(id, *span);
            }
        }
    }

    pub fn parameter_types(&mut self, routine: usize) -> Checked<Parameters> {
        if let Some(known) = &self.session.resolved.parameters[routine] {
            return known.clone();
        }
        let types = (self.providers.parameters)(
            &mut self.top(&self.names.routines[routine].namespace),
            routine,
        );
        self.session.resolved.parameters[routine] = Some(types.clone());
        types
    }

    /// The function in the program for a routine. Its body is checked later if its result is
    /// declared.
    pub fn function_of(&mut self, routine: usize, used_at: Span) -> Checked<usize> {
        let Routine { key, namespace, .. } = &self.names.routines[routine];
        match &mut self.session.resolved.functions[routine] {
            Progress::Done(function) => return *function,
            Progress::Started => {
                let problem =
                    Problem::error(used_at, format!("the result of `{key}` depends on itself"));
                return self.fail(problem.help("declare its type, as in `-> Int`"));
            }
            waiting => *waiting = Progress::Started,
        }
        let function = self.deeper(used_at, |typer| {
            (typer.providers.function)(&mut typer.top(namespace), routine)
        });
        self.session.resolved.functions[routine] = Progress::Done(function);
        function
    }
}
