//! Refuses two declarations that would give `name` or `x.name` two meanings.
//!
//! Empty brackets may be left out of a call, so a function clashes with a value of its name if it
//! needs no argument, and with a field, entry or attribute if it needs only their owner.

use fuda_syntax::ast::Scope;

use super::{Checked, Checker, Declaration};
use crate::diagnostic::Problem;
use crate::source::Span;
use crate::syntax::ast::{self, Item, Role};
use crate::types::Type;

impl Checker<'_> {
    pub(super) fn check_clashes(&mut self) {
        for routine in 0..self.routines.len() {
            let namespace = self.routines[routine].namespace.clone();
            let _ = self.at_top(&namespace, |checker| checker.check_function_name(routine));
        }
        for id in 0..self.declarations.len() {
            let Declaration {
                key, item, span, ..
            } = &self.declarations[id];
            if matches!(item, Item::Entry(entry) if entry.scope == Scope::Card)
                && let Some(&attribute) = self.symbols.get(&format!(".{key}"))
            {
                let (key, other) = (key.clone(), self.declarations[attribute].span);
                let _ = self.clash(&key, *span, other, "card.");
            }
        }
    }

    fn check_function_name(&mut self, routine: usize) -> Checked<()> {
        let syntax = self.routines[routine].syntax;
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
            id.map(|&id| (self.declarations[id].item, self.declarations[id].span))
        };
        let (symbol, attribute) = (
            declared(self.look_up(&self.symbols, name)),
            declared(self.symbols.get(&format!(".{name}"))),
        );
        if let (None, Some((item, other))) = (needed, symbol)
            && !matches!(item, Item::Function(_) | Item::Module(_))
        {
            self.clash(name, *span, other, "")?;
        }
        // What a game leaves unused of the library is never checked.
        let mut rivals = symbol.iter().chain(&attribute);
        if self.in_library(*span) && rivals.all(|(_, other)| self.in_library(*other)) {
            return Ok(());
        }
        let entry = |scope| match symbol {
            Some((Item::Entry(entry), other)) if entry.scope == scope => Some(other),
            _ => None,
        };
        let (other, owner) = match self.parameter_types(routine)?.first() {
            Some(Some(Type::Seat)) => (entry(Scope::Seat), "seat."),
            Some(Some(Type::Card | Type::Face)) if name == "number" && attribute.is_none() => {
                let problem = Problem::error(*span, "`number` is a built-in attribute");
                return self.fail(problem.help("choose another name"));
            }
            Some(Some(Type::Card | Type::Face)) => {
                let attribute = attribute.map(|(_, other)| other);
                (entry(Scope::Card).or(attribute), "card.")
            }
            Some(Some(Type::Record(record))) => {
                let fields = self.record_defaults.get(&record.name);
                let mut names = fields.iter().flat_map(|(all, _)| *all).map(|it| &it.name);
                let field = names.find(|field| field.text == *name);
                (field.map(|field| field.span), "x.")
            }
            _ => return Ok(()),
        };
        other.map_or(Ok(()), |other| self.clash(name, *span, other, owner))
    }

    fn clash(&mut self, name: &str, span: Span, other: Span, owner: &str) -> Checked<()> {
        if self.in_library(span) && self.in_library(other) || self.is_swamped() {
            return Ok(());
        }
        let help = format!("`{owner}{name}` could mean either, so choose another name");
        self.fail(self.twice(name, span, other).help(help))
    }
}
