//! Records: a setup and its answers, as text. Replay and undo come from them.
//!
//! ```text
//! fuda record 2
//! game my_game 1f0c44d2a99e0b73
//! seed 0700000000000000000000000000000000000000000000000000000000000000
//! seats 2
//! set ranks 2
//! 0 pick table:3=2h
//! hash 5d1b7e0a44c2f918
//! ```
//!
//! An answer says what it means, never a position in a list, so a record outlives a change of
//! compiler.

pub(crate) mod notation;
mod read;
mod undo;
mod write;

use core::fmt;

use crate::{Fault, SetupError};

const FIRST_WORDS: &str = "fuda record ";
/// Version 2 adds `\n` in keys, quoted faces in the setup, and the lines `fixed`, `save`,
/// `resign` and `timeout`. In version 1, hands draw no lots.
const VERSION: u32 = 2;

/// A record's text, read in place.
///
/// To keep one, call [`Record::begin`], give every answer through [`Record::answer`], and close
/// with [`Record::end`]; each writes lines to any [`fmt::Write`]. A record is all-seeing.
#[derive(Clone, Copy, Debug)]
pub struct Record<'a> {
    /// Up to any torn line.
    text: &'a str,
    version: u32,
    torn_line: Option<u32>,
}

/// What [`Record::replay_lenient`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Replayed {
    /// The game reached each of the record's hashes, and one of them follows the last answer.
    Same,
    /// The answers were legal, but the game is not the one that was recorded.
    Different,
    /// No hash disagrees, but none follows the last answer.
    Unchecked,
}

/// What [`Record::undo`] did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Undone {
    /// How many bytes of the record still hold. Cut it there.
    pub kept: usize,
    /// Whether the record must then get [`Record::UNDO_MARK`]: a seat may have learnt something
    /// in the part that was cut, or that part had a mark. Between people, refuse such an undo.
    ///
    /// It errs towards true. A card shown, a random number, a message to only some seats and the
    /// last answer to an `ask each` count. So, in a game with anything hidden, does any answer
    /// after which the rules ran, as they may have let it slip.
    pub revealed: bool,
}

/// Why a record cannot be read or played. Lines count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum RecordError {
    /// The text does not start as a record does.
    NotARecord,
    /// The record has this format version, which only a later engine reads.
    Newer(u32),
    /// It is a record of another game.
    OtherGame,
    /// This line cannot be read.
    Unreadable(u32),
    /// The game cannot be set up as the record says, by this line.
    Setup(u32, SetupError),
    /// This line's answer is not legal at that point of the game.
    Refused(u32),
    /// The game has another hash than this line gives.
    WrongHash(u32),
    /// The buffer for its pack is shorter than this many bytes.
    NoRoom(usize),
    /// The game faulted.
    Fault(Fault),
    /// It stops in the middle of this line of its setup, so it is not known which game it was.
    CutShort(u32),
    /// It starts from [a save](Record::read_save), and so has no setup.
    NoSetup,
}

impl fmt::Display for RecordError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotARecord => out.write_str("this is not a fuda record"),
            Self::Newer(version) => write!(
                out,
                "the record is from a newer version of fuda (format {version})"
            ),
            Self::OtherGame => out.write_str("the record is of another game"),
            Self::Unreadable(line) => write!(out, "line {line} of the record cannot be read"),
            Self::Setup(line, error) => write!(out, "line {line} of the record: {error}"),
            Self::Refused(line) => write!(
                out,
                "line {line} of the record is not a legal answer at that point"
            ),
            Self::WrongHash(line) => write!(
                out,
                "the game does not reach the hash on line {line} of the record"
            ),
            Self::NoRoom(bytes) => write!(out, "the pack needs a buffer of {bytes} bytes"),
            Self::Fault(fault) => fault.fmt(out),
            Self::NoSetup => out.write_str("the record starts from a save, and has no setup"),
            Self::CutShort(line) => write!(
                out,
                "the record is cut short in its setup: line {line} has no line end"
            ),
        }
    }
}

impl core::error::Error for RecordError {}

impl From<Fault> for RecordError {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}
