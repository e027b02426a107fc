//! The declarations of games with a chain: `chain`, `style`, `step` and a card's `effect`.

use crate::ast::{Argument, Expr, ExprKind, Function, Name, TextBlock};
use crate::source::Span;

/// The parameter that tells a step's test to refuse with its reason, where it would give false.
pub const EXPLAINING: &str = "explaining";
/// What a test's last argument is called where the call may be of a plain function, which needs nothing.
pub const IF_A_STEP: &str = "if a step";
/// The function that `then` calls.
pub const THEN: &str = "next_moment";

#[derive(Clone, Debug, Default)]
pub struct Chain {
    pub span: Span,
    /// For happenings, links, triggers and lasting effects.
    pub capacities: [Option<Expr>; 4],
    pub handles_loops: bool,
    pub why: Option<Name>,
    /// Filled in when the effects are expanded.
    pub effects: Vec<Expanded>,
}

/// An effect whose lines have become functions.
#[derive(Clone, Debug)]
pub struct Expanded {
    pub key: String,
    pub card: Name,
    pub style: Name,
    pub head: Head,
    pub condition: Option<Name>,
    /// Two tests, of the effect and of its cost; then paying, targeting and resolving.
    pub parts: [Option<Name>; 5],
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

/// The name of the function that `call` calls, if it names one.
pub fn callee(call: &Expr) -> Option<&str> {
    match &call.as_call().0.kind {
        ExprKind::Name(name)
        | ExprKind::Member {
            name: Name { text: name, .. },
            if_some: false,
            ..
        } => Some(name),
        _ => None,
    }
}

/// The name of the function that tests what a step needs. No source can spell it.
pub fn test_of(step: &str) -> String {
    format!("can {step}")
}

/// The step whose test has this name, if it is the name of one.
pub fn step_of(test: &str) -> Option<&str> {
    // What is made from a card has the card's name, then a `/`.
    test.strip_prefix("can ").filter(|step| !step.contains('/'))
}

/// The call of a step's test that goes with the call of the step.
pub fn testing(call: &Expr, explaining: ExprKind) -> Option<Expr> {
    testing_as(call, EXPLAINING, explaining)
}

/// As [`testing`], with `label` as the name of the last argument.
pub fn testing_as(call: &Expr, label: &str, explaining: ExprKind) -> Option<Expr> {
    let (name, span) = (test_of(callee(call)?), call.span);
    let (mut function, mut arguments) = (call.as_call().0.clone(), call.as_call().1.to_vec());
    match &mut function.kind {
        ExprKind::Name(text)
        | ExprKind::Member {
            name: Name { text, .. },
            ..
        } => *text = name,
        _ => return None,
    }
    arguments.push(Argument {
        name: Some(Name {
            text: label.to_owned(),
            span,
        }),
        value: Expr {
            kind: explaining,
            span,
        },
    });
    Some(Expr {
        kind: ExprKind::Call(Box::new(function), arguments),
        span,
    })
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
