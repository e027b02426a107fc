//! How things look in one view, as a run of numbers, to tell whether two of them look alike.

use crate::{Card, Face, Place, Value};

pub(crate) struct Appearance<'s> {
    sink: &'s mut dyn FnMut(i32),
    /// Whether it has taken in a back of a hidden hand.
    pub has_backs: bool,
}

impl<'s> Appearance<'s> {
    pub fn new(sink: &'s mut dyn FnMut(i32)) -> Self {
        Self {
            sink,
            has_backs: false,
        }
    }

    pub fn words(&mut self, words: &[i32]) {
        words.iter().for_each(|&word| (self.sink)(word));
    }

    pub fn place(&mut self, place: Place) {
        self.words(&[i32::from(place.zone.0) << 8 | place.seat.map_or(0xFF, i32::from)]);
    }

    pub fn card(&mut self, card: Card) {
        let face = |face: Option<Face>| face.map_or(0, |face| i32::from(face.0) + 1);
        let facing = i32::from(card.face_up) | i32::from(card.face.is_some()) << 1;
        self.has_backs |= card.handle.back().is_some();
        self.place(card.place);
        self.words(&[card.handle.0 as i32, face(card.remembered) << 2 | facing]);
    }

    pub fn value(&mut self, value: Value<'_>) {
        match value {
            Value::Card(card) => self.card(card),
            Value::Cards(cards) => {
                self.words(&[cards.len() as i32]);
                cards.for_each(|card| self.card(card));
            }
            Value::Face(face) => self.words(&[face.0.into()]),
            Value::Place(place) => self.place(place),
            Value::Rule(rule) => self.words(&[rule.0.into()]),
            Value::Record(items) | Value::List(items) | Value::Map(items) => {
                self.words(&[items.len() as i32]);
                items.for_each(|item| self.value(item));
            }
            Value::Text(text) => {
                self.words(&[text.id().0.into()]);
                text.arguments().for_each(|item| self.value(item));
            }
            other => self.words(&[other.as_number().unwrap_or(i32::MIN)]),
        }
    }
}
