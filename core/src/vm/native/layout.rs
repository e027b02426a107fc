//! Tells the optimiser what is known of a game's layout before the game is set up.
//!
//! Where each part of the block lies depends on the pack, the number of seats and the number of
//! stacked cards, and never moves down as either number grows. So each offset lies between those of
//! the pack's smallest and largest games, and is a constant if those two agree. With that, most
//! bounds checks in native code fold away.

#![allow(unsafe_code)]

use core::hint::assert_unchecked;
use core::marker::PhantomData;

use super::{Generated, Layout};
use crate::state::{Block, BlockMut};
use crate::{Rules, limits};

/// The layouts of a pack's smallest game and its largest.
pub(super) fn extremes(rules: &Rules<'_>) -> [Layout; 2] {
    let (fewest, most) = rules.seats().into_inner();
    [(fewest, 0), (most, limits::CARDS)]
        .map(|(seats, stacked)| Layout::new(rules, seats.into(), stacked))
}

/// The layout of a game of `P`'s pack.
pub struct PackLayout<'a, P>(&'a Layout, PhantomData<P>);

impl<P> Clone for PackLayout<'_, P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P> Copy for PackLayout<'_, P> {}

impl<'a, P: Generated> PackLayout<'a, P> {
    /// `layout` is that of a game whose rules have taken `P` as their native code. Those have
    /// checked that `P`'s extremes are their own.
    #[inline(always)]
    pub(super) fn new(layout: &'a Layout) -> Option<Self> {
        let [least, most] = &P::CONSTANTS.layouts;
        let is_between = (least.seats..=most.seats).contains(&layout.seats)
            && layout.stacked_count <= most.stacked_count;
        is_between.then_some(Self(layout, PhantomData))
    }

    /// The game's block, with constant rules.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn reading(self, words: &'a [i32]) -> Option<Block<'a>> {
        let (rules, layout) = (&P::CONSTANTS.rules, self.known());
        let words = words.get(..layout.stack)?;
        Some(Block {
            rules,
            layout,
            words,
        })
    }

    /// The same, to change.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn acting(self, words: &'a mut [i32]) -> Option<BlockMut<'a>> {
        let (rules, layout) = (&P::CONSTANTS.rules, self.known());
        Some(BlockMut::new(rules, layout, words.get_mut(..layout.stack)?))
    }

    /// The layout, with what is known of it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn known(self) -> &'a Layout {
        let (layout, [least, most]) = (self.0, &P::CONSTANTS.layouts);
        let sizes = &P::CONSTANTS.rules.sizes;
        macro_rules! between {
            ($($field:ident)*) => {$(
                assert_unchecked(match least.$field == most.$field {
                    true => layout.$field == least.$field,
                    false => layout.$field.wrapping_sub(least.$field) <= most.$field - least.$field,
                });
            )*};
        }
        let [global, per_seat, per_card] = sizes.entry_words;
        // SAFETY: `Layout::new` has made this layout and the extremes from the same pack, and each
        // of these follows from how it does. A debug build checks them.
        unsafe {
            between!(seats capacity set_words alias_words slot_words slot_stride);
            between!(cards handles order bounds live face_up seen_by_all masks seen);
            between!(shown scores slots events pools held traced aliases event_handles);
            between!(event_words event_room globals seat_entries card_entries stack);
            assert_unchecked(layout.chain_lists[0] == least.chain_lists[0]);
            assert_unchecked(sizes.has_veils || layout.veils == layout.globals);
            assert_unchecked(layout.events + least.event_room * least.event_words <= layout.stack);
            assert_unchecked(layout.globals + global <= layout.stack);
            assert_unchecked(layout.seat_entries + layout.seats * per_seat <= layout.stack);
            assert_unchecked(layout.card_entries + least.capacity * per_card <= layout.stack);
        }
        layout
    }
}
