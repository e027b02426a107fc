//! What a pack declares, listed for hosts.

use crate::pack::format::{
    ABSENT, MemberRecord, function_flags, present, span, type_kind, zone_flags,
};
use crate::pack::{Instruction, Layout, Scope, Visibility};
use crate::{
    AttributeId, EntryId, Label, MessageId, ModuleId, OptionId, RuleId, Rules, TypeId, ZoneId,
};

macro_rules! catalog {
    ($($(#[$doc:meta])* $info:ident($id:ident): $table:ident, $one:ident, $find:ident, |$rules:ident, $record:ident| {
        $($(#[$field_doc:meta])* $field:ident: $type:ty = $value:expr,)*
    })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        #[non_exhaustive]
        pub struct $info<'a> {
            /// Its number.
            pub id: $id,
            /// Its key and text.
            pub label: Label<'a>,
            $($(#[$field_doc])* pub $field: $type,)*
        }

        impl<'a> Rules<'a> {
            #[doc = concat!("The [`", stringify!($info), "`] with this number, if there is one.")]
            pub fn $one(&self, id: $id) -> Option<$info<'a>> {
                let ($rules, $record) = (self, self.tables.$one(id.0));
                (usize::from(id.0) < self.tables.$table.len()).then(|| $info {
                    id,
                    label: $rules.label($record.name()),
                    $($field: $value,)*
                })
            }

            #[doc = concat!("Every [`", stringify!($info), "`], in the order of their numbers.")]
            pub fn $table(&self) -> impl Iterator<Item = $info<'a>> + Clone {
                (0..self.tables.$table.len()).filter_map(|index| self.$one($id(index as _)))
            }

            #[doc = concat!("The [`", stringify!($id), "`] with this key.")]
            pub fn $find(&self, key: &str) -> Option<$id> {
                let matches = |&index: &usize| self.label(self.tables.$one(index).name()).key() == key;
                (0..self.tables.$table.len()).find(matches).map(|index| $id(index as _))
            }
        }
    )*};
}

catalog! {
    /// A choice made before the game starts.
    OptionInfo(OptionId): options, option, find_option, |rules, option| {
        /// `INT`, `BOOL`, or an enum, whose names [`Rules::variants`] gives.
        ty: TypeId = TypeId(option.ty()),
        /// The lowest value.
        min: i32 = option.min(),
        /// The highest value.
        max: i32 = option.max(),
        /// The value unless a setup or a rule set says otherwise.
        default: i32 = option.default(),
    }
    /// An entry of the dictionary.
    EntryInfo(EntryId): entries, entry, find_entry, |rules, entry| {
        /// Its type.
        ty: TypeId = TypeId(entry.ty()),
        /// How many words a value takes.
        words: usize = rules.words(entry.ty()),
        /// How many values it has.
        scope: Scope = [Scope::Global, Scope::Seat, Scope::Card][usize::from(entry.scope()).min(2)],
        /// Who may read it.
        visibility: Visibility = [Visibility::Public, Visibility::Private, Visibility::Secret][usize::from(entry.visibility()).min(2)],
        /// Whether it is worked out when read, and so cannot be set.
        is_computed: bool = entry.computed() != ABSENT,
    }
    /// An ordered place for cards.
    ZoneInfo(ZoneId): zones, zone, find_zone, |rules, zone| {
        /// How to draw it.
        layout: Layout = [Layout::Deck, Layout::Hand, Layout::Row, Layout::Grid, Layout::Pile][usize::from(zone.layout()).min(4)],
        /// Whether each seat has its own.
        per_seat: bool = zone.flags() & zone_flags::PER_SEAT != 0,
        /// Whether cards arrive face up.
        face_up: bool = zone.flags() & zone_flags::FACE_UP != 0,
        /// Whether the seat that has it sees its face-down cards.
        owner_sees: bool = zone.flags() & zone_flags::OWNER_SEES != 0,
        /// Whether a setup may fill it from a deck list.
        takes_list: bool = zone.flags() & zone_flags::TAKES_LIST != 0,
        /// The most cards that it holds, if it has a limit of its own.
        capacity: Option<u16> = Some(zone.capacity()).filter(|&cards| cards != 0),
    }
    /// Something that every face has, such as a rank.
    AttributeInfo(AttributeId): attributes, attribute, find_attribute, |rules, attribute| {
        /// Its type.
        ty: TypeId = TypeId(attribute.ty()),
    }
    /// Something that a game can say, ask or offer.
    MessageInfo(MessageId): messages, message, find_message, |rules, message| {
        /// How many words its arguments take.
        words: usize = message.words().into(),
    }
    /// Something that a setup can switch on to change the game.
    ModuleInfo(ModuleId): modules, module, find_module, |rules, module| {}
    /// A rule card or a function.
    FunctionInfo(RuleId): functions, function, find_function, |rules, function| {
        /// Whether it is a rule card.
        is_rule: bool = function.flags() & function_flags::RULE != 0,
        /// Whether it changes nothing.
        is_pure: bool = function.flags() & function_flags::PURE != 0,
        /// Whether the host supplies its body.
        is_host: bool = function.flags() & function_flags::HOST != 0,
        /// How many words its arguments take.
        parameter_words: usize = function.parameter_words().into(),
        /// How many registers it uses.
        #[doc(hidden)]
        frame: usize = function.frame().into(),
        /// Its source file; empty if it has none.
        file: &'a str = present(function.file()).map_or("", |note| rules.note(note)),
    }
}

/// A named, ordered list of modules.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct RuleSetInfo<'a> {
    /// Its key and text.
    pub label: Label<'a>,
    /// Whether a setup that does not say gets this one.
    pub is_default: bool,
}

impl<'a> Rules<'a> {
    /// The rule sets. [`Setup::add_rules`](crate::Setup::add_rules) takes their keys.
    pub fn rule_sets(&self) -> impl Iterator<Item = RuleSetInfo<'a>> + Clone {
        (0..self.tables.rule_sets.len()).map(|index| RuleSetInfo {
            label: self.label(self.tables.rule_set(index).name()),
            is_default: index == self.tables.header.default_rule_set().into(),
        })
    }

    /// The names of an enum's values, from 0 up; none for another type.
    pub fn variants(&self, ty: TypeId) -> impl ExactSizeIterator<Item = Label<'a>> + Clone {
        self.members(ty.0, type_kind::ENUM)
            .iter()
            .map(|member| self.label(MemberRecord(member).name()))
    }

    pub(crate) fn members(&self, ty: u16, kind: u8) -> &'a [[u8; MemberRecord::SIZE]] {
        let ty = self.declared(ty).filter(|ty| ty.kind() == kind);
        ty.map_or(&[], |ty| {
            span(self.tables.members, ty.first().into(), ty.count().into())
        })
    }

    /// A function's instructions, each with its source line (0 for none).
    #[doc(hidden)]
    pub fn code(&self, function: RuleId) -> impl Iterator<Item = (Instruction, u16)> {
        self.code_range(function.0.into()).filter_map(|pc| {
            let instruction = Instruction::decode(*self.tables.code.get(pc)?)?;
            Some((instruction, self.tables.line(pc).line()))
        })
    }
}
