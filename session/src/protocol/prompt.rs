//! What a seat is asked.

use alloc::string::String;
use alloc::vec::Vec;

use super::{Card, Text, is_default};

wire! {
    /// A question to one seat, with every answer that it takes.
    #[non_exhaustive]
    pub struct Prompt {
        /// The question, if the game words it.
        pub question: Option<Text>,
        /// What may be answered.
        #[serde(flatten)]
        pub form: Form,
        /// Whether there is only one answer, and the seat is asked so that the others cannot tell.
        #[serde(default, skip_serializing_if = "is_default")]
        pub formality: bool,
        /// The positions in `choices` in the order in which to list them, which follows the seat's
        /// hand. It is left out if that is their own order.
        #[serde(default, skip_serializing_if = "is_default")]
        pub order: Vec<usize>,
    }

    /// The kinds of prompt.
    #[serde(tag = "kind", rename_all = "snake_case")]
    #[allow(missing_docs)] // Each variant tells of its fields.
    #[non_exhaustive]
    pub enum Form {
        /// From `min` to `max` of these `cards`.
        Cards { min: usize, max: usize, cards: Vec<Card> },
        /// All these `cards`, in an order.
        Order { cards: Vec<Card> },
        /// A number from `min` to `max`.
        Number { min: i32, max: i32 },
        /// One of the `choices`.
        Choice { choices: Vec<Choice> },
        /// The same, but the cards of a choice's first argument also answer it.
        Combination { choices: Vec<Choice> },
    }

    /// One thing that a prompt offers.
    #[non_exhaustive]
    pub struct Choice {
        /// The number that takes it.
        pub index: u32,
        /// What it is.
        #[serde(flatten)]
        pub text: Text,
        /// The game's longer account of it.
        #[serde(default, skip_serializing_if = "is_default")]
        pub help: String,
        /// What else a player may type for it: its text in the game's other languages, and any words
        /// that its help puts in backquotes.
        #[serde(default, skip_serializing_if = "is_default")]
        pub aliases: Vec<String>,
        /// The lowest number that may go with it, if it takes one.
        #[serde(default, skip_serializing_if = "is_default")]
        pub min: Option<i32>,
        /// The highest.
        #[serde(default, skip_serializing_if = "is_default")]
        pub max: Option<i32>,
    }
}

impl Prompt {
    /// Its choices in the [`order`](Self::order) in which to list them.
    pub fn listed(&self) -> impl Iterator<Item = &Choice> {
        let choices = self.choices();
        let position = |row| self.order.get(row).copied().unwrap_or(row);
        (0..choices.len()).filter_map(move |row| choices.get(position(row)))
    }

    /// Its choices. Other kinds of prompt have none.
    pub fn choices(&self) -> &[Choice] {
        match &self.form {
            Form::Choice { choices } | Form::Combination { choices } => choices,
            _ => &[],
        }
    }
}
