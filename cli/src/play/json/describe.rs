//! What one view shows, as JSON.

use anyhow::Result;
use fuda_core::pack::Scope;
use fuda_core::{
    Card, Event, Face, Language, Link, Owner, Place, Prompt, PromptKind, Text, Value, View,
};
use serde_json::{Map, Value as Json, json};

#[derive(Clone, Copy)]
pub struct Describer<'a> {
    view: View<'a>,
    language: Language,
}

impl<'a> Describer<'a> {
    pub fn new(view: View<'a>, language: Language) -> Self {
        Self { view, language }
    }

    fn face(self, face: Option<Face>) -> Json {
        let face = face.and_then(|face| self.view.rules().face(face));
        face.map(|face| face.key().to_string()).into()
    }

    fn place(self, place: Place) -> Json {
        let zone = self.view.rules().zone(place.zone);
        json!({ "zone": zone.map(|zone| zone.label.key()), "seat": place.seat })
    }

    fn card(self, card: Card) -> Json {
        let mut json = json!({
            "handle": card.handle.0,
            "face": self.face(card.face),
            "remembered": self.face(card.remembered),
            "face_up": card.face_up,
        });
        let entries = self.entries(Scope::Card, Owner::Card(card.handle));
        if !entries.is_empty() {
            json["entries"] = entries.into();
        }
        json
    }

    fn cards(self, cards: impl Iterator<Item = Card>) -> Json {
        cards.map(|card| self.card(card)).collect()
    }

    fn text(self, text: Text<'_>) -> Json {
        json!({
            "key": text.key(),
            "text": text.display(self.language).to_string(),
            "arguments": text.arguments().map(|value| self.value(value)).collect::<Json>(),
        })
    }

    /// A card is its handle here: an entry of a card may be another card, and so on in a ring.
    fn value(self, value: Value<'_>) -> Json {
        let rules = self.view.rules();
        match value {
            Value::Bool(truth) => truth.into(),
            Value::Seats(seats) => crate::json::seats(seats).into(),
            Value::Card(card) => card.handle.0.into(),
            Value::Cards(cards) => cards.map(|card| card.handle.0).collect(),
            Value::Face(face) => self.face(Some(face)),
            Value::Place(place) => self.place(place),
            Value::Rule(rule) => rules.function(rule).map(|rule| rule.label.key()).into(),
            Value::Enum(_, label) => label.key().into(),
            Value::Record(fields) => fields
                .names()
                .zip(fields.map(|it| self.value(it)))
                .collect(),
            Value::List(items) => items.map(|item| self.value(item)).collect(),
            Value::Map(items) => Vec::from_iter(items.map(|it| self.value(it)))
                .chunks(2)
                .collect(),
            Value::Text(text) => self.text(text),
            other => other.as_number().into(),
        }
    }

    fn entries(self, scope: Scope, owner: Owner) -> Map<String, Json> {
        let entries = self
            .view
            .rules()
            .entries()
            .filter(|entry| entry.scope == scope);
        let read = |entry: fuda_core::EntryInfo| {
            let reading = self.view.entry(entry.id, owner)?;
            Some((entry.label.key().to_owned(), self.value(reading.value())))
        };
        entries.filter_map(read).collect()
    }

    pub fn view(self) -> Json {
        let place = |place| {
            let mut json = self.place(place);
            json["cards"] = self.cards(self.view.cards(place));
            let faces = self
                .view
                .somewhere_in(place)
                .map(|face| self.face(Some(face)));
            if let faces @ [_, ..] = &Vec::from_iter(faces)[..] {
                json["somewhere"] = faces.into();
            }
            json
        };
        let seats = (0..self.view.seats()).map(|seat| self.entries(Scope::Seat, Owner::Seat(seat)));
        let mut json = json!({
            "places": self.view.places().map(place).collect::<Json>(),
            "entries": self.entries(Scope::Global, Owner::Global),
            "seats": seats.collect::<Json>(),
            "scores": self.view.scores(),
        });
        if self.view.rules().has_chain() {
            let chain = self.view.chain();
            json["chain"] = json!({
                "links": chain.links().map(|it| self.link(it)).collect::<Json>(),
                "triggers": chain.triggers().map(|it| self.link(it)).collect::<Json>(),
                "lasting": chain.lasting().map(|it| self.link(it)).collect::<Json>(),
            });
        }
        json
    }

    fn link(self, link: Link<'_>) -> Json {
        json!({
            "effect": link.effect.map(|effect| effect.label.key()),
            "card": link.card.map(|card| card.handle.0),
            "face": self.face(link.face),
            "seat": link.seat,
            "targets": self.value(Value::Cards(link.targets)),
            "value": link.value,
            "until": link.until,
            "negated": link.negated.is_some(),
            "missed": link.has_missed,
        })
    }

    pub fn prompt(self, prompt: &Prompt<'_>) -> Result<Json> {
        let choices = crate::play::choices(prompt, |choice| {
            let mut json = self.text(choice.text);
            json["index"] = choice.index.into();
            if let Some((min, max)) = choice.numbers {
                (json["min"], json["max"]) = (min.into(), max.into());
            }
            json
        })?;
        let mut json = match prompt.kind() {
            PromptKind::Cards { min, max, from, .. } => {
                json!({ "kind": "cards", "min": min, "max": max, "cards": self.cards(from) })
            }
            PromptKind::Number { min, max, .. } => {
                json!({ "kind": "number", "min": min, "max": max })
            }
            PromptKind::Order(cards) => json!({ "kind": "order", "cards": self.cards(cards) }),
            PromptKind::Combination => json!({ "kind": "combination", "choices": choices }),
            _ => json!({ "kind": "choice", "choices": choices }),
        };
        json["question"] = prompt.question().map(|text| self.text(text)).into();
        if prompt.formality()?.is_some() {
            json["formality"] = true.into();
        }
        Ok(json)
    }

    pub fn event(self) -> Option<Json> {
        let of_card = |kind: &str, card: Card| json!({ "kind": kind, "card": self.card(card), "place": self.place(card.place) });
        let mut json = match self.view.event()? {
            Event::Added(card) => of_card("added", card),
            Event::Turned(card) => of_card("turned", card),
            Event::Shown(card) => of_card("shown", card),
            Event::Changed(card) => of_card("changed", card),
            Event::Destroyed(card) => of_card("destroyed", card),
            Event::Moved {
                card, from, cause, ..
            } => {
                let mut json = of_card("moved", card);
                (json["from"], json["cause"]) = (self.place(from), self.value(cause));
                json
            }
            Event::Shuffled(place) => json!({ "kind": "shuffled", "place": self.place(place) }),
            Event::Said(text) => json!({ "kind": "said", "message": self.text(text) }),
            _ => return None,
        };
        if let Some(lapse) = self.view.lapse() {
            json["lapse"] = json!({ "old": lapse.old.0, "new": lapse.new.0 });
        }
        Some(json)
    }
}
