//! What changes a game, as a log keeps it.

use alloc::string::String;

use fuda_core::Seat;

use crate::protocol::is_default;

/// One change to a session. Sessions that start alike and [apply](crate::Session::apply) the same
/// acts stay alike, with no need to run a bot or a clock again.
///
/// An act tells as much as a record does, so it is not for the other seats.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs)] // For `seat`.
pub enum Act {
    /// An answer, from a person or for one, or from a bot.
    Answer {
        seat: Seat,
        /// The number of its ask.
        ask: u32,
        /// It in a record's notation, which unlike a handle means the same in every release.
        line: String,
        /// Whether it is given for a person whose time has run out.
        #[serde(default, skip_serializing_if = "is_default")]
        timed_out: bool,
    },
    /// A person gives the game up.
    Resign { seat: Seat },
    /// A person takes an answer back, or [votes](crate::UndoPolicy::Agreed) for that.
    Undo {
        seat: Seat,
        /// The number of the seat's next ask. An undo raises it, so a repeat is refused.
        ask: u32,
    },
    /// A person ends the vote on an undo.
    Decline { seat: Seat },
    /// The usual bot stands in for a person from now on.
    Away { seat: Seat },
    /// That person plays again.
    Back { seat: Seat },
}

/// An undo that waits for everyone to [agree](crate::UndoPolicy::Agreed).
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct UndoVote {
    /// Whose last answer is to be taken back.
    pub by: Seat,
    /// Who has agreed so far, that seat first.
    pub agreed: alloc::vec::Vec<Seat>,
}
