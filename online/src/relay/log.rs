//! The log that a relayed room's clients agree on.

use fuda_core::{Seat, limits::SEATS};
use fuda_session::Act;
use serde::{Deserialize, Serialize};

/// The bytes of the pack in one entry, which in Base64 fit in a message.
pub const PART_BYTES: usize = 32 << 10;

/// One entry. A log begins with the pack and the first voters, which the witness puts there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)] // For the fields whose names tell all.
pub enum Entry {
    /// A part of the pack, in Base64.
    Pack { part: String, is_last: bool },
    /// The voters change.
    Voters(Voters),
    /// A leader's first entry.
    Term { term: u64, leader: Seat },
    /// What a player or the witness proposed. `hash` is that of the leader's game before it.
    Proposed { proposal: Proposal, hash: u64 },
    /// The leader's answer for a bot, or for a person who is away, out of time or without a choice.
    Automatic { act: Act, hash: u64 },
}

/// A change that the leader is asked to put in the log.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Proposal {
    /// Who asks; `None` for the witness.
    pub by: Option<Seat>,
    /// Tells it from that sender's others. A log never has the same twice.
    pub number: u64,
    /// Which of the room's games it is for.
    pub round: u32,
    /// What is to happen.
    pub change: Change,
    /// The witness's proof of all that.
    pub stamp: String,
}

/// What a proposal does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    /// Starts a game.
    Deal {
        /// What its seed is made of.
        deal: crate::deal::Deal,
        /// The number after which its asks are numbered.
        asks_before: u32,
    },
    /// Does something in the game.
    Act(Act),
}

impl Proposal {
    /// What no other proposal in a log shares with it.
    pub(super) fn id(&self) -> (Option<Seat>, u64) {
        (self.by, self.number)
    }
}

/// The seats that vote besides the witness, a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Voters {
    /// Those that do now.
    pub now: u16,
    /// While they are being changed, those that will. Both must then have a majority.
    pub next: u16,
}

/// The seats of a set.
pub fn seats(set: u16) -> impl Iterator<Item = Seat> {
    (0..SEATS as Seat).filter(move |seat| set >> seat & 1 != 0)
}

/// The set of some seats.
pub fn set_of(seats: impl IntoIterator<Item = Seat>) -> u16 {
    let bit = |seat: Seat| 1u16.checked_shl(seat.into()).unwrap_or(0);
    seats.into_iter().fold(0, |set, seat| set | bit(seat))
}

impl Voters {
    /// With two and the witness, either can go on without the other.
    pub(super) const FEWEST: u32 = 2;

    /// Who should vote: those who are awake, so that sleepers cannot become the majority one by one,
    /// and as many of the `others` as there must be.
    pub(super) fn wanted(awake: u16, others: u16) -> u16 {
        let short = Self::FEWEST.saturating_sub(awake.count_ones());
        awake | set_of(seats(others & !awake).take(short as usize))
    }

    pub(super) fn all(self) -> u16 {
        self.now | self.next
    }

    /// The voters without whom these seats and the witness are no majority; none if they are one.
    pub(super) fn awaited(self, awake: u16) -> u16 {
        let lacking = |set: u16| {
            let is_majority = 2 * ((set & awake).count_ones() + 1) > set.count_ones() + 1;
            if is_majority { 0 } else { set & !awake }
        };
        lacking(self.now) | lacking(self.next)
    }
}
