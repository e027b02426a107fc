//! Typed code: what the checker makes, the optimiser rewrites and the code generator reads.
//!
//! Statements are expressions, and every node keeps its children in `args`, so that a pass needs
//! to know only the kinds that it cares about. Things are named by their positions in the
//! [`Program`](crate::program::Program). Types of the same layout convert by changing `ty`.

use std::rc::Rc;

use fuda_core::FaultKind;
use fuda_core::pack::{NONE, Native, Op};

use crate::source::Span;
use crate::types::Type;

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: Kind,
    pub args: Vec<Expr>,
    pub ty: Type,
    pub span: Span,
}

/// The comments list each kind's `args`.
#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Word(i32),
    Function(usize),
    /// `[parts…]`, one after another, then zeros up to the width of the type.
    Group,
    /// `[arguments…]`: a `Text`; or as an `Int` with none, the message's number.
    Message(usize),
    /// Whatever the registers hold, for a local that is assigned before it is read.
    Undefined,

    Local(usize),
    Option(usize),
    /// `[]`, `[seat]` or `[card]`.
    Entry(usize),
    /// An entry per seat, as an array.
    Column(usize),
    Table(usize),
    /// `[whole]`: see [`Type::part`].
    Part(usize),
    /// `[array or list, index]`.
    Item,

    /// `[operands…]` in the order of the instruction's fields, without the result. Fields that
    /// are not registers take constants. `Insert` and `Remove` give a new set, and
    /// `JumpAny` whether a set has a card.
    Op(Op),
    /// `[arguments…]`
    Native(Native),
    /// `[arguments…]`
    Call(usize),
    /// `[function, arguments…]`
    CallValue {
        is_pure: bool,
    },
    /// `[rule card, arguments…]`
    Push,
    /// `[arguments]` or `[arguments, seats]`
    Say(usize),
    /// `[arguments]`
    Refuse(usize),
    /// `[arguments]`, `[arguments, range]` or `[cards, search for melds]`
    Offer {
        message: usize,
        tag: u16,
    },
    /// `[seat, head…, captures…]`
    Ask(usize),
    /// As `Ask`, inside a `Sealed`.
    Open(usize),
    /// `[code that opens asks]`, then waits for the answers.
    Sealed,
    /// `[set, test]`: the cards for which the test holds, with this local as the card. If
    /// `one_will_do`, whether there is any.
    Filter {
        local: usize,
        one_will_do: bool,
    },

    /// `[statements…]`, with the value of the last.
    Block,
    /// `[value]`, directly in a block, to whose end the local lives.
    Let(usize),
    /// `[place, value]`
    Assign,
    /// `[condition, then, else]`
    If,
    /// `[word, a body for each list of values…, else]`
    Switch(Rc<[Vec<i32>]>),
    /// `[body]`
    Label(usize),
    /// `[value]`: leaves the label, which then has that value.
    Break(usize),
    /// `[value]`
    Return,
    /// `[condition, body]`
    While,
    /// `[source…, body]`
    For(usize, Walk),
    Fail(FaultKind, Option<Rc<str>>),
    /// `[code]` that has to be pure, because it is this.
    Pure(&'static str),
}

/// What a `For` visits, and its sources.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Walk {
    /// `[lowest, highest]`
    Range,
    /// `[word]`: the numbers of its bits.
    Bits,
    /// `[set]`, in zone order; but in a hidden hand, by these [bits](fuda_core::pack::hand_order).
    Cards(u16),
    /// `[set]`, in an order that must not show.
    AnyOrder,
    /// `[]`: the cases of this hook whose modules are on.
    Handlers(u16),
}

/// Makes nodes that all come from one piece of source.
/// Makes nodes at a place in the source.
pub trait Make: Copy + Into<Span> {
    fn node(self, kind: Kind, ty: Type, args: impl Into<Vec<Expr>>) -> Expr {
        Expr {
            kind,
            args: args.into(),
            ty,
            span: self.into(),
        }
    }

    fn word(self, value: i32, ty: Type) -> Expr {
        self.node(Kind::Word(value), ty, [])
    }

    fn int(self, value: i32) -> Expr {
        self.word(value, Type::Int)
    }

    fn bool(self, value: bool) -> Expr {
        self.word(value.into(), Type::Bool)
    }

    fn op(self, op: Op, ty: Type, args: impl Into<Vec<Expr>>) -> Expr {
        self.node(Kind::Op(op), ty, args)
    }

    fn nothing(self) -> Expr {
        self.node(Kind::Block, Type::Nothing, [])
    }

    fn zero(self, ty: Type) -> Expr {
        if ty.is_scalar() {
            self.word(0, ty)
        } else {
            self.node(Kind::Group, ty, [])
        }
    }

    fn none(self, ty: Type) -> Expr {
        if ty.is_word() {
            self.word(NONE, ty)
        } else {
            self.node(Kind::Group, ty, [self.int(NONE)])
        }
    }

    /// What an entry or variable starts as: 0, false, none or empty. A card, a text or a function
    /// is one that does not exist, as 0 would be a real one.
    fn blank(self, ty: Type) -> Expr {
        let starts_as_none = |ty: &Type| {
            matches!(
                ty,
                Type::Optional(_) | Type::Card | Type::Text | Type::Callable(_)
            )
        };
        match &ty {
            _ if starts_as_none(&ty) => self.none(ty),
            Type::Record(_) | Type::Array(..) if ty.holds(starts_as_none) => {
                let parts: Vec<_> = (0..ty.parts())
                    .map(|index| self.blank(ty.part(index)))
                    .collect();
                self.node(Kind::Group, ty, parts)
            }
            _ => self.zero(ty),
        }
    }

    fn tuple(self, parts: Vec<Expr>) -> Expr {
        self.node(
            Kind::Group,
            Type::tuple(parts.iter().map(|part| part.ty.clone())),
            parts,
        )
    }

    /// `statements`, then `value`.
    fn block(self, statements: impl Into<Vec<Expr>>, value: Expr) -> Expr {
        let mut statements = statements.into();
        if statements.is_empty() {
            return value;
        }
        let ty = value.ty.clone();
        statements.push(value);
        self.node(Kind::Block, ty, statements)
    }

    fn statement(self, kind: Kind, args: impl Into<Vec<Expr>>) -> Expr {
        self.node(kind, Type::Nothing, args)
    }

    fn assign(self, place: Expr, value: Expr) -> Expr {
        self.statement(Kind::Assign, [place, value])
    }

    fn branch(self, condition: Expr, then: Expr, otherwise: Expr) -> Expr {
        let ty = if then.ty == Type::Never {
            otherwise.ty.clone()
        } else {
            then.ty.clone()
        };
        self.node(Kind::If, ty, [condition, then, otherwise])
    }

    fn when(self, condition: Expr, then: Expr) -> Expr {
        self.statement(Kind::If, [condition, then, self.nothing()])
    }

    fn and(self, left: Expr, right: Expr) -> Expr {
        self.node(Kind::If, Type::Bool, [left, right, self.bool(false)])
    }

    fn or(self, left: Expr, right: Expr) -> Expr {
        self.node(Kind::If, Type::Bool, [left, self.bool(true), right])
    }

    fn not(self, value: Expr) -> Expr {
        self.op(Op::Not, Type::Bool, [value])
    }

    fn fail(self, kind: FaultKind, note: Option<&str>) -> Expr {
        self.node(Kind::Fail(kind, note.map(Rc::from)), Type::Never, [])
    }
}

impl Make for Span {}

impl Expr {
    pub fn typed(self, ty: Type) -> Self {
        Self { ty, ..self }
    }

    pub fn as_word(&self) -> Option<i32> {
        match self.kind {
            Kind::Word(value) => Some(value),
            _ => None,
        }
    }

    /// The operands, if it is this operation.
    pub fn operands_of(&self, op: Op) -> Option<&[Self]> {
        (self.kind == Kind::Op(op)).then_some(&self.args)
    }

    /// `n`, if it is `1 << n`, as a member of a set is.
    pub fn bit_number(&self) -> Option<&Self> {
        match self.operands_of(Op::Shift)? {
            [one, number] if one.as_word() == Some(1) => Some(number),
            _ => None,
        }
    }

    pub fn part(self, index: usize) -> Self {
        self.span
            .node(Kind::Part(index), self.ty.part(index), [self])
    }

    /// This value as an optional one.
    pub fn some(self) -> Self {
        let (ty, span) = (self.ty.clone().optional(), self.span);
        if ty == self.ty || ty.is_word() {
            self.typed(ty)
        } else {
            span.node(Kind::Group, ty, [span.int(0), self])
        }
    }

    /// The value of an optional that is known to have one.
    pub fn payload(self) -> Self {
        let ty = self.ty.required().clone();
        if self.ty.is_word() {
            self.typed(ty)
        } else {
            self.part(1)
        }
    }

    pub fn has_value(self) -> Self {
        let span = self.span;
        let flag = if self.ty.is_word() {
            self
        } else {
            self.part(0)
        };
        span.op(Op::Unequal, Type::Bool, [flag, span.int(NONE)])
    }

    pub fn pure(self, what: &'static str) -> Self {
        self.span.node(Kind::Pure(what), self.ty.clone(), [self])
    }

    pub fn is_constant(&self) -> bool {
        matches!(
            self.kind,
            Kind::Word(_) | Kind::Function(_) | Kind::Group | Kind::Message(_)
        ) && self.args.iter().all(Self::is_constant)
    }

    /// What a chain of parts and items starts from.
    pub fn root(&self) -> &Self {
        match self.kind {
            Kind::Part(_) | Kind::Item => self.args[0].root(),
            _ => self,
        }
    }

    /// The indices on the way to a place, and the owner of its entry.
    pub fn indices(&self) -> Vec<&Self> {
        match (&self.kind, &self.args[..]) {
            (Kind::Part(_) | Kind::Item, [whole, index @ ..]) => {
                whole.indices().into_iter().chain(index).collect()
            }
            (_, owner) => owner.iter().collect(),
        }
    }

    /// Whether it names where a value is kept.
    pub fn is_place(&self) -> bool {
        matches!(
            self.root().kind,
            Kind::Local(_) | Kind::Entry(_) | Kind::Column(_) | Kind::Table(_)
        )
    }

    /// Whether it, or any node in it, passes `test`.
    pub fn any(&self, test: &mut impl FnMut(&Self) -> bool) -> bool {
        test(self) || self.args.iter().any(|arg| arg.any(test))
    }

    pub fn visit<'e>(&'e self, visit: &mut impl FnMut(&'e Self)) {
        visit(self);
        self.args.iter().for_each(|arg| arg.visit(visit));
    }

    pub fn size(&self) -> usize {
        1 + self.args.iter().map(Self::size).sum::<usize>()
    }

    pub fn mentions(&self, local: usize) -> bool {
        self.any(&mut |node| node.kind == Kind::Local(local))
    }

    pub fn assigns(&self, local: usize) -> bool {
        self.any(&mut |node| {
            node.kind == Kind::Assign && node.args[0].root().kind == Kind::Local(local)
        })
    }

    /// The local that this node brings into being.
    pub fn binds(&self) -> Option<usize> {
        match self.kind {
            Kind::Let(local) | Kind::For(local, _) | Kind::Filter { local, .. } => Some(local),
            _ => None,
        }
    }

    /// Whether both are the same code.
    pub fn same(&self, other: &Self) -> bool {
        self.kind == other.kind
            && self.args.len() == other.args.len()
            && self.args.iter().zip(&other.args).all(|(a, b)| a.same(b))
    }

    pub fn into_args<const N: usize>(self) -> [Self; N] {
        self.args
            .try_into()
            .expect("each kind of node has its own number of arguments")
    }
}
