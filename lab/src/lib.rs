//! Experiments on card games: what the `fuda` command works out, for any host to use.
//!
//! | Module | Question |
//! |---|---|
//! | [`sim`] | Who wins, with which cards, how long does it take, and which rules never run? |
//! | [`audit`] | What can a seat learn of the cards that it cannot see? |
//! | [`deck_list`] | Which cards does this text list, and which of a game's are they? |
//! | [`odds`] | How likely is this opening hand? |
//! | [`equity`] | What is each hold'em hand's share of the pot? |
//! | [`phh`] | Do the rules agree with this poker hand history? |
//!
//! [`bots`], [`card_text`], [`suggest`] and [`Seed`] read what people type for these.
//!
//! Nothing here prints or reads a file, and the host limits the size of what it passes in. Only
//! [`sim::Job::play`] needs threads and a clock; the rest also works in WebAssembly.
//!
//! This crate has no stable API: it may change in any release.

mod error;
mod seed;

pub mod audit;
pub mod bots;
pub mod card_text;
pub mod deck_list;
pub mod equity;
pub mod odds;
pub mod phh;
pub mod sim;
pub mod suggest;

pub use error::{Error, Result};
pub use seed::Seed;
