//! The terminal's only way to a game.

use std::io;
use std::path::Path;

use anyhow::Result;
use fuda_core::Seat;
use fuda_session::protocol::{Message, Request};

/// What comes of waiting for a line.
#[derive(PartialEq)]
pub enum Typed {
    Line(String),
    /// The input has ended.
    End,
    /// The game has moved on meanwhile, which only one in a room can.
    Overtaken,
}

impl Typed {
    pub fn read() -> Result<Self> {
        let line = super::console::read_line(&mut io::stdin().lock())?;
        Ok(line.map_or(Self::End, Self::Line))
    }

    pub fn line(self) -> Option<String> {
        match self {
            Self::Line(line) => Some(line),
            _ => None,
        }
    }
}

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

    /// Waits for a line of standard input.
    fn read_line(&mut self) -> Result<Typed> {
        Typed::read()
    }

    /// Works out the rule language's expressions for the game's author, if it is being traced.
    fn evaluate(&self, _text: &str) -> Option<Result<Vec<String>, String>> {
        None
    }

    /// Writes the game to a file.
    fn save(&mut self, path: &Path) -> Result<()>;

    /// The command that deals the same game again, if there is one.
    fn same_deal(&self) -> Option<String>;
}
