//! Destroys a card, so that nothing which held it comes to name the next card in its slot.
//!
//! A card's word is its slot, and a set has a bit for each slot. So every value in the game is
//! visited: the bit is cleared, and the word becomes a *tombstone*, a negative number that no other
//! card has had. Entries and messages have types. Registers have none, so the pack lists the ones
//! that hold cards at each instruction where the game can stop: its *holders*.

use super::Machine;
use super::driver::{frames, pushed};
use super::frame::Code;
use crate::pack::format::{
    AskRecord, HolderRecord, MemberRecord, function_flags, span, span_mut, type_kind,
};
use crate::pack::isa::code as op;
use crate::pack::{AskKind, NONE, Scope};
use crate::state::dictionary::stored_entries;
use crate::state::events::kind;
use crate::state::layout::ASK_RECORD_WORDS;
use crate::state::sets::put;
use crate::state::{BlockMut, header};
use crate::{FaultKind, Rules, TypeId, limits};

impl Machine<'_> {
    /// Takes a card out of the game, and out of all that holds it.
    #[inline(never)]
    pub(crate) fn destroy(&mut self, slot: usize) -> Result<(), FaultKind> {
        self.block.destroy(slot)?;
        let rules = self.block.rules;
        if rules.version() == 1 {
            return Ok(());
        }
        let number = self.block.count(header::LAST_HANDLE);
        if number <= 0 {
            return Err(FaultKind::Overflow);
        }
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
        for entry in stored_entries(self.rules).filter(|entry| self.has_cards(entry.ty())) {
            for owner in 0..block.read().owners(entry) {
                let is_per_card = entry.scope() == Scope::Card as u8;
                if !is_per_card || block.read().card(owner as i32).is_ok() {
                    let address = block.read().address(entry, owner);
                    self.value(entry.ty(), from(block.words_mut(), address), 0);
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
                self.arguments((*head >> 8) as u16, arguments, 0);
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
            return self.value(ty, registers, 0);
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
                    0 => self.value(holder.what(), words, 0),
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
            Some(AskKind::Card) => self.value(TypeId::CARD.0, words, 0),
            Some(AskKind::Cards) => self.value(TypeId::CARDS.0, words, 0),
            Some(AskKind::Order) => {
                for card in rest.iter_mut().take(first as usize) {
                    self.value(TypeId::CARD.0, core::slice::from_mut(card), 0);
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
                    self.arguments(offer.j() as u16, from(rest, 1), 0);
                }
            }
            _ => {}
        }
    }

    fn arguments(self, message: u16, words: &mut [i32], messages: usize) {
        // Types nest only so deep, but a message's arguments may be messages again.
        if messages < limits::TYPE_DEPTH {
            let parameters = self.rules.tables.message(message).parameters();
            self.value(parameters, words, messages + 1);
        }
    }

    /// The value that starts `words`. Room that it leaves unused stays as it is, for `==`.
    fn value(self, ty: u16, words: &mut [i32], messages: usize) {
        let rules = self.rules;
        let Some(words @ &mut [first, ..]) = words.get_mut(..rules.words(ty)) else {
            return;
        };
        let Some(declared) = rules.declared(ty) else {
            match (TypeId(ty), words) {
                (TypeId::CARD, [card]) if first == self.slot as i32 => *card = self.tombstone,
                (TypeId::CARDS, set) => put(set, 0, self.slot, false),
                _ => {}
            }
            return;
        };
        let (item, room) = (declared.first(), usize::from(declared.count()));
        let used = room.min(first as usize);
        let (mut at, count, second) = match declared.kind() {
            type_kind::RECORD => {
                let mut at = 0;
                for field in self.fields(ty) {
                    self.value(field, from(words, at), messages);
                    at += rules.words(field);
                }
                return;
            }
            type_kind::TEXT if first >= 0 => {
                return self.arguments(first as u16, from(words, 1), messages);
            }
            type_kind::OPTIONAL if first != NONE => (usize::from(words.len() > 1), 1, item),
            type_kind::ARRAY => (0, room, item),
            type_kind::LIST => (1, used, item),
            type_kind::MAP => (1, 2 * used, declared.second()),
            _ => return,
        };
        for index in 0..count {
            let ty = if index % 2 == 0 { item } else { second };
            self.value(ty, from(words, at), messages);
            at += rules.words(ty);
        }
    }

    fn fields(self, record: u16) -> impl Iterator<Item = u16> {
        let fields = self.rules.members(record, type_kind::RECORD).iter();
        fields.map(|field| MemberRecord(field).ty())
    }

    /// Whether a value of this type can hold a card. It spares the rest of the dictionary a visit.
    fn has_cards(self, ty: u16) -> bool {
        let Some(declared) = self.rules.declared(ty) else {
            return matches!(TypeId(ty), TypeId::CARD | TypeId::CARDS);
        };
        match declared.kind() {
            _ if declared.words() == 0 => false,
            type_kind::RECORD => self.fields(ty).any(|field| self.has_cards(field)),
            type_kind::OPTIONAL | type_kind::ARRAY | type_kind::LIST => {
                self.has_cards(declared.first())
            }
            type_kind::MAP => self.has_cards(declared.first()) || self.has_cards(declared.second()),
            kind => kind == type_kind::TEXT,
        }
    }
}
