//! The names that could be written at a position.

use std::collections::HashSet;

use fuda_syntax::source::Span;

use super::analysis::{Analysis, touches};
use super::symbol::{Symbol, SymbolKind};
use crate::index::Owner;
use crate::names::BUILT_IN;

/// A name that could be written.
#[derive(Clone, Debug)]
pub struct Completion {
    /// A card's has its quotes, if it is declared with them.
    pub name: String,
    /// What it is. A built-in type counts as a record.
    pub kind: SymbolKind,
    /// As [`Symbol::signature`].
    pub signature: String,
    /// As [`Symbol::doc`].
    pub doc: String,
}

impl Analysis {
    /// After a dot, the members of what is before it; otherwise the names in sight, the nearest
    /// first. Each name comes once. What is typed so far plays no part, and there are no keywords.
    pub fn completions(&self, file: u32, offset: u32) -> Vec<Completion> {
        let dot = self
            .index
            .dots
            .iter()
            .find(|(name, _)| touches(**name, file, offset));
        let follows_dot = self.follows_dot(file, offset);
        let symbols = match dot {
            Some((_, owner)) => self.members(owner),
            None if follows_dot => Vec::new(),
            None => self.in_sight(file, offset),
        };
        let completion = |symbol: &Symbol| Completion {
            name: match symbol.signature.strip_prefix("card ") {
                Some(written) if symbol.kind == SymbolKind::Card => written.to_owned(),
                _ => symbol.name.clone(),
            },
            kind: symbol.kind,
            signature: symbol.signature.clone(),
            doc: symbol.doc.clone(),
        };
        let types = BUILT_IN
            .iter()
            .filter(|_| dot.is_none() && !follows_dot)
            .map(|&name| Completion {
                name: name.to_owned(),
                kind: SymbolKind::Record,
                signature: name.to_owned(),
                doc: String::new(),
            });
        let mut seen = HashSet::new();
        let all = symbols.into_iter().map(completion).chain(types);
        all.filter(|it| {
            !it.name.is_empty() && !it.name.starts_with('_') && seen.insert(it.name.clone())
        })
        .collect()
    }

    /// Whether the word at a position comes after `.`, and not after `..`.
    fn follows_dot(&self, file: u32, offset: u32) -> bool {
        let text = self
            .files()
            .get(file as usize)
            .and_then(|it| it.text.get(..offset as usize));
        let before = text
            .unwrap_or_default()
            .trim_end_matches(|c: char| c.is_alphanumeric() || c == '_');
        before.ends_with('.') && !before.ends_with("..")
    }

    fn members(&self, owner: &Owner) -> Vec<&Symbol> {
        let symbol = |span: &Span| self.declared.get(span).map(|&id| &self.symbols[id]);
        match owner {
            Owner::Value(ty, namespace) => {
                let members = self.index.members.get(&(ty.clone(), namespace.clone()));
                members.into_iter().flatten().filter_map(symbol).collect()
            }
            Owner::Declaration(span) => {
                let is_inside = |it: &&Symbol| it.parent == Some(*span) && it.namespace.is_some();
                self.symbols.iter().filter(is_inside).collect()
            }
        }
    }

    fn in_sight(&self, file: u32, offset: u32) -> Vec<&Symbol> {
        let is_here = |span: &Span| touches(*span, file, offset);
        let variables = self.index.variables.iter().zip(&self.variables);
        let variables = variables.filter(|(variable, _)| variable.regions.iter().any(is_here));
        let mut symbols = Vec::from_iter(variables.map(|(_, &id)| &self.symbols[id]));
        symbols.sort_by_key(|symbol| std::cmp::Reverse(symbol.span));
        let around = self.index.namespaces.iter().find(|(span, _)| is_here(span));
        let mut namespace = Some(around.map_or("", |(_, namespace)| namespace));
        while let Some(here) = namespace {
            symbols.extend(
                self.symbols
                    .iter()
                    .filter(|it| it.namespace.as_deref() == Some(here)),
            );
            let outer = here.rsplit_once('.').map_or("", |(outer, _)| outer);
            namespace = (!here.is_empty()).then_some(outer);
        }
        symbols
    }
}
