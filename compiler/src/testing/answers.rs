//! Gives the answers that a test writes out.

use super::runner::{Outcome, Runner, Wanted};
use super::values::{Datum, show_all};
use super::{Answer, Probe};
use fuda_core::{Handle, PromptKind, Seat};
use std::ops::ControlFlow;

impl Runner<'_, '_> {
    /// What `seat` is offered, with the faces that it cannot see filled in.
    pub(super) fn offers(&self, seat: Seat) -> Outcome<Vec<(fuda_core::Answer, Datum)>> {
        let mut offers = Vec::new();
        if let Some(prompt) = self.game.prompt(seat) {
            let note = |choice: fuda_core::Choice| {
                offers.push((choice.answer(), Datum::text(choice.text)));
                ControlFlow::Continue(())
            };
            let listed = prompt.unveiled().choices(note);
            listed.map_err(|fault| fault.to_string())?;
        }
        Ok(offers)
    }

    pub(super) fn show_offers(&self, offers: Vec<(fuda_core::Answer, Datum)>) -> String {
        let offers: Vec<_> = offers.into_iter().map(|(_, offer)| offer).collect();
        if offers.is_empty() {
            "there are no offers".to_owned()
        } else {
            format!("the offers are {}", show_all(&offers, self.rules))
        }
    }

    pub(super) fn answer(
        &mut self,
        seat: Seat,
        answer: &Answer,
        must_be_refused: bool,
        reason: Option<Wanted>,
    ) -> Outcome {
        if self.game.prompt(seat).is_none() && (!must_be_refused || reason.is_some()) {
            return Err(format!("seat {seat} is not asked: {}", self.waiting()));
        }
        let answer = match answer {
            Answer::Values(values) => self.plain_answer(seat, values)?,
            Answer::Choice(pattern, number) => {
                let (wanted, number) = (
                    self.wanted(pattern)?,
                    number
                        .as_ref()
                        .map(|number| self.read(number))
                        .transpose()?,
                );
                let offers = self.offers(seat)?;
                let named = offers.iter().filter(|(_, offer)| wanted.matches(offer));
                let answers = Vec::from_iter(named.map(|(answer, _)| match (answer, &number) {
                    (&fuda_core::Answer::Choice { index, .. }, Some(number)) => {
                        let number = number.as_word();
                        fuda_core::Answer::Choice { index, number }
                    }
                    _ => answer.clone(),
                }));
                let prompt = self.game.prompt(seat);
                let is_legal =
                    |answer: &&_| prompt.as_ref().is_some_and(|it| it.check(answer).is_ok());
                match answers.iter().find(is_legal).or(answers.first()) {
                    Some(answer) => answer.clone(),
                    None if must_be_refused && reason.is_none() => return Ok(()),
                    None => {
                        return Err(format!(
                            "this is not on offer: {}",
                            self.show_offers(offers)
                        ));
                    }
                }
            }
        };
        let own = self
            .game
            .prompt(seat)
            .and_then(|it| it.from_all_seeing(&answer));
        let Err(refusal) = self.game.answer(seat, &own.unwrap_or(answer)) else {
            self.said.clear();
            return if must_be_refused {
                Err("this answer was accepted".to_owned())
            } else {
                Ok(())
            };
        };
        let given = refusal.text(self.game.all_seeing_view()).map(Datum::text);
        let is_fault = matches!(refusal.reason(), fuda_core::Reason::Fault(_));
        if must_be_refused
            && !is_fault
            && reason.is_none_or(|reason| given.as_ref().is_some_and(|given| reason.matches(given)))
        {
            return Ok(());
        }
        Err(match given {
            Some(given) => format!("this answer was refused with `{}`", given.show(self.rules)),
            None => format!("this answer was refused: {refusal}"),
        })
    }

    /// A number, or cards. For a face, a card on offer is preferred, then one of the seat's own.
    fn plain_answer(&mut self, seat: Seat, values: &[Probe]) -> Outcome<fuda_core::Answer> {
        let values = values
            .iter()
            .map(|probe| self.read(probe))
            .collect::<Outcome<Vec<_>>>()?;
        if let [Datum::Word(number, _)] = values[..] {
            return Ok(fuda_core::Answer::Number(number));
        }
        let wanted = Datum::Items(values.iter().flat_map(Datum::items).cloned().collect());
        let handle = |datum: &Datum| {
            if let Datum::Card(handle, _) = datum {
                Some(*handle)
            } else {
                None
            }
        };
        let offered: Vec<Handle> = match self.game.prompt(seat).map(|it| it.unveiled().kind()) {
            Some(PromptKind::Cards { from: cards, .. } | PromptKind::Order(cards)) => {
                cards.map(|card| card.handle).collect()
            }
            _ => {
                let sets = self
                    .offers(seat)?
                    .into_iter()
                    .filter_map(|(_, offer)| match offer {
                        Datum::Text(_, arguments) => arguments.into_iter().next().filter(|cards| {
                            matches!(cards, Datum::Set(_)) && wanted.matches(cards)
                        }),
                        _ => None,
                    });
                sets.take(1)
                    .flat_map(|cards| cards.items().iter().filter_map(handle).collect::<Vec<_>>())
                    .collect()
            }
        };
        let mut cards = self.cards();
        cards.sort_by_key(|card| {
            (
                !offered.contains(&card.handle),
                card.place.seat != Some(seat),
            )
        });
        let mut chosen = Vec::new();
        for wanted in wanted.items() {
            let fitting = cards
                .iter()
                .filter(|card| wanted.matches(&Datum::card(**card)))
                .map(|card| card.handle);
            let card = fitting.min_by_key(|handle| chosen.contains(handle));
            chosen.push(
                card.ok_or_else(|| format!("there is no {} in the game", wanted.show(self.rules)))?,
            );
        }
        fuda_core::Answer::cards(chosen)
            .ok_or_else(|| "an answer cannot name so many cards".to_owned())
    }
}
