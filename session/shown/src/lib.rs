//! What a table shows of a game, and in what order.
//!
//! A game has no code for the screen. Its [`View`] says what a seat *may* know, and
//! this crate decides which of that is *worth showing*, from the game's declarations alone:
//!
//! | Question | Answer |
//! |---|---|
//! | Which places, in what order, and drawn how? | [`places`], [`drawing`] |
//! | Which entries and attributes? | [`entries`], [`attributes`] |
//! | What is a card called? | [`face_name`], or for a hidden one its [`whereabouts`] |
//! | In what order are choices listed? | [`OfferOrder`] |
//! | Which events are news? | [`news`] |
//!
//! It reads only the view that it is given, so it cannot give a secret away. It has no heap, so the
//! handheld calls it directly; every other client finds its decisions in the session's messages.

#![no_std]

mod facts;
mod names;
mod news;
mod offers;
mod places;

pub use facts::{attributes, entries, has_something_to_tell, is_entry_shown};
pub use names::{Whereabouts, face_name, whereabouts};
pub use news::{News, news};
pub use offers::{OfferOrder, Rank};
pub use places::{Drawing, drawing, hand, layout, places, places_of};

use fuda_core::{Label, View};

/// Whether something is the game's own, or of a module that is on. A module's keys are `module.name`.
fn is_in_play(view: View<'_>, label: Label<'_>) -> bool {
    let prefix = label.key().split_once('.').map(|(prefix, _)| prefix);
    let module = prefix.and_then(|key| view.rules().find_module(key));
    module.is_none_or(|module| view.has_module(module))
}
