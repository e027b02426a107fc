//! The names that one body binds, and where in that body checking is.

use std::rc::Rc;

use fuda_syntax::ast;
use fuda_syntax::source::Span;

use crate::tree::{Expr, Type};

/// What a name stands for inside a body.
#[derive(Clone)]
pub enum Binding {
    Value(Expr),
    /// An `it` argument: its local, and the code that reads it.
    Lazy(usize, Expr),
    /// A type parameter.
    Type(Type),
    /// A variable of a choice's block, in the body of an arm that does not pass it on.
    OutOfReach,
    /// Its declaration has an error, or its type depends on a call. What uses it fails in silence.
    Unknown,
}

pub struct Bound<'a> {
    pub name: &'a str,
    pub binding: Binding,
    /// Its number in the index, if it is there.
    pub variable: Option<usize>,
}

/// The type parameters that are known so far.
pub type Generics<'a> = Vec<(&'a str, Binding)>;

/// An arm whose offer is checked, and whose body is not yet.
pub struct Arm<'a> {
    pub syntax: &'a ast::Arm,
    pub tag: u16,
    /// Unknown if the offer has an error.
    pub arguments: Type,
    /// The names in sight, their numbers in the index, and which of the arguments each is, if any.
    pub names: Vec<(&'a str, Option<usize>, Option<usize>)>,
}

#[derive(Default)]
pub struct BodyScope<'a> {
    /// What the function is called in the pack.
    pub name: Rc<str>,
    /// Names declared as `namespace.name` need no prefix here.
    pub namespace: Rc<str>,
    /// The innermost come last.
    pub bound: Vec<Bound<'a>>,
    /// What `return` gives, and the label that it leaves if the function is being expanded.
    pub exit: Option<(Type, Option<usize>)>,
    /// The labels for `break` and `continue`.
    pub innermost_loop: Option<(usize, usize)>,
    /// The arms found so far, in the block of a choice.
    pub arms: Option<Vec<Arm<'a>>>,
    pub in_test: bool,
    /// Whether a message is for an ask, which takes it apart, so no statement may come before it.
    pub wants_bare_message: bool,
    /// The calls that are being expanded, outermost first, each with its routine.
    pub expansions: Vec<(Span, usize)>,
    /// The innermost expression that is being checked.
    pub around: Option<Span>,
    /// The finished parts of the expressions that are being checked.
    pub finished: Vec<&'a ast::Expr>,
}

impl<'a> BodyScope<'a> {
    pub fn new(namespace: &Rc<str>) -> Self {
        Self {
            namespace: namespace.clone(),
            ..Self::default()
        }
    }

    pub fn find(&self, name: &str) -> Option<&Bound<'a>> {
        self.bound.iter().rfind(|bound| bound.name == name)
    }
}
