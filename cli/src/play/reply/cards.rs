//! Cards, typed as numbers, ranges, signs or names.

use fuda_core::phrases::terminal as phrase;
use fuda_core::{Answer, Card, Face, PromptKind};

use super::{Complaint, excerpt, names, number, position};
use crate::play::menu::Menu;
use crate::play::screen::flow;
use crate::suggest::fold;

pub fn read(menu: &Menu<'_>, typed: &str) -> Result<Answer, Complaint> {
    let (on_offer, is_order) = match menu.prompt.kind() {
        PromptKind::Cards { from, .. } => (Vec::from_iter(from), false),
        PromptKind::Order(cards) => (Vec::from_iter(cards), true),
        _ => (Vec::new(), false),
    };
    let is = |word| typed == fold(menu.pen.style.locale.text(word));
    let mut cards = match typed {
        "none" | "なし" | "-" => Vec::new(),
        "all" | "すべて" | "全部" => on_offer.clone(),
        _ if is(phrase::NO_CARDS) => Vec::new(),
        _ if is(phrase::ALL_CARDS) => on_offer.clone(),
        _ => list(menu, typed, &on_offer)?,
    };
    if is_order {
        let rest = Vec::from_iter(on_offer.into_iter().filter(|card| !cards.contains(card)));
        cards.extend(rest);
    }
    answer(menu, &cards)
}

pub fn answer(menu: &Menu<'_>, cards: &[Card]) -> Result<Answer, Complaint> {
    let style = menu.pen.style;
    Answer::cards(cards.iter().map(|card| card.handle))
        .ok_or_else(|| style.say(phrase::TOO_MANY_CARDS).into())
}

/// The cards that `typed` lists. A name means a card of `preferred` if it can, and otherwise any
/// in sight, so that the game can say what is wrong with that one.
pub fn list(menu: &Menu<'_>, typed: &str, preferred: &[Card]) -> Result<Vec<Card>, Complaint> {
    let mut reader = Reader {
        menu,
        preferred,
        taken: Vec::new(),
    };
    // A name may hold spaces and commas, so the widest reading is tried first.
    if reader.item(typed)? {
        return Ok(reader.taken);
    }
    for part in typed
        .split([',', '、', ';'])
        .map(str::trim)
        .filter(|part| !part.is_empty())
    {
        if !reader.item(part)? {
            for word in part.split(' ') {
                if !reader.item(word)? {
                    return Err(reader.unknown(word));
                }
            }
        }
    }
    match reader.taken.is_empty() {
        true => Err(reader.unknown(typed)),
        false => Ok(reader.taken),
    }
}

struct Reader<'a> {
    menu: &'a Menu<'a>,
    preferred: &'a [Card],
    taken: Vec<Card>,
}

impl Reader<'_> {
    /// Takes the cards of one number, range, run of signs or name; false if it is none of these.
    fn item(&mut self, text: &str) -> Result<bool, Complaint> {
        let (menu, rules) = (self.menu, self.menu.pen.view.rules());
        let ends = text.split_once(['-', '~', '〜']);
        let range = ends.and_then(|(low, high)| number(low).zip(number(high)));
        let range = number(text)
            .map(|one| (one, one))
            .or(range.filter(|(low, high)| low < high));
        if let Some((low, high)) = range.filter(|_| !menu.cards.is_empty()) {
            self.taken
                .extend(&menu.cards[position(menu, low)?..=position(menu, high)?]);
        } else if let Some(faces) = names::playing_cards(rules, text) {
            faces
                .into_iter()
                .try_for_each(|face| self.take(face, text))?;
        } else {
            match self.named(text)[..] {
                [] => return Ok(false),
                [face] => self.take(face, text)?,
                ref faces => return Err(self.ambiguous(text, faces)),
            }
        }
        Ok(true)
    }

    fn in_sight(&self) -> Vec<Card> {
        let view = self.menu.pen.view;
        let cards = view.places().flat_map(|place| view.cards(place));
        cards.filter(|card| card.face.is_some()).collect()
    }

    fn named(&self, text: &str) -> Vec<Face> {
        let rules = self.menu.pen.view.rules();
        let among = |cards: &[Card]| {
            let has_name = |card: &&Card| !self.menu.pen.is_short(**card);
            let mut faces =
                Vec::from_iter(cards.iter().filter(has_name).filter_map(|card| card.face));
            faces.sort();
            faces.dedup();
            names::best(text, faces, |&face| names::of_face(rules, face))
        };
        if !text.chars().any(char::is_alphabetic) {
            return Vec::new();
        }
        Some(among(self.preferred))
            .filter(|faces| !faces.is_empty())
            .unwrap_or_else(|| among(&self.in_sight()))
    }

    fn take(&mut self, face: Face, typed: &str) -> Result<(), Complaint> {
        let in_sight = self.in_sight();
        let alike = |cards: &[Card]| {
            Vec::from_iter(cards.iter().copied().filter(|card| card.face == Some(face)))
        };
        let copies = Some(alike(self.preferred))
            .filter(|it| !it.is_empty())
            .unwrap_or_else(|| alike(&in_sight));
        let fresh = copies.iter().find(|card| !self.taken.contains(card));
        let Some(&card) = fresh.or(copies.first()) else {
            let (style, name) = (self.menu.pen.style, self.menu.pen.face(face));
            return Err(match self.is_blind() {
                true => self.unknown(typed),
                false => style.say(phrase::not_held(&name)).into(),
            });
        };
        // The same card in two places, such as both sides of a field, is a real choice.
        if !self.menu.cards.is_empty()
            && copies
                .iter()
                .any(|copy| copy.place != card.place && self.preferred.contains(copy))
        {
            let (style, name) = (self.menu.pen.style, self.menu.pen.face(face));
            return Err(style.say(phrase::in_several_places(&name)).into());
        }
        self.taken.push(card);
        Ok(())
    }

    /// Whether only numbers can tell the cards on offer apart.
    fn is_blind(&self) -> bool {
        !self.menu.cards.is_empty() && self.preferred.iter().all(|card| card.face.is_none())
    }

    fn unknown(&self, word: &str) -> Complaint {
        let (style, high) = (self.menu.pen.style, self.menu.len());
        if self.is_blind() {
            return Complaint::not_a_number(self.menu, word, 1, high as i64);
        }
        let word = excerpt(word);
        Complaint::from(style.say(phrase::unknown_card(&word, high)))
    }

    fn ambiguous(&self, typed: &str, faces: &[Face]) -> Complaint {
        let (pen, typed) = (self.menu.pen, excerpt(typed));
        let names = Vec::from_iter(faces.iter().map(|&face| pen.face(face)));
        let sentence = pen.style.say(phrase::ambiguous_card(&typed));
        Complaint(sentence, flow::cells("  ", &names, pen.style.columns))
    }
}
