//! The body of a function, `return`, `push` and `run`.

use std::rc::Rc;

use fuda_syntax::ast::{self, Calling};
use fuda_syntax::diagnostic::Problem;
use fuda_syntax::source::Span;

use super::Typer;
use crate::names::Declared;
use crate::report::Checked;
use crate::tree::{Builtin, Expr, Kind, Make, Type};

impl<'a> Typer<'_, 'a> {
    /// Checks `body` as that of the function `name`, whose parameters are bound already.
    pub fn in_function(&mut self, name: &str, result: &Type, body: &'a ast::Expr) -> Checked {
        self.scope.name = Rc::from(name);
        self.scope.exit = Some((result.clone(), None));
        self.function_body(body, result)
    }

    pub fn function_body(&mut self, syntax: &'a ast::Expr, result: &Type) -> Checked {
        if *result == Type::Nothing {
            return self.statement(syntax);
        }
        let body = self.expr(syntax, Some(result))?;
        if body.ty == Type::Nothing && *result != Type::Unknown {
            let end = Span {
                start: syntax.span.end
                    - self
                        .names
                        .files
                        .text(syntax.span)
                        .chars()
                        .last()
                        .map_or(0, char::len_utf8) as u32,
                ..syntax.span
            };
            let problem = Problem::error(end, format!("this can end without giving a `{result}`"));
            return self.fail(
                problem.help("end it with a value or a `return`, and give each `if` an `else`"),
            );
        }
        let last = match &syntax.kind {
            ast::ExprKind::Block(statements) => statements.last().unwrap_or(syntax).span,
            _ => syntax.span,
        };
        self.coerce(body, result, last)
    }

    pub(super) fn leave_function(&mut self, value: Option<&'a ast::Expr>, span: Span) -> Checked {
        let Some((result, label)) = self.scope.exit.clone() else {
            let problem = Problem::error(span, "`return` cannot be used here");
            return self.fail(problem.help(
                "it needs a function with a block or a declared result, \
                    and cannot leave a choice's block",
            ));
        };
        let value = match (value, &result) {
            (None, Type::Nothing | Type::Unknown) => span.nothing(),
            (None, _) => return self.error(span, format!("this has to return a `{result}`")),
            (Some(value), Type::Nothing) => {
                return self.fail(
                    Problem::error(value.span, "nothing is returned from here")
                        .help("a function that gives a value says so, as in `-> Int`"),
                );
            }
            (Some(value), _) => self.expect(value, &result)?,
        };
        Ok(span.node(
            label.map_or(Kind::Return, Kind::Break),
            Type::Never,
            [value],
        ))
    }

    pub(super) fn push(&mut self, syntax: &'a ast::Expr) -> Checked {
        let (callee, arguments) = syntax.as_call();
        self.note_call(syntax.span, callee, arguments);
        let declared = callee.as_name().filter(|name| self.binding(name).is_none());
        if let Some(name) = declared.filter(|name| {
            self.symbol(name, callee.span).is_none() && self.functions(name, callee.span).is_empty()
        }) {
            let rules = self
                .names
                .declarations
                .iter()
                .filter(|declared| matches!(declared.item, Declared::Rule(_)));
            let problem = Problem::error(callee.span, format!("there is no rule card `{name}`"));
            return self.unknown(name, |_| {
                problem.suggest(name, rules.map(|it| it.key.as_str()))
            });
        }
        let is_function = declared.is_some_and(|name| self.symbol(name, callee.span).is_none());
        let (card, arguments) = if is_function {
            (self.expr(syntax, None)?, &[][..])
        } else {
            (self.value(callee, None)?, arguments)
        };
        match card.ty.clone() {
            Type::Callable(signature) if signature.calling == Calling::Rule => {
                self.apply(Kind::Push, card, &signature, arguments, syntax.span)
            }
            Type::Optional(_) => self.fail(self.may_be_none(&card)),
            _ if is_function => self.fail(
                Problem::error(callee.span, "this is a function, not a rule card")
                    .help("call it, or declare it with `rule`"),
            ),
            ty => self.error(callee.span, format!("expected a rule card, found `{ty}`")),
        }
    }

    pub fn pushes(&mut self, cards: impl Iterator<Item = &'a ast::Expr>, span: Span) -> Checked {
        Ok(span.statement(Kind::Block, self.each_push(cards)?))
    }

    fn each_push(&mut self, cards: impl Iterator<Item = &'a ast::Expr>) -> Checked<Vec<Expr>> {
        let mut push = |card: &'a ast::Expr| {
            let pushed = self.push(card);
            pushed.inspect_err(|_| self.skim_arguments(card, |typer, part| drop(typer.skim(part))))
        };
        Vec::from_iter(cards.map(&mut push)).into_iter().collect()
    }

    pub(super) fn run(&mut self, cards: &'a [ast::Expr], span: Span) -> Checked {
        Ok(span.op(Builtin::Run, Type::Nothing, self.each_push(cards.iter())?))
    }
}
