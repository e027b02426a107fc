//! Messages as values, and the statements that give them to a seat: `say`, `refuse`, `offer`.

use super::{Checked, Checker};
use crate::diagnostic::{Problem, counted};
use crate::ir::{Expr, Kind, Make};
use crate::program::{Label, Message};
use crate::source::Span;
use crate::syntax::ast;
use crate::types::Type;

/// The key of the message that carries a `Text` which is not known until the game runs.
pub const CARRIER: &str = "_text";

/// How many arms a choice may have. An arm's tag is its position, and an `offer`'s is above those.
pub const ARMS: u16 = 0x4000;

impl<'a> Checker<'a> {
    pub(super) fn message(
        &mut self,
        message: usize,
        arguments: &'a [ast::Argument],
        span: Span,
    ) -> Checked {
        let Message {
            key, parameters, ..
        } = &self.program.messages[message];
        let (key, parameters, mut statements) = (key.clone(), parameters.clone(), Vec::new());
        let before = (!self.context.wants_bare_message).then_some(&mut statements);
        let values = self.fill(&key, &parameters, &[], arguments, before, span)?;
        let values = Vec::from_iter(values.into_iter().flatten());
        Ok(span.block(
            statements,
            span.node(Kind::Message(message), Type::Text, values),
        ))
    }

    /// A message's name, and no more arguments than it has.
    pub(super) fn message_pattern(
        &mut self,
        syntax: &'a ast::Expr,
    ) -> Checked<(usize, &'a [ast::Argument])> {
        let (callee, arguments) = syntax.as_call();
        let name = callee
            .as_path()
            .unwrap_or_else(|| self.files.text(callee.span).to_owned());
        let Some(&message) = self.look_up(&self.messages, &name) else {
            let problem = Problem::error(callee.span, format!("there is no message `{name}`"));
            return self.fail(problem.suggest(&name, self.messages.keys().map(String::as_str)));
        };
        let count = self.program.messages[message].parameters.len();
        match arguments.get(count) {
            Some(extra) => self.error(
                extra.value.span,
                format!("`{name}` has {}", counted(count, "argument")),
            ),
            None => Ok((message, arguments)),
        }
    }

    /// The parameter that the argument at `position` of a message's pattern is for, unless it is `_`.
    pub(super) fn pattern_slot(
        &mut self,
        message: usize,
        position: usize,
        argument: &ast::Argument,
    ) -> Checked<Option<usize>> {
        if argument.value.as_name() == Some("_") {
            return Ok(None);
        }
        let Some(name) = &argument.name else {
            return Ok(Some(position));
        };
        let parameters = &self.program.messages[message].parameters;
        match parameters.iter().position(|(known, _)| *known == name.text) {
            None => self.error(name.span, format!("this message has no `{}`", name.text)),
            found => Ok(found),
        }
    }

    /// A `Text` as a message and its arguments.
    pub(super) fn split_text(&mut self, text: Expr) -> (usize, Vec<Expr>) {
        if let Kind::Message(message) = text.kind {
            return (message, text.args);
        }
        let messages = &mut self.program.messages;
        let carrier = *self
            .messages
            .entry(format!("\"{CARRIER}"))
            .or_insert_with(|| {
                let label = Label {
                    text: vec!["{0}".to_owned()],
                    help: Vec::new(),
                };
                messages.push(Message {
                    key: CARRIER.to_owned(),
                    parameters: vec![("text".to_owned(), Type::Text)],
                    label,
                });
                messages.len() - 1
            });
        (carrier, vec![text])
    }

    pub(super) fn text(&mut self, syntax: &'a ast::Expr) -> Checked<(usize, Vec<Expr>)> {
        let outer = std::mem::replace(&mut self.context.wants_bare_message, true);
        let text = self.expect(syntax, &Type::Text);
        self.context.wants_bare_message = outer;
        Ok(self.split_text(text?))
    }

    /// Gives a `Text` or `Text?` to `tell`, in each branch that makes one, so that a message
    /// which is written out never has to become a value.
    pub(super) fn tell(&mut self, mut text: Expr, tell: &impl Fn(usize, Expr) -> Expr) -> Expr {
        let span = text.span;
        let first_branch = match (&text.kind, &text.args[..]) {
            (Kind::If | Kind::Switch(_), _) => 1,
            (Kind::Block, [earlier @ .., _]) => earlier.len(),
            (Kind::Group, [_, _]) => return self.tell(text.args.remove(1), tell),
            (Kind::Group | Kind::Word(_), _) if text.ty != Type::Text => return span.nothing(),
            (Kind::Break(_) | Kind::Return | Kind::Fail(..), _) => return text.typed(Type::Never),
            _ if matches!(text.ty, Type::Nothing | Type::Never) => return text,
            _ if text.ty == Type::Text => {
                let (message, arguments) = self.split_text(text);
                return tell(message, span.tuple(arguments));
            }
            _ => {
                return self
                    .if_some(text, |checker, text| Ok(checker.tell(text, tell)))
                    .unwrap_or_else(|_| span.nothing());
            }
        };
        let branches = text.args.split_off(first_branch);
        text.args
            .extend(branches.into_iter().map(|branch| self.tell(branch, tell)));
        text.typed(Type::Nothing)
    }

    pub(super) fn say(
        &mut self,
        text: &'a ast::Expr,
        audience: Option<&'a ast::Expr>,
        span: Span,
    ) -> Checked {
        let (text, mut statements) = (self.expect(text, &Type::Text)?, Vec::new());
        let audience = audience
            .map(|seats| self.expect(seats, &Type::seats()))
            .transpose()?;
        let audience = match audience {
            // Each branch that makes a text then gets a copy, which runs after its arguments.
            Some(seats) if self.order_matters([&text], &seats) => {
                let mut copies = 0;
                text.visit(&mut |node| copies += usize::from(node.ty == Type::Text));
                self.spend(copies.saturating_mul(seats.size()), span)?;
                Some(seats)
            }
            seats => seats.map(|seats| self.program.hold(seats, &mut statements)),
        };
        let say = |message, arguments| {
            span.statement(
                Kind::Say(message),
                [arguments]
                    .into_iter()
                    .chain(audience.clone())
                    .collect::<Vec<_>>(),
            )
        };
        Ok(span.block(statements, self.tell(text, &say)))
    }

    pub(super) fn refusal(&mut self, text: Expr) -> Expr {
        self.tell(text, &|message, arguments: Expr| {
            arguments
                .span
                .node(Kind::Refuse(message), Type::Never, [arguments])
        })
    }

    pub(super) fn refuse(&mut self, text: &'a ast::Expr) -> Checked {
        let text = self.expect(text, &Type::Text)?;
        Ok(self.refusal(text).typed(Type::Never))
    }

    /// The tag of what `offer` statements offer with this message.
    pub(super) fn offer_tag(&mut self, message: usize, span: Span) -> Checked<u16> {
        if let Some(&tag) = self.offer_tags.get(&message) {
            return Ok(tag);
        }
        if self.offer_tags.len() == usize::from(ARMS) {
            return self.error(
                span,
                format!("a game may `offer` {ARMS} different messages at most"),
            );
        }
        let tag = ARMS + self.offer_tags.len() as u16;
        self.offer_tags.insert(message, tag);
        Ok(tag)
    }

    pub(super) fn offer(
        &mut self,
        text: &'a ast::Expr,
        range: Option<&'a ast::Expr>,
        span: Span,
    ) -> Checked {
        let (message, arguments) = self.text(text)?;
        let tag = self.offer_tag(message, span)?;
        self.make_offer(message, tag, arguments, range, span)
    }

    pub(super) fn make_offer(
        &mut self,
        message: usize,
        tag: u16,
        arguments: Vec<Expr>,
        range: Option<&'a ast::Expr>,
        span: Span,
    ) -> Checked {
        let is_for_cards = matches!(&arguments[..], [only] if only.ty == Type::Cards);
        let mut parts = vec![span.tuple(arguments)];
        if let Some(syntax) = range {
            let among = self.value(syntax, Some(&Type::Int.range()))?;
            let search = self
                .symbols
                .get("MeldSearch")
                .filter(|&&id| self.in_library(self.declarations[id].span));
            let is_search = search.is_some()
                && matches!(&among.ty, Type::Record(record) if record.name == "MeldSearch");
            if is_search && (!is_for_cards || tag < ARMS) {
                return self.error(
                    span,
                    "only an `offer` whose one argument is `Cards` can take a `MeldSearch`",
                );
            }
            parts.push(if is_search {
                among
            } else {
                self.coerce(among, &Type::Int.range(), syntax.span)?
            });
        }
        Ok(span.statement(Kind::Offer { message, tag }, parts))
    }
}
