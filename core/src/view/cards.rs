//! A set of cards, in the order in which a view shows them.

use crate::pack::format::{ABSENT, span};
use crate::state::sets::{holds, members};
use crate::{Card, Handle, View};

/// Some cards, in the order in which a view shows them: by zone, then as [`View::cards`] has it.
#[derive(Clone, Copy)]
pub struct Cards<'a> {
    view: View<'a>,
    pub(crate) set: &'a [i32],
    left: usize,
    /// How far it has come in the zone order. In a sorted place, this stays at the start.
    cursor: usize,
    /// In a sorted place, the sort key of the card that was given last.
    last: Option<SortKey>,
}

/// From the highest bits down: the attribute, the face and the position. In a hidden hand: the
/// handle, or 0 for a back, and the position.
type SortKey = i64;

impl<'a> Cards<'a> {
    pub(crate) fn new(view: View<'a>, set: &'a [i32]) -> Self {
        let live = view.block.span(view.block.layout.live, set.len());
        let left = set
            .iter()
            .zip(live)
            .map(|(cards, live)| (cards & live).count_ones() as usize)
            .sum();
        let mut cards = Self {
            view,
            set: span(set, 0, live.len()),
            left,
            cursor: 0,
            last: None,
        };
        if !cards.veil().is_empty() {
            cards.left = cards.slots().filter(|&slot| cards.shows(slot)).count();
        }
        cards
    }

    /// Whether it holds the card with this handle, passed or not.
    pub fn contains(&self, handle: Handle) -> bool {
        match handle.back() {
            Some((place, number)) => number < self.backs_in(place).count(),
            None => self.view.find(handle).is_some_and(|slot| self.shows(slot)),
        }
    }

    fn veil(&self) -> &'a [i32] {
        self.view.block.veil_over(self.set)
    }

    /// Whether it holds a card, as far as the view may know.
    fn shows(&self, slot: usize) -> bool {
        let veil = Some(self.veil()).filter(|veil| !veil.is_empty());
        holds(self.set, 0, slot)
            && self
                .view
                .may_point_at(slot, veil.map(|it| holds(it, 0, slot)))
    }

    fn backs_in(&self, place: usize) -> impl Iterator<Item = usize> {
        let (block, watcher) = (self.view.block, self.view.limited());
        let hand = watcher.zip(block.place(place as i32).ok()).into_iter();
        let backs = hand.flat_map(move |(watcher, place)| block.backs(watcher, place));
        backs.filter(|&slot| self.shows(slot))
    }

    /// Its cards, in an order that must not show.
    pub(crate) fn slots(self) -> impl Iterator<Item = usize> {
        members(self.set).filter(move |&slot| self.view.block.card(slot as i32).is_ok())
    }

    fn next_slot(&mut self) -> Option<usize> {
        let (view, block) = (self.view, self.view.block);
        loop {
            let (slot, after) = block.next_of(self.set, self.cursor)?;
            let place = block.record(slot).place();
            let sorted_by = block
                .rules
                .tables
                .zone(block.rules.tables.place(place).zone())
                .sorted_by();
            let cards = block.cards_in(place);
            let sees_all = || cards.iter().all(|&slot| view.sees(slot.into()));
            let is_hidden = view
                .limited()
                .is_some_and(|it| block.hides_order(it, place));
            if !(is_hidden || sorted_by != ABSENT && sees_all()) {
                self.cursor = after;
                match self.shows(slot) {
                    true => return Some(slot),
                    false => continue,
                }
            }
            let column = block.rules.column(sorted_by);
            let mut least = i64::MAX;
            for (position, &slot) in cards.iter().enumerate() {
                let (slot, face) = (usize::from(slot), block.record(slot.into()).face());
                let rank = match is_hidden {
                    false => i64::from(column.get(face)) << 16 | i64::from(face),
                    true if view.sees(slot) => view.card_in(slot).handle.0.into(),
                    true => 0,
                };
                let key = rank << 16 | position as i64;
                if key < least && Some(key) > self.last && self.shows(slot) {
                    least = key;
                }
            }
            // No place is so large that `i64::MAX` names a position in it.
            let next = cards.get(usize::from(least as u16));
            self.last = next.map(|_| least);
            match next {
                Some(&slot) => return Some(slot.into()),
                None => self.cursor = block.bounds(place).end.max(after),
            }
        }
    }
}

impl Iterator for Cards<'_> {
    type Item = Card;

    #[inline]
    fn next(&mut self) -> Option<Card> {
        self.left = self.left.checked_sub(1)?;
        let slot = self.next_slot()?;
        let mut card = self.view.card_in(slot);
        if let Some((place, _)) = card.handle.back() {
            let earlier = self.backs_in(place).take_while(|&other| other != slot);
            card.handle = Handle::of_back(place, earlier.count());
        }
        Some(card)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl ExactSizeIterator for Cards<'_> {}

impl core::fmt::Debug for Cards<'_> {
    fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        out.debug_list().entries(*self).finish()
    }
}
