//! Messages as values, and the statements that give them to a seat: `say`, `refuse`, `offer`.

use fuda_syntax::ast::{self, ExprKind};
use fuda_syntax::diagnostic::{Fix, Problem, counted};
use fuda_syntax::source::Span;

use super::Typer;
use super::arguments::is_cut_short;
use crate::report::{Checked, Reported};
use crate::stack::with_room;
use crate::tree::{CARRIER, Expr, Kind, Label, Make, Message, Type};

/// How many arms a choice may have. An arm's tag is its position, and an `offer`'s is above those.
pub const ARMS: u16 = 0x4000;

impl<'a> Typer<'_, 'a> {
    pub(super) fn message(
        &mut self,
        message: usize,
        at: Span,
        arguments: &'a [ast::Argument],
        span: Span,
    ) -> Checked {
        self.refer_to_message(at, message, arguments);
        let Message {
            key, parameters, ..
        } = &self.session.program.messages[message];
        let (key, parameters, mut statements) = (key.clone(), parameters.clone(), Vec::new());
        let before = (!self.scope.wants_bare_message).then_some(&mut statements);
        let values = self.fill(&key, &parameters, &[], arguments, before, span)?;
        let values = Vec::from_iter(values.into_iter().flatten());
        Ok(span.block(
            statements,
            span.node(Kind::Message(message), Type::Text, values),
        ))
    }

    /// A message's name, and no more arguments than it has.
    pub fn message_pattern(
        &mut self,
        syntax: &'a ast::Expr,
    ) -> Checked<(usize, &'a [ast::Argument])> {
        let (callee, arguments) = syntax.as_call();
        let name = callee
            .as_path()
            .unwrap_or_else(|| self.names.files.text(callee.span).to_owned());
        let Some(message) = self.any_message(&name) else {
            if matches!(callee.kind, ExprKind::Error) {
                return Err(Reported);
            }
            return self.unknown(&name, |typer| {
                let problem = Problem::error(callee.span, format!("there is no message `{name}`"));
                problem.suggest(
                    &name,
                    typer.session.messages.by_key.keys().map(String::as_str),
                )
            });
        };
        self.refer_to_message(callee.span, message, arguments);
        if is_cut_short(arguments) {
            self.note_call(syntax.span, callee, arguments);
            return Err(Reported);
        }
        let count = self.session.program.messages[message].parameters.len();
        match arguments.get(count) {
            Some(extra) => self.error(
                extra.value.span,
                format!("`{name}` has {}", counted(count, "argument")),
            ),
            None => Ok((message, arguments)),
        }
    }

    /// The parameter that the argument at `position` of a message's pattern is for, unless it is
    /// `_`.
    pub fn pattern_slot(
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
        let parameters = &self.session.program.messages[message].parameters;
        match parameters.iter().position(|(known, _)| *known == name.text) {
            None => self.error(name.span, format!("this message has no `{}`", name.text)),
            found => Ok(found),
        }
    }

    /// A `Text` as a message and its arguments.
    fn split_text(&mut self, text: Expr) -> (usize, Vec<Expr>) {
        if let Kind::Message(message) = text.kind {
            return (message, text.args.into());
        }
        let messages = &mut self.session.program.messages;
        let carrier = *self
            .session
            .messages
            .by_key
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

    pub fn text(&mut self, syntax: &'a ast::Expr) -> Checked<(usize, Vec<Expr>)> {
        let outer = std::mem::replace(&mut self.scope.wants_bare_message, true);
        let text = self.expect(syntax, &Type::Text);
        self.scope.wants_bare_message = outer;
        Ok(self.split_text(text?))
    }

    /// Gives a `Text` or `Text?` to `tell`, in each branch that makes one, so that a message
    /// which is written out never has to become a value.
    fn tell(&mut self, mut text: Expr, tell: &impl Fn(usize, Expr) -> Expr) -> Expr {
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
                    .if_some(text, |typer, text| Ok(typer.tell(text, tell)))
                    .unwrap_or_else(|_| span.nothing());
            }
        };
        let branches = text.args.split_off(first_branch);
        text.args.extend(
            branches
                .into_iter()
                .map(|branch| with_room(|| self.tell(branch, tell))),
        );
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
            seats => seats.map(|seats| self.session.program.hold(seats, &mut statements)),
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

    pub fn refusal(&mut self, text: Expr) -> Expr {
        self.tell(text, &|message, arguments: Expr| {
            arguments
                .span
                .node(Kind::Refuse(message), Type::Never, [arguments])
        })
    }

    pub fn refuse(&mut self, text: &'a ast::Expr) -> Checked {
        let text = self.expect(text, &Type::Text)?;
        Ok(self.refusal(text).typed(Type::Never))
    }

    /// The tag of what `offer` statements offer with this message.
    pub(super) fn offer_tag(&mut self, message: usize, span: Span) -> Checked<u16> {
        if let Some(&tag) = self.session.messages.offer_tags.get(&message) {
            return Ok(tag);
        }
        if self.session.messages.offer_tags.len() == usize::from(ARMS) {
            return self.error(
                span,
                format!("a game may `offer` {ARMS} different messages at most"),
            );
        }
        let tag = ARMS + self.session.messages.offer_tags.len() as u16;
        self.session.messages.offer_tags.insert(message, tag);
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
                .names
                .symbols
                .get("MeldSearch")
                .filter(|&&id| self.names.in_library(self.names.declarations[id].span));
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

    /// The error for a message that no `text` block has. It offers to add one that takes these
    /// arguments.
    pub(super) fn unknown_message(
        &mut self,
        name: &str,
        at: Span,
        arguments: &'a [ast::Argument],
    ) -> Checked {
        let mut parameters: Vec<(String, Type)> = Vec::new();
        for ast::Argument { name, value } in arguments {
            let ty = self.skim(value).map_or(Type::Int, |value| value.ty);
            let written = name
                .as_ref()
                .map(|name| name.text.as_str())
                .or(value.as_name());
            let is_new = |name: &&str| parameters.iter().all(|(earlier, _)| earlier != name);
            let name = written
                .filter(is_new)
                .map_or(format!("value_{}", parameters.len() + 1), str::to_owned);
            parameters.push((name, ty));
        }
        let parameters =
            Vec::from_iter(parameters.iter().map(|(name, ty)| format!("{name}: {ty}")));
        let key = match parameters.is_empty() {
            true => name.to_owned(),
            false => format!("{name}({})", parameters.join(", ")),
        };
        self.unknown(name, |typer| {
            let locals = typer.scope.bound.iter().map(|bound| bound.name);
            Problem::error(at, format!("there is no message `{name}`"))
                .help(format!(
                    "declare it in a text block: `text en {{ {key} \"…\" }}`"
                ))
                .fix(Fix::AddText {
                    language: None,
                    key,
                })
                .suggest(
                    name,
                    typer
                        .session
                        .messages
                        .by_key
                        .keys()
                        .map(String::as_str)
                        .chain(locals),
                )
        })
    }
}
