//! Chain timing: moments, triggers, links and lasting effects.
//!
//! Every move that has a cause, and whatever else a game notes, is a *happening* in the open
//! *moment*. As a moment closes, it is matched against the triggers of the cards that lie where
//! their effects work, and those that answer it *wait*. The game makes *links* of them, and of
//! what its players activate, and resolves the last first. Who orders the triggers and who may
//! respond is the game's business.

mod drive;
pub(crate) mod effects;
mod links;
mod moments;
pub(crate) mod natives;
mod read;
pub(crate) mod rows;

pub use read::{Chain, EffectInfo, Happening, Link, Negation};
