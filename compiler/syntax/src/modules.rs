//! Modules, rule sets, hooks and queries, and the handlers that attach to those.

use crate::ast::{Expr, Item, Name};

#[derive(Clone, Debug)]
pub struct Module {
    pub name: Name,
    pub needs: Vec<Name>,
    pub excludes: Vec<Name>,
    pub items: Vec<Item>,
}

#[derive(Clone, Debug)]
pub struct RuleSet {
    pub name: Name,
    pub is_default: bool,
    pub rules: Expr,
    pub settings: Vec<(Name, Expr)>,
}

#[derive(Clone, Debug)]
pub struct Handler {
    /// The hook or query.
    pub target: Name,
    /// Its own names for the first of the target's parameters.
    pub parameters: Vec<Name>,
    pub guard: Option<Expr>,
    pub verb: Verb,
}

#[derive(Clone, Debug)]
pub enum Verb {
    On(Expr),
    Adjust(Expr),
    Allow {
        overriding: Vec<Name>,
    },
    Forbid {
        kind: Option<Name>,
        reason: Option<Expr>,
    },
}
