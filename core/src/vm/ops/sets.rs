//! The instructions on sets of cards. They work a *chunk* of 64 cards at a time.

use super::words::within;
use super::{A, B, C, Checked, Executor};
use crate::pack::{hand_order, keep};
use crate::state::Block;
use crate::state::knowledge::SPECTATOR;
use crate::state::sets::{chunk, each_chunk, holds, put};
use crate::vm::frame::{Fields, Frame};

impl<I: Fields> Executor<'_, '_, '_, I> {
    inlined! {
        /// Gives set a each chunk that `make` gives for its offset.
        fn build(&mut self, i: I, make: impl Fn(&Self, usize) -> u64) {
            each_chunk(
                self.set_words(),
                #[inline(always)]
                |offset| self.set_chunk(i, A, offset, make(self, offset)),
            );
        }

        fn cards_in(&mut self, i: I, place: usize) {
            let mask = self.table().mask(place);
            self.build(i, #[inline(always)] |it, offset| chunk(it.table().words, mask + offset));
        }

        fn combine(&mut self, i: I, with: impl Fn(u64, u64) -> u64) {
            self.build(i, #[inline(always)] |it, offset| {
                with(it.chunk(i, B, offset), it.chunk(i, C, offset))
            });
        }

        fn has_any(&self, i: I, field: usize) -> bool {
            let mut any = 0;
            each_chunk(self.set_words(), #[inline(always)] |offset| {
                any |= self.chunk(i, field, offset);
            });
            any != 0
        }

        pub fn CardsIn(&mut self, i: I) -> Checked {
            self.cards_in(i, self.place(i, B)?);
            Ok(())
        }

        pub fn CardsInConst(&mut self, i: I) {
            self.cards_in(i, i.j());
        }

        pub fn Union(&mut self, i: I) {
            self.combine(i, |b, c| b | c);
        }

        pub fn Intersect(&mut self, i: I) {
            self.combine(i, |b, c| b & c);
        }

        pub fn Without(&mut self, i: I) {
            self.combine(i, |b, c| b & !c);
        }

        pub fn Insert(&mut self, i: I) -> Checked {
            let slot = self.card(i, B)?;
            self.put(i, slot, true);
            Ok(())
        }

        pub fn Remove(&mut self, i: I) {
            if let Ok(slot) = within(self.get(i, B), 1, self.block.layout.capacity) {
                self.put(i, slot, false);
            }
        }

        fn put(&mut self, i: I, slot: usize, is_in: bool) {
            let set_words = self.set_words();
            put(self.registers.frame().many_mut(i.a(), set_words), 0, slot, is_in);
        }

        pub fn Contains(&mut self, i: I) {
            let slot = within(self.get(i, C), 1, self.block.layout.capacity);
            let words = self.registers.words();
            self.set(i, A, slot.is_ok_and(|slot| holds(words, i.b(), slot)).into());
        }

        pub fn Count(&mut self, i: I) {
            let mut count = 0;
            each_chunk(self.set_words(), #[inline(always)] |offset| {
                count += self.chunk(i, B, offset).count_ones();
            });
            self.set(i, A, count as i32);
        }

        pub fn JumpEmpty(&mut self, i: I) -> bool {
            !self.has_any(i, A)
        }

        pub fn JumpAny(&mut self, i: I) -> bool {
            self.has_any(i, A)
        }

        pub fn TakeAny(&mut self, i: I) -> bool {
            let mut offset = 0;
            while offset < self.set_words() {
                let cards = self.chunk(i, B, offset);
                if cards != 0 {
                    self.set_chunk(i, B, offset, cards & (cards - 1));
                    self.set(i, A, offset as i32 * 32 + cards.trailing_zeros() as i32);
                    return true;
                }
                offset += 2;
            }
            false
        }

        pub fn TakeFirst(&mut self, i: I) -> bool {
            let watcher = match i.j() as u16 & hand_order::FOR_ASKER {
                0 => SPECTATOR,
                _ => self.context.cpu.asker.into(),
            };
            self.has_any(i, B) && take_first(self.block.read(), watcher, self.registers.frame(), i)
        }

        pub fn WhereFacing(&mut self, i: I) {
            let (face_up, down) = (self.block.layout.face_up, (i.c() as u64 & 1).wrapping_sub(1));
            self.build(i, #[inline(always)] |it, offset| {
                it.chunk(i, B, offset) & (chunk(it.table().words, face_up + offset) ^ down)
            });
        }

        pub fn WhereAttribute(&mut self, i: I) {
            let operand = self.get(i, C);
            self.context.cpu.fuel -= 1;
            self.build(i, #[inline(always)] |it, offset| {
                let cards = (offset, it.chunk(i, B, offset));
                where_attribute(it.table(), cards, i.j(), i.k(), operand)
            });
        }

        pub fn WhereEntry(&mut self, i: I) {
            let operand = self.get(i, C);
            self.context.cpu.fuel -= 1;
            self.build(i, #[inline(always)] |it, offset| {
                let (table, cards) = (it.table(), (offset, it.chunk(i, B, offset)));
                let value = |slot| table.word(table.card_entries(slot) + i.j());
                filter(table, cards, |slot| compares(value(slot), i.k(), operand))
            });
        }
    }
}

#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
fn take_first(block: Block<'_>, watcher: usize, mut frame: Frame<'_>, i: impl Fields) -> bool {
    let set = frame.many(i.b(), block.layout.set_words);
    // The loop's body may have moved cards behind the cursor, so look there too, last.
    let from = frame.get(i.c()) as u32 as usize;
    let unmoved = |&from: &usize| {
        let before = from.checked_sub(1).and_then(|at| block.order().get(at));
        before.is_some_and(|&slot| i32::from(slot) == frame.get(i.a()))
    };
    let mut from = Some(from).filter(unmoved).unwrap_or(0);
    let (slot, cursor) = loop {
        match block.next_of(set, from) {
            Some(next) => break next,
            None if from == 0 => return false,
            None => from = 0,
        }
    };
    let of_hand = block.next_in_hand(set, slot, i.j() as u16, watcher);
    let (slot, cursor) = of_hand.map_or((slot, cursor), |slot| (slot, 0));
    put(frame.0, i.b(), slot, false);
    frame.set(i.c(), cursor as i32);
    frame.set(i.a(), slot as i32);
    true
}

#[cfg_attr(not(target_os = "none"), inline(always))]
fn where_attribute(
    block: Block<'_>,
    (offset, cards): (usize, u64),
    attribute: usize,
    outcomes: usize,
    operand: i32,
) -> u64 {
    let (masked, kept) = match block.rules.attribute_masks(attribute) {
        Some(masks) if offset == 0 && block.slots_as_faces() != 0 => (
            cards & block.slots_as_faces(),
            masks.passing(outcomes as u16, operand),
        ),
        _ => (0, 0),
    };
    let rest = (offset, cards & !masked);
    let column = block.rules.column(attribute as u16);
    let face = |slot| block.card_state(slot).face();
    masked & kept
        | match column.narrow(operand) {
            // The commonest test, such as that of a suit, needs no number made of each byte.
            Some((bytes, wanted)) if outcomes == keep::EQUAL.into() => {
                filter(block, rest, |slot| {
                    bytes.get(usize::from(face(slot))) == Some(&wanted)
                })
            }
            _ => filter(block, rest, |slot| {
                compares(column.get(face(slot)), outcomes, operand)
            }),
        }
}

/// Whether comparing `value` with `operand` has one of the `outcomes` that [`keep`] names.
#[inline(always)]
fn compares(value: i32, outcomes: usize, operand: i32) -> bool {
    outcomes >> (value.cmp(&operand) as i32 + 1) & 1 != 0
}

/// Those cards of the chunk at `offset` that exist and pass a test.
#[inline(always)]
fn filter(block: Block<'_>, (offset, cards): (usize, u64), test: impl Fn(usize) -> bool) -> u64 {
    let (mut rest, mut kept) = (cards & chunk(block.words, block.layout.live + offset), 0);
    while rest != 0 {
        // Arithmetic, because no processor can predict a branch on a shuffled card.
        let passes = test(offset * 32 + rest.trailing_zeros() as usize);
        kept |= rest & rest.wrapping_neg() & u64::from(passes).wrapping_neg();
        rest &= rest - 1;
    }
    kept
}
