//! What seats, places and cards are called in every text of a stream.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Write};

use fuda_core::{Card, Face, Language, Locale, Names, Place, Seat, Value};

use super::Describer;

impl Names for Describer<'_> {
    fn seat(&self, seat: Seat, out: &mut dyn Write) -> Option<fmt::Result> {
        self.seating.seat(seat, out)
    }

    /// With one seat, there is no need to say whose a place is.
    fn place(&self, place: Place, out: &mut dyn Write) -> Option<fmt::Result> {
        (self.view.seats() == 1).then(|| out.write_str(self.zone_name(place)))
    }

    fn face(&self, face: Face, out: &mut dyn Write) -> Option<fmt::Result> {
        let name = fuda_shown::face_name(self.view, face, self.locale.language());
        Some(write!(out, "{name}"))
    }

    fn unknown_card(&self, card: Card, out: &mut dyn Write) -> Option<fmt::Result> {
        let whereabouts = fuda_shown::whereabouts(self.view, card)?;
        let place = self.words(Value::Place(whereabouts.place));
        Some(match whereabouts.number {
            Some(number) => write!(out, "?? ({place} #{number})"),
            None => write!(out, "?? ({place})"),
        })
    }
}

impl<'a> Describer<'a> {
    pub fn words(self, value: Value<'_>) -> String {
        let locale = self.locale.with_names(&self);
        self.view.display(value, locale).to_string()
    }

    pub fn zone_name(self, place: Place) -> &'a str {
        let zone = self.view.rules().zone(place.zone);
        zone.map_or("", |zone| zone.label.text(self.locale.language()))
    }

    /// The same seat's describer in each of the game's languages.
    pub(super) fn translations(self) -> impl Iterator<Item = Self> {
        let rules = self.view.rules();
        (0..rules.languages().len() as u8).map(move |language| Self {
            locale: Locale::new(rules, Language(language)),
            ..self
        })
    }

    /// What `name` gives in the game's other languages, where that is not `own`.
    pub(super) fn aliases(self, own: &str, name: impl Fn(Self) -> String) -> Vec<String> {
        let is_other = |it: &Self| it.locale.language() != self.locale.language();
        let names = self.translations().filter(is_other).map(name);
        names.filter(|name| name != own).collect()
    }
}
