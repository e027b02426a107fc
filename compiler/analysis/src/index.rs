//! What analysis notes for an editor as it goes: what each name refers to, and the type of each
//! expression. A declaration is known here by the span of its name.

use std::collections::HashMap;
use std::rc::Rc;

use fuda_syntax::source::Span;

use crate::tree::Type;

#[derive(Default)]
pub struct Index {
    pub references: HashMap<Span, Target>,
    /// `None` where the calls of a generic function disagree.
    pub types: HashMap<Span, Option<Type>>,
    /// The type of each declaration that has one, and the result of each function.
    pub declared: HashMap<Span, Type>,
    pub variables: Vec<Variable>,
    numbers: HashMap<(Span, String), usize>,
    /// The namespace of each outermost expression.
    pub namespaces: Vec<(Span, Rc<str>)>,
    /// What stands before each name that follows a dot.
    pub dots: HashMap<Span, Owner>,
    /// The declarations that may follow a dot after a value of this type, in this namespace.
    pub members: HashMap<(Type, Rc<str>), Vec<Span>>,
    pub calls: HashMap<Span, Call>,
}

#[derive(Clone, Copy)]
pub enum Target {
    Declared(Span),
    Variable(usize),
}

/// A name that a body binds.
pub struct Variable {
    pub name: String,
    /// Empty for one that the source does not write, such as `it`.
    pub span: Span,
    pub can_change: bool,
    /// Each type that it was found to have: several, in a generic function.
    pub types: Vec<Type>,
    /// Where it is in sight.
    pub regions: Vec<Span>,
}

pub enum Owner {
    Value(Type, Rc<str>),
    /// A module, a rule card or an enum.
    Declaration(Span),
}

pub struct Call {
    /// The callee, which ends in its name.
    pub callee: Span,
    /// That name, if it follows a dot.
    pub member: Option<Span>,
    /// Each argument's value, and its name if it has one.
    pub arguments: Vec<(Span, Option<String>)>,
}

impl Index {
    pub fn refer(&mut self, at: Span, declaration: Span) {
        self.references.insert(at, Target::Declared(declaration));
    }

    pub fn note_type(&mut self, span: Span, ty: &Type) {
        let known = self.types.entry(span).or_insert_with(|| Some(ty.clone()));
        known.take_if(|known| known != ty);
    }

    /// The number of a variable, which is the same however often its code is checked.
    pub fn variable(&mut self, name: &str, span: Span) -> usize {
        let number = self.numbers.entry((span, name.to_owned()));
        *number.or_insert_with(|| {
            self.variables.push(Variable {
                name: name.to_owned(),
                span,
                can_change: false,
                types: Vec::new(),
                regions: Vec::new(),
            });
            self.variables.len() - 1
        })
    }
}
