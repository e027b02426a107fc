//! Rooms, in which people who have been sent a link play a game together.
//!
//! A [`Room`] is a state machine. It opens no socket, reads no clock and draws no random number: a
//! driver, such as the crate `fuda-server`, carries its messages and keeps its log.
//!
//! ```text
//! client ── Command, or a session's Request ──▶ Room::receive
//!                                               Room::run ── Entry ──▶ the log
//!                                               Room::stored, Room::apply ◀──┘
//! client ◀─ Notice, or a session's Message ──── Room::poll
//! ```
//!
//! All that a room must remember follows from its [log], and nobody is shown a change before it is
//! stored. So a room survives a crash at any moment, and several servers can share one: each appends
//! only at the end that it knows, and whichever comes second judges its input again. Only presence and
//! timers are kept outside the log, and start afresh.
//!
//! The [`Lobby`] is the same in every room. What happens once a game has started is its
//! [`Table`](table::Table)'s affair: a session on the server, or the witness of a [relayed](relay) room.
//! A [`Client`] is the other end of either.
//!
//! This crate has no stable API: it may change in any release. Its [protocol] and its log do not.

mod client;
pub mod clients;
pub mod deal;
mod game;
mod hosted;
pub mod limits;
mod lobby;
pub mod log;
mod presence;
pub mod protocol;
pub mod relay;
mod room;
pub mod table;

pub use client::{Client, Heard};
pub use clients::{ClientId, Output};
pub use lobby::Lobby;
pub use presence::Presence;
pub use room::{Config, Room};
pub use table::Need;
