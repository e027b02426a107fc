//! Everything that a game declares, listed by name before any type is known.
//!
//! [`collect`] fills in one [`Names`], which then never changes. A thing's *key* is its name after
//! its *namespace*: the module, rule card or card that holds it, if any. Functions, steps, hooks
//! and rule cards are *routines*, of which several may share a key.

mod collect;
mod effects;
mod handlers;
mod sight;
mod table;

pub use collect::collect;
pub use sight::qualified;
pub use table::*;
