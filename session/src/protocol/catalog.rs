//! What a game has, which stays the same while it is played.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use fuda_core::Locale;
use fuda_core::phrases::Filled;

use super::{Fact, Value, is_default};

wire! {
    /// All that the keys in later messages stand for, in the stream's language.
    #[non_exhaustive]
    pub struct Catalog {
        /// The game's key, title and help.
        pub game: Label,
        /// The tag of the stream's language, such as `en`.
        pub language: String,
        /// The zones.
        pub zones: Vec<ZoneInfo>,
        /// Every kind of card.
        pub faces: Vec<FaceInfo>,
        /// What faces have, such as a rank.
        pub attributes: Vec<Label>,
        /// The entries of the dictionary.
        pub entries: Vec<Label>,
        /// The options, with their values in this game.
        pub options: Vec<OptionInfo>,
        /// The modules that are on, in order of priority.
        pub modules: Vec<Label>,
        /// The bots that can give a hint.
        pub bots: Vec<BotInfo>,
        /// The engine's own phrases by their keys, as the game words them.
        pub phrases: BTreeMap<String, String>,
        /// The tag of their language. It is not `language` for a reader of one that the game lacks.
        pub phrase_language: String,
        /// Whether the game declares hidden hands or entries, so that people who share a screen must
        /// take turns at it.
        pub secrets: bool,
    }

    /// A key, and what people are shown for it.
    #[non_exhaustive]
    pub struct Label {
        /// What messages call it.
        pub key: String,
        /// Its name, or else its key.
        pub name: String,
        /// Its longer description, such as a card's rules text.
        #[serde(default, skip_serializing_if = "is_default")]
        pub help: String,
        /// Its names in the game's other languages, which a player may type too.
        #[serde(default, skip_serializing_if = "is_default")]
        pub aliases: Vec<String>,
    }

    /// An ordered place for cards.
    #[non_exhaustive]
    pub struct ZoneInfo {
        /// Its key and name.
        #[serde(flatten)]
        pub label: Label,
        /// How its cards lie.
        pub layout: Layout,
        /// Whether each seat has its own.
        pub per_seat: bool,
        /// Whether cards arrive face up.
        pub face_up: bool,
        /// Whether the seat that has it sees its face-down cards.
        pub owner_sees: bool,
        /// The most cards that it holds, if it has a limit.
        pub capacity: Option<u16>,
    }

    /// How the cards of a zone lie.
    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum Layout {
        /// A stack to draw from.
        Deck,
        /// Held by a seat.
        Hand,
        /// Side by side.
        Row,
        /// In rows and columns.
        Grid,
        /// A stack whose top card matters.
        Pile,
    }

    /// A kind of card.
    #[non_exhaustive]
    pub struct FaceInfo {
        /// Its key, its name and its rules text.
        #[serde(flatten)]
        pub label: Label,
        /// Its colour as `#rrggbb`, if it has one.
        #[serde(default, skip_serializing_if = "is_default")]
        pub color: Option<String>,
        /// Its suit, if it is a playing card.
        #[serde(default, skip_serializing_if = "is_default")]
        pub suit: Option<Suit>,
        /// From 1 for an ace to 13 for a king, if it is a playing card that has a rank.
        #[serde(default, skip_serializing_if = "is_default")]
        pub rank: Option<u8>,
        /// Its number, if it is of a numbered family.
        #[serde(default, skip_serializing_if = "is_default")]
        pub number: Option<i32>,
        /// Those of its attributes that are not none.
        #[serde(default, skip_serializing_if = "is_default")]
        pub attributes: Vec<Fact>,
    }

    /// What kind of playing card a face is.
    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    #[allow(missing_docs)]
    pub enum Suit {
        Spades,
        Hearts,
        Diamonds,
        Clubs,
        Joker,
    }

    /// A choice that was made before the game started.
    #[non_exhaustive]
    pub struct OptionInfo {
        /// Its key and name. A module's has the key `module.option`.
        #[serde(flatten)]
        pub label: Label,
        /// What was chosen.
        pub value: Value,
    }

    /// A computer player.
    #[non_exhaustive]
    pub struct BotInfo {
        /// What requests call it.
        pub key: String,
        /// What people are shown.
        pub name: String,
        /// Whether it is the game's usual one.
        #[serde(default, skip_serializing_if = "is_default")]
        pub usual: bool,
    }
}

impl Catalog {
    /// The zone with this key.
    pub fn zone(&self, key: &str) -> Option<&ZoneInfo> {
        self.zones.iter().find(|zone| zone.label.key == key)
    }

    /// One of the [engine's phrases](fuda_core::phrases) in the stream's words, or else in English.
    pub fn say<'p>(&self, phrase: impl Into<Filled<'p>>) -> String {
        let (phrase, mut words) = (phrase.into(), String::new());
        // Writing to a string cannot fail.
        _ = match self.phrases.get(phrase.phrase().key()) {
            Some(template) => phrase.write(&mut words, template, &self.phrase_language),
            None => Locale::default().write(&mut words, phrase),
        };
        words
    }
}

impl Label {
    /// One of a pack's labels, in one of its languages.
    pub fn new(label: fuda_core::Label<'_>, language: fuda_core::Language) -> Self {
        Self {
            key: label.key().into(),
            name: label.text(language).into(),
            aliases: Vec::new(),
            help: label.help(language).into(),
        }
    }
}
