//! Instruments for `fuda sim`. They are all-seeing, and no part of the stable interface.

use core::sync::atomic::{AtomicUsize, Ordering};

use crate::pack::format::{MemberRecord, type_kind};
use crate::state::header;
use crate::{Game, Memory, RuleId, Rules};

/// Something that can fill up.
#[derive(Clone, Copy, Debug)]
pub struct Gauge<'a> {
    /// `stack`, `steps`, `cards`, `chain`, `zone`, `list` or `map`.
    pub kind: &'static str,
    /// The key of its zone or entry. Several gauges may have the same.
    pub key: &'a str,
    /// How much it holds.
    pub room: usize,
    source: Source,
}

#[derive(Clone, Copy, Debug)]
enum Source {
    Stack,
    Cards,
    Place(usize),
    Word(usize),
}

impl<'a> Rules<'a> {
    /// Has each start of a function or rule card counted, by its number. One thread's games can
    /// share the counters. Games that a bot imagines do not count.
    #[doc(hidden)]
    pub fn with_counters(mut self, counters: &'a [AtomicUsize]) -> Self {
        self.counters = counters;
        self
    }

    #[inline(always)]
    pub(crate) fn count_start(&self, function: usize) {
        if let Some(counter) = self.counters.get(function) {
            let count = counter.load(Ordering::Relaxed);
            counter.store(count.wrapping_add(1), Ordering::Relaxed);
        }
    }

    /// Visits the lists and maps in a value at `address`: their kind, room and count's address.
    fn lists(&self, ty: u16, address: usize, visit: &mut dyn FnMut(&'static str, usize, usize)) {
        let Some(record) = self.declared(ty) else {
            return;
        };
        let count = usize::from(record.count());
        match record.kind() {
            type_kind::LIST => visit("list", count, address),
            type_kind::MAP => visit("map", count, address),
            type_kind::ARRAY => (0..count).for_each(|index| {
                let item = record.first();
                self.lists(item, address + index * self.words(item), visit);
            }),
            _ => {
                let mut at = address;
                for field in self.members(ty, type_kind::RECORD).iter().map(MemberRecord) {
                    self.lists(field.ty(), at, visit);
                    at += self.words(field.ty());
                }
            }
        }
    }
}

impl<'r, M: Memory> Game<'r, M> {
    /// The same game, counted by `rules`, which are its own [with counters](Rules::with_counters).
    #[doc(hidden)]
    pub fn counted_by(self, rules: &'r Rules<'r>) -> Self {
        // Native code relies on a game's layout being that of its rules.
        match rules.bytes() == self.rules.bytes() {
            true => Self { rules, ..self },
            false => self,
        }
    }

    /// Visits everything in the game that can fill up.
    #[doc(hidden)]
    pub fn gauges(&self, visit: &mut dyn FnMut(Gauge<'r>)) {
        let (rules, block, tables) = (self.rules, self.block(), &self.rules.tables);
        let mut add = |kind, key, room, source| {
            visit(Gauge {
                kind,
                key,
                room,
                source,
            });
        };
        let steps = tables.header.step_limit() as usize;
        add("stack", "", self.stack().len(), Source::Stack);
        add("steps", "", steps, Source::Word(header::STEPS));
        add("cards", "", self.layout.capacity, Source::Cards);
        let chain = tables.chain(0u8);
        let lists = [
            ("happenings", chain.happenings()),
            ("links", chain.links()),
            ("triggers", chain.triggers()),
            ("lasting", chain.lasting()),
        ];
        for ((key, room), count) in lists
            .into_iter()
            .zip(self.layout.chain..)
            .filter(|_| block.has_chain())
        {
            add("chain", key, room.into(), Source::Word(count));
        }
        for place in (0..tables.places.len()).filter(|&place| block.place(place as i32).is_ok()) {
            let zone = tables.zone(tables.place(place).zone());
            let key = rules.label(zone.name()).key();
            let room = match zone.capacity() {
                0 => self.layout.capacity,
                own => own.into(),
            };
            add("zone", key, room, Source::Place(place));
        }
        for entry in rules.stored_entries() {
            let key = rules.label(entry.name()).key();
            for owner in 0..block.owners(entry) {
                let mut list = |kind, room, address| add(kind, key, room, Source::Word(address));
                rules.lists(entry.ty(), block.address(entry, owner), &mut list);
            }
        }
    }

    /// How full it is now.
    #[doc(hidden)]
    #[inline]
    pub fn level(&self, gauge: &Gauge<'_>) -> usize {
        let block = self.block();
        let word = |index| block.word(index).max(0) as usize;
        match gauge.source {
            Source::Stack => word(header::REACH) + word(header::PENDING),
            Source::Cards => block.order().len(),
            Source::Place(place) => block.bounds(place).len(),
            Source::Word(index) => word(index),
        }
    }

    /// The innermost function or rule card that is running.
    #[doc(hidden)]
    pub fn running_function(&self) -> Option<RuleId> {
        let pc = self.block().word(header::PC) as u32 as usize;
        (pc < self.rules.tables.code.len()).then(|| RuleId(self.rules.function_at(pc) as u16))
    }
}
