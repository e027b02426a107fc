//! Prompts, and answers to them.

use alloc::collections::BinaryHeap;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::ops::ControlFlow;

use fuda_core::{Answer, Cards, Handle, Prompt, PromptKind, Reason, Refusal, Value, phrases};
use fuda_shown::OfferOrder;

use super::Describer;
use crate::Error;
use crate::protocol::{self, Choice, Form};

/// The most choices that a message lists.
pub const MOST_CHOICES: usize = 100_000;

impl<'a> Describer<'a> {
    pub fn prompt(self) -> Result<protocol::Prompt, Error> {
        let prompt = self.view.prompt().ok_or(Error::NoAnswer)?;
        let list = |cards: Cards<'_>| cards.map(|card| self.card(card)).collect();
        let (choices, order) = self.choices(&prompt)?;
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
                PromptKind::Combination => Form::Combination { choices },
                _ => Form::Choice { choices },
            },
            order,
            formality: prompt.formality()?.is_some(),
        })
    }

    /// A prompt's choices, and the order in which to list them unless that is their own.
    fn choices(self, prompt: &Prompt<'_>) -> Result<(Vec<Choice>, Vec<usize>), Error> {
        let (mut choices, mut ranks) = (Vec::new(), Vec::new());
        let mut offer_order = OfferOrder::new(self.view);
        prompt.choices(|choice| {
            ranks.push(offer_order.rank(&choice));
            choices.push(self.offer(choice));
            match choices.len() > MOST_CHOICES {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        })?;
        if choices.len() > MOST_CHOICES {
            return Err(Error::TooManyChoices);
        }
        let mut order = Vec::<usize>::new();
        if !ranks.is_sorted() {
            // A heap sorts with a tenth of the code, which a page has to fetch.
            let heap = BinaryHeap::from_iter(ranks.into_iter().zip(0..));
            order.extend(heap.into_sorted_vec().into_iter().map(|(_, at)| at));
        }
        Ok((choices, order))
    }

    fn offer(self, choice: fuda_core::Choice<'_>) -> Choice {
        let (text, label) = (self.text(choice.text), choice.text.label());
        let mut aliases = self.aliases(&text.text, |it| it.words(Value::Text(choice.text)));
        for help in self
            .translations()
            .map(|it| label.help(it.locale.language()))
        {
            aliases.extend(help.split('`').skip(1).step_by(2).map(String::from));
        }
        aliases.dedup();
        Choice {
            index: choice.index,
            text,
            help: label.help(self.locale.language()).into(),
            aliases,
            min: choice.numbers.map(|(min, _)| min),
            max: choice.numbers.map(|(_, max)| max),
        }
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
            Some(prompt) if can_pick(&prompt, card) => return None,
            // A card that could be set may still have an effect that cannot be used.
            prompt => match self.view.why(card) {
                Some(refusal) => refusal,
                None if prompt.is_some_and(|it| is_in_a_choice(&it, card)) => return None,
                None => refusal_of(prompt, card),
            },
        };
        Some(
            refusal
                .display(self.view, self.locale.with_names(&self))
                .to_string(),
        )
    }
}

fn can_pick(prompt: &Prompt<'_>, card: Handle) -> bool {
    match prompt.kind() {
        PromptKind::Cards { from, .. } | PromptKind::Order(from) => from.contains(card),
        _ => false,
    }
}

fn is_in_a_choice(prompt: &Prompt<'_>, card: Handle) -> bool {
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
