//! The instructions that change the table. Each burns fuel, and pauses if it has made an event.

use super::{A, B, C, Checked, Executor, Why};
use crate::FaultKind;
use crate::library::functions;
use crate::pack::{NONE, move_flags};
use crate::state::events::{ALL, kind};
use crate::state::{BlockMut, flag, header, phase};
use crate::util::rng;
use crate::vm::Caller;
use crate::vm::frame::{Fields, Frame};

impl<I: Fields> Executor<'_, '_, '_, I> {
    inlined! {
        fn must_pause(&mut self) -> bool {
            self.burn() || self.context.events && self.block.word(header::EVENTS) != 0
        }

        pub(super) fn acted(&mut self) -> Checked {
            if self.must_pause() { Err(Why::PAUSED_AFTER) } else { Ok(()) }
        }

        fn cause(&self, i: I) -> i32 {
            if i.j() as u16 & move_flags::CAUSE != 0 { self.get(i, C) } else { NONE }
        }

        pub fn AddCard(&mut self, i: I) -> Checked {
            let (place, face) = (self.place(i, B)?, self.face(i, C)?);
            let slot = self.act(move |block, _| block.outlined().add_cards(place, face, 1))?;
            self.set(i, A, slot as i32);
            self.acted()
        }

        /// With events on, it adds a card at a time.
        pub fn AddCards(&mut self, i: I) -> Checked {
            while let left @ 1.. = self.get(i, C) {
                let (place, face) = (self.place(i, A)?, self.face(i, B)?);
                let count = if self.context.events { 1 } else { left };
                self.act(move |block, _| block.outlined().add_cards(place, face, count as usize))?;
                self.set(i, B, i32::from(face) + count);
                self.set(i, C, left - count);
                if count != left && self.must_pause() {
                    return Err(Why::PAUSED);
                }
            }
            self.acted()
        }

        pub fn MoveCard(&mut self, i: I) -> Checked {
            let (slot, to, cause) = (self.card(i, A)?, self.place(i, B)?, self.cause(i));
            let moved = self.act(#[inline(always)] move |block, _| {
                block.move_card(slot, to, i.j() as u16, cause)
            });
            moved.map_err(|trap| self.context.blame(trap))?;
            self.acted()
        }

        pub fn MoveCards(&mut self, i: I) -> Checked {
            loop {
                let (to, cause, set_words) = (self.place(i, B)?, self.cause(i), self.set_words());
                let moved = self.act(#[inline(always)] move |block, mut frame| {
                    block.move_some(frame.many_mut(i.a(), set_words), to, i.j() as u16, cause)
                });
                if moved.map_err(|trap| self.context.blame(trap))? {
                    return self.acted();
                } else if self.must_pause() {
                    return Err(Why::PAUSED);
                }
            }
        }

        pub fn Turn(&mut self, i: I) -> Checked {
            let slot = self.card(i, A)?;
            self.act(#[inline(always)] move |block, _| block.turn(slot, i.c() == 1))?;
            self.acted()
        }

        pub fn Show(&mut self, i: I) -> Checked {
            let (slot, seats) = (self.card(i, A)?, self.get(i, B));
            self.act(move |block, _| block.show(slot, seats))?;
            self.acted()
        }

        pub fn SetFace(&mut self, i: I) -> Checked {
            let (slot, face) = (self.card(i, A)?, self.face(i, B)?);
            self.act(move |block, _| block.set_face(slot, face))?;
            self.acted()
        }

        pub fn Shuffle(&mut self, i: I) -> Checked {
            let place = self.place(i, A)?;
            self.act(move |block, _| block.outlined().shuffle(place))?;
            self.acted()
        }

        pub fn Random(&mut self, i: I) -> Checked {
            let bound = self.get(i, B);
            let number = match &mut self.context.caller {
                Caller::Bot(own, _) if bound > 0 => rng::below(*own, bound as u32) as i32,
                _ => self.act(move |block, _| block.roll(bound))?,
            };
            self.set(i, A, number);
            self.acted()
        }

        pub fn Say(&mut self, i: I) -> Checked {
            if !self.context.events {
                return Ok(());
            }
            let audience = if i.c() == 1 { self.get(i, B) & 0xFFFF } else { ALL };
            let words = self.block.rules.tables.message(i.j()).words().into();
            self.act(move |block, frame| {
                block.say(i.j() as u16, audience, frame.many(i.a(), words))
            })?;
            self.acted()
        }

        pub fn Score(&mut self, i: I) -> Checked {
            self.block.set(self.block.layout.scores + self.seat(i, A)?, self.get(i, B));
            self.acted()
        }

        pub fn Finish(&mut self, i: I) -> Why {
            let winners = self.get(i, A);
            self.act(|block, _| block.finish(winners));
            Why::FINISHED
        }

        pub fn Native(&mut self, i: I) -> Checked {
            let &(native, body) = functions::TABLE.get(i.j()).ok_or(FaultKind::NoSuchRule)?;
            if native.is_for_bots() && let Caller::Bot(_, serve) = &mut self.context.caller {
                let flow = serve(native, Frame::at(self.registers.frame().0, i.a()).0);
                return if flow.is_break() { Err(Why::OFFERED) } else { self.acted() };
            }
            let done = self.act(#[inline(always)] move |block, frame| {
                body(block, native, Frame::at(frame.0, i.a()).0)
            });
            done.map_err(|trap| self.context.blame(trap))?;
            self.acted()
        }
    }
}

impl BlockMut<'_> {
    #[inline]
    pub(crate) fn has_events(&self) -> bool {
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

    /// A random number for bytecode, which a bot that imagines the game may want to change.
    #[inline(never)]
    fn roll(&mut self, bound: i32) -> Result<i32, FaultKind> {
        let number = self.random(bound)?;
        if self.read().has_flag(flag::LOADED_DICE) {
            self.event(&[kind::ROLLED, bound], &[])?;
        }
        Ok(number)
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
