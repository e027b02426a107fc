//! A rules engine for card games, with no heap, no operating system and no particular game.
//!
//! | To | Use |
//! |---|---|
//! | Load a pack, and list what it declares | [`Rules`] |
//! | Choose the seed, seats, options and decks | [`Setup`] |
//! | Play: [`advance`](Game::advance), then show an [`Event`] or [`answer`](Game::answer) a [`Prompt`] | [`Game`] |
//! | Read what one seat may know | [`View`] |
//! | Put it into words, in a reader's language | [`Locale`], [`phrases`] |
//! | Keep a game, its answers, or its progress by name | [`Save`], [`Record`], [`Checkpoint`] |
//! | Run a pack as code that was generated from it | [`NativeCode`] |
//! | Seat a computer player | [`bot`] |
//! | Write rule cards, or a whole game, in Rust | [`Host`], [`Table`], [`pack::Definition`] |
//! | Deal and rank cards with no game around them | [`Deck`], [`poker`], [`melds`] |
//!
//! The host owns the loop and the memory: nothing here blocks, reads a clock, allocates or panics.
//!
//! Cargo features only add. These are on by default, and each lets [`Rules::load`] accept the packs
//! that need that part of the machine:
//!
//! | Feature | For a game that has |
//! |---|---|
//! | `chains` | Chain timing |
//! | `destroy` | Cards that it destroys |
//! | `hands` | A hand or another zone that only its owner sees, or a card slid in at a depth |
//! | `hosts` | Rule cards in Rust or C |
//! | `marks` | An entry per card, or one that holds a card, which some seat can read |
//! | `melds` | Groups and runs, or an `ask … play` |
//! | `modules` | Modules, hooks or rule sets |
//! | `poker` | Poker hand values |
//!
//! `fast-poker` adds tables for seven cards, and `defmt` its `Format` for the plain types.
//!
//! What is documented here keeps working in every later release. Items that are hidden from these
//! pages serve fuda's own compiler, command and C library, and may change in any release.

#![no_std]

#[cfg(target_endian = "big")]
compile_error!("a game's block is little-endian, and is read in place");

pub mod bot;
mod chain;
mod fault;
mod game;
mod host;
mod ids;
mod library;
pub mod limits;
pub mod pack;
mod state;
mod store;
mod text;
mod util;
mod view;
mod vm;

pub use chain::{Chain, EffectInfo, Happening, Link, Negation};
pub use fault::{Fault, FaultKind};
pub use game::answer::Answer;
pub use game::backtrace::Backtrace;
#[doc(hidden)]
pub use game::gauge::Gauge;
pub use game::setup::{Setup, SetupError};
pub use game::{Game, Memory, Outcome, Step};
pub use host::table::{CardSet, Move, Table};
pub use host::{Body, Host, Next, Question};
pub use ids::{
    AttributeId, EffectId, EntryId, Face, Handle, Language, MessageId, ModuleId, OptionId, Place,
    RuleId, Seat, TypeId, ZoneId,
};
pub use library::deck::{Deck, DeckEmpty, DeckFull};
pub use library::playing_card::{PlayingCard, Suit};
pub use library::{melds, poker};
pub use pack::rules::{
    AttributeInfo, EntryInfo, FaceInfo, FunctionInfo, Label, MessageInfo, ModuleInfo, OptionInfo,
    RuleSetInfo, Rules, ZoneInfo,
};
pub use rand_core;
pub use store::checkpoint::{Checkpoint, CheckpointError, Loss};
pub use store::record::{Record, RecordError, Replayed, Undone};
pub use store::save::{Save, SaveError};
#[doc(hidden)]
pub use text::Plurals;
pub use text::{Locale, Names, Part, Text, phrases};
pub use util::key::Key;
pub use util::list::{List, ListIter};
pub use util::rng::Rng;
pub use view::event::{Event, Lapse, PRINTED};
pub use view::positions::Positions;
pub use view::prompt::{Choice, Prompt, PromptKind};
pub use view::refusal::{Reason, Refusal};
pub use view::value::{Items, Value};
pub use view::{Card, Cards, Owner, Reading, View};
#[doc(hidden)]
pub use vm::native;
pub use vm::native::NativeCode;
