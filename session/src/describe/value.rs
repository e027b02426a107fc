//! Values and messages.

use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use fuda_core::{Face, Place, Text, Value};

use super::Describer;
use crate::protocol::{self, Data, Field, Part};
use crate::seats_of;

impl<'a> Describer<'a> {
    pub(super) fn face(self, face: Option<Face>) -> Option<String> {
        Some(self.view.rules().face(face?)?.key().to_string())
    }

    pub(super) fn place(self, place: Place) -> protocol::Place {
        let zone = self.view.rules().zone(place.zone);
        protocol::Place {
            zone: zone.map_or("", |zone| zone.label.key()).into(),
            seat: place.seat,
        }
    }

    pub fn value(self, value: Value<'a>) -> protocol::Value {
        protocol::Value {
            data: self.data(value),
            text: self.words(value),
        }
    }

    fn data(self, value: Value<'a>) -> Data {
        // Without its entries, as one of those may be another card, and so on in a ring.
        let mention = |card: fuda_core::Card| protocol::Card {
            place: Some(self.place(card.place)),
            ..self.bare_card(card)
        };
        match value {
            Value::Int(number) => Data::Int(number),
            Value::Bool(truth) => Data::Bool(truth),
            Value::Seat(seat) => Data::Seat(seat),
            Value::Seats(seats) => Data::Seats(seats_of(seats).collect()),
            Value::Card(card) => Data::Card(Box::new(mention(card))),
            Value::Cards(cards) => Data::Cards(cards.map(mention).collect()),
            Value::Face(face) => self.face(Some(face)).map_or(Data::None, Data::Face),
            Value::Place(place) => Data::Place(self.place(place)),
            Value::Rule(rule) => {
                let rule = self.view.rules().function(rule);
                rule.map_or(Data::None, |rule| Data::Rule(rule.label.key().into()))
            }
            Value::Enum(index, label) => Data::Enum {
                index,
                key: label.key().into(),
            },
            Value::Record(fields) => {
                let field = |(key, value): (&str, _)| Field {
                    key: key.into(),
                    value: self.value(value),
                };
                Data::Record(fields.names().zip(fields).map(field).collect())
            }
            Value::List(items) => Data::List(items.map(|item| self.value(item)).collect()),
            Value::Map(mut items) => {
                let pairs = core::iter::from_fn(|| Some([items.next()?, items.next()?]));
                Data::Map(pairs.map(|pair| pair.map(|it| self.value(it))).collect())
            }
            Value::Text(text) => Data::Text(Box::new(self.text(text))),
            _ => Data::None,
        }
    }

    pub(super) fn text(self, text: Text<'a>) -> protocol::Text {
        let values = Vec::from_iter(text.arguments().map(|value| self.value(value)));
        let part = |part| match part {
            fuda_core::Part::Words(words) => Some(Part::Words(words.into())),
            fuda_core::Part::Value(value) => {
                let data = self.data(value);
                values
                    .iter()
                    .position(|it| it.data == data)
                    .map(Part::Value)
            }
            _ => None,
        };
        let mut parts = Vec::from_iter(text.parts(self.locale.language()).filter_map(part));
        if parts.iter().all(|part| matches!(part, Part::Words(_))) {
            parts.clear();
        }
        protocol::Text {
            key: text.key().into(),
            text: self.words(Value::Text(text)),
            arguments: values.iter().map(protocol::Value::plain).collect(),
            values,
            parts,
        }
    }
}
