//! The declarations of games with a chain: `chain`, `style`, `step` and a card's `effect`.

use crate::ast::{Expr, Function, Name, TextBlock};
use crate::source::Span;

#[derive(Clone, Debug, Default)]
pub struct Chain {
    pub span: Span,
    /// For happenings, links, triggers and lasting effects.
    pub capacities: [Option<Expr>; 4],
    pub handles_loops: bool,
    pub why: Option<Name>,
}

/// When and where an effect works. What it leaves out, its style says.
#[derive(Clone, Debug, Default)]
pub struct Head {
    pub speed: Option<Expr>,
    /// Each zone, and whether the card must be face up if not as the zone has it.
    pub zones: Option<Vec<(Expr, Option<bool>)>>,
    pub event: Option<(Timing, Watch, Expr)>,
    pub condition: Option<Expr>,
}

#[derive(Clone, Debug)]
pub struct Style {
    pub name: Name,
    pub span: Span,
    pub head: Head,
    /// Attributes that a card with such an effect has, unless it says otherwise.
    pub values: Vec<(Name, Expr)>,
}

#[derive(Clone, Debug)]
pub struct Effect {
    pub style: Name,
    pub head: Head,
    pub lines: Vec<Line>,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub function: Function,
    pub needs: Vec<Need>,
}

#[derive(Clone, Debug)]
pub struct Need {
    pub condition: Expr,
    /// It is needed only if this holds.
    pub guard: Option<Expr>,
    pub reason: Option<Expr>,
}

#[derive(Clone, Debug)]
pub enum Line {
    Need(Need),
    Cost(Vec<Expr>),
    Target {
        name: Name,
        least: i32,
        most: i32,
        cards: Expr,
    },
    Text(TextBlock),
    Do(Expr),
}

/// How an effect answers an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    /// `may when`.
    When,
    /// `may if`.
    If,
    /// `must`.
    Mandatory,
    /// `after`.
    Activated,
}

/// Whose events an effect answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Watch {
    Own,
    Any,
    Each,
}
