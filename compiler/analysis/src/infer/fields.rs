//! What all that is declared as `name: Type = value` shares.

use fuda_core::limits;
use fuda_syntax::ast;
use fuda_syntax::diagnostic::Problem;
use fuda_syntax::source::Span;

use super::Typer;
use crate::report::{Checked, Reported};
use crate::tree::{Kind, Make, Type};

impl<'a> Typer<'_, 'a> {
    /// Checks the names of a record's fields, or of parameters.
    pub fn check_fields<'n>(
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

    pub fn typed_fields(&mut self, fields: &'a [ast::Field]) -> Checked<Vec<(String, Type)>> {
        self.check_fields(fields.iter().map(|field| &field.name))?;
        let typed =
            |field: &'a ast::Field| Ok((field.name.text.clone(), self.declared_type(field)?));
        Vec::from_iter(fields.iter().map(typed))
            .into_iter()
            .collect()
    }

    pub fn declared_type(&mut self, field: &'a ast::Field) -> Checked<Type> {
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
    pub fn initial_value(&mut self, field: &'a ast::Field) -> Checked {
        let ast::Name { text: name, span } = &field.name;
        let (Some(value), None) = (&field.value, &field.ty) else {
            let ty = self.declared_type(field);
            let ty =
                ty.inspect_err(|_| field.value.iter().for_each(|value| drop(self.skim(value))))?;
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
        let (written, value) = (value.span, self.value(value, None)?);
        if self.session.report.is_cut_short(Span {
            start: written.end.saturating_sub(1),
            ..written
        }) {
            return Err(Reported);
        }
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
                self.names
                    .record(&record.name)
                    .0
                    .iter()
                    .any(|field| field.value.is_some())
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
        let (fields, namespace) = match &ty {
            Type::Record(record) => self.names.record(&record.name),
            _ => Default::default(),
        };
        let part = |index: usize| {
            self.deeper(span, |typer| match fields.get(index) {
                Some(field) if field.value.is_some() => typer.top(&namespace).initial_value(field),
                _ => typer.usual_value(ty.part(index), span),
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
