//! A checked `test` block. Each piece of code in one is a function of its own.

use fuda_syntax::source::Span;

use super::{Choices, Type};

#[derive(Default)]
pub struct Test {
    pub name: String,
    pub span: Span,

    pub seed: u64,
    pub choices: Choices,
    pub steps: Vec<(Step, Span)>,
}

/// A function with no parameters, whose result the runner reads.
pub struct Probe {
    pub function: usize,
    pub ty: Type,
    pub span: Span,
}

/// A message, and what some of its arguments have to be.
pub struct Pattern {
    pub message: usize,
    pub arguments: Vec<(usize, Probe)>,
}

pub enum Step {
    Given(Probe),
    Start(Probe),
    Let(Probe),
    Print(Vec<Printed>),
    Answer {
        seat: Probe,
        answer: Answer,
        refused: Option<Option<Pattern>>,
    },
    Expect {
        is_negated: bool,
        expectation: Expectation,
    },
}

/// The words that start a line, and the value that ends it.
pub type Printed = (String, Option<Probe>);

pub enum Answer {
    /// Cards, faces or collections of them; or one number.
    Values(Vec<Probe>),
    Choice(Pattern, Option<Probe>),
}

pub enum Expectation {
    /// A condition, and the values to show if it is false.
    Holds(Probe, Vec<Probe>),
    Said(Pattern),
    Asked(Probe, Option<Pattern>),
    Offered(Pattern),
    Over,
    Winners(Probe),
    Scores(Probe),
    Fault,
}
