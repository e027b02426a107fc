//! Seeds as people write them.

use std::str::FromStr;

use fuda_core::Record;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;

use crate::error::{Error, Result, format_err};

/// A 256-bit seed: a decimal number (little-endian in the first 8 bytes) or 64 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seed(pub [u8; 32]);

impl Seed {
    /// The same, cut down to a number that is short enough to pass on.
    pub fn shortened(self) -> Self {
        Self(std::array::from_fn(|index| {
            if index < 5 { self.0[index] } else { 0 }
        }))
    }

    /// The generator that this seed starts.
    pub fn generator(self) -> ChaCha8Rng {
        ChaCha8Rng::from_seed(self.0)
    }
}

impl From<u64> for Seed {
    fn from(number: u64) -> Self {
        let mut bytes = [0; 32];
        bytes[..8].copy_from_slice(&number.to_le_bytes());
        Self(bytes)
    }
}

impl std::fmt::Display for Seed {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.0.split_first_chunk() {
            Some((&number, rest)) if rest == [0; 24] => {
                write!(out, "{}", u64::from_le_bytes(number))
            }
            _ => self.0.iter().try_for_each(|byte| write!(out, "{byte:02x}")),
        }
    }
}

impl FromStr for Seed {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match Record::read_seed(text) {
            Some(seed) => Ok(Self(seed)),
            None => text.parse::<u64>().map(Self::from).map_err(|_| {
                format_err!(
                    "a seed is a number from 0 to {}, or 64 hexadecimal digits",
                    u64::MAX
                )
            }),
        }
    }
}
