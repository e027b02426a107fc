//! Cards and places.
//!
//! A card is a *slot*: a number that it keeps from when it is made until it is destroyed. Slots are
//! given out in order, so the number would betray the face, and no seat may learn it; views use
//! [handles](super::handles) instead.
//!
//! Where a card lies is kept three ways, each for a question that has to be quick:
//!
//! | Part | Answers |
//! |---|---|
//! | The card's own word | Where is this card? It also has the face, and the *home* that it was made in. |
//! | The order, and its bounds | Which card is on top, or third? All places share one list, each from the bottom up. |
//! | A [set](super::sets) for each place | Which of these cards lie there? |
//!
//! `Block::card`, `seat` and `place` turn a word from a register into an index, or a fault. The other
//! methods take such indices.

use core::ops::Range;

use super::events::kind;
use super::sets::{self, Batch, chunk, each_chunk, holds, only, put};
use super::{Block, BlockMut, flag};
use crate::FaultKind;
use crate::pack::NONE;
use crate::pack::format::{SHARED, rarely, slide, span_mut, zone_flags};

/// The state of a slot that holds no card.
pub const FREE: i32 = -1;

/// A card's face, place and home in one word.
#[derive(Clone, Copy)]
pub struct CardState(pub i32);

impl CardState {
    pub fn new(face: u16, place: usize, home: usize) -> Self {
        Self((u32::from(face) | (place as u32) << 16 | (home as u32) << 24) as i32)
    }

    #[inline]
    pub fn moved_to(self, place: usize) -> Self {
        Self::new(self.face(), place, self.home())
    }

    pub fn face(self) -> u16 {
        self.0 as u16
    }

    pub fn place(self) -> usize {
        usize::from((self.0 >> 16) as u8)
    }

    pub fn home(self) -> usize {
        usize::from((self.0 >> 24) as u8)
    }
}

impl<'a> Block<'a> {
    /// The slot that a word names.
    #[inline]
    pub fn card(self, word: i32) -> Result<usize, FaultKind> {
        let slot = word as u32 as usize;
        let exists = slot < self.layout.capacity && self.card_state(slot).0 != FREE;
        if exists {
            Ok(slot)
        } else {
            Err(FaultKind::NoSuchCard)
        }
    }

    #[inline]
    pub fn seat(self, word: i32) -> Result<usize, FaultKind> {
        let seat = word as u32 as usize;
        if seat < self.layout.seats {
            Ok(seat)
        } else {
            Err(FaultKind::NoSuchSeat)
        }
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn place(self, word: i32) -> Result<usize, FaultKind> {
        let (place, tables) = (word as u32 as usize, &self.rules.tables);
        let seat = tables.place(place).seat();
        let exists = place < tables.places.len()
            && (seat == SHARED || usize::from(seat) < self.layout.seats);
        if exists {
            Ok(place)
        } else {
            Err(FaultKind::NoSuchPlace)
        }
    }

    #[inline]
    pub fn face(self, word: i32) -> Result<u16, FaultKind> {
        let exists = (word as u32) < self.rules.tables.header.faces().into();
        if exists {
            Ok(word as u16)
        } else {
            Err(FaultKind::NoSuchFace)
        }
    }

    #[inline]
    pub fn card_state(self, slot: usize) -> CardState {
        CardState(self.word(self.layout.cards + slot))
    }

    #[inline]
    pub fn is_face_up(self, slot: usize) -> bool {
        holds(self.words, self.layout.face_up, slot)
    }

    /// Those of the first 64 cards that are known to have their slots' numbers as their faces. A
    /// pack of cards that was made in order stays so until faces are changed or dealt again. Masks
    /// of faces are then masks of cards, and a set need not be walked.
    #[inline]
    pub fn slots_as_faces(self) -> u64 {
        let others = u64::MAX.unbounded_shl(self.rules.tables.header.faces().into());
        match self.has_flag(flag::SLOTS_ARE_FACES) {
            true => chunk(self.words, self.layout.live) & !others,
            false => 0,
        }
    }

    /// Where the set of a place's cards starts.
    #[inline]
    pub fn mask(self, place: usize) -> usize {
        self.layout.masks + place * self.layout.set_words
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn bounds(self, place: usize) -> Range<usize> {
        self.half(self.layout.bounds, place)..self.half(self.layout.bounds, place + 1)
    }

    /// Every card, in zone order.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn order(self) -> &'a [u16] {
        let count = self.half(self.layout.bounds, self.rules.tables.places.len());
        let all = self.halves(self.layout.order, self.layout.capacity);
        &all[..count.min(all.len())]
    }

    /// A place's cards, from the bottom up.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn cards_in(self, place: usize) -> &'a [u16] {
        self.halves(self.layout.order, self.layout.capacity)
            .get(self.bounds(place))
            .unwrap_or_else(rarely)
    }

    /// A card's position in its place.
    #[inline]
    pub fn position(self, slot: usize) -> usize {
        let mut cards = self.cards_in(self.card_state(slot).place());
        let is_it = |other: &u16| *other == slot as u16;
        // A test of eight at once, with no branch among them, is one vector instruction.
        while let Some((below, top)) = cards.split_last_chunk::<8>()
            && !top.iter().fold(false, |any, other| any | is_it(other))
        {
            cards = below;
        }
        cards.iter().rposition(is_it).unwrap_or(0)
    }

    /// Where the first place that has a card of `set` starts in the order. Skipping the others
    /// saves walking a whole deck.
    #[cfg_attr(not(any(target_os = "none", target_family = "wasm")), inline(always))]
    pub fn start_of(self, set: &[i32]) -> usize {
        let (mut place, mut shared) = (0, 0);
        while place < self.rules.tables.places.len() {
            each_chunk(
                set.len(),
                #[inline(always)]
                |offset| {
                    shared |= chunk(set, offset) & chunk(self.words, self.mask(place) + offset)
                },
            );
            if shared != 0 {
                break;
            }
            place += 1;
        }
        self.half(self.layout.bounds, place)
    }

    /// The first card of `set` from position `from` on in zone order, and the position after it.
    #[cfg_attr(not(any(target_os = "none", target_family = "wasm")), inline(always))]
    pub fn next_of(self, set: &[i32], from: usize) -> Option<(usize, usize)> {
        let from = if from == 0 { self.start_of(set) } else { from };
        let rest = self.order().get(from..)?;
        let found = rest.iter().position(|&slot| holds(set, 0, slot.into()))?;
        Some(((*rest.get(found)?).into(), from + found + 1))
    }

    /// The first card of `set` in zone order. A set of one needs no search.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn first_of(self, set: &[i32]) -> Option<usize> {
        match sets::has_several(set) {
            true => self.next_of(set, 0).map(|(slot, _)| slot),
            false => self.card(sets::members(set).next()? as i32).ok(),
        }
    }

    /// The card of `set` that has `skip` others before it in zone order.
    #[inline(never)]
    pub fn nth_of(self, set: &[i32], mut skip: usize) -> Option<usize> {
        for place in 0..self.rules.tables.places.len() {
            let mut here = 0;
            each_chunk(set.len(), |offset| {
                here += (chunk(set, offset) & chunk(self.words, self.mask(place) + offset))
                    .count_ones() as usize
            });
            if skip >= here {
                skip -= here;
                continue;
            }
            let mut cards = self.cards_in(place).iter().map(|&slot| usize::from(slot));
            let mut wanted = skip + 1;
            let mut is_next = |held: bool| {
                wanted -= usize::from(held);
                wanted == 0
            };
            return cards.find(|&slot| is_next(holds(set, 0, slot)));
        }
        None
    }

    /// The cards of `set` in zone order.
    pub fn in_order(self, set: &'a [i32]) -> impl Iterator<Item = usize> + Clone {
        let rest = self.order().get(self.start_of(set)..).unwrap_or(&[]);
        let slots = rest.iter().map(|&slot| usize::from(slot));
        slots
            .filter(move |&slot| holds(set, 0, slot))
            .take(sets::count(set))
    }

    /// The lowest free slot, with the free ones that follow it in its chunk: up to `most` in all.
    #[inline]
    fn free_run(self, most: usize) -> Result<(Range<usize>, Batch), FaultKind> {
        let live = |offset| chunk(self.words, self.layout.live + offset);
        let mut offsets = (0..self.layout.set_words / 2).map(|index| 2 * index);
        let offset = offsets.find(|&offset| live(offset) != u64::MAX);
        let offset = offset.ok_or(FaultKind::TooManyCards)?;
        let bit = live(offset).trailing_ones() as usize % 64;
        let count = ((live(offset) >> bit).trailing_zeros() as usize)
            .min(64 - bit)
            .min(most);
        let (first, cards) = (32 * offset + bit, u64::MAX >> ((64 - count) % 64) << bit);
        Ok((first..first + count, Batch { offset, cards }))
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn has_room(self, place: usize, more: usize) -> Result<(), FaultKind> {
        let capacity = usize::from(self.rules.tables.place(place).capacity());
        let fits = capacity == 0 || self.bounds(place).len() + more <= capacity;
        if fits {
            Ok(())
        } else {
            Err(FaultKind::ZoneFull)
        }
    }
}

impl BlockMut<'_> {
    #[inline]
    pub(super) fn order_mut(&mut self) -> &mut [u16] {
        self.halves_mut(self.layout.order, self.layout.capacity)
    }

    /// Adds `change` to the bounds that lie after a place's start.
    #[inline]
    fn shift_bounds(&mut self, place: usize, change: i16) {
        let bounds = self.halves_mut(self.layout.bounds, self.rules.tables.places.len() + 1);
        for bound in bounds.iter_mut().skip(place + 1) {
            *bound = bound.wrapping_add_signed(change);
        }
    }

    /// Takes the card at `from` in the order to `to`, closing the gap.
    #[inline]
    pub(crate) fn reorder(&mut self, from: usize, to: usize) {
        let Some(run) = self.order_mut().get_mut(from.min(to)..from.max(to) + 1) else {
            return;
        };
        let [first, .., last] = *run else { return };
        slide(run, 1, from > to);
        if let [bottom, .., top] = run {
            if from < to {
                *top = first
            } else {
                *bottom = last
            }
        }
    }

    /// Makes `count` cards on top of `place`, with faces counting up. Returns the last slot.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn add_cards(
        &mut self,
        place: usize,
        first_face: u16,
        count: usize,
    ) -> Result<usize, FaultKind> {
        let (layout, block) = (self.layout, self.read());
        let (end, total, mask) = (
            block.bounds(place).end,
            block.order().len(),
            block.mask(place),
        );
        if count > layout.capacity.saturating_sub(total) {
            return Err(FaultKind::TooManyCards);
        }
        block.face(i32::from(first_face) + count as i32 - 1)?;
        block.has_room(place, count)?;
        if let Some(after) = self
            .order_mut()
            .get_mut(end..total + count)
            .filter(|_| end < total)
        {
            slide(after, count, true);
        }
        self.shift_bounds(place, count as i16);
        let flags = self.rules.tables.place(place).flags();
        if total == 0 {
            self.start_pools(place as u8);
        }
        self.note_new_faces(first_face.into(), count, total);
        let first_handle = self.issue_handles(count)?;
        let (mut made, mut slot) = (0, 0);
        while made < count {
            let (slots, batch) = self.read().free_run(count - made)?;
            let (face, faces) = (first_face + made as u16, self.rules.tables.header.faces());
            if slots.start != face.into() && slots.start < faces.into() {
                self.lower_flag(flag::SLOTS_ARE_FACES);
            }
            let first = CardState::new(face, place, place).0;
            let count_up = |words: &mut [i32], first: i32| {
                (words.iter_mut().zip(0..))
                    .for_each(|(word, more)| *word = first.wrapping_add(more))
            };
            count_up(
                self.span_mut(layout.cards + slots.start, slots.len()),
                first,
            );
            let handles = self.span_mut(layout.handles + slots.start, slots.len());
            count_up(handles, first_handle + made as i32);
            let positions = span_mut(self.order_mut(), end + made, slots.len());
            (positions.iter_mut().zip(slots.clone())).for_each(|(at, slot)| *at = slot as u16);
            self.set_pool(slots.start, slots.len(), place as u8);
            self.change(layout.live + batch.offset, batch.cards, 0);
            self.change(mask + batch.offset, batch.cards, 0);
            self.arrive(batch, place, flags & zone_flags::FACE_UP != 0);
            (made, slot) = (made + slots.len(), slots.end - 1);
            if self.rules.sizes.entry_words[2] != 0 {
                for slot in slots {
                    self.reset_card_entries(slot);
                    self.set_card_veil(slot, false);
                }
            }
        }
        self.note_unseen_change(slot);
        let made = self.begin_event(slot);
        self.card_event(kind::ADDED, slot, place, made, NONE)?;
        Ok(slot)
    }

    /// Looks out for twins, as `count` cards with faces counting up join `total` others.
    #[inline]
    fn note_new_faces(&mut self, first: i32, count: usize, total: usize) {
        let (layout, faces) = (self.layout, first..first + count as i32);
        let next = if total == 0 {
            0
        } else {
            self.word(layout.next_face)
        };
        self.set(layout.next_face, next.max(faces.end));
        if first < next && !self.read().has_flag(flag::TWINS) {
            let mut records = self.read().span(layout.cards, layout.capacity).iter();
            if records.any(|&word| word != FREE && faces.contains(&CardState(word).face().into())) {
                self.raise_flag(flag::TWINS);
            }
        }
    }

    pub fn destroy(&mut self, slot: usize) -> Result<(), FaultKind> {
        let (layout, block) = (self.layout, self.read());
        let place = block.card_state(slot).place();
        let (from, total, mask) = (
            block.bounds(place).start + block.position(slot),
            block.order().len(),
            block.mask(place),
        );
        let before = self.begin_event(slot);
        self.card_event(kind::DESTROYED, slot, place, before, NONE)?;
        self.note_unseen_change(slot);
        self.give_up(slot)?;
        if self.read().has_chain() {
            self.lose_track(&|_, other| other == slot);
        }
        self.reorder(from, total.saturating_sub(1));
        self.shift_bounds(place, -1);
        self.lose(u32::MAX, &only(slot), false);
        for set in [layout.live, layout.face_up, mask] {
            put(self.words_mut(), set, slot, false);
        }
        self.set(layout.cards + slot, FREE);
        self.set_alias(slot, 0, 0);
        self.set(layout.handles + slot, 0);
        self.forget_card(slot);
        Ok(())
    }

    pub fn set_face(&mut self, slot: usize, face: u16) -> Result<(), FaultKind> {
        let record = self.read().card_state(slot);
        let before = self.begin_event(slot);
        self.note_unseen_change(slot);
        self.give_up(slot)?;
        self.set(
            self.layout.cards + slot,
            CardState::new(face, record.place(), record.home()).0,
        );
        self.raise_flag(flag::TWINS);
        self.lower_flag(flag::SLOTS_ARE_FACES);
        self.forget_unless_visible(slot);
        self.card_event(
            kind::CHANGED,
            slot,
            record.place(),
            before,
            record.face().into(),
        )
    }

    pub fn swap_faces(&mut self, one: usize, other: usize) {
        let (first, second) = (self.read().card_state(one), self.read().card_state(other));
        self.lower_flag(flag::SLOTS_ARE_FACES);
        self.set(
            self.layout.cards + one,
            CardState::new(second.face(), first.place(), first.home()).0,
        );
        self.set(
            self.layout.cards + other,
            CardState::new(first.face(), second.place(), second.home()).0,
        );
    }
}
