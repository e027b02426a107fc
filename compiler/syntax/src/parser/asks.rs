//! `ask` and the arms of a choice.

use super::Parser;
use crate::ast::{Arm, Ask, Expr, ExprKind, Form};

impl Parser<'_> {
    /// What follows `ask`.
    pub(super) fn ask(&mut self) -> ExprKind {
        let is_optional = self.eat("?");
        let mut each = None;
        if self.spelling(2) == "in" && self.eat("each") {
            each = Some(self.name());
            self.advance();
        }
        let who = self.expression();
        let is_discreet = self.eat("discreetly");
        let question = if self.eat("saying") {
            Some(self.expression())
        } else {
            None
        };
        let words = ["pick", "number", "order", "choose", "play"];
        let form = match self.one_of("what to ask for", &words.map(|word| (word, word))) {
            None => return ExprKind::Error,
            Some("pick") => {
                let first = self.expression();
                match self.after("of", Self::expression) {
                    Some(cards) => Form::Pick {
                        count: Some(first),
                        cards,
                    },
                    None => Form::Pick {
                        count: None,
                        cards: first,
                    },
                }
            }
            Some("number") => Form::Number(self.expression()),
            Some("order") => {
                let mut most = None;
                if self.spelling(1) == "to" && self.eat("up") {
                    self.advance();
                    most = Some(self.expression());
                    self.expect("of");
                }
                Form::Order {
                    most,
                    cards: self.expression(),
                }
            }
            Some(word) => Form::Choose {
                by_cards: word == "play",
                block: self.with_arms(true, Self::block),
            },
        };
        let has_reason = self.spelling(1) != "=>" && self.eat("else");
        let reason = if has_reason {
            Some(self.expression())
        } else {
            None
        };
        ExprKind::Ask(Box::new(Ask {
            is_optional,
            is_discreet,
            each,
            who,
            question,
            form,
            reason,
        }))
    }

    fn with_arms(&mut self, allowed: bool, read: fn(&mut Self) -> Expr) -> Expr {
        self.nested(|parser| {
            parser.in_choice = allowed;
            read(parser)
        })
    }

    /// What follows an arm's message.
    pub(super) fn arm(&mut self, message: Expr, is_offered: bool) -> ExprKind {
        let (mut number, mut range, mut guard) = (None, None, None);
        if self.is_name(0) {
            number = Some(self.name());
            if !is_offered {
                self.expect("in");
                range = Some(self.expression());
            }
        }
        if !is_offered {
            guard = self.after("if", Self::expression);
        }
        self.expect("=>");
        let body = self.with_arms(false, Self::statement);
        ExprKind::Arm(Box::new(Arm {
            is_offered,
            message,
            number,
            range,
            guard,
            body,
        }))
    }
}
