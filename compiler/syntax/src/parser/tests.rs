//! `test` blocks.

use super::Parser;
use crate::ast::{Answer, Expectation, Step, Test};
use crate::diagnostic::Problem;
use crate::tree::Kind;

impl Parser<'_> {
    pub(super) fn test(&mut self) -> Test {
        let mut test = Test {
            name: self.text(),
            setup: Vec::new(),
            steps: Vec::new(),
        };
        self.braces(Kind::Block, |parser| {
            let start = parser.span();
            let words = ["setup", "given", "start", "let", "seat", "expect", "print"];
            let Some(word) = parser.one_of("a step of a test", &words.map(|word| (word, word)))
            else {
                return;
            };
            let step = match word {
                "setup" if !test.steps.is_empty() => {
                    return parser.fail(Problem::error(start, "`setup` comes first in a test"));
                }
                "setup" => {
                    test.setup.extend(parser.settings());
                    return;
                }
                "given" if parser.is("{") => {
                    Step::Given(parser.lines(Kind::Block, Self::statement))
                }
                "given" => Step::Given(parser.commas(Self::statement)),
                "start" => Step::Start(parser.commas(Self::expression)),
                "let" => {
                    let name = parser.name();
                    if name.is_missing() {
                        return;
                    }
                    parser.expect("=");
                    Step::Let(name, parser.expression())
                }
                "print" => Step::Print(parser.commas(Self::expression)),
                "seat" => parser.answer(),
                _ => parser.expectation(),
            };
            test.steps.push((step, parser.since(start)));
        });
        test
    }

    fn answer(&mut self) -> Step {
        let seat = self.expression();
        let verbs = [
            ("picks", false),
            ("plays", false),
            ("orders", false),
            ("chooses", true),
        ];
        let answer = if self.one_of("how the seat answers", &verbs) == Some(true) {
            let message = self.nested(Self::postfix);
            let has_number = !self.at_line_end() && !self.is("refused");
            Answer::Choice(
                message,
                if has_number {
                    Some(self.expression())
                } else {
                    None
                },
            )
        } else {
            Answer::Values(self.commas(Self::expression))
        };
        let refused = self.after("refused", |parser| {
            if parser.at_line_end() {
                None
            } else {
                Some(parser.expression())
            }
        });
        Step::Answer {
            seat,
            answer,
            refused,
        }
    }

    fn expectation(&mut self) -> Step {
        let start = self.at;
        let mut is_negated = self.eat("not");
        let is_alone = self.ahead(1).starts_line || matches!(self.spelling(1), ";" | "}");
        let expectation = if self.eat_keyword("said") {
            Expectation::Said(self.expression())
        } else if self.eat_keyword("asked") {
            Expectation::Asked(self.expression(), self.after("saying", Self::expression))
        } else if self.eat_keyword("offered") {
            Expectation::Offered(self.expression())
        } else if self.eat_keyword("winners") {
            Expectation::Winners(self.expression())
        } else if self.eat_keyword("scores") {
            Expectation::Scores(self.expression())
        } else if is_alone && self.eat("over") {
            Expectation::Over
        } else if is_alone && self.eat("fault") {
            Expectation::Fault
        } else {
            (self.at, is_negated) = (start, false);
            Expectation::Holds(self.expression())
        };
        Step::Expect {
            is_negated,
            expectation,
        }
    }
}
