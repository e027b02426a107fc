//! Finds the cards inside a value, by its type.

use crate::pack::format::{ABSENT, EntryRecord, MemberRecord, type_kind};
use crate::pack::{NONE, Visibility};
use crate::{Rules, TypeId, limits};

/// It is given all the words, the position of a card or a set among them, and whether it is a set.
type Visitor<'v> = &'v mut dyn FnMut(&mut [i32], usize, bool);

impl<'a> Rules<'a> {
    /// Whether a stored entry can show some seat a card.
    pub(crate) fn may_mention(&self, entry: EntryRecord<'_>) -> bool {
        entry.computed() == ABSENT
            && entry.visibility() != Visibility::Secret as u8
            && self.holds_cards(entry.ty())
    }

    /// Whether a value of this type can hold a card.
    pub(crate) fn holds_cards(&self, ty: u16) -> bool {
        let Some(declared) = self.declared(ty) else {
            return matches!(TypeId(ty), TypeId::CARD | TypeId::CARDS);
        };
        match declared.kind() {
            _ if declared.words() == 0 => false,
            type_kind::RECORD => self.field_types(ty).any(|field| self.holds_cards(field)),
            type_kind::OPTIONAL | type_kind::ARRAY | type_kind::LIST => {
                self.holds_cards(declared.first())
            }
            type_kind::MAP => {
                self.holds_cards(declared.first()) || self.holds_cards(declared.second())
            }
            kind => kind == type_kind::TEXT,
        }
    }

    /// Visits each card and each set in the value at `at`, but not the room that it leaves unused.
    pub(crate) fn each_card(&self, ty: u16, words: &mut [i32], at: usize, visit: Visitor<'_>) {
        self.walk(ty, words, at, 0, visit);
    }

    fn walk(&self, ty: u16, words: &mut [i32], at: usize, messages: usize, visit: Visitor<'_>) {
        let Some(&[first, ..]) = words.get(at..at.saturating_add(self.words(ty))) else {
            return;
        };
        let Some(declared) = self.declared(ty) else {
            if let TypeId::CARD | TypeId::CARDS = TypeId(ty) {
                visit(words, at, ty == TypeId::CARDS.0);
            }
            return;
        };
        let mut parts = |skipped: usize, messages, types: &mut dyn Iterator<Item = u16>| {
            let mut at = at + skipped;
            for ty in types {
                self.walk(ty, words, at, messages, visit);
                at += self.words(ty);
            }
        };
        let (item, room) = (declared.first(), usize::from(declared.count()));
        let items = |count: usize| core::iter::repeat_n(item, count.min(room));
        match declared.kind() {
            type_kind::RECORD => parts(0, messages, &mut self.field_types(ty)),
            type_kind::OPTIONAL if first != NONE => {
                let flag = self.words(ty).saturating_sub(self.words(item));
                parts(flag, messages, &mut core::iter::once(item));
            }
            type_kind::ARRAY => parts(0, messages, &mut items(room)),
            type_kind::LIST => parts(1, messages, &mut items(first as usize)),
            type_kind::MAP => {
                let mut pairs = items(first as usize).flat_map(|key| [key, declared.second()]);
                parts(1, messages, &mut pairs);
            }
            // Types nest only so deep, but a message's arguments may be messages again.
            type_kind::TEXT if first >= 0 && messages < limits::TYPE_DEPTH => {
                let parameters = self.tables.message(first as u16).parameters();
                parts(1, messages + 1, &mut core::iter::once(parameters));
            }
            _ => {}
        }
    }

    fn field_types(&self, record: u16) -> impl Iterator<Item = u16> + use<'a> {
        let fields = self.members(record, type_kind::RECORD).iter();
        fields.map(|field| MemberRecord(field).ty())
    }
}
