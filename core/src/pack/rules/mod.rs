//! A verified pack, read in place.
//!
//! [`Rules`] holds slices of the pack's bytes, one for each section, and the sizes that the verifier
//! worked out. It parses nothing and never changes, so a pack can stay in flash and serve any number
//! of games. Hosts find things by their *keys*, and then use IDs, which are positions in the sections.

mod catalog;
mod faces;
mod label;
mod mentions;

use core::ops::{Range, RangeInclusive};

pub use catalog::{
    AttributeInfo, EntryInfo, FunctionInfo, MessageInfo, ModuleInfo, OptionInfo, RuleSetInfo,
    ZoneInfo,
};
pub use faces::FaceInfo;
pub use label::Label;

use crate::pack::PackError;
use crate::pack::format::{self, RuleSetRecord, Tables, TypeRecord, function_flags, span};
use crate::pack::preamble::{Flaw, PREAMBLE};
use crate::pack::verify::Sizes;
use crate::vm::native::Routines;
use crate::{Host, Language, NativeCode, Place, TypeId, ZoneId, limits};

/// A game's rules: a pack that has been checked. Any number of games, on any threads, can share
/// one.
#[derive(Clone, Copy)]
pub struct Rules<'a> {
    bytes: &'a [u8],
    hash: u64,
    pub(crate) tables: Tables<'a>,
    pub(crate) sizes: Sizes,
    pub(crate) host: Option<&'a dyn Host>,
    /// Whether any function has a body of the host's, so that most games start without a search.
    needs_host: bool,
    pub(crate) native: Option<&'static NativeCode>,
    pub(crate) routines: Option<&'static Routines>,
    pub(crate) counters: &'a [core::sync::atomic::AtomicUsize],
}

pub(crate) const fn builtin_words(ty: u16, set_words: usize) -> usize {
    match TypeId(ty) {
        TypeId::NOTHING => 0,
        TypeId::CARDS => set_words,
        _ => 1,
    }
}

impl<'a> Rules<'a> {
    /// Checks a pack, whatever its origin. The bytes need no alignment and can stay in flash.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn load(bytes: &'a [u8]) -> Result<Self, PackError> {
        let (hash, body) = format::PACK.open(bytes).map_err(|flaw| match flaw {
            Flaw::Foreign => PackError::NotAPack,
            Flaw::Newer(version) => PackError::Newer(version),
            Flaw::TooLong => PackError::TooMany("bytes"),
            Flaw::Damaged => PackError::Damaged,
        })?;
        let tables = Tables::split(body).ok_or(PackError::Damaged)?;
        let mut rules = Self {
            bytes,
            hash,
            tables,
            sizes: Sizes::default(),
            host: None,
            needs_host: false,
            native: None,
            routines: None,
            counters: &[],
        };
        rules.verify()?;
        rules.needs_host = cfg!(feature = "hosts") && rules.host_bodies().next().is_some();
        Ok(rules)
    }

    /// The tables of a pack that was verified when native code was generated from it. They have
    /// no instructions, so nothing that is interpreted rests on `sizes`.
    pub(crate) const fn constant(
        bytes: &'a [u8],
        sizes: Sizes,
        routines: Option<&'static Routines>,
    ) -> Self {
        let Some(mut tables) = Tables::split(bytes.split_at(PREAMBLE).1) else {
            panic!("the pack is damaged");
        };
        tables.code = &[];
        Self {
            bytes,
            hash: 0,
            tables,
            sizes,
            host: None,
            needs_host: false,
            native: None,
            routines,
            counters: &[],
        }
    }

    /// Supplies the bodies of the pack's `host rule`s and `host fn`s, which it must all have.
    pub fn with_host(mut self, host: &'a dyn Host) -> Result<Self, PackError> {
        self.host = Some(host);
        match self.unbound() {
            Some(name) => Err(PackError::Unbound(name.into())),
            None => Ok(self),
        }
    }

    /// The names of the bodies that the host must supply.
    fn host_bodies(&self) -> impl Iterator<Item = &'a str> {
        let functions = self.tables.functions.iter().map(format::FunctionRecord);
        functions
            .filter(|function| function.flags() & function_flags::HOST != 0)
            .map(|function| self.label(function.name()).key())
    }

    /// One that it does not. The host is asked each time, as it may gain bodies after it is given.
    #[inline]
    pub(crate) fn unbound(&self) -> Option<&'a str> {
        if !(cfg!(feature = "hosts") && self.needs_host) {
            return None;
        }
        self.host_bodies()
            .find(|name| !self.host.is_some_and(|host| host.supplies(name)))
    }

    /// The pack.
    pub fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// The hash by which saves and records name the pack.
    pub fn hash(&self) -> u64 {
        self.hash
    }

    /// The version of the pack's format. A pack plays as it did in the release that wrote it.
    #[doc(hidden)]
    pub fn version(&self) -> u16 {
        let bytes = self.bytes.get(format::PACK.magic.len()..);
        bytes
            .and_then(<[u8]>::first_chunk)
            .map_or(0, |&bytes| u16::from_le_bytes(bytes))
    }

    /// The game's key, title and help.
    pub fn name(&self) -> Label<'a> {
        self.label(self.tables.header.name())
    }

    /// How many seats the game can have.
    pub fn seats(&self) -> RangeInclusive<u8> {
        self.tables.header.min_seats()..=self.tables.header.max_seats()
    }

    /// How many cards can exist at once.
    pub fn card_capacity(&self) -> usize {
        self.tables.header.cards().into()
    }

    /// The tags of the pack's languages, such as `en`, in the order of their numbers.
    pub fn languages(&self) -> impl ExactSizeIterator<Item = &'a str> + use<'a> {
        let tags = self.label(self.tables.header.languages());
        (0..tags.count()).map(move |index| tags.string(index))
    }

    /// The language with this tag.
    pub fn find_language(&self, tag: &str) -> Option<Language> {
        let index = self
            .languages()
            .position(|known| known.eq_ignore_ascii_case(tag))?;
        Some(Language(index as u8))
    }

    pub(crate) fn language_count(&self) -> usize {
        Label::new(self.tables.strings, self.tables.header.languages(), 0).count()
    }

    pub(crate) fn label(&self, name: u32) -> Label<'a> {
        Label::new(self.tables.strings, name, self.language_count())
    }

    /// A [label](Self::label)'s key, for less work.
    pub(crate) fn key_bytes(&self, name: u32) -> &'a [u8] {
        match self.tables.strings.as_bytes().get(name as usize..) {
            Some([b'1'..=u8::MAX, rest @ ..]) => span(
                rest,
                0,
                rest.iter().position(|&byte| byte == 0).unwrap_or(0),
            ),
            _ => &[],
        }
    }

    pub(crate) fn note(&self, index: u16) -> &'a str {
        let exists = usize::from(index) < self.tables.notes.len();
        if exists {
            self.label(self.tables.note(index).name()).key()
        } else {
            ""
        }
    }

    /// The engine's [phrases](crate::phrases) that the pack words in its own way.
    pub fn phrases(&self) -> impl Iterator<Item = Label<'a>> {
        // They are the last notes, and the only ones with a text.
        let notes = self.tables.notes.iter().rev().take(limits::PHRASES);
        notes
            .map(|note| self.label(format::NoteRecord(note).name()))
            .take_while(|label| label.has_text())
    }

    /// The entries that have words in the block: all but the computed ones.
    pub(crate) fn stored_entries(&self) -> impl Iterator<Item = format::EntryRecord<'a>> + use<'a> {
        let entries = self.tables.entries.iter().map(format::EntryRecord);
        entries.filter(|entry| entry.computed() == format::ABSENT)
    }

    pub(crate) fn declared(&self, ty: u16) -> Option<TypeRecord<'a>> {
        Some(self.tables.ty(ty.checked_sub(TypeId::FIRST_DECLARED)?))
    }

    /// How many words a value of this type takes.
    pub(crate) fn words(&self, ty: u16) -> usize {
        let builtin = builtin_words(ty, self.sizes.set_words);
        self.declared(ty).map_or(builtin, |ty| ty.words().into())
    }

    pub(crate) fn pooled(
        &self,
        start: u32,
        count: usize,
    ) -> impl ExactSizeIterator<Item = i32> + Clone + use<'a> {
        span(self.tables.pool, start as usize, count)
            .iter()
            .map(|&word| i32::from_le_bytes(word))
    }

    pub(crate) fn rule_set_options(
        &self,
        set: RuleSetRecord<'a>,
    ) -> impl Iterator<Item = (usize, i32)> {
        let start = (set.pool() as usize).saturating_add(set.modules().into());
        (0..usize::from(set.options())).map(move |index| {
            let word = |offset| {
                self.tables
                    .pooled(start.saturating_add(2 * index + offset))
                    .word()
            };
            (word(0) as usize, word(1))
        })
    }

    pub(crate) fn code_range(&self, function: usize) -> Range<usize> {
        let start = |index: usize| match index < self.tables.functions.len() {
            true => self.tables.function(index).start() as usize,
            false => self.tables.code.len(),
        };
        start(function)..start(function + 1)
    }

    /// The function that holds the instruction at `pc`.
    pub(crate) fn function_at(&self, pc: usize) -> usize {
        let started = |record: &_| format::FunctionRecord(record).start() as usize <= pc;
        self.tables
            .functions
            .partition_point(started)
            .saturating_sub(1)
    }

    /// A place's number, if the pack has it.
    pub(crate) fn place_number(&self, place: Place) -> Option<usize> {
        let number = usize::from(self.tables.zone(place.zone.0).first_place())
            + usize::from(place.seat.unwrap_or(0));
        (number < self.tables.places.len() && self.place(number) == place).then_some(number)
    }

    pub(crate) fn place(&self, number: usize) -> Place {
        let record = self.tables.place(number);
        let seat = (record.seat() != format::SHARED).then_some(record.seat());
        Place {
            zone: ZoneId(record.zone()),
            seat,
        }
    }
}

impl core::fmt::Debug for Rules<'_> {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(
            formatter,
            "Rules({}, {:016x})",
            self.name().key(),
            self.hash
        )
    }
}
