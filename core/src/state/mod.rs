//! The block: all that changes in a game, as one run of 32-bit words with no pointers.
//!
//! ```text
//! | header | cards and places | knowledge | scores | asks | events | modules | chain
//!          | pools, aliases and veils | dictionary | stack |
//! ```
//!
//! Copying a game is copying its words, and a save is those words with a preamble. Where each part
//! starts depends only on the pack and the setup, and is worked out once, in a [`Layout`].
//!
//! A *card* is a slot, with a word for its face and place. A *zone* is declared by the game, and has
//! one *place*, or one for each seat. The *dictionary* holds the game's variables, its *entries*:
//! global, for each seat, and for each card. A *watcher* is a seat or the spectator.
//!
//! [`Block`] reads the words and [`BlockMut`] changes them. Both are thin views, and each file here
//! adds the methods for one part. An operation such as a move keeps every part in step: the order,
//! the sets, what each watcher knows and calls the card, and the event that tells of it.
//!
//! Nothing here can panic, whatever the words hold: a read out of bounds gives zero and a write
//! out of bounds does nothing. Callers check what they need to be true, and a save is checked as a
//! whole when it is restored.

pub(crate) mod cards;
pub(crate) mod dictionary;
pub(crate) mod events;
pub(crate) mod handles;
mod hands;
pub(crate) mod knowledge;
pub(crate) mod layout;
mod lots;
mod modules;
mod moves;
mod pools;
pub(crate) mod sets;
mod shuffle;
mod upgrade;
mod veils;

use crate::pack::format::{copy, rarely, span, span_mut};
use crate::{Rng, Rules};
pub(crate) use layout::{Layout, flag, header, phase};

/// A game's words, less its stack, to read.
#[derive(Clone, Copy)]
pub(crate) struct Block<'a> {
    pub rules: &'a Rules<'a>,
    pub layout: &'a Layout,
    pub words: &'a [i32],
}

/// Pure queries run the same machine on a game that they may only read.
enum Memory<'a> {
    Shared(&'a [i32]),
    Exclusive(&'a mut [i32]),
}

/// A game's words, less its stack, to run code on.
pub(crate) struct BlockMut<'a> {
    pub rules: &'a Rules<'a>,
    pub layout: &'a Layout,
    memory: Memory<'a>,
    /// Whether the host wants events.
    pub events: bool,
    /// Whether it also wants one as each rule card starts.
    pub trace: bool,
}

impl<'a> Block<'a> {
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn word(self, index: usize) -> i32 {
        self.words.get(index).copied().unwrap_or_else(rarely)
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn span(self, start: usize, count: usize) -> &'a [i32] {
        span(self.words, start, count)
    }

    /// `count` 16-bit numbers from word `start` on.
    #[inline]
    pub fn halves(self, start: usize, count: usize) -> &'a [u16] {
        span(bytemuck::must_cast_slice(self.words), 2 * start, count)
    }

    /// The 16-bit number at `index` among those from word `start` on.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn half(self, start: usize, index: usize) -> usize {
        let halves: &[u16] = bytemuck::must_cast_slice(self.words);
        halves
            .get(2 * start + index)
            .copied()
            .unwrap_or_else(rarely)
            .into()
    }

    /// The set of all seats.
    #[inline]
    pub fn everyone(self) -> u16 {
        ((1u32 << self.layout.seats) - 1) as u16
    }

    #[inline]
    pub fn has_flag(self, flag: i32) -> bool {
        self.word(header::FLAGS) & flag != 0
    }

    /// The generator's key.
    #[inline]
    pub fn key(self) -> [u32; 8] {
        let mut key = [0; 8];
        copy(
            &mut key,
            bytemuck::must_cast_slice(self.span(header::KEY, 8)),
        );
        key
    }

    /// The block for a pure query, which ignores writes.
    #[inline]
    pub fn frozen(self) -> BlockMut<'a> {
        let memory = Memory::Shared(self.words);
        BlockMut {
            rules: self.rules,
            layout: self.layout,
            memory,
            events: false,
            trace: false,
        }
    }
}

impl<'a> BlockMut<'a> {
    #[inline]
    pub fn new(rules: &'a Rules<'a>, layout: &'a Layout, words: &'a mut [i32]) -> Self {
        Self {
            rules,
            layout,
            memory: Memory::Exclusive(words),
            events: false,
            trace: false,
        }
    }

    #[inline]
    pub fn with_events(self, events: bool) -> Self {
        Self { events, ..self }
    }

    #[inline]
    pub fn read(&self) -> Block<'_> {
        let words = match &self.memory {
            Memory::Shared(words) => *words,
            Memory::Exclusive(words) => &**words,
        };
        Block {
            rules: self.rules,
            layout: self.layout,
            words,
        }
    }

    /// A function that is inlined into native code calls one that is not on such a copy. Once the
    /// block's own address has been passed on, the optimiser no longer takes its layout as known.
    #[inline]
    pub fn reborrow(&mut self) -> BlockMut<'_> {
        let memory = match &mut self.memory {
            Memory::Shared(words) => Memory::Shared(words),
            Memory::Exclusive(words) => Memory::Exclusive(words),
        };
        BlockMut { memory, ..*self }
    }

    #[inline]
    pub fn is_frozen(&self) -> bool {
        matches!(self.memory, Memory::Shared(_))
    }

    #[inline]
    pub fn words_mut(&mut self) -> &mut [i32] {
        match &mut self.memory {
            Memory::Shared(_) => &mut [],
            Memory::Exclusive(words) => words,
        }
    }

    #[inline]
    pub fn word(&self, index: usize) -> i32 {
        self.read().word(index)
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn set(&mut self, index: usize, value: i32) {
        if let Some(word) = self.words_mut().get_mut(index) {
            *word = value;
        }
    }

    /// Gives a chunk of a set `added`, takes `removed` from it, and returns what it held.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn change(&mut self, at: usize, added: u64, removed: u64) -> u64 {
        let words = self.words_mut();
        let old = sets::chunk(words, at);
        sets::set_chunk(words, at, (old | added) & !removed);
        old
    }

    /// The header, for several accesses at the price of one check.
    #[inline]
    pub fn header(&mut self) -> Option<&mut [i32; header::WORDS]> {
        self.words_mut().first_chunk_mut()
    }

    #[inline]
    pub fn raise_flag(&mut self, flag: i32) {
        self.set(header::FLAGS, self.word(header::FLAGS) | flag);
    }

    #[inline]
    pub fn lower_flag(&mut self, flag: i32) {
        self.set(header::FLAGS, self.word(header::FLAGS) & !flag);
    }

    /// Adds 1 to a counter and returns it.
    #[inline]
    pub fn count(&mut self, index: usize) -> i32 {
        let next = self.word(index).wrapping_add(1);
        self.set(index, next);
        next
    }

    #[inline]
    pub fn span_mut(&mut self, start: usize, count: usize) -> &mut [i32] {
        span_mut(self.words_mut(), start, count)
    }

    #[inline]
    pub fn write(&mut self, start: usize, words: &[i32]) {
        copy(self.span_mut(start, words.len()), words);
    }

    #[inline]
    pub fn halves_mut(&mut self, start: usize, count: usize) -> &mut [u16] {
        span_mut(
            bytemuck::must_cast_slice_mut(self.words_mut()),
            2 * start,
            count,
        )
    }

    pub fn seed(&mut self, key: [u32; 8]) {
        self.write(header::KEY, bytemuck::must_cast_slice(&key));
        self.write(header::DRAWN, &[0, 0]);
    }

    /// Lends out the game's generator.
    #[inline]
    pub fn with_rng<T>(&mut self, draw: impl FnOnce(&mut Self, &mut Rng) -> T) -> T {
        let key = self.read().key();
        let mut rng = Rng::resume(key, sets::chunk(self.read().words, header::DRAWN));
        let result = draw(self, &mut rng);
        sets::set_chunk(self.words_mut(), header::DRAWN, rng.position());
        result
    }
}
