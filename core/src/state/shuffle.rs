//! The two ways to reorder a place out of sight: a shuffle, and a card slid in at a secret depth.

use super::cards::{CardState, FREE};
use super::events::kind;
use super::sets::{AnySet, chunk, each_chunk, holds, set_chunk};
use super::{BlockMut, header};
use crate::FaultKind;
use crate::pack::format::span_mut;
use crate::util::rng;

impl BlockMut<'_> {
    /// Shuffles a place. Only an owner who sees its cards can follow them.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn shuffle(&mut self, place: usize) -> Result<(), FaultKind> {
        let (layout, block) = (self.layout, self.read());
        let (bounds, is_hand) = (block.bounds(place), block.is_hand(place));
        let (hidden, owner) = (block.face_down_in(place), block.seeing_owner(place));
        self.with_rng(|block, rng| {
            rng::shuffle(
                rng,
                block.order_mut().get_mut(bounds.clone()).unwrap_or(&mut []),
            )
        });
        if layout.stacked_count != 0 {
            self.apply_stacked(place)?;
        }
        self.replace_handles(place, owner)?;
        self.mix(place, &hidden, u32::MAX, is_hand);
        if let Some(seat) = owner {
            let (words, seen) = (self.words_mut(), layout.seen + seat * layout.set_words);
            each_chunk(layout.set_words, |offset| {
                let known = chunk(words, seen + offset) | chunk(&hidden, offset);
                set_chunk(words, seen + offset, known);
            });
        }
        self.event(&[kind::SHUFFLED | (place as i32) << 8], &[])
    }

    /// Slides a card within its place until `depth` others lie above it, or to the bottom. Only
    /// `seats` see where it goes; to the others, the place might as well have been shuffled.
    pub fn tuck(&mut self, slot: usize, depth: i32, seats: i32) -> Result<(), FaultKind> {
        let depth = usize::try_from(depth).map_err(|_| FaultKind::OutOfRange)?;
        let before = self.begin_event(slot);
        let (block, place) = (self.read(), self.read().card_state(slot).place());
        let (bounds, hidden) = (block.bounds(place), block.face_down_in(place));
        let is_open = block.is_face_up(slot) || block.is_hand(place);
        let audience = match u32::from(seats as u16 & block.everyone()) {
            seats if is_open || seats == block.everyone().into() => block.all_watchers(),
            seats => seats | block.seers_of(place, false),
        };
        let blind = block.all_watchers() & !audience;
        let to = bounds.end.saturating_sub(depth + 1).max(bounds.start);
        self.reorder(bounds.start + self.read().position(slot), to);
        if blind != 0 {
            let first = self.issue_aliases(bounds.len())?;
            for (position, alias) in bounds.zip(first..) {
                self.set_alias(
                    self.read().half(self.layout.order, position),
                    alias,
                    audience,
                );
            }
            self.mix(place, &hidden, blind, false);
        }
        self.card_event(kind::TUCKED, slot, place, before, audience as i32)
    }

    /// What follows when `watchers` can no longer tell the `hidden` cards of a place apart.
    #[inline]
    fn mix(&mut self, place: usize, hidden: &AnySet, watchers: u32, still_somewhere: bool) {
        self.mix_pools(place);
        self.lose(watchers, hidden, still_somewhere);
        self.veil(hidden);
        if self.word(header::ANY_SHOWN) != 0 {
            let shown = self
                .read()
                .span(self.layout.shown, self.layout.scores - self.layout.shown);
            self.set(
                header::ANY_SHOWN,
                shown.iter().any(|&word| word != 0).into(),
            );
        }
        if self.read().has_chain() {
            self.lose_track(&|_, slot| holds(hidden, 0, slot));
        }
    }

    /// Gives the cards of a place new handles, in its order. Only `keeper` goes on with the old.
    #[inline]
    fn replace_handles(&mut self, place: usize, keeper: Option<usize>) -> Result<(), FaultKind> {
        let (layout, bounds) = (self.layout, self.read().bounds(place));
        let first = self.issue_handles(bounds.len())?;
        let has_aliases = layout.has_aliases() && self.word(layout.aliases) != 0;
        if let Some(seat) = keeper {
            // From now on, a shuffle has aliases to end.
            self.issue_aliases(1)?;
            for (position, handle) in bounds.zip(first..) {
                self.set_handle(
                    self.read().half(layout.order, position),
                    handle,
                    1 << (seat % 16),
                );
            }
        } else if let Some((early, rest)) = self.words_mut().split_at_mut_checked(layout.order)
            && let Some((order, aliases)) = rest.split_at_mut_checked(layout.aliases - layout.order)
        {
            let order: &[u16] = bytemuck::must_cast_slice(order);
            let (cards, handles) = (
                order.get(bounds).unwrap_or(&[]),
                span_mut(early, layout.handles, layout.capacity),
            );
            for (&slot, count) in cards.iter().zip(0..) {
                if let Some(handle) = handles.get_mut(usize::from(slot)) {
                    *handle = first.wrapping_add(count);
                }
            }
            if has_aliases {
                for &slot in cards {
                    if let Some(alias) = aliases.get_mut(1 + usize::from(slot) * layout.alias_words)
                    {
                        *alias = 0;
                    }
                }
            }
        }
        Ok(())
    }

    /// Brings the cards that the setup stacked for `place` to its top, the first on top, once.
    #[cold]
    fn apply_stacked(&mut self, place: usize) -> Result<(), FaultKind> {
        let bounds = self.read().bounds(place);
        let mut loose = bounds.len();
        for at in self.layout.stacked..self.layout.stacked + self.layout.stacked_count {
            let (block, wanted) = (self.read(), CardState(self.word(at)));
            if wanted.place() == place {
                let mut cards = block.cards_in(place).iter().take(loose);
                let found =
                    cards.position(|&slot| block.card_state(slot.into()).face() == wanted.face());
                let found = found.ok_or(FaultKind::StackedCardMissing)?;
                loose -= 1;
                self.reorder(bounds.start + found, bounds.start + loose);
                self.set(at, FREE);
            }
        }
        Ok(())
    }
}
