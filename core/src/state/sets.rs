//! Sets of cards: a bit for each slot, in pairs of words.

use crate::limits;
use crate::pack::format::{extent, rarely};

/// Room for any pack's set.
pub type AnySet = [i32; limits::CARDS / 32];

/// Some of the cards in one *chunk* of a set: the pair of words at `offset`.
#[derive(Clone, Copy)]
pub struct Batch {
    pub offset: usize,
    pub cards: u64,
}

impl Batch {
    #[inline]
    pub fn of(slot: usize) -> Self {
        Self {
            offset: slot / 64 * 2,
            cards: 1 << (slot % 64),
        }
    }

    /// Those of `slots` that belong to the chunk at `offset`.
    #[inline]
    pub fn among(slots: &[u16], offset: usize) -> Self {
        let each = slots.iter().map(|&slot| Self::of(slot.into()));
        let cards = each.fold(0, |all, it| {
            all | if it.offset == offset { it.cards } else { 0 }
        });
        Self { offset, cards }
    }
}

/// The two words at `at` as one number.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn chunk(words: &[i32], at: usize) -> u64 {
    match words.get(extent(at, 2)) {
        Some(&[low, high]) => bytemuck::must_cast([low, high]),
        _ => rarely(),
    }
}

#[inline(always)]
pub fn set_chunk(words: &mut [i32], at: usize, value: u64) {
    if let Some([low, high]) = words.get_mut(extent(at, 2)) {
        [*low, *high] = bytemuck::must_cast(value);
    }
}

/// Calls `visit` with the offset of each chunk of a set. Most sets have one, which costs no loop
/// where there is room for a second copy of `visit`.
#[inline(always)]
pub fn each_chunk(set_words: usize, mut visit: impl FnMut(usize)) {
    if !cfg!(target_os = "none") && set_words == 2 {
        return visit(0);
    }
    let mut offset = 0;
    while offset < set_words {
        visit(offset);
        offset += 2;
    }
}

/// Whether the set that starts at word `at` holds `slot`.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn holds(words: &[i32], at: usize, slot: usize) -> bool {
    chunk(words, at + slot / 64 * 2) >> (slot % 64) & 1 != 0
}

/// Puts `slot` in the set that starts at word `at`, or takes it out.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn put(words: &mut [i32], at: usize, slot: usize, present: bool) {
    let Batch { offset, cards } = Batch::of(slot);
    let old = chunk(words, at + offset);
    set_chunk(
        words,
        at + offset,
        if present { old | cards } else { old & !cards },
    );
}

/// The set of one card.
pub fn only(slot: usize) -> AnySet {
    let mut set = AnySet::default();
    put(&mut set, 0, slot, true);
    set
}

#[inline]
pub fn is_empty(set: &[i32]) -> bool {
    let mut any = 0;
    each_chunk(set.len(), |offset| any |= chunk(set, offset));
    any == 0
}

#[inline]
pub fn has_several(set: &[i32]) -> bool {
    let (mut any, mut more) = (false, false);
    each_chunk(set.len(), |offset| {
        let cards = chunk(set, offset);
        more |= cards & cards.wrapping_sub(1) != 0 || any && cards != 0;
        any |= cards != 0;
    });
    more
}

#[inline]
pub fn count(set: &[i32]) -> usize {
    let mut count = 0;
    each_chunk(set.len(), |offset| count += chunk(set, offset).count_ones());
    count as usize
}

/// The members, lowest slot first. That order must never show to a seat.
#[inline]
pub fn members(set: &[i32]) -> impl Iterator<Item = usize> + Clone {
    members_but(set, 0)
}

/// The same, without some of the first 64 cards.
#[inline]
pub fn members_but(set: &[i32], left_out: u64) -> impl Iterator<Item = usize> + Clone {
    let mut later = set.get(2..).unwrap_or(&[]).as_chunks::<2>().0.iter();
    let (mut rest, mut first) = (chunk(set, 0) & !left_out, 0);
    core::iter::from_fn(move || {
        while rest == 0 {
            (rest, first) = (bytemuck::must_cast(*later.next()?), first + 64);
        }
        let slot = first + rest.trailing_zeros() as usize;
        rest &= rest - 1;
        Some(slot)
    })
}

/// The numbers of the bits that are set.
#[inline]
pub fn bits(mut word: u32) -> impl Iterator<Item = usize> + Clone {
    core::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}
