//! Reads what a person types as an answer.
//!
//! It only works out which answer is meant. Whether that is legal is for the game to say, so a card
//! that is in sight but not on offer is sent all the same, and refused in the game's own words.

mod cards;
mod choices;
pub mod names;

use fuda_core::phrases::terminal as phrase;
use fuda_session::protocol::{Answer, Form};

use super::menu::{Menu, Offer};
use super::screen::{Color, Formatter, Placed};
use crate::suggest::fold;
use crate::terminal::safe;

/// Why a line is no answer: a sentence, then any lines of options to choose among.
pub struct Complaint(pub String, pub Vec<String>);

impl From<String> for Complaint {
    fn from(sentence: String) -> Self {
        Self(sentence, Vec::new())
    }
}

impl Complaint {
    fn not_a_number(fmt: &Formatter, typed: &str, (low, high): (i64, i64)) -> Self {
        (fmt.say(phrase::not_a_number(&excerpt(typed), low, high))).into()
    }

    pub fn out_of_range(fmt: &Formatter, number: i64, (low, high): (i64, i64)) -> Self {
        Self::from(match low == high {
            true => fmt.say(phrase::only_number(number, low)),
            false => fmt.say(phrase::out_of_range(number, low, high)),
        })
    }

    pub fn lines(self, fmt: &Formatter) -> Vec<String> {
        [fmt.prose("", &fmt.paint(Color::Yellow, &self.0)), self.1].concat()
    }
}

/// Typed text, fit to be quoted.
fn excerpt(typed: &str) -> String {
    safe(&typed.chars().take(40).collect::<String>())
}

/// A whole number; one too large to hold reads as the largest.
pub fn number(word: &str) -> Option<i64> {
    let digits = word.strip_prefix('-').unwrap_or(word);
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| word.parse().unwrap_or(i64::MAX))
}

/// The choice with this number.
pub fn offer<'m>(menu: &'m Menu<'_>, number: i64) -> Result<&'m Offer<'m>, Complaint> {
    let found = menu.offers.iter().find(|offer| offer.number == number);
    found.ok_or_else(|| Complaint::out_of_range(menu.fmt, number, (1, menu.offers.len() as i64)))
}

/// The card with this number, and then any copies that share it.
pub fn cards<'m>(menu: &Menu<'m>, number: i64) -> Result<Vec<Placed<'m>>, Complaint> {
    let found = menu.cards.iter().filter(|&&(own, _)| own == number);
    let found = Vec::from_iter(found.map(|&(_, card)| card));
    let range = menu.range().unwrap_or_default();
    match found.is_empty() {
        false => Ok(found),
        true if menu.has_own_numbers => Err(menu.fmt.say(phrase::no_such_number(number)).into()),
        true => Err(Complaint::out_of_range(menu.fmt, number, range)),
    }
}

/// The answer that `line` means.
pub fn read(menu: &Menu<'_>, line: &str) -> Result<Answer, Complaint> {
    let (fmt, typed) = (menu.fmt, fold(line));
    match menu.form() {
        Some(&Form::Number { min, max }) => {
            let range = (min.into(), max.into());
            let number = number(&typed.replace(',', ""));
            let number = number.ok_or_else(|| Complaint::not_a_number(fmt, &typed, range))?;
            let fitted = number.try_into();
            let number = fitted.map_err(|_| Complaint::out_of_range(fmt, number, range))?;
            Ok(Answer::Number { number })
        }
        Some(Form::Cards { .. } | Form::Order { .. }) => cards::read(menu, &typed),
        _ => choices::read(menu, &typed),
    }
}

/// Whether `line` is the whole name of something on offer, even if it starts like a command.
pub fn is_whole_name(menu: &Menu<'_>, line: &str) -> bool {
    let on_offer = menu.cards.iter().map(|(_, card)| card.face());
    let mentions = menu.offers.iter().flat_map(|offer| &offer.mentions);
    let faces = on_offer.chain(mentions.map(|it| it.face)).flatten();
    let faces = faces.flat_map(|face| names::of_face(menu.fmt, face));
    let mut all = faces.chain(menu.offers.iter().flat_map(Offer::names));
    all.any(|name| names::is_whole(line, name))
}
