//! Which declarations a name can reach from where it is used.
//!
//! The library sees nothing of the game but [`LEFT_TO_THE_GAME`], so no name that a game chooses
//! changes what the library does. The game sees all of the library but its `internal` functions
//! and the names that start with `_`. Any release can add those: the first clash with nothing, and
//! a game may declare none of the second.

use std::collections::HashMap;
use std::rc::Rc;

use fuda_syntax::ast::Body;
use fuda_syntax::source::Span;

use super::table::Names;
use crate::tree::Enum;

/// The enums that `chains` takes from the game.
const LEFT_TO_THE_GAME: [&str; 3] = ["Cause", "Effect", "Style"];

/// `name` as it is declared in `namespace`.
pub fn qualified(namespace: &str, name: &str) -> String {
    match namespace {
        "" => name.to_owned(),
        _ => format!("{namespace}.{name}"),
    }
}

impl Names<'_> {
    /// Looks for `name` in `namespace`, then in those around it.
    pub fn look_up<'t, T>(
        table: &'t HashMap<String, T>,
        mut namespace: &str,
        name: &str,
    ) -> Option<&'t T> {
        while !namespace.is_empty() {
            if let Some(found) = table.get(&qualified(namespace, name)) {
                return Some(found);
            }
            namespace = namespace.rsplit_once('.').map_or("", |(outer, _)| outer);
        }
        table.get(name)
    }

    /// Whether code at `used_at` can reach `name`, which is the library's or else the game's.
    pub fn sees(&self, used_at: Span, name: &str, of_library: bool) -> bool {
        match (self.in_library(used_at), of_library) {
            (true, false) => LEFT_TO_THE_GAME.contains(&name),
            (false, true) => !name.starts_with('_'),
            _ => true,
        }
    }

    fn sees_function(&self, used_at: Span, routine: usize) -> bool {
        let syntax = self.routines[routine].syntax;
        self.sees(
            used_at,
            &syntax.name.text,
            self.in_library(syntax.name.span),
        ) && (!syntax.is_internal || self.in_library(used_at))
    }

    /// The declaration called `name`.
    pub fn symbol(&self, namespace: &str, name: &str, used_at: Span) -> Option<usize> {
        let id = *Self::look_up(&self.symbols, namespace, name)?;
        self.sees(used_at, name, self.in_library(self.declarations[id].span))
            .then_some(id)
    }

    /// The routines called `name`, those of `namespace` first.
    fn overloads_of(&self, namespace: &str, name: &str) -> impl Iterator<Item = usize> {
        let inner = Self::look_up(&self.overloads, namespace, name);
        let outer = (!namespace.is_empty()).then(|| self.overloads.get(name));
        let outer = outer.flatten().filter(|outer| Some(*outer) != inner);
        inner.into_iter().chain(outer).flatten().copied()
    }

    /// Those of them that can be called from `used_at`.
    pub fn functions(&self, namespace: &str, name: &str, used_at: Span) -> Vec<usize> {
        let all = self.overloads_of(namespace, name);
        all.filter(|&routine| self.sees_function(used_at, routine))
            .collect()
    }

    /// The hook or query called `name`, and whether it is a query.
    pub fn find_hook(&self, namespace: &str, name: &str) -> Option<(usize, bool)> {
        let mut all = self.overloads_of(namespace, name);
        all.find_map(|routine| match &self.routines[routine].syntax.body {
            Body::Handlers { default } => Some((routine, default.is_some())),
            _ => None,
        })
    }

    /// The keys of all the functions that can be called from `used_at`.
    pub fn function_keys(&self, used_at: Span) -> impl Iterator<Item = &str> {
        let is_seen = move |all: &[usize]| all.iter().any(|&it| self.sees_function(used_at, it));
        let seen = self.overloads.iter().filter(move |(_, all)| is_seen(all));
        seen.map(|(key, _)| key.as_str())
    }

    /// The enums with this member. A module's own come first, and those of others never, so that
    /// adding a module changes no other code.
    pub fn enums_in_sight(&self, namespace: &str, member: &str, used_at: Span) -> Vec<Rc<Enum>> {
        let of = |module: Option<usize>| -> Vec<_> {
            let all = self.members.get(member).into_iter().flatten();
            all.filter(|(declared, span)| {
                self.sees(used_at, member, self.in_library(*span))
                    && self.module_around(&declared.name) == module
            })
            .map(|(declared, _)| declared.clone())
            .collect()
        };
        Some(of(self.module_around(namespace)))
            .filter(|own| !own.is_empty())
            .unwrap_or_else(|| of(None))
    }

    fn module_around(&self, key: &str) -> Option<usize> {
        self.find_module(key.split('.').next()?)
    }
}
