//! `ask` in all its forms.
//!
//! The block of a choice and a reason become pure functions of their own, which the engine calls
//! while the game waits. They keep the numbers of the locals that they read from around the ask,
//! and take those as parameters: the ask's captures.

use std::collections::HashSet;

use fuda_core::limits;
use fuda_core::pack::AskKind;
use fuda_syntax::ast::{self, Form};
use fuda_syntax::diagnostic::Problem;
use fuda_syntax::source::Span;

use super::Typer;
use super::scope::Arm;
use crate::report::{Checked, Reported};
use crate::tree::{Ask, Builtin, Expr, Kind, Make, Mutability, Type, Walk};

/// How many cards an order holds unless it says.
const ORDER_CARDS: i32 = 8;

/// The part of an ask that depends on its form.
struct Head<'a> {
    kind: AskKind,
    values: Vec<Expr>,
    answer: Type,
    /// What the reason's `it` is.
    wrong: Type,
    generator: Option<Expr>,
    arms: Vec<Arm<'a>>,
}

impl<'a> Typer<'_, 'a> {
    pub(super) fn ask(&mut self, syntax: &'a ast::Ask, hint: Option<&Type>, span: Span) -> Checked {
        let Some(name) = &syntax.each else {
            let seat = self.expect(&syntax.who, &Type::Seat)?;
            let known = self.scope.bound.len();
            let (ask, arguments, arms) = self.question(syntax, seat, span)?;
            let answer = span.node(
                Kind::Ask(ask),
                self.session.program.asks[ask].answer.clone(),
                arguments,
            );
            return self.receive(syntax, answer, &arms, known, hint);
        };
        let seats = self
            .expect(&syntax.who, &Type::seats())?
            .pure("who is asked");
        self.scoped(|typer| {
            let seat = typer.bind(&name.text, name.span, Type::Seat, Mutability::Fixed);
            typer.ask_each(syntax, seats, seat, hint, span)
        })
    }

    fn ask_each(
        &mut self,
        syntax: &'a ast::Ask,
        seats: Expr,
        local: usize,
        hint: Option<&Type>,
        span: Span,
    ) -> Checked {
        let (seat, known, mut statements) = (
            self.session.program.read(local, span),
            self.scope.bound.len(),
            Vec::new(),
        );
        let (ask, arguments, arms) = self.question(syntax, seat.clone(), span)?;
        let asked = self.session.program.keep(
            span.node(Kind::Undefined, Type::seats(), []),
            Mutability::Scratch,
            &mut statements,
        );
        let each = |body| span.statement(Kind::For(local, Walk::Bits), [asked.clone(), body]);
        let open = span.block(
            [span.assign(asked.clone(), seats)],
            each(span.statement(Kind::Open(ask), arguments)),
        );
        statements.push(span.statement(Kind::Sealed, [open]));
        let mut answer = span.op(
            Builtin::SealedAnswer,
            self.session.program.asks[ask].answer.clone(),
            [seat.clone()],
        );
        if !arms.is_empty() {
            // An arm may ask again, so every answer is taken out before any arm runs.
            let answers = self.gather(answer, &seat, &each, &mut statements)?;
            answer = self.session.program.item(answers, seat.clone(), span);
        }
        let result = self.receive(
            syntax,
            answer,
            &arms,
            known,
            hint.filter(|ty| **ty == Type::Nothing),
        )?;
        let value = match result.ty {
            Type::Nothing | Type::Never => each(result),
            _ => self.gather(result, &seat, &each, &mut statements)?,
        };
        Ok(span.block(statements, value))
    }

    /// An array of `value` for each seat that was asked.
    fn gather(
        &mut self,
        value: Expr,
        seat: &Expr,
        each: &impl Fn(Expr) -> Expr,
        statements: &mut Vec<Expr>,
    ) -> Checked {
        let span = value.span;
        let blank = self.blank(self.by_seat(value.ty.clone()), span)?;
        let array = self
            .session
            .program
            .keep(blank, Mutability::Scratch, statements);
        statements.push(each(span.assign(
            self.session.program.item(array.clone(), seat.clone(), span),
            value,
        )));
        Ok(array)
    }

    /// Adds an ask to the program, and gives it with its operands and its arms.
    fn question(
        &mut self,
        syntax: &'a ast::Ask,
        seat: Expr,
        span: Span,
    ) -> Checked<(usize, Vec<Expr>, Vec<Arm<'a>>)> {
        let question = syntax
            .question
            .as_ref()
            .map(|text| self.text(text))
            .transpose()?;
        let head = self.head(syntax)?;
        if let Some((_, arguments)) = &question {
            self.check_question_order(arguments, &head.values);
        }
        let reason = syntax
            .reason
            .as_ref()
            .and_then(|reason| self.reason(reason, head.wrong).ok());
        let refusal = match &reason {
            Some((
                _,
                Expr {
                    kind: Kind::Refuse(message),
                    args,
                    ..
                },
            )) if args[0].args.is_empty() => Some(*message),
            _ => None,
        };
        let reason = reason.filter(|_| refusal.is_none());

        let seat_local = match seat.kind {
            Kind::Local(local) if self.session.program.locals[local].ty == Type::Seat => local,
            _ => self.session.program.local(Type::Seat, Mutability::Fixed),
        };
        let (question, mut captures) = question
            .map_or((None, Vec::new()), |(message, arguments)| {
                (Some(message), arguments)
            });
        let mut parameters = vec![seat_local];
        parameters.extend(captures.iter().map(|argument| {
            self.session
                .program
                .local(argument.ty.clone(), Mutability::Fixed)
        }));
        for code in head
            .generator
            .iter()
            .chain(reason.iter().map(|(_, code)| code))
        {
            for local in self.captured(code).unwrap_or_default() {
                if !parameters.contains(&local)
                    && reason.as_ref().is_none_or(|(wrong, _)| *wrong != local)
                {
                    parameters.push(local);
                    captures.push(self.session.program.read(local, span));
                }
            }
        }
        let name = self.scope.name.clone();
        let generator = head.generator.map(|code| {
            self.session.program.function(
                format!("{name}.choices"),
                parameters.clone(),
                code.pure("the block of a choice"),
            )
        });
        let reason = reason.map(|(wrong, code)| {
            parameters.push(wrong);
            self.session.program.function(
                format!("{name}.reason"),
                parameters,
                code.typed(Type::Nothing).pure("a reason"),
            )
        });
        self.session.program.asks.push(Ask {
            kind: head.kind,
            is_optional: syntax.is_optional,
            is_discreet: syntax.is_discreet,
            is_in_library: self.names.in_library(span),
            captures: captures.iter().map(|capture| capture.ty.clone()).collect(),
            answer: head.answer,
            question,
            generator,
            reason,
            refusal,
        });
        let arguments = [seat]
            .into_iter()
            .chain(head.values)
            .chain(captures)
            .map(|value| value.pure("each part of an ask"));
        Ok((
            self.session.program.asks.len() - 1,
            arguments.collect(),
            head.arms,
        ))
    }

    fn head(&mut self, syntax: &'a ast::Ask) -> Checked<Head<'a>> {
        let plain = |kind, values, answer, wrong| Head {
            kind,
            values,
            answer,
            wrong,
            generator: None,
            arms: Vec::new(),
        };
        let maybe = |ty: Type| {
            if syntax.is_optional {
                ty.optional()
            } else {
                ty
            }
        };
        Ok(match &syntax.form {
            Form::Pick { count: None, cards } => plain(
                AskKind::Card,
                vec![self.expect(cards, &Type::Cards)?],
                maybe(Type::Card),
                Type::Card,
            ),
            Form::Pick {
                count: Some(count),
                cards,
            } => plain(
                AskKind::Cards,
                vec![
                    self.number_or_range(count)
                        .unwrap_or_else(|_| count.span.node(Kind::Error, Type::Int.range(), [])),
                    self.expect(cards, &Type::Cards)?,
                ],
                Type::Cards,
                Type::Card,
            ),
            Form::Number(range) => plain(
                AskKind::Number,
                vec![self.expect(range, &Type::Int.range())?],
                maybe(Type::Int),
                Type::Int,
            ),
            Form::Order { most, cards } => {
                let most = most.as_ref().map_or(Ok(ORDER_CARDS), |most| {
                    self.number(
                        most,
                        1..=limits::ANSWER_CARDS as i32,
                        "the size of an order",
                    )
                })?;
                plain(
                    AskKind::Order,
                    vec![self.expect(cards, &Type::Cards)?],
                    Type::List(Type::Card.into(), most as u16),
                    Type::Card,
                )
            }
            Form::Choose { by_cards, block } => {
                let outer = self.scope.arms.replace(Vec::new());
                let generator = self.apart(|typer| typer.statement(block));
                let arms = std::mem::replace(&mut self.scope.arms, outer).unwrap_or_default();
                let generator = Some(generator?.typed(Type::Nothing));
                if arms.is_empty() {
                    if generator.iter().any(Expr::has_error) {
                        return Err(Reported);
                    }
                    return self.fail(
                        Problem::error(block.span, "this choice has no arms")
                            .help("write each as `message => what happens`"),
                    );
                }
                let arguments = Type::Overlay(
                    arms.iter().map(|arm| arm.arguments.clone()).collect(),
                    Some(self.session.program.asks.len()),
                );
                let (kind, wrong) = if *by_cards {
                    (AskKind::Combination, Type::Cards)
                } else {
                    (AskKind::Choice, Type::Int)
                };
                Head {
                    kind,
                    values: Vec::new(),
                    answer: Type::tuple([Type::Int, Type::Int, arguments]),
                    wrong,
                    generator,
                    arms,
                }
            }
        })
    }

    /// Checks code that will be a function of its own, and so cannot jump to the code around it.
    fn apart<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (self.scope.exit.take(), self.scope.innermost_loop.take());
        let result = self.scoped(check);
        (self.scope.exit, self.scope.innermost_loop) = outer;
        result
    }

    /// The local that `it` is, and the code that refuses.
    fn reason(&mut self, syntax: &'a ast::Expr, wrong: Type) -> Checked<(usize, Expr)> {
        self.apart(|typer| {
            let it = typer.bind("it", syntax.span, wrong, Mutability::Fixed);
            let hint = Type::Text.optional();
            let mut reason = typer.expr(syntax, Some(&hint))?;
            if !matches!(reason.ty, Type::Text | Type::Nothing | Type::Never) {
                reason = typer.coerce(reason, &hint, syntax.span)?;
            }
            Ok((it, typer.refusal(reason)))
        })
    }

    /// The locals that `code` reads from around it.
    fn captured(&mut self, code: &Expr) -> Checked<Vec<usize>> {
        let (mut own, mut labels) = (HashSet::new(), HashSet::new());
        let (mut captured, mut escape) = (Vec::new(), None);
        code.visit(&mut |node| {
            let is_outer =
                |place: &Expr| matches!(place.kind, Kind::Local(local) if !own.contains(&local));
            match node.kind {
                Kind::Local(local) if is_outer(node) && !captured.contains(&local) => {
                    captured.push(local)
                }
                Kind::Label(label) => _ = labels.insert(label),
                Kind::Break(label) if !labels.contains(&label) => escape = Some(node.span),
                Kind::Return => escape = Some(node.span),
                Kind::Assign if is_outer(node.args[0].root()) => escape = Some(node.span),
                _ => own.extend(node.binds()),
            }
        });
        let Some(span) = escape else {
            return Ok(captured);
        };
        let message =
            "this runs while the seat is thinking, so it cannot affect the code around the ask";
        self.fail(Problem::error(span, message).help("do it in an arm's body"))
    }
}
