//! Judges what a test expects.

use super::Expectation;
use super::runner::{Outcome, Runner};
use super::values::{Datum, show_all};

impl Runner<'_, '_> {
    /// Whether it holds, and what is so.
    pub(super) fn judge(&mut self, expectation: &Expectation) -> Outcome<(bool, String)> {
        Ok(match expectation {
            Expectation::Holds(condition, _) if self.read(condition)?.as_word() != 0 => {
                (true, String::new())
            }
            Expectation::Holds(_, sides) => {
                let mut facts = "this is false".to_owned();
                for (index, side) in sides.iter().enumerate() {
                    if let Ok(value) = self.read(side) {
                        facts += &format!(
                            "{} `{}` is {}",
                            if index == 0 { ":" } else { ";" },
                            self.built.files.text(side.span),
                            value.show(self.rules)
                        );
                    }
                }
                (false, facts)
            }
            Expectation::Said(pattern) => {
                let (wanted, said) = (self.wanted(pattern)?, show_all(&self.said, self.rules));
                (
                    self.said.iter().any(|text| wanted.matches(text)),
                    format!(
                        "the game said {}",
                        if said.is_empty() { "nothing" } else { &said }
                    ),
                )
            }
            Expectation::Offered(pattern) => {
                let wanted = self.wanted(pattern)?;
                let offers = (0..self.game.seats())
                    .map(|seat| self.offers(seat))
                    .collect::<Outcome<Vec<_>>>()?
                    .concat();
                (
                    offers.iter().any(|(_, offer)| wanted.matches(offer)),
                    self.show_offers(offers),
                )
            }
            Expectation::Asked(seat, question) => {
                let (seat, wanted) = (
                    self.seat(seat)?,
                    question
                        .as_ref()
                        .map(|pattern| self.wanted(pattern))
                        .transpose()?,
                );
                let Some(prompt) = self.game.prompt(seat) else {
                    return Ok((false, self.waiting()));
                };
                let question = prompt
                    .question()
                    .map(|text| Datum::text(text).revealed(&self.cards()));
                let facts = format!(
                    "seat {seat} is asked, saying {}",
                    question
                        .as_ref()
                        .map_or("nothing".to_owned(), |text| text.show(self.rules))
                );
                (
                    wanted.is_none_or(|wanted| {
                        question.is_some_and(|question| wanted.matches(&question))
                    }),
                    facts,
                )
            }
            Expectation::Winners(seats) => {
                let wanted = self.read(seats)?;
                let winners =
                    Datum::seats(self.game.outcome().ok_or_else(|| self.waiting())?.winners);
                (
                    wanted.matches(&winners),
                    format!("the winners are {}", winners.show(self.rules)),
                )
            }
            Expectation::Scores(scores) => {
                let (wanted, view) = (self.invoke(scores)?, self.game.all_seeing_view());
                (
                    wanted.starts_with(view.scores()),
                    format!("the scores are {:?}", view.scores()),
                )
            }
            Expectation::Over => (self.game.outcome().is_some(), self.waiting()),
            Expectation::Fault => (
                self.fault.is_some(),
                format!("there is no fault: {}", self.waiting()),
            ),
        })
    }
}
