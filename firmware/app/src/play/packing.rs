//! Leaves the zeros out of a snapshot, which is mostly zeros.
//!
//! Each eight bytes become a mask, with a bit for each that is not zero, and then those bytes.

/// The most that `length` bytes can pack to.
pub const fn most_packed(length: usize) -> usize {
    length + length.div_ceil(8)
}

/// Packs the last `length` bytes of `buffer` to its start, and returns how many bytes they take.
/// The buffer is at least [`most_packed`] long, so that writing never overtakes reading.
pub fn pack(buffer: &mut [u8], length: usize) -> usize {
    let mut written = 0;
    for group in (buffer.len() - length..buffer.len()).step_by(8) {
        let (mask_at, mut mask) = (written, 0);
        written += 1;
        for (bit, at) in (group..buffer.len()).take(8).enumerate() {
            if buffer[at] != 0 {
                buffer[written] = buffer[at];
                (written, mask) = (written + 1, mask | 1 << bit);
            }
        }
        buffer[mask_at] = mask;
    }
    written
}

/// Fills `bytes`, unless `packed` is too short for them.
pub fn unpack(packed: &[u8], bytes: &mut [u8]) -> Option<()> {
    let mut packed = packed.iter().copied();
    for group in bytes.chunks_mut(8) {
        let mask = packed.next()?;
        for (bit, byte) in group.iter_mut().enumerate() {
            *byte = if mask >> bit & 1 == 1 {
                packed.next()?
            } else {
                0
            };
        }
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_bytes_come_back_from_the_least_room() {
        for (length, gap) in (0..40).flat_map(|length| [1, 3, 99].map(|gap| (length, gap))) {
            let bytes: [u8; 40] = core::array::from_fn(|at| ((at + 1) % gap) as u8);
            let (mut buffer, mut back) = ([9; most_packed(40)], [9; 40]);
            let (buffer, back) = (&mut buffer[..most_packed(length)], &mut back[..length]);
            buffer[most_packed(length) - length..].copy_from_slice(&bytes[..length]);
            let size = pack(buffer, length);
            assert_eq!(unpack(&buffer[..size], back), Some(()));
            assert_eq!(back, &bytes[..length]);
            assert!(length == 0 || unpack(&buffer[..size - 1], back).is_none());
        }
    }
}
