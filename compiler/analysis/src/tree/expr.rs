//! Code. Statements are expressions, and every node keeps its children in `args`, so that a pass
//! needs to know only the kinds that it cares about. Where a value serves as another type just as
//! it is, as a number does for an `Int?`, only its `ty` changes.

use std::rc::Rc;

use fuda_core::FaultKind;
use fuda_syntax::source::Span;

use super::{Args, Builtin, Make, Native, Type};
use crate::stack::with_room;

/// What `none` is among the constants. No `Int` has this value.
pub const NONE: i32 = i32::MIN;

#[derive(Clone, Debug)]
pub struct Expr<O = Builtin> {
    pub kind: Kind<O>,
    pub args: Args<Self>,
    pub ty: Type,
    pub span: Span,
}

/// The comments list each kind's `args`.
#[derive(Clone, Debug, PartialEq)]
pub enum Kind<O = Builtin> {
    /// Code with an error. A program that has none has none of these.
    Error,
    /// A constant with no parts: a number, a Boolean, a seat, a face, a zone, a member, a small
    /// set, or [`NONE`].
    Word(i32),
    Function(usize),
    /// `[parts…]`, one after another, then zeros up to the width of the type.
    Group,
    /// `[arguments…]`: a `Text`; or as an `Int` with none, the message's number.
    Message(usize),
    /// No value yet: for a local that is assigned before it is read, or a body that is to come.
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

    /// `[operands…]`
    Op(O),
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
    /// `[set]` that is not of cards: its members, from the lowest.
    Bits,
    /// `[set]`, in zone order, except in a hidden hand.
    Cards(HandOrder),
    /// `[set]`, in an order that must not show.
    AnyOrder,
    /// `[]`: the cases of this hook whose modules are on.
    Handlers(u16),
}

/// What a loop goes by in a hand that is hidden from some seat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HandOrder {
    /// The order in which the cards came.
    Zone,
    ByLot,
    ByFace,
    /// The backs, and then by face the cards that the asked seat sees.
    ForAsker {
        backs_by_face: bool,
    },
}

impl<O> Kind<O> {
    /// The same kind in a tree with other operations; or else its operation.
    pub fn convert<P>(self) -> Result<Kind<P>, O> {
        Ok(match self {
            Self::Error => Kind::Error,
            Self::Word(a) => Kind::Word(a),
            Self::Function(a) => Kind::Function(a),
            Self::Group => Kind::Group,
            Self::Message(a) => Kind::Message(a),
            Self::Undefined => Kind::Undefined,
            Self::Local(a) => Kind::Local(a),
            Self::Option(a) => Kind::Option(a),
            Self::Entry(a) => Kind::Entry(a),
            Self::Column(a) => Kind::Column(a),
            Self::Table(a) => Kind::Table(a),
            Self::Part(a) => Kind::Part(a),
            Self::Item => Kind::Item,
            Self::Op(op) => return Err(op),
            Self::Native(a) => Kind::Native(a),
            Self::Call(a) => Kind::Call(a),
            Self::CallValue { is_pure } => Kind::CallValue { is_pure },
            Self::Push => Kind::Push,
            Self::Say(a) => Kind::Say(a),
            Self::Refuse(a) => Kind::Refuse(a),
            Self::Offer { message, tag } => Kind::Offer { message, tag },
            Self::Ask(a) => Kind::Ask(a),
            Self::Open(a) => Kind::Open(a),
            Self::Sealed => Kind::Sealed,
            Self::Filter { local, one_will_do } => Kind::Filter { local, one_will_do },
            Self::Block => Kind::Block,
            Self::Let(a) => Kind::Let(a),
            Self::Assign => Kind::Assign,
            Self::If => Kind::If,
            Self::Switch(a) => Kind::Switch(a),
            Self::Label(a) => Kind::Label(a),
            Self::Break(a) => Kind::Break(a),
            Self::Return => Kind::Return,
            Self::While => Kind::While,
            Self::For(a, b) => Kind::For(a, b),
            Self::Fail(a, b) => Kind::Fail(a, b),
            Self::Pure(a) => Kind::Pure(a),
        })
    }
}

impl<O> Default for Expr<O> {
    fn default() -> Self {
        Span::default().nothing()
    }
}

impl<O: Copy + PartialEq> Expr<O> {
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
    pub fn operands_of(&self, op: O) -> Option<&[Self]> {
        (self.kind == Kind::Op(op)).then_some(&self.args)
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

    pub fn pure(self, what: &'static str) -> Self {
        self.span.node(Kind::Pure(what), self.ty.clone(), [self])
    }

    pub fn is_constant(&self) -> bool {
        !self.any(&mut |node| {
            !matches!(
                node.kind,
                Kind::Word(_) | Kind::Function(_) | Kind::Group | Kind::Message(_)
            )
        })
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
        test(self)
            || !self.args.is_empty() && with_room(|| self.args.iter().any(|arg| arg.any(test)))
    }

    pub fn visit<'e>(&'e self, visit: &mut impl FnMut(&'e Self)) {
        visit(self);
        if !self.args.is_empty() {
            with_room(|| self.args.iter().for_each(|arg| arg.visit(visit)));
        }
    }

    pub fn size(&self) -> usize {
        let mut size = 0;
        self.visit(&mut |_| size += 1);
        size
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
            && with_room(|| self.args.iter().zip(&other.args).all(|(a, b)| a.same(b)))
    }

    pub fn into_args<const N: usize>(self) -> [Self; N] {
        let args = Vec::from(self.args).try_into();
        args.unwrap_or_else(|_| unreachable!("each kind of node has its own number of arguments"))
    }
}

impl Expr {
    pub(crate) fn has_value(self) -> Self {
        self.span.op(Builtin::HasValue, Type::Bool, [self])
    }

    pub(crate) fn has_error(&self) -> bool {
        self.any(&mut |node| node.kind == Kind::Error)
    }
}
