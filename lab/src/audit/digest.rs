//! Boils values down to numbers that can be compared between two games.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::ControlFlow;

use fuda_core::{Card, Cards, Choice, Prompt, PromptKind, Text, Value};

/// The most choices of a prompt that are looked at.
pub const MOST_CHOICES: u32 = 2000;

pub fn digest(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// The digest of a sequence.
pub fn in_turn(digests: impl IntoIterator<Item = u64>) -> u64 {
    let mut hasher = DefaultHasher::new();
    digests.into_iter().for_each(|it| hasher.write_u64(it));
    hasher.finish()
}

/// The digest of a collection whose order does not count.
pub fn in_any_order(digests: impl IntoIterator<Item = u64>) -> u64 {
    digests.into_iter().map(digest).fold(0, u64::wrapping_add)
}

/// A way to tell cards apart, and so all values that hold cards.
#[derive(Clone, Copy)]
pub struct Naming<'a> {
    pub card: &'a dyn Fn(Card) -> u64,
    /// Whether the order of a set of cards counts.
    pub is_ordered: bool,
}

impl Naming<'_> {
    pub fn cards(self, cards: Cards<'_>) -> u64 {
        match self.is_ordered {
            true => in_turn(cards.map(self.card)),
            false => in_any_order(cards.map(self.card)),
        }
    }

    pub fn text(self, text: Text<'_>) -> u64 {
        let arguments = text.arguments().map(|it| self.value(it));
        digest((text.id(), in_turn(arguments)))
    }

    pub fn value(self, value: Value<'_>) -> u64 {
        match value {
            Value::Card(card) => (self.card)(card),
            Value::Cards(cards) => self.cards(cards),
            Value::Face(face) => digest(face),
            Value::Place(place) => digest(place),
            Value::Rule(rule) => digest(rule),
            Value::Text(text) => self.text(text),
            Value::Record(items) | Value::List(items) | Value::Map(items) => {
                in_turn(items.map(|it| self.value(it)))
            }
            other => other.as_number().map_or(1 << 40, |it| it as u64),
        }
    }

    pub fn prompt(self, prompt: Prompt<'_>) -> u64 {
        let form = match prompt.kind() {
            PromptKind::Cards { min, max, from, .. } => digest((min, max, self.cards(from))),
            PromptKind::Number { min, max, .. } => digest((min, max)),
            PromptKind::Order(cards) => self.cards(cards),
            _ => in_turn(choices(prompt, |it| {
                digest((self.text(it.text), it.numbers))
            })),
        };
        let question = prompt.question().map(|it| self.text(it));
        digest((std::mem::discriminant(&prompt.kind()), question, form))
    }
}

/// Something of each choice, up to a fault if listing them has one.
pub fn choices<T>(prompt: Prompt<'_>, of: impl Fn(Choice<'_>) -> T) -> Vec<T> {
    let mut all = Vec::new();
    let _ = prompt.choices(|choice| {
        all.push(of(choice));
        match choice.index < MOST_CHOICES {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(()),
        }
    });
    all
}
