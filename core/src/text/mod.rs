//! Messages and values as text for people.

use core::fmt::{self, Display, Formatter};

use crate::pack::format::span;
use crate::{Card, Items, Label, Language, MessageId, Place, Rules, Seat, Value, View};

/// How deep messages may be arguments of messages.
const NESTING: u8 = 3;

/// A closure as something that can be displayed.
pub(crate) fn displayed(write: impl Fn(&mut Formatter<'_>) -> fmt::Result) -> impl Display {
    struct Displayed<F>(F);
    impl<F: Fn(&mut Formatter<'_>) -> fmt::Result> Display for Displayed<F> {
        fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
            self.0(out)
        }
    }
    Displayed(write)
}

impl Rules<'_> {
    /// One of the engine's own phrases, which it has in English and Japanese.
    pub(crate) fn phrase(
        &self,
        language: Language,
        english: &'static str,
        japanese: &'static str,
    ) -> &'static str {
        let tag = self.languages().nth(language.0.into()).unwrap_or("");
        if matches!(tag.as_bytes(), [b'j', b'a'] | [b'j', b'a', b'-', ..]) {
            japanese
        } else {
            english
        }
    }
}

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
        let (mut rest, arguments) = (self.label().text(language), self.arguments());
        core::iter::from_fn(move || {
            let part;
            (part, rest) = next_part(rest, arguments)?;
            Some(part)
        })
    }

    /// The whole of it in `language`.
    pub fn display(self, language: Language) -> impl Display + 'a {
        self.view.display(Value::Text(self), language)
    }
}

impl fmt::Debug for Text<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "{}{:?}", self.key(), self.arguments())
    }
}

/// The text before and after the first `mark`, which is ASCII.
pub(crate) fn cut(text: &str, mark: u8) -> Option<(&str, &str)> {
    let at = text.bytes().position(|byte| byte == mark)?;
    Some((text.get(..at)?, text.get(at + 1..)?))
}

/// A writer that succeeds only while it is given the text that it holds, which it uses up.
pub(crate) struct Expect<'a>(pub &'a str);

impl fmt::Write for Expect<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 = self.0.strip_prefix(text).ok_or(fmt::Error)?;
        Ok(())
    }
}

fn next_part<'a>(text: &'a str, mut arguments: Items<'a>) -> Option<(Part<'a>, &'a str)> {
    let words = |length: usize, skip: usize| {
        Some((Part::Words(text.get(..length)?), text.get(length + skip..)?))
    };
    match text.as_bytes() {
        [] => None,
        [b'{', b'{', ..] | [b'}', b'}', ..] => words(1, 1),
        [b'{', ..] => {
            let Some((inside, rest)) = cut(text.get(1..)?, b'}') else {
                return words(text.len(), 0);
            };
            let (index, forms) = cut(inside, b'|')
                .map_or((inside, None), |(index, forms)| (index, cut(forms, b'|')));
            let index = index.bytes().fold(0usize, |sum, digit| {
                sum.saturating_mul(10)
                    .saturating_add(digit.wrapping_sub(b'0').into())
            });
            let value = arguments.nth(index).unwrap_or(Value::None);
            Some((
                forms.map_or(Part::Value(value), |(one, many)| {
                    Part::Words(if is_one(value) { one } else { many })
                }),
                rest,
            ))
        }
        [b'}', ..] => words(1, 0),
        bytes => words(
            bytes
                .iter()
                .position(|byte| matches!(byte, b'{' | b'}'))
                .unwrap_or(bytes.len()),
            0,
        ),
    }
}

fn is_one(value: Value<'_>) -> bool {
    match value {
        Value::Seats(seats) => seats.count_ones() == 1,
        Value::Cards(cards) => cards.len() == 1,
        Value::List(items) => items.len() == 1,
        other => other.as_number() == Some(1),
    }
}

impl<'a> View<'a> {
    /// The message whose arguments are these [words](Text::words).
    #[doc(hidden)]
    pub fn text(self, message: MessageId, words: &'a [i32]) -> Option<Text<'a>> {
        Text::new(self, message.0, words)
    }

    /// A value as people read it. Seats count from 1, and a card that the view does not know is
    /// `??`.
    pub fn display(self, value: Value<'a>, language: Language) -> impl Display + 'a {
        displayed(move |out: &mut Formatter<'_>| {
            Writer {
                view: self,
                language,
                out,
            }
            .value(value)
        })
    }
}

struct Writer<'a, 'w> {
    view: View<'a>,
    language: Language,
    out: &'w mut dyn fmt::Write,
}

impl<'a> Writer<'a, '_> {
    fn phrase(&mut self, english: &'static str, japanese: &'static str) -> fmt::Result {
        self.out
            .write_str(self.view.rules().phrase(self.language, english, japanese))
    }

    fn seat(&mut self, seat: Seat) -> fmt::Result {
        self.phrase("Player ", "プレイヤー")?;
        write!(self.out, "{}", i32::from(seat) + 1)
    }

    fn place(&mut self, place: Place) -> fmt::Result {
        if let Some(seat) = place.seat {
            self.seat(seat)?;
            self.phrase("'s ", "の")?;
        }
        let rules = self.view.rules();
        self.out.write_str(
            rules
                .label(rules.tables.zone(place.zone.0).name())
                .text(self.language),
        )
    }

    fn list(&mut self, values: &mut dyn Iterator<Item = Value<'a>>, pairs: bool) -> fmt::Result {
        let is_playing_card = |view: View<'_>, card: Card| {
            card.remembered
                .is_none_or(|face| view.rules().playing_card(face.0).is_some())
        };
        let mut count = 0;
        for value in values {
            match value {
                _ if count == 0 => {}
                _ if pairs && count % 2 == 1 => self.out.write_str(": ")?,
                Value::Card(card) if is_playing_card(self.view, card) => self.out.write_str(" ")?,
                _ => self.phrase(", ", "、")?,
            }
            self.value(value)?;
            count += 1;
        }
        if count == 0 {
            self.value(Value::None)
        } else {
            Ok(())
        }
    }

    fn value(&mut self, value: Value<'a>) -> fmt::Result {
        let (rules, language) = (self.view.rules(), self.language);
        match value {
            Value::None => self.phrase("none", "なし"),
            Value::Int(number) => write!(self.out, "{number}"),
            Value::Bool(true) => self.phrase("yes", "はい"),
            Value::Bool(false) => self.phrase("no", "いいえ"),
            Value::Seat(seat) => self.seat(seat),
            Value::Seats(seats) => self.list(
                &mut crate::state::sets::bits(seats.into()).map(|seat| Value::Seat(seat as Seat)),
                false,
            ),
            Value::Card(Card {
                remembered: Some(face),
                ..
            })
            | Value::Face(face) => rules
                .face(face)
                .map_or(Ok(()), |face| write!(self.out, "{}", face.name(language))),
            Value::Card(_) => self.out.write_str("??"),
            Value::Cards(cards) => self.list(&mut cards.map(Value::Card), false),
            Value::Place(place) => self.place(place),
            Value::Rule(rule) => self
                .out
                .write_str(rules.label(rules.tables.function(rule.0).name()).key()),
            Value::Enum(_, label) => self.out.write_str(label.text(language)),
            Value::Record(mut items) | Value::List(mut items) => self.list(&mut items, false),
            Value::Map(mut items) => self.list(&mut items, true),
            Value::Text(text) => text.parts(language).try_for_each(|part| match part {
                Part::Words(words) => self.out.write_str(words),
                Part::Value(value) => self.value(value),
            }),
        }
    }
}
