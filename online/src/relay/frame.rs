//! What replicas and the witness say to each other, inside messages of the type `relay`.
//!
//! A place in the log is given as a number of entries. Raft's other half of it, the term, is left out,
//! since all hold prefixes of one log. No frame names its sender: the witness knows, and says.

use fuda_core::Seat;
use fuda_session::Act;
use serde::{Deserialize, Serialize};

use super::{Entry, Proposal};

/// A random number that names one replica for as long as it lives. A seat may have several, and one
/// that has forgotten everything comes back as another.
pub type Device = u32;

/// From a replica.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)] // For the fields whose names tell all.
pub enum ToWitness {
    /// From the room's creator: the entry with the next part of the pack.
    Upload { after: usize, entry: Entry },
    /// It is awake, has so many entries, and has seen so many games end. This is Raft's reply to an
    /// append.
    Holds {
        device: Device,
        term: u64,
        length: usize,
        ended: u32,
    },
    /// From the nominee: it stands.
    RequestVote { term: u64 },
    /// It votes for the nominee.
    Vote { term: u64 },
    /// From the leader.
    Append(Append),
    /// Its player does something.
    Propose { number: u64, round: u32, act: Act },
    /// The leader is wrong, or does nothing.
    Object { term: u64 },
}

/// To a replica. A `from` of `None` is the witness itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)] // For the fields whose names tell all.
pub enum ToReplica {
    /// The beat. Whatever a replica has had no reply to, it now sends again.
    Status(Status),
    /// The nominee stands, with a log of this length, whose last entry is of `last_term`.
    RequestVote {
        from: Seat,
        term: u64,
        length: usize,
        last_term: u64,
    },
    /// To the nominee.
    Vote { from: Option<Seat>, term: u64 },
    /// The leader's entries, from the witness's log.
    Append { from: Option<Seat>, append: Append },
    /// To the leader.
    Holds {
        from: Option<Seat>,
        term: u64,
        length: usize,
    },
    /// To the leader.
    Propose(Proposal),
}

/// Some entries, or only news of how many are committed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Append {
    /// The leader's term.
    pub term: u64,
    /// How many entries come before these.
    pub after: usize,
    /// The next ones.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub entries: Vec<Entry>,
    /// How many a majority is known to have.
    pub commit: usize,
}

/// How things stand, as the witness sees them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Status {
    /// The latest term.
    pub term: u64,
    /// Whom it voted for in that term, and who alone may lead in it.
    pub nominee: Option<(Seat, Device)>,
    /// Whether the nominee leads a majority, so that the game's time runs.
    pub is_led: bool,
    /// The seats that are awake, a bit for each.
    pub awake: u16,
    /// How many entries are committed.
    pub commit: usize,
}
