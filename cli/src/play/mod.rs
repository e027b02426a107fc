//! Playing a game at the command line.
//!
//! ```text
//!                      ┌─ json ─────────────────────────────────────── a program
//! Session ── Host ─────┤
//!                      └─ Local ══ Connection ══ hot_seat, review ──── people
//!                                    ║
//! a room ═══════════════════ remote ═╝
//! ```
//!
//! The [`Host`] gives a session its fuel and keeps its files. The terminal, to the right of
//! [`Connection`], has no game and no rules: it draws the protocol's messages and sends its requests,
//! so it plays a game on another machine just as it does one in this process.
//!
//! | In the terminal | |
//! |---|---|
//! | `hot_seat`, `review` | The two dialogues: playing, and stepping through a record. |
//! | `watchers` | What each stream has said so far. |
//! | `screen`, `menu` | A view as lines, and the numbers of what is on offer. |
//! | `reply`, `commands` | What a typed line means. |
//! | `console` | Standard input and output. |

mod commands;
mod connection;
mod console;
mod host;
pub mod hot_seat;
pub mod json;
mod local;
mod menu;
mod record_file;
pub mod remote;
mod reply;
pub mod review;
pub mod same_deal;
pub mod save_file;
mod screen;
pub mod stored;
mod watchers;

pub use connection::{Connection, Typed};
pub use host::Host;
pub use local::Local;
pub use stored::Stored;
