//! The instructions that change the table.

use super::Trap;
use super::frame::{Code, Frame, transfer};
use crate::pack::isa::code as op;
use crate::pack::{NONE, move_flags};
use crate::state::events::{ALL, kind};
use crate::state::sets::put;
use crate::state::{BlockMut, flag, header, phase};
use crate::util::rng;
use crate::{FAVOUR_SPEED, FaultKind};

impl BlockMut<'_> {
    /// Carries out one instruction. Returns false if it has more to do: with events on, one that
    /// acts on many cards acts on one at a time.
    #[inline(never)]
    pub(super) fn act(&mut self, mut frame: Frame<'_>, i: Code<'_>) -> Result<bool, Trap> {
        let (a, b, c) = (frame.get(i.a()), frame.get(i.b()), frame.get(i.c()));
        let (block, flags) = (self.read(), i.j() as u16);
        let cause = if flags & move_flags::CAUSE != 0 {
            c
        } else {
            NONE
        };
        match i.op() {
            op::AddCard => {
                let slot = self.add_cards(block.place(b)?, block.face(c)?, 1)?;
                frame.set(i.a(), slot as i32);
            }
            op::AddCards if c > 0 => {
                let count = if self.events { 1 } else { c };
                self.add_cards(block.place(a)?, block.face(b)?, count as usize)?;
                frame.set(i.b(), b + count);
                frame.set(i.c(), c - count);
                return Ok(count == c);
            }
            op::AddCards => {}
            op::MoveCard => self.move_card(block.card(a)?, block.place(b)?, flags, cause)?,
            op::MoveCards => {
                let (to, set_words) = (block.place(b)?, self.layout.set_words);
                let Some(slot) = block.first_of(frame.many(i.a(), set_words)) else {
                    return Ok(true);
                };
                if !self.move_whole_place(frame.many_mut(i.a(), set_words), slot, to, flags) {
                    put(frame.0, i.a(), slot, false);
                    if !(FAVOUR_SPEED && self.move_unwatched(slot as i32, to as i32, flags)) {
                        self.move_card(slot, to, flags, cause)?;
                    }
                }
                return Ok(frame.many(i.a(), set_words).iter().all(|&word| word == 0));
            }
            op::Turn => self.turn(block.card(a)?, i.c() == 1)?,
            op::Show => self.show(block.card(a)?, b)?,
            op::SetFace => self.set_face(block.card(a)?, block.face(b)?)?,
            op::Shuffle => self.shuffle(block.place(a)?)?,
            op::Random => {
                frame.set(i.a(), self.random(b)?);
                if self.read().has_flag(flag::LOADED_DICE) {
                    self.event(&[kind::ROLLED, b], &[])?;
                }
            }
            op::Say => {
                let words = self.rules.tables.message(i.j()).words().into();
                let audience = if i.c() == 1 { b & 0xFFFF } else { ALL };
                self.say(i.j() as u16, audience, frame.many(i.a(), words))?;
            }
            op::Score => self.set(self.layout.scores + block.seat(a)?, b),

            op::Collect => transfer(
                frame.many_mut(i.a(), i.c()),
                block.slot_words(block.seat(b)?),
            ),
            op::Native => self.native(frame, i)?,
            _ => return Err(FaultKind::NotAllowed.into()),
        }
        Ok(true)
    }

    #[inline]
    pub(super) fn has_events(&self) -> bool {
        self.events && self.word(header::EVENTS) != 0
    }

    pub(crate) fn random(&mut self, bound: i32) -> Result<i32, FaultKind> {
        if bound <= 0 {
            return Err(FaultKind::OutOfRange);
        }
        if self.is_frozen() {
            return Err(FaultKind::NotAllowed);
        }
        // Whatever comes of it may be seen.
        self.count(header::REVEALS);
        Ok(self.with_rng(|_, rng| rng::below(rng, bound as u32)) as i32)
    }

    /// Ends the game. Without a set of `winners`, the highest scores win.
    #[inline(never)]
    pub(crate) fn finish(&mut self, winners: i32) {
        let scores = self.read().span(self.layout.scores, self.layout.seats);
        let best = scores.iter().max();
        let highest = scores
            .iter()
            .rfold(0, |set, score| set << 1 | i32::from(Some(score) == best));
        let winners = if winners == NONE { highest } else { winners };
        self.set(header::RESULT, winners & i32::from(self.read().everyone()));
        self.set(header::PHASE, phase::OVER);
    }
}
