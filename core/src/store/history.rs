//! How a game came to be as it is, for a bot to work out what its seat could believe.
//!
//! The history lies after the block, in whatever room the game's memory has left. It is no part of
//! the game: when it is full, or the game is changed from outside, it just ends.
//!
//! ```text
//! words of inputs, plus 1; or 0 for no history | the block at the start | inputs
//! an input   kind, seat, count | that many words
//! ```

use crate::pack::format::{copy, span, span_mut};
use crate::state::{Layout, header, phase};
use crate::{Game, Memory, Rules};

/// The room for inputs that a game asks for. A decision takes two to four words.
pub(crate) const INPUT_WORDS: usize = 8192;
/// The most room for them that it uses.
pub(crate) const MOST_INPUT_WORDS: usize = 1 << 20;

/// The low byte of an input's first word.
pub(crate) mod kind {
    /// Its words are the answer, without the zeros at its end.
    pub const ANSWER: u32 = 0;
    /// The words of these three are a key.
    pub const REDEAL: u32 = 1;
    pub const RESEED: u32 = 2;
    /// A reseed after an answer, before the game went on.
    pub const EARLY_RESEED: u32 = 3;
}

/// Words of memory for a game and its history, of which `used` are filled already.
pub(crate) fn memory_words(rules: &Rules<'_>, layout: &Layout, used: usize) -> usize {
    match rules.sizes.needs_history {
        true => layout.total + used.max(1 + layout.total) + INPUT_WORDS,
        false => layout.total,
    }
}

/// Something that came into a game from outside.
#[derive(Clone, Copy)]
pub(crate) struct Input<'a> {
    pub kind: u32,
    pub seat: usize,
    pub words: &'a [u32],
}

impl Input<'_> {
    pub fn key(self) -> [u32; 8] {
        let mut key = [0; 8];
        copy(&mut key, self.words);
        key
    }
}

/// A history, to read.
#[derive(Clone, Copy)]
pub(crate) struct History<'a> {
    pub start: &'a [u32],
    pub inputs: &'a [u32],
}

impl<'a> History<'a> {
    /// The input at `cursor`, which it moves on.
    pub fn next(self, cursor: &mut usize) -> Option<Input<'a>> {
        let (&head, rest) = self.inputs.get(*cursor..)?.split_first()?;
        let words = rest.get(..(head >> 16) as usize)?;
        *cursor += 1 + words.len();
        Some(Input {
            kind: head & 0xFF,
            seat: (head >> 8 & 0xF) as usize,
            words,
        })
    }
}

/// The room for a history, to write to.
pub(crate) struct Log<'a> {
    pub room: &'a mut [u32],
    pub block_words: usize,
}

impl Log<'_> {
    #[inline]
    pub fn is_kept(&self) -> bool {
        self.room.first().is_some_and(|&used| used != 0)
    }

    pub fn end(&mut self) {
        copy(self.room, &[0]);
    }

    #[inline(never)]
    pub fn add(&mut self, kind: u32, seat: usize, mut words: &[u32]) {
        while let [rest @ .., 0] = words {
            words = rest;
        }
        let Some((used @ 1.., rest)) = self.room.split_first_mut() else {
            return;
        };
        let end = *used as usize + words.len();
        match span_mut(rest, self.block_words + *used as usize - 1, 1 + words.len()) {
            [head, room @ ..] if end < MOST_INPUT_WORDS => {
                *head = kind | (seat as u32) << 8 | (words.len() as u32) << 16;
                copy(room, words);
                *used = end as u32 + 1;
            }
            _ => *used = 0,
        }
    }
}

impl<M: Memory> Game<'_, M> {
    /// Whether the game has all its history, without which `search` cannot imagine it. One whose
    /// pack says `bot search { redeal }` needs none and keeps none.
    pub fn has_history(&self) -> bool {
        self.history().is_some()
    }

    /// The words of the history that are in use.
    pub(crate) fn history_words(&self) -> &[u32] {
        let (memory, total) = (self.memory.as_ref(), self.layout.total);
        match memory.get(total).filter(|_| self.rules.sizes.needs_history) {
            Some(&used @ 1..) => span(memory, total, total.saturating_add(used as usize)),
            _ => &[],
        }
    }

    pub(crate) fn history(&self) -> Option<History<'_>> {
        let words = self.history_words().get(1..)?;
        let (start, inputs) = words.split_at_checked(self.layout.total)?;
        Some(History { start, inputs })
    }

    #[inline]
    pub(crate) fn log(&mut self) -> Log<'_> {
        self.machine_and_log().1
    }

    /// Takes another game's history, or a save's, if there is room.
    pub(crate) fn set_history(&mut self, words: &[u32]) {
        let mut log = self.log();
        log.end();
        copy(log.room.get_mut(..words.len()).unwrap_or(&mut []), words);
    }

    /// Starts the history here. No rule card may have run yet.
    pub(crate) fn begin_history(&mut self) {
        self.log().end();
        let (total, is_needed) = (self.layout.total, self.rules.sizes.needs_history);
        let parts = self.memory.as_mut().split_at_mut_checked(total);
        if let Some((block, [used, start @ ..])) = parts.filter(|_| is_needed)
            && start.len() >= total
        {
            *used = 1;
            copy(start, block);
        }
    }

    /// Whether the game is still as its history starts.
    pub(crate) fn is_at_start(&self) -> bool {
        let is_start = |it: History<'_>| it.inputs.is_empty() && it.start.iter().eq(self.words());
        self.history().is_some_and(is_start)
    }

    /// Adds the answer that a seat has just given.
    #[inline]
    pub(crate) fn log_answer(&mut self, seat: usize) {
        if self.rules.sizes.needs_history {
            let (machine, mut log) = self.machine_and_log();
            let block = machine.block.read();
            let count = block
                .slot_ask(seat)
                .map_or(0, |it| it.record.answer_words());
            let words = span(block.slot_words(seat), 0, count.into());
            log.add(kind::ANSWER, seat, bytemuck::must_cast_slice(words));
        }
    }

    /// Replaces the generator.
    pub(crate) fn rekey(&mut self, key: [u32; 8]) {
        let is_at_start = self.is_at_start();
        self.block_mut().seed(key);
        match self.block().word(header::PHASE) {
            _ if is_at_start => self.begin_history(),
            phase::ASKING => self.log().add(kind::RESEED, 0, &key),
            phase::ANSWERED => self.log().add(kind::EARLY_RESEED, 0, &key),
            // A replay could not find this moment again.
            _ => self.log().end(),
        }
    }
}
