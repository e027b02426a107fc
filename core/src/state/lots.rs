//! The order in which the engine takes several cards of a hand.
//!
//! A hand keeps its cards as they came, which nobody at a real table could tell. So where the rules
//! leave the order to the engine, it goes by lot; or by face, if whoever sees one of the cards will
//! see them all. Each [`hand_order`] bit adds a key by which the cards are compared.
//!
//! A lot is a hash of the generator's key, which it leaves unused, and of things that do not depend
//! on how the hand lies. So the audit can reorder a hand and expect the same game.

use super::knowledge::SPECTATOR;
use super::sets::{chunk, count, has_several, holds};
use super::{Block, BlockMut, flag, header};
use crate::pack::format::{present, span, zone_flags};
use crate::pack::{hand_order, move_flags};
use crate::util::digest::Digest;

/// The low bits of a card's key, which hold its slot.
const SLOT_BITS: u32 = 15;

impl Block<'_> {
    /// The card of `set` to take instead of `first`, the first in zone order, if that lies in a hand
    /// whose order `watcher` cannot know.
    #[inline]
    pub fn next_in_hand(
        self,
        set: &[i32],
        first: usize,
        order: u16,
        watcher: usize,
    ) -> Option<usize> {
        let place = self.card_state(first).place();
        if order == 0 || !self.is_hand(place) || !has_several(set) {
            return None;
        }
        self.outlined().least_in_hand(set, place, order, watcher)
    }

    /// The same for a move of the set to the place `to`.
    #[inline]
    pub fn next_to_move(self, set: &[i32], first: usize, to: usize, flags: u16) -> Option<usize> {
        if flags & move_flags::ANY_ORDER == 0 || !self.is_hand(self.card_state(first).place()) {
            return None;
        }
        let is_open = self.lands_face_up(to, flags)
            && present(self.rules.tables.header.intercept()).is_none();
        let order = hand_order::BY_LOT | if is_open { hand_order::BY_FACE } else { 0 };
        self.next_in_hand(set, first, order, SPECTATOR)
    }

    /// The card that a draw takes: the top one, or from a hidden hand one by lot.
    #[inline]
    pub fn next_drawn(self, place: usize) -> Option<usize> {
        let top = usize::from(*self.cards_in(place).last()?);
        if !self.is_hand(place) {
            return Some(top);
        }
        let all = self.span(self.mask(place), self.layout.set_words);
        (self
            .outlined()
            .least_in_hand(all, place, hand_order::BY_LOT, SPECTATOR))
        .or(Some(top))
    }

    /// Whether a move with these flags lays a card face up in the place `to`.
    #[inline]
    pub(super) fn lands_face_up(self, to: usize, flags: u16) -> bool {
        let usually = self.rules.tables.place(to).flags() & zone_flags::FACE_UP != 0;
        (usually || flags & move_flags::FACE_UP != 0) && flags & move_flags::FACE_DOWN == 0
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn least_in_hand(
        self,
        set: &[i32],
        place: usize,
        order: u16,
        watcher: usize,
    ) -> Option<usize> {
        // Someone who plays alone has nobody to hide it from.
        let watcher = if self.layout.seats == 1 { 0 } else { watcher };
        let set = span(set, 0, self.layout.set_words);
        let size = count(set);
        if size < 2 || self.has_flag(flag::FIXED_ORDER) || !self.hides_order(watcher, place) {
            return None;
        }
        let has = |bit: u16| order & bit != 0;
        let has_twins = self.has_flag(flag::TWINS);
        let has_ties = has_twins || !has(hand_order::BY_FACE);
        let lot = (has_ties && has(hand_order::BY_LOT)).then(|| self.lot(size));
        let favoured =
            (self.word(header::FLAGS) & flag::FAVOURED) >> flag::FAVOURED.trailing_zeros();
        let mut least = u64::MAX;
        for offset in (0..set.len()).step_by(2) {
            let mut cards = chunk(set, offset) & chunk(self.words, self.mask(place) + offset);
            while cards != 0 {
                let slot = offset * 32 + cards.trailing_zeros() as usize;
                let face = self.card_state(slot).face();
                let luck = match lot {
                    _ if !has_ties => 0,
                    None => self.position(slot) as u32,
                    Some(_) if slot + 1 == favoured as usize => 0,
                    Some(mut lot) => {
                        let copy = has_twins.then(|| self.earlier_twins(set, slot));
                        lot.word(copy.unwrap_or(0) << 16 | u32::from(face));
                        (lot.finish() >> 32) as u32
                    }
                };
                let is_seen = has(hand_order::FOR_ASKER) && self.can_see(watcher, slot);
                let rank = u64::from(is_seen) << 16 | u64::from(face);
                let rank = rank * u64::from(is_seen || has(hand_order::BY_FACE));
                least = least.min((rank << 32 | u64::from(luck)) << SLOT_BITS | slot as u64);
                cards &= cards - 1;
            }
        }
        self.card(least as i32 & ((1 << SLOT_BITS) - 1)).ok()
    }

    /// The start of a hash that is new whenever a card has left a hand, or a set has shrunk to `size`.
    #[inline]
    fn lot(self, size: usize) -> Digest {
        let mut lot = Digest::new();
        self.key().iter().for_each(|&word| lot.word(word));
        lot.word(self.handles_issued());
        lot.word(size as u32);
        lot
    }

    /// How many cards of `set` with the same face lie below a card, which tells twins apart.
    #[inline(never)]
    fn earlier_twins(self, set: &[i32], slot: usize) -> u32 {
        let record = self.card_state(slot);
        let cards = self
            .cards_in(record.place())
            .iter()
            .map(|&it| usize::from(it));
        let is_twin =
            |&it: &usize| self.card_state(it).face() == record.face() && holds(set, 0, it);
        cards.take_while(|&it| it != slot).filter(is_twin).count() as u32
    }
}

impl BlockMut<'_> {
    /// For an imagined game: has every lot that a card takes part in fall on it.
    pub(crate) fn favour(&mut self, slot: Option<usize>) {
        let number = slot.map_or(0, |slot| slot as i32 + 1) << flag::FAVOURED.trailing_zeros();
        let others = self.word(header::FLAGS) & !flag::FAVOURED;
        self.set(header::FLAGS, others | number & flag::FAVOURED);
    }
}
