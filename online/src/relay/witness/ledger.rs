//! What the witness has stored, and what it lets a leader add to that.

use std::collections::HashSet;

use fuda_core::Seat;
use fuda_session::Act;
use serde::{Deserialize, Serialize};

use crate::limits::PACK_BYTES;
use crate::relay::frame::Device;
use crate::relay::log::{Change, Entry, PART_BYTES, Voters, set_of};

/// What the witness puts in the room's log.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)] // For the fields whose names tell all.
pub enum Stored {
    /// Its vote in the next term.
    Vote { seat: Seat, device: Device },
    /// More of the clients' log, and how much of that was known to be committed.
    Entries { entries: Vec<Entry>, commit: usize },
}

#[derive(Default)]
pub struct Ledger {
    pub term: u64,
    /// Whom it voted for in that term.
    pub nominee: Option<(Seat, Device)>,
    pub entries: Vec<Entry>,
    /// The term of the last entry.
    pub last_term: u64,
    pub has_pack: bool,
    pub voters: Voters,
    /// The latest round that has been dealt, and the seats that a bot stands in for in it.
    pub dealt: u32,
    pub away: u16,
    /// How many of the proposals are the witness's own.
    pub own_proposals: u64,
    proposals: HashSet<(Option<Seat>, u64)>,
}

impl Ledger {
    pub fn vote(&mut self, seat: Seat, device: Device) {
        (self.term, self.nominee) = (self.term + 1, Some((seat, device)));
    }

    pub fn push(&mut self, entry: Entry) {
        match &entry {
            Entry::Pack { is_last, .. } => self.has_pack = *is_last,
            Entry::Voters(voters) => self.voters = *voters,
            Entry::Term { term, .. } => self.last_term = *term,
            Entry::Proposed { proposal, .. } => {
                self.proposals.insert(proposal.id());
                self.own_proposals += u64::from(proposal.by.is_none());
                match proposal.change {
                    Change::Deal { .. } => (self.dealt, self.away) = (proposal.round, 0),
                    Change::Act(Act::Away { seat }) => self.away |= set_of([seat]),
                    Change::Act(Act::Back { seat }) => self.away &= !set_of([seat]),
                    Change::Act(_) => {}
                }
            }
            Entry::Automatic { .. } => {}
        }
        self.entries.push(entry);
    }

    /// Why this cannot be the next part of the pack, if it cannot.
    pub fn check_part(&self, entry: &Entry) -> Result<(), String> {
        match entry {
            Entry::Pack { .. } if self.entries.len() >= PACK_BYTES / PART_BYTES => Err(format!(
                "a relayed room's pack has at most {} MiB",
                PACK_BYTES >> 20
            )),
            Entry::Pack { part, .. } if part.len() <= PART_BYTES.div_ceil(3) * 4 => Ok(()),
            _ => Err("that is no part of a pack".into()),
        }
    }

    /// Why the nominee may not add these entries, if it may not. `key` is that of the stamps.
    pub fn check(&self, entries: &[Entry], people: u16, key: &str) -> Result<(), &'static str> {
        let (mut voters, mut has_begun) = (self.voters, self.last_term == self.term);
        let mut proposals = HashSet::new();
        let are_enough = |set: u16| {
            set & !people == 0 && set.count_ones() >= Voters::FEWEST.min(people.count_ones())
        };
        for entry in entries {
            match entry {
                &Entry::Term { term, leader } if !has_begun => {
                    has_begun = term == self.term && self.nominee.is_some_and(|it| it.0 == leader);
                    has_begun.then_some(()).ok_or("the term is another's")?;
                }
                _ if !has_begun => return Err("a leader's first entry is its term"),
                Entry::Term { .. } | Entry::Pack { .. } => return Err("an entry is out of place"),
                &Entry::Voters(changed) => {
                    let follows = match voters.next {
                        0 => changed.now == voters.now && are_enough(changed.next),
                        now => changed == Voters { now, next: 0 },
                    };
                    follows.then_some(()).ok_or("the voters cannot change so")?;
                    voters = changed;
                }
                Entry::Proposed { proposal, .. } if !proposal.is_genuine(key) => {
                    return Err("a proposal is forged");
                }
                Entry::Proposed { proposal, .. } => {
                    if self.proposals.contains(&proposal.id()) || !proposals.insert(proposal.id()) {
                        return Err("a proposal is repeated");
                    }
                }
                Entry::Automatic { .. } => {}
            }
        }
        Ok(())
    }
}
