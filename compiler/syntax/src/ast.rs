//! A file as it was written.

use crate::source::Span;

/// A name, a path such as `a.b`, or text in quotes.
#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

impl Name {
    /// Whether it is yet to be typed, as after `card.`. Text in quotes may be empty, but has a length.
    pub fn is_missing(&self) -> bool {
        self.text.is_empty() && self.span.start == self.span.end
    }
}

#[derive(Clone, Debug)]
pub enum Item {
    Game(Box<Game>),
    Use(Name),
    Option(GameOption),
    Const(Field),
    Enum(Name, Vec<Name>),
    Record(Name, Vec<Field>),
    Entry(Entry),
    Zone(Zone),
    Attribute(Field),
    Card(Card),
    Function(Function),
    Text(TextBlock),
    Test(Test),
    Module(super::modules::Module),
    RuleSet(super::modules::RuleSet),
    Handler(super::modules::Handler),
    Bot(Bot),

    Chain(super::effects::Chain),
    Style(super::effects::Style),
    Step(super::effects::Step),
    Effect(super::effects::Effect),
}

#[derive(Clone, Debug)]
pub struct Game {
    pub name: Name,
    pub edition: Option<(i32, Span)>,
    pub seats: Option<(Expr, Option<Expr>)>,
    pub cards: Option<Expr>,
    pub stack: Option<Expr>,
    pub steps: Option<Expr>,
    pub cause: Option<Type>,
    pub items: Vec<Item>,
}

#[derive(Clone, Debug)]
pub struct GameOption {
    pub name: Name,
    /// A range, or the name of a type.
    pub values: Option<Expr>,
    pub default: Expr,
}

/// `name: Type = value`, where either part may be missing.
#[derive(Clone, Debug)]
pub struct Field {
    pub name: Name,
    pub ty: Option<Type>,
    pub value: Option<Expr>,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub field: Field,
    pub scope: Scope,
    pub visibility: Visibility,
    pub is_computed: bool,
}

/// How many values an entry has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Global,
    Seat,
    Card,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    Public,
    Private,
    Secret,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Deck,
    Hand,
    Row,
    Grid,
    Pile,
}

#[derive(Clone, Debug)]
pub struct Zone {
    pub name: Name,
    pub layout: Layout,
    pub per_seat: bool,
    pub face_up: Option<bool>,
    pub owner_sees: bool,
    pub takes_list: bool,
    pub capacity: Option<Expr>,
    pub sorted_by: Option<Name>,
}

#[derive(Clone, Debug)]
pub struct Card {
    pub name: Name,
    /// A range of numbers, or `playing`.
    pub family: Option<Expr>,
    pub color: Option<Expr>,
    pub values: Vec<(Name, Expr)>,
    pub items: Vec<Item>,
}

#[derive(Clone, Debug)]
pub struct Function {
    pub name: Name,
    pub role: Role,
    /// Whether the library keeps it to itself.
    pub is_internal: bool,
    /// Whether it is a `checkpoint rule`.
    pub is_checkpoint: bool,
    pub generics: Vec<Name>,
    pub parameters: Vec<Parameter>,
    pub result: Option<Type>,
    pub body: Body,
    /// A rule card's own entries.
    pub items: Vec<Item>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Function,
    Inline,
    Rule,
    FirstRule,
    Intercept,
    Redeal,
}

#[derive(Clone, Debug)]
pub enum Body {
    Block(Expr),
    /// `= expression`, whose type need not be declared.
    Short(Expr),
    Host {
        is_pure: bool,
    },
    /// A primitive of the same name, or the instruction named here.
    Native(Option<Name>),
    /// A hook; or a query, with the value that its handlers start from.
    Handlers {
        default: Option<Expr>,
    },
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub field: Field,
    pub passing: Passing,
}

#[derive(Clone, Debug)]
pub enum Passing {
    Value,
    Variable,
    /// An expression of `it`, which has this type.
    Lazy(Type),
}

#[derive(Clone, Debug)]
pub struct TextBlock {
    pub language: Name,
    pub lines: Vec<TextLine>,
}

#[derive(Clone, Debug)]
pub struct TextLine {
    /// `None` for the declaration that holds the block.
    pub key: Option<Name>,
    pub parameters: Option<Vec<Field>>,
    pub text: Name,
    pub help: Option<Name>,
}

#[derive(Clone, Debug)]
pub struct Type {
    pub kind: TypeKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum TypeKind {
    /// Missing or broken, which has been reported.
    Error,
    Named {
        name: Name,
        arguments: Vec<Type>,
        size: Option<Box<Expr>>,
    },
    Optional(Box<Type>),
    Array(Box<Type>, Option<Box<Expr>>),
    Callable(Calling, Vec<Type>, Option<Box<Type>>),
}

/// `rule(…)`, `fn(…)` or `action(…)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Calling {
    Rule,
    Pure,
    Action,
}

/// An expression or a statement.
#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    /// Missing or broken, which has been reported.
    Error,
    Int(i32),
    Bool(bool),
    None,
    /// The name of a card, in quotes.
    Quoted(String),
    Playing(u8),
    Name(String),
    List(Vec<Expr>),
    Repeat(Box<Expr>, Box<Expr>),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
    Call(Box<Expr>, Vec<Argument>),
    Member {
        base: Box<Expr>,
        name: Name,
        if_some: bool,
    },
    Index(Box<Expr>, Box<Expr>),
    Force(Box<Expr>),
    Lambda(Name, Box<Expr>),
    Block(Vec<Expr>),
    If(Box<Expr>, Box<Expr>, Option<Box<Expr>>),
    /// `first then rest`, where `word` is the `then`.
    Then {
        first: Box<Expr>,
        word: Span,
        rest: Box<Expr>,
    },
    /// `can call` or `explain call`.
    Can {
        call: Box<Expr>,
        explains: bool,
    },
    /// `let name = optional` in a condition.
    Bind(Name, Box<Expr>),
    Match(Box<Expr>, Vec<Case>),
    Let {
        field: Box<Field>,
        is_variable: bool,
    },
    Assign(Option<Operator>, Box<Expr>, Box<Expr>),
    For {
        clauses: Vec<(Name, Expr)>,
        guard: Option<Box<Expr>>,
        body: Box<Expr>,
    },
    While(Box<Expr>, Box<Expr>),
    Break,
    Continue,
    Return(Option<Box<Expr>>),
    Push(Vec<Expr>),
    Run(Vec<Expr>),
    Say(Box<Expr>, Option<Box<Expr>>),
    Refuse(Box<Expr>),
    Offer(Box<Expr>, Option<Box<Expr>>),
    Fail(String),
    Assert(Box<Expr>),
    Print(Vec<Expr>),
    Ask(Box<Ask>),
    Arm(Box<Arm>),
    BotStep(Box<BotStep>),
}

impl Expr {
    pub fn as_name(&self) -> Option<&str> {
        match &self.kind {
            ExprKind::Name(name) => Some(name),
            _ => None,
        }
    }

    /// What is called and with what; anything but a call has no arguments.
    pub fn as_call(&self) -> (&Expr, &[Argument]) {
        match &self.kind {
            ExprKind::Call(callee, arguments) => (callee, arguments),
            _ => (self, &[]),
        }
    }

    /// The text of `a` or `a.b`.
    pub fn as_path(&self) -> Option<String> {
        match &self.kind {
            ExprKind::Name(name) => Some(name.clone()),
            ExprKind::Member {
                base,
                name,
                if_some: false,
            } => Some(format!("{}.{}", base.as_name()?, name.text)),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Or,
    And,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
    NotIn,
    OrElse,
    Through,
    Until,
    BitOr,
    BitXor,
    BitAnd,
    ShiftUp,
    ShiftDown,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

#[derive(Clone, Debug)]
pub struct Argument {
    pub name: Option<Name>,
    pub value: Expr,
}

#[derive(Clone, Debug)]
pub struct Case {
    /// Empty for `else`.
    pub patterns: Vec<Expr>,
    pub guard: Option<Expr>,
    pub body: Expr,
}

#[derive(Clone, Debug)]
pub struct Ask {
    pub is_optional: bool,
    pub is_discreet: bool,
    /// Set for `ask each`, where `who` is a set of seats.
    pub each: Option<Name>,
    pub who: Expr,
    pub question: Option<Expr>,
    pub form: Form,
    pub reason: Option<Expr>,
}

#[derive(Clone, Debug)]
pub enum Form {
    Pick { count: Option<Expr>, cards: Expr },
    Number(Expr),
    Order { most: Option<Expr>, cards: Expr },
    Choose { by_cards: bool, block: Expr },
}

#[derive(Clone, Debug)]
pub struct Arm {
    /// Whether it receives what functions offer, and makes no offer itself.
    pub is_offered: bool,
    pub message: Expr,
    pub number: Option<Name>,
    pub range: Option<Expr>,
    pub guard: Option<Expr>,
    pub body: Expr,
}

#[derive(Clone, Debug)]
pub struct Test {
    pub name: Name,
    pub setup: Vec<(Name, Expr)>,
    pub steps: Vec<(Step, Span)>,
}

#[derive(Clone, Debug)]
pub enum Step {
    Given(Vec<Expr>),
    Start(Vec<Expr>),
    Let(Name, Expr),
    Print(Vec<Expr>),
    Answer {
        seat: Expr,
        answer: Answer,
        refused: Option<Option<Expr>>,
    },
    Expect {
        is_negated: bool,
        expectation: Expectation,
    },
}

#[derive(Clone, Debug)]
pub enum Answer {
    Values(Vec<Expr>),
    Choice(Expr, Option<Expr>),
}

#[derive(Clone, Debug)]
pub enum Expectation {
    Holds(Expr),
    Said(Expr),
    Asked(Expr, Option<Expr>),
    Offered(Expr),
    Over,
    Winners(Expr),
    Scores(Expr),
    Fault,
}

#[derive(Clone, Debug)]
pub struct Bot {
    pub name: Name,
    pub is_default: bool,
    pub body: BotBody,
}

#[derive(Clone, Debug)]
pub enum BotBody {
    Script(Expr),
    Search(Vec<Tuning>),
}

/// A line of `bot search`.
#[derive(Clone, Debug)]
pub struct Tuning {
    pub word: &'static str,
    pub span: Span,
    /// The parameter of `score`.
    pub seat: Option<Name>,
    pub value: Option<Expr>,
}

#[derive(Clone, Debug)]
pub enum BotStep {
    /// A message's pattern, and a block.
    On(Expr, Expr),
    /// A value or an offer, and an offer's number.
    Answer(Expr, Option<Expr>),
    Best(Vec<Rating>),
}

/// An arm of `answer best`.
#[derive(Clone, Debug)]
pub struct Rating {
    /// `None` for `else`.
    pub pattern: Option<Expr>,
    pub guard: Option<Expr>,
    pub value: Expr,
    pub number: Option<Expr>,
}
