//! Cards, typed as numbers, ranges, signs or names.

use fuda_core::limits;
use fuda_core::phrases::{Phrase, terminal as phrase};
use fuda_session::protocol::{Answer, Form};

use super::{Complaint, excerpt, names, number};
use crate::play::menu::Menu;
use crate::play::screen::{Placed, flow};

/// The most words that are tried as one name, in a list that has no commas.
const LONGEST_NAME: usize = 6;

pub fn read(menu: &Menu<'_>, typed: &str) -> Result<Answer, Complaint> {
    let on_offer = menu.on_offer();
    let is = |words: &[&str], phrase: Phrase| {
        words.contains(&typed) || names::is_whole(typed, &menu.fmt.say(phrase))
    };
    let mut cards = if is(&["none", "なし", "-"], phrase::NO_CARDS) {
        Vec::new()
    } else if is(&["all", "すべて", "全部"], phrase::ALL_CARDS) {
        on_offer.clone()
    } else {
        list(menu, typed, &on_offer)?
    };
    if let Some(Form::Order { .. }) = menu.form() {
        let rest = Vec::from_iter(on_offer.into_iter().filter(|card| !cards.contains(card)));
        cards.extend(rest);
    }
    answer(menu, &cards)
}

pub fn answer(menu: &Menu<'_>, cards: &[Placed<'_>]) -> Result<Answer, Complaint> {
    if cards.len() > limits::ANSWER_CARDS {
        return Err(menu.fmt.say(phrase::TOO_MANY_CARDS).into());
    }
    let cards = cards.iter().map(|it| it.card.handle).collect();
    Ok(Answer::Cards { cards })
}

/// The cards that `typed` lists. A name means a card of `preferred` if it can, and otherwise any
/// in sight, so that the game can say what is wrong with that one.
pub fn list<'a>(
    menu: &Menu<'a>,
    typed: &str,
    preferred: &[Placed<'a>],
) -> Result<Vec<Placed<'a>>, Complaint> {
    let mut reader = Reader {
        menu,
        preferred,
        in_sight: Placed::all(menu.view)
            .filter(|it| it.face().is_some())
            .collect(),
        taken: Vec::new(),
    };
    // A name may hold spaces and commas, so the widest reading is tried first.
    if !reader.item(typed)? {
        let parts = typed.split([',', '、', ';']).map(str::trim);
        // One card too many is enough to be refused, however long the line.
        for part in parts
            .filter(|part| !part.is_empty())
            .take(limits::ANSWER_CARDS + 1)
        {
            if !reader.item(part)? {
                reader.words(&Vec::from_iter(part.split(' ')))?;
            }
        }
    }
    match reader.taken.is_empty() {
        true => Err(reader.unknown(typed)),
        false => Ok(reader.taken),
    }
}

struct Reader<'r, 'a> {
    menu: &'r Menu<'a>,
    preferred: &'r [Placed<'a>],
    in_sight: Vec<Placed<'a>>,
    taken: Vec<Placed<'a>>,
}

impl<'a> Reader<'_, 'a> {
    /// Takes the cards of one number, range, run of signs or name; false if it is none of these.
    fn item(&mut self, text: &str) -> Result<bool, Complaint> {
        let (menu, fmt) = (self.menu, self.menu.fmt);
        let ends = text.split_once(['-', '~', '〜']);
        let range = ends.and_then(|(low, high)| number(low).zip(number(high)));
        let has_numbers = !menu.cards.is_empty();
        if let Some(number) = number(text).filter(|_| has_numbers) {
            self.take_one_of(&super::cards(menu, number)?);
        } else if let Some((low, high)) = range.filter(|(low, high)| low < high && has_numbers) {
            super::cards(menu, low).and(super::cards(menu, high))?;
            let within = menu.cards.iter().filter(|it| (low..=high).contains(&it.0));
            self.taken.extend(within.map(|&(_, card)| card));
        } else if let Some(faces) = names::playing_cards(fmt, text) {
            (faces.into_iter()).try_for_each(|face| self.take(face, text))?;
        } else {
            match self.named(text)[..] {
                [] => return Ok(false),
                [face] => self.take(face, text)?,
                ref faces => return Err(self.ambiguous(text, faces)),
            }
        }
        Ok(true)
    }

    /// Takes an item for each word, or for each run of them that is a whole name: `red 4 blue 2`.
    fn words(&mut self, mut words: &[&str]) -> Result<(), Complaint> {
        while !words.is_empty() && self.taken.len() <= limits::ANSWER_CARDS {
            let is_name = |&count: &usize| {
                let text = words[..count].join(" ");
                let faces = self.named(&text).into_iter();
                let mut names = faces.flat_map(|face| names::of_face(self.menu.fmt, face));
                names.any(|name| names::is_whole(&text, name))
            };
            let longest = (2..=words.len().min(LONGEST_NAME)).rev().find(is_name);
            let (item, rest) = words.split_at(longest.unwrap_or(1));
            if !self.item(&item.join(" "))? {
                return Err(self.unknown(item[0]));
            }
            words = rest;
        }
        Ok(())
    }

    fn named(&self, text: &str) -> Vec<&'a str> {
        let fmt = self.menu.fmt;
        let among = |cards: &[Placed<'a>]| {
            let mut faces = Vec::new();
            for face in cards.iter().filter_map(|card| card.face()) {
                if !fmt.is_sign(Some(face)) && !faces.contains(&face) {
                    faces.push(face);
                }
            }
            names::best(text, faces, |face| names::of_face(fmt, face))
        };
        // Digits alone are numbers on the screen, unless no card has one there.
        let is_one_name = number(text).is_some() && self.menu.cards.is_empty();
        if !is_one_name && !text.chars().any(char::is_alphabetic) {
            return Vec::new();
        }
        Some(among(self.preferred))
            .filter(|faces| !faces.is_empty())
            .unwrap_or_else(|| among(&self.in_sight))
    }

    fn take(&mut self, face: &str, typed: &str) -> Result<(), Complaint> {
        let (fmt, name) = (self.menu.fmt, self.menu.fmt.face(Some(face)));
        let alike = |cards: &[Placed<'a>]| {
            Vec::from_iter(cards.iter().copied().filter(|it| it.face() == Some(face)))
        };
        let copies = Some(alike(self.preferred))
            .filter(|it| !it.is_empty())
            .unwrap_or_else(|| alike(&self.in_sight));
        let Some(first) = copies.first() else {
            return Err(match self.is_blind() {
                true => self.unknown(typed),
                false => fmt.say(phrase::not_held(&name)).into(),
            });
        };
        // The same card in two places, such as both sides of a field, is a real choice.
        let is_elsewhere = |it: &Placed<'_>| it.place() != first.place();
        let is_choice = !self.menu.cards.is_empty() && self.preferred.contains(first);
        if is_choice && copies.iter().any(is_elsewhere) {
            return Err(fmt.say(phrase::in_several_places(&name)).into());
        }
        self.take_one_of(&copies);
        Ok(())
    }

    /// A copy that has not been taken, or else the first again, for the game to refuse.
    fn take_one_of(&mut self, copies: &[Placed<'a>]) {
        let fresh = copies.iter().find(|card| !self.taken.contains(card));
        self.taken.extend(fresh.or(copies.first()));
    }

    /// Whether only numbers can tell the cards on offer apart.
    fn is_blind(&self) -> bool {
        !self.menu.cards.is_empty() && self.preferred.iter().all(|card| card.face().is_none())
    }

    fn unknown(&self, word: &str) -> Complaint {
        let (fmt, range) = (self.menu.fmt, self.menu.range().unwrap_or_default());
        match self.is_blind() {
            true => Complaint::not_a_number(fmt, word, range),
            false => (fmt.say(phrase::unknown_card(&excerpt(word), range.0, range.1))).into(),
        }
    }

    fn ambiguous(&self, typed: &str, faces: &[&str]) -> Complaint {
        let fmt = self.menu.fmt;
        let names = Vec::from_iter(faces.iter().map(|face| fmt.face(Some(face))));
        let sentence = fmt.say(phrase::ambiguous_card(&excerpt(typed)));
        Complaint(sentence, flow::cells("  ", &names, fmt.columns()))
    }
}
