//! A game's seats, places, messages and entries as words that suit a small screen.

use core::fmt::{self, Display, Write};

use fuda_core::phrases::{self, Filled};
use fuda_core::{Card, EntryId, Face, Label, Names, Owner, Place, Refusal, Seat, Text, Value};

use super::Scene;
use crate::draw::{CARD_SIGN, CardArt, Font, append, format, theme};
use crate::{Phrase, phrase};

/// Room for a message. What does not fit is left out.
pub type Line = heapless::String<180>;

/// What people call a seat.
fn number(seat: Seat) -> i32 {
    i32::from(seat) + 1
}

/// Bots are told from people, and a place is named briefly: the viewer's own by its zone alone.
impl Names for Scene<'_> {
    fn seat(&self, seat: Seat, out: &mut dyn Write) -> Option<fmt::Result> {
        let name = match self.is_person(seat) {
            true => phrases::value::seat(number(seat)),
            false => phrase::cpu(number(seat)),
        };
        Some(self.locale.write(out, name))
    }

    fn face(&self, face: Face, out: &mut dyn Write) -> Option<fmt::Result> {
        let name = fuda_shown::face_name(self.view, face, self.locale.language());
        Some(write!(out, "{name}"))
    }

    fn unknown_card(&self, card: Card, out: &mut dyn Write) -> Option<fmt::Result> {
        let Some(whereabouts) = fuda_shown::whereabouts(self.view, card) else {
            return Some(out.write_char(CARD_SIGN));
        };
        let place = self.display(Value::Place(whereabouts.place));
        Some(match whereabouts.number {
            Some(number) => write!(out, "{CARD_SIGN}({place} #{number})"),
            None => write!(out, "{CARD_SIGN}({place})"),
        })
    }

    fn place(&self, place: Place, out: &mut dyn Write) -> Option<fmt::Result> {
        let zone = self.zone_name(place);
        Some(
            match place.seat.filter(|&seat| Some(seat) != self.view.seat()) {
                Some(seat) => self
                    .locale
                    .write(out, phrase::place(&self.short_name(seat), &zone)),
                None => out.write_str(zone),
            },
        )
    }
}

impl<'a> Scene<'a> {
    pub fn is_person(&self, seat: Seat) -> bool {
        seat < 16 && self.people >> seat & 1 == 1
    }

    /// "Player 1", or "CPU 2".
    pub fn seat_name(&self, seat: Seat) -> heapless::String<20> {
        self.words(Value::Seat(seat))
    }

    /// "You", "P1" or "CPU2".
    pub fn short_name(&self, seat: Seat) -> heapless::String<20> {
        self.fill(match self.is_person(seat) {
            true if self.people.count_ones() == 1 => phrase::YOU.into(),
            true => phrase::short_person(number(seat)),
            false => phrase::short_cpu(number(seat)),
        })
    }

    /// The short name if it fits `width`, or else "C2".
    pub fn name_within(&self, seat: Seat, width: i32) -> heapless::String<20> {
        match self.short_name(seat) {
            name if Font::Small.width(&name) <= width => name,
            _ if self.is_person(seat) => self.fill(phrase::short_person(number(seat))),
            _ => self.fill(phrase::shortest_cpu(number(seat))),
        }
    }

    pub fn say(&self, phrase: Phrase) -> &'a str {
        self.locale.text(phrase)
    }

    /// A phrase with its arguments.
    pub fn fill<const BYTES: usize>(&self, phrase: Filled<'_>) -> heapless::String<BYTES> {
        format(format_args!("{}", self.locale.display(phrase)))
    }

    fn display<'v>(&'v self, value: Value<'v>) -> impl Display + 'v {
        self.view.display(value, self.locale.with_names(self))
    }

    pub fn words<const BYTES: usize>(&self, value: Value<'_>) -> heapless::String<BYTES> {
        format(format_args!("{}", self.display(value)))
    }

    /// Why an answer was refused.
    pub fn refusal(&self, refusal: &Refusal) -> Line {
        let locale = self.locale.with_names(self);
        format(format_args!("{}", refusal.display(self.view, locale)))
    }

    pub fn label(&self, label: Label<'a>) -> &'a str {
        label.text(self.locale.language())
    }

    pub fn zone_name(&self, place: Place) -> &'a str {
        self.view
            .rules()
            .zone(place.zone)
            .map_or("", |zone| self.label(zone.label))
    }

    pub fn face_name(&self, face: Face) -> Line {
        self.words(Value::Face(face))
    }

    pub fn text(&self, text: Text<'_>) -> Line {
        self.words(Value::Text(text))
    }

    pub fn entry_text(&self, entry: EntryId, owner: Owner) -> Line {
        let reading = self.view.entry(entry, owner);
        reading.map_or(Line::new(), |reading| self.words(reading.value()))
    }

    pub fn write_place(&self, line: &mut Line, place: Place) {
        self.write_value(line, Value::Place(place));
    }

    fn write_value(&self, line: &mut Line, value: Value<'_>) {
        append(line, format_args!("{}", self.display(value)));
    }

    /// Adds the entries of `owner` that are shown. With `is_brief`, a value that is a word stands
    /// without its label.
    pub fn write_entries(&self, line: &mut Line, owner: Owner, is_brief: bool) {
        for (entry, reading) in fuda_shown::entries(self.view, owner) {
            self.write_fact(line, self.label(entry.label), reading.value(), is_brief);
        }
    }

    /// Adds "label value" to a list of facts.
    pub fn write_fact(&self, line: &mut Line, label: &str, value: Value<'_>, is_brief: bool) {
        let label = match value {
            Value::Enum(..) | Value::Text(_) if is_brief => "",
            _ => label,
        };
        write!(line, "{}{label}", if line.is_empty() { "" } else { " · " }).ok();
        if !matches!(value, Value::Bool(true)) {
            line.push_str(if label.is_empty() { "" } else { "\u{A0}" })
                .ok();
            self.write_value(line, value);
        }
    }

    /// How to draw a face, or the back of a card whose face cannot be seen.
    pub fn art(&self, face: Option<Face>) -> CardArt<'a> {
        let Some(info) = face.and_then(|face| self.view.rules().face(face)) else {
            return CardArt::Back(self.back);
        };
        let colour = info.color.map_or(theme::IVORY, theme::rgb);
        match (info.playing_card, info.number) {
            (Some(card), _) => CardArt::Playing(card),
            (_, Some(number)) => CardArt::Numbered { number, colour },
            _ => CardArt::Labelled {
                label: self.label(info.label),
                colour,
            },
        }
    }
}
