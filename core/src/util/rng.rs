//! The engine's random numbers: ChaCha with eight rounds.

use rand_core::{RngCore, SeedableRng};

/// ChaCha8. For the same seed it gives the same words as `rand_chacha::ChaCha8Rng`.
#[derive(Clone)]
pub struct Rng {
    key: [u32; 8],
    /// How many words have been drawn.
    position: u64,
    block: [u32; 16],
    /// The position from which `block` no longer serves.
    end: u64,
}

impl Rng {
    pub(crate) const fn resume(key: [u32; 8], position: u64) -> Self {
        Self {
            key,
            position,
            block: [0; 16],
            end: position,
        }
    }

    pub(crate) const fn position(&self) -> u64 {
        self.position
    }

    /// Works out the block that the position lies in, and takes its word.
    #[inline(never)]
    fn fill(&mut self) -> u32 {
        let [k0, k1, k2, k3, k4, k5, k6, k7] = self.key;
        let (low, high) = ((self.position >> 4) as u32, (self.position >> 36) as u32);
        let [c0, c1, c2, c3] = [0x6170_7865, 0x3320_646E, 0x7962_2D32, 0x6B20_6574];
        let start = [
            c0, c1, c2, c3, k0, k1, k2, k3, k4, k5, k6, k7, low, high, 0, 0,
        ];
        let mut words = start;
        for _ in 0..4 {
            // Written out, so that the words stay in registers even in a build for size.
            quarter_round(&mut words, 0, COLUMN);
            quarter_round(&mut words, 1, COLUMN);
            quarter_round(&mut words, 2, COLUMN);
            quarter_round(&mut words, 3, COLUMN);
            quarter_round(&mut words, 0, DIAGONAL);
            quarter_round(&mut words, 1, DIAGONAL);
            quarter_round(&mut words, 2, DIAGONAL);
            quarter_round(&mut words, 3, DIAGONAL);
        }
        for (at, out) in self.block.iter_mut().enumerate() {
            *out = words[at & 15].wrapping_add(start[at & 15]);
        }
        self.end = (self.position | 15).wrapping_add(1);
        self.take()
    }

    #[inline]
    fn take(&mut self) -> u32 {
        let index = self.position as usize & 15;
        self.position = self.position.wrapping_add(1);
        self.block[index]
    }
}

const COLUMN: usize = 0;
const DIAGONAL: usize = 1;

#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
fn quarter_round(words: &mut [u32; 16], first: usize, slant: usize) {
    // No closures, which a build for size would call.
    let at = [
        first & 3,
        4 + ((first + slant) & 3),
        8 + ((first + 2 * slant) & 3),
        12 + ((first + 3 * slant) & 3),
    ];
    let (mut a, mut b, mut c, mut d) = (words[at[0]], words[at[1]], words[at[2]], words[at[3]]);
    a = a.wrapping_add(b);
    d = (d ^ a).rotate_left(16);
    c = c.wrapping_add(d);
    b = (b ^ c).rotate_left(12);
    a = a.wrapping_add(b);
    d = (d ^ a).rotate_left(8);
    c = c.wrapping_add(d);
    b = (b ^ c).rotate_left(7);
    (words[at[0]], words[at[1]], words[at[2]], words[at[3]]) = (a, b, c, d);
}

impl RngCore for Rng {
    #[inline]
    fn next_u32(&mut self) -> u32 {
        if self.position == self.end {
            self.fill()
        } else {
            self.take()
        }
    }

    fn next_u64(&mut self) -> u64 {
        rand_core::impls::next_u64_via_u32(self)
    }

    fn fill_bytes(&mut self, bytes: &mut [u8]) {
        for chunk in bytes.chunks_mut(4) {
            for (byte, random) in chunk.iter_mut().zip(self.next_u32().to_le_bytes()) {
                *byte = random;
            }
        }
    }
}

impl SeedableRng for Rng {
    type Seed = [u8; 32];

    fn from_seed(seed: [u8; 32]) -> Self {
        Self::resume(key_of(&seed), 0)
    }
}

impl core::fmt::Debug for Rng {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        formatter.write_str("Rng")
    }
}

pub(crate) fn key_of(seed: &[u8; 32]) -> [u32; 8] {
    let mut key = [0; 8];
    for (word, &bytes) in key.iter_mut().zip(seed.as_chunks().0) {
        *word = u32::from_le_bytes(bytes);
    }
    key
}

/// Two independent numbers, below `first` and below `second`, usually from one word.
///
/// This is Lemire's multiply-and-reject method applied to the product of the bounds, which must
/// fit in 32 bits. It has no bias.
#[inline]
pub(crate) fn below_both(rng: &mut (impl RngCore + ?Sized), first: u32, second: u32) -> (u32, u32) {
    let product = first.wrapping_mul(second);
    loop {
        let one = u64::from(rng.next_u32()) * u64::from(first);
        let two = u64::from(one as u32) * u64::from(second);
        let rest = two as u32;
        if rest >= product || rest >= product.wrapping_neg().checked_rem(product).unwrap_or(0) {
            return ((one >> 32) as u32, (two >> 32) as u32);
        }
    }
}

/// A number below `bound`, or 0 if that is 0.
#[inline]
pub(crate) fn below(rng: &mut (impl RngCore + ?Sized), bound: u32) -> u32 {
    below_both(rng, bound, 1).0
}

/// Fisher and Yates's shuffle, from the last item down, two steps to a word.
#[inline]
pub(crate) fn shuffle<T>(rng: &mut (impl RngCore + ?Sized), mut items: &mut [T]) {
    while items.len() > 1 {
        let count = items.len() as u32;
        let (first, second) = below_both(rng, count, count - 1);
        for chosen in [first, second] {
            let Some((last, rest)) = items.split_last_mut() else {
                return;
            };
            if let Some(other) = rest.get_mut(chosen as usize) {
                core::mem::swap(last, other);
            }
            items = rest;
        }
    }
}
