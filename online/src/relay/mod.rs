//! Relayed rooms, in which the clients run the rules and agree on the game's log by Raft.
//!
//! ```text
//!  user ── a hosted room's lines ── Replica ══╗
//!  user ─────────────────────────── Replica ══╬══ Witness ── the room's log
//!  spectator ────────────────────── Replica ══╝
//! ```
//!
//! Each client has a [`Replica`]: a Raft node, and a session that applies what is committed. Every
//! frame between them crosses the server, whose *witness* runs no rules. It is a voter that never
//! leads, and it is in every majority:
//!
//! - **It votes first.** When the leader falls silent, it stores its vote for one device that has its
//!   whole log, and only that device stands in the new term. Its clock is thus the only one.
//! - **It stores first.** The leader sends entries to the witness alone, which stores them and then
//!   feeds every client from its own log. So a client that slept catches up with no leader there, and
//!   the witness never holds entries that no candidate can get.
//!
//! It follows that the witness's log only grows, and that every client's is a prefix of it, but for a
//! leader's last few entries. That is why clients need store nothing, although Raft's voters usually
//! must: one that forgets its vote or its log can neither elect a second leader nor lose an entry.
//!
//! Raft survives crashes, but not lies. So a player's act goes to the leader with the witness's
//! *stamp*, without which it cannot enter the log, and each replica checks what the leader adds itself.

mod follower;
pub mod frame;
mod game;
mod log;
mod node;
mod replica;
mod stamp;
mod witness;

use std::time::Duration;

pub use log::{Change, Entry, Proposal, Voters};
pub use replica::Replica;
pub use witness::Stored;
pub(crate) use witness::Witness;

/// How often the witness sends its [`Status`](frame::Status), to which every replica replies.
const BEAT: Duration = Duration::from_millis(500);
/// Whoever has not been heard for this long is asleep.
const SILENCE: Duration = Duration::from_millis(2500);
