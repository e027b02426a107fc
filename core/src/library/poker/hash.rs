//! A perfect hash of the ranks of seven cards, shared by the fast evaluator and the build script.
//!
//! A hand's key is the wrapping sum of its ranks' keys. The key's high bits choose a bucket, and
//! the bucket's offset, found by the build script, moves its low bits to a slot of their own.

/// By card number divided by four. The numbers are arbitrary, except that no two hands may agree
/// in both bucket and low bits, which the build script checks.
pub const RANK_KEYS: [u32; 13] = [
    0x9e37_79b1,
    0xaf75_b62f,
    0x8bf5_9384,
    0x4c81_07bf,
    0xea41_15ad,
    0x152d_c87f,
    0x2258_5ee4,
    0xe367_e814,
    0xc0d8_e86b,
    0x6330_39ba,
    0x41a4_efba,
    0x7c63_2f03,
    0x2357_4c35,
];

pub const BUCKETS: usize = 1 << 13;
pub const SLOTS: usize = 1 << 16;
/// The number of sets of ranks that one suit can hold.
pub const RANK_SETS: usize = 1 << 13;

#[inline]
pub fn bucket(key: u32) -> usize {
    (key >> (u32::BITS - BUCKETS.ilog2())) as usize
}

#[inline]
pub fn slot(key: u32, offset: u16) -> usize {
    usize::from((key as u16).wrapping_add(offset))
}
