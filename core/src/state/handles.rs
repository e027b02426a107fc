//! What each watcher calls a card. A handle lasts while its watcher can follow the card.
//!
//! A card has a handle of its own, which the all-seeing view uses and a shuffle replaces. Where
//! some watchers lose track of it and others do not, it gets an *alias*, and its *keepers* go on
//! with what they had. Both kinds count up at moments that all can see, so their numbers tell nothing.
//!
//! ```text
//! the last alias | for each card: its alias or 0 | keepers | each seat's kept handle
//! ```
//!
//! In a game that shows no card, a card has only one keeper at a time, and the seats share a word.
//!
//! The cards of a hidden hand have no handles. They are *backs*, numbered from 0 in each hand.

use super::sets::bits;
use super::{Block, BlockMut, header};
use crate::{FaultKind, Handle};

/// The words of a card's row before those of the seats.
pub const ALIAS_WORDS: usize = 2;
/// Own handles, aliases and backs each have so many numbers, in that order.
const SPAN: u32 = 1_000_000_000;
/// From one hand's backs to the next's.
const BACKS: usize = 1000;

impl Handle {
    pub(crate) fn of_back(place: usize, number: usize) -> Self {
        Self((2 * SPAN).wrapping_add((place * BACKS + number) as u32))
    }

    /// The place and number of the back that it names, if it names one.
    pub(crate) fn back(self) -> Option<(usize, usize)> {
        let index = self.0.checked_sub(2 * SPAN)? as usize;
        cfg!(feature = "hands").then_some((index / BACKS, index % BACKS))
    }
}

impl<'a> Block<'a> {
    /// A card's own handle.
    #[inline]
    pub fn handle(self, slot: usize) -> Handle {
        Handle(self.word(self.layout.handles + slot) as u32)
    }

    /// The card whose own handle this is.
    pub fn find(self, handle: Handle) -> Option<usize> {
        let handles = self.span(self.layout.handles, self.layout.capacity);
        handles
            .iter()
            .position(|&word| word == handle.0 as i32)
            .filter(|_| handle.0 != 0)
    }

    #[inline]
    fn alias_row(self, slot: usize) -> usize {
        self.layout.aliases + 1 + slot * self.layout.alias_words
    }

    /// How many handles have been issued, of both kinds.
    pub fn handles_issued(self) -> u32 {
        let aliases = self.span(self.layout.aliases, self.layout.alias_words.min(1));
        (self.word(header::LAST_HANDLE) as u32).wrapping_add(*aliases.first().unwrap_or(&0) as u32)
    }

    /// The seats that may call a card something else than its alias.
    #[inline]
    pub(super) fn keepers(self, slot: usize) -> u32 {
        self.word(self.alias_row(slot) + 1) as u32
    }

    /// What a watcher calls a card while it can point at it.
    #[inline]
    pub fn followed_handle(self, watcher: usize, slot: usize) -> Handle {
        let own = self.handle(slot);
        match *self.span(self.alias_row(slot), self.layout.alias_words) {
            [alias, keepers, ref kept @ ..] if cfg!(feature = "hands") && alias != 0 => {
                let kept = kept
                    .get(watcher)
                    .or(kept.first())
                    .filter(|_| keepers >> watcher & 1 != 0);
                Handle(*kept.unwrap_or(&alias) as u32)
            }
            _ => own,
        }
    }

    /// What a watcher calls a card. Any that is concealed is the last back of its hand.
    #[cfg_attr(not(any(target_os = "none", target_family = "wasm")), inline(always))]
    pub fn handle_for(self, watcher: usize, slot: usize) -> Handle {
        if !self.is_concealed(watcher, slot) {
            return self.followed_handle(watcher, slot);
        }
        let place = self.card_state(slot).place();
        Handle::of_back(place, self.count_backs(watcher, place).saturating_sub(1))
    }

    /// The card that a watcher calls so, unless it is a back.
    pub fn find_for(self, watcher: usize, handle: Handle) -> Option<usize> {
        let is_it = |&slot: &usize| {
            self.followed_handle(watcher, slot) == handle && !self.is_concealed(watcher, slot)
        };
        let mut all = self.order().iter().map(|&slot| usize::from(slot));
        self.find(handle).filter(is_it).or_else(|| all.find(is_it))
    }

    /// The cards of a place that are backs to a watcher, in an order that must not show.
    pub fn backs(self, watcher: usize, place: usize) -> impl Iterator<Item = usize> + Clone + 'a {
        let cards = self.cards_in(place).iter().map(|&slot| usize::from(slot));
        cards.filter(move |&slot| self.is_concealed(watcher, slot))
    }
}

impl BlockMut<'_> {
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn issue(&mut self, counter: usize, count: usize) -> Result<i32, FaultKind> {
        let before = self.word(counter);
        let last = (before as u32).saturating_add(count as u32);
        if last >= SPAN {
            return Err(FaultKind::Overflow);
        }
        self.set(counter, last as i32);
        Ok(before + 1)
    }

    /// Takes `count` new handles for cards' own, and returns the first.
    #[inline]
    pub(crate) fn issue_handles(&mut self, count: usize) -> Result<i32, FaultKind> {
        self.issue(header::LAST_HANDLE, count)
    }

    /// Takes `count` new aliases, and returns the first.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn issue_aliases(&mut self, count: usize) -> Result<i32, FaultKind> {
        self.issue(self.layout.aliases, count)
            .map(|first| first + SPAN as i32)
    }

    /// Gives a card a new handle for all watchers but the seats among `keepers`.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn set_alias(&mut self, slot: usize, alias: i32, keepers: u32) {
        let (own, start) = (
            self.read().handle(slot).0 as i32,
            self.read().alias_row(slot),
        );
        let [newest, kept_by, kept @ ..] = self.span_mut(start, self.layout.alias_words) else {
            return;
        };
        let (public, keeping) = if *newest == 0 {
            (own, 0)
        } else {
            (*newest, *kept_by as u32)
        };
        let newcomers = keepers & !keeping & 0xFFFF;
        match kept {
            [only] if newcomers != 0 => *only = public,
            _ => bits(newcomers).for_each(|seat| _ = kept.get_mut(seat).map(|it| *it = public)),
        }
        (*newest, *kept_by) = (alias, (keepers & 0xFFFF) as i32);
    }

    /// Replaces a card's own handle, which all watchers take but the seats among `keepers`.
    pub(super) fn set_handle(&mut self, slot: usize, handle: i32, keepers: u32) {
        self.set_alias(slot, handle, keepers);
        self.set(self.layout.handles + slot, handle);
    }
}
