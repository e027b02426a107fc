//! The bytes of a pack, named once for the writer and the reader.
//!
//! ```text
//! preamble | header | each section's length: u32 | sections | holders
//! ```
//!
//! A section is an array of fixed-size little-endian records, with no padding. A `name` is an
//! offset into the strings, where a digit-like count (`'0'` + n) is followed by n strings that
//! each end in a zero byte: the key, a text for each language, then a help for each language.

use crate::limits;
use crate::pack::preamble::Format;

pub const PACK: Format = Format {
    magic: *b"fudapack",
    version: 2,
    most_bytes: limits::PACK_BYTES,
};
/// "None" in a 16-bit field.
pub const ABSENT: u16 = u16::MAX;
/// The seat of a shared place.
pub const SHARED: u8 = u8::MAX;

/// How many causes and speeds a chain's index has a word for.
pub const CAUSES: usize = 32;
pub const SPEEDS: usize = 8;

/// Whether bit `number` of an effect's zones or causes is set.
#[inline]
pub fn has_bit(bits: u32, number: i32) -> bool {
    bits.checked_shr(number as u32).unwrap_or(0) & 1 != 0
}

pub mod zone_flags {
    pub const PER_SEAT: u8 = 1;
    pub const FACE_UP: u8 = 2;
    pub const OWNER_SEES: u8 = 4;
    pub const TAKES_LIST: u8 = 8;
}

pub mod function_flags {
    pub const RULE: u8 = 1;
    pub const PURE: u8 = 2;
    pub const HOST: u8 = 4;
}

pub mod ask_flags {
    pub const OPTIONAL: u8 = 1;
    pub const DISCREET: u8 = 2;
}

pub mod type_kind {
    pub const ENUM: u8 = 0;
    pub const RECORD: u8 = 1;
    pub const OPTIONAL: u8 = 2;
    pub const ARRAY: u8 = 3;
    pub const LIST: u8 = 4;
    pub const MAP: u8 = 5;
    pub const TEXT: u8 = 6;
    pub const SET: u8 = 7;
}

pub mod family {
    pub const SINGLE: u8 = 0;
    pub const PLAYING: u8 = 1;
    pub const NUMBERED: u8 = 2;
}

/// The `seat` of each of a zone's places.
pub fn place_seats(per_seat: bool, max_seats: u8) -> impl Iterator<Item = u8> {
    let count = if per_seat { max_seats } else { 1 };
    (0..count).map(move |seat| if per_seat { seat } else { SHARED })
}

pub fn present(field: u16) -> Option<u16> {
    (field != ABSENT).then_some(field)
}

/// Copies as much as both have room for. Unlike `copy_from_slice`, it cannot panic.
#[inline]
pub fn copy<T: Copy>(to: &mut [T], from: &[T]) {
    for (to, from) in to.iter_mut().zip(from) {
        *to = *from;
    }
}

/// The same for a whole game, which is worth a call of `memcpy`.
#[inline]
pub fn copy_long<T: Copy>(to: &mut [T], from: &[T]) {
    // Optimised for size, `copy_from_slice` keeps its panic, which a chip's program must not link.
    if cfg!(target_os = "none") {
        return copy(to, from);
    }
    let count = to.len().min(from.len());
    to[..count].copy_from_slice(&from[..count]);
}

/// Moves all but the first `distance` items that far down, or with `up` all but the last that far
/// up. On a chip, `memmove` would take more flash than it is worth.
#[inline]
pub fn slide<T: Copy>(items: &mut [T], distance: usize, up: bool) {
    let Some(kept) = items.len().checked_sub(distance) else {
        return;
    };
    let (from, to) = if up { (0, distance) } else { (distance, 0) };
    if !cfg!(target_os = "none") {
        return items.copy_within(from..from + kept, to);
    }
    for step in 0..kept {
        let offset = if up { kept - 1 - step } else { step };
        if let (Some(item), Some(place)) = (
            items.get(from + offset).copied(),
            items.get_mut(to + offset),
        ) {
            *place = item;
        }
    }
}

macro_rules! records {
    ($($(#[$doc:meta])* $name:ident { $($field:ident: $type:ty),* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name<'a>(pub &'a [u8; 0 $(+ size_of::<$type>())*]);

        const _: () = {
            #[repr(C)]
            struct Fields { $($field: [u8; size_of::<$type>()]),* }

            impl $name<'_> {
                pub const SIZE: usize = size_of::<Fields>();

                $(#[inline]
                pub fn $field(self) -> $type {
                    let rest = self.0.get(core::mem::offset_of!(Fields, $field)..);
                    rest.and_then(<[u8]>::first_chunk).map_or(0, |&bytes| <$type>::from_le_bytes(bytes))
                })*

                #[allow(clippy::too_many_arguments)]
                pub fn encode($($field: $type),*) -> [u8; size_of::<Fields>()] {
                    let mut bytes = [0; size_of::<Fields>()];
                    $(if let Some(rest) = bytes.get_mut(core::mem::offset_of!(Fields, $field)..) {
                        copy(rest, &$field.to_le_bytes());
                    })*
                    bytes
                }
            }
        };
    )*};
}

records! {
    /// `languages` is a list of strings like a name.
    HeaderRecord {
        name: u32, languages: u32, min_seats: u8, max_seats: u8, default_seats: u8, cards: u16,
        faces: u16, stack_words: u16, query_words: u16, host_events: u16, step_limit: u32,
        default_rule_set: u16, first_rule: u16, redeal: u16, intercept: u16, cause: u16
    }
    /// For an enum or a record, `first` is its first member. Otherwise `first` and `second` are
    /// the types that it is made of.
    TypeRecord { kind: u8, depth: u8, first: u16, second: u16, count: u16, words: u16 }
    MemberRecord { name: u32, ty: u16 }
    OptionRecord { name: u32, ty: u16, min: i32, max: i32, default: i32 }
    /// `initial` counts words from `pool` on.
    EntryRecord {
        name: u32, ty: u16, scope: u8, visibility: u8, offset: u16, computed: u16, pool: u32,
        initial: u16
    }
    ZoneRecord { name: u32, layout: u8, flags: u8, first_place: u8, capacity: u16, sorted_by: u16 }
    PlaceRecord { zone: u8, seat: u8, flags: u8, capacity: u16 }
    /// The top byte of `color` is 1 if there is one.
    KindRecord { name: u32, family: u8, first_face: u16, first_number: i16, color: u32 }
    /// Its column of the values starts at `offset`, with `width` bytes for each face. The lowest
    /// number of that width stands for none.
    AttributeRecord { name: u32, ty: u16, width: u8, offset: u32 }
    MessageRecord { name: u32, parameters: u16, words: u8 }
    /// Its code runs up to the next function's `start`.
    FunctionRecord {
        name: u32, start: u32, frame: u16, parameter_words: u8, flags: u8, file: u16,
        parameters: u16, result: u16
    }
    AskRecord {
        kind: u8, flags: u8, capture_words: u8, answer_words: u8, question: u16, generator: u16,
        reason: u16, refusal: u16
    }
    NoteRecord { name: u32 }
    /// From `pool` on: the modules that it needs, then those that it excludes.
    ModuleRecord { name: u32, pool: u32, needs: u8, excludes: u8 }
    /// From `pool` on: its modules, then pairs of an option and a value. `seats` may be 0.
    RuleSetRecord { name: u32, pool: u32, modules: u8, options: u8, seats: u8 }
    HandlerRecord { hook: u16, module: u16, case: u16 }
    /// A pack has one or none. Its index of the effects starts at `pool`.
    ChainRecord {
        happenings: u8, links: u8, triggers: u8, lasting: u8, handles_loops: u8, why: u16, pool: u32
    }
    /// `data` counts words from `pool` on.
    EffectRecord {
        name: u32, timing: u8, speed: u8, watch: u8, data: u8, face_up: u32, face_down: u32,
        causes: u32, condition: u16, pool: u32
    }
    /// The pool starts with the constants.
    PoolRecord { word: i32 }
    LineRecord { line: u16 }
    /// For `length` instructions from `start` on, the registers from `register` on hold a value of
    /// the type `what`, or the answer to that ask. They are in the order of their starts.
    HolderRecord { start: u32, length: u16, register: u8, is_answer: u8, what: u16 }
}

macro_rules! sections {
    ($($variant:ident $field:ident $getter:ident: $record:ident,)*) => {
        /// The sections, in their order in a pack.
        #[derive(Clone, Copy)]
        pub enum Section { $($variant,)* Code, Values, Strings, Holders }

        /// Those whose length is stated. The holders, which came with version 2, take the rest.
        pub const SECTIONS: usize = Section::Strings as usize + 1;

        /// A pack's sections, read in place. A getter gives zeros for a record that is not there.
        #[derive(Clone, Copy)]
        pub struct Tables<'a> {
            pub header: HeaderRecord<'a>,
            $(pub $field: &'a [[u8; $record::SIZE]],)*
            pub code: &'a [[u8; 8]],
            pub values: &'a [u8],
            pub strings: &'a str,
            pub holders: &'a [[u8; HolderRecord::SIZE]],
        }

        impl<'a> Tables<'a> {
            /// Splits what follows the preamble.
            pub const fn split(bytes: &'a [u8]) -> Option<Self> {
                let Some((header, rest)) = bytes.split_first_chunk() else { return None };
                let Some((lengths, rest)) = rest.split_at_checked(4 * SECTIONS) else { return None };
                let mut cutter = Cutter { lengths, rest, is_sound: true };
                let tables = Self {
                    header: HeaderRecord(header),
                    $($field: cutter.records(),)*
                    code: cutter.records(),
                    values: cutter.next(1),
                    strings: match core::str::from_utf8(cutter.next(1)) {
                        Ok(strings) => strings,
                        Err(_) => return None,
                    },
                    holders: cutter.rest.as_chunks().0,
                };
                let is_whole = tables.holders.len() * HolderRecord::SIZE == cutter.rest.len();
                if cutter.is_sound && is_whole { Some(tables) } else { None }
            }

            $(#[inline]
            pub fn $getter(&self, index: impl Into<usize>) -> $record<'a> {
                $record(self.$field.get(index.into()).unwrap_or(&[0; $record::SIZE]))
            })*
        }
    };
}

sections! {
    Types types ty: TypeRecord,
    Members members member: MemberRecord,
    Options options option: OptionRecord,
    Entries entries entry: EntryRecord,
    Zones zones zone: ZoneRecord,
    Places places place: PlaceRecord,
    Kinds kinds kind: KindRecord,
    Attributes attributes attribute: AttributeRecord,
    Messages messages message: MessageRecord,
    Functions functions function: FunctionRecord,
    Asks asks ask: AskRecord,
    Notes notes note: NoteRecord,
    Modules modules module: ModuleRecord,
    RuleSets rule_sets rule_set: RuleSetRecord,
    Handlers handlers handler: HandlerRecord,
    Chains chains chain: ChainRecord,
    Effects effects effect: EffectRecord,
    Pool pool pooled: PoolRecord,
    Lines lines line: LineRecord,
}

struct Cutter<'a> {
    lengths: &'a [u8],
    rest: &'a [u8],
    /// Whether every section so far was there, and of whole records.
    is_sound: bool,
}

impl<'a> Cutter<'a> {
    #[inline(never)]
    const fn next(&mut self, record_size: usize) -> &'a [u8] {
        if let Some((&length, lengths)) = self.lengths.split_first_chunk()
            && let length = u32::from_le_bytes(length) as usize
            && let Some((section, rest)) = self.rest.split_at_checked(length)
            && let Some(0) = length.checked_rem(record_size)
        {
            (self.lengths, self.rest) = (lengths, rest);
            return section;
        }
        self.is_sound = false;
        &[]
    }

    const fn records<const SIZE: usize>(&mut self) -> &'a [[u8; SIZE]] {
        self.next(SIZE).as_chunks().0
    }
}

/// Nothing is longer than 32 bits can count, and saying so leaves one bounds check, not two.
#[inline(always)]
pub fn extent(start: usize, count: usize) -> core::ops::Range<usize> {
    let start = start as u32 as usize;
    start..start.wrapping_add(count as u32 as usize)
}

/// What a read out of bounds gives. As that is known to be rare, the check is a branch that is not
/// taken, which costs less than choosing between two values.
#[inline(always)]
pub fn rarely<T: Default>() -> T {
    #[cold]
    #[inline]
    fn cold() {}
    cold();
    T::default()
}

/// A list of `count` items from `start` on, or nothing if that is out of bounds.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
pub fn span<T>(items: &[T], start: usize, count: usize) -> &[T] {
    items.get(extent(start, count)).unwrap_or_else(rarely)
}

/// As [`span`], to write to.
#[inline]
pub fn span_mut<T>(items: &mut [T], start: usize, count: usize) -> &mut [T] {
    items.get_mut(extent(start, count)).unwrap_or_else(rarely)
}
