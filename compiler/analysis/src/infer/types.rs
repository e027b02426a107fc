//! Types from their syntax.

use std::rc::Rc;

use fuda_core::limits;
use fuda_syntax::ast::{self, TypeKind};
use fuda_syntax::diagnostic::Problem;
use fuda_syntax::source::Span;

use super::Typer;
use super::scope::Binding;
use crate::names::{BUILT_IN, Declared};
use crate::report::{Checked, Reported, advise, correct};
use crate::session::Meaning;
use crate::stack::with_room;
use crate::tree::{RecordType, Signature, Type};

/// The top bit of a word would be mistaken for none.
pub const SET_MEMBERS: usize = 31;

/// Type parameters could otherwise double a function's type at each call.
const WRITTEN_SIZE: usize = 1000;

impl<'a> Typer<'_, 'a> {
    fn built_in_type(&self, name: &str) -> Option<Type> {
        Some(match name {
            "Int" => Type::Int,
            "Bool" => Type::Bool,
            "Seat" => Type::Seat,
            "Seats" => Type::seats(),
            "Card" => Type::Card,
            "Cards" => Type::Cards,
            "Face" => Type::Face,
            "Zone" => Type::Zone,
            "Zones" => Type::Zones,
            "Text" => Type::Text,
            "_Cause" => self.session.program.cause.clone().unwrap_or(Type::Int),
            _ => return None,
        })
    }

    pub fn by_seat(&self, item: Type) -> Type {
        Type::Array(
            Rc::new(item),
            self.session.program.max_seats.into(),
            Rc::new(Type::Seat),
        )
    }

    pub fn find_type(&mut self, name: &str, span: Span) -> Checked<Option<Type>> {
        match self.binding(name) {
            Some(Binding::Type(ty)) => return Ok(Some(ty.clone())),
            Some(Binding::Unknown) => {
                self.refer_to_variable(span, name);
                return Err(Reported);
            }
            Some(_) => return Ok(None),
            None => {}
        }
        match self.symbol(name, span) {
            Some(id)
                if matches!(
                    self.names.declarations[id].item,
                    Declared::Enum(..) | Declared::Record(..)
                ) =>
            {
                Ok(if let Meaning::Type(ty) = self.resolve(id, span)? {
                    Some(ty)
                } else {
                    None
                })
            }
            _ => Ok(self
                .built_in_type(name)
                .filter(|_| self.names.sees(span, name, true))),
        }
    }

    /// The type that an expression names, if it names one.
    pub fn named_type(&mut self, syntax: &ast::Expr) -> Checked<Option<Type>> {
        syntax
            .as_path()
            .map_or(Ok(None), |path| self.find_type(&path, syntax.span))
    }

    pub fn ty(&mut self, syntax: &'a ast::Type) -> Checked<Type> {
        with_room(|| self.written_type(syntax))
    }

    fn written_type(&mut self, syntax: &'a ast::Type) -> Checked<Type> {
        let span = syntax.span;
        let ty = match &syntax.kind {
            TypeKind::Error => return Err(Reported),
            TypeKind::Optional(inner) => self.ty(inner)?.optional(),
            TypeKind::Array(item, Some(size)) => {
                let (item, (count, index)) = (self.ty(item)?, self.size(size)?);
                Type::Array(Rc::new(item), count, Rc::new(index))
            }
            TypeKind::Array(_, None) => {
                return self.fail(
                    Problem::error(span, "this array has no size")
                        .help("write `[Int; 5]`, or `List<Int, 5>` for up to 5"),
                );
            }
            TypeKind::Callable(calling, parameters, result) => {
                let parameters = parameters
                    .iter()
                    .map(|ty| self.ty(ty))
                    .collect::<Checked<_>>()?;
                let result = result
                    .as_ref()
                    .map_or(Ok(Type::Nothing), |ty| self.ty(ty))?;
                Type::Callable(Rc::new(Signature {
                    calling: *calling,
                    parameters,
                    result,
                }))
            }
            TypeKind::Named {
                name,
                arguments,
                size,
            } => self.applied(name, arguments, size.as_deref(), span)?,
        };
        self.within_limits(ty, span)
    }

    fn applied(
        &mut self,
        name: &ast::Name,
        arguments: &'a [ast::Type],
        size: Option<&'a ast::Expr>,
        span: Span,
    ) -> Checked<Type> {
        let arguments = arguments
            .iter()
            .map(|ty| self.ty(ty))
            .collect::<Checked<Vec<_>>>()?;
        let example = match (name.text.as_str(), &arguments[..], size) {
            ("List", [item], Some(size)) => {
                return Ok(Type::List(Rc::new(item.clone()), self.size(size)?.0));
            }
            ("Map", [key, value], Some(size)) => {
                let fields = vec![
                    ("key".to_owned(), key.clone()),
                    ("value".to_owned(), value.clone()),
                ];
                return Ok(Type::Map(
                    Rc::new(RecordType {
                        name: format!("({key}, {value})"),
                        fields,
                    }),
                    self.size(size)?.0,
                ));
            }
            ("Range", [item], None) if item.is_ordered() || *item == Type::Face => {
                return Ok(item.clone().range());
            }
            ("Set", [item], None) => return self.set_of(item, span),
            ("List", ..) => "List<Int, 8>` for up to 8 items",
            ("Map", ..) => "Map<Face, Int, 8>` for up to 8 pairs",
            ("Range", ..) => "Range<Int>`",
            ("Set", ..) => "Set<Suit>`",
            (text, ..) => {
                return match self.find_type(text, span)? {
                    Some(ty) if arguments.is_empty() => Ok(ty),
                    Some(ty) => self.error(span, format!("`{ty}` takes nothing in `< >`")),
                    None => self.unknown_type(name),
                };
            }
        };
        self.fail(
            Problem::error(span, format!("this `{}` is not complete", name.text))
                .help(format!("write `{example}")),
        )
    }

    pub(super) fn set_of(&mut self, item: &Type, span: Span) -> Checked<Type> {
        let message = match item {
            Type::Card => return Ok(Type::Cards),
            Type::Enum(declared) if declared.members.len() > SET_MEMBERS => {
                format!("`{item}` has more than the {SET_MEMBERS} members that a set can hold")
            }
            Type::Enum(declared) if !declared.names_rows() => {
                return Ok(Type::Set(Rc::new(item.clone())));
            }
            Type::Seat | Type::Int => return Ok(Type::Set(Rc::new(item.clone()))),
            _ => format!("there are no sets of `{item}`"),
        };
        self.fail(
            Problem::error(span, message).help(
                "use `count(…)`, `any(…)`, `first(…)` or `for item in items if …`, or a `List`",
            ),
        )
    }

    /// Refuses `Link` or `Happening` where all the values of a type are meant.
    pub(super) fn check_listable(&mut self, ty: &Type, span: Span) -> Checked<()> {
        if !matches!(ty, Type::Enum(declared) if declared.names_rows()) {
            return Ok(());
        }
        let problem = Problem::error(span, format!("the values of `{ty}` come and go"));
        self.fail(problem.help("they are in `links`, `triggers`, `lasting` and `happenings`"))
    }

    fn unknown_type(&mut self, name: &ast::Name) -> Checked<Type> {
        let declared =
            self.names.declarations.iter().filter(|declared| {
                matches!(declared.item, Declared::Enum(..) | Declared::Record(..))
            });
        let known = declared
            .map(|declared| declared.key.as_str())
            .chain(BUILT_IN.iter().copied());
        let problem = Problem::error(name.span, format!("there is no type `{}`", name.text))
            .suggest(&name.text, known);
        let problem = match name.text.to_lowercase().as_str() {
            "number" | "integer" | "i32" | "float" => {
                correct(problem, &name.text, "Int").help("numbers are `Int`")
            }
            "string" | "str" => {
                correct(problem, &name.text, "Text").help("a message as a value is a `Text`")
            }
            "boolean" => correct(problem, &name.text, "Bool").help("write `Bool`"),
            "player" => correct(problem, &name.text, "Seat").help("a player is a `Seat`"),
            "suit" if !self.names.symbols.contains_key("Suit") => {
                advise(problem, "add `use playing_cards`")
            }
            _ => problem,
        };
        self.unknown(&name.text, |_| problem)
    }

    /// How many items there are, and what indexes them.
    pub(super) fn size(&mut self, syntax: &'a ast::Expr) -> Checked<(u16, Type)> {
        let named = self.named_type(syntax)?;
        if let Some(ty) = &named {
            self.check_listable(ty, syntax.span)?;
        }
        match named {
            Some(Type::Seat) => Ok((self.session.program.max_seats.into(), Type::Seat)),
            Some(Type::Enum(declared)) => Ok((declared.members.len() as u16, Type::Enum(declared))),
            Some(Type::Card) => Ok((self.session.program.cards, Type::Int)),
            _ => Ok((
                self.number(syntax, 1..=u16::MAX.into(), "a size")? as u16,
                Type::Int,
            )),
        }
    }

    pub fn within_limits(&mut self, ty: Type, span: Span) -> Checked<Type> {
        if ty.depth() >= limits::TYPE_DEPTH {
            return self.error(
                span,
                format!(
                    "types may be nested {} deep at most",
                    limits::TYPE_DEPTH - 1
                ),
            );
        }
        if ty.written_size() > WRITTEN_SIZE {
            return self.error(
                span,
                format!("written out, a type may have {WRITTEN_SIZE} parts at most"),
            );
        }
        if self.session.program.widths().of(&ty) > usize::from(u16::MAX) {
            return self.error(span, "a value may take 65535 words at most");
        }
        Ok(ty)
    }
}
