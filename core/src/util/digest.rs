//! The 64-bit hash behind checksums and game hashes. It finds accidents, not forgeries.

/// A running hash of 32-bit words.
#[derive(Clone, Copy)]
pub(crate) struct Digest(u64);

impl Digest {
    pub const fn new() -> Self {
        Self(0x6164_7566_6164_7566)
    }

    pub fn word(&mut self, word: u32) {
        let mixed = (self.0 ^ u64::from(word)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        self.0 = mixed ^ (mixed >> 29);
    }

    pub fn long(&mut self, value: u64) {
        self.word(value as u32);
        self.word((value >> 32) as u32);
    }

    /// Adds the length, then the bytes as little-endian words, the last padded with zeros.
    pub fn bytes(&mut self, bytes: &[u8]) {
        self.word(bytes.len() as u32);
        let (words, rest) = bytes.as_chunks();
        for &word in words {
            self.word(u32::from_le_bytes(word));
        }
        self.word(
            rest.iter()
                .rfold(0, |word, &byte| word << 8 | u32::from(byte)),
        );
    }

    pub fn finish(mut self) -> u64 {
        self.word(0);
        self.0
    }

    pub fn of(bytes: &[u8]) -> u64 {
        let mut digest = Self::new();
        digest.bytes(bytes);
        digest.finish()
    }
}
