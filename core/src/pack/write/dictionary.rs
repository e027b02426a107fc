//! Writes the types, and the options and entries that have them.

use super::{Writer, narrow};
use crate::pack::format::{
    ABSENT, EntryRecord, MemberRecord, OptionRecord, Section, TypeRecord, type_kind,
};
use crate::pack::rules::builtin_words;
use crate::pack::{Definition, Name, PackError, TypeDef, set_words};
use crate::{TypeId, limits};

impl Definition<'_> {
    /// The words of a type, and how deep it nests.
    fn extent(&self, ty: TypeId, room: usize) -> Result<(u16, u8), PackError> {
        let Some(index) = ty.0.checked_sub(TypeId::FIRST_DECLARED) else {
            return Ok((builtin_words(ty.0, set_words(self.cards)) as u16, 0));
        };
        let room = room
            .checked_sub(1)
            .ok_or(PackError::TooMany("levels in one type"))?;
        let mut depth = 0;
        let mut words = |inner| {
            let (words, inner_depth) = self.extent(inner, room)?;
            depth = inner_depth.max(depth);
            Ok(u64::from(words))
        };
        let unknown = PackError::Invalid {
            what: "type",
            index: index.into(),
        };
        let total = match *self.types.get(usize::from(index)).ok_or(unknown)? {
            TypeDef::Enum(_) => 1,
            TypeDef::Set(members) => words(members)?,
            TypeDef::Record(fields) => fields.iter().try_fold(0, |sum, field| {
                narrow::<u16>(sum + words(field.1)?, "words in one type").map(u64::from)
            })?,
            TypeDef::Optional(inner) => {
                let index = inner.0.checked_sub(TypeId::FIRST_DECLARED);
                let declared = index.and_then(|index| self.types.get(usize::from(index)));
                // A lone part may be none itself, so it cannot serve as the flag.
                let has_parts = matches!(declared, Some(TypeDef::Record(_) | TypeDef::Array(..)));
                words(inner).map(|words| words + u64::from(words > 1 || has_parts))?
            }
            TypeDef::Array(item, count) => words(item)? * u64::from(count),
            TypeDef::List(item, count) => 1 + words(item)? * u64::from(count),
            TypeDef::Map(key, value, count) => 1 + (words(key)? + words(value)?) * u64::from(count),
            TypeDef::Text(arguments) => 1 + u64::from(arguments),
        };
        Ok((narrow(total, "words in one type")?, depth + 1))
    }

    pub(super) fn words(&self, ty: TypeId) -> Result<u16, PackError> {
        Ok(self.extent(ty, limits::TYPE_DEPTH)?.0)
    }
}

impl Writer<'_, '_> {
    fn member(&mut self, name: Name<'_>, ty: TypeId) -> Result<(), PackError> {
        let name = self.name(name)?;
        self.put(Section::Members, &MemberRecord::encode(name, ty.0));
        Ok(())
    }

    pub(super) fn types(&mut self) -> Result<(), PackError> {
        for (index, &ty) in self.game.types.iter().enumerate() {
            let id = TypeId::declared(narrow(index, "types")?);
            let (words, depth) = self.game.extent(id, limits::TYPE_DEPTH)?;
            let member = narrow(self.length(Section::Members) / MemberRecord::SIZE, "fields")?;
            let (kind, first, second, count) = match ty {
                TypeDef::Enum(names) => {
                    names
                        .iter()
                        .try_for_each(|&name| self.member(name, TypeId::NOTHING))?;
                    (
                        type_kind::ENUM,
                        member,
                        0,
                        narrow(names.len(), "names in one enum")?,
                    )
                }
                TypeDef::Record(fields) => {
                    fields
                        .iter()
                        .try_for_each(|&(key, ty)| self.member(Name::new(key), ty))?;
                    (
                        type_kind::RECORD,
                        member,
                        0,
                        narrow(fields.len(), "fields")?,
                    )
                }
                TypeDef::Optional(inner) => (type_kind::OPTIONAL, inner.0, 0, 0),
                TypeDef::Array(item, count) => (type_kind::ARRAY, item.0, 0, count),
                TypeDef::List(item, count) => (type_kind::LIST, item.0, 0, count),
                TypeDef::Map(key, value, count) => (type_kind::MAP, key.0, value.0, count),
                TypeDef::Set(members) => (type_kind::SET, members.0, 0, 0),
                TypeDef::Text(arguments) => (type_kind::TEXT, 0, 0, arguments),
            };
            self.put(
                Section::Types,
                &TypeRecord::encode(kind, depth, first, second, count, words),
            );
        }
        Ok(())
    }

    pub(super) fn dictionary(&mut self) -> Result<(), PackError> {
        for option in self.game.options {
            let name = self.name(option.name)?;
            let record =
                OptionRecord::encode(name, option.ty.0, option.min, option.max, option.default);
            self.put(Section::Options, &record);
        }
        let mut used = [self.game.options.len() as u16, 0, 0];
        for entry in self.game.entries {
            let offset = used[entry.scope as usize];
            if entry.computed.is_none() {
                let end = offset.checked_add(self.game.words(entry.ty)?);
                used[entry.scope as usize] = end.ok_or(PackError::TooMany("words of entries"))?;
            }
            let initial = entry
                .initial
                .iter()
                .rposition(|&word| word != 0)
                .map_or(0, |last| last + 1);
            let record = EntryRecord::encode(
                self.name(entry.name)?,
                entry.ty.0,
                entry.scope as u8,
                entry.visibility as u8,
                offset,
                entry.computed.map_or(ABSENT, |id| id.0),
                self.pool(entry.initial.iter().copied().take(initial)),
                narrow(initial, "words of entries")?,
            );
            self.put(Section::Entries, &record);
        }
        Ok(())
    }
}
