//! A set of cards, in the order in which a view shows them.

use crate::pack::format::{present, span};
use crate::state::sets::{holds, members};
use crate::{Card, Handle, View};

/// Some cards, in the order in which a view shows them: by zone, then as [`View::cards`] has it.
#[derive(Clone, Copy)]
pub struct Cards<'a> {
    view: View<'a>,
    pub(crate) set: &'a [i32],
    left: usize,
    /// How far it has come in the zone order. A place that is being sorted lies behind it.
    cursor: usize,
    sorting: Option<Sorting>,
}

/// A place whose cards are being given in another order than they lie in.
#[derive(Clone, Copy)]
struct Sorting {
    place: u16,
    order: Order,
    /// The key of the card that was given last.
    last: SortKey,
}

/// How a view lists a place. With neither, it goes from the bottom up.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Order {
    /// The attribute that comes first, and then the face.
    sorted_by: Option<u16>,
    /// Whether handles come next, after all backs, so that the true order does not show.
    is_hidden: bool,
}

/// The attribute and the face; the handle and the position.
type SortKey = (i64, i64);

impl Order {
    /// That of a place, given whether the view `sees_all` its cards.
    pub fn of(view: View<'_>, place: usize, sees_all: impl Fn() -> bool) -> Self {
        let (block, tables) = (view.block, &view.block.rules.tables);
        let sorted_by = present(tables.zone(tables.place(place).zone()).sorted_by());
        Self {
            sorted_by: sorted_by.filter(|_| sees_all()),
            is_hidden: (view.limited())
                .is_some_and(|it| block.would_hide_order(it, place, &sees_all)),
        }
    }

    /// The key of a card, whose `handle` is 0 if it is a back.
    pub fn key(self, view: View<'_>, face: u16, handle: u32, position: usize) -> SortKey {
        let rank = |by| i64::from(view.block.rules.column(by).get(face)) << 16 | i64::from(face);
        let handle = if self.is_hidden { handle } else { 0 };
        (
            self.sorted_by.map_or(0, rank),
            i64::from(handle) << 16 | position as i64,
        )
    }

    /// The key of a card as it is now.
    pub fn key_of(self, view: View<'_>, slot: usize, position: usize) -> SortKey {
        let has_handle = self.is_hidden && view.sees(slot);
        let handle = if has_handle {
            view.card_in(slot).handle.0
        } else {
            0
        };
        self.key(view, view.block.card_state(slot).face(), handle, position)
    }
}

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
            sorting: None,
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
            if let Some(slot) = self.next_sorted() {
                return Some(slot);
            }
            let (slot, after) = block.next_of(self.set, self.cursor)?;
            let place = block.card_state(slot).place();
            let order = Order::of(view, place, || {
                let mut cards = block.cards_in(place).iter();
                cards.all(|&slot| view.sees(slot.into()))
            });
            if order == Order::default() {
                self.cursor = after;
                if self.shows(slot) {
                    return Some(slot);
                }
            } else {
                self.cursor = block.bounds(place).end.max(after);
                self.sorting = Some(Sorting {
                    place: place as u16,
                    order,
                    last: (i64::MIN, i64::MIN),
                });
            }
        }
    }

    /// The next card of the place that is being sorted. With no room to sort in, it searches.
    fn next_sorted(&mut self) -> Option<usize> {
        let sorting = self.sorting.take()?;
        let cards = self.view.block.cards_in(sorting.place.into());
        let mut least = (i64::MAX, i64::MAX);
        for (position, &slot) in cards.iter().enumerate() {
            let slot = usize::from(slot);
            if holds(self.set, 0, slot) {
                let key = sorting.order.key_of(self.view, slot, position);
                if key < least && key > sorting.last && self.shows(slot) {
                    least = key;
                }
            }
        }
        // No place is so large that `i64::MAX` names a position in it.
        let &slot = cards.get(usize::from(least.1 as u16))?;
        self.sorting = Some(Sorting {
            last: least,
            ..sorting
        });
        Some(slot.into())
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
