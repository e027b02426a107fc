//! What outlives a game in progress. Each form trades exactness for a longer life:
//!
//! | | Holds | Opens under |
//! |---|---|---|
//! | A [`save`] | The block's words, at any moment | The same pack |
//! | A [`record`] | The setup and every answer, as text | Any pack that plays the same way |
//! | A [`checkpoint`] | Cards and entries by name, where the game declares one | Later versions of the rules |
//!
//! The [`hash`] names a position, so that a replay can tell that it came out the same. The [`history`]
//! is kept for bots, and travels in a save. All of these are all-seeing, and all are checked as they
//! are read. `docs/formats.md` specifies them.

pub(crate) mod checkpoint;
pub(crate) mod hash;
pub(crate) mod history;
pub(crate) mod record;
pub(crate) mod save;
mod validate;
