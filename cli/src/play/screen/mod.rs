//! Draws any game as lines of text, from the protocol's messages alone.
//!
//! The messages have settled what is shown, in what order and in what words. What is left is to lay
//! it out: [`board`] draws a view, [`log`] the events before it, and [`details`] and [`chain`] take
//! a closer look. All of them get their words from a [`Formatter`], which knows what the keys in a
//! message stand for, adds colour, and makes a stranger's text safe for a terminal.

pub mod board;
pub mod chain;
pub mod details;
pub mod flow;
pub mod log;
mod style;

use std::cell::Cell;
use std::collections::HashMap;

use fuda_core::Seat;
use fuda_core::phrases::{self, Filled};
use fuda_session::protocol::{
    Card, Catalog, Contents, Data, FaceInfo, Fact, Handle, Label, Layout, Message, Part, Place,
    Suit, Text, Value, View,
};

use crate::terminal::{safe, safe_lines};
pub use style::Color;
use style::Style;

const BACK: &str = "▒▒";

/// A card of a view, and the place where it lies.
#[derive(Clone, Copy)]
pub struct Placed<'a> {
    pub card: &'a Card,
    pub contents: &'a Contents,
}

impl<'a> Placed<'a> {
    pub fn all_in(contents: &'a Contents) -> impl Iterator<Item = Self> {
        contents
            .cards
            .iter()
            .map(move |card| Self { card, contents })
    }

    pub fn all(view: &'a View) -> impl Iterator<Item = Self> {
        view.places.iter().flat_map(Self::all_in)
    }

    pub fn find(view: &'a View, handle: Handle) -> Option<Self> {
        Self::all(view).find(|it| it.card.handle == handle)
    }

    pub fn place(self) -> &'a Place {
        &self.contents.place
    }

    pub fn face(self) -> Option<&'a str> {
        self.card.face.as_deref()
    }
}

impl PartialEq for Placed<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.card.handle == other.card.handle
    }
}

/// Words the parts of a message. All of a game's text passes through here, and comes out safe.
pub struct Formatter {
    style: Cell<Style>,
    pub catalog: Catalog,
    /// For each seat, its name and whether a person has it.
    seats: Vec<(String, bool)>,
    /// Where each face is in the catalog, by its key.
    faces: HashMap<String, usize>,
}

impl Formatter {
    /// For the stream that `start` opens, if it is such a message.
    pub fn new(start: &Message) -> Option<Self> {
        let Message::Start {
            players,
            names,
            catalog,
            ..
        } = start
        else {
            return None;
        };
        let mut catalog = Catalog::clone(catalog);
        for template in catalog.phrases.values_mut() {
            *template = safe_lines(template);
        }
        let is_person = players.iter().map(|it| it == fuda_session::Seating::HUMAN);
        let keys = catalog.faces.iter().map(|face| face.label.key.clone());
        Some(Self {
            style: Style::for_stdout().into(),
            seats: names.iter().map(|it| safe(it)).zip(is_person).collect(),
            faces: keys.enumerate().rev().map(|(at, key)| (key, at)).collect(),
            catalog,
        })
    }

    pub fn paint(&self, color: Color, text: &str) -> String {
        self.style.get().paint(color, text)
    }

    pub fn columns(&self) -> usize {
        self.style.get().columns
    }

    /// Measures the terminal again, as its window may have been resized.
    pub fn measure(&self) {
        self.style.set(Style::for_stdout());
    }

    /// A phrase of the engine's, as this game words it. Its arguments must be safe already.
    pub fn say<'p>(&self, phrase: impl Into<Filled<'p>>) -> String {
        self.catalog.say(phrase)
    }

    /// Text that is wrapped to the screen, after `lead`.
    pub fn prose(&self, lead: &str, text: &str) -> Vec<String> {
        flow::prose(lead, text, self.columns())
    }

    pub fn list(&self, items: impl IntoIterator<Item = String>) -> String {
        Vec::from_iter(items).join(&self.say(phrases::value::COMMA))
    }

    pub fn title(&self) -> String {
        safe(&self.catalog.game.name)
    }

    pub fn seats(&self) -> Seat {
        self.seats.len() as Seat
    }

    pub fn seat(&self, seat: Seat) -> &str {
        self.seats.get(usize::from(seat)).map_or("", |it| &it.0)
    }

    pub fn is_person(&self, seat: Seat) -> bool {
        self.seats.get(usize::from(seat)).is_some_and(|it| it.1)
    }

    pub fn layout(&self, place: &Place) -> Layout {
        let zone = self.catalog.zone(&place.zone);
        zone.map_or(Layout::Row, |zone| zone.layout)
    }

    pub fn zone(&self, place: &Place) -> String {
        let zone = self.catalog.zone(&place.zone);
        safe(zone.map_or(&place.zone, |zone| &zone.label.name))
    }

    pub fn face_info(&self, key: &str) -> Option<&FaceInfo> {
        self.catalog.faces.get(*self.faces.get(key)?)
    }

    /// A face's name in its colour, or with `None` a card's back.
    pub fn face(&self, key: Option<&str>) -> String {
        let Some(face) = key.and_then(|key| self.face_info(key)) else {
            return self.paint(Color::Blue, BACK);
        };
        let color = match face.suit {
            Some(Suit::Hearts | Suit::Diamonds) => Some(Color::Red),
            Some(Suit::Joker) => Some(Color::Magenta),
            Some(_) => None,
            None => face.color.as_deref().and_then(Color::nearest),
        };
        let name = safe(&face.label.name);
        color.map_or(name.clone(), |color| self.paint(color, &name))
    }

    /// Whether a face or a back is drawn as a short sign, as against a name.
    pub fn is_sign(&self, key: Option<&str>) -> bool {
        let face = key.and_then(|key| self.face_info(key));
        face.is_none_or(|face| face.suit.is_some())
    }

    /// Cards in a sentence, where those that the seat remembers are named too.
    pub fn cards<'c>(&self, cards: impl IntoIterator<Item = &'c Card>) -> String {
        let faces = Vec::from_iter(cards.into_iter().map(|card| card.remembered.as_deref()));
        let names = faces.iter().map(|&face| self.face(face));
        match faces.iter().all(|&face| self.is_sign(face)) {
            true => Vec::from_iter(names).join(" "),
            false => self.list(names),
        }
    }

    /// A message. It may hold line ends.
    pub fn text(&self, text: &Text) -> String {
        self.text_with(text, safe_lines)
    }

    /// The same, with what lies between its values passed through `words`.
    pub fn text_with(&self, text: &Text, words: impl Fn(&str) -> String) -> String {
        let part = |part: &Part| match part {
            Part::Words(between) => words(between),
            Part::Value(at) => text
                .values
                .get(*at)
                .map_or(String::new(), |it| self.value(it)),
        };
        match text.parts.is_empty() {
            true => words(&text.text),
            false => text.parts.iter().map(part).collect(),
        }
    }

    pub fn value(&self, value: &Value) -> String {
        let cards = match &value.data {
            Data::Face(key) => return self.face(Some(key)),
            Data::Text(text) => return self.text(text),
            Data::Card(card) => std::slice::from_ref(&**card),
            Data::Cards(cards) if !cards.is_empty() => cards,
            _ => return safe(&value.text),
        };
        match cards.iter().all(|card| card.remembered.is_some()) {
            true => self.cards(cards),
            // Its words also say where the hidden ones lie.
            false => self.with_backs(&value.text),
        }
    }

    /// Words in which `??` stands for a hidden card.
    pub fn with_backs(&self, words: &str) -> String {
        safe(words).replace("??", &self.face(None))
    }

    /// `Pot 30`, `Phase: Battle`, or for one that is true only its label.
    pub fn fact(&self, labels: &[Label], fact: &Fact) -> String {
        let label = labels.iter().find(|label| label.key == fact.key);
        let label = safe(label.map_or(&fact.key, |label| &label.name));
        let label = match fact.value.data {
            Data::Bool(_) => return self.paint(Color::Yellow, &label),
            Data::Int(_) => label,
            _ => self.say(phrases::terminal::label(&label)),
        };
        let value = self.value(&fact.value).replace('\n', " ");
        format!("{} {value}", self.paint(Color::Dim, &label))
    }

    /// A card with what is worth knowing of it at a glance.
    pub fn annotated(&self, placed: Placed<'_>) -> String {
        let (card, name) = (placed.card, self.face(placed.face()));
        // The seat sees it, and the others do not.
        let is_set =
            card.face.is_some() && !card.face_up && self.layout(placed.place()) != Layout::Hand;
        let set = is_set.then(|| self.say(phrases::terminal::FACE_DOWN));
        let facts = card.facts.iter().filter(|fact| fact.shown);
        let facts = facts.map(|fact| self.fact(&self.catalog.entries, fact));
        match self.list(set.into_iter().chain(facts)) {
            notes if notes.is_empty() => name,
            notes => format!("{name} ({notes})"),
        }
    }
}
