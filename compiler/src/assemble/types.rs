//! The types that a pack declares.

use super::labels::{Labels, labelled};
use crate::ir::Type;
use fuda_core::TypeId;
use fuda_core::pack::{Name, TypeDef};
use std::collections::HashMap;

/// The types that a pack declares, each after those that it is made of.
#[derive(Default)]
pub struct Types {
    declared: Vec<(Type, Vec<TypeId>)>,
    ids: HashMap<Type, TypeId>,
}

impl Types {
    pub fn id(&mut self, ty: &Type) -> TypeId {
        let parts = match ty {
            Type::Nothing | Type::Never | Type::Unknown => return TypeId::NOTHING,
            Type::Bool => return TypeId::BOOL,
            Type::Seat => return TypeId::SEAT,
            Type::Card => return TypeId::CARD,
            Type::Cards => return TypeId::CARDS,
            Type::Face => return TypeId::FACE,
            Type::Zone | Type::Zones => return TypeId::PLACE,
            Type::Callable(_) => return TypeId::RULE,
            Type::Set(item) if **item == Type::Seat => return TypeId::SEATS,
            Type::Set(item) if !matches!(**item, Type::Enum(_)) => return TypeId::INT,
            Type::Int | Type::None | Type::Overlay(..) => return TypeId::INT,
            _ if self.ids.contains_key(ty) => return self.ids[ty],
            Type::Text | Type::Enum(_) => Vec::new(),
            Type::Set(item)
            | Type::Range(item)
            | Type::Optional(item)
            | Type::Array(item, ..)
            | Type::List(item, _) => vec![self.id(item)],
            Type::Record(record) | Type::Map(record, _) => {
                record.fields.iter().map(|(_, ty)| self.id(ty)).collect()
            }
        };
        let id = TypeId::declared(self.declared.len() as u16);
        self.ids.insert(ty.clone(), id);
        self.declared.push((ty.clone(), parts));
        id
    }

    /// The type of a message's or a host body's arguments.
    pub fn of_parameters(&mut self, parameters: &[(String, Type)]) -> TypeId {
        match parameters {
            [] => TypeId::NOTHING,
            [(_, only)] if !matches!(only, Type::Record(_) | Type::Range(_)) => self.id(only),
            _ => self.id(&Type::record("", parameters.iter().cloned())),
        }
    }

    /// Calls `using` with their definitions.
    pub fn with_definitions<T>(
        &self,
        labels: &Labels,
        text_words: usize,
        using: impl FnOnce(&[TypeDef]) -> T,
    ) -> T {
        let members = self.declared.iter().map(|(ty, _)| match ty {
            Type::Enum(declared) => {
                let label =
                    |member: &str| labels.either(&format!("{}.{member}", declared.name), member);
                declared
                    .members
                    .iter()
                    .map(|member| labelled(member, label(member)))
                    .collect()
            }
            _ => Vec::new(),
        });
        let members: Vec<Vec<Name>> = members.collect();
        let fields = self.declared.iter().map(|(ty, parts)| match ty {
            Type::Record(record) => record
                .fields
                .iter()
                .map(|(name, _)| name.as_str())
                .zip(parts.iter().copied())
                .collect(),
            Type::Range(_) => vec![("low", parts[0]), ("high", parts[0])],
            _ => Vec::new(),
        });
        let fields: Vec<Vec<_>> = fields.collect();
        let definitions = self
            .declared
            .iter()
            .enumerate()
            .map(|(index, (ty, parts))| match ty {
                Type::Enum(_) => TypeDef::Enum(&members[index]),
                Type::Optional(_) => TypeDef::Optional(parts[0]),
                Type::Set(_) => TypeDef::Set(parts[0]),
                Type::Array(_, count, _) => TypeDef::Array(parts[0], *count),
                Type::List(_, count) => TypeDef::List(parts[0], *count),
                Type::Map(_, count) => TypeDef::Map(parts[0], parts[1], *count),
                Type::Text => TypeDef::Text(text_words as u16 - 1),
                _ => TypeDef::Record(&fields[index]),
            });
        using(&definitions.collect::<Vec<_>>())
    }
}
