//! Statements and blocks.

use super::{Parser, TokenKind};
use crate::ast::{Expr, ExprKind, Operator};
use crate::tree::Kind;

pub const NEEDS_BRACES: &str = "statements need braces, as in `if a { … } else { … }`";

impl Parser<'_> {
    /// Whether the parser has stopped in a statement that follows `then` or `else` with no braces.
    pub(super) fn is_at_bare_statement(&self) -> bool {
        let behind = |back: usize| {
            self.at
                .checked_sub(back)
                .map(|at| self.tokens[at].spelling())
        };
        let starts_branch = |back: usize| matches!(behind(back + 1), Some("then" | "else"));
        starts_branch(0) && matches!(behind(0), Some("let" | "var" | "for" | "while"))
            || starts_branch(1)
                && matches!(
                    behind(1),
                    Some(
                        "say" | "print" | "push" | "run" | "refuse" | "offer" | "assert" | "answer"
                    )
                )
    }

    pub(super) fn block(&mut self) -> Expr {
        self.block_with(|_| false)
    }

    /// A block in which `other` is asked first to read each line, and says whether it did.
    pub(super) fn block_with(&mut self, mut other: impl FnMut(&mut Self) -> bool) -> Expr {
        let (start, mut statements) = (self.span(), Vec::new());
        let has_braces = self.braces(Kind::Block, |parser| {
            if !other(parser) {
                statements.push(parser.statement());
            }
            if parser.is_lost || !parser.at_line_end() && !parser.is(",") {
                statements.push(parser.missing());
            }
        });
        self.made(
            start,
            if has_braces {
                ExprKind::Block(statements)
            } else {
                ExprKind::Error
            },
        )
    }

    /// Reads `word` if it is a keyword here: if a value follows it that does not belong to a name.
    pub(super) fn eat_keyword(&mut self, word: &str) -> bool {
        let next = self.ahead(1);
        let starts_value = match next.kind {
            TokenKind::Sign("(" | "[") => next.span.start > self.span().end,
            TokenKind::Sign(_) | TokenKind::End => false,
            _ => !matches!(self.spelling(1), "in" | "and" | "or" | "else"),
        };
        starts_value && !next.starts_line && self.eat(word)
    }

    pub(super) fn statement(&mut self) -> Expr {
        let (first, start) = (self.at, self.span());
        let is_variable = self.is("var");
        let kind = if self.eat("let") || self.eat("var") {
            let field = Box::new(self.field());
            if field.name.is_missing() {
                ExprKind::Error
            } else {
                ExprKind::Let { field, is_variable }
            }
        } else if self.eat("for") {
            self.for_loop()
        } else if self.eat("while") {
            ExprKind::While(self.boxed(), Box::new(self.block()))
        } else if !self.in_choice && self.eat_keyword("push") {
            ExprKind::Push(self.commas(Self::expression))
        } else if !self.in_choice && self.eat_keyword("run") {
            ExprKind::Run(self.commas(Self::expression))
        } else if self.eat_keyword("say") {
            ExprKind::Say(self.boxed(), self.after("to", Self::boxed))
        } else if !self.in_choice && self.eat_keyword("print") {
            ExprKind::Print(self.commas(Self::expression))
        } else if self.eat_keyword("refuse") {
            ExprKind::Refuse(self.boxed())
        } else if self.eat_keyword("offer") {
            ExprKind::Offer(
                Box::new(self.nested(Self::postfix)),
                self.after("in", Self::boxed),
            )
        } else if let Some(step) = self.bot_step() {
            step
        } else if self.eat_keyword("assert") {
            ExprKind::Assert(self.boxed())
        } else if self.in_choice && self.eat_keyword("offered") {
            let message = self.nested(Self::postfix);
            self.arm(message, true)
        } else {
            let value = self.expression();
            if let Some(operator) = self.assignment() {
                ExprKind::Assign(operator, Box::new(value), self.boxed())
            } else if self.in_choice
                && self.continues()
                && (self.is("=>") || self.is("if") || self.is_name(0))
            {
                self.arm(value, false)
            } else if self.eat("then") {
                self.then(value)
            } else {
                return value;
            }
        };
        self.mark(Kind::Statement, first);
        self.made(start, kind)
    }

    /// What follows `for`.
    fn for_loop(&mut self) -> ExprKind {
        let mut clauses = self.commas(|parser| {
            let name = parser.name();
            parser.deepen();
            parser.expect("in");
            (name, parser.expression())
        });
        let guard = self.eat("if").then(|| self.boxed());
        let body = Box::new(self.block());
        self.depth -= clauses.len();
        clauses.retain(|(name, _)| !name.is_missing());
        if clauses.is_empty() {
            return body.kind;
        }
        ExprKind::For {
            clauses,
            guard,
            body,
        }
    }

    pub(super) fn assignment(&mut self) -> Option<Option<Operator>> {
        let operator = match self.spelling(0) {
            "=" => None,
            "+=" => Some(Operator::Add),
            "-=" => Some(Operator::Subtract),
            "*=" => Some(Operator::Multiply),
            "/=" => Some(Operator::Divide),
            "%=" => Some(Operator::Remainder),
            "|=" => Some(Operator::BitOr),
            "&=" => Some(Operator::BitAnd),
            "^=" => Some(Operator::BitXor),
            _ => return None,
        };
        self.advance();
        Some(operator)
    }
}
