//! Destroys a card, so that nothing which held it comes to name the next card in its slot.
//!
//! A card's word is its slot, and a set has a bit for each slot. So every value in the game is
//! visited: the bit is cleared, and the word becomes a *tombstone*, a negative number that no other
//! card has had. Entries and messages have types. Registers have none, so the pack lists the ones
//! that hold cards at each instruction where the game can stop: its *holders*.

use super::Machine;
use super::driver::{frames, pushed};
use super::frame::{Code, Fields};
use crate::pack::format::{AskRecord, HolderRecord, function_flags, span, span_mut};
use crate::pack::isa::code as op;
use crate::pack::{AskKind, Scope};
use crate::state::events::kind;
use crate::state::layout::ASK_RECORD_WORDS;
use crate::state::sets::put;
use crate::state::{BlockMut, header};
use crate::{FaultKind, Rules, TypeId};

impl Machine<'_> {
    /// Takes a card out of the game, and out of all that holds it.
    #[inline(never)]
    pub(crate) fn destroy(&mut self, slot: usize) -> Result<(), FaultKind> {
        self.block.destroy(slot)?;
        let rules = self.block.rules;
        if rules.version() == 1 {
            return Ok(());
        }
        let number = self.block.issue_handles(1)?;
        let sweep = Sweep {
            rules,
            slot,
            tombstone: -number,
        };
        sweep.entries(&mut self.block);
        sweep.asks(&mut self.block);
        sweep.events(&mut self.block);
        self.block.replace_source(slot, sweep.tombstone);
        sweep.frames(self.stack, self.cpu);
        sweep.pushed(self.stack, self.cpu.pending);
        if let Some((stack, cpu)) = &mut self.interrupted {
            sweep.frames(stack, **cpu);
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
struct Sweep<'a> {
    rules: &'a Rules<'a>,
    slot: usize,
    tombstone: i32,
}

fn from(words: &mut [i32], start: usize) -> &mut [i32] {
    words.get_mut(start..).unwrap_or(&mut [])
}

impl Sweep<'_> {
    fn entries(self, block: &mut BlockMut<'_>) {
        for entry in self
            .rules
            .stored_entries()
            .filter(|entry| self.rules.holds_cards(entry.ty()))
        {
            for owner in 0..block.read().owners(entry) {
                let is_per_card = entry.scope() == Scope::Card as u8;
                if !is_per_card || block.read().card(owner as i32).is_ok() {
                    let address = block.read().address(entry, owner);
                    self.value(entry.ty(), from(block.words_mut(), address));
                }
            }
        }
    }

    /// The answers that the rules have yet to take, and the cards on offer. Captures are left, as
    /// an ask that has any is put afresh after whatever may destroy a card.
    fn asks(self, block: &mut BlockMut<'_>) {
        let (layout, waiting) = (block.layout, block.read().waiting());
        for seat in 0..layout.seats {
            let has_slot = layout.slot_stride != 0 || block.word(header::ASKED) >> seat & 1 != 0;
            let Some(ask) = block.read().slot_ask(seat).filter(|_| has_slot) else {
                continue;
            };
            let (record, kind) = (*ask.record.0, ask.kind);
            let start = layout.slots + seat * layout.slot_stride + ASK_RECORD_WORDS;
            let words = block.span_mut(start, layout.slot_words - ASK_RECORD_WORDS);
            match kind {
                _ if waiting >> seat & 1 == 0 => self.answer(AskRecord(&record), words),
                AskKind::Card | AskKind::Order => put(words, 0, self.slot, false),
                AskKind::Cards => put(words, 2, self.slot, false),
                _ => {}
            }
        }
    }

    /// What a host's rule card has said, and nobody has heard yet.
    fn events(self, block: &mut BlockMut<'_>) {
        let layout = block.layout;
        for index in 0..layout.event_room.min(block.word(header::EVENTS) as usize) {
            let start = layout.events + index * layout.event_words;
            if let [head, _, arguments @ ..] = block.span_mut(start, layout.event_words)
                && *head & 0xFF == kind::SAID
            {
                self.arguments((*head >> 8) as u16, arguments);
            }
        }
    }

    fn frames(self, stack: &mut [i32], mut cpu: super::Cpu) {
        // The registers from a call's own on are the callee's.
        let mut end = stack.len().saturating_sub(cpu.pending);
        while cpu.base <= end {
            let caller = frames(self.rules, stack, cpu).nth(1);
            self.registers(cpu.pc, span_mut(stack, cpu.base, end - cpu.base));
            let Some(caller) = caller else { return };
            end = cpu.base.saturating_sub(1);
            (cpu.pc, cpu.base) = caller;
        }
    }

    /// A pushed rule card's arguments are the registers with which it will start.
    fn pushed(self, stack: &mut [i32], mut pending: usize) {
        loop {
            let Some((rule, _)) = pushed(self.rules, stack, pending).next() else {
                return;
            };
            let function = self.rules.tables.function(rule);
            let (start, words) = (stack.len() - pending + 1, function.parameter_words().into());
            self.registers(function.start() as usize, span_mut(stack, start, words));
            pending = pending.saturating_sub(1 + words);
        }
    }

    /// A frame whose next instruction is at `pc`.
    fn registers(self, pc: usize, registers: &mut [i32]) {
        let tables = &self.rules.tables;
        let function = tables.function(self.rules.function_at(pc));
        let first = function.start() as usize;
        if function.flags() & function_flags::HOST != 0 {
            let ty = match pc == first {
                true => function.parameters(),
                false => function.result(),
            };
            return self.value(ty, registers);
        }
        let before = |record: &_| (HolderRecord(record).start() as usize) < first;
        let holders = tables.holders.iter().map(HolderRecord);
        for holder in holders.skip(tables.holders.partition_point(before)) {
            let Some(distance) = pc.checked_sub(holder.start() as usize) else {
                return;
            };
            if distance < holder.length().into() {
                let words = from(registers, holder.register().into());
                match holder.is_answer() {
                    0 => self.value(holder.what(), words),
                    _ => self.answer(tables.ask(holder.what()), words),
                }
            }
        }
    }

    fn answer(self, ask: AskRecord<'_>, words: &mut [i32]) {
        let Some((&mut first, rest)) = words.split_first_mut() else {
            return;
        };
        match AskKind::from_number(ask.kind()) {
            Some(AskKind::Card) => self.value(TypeId::CARD.0, words),
            Some(AskKind::Cards) => self.value(TypeId::CARDS.0, words),
            Some(AskKind::Order) => {
                for card in rest.iter_mut().take(first as usize) {
                    self.value(TypeId::CARD.0, core::slice::from_mut(card));
                }
            }
            Some(AskKind::Choice | AskKind::Combination) => {
                // The answer starts with the tag of its offer, whose instruction has the message.
                // Only the generator's own offers may have a tag that means another elsewhere.
                let code = self.rules.tables.code;
                let own = self.rules.code_range(ask.generator().into());
                let mut offers = span(code, own.start, own.len())
                    .iter()
                    .chain(code)
                    .map(Code);
                if let Some(offer) = offers.find(|i| i.op() == op::Offer && i.k() as i32 == first) {
                    self.arguments(offer.j() as u16, from(rest, 1));
                }
            }
            _ => {}
        }
    }

    fn arguments(self, message: u16, words: &mut [i32]) {
        self.value(self.rules.tables.message(message).parameters(), words);
    }

    /// The value that starts `words`. Room that it leaves unused stays as it is, for `==`.
    fn value(self, ty: u16, words: &mut [i32]) {
        self.rules
            .each_card(ty, words, 0, &mut |words, at, is_set| {
                if is_set {
                    put(words, at, self.slot, false);
                } else if let Some(card) = words.get_mut(at).filter(|it| **it == self.slot as i32) {
                    *card = self.tombstone;
                }
            });
    }
}
