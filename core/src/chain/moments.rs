//! Writes happenings into moments, and matches each moment against the triggers as it closes.

use super::rows::{HAPPENINGS, LASTING, LINKS, MOVED_ON, TRIGGERS, field, flag, head, name, veil};
use crate::FaultKind;
use crate::pack::format::{SHARED, copy, has_bit};
use crate::pack::{NONE, Timing, Watch};
use crate::state::BlockMut;
use crate::vm::Trap;

/// Which cards may trigger: all, or only those that a seat does not know.
type Among = Option<usize>;

impl BlockMut<'_> {
    /// Tells the chain of a move. A card that changes zone is a new card; one that only goes to
    /// another seat's part of its zone is not.
    #[inline(never)]
    pub(crate) fn chain_move(
        &mut self,
        slot: usize,
        from: usize,
        was_face_up: bool,
        cause: i32,
    ) -> Result<(), Trap> {
        let zone = |place| self.rules.tables.place(place).zone();
        if zone(from) != zone(self.read().card_state(slot).place()) {
            self.renew(slot, 0);
            self.mark_moved_on(slot);
        }
        if cause == NONE {
            return Ok(());
        }
        self.record_happening(cause, Some((slot, from, was_face_up)), NONE, 0)
    }

    /// What has happened to a card will not trigger it, even if it comes back.
    fn mark_moved_on(&mut self, slot: usize) {
        for index in (0..self.read().row_count(HAPPENINGS)).rev() {
            let start = self.read().row_start(HAPPENINGS, index);
            if self.word(start + field::MOMENT) < self.read().head(head::UNSETTLED) {
                break;
            } else if self.word(start + field::CARD) == slot as i32 {
                let at = start + field::KNOWERS;
                self.set(at, self.word(at) | MOVED_ON);
            }
        }
    }

    /// Writes a happening into the open moment. A card comes with where and how it lay before.
    fn record_happening(
        &mut self,
        cause: i32,
        card: Option<(usize, usize, bool)>,
        seat: i32,
        amount: i32,
    ) -> Result<(), Trap> {
        let count = self.read().row_count(HAPPENINGS);
        if !self.read().has_rows(HAPPENINGS, count + 1) {
            // Only a moment that fills the whole list is matched before it closes.
            if self.read().head(head::MATCHED) == 0 {
                self.match_happenings()?;
            }
            let matched = self.read().head(head::MATCHED) as usize;
            self.remove_rows(HAPPENINGS, 0, matched.min(count / 4 + 1));
        }
        let block = self.read();
        let moment = block.head(head::OPEN);
        let mut row = [NONE; field::EFFECT];
        (row[field::CAUSE], row[field::SEAT]) = (cause, seat);
        (row[field::MOMENT], row[field::AMOUNT]) = (moment, amount);
        (row[field::WAS_FACE_UP], row[field::KNOWERS]) = (0, 0);
        if let Some((slot, from, was_face_up)) = card {
            let record = block.card_state(slot);
            (row[field::CARD], row[field::FACE]) = (slot as i32, record.face().into());
            (row[field::FROM], row[field::TO]) = (from as i32, record.place() as i32);
            row[field::WAS_FACE_UP] = was_face_up.into();
            row[field::KNOWERS] = block.knowers(slot, from) as i32;
            if seat == NONE {
                row[field::SEAT] = match block.rules.tables.place(from).seat() {
                    SHARED => block.controller(slot),
                    seat => seat.into(),
                };
            }
        }
        if let Some(last) = block.row_count(LINKS).checked_sub(1)
            && block.head(head::ACTING) != 0
            && block.field(LINKS, last, field::FLAGS) & flag::LOST == 0
        {
            row[field::BY] = block.field(LINKS, last, field::SOURCE);
        }
        self.add_row(HAPPENINGS, &row)?;
        self.set_head(head::LAST, moment);
        Ok(())
    }

    /// Gives the last happening another face, if it happened to this card.
    pub(crate) fn retell_happening(&mut self, slot: usize, face: i32) {
        let block = self.read();
        if let Some(last) = block.row_count(HAPPENINGS).checked_sub(1)
            && block.field(HAPPENINGS, last, field::CARD) == slot as i32
        {
            self.set(block.row_start(HAPPENINGS, last) + field::FACE, face);
        }
    }

    /// Records something that is not a move.
    pub(super) fn note(&mut self, [cause, card, seat, amount]: [i32; 4]) -> Result<(), Trap> {
        let block = self.read();
        let slot = (card != NONE).then(|| block.card(card)).transpose()?;
        let card = slot.map(|slot| (slot, block.card_state(slot).place(), block.is_face_up(slot)));
        self.record_happening(cause, card, seat, amount)
    }

    /// Closes the open moment. One in which nothing happened does not count.
    pub(super) fn next_moment(&mut self) -> Result<(), Trap> {
        self.match_happenings()?;
        let next = self.read().head(head::LAST).checked_add(1);
        self.set_head(head::OPEN, next.ok_or(FaultKind::Overflow)?);
        Ok(())
    }

    /// Closes the open moment, and judges which of the waiting triggers have missed the timing.
    pub(super) fn gather_triggers(&mut self) -> Result<(), Trap> {
        self.next_moment()?;
        self.set_head(head::ACTING, 0);
        if self.read().row_count(LINKS) == 0 {
            self.set_head(head::WINDOW, self.read().head(head::LAST));
        }
        self.judge_timing();
        Ok(())
    }

    fn judge_timing(&mut self) {
        for index in 0..self.read().row_count(TRIGGERS) {
            let block = self.read();
            let word = |field| block.field(TRIGGERS, index, field);
            let effect = block.rules.tables.effect(word(field::EFFECT) as u16);
            if effect.timing() == Timing::When as u8
                && word(field::MOMENT) != block.head(head::LAST)
                && word(field::FLAGS) & flag::MISSED == 0
            {
                let mut last = [NONE; field::EFFECT];
                if let Some(index) = block.row_count(HAPPENINGS).checked_sub(1) {
                    copy(&mut last, block.row(HAPPENINGS, index));
                }
                let start = block.row_start(TRIGGERS, index);
                self.write(start, &last);
                self.raise(start, flag::MISSED);
            }
        }
    }

    /// Drops the triggers that still wait. Those that missed stay, to explain themselves.
    pub(super) fn drop_triggers(&mut self) {
        for index in (0..self.read().row_count(TRIGGERS)).rev() {
            if self.read().field(TRIGGERS, index, field::FLAGS) & flag::MISSED == 0 {
                self.remove_rows(TRIGGERS, index, 1);
            }
        }
        self.set_head(head::UNSETTLED, self.read().head(head::OPEN));
    }

    fn match_happenings(&mut self) -> Result<(), Trap> {
        let count = self.read().row_count(HAPPENINGS);
        let matched = self.read().head(head::MATCHED) as usize;
        self.set_head(head::MATCHED, count as i32);
        (matched..count).try_for_each(|happening| self.match_happening(happening, None))
    }

    fn match_happening(&mut self, happening: usize, among: Among) -> Result<(), Trap> {
        let (block, tables) = (self.read(), &self.rules.tables);
        let word = |field| block.field(HAPPENINGS, happening, field);
        let zones = self.rules.watching_zones(word(field::CAUSE));
        // A card that has moved on since is a new card, to which this did not happen.
        let own = block.card(word(field::CARD)).ok();
        if let Some(slot) = own.filter(|_| word(field::KNOWERS) & MOVED_ON == 0) {
            self.match_card(slot, happening, true, among)?;
        }
        let places = if zones == 0 { 0 } else { tables.places.len() };
        for place in (0..places).filter(|&at| has_bit(zones, tables.place(at).zone().into())) {
            for position in self.read().bounds(place) {
                let slot = self.read().half(self.layout.order, position);
                self.match_card(slot, happening, false, among)?;
            }
        }
        for index in 0..self.read().row_count(LASTING) * usize::from(among.is_none()) {
            let block = self.read();
            let word = |field| block.field(LASTING, index, field);
            if let Ok(effect) = self.rules.effect_record(word(field::EFFECT))
                && effect.timing() != Timing::Activated as u8
                && block.concerns(effect, word(field::SOURCE), happening)
            {
                let lasting = block.row_start(LASTING, index);
                let parts = [field::EFFECT, field::SOURCE, field::OWNER].map(word);
                self.wait(parts, happening, Some(lasting))?;
            }
        }
        Ok(())
    }

    /// Matches either the triggers of a card that watch it alone, or those that watch others too.
    fn match_card(
        &mut self,
        slot: usize,
        happening: usize,
        own: bool,
        among: Among,
    ) -> Result<(), Trap> {
        for index in self.rules.effects_of(self.read().card_state(slot).face()) {
            let (block, effect) = (self.read(), self.rules.tables.effect(index));
            if effect.timing() != Timing::Activated as u8
                && (effect.watch() == Watch::Own as u8) == own
                && block.concerns(effect, slot as i32, happening)
                && block.works(effect, slot)
                && among.is_none_or(|seat| !block.knows(seat, slot))
            {
                let parts = [index as i32, slot as i32, block.controller(slot)];
                self.wait(parts, happening, None)?;
            }
        }
        Ok(())
    }

    /// Makes a trigger wait, unless it does already or its condition fails. One that comes of a
    /// lasting effect takes that one's targets and value.
    fn wait(
        &mut self,
        [effect, source, seat]: [i32; 3],
        happening: usize,
        lasting: Option<usize>,
    ) -> Result<(), Trap> {
        let (block, record) = (self.read(), self.rules.effect_record(effect)?);
        let moment = block.field(HAPPENINGS, happening, field::MOMENT);
        let count = block.row_count(TRIGGERS);
        let word = |index, field| block.field(TRIGGERS, index, field);
        let missed = |&index: &usize| word(index, field::FLAGS) & flag::MISSED != 0;
        let same = |index| {
            [field::EFFECT, field::SOURCE, field::MOMENT].map(|field| word(index, field))
                == [effect, source, moment]
        };
        if record.watch() != Watch::Each as u8 && lasting.is_none() && (0..count).any(same) {
            return Ok(());
        }
        if !block.has_rows(TRIGGERS, count + 1)
            && let Some(index) = (0..count).find(missed)
        {
            self.remove_rows(TRIGGERS, index, 1);
        }
        let event = Some(name(HAPPENINGS, happening));
        let index = self.add_long_row(TRIGGERS, [effect, source, seat], event)?;
        let start = self.read().row_start(TRIGGERS, index);
        if let Some(lasting) = lasting {
            self.inherit(start, lasting);
        }
        let arguments = [source, seat, name(TRIGGERS, index)];
        if !self.read().condition_holds(record, arguments)? {
            self.remove_rows(TRIGGERS, index, 1);
        }
        Ok(())
    }

    /// After a redeal for `seat`: what it did not see happen agrees with the new faces, and the
    /// cards that it does not know trigger as those faces would have.
    pub(crate) fn redeal_chain(&mut self, seat: usize) -> Result<(), Trap> {
        if !self.read().has_chain() {
            return Ok(());
        }
        self.write(self.layout.chain + head::FORCED, &[0; 4]);
        for list in [HAPPENINGS, LINKS, TRIGGERS, LASTING] {
            for index in (0..self.read().row_count(list)).rev() {
                let (block, start) = (self.read(), self.read().row_start(list, index));
                let card = |field| block.card(block.word(start + field)).ok();
                if list == TRIGGERS && !block.trigger_is_known(index, seat) {
                    self.remove_rows(list, index, 1);
                    continue;
                }
                let knowers = block.word(start + field::KNOWERS);
                let is_lost = |field| {
                    knowers & veil(field) != 0
                        && card(field).is_some_and(|it| !block.knows(seat, it))
                };
                let lost = [field::CARD, field::BY].map(|field| is_lost(field).then_some(field));
                let face = card(field::CARD).filter(|_| lost[0].is_none());
                let face = face.map_or(NONE, |slot| block.card_state(slot).face().into());
                if knowers >> seat & 1 == 0 {
                    self.set(start + field::FACE, face);
                }
                for field in lost.into_iter().flatten() {
                    self.set(start + field, NONE);
                }
            }
        }
        let (block, matched) = (self.read(), self.read().head(head::MATCHED) as u8);
        let unsettled = block.head(head::UNSETTLED);
        let gathered = block.head(head::ACTING) == 0;
        for happening in 0..usize::from(matched).min(block.row_count(HAPPENINGS)) {
            if self.read().field(HAPPENINGS, happening, field::MOMENT) >= unsettled {
                self.match_happening(happening, Some(seat))?;
            }
        }
        if gathered {
            self.judge_timing();
        }
        Ok(())
    }
}
