//! The lists of declarations.

use std::collections::HashMap;
use std::rc::Rc;

use fuda_syntax::ast::{self, Passing, Role, TypeKind};
use fuda_syntax::diagnostic::Problem;
use fuda_syntax::source::{Files, Span};
use fuda_syntax::{effects, modules};

use crate::tree::Enum;

pub const BUILT_IN: &[&str] = &[
    "Int", "Bool", "Seat", "Seats", "Card", "Cards", "Face", "Zone", "Zones", "Text", "List",
    "Map", "Set", "Range", "Each",
];

/// The parameter that tells a test to refuse with its reason, where it would give false.
pub const EXPLAINING: &str = "explaining";

pub struct Names<'a> {
    pub files: &'a Files<'a>,
    /// The top of each file: the game's, then those of its libraries.
    pub items: &'a [ast::Item],
    pub declarations: Vec<Declaration<'a>>,
    /// By key. An attribute's starts with `.` and a quoted card's with `"`.
    pub symbols: HashMap<String, usize>,
    pub routines: Vec<Routine<'a>>,
    /// The routines that can be called, by key.
    pub overloads: HashMap<String, Vec<usize>>,
    /// The enums that have a member of each name, and where they declare it.
    pub members: HashMap<String, Vec<(Rc<Enum>, Span)>>,
    /// Where records declare a field of each name.
    pub fields: HashMap<&'a str, Vec<Span>>,
    pub texts: Vec<Texts<'a>>,
    pub modules: Modules<'a>,
    pub chain: Chain<'a>,
}

pub struct Declaration<'a> {
    pub key: String,
    /// Its name.
    pub span: Span,
    pub item: Declared<'a>,
    pub namespace: Rc<str>,
}

pub enum Declared<'a> {
    Option(&'a ast::GameOption),
    Const(&'a ast::Field),
    /// `None` if it was refused.
    Enum(Option<Rc<Enum>>),
    Record(&'a [ast::Field]),
    Entry(&'a ast::Entry),
    Zone(&'a ast::Zone),
    Attribute(&'a ast::Field),
    Card(CardDeclaration<'a>),
    /// By its routine.
    Rule(usize),
    /// A module's `is_on`.
    Module(usize),
}

pub struct CardDeclaration<'a> {
    pub syntax: &'a ast::Card,
    /// Its attributes: its own, those of its effects' styles, and its functions.
    pub values: Vec<(&'a ast::Name, CardValue<'a>)>,
}

#[derive(Clone, Copy)]
pub enum CardValue<'a> {
    Written(&'a ast::Expr),
    /// By its routine.
    Function(usize),
}

pub struct Routine<'a> {
    pub syntax: &'a ast::Function,
    pub key: String,
    pub namespace: Rc<str>,
    pub purpose: Purpose<'a>,
}

#[derive(Clone, Copy)]
pub enum Purpose<'a> {
    Plain,
    /// A step, with the routine that tests it.
    Step(usize),
    /// The test of a step. It has the step's syntax, and takes `explaining` last.
    Test(&'a [effects::Need]),
    /// A card's own function, which takes `this` first.
    OfCard,
}

/// A `text` block.
pub struct Texts<'a> {
    pub block: &'a ast::TextBlock,
    pub namespace: Rc<str>,
    /// The key of what a line with no key labels.
    pub owner: String,
}

#[derive(Default)]
pub struct Modules<'a> {
    pub declared: Vec<&'a modules::Module>,
    pub rule_sets: Vec<&'a modules::RuleSet>,
    /// By the routine of their hook or query.
    pub handlers: HashMap<usize, Vec<Attached<'a>>>,
    /// The handlers for which there is none.
    pub strays: Vec<Attached<'a>>,
}

/// A handler, and where it stands.
#[derive(Clone)]
pub struct Attached<'a> {
    pub syntax: &'a modules::Handler,
    pub namespace: Rc<str>,
    pub module: Option<usize>,
}

#[derive(Default)]
pub struct Chain<'a> {
    /// The first `use chains`.
    pub used: Option<Span>,
    pub settings: Option<&'a effects::Chain>,
    pub styles: HashMap<&'a str, &'a effects::Style>,
    /// In the order of their cards.
    pub effects: Vec<CardEffect<'a>>,
}

pub struct CardEffect<'a> {
    /// The card's name, a `/`, and its position on the card from 1.
    pub key: String,
    /// The key of the card.
    pub card: String,
    pub syntax: &'a effects::Effect,
    /// `None` if there is no such style.
    pub style: Option<&'a effects::Style>,
}

impl<'a> CardEffect<'a> {
    /// A part of its head, which its style gives if it does not.
    pub fn head<T>(&self, part: fn(&'a effects::Head) -> &'a Option<T>) -> Option<&'a T> {
        let usual = || part(&self.style?.head).as_ref();
        part(&self.syntax.head).as_ref().or_else(usual)
    }
}

impl<'a> Routine<'a> {
    /// The name of each parameter, with those that the source does not write.
    pub fn parameter_names(&self) -> impl Iterator<Item = (&'a str, Span)> + use<'a> {
        let span = self.syntax.name.span;
        let this = matches!(self.purpose, Purpose::OfCard).then_some(("this", span));
        let explaining = matches!(self.purpose, Purpose::Test(_)).then_some((EXPLAINING, span));
        let written = self.syntax.parameters.iter().map(|it| &it.field.name);
        let written = written.map(|name| (name.text.as_str(), name.span));
        this.into_iter().chain(written).chain(explaining)
    }

    /// Whether each call gets a copy of the body, in place of a function in the pack.
    pub fn is_expanded(&self) -> bool {
        let is_special = |ast::Parameter { field, passing }: &ast::Parameter| {
            !matches!(passing, Passing::Value)
                || field.ty.as_ref().is_some_and(|ty| is_open(ty, &|_| false))
        };
        self.syntax.role == Role::Inline
            || !self.syntax.generics.is_empty()
            || self.syntax.parameters.iter().any(is_special)
    }
}

/// Whether `ty` stands for many types: it has an `unknown` name, or leaves a size open.
pub fn is_open(ty: &ast::Type, unknown: &dyn Fn(&str) -> bool) -> bool {
    let open_size = |size: &Option<Box<ast::Expr>>| {
        size.as_ref()
            .is_none_or(|size| size.as_name().is_some_and(unknown))
    };
    match &ty.kind {
        TypeKind::Error => false,
        TypeKind::Named {
            name,
            arguments,
            size,
        } => {
            let is_sized =
                matches!(name.text.as_str(), "List" | "Map" | "Each") && !arguments.is_empty();
            unknown(&name.text)
                || is_sized && open_size(size)
                || arguments.iter().any(|ty| is_open(ty, unknown))
        }
        TypeKind::Optional(inner) => is_open(inner, unknown),
        TypeKind::Array(item, size) => open_size(size) || is_open(item, unknown),
        TypeKind::Callable(_, parameters, result) => parameters
            .iter()
            .chain(result.as_deref())
            .any(|ty| is_open(ty, unknown)),
    }
}

impl<'a> Names<'a> {
    pub fn in_library(&self, span: Span) -> bool {
        self.files.of(span).is_library
    }

    pub fn is_quoted(&self, name: &ast::Name) -> bool {
        self.files.text(name.span).starts_with(['"', '＂'])
    }

    /// The module of this name, which is also the namespace of what it declares.
    pub fn find_module(&self, name: &str) -> Option<usize> {
        let mut modules = self.modules.declared.iter();
        modules.position(|module| module.name.text == name)
    }

    /// Modules and rule sets share their names, as a setup takes either.
    pub fn rules_names(&self) -> impl Iterator<Item = &'a ast::Name> {
        let modules = self.modules.declared.iter().map(|module| &module.name);
        modules.chain(self.modules.rule_sets.iter().map(|set| &set.name))
    }

    pub fn handlers_of(&self, routine: usize) -> &[Attached<'a>] {
        self.modules.handlers.get(&routine).map_or(&[], |all| all)
    }

    /// The fields of the record with this key, and its namespace. The pairs of a map have none.
    pub fn record(&self, key: &str) -> (&'a [ast::Field], Rc<str>) {
        match self.symbols.get(key).map(|&id| &self.declarations[id]) {
            Some(Declaration {
                item: Declared::Record(fields),
                namespace,
                ..
            }) => (fields, namespace.clone()),
            _ => Default::default(),
        }
    }

    /// Points at the game's own declaration, if only one of them is.
    pub fn twice(&self, name: &str, span: Span, earlier: Span) -> Problem {
        let (span, other) = match self.in_library(span) {
            true => (earlier, span),
            false => (span, earlier),
        };
        Problem::error(span, format!("`{name}` is declared twice")).note(other, "also here")
    }

    /// The error for the first of `names` that repeats another.
    pub fn repeated<'n>(&self, names: impl IntoIterator<Item = &'n ast::Name>) -> Option<Problem> {
        let mut seen = HashMap::new();
        let mut names = names.into_iter().filter(|name| name.text != "_");
        names.find_map(|name| {
            let earlier = seen.insert(&name.text, name.span)?;
            Some(self.twice(&name.text, name.span, earlier))
        })
    }

    /// The error for a name that is not the game's to declare.
    pub fn reserved(&self, name: &ast::Name) -> Option<Problem> {
        let message = "names that start with `_` are kept for the standard library";
        (name.text.starts_with('_') && !self.is_quoted(name) && !self.in_library(name.span))
            .then(|| Problem::error(name.span, message).help("choose another name"))
    }
}
