//! Enums and records, and what all that is declared as `name: Type = value` shares.

use super::{Checked, Checker, Meaning};
use crate::diagnostic::Problem;
use crate::ir::{Kind, Make};
use crate::source::Span;
use crate::syntax::ast::{self};
use crate::types::{Enum, Type};
use fuda_core::limits;
use std::rc::Rc;

impl<'a> Checker<'a> {
    pub(super) fn enumeration(
        &mut self,
        key: &str,
        span: Span,
        members: &'a [ast::Name],
    ) -> Checked<Meaning> {
        self.distinct(members)?;
        if members.is_empty() || members.len() > usize::from(u16::MAX) {
            return self.error(span, "an enum has from 1 to 65535 members");
        }
        let names = members.iter().map(|name| name.text.clone());
        let declared = Rc::new(Enum::new(key.to_owned(), names.collect()));
        for member in members {
            self.check_new_name(member);
            self.members
                .entry(&member.text)
                .or_default()
                .push((declared.clone(), member.span));
        }
        Ok(Meaning::Type(Type::Enum(declared)))
    }

    pub(super) fn record(
        &mut self,
        span: Span,
        fields: &'a [ast::Field],
        key: String,
    ) -> Checked<Meaning> {
        if fields.is_empty() {
            return self.error(span, "a record needs at least one field");
        }
        let ty = Type::record(&key, self.typed_fields(fields)?);
        self.record_defaults
            .insert(key, (fields, self.context.namespace.clone()));
        self.within_limits(ty, span).map(Meaning::Type)
    }

    /// Checks the names of a record's fields, or of parameters.
    pub(super) fn check_fields<'n>(
        &mut self,
        names: impl Iterator<Item = &'n ast::Name> + Clone,
    ) -> Checked<()> {
        let most = limits::FRAME_WORDS - 1;
        match names.clone().nth(most) {
            Some(extra) => self.error(
                extra.span,
                format!("there may be {most} fields or parameters at most"),
            ),
            None => self.distinct(names),
        }
    }

    pub(super) fn typed_fields(
        &mut self,
        fields: &'a [ast::Field],
    ) -> Checked<Vec<(String, Type)>> {
        self.check_fields(fields.iter().map(|field| &field.name))?;
        fields
            .iter()
            .map(|field| Ok((field.name.text.clone(), self.declared_type(field)?)))
            .collect()
    }

    pub(super) fn declared_type(&mut self, field: &'a ast::Field) -> Checked<Type> {
        let ast::Name { text, span } = &field.name;
        match &field.ty {
            Some(ty) => self.ty(ty),
            None => self.fail(
                Problem::error(*span, format!("`{text}` needs a type"))
                    .help(format!("write it as `{text}: Int`")),
            ),
        }
    }

    /// The value of `name: Type = value`, where either may be missing.
    pub(super) fn initial_value(&mut self, field: &'a ast::Field) -> Checked {
        let ast::Name { text: name, span } = &field.name;
        let (Some(value), None) = (&field.value, &field.ty) else {
            let ty = self.declared_type(field)?;
            return match &field.value {
                Some(value) => self.expect(value, &ty),
                None if matches!(ty, Type::Card | Type::Text | Type::Callable(_)) => self.fail(
                    Problem::error(*span, format!("`{name}` has nothing to start as")).help(
                        format!("make it a `{}`, which starts as none", ty.optional()),
                    ),
                ),
                None => self.usual_value(ty, *span),
            };
        };
        let value = self.value(value, None)?;
        if value
            .ty
            .holds(|ty| matches!(ty, Type::None | Type::Array(_, 0, _)))
        {
            let example = if value.ty == Type::None {
                "Card?"
            } else {
                "Cards"
            };
            let problem = Problem::error(*span, format!("the type of `{name}` is not clear"));
            return self.fail(problem.help(format!("declare it, as in `{name}: {example}`")));
        }
        Ok(value)
    }

    fn has_defaults(&self, ty: &Type) -> bool {
        match ty {
            Type::Record(record) => {
                let declared = self.record_defaults.get(&record.name);
                declared.is_some_and(|(fields, _)| fields.iter().any(|field| field.value.is_some()))
                    || record.fields.iter().any(|(_, ty)| self.has_defaults(ty))
            }
            Type::Array(item, ..) => self.has_defaults(item),
            _ => false,
        }
    }

    /// What a variable of `ty` starts as: blank, but for the fields that have defaults.
    pub(super) fn usual_value(&mut self, ty: Type, span: Span) -> Checked {
        if !self.has_defaults(&ty) {
            return self.blank(ty, span);
        }
        let declared = match &ty {
            Type::Record(record) => self.record_defaults.get(&record.name).cloned(),
            _ => None,
        };
        let (fields, namespace) = declared.unwrap_or_default();
        let part = |index: usize| {
            self.deeper(span, |checker| match fields.get(index) {
                Some(field) if field.value.is_some() => {
                    checker.at_top(&namespace, |checker| checker.initial_value(field))
                }
                _ => checker.usual_value(ty.part(index), span),
            })
        };
        let parts: Vec<_> = (0..ty.parts()).map(part).collect::<Checked<_>>()?;
        Ok(span.node(Kind::Group, ty, parts))
    }

    /// A value of `ty` that nothing has set. A big one counts towards the size of the game.
    pub(super) fn blank(&mut self, ty: Type, span: Span) -> Checked {
        let blank = span.blank(ty);
        self.spend(blank.size(), span).map(|()| blank)
    }
}
