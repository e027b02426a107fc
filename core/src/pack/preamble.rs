//! How packs, saves and checkpoints all start.
//!
//! ```text
//! magic: 8 bytes | version: u16 | digest of all that follows: u64
//! ```

use crate::pack::format::copy;
use crate::util::digest::Digest;

/// The bytes of a preamble.
pub const PREAMBLE: usize = 18;

/// A kind of file.
pub struct Format {
    pub magic: [u8; 8],
    /// The version that this engine writes, and the newest that it reads.
    pub version: u16,
    /// Anything longer is refused unread.
    pub most_bytes: usize,
}

/// Why some bytes are not a file of a format.
pub enum Flaw {
    Foreign,
    Newer(u16),
    TooLong,
    Damaged,
}

impl Format {
    /// The digest, and all that follows it. A newer file is known by its first ten bytes alone, so
    /// a later version is free to change the rest.
    pub fn open<'a>(&self, bytes: &'a [u8]) -> Result<(u64, &'a [u8]), Flaw> {
        let rest = bytes.strip_prefix(&self.magic).ok_or(Flaw::Foreign)?;
        let (&version, rest) = rest.split_first_chunk().ok_or(Flaw::Damaged)?;
        let version = u16::from_le_bytes(version);
        if version > self.version {
            return Err(Flaw::Newer(version));
        }
        if bytes.len() > self.most_bytes {
            return Err(Flaw::TooLong);
        }
        let (&stated, body) = rest.split_first_chunk().ok_or(Flaw::Damaged)?;
        let digest = Digest::of(body);
        if version == 0 || digest != u64::from_le_bytes(stated) {
            return Err(Flaw::Damaged);
        }
        Ok((digest, body))
    }

    /// Fills in the preamble of a file whose body has been written.
    pub fn seal(&self, file: &mut [u8]) {
        if let Some((preamble, body)) = file.split_first_chunk_mut::<PREAMBLE>() {
            copy(preamble, &self.magic);
            copy(&mut preamble[8..], &self.version.to_le_bytes());
            copy(&mut preamble[10..], &Digest::of(body).to_le_bytes());
        }
    }
}
