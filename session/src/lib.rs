//! A game among players. Every host of fuda but the handheld is a thin layer over this crate.
//!
//! A [`Session`] owns a game, who sits where, the bots, the clock and the record. It does no I/O,
//! reads no clock and starts no thread: the host calls it, and carries its messages.
//!
//! ```text
//! client ── Request ──▶ Session::request ─┐
//! host ──── time ─────▶ Session::pass_time ├─▶ the engine
//! host ──── fuel ─────▶ Session::run ─────┘        │
//! client ◀─ Message ─── Session::poll ◀── one stream for each seat that is watched
//! ```
//!
//! A stream is made from its seat's view alone, so a client that gets only its own can be sent
//! anywhere. [`protocol`] has its types.
//!
//! ```
//! use fuda_core::{Locale, Rules, Setup};
//! use fuda_session::protocol::{Answer, Message};
//! use fuda_session::{Options, Session, Status};
//!
//! # let pack = fuda_invariants::pack("kuhn");
//! let rules = Rules::load(&pack)?;
//! let mut session = Session::new(&Setup::new(&rules), Options::default())?;
//! session.watch(Some(0), Locale::choose(&rules, "en"))?;
//! loop {
//!     let status = session.run(1000)?;
//!     while let Some(message) = session.poll(Some(0)) {
//!         println!("{}", message.to_json());
//!         if let Message::Ask { .. } = message {
//!             session.request(Some(0), Answer::Choice { choice: 0, number: 0 }.into())?;
//!         }
//!     }
//!     if status == Status::Over {
//!         break;
//!     }
//! }
//! assert!(session.save().starts_with("fuda record"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![no_std]

extern crate alloc;

mod act;
mod describe;
mod error;
mod journal;
mod narrator;
mod news;
mod options;
pub mod protocol;
mod review;
mod saved;
mod seating;
mod session;
mod settings;
mod stream;
mod thought;

pub use act::{Act, UndoVote};
pub use error::{Error, Refused};
pub use journal::LONGER_HISTORY;
pub use options::{Options, UndoPolicy};
pub use saved::Saved;
pub use seating::{Seating, find_bot};
pub use session::{Session, Status};
pub use settings::{Copies, Description, Settings};
pub use stream::Watcher;

/// A game that owns its memory.
pub type Game<'r> = fuda_core::Game<'r, alloc::vec::Vec<u32>>;

/// The seats of a set that has a bit for each.
fn seats_of(set: u16) -> impl Iterator<Item = fuda_core::Seat> + Clone {
    (0..u16::BITS as u8).filter(move |seat| set >> seat & 1 != 0)
}

/// Collects a map. `collect` would link a sort for each type of map, which a page has to fetch.
fn map_of<Map: Default + Extend<Pair>, Pair>(pairs: impl Iterator<Item = Pair>) -> Map {
    let mut map = Map::default();
    map.extend(pairs);
    map
}
