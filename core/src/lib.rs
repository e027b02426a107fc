//! A rules engine for card games, with no heap, no operating system and no particular game.
//!
//! | To | Use |
//! |---|---|
//! | Load a pack, and list what it declares | [`Rules`] |
//! | Choose the seed, seats, options and decks | [`Setup`] |
//! | Play: [`advance`](Game::advance), then show an [`Event`] or [`answer`](Game::answer) a [`Prompt`] | [`Game`] |
//! | Read what one seat may know | [`View`] |
//! | Keep a game, its answers, or its progress by name | [`Save`], [`Record`], [`Checkpoint`] |
//! | Seat a computer player | [`bot`] |
//! | Write rule cards, or a whole game, in Rust | [`Host`], [`Table`], [`pack::Definition`] |
//! | Deal and rank cards with no game around them | [`Deck`], [`poker`], [`melds`] |
//!
//! The host owns the loop and the memory: nothing here blocks, reads a clock, allocates or panics.
//!
//! Cargo features only add. `chains`, `hosts`, `melds`, `modules` and `poker`, which are on by
//! default, each let [`Rules::load`] accept the packs that need that part of the machine.
//! `fast-poker` adds tables for seven cards, and `defmt` its `Format` for the plain types.
//!
//! What is documented here keeps working in every later release. Items that are hidden from these
//! pages serve fuda's own compiler, command and C library, and may change in any release.

#![no_std]

#[cfg(target_endian = "big")]
compile_error!("a game's block is little-endian, and is read in place");

mod answer;
mod blind;
pub mod bot;
mod chain;
mod checkpoint;
mod deck;
mod digest;
mod event;
mod fault;
mod game;
mod gauge;
mod hash;
mod history;
mod host;
mod ids;
mod key;
pub mod limits;
mod list;
pub mod melds;
pub mod pack;
mod playing_card;
mod playout;
pub mod poker;
mod preamble;
mod probe;
mod prompt;
mod record;
mod redeal;
mod refusal;
mod rng;
mod rules;
mod save;
mod setters;
mod setup;
mod state;
mod table;
mod text;
mod value;
mod view;
mod vm;

/// Whether to spend code on fast paths. A microcontroller has less flash than time.
const FAVOUR_SPEED: bool = cfg!(target_pointer_width = "64");

pub use answer::Answer;
pub use chain::{Chain, EffectInfo, Happening, Link, Negation};
pub use checkpoint::{Checkpoint, CheckpointError, Loss};
pub use deck::{Deck, DeckEmpty, DeckFull};
pub use event::{Event, Lapse};
pub use fault::{Fault, FaultKind};
pub use game::{Game, Memory, Outcome, Step};
#[doc(hidden)]
pub use gauge::Gauge;
pub use host::{Body, Host, Next, Question};
pub use ids::{
    AttributeId, EffectId, EntryId, Face, Handle, Language, MessageId, ModuleId, OptionId, Place,
    RuleId, Seat, TypeId, ZoneId,
};
pub use key::Key;
pub use list::{List, ListIter};
pub use playing_card::{PlayingCard, Suit};
pub use prompt::{Choice, Prompt, PromptKind};
pub use rand_core;
pub use record::{Record, RecordError, Replayed, Undone};
pub use refusal::{Reason, Refusal};
pub use rng::Rng;
pub use rules::{
    AttributeInfo, EntryInfo, FaceInfo, FunctionInfo, Label, MessageInfo, ModuleInfo, OptionInfo,
    RuleSetInfo, Rules, ZoneInfo,
};
pub use save::{Save, SaveError};
pub use setup::{Setup, SetupError};
pub use table::{CardSet, Move, Table};
pub use text::{Part, Text};
pub use value::{Items, Value};
pub use view::{Card, Cards, Owner, Reading, View};
