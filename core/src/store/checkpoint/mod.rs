//! Checkpoints: a game's progress by name, which a later version of its rules can take up.
//!
//! ```text
//! preamble | nodes
//!
//! game | rule card | seats | generator (number…) | scores (number…) | modules (key…)
//! options ((key, value)…) | cards ((face, place, home, face up)…) | entries ((key, scope, value…)…)
//! chain (counters, happenings, links, triggers, lasting effects), since version 2
//! ```
//!
//! A value says what it means: faces, zones, enums and fields go by their keys, and a card by its
//! position among the cards. A face's key is followed by a zero byte for each earlier face that has
//! the same key. A reader passes over nodes at the end of a group that it does not know.

mod chain;
mod export;
mod import;
mod node;
mod values;

use core::fmt;

use crate::pack::preamble::{Flaw, Format};
use crate::{Key, Seat, SetupError};
use node::{Node, Nodes};

const CHECKPOINT: Format = Format {
    magic: *b"fudakept",
    version: 2,
    // A node's length has 32 bits.
    most_bytes: u32::MAX as usize,
};

/// Why a checkpoint cannot be exported or imported.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum CheckpointError {
    /// The last step was not an [`Event::Checkpoint`](crate::Event::Checkpoint).
    NotReached,
    /// Other rule cards are running or pushed, and would be lost.
    StackNotEmpty,
    /// The buffer is shorter than this many bytes.
    NoRoom(usize),
    /// The bytes do not start as a checkpoint does.
    NotACheckpoint,
    /// It has this format version, which only a later engine reads.
    Newer(u16),
    /// It is cut short, or its checksum is wrong.
    Damaged,
    /// It is of another game.
    OtherGame,
    /// The game no longer has a checkpoint of this name.
    Gone(Key),
    /// The game cannot be set up to take it.
    Setup(SetupError),
}

impl fmt::Display for CheckpointError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotReached => out.write_str("the game is not at a checkpoint"),
            Self::StackNotEmpty => {
                out.write_str("a checkpoint must be the only rule card on the stack")
            }
            Self::NoRoom(bytes) => write!(out, "the checkpoint needs a buffer of {bytes} bytes"),
            Self::NotACheckpoint => out.write_str("this is not a fuda checkpoint"),
            Self::Newer(version) => write!(
                out,
                "the checkpoint is from a newer version of fuda (format {version})"
            ),
            Self::Damaged => out.write_str("the checkpoint is damaged or cut short"),
            Self::OtherGame => out.write_str("the checkpoint is of another game"),
            Self::Gone(key) => write!(out, "the game has no checkpoint `{key}` any more"),
            Self::Setup(error) => error.fmt(out),
        }
    }
}

impl core::error::Error for CheckpointError {}

/// Something of a checkpoint that the newer rules have no place for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Loss<'a> {
    /// A card, whose face or zone has gone or which no longer fits.
    #[non_exhaustive]
    Card {
        /// The key of its face.
        face: &'a str,
        /// The key of the zone in which it lay.
        zone: &'a str,
        /// Whose zone that was.
        seat: Option<Seat>,
    },
    /// An entry that has gone.
    Entry(&'a str),
    /// Some or all of this entry's value, which its type can no longer hold.
    Value(&'a str),
    /// An option that has gone, or that does not have the value which it had.
    Option(&'a str),
    /// A module that was on and is not.
    Module(&'a str),
    /// A lasting effect, a link or a waiting trigger: it has no room, or its effect, its source or
    /// a target has gone. This is its effect's key, or else that of its source's face.
    Effect(&'a str),
}

/// What [`Game::export`](crate::Game::export) wrote, read in place. It need not be trusted.
///
/// ```
/// # use fuda_core::{Checkpoint, CheckpointError, Game, Rules};
/// fn go_on<'r>(patched: &'r Rules<'r>, bytes: &[u8]) -> Result<Game<'r, Vec<u32>>, CheckpointError> {
///     let checkpoint = Checkpoint::open(bytes)?;
///     let setup = checkpoint.setup(patched)?;
///     let memory = vec![0; setup.memory_words()];
///     Game::import(&setup, &checkpoint, memory, &mut |loss| println!("lost: {loss:?}"))
/// }
/// ```
#[derive(Clone, Copy)]
pub struct Checkpoint<'a> {
    game: &'a str,
    rule: &'a str,
    seats: u8,
    generator: Nodes<'a>,
    scores: Nodes<'a>,
    modules: Nodes<'a>,
    options: Nodes<'a>,
    cards: Nodes<'a>,
    entries: Nodes<'a>,
    chain: Nodes<'a>,
}

impl<'a> Checkpoint<'a> {
    /// Checks a checkpoint's version and checksum.
    pub fn open(bytes: &'a [u8]) -> Result<Self, CheckpointError> {
        let (_, body) = CHECKPOINT.open(bytes).map_err(|flaw| match flaw {
            Flaw::Foreign => CheckpointError::NotACheckpoint,
            Flaw::Newer(version) => CheckpointError::Newer(version),
            Flaw::TooLong | Flaw::Damaged => CheckpointError::Damaged,
        })?;
        Self::split(Nodes(body)).ok_or(CheckpointError::Damaged)
    }

    fn split(mut nodes: Nodes<'a>) -> Option<Self> {
        Some(Self {
            game: nodes.next()?.key()?,
            rule: nodes.next()?.key()?,
            seats: nodes.next()?.number()?.try_into().ok()?,
            generator: nodes.next()?.children(),
            scores: nodes.next()?.children(),
            modules: nodes.next()?.children(),
            options: nodes.next()?.children(),
            cards: nodes.next()?.children(),
            entries: nodes.next()?.children(),
            chain: nodes.next().map_or(Nodes(&[]), Node::children),
        })
    }

    /// The key of its game.
    pub fn game(&self) -> &'a str {
        self.game
    }

    /// The key of the rule card with which the game goes on.
    pub fn rule(&self) -> &'a str {
        self.rule
    }
}

impl fmt::Debug for Checkpoint<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Checkpoint({}, {})", self.game, self.rule)
    }
}
