//! The declarations of games with a chain: `chain`, `style`, `step` and a card's `effect`.

use super::{Parsed, Parser};
use crate::ast::{Body, Expr, ExprKind, Name};
use crate::diagnostic::Problem;
use crate::effects::*;

impl Parser<'_> {
    pub(super) fn chain(&mut self) -> Parsed<Chain> {
        let mut chain = Chain {
            span: self.previous(),
            ..Chain::default()
        };
        self.braces(|parser| {
            let words = [
                ("happenings", 0),
                ("links", 1),
                ("triggers", 2),
                ("lasting", 3),
                ("why", 4),
                ("handles", 5),
            ];
            match parser.one_of("a setting", &words)? {
                4 => chain.why = Some(parser.name()?),
                5 => chain.handles_loops = parser.one_of("`loops`", &[("loops", true)])?,
                list => chain.capacities[list] = Some(parser.expression()?),
            }
            Ok(())
        })?;
        Ok(chain)
    }

    pub(super) fn style(&mut self) -> Parsed<Style> {
        let (name, head) = (self.name()?, self.head()?);
        let value = |parser: &mut Self| {
            Ok((
                parser.name()?,
                parser.expect("=").and_then(|()| parser.expression())?,
            ))
        };
        let values = if self.is("{") {
            self.lines(value)?
        } else {
            Vec::new()
        };
        Ok(Style {
            span: self.since(name.span),
            name,
            head,
            values,
        })
    }

    pub(super) fn effect(&mut self) -> Parsed<Effect> {
        Ok(Effect {
            style: self.name()?,
            head: self.head()?,
            lines: self.lines(Self::effect_line)?,
        })
    }

    /// A function's heading, which leaves its block to be read here: its `needs`, and the rest.
    pub(super) fn step_declaration(&mut self, keyword: Name) -> Parsed<Step> {
        let mut function = self.function(keyword)?;
        let (start, mut needs, mut statements) = (self.span(), Vec::new(), Vec::new());
        self.braces(|parser| {
            if !parser.eat_keyword("needs") {
                statements.push(parser.statement()?);
            } else if statements.is_empty() {
                needs.push(parser.need()?);
            } else {
                return Err(Problem::error(
                    parser.previous(),
                    "a step's `needs` come before all that it does",
                ));
            }
            Ok(())
        })?;
        function.body = Body::Block(self.made(start, ExprKind::Block(statements)));
        Ok(Step { function, needs })
    }

    /// `can STEP` or `explain STEP`, if one comes next.
    pub(super) fn step_test(&mut self) -> Parsed<Option<Expr>> {
        let explains = self.is("explain");
        let follows_a_value = matches!(
            self.spelling(1),
            "of" | "to" | "then" | "saying" | "pick" | "number" | "order" | "choose" | "play"
        );
        if !self.is_name(1)
            || follows_a_value
            || !(self.eat_keyword("can") || self.eat_keyword("explain"))
        {
            return Ok(None);
        }
        let call = self.nested(Self::postfix)?;
        testing(&call, ExprKind::Bool(explains))
            .map(Some)
            .ok_or_else(|| Problem::error(call.span, "expected the call of a step"))
    }

    /// `first then REST`: if `first` happened, the next moment and the rest.
    pub(super) fn then(&mut self, first: Expr) -> Parsed<ExprKind> {
        let span = self.previous();
        let next_moment = Expr {
            kind: ExprKind::Name(THEN.to_owned()),
            span,
        };
        let rest = self.nested(Self::statement)?;
        Ok(ExprKind::If(
            Box::new(first),
            Box::new(self.made(span, ExprKind::Block(vec![next_moment, rest]))),
            None,
        ))
    }

    fn head(&mut self) -> Parsed<Head> {
        let speed = self.after("speed", Self::expression)?;
        let zones = self.after("from", |parser| parser.commas(Self::faced_zone))?;
        let timing = if self.eat_on_line("may") {
            Some(self.one_of(
                "`when` or `if`",
                &[("when", Timing::When), ("if", Timing::If)],
            )?)
        } else if self.eat_on_line("must") {
            Some(self.one_of(
                "`when` or `if`",
                &[("when", Timing::Mandatory), ("if", Timing::Mandatory)],
            )?)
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
                self.expression()?,
            ));
        }
        Ok(Head {
            speed,
            zones,
            event,
            condition: self.after("where", Self::expression)?,
        })
    }

    fn faced_zone(&mut self) -> Parsed<(Expr, Option<bool>)> {
        let facing = self.after("face", |parser| {
            parser.one_of("`up` or `down`", &[("up", true), ("down", false)])
        })?;
        let Name { text, span } = self.name()?;
        Ok((
            Expr {
                kind: ExprKind::Name(text),
                span,
            },
            facing,
        ))
    }

    fn need(&mut self) -> Parsed<Need> {
        Ok(Need {
            condition: self.expression()?,
            guard: self.after("if", Self::expression)?,
            reason: if self.eat("else") {
                Some(self.expression()?)
            } else {
                None
            },
        })
    }

    fn effect_line(&mut self) -> Parsed<Line> {
        Ok(if self.eat_keyword("needs") {
            Line::Need(self.need()?)
        } else if self.eat_keyword("cost") {
            Line::Cost(self.commas(Self::statement)?)
        } else if self.eat_keyword("target") {
            let (least, most) = if self.is_name(0) {
                (1, 1)
            } else {
                self.target_count()?
            };
            let name = self.name()?;
            self.expect(":")?;
            Line::Target {
                name,
                least,
                most,
                cards: self.expression()?,
            }
        } else if self.eat_keyword("text") {
            Line::Text(self.text_block()?)
        } else {
            Line::Do(self.statement()?)
        })
    }

    fn target_count(&mut self) -> Parsed<(i32, i32)> {
        let number = |parser: &mut Self| match parser.nested(Self::postfix)? {
            Expr {
                kind: ExprKind::Int(count),
                ..
            } => Ok(count),
            other => Err(Problem::error(
                other.span,
                "expected a number of targets, as in `target 1..2 cards: field`",
            )),
        };
        let (start, least) = (self.span(), number(self)?);
        let most = self.after("..", number)?.unwrap_or(least);
        if most < least.max(1) {
            return Err(Problem::error(self.since(start), "this allows no target")
                .help("the lower end comes first"));
        }
        Ok((least, most))
    }
}
