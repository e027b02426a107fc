//! Links and lasting effects: how they start, lose their cards and resolve.

use super::rows::{HAPPENINGS, LASTING, LINKS, TRIGGERS, field, flag, head};
use crate::pack::format::copy;
use crate::pack::{NONE, Timing};
use crate::state::sets::{self, chunk, holds, put, set_chunk};
use crate::state::{Block, BlockMut, header};
use crate::util::digest::Digest;
use crate::vm::Trap;
use crate::{FaultKind, limits};

/// So short a run of mandatory links is not worth a digest.
const SHORT_RUN: i32 = 8;

impl Block<'_> {
    /// Whether a seat, or the spectator, may know that a trigger waits.
    pub(super) fn trigger_is_known(self, index: usize, watcher: usize) -> bool {
        let word = |field| self.field(TRIGGERS, index, field);
        // Only one that comes of a lasting effect outlives its source, and those are public.
        word(field::FLAGS) & flag::GONE != 0
            || self
                .card(word(field::SOURCE))
                .is_ok_and(|slot| self.knows(watcher, slot))
    }

    /// A digest of all that a loop could change on its way to an end.
    fn progress(self) -> u64 {
        let (layout, mut digest) = (self.layout, Digest::new());
        for part in [
            header::DRAWN..header::KEY,
            layout.cards..layout.handles,
            layout.order..layout.seen_by_all,
            layout.scores..layout.slots,
            layout.globals..layout.stack,
        ] {
            for &word in self.words.get(part).unwrap_or(&[]) {
                digest.word(word as u32);
            }
        }
        for list in [LINKS, TRIGGERS, LASTING] {
            let rows = (0..self.row_count(list)).map(|index| self.row(list, index));
            let is_missed = |row: &[i32]| row.get(field::FLAGS).unwrap_or(&0) & flag::MISSED != 0;
            for row in rows.filter(|row| !is_missed(row)) {
                // Moments are numbered on and on, even in a loop.
                let words = row.iter().enumerate();
                for (_, &word) in words.filter(|&(at, _)| at != field::MOMENT) {
                    digest.word(word as u32);
                }
            }
            digest.word(list as u32);
        }
        digest.finish()
    }
}

impl BlockMut<'_> {
    /// Adds a link, a trigger or a lasting effect, which answers the happening in row `event`.
    pub(super) fn add_long_row(
        &mut self,
        list: usize,
        [effect, source, seat]: [i32; 3],
        event: Option<i32>,
    ) -> Result<usize, FaultKind> {
        let block = self.read();
        let mut row = [0; field::TARGETS];
        row[..field::WAS_FACE_UP].fill(NONE);
        if let Some(event) = event {
            copy(
                &mut row,
                block.span(block.named_row(event)?.start, field::EFFECT),
            );
        }
        if effect != NONE {
            row[field::SPEED] = block.rules.effect_record(effect)?.speed().into();
        }
        let face = block.card(source).map(|slot| block.card_state(slot).face());
        row[field::SOURCE_FACE] = face.map_or(NONE, i32::from);
        (row[field::EFFECT], row[field::SOURCE]) = (effect, source);
        row[field::OWNER] = block.seat(seat)? as i32;
        self.add_row(list, &row)
    }

    /// Gives the row at `start` the source, the value and the targets of the one at `from`.
    pub(super) fn inherit(&mut self, start: usize, from: usize) {
        let words = field::TARGETS + self.layout.set_words;
        for field in (field::FLAGS..words).chain([field::SOURCE_FACE]) {
            self.set(start + field, self.word(from + field));
        }
    }

    /// Starts a moment and a link in it. If `event` is a waiting trigger, that stops waiting.
    pub(super) fn add_link(&mut self, parts: [i32; 3], event: Option<i32>) -> Result<usize, Trap> {
        self.next_moment()?;
        let index = self.add_long_row(LINKS, parts, event)?;
        if let Some(trigger) = event.filter(|&row| row >> 8 == TRIGGERS as i32) {
            let (block, waiting) = (self.read(), usize::from(trigger as u8));
            self.inherit(
                block.row_start(LINKS, index),
                block.row_start(TRIGGERS, waiting),
            );
            self.remove_rows(TRIGGERS, waiting, 1);
        }
        self.set_head(head::ACTING, 1);
        Ok(index)
    }

    /// Adds targets to the long row at `start`.
    pub(super) fn aim(&mut self, start: usize, cards: &[i32]) {
        let (layout, targets) = (self.layout, start + field::TARGETS);
        let words = self.words_mut();
        sets::each_chunk(layout.set_words, |offset| {
            let added = chunk(cards, offset) & chunk(words, layout.live + offset);
            set_chunk(
                words,
                targets + offset,
                chunk(words, targets + offset) | added,
            );
        });
        self.raise(start, flag::AIMED);
    }

    /// Starts to resolve the last link, in a new moment. Returns false if a loop has ended the game.
    pub(super) fn start_resolving(&mut self) -> Result<bool, Trap> {
        let last = self.read().row_count(LINKS).checked_sub(1);
        let start = self
            .read()
            .row_start(LINKS, last.ok_or(FaultKind::Missing)?);
        self.next_moment()?;
        self.raise(start, flag::RESOLVING);
        self.set_head(head::ACTING, 1);
        let (block, at) = (self.read(), self.layout.chain + head::DIGEST);
        let effect = block.rules.effect_record(block.word(start + field::EFFECT));
        let is_forced = effect.is_ok_and(|effect| effect.timing() == Timing::Mandatory as u8);
        let run = block.head(head::FORCED).saturating_add(1) * i32::from(is_forced);
        let mut looping = run >= limits::FORCED_LINKS as i32;
        // Brent's method: a digest kept at each power of two meets any cycle in time.
        if run >= SHORT_RUN {
            let digest = block.progress();
            looping |= run > SHORT_RUN && digest == chunk(block.words, at);
            if run & (run - 1) == 0 {
                set_chunk(self.words_mut(), at, digest);
            }
        }
        let run = if looping { 0 } else { run };
        self.write(self.layout.chain + head::FORCED, &[run, looping.into()]);
        let is_draw = looping && self.rules.tables.chain(0u8).handles_loops() == 0;
        if is_draw {
            self.finish(0);
        }
        Ok(!is_draw)
    }

    /// Makes a card a new card: it is nobody's target, and what hung on it ends.
    pub(super) fn renew(&mut self, slot: usize, flags: i32) {
        for list in [LINKS, TRIGGERS, LASTING] {
            for index in (0..self.read().row_count(list)).rev() {
                let start = self.read().row_start(list, index);
                let (targets, before) = (start + field::TARGETS, self.word(start + field::FLAGS));
                let is_source = self.word(start + field::SOURCE) == slot as i32;
                let was_target = holds(self.read().words, targets, slot);
                if is_source {
                    self.raise(start, flag::GONE | flags);
                }
                put(self.words_mut(), targets, slot, false);
                let has_none =
                    || sets::count(self.read().span(targets, self.layout.set_words)) == 0;
                let ends = match list {
                    TRIGGERS => is_source && before & flag::GONE == 0,
                    LASTING => is_source && before & flag::TIED != 0 || was_target && has_none(),
                    _ => false,
                };
                if ends {
                    self.remove_rows(list, index, 1);
                }
            }
        }
    }

    /// The cards of `is_lost` have been shuffled face down or destroyed, so that nothing in the
    /// chain may lead to them any more.
    pub(crate) fn lose_track(&mut self, is_lost: &dyn Fn(Block<'_>, usize) -> bool) {
        let mut long_rows = 0;
        for list in [HAPPENINGS, LINKS, TRIGGERS, LASTING] {
            for index in 0..self.read().row_count(list) {
                let start = self.read().row_start(list, index);
                long_rows += usize::from(list != HAPPENINGS);
                for at in [start + field::CARD, start + field::BY] {
                    let block = self.read();
                    if block
                        .card(block.word(at))
                        .is_ok_and(|slot| is_lost(block, slot))
                    {
                        self.set(at, NONE);
                    }
                }
            }
        }
        for slot in 0..self.layout.capacity * long_rows.min(1) {
            if is_lost(self.read(), slot) {
                self.renew(slot, flag::LOST);
            }
        }
    }

    /// A card is coming out of a hidden hand, and no seat may be told that it is the one that a
    /// row names. The rules still can.
    pub(crate) fn veil_rows(&mut self, slot: usize) {
        for list in [HAPPENINGS, LINKS, TRIGGERS, LASTING] {
            let fields = [field::CARD, field::BY, field::SOURCE];
            let fields = fields.get(..if list == HAPPENINGS { 2 } else { 3 });
            for index in 0..self.read().row_count(list) {
                let start = self.read().row_start(list, index);
                for &field in fields.unwrap_or(&[]) {
                    if self.word(start + field) == slot as i32 {
                        let at = start + field::KNOWERS;
                        self.set(at, self.word(at) | super::rows::veil(field));
                    }
                }
            }
        }
    }

    /// Gives the rows that outlive their source, which was in `slot`, another word for it.
    pub(crate) fn replace_source(&mut self, slot: usize, word: i32) {
        for list in [LINKS, TRIGGERS, LASTING] {
            for index in 0..self.read().row_count(list) {
                let source = self.read().row_start(list, index) + field::SOURCE;
                if self.word(source) == slot as i32 {
                    self.set(source, word);
                }
            }
        }
    }

    /// Ends the lasting effects that last until `time`.
    pub(super) fn end_lasting(&mut self, time: i32) {
        for index in (0..self.read().row_count(LASTING)).rev() {
            if self.read().field(LASTING, index, field::SPEED) == time {
                self.remove_rows(LASTING, index, 1);
            }
        }
    }
}
