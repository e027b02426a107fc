//! What watchers lose when a card is taken out of a hand that is hidden from them.
//!
//! Nothing needs doing when a card goes in: a view shows any card of such a hand as a back.

use super::sets::{bits, members_but, only};
use super::{Block, BlockMut, flag};
use crate::FaultKind;
use crate::pack::format::zone_flags;

impl Block<'_> {
    /// Whether a place is a hand whose order a watcher cannot know, even if it sees every card.
    #[inline]
    pub fn hides_order(self, watcher: usize, place: usize) -> bool {
        self.would_hide_order(watcher, place, || {
            let mut cards = self.cards_in(place).iter();
            cards.all(|&slot| self.can_see(watcher, slot.into()))
        })
    }

    /// The same, given whether it `sees_all` the cards there. Only a hand that is held face up shows
    /// its order then, as all have watched it fill.
    #[inline]
    pub fn would_hide_order(
        self,
        watcher: usize,
        place: usize,
        sees_all: impl FnOnce() -> bool,
    ) -> bool {
        let is_open = self.rules.tables.place(place).flags() & zone_flags::FACE_UP != 0;
        self.is_hand(place) && self.seeing_owner(place) != Some(watcher) && !(is_open && sees_all())
    }
}

impl BlockMut<'_> {
    /// A card of a hand is about to be seen by `seers`. To those who could not see it, it is a new
    /// card. Returns those who could.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn single_out(&mut self, slot: usize, seers: u32) -> Result<u32, FaultKind> {
        let (block, watchers) = (self.read(), self.read().watchers(slot));
        if watchers == block.all_watchers() {
            return Ok(watchers);
        }
        if block.has_chain() || block.has_flag(flag::SEVERAL_POOLS | flag::TWINS) {
            self.outlined().confuse_with_hand(slot, watchers, seers);
        }
        let handle = self.issue_aliases(1)?;
        self.set_alias(slot, handle, watchers);
        Ok(watchers)
    }

    /// To all but its `watchers`, the card that is singled out could be any of its hand.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn confuse_with_hand(&mut self, slot: usize, watchers: u32, seers: u32) {
        let (block, record) = (self.read(), self.read().card_state(slot));
        let is_twin = |other| block.card_state(other).face() == record.face() && other != slot;
        // Of the cards whose slots are their faces, no two are alike.
        let unlike = Some(block.slots_as_faces()).filter(|_| slot == record.face().into());
        let hand = block.span(block.mask(record.place()), block.layout.set_words);
        let has_twin = block.has_flag(flag::TWINS)
            && members_but(hand, unlike.unwrap_or(0)).any(is_twin)
            && block.is_remembered_into(record.place());
        if block.has_chain() && u32::from(block.everyone()) & !watchers != 0 {
            self.veil_rows(slot);
        }
        if self.read().has_flag(flag::SEVERAL_POOLS) {
            self.mix_pools(record.place());
        }
        if has_twin {
            self.forget_twin(slot, seers & !watchers);
        }
    }

    /// A card that has been singled out leaves its hand, or changes. `seers` see it before or after.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn take_from_hand(&mut self, slot: usize, seers: u32) {
        let blind = self.read().all_watchers() & !seers;
        if blind != 0 {
            self.outlined().take_unseen(slot, blind);
        }
    }

    /// The same for a card of any place that is about to be changed or destroyed.
    #[inline(never)]
    pub(super) fn give_up(&mut self, slot: usize) -> Result<(), FaultKind> {
        if self.read().is_hand(self.read().card_state(slot).place()) {
            let watchers = self.single_out(slot, 0)?;
            self.take_from_hand(slot, watchers);
        }
        Ok(())
    }

    /// The `blind` cannot say which of the hand's cards it was.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn take_unseen(&mut self, slot: usize, blind: u32) {
        let (block, place) = (self.read(), self.read().card_state(slot).place());
        if block.bounds(place).len() > 1 && block.is_remembered_into(place) {
            self.forget(blind, &block.face_down_in(place));
        }
        self.veil(&only(slot));
    }

    /// Whoever remembers a face in the hand, and sees that face come out, has to take it for the
    /// same card.
    #[inline(never)]
    fn forget_twin(&mut self, slot: usize, seers: u32) {
        for watcher in bits(seers) {
            let (block, record) = (self.read(), self.read().card_state(slot));
            let cards = block.cards_in(record.place()).iter();
            let twin = cards.map(|&other| usize::from(other)).find(|&other| {
                block.card_state(other).face() == record.face()
                    && block.remembers(watcher, other)
                    && !block.can_see(watcher, other)
            });
            if let Some(twin) = twin.filter(|_| !block.remembers(watcher, slot)) {
                self.forget(1 << watcher, &only(twin));
            }
        }
    }
}
