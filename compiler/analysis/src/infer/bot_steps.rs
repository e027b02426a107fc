//! A bot's `on` and `answer`, in terms of the native functions for bots.

use fuda_syntax::ast::{self, BotStep, Rating};
use fuda_syntax::diagnostic::Problem;
use fuda_syntax::source::Span;

use super::Typer;
use crate::report::Checked;
use crate::tree::{Builtin, Expr, Kind, Make, Mutability, NONE, Native, Type};

fn act(native: Native, arguments: impl Into<Vec<Expr>>, span: Span) -> Expr {
    span.statement(Kind::Native(native), arguments)
}

fn is_message(number: Expr, message: usize) -> Expr {
    let span = number.span;
    span.op(
        Builtin::Equal,
        Type::Bool,
        [number, span.node(Kind::Message(message), Type::Int, [])],
    )
}

impl<'a> Typer<'_, 'a> {
    pub(super) fn bot_step(&mut self, step: &'a BotStep, span: Span) -> Checked {
        match step {
            BotStep::On(pattern, body) => self.scoped(|typer| {
                let (pattern, body) = (typer.take_apart(pattern), typer.statement(body));
                let (message, mut statements) = pattern?;
                statements.push(body?);
                let question = span.node(Kind::Native(Native::Question), Type::Int, []);
                Ok(span.when(
                    is_message(question, message),
                    span.statement(Kind::Block, statements),
                ))
            }),
            BotStep::Answer(value, number) => self.bot_answer(value, number.as_ref(), span),
            BotStep::Best(arms) => {
                let each = self.each_offer(span, |typer, offered, next| {
                    let arms: Vec<_> = arms
                        .iter()
                        .map(|arm| typer.scoped(|typer| typer.rating(arm, offered, next)))
                        .collect();
                    arms.into_iter().collect()
                })?;
                Ok(span.statement(Kind::Block, [each, act(Native::AnswerBest, [], span)]))
            }
        }
    }

    /// A loop over the offers. `body` gets the number of each one's message, and the label that
    /// leads to the next.
    fn each_offer(
        &mut self,
        span: Span,
        body: impl FnOnce(&mut Self, &Expr, usize) -> Checked<Vec<Expr>>,
    ) -> Checked {
        let offer = |is_first| {
            span.node(
                Kind::Native(Native::NextOffer),
                Type::Int,
                [span.bool(is_first)],
            )
        };
        let (mut statements, next) = (Vec::new(), self.session.program.label());
        let offered = self
            .session
            .program
            .keep(offer(true), Mutability::Scratch, &mut statements);
        let body = span.statement(
            Kind::Label(next),
            [span.statement(Kind::Block, body(self, &offered, next)?)],
        );
        let is_any = span.op(
            Builtin::Unequal,
            Type::Bool,
            [offered.clone(), span.int(NONE)],
        );
        let turn = span.statement(Kind::Block, [body, span.assign(offered, offer(false))]);
        statements.push(span.statement(Kind::While, [is_any, turn]));
        Ok(span.statement(Kind::Block, statements))
    }

    /// The arguments of the offer in view, or else of the question, which is this message.
    fn message_arguments(
        &mut self,
        message: usize,
        statements: &mut Vec<Expr>,
        span: Span,
    ) -> Expr {
        let own = self.session.program.messages[message].arguments();
        let arguments = span.node(Kind::Native(Native::Arguments), own, []);
        self.session
            .program
            .keep(arguments, Mutability::Fixed, statements)
    }

    /// Binds the names in `message(a, b)`, and gives the statements that fill them.
    fn take_apart(&mut self, pattern: &'a ast::Expr) -> Checked<(usize, Vec<Expr>)> {
        let found = self.message_pattern(pattern);
        let (message, names) = found.inspect_err(|_| self.define_unknown_pattern(pattern))?;
        let span = pattern.span;
        let mut statements = Vec::new();
        if names.is_empty() {
            return Ok((message, statements));
        }
        let arguments = self.message_arguments(message, &mut statements, span);
        for (index, ast::Argument { name: label, value }) in names.iter().enumerate() {
            let Some(name) = value.as_name().filter(|_| label.is_none()) else {
                self.define_unknown_pattern(pattern);
                return self.fail(
                    Problem::error(value.span, "expected a name for this argument")
                        .help("name it, and test it with `if`"),
                );
            };
            let part = arguments.clone().part(index);
            let local = self.bind(name, value.span, part.ty.clone(), Mutability::Fixed);
            statements.push(span.statement(Kind::Let(local), [part]));
        }
        Ok((message, statements))
    }

    fn rating(&mut self, arm: &'a Rating, offered: &Expr, next: usize) -> Checked {
        let span = arm.value.span;
        let pattern = arm
            .pattern
            .as_ref()
            .and_then(|pattern| self.take_apart(pattern).ok());
        let (message, mut statements) =
            pattern.map_or((None, Vec::new()), |(message, lets)| (Some(message), lets));
        let guard = self.guard(arm.guard.as_ref(), &mut statements, span)?;
        let value = self.expect(&arm.value, &Type::Int)?;
        let number = arm
            .number
            .as_ref()
            .map_or(Ok(span.int(NONE)), |number| self.expect(number, &Type::Int))?;
        let rate = [
            act(Native::RateOffer, [value, number], span),
            span.node(Kind::Break(next), Type::Never, [span.nothing()]),
        ];
        statements.push(span.when(guard, span.node(Kind::Block, Type::Never, rate)));
        let fits = message.map_or(span.bool(true), |message| {
            is_message(offered.clone(), message)
        });
        Ok(span.when(fits, span.statement(Kind::Block, statements)))
    }

    fn bot_answer(
        &mut self,
        syntax: &'a ast::Expr,
        number: Option<&'a ast::Expr>,
        span: Span,
    ) -> Checked {
        let path = syntax.as_call().0.as_path();
        let is_message = path.is_some_and(|path| self.any_message(&path).is_some());
        if !is_message && number.is_none() {
            let value = self.value(syntax, None)?;
            return self.answer_with(value, span);
        }
        let mut attempts = vec![self.answer_offer(syntax, number, span)?];
        // A labelled entry is a message too. The kind of ask settles which of them is meant.
        let is_value =
            |name: &&str| self.binding(name).is_some() || self.symbol(name, span).is_some();
        if number.is_none() && syntax.as_name().filter(is_value).is_some() {
            attempts.extend(self.attempt(|typer| {
                let value = typer.value(syntax, None)?;
                typer.answer_with(value, span)
            }));
        }
        Ok(span.statement(Kind::Block, attempts))
    }

    fn answer_with(&mut self, value: Expr, span: Span) -> Checked {
        let at = value.span;
        match value.ty.clone() {
            Type::Optional(_) => self.if_some(value, |typer, value| typer.answer_with(value, span)),
            Type::Int => Ok(act(Native::AnswerNumber, [value], span)),
            Type::Card | Type::Cards | Type::Zone | Type::Zones => Ok(act(
                Native::AnswerCards,
                [self.coerce(value, &Type::Cards, at)?],
                span,
            )),
            Type::Array(_, 0, _) => Ok(act(Native::AnswerCards, [span.zero(Type::Cards)], span)),
            ty if ty.item() == Some(Type::Card) => {
                self.call_library("_answer_in_order", [value], span)
            }
            ty => {
                let problem = Problem::error(
                    at,
                    format!("expected cards, a number or an offer, found `{ty}`"),
                );
                self.fail(match ty.item().unwrap_or(ty) {
                    Type::Face => problem.help(
                        "find the card that has this face, \
                    as in `offered_cards.first(it.face == ♠3)`",
                    ),
                    _ => problem,
                })
            }
        }
    }

    /// `answer message(arguments) number`.
    fn answer_offer(
        &mut self,
        syntax: &'a ast::Expr,
        number: Option<&'a ast::Expr>,
        span: Span,
    ) -> Checked {
        let (message, written) = self.message_pattern(syntax)?;
        let (parameters, mut statements) = (
            self.session.program.messages[message].parameters.clone(),
            Vec::new(),
        );
        let mut wanted = Vec::new();
        for (position, argument) in written.iter().enumerate() {
            let Some(index) = self.pattern_slot(message, position, argument)? else {
                continue;
            };
            let mut value = self.value(&argument.value, Some(&parameters[index].1))?;
            if self.cost(&value, &parameters[index].1).is_some() {
                value = self.coerce(value, &parameters[index].1, span)?;
            }
            wanted.push((index, self.session.program.hold(value, &mut statements)));
        }
        let has_number = number.is_some();
        let number = number.map_or(Ok(span.int(NONE)), |number| self.expect(number, &Type::Int))?;
        let number = self.session.program.hold(number, &mut statements);
        statements.push(self.each_offer(span, |typer, offered, _| {
            let (mut steps, mut fits) = (Vec::new(), span.bool(true));
            if !wanted.is_empty() {
                let arguments = typer.message_arguments(message, &mut steps, span);
                for (index, value) in wanted {
                    fits = span.and(
                        fits,
                        typer.equal(arguments.clone().part(index), value, span)?,
                    );
                }
            }
            // Of offers that differ only in their ranges, one that has the number is the best.
            let (rating, then) = match has_number {
                true => {
                    let rating = typer.call_library("_takes", [number.clone()], span)?;
                    (rating, span.nothing())
                }
                false => (span.int(0), act(Native::AnswerBest, [], span)),
            };
            let take = [act(Native::RateOffer, [rating, number], span), then];
            steps.push(span.when(fits, span.statement(Kind::Block, take)));
            Ok(vec![span.when(
                is_message(offered.clone(), message),
                span.statement(Kind::Block, steps),
            )])
        })?);
        statements.extend(has_number.then(|| act(Native::AnswerBest, [], span)));
        Ok(span.statement(Kind::Block, statements))
    }
}
