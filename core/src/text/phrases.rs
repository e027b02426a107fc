//! The catalogue of the engine's own phrases, in English, Japanese and French.
//!
//! A phrase with the key `refusal.not_asked` is the constant [`refusal::NOT_ASKED`]. One with
//! arguments is a function, such as [`refusal::wrong_count`]. A [`Locale`](crate::Locale) puts
//! either into words. A program holds only the phrases that it names, unless it uses [`ALL`].
//!
//! The catalogue is written in `core/phrases`, a file for each language.
//!
//! ```
//! use fuda_core::{Locale, phrases::refusal};
//!
//! let french = Locale::built_in("fr_FR.UTF-8").unwrap();
//! let words = french.display(refusal::wrong_count(0, 1)).to_string();
//! assert_eq!(words, "Choisissez de 0 à 1 carte.");
//! ```

use core::fmt::{self, Display};

use super::Plurals;
use super::template::{self, Piece};
use crate::Label;

include!(concat!(env!("OUT_DIR"), "/phrases.rs"));

/// A phrase of the catalogue.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Phrase(
    /// Its key and its template in each of the [`LANGUAGES`], stored as a pack stores a label.
    &'static str,
);

impl Phrase {
    /// No words, for a place that may have a phrase.
    pub const EMPTY: Self = Self("");

    pub(super) fn label(self) -> Label<'static> {
        Label::new(self.0, 0, LANGUAGES.len())
    }

    /// The phrase with this key.
    pub fn find(key: &str) -> Option<Self> {
        ALL.iter().copied().find(|phrase| phrase.key() == key)
    }

    /// Its stable key, such as `refusal.not_asked`.
    pub fn key(self) -> &'static str {
        self.label().key()
    }

    /// Its parameters, in the order of their numbers in a template.
    pub fn parameters(self) -> &'static [Parameter] {
        let mut all = ALL.iter().zip(PARAMETERS);
        all.find(|(phrase, _)| **phrase == self)
            .map_or(&[], |(_, parameters)| parameters)
    }
}

impl fmt::Debug for Phrase {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.key())
    }
}

/// What a phrase needs to be told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Parameter {
    /// What a `text` block calls it.
    pub name: &'static str,
    /// Whether it is a number, and so can choose a plural form. Otherwise it is text.
    pub is_number: bool,
}

#[derive(Clone, Copy)]
enum Argument<'a> {
    Absent,
    Number(i64),
    Text(&'a dyn Display),
}

impl Argument<'_> {
    fn number(number: impl TryInto<i64>) -> Self {
        Self::Number(number.try_into().unwrap_or(i64::MAX))
    }
}

/// A phrase with its arguments, in no language yet.
#[derive(Clone, Copy)]
pub struct Filled<'a> {
    pub(super) phrase: Phrase,
    arguments: [Argument<'a>; MOST_ARGUMENTS],
}

impl From<Phrase> for Filled<'_> {
    fn from(phrase: Phrase) -> Self {
        Self {
            phrase,
            arguments: [Argument::Absent; MOST_ARGUMENTS],
        }
    }
}

impl Filled<'_> {
    /// Which phrase it is.
    pub fn phrase(&self) -> Phrase {
        self.phrase
    }

    /// Writes `template`, which is in the language that `tag` names, with these arguments.
    pub fn write(&self, out: &mut dyn fmt::Write, template: &str, tag: &str) -> fmt::Result {
        let argument = |index: usize| self.arguments.get(index).unwrap_or(&Argument::Absent);
        template::pieces(template).try_for_each(|piece| match piece {
            Piece::Words(words) => out.write_str(words),
            Piece::Argument(index) => match argument(index) {
                Argument::Absent => Ok(()),
                Argument::Number(number) => write!(out, "{number}"),
                Argument::Text(text) => write!(out, "{text}"),
            },
            Piece::Forms(index, forms) => {
                let count = match argument(index) {
                    Argument::Number(number) => number.unsigned_abs().try_into().ok(),
                    _ => None,
                };
                out.write_str(Plurals::of(tag).choose(count.unwrap_or(u32::MAX), forms))
            }
        })
    }
}
