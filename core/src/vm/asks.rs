//! Open asks. Each lies in a slot: its record, then its head and captures, which the answer
//! replaces. No slot holds a list of answers.

use core::ops::ControlFlow;

use super::Trap;
use super::frame::Frame;
use crate::pack::format::{AskRecord, ask_flags, span, span_mut};
use crate::pack::{AskKind, NONE};
use crate::state::dictionary::transfer;
use crate::state::layout::ASK_RECORD_WORDS;
use crate::state::{Block, BlockMut, header, phase, sets};
use crate::{FaultKind, Rng, limits};

/// One seat's open ask.
#[derive(Clone, Copy)]
pub struct Ask<'a> {
    pub block: Block<'a>,
    pub seat: usize,
    pub record: AskRecord<'a>,
    pub kind: AskKind,
    /// Its head and its captures.
    pub words: &'a [i32],
}

impl<'a> Ask<'a> {
    /// The cards on offer, for the kinds that have a set.
    #[inline]
    pub fn set(self) -> &'a [i32] {
        span(
            self.words,
            if self.kind == AskKind::Cards { 2 } else { 0 },
            self.block.layout.set_words,
        )
    }

    pub fn captures(self) -> &'a [i32] {
        span(
            self.words,
            self.kind.head_words(self.block.layout.set_words),
            self.record.capture_words().into(),
        )
    }

    /// The lowest and highest number, or the fewest and most cards. Empty if none is legal.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn range(self) -> (i32, i32) {
        let (low, high) = match *self.words {
            [low, high, ..] => (low, high),
            _ => (1, 0),
        };
        let count = || sets::count(self.set()).min(limits::ANSWER_CARDS) as i32;
        match self.kind {
            AskKind::Card => (1, self.set().iter().any(|&word| word != 0).into()),
            AskKind::Cards => (low.max(0), high.min(count())),
            AskKind::Order => (count().max(1), count()),
            _ => (low, high),
        }
    }

    #[inline]
    pub fn has_answer(self) -> Result<bool, Trap> {
        if let AskKind::Choice | AskKind::Combination = self.kind {
            return self.offers(&mut |_| ControlFlow::Break(()));
        }
        let room =
            limits::ANSWER_CARDS.min(usize::from(self.record.answer_words()).saturating_sub(1));
        if self.kind == AskKind::Order && sets::count(self.set()) > room {
            return Err(FaultKind::Full.into());
        }
        let (low, high) = self.range();
        let pointless = self.record.flags() & ask_flags::OPTIONAL != 0
            && self.kind == AskKind::Cards
            && high == 0;
        Ok(low <= high && !pointless)
    }

    #[inline]
    pub fn is_discreet(self) -> bool {
        self.record.flags() & ask_flags::DISCREET != 0
    }

    /// If it is discreet and has only one legal answer, writes that and returns true.
    pub fn formality(self, answer: &mut [i32]) -> Result<bool, Trap> {
        if !self.is_discreet() {
            return Ok(false);
        }
        let answer = span_mut(answer, 0, self.record.answer_words().into());
        answer.fill(0);
        if let AskKind::Choice | AskKind::Combination = self.kind {
            let mut is_first = true;
            let has_more = self.offers(&mut |offer| {
                let (low, high) = offer.numbers.unwrap_or_default();
                if !core::mem::take(&mut is_first) || low != high {
                    return ControlFlow::Break(());
                }
                offer.write(low, answer);
                ControlFlow::Continue(())
            })?;
            return Ok(!has_more && !is_first);
        }
        let ((low, high), cards) = (self.range(), sets::count(self.set()) as i32);
        let is_forced = match self.kind {
            AskKind::Number => low == high,
            AskKind::Cards => low == high && (low == 0 || low == cards),
            _ => cards == 1,
        };
        // Any draw gives the only answer.
        if is_forced {
            self.sample(&mut Rng::resume([0; 8], 0), answer)?;
        }
        Ok(is_forced)
    }
}

impl<'a> Block<'a> {
    #[inline]
    fn slot(self, seat: usize) -> usize {
        self.layout.slots + seat * self.layout.slot_stride
    }

    /// The words after a slot's record.
    #[inline]
    pub fn slot_words(self, seat: usize) -> &'a [i32] {
        self.span(
            self.slot(seat) + ASK_RECORD_WORDS,
            self.layout.slot_words - ASK_RECORD_WORDS,
        )
    }

    /// What a seat's slot holds, whether or not it is still open.
    #[inline]
    pub fn slot_ask(self, seat: usize) -> Option<Ask<'a>> {
        let bytes: &[u8] = bytemuck::must_cast_slice(self.span(self.slot(seat), ASK_RECORD_WORDS));
        let record = AskRecord(bytes.first_chunk()?);
        let kind = AskKind::from_number(record.kind())?;
        Some(Ask {
            block: self,
            seat,
            record,
            kind,
            words: self.slot_words(seat),
        })
    }

    /// Gives an `Ask` its answer, in place of its arguments, of which the first is the seat.
    #[inline]
    pub(super) fn take_answer(self, record: AskRecord<'_>, mut registers: Frame<'_>) {
        let words = record.answer_words().into();
        let answer = self.slot(usize::from(registers.get(0) as u8)) + ASK_RECORD_WORDS;
        match words {
            1 => registers.set(0, self.word(answer)),
            _ => transfer(registers.many_mut(0, words), self.span(answer, words)),
        }
    }

    /// The set of seats that the game is waiting for.
    #[inline]
    pub fn waiting(self) -> u16 {
        if self.word(header::PHASE) == phase::ASKING {
            self.word(header::WAITING) as u16
        } else {
            0
        }
    }

    #[inline]
    pub fn open_ask(self, seat: usize) -> Option<Ask<'a>> {
        (seat < self.layout.seats && self.waiting() >> seat & 1 != 0)
            .then(|| self.slot_ask(seat))?
    }
}

impl BlockMut<'_> {
    #[inline]
    fn slot_words_mut(&mut self, seat: usize) -> &mut [i32] {
        self.span_mut(
            self.read().slot(seat) + ASK_RECORD_WORDS,
            self.layout.slot_words - ASK_RECORD_WORDS,
        )
    }

    /// Fills a seat's slot from the start of `words`. Returns false if the ask is optional and
    /// has answered itself.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn open(
        &mut self,
        seat: usize,
        record: AskRecord<'_>,
        words: &[i32],
    ) -> Result<bool, Trap> {
        let kind = AskKind::from_number(record.kind()).ok_or(FaultKind::NotAllowed)?;
        let (layout, slot) = (self.layout, self.read().slot(seat));
        let head = kind.head_words(layout.set_words);
        let count = head + usize::from(record.capture_words());
        let (Some(words), Some((first, rest))) = (
            words.get(..count),
            self.span_mut(slot, ASK_RECORD_WORDS + count)
                .split_first_chunk_mut::<ASK_RECORD_WORDS>(),
        ) else {
            return Err(FaultKind::NotAllowed.into());
        };
        *first = bytemuck::must_cast(*record.0);
        transfer(rest, words);
        let mut any = 0;
        if let AskKind::Card | AskKind::Cards | AskKind::Order = kind {
            // A set in a register may still hold a card that has been destroyed.
            let (block, set) = (self.words_mut(), head - layout.set_words);
            sets::each_chunk(
                layout.set_words,
                #[inline(always)]
                |offset| {
                    let live =
                        sets::chunk(words, set + offset) & sets::chunk(block, layout.live + offset);
                    sets::set_chunk(block, slot + ASK_RECORD_WORDS + set + offset, live);
                    any |= live;
                },
            );
        }
        let has_answer = match kind {
            AskKind::Card => any != 0,
            _ => Ask {
                block: self.read(),
                seat,
                record,
                kind,
                words: self.read().slot_words(seat),
            }
            .has_answer()?,
        };
        if !has_answer {
            return self.answer_nothing(seat, kind, record).map(|()| false);
        }
        if let [waiting, asked] = self.span_mut(header::WAITING, 2) {
            (*waiting, *asked) = (*waiting | 1 << seat, *asked | 1 << seat);
        }
        Ok(true)
    }

    #[inline(never)]
    fn answer_nothing(
        &mut self,
        seat: usize,
        kind: AskKind,
        record: AskRecord<'_>,
    ) -> Result<(), Trap> {
        if record.flags() & ask_flags::OPTIONAL == 0 {
            return Err(FaultKind::NoAnswer.into());
        }
        let answer = self.slot_words_mut(seat);
        answer.fill(0);
        if let (Some(first), false) = (
            answer.first_mut(),
            matches!(kind, AskKind::Cards | AskKind::Order),
        ) {
            *first = NONE;
        }
        Ok(())
    }

    #[inline]
    pub fn close_asks(&mut self) {
        self.write(header::WAITING, &[0, 0]);
    }

    /// Stores an answer that has been checked.
    #[inline]
    pub fn commit(&mut self, seat: usize, answer: &[i32]) {
        transfer(
            self.span_mut(self.read().slot(seat) + ASK_RECORD_WORDS, answer.len()),
            answer,
        );
        let waiting = self.word(header::WAITING) & !(1 << seat);
        self.set(header::WAITING, waiting);
        if waiting == 0 {
            self.set(header::PHASE, phase::ANSWERED);
        }
    }
}
