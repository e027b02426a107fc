//! Moving cards.
//!
//! Every move is a [`relocate`](BlockMut::relocate) of some neighbours in the order. An event, a
//! chain or an `intercept` has to hear of each card, and what a hand's watchers lose depends on
//! what it still holds, so then the cards go one at a time, as they do on a microcontroller to
//! save its flash. Either way the game ends up the same.

use super::BlockMut;
use super::cards::CardState;
use super::events::kind;
use super::sets::{Batch, chunk, each_chunk, is_empty, put, set_chunk};
use crate::FaultKind;
use crate::fault::Trap;
use crate::pack::format::{copy, present, slide, span};
use crate::pack::move_flags;

/// The most cards that move together.
const MOST_TOGETHER: usize = 64;

impl BlockMut<'_> {
    /// Moves a card to the top of a place, unless `flags` say otherwise.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn move_card(
        &mut self,
        slot: usize,
        to: usize,
        flags: u16,
        cause: i32,
    ) -> Result<(), Trap> {
        match self.hears_of_moves() {
            true => self.reborrow().move_and_tell(slot, to, flags, cause),
            false => Ok(self.move_one(slot, to, flags)?),
        }
    }

    /// Moves the next cards of `set`, at least one, and takes them out of it. Says
    /// whether they were the last.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn move_some(
        &mut self,
        set: &mut [i32],
        to: usize,
        flags: u16,
        cause: i32,
    ) -> Result<bool, Trap> {
        let block = self.read();
        let Some(slot) = block.first_of(set) else {
            return Ok(true);
        };
        let from = block.card_state(slot).place();
        let (mask, count) = (block.mask(from), block.bounds(from).len());
        if flags & move_flags::BOTTOM == 0 && self.may_go_together(from, to, count) {
            let mut left_behind = 0;
            each_chunk(set.len(), |at| {
                left_behind |= chunk(block.words, mask + at) & !chunk(set, at)
            });
            if left_behind == 0 {
                each_chunk(set.len(), |at| {
                    set_chunk(set, at, chunk(set, at) & !chunk(block.words, mask + at))
                });
                let mut room = [0; MOST_TOGETHER];
                copy(&mut room, block.cards_in(from));
                self.move_top(span(&room, 0, count), [from, to], flags);
                return Ok(is_empty(set));
            }
        }
        let slot = block.next_to_move(set, slot, to, flags).unwrap_or(slot);
        put(set, 0, slot, false);
        self.move_card(slot, to, flags, cause)?;
        Ok(is_empty(set))
    }

    /// The [primitive](crate::pack::Native::Draw) that draws cards, the top one first. Its
    /// registers are those drawn so far, the deck, where to, how many are left, and the cause.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn draw_some(&mut self, registers: &mut [i32]) -> Result<(), Trap> {
        let Some((drawn, [from, to, left, cause, ..])) =
            registers.split_at_mut_checked(self.layout.set_words)
        else {
            return Ok(());
        };
        let block = self.read();
        let cards = block.cards_in(block.place(*from)?);
        let count = usize::try_from(*left).unwrap_or(0).min(cards.len());
        if count == 0 {
            *left = 0;
            return Ok(());
        }
        let (from, to) = (*from as usize, block.place(*to)?);
        if self.may_go_together(from, to, count) {
            let mut room = [0; MOST_TOGETHER];
            for (next, &slot) in room.iter_mut().zip(cards.iter().rev()).take(count) {
                *next = slot;
                put(drawn, 0, slot.into(), true);
            }
            *left = 0;
            self.move_top(span(&room, 0, count), [from, to], 0);
            return Ok(());
        }
        let next = block.next_drawn(from).ok_or(FaultKind::NoSuchCard)?;
        put(drawn, 0, next, true);
        *left -= 1;
        self.move_card(next, to, 0, *cause)
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn hears_of_moves(&self) -> bool {
        self.events
            || self.read().has_chain()
            || present(self.rules.tables.header.intercept()).is_some()
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn may_go_together(&self, from: usize, to: usize, count: usize) -> bool {
        !cfg!(target_os = "none")
            && !self.hears_of_moves()
            && !self.read().is_hand(from)
            && from != to
            && (2..=MOST_TOGETHER).contains(&count)
            && self.read().has_room(to, count).is_ok()
    }

    #[inline(never)]
    fn move_and_tell(
        &mut self,
        slot: usize,
        mut to: usize,
        flags: u16,
        cause: i32,
    ) -> Result<(), Trap> {
        let block = self.read();
        if let Some(intercept) = present(self.rules.tables.header.intercept()) {
            let mut place = [0];
            block.evaluate(intercept, &[slot as i32, to as i32, cause], &mut place)?;
            to = block.place(place[0])?;
        }
        let (from, was_face_up) = (block.card_state(slot).place(), block.is_face_up(slot));
        let before = self.begin_event(slot);
        self.outlined().move_one(slot, to, flags)?;
        if self.read().has_chain() {
            self.chain_move(slot, from, was_face_up, cause)?;
        }
        Ok(self.card_event(kind::MOVED, slot, from, before, cause)?)
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn move_one(&mut self, slot: usize, to: usize, flags: u16) -> Result<(), FaultKind> {
        let (block, face_up) = (self.read(), self.read().lands_face_up(to, flags));
        let from = block.card_state(slot).place();
        block.has_room(to, usize::from(from != to))?;
        if block.is_hand(from) {
            let seers = block.seers_of(to, face_up);
            let watchers = self.single_out(slot, seers)?;
            if from != to {
                self.take_from_hand(slot, watchers | seers);
            }
        }
        self.relocate(&[slot as u16], Some(slot as u16), [from, to], flags);
        self.carry(Batch::of(slot), [from, to], face_up);
        Ok(())
    }

    /// Moves the top cards of a place, which [may go together](Self::may_go_together), and lays
    /// them as `cards` lists them.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn move_top(&mut self, cards: &[u16], [from, to]: [usize; 2], flags: u16) {
        self.relocate(cards, None, [from, to], flags);
        let face_up = self.read().lands_face_up(to, flags);
        for index in 0..self.layout.set_words / 2 {
            self.carry(Batch::among(cards, 2 * index), [from, to], face_up);
        }
    }

    /// Takes some neighbours out of the order, from `highest` or else from the top of their place
    /// down, and lays them in `to` as `cards` lists them.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn relocate(
        &mut self,
        cards: &[u16],
        highest: Option<u16>,
        [from, to]: [usize; 2],
        flags: u16,
    ) -> Option<()> {
        let (layout, count) = (self.layout, cards.len());
        let (early, rest) = self.words_mut().split_at_mut_checked(layout.order)?;
        let halves: &mut [u16] = bytemuck::must_cast_slice_mut(rest);
        let (order, bounds) = halves.split_at_mut_checked(2 * (layout.bounds - layout.order))?;
        let bounds = bounds.get_mut(..2 * (layout.live - layout.bounds))?;
        let bound = |index: usize| bounds.get(index).map(|&it| usize::from(it));
        let gap = bound(to + usize::from(flags & move_flags::BOTTOM == 0))?;
        let below = order.get(..bound(from + 1)?)?;
        let end = match highest {
            Some(highest) => below.iter().rposition(|&slot| slot == highest)? + 1,
            None => below.len(),
        };
        let landing = if gap < end {
            slide(order.get_mut(gap..end)?, count, true);
            gap
        } else {
            slide(order.get_mut(end.checked_sub(count)?..gap)?, count, false);
            gap - count
        };
        for (position, &slot) in order
            .get_mut(landing..)?
            .get_mut(..count)?
            .iter_mut()
            .zip(cards)
        {
            *position = slot;
            let record = early.get_mut(layout.cards + usize::from(slot))?;
            *record = CardState(*record).moved_to(to).0;
        }
        let (passed, change) = match from < to {
            true => (from + 1..to + 1, (count as u16).wrapping_neg()),
            false => (to + 1..from + 1, count as u16),
        };
        for bound in bounds.get_mut(passed)? {
            *bound = bound.wrapping_add(change);
        }
        Some(())
    }

    /// Changes the sets for cards that have been relocated.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn carry(&mut self, batch: Batch, [from, to]: [usize; 2], face_up: bool) {
        let masks = [from, to].map(|place| self.read().mask(place) + batch.offset);
        self.change(masks[0], 0, batch.cards);
        self.change(masks[1], batch.cards, 0);
        self.arrive(batch, to, face_up);
    }
}
