//! The source of the rule language's standard library.
//!
//! This crate is a part of `fuda-compiler`, and its items may change in any release. What the
//! library declares is stable, as the manual says under "Editions".

#![no_std]
#![doc(hidden)]

/// The files that one edition of the language brought to one library.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Library {
    /// The name after `use`.
    pub name: &'static str,
    /// A game of an earlier edition does not get these files.
    pub edition: i32,
    /// Each file's name and text.
    pub files: &'static [(&'static str, &'static str)],
}

macro_rules! library {
    ($name:expr, $edition:literal: $($file:literal),+) => {
        Library { name: $name, edition: $edition, files: &[$(($file, include_str!($file))),+] }
    };
}

/// The library that every game has without a `use`.
pub const PRELUDE: &str = "prelude";

/// Every library. To give one a new public name, add a row for the next edition.
pub const LIBRARIES: &[Library] = &[
    library!(PRELUDE, 1: "table.fuda", "collections.fuda", "bots.fuda"),
    library!("playing_cards", 1: "playing_cards.fuda"),
    library!("decks", 1: "decks.fuda"),
    library!("poker", 1: "poker.fuda"),
    library!("melds", 1: "melds.fuda"),
    library!("chains", 1: "chains.fuda"),
    library!("duel_rules", 1:
        "duel_rules/table.fuda", "duel_rules/cards.fuda", "duel_rules/continuous.fuda",
        "duel_rules/bars.fuda", "duel_rules/forecast.fuda",
        "duel_rules/moves.fuda", "duel_rules/life.fuda", "duel_rules/summons.fuda",
        "duel_rules/activation.fuda", "duel_rules/priority.fuda", "duel_rules/battle.fuda",
        "duel_rules/turns.fuda", "duel_rules/why.fuda", "duel_rules/text_en.fuda",
        "duel_rules/text_ja.fuda"),
    library!("duel_history", 1: "duel_history.fuda"),
    library!("duel_cards_2004", 1:
        "duel_cards_2004/monsters.fuda", "duel_cards_2004/spells_and_traps.fuda"),
    library!("duel_cards_blade", 1:
        "duel_cards_blade/monsters.fuda", "duel_cards_blade/spells.fuda",
        "duel_cards_blade/traps.fuda"),
];
