//! A game's own messages.

use core::fmt::{self, Display, Formatter};

use super::template::{self, Piece};
use super::{Locale, Plurals};
use crate::pack::format::span;
use crate::{Items, Label, Language, MessageId, Value, View};

/// How deep messages may be arguments of messages.
const NESTING: u8 = 3;

/// A message with its arguments.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    view: View<'a>,
    message: u16,
    words: &'a [i32],
}

/// A piece of a message, for an interface that draws cards and seats in its own way.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Part<'a> {
    /// Words, to show as they are.
    Words(&'a str),
    /// An argument.
    Value(Value<'a>),
}

impl<'a> Text<'a> {
    pub(crate) fn new(view: View<'a>, message: u16, words: &'a [i32]) -> Option<Self> {
        let tables = &view.block.rules.tables;
        let words = span(words, 0, tables.message(message).words().into());
        let valid = usize::from(message) < tables.messages.len() && view.depth < NESTING;
        valid.then(|| Self {
            view: View {
                depth: view.depth + 1,
                ..view
            },
            message,
            words,
        })
    }

    /// Which message it is.
    pub fn id(&self) -> MessageId {
        MessageId(self.message)
    }

    /// Its key, its text with the arguments not filled in, and its help.
    pub fn label(&self) -> Label<'a> {
        let rules = self.view.block.rules;
        rules.label(rules.tables.message(self.message).name())
    }

    /// Its key.
    pub fn key(&self) -> &'a str {
        self.label().key()
    }

    /// Its arguments.
    pub fn arguments(&self) -> Items<'a> {
        Items::arguments(
            self.view,
            self.view
                .block
                .rules
                .tables
                .message(self.message)
                .parameters(),
            self.words,
        )
    }

    /// Its arguments as words, from which [`View::text`] makes it again. It is for bindings that
    /// cannot hold a borrow.
    #[doc(hidden)]
    pub fn words(&self) -> &'a [i32] {
        self.words
    }

    /// Its words and arguments, in the order of `language`.
    pub fn parts(&self, language: Language) -> impl Iterator<Item = Part<'a>> + use<'a> {
        let (rules, label, arguments) = (self.view.rules(), self.label(), self.arguments());
        // A message that is not translated is shown in the first language, so it counts as that does.
        let is_translated = !label.own_text(language).is_empty();
        let counts_as = if is_translated { language } else { Language(0) };
        template::pieces(label.text(language)).map(move |piece| {
            let argument = |index| { arguments }.nth(index).unwrap_or(Value::None);
            match piece {
                Piece::Words(words) => Part::Words(words),
                Piece::Argument(index) => Part::Value(argument(index)),
                Piece::Forms(index, forms) => {
                    let plurals = Plurals::of_pack(rules, counts_as);
                    Part::Words(form(plurals, argument(index), forms))
                }
            }
        })
    }

    /// The whole of it, in a [`Language`] or a [`Locale`].
    pub fn display(self, locale: impl Into<Locale<'a>>) -> impl Display + 'a {
        self.view.display(Value::Text(self), locale)
    }
}

impl fmt::Debug for Text<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "{}{:?}", self.key(), self.arguments())
    }
}

/// Which of `forms` goes with `value`. What is no count, such as a truth, takes the first for 1.
fn form<'a>(plurals: Plurals, value: Value<'_>, forms: &'a str) -> &'a str {
    let (plurals, count) = match value {
        Value::Int(number) => (plurals, number.unsigned_abs()),
        Value::Seats(seats) => (plurals, seats.count_ones()),
        Value::Cards(cards) => (plurals, cards.len() as u32),
        Value::List(items) => (plurals, items.len() as u32),
        other => (
            Plurals::ONE_AND_OTHER,
            (other.as_number() == Some(1)).into(),
        ),
    };
    plurals.choose(count, forms)
}

impl<'a> View<'a> {
    /// The message whose arguments are these [words](Text::words).
    #[doc(hidden)]
    pub fn text(self, message: MessageId, words: &'a [i32]) -> Option<Text<'a>> {
        Text::new(self, message.0, words)
    }
}
