//! Prompts, and answers to them.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::ops::ControlFlow;

use fuda_core::{Answer, Cards, Handle, Prompt, PromptKind, Reason, Refusal, Value, phrases};

use super::Describer;
use crate::Error;
use crate::protocol::{self, Choice, Form};

/// The most choices that a message lists.
pub const MOST_CHOICES: usize = 100_000;

impl<'a> Describer<'a> {
    pub fn prompt(self) -> Result<protocol::Prompt, Error> {
        let prompt = self.view.prompt().ok_or(Error::NoAnswer)?;
        let list = |cards: Cards<'_>| cards.map(|card| self.card(card)).collect();
        Ok(protocol::Prompt {
            question: prompt.question().map(|text| self.text(text)),
            form: match prompt.kind() {
                PromptKind::Cards { min, max, from, .. } => Form::Cards {
                    min,
                    max,
                    cards: list(from),
                },
                PromptKind::Order(cards) => Form::Order { cards: list(cards) },
                PromptKind::Number { min, max, .. } => Form::Number { min, max },
                PromptKind::Combination => Form::Combination {
                    choices: self.choices(&prompt)?,
                },
                _ => Form::Choice {
                    choices: self.choices(&prompt)?,
                },
            },
            formality: prompt.formality()?.is_some(),
        })
    }

    fn choices(self, prompt: &Prompt<'_>) -> Result<Vec<Choice>, Error> {
        let mut choices = Vec::new();
        prompt.choices(|choice| {
            choices.push(Choice {
                index: choice.index,
                text: self.text(choice.text),
                help: choice.text.label().help(self.locale.language()).into(),
                min: choice.numbers.map(|(min, _)| min),
                max: choice.numbers.map(|(_, max)| max),
            });
            match choices.len() > MOST_CHOICES {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        })?;
        (choices.len() <= MOST_CHOICES)
            .then_some(choices)
            .ok_or(Error::TooManyChoices)
    }

    /// A legal answer to the seat's prompt, in words.
    pub fn answer(self, answer: &Answer) -> String {
        match *answer {
            Answer::Number(number) => number.to_string(),
            Answer::Choice { index, number } => self.choice(index, number).unwrap_or_default(),
            _ if answer.handles().is_empty() => self.words(Value::None),
            _ => {
                let cards = answer.handles().iter().filter_map(|&it| self.view.card(it));
                let names = Vec::from_iter(cards.map(|card| self.words(Value::Card(card))));
                names.join(self.locale.text(phrases::value::COMMA))
            }
        }
    }

    fn choice(self, index: u32, number: i32) -> Option<String> {
        let mut found = None;
        let visited = self.view.prompt()?.choices(|choice| {
            if choice.index != index {
                return ControlFlow::Continue(());
            }
            let words = self.words(Value::Text(choice.text));
            found = Some(match choice.numbers {
                Some(_) => format!("{words} {number}"),
                None => words,
            });
            ControlFlow::Break(())
        });
        visited.ok().and(found)
    }

    /// Why the seat cannot use a card now; `None` if it can.
    pub fn why(self, card: Handle) -> Option<String> {
        let refusal = match self.view.prompt() {
            _ if self.view.card(card).is_none() => Reason::NoSuchCard.into(),
            Some(prompt) if offers(&prompt, card) => return None,
            prompt => (self.view.why(card)).unwrap_or_else(|| refusal_of(prompt, card)),
        };
        Some(refusal.display(self.view, self.locale).to_string())
    }
}

/// Whether any legal answer names a card.
fn offers(prompt: &Prompt<'_>, card: Handle) -> bool {
    if let PromptKind::Cards { from, .. } | PromptKind::Order(from) = prompt.kind() {
        return from.contains(card);
    }
    let mut is_named = false;
    let visited = prompt.choices(|choice| {
        is_named = mentions(Value::Text(choice.text), card);
        match is_named {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    });
    visited.is_ok() && is_named
}

fn mentions(value: Value<'_>, card: Handle) -> bool {
    match value {
        Value::Card(named) => named.handle == card,
        Value::Cards(cards) => cards.contains(card),
        Value::Record(mut items) | Value::List(mut items) | Value::Map(mut items) => {
            items.any(|item| mentions(item, card))
        }
        Value::Text(text) => text.arguments().any(|item| mentions(item, card)),
        _ => false,
    }
}

/// What answering with a card that is not on offer would meet, in the game's words if it has some.
fn refusal_of(prompt: Option<Prompt<'_>>, card: Handle) -> Refusal {
    let Some(prompt) = prompt else {
        return Reason::NotAsked.into();
    };
    let refusal = prompt.check(&Answer::Card(card)).err();
    let refusal = refusal.filter(|it| it.reason() == Reason::NotOffered);
    refusal.unwrap_or(Reason::NotOffered.into())
}
