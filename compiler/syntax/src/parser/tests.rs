//! `test` blocks.

use super::{Parsed, Parser};
use crate::ast::{Answer, Expectation, Step, Test};
use crate::diagnostic::Problem;

impl Parser<'_> {
    pub(super) fn test(&mut self) -> Parsed<Test> {
        let mut test = Test {
            name: self.text()?,
            setup: Vec::new(),
            steps: Vec::new(),
        };
        self.braces(|parser| {
            let start = parser.span();
            let words = ["setup", "given", "start", "let", "seat", "expect"];
            let step = match parser.one_of("a step of a test", &words.map(|word| (word, word)))? {
                "setup" if !test.steps.is_empty() => {
                    return Err(Problem::error(start, "`setup` comes first in a test"));
                }
                "setup" => {
                    test.setup.extend(parser.commas(Self::setting)?);
                    return Ok(());
                }
                "given" if parser.is("{") => Step::Given(parser.lines(Self::statement)?),
                "given" => Step::Given(parser.commas(Self::statement)?),
                "start" => Step::Start(parser.commas(Self::expression)?),
                "let" => {
                    let name = parser.name()?;
                    parser.expect("=")?;
                    Step::Let(name, parser.expression()?)
                }
                "seat" => parser.answer()?,
                _ => parser.expectation()?,
            };
            test.steps.push((step, parser.since(start)));
            Ok(())
        })?;
        Ok(test)
    }

    fn answer(&mut self) -> Parsed<Step> {
        let seat = self.expression()?;
        let verbs = [
            ("picks", false),
            ("plays", false),
            ("orders", false),
            ("chooses", true),
        ];
        let answer = if self.one_of("how the seat answers", &verbs)? {
            let message = self.nested(Self::postfix)?;
            let has_number = !self.at_line_end() && !self.is("refused");
            Answer::Choice(
                message,
                if has_number {
                    Some(self.expression()?)
                } else {
                    None
                },
            )
        } else {
            Answer::Values(self.commas(Self::expression)?)
        };
        let refused = self.after("refused", |parser| {
            if parser.at_line_end() {
                Ok(None)
            } else {
                parser.expression().map(Some)
            }
        })?;
        Ok(Step::Answer {
            seat,
            answer,
            refused,
        })
    }

    fn expectation(&mut self) -> Parsed<Step> {
        let start = self.at;
        let mut is_negated = self.eat("not");
        let is_alone = self.ahead(1).starts_line || matches!(self.spelling(1), ";" | "}");
        let expectation = if self.eat_keyword("said") {
            Expectation::Said(self.expression()?)
        } else if self.eat_keyword("asked") {
            Expectation::Asked(self.expression()?, self.after("saying", Self::expression)?)
        } else if self.eat_keyword("offered") {
            Expectation::Offered(self.expression()?)
        } else if self.eat_keyword("winners") {
            Expectation::Winners(self.expression()?)
        } else if self.eat_keyword("scores") {
            Expectation::Scores(self.expression()?)
        } else if is_alone && self.eat("over") {
            Expectation::Over
        } else if is_alone && self.eat("fault") {
            Expectation::Fault
        } else {
            (self.at, is_negated) = (start, false);
            Expectation::Holds(self.expression()?)
        };
        Ok(Step::Expect {
            is_negated,
            expectation,
        })
    }
}
