//! Who is reading: their language, and their names for the seats.

use core::fmt::{self, Display};
use core::ops::Deref;

use super::Plurals;
use super::phrases::{self, Filled, Phrase};
use super::tag::Tag;
use crate::util::strings::displayed;
use crate::{Card, Face, Language, Place, Rules, Seat};

/// A host's own names for seats, places and cards. A `Vec` or a `&[_]` of strings, in seat order, is one.
pub trait Names: Sync {
    /// Writes a seat's name, or gives `None` to leave it to the engine: "Player 2".
    fn seat(&self, seat: Seat, out: &mut dyn fmt::Write) -> Option<fmt::Result>;

    /// Writes a place's name, or gives `None` to leave it to the engine: "Ann's hand".
    fn place(&self, _place: Place, _out: &mut dyn fmt::Write) -> Option<fmt::Result> {
        None
    }

    /// Writes a face's name, or gives `None` to leave it to the pack.
    fn face(&self, _face: Face, _out: &mut dyn fmt::Write) -> Option<fmt::Result> {
        None
    }

    /// Writes a card that the view does not know, or gives `None` for `??`.
    fn unknown_card(&self, _card: Card, _out: &mut dyn fmt::Write) -> Option<fmt::Result> {
        None
    }
}

/// A name that is empty or missing is left to the engine.
impl<List: Deref<Target = [Name]> + Sync, Name: AsRef<str>> Names for List {
    fn seat(&self, seat: Seat, out: &mut dyn fmt::Write) -> Option<fmt::Result> {
        let name = self.get(usize::from(seat))?.as_ref();
        (!name.is_empty()).then(|| out.write_str(name))
    }
}

/// How to word things for one reader. Whatever takes one also takes a bare [`Language`].
///
/// It has two languages, which are usually the same: that of the game's text, and that of the
/// engine's [phrases](crate::phrases) around it. They differ when a Japanese reader plays a game
/// that has only English. The default is English, with no game.
#[derive(Clone, Copy)]
pub struct Locale<'a> {
    rules: Option<&'a Rules<'a>>,
    language: Language,
    /// The language of the phrases, by its position in the catalogue, if not that of the game.
    interface: Option<u8>,
    pub(super) names: Option<&'a dyn Names>,
}

impl Default for Locale<'_> {
    fn default() -> Self {
        Language(0).into()
    }
}

impl From<Language> for Locale<'_> {
    fn from(language: Language) -> Self {
        Self {
            rules: None,
            language,
            interface: None,
            names: None,
        }
    }
}

/// The position of a language in the catalogue.
fn shipped(tag: &str) -> Option<u8> {
    let position = Tag::new(tag).find(|| phrases::LANGUAGES.iter().copied())?;
    Some(position as u8)
}

fn in_pack(rules: &Rules<'_>, tag: &str) -> Option<Language> {
    let position = Tag::new(tag).find(|| rules.languages())?;
    Some(Language(position as u8))
}

impl<'a> Locale<'a> {
    /// One of a pack's languages.
    pub fn new(rules: &'a Rules<'a>, language: Language) -> Self {
        Self::from(language).of(rules)
    }

    /// The catalogue alone, if it has the language of a tag such as `fr` or `fr_FR.UTF-8`.
    pub fn built_in(tag: &str) -> Option<Self> {
        Some(Self {
            interface: Some(shipped(tag)?),
            ..Self::default()
        })
    }

    /// For a reader who has asked for the language of `tag`, if the pack or the catalogue has it.
    /// If only the catalogue does, the game's text is in English, or else in its first language.
    pub fn requested(rules: &'a Rules<'a>, tag: &str) -> Option<Self> {
        match in_pack(rules, tag) {
            Some(language) => Some(Self::new(rules, language)),
            None => Some(Self {
                interface: Some(shipped(tag)?),
                ..Self::fallback(rules)
            }),
        }
    }

    /// The best for a reader whose system is set to `tag`, which may be anything. It is as
    /// [`requested`](Self::requested), but a game that can only be played in French or Japanese
    /// brings its phrases with it.
    pub fn choose(rules: &'a Rules<'a>, tag: &str) -> Self {
        let locale = Self::requested(rules, tag).unwrap_or(Self::fallback(rules));
        match shipped(locale.tag()) {
            Some(1..) => locale.of_game(),
            _ => locale,
        }
    }

    fn fallback(rules: &'a Rules<'a>) -> Self {
        Self::new(rules, in_pack(rules, "en").unwrap_or(Language(0)))
    }

    /// The same, with the host's names for the seats.
    #[must_use]
    pub fn with_names(self, names: &'a dyn Names) -> Self {
        Self {
            names: Some(names),
            ..self
        }
    }

    /// The same, for a game with these rules.
    pub(crate) fn of(self, rules: &'a Rules<'a>) -> Self {
        Self {
            rules: Some(rules),
            ..self
        }
    }

    /// The same, with phrases that fit into the game's own sentences.
    pub(super) fn of_game(self) -> Self {
        Self {
            interface: None,
            ..self
        }
    }

    /// The language of the game's text.
    pub fn language(self) -> Language {
        self.language
    }

    fn tag(self) -> &'a str {
        self.rules.map_or("", |rules| tag_of(rules, self.language))
    }

    /// A phrase's template, and the tag of the language that it is in. With each of
    /// [`phrases::ALL`], this is all that a client needs to word things itself.
    ///
    /// A language that the catalogue lacks takes what the pack gives, in that language or else in
    /// its first, before any of the catalogue's.
    pub fn template(self, phrase: Phrase) -> (&'a str, &'a str) {
        let of_game = shipped(self.tag());
        let own = self.rules.and_then(|rules| {
            let label = rules.phrases().find(|own| own.key() == phrase.key())?;
            let text = |language| {
                let text = label.own_text(language);
                (!text.is_empty()).then(|| (text, tag_of(rules, language)))
            };
            match (of_game, self.interface) {
                (None, _) => text(self.language).or_else(|| text(Language(0))),
                (Some(_), None) => text(self.language),
                (Some(_), Some(_)) => None,
            }
        });
        own.unwrap_or_else(|| {
            let position = self.interface.or(of_game).unwrap_or(0);
            let tag = phrases::LANGUAGES.get(usize::from(position));
            let text = phrase.label().own_text(Language(position));
            (text, tag.copied().unwrap_or(""))
        })
    }

    /// The words of a phrase that has no arguments.
    pub fn text(self, phrase: Phrase) -> &'a str {
        self.template(phrase).0
    }

    /// Writes a phrase with its arguments.
    pub fn write<'p>(self, out: &mut dyn fmt::Write, phrase: impl Into<Filled<'p>>) -> fmt::Result {
        let filled = phrase.into();
        let (template, tag) = self.template(filled.phrase);
        filled.write(out, template, tag)
    }

    /// A phrase with its arguments, as something to display.
    pub fn display(self, phrase: impl Into<Filled<'a>>) -> impl Display + 'a {
        let filled = phrase.into();
        displayed(move |out: &mut fmt::Formatter<'_>| self.write(out, filled))
    }
}

fn tag_of<'a>(rules: &Rules<'a>, language: Language) -> &'a str {
    rules.languages().nth(language.0.into()).unwrap_or("")
}

impl Plurals {
    /// The rule for a pack's messages. Version 1 knew only English's, and reads as it did.
    pub(super) fn of_pack(rules: &Rules<'_>, language: Language) -> Self {
        match rules.version() {
            1 => Self::ONE_AND_OTHER,
            _ => Self::of(tag_of(rules, language)),
        }
    }
}
