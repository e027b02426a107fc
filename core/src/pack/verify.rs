//! Checks a pack's tables once, so that every number in them names something that exists.
//!
//! A pack may come from anyone, and is read in place. The checks here and in `verify_code` are of
//! structure only: references, ranges and sizes. What a register holds is checked when it is used.
//! On the way the verifier works out the [`Sizes`] that a game's block is laid out from, so a pack
//! cannot claim less room than its code needs.

use super::format::*;
use super::isa::code as op;
use super::{AskKind, Native, PackError, Scope, Visibility};
use crate::vm::frame::{Code, Fields};
use crate::{Rules, TypeId, limits};

/// What the verifier works out about a pack, from which a game's memory is laid out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Sizes {
    pub set_words: usize,
    /// Words of stored entries that are global (options included), for a seat, and for a card.
    pub entry_words: [usize; 3],
    /// The most that an ask keeps besides its record: head and captures, or the answer.
    pub ask_words: usize,
    /// The most arguments that anything said has.
    pub said_words: usize,
    /// See `vm/registers.rs`. Every stack has this many words to spare.
    pub window: usize,
    pub hooks: usize,
    /// Whether several seats can be asked at once.
    pub simultaneous: bool,
    pub has_host_rules: bool,
    /// The places that are hands, a bit for each.
    pub hands: [u8; 32],
    /// Whether one watcher can follow a card that another cannot.
    pub has_aliases: bool,
    /// Whether several seats can, each by a handle of its own.
    pub has_many_keepers: bool,
    /// Whether an entry that some seat reads could mark a card.
    pub has_veils: bool,
    /// The entries that can show some seat a card: a bit for each, modulo 64.
    pub mentioning: u64,
    /// Whether a search needs more than a redeal to imagine a game.
    pub needs_history: bool,
}

/// The kind and position of a part that breaks a rule. It is small, as many checks pass it up.
pub(crate) struct Invalid(&'static str, u32);

/// Fails on the first index below `count` that is not `valid`.
#[inline(never)]
pub(crate) fn each(
    what: &'static str,
    count: usize,
    valid: &mut dyn FnMut(usize) -> bool,
) -> Result<(), Invalid> {
    match (0..count).find(|&index| !valid(index)) {
        Some(index) => Err(Invalid(what, index as u32)),
        None => Ok(()),
    }
}

pub(super) fn optional(field: u16, count: usize) -> bool {
    field == ABSENT || usize::from(field) < count
}

/// Whether text is free of control characters, which could drive a terminal.
fn is_plain(text: &str) -> bool {
    let mut previous = 0;
    text.bytes().all(|byte| {
        let control = matches!((previous, byte), (_, 1..=9 | 11..=31 | 127) | (0xC2, 0x80..=0x9F));
        previous = byte;
        !control
    })
}

impl Rules<'_> {
    pub(crate) fn verify(&mut self) -> Result<(), PackError> {
        self.verify_tables()
            .map_err(|Invalid(what, index)| PackError::Invalid { what, index })?;
        self.missing_feature()
            .map_or(Ok(()), |name| Err(PackError::Unsupported(name)))
    }

    fn verify_tables(&mut self) -> Result<(), Invalid> {
        let tables = &self.tables;
        self.sizes.set_words = super::set_words(tables.header.cards());
        each("text", 1, &mut |_| is_plain(tables.strings))?;
        each("type", tables.types.len(), &mut |index| {
            self.valid_type(index)
        })?;
        each("header", 1, &mut |_| self.valid_header())?;
        self.sizes.entry_words = self.verify_dictionary()?;
        self.verify_cards()?;
        if cfg!(feature = "modules") {
            self.verify_modules()?;
        }
        if cfg!(feature = "chains") {
            self.verify_chain()?;
        }
        let tables = &self.tables;
        each("message", tables.messages.len(), &mut |index| {
            let message = tables.message(index);
            let words = usize::from(message.words());
            self.has_words(message.parameters(), words) && words <= limits::MESSAGE_WORDS
        })?;
        each("ask", tables.asks.len(), &mut |index| {
            let ask = tables.ask(index);
            let listed = ask.kind() >= AskKind::Choice as u8 && ask.generator() == ABSENT;
            self.valid_ask(ask) && !listed
        })?;
        self.sizes = self.verify_code()?;
        self.note_secrecy();
        Ok(())
    }

    fn note_secrecy(&mut self) {
        let tables = &self.tables;
        for (index, place) in tables.places.iter().map(PlaceRecord).enumerate() {
            let is_hand = tables.zone(place.zone()).layout() == super::Layout::Hand as u8;
            self.sizes.hands[index / 8 % 32] |= u8::from(is_hand) << (index % 8);
            self.sizes.has_aliases |= is_hand || place.flags() & zone_flags::OWNER_SEES != 0;
        }
        for (index, entry) in tables.entries.iter().map(EntryRecord).enumerate() {
            self.sizes.mentioning |= u64::from(self.may_mention(entry)) << (index % 64);
        }
        let is_mark = |it: EntryRecord<'_>| {
            it.scope() == Scope::Card as u8 && it.visibility() != Visibility::Secret as u8
        };
        self.sizes.has_veils = self.sizes.mentioning != 0 || self.stored_entries().any(is_mark);
        let has_hidden = self
            .stored_entries()
            .any(|it| it.visibility() != Visibility::Public as u8);
        self.sizes.needs_history = self.find_function("search redeal").is_none()
            || has_hidden && self.tables.header.redeal() == ABSENT;
    }

    /// A Cargo feature that the pack needs and this build of the engine lacks.
    fn missing_feature(&self) -> Option<&'static str> {
        let tables = &self.tables;
        let has = |test: &dyn Fn(Code<'_>) -> bool| tables.code.iter().map(Code).any(test);
        let calls = |i: Code<'_>, native: Native| i.op() == op::Native && i.j() == native as usize;
        if !cfg!(feature = "chains") && tables.chains.len() + tables.effects.len() > 0 {
            Some("chains")
        } else if !cfg!(feature = "destroy") && has(&|i| i.op() == op::Destroy) {
            Some("destroy")
        } else if !cfg!(feature = "hands") && self.sizes.has_aliases {
            Some("hands")
        } else if !cfg!(feature = "marks") && self.sizes.has_veils {
            Some("marks")
        } else if !cfg!(feature = "hosts") && has(&|i| i.op() == op::Host) {
            Some("hosts")
        } else if !cfg!(feature = "melds")
            && (has(&|i| calls(i, Native::NextMeld) || i.op() == op::Offer && i.c() == 2)
                || (tables.asks.iter())
                    .any(|it| AskRecord(it).kind() == AskKind::Combination as u8))
        {
            Some("melds")
        } else if !cfg!(feature = "modules")
            && tables.modules.len() + tables.rule_sets.len() + tables.handlers.len() > 0
        {
            Some("modules")
        } else if !cfg!(feature = "poker") && has(&|i| calls(i, Native::PokerValue)) {
            Some("poker")
        } else {
            None
        }
    }

    fn is_type(&self, ty: u16) -> bool {
        match ty.checked_sub(TypeId::FIRST_DECLARED) {
            Some(index) => usize::from(index) < self.tables.types.len(),
            None => ty <= TypeId::RULE.0,
        }
    }

    pub(super) fn has_words(&self, ty: u16, words: usize) -> bool {
        self.is_type(ty) && self.words(ty) == words
    }

    /// Whether `function` is absent, or is pure and takes `parameters` words.
    pub(crate) fn is_query(&self, function: u16, parameters: usize) -> bool {
        let record = self.tables.function(function);
        let pure = record.flags() & function_flags::PURE != 0;
        function == ABSENT || pure && usize::from(record.parameter_words()) <= parameters
    }

    fn valid_header(&self) -> bool {
        let (tables, header) = (&self.tables, self.tables.header);
        let first = tables.function(header.first_rule());
        (1..=header.default_seats()).contains(&header.min_seats())
            && (header.default_seats()..=limits::SEATS as u8).contains(&header.max_seats())
            && usize::from(header.cards()) <= limits::CARDS
            && usize::from(header.query_words()) <= limits::QUERY_WORDS
            && (1..=limits::STEPS).contains(&header.step_limit())
            && (1..=limits::LANGUAGES).contains(&self.language_count())
            && tables.options.len() <= limits::OPTIONS
            && tables.modules.len() <= limits::MODULES
            && tables.places.len() <= limits::PLACES
            && tables.lines.len() == tables.code.len()
            && [
                tables.functions.len(),
                tables.messages.len(),
                tables.entries.len(),
                tables.handlers.len(),
                tables.attributes.len(),
                tables.rule_sets.len(),
            ]
            .iter()
            .all(|&count| count <= ABSENT.into())
            && optional(header.default_rule_set(), tables.rule_sets.len())
            && first.flags() & function_flags::RULE != 0
            && first.parameter_words() == 0
            && optional(header.redeal(), tables.functions.len())
            && self.is_query(header.intercept(), 3)
            && self.has_words(header.cause(), 1)
    }

    fn valid_type(&self, index: usize) -> bool {
        let ty = self.tables.ty(index);
        let count = u32::from(ty.count());
        // Depth falls towards the leaves, which bounds every walk over a value.
        let mut parts_valid = usize::from(ty.depth()) <= limits::TYPE_DEPTH;
        let mut words = |inner: u16| {
            let depth = self.declared(inner).map_or(0, TypeRecord::depth);
            parts_valid &= self.is_type(inner) && depth < ty.depth() && self.words(inner) > 0;
            self.words(inner) as u32
        };
        let members = span(self.tables.members, ty.first().into(), ty.count().into());
        let total = match ty.kind() {
            type_kind::ENUM | type_kind::RECORD if members.len() as u32 != count => return false,
            type_kind::ENUM => 1,
            type_kind::RECORD if members.len() > limits::FRAME_WORDS => return false,
            type_kind::RECORD => members
                .iter()
                .map(|field| words(MemberRecord(field).ty()))
                .sum(),
            type_kind::OPTIONAL => {
                let kind = self.declared(ty.first()).map(TypeRecord::kind);
                let has_parts = matches!(kind, Some(type_kind::RECORD | type_kind::ARRAY));
                let inner = words(ty.first());
                inner + u32::from(inner > 1 || has_parts)
            }
            type_kind::ARRAY => words(ty.first()) * count,
            type_kind::LIST => 1 + words(ty.first()) * count,
            // Cut short where it is too wide anyway, so that the product fits.
            type_kind::MAP => 1 + (words(ty.first()) + words(ty.second())).min(1 << 16) * count,
            type_kind::SET if self.members(ty.first(), type_kind::ENUM).is_empty() => return false,
            type_kind::SET => words(ty.first()),
            type_kind::TEXT => 1 + count,
            _ => return false,
        };
        parts_valid && total == u32::from(ty.words())
    }

    fn verify_dictionary(&self) -> Result<[usize; 3], Invalid> {
        let tables = &self.tables;
        each("option", tables.options.len(), &mut |index| {
            let option = tables.option(index);
            self.has_words(option.ty(), 1)
                && (option.min()..=option.max()).contains(&option.default())
        })?;
        let mut used = [tables.options.len(), 0, 0];
        each("entry", tables.entries.len(), &mut |index| {
            let entry = tables.entry(index);
            let (words, initial) = (self.words(entry.ty()), usize::from(entry.initial()));
            let Some(used) = used.get_mut(usize::from(entry.scope())) else {
                return false;
            };
            let placed = usize::from(entry.offset()) == *used;
            let fits = if entry.computed() == ABSENT {
                *used += words;
                initial <= words && *used <= ABSENT.into()
            } else {
                initial == 0 && words <= limits::COMPUTED_WORDS
            };
            placed
                && fits
                && self.is_type(entry.ty())
                && entry.visibility() < 3
                && self.is_query(entry.computed(), 1)
                && self.pooled(entry.pool(), initial).len() == initial
        })?;
        Ok(used)
    }

    fn verify_cards(&self) -> Result<(), Invalid> {
        let tables = &self.tables;
        let mut places = 0;
        each("zone", tables.zones.len(), &mut |index| {
            let zone = tables.zone(index);
            let per_seat = zone.flags() & zone_flags::PER_SEAT != 0;
            usize::from(zone.first_place()) == places
                && zone.layout() <= super::Layout::Pile as u8
                && optional(zone.sorted_by(), tables.attributes.len())
                && place_seats(per_seat, tables.header.max_seats()).all(|seat| {
                    let expected =
                        PlaceRecord::encode(index as u8, seat, zone.flags(), zone.capacity());
                    places += 1;
                    tables.places.get(places - 1) == Some(&expected)
                })
        })?;
        each("place", tables.places.len(), &mut |index| index < places)?;
        let faces = usize::from(tables.header.faces());
        each("count of faces", 1, &mut |_| {
            tables.kind(0u8).first_face() == 0 && (faces == 0 || !tables.kinds.is_empty())
        })?;
        each("kind of card", tables.kinds.len(), &mut |index| {
            let count = self.kind_faces(index).len();
            match tables.kind(index).family() {
                family::SINGLE => count == 1,
                family::PLAYING => count == 53,
                family::NUMBERED => count > 0,
                _ => false,
            }
        })?;
        each("attribute", tables.attributes.len(), &mut |index| {
            let attribute = tables.attribute(index);
            let bytes = faces * usize::from(attribute.width());
            matches!(attribute.width(), 1 | 2 | 4)
                && self.has_words(attribute.ty(), 1)
                && span(tables.values, attribute.offset() as usize, bytes).len() == bytes
        })
    }

    fn verify_modules(&self) -> Result<(), Invalid> {
        let tables = &self.tables;
        let are_modules = |start, count| {
            let mut list = self.pooled(start, count);
            list.len() == count && list.all(|id| (id as usize) < tables.modules.len())
        };
        each("module", tables.modules.len(), &mut |index| {
            let module = tables.module(index);
            are_modules(
                module.pool(),
                usize::from(module.needs()) + usize::from(module.excludes()),
            )
        })?;
        each("rule set", tables.rule_sets.len(), &mut |index| {
            let set = tables.rule_set(index);
            are_modules(set.pool(), set.modules().into())
                && self.rule_set_options(set).all(|(id, value)| {
                    let option = tables.option(id);
                    id < tables.options.len() && (option.min()..=option.max()).contains(&value)
                })
        })?;
        each("handler", tables.handlers.len(), &mut |index| {
            let handler = tables.handler(index);
            optional(handler.module(), tables.modules.len())
                && handler.hook() >= tables.handler(index.saturating_sub(1)).hook()
        })
    }

    /// Also checks the asks of a host's rule cards, and those in a save.
    pub(crate) fn valid_ask(&self, ask: AskRecord<'_>) -> bool {
        let Some(kind) = AskKind::from_number(ask.kind()) else {
            return false;
        };
        let (captures, set) = (usize::from(ask.capture_words()), self.sizes.set_words);
        let least_answer = match kind {
            AskKind::Card | AskKind::Number | AskKind::Order => 1,
            AskKind::Cards => set,
            AskKind::Choice | AskKind::Combination => 2,
        };
        let takes = |message: u16, words: usize| {
            optional(message, self.tables.messages.len())
                && usize::from(self.tables.message(message).words()) <= words
        };
        usize::from(ask.answer_words()) >= least_answer
            && takes(ask.question(), captures)
            && takes(ask.refusal(), 0)
            && self.is_query(ask.generator(), 1 + captures)
            && self.is_query(ask.reason(), 1 + captures + set)
    }
}
