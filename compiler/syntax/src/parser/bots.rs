//! `bot` blocks, and the statements that are for them.

use super::Parser;
use crate::ast::{Bot, BotBody, BotStep, Expr, ExprKind, Rating, Tuning};
use crate::tree::Kind;

impl Parser<'_> {
    /// What follows `bot`.
    pub(super) fn bot(&mut self, is_default: bool) -> Bot {
        let name = self.name();
        let body = match name.text.as_str() {
            "search" => BotBody::Search(
                self.lines(Kind::Block, Self::tuning)
                    .into_iter()
                    .flatten()
                    .collect(),
            ),
            _ => BotBody::Script(self.block()),
        };
        Bot {
            name,
            is_default,
            body,
        }
    }

    fn tuning(&mut self) -> Option<Tuning> {
        let (span, words) = (
            self.span(),
            [
                "playouts",
                "horizon",
                "until",
                "score",
                "iterations",
                "redeal",
            ],
        );
        let word = self.one_of("a setting of `search`", &words.map(|word| (word, word)))?;
        let mut seat = None;
        if word == "score" {
            let first = self.at;
            self.expect("(");
            seat = Some(self.name());
            self.expect(")");
            self.mark(Kind::Enclosed, first);
        }
        let value = match word {
            "redeal" => None,
            "score" if !self.eat("=") => Some(self.block()),
            _ => Some(self.expression()),
        };
        Some(Tuning {
            word,
            span,
            seat,
            value,
        })
    }

    /// An `on` or an `answer`, if one comes next.
    pub(super) fn bot_step(&mut self) -> Option<ExprKind> {
        let step = if self.in_choice {
            return None;
        } else if self.eat_keyword("on") {
            BotStep::On(self.nested(Self::postfix), self.block())
        } else if !self.eat_keyword("answer") {
            return None;
        } else if self.spelling(1) == "{" && self.eat("best") {
            BotStep::Best(self.lines(Kind::Block, Self::rating))
        } else {
            let value = self.expression();
            let has_number = !self.at_line_end() && !self.is(",") && !self.is("else");
            BotStep::Answer(value, has_number.then(|| self.expression()))
        };
        Some(ExprKind::BotStep(Box::new(step)))
    }

    fn rating(&mut self) -> Rating {
        let pattern: Option<Expr> = if self.eat("else") {
            None
        } else {
            Some(self.nested(Self::postfix))
        };
        let guard = self.after("if", Self::expression);
        self.expect("=>");
        let value = if self.is("{") {
            self.block()
        } else {
            self.expression()
        };
        let number = self.after("with", Self::expression);
        Rating {
            pattern,
            guard,
            value,
            number,
        }
    }
}
