//! The pack's effects: which a face has, and where they work.
//!
//! The chain's record points at an index in the pool, so that no search grows with the number of
//! faces: for each cause, the zones that hold a trigger watching others for it; for each speed, the
//! zones that hold an activated effect that fast; for each face, its first effect.

use core::ops::Range;

use super::rows::{HAPPENINGS, field, head, name};
use crate::pack::format::{CAUSES, EffectRecord, SHARED, SPEEDS, has_bit, present};
use crate::pack::verify::{Invalid, each};
use crate::pack::{Timing, Watch};
use crate::state::Block;
use crate::state::sets::{AnySet, chunk, each_chunk, holds, members, put, set_chunk};
use crate::vm::Trap;
use crate::{FaultKind, Rules};

impl<'a> Rules<'a> {
    #[inline]
    fn chain_index(&self, at: usize) -> u32 {
        let start = self.tables.chain(0u8).pool() as usize;
        self.tables.pooled(start.wrapping_add(at)).word() as u32
    }

    #[inline]
    pub(super) fn watching_zones(&self, cause: i32) -> u32 {
        self.chain_index(cause as usize % CAUSES)
    }

    #[inline]
    pub(super) fn effects_of(&self, face: u16) -> Range<usize> {
        let start = |face| self.chain_index(CAUSES + SPEEDS + face) as usize;
        start(face.into())..start(usize::from(face) + 1).min(self.tables.effects.len())
    }

    #[inline]
    pub(super) fn effect_record(&self, effect: i32) -> Result<EffectRecord<'a>, FaultKind> {
        let record = self.tables.effects.get(effect as u32 as usize);
        record.map(EffectRecord).ok_or(FaultKind::NoSuchRule)
    }

    pub(crate) fn verify_chain(&self) -> Result<(), Invalid> {
        let tables = &self.tables;
        each("chain", tables.chains.len(), &mut |index| {
            index == 0 && self.is_query(tables.chain(index).why(), 2)
        })?;
        each("effect", tables.effects.len(), &mut |index| {
            let effect = tables.effect(index);
            index < u16::MAX.into()
                && effect.timing() <= Timing::Mandatory as u8
                && self.is_query(effect.condition(), 3)
        })
    }
}

impl Block<'_> {
    /// The seat in whose place a card lies, or else in whose place it was made.
    pub(super) fn controller(self, slot: usize) -> i32 {
        let record = self.card_state(slot);
        let seats = [record.place(), record.home()].map(|at| self.rules.tables.place(at).seat());
        let seat = seats.into_iter().find(|&seat| seat != SHARED);
        seat.unwrap_or(0).into()
    }

    #[inline]
    pub(super) fn works(self, effect: EffectRecord<'_>, slot: usize) -> bool {
        let zones = match self.is_face_up(slot) {
            true => effect.face_up(),
            false => effect.face_down(),
        };
        let place = self.rules.tables.place(self.card_state(slot).place());
        has_bit(zones, place.zone().into())
    }

    /// Whether an effect of the card in `slot` is of the kind that answers a happening.
    #[inline]
    pub(super) fn concerns(self, effect: EffectRecord<'_>, slot: i32, happening: usize) -> bool {
        let word = |field| self.field(HAPPENINGS, happening, field);
        has_bit(effect.causes(), word(field::CAUSE))
            && (effect.watch() != Watch::Own as u8 || word(field::CARD) == slot)
    }

    pub(super) fn condition_holds(
        self,
        effect: EffectRecord<'_>,
        arguments: [i32; 3],
    ) -> Result<bool, Trap> {
        let mut holds = [1];
        if let Some(condition) = present(effect.condition()) {
            self.evaluate(condition, &arguments, &mut holds)?;
        }
        Ok(holds != [0])
    }

    /// The latest happening of the window that an activated effect may answer.
    pub(super) fn occasion(
        self,
        effect: EffectRecord<'_>,
        slot: usize,
    ) -> Result<Option<usize>, Trap> {
        for index in (0..self.row_count(HAPPENINGS)).rev() {
            let moment = self.field(HAPPENINGS, index, field::MOMENT);
            if moment < self.head(head::WINDOW) {
                break;
            }
            if moment == self.head(head::WINDOW) && self.concerns(effect, slot as i32, index) {
                let arguments = [slot as i32, self.controller(slot), name(HAPPENINGS, index)];
                if self.condition_holds(effect, arguments)? {
                    return Ok(Some(index));
                }
            }
        }
        Ok(None)
    }

    /// Keeps those of `cards` with an activated effect of at least `speed` that works where they
    /// lie and, if it answers something, has something to answer.
    pub(super) fn keep_usable(self, cards: &mut [i32], speed: i32) -> Result<(), Trap> {
        let (tables, class) = (&self.rules.tables, (speed.max(0) as usize).min(SPEEDS - 1));
        let zones = self.rules.chain_index(CAUSES + class);
        let mut candidates = AnySet::default();
        for place in
            (0..tables.places.len()).filter(|&at| has_bit(zones, tables.place(at).zone().into()))
        {
            each_chunk(cards.len(), |offset| {
                let here = chunk(cards, offset) & chunk(self.words, self.mask(place) + offset);
                let so_far = chunk(&candidates, offset);
                set_chunk(&mut candidates, offset, so_far | here);
            });
        }
        each_chunk(cards.len(), |offset| set_chunk(cards, offset, 0));
        for slot in members(candidates.get(..cards.len()).unwrap_or(&[])) {
            let record = self.card_state(slot);
            for effect in self.rules.effects_of(record.face()) {
                let effect = tables.effect(effect);
                if effect.timing() == Timing::Activated as u8
                    && i32::from(effect.speed()) >= speed
                    && self.works(effect, slot)
                    && !holds(cards, 0, slot)
                    && (effect.causes() == 0 || self.occasion(effect, slot)?.is_some())
                {
                    put(cards, 0, slot, true);
                }
            }
        }
        Ok(())
    }
}
