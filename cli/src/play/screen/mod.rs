//! Draws any game as lines of text, from its zones, labelled entries and events alone.

pub mod board;
pub mod details;
pub mod flow;
pub mod news;

use fuda_core::pack::Layout;
use fuda_core::phrases::{self, Filled};
use fuda_core::{Card, Face, Label, Locale, Part, Place, Seat, Suit, Text, Value, View, ZoneInfo};

use crate::terminal::{self, safe};

const BACK: &str = "▒▒";

/// A terminal's colours and weights, by their codes.
#[derive(Clone, Copy)]
pub enum Ink {
    Bold = 1,
    Dim = 2,
    Red = 31,
    Green = 32,
    Yellow = 33,
    Blue = 34,
    Magenta = 35,
    Cyan = 36,
}

impl Ink {
    /// The hue nearest to `0xRRGGBB`. The terminal's own hues suit its background, whatever it is.
    fn nearest(color: u32) -> Option<Self> {
        let [_, red, green, blue] = color.to_be_bytes().map(u32::from);
        let (high, low) = (red.max(green).max(blue), red.min(green).min(blue));
        match [red, green, blue].map(|part| 5 * (part - low) > 2 * (high - low)) {
            _ if high - low < 32 => None,
            [true, false, false] => Some(Self::Red),
            [false, true, false] => Some(Self::Green),
            [true, true, _] => Some(Self::Yellow),
            [true, false, true] => Some(Self::Magenta),
            [false, true, true] => Some(Self::Cyan),
            [false, false, _] => Some(Self::Blue),
        }
    }
}

/// The language, colour and width that everything is drawn with.
#[derive(Clone, Copy)]
pub struct Style<'a> {
    pub locale: Locale<'a>,
    pub has_color: bool,
    pub columns: usize,
}

impl<'a> Style<'a> {
    pub fn for_stdout(locale: Locale<'a>) -> Self {
        Self {
            locale,
            has_color: terminal::wants_color(&std::io::stdout()),
            columns: terminal::columns(),
        }
    }

    pub fn paint(self, ink: Ink, text: &str) -> String {
        if !self.has_color || text.is_empty() {
            return text.to_owned();
        }
        // Ending a weight leaves the colour, and the reverse, so that the two can nest.
        let end = if ink as u8 <= Ink::Dim as u8 { 22 } else { 39 };
        format!("\x1b[{}m{text}\x1b[{end}m", ink as u8)
    }

    pub fn label(self, label: Label<'_>) -> String {
        safe(label.text(self.locale.language()))
    }

    /// One of the engine's phrases, which the pack may have reworded.
    pub fn say<'p>(self, phrase: impl Into<Filled<'p>>) -> String {
        let words = self.locale.display(phrase.into()).to_string();
        // No pack holds an escape, so any here is the colour of an argument.
        Vec::from_iter(words.split('\x1b').map(terminal::safe_lines)).join("\x1b")
    }

    /// What goes between the items of a list.
    pub fn comma(self) -> String {
        self.say(phrases::value::COMMA)
    }

    pub fn on(self, view: View<'a>) -> Pen<'a> {
        Pen { style: self, view }
    }
}

/// Writes what one view shows. All of a game's text passes through here, and comes out safe.
#[derive(Clone, Copy)]
pub struct Pen<'a> {
    pub style: Style<'a>,
    pub view: View<'a>,
}

impl<'a> Pen<'a> {
    pub fn zone(self, place: Place) -> ZoneInfo<'a> {
        let zone = self.view.rules().zone(place.zone);
        zone.expect("places come from the view")
    }

    pub fn face(self, face: Face) -> String {
        let Some(face) = self.view.rules().face(face) else {
            return String::new();
        };
        let name = safe(&face.name(self.style.locale.language()).to_string());
        let ink = match face.playing_card.map(|card| card.suit()) {
            Some(Some(Suit::Hearts | Suit::Diamonds)) => Some(Ink::Red),
            Some(Some(_)) => None,
            Some(None) => Some(Ink::Magenta),
            None => face.color.and_then(Ink::nearest),
        };
        ink.map_or(name.clone(), |ink| self.style.paint(ink, &name))
    }

    /// A card's face, or its back.
    pub fn card(self, card: Card) -> String {
        match card.face {
            Some(face) => self.face(face),
            None => self.style.paint(Ink::Blue, BACK),
        }
    }

    /// Whether a card is drawn as a short sign, as against a name.
    pub fn is_short(self, card: Card) -> bool {
        let face = card.face.and_then(|face| self.view.rules().face(face));
        face.is_none_or(|face| face.playing_card.is_some())
    }

    /// Whether the view sees a card that lies hidden among cards that are normally open.
    pub fn is_set(self, card: Card) -> bool {
        card.face.is_some() && !card.face_up && self.zone(card.place).layout != Layout::Hand
    }

    /// Cards in a sentence, where those that the view remembers are named too.
    pub fn cards(self, cards: impl Iterator<Item = Card>) -> String {
        let recalled = |mut card: Card| {
            card.face = card.remembered;
            card
        };
        let cards: Vec<Card> = cards.map(recalled).collect();
        let all_short = cards.iter().all(|&card| self.is_short(card));
        let names: Vec<String> = cards.into_iter().map(|card| self.card(card)).collect();
        match all_short {
            true => names.join(" "),
            false => names.join(&self.style.comma()),
        }
    }

    pub fn seat(self, seat: Seat) -> String {
        self.value(Value::Seat(seat))
    }

    pub fn place(self, place: Place) -> String {
        match place.seat {
            Some(_) if self.view.seats() > 1 => self.plain(Value::Place(place)),
            _ => self.style.label(self.zone(place).label),
        }
    }

    /// A message. It may hold line ends.
    pub fn text(self, text: Text<'a>) -> String {
        let part = |part| match part {
            Part::Words(words) => terminal::safe_lines(words),
            Part::Value(value) => self.value(value),
            _ => String::new(),
        };
        text.parts(self.style.locale.language()).map(part).collect()
    }

    pub fn value(self, value: Value<'a>) -> String {
        match value {
            Value::Card(card) => self.cards([card].into_iter()),
            Value::Cards(cards) if cards.len() > 0 => self.cards(cards),
            Value::Face(face) => self.face(face),
            Value::Text(text) => self.text(text),
            Value::Place(place) => self.place(place),
            other => self.plain(other),
        }
    }

    fn plain(self, value: Value<'a>) -> String {
        safe(&self.view.display(value, self.style.locale).to_string())
    }

    /// `Pot 30`, or `Phase: Battle`.
    pub fn fact(self, label: &str, value: Value<'a>) -> String {
        let colon = if matches!(value, Value::Int(_)) {
            ""
        } else {
            ":"
        };
        let label = self.style.paint(Ink::Dim, &format!("{label}{colon}"));
        format!("{label} {}", self.value(value).replace('\n', " "))
    }
}

/// What a message speaks of.
#[derive(Default)]
pub struct Mentions {
    /// Its cards, and the faces that it gives with no card.
    pub cards: Vec<(Option<Card>, Option<Face>)>,
    /// Its seats, a bit for each.
    pub seats: u16,
}

impl Mentions {
    pub fn of(text: Text<'_>) -> Self {
        let mut mentions = Self::default();
        mentions.add(Value::Text(text));
        mentions
    }

    fn add(&mut self, value: Value<'_>) {
        match value {
            Value::Seat(seat) => self.seats |= 1 << seat,
            Value::Seats(seats) => self.seats |= seats,
            Value::Card(card) => self.cards.push((Some(card), card.remembered)),
            Value::Cards(cards) => cards.for_each(|card| self.add(Value::Card(card))),
            Value::Face(face) => self.cards.push((None, Some(face))),
            Value::Record(items) | Value::List(items) | Value::Map(items) => {
                items.for_each(|item| self.add(item))
            }
            Value::Text(text) => text.arguments().for_each(|item| self.add(item)),
            _ => {}
        }
    }

    /// Whether it says which card this is, as far as the view knows. The card has entered or left
    /// `hands`, whose backs all look alike and have handles of their own.
    pub fn names(&mut self, card: Card, hands: &[Place], use_up: bool) -> bool {
        let is_it = |named: Card| {
            named.handle == card.handle || named.face.is_none() && hands.contains(&named.place)
        };
        let mut mentions = self.cards.iter();
        let position =
            mentions.position(|&(named, face)| face == card.remembered && named.is_none_or(is_it));
        if let Some(position) = position.filter(|_| use_up) {
            self.cards.remove(position);
        }
        position.is_some()
    }
}
