//! A checked game: all that goes into a pack, before anything is laid out or left out.

use std::collections::{BTreeMap, HashMap};

use fuda_core::pack::{AskKind, Family, Layout, Scope, Visibility};

use crate::ir::{Expr, Kind, Make};
use crate::source::Span;
use crate::testing::Test;
use crate::types::Type;

#[derive(Default)]
pub struct Program {
    pub name: String,
    /// The `game` declaration, which errors about the whole game point at.
    pub span: Span,
    pub min_seats: u8,
    pub max_seats: u8,
    pub default_seats: u8,
    pub cards: u16,
    pub stack: Option<u16>,
    pub steps: Option<u32>,
    pub cause: Option<Type>,
    pub languages: Vec<String>,
    /// By key. The game's is `game`, and a quoted card's starts with `"`.
    pub labels: HashMap<String, Label>,
    /// The game's own words for the engine's phrases, by key, with arguments by number.
    pub phrases: BTreeMap<&'static str, Label>,
    pub options: Vec<GameOption>,
    pub entries: Vec<Entry>,
    pub zones: Vec<Zone>,
    pub places: usize,
    pub kinds: Vec<CardKind>,
    pub faces: usize,
    pub attributes: Vec<Attribute>,
    pub messages: Vec<Message>,
    /// The game's messages that would be labels, if anything had their names.
    pub plain_messages: Vec<(usize, Span)>,
    pub functions: Vec<Function>,
    pub asks: Vec<Ask>,
    pub tables: Vec<Expr>,
    /// The locals of all functions.
    pub locals: Vec<Local>,
    /// How many labels have been made.
    pub jumps: usize,
    pub first_rule: Option<usize>,
    pub redeal: Option<usize>,
    pub intercept: Option<usize>,
    /// Functions that are worth inlining though they are not small (true), or never are (false).
    pub inlining: HashMap<usize, bool>,
    pub modules: Vec<Module>,
    pub rule_sets: Vec<RuleSet>,
    pub default_rule_set: Option<usize>,
    /// For each of the engine's hooks, the module of each case.
    pub handlers: Vec<Vec<Option<usize>>>,
    /// The functions of `bot` blocks in rising order, and those of the lines of `bot search`.
    pub scripts: Vec<usize>,
    pub tunings: Vec<usize>,
    pub chain: Option<crate::chain::Chain>,
    pub tests: Vec<Test>,
    /// The code in tests.
    pub test_functions: Vec<usize>,
}

/// Text and help in each language; empty where there is none.
#[derive(Clone, Default)]
pub struct Label {
    pub text: Vec<String>,
    pub help: Vec<String>,
}

pub struct GameOption {
    pub key: String,
    pub ty: Type,
    pub min: i32,
    pub max: i32,
    pub default: i32,
}

pub struct Module {
    pub key: String,
    pub needs: Vec<usize>,
    pub excludes: Vec<usize>,
}

pub struct RuleSet {
    pub key: String,
    pub choices: Choices,
}

/// What a rule set or a test sets up.
#[derive(Clone, Default)]
pub struct Choices {
    /// In order of priority.
    pub modules: Vec<usize>,
    pub options: Vec<(usize, i32)>,
    pub seats: Option<u8>,
}

pub struct Entry {
    pub key: String,
    pub span: Span,
    pub ty: Type,
    pub scope: Scope,
    pub visibility: Visibility,
    pub initial: Expr,
    pub computed: Option<usize>,
    /// A `let` of a test, which only the pack for tests has.
    pub is_for_tests: bool,
}

pub struct Zone {
    pub key: String,
    pub first_place: usize,
    pub layout: Layout,
    pub per_seat: bool,
    pub face_up: bool,
    pub owner_sees: bool,
    pub takes_list: bool,
    pub capacity: u16,
    pub sorted_by: Option<usize>,
}

pub struct CardKind {
    /// The key of its label.
    pub key: String,
    pub first_face: usize,
    pub family: Family,
    pub color: Option<u32>,
}

impl CardKind {
    /// The numbers of its faces.
    pub fn numbers(&self) -> std::ops::Range<i32> {
        match self.family {
            Family::Playing => 0..53,
            Family::Numbered { first, count } => first.into()..i32::from(first) + i32::from(count),
            _ => 0..1,
        }
    }
}

pub struct Attribute {
    pub key: String,
    pub ty: Type,
    /// A constant for each face.
    pub values: Vec<Expr>,
    /// Whether the pack has it even if no rule reads it.
    pub is_kept: bool,
}

pub struct Message {
    pub key: String,
    pub parameters: Vec<(String, Type)>,
    /// With arguments by number, as the engine has them.
    pub label: Label,
}

impl Message {
    /// The type of all its arguments together.
    pub fn arguments(&self) -> Type {
        Type::tuple(self.parameters.iter().map(|(_, ty)| ty.clone()))
    }
}

pub struct Function {
    pub name: String,
    pub span: Span,
    pub is_rule: bool,
    pub is_host: bool,
    pub is_pure: bool,
    pub parameters: Vec<usize>,
    pub result: Type,
    pub body: Expr,
}

pub struct Ask {
    pub kind: AskKind,
    pub is_optional: bool,
    pub is_discreet: bool,
    pub is_in_library: bool,
    pub captures: Vec<Type>,
    pub answer: Type,
    pub question: Option<usize>,
    pub generator: Option<usize>,
    pub reason: Option<usize>,
    pub refusal: Option<usize>,
}

#[derive(Clone)]
pub struct Local {
    /// Where the source names it, if it does.
    pub named: Option<Span>,
    pub ty: Type,
    pub mutability: Mutability,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mutability {
    Fixed,
    /// A `var`.
    Variable,
    /// Only code that the compiler writes assigns it.
    Scratch,
}

impl Program {
    pub fn local(&mut self, ty: Type, mutability: Mutability) -> usize {
        self.locals.push(Local {
            named: None,
            ty,
            mutability,
        });
        self.locals.len() - 1
    }

    /// The functions that a host's question may name as its reason, though no code calls them.
    pub fn host_reasons(&self) -> impl Iterator<Item = usize> {
        (0..self.functions.len()).filter(|&id| {
            let function = &self.functions[id];
            function.is_host && function.is_pure && function.result == Type::Nothing
        })
    }

    pub fn read(&self, local: usize, span: Span) -> Expr {
        span.node(Kind::Local(local), self.locals[local].ty.clone(), [])
    }

    /// Adds a `Let` of `value` to `statements`, and gives the new local.
    pub fn keep(
        &mut self,
        value: Expr,
        mutability: Mutability,
        statements: &mut Vec<Expr>,
    ) -> Expr {
        let (local, span) = (self.local(value.ty.clone(), mutability), value.span);
        statements.push(span.statement(Kind::Let(local), [value]));
        self.read(local, span)
    }

    /// `value` in a form that can be read many times.
    pub fn hold(&mut self, value: Expr, statements: &mut Vec<Expr>) -> Expr {
        match value.kind {
            Kind::Word(_) | Kind::Function(_) => value,
            Kind::Local(local) if self.locals[local].mutability == Mutability::Fixed => value,
            _ => self.keep(value, Mutability::Fixed, statements),
        }
    }

    /// As [`hold`](Self::hold), but a place stays a place, with its indices worked out once.
    pub fn pin(&mut self, mut value: Expr, statements: &mut Vec<Expr>) -> Expr {
        if !value.is_place() {
            return self.hold(value, statements);
        }
        let has_whole = matches!(value.kind, Kind::Part(_) | Kind::Item);
        value.args = std::mem::take(&mut value.args)
            .into_iter()
            .enumerate()
            .map(|(index, arg)| {
                if index == 0 && has_whole {
                    self.pin(arg, statements)
                } else {
                    self.hold(arg, statements)
                }
            })
            .collect();
        value
    }

    pub fn label(&mut self) -> usize {
        self.jumps += 1;
        self.jumps - 1
    }

    /// An entry's value for `owner`, which is empty for a global one.
    pub fn entry(&self, id: usize, owner: Vec<Expr>, span: Span) -> Expr {
        let entry = &self.entries[id];
        span.node(
            entry.computed.map_or(Kind::Entry(id), Kind::Call),
            entry.ty.clone(),
            owner,
        )
    }

    /// `whole[index]`, of an array or a list.
    pub fn item(&self, whole: Expr, index: Expr, span: Span) -> Expr {
        match whole.kind {
            Kind::Column(id) => self.entry(id, vec![index], span),
            _ => span.node(
                Kind::Item,
                whole.ty.item().unwrap_or(Type::Never),
                [whole, index],
            ),
        }
    }

    /// The number of the last seat in this game.
    pub fn last_seat(&self, span: Span) -> Expr {
        use fuda_core::pack::Op;
        span.op(
            Op::Sub,
            Type::Seat,
            [span.op(Op::Seats, Type::Int, []), span.int(1)],
        )
    }

    /// A loop over the seats in this game.
    pub fn each_seat(&mut self, span: Span, body: impl FnOnce(&mut Self, Expr) -> Expr) -> Expr {
        let local = self.local(Type::Seat, Mutability::Fixed);
        let seat = self.read(local, span);
        let args = [
            span.word(0, Type::Seat),
            self.last_seat(span),
            body(self, seat),
        ];
        span.statement(Kind::For(local, crate::ir::Walk::Range), args)
    }

    /// Adds a function that is not a rule card.
    pub fn function(&mut self, name: String, parameters: Vec<usize>, body: Expr) -> usize {
        let (span, result) = (body.span, body.ty.clone());
        self.functions.push(Function {
            name,
            span,
            is_rule: false,
            is_host: false,
            is_pure: true,
            parameters,
            result,
            body,
        });
        self.functions.len() - 1
    }
}
