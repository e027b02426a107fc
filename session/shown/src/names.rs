//! What cards are called where the game has not said.

use core::fmt::{self, Display};

use fuda_core::pack::Layout;
use fuda_core::{AttributeId, Card, Face, FaceInfo, Language, Place, Value, View, limits};

use crate::{attributes, layout};

/// Where a hidden card lies, which is all that tells it from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Whereabouts {
    /// Its place.
    pub place: Place,
    /// Its number there, from 1, in the order in which the place is drawn. A card that lies alone
    /// needs none, and the backs of a hand are all alike.
    pub number: Option<usize>,
}

/// What to add to the name of a card in a message or a choice, if the viewer does not know its
/// face. One in a hand needs that only while the viewer is choosing.
pub fn whereabouts(view: View<'_>, card: Card) -> Option<Whereabouts> {
    let (place, is_held) = (card.place, layout(view, card.place) == Layout::Hand);
    if card.remembered.is_some() || is_held && view.prompt().is_none() {
        return None;
    }
    let cards = Some(view.cards(place)).filter(|cards| !is_held && cards.len() > 1);
    let position = cards.and_then(|mut cards| cards.position(|it| it.handle == card.handle));
    Some(Whereabouts {
        place,
        number: position.map(|position| position + 1),
    })
}

/// What people call a face. One of a numbered family that has no text is called by the attributes
/// that are shown and differ within the family: `red 4`, and `red 4 (37)` if another is red 4 too.
/// If none of those is a word, the number leads: `55 (Heads 7)`.
pub fn face_name(view: View<'_>, face: Face, language: Language) -> impl Display + '_ {
    FaceName {
        view,
        face,
        language,
    }
}

struct FaceName<'a> {
    view: View<'a>,
    face: Face,
    language: Language,
}

impl FaceName<'_> {
    /// The other faces of its family. Of a family too large for any table, only the nearest.
    fn siblings(&self, info: FaceInfo<'_>) -> impl Iterator<Item = Face> {
        let (rules, id) = (self.view.rules(), self.face.0);
        let is_sibling = move |&other: &u16| {
            let other = rules.face(Face(other));
            other.is_some_and(|it| it.number.is_some() && it.label.key() == info.label.key())
        };
        let before = (0..id).rev().take(limits::CARDS).take_while(is_sibling);
        let after = (id..u16::MAX).skip(1).take(limits::CARDS);
        before.chain(after.take_while(is_sibling)).map(Face)
    }

    fn differs(&self, other: Face, attribute: AttributeId) -> bool {
        let rules = self.view.rules();
        rules.face_attribute(other, attribute) != rules.face_attribute(self.face, attribute)
    }
}

impl Display for FaceName<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (view, language) = (self.view, self.language);
        let Some(info) = view.rules().face(self.face) else {
            return Ok(());
        };
        let Some(number) = info.number.filter(|_| !info.label.has_text()) else {
            return info.name(language).fmt(out);
        };
        let traits = attributes(view, self.face)
            .filter(|(it, _)| self.siblings(info).any(|other| self.differs(other, it.id)));
        let has_word = traits.clone().any(|it| matches!(it.1, Value::Enum(..)));
        let (mut gap, mut end) = ("", "");
        if !has_word {
            write!(out, "{number}")?;
            gap = " (";
        }
        for (attribute, value) in traits.clone() {
            let (label, shown) = (
                attribute.label.text(language),
                view.display(value, language),
            );
            match value {
                Value::Bool(_) => write!(out, "{gap}{label}")?,
                _ if has_word => write!(out, "{gap}{shown}")?,
                _ => write!(out, "{gap}{label} {shown}")?,
            }
            (gap, end) = (" ", ")");
        }
        let is_twin = |other| !traits.clone().any(|(it, _)| self.differs(other, it.id));
        match has_word {
            false => out.write_str(end),
            true if self.siblings(info).any(is_twin) => write!(out, " ({number})"),
            true => Ok(()),
        }
    }
}
