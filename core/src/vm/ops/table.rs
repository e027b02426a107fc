//! The instructions that read the table and the pack, and that read and write the dictionary.

use super::words::within;
use super::{A, B, C, Checked, Executor};
use crate::FaultKind;
use crate::pack::NONE;
use crate::pack::format::{SHARED, span};
use crate::state::dictionary::transfer;
use crate::vm::frame::Fields;

impl<I: Fields> Executor<'_, '_, '_, I> {
    inlined! {
        fn global(&self, i: I) -> usize {
            self.block.layout.globals + i.j()
        }

        fn seat_word(&self, i: I) -> Result<usize, FaultKind> {
            Ok(self.table().seat_entries(self.seat(i, B)?) + i.j())
        }

        fn card_word(&self, i: I) -> Result<usize, FaultKind> {
            Ok(self.table().card_entries(self.card(i, B)?) + i.j())
        }

        fn item(&self, i: I) -> Result<usize, FaultKind> {
            Ok(self.global(i) + within(self.get(i, B), 1, i.k())?)
        }

        /// An address counts from the dictionary's first word, and cannot reach past its last.
        fn addressed(&self, i: I) -> Result<usize, FaultKind> {
            let words = self.block.layout.stack - self.block.layout.globals;
            Ok(self.global(i) + within(self.get(i, B), i.j() + i.c(), words)?)
        }

        fn load(&mut self, i: I, at: usize) -> Checked {
            self.set(i, A, self.block.word(at));
            Ok(())
        }

        fn store(&mut self, i: I, at: usize) -> Checked {
            self.block.store(at, self.get(i, A));
            Ok(())
        }

        fn give(&mut self, i: I, value: usize) -> Checked {
            self.set(i, A, value as i32);
            Ok(())
        }

        pub fn Load(&mut self, i: I) {
            _ = self.load(i, self.global(i));
        }

        pub fn Store(&mut self, i: I) {
            _ = self.store(i, self.global(i));
        }

        pub fn LoadSeat(&mut self, i: I) -> Checked {
            self.load(i, self.seat_word(i)?)
        }

        pub fn StoreSeat(&mut self, i: I) -> Checked {
            self.store(i, self.seat_word(i)?)
        }

        pub fn LoadCard(&mut self, i: I) -> Checked {
            self.load(i, self.card_word(i)?)
        }

        pub fn StoreCard(&mut self, i: I) -> Checked {
            self.store(i, self.card_word(i)?)
        }

        pub fn LoadItem(&mut self, i: I) -> Checked {
            self.load(i, self.item(i)?)
        }

        pub fn StoreItem(&mut self, i: I) -> Checked {
            self.store(i, self.item(i)?)
        }

        pub fn SeatAddress(&mut self, i: I) -> Checked {
            self.give(i, self.seat_word(i)? - self.block.layout.globals)
        }

        pub fn CardAddress(&mut self, i: I) -> Checked {
            self.give(i, self.card_word(i)? - self.block.layout.globals)
        }

        pub fn LoadMany(&mut self, i: I) -> Checked {
            let words = self.block.read().span(self.addressed(i)?, i.c());
            transfer(self.registers.frame().many_mut(i.a(), i.c()), words);
            Ok(())
        }

        pub fn StoreMany(&mut self, i: I) -> Checked {
            let (at, words) = (self.addressed(i)?, span(self.registers.words(), i.a(), i.c()));
            self.block.store_many(at, words);
            Ok(())
        }

        pub fn LoadTable(&mut self, i: I) -> Checked {
            let first = i.j() + within(self.get(i, B), i.c(), i.k())?;
            let constants = span(self.block.rules.tables.pool, first, i.c());
            for (offset, &word) in constants.iter().enumerate() {
                self.registers.frame().set(i.a() + offset, i32::from_le_bytes(word));
            }
            Ok(())
        }

        pub fn Seats(&mut self, i: I) {
            self.set(i, A, self.block.layout.seats as i32);
        }

        pub fn NextSeat(&mut self, i: I) -> Checked {
            let next = self.seat(i, B)? + 1;
            self.give(i, if next == self.block.layout.seats { 0 } else { next })
        }

        pub fn SeatPlace(&mut self, i: I) -> Checked {
            self.give(i, i.j() + self.seat(i, B)?)
        }

        pub fn PlaceSeat(&mut self, i: I) -> Checked {
            let seat = self.block.rules.tables.place(self.place(i, B)?).seat();
            self.set(i, A, if seat == SHARED { NONE } else { seat.into() });
            Ok(())
        }

        pub fn PlaceSize(&mut self, i: I) -> Checked {
            self.give(i, self.table().bounds(self.place(i, B)?).len())
        }

        pub fn Top(&mut self, i: I) -> Checked {
            let top = self.table().cards_in(self.place(i, B)?).last();
            self.set(i, A, top.map_or(NONE, |&slot| slot.into()));
            Ok(())
        }

        pub fn NextDrawn(&mut self, i: I) -> Checked {
            let card = self.table().next_drawn(self.place(i, B)?);
            self.set(i, A, card.map_or(NONE, |slot| slot as i32));
            Ok(())
        }

        pub fn CardAt(&mut self, i: I) -> Checked {
            let cards = self.table().cards_in(self.place(i, B)?);
            let card = cards.get(self.get(i, C) as u32 as usize);
            self.set(i, A, card.map_or(NONE, |&slot| slot.into()));
            Ok(())
        }

        pub fn Position(&mut self, i: I) -> Checked {
            self.give(i, self.table().position(self.card(i, B)?))
        }

        pub fn PlaceOf(&mut self, i: I) -> Checked {
            self.give(i, self.table().card_state(self.card(i, B)?).place())
        }

        pub fn PlaceOrNone(&mut self, i: I) {
            if self.PlaceOf(i).is_err() {
                self.set(i, A, NONE);
            }
        }

        pub fn HomeOf(&mut self, i: I) -> Checked {
            self.give(i, self.table().card_state(self.card(i, B)?).home())
        }

        pub fn FaceOf(&mut self, i: I) -> Checked {
            self.give(i, self.table().card_state(self.card(i, B)?).face().into())
        }

        pub fn IsFaceUp(&mut self, i: I) -> Checked {
            self.give(i, self.table().is_face_up(self.card(i, B)?).into())
        }

        pub fn Attribute(&mut self, i: I) -> Checked {
            let face = self.table().card_state(self.card(i, B)?).face();
            self.set(i, A, self.block.rules.attribute_word(i.j(), face));
            Ok(())
        }

        pub fn FaceAttribute(&mut self, i: I) -> Checked {
            self.set(i, A, self.block.rules.attribute_word(i.j(), self.face(i, B)?));
            Ok(())
        }

        pub fn NextHandler(&mut self, i: I) -> bool {
            let (table, layout) = (self.table(), self.block.layout);
            let (hook, number) = (i.j(), self.get(i, B) as u16);
            let index = table.half(layout.hooks, hook) + usize::from(number);
            let exists = cfg!(feature = "modules")
                && hook < table.rules.sizes.hooks
                && index < table.half(layout.hooks, hook + 1);
            if exists {
                let case = table.half(layout.handlers, index);
                self.set(i, B, i32::from(number) + 1);
                self.set(i, A, case as i32);
            }
            exists
        }

        pub fn ModuleOn(&mut self, i: I) {
            let rank = self.table().half(self.block.layout.modules, i.j());
            self.set(i, A, (rank != 0).into());
        }
    }
}
