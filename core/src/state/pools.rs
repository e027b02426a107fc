//! Which unseen cards could be which.
//!
//! Each card is in a *pool*. Everyone knows what faces a pool holds, so a redeal exchanges faces
//! only within one. Cards start in the pool of the place where they are made. Pools run together
//! when their cards are mixed unseen, but a card that all have followed only changes pool: so in a
//! deck builder, a seat knows whose deck holds the cards that it saw bought.

use super::knowledge::SPECTATOR;
use super::{Block, BlockMut, flag};
use crate::pack::format::span_mut;

impl Block<'_> {
    #[inline]
    pub fn pool(self, slot: usize) -> u8 {
        let bytes: &[u8] = bytemuck::must_cast_slice(self.words);
        *bytes.get(4 * self.layout.pools + slot).unwrap_or(&0)
    }
}

impl BlockMut<'_> {
    #[inline]
    fn pools_mut(&mut self, first: usize, count: usize) -> &mut [u8] {
        let start = 4 * self.layout.pools + first;
        span_mut(
            bytemuck::must_cast_slice_mut(self.words_mut()),
            start,
            count,
        )
    }

    /// Gives every slot, free or not, the pool of the game's first card. While there is no other,
    /// most moves need not look at pools.
    pub(super) fn start_pools(&mut self, pool: u8) {
        self.pools_mut(0, self.layout.capacity).fill(pool);
    }

    /// Puts the `count` cards from slot `first` on in a pool.
    #[inline]
    pub(crate) fn set_pool(&mut self, first: usize, count: usize, pool: u8) {
        if self.read().pool(first) != pool || count > 1 && self.read().has_flag(flag::SEVERAL_POOLS)
        {
            self.raise_flag(flag::SEVERAL_POOLS);
            self.pools_mut(first, count).fill(pool);
        }
    }

    /// Puts all the cards of a place in one pool, as they have been mixed.
    #[inline(never)]
    pub(crate) fn mix_pools(&mut self, place: usize) {
        let block = self.read();
        if !block.has_flag(flag::SEVERAL_POOLS) && usize::from(block.pool(0)) == place {
            return;
        }
        let (mut joined, mut lowest, mut highest) = ([0u8; 32], u8::MAX, 0);
        for slot in block.cards_in(place).iter().map(|&slot| usize::from(slot)) {
            if !block.remembers(SPECTATOR, slot) {
                let pool = block.pool(slot);
                joined[usize::from(pool / 8)] |= 1 << (pool % 8);
                (lowest, highest) = (lowest.min(pool), highest.max(pool));
            }
        }
        let (positions, pool) = match lowest.cmp(&highest) {
            core::cmp::Ordering::Less => (0..block.order().len(), lowest),
            core::cmp::Ordering::Equal => (block.bounds(place), lowest),
            core::cmp::Ordering::Greater => (block.bounds(place), place as u8),
        };
        for position in positions {
            let (block, slot) = (self.read(), self.read().half(self.layout.order, position));
            let own = block.pool(slot);
            let is_joined = joined[usize::from(own / 8)] >> (own % 8) & 1 != 0;
            if own != pool && (is_joined || block.card_state(slot).place() == place) {
                self.set_pool(slot, 1, pool);
            }
        }
    }
}
