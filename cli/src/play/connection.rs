//! The terminal's only way to a game.

use std::path::Path;

use anyhow::Result;
use fuda_core::Seat;
use fuda_session::protocol::{Message, Request};

/// Runs a game, here or elsewhere, and carries its messages and requests.
///
/// It has a stream open for each person at the terminal. Unless that is just one, it also has a
/// spectator's, which tells what all of them may see.
pub trait Connection {
    /// Waits for the next messages: all that one moment of the game has put in the streams, which
    /// begin with `start`. There are none if the game has ended, or waits for this terminal.
    fn receive(&mut self) -> Result<Vec<Message>>;

    /// Sends a seat's request, or with `None` a spectator's.
    fn send(&mut self, seat: Option<Seat>, request: Request) -> Result<()>;

    /// Writes the game to a file.
    fn save(&mut self, path: &Path) -> Result<()>;

    /// The command that deals the same game again, if there is one.
    fn same_deal(&self) -> Option<String>;
}
