//! The dictionary: `var` and `computed` entries.

use super::{Checked, Checker, Meaning, Progress};
use crate::diagnostic::Problem;
use crate::ir::{Expr, Kind, Make};
use crate::program::{Entry, Mutability};
use crate::source::Span;
use crate::syntax::ast::{self};
use crate::types::Type;
use fuda_core::pack::{Scope, Visibility};

impl<'a> Checker<'a> {
    pub(super) fn entry(
        &mut self,
        declaration: usize,
        entry: &'a ast::Entry,
        key: String,
    ) -> Checked<Meaning> {
        let ast::Entry {
            field,
            scope,
            visibility,
            is_computed,
        } = entry;
        let span = field.name.span;
        if *visibility == ast::Visibility::Private && *scope == ast::Scope::Global {
            let problem = Problem::error(span, "a private entry belongs to a seat or a card");
            return self.fail(problem.help("add `per seat`, or make it `secret`"));
        }
        let initial = if *is_computed {
            span.zero(self.declared_type(field)?)
        } else {
            let value = self.initial_value(field)?;
            self.constant(value)?
        };
        let (id, ty) = (self.program.entries.len(), initial.ty.clone());
        let entry = Entry {
            key,
            span,
            ty,
            scope: match scope {
                ast::Scope::Global => Scope::Global,
                ast::Scope::Seat => Scope::Seat,
                ast::Scope::Card => Scope::Card,
            },
            visibility: match visibility {
                ast::Visibility::Public => Visibility::Public,
                ast::Visibility::Private => Visibility::Private,
                ast::Visibility::Secret => Visibility::Secret,
            },
            initial,
            computed: None,
            is_for_tests: false,
        };
        self.program.entries.push(entry);
        if *is_computed {
            self.computed(declaration, id, field)?;
        }
        Ok(Meaning::Entry(id))
    }

    fn computed(&mut self, declaration: usize, id: usize, field: &'a ast::Field) -> Checked<()> {
        let Entry {
            key,
            span,
            ty,
            scope,
            ..
        } = &self.program.entries[id];
        let (key, span, ty, scope) = (key.clone(), *span, ty.clone(), *scope);
        let Some(value) = &field.value else {
            return self.error(span, "a computed entry needs `= expression`");
        };

        let owner = match scope {
            Scope::Seat => vec![self.bind("it", span, Type::Seat, Mutability::Fixed)],
            Scope::Card => vec![self.bind("it", span, Type::Card, Mutability::Fixed)],
            _ => vec![],
        };
        let function = self.program.function(
            key.clone(),
            owner,
            span.node(Kind::Undefined, ty.clone(), []),
        );
        // It is known from here on, so that its own expression may read it for another owner.
        self.program.entries[id].computed = Some(function);
        self.declarations[declaration].meaning = Progress::Done(Ok(Meaning::Entry(id)));
        self.program.functions[function].body =
            self.in_function(&key, &ty, value)?.pure("a computed entry");
        Ok(())
    }

    pub(super) fn whole_entry(&mut self, id: usize, span: Span) -> Checked<Expr> {
        let Entry { key, ty, scope, .. } = &self.program.entries[id];
        match scope {
            Scope::Global => Ok(self.program.entry(id, Vec::new(), span)),
            Scope::Seat => {
                // Reading all of it fills an array that starts blank.
                let array = self.blank(self.by_seat(ty.clone()), span)?;
                Ok(span.node(Kind::Column(id), array.ty, []))
            }
            _ => {
                let problem = Problem::error(span, format!("each card has its own `{key}`"));
                self.fail(problem.help(format!("say which, as in `card.{key}`")))
            }
        }
    }
}
