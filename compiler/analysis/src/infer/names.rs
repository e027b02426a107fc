//! What a name means alone, with or without arguments.

use std::rc::Rc;

use fuda_core::pack::Scope;
use fuda_syntax::ast::Calling;
use fuda_syntax::diagnostic::Problem;
use fuda_syntax::source::Span;

use super::Typer;
use super::arguments::{Arguments, Given};
use super::scope::Binding;
use crate::names::Declared;
use crate::report::{Checked, Reported, advise, correct};
use crate::session::Meaning;
use crate::tree::{Entry, Enum, Expr, Function, Kind, Make, Signature, Type};

impl<'a> Typer<'_, 'a> {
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
            Type::Seat => self.session.program.last_seat(span),
            Type::Face => {
                self.list_all_faces();
                span.word(self.session.program.faces as i32 - 1, Type::Face)
            }
            Type::Enum(declared) => span.word(declared.members.len() as i32 - 1, ty.clone()),
            _ => return self.error(span, format!("`{ty}` is a type, not a value")),
        };
        Ok(span.node(Kind::Group, ty.clone().range(), [span.word(0, ty), last]))
    }

    pub fn member_of(&mut self, declared: &Rc<Enum>, name: &str, span: Span) -> Checked {
        match declared.position(name) {
            Some(index) => {
                if self.session.index.is_some()
                    && let Some((_, member)) = self
                        .names
                        .members
                        .get(name)
                        .into_iter()
                        .flatten()
                        .find(|(of, _)| of == declared)
                {
                    self.refer(span, name, *member);
                }
                Ok(span.word(index as i32, Type::Enum(declared.clone())))
            }
            None => self.unknown(name, |_| {
                let problem =
                    Problem::error(span, format!("`{}` has no member `{name}`", declared.name));
                problem.suggest(name, declared.members.iter().map(String::as_str))
            }),
        }
    }

    /// Whether `name` is a variable or entry that holds a `Text`.
    fn holds_text(&mut self, name: &str, span: Span) -> bool {
        if let Some(binding) = self.binding(name) {
            return match binding {
                Binding::Value(value) => *value.ty.required() == Type::Text,
                other => matches!(other, Binding::Unknown),
            };
        }
        let entry = self
            .symbol(name, span)
            .filter(|&id| matches!(self.names.declarations[id].item, Declared::Entry(_)));
        match entry.map(|id| self.resolve(id, span)) {
            Some(Ok(Meaning::Entry(id))) => {
                *self.session.program.entries[id].ty.required() == Type::Text
            }
            _ => false,
        }
    }

    /// `name` or `name(arguments)`. Where a message or an enum's member is wanted, it comes first.
    pub fn named(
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
            return self.message(message, at, arguments.unwrap_or_default(), span);
        }
        let functions = self.functions(name, at);
        if let Some(value) = self.bound(name, at, arguments, !functions.is_empty(), span)? {
            return Ok(value);
        }
        if wanted == Some(&Type::Unknown) && self.depends_on_hint(name, at, arguments) {
            return Err(Reported);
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
        match (
            &self.names.enums_in_sight(&self.scope.namespace, name, at)[..],
            arguments,
        ) {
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
            _ if !functions.is_empty() => {
                self.function(name, at, &functions, arguments, wanted, span)
            }
            (Some(message), _) => self.message(message, at, arguments.unwrap_or_default(), span),
            (None, Some(ty)) if name == "_zero" && self.names.in_library(at) => {
                Ok(span.zero(ty.clone()))
            }
            _ if wanted == Some(&Type::Text) => {
                self.unknown_message(name, at, arguments.unwrap_or_default())
            }
            _ => self.unknown(name, |typer| typer.unknown_name(name, at)),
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
        self.refer_to_variable(at, name);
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
                let item =
                    self.expect(&argument.value, &self.session.program.locals[it].ty.clone())?;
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

            (Some(Binding::Unknown), _) => Err(Reported),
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
        at: Span,
        routines: &[usize],
        arguments: Arguments<'a>,
        wanted: Option<&Type>,
        span: Span,
    ) -> Checked {
        let needs_arguments = |&routine: &usize| {
            self.names.routines[routine]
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
                at,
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
        self.refer_to_routine(at, chosen);
        if self.names.routines[chosen].is_expanded() {
            return self.error(
                span,
                format!("`{name}` is expanded where it is called, so it cannot be a value"),
            );
        }
        let function = self.function_of(chosen, span)?;
        Ok(self.function_value(function, span))
    }

    fn unknown_name(&self, name: &str, span: Span) -> Problem {
        let locals = self.scope.bound.iter().map(|bound| bound.name);
        let declared = self
            .names
            .symbols
            .keys()
            .map(String::as_str)
            .chain(self.names.function_keys(span))
            .filter(|key| !key.starts_with(['.', '"', '_']));
        let known = locals
            .chain(declared)
            .chain(self.names.members.keys().map(String::as_str))
            .chain(["true", "false", "none", "Seat"]);
        let problem = Problem::error(span, format!("there is no `{name}`")).suggest(name, known);
        match name {
            "it" => advise(
                problem,
                "`it` is the item in an argument such as that of `where(…)`",
            ),
            "null" | "nil" => correct(problem, name, "none").help("write `none`"),
            "Suit" | "PlayingCard" | "JOKER" => advise(problem, "add `use playing_cards`"),
            _ if self.names.symbols.contains_key(&format!(".{name}")) => advise(
                problem,
                format!("it is an attribute: write `it.{name}` or `card.{name}`"),
            ),
            _ => problem,
        }
    }

    fn whole_entry(&mut self, id: usize, span: Span) -> Checked<Expr> {
        let Entry { key, ty, scope, .. } = &self.session.program.entries[id];
        match scope {
            Scope::Global => Ok(self.session.program.entry(id, Vec::new(), span)),
            Scope::Seat => {
                // Reading all of it fills an array that starts blank.
                let array = self.blank(self.by_seat(ty.clone()), span)?;
                Ok(span.node(Kind::Column(id), array.ty, []))
            }
            _ => {
                let problem = Problem::error(span, format!("each card has its own `{key}`"));
                self.fail(problem.help(format!("say which, as in `card.{key}`")))
            }
        }
    }

    /// A function as a value.
    pub fn function_value(&self, function: usize, span: Span) -> Expr {
        let Function {
            is_rule,
            parameters,
            result,
            ..
        } = &self.session.program.functions[function];
        let signature = Signature {
            calling: if *is_rule {
                Calling::Rule
            } else {
                Calling::Action
            },
            parameters: parameters
                .iter()
                .map(|&local| self.session.program.locals[local].ty.clone())
                .collect(),
            result: result.clone(),
        };
        span.node(
            Kind::Function(function),
            Type::Callable(Rc::new(signature)),
            [],
        )
    }

    /// Whether a wanted type could give `name` a meaning other than the one that it has with none.
    fn depends_on_hint(&mut self, name: &str, at: Span, arguments: Arguments<'a>) -> bool {
        let members = self
            .names
            .members
            .get(name)
            .filter(|_| arguments.is_none())
            .map_or(0, Vec::len);
        let functions = self.functions(name, at);
        let meanings = [
            self.message_named(name, at).is_some(),
            self.symbol(name, at).is_some(),
            !functions.is_empty(),
        ];
        let meanings = members + meanings.into_iter().filter(|&has_it| has_it).count();
        let is_out_of_sight = members > 0
            && self
                .names
                .enums_in_sight(&self.scope.namespace, name, at)
                .is_empty();
        let may_be_a_value = arguments.is_none() && !functions.is_empty();
        if meanings > 1
            && members == 0
            && let Some(id) = self.symbol(name, at)
        {
            // A message with the name of a declaration is its label, so either is a use of that
            // name.
            let _ = self.resolve(id, at);
        } else if meanings == 1 {
            self.refer_to_any(at, &functions);
        }
        meanings > 1 || is_out_of_sight || may_be_a_value
    }
}
