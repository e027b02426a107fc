//! Makes nodes that all come from one piece of source.

use std::rc::Rc;

use fuda_core::FaultKind;
use fuda_syntax::source::Span;

use super::{Builtin, Expr, Kind, NONE, Type};

pub trait Make: Copy + Into<Span> {
    fn node<O>(self, kind: Kind<O>, ty: Type, args: impl Into<Vec<Expr<O>>>) -> Expr<O> {
        Expr {
            kind,
            args: args.into().into(),
            ty,
            span: self.into(),
        }
    }

    fn word<O>(self, value: i32, ty: Type) -> Expr<O> {
        self.node(Kind::Word(value), ty, [])
    }

    fn int<O>(self, value: i32) -> Expr<O> {
        self.word(value, Type::Int)
    }

    fn bool<O>(self, value: bool) -> Expr<O> {
        self.word(value.into(), Type::Bool)
    }

    fn op<O>(self, op: O, ty: Type, args: impl Into<Vec<Expr<O>>>) -> Expr<O> {
        self.node(Kind::Op(op), ty, args)
    }

    fn nothing<O>(self) -> Expr<O> {
        self.node(Kind::Block, Type::Nothing, [])
    }

    fn zero<O>(self, ty: Type) -> Expr<O> {
        if ty.is_scalar() {
            self.word(0, ty)
        } else {
            self.node(Kind::Group, ty, [])
        }
    }

    fn none<O>(self, ty: Type) -> Expr<O> {
        if ty.is_word() {
            self.word(NONE, ty)
        } else {
            self.node(Kind::Group, ty, [self.int(NONE)])
        }
    }

    /// What an entry or variable starts as: 0, false, none or empty. A card, a text or a function
    /// is one that does not exist, as 0 would be a real one.
    fn blank<O>(self, ty: Type) -> Expr<O> {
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

    fn tuple<O>(self, parts: Vec<Expr<O>>) -> Expr<O> {
        self.node(
            Kind::Group,
            Type::tuple(parts.iter().map(|part| part.ty.clone())),
            parts,
        )
    }

    /// `statements`, then `value`.
    fn block<O>(self, statements: impl Into<Vec<Expr<O>>>, value: Expr<O>) -> Expr<O> {
        let mut statements = statements.into();
        if statements.is_empty() {
            return value;
        }
        let ty = value.ty.clone();
        statements.push(value);
        self.node(Kind::Block, ty, statements)
    }

    fn statement<O>(self, kind: Kind<O>, args: impl Into<Vec<Expr<O>>>) -> Expr<O> {
        self.node(kind, Type::Nothing, args)
    }

    fn assign<O>(self, place: Expr<O>, value: Expr<O>) -> Expr<O> {
        self.statement(Kind::Assign, [place, value])
    }

    fn branch<O>(self, condition: Expr<O>, then: Expr<O>, otherwise: Expr<O>) -> Expr<O> {
        let ty = if then.ty == Type::Never {
            otherwise.ty.clone()
        } else {
            then.ty.clone()
        };
        self.node(Kind::If, ty, [condition, then, otherwise])
    }

    fn when<O>(self, condition: Expr<O>, then: Expr<O>) -> Expr<O> {
        self.statement(Kind::If, [condition, then, self.nothing()])
    }

    fn and<O>(self, left: Expr<O>, right: Expr<O>) -> Expr<O> {
        self.node(Kind::If, Type::Bool, [left, right, self.bool(false)])
    }

    fn or<O>(self, left: Expr<O>, right: Expr<O>) -> Expr<O> {
        self.node(Kind::If, Type::Bool, [left, self.bool(true), right])
    }

    fn fail<O>(self, kind: FaultKind, note: Option<&str>) -> Expr<O> {
        self.node(Kind::Fail(kind, note.map(Rc::from)), Type::Never, [])
    }
}

impl Make for Span {}

pub(crate) trait Negate: Make {
    fn not(self, value: Expr) -> Expr {
        self.op(Builtin::Not, Type::Bool, [value])
    }
}

impl Negate for Span {}
