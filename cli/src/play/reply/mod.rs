//! Reads what a person types as an answer.

mod cards;
mod choices;
pub mod names;

use fuda_core::phrases::terminal as phrase;
use fuda_core::{Answer, PromptKind};

use super::menu::Menu;
use super::screen::flow;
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
    fn not_a_number(menu: &Menu<'_>, typed: &str, low: i64, high: i64) -> Self {
        let typed = excerpt(typed);
        Self::from(menu.pen.style.say(phrase::not_a_number(&typed, low, high)))
    }

    fn out_of_range(menu: &Menu<'_>, number: i64, low: i64, high: i64) -> Self {
        if low == high {
            return menu.pen.style.say(phrase::only_number(number, low)).into();
        }
        Self::from(menu.pen.style.say(phrase::out_of_range(number, low, high)))
    }

    pub fn lines(self, menu: &Menu<'_>) -> Vec<String> {
        let style = menu.pen.style;
        let sentence = style.paint(super::screen::Ink::Yellow, &self.0);
        [flow::prose("", &sentence, style.columns), self.1].concat()
    }
}

/// Typed text, fit to be quoted.
pub fn excerpt(typed: &str) -> String {
    safe(&typed.chars().take(40).collect::<String>())
}

/// A whole number; one too large to hold reads as the largest.
pub fn number(word: &str) -> Option<i64> {
    let digits = word.strip_prefix('-').unwrap_or(word);
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| word.parse().unwrap_or(i64::MAX))
}

/// The position of the card or choice with this number.
pub fn position(menu: &Menu<'_>, number: i64) -> Result<usize, Complaint> {
    let high = menu.len() as i64;
    match (1..=high).contains(&number) {
        true => Ok(number as usize - 1),
        false => Err(Complaint::out_of_range(menu, number, 1, high)),
    }
}

/// The legal answer that `line` means.
pub fn read(menu: &Menu<'_>, line: &str) -> Result<Answer, Complaint> {
    let typed = fold(line);
    let answer = match menu.prompt.kind() {
        PromptKind::Number { min, max, .. } => {
            let (low, high) = (min.into(), max.into());
            let number = number(&typed.replace(',', ""));
            let number = number.ok_or_else(|| Complaint::not_a_number(menu, &typed, low, high))?;
            let number = i32::try_from(number)
                .map_err(|_| Complaint::out_of_range(menu, number, low, high))?;
            Answer::Number(number)
        }
        PromptKind::Cards { .. } | PromptKind::Order(_) => cards::read(menu, &typed)?,
        _ => choices::read(menu, &typed)?,
    };
    match menu.prompt.check(&answer) {
        Ok(()) => Ok(answer),
        Err(refusal) => {
            let (view, locale) = (menu.pen.view, menu.pen.style.locale);
            let own_words = refusal
                .text(view)
                .map(|text| menu.pen.style.on(view).text(text));
            Err(own_words
                .unwrap_or_else(|| safe(&refusal.display(view, locale).to_string()))
                .into())
        }
    }
}

/// Whether `line` is the whole name of something on offer, even if it starts like a command.
pub fn is_whole_name(menu: &Menu<'_>, line: &str) -> bool {
    let on_offer = menu.cards.iter().filter_map(|card| card.face);
    let mentioned = menu
        .offers
        .iter()
        .flat_map(|offer| &offer.mentions)
        .filter_map(|it| it.1);
    let faces = on_offer
        .chain(mentioned)
        .flat_map(|face| names::of_face(menu.pen.view.rules(), face));
    let mut all = faces.chain(menu.offers.iter().flat_map(|offer| offer.names.clone()));
    all.any(|name| names::fit(line, &name) == Some(names::Fit::Whole))
}
