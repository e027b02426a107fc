//! A game's seats, places, messages and entries as words that suit a small screen.

use core::fmt::Write;

use fuda_core::{Card, EntryId, Face, Label, Owner, Part, Place, Refusal, Seat, Text, Value};

use super::Scene;
use crate::Phrase;
use crate::draw::{CARD_SIGN, CardArt, Font, format, theme};

/// Room for a message. What does not fit is left out.
pub type Line = heapless::String<180>;

impl<'a> Scene<'a> {
    pub fn is_person(&self, seat: Seat) -> bool {
        seat < 16 && self.people >> seat & 1 == 1
    }

    /// "Player 1", or "CPU 2".
    pub fn seat_name(&self, seat: Seat) -> heapless::String<20> {
        let kind = if self.is_person(seat) {
            Phrase("Player ", "プレイヤー")
        } else {
            Phrase("CPU ", "CPU")
        };
        format(format_args!("{}{}", self.say(kind), i32::from(seat) + 1))
    }

    /// "You", "P1" or "CPU2".
    pub fn short_name(&self, seat: Seat) -> heapless::String<20> {
        match self.is_person(seat) {
            true if self.people.count_ones() == 1 => {
                format(format_args!("{}", self.say(Phrase("You", "あなた"))))
            }
            is_person => format(format_args!(
                "{}{}",
                if is_person { "P" } else { "CPU" },
                i32::from(seat) + 1
            )),
        }
    }

    /// The short name if it fits `width`, or else "C2".
    pub fn name_within(&self, seat: Seat, width: i32) -> heapless::String<20> {
        let (name, letter) = (
            self.short_name(seat),
            if self.is_person(seat) { "P" } else { "C" },
        );
        if Font::Small.width(&name) <= width {
            name
        } else {
            format(format_args!("{letter}{}", i32::from(seat) + 1))
        }
    }

    /// Why an answer was refused.
    pub fn refusal(&self, refusal: &Refusal) -> Line {
        refusal.text(self.view).map_or_else(
            || {
                format(format_args!(
                    "{}",
                    refusal.display(self.view, self.pack_language)
                ))
            },
            |text| self.text(text),
        )
    }

    pub fn label(&self, label: Label<'a>) -> &'a str {
        label.text(self.pack_language)
    }

    pub fn zone_name(&self, place: Place) -> &'a str {
        self.view
            .rules()
            .zone(place.zone)
            .map_or("", |zone| self.label(zone.label))
    }

    pub fn face_name(&self, face: Face) -> Line {
        let mut line = Line::new();
        self.write_value(&mut line, Value::Face(face));
        line
    }

    pub fn text(&self, text: Text<'_>) -> Line {
        let mut line = Line::new();
        self.write_text(&mut line, text);
        line
    }

    pub fn entry_text(&self, entry: EntryId, owner: Owner) -> Line {
        let mut line = Line::new();
        self.view
            .entry(entry, owner)
            .inspect(|reading| self.write_value(&mut line, reading.value()));
        line
    }

    pub fn write_place(&self, line: &mut Line, place: Place) {
        if let Some(seat) = place.seat.filter(|&seat| Some(seat) != self.view.seat()) {
            write!(
                line,
                "{}{}",
                self.short_name(seat),
                self.say(Phrase(" ", "の"))
            )
            .ok();
        }
        line.push_str(self.zone_name(place)).ok();
    }

    pub fn write_text(&self, line: &mut Line, text: Text<'_>) {
        for part in text.parts(self.pack_language) {
            match part {
                Part::Words(words) => {
                    _ = words.chars().try_for_each(|character| line.push(character))
                }
                Part::Value(value) => self.write_value(line, value),
                _ => {}
            }
        }
    }

    fn write_value(&self, line: &mut Line, value: Value<'_>) {
        match value {
            Value::Seat(seat) => _ = line.push_str(&self.seat_name(seat)),
            Value::Seats(seats) if seats != 0 => {
                for seat in (0..16).filter(|seat| seats >> seat & 1 == 1) {
                    let comma = if seats >> seat == 1 {
                        Phrase("", "")
                    } else {
                        Phrase(", ", "、")
                    };
                    write!(line, "{}{}", self.seat_name(seat), self.say(comma)).ok();
                }
            }
            Value::Face(face)
            | Value::Card(Card {
                remembered: Some(face),
                ..
            }) => {
                let name = fuda_shown::face_name(self.view, face, self.pack_language);
                write!(line, "{name}").ok();
            }
            Value::Card(card) => {
                line.push(CARD_SIGN).ok();
                if let Some(whereabouts) = fuda_shown::whereabouts(self.view, card) {
                    line.push('(').ok();
                    self.write_place(line, whereabouts.place);
                    if let Some(number) = whereabouts.number {
                        write!(line, " #{number}").ok();
                    }
                    line.push(')').ok();
                }
            }
            Value::Cards(cards) if cards.len() > 0 => {
                for (index, card) in cards.enumerate() {
                    let gap = match self.art(card.remembered) {
                        _ if index == 0 => "",
                        CardArt::Playing(_) | CardArt::Back(_) => " ",
                        _ => self.say(Phrase(", ", "、")),
                    };
                    line.push_str(gap).ok();
                    self.write_value(line, Value::Card(card));
                }
            }
            Value::Place(place) => self.write_place(line, place),
            Value::Text(text) => self.write_text(line, text),
            other => _ = write!(line, "{}", self.view.display(other, self.pack_language)),
        }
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
