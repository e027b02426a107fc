//! Where entries lie, and their values at the start.

use super::sets::{self, put};
use super::{Block, BlockMut};
use crate::TypeId;
use crate::pack::format::{EntryRecord, copy, type_kind};
use crate::pack::{NONE, Scope};

impl<'a> Block<'a> {
    /// The first word of a seat's entries.
    #[inline]
    pub fn seat_entries(self, seat: usize) -> usize {
        self.layout.seat_entries + seat * self.rules.sizes.entry_words[1]
    }

    /// The first word of a card's entries.
    #[inline]
    pub fn card_entries(self, slot: usize) -> usize {
        self.layout.card_entries + slot * self.rules.sizes.entry_words[2]
    }

    /// The first word of an entry's value for a seat or a slot.
    pub fn address(self, entry: EntryRecord<'_>, owner: usize) -> usize {
        let start = match entry.scope() {
            scope if scope == Scope::Seat as u8 => self.seat_entries(owner),
            scope if scope == Scope::Card as u8 => self.card_entries(owner),
            _ => self.layout.globals,
        };
        start + usize::from(entry.offset())
    }

    /// How many values an entry has room for.
    pub fn owners(self, entry: EntryRecord<'_>) -> usize {
        [1, self.layout.seats, self.layout.capacity][usize::from(entry.scope()).min(2)]
    }
}

impl BlockMut<'_> {
    /// Gives one value of an entry what it had at the start.
    pub fn reset_entry(&mut self, entry: EntryRecord<'_>, owner: usize) {
        let (rules, address) = (self.rules, self.read().address(entry, owner));
        let mut initial = rules.pooled(entry.pool(), entry.initial().into());
        for word in self.span_mut(address, rules.words(entry.ty())) {
            *word = initial.next().unwrap_or(0);
        }
    }

    pub(super) fn reset_card_entries(&mut self, slot: usize) {
        for entry in self
            .rules
            .stored_entries()
            .filter(|entry| entry.scope() == Scope::Card as u8)
        {
            self.reset_entry(entry, slot);
        }
    }

    /// Takes a destroyed card out of the entries that are a set or an optional card. In a pack of
    /// version 1, nothing else forgets it.
    pub(super) fn forget_card(&mut self, slot: usize) {
        for entry in self.rules.stored_entries() {
            let declared = self.rules.declared(entry.ty());
            let optional = declared
                .is_some_and(|ty| ty.kind() == type_kind::OPTIONAL && ty.first() == TypeId::CARD.0);
            if !optional && entry.ty() != TypeId::CARDS.0 {
                continue;
            }
            for owner in 0..self.read().owners(entry) {
                let address = self.read().address(entry, owner);
                if !optional {
                    put(self.words_mut(), address, slot, false);
                } else if self.word(address) == slot as i32 {
                    self.set(address, NONE);
                }
            }
        }
    }
}

/// Copies between the frame and elsewhere. Short values are the usual ones, and a call to
/// `memcpy` would cost more than they do.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn transfer(to: &mut [i32], from: &[i32]) {
    match (to, from) {
        ([to], [from]) => *to = *from,
        (to @ [_, _], from @ [_, _]) => sets::set_chunk(to, 0, sets::chunk(from, 0)),
        ([a, b, c], &[x, y, z]) => [*a, *b, *c] = [x, y, z],
        ([a, b, c, d], &[w, x, y, z]) => [*a, *b, *c, *d] = [w, x, y, z],
        ([], _) => {}
        (to, from) => copy(to, from),
    }
}
