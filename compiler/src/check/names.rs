//! What a name means alone, with or without arguments.

use std::rc::Rc;

use super::arguments::Given;
use super::{Binding, Checked, Checker, Meaning, Reported};
use crate::diagnostic::Problem;
use crate::ir::{Expr, Kind, Make};
use crate::source::Span;
use crate::syntax::ast::{self, Item};
use crate::types::{Enum, Type};

/// What is in the brackets after a name, if it has any.
pub type Arguments<'a> = Option<&'a [ast::Argument]>;

impl<'a> Checker<'a> {
    pub(super) fn declared_value(&mut self, id: usize, span: Span) -> Checked {
        match self.resolve(id, span)? {
            Meaning::Value(value) => Ok(Expr { span, ..value }),
            Meaning::Entry(entry) => self.whole_entry(entry, span),
            Meaning::Family(kind) => Ok(self.family(kind, span)),
            Meaning::Type(ty) => self.all_of(ty, span),
            Meaning::Attribute(_) => Err(Reported),
        }
    }

    /// A type's name as a collection.
    fn all_of(&mut self, ty: Type, span: Span) -> Checked {
        self.check_listable(&ty, span)?;
        let last = match &ty {
            Type::Seat => self.program.last_seat(span),
            Type::Face => {
                self.list_all_faces();
                span.word(self.program.faces as i32 - 1, Type::Face)
            }
            Type::Enum(declared) => span.word(declared.members.len() as i32 - 1, ty.clone()),
            _ => return self.error(span, format!("`{ty}` is a type, not a value")),
        };
        Ok(span.node(Kind::Group, ty.clone().range(), [span.word(0, ty), last]))
    }

    pub(super) fn member_of(&mut self, declared: &Rc<Enum>, name: &str, span: Span) -> Checked {
        match declared.position(name) {
            Some(index) => Ok(span.word(index as i32, Type::Enum(declared.clone()))),
            None => {
                let problem =
                    Problem::error(span, format!("`{}` has no member `{name}`", declared.name));
                self.fail(problem.suggest(name, declared.members.iter().map(String::as_str)))
            }
        }
    }

    /// Whether `name` is a variable or entry that holds a `Text`.
    fn holds_text(&mut self, name: &str, span: Span) -> bool {
        if let Some(binding) = self.binding(name) {
            return matches!(binding, Binding::Value(value) if *value.ty.required() == Type::Text);
        }
        let entry = self
            .symbol(name, span)
            .filter(|&id| matches!(self.declarations[id].item, Item::Entry(_)));
        match entry.map(|id| self.resolve(id, span)) {
            Some(Ok(Meaning::Entry(id))) => *self.program.entries[id].ty.required() == Type::Text,
            _ => false,
        }
    }

    /// `name` or `name(arguments)`. Where a message or an enum's member is wanted, it comes first.
    pub(super) fn named(
        &mut self,
        name: &str,
        at: Span,
        arguments: Arguments<'a>,
        hint: Option<&Type>,
        span: Span,
    ) -> Checked {
        let wanted = hint.map(Type::required);
        let message = self.message_named(name, at);
        if let Some(message) =
            message.filter(|_| wanted == Some(&Type::Text) && !self.holds_text(name, at))
        {
            return self.message(message, arguments.unwrap_or_default(), span);
        }
        let functions = self.functions(name, at);
        if let Some(value) = self.bound(name, at, arguments, !functions.is_empty(), span)? {
            return Ok(value);
        }
        let wanted_item = wanted.map(|ty| {
            if let Type::Set(item) = ty {
                &**item
            } else {
                ty
            }
        });
        if let (Some(Type::Enum(declared)), None) = (wanted_item, arguments)
            && declared.position(name).is_some()
        {
            return self.member_of(declared, name, at);
        }
        if let Some(ty) = self.find_type(name, at)? {
            return match arguments {
                Some(arguments) => self.construct(ty, arguments, span),
                None => self.all_of(ty, at),
            };
        }
        if let Some(id) = self
            .symbol(name, at)
            .filter(|_| arguments.is_none() || functions.is_empty())
        {
            return self.declared(id, at, arguments, span);
        }
        match (&self.enums_in_sight(name, at)[..], arguments) {
            ([declared], None) => return self.member_of(&declared.clone(), name, at),
            ([first, second, ..], None) => {
                let problem = Problem::error(
                    at,
                    format!(
                        "both `{}` and `{}` have a `{name}`",
                        first.name, second.name
                    ),
                );
                return self
                    .fail(problem.help(format!("say which, as in `{}.{name}`", first.name)));
            }
            _ => {}
        }
        match (message, hint) {
            _ if !functions.is_empty() => self.function(name, &functions, arguments, wanted, span),
            (Some(message), _) => self.message(message, arguments.unwrap_or_default(), span),
            (None, Some(ty)) if name == "_zero" && self.in_library(at) => Ok(span.zero(ty.clone())),
            _ => self.fail(self.unknown_name(name, at, wanted)),
        }
    }

    fn bound(
        &mut self,
        name: &str,
        at: Span,
        arguments: Arguments<'a>,
        is_function: bool,
        span: Span,
    ) -> Checked<Option<Expr>> {
        match (self.binding(name).cloned(), arguments) {
            (Some(Binding::Value(value)), None) => Ok(Some(Expr { span, ..value })),
            (Some(Binding::Value(value)), Some(arguments))
                if !is_function || matches!(value.ty, Type::Callable(_)) =>
            {
                self.call_value(Expr { span: at, ..value }, arguments, span)
                    .map(Some)
            }
            (Some(Binding::Lazy(it, body)), Some([argument])) => {
                self.spend(body.size(), span)?;
                let item = self.expect(&argument.value, &self.program.locals[it].ty.clone())?;
                Ok(Some(
                    span.block([span.statement(Kind::Let(it), [item])], body),
                ))
            }
            (Some(Binding::Lazy(..)), _) => self.error(
                span,
                format!("give `{name}` the value of its `it`: `{name}(x)`"),
            ),
            (Some(Binding::OutOfReach), _) => {
                let problem =
                    Problem::error(at, format!("`{name}` is not known once the answer is in"));
                self.fail(problem.help(format!(
                    "make it an argument of the arm's message, as in `take({name}) => …`"
                )))
            }
            (Some(Binding::Failed), _) => Err(Reported),
            _ => Ok(None),
        }
    }

    fn declared(&mut self, id: usize, at: Span, arguments: Arguments<'a>, span: Span) -> Checked {
        match (self.resolve(id, at)?, arguments) {
            (_, None) => self.declared_value(id, span),
            (Meaning::Family(kind), Some([number])) => {
                let number = self.expect(&number.value, &Type::Int)?;
                self.family_member(kind, number, span)
            }
            (_, Some(arguments)) => {
                let callee = self.declared_value(id, at)?;
                self.call_value(callee, arguments, span)
            }
        }
    }

    /// A call; or the function itself, if one is wanted or it lacks its arguments.
    fn function(
        &mut self,
        name: &str,
        routines: &[usize],
        arguments: Arguments<'a>,
        wanted: Option<&Type>,
        span: Span,
    ) -> Checked {
        let needs_arguments = |&routine: &usize| {
            self.routines[routine]
                .syntax
                .parameters
                .iter()
                .any(|parameter| parameter.field.value.is_none())
        };
        let is_value = matches!(wanted, Some(Type::Callable(_)))
            || wanted.is_none() && routines.len() == 1 && routines.iter().all(needs_arguments);
        if arguments.is_some() || !is_value {
            return self.call_one_of(
                name,
                routines,
                Given::all(None, arguments.unwrap_or_default()),
                span,
            );
        }
        let mut chosen = routines[0];
        if let Some(Type::Callable(signature)) = wanted {
            for &routine in routines.iter().rev() {
                if self
                    .parameter_types(routine)?
                    .iter()
                    .map(Option::as_ref)
                    .eq(signature.parameters.iter().map(Some))
                {
                    chosen = routine;
                }
            }
        }
        if self.routines[chosen].is_expanded() {
            return self.error(
                span,
                format!("`{name}` is expanded where it is called, so it cannot be a value"),
            );
        }
        let function = self.function_of(chosen, span)?;
        Ok(self.function_value(function, span))
    }

    fn unknown_name(&self, name: &str, span: Span, wanted: Option<&Type>) -> Problem {
        let messages = self.messages.keys().map(String::as_str);
        let locals = self.context.names.iter().map(|(name, _)| *name);
        if wanted == Some(&Type::Text) {
            return Problem::error(span, format!("there is no message `{name}`"))
                .help(format!(
                    "declare it in a text block: `text en {{ {name} \"…\" }}`"
                ))
                .suggest(name, messages.chain(locals));
        }
        let declared = self
            .symbols
            .keys()
            .map(String::as_str)
            .chain(self.function_keys(span))
            .filter(|key| !key.starts_with(['.', '"', '_']));
        let known = locals
            .chain(declared)
            .chain(self.members.keys().copied())
            .chain(["true", "false", "none", "Seat"]);
        let problem = Problem::error(span, format!("there is no `{name}`")).suggest(name, known);
        match name {
            "it" => problem.help("`it` is the item in an argument such as that of `where(…)`"),
            "null" | "nil" => problem.help("write `none`"),
            "Suit" | "PlayingCard" | "JOKER" => problem.help("add `use playing_cards`"),
            _ if self.symbols.contains_key(&format!(".{name}")) => problem.help(format!(
                "it is an attribute: write `it.{name}` or `card.{name}`"
            )),
            _ => problem,
        }
    }
}
