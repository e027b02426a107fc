//! A short cut for making cards. It gives just what one card after another would.

use core::ops::Range;

use super::cards::Record;
use super::sets::{chunk, each_chunk, set_chunk};
use super::{BlockMut, header};
use crate::pack::format::zone_flags;

impl BlockMut<'_> {
    /// If no card has ever been destroyed or shuffled and nobody sees `place`, fills the next free
    /// slots with `count` cards at once. Room has been made in the order at `later.start`, and
    /// `later.end` cards exist. Says whether it did.
    pub(super) fn add_fresh_run(
        &mut self,
        place: usize,
        first_face: u16,
        count: usize,
        later: Range<usize>,
    ) -> bool {
        let (layout, first, mask) = (self.layout, later.end, self.read().mask(place));
        let is_seen = self.rules.tables.place(place).flags()
            & (zone_flags::FACE_UP | zone_flags::OWNER_SEES)
            != 0;
        if is_seen
            || self.events
            || self.rules.sizes.entry_words[2] != 0
            || self.word(header::LAST_HANDLE) != first as i32
        {
            return false;
        }
        for (record, face) in self
            .span_mut(layout.cards + first, count)
            .iter_mut()
            .zip(Record::new(first_face, place, place).0..)
        {
            *record = face;
        }
        for (handle, number) in self
            .span_mut(layout.handles + first, count)
            .iter_mut()
            .zip(first as i32 + 1..)
        {
            *handle = number;
        }
        for (position, slot) in self
            .order_mut()
            .iter_mut()
            .skip(later.start)
            .take(count)
            .zip(first as u16..)
        {
            *position = slot;
        }
        self.set(header::LAST_HANDLE, (first + count) as i32);
        let words = self.words_mut();
        each_chunk(layout.set_words, |offset| {
            let below = |slot: usize| {
                !u64::MAX
                    .checked_shl(slot.saturating_sub(32 * offset) as u32)
                    .unwrap_or(0)
            };
            for set in [layout.live + offset, mask + offset] {
                set_chunk(
                    words,
                    set,
                    chunk(words, set) | below(first + count) & !below(first),
                );
            }
        });
        true
    }
}
