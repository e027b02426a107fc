//! What the witness knows of one of its server's clients, and how it feeds that client the log.

use std::time::Duration;

use super::Entry;
use super::frame::{Append, Device};

/// About the most bytes of entries in one frame, so that a slow reader is never owed more.
const BATCH_BYTES: usize = 32 << 10;
/// Entries that have not been acknowledged for this long are sent again.
const RESEND: Duration = Duration::from_secs(2);

pub struct Follower {
    pub device: Device,
    /// How many entries it has said that it has, and when it last spoke.
    held: usize,
    heard_at: Duration,
    /// How many it has been sent, and when.
    sent: usize,
    sent_at: Duration,
    commit: usize,
}

fn bytes(entry: &Entry) -> usize {
    serde_json::to_vec(entry).map_or(0, |json| json.len())
}

impl Follower {
    pub fn new(device: Device) -> Self {
        Self {
            device,
            held: 0,
            heard_at: Duration::ZERO,
            sent: 0,
            sent_at: Duration::ZERO,
            commit: 0,
        }
    }

    pub fn hear(&mut self, length: usize, now: Duration) {
        (self.held, self.heard_at) = (self.held.max(length), now);
    }

    /// What to send it now, if anything. Only one batch is ever on its way.
    pub fn feed(
        &mut self,
        log: &[Entry],
        term: u64,
        commit: usize,
        now: Duration,
    ) -> Option<Append> {
        let is_lost = self.heard_at >= self.sent_at + RESEND;
        let mut entries = Vec::new();
        if self.held >= self.sent || is_lost {
            let mut room = BATCH_BYTES;
            for entry in log.iter().skip(self.held) {
                entries.push(entry.clone());
                room = room.saturating_sub(bytes(entry));
                if room == 0 {
                    break;
                }
            }
        }
        if !entries.is_empty() {
            (self.sent, self.sent_at) = (self.held + entries.len(), now);
        }
        let commit = commit.min(self.sent.max(self.held));
        let is_news = std::mem::replace(&mut self.commit, commit) < commit;
        (is_news || !entries.is_empty()).then_some(Append {
            term,
            after: self.held,
            entries,
            commit,
        })
    }
}
