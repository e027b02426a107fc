//! The declarations of games with a chain: `chain`, `style`, `step` and a card's `effect`.

use super::Parser;
use crate::ast::{Body, Expr, ExprKind, Name};
use crate::diagnostic::Problem;
use crate::effects::*;
use crate::tree::Kind;

impl Parser<'_> {
    pub(super) fn chain(&mut self) -> Chain {
        let mut chain = Chain {
            span: self.previous(),
            ..Chain::default()
        };
        self.braces(Kind::Block, |parser| {
            let words = [
                ("happenings", 0),
                ("links", 1),
                ("triggers", 2),
                ("lasting", 3),
                ("why", 4),
                ("handles", 5),
            ];
            match parser.one_of("a setting", &words) {
                Some(4) => chain.why = Some(parser.name()).filter(|name| !name.is_missing()),
                Some(5) => {
                    chain.handles_loops = parser.one_of("`loops`", &[("loops", ())]).is_some()
                }
                Some(list) => chain.capacities[list] = Some(parser.expression()),
                None => {}
            }
        });
        chain
    }

    pub(super) fn style(&mut self) -> Style {
        let (name, head, mut values) = (self.name(), self.head(), Vec::new());
        if self.has_braces() {
            values = self.lines(Kind::Block, |parser| {
                let name = parser.name();
                parser.expect("=");
                (name, parser.expression())
            });
            values.retain(|(name, _)| !name.is_missing());
        }
        Style {
            span: self.since(name.span),
            name,
            head,
            values,
        }
    }

    pub(super) fn effect(&mut self) -> Effect {
        Effect {
            style: self.name(),
            head: self.head(),
            lines: self.lines(Kind::Block, Self::effect_line),
        }
    }

    /// A function's heading, which leaves its block to be read here: its `needs`, and the rest.
    pub(super) fn step_declaration(&mut self, keyword: Name) -> Step {
        let mut function = self.function(keyword);
        let (mut needs, mut has_statements) = (Vec::new(), false);
        function.body = Body::Block(self.block_with(|parser| {
            let is_need = parser.eat_keyword("needs");
            if is_need && has_statements {
                let message = "a step's `needs` come before all that it does";
                parser.report(Problem::error(parser.previous(), message));
            }
            has_statements |= !is_need;
            needs.extend(is_need.then(|| parser.need()));
            is_need
        }));
        Step { function, needs }
    }

    /// `can STEP` or `explain STEP`, if one comes next.
    pub(super) fn step_test(&mut self) -> Option<Expr> {
        let explains = self.is("explain");
        let follows_a_value = matches!(
            self.spelling(1),
            "of" | "to" | "then" | "saying" | "pick" | "number" | "order" | "choose" | "play"
        );
        if !self.is_name(1)
            || follows_a_value
            || !(self.eat_keyword("can") || self.eat_keyword("explain"))
        {
            return None;
        }
        let start = self.previous();
        let call = Box::new(self.nested(Self::postfix));
        Some(self.made(start, ExprKind::Can { call, explains }))
    }

    /// `first then REST`, after the `then`.
    pub(super) fn then(&mut self, first: Expr) -> ExprKind {
        let (first, word) = (Box::new(first), self.previous());
        let rest = Box::new(self.nested(Self::statement));
        ExprKind::Then { first, word, rest }
    }

    fn head(&mut self) -> Head {
        let speed = self.after("speed", Self::expression);
        let zones = self.after("from", |parser| parser.commas(Self::faced_zone));
        let timing = if self.eat_on_line("may") {
            self.one_of(
                "`when` or `if`",
                &[("when", Timing::When), ("if", Timing::If)],
            )
        } else if self.eat_on_line("must") {
            self.one_of(
                "`when` or `if`",
                &[("when", Timing::Mandatory), ("if", Timing::Mandatory)],
            )
        } else {
            self.eat_on_line("after").then_some(Timing::Activated)
        };
        let mut event = None;
        if let Some(timing) = timing {
            let watch = [("any", Watch::Any), ("each", Watch::Each)]
                .into_iter()
                .find(|(word, _)| self.eat_keyword(word));
            event = Some((
                timing,
                watch.map_or(Watch::Own, |(_, watch)| watch),
                self.expression(),
            ));
        }
        Head {
            speed,
            zones,
            event,
            condition: self.after("where", Self::expression),
        }
    }

    fn faced_zone(&mut self) -> (Expr, Option<bool>) {
        let facing = self.after("face", |parser| {
            parser.one_of("`up` or `down`", &[("up", true), ("down", false)])
        });
        let name = self.name();
        let zone = if name.is_missing() {
            self.missing()
        } else {
            self.made(name.span, ExprKind::Name(name.text))
        };
        (zone, facing.flatten())
    }

    fn need(&mut self) -> Need {
        Need {
            condition: self.expression(),
            guard: self.after("if", Self::expression),
            reason: if self.eat("else") {
                Some(self.expression())
            } else {
                None
            },
        }
    }

    fn effect_line(&mut self) -> Line {
        if self.eat_keyword("needs") {
            Line::Need(self.need())
        } else if self.eat_keyword("cost") {
            Line::Cost(self.commas(Self::statement))
        } else if self.eat_keyword("target") {
            let (least, most) = if self.is_name(0) {
                (1, 1)
            } else {
                self.node(Kind::Binary, Self::target_count)
            };
            let name = self.name();
            if name.is_missing() {
                return Line::Do(self.missing());
            }
            self.expect(":");
            Line::Target {
                name,
                least,
                most,
                cards: self.expression(),
            }
        } else if self.eat_keyword("text") {
            Line::Text(self.text_block())
        } else {
            Line::Do(self.statement())
        }
    }

    fn target_count(&mut self) -> (i32, i32) {
        let number = |parser: &mut Self| match parser.nested(Self::postfix) {
            Expr {
                kind: ExprKind::Int(count),
                ..
            } => count,
            other => {
                let message = "expected a number of targets, as in `target 1..2 cards: field`";
                parser.report(Problem::error(other.span, message));
                1
            }
        };
        let (start, least) = (self.span(), number(self));
        let most = self.after("..", number).unwrap_or(least);
        if most < least.max(1) {
            self.report(
                Problem::error(self.since(start), "this allows no target")
                    .help("the lower end comes first"),
            );
        }
        (least, most)
    }
}
