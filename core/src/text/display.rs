//! Values as people read them.

use core::fmt::{self, Display, Formatter, Write};

use super::phrases::value as phrase;
use super::{Locale, Part};
use crate::state::sets::bits;
use crate::util::strings::displayed;
use crate::{Card, Face, Place, Seat, Value, View};

impl<'a> View<'a> {
    /// A value as people read it, in a [`Language`](crate::Language) or a [`Locale`]. Seats go by
    /// the locale's names or else count from 1, and a card that the view does not know is `??`.
    pub fn display(self, value: Value<'a>, locale: impl Into<Locale<'a>>) -> impl Display + 'a {
        let writer = Writer {
            view: self,
            locale: locale.into().of(self.rules()).of_game(),
        };
        displayed(move |out: &mut Formatter<'_>| writer.value(out, value))
    }
}

struct Writer<'a> {
    view: View<'a>,
    locale: Locale<'a>,
}

impl<'a> Writer<'a> {
    fn seat(&self, out: &mut dyn Write, seat: Seat) -> fmt::Result {
        let named = self.locale.names.and_then(|names| names.seat(seat, out));
        named.unwrap_or_else(|| self.locale.write(out, phrase::seat(i32::from(seat) + 1)))
    }

    fn place(&self, out: &mut dyn Write, place: Place) -> fmt::Result {
        if let Some(named) = self.locale.names.and_then(|names| names.place(place, out)) {
            return named;
        }
        let rules = self.view.rules();
        let zone = rules.label(rules.tables.zone(place.zone.0).name());
        let zone = zone.text(self.locale.language());
        let Some(seat) = place.seat else {
            return out.write_str(zone);
        };
        let seat = displayed(|out: &mut Formatter<'_>| self.seat(out, seat));
        self.locale.write(out, phrase::place(&seat, &zone))
    }

    fn face(&self, out: &mut dyn Write, face: Face) -> fmt::Result {
        let named = self.locale.names.and_then(|names| names.face(face, out));
        named.unwrap_or_else(|| match self.view.rules().face(face) {
            Some(face) => write!(out, "{}", face.name(self.locale.language())),
            None => Ok(()),
        })
    }

    /// With `pairs`, the values are keys and what they map to, by turns.
    fn list(
        &self,
        out: &mut dyn Write,
        values: &mut dyn Iterator<Item = Value<'a>>,
        pairs: bool,
    ) -> fmt::Result {
        let is_playing_card = |card: Card| {
            card.remembered
                .is_none_or(|face| self.view.rules().playing_card(face.0).is_some())
        };
        let mut count = 0;
        for value in values {
            out.write_str(match value {
                _ if count == 0 => "",
                _ if pairs && count % 2 == 1 => ": ",
                Value::Card(card) if is_playing_card(card) => " ",
                _ => self.locale.text(phrase::COMMA),
            })?;
            self.value(out, value)?;
            count += 1;
        }
        if count == 0 {
            self.value(out, Value::None)?;
        }
        Ok(())
    }

    fn value(&self, out: &mut dyn Write, value: Value<'a>) -> fmt::Result {
        let (rules, language) = (self.view.rules(), self.locale.language());
        match value {
            Value::None => out.write_str(self.locale.text(phrase::NOTHING)),
            Value::Int(number) => write!(out, "{number}"),
            Value::Bool(true) => out.write_str(self.locale.text(phrase::YES)),
            Value::Bool(false) => out.write_str(self.locale.text(phrase::NO)),
            Value::Seat(seat) => self.seat(out, seat),
            Value::Seats(seats) => {
                let mut seats = bits(seats.into()).map(|seat| Value::Seat(seat as Seat));
                self.list(out, &mut seats, false)
            }
            Value::Card(Card {
                remembered: Some(face),
                ..
            })
            | Value::Face(face) => self.face(out, face),
            Value::Card(card) => {
                let named = self.locale.names.and_then(|it| it.unknown_card(card, out));
                named.unwrap_or_else(|| out.write_str("??"))
            }
            Value::Cards(cards) => self.list(out, &mut cards.map(Value::Card), false),
            Value::Place(place) => self.place(out, place),
            Value::Rule(rule) => {
                out.write_str(rules.label(rules.tables.function(rule.0).name()).key())
            }
            Value::Enum(_, label) => out.write_str(label.text(language)),
            Value::Record(mut items) | Value::List(mut items) => self.list(out, &mut items, false),
            Value::Map(mut items) => self.list(out, &mut items, true),
            Value::Text(text) => text.parts(language).try_for_each(|part| match part {
                Part::Words(words) => out.write_str(words),
                Part::Value(value) => self.value(out, value),
            }),
        }
    }
}
