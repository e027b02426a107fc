//! Short cuts for moving and turning cards when no host, chain or `intercept` watches each move.
//! They leave just the words that the ordinary way would.

use super::cards::Record;
use super::handles::{give_alias, has_aliases_left};
use super::sets::{chunk, each_chunk, set_chunk};
use super::{Block, BlockMut, Layout, flag, header};
use crate::FAVOUR_SPEED;
use crate::pack::format::{PlaceRecord, SHARED, present, slide, zone_flags};
use crate::pack::move_flags;

/// The most cards that move at once. More go one by one until so many are left.
const MOST_AT_ONCE: usize = 64;

/// Some of the cards in one chunk of a set.
#[derive(Clone, Copy)]
struct Batch {
    offset: usize,
    cards: u64,
}

impl Batch {
    #[inline(always)]
    fn of(slot: usize) -> Self {
        Self {
            offset: slot / 64 * 2,
            cards: 1 << (slot % 64),
        }
    }

    /// Puts them in the set at word `set`, or takes them out. Returns those that it lacked.
    #[inline(always)]
    fn put(self, words: &mut [i32], set: usize, is_in: bool) -> Self {
        let old = chunk(words, set + self.offset);
        let new = if is_in {
            old | self.cards
        } else {
            old & !self.cards
        };
        set_chunk(words, set + self.offset, new);
        Self {
            cards: self.cards & !old,
            ..self
        }
    }

    #[inline(always)]
    fn count_as_revealed(self, words: &mut [i32]) {
        if self.cards != 0
            && let Some(reveals) = words.get_mut(header::REVEALS)
        {
            *reveals = reveals.wrapping_add(self.cards.count_ones() as i32);
        }
    }

    #[inline(always)]
    fn lay(self, words: &mut [i32], layout: &Layout, face_up: bool) {
        if face_up {
            self.put(words, layout.face_up, true);
            self.put(words, layout.seen_by_all, true)
                .count_as_revealed(words);
        } else {
            self.put(words, layout.face_up, false);
        }
        if words.get(header::ANY_SHOWN) != Some(&0) {
            self.stop_showing(words, layout);
        }
    }

    #[inline(never)]
    fn stop_showing(self, words: &mut [i32], layout: &Layout) {
        for seat in 0..layout.seats {
            self.put(words, layout.shown + seat * layout.set_words, false);
        }
    }

    /// Changes every set for a move between places.
    #[inline(always)]
    fn carry(
        self,
        words: &mut [i32],
        layout: &Layout,
        [from, to]: [usize; 2],
        place: PlaceRecord<'_>,
    ) {
        self.put(words, layout.masks + from * layout.set_words, false);
        self.put(words, layout.masks + to * layout.set_words, true);
        self.lay(words, layout, place.flags() & zone_flags::FACE_UP != 0);
        if place.flags() & zone_flags::OWNER_SEES != 0 && place.seat() != SHARED {
            let seen = layout.seen + usize::from(place.seat()) * layout.set_words;
            let mut learnt = self.put(words, seen, true);
            learnt.cards &= !chunk(words, layout.seen_by_all + self.offset);
            learnt.count_as_revealed(words);
        }
    }
}

/// The order, and the bounds that follow it.
#[inline(always)]
fn order_and_bounds<'w>(
    words: &'w mut [i32],
    layout: &Layout,
) -> Option<(&'w mut [u16], &'w mut [u16])> {
    let (before, bounds) = words.split_at_mut_checked(layout.bounds)?;
    let order = before.get_mut(layout.order..)?;
    Some((
        bytemuck::must_cast_slice_mut(order),
        bytemuck::must_cast_slice_mut(bounds),
    ))
}

/// Where a place starts and ends in the order.
#[inline(always)]
fn ends(bounds: &[u16], place: usize) -> Option<[usize; 2]> {
    Some(bounds.get(place..)?.first_chunk()?.map(usize::from))
}

/// Where in the order `count` cards would go on top of `to`, if it has room.
#[inline(always)]
fn top_of(bounds: &[u16], to: usize, place: PlaceRecord<'_>, count: usize) -> Option<usize> {
    let ([start, end], capacity) = (ends(bounds, to)?, usize::from(place.capacity()));
    (capacity == 0 || end + count <= start + capacity).then_some(end)
}

#[inline(always)]
fn move_bounds(bounds: &mut [u16], [from, to]: [usize; 2], count: u16) {
    let change = if from < to {
        count.wrapping_neg()
    } else {
        count
    };
    for bound in bounds
        .get_mut(from.min(to) + 1..from.max(to) + 1)
        .unwrap_or(&mut [])
    {
        *bound = bound.wrapping_add(change);
    }
}

#[inline(always)]
fn set_place(records: &mut [i32], slot: usize, to: usize) {
    if let Some(word) = records.get_mut(slot) {
        *word = Record(*word).moved_to(to).0;
    }
}

/// Gives `None`, with nothing changed, if the ordinary way has a fault to report.
#[inline]
fn move_one(
    words: &mut [i32],
    layout: &Layout,
    slot: usize,
    to: usize,
    place: PlaceRecord<'_>,
) -> Option<()> {
    let from = Record(*words.get(layout.cards + slot)?).place();
    let (order, bounds) = order_and_bounds(words, layout)?;
    let ([start, end], gap) = (ends(bounds, from)?, top_of(bounds, to, place, 1)?);
    let old = start
        + order
            .get(start..end)?
            .iter()
            .rposition(|&other| usize::from(other) == slot)?;
    if old < gap {
        let run = order.get_mut(old..gap)?;
        slide(run, 1, false);
        *run.last_mut()? = slot as u16;
    } else {
        let run = order.get_mut(gap..old + 1)?;
        slide(run, 1, true);
        *run.first_mut()? = slot as u16;
    }
    move_bounds(bounds, [from, to], 1);
    set_place(words, layout.cards + slot, to);
    Batch::of(slot).carry(words, layout, [from, to], place);
    Some(())
}

/// As `move_one`, for all the cards of a place, which it takes out of `set`.
#[inline(never)]
fn move_all(
    words: &mut [i32],
    layout: &Layout,
    set: &mut [i32],
    [from, to]: [usize; 2],
    place: PlaceRecord<'_>,
) -> Option<()> {
    let (records, rest) = words.split_at_mut_checked(layout.order)?;
    let (order, bounds) = rest.split_at_mut_checked(layout.bounds.checked_sub(layout.order)?)?;
    let order: &mut [u16] = bytemuck::must_cast_slice_mut(order);
    let bounds: &mut [u16] = bytemuck::must_cast_slice_mut(bounds);
    let [start, end] = ends(bounds, from)?;
    let mut room = [0; MOST_AT_ONCE];
    let moved = room.get_mut(..end.checked_sub(start)?)?;
    let (gap, count) = (top_of(bounds, to, place, moved.len())?, moved.len());
    for (kept, &slot) in moved.iter_mut().zip(order.get(start..end)?) {
        *kept = slot;
    }
    let run = order.get_mut(start.min(gap)..end.max(gap))?;
    slide(run, count, to < from);
    let first = if to < from {
        0
    } else {
        run.len().saturating_sub(count)
    };
    for (position, &slot) in run.iter_mut().skip(first).zip(&*moved) {
        *position = slot;
        set_place(records, layout.cards + usize::from(slot), to);
    }
    move_bounds(bounds, [from, to], count as u16);
    each_chunk(layout.set_words, |offset| {
        let cards = chunk(words, layout.masks + from * layout.set_words + offset);
        if cards != 0 {
            let batch = Batch { offset, cards };
            batch.carry(words, layout, [from, to], place);
            batch.put(set, 0, false);
        }
    });
    Some(())
}

impl Block<'_> {
    /// The first card of `set` in zone order. A set of one needs no search.
    #[inline]
    pub fn first_of(self, set: &[i32]) -> Option<usize> {
        if FAVOUR_SPEED {
            let (mut only, mut has_more) = (None, false);
            each_chunk(set.len(), |offset| {
                let cards = chunk(set, offset);
                if cards != 0 {
                    has_more |= only.is_some() || cards & (cards - 1) != 0;
                    only = Some(offset as i32 * 32 + cards.trailing_zeros() as i32);
                }
            });
            if !has_more {
                return self.card(only?).ok();
            }
        }
        self.next_of(set, 0).map(|(slot, _)| slot)
    }
}

impl BlockMut<'_> {
    /// Whether moves with these flags may take a short cut.
    #[inline(always)]
    fn is_unwatched(&self, flags: u16) -> bool {
        FAVOUR_SPEED
            && flags & !(move_flags::CAUSE | move_flags::ANY_ORDER) == 0
            && !self.events
            && !self.read().has_chain()
            && present(self.rules.tables.header.intercept()).is_none()
    }

    /// Turns a card in a game with events off, if it can take the short cut, and says whether it did.
    #[inline(always)]
    pub fn turn_unwatched(&mut self, slot: usize, face_up: bool) -> bool {
        let layout = self.layout;
        if layout.alias_words != 0 && face_up && !self.prepare_turn(slot) {
            return false;
        }
        Batch::of(slot).lay(self.words_mut(), layout, face_up);
        true
    }

    /// Gives a card that is about to be turned up in a hand its alias, unless there is more to do.
    #[inline(never)]
    fn prepare_turn(&mut self, slot: usize) -> bool {
        let (block, layout, place) = (self.read(), self.layout, self.read().record(slot).place());
        if block.is_hand(place) && !block.is_face_up(slot) {
            if !self.are_hands_plain() || block.has_chain() {
                return false;
            }
            let keepers = block.seers_of(place, false);
            give_alias(self.words_mut(), layout, slot, keepers);
        }
        true
    }

    /// Moves a card to the top of a place if it can take the short cut, and says whether it did.
    #[inline(never)]
    pub fn move_unwatched(&mut self, card: i32, to: i32, flags: u16) -> bool {
        let (block, layout) = (self.read(), self.layout);
        let (true, Ok(slot), Ok(to)) =
            (self.is_unwatched(flags), block.card(card), block.place(to))
        else {
            return false;
        };
        let (from, place) = (block.record(slot).place(), self.rules.tables.place(to));
        if block.is_hand(from) && !self.leave_hand(slot, [from, to], place) {
            return false;
        }
        move_one(self.words_mut(), layout, slot, to, place).is_some()
    }

    /// Whether a card can leave a hand with no twin, pool or showing to think of.
    #[inline(always)]
    fn are_hands_plain(&self) -> bool {
        let block = self.read();
        block.word(header::FLAGS) & (flag::TWINS | flag::SEVERAL_POOLS)
            | block.word(header::ANY_SHOWN)
            == 0
            && has_aliases_left(block.words, self.layout)
    }

    /// Does what watchers need before a card moves out of a hand, unless the move will fault.
    #[inline(always)]
    fn leave_hand(&mut self, slot: usize, [from, to]: [usize; 2], place: PlaceRecord<'_>) -> bool {
        let (block, layout) = (self.read(), self.layout);
        let face_up = place.flags() & zone_flags::FACE_UP != 0;
        if from == to || place.capacity() != 0 && block.has_room(to, 1).is_err() {
            return false;
        }
        if !self.are_hands_plain()
            || block.is_face_up(slot)
            || !face_up && self.has_more_to_lose(from)
        {
            return self
                .take_from_hand(slot, block.seers_of(to, face_up))
                .is_ok();
        }
        let keepers = block.seers_of(from, false);
        give_alias(self.words_mut(), layout, slot, keepers);
        true
    }

    /// Whether more than its handle is lost when a card leaves a hand face down.
    #[inline(never)]
    fn has_more_to_lose(&self, hand: usize) -> bool {
        self.layout.veils != self.layout.globals || self.read().is_remembered_into(hand)
    }

    /// As `leave_hand`, for all its cards. It does nothing unless only their handles are lost.
    #[inline(never)]
    fn leave_whole_hand(&mut self, [from, to]: [usize; 2], place: PlaceRecord<'_>) -> bool {
        let (block, layout) = (self.read(), self.layout);
        let (cards, keepers) = (block.bounds(from), block.seers_of(from, false));
        if !self.are_hands_plain()
            || cards.len() > MOST_AT_ONCE
            || block.has_room(to, cards.len()).is_err()
            || place.flags() & zone_flags::FACE_UP == 0 && self.has_more_to_lose(from)
        {
            return false;
        }
        for position in cards {
            let slot = self.read().half(layout.order, position);
            if !self.read().is_face_up(slot) {
                give_alias(self.words_mut(), layout, slot, keepers);
            }
        }
        true
    }

    /// If `set` holds all of `slot`'s place, moves that place's cards at once and takes them out
    /// of `set`. Says whether it did.
    #[inline]
    pub fn move_whole_place(
        &mut self,
        set: &mut [i32],
        slot: usize,
        to: usize,
        flags: u16,
    ) -> bool {
        let (block, layout, place) = (self.read(), self.layout, self.rules.tables.place(to));
        let (from, mut left) = (block.record(slot).place(), 0);
        each_chunk(set.len(), |offset| {
            left |= chunk(block.words, block.mask(from) + offset) & !chunk(set, offset)
        });
        self.is_unwatched(flags)
            && left == 0
            && from != to
            && (!block.is_hand(from) || self.leave_whole_hand([from, to], place))
            && move_all(self.words_mut(), layout, set, [from, to], place).is_some()
    }
}
