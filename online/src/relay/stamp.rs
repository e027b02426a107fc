//! The witness's proof of who proposed what, which keeps a leader from answering for another player.
//!
//! It is a keyed hash, so that any server of the room can check it, also after a restart.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

use super::Proposal;

const BYTES: usize = 15;

fn hash(proposal: &Proposal, key: &str) -> Option<Hmac<Sha256>> {
    let stamped = (proposal.id(), proposal.round, &proposal.change);
    let hash = Hmac::<Sha256>::new_from_slice(key.as_bytes()).ok()?;
    Some(hash.chain_update(serde_json::to_vec(&stamped).ok()?))
}

impl Proposal {
    pub(super) fn stamped(mut self, key: &str) -> Self {
        if let Some(hash) = hash(&self, key) {
            self.stamp = BASE64_STANDARD.encode(&hash.finalize().into_bytes()[..BYTES]);
        }
        self
    }

    pub(super) fn is_genuine(&self, key: &str) -> bool {
        let stamp = BASE64_STANDARD.decode(&self.stamp).unwrap_or_default();
        let is_right = |hash: Hmac<Sha256>| hash.verify_truncated_left(&stamp).is_ok();
        stamp.len() == BYTES && hash(self, key).is_some_and(is_right)
    }
}
