//! A checked game: all that goes into a pack, before anything is laid out or left out.

use std::collections::{BTreeMap, HashMap};

use fuda_core::pack::{AskKind, Family, Layout, Scope, Visibility};
use fuda_syntax::source::Span;

use super::tests::Test;
use super::{Builtin, Chain, Expr, Kind, Make, Type, Walk, Widths};

pub struct Program<O = Builtin> {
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
    pub entries: Vec<Entry<O>>,
    pub zones: Vec<Zone>,
    pub places: usize,
    pub kinds: Vec<CardKind>,
    pub faces: usize,
    pub attributes: Vec<Attribute<O>>,
    pub messages: Vec<Message>,
    /// The game's messages that would be labels, if anything had their names.
    pub plain_messages: Vec<(usize, Span)>,
    pub functions: Vec<Function<O>>,
    pub asks: Vec<Ask>,
    pub tables: Vec<Expr<O>>,
    /// The locals of all functions.
    pub locals: Vec<Local>,
    /// How many labels have been made.
    pub jumps: usize,
    pub first_rule: Option<usize>,
    pub redeal: Option<usize>,
    pub intercept: Option<usize>,

    pub modules: Vec<Module>,
    pub rule_sets: Vec<RuleSet>,
    pub default_rule_set: Option<usize>,
    /// For each [`Walk::Handlers`], the module of each case.
    pub handlers: Vec<Vec<Option<usize>>>,
    /// The functions of `bot` blocks in rising order, and those of the lines of `bot search`.
    pub scripts: Vec<usize>,
    pub tunings: Vec<usize>,
    pub chain: Option<Chain>,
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

pub struct Entry<O = Builtin> {
    pub key: String,
    pub span: Span,
    pub ty: Type,
    pub scope: Scope,
    pub visibility: Visibility,
    pub initial: Expr<O>,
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

pub struct Attribute<O = Builtin> {
    pub key: String,
    pub ty: Type,
    /// A constant for each face.
    pub values: Vec<Expr<O>>,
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
    /// Whether it stands for a `print`.
    pub fn is_printed(&self) -> bool {
        self.key.starts_with(fuda_core::PRINTED)
    }

    /// The type of all its arguments together.
    pub fn arguments(&self) -> Type {
        Type::tuple(self.parameters.iter().map(|(_, ty)| ty.clone()))
    }
}

pub struct Function<O = Builtin> {
    pub name: String,
    pub span: Span,
    pub is_rule: bool,
    pub is_host: bool,
    pub is_pure: bool,
    pub parameters: Vec<usize>,
    pub result: Type,
    pub body: Expr<O>,
    pub origin: Origin,
}

/// What in the source a function comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Plain,
    /// A hook or a query, which mostly finds that it has nothing to do.
    Dispatch,
    /// Code of a module's handlers, in which a fault has to name the module.
    Handler,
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

impl<O: Copy + PartialEq> Program<O> {
    /// The least widths: once it is known which messages are kept as values, a `Text` may be wider.
    pub fn widths(&self) -> Widths {
        Widths {
            cards: fuda_core::pack::set_words(self.cards),
            ..Widths::LEAST
        }
    }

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

    pub fn read(&self, local: usize, span: Span) -> Expr<O> {
        span.node(Kind::Local(local), self.locals[local].ty.clone(), [])
    }

    /// Adds a `Let` of `value` to `statements`, and gives the new local.
    pub fn keep(
        &mut self,
        value: Expr<O>,
        mutability: Mutability,
        statements: &mut Vec<Expr<O>>,
    ) -> Expr<O> {
        let (local, span) = (self.local(value.ty.clone(), mutability), value.span);
        statements.push(span.statement(Kind::Let(local), [value]));
        self.read(local, span)
    }

    /// `value` in a form that can be read many times.
    pub fn hold(&mut self, value: Expr<O>, statements: &mut Vec<Expr<O>>) -> Expr<O> {
        match value.kind {
            Kind::Word(_) | Kind::Function(_) => value,
            Kind::Local(local) if self.locals[local].mutability == Mutability::Fixed => value,
            _ => self.keep(value, Mutability::Fixed, statements),
        }
    }

    /// As [`hold`](Self::hold), but a place stays a place, with its indices worked out once.
    pub fn pin(&mut self, mut value: Expr<O>, statements: &mut Vec<Expr<O>>) -> Expr<O> {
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
    pub fn entry(&self, id: usize, owner: Vec<Expr<O>>, span: Span) -> Expr<O> {
        let entry = &self.entries[id];
        span.node(
            entry.computed.map_or(Kind::Entry(id), Kind::Call),
            entry.ty.clone(),
            owner,
        )
    }

    /// `whole[index]`, of an array or a list.
    pub fn item(&self, whole: Expr<O>, index: Expr<O>, span: Span) -> Expr<O> {
        match whole.kind {
            Kind::Column(id) => self.entry(id, vec![index], span),
            _ => span.node(
                Kind::Item,
                whole.ty.item().unwrap_or(Type::Never),
                [whole, index],
            ),
        }
    }

    /// A loop over the seats in this game, up to the `last`.
    pub fn each_seat(
        &mut self,
        last: Expr<O>,
        span: Span,
        body: impl FnOnce(&mut Self, Expr<O>) -> Expr<O>,
    ) -> Expr<O> {
        let local = self.local(Type::Seat, Mutability::Fixed);
        let seat = self.read(local, span);
        let args = [span.word(0, Type::Seat), last, body(self, seat)];
        span.statement(Kind::For(local, Walk::Range), args)
    }

    /// Adds a function that is not a rule card.
    pub fn function(&mut self, name: String, parameters: Vec<usize>, body: Expr<O>) -> usize {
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
            origin: Origin::Plain,
        });
        self.functions.len() - 1
    }
}

/// The key of the message that carries a `Text` which is not known until the game runs.
pub const CARRIER: &str = "_text";

impl Program {
    /// The same game, with what `convert` makes of each piece of its code. That may add locals.
    pub fn map_code<P>(
        mut self,
        mut convert: impl FnMut(Expr, &mut Vec<Local>) -> Expr<P>,
    ) -> Program<P> {
        let mut convert = |code| convert(code, &mut self.locals);
        let entries = self.entries.into_iter().map(|it| Entry {
            key: it.key,
            span: it.span,
            ty: it.ty,
            scope: it.scope,
            visibility: it.visibility,
            initial: convert(it.initial),
            computed: it.computed,
            is_for_tests: it.is_for_tests,
        });
        let entries = entries.collect();
        let attributes = self.attributes.into_iter().map(|it| Attribute {
            key: it.key,
            ty: it.ty,
            values: it.values.into_iter().map(&mut convert).collect(),
            is_kept: it.is_kept,
        });
        let attributes = attributes.collect();
        let functions = self.functions.into_iter().map(|it| Function {
            name: it.name,
            span: it.span,
            is_rule: it.is_rule,
            is_host: it.is_host,
            is_pure: it.is_pure,
            parameters: it.parameters,
            result: it.result,
            body: convert(it.body),
            origin: it.origin,
        });
        let functions = functions.collect();
        let tables = self.tables.into_iter().map(&mut convert).collect();
        Program {
            entries,
            attributes,
            functions,
            tables,
            name: self.name,
            span: self.span,
            min_seats: self.min_seats,
            max_seats: self.max_seats,
            default_seats: self.default_seats,
            cards: self.cards,
            stack: self.stack,
            steps: self.steps,
            cause: self.cause,
            languages: self.languages,
            labels: self.labels,
            phrases: self.phrases,
            options: self.options,
            zones: self.zones,
            places: self.places,
            kinds: self.kinds,
            faces: self.faces,
            messages: self.messages,
            plain_messages: self.plain_messages,
            asks: self.asks,
            locals: self.locals,
            jumps: self.jumps,
            first_rule: self.first_rule,
            redeal: self.redeal,
            intercept: self.intercept,
            modules: self.modules,
            rule_sets: self.rule_sets,
            default_rule_set: self.default_rule_set,
            handlers: self.handlers,
            scripts: self.scripts,
            tunings: self.tunings,
            chain: self.chain,
            tests: self.tests,
            test_functions: self.test_functions,
        }
    }

    /// The lengths of the lists that checking more code can add to, and that a pack may hold whole.
    pub(crate) fn size(&self) -> [usize; 3] {
        [
            self.functions.len(),
            self.messages.len(),
            self.handlers.len(),
        ]
    }

    /// Drops what has been added since the program had this [`size`](Self::size).
    pub(crate) fn truncate(&mut self, [functions, messages, handlers]: [usize; 3]) {
        self.functions.truncate(functions);
        self.messages.truncate(messages);
        self.handlers.truncate(handlers);
    }

    /// The number of the last seat in this game.
    pub(crate) fn last_seat(&self, span: Span) -> Expr {
        span.op(
            Builtin::Sub,
            Type::Seat,
            [span.op(Builtin::Seats, Type::Int, []), span.int(1)],
        )
    }
}

impl Default for Program {
    fn default() -> Self {
        Self {
            name: Default::default(),
            span: Default::default(),
            min_seats: Default::default(),
            max_seats: Default::default(),
            default_seats: Default::default(),
            cards: Default::default(),
            stack: Default::default(),
            steps: Default::default(),
            cause: Default::default(),
            languages: Default::default(),
            labels: Default::default(),
            phrases: Default::default(),
            options: Default::default(),
            entries: Default::default(),
            zones: Default::default(),
            places: Default::default(),
            kinds: Default::default(),
            faces: Default::default(),
            attributes: Default::default(),
            messages: Default::default(),
            plain_messages: Default::default(),
            functions: Default::default(),
            asks: Default::default(),
            tables: Default::default(),
            locals: Default::default(),
            jumps: Default::default(),
            first_rule: Default::default(),
            redeal: Default::default(),
            intercept: Default::default(),
            modules: Default::default(),
            rule_sets: Default::default(),
            default_rule_set: Default::default(),
            handlers: Default::default(),
            scripts: Default::default(),
            tunings: Default::default(),
            chain: Default::default(),
            tests: Default::default(),
            test_functions: Default::default(),
        }
    }
}
