//! Room for recursion.
//!
//! The language limits how deeply source may nest, but its expansions nest far deeper than an
//! ordinary thread's stack allows. So each function that recurses over code calls [`with_room`].

/// More than an unoptimised build uses from one call of [`with_room`] to the next.
const NEEDED_BYTES: usize = 192 << 10;
const SEGMENT_BYTES: usize = 2 << 20;

/// Runs `work`, on a further stack from the heap if little of this one is left.
#[inline]
pub fn with_room<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(NEEDED_BYTES, SEGMENT_BYTES, work)
}
