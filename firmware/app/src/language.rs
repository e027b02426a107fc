//! The languages of the handheld's own screens.

use fuda_core::{Locale, Rules};

use crate::{Phrase, phrase};

/// A language that the player can choose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Language {
    /// English.
    #[default]
    English,
    /// Japanese.
    Japanese,
    /// French.
    French,
}

impl Language {
    /// Every language, in the order that menus list them and the profile numbers them.
    pub const ALL: [Self; 3] = [Self::English, Self::Japanese, Self::French];

    /// The tag by which packs know this language.
    pub fn tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Japanese => "ja",
            Self::French => "fr",
        }
    }

    /// For the screens outside a game.
    pub(crate) fn locale(self) -> Locale<'static> {
        Locale::built_in(self.tag()).unwrap_or_default()
    }

    /// For a game, which may lack this language or reword phrases.
    pub(crate) fn in_pack<'a>(self, rules: &'a Rules<'a>) -> Locale<'a> {
        Locale::requested(rules, self.tag()).unwrap_or_default()
    }

    /// The words of `phrase` in this language.
    pub(crate) fn of(self, phrase: Phrase) -> &'static str {
        self.locale().text(phrase)
    }

    /// The language's name for itself.
    pub fn name(self) -> &'static str {
        self.of(phrase::LANGUAGE_NAME)
    }
}
