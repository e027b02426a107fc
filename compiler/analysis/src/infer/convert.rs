//! Where a value of one type serves as another.

use fuda_syntax::ast::{self, Calling};
use fuda_syntax::diagnostic::Problem;
use fuda_syntax::source::Span;

use super::Typer;
use super::types::SET_MEMBERS;
use crate::passes::bounds::bounds;
use crate::report::{Checked, Reported};
use crate::tree::{Builtin, Expr, Kind, Make, Mutability, Type};

/// How many values a set or a case may list. Each makes the code one level deeper.
pub const WRITTEN_ITEMS: usize = 200;

enum Conversion {
    /// The value serves as it is.
    Retype,
    None,
    /// A function that has to turn out pure.
    Pure(usize),
    Operation(Builtin),
    /// Each seat's part of a zone.
    AllPlaces,
    /// A set of one.
    Single,
    RangeToSet,
    Some,
    /// The value inside an optional.
    Inside,
    /// `[a, b]`
    Literal,
    /// The items of a collection, as a set.
    Collect,
}

impl<'a> Typer<'_, 'a> {
    /// The items of `[a, b]`, also if it is a named constant.
    pub(super) fn literal<'e>(&'e self, value: &'e Expr) -> Option<&'e [Expr]> {
        match (&value.kind, &value.ty) {
            (Kind::Table(id), _) => self.literal(&self.session.program.tables[*id]),
            (Kind::Group, Type::Array(_, count, index))
                if value.args.len() == usize::from(*count) && **index == Type::Int =>
            {
                Some(&value.args)
            }
            _ => None,
        }
    }

    /// How to convert, and how far-fetched that is.
    fn conversion(&self, value: &Expr, to: &Type) -> Option<(Conversion, u32)> {
        let is_seat = |word| (0..self.session.program.max_seats.into()).contains(&word);
        Some(match (&value.ty, to) {
            (from, _) if from == to || *from == Type::Never => (Conversion::Retype, 0),
            (Type::None, Type::Optional(_)) => (Conversion::None, 1),
            (Type::Optional(from), Type::Optional(to)) => (
                Conversion::Inside,
                self.cost(&value.span.node(Kind::Undefined, (**from).clone(), []), to)?,
            ),
            (_, Type::Optional(to)) => (Conversion::Some, 2 + self.cost(value, to)?),
            (Type::Int, Type::Seat) if value.as_word().is_some_and(is_seat) => {
                (Conversion::Retype, 1)
            }
            (Type::Zone, Type::Cards) => (Conversion::Operation(Builtin::CardsIn), 1),
            (Type::Zones, Type::Cards) => (Conversion::AllPlaces, 1),
            (Type::Card, Type::Face) => (Conversion::Operation(Builtin::FaceOf), 1),
            (Type::Card, Type::Cards) => (Conversion::Single, 3),
            (Type::Range(from), Type::Set(item)) if from == item => (Conversion::RangeToSet, 3),
            (Type::Callable(from), Type::Callable(to))
                if (&from.parameters, &from.result) == (&to.parameters, &to.result) =>
            {
                match (from.calling, to.calling, &value.kind) {
                    (Calling::Pure, Calling::Action, _) => (Conversion::Retype, 1),
                    (Calling::Action, Calling::Pure, Kind::Function(function)) => {
                        (Conversion::Pure(*function), 1)
                    }
                    _ => return None,
                }
            }
            (Type::Array(..), _) if self.literal(value).is_some() => (
                Conversion::Literal,
                1 + self.literal_cost(self.literal(value)?, to)?,
            ),
            (Type::Array(from, ..) | Type::List(from, _), Type::Cards | Type::Set(_))
                if to.item().as_ref() == Some(from) =>
            {
                (Conversion::Collect, 3)
            }
            (from, Type::Set(item)) if **item != Type::Int && from.is_ordered() => {
                (Conversion::Single, 3 + self.cost(value, item)?)
            }
            _ => return None,
        })
    }

    fn literal_cost(&self, items: &[Expr], to: &Type) -> Option<u32> {
        let item = match to {
            Type::Array(item, count, index)
                if items.len() == usize::from(*count)
                    || **index == Type::Seat && items.len() < usize::from(*count) =>
            {
                item
            }
            Type::List(item, count) if items.len() <= usize::from(*count) => item,
            Type::Set(item) => item,
            Type::Map(..) if items.is_empty() => return Some(0),
            Type::Cards => to,
            _ => return None,
        };
        items.iter().try_fold(0, |most, value| {
            Some(self.cost(value, item)?.min(2).max(most))
        })
    }

    pub fn cost(&self, value: &Expr, to: &Type) -> Option<u32> {
        self.conversion(value, to).map(|(_, cost)| cost)
    }

    /// Converts `value`, or reports at `span` that it cannot.
    pub fn coerce(&mut self, value: Expr, to: &Type, span: Span) -> Checked {
        let Some((conversion, _)) = self.conversion(&value, to) else {
            if *to == Type::Unknown {
                return Err(Reported);
            }
            return self.fail(self.mismatch(&value, to, span));
        };
        let (ty, at) = (to.clone(), value.span);
        Ok(match conversion {
            Conversion::Retype => value.typed(ty),
            Conversion::None if value.is_constant() => at.none(ty),
            Conversion::None => at.block([value], at.none(ty)),
            Conversion::Pure(function) => {
                self.session.obligations.must_be_pure.push((function, span));
                value.typed(ty)
            }
            Conversion::Operation(op) => at.op(op, ty, [value]),
            Conversion::AllPlaces => self.call_library("_all_places", [value], at)?,
            Conversion::Single => self.with_member(at.zero(ty), value)?,
            Conversion::RangeToSet => self.call_library("_as_set", [value], at)?,
            Conversion::Some => self.coerce(value, to.required(), span)?.some(),
            Conversion::Inside => self.if_some(value, |typer, inner| {
                typer.coerce(inner, to.required(), span)
            })?,
            Conversion::Literal => {
                self.convert_literal(self.literal(&value).unwrap_or_default().to_vec(), ty, at)?
            }
            Conversion::Collect => self.call_library("_collect", [value], at)?,
        })
    }

    fn convert_literal(&mut self, items: Vec<Expr>, ty: Type, span: Span) -> Checked {
        self.spend(items.iter().map(Expr::size).sum(), span)?;
        if matches!(ty, Type::Cards | Type::Set(_)) {
            return self.literal_set(items, ty, span);
        }
        let item = ty.item().unwrap_or(Type::Never);
        let mut items = items
            .into_iter()
            .map(|value| self.coerce(value, &item, span))
            .collect::<Checked<Vec<_>>>()?;
        if let Type::Array(_, count, _) = ty {
            while items.len() < count.into() {
                items.push(self.usual_value(item.clone(), span)?);
            }
            return Ok(span.node(Kind::Group, ty, items));
        }
        let parts = [
            span.int(items.len() as i32),
            span.node(Kind::Group, ty.part(1), items),
        ];
        Ok(span.node(Kind::Group, ty, parts))
    }

    fn literal_set(&mut self, items: Vec<Expr>, ty: Type, span: Span) -> Checked {
        if items.len() > WRITTEN_ITEMS {
            return self.error(
                span,
                format!("a set may be written with {WRITTEN_ITEMS} items at most"),
            );
        }
        let mut set = span.zero(ty);
        for item in items {
            set = match item.ty {
                Type::Cards | Type::Zone | Type::Zones => span.op(
                    Builtin::Union,
                    Type::Cards,
                    [set, self.coerce(item, &Type::Cards, span)?],
                ),
                _ => self.with_member(set, item)?,
            };
        }
        Ok(set)
    }

    /// `set` with `member` added.
    pub(super) fn with_member(&mut self, set: Expr, member: Expr) -> Checked {
        let (span, ty) = (member.span, set.ty.clone());
        let mut member = self.coerce(member, &ty.item().unwrap_or(Type::Never), span)?;
        if ty == Type::Cards {
            return Ok(span.op(Builtin::Insert, ty, [set, member]));
        }
        if member.ty == Type::Int {
            self.check_members(std::slice::from_ref(&member), span)?;
            member = self.checked_index(member, span.int(SET_MEMBERS as i32));
        }
        Ok(span.op(Builtin::WithMember, ty, [set, member]))
    }

    /// Refuses a number for a set, or the ends of a range of them, that may plainly not fit.
    pub(super) fn check_members(&mut self, ends: &[Expr], span: Span) -> Checked<()> {
        let known = |end: Option<&Expr>| bounds(end?, &self.session.program, Some, &|_| None);
        let low = known(ends.first()).map_or(0, |(low, _)| low);
        let high = known(ends.last()).map_or(0, |(_, high)| high);
        let highest = SET_MEMBERS as i32 - 1;
        if low >= 0 && high <= highest {
            return Ok(());
        }
        let stray = if low < 0 { low } else { high };
        let message = format!("a set holds numbers from 0 to {highest}, so not {stray}");
        self.fail(Problem::error(span, message).help(
            "use `count(…)`, `any(…)` or `for n in range if …`, or keep the numbers in a `List`",
        ))
    }

    /// `index`, or a fault if it is not below `count`.
    pub(super) fn checked_index(&mut self, index: Expr, count: Expr) -> Expr {
        let (span, mut statements) = (index.span, Vec::new());
        let index = self.session.program.hold(index, &mut statements);
        statements.push(span.op(Builtin::CheckIndex, Type::Nothing, [index.clone(), count]));
        span.block(statements, index)
    }

    /// What `using` makes of an optional's value, or none.
    pub(super) fn if_some(
        &mut self,
        optional: Expr,
        using: impl FnOnce(&mut Self, Expr) -> Checked,
    ) -> Checked {
        let (span, mut statements) = (optional.span, Vec::new());
        let optional = self
            .session
            .program
            .keep(optional, Mutability::Fixed, &mut statements);
        let inner = using(self, optional.clone().payload())?;
        let result = match inner.ty {
            Type::Nothing | Type::Never => span.when(optional.has_value(), inner),
            _ => span.branch(
                optional.has_value(),
                inner.clone().some(),
                span.none(inner.ty.optional()),
            ),
        };
        Ok(span.block(statements, result))
    }

    /// Converts `values` to one type, which is `hint` unless they have one already.
    pub(super) fn common_type(
        &mut self,
        values: &mut Vec<Expr>,
        hint: Option<&Type>,
    ) -> Checked<Type> {
        let mut types: Vec<Type> = Vec::new();
        for value in values.iter().filter(|value| value.ty != Type::Never) {
            if !types.contains(&value.ty) && types.len() < 8 {
                types.push(value.ty.clone());
            }
        }
        let candidates: Vec<_> = match &types[..] {
            [] => return Ok(Type::Never),
            [only]
                if !matches!(
                    only,
                    Type::Int | Type::Array(..) | Type::None | Type::Callable(_)
                ) =>
            {
                return Ok(only.clone());
            }
            _ => hint
                .cloned()
                .into_iter()
                .chain(types.iter().cloned())
                .chain(types.iter().cloned().map(Type::optional))
                .collect(),
        };
        let is_card_like = types
            .iter()
            .any(|ty| matches!(ty, Type::Card | Type::Zone | Type::Zones));
        let mut candidates = candidates
            .into_iter()
            .chain(is_card_like.then_some(Type::Cards));
        let ty = candidates.find(|ty| values.iter().all(|value| self.cost(value, ty).is_some()));
        if ty.is_none() && hint == Some(&Type::Unknown) {
            return Err(Reported);
        }
        let ty = ty.unwrap_or_else(|| {
            hint.filter(|hint| self.cost(&values[0], hint).is_some())
                .unwrap_or(&types[0])
                .clone()
        });
        let converted = std::mem::take(values).into_iter().map(|value| {
            let span = if value.kind == Kind::Block {
                value.args.last().unwrap_or(&value).span
            } else {
                value.span
            };
            self.coerce(value, &ty, span)
        });
        *values = converted.collect::<Checked<_>>()?;
        Ok(ty)
    }

    /// Checks `syntax` as a value of type `ty`. If it is none, an error of that type stands in for
    /// it.
    pub fn expect(&mut self, syntax: &'a ast::Expr, ty: &Type) -> Checked {
        let value = self.value(syntax, Some(ty));
        match value.and_then(|value| self.coerce(value, ty, syntax.span)) {
            Err(_) if !self.session.report.is_swamped() => {
                Ok(syntax.span.node(Kind::Error, ty.clone(), []))
            }
            value => value,
        }
    }

    /// Refuses a value that is not optional, where one has to be.
    pub(super) fn check_optional(&mut self, value: &Expr, span: Span, help: &str) -> Checked<()> {
        if matches!(value.ty, Type::Optional(_)) {
            return Ok(());
        }
        let message = format!("this is a `{}`, which is never none", value.ty);
        self.fail(Problem::error(span, message).help(help))
    }

    pub fn may_be_none(&self, value: &Expr) -> Problem {
        Problem::error(
            value.span,
            format!("this is a `{}`, which may be none", value.ty),
        )
        .help("use `if let x = …` to test it, `?? default` to replace it, or `!` if it never is")
    }

    pub(super) fn mismatch(&self, value: &Expr, wanted: &Type, span: Span) -> Problem {
        let problem = Problem::error(span, format!("expected `{wanted}`, found `{}`", value.ty));
        let text = self.names.files.text(span);
        let say_whose = || format!("each seat has its own; say whose, as in `{text}[seat]`");
        let help = match (&value.ty, wanted.required()) {
            (Type::Optional(_), _) if self.cost(&value.clone().payload(), wanted).is_some() => {
                return Problem {
                    span,
                    ..self.may_be_none(value)
                };
            }
            (Type::None, _) => format!("only a `{wanted}?` can be none"),
            (Type::Int, Type::Seat) if value.as_word().is_some() => format!(
                "seats are numbered from 0 to {}",
                self.session.program.max_seats.saturating_sub(1)
            ),
            (Type::Int, Type::Seat) => "convert it with `Seat(…)`".to_owned(),
            (Type::Seat | Type::Enum(_) | Type::Bool, Type::Int) => {
                "convert it with `Int(…)`".to_owned()
            }
            (Type::Int, Type::Bool) => "compare it, as in `n > 0`".to_owned(),
            (Type::Optional(_), Type::Bool) => "compare it with `none`, or use `if let`".to_owned(),
            (Type::Cards | Type::Zone, Type::Bool) => "use `.any` or `.is_empty`".to_owned(),
            (Type::Cards | Type::Zone, Type::Int) => "use `.count`".to_owned(),
            (Type::Cards | Type::Zone, Type::Card) => "take one, as with `.first!`".to_owned(),
            (Type::Card | Type::Face, Type::Int) => {
                "a card has no number; read an attribute, such as `.rank`".to_owned()
            }
            (Type::Face, Type::Card | Type::Cards) => {
                "a face is a kind of card; find a card that shows it with `zone.first(it == face)`"
                    .to_owned()
            }
            (Type::Zones, Type::Zone) => say_whose(),
            (Type::Array(item, _, index), _) if **index == Type::Seat && **item == *wanted => {
                say_whose()
            }
            _ => return problem,
        };
        problem.help(help)
    }
}
