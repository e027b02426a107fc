//! Notes in the [`Index`] what checking finds out. Without an index, all this does nothing.

use fuda_syntax::ast::ExprKind;
use fuda_syntax::source::Span;
use fuda_syntax::{ast, plain};

use super::Typer;
use super::scope::Binding;
use crate::index::{Call, Index, Owner, Target};
use crate::names::{Declaration, Declared, qualified};
use crate::tree::{Kind, Mutability, Type};

impl Typer<'_, '_> {
    /// The index, unless this is a copy of the library's code, of which there are many.
    fn notebook(&mut self, at: Span) -> Option<&mut Index> {
        let index = self.session.index.as_mut()?;
        (self.scope.expansions.is_empty() || !self.names.in_library(at)).then_some(index)
    }

    /// Notes that what is written `at` names the `declaration`, if it is the name or the path that
    /// ends in `key`. It is something else where the compiler looks a name up on its own behalf.
    pub fn refer(&mut self, at: Span, key: &str, declaration: Span) {
        if self.notebook(at).is_none() {
            return;
        }
        let (names, text) = (self.names, self.names.files.text(at));
        let path = ast::Name {
            text: String::new(),
            span: at,
        };
        let parts = match key.starts_with('"') {
            true if text.starts_with(['"', '＂']) => vec![path],
            false if text == key && !key.contains('.') => vec![path],
            false if !text.contains(['(', '[', '"']) => {
                let parts = names.files.parts(&path);
                if parts.last().map(|last| &*last.text) != key.rsplit('.').next() {
                    return;
                }
                parts
            }
            _ => return,
        };
        let mut owner = String::new();
        for (position, part) in parts.iter().enumerate() {
            owner = qualified(&owner, &part.text);
            let target = if position + 1 == parts.len() {
                Some(declaration)
            } else {
                self.owner_named(&owner, at)
            };
            if let (Some(index), Some(target)) = (&mut self.session.index, target) {
                index.refer(part.span, target);
            }
        }
    }

    /// The declaration that `path` names, if names can follow it after a dot.
    fn owner_named(&self, path: &str, at: Span) -> Option<Span> {
        let declaration = self.symbol(path, at).map(|id| &self.names.declarations[id]);
        match declaration {
            Some(Declaration {
                item: Declared::Enum(_) | Declared::Rule(_),
                span,
                ..
            }) => Some(*span),
            Some(_) => None,
            None => self
                .names
                .find_module(path)
                .map(|id| self.names.modules.declared[id].name.span),
        }
    }

    pub fn refer_to_routine(&mut self, at: Span, routine: usize) {
        let name = &self.names.routines[routine].syntax.name;
        self.refer(at, &name.text, name.span);
    }

    /// A reference to some one of `routines`, for a call that may turn out to fit none.
    pub(super) fn refer_to_any(&mut self, at: Span, routines: &[usize]) {
        if self
            .notebook(at)
            .is_some_and(|index| !index.references.contains_key(&at))
            && let Some(&first) = routines.first()
        {
            self.refer_to_routine(at, first);
        }
    }

    pub(super) fn refer_to_message(
        &mut self,
        at: Span,
        message: usize,
        arguments: &[ast::Argument],
    ) {
        if self.notebook(at).is_some()
            && let Some(&(declaration, fields)) = self.session.messages.written.get(&message)
        {
            self.refer(
                at,
                &self.session.program.messages[message].key.clone(),
                declaration,
            );
            self.refer_to_fields(arguments, fields.iter());
        }
    }

    /// Notes which of `fields` the named ones among `arguments` are for.
    pub(super) fn refer_to_fields<'f>(
        &mut self,
        arguments: impl IntoIterator<Item = &'f ast::Argument>,
        fields: impl Iterator<Item = &'f ast::Field> + Clone,
    ) {
        for name in arguments
            .into_iter()
            .filter_map(|argument| argument.name.as_ref())
        {
            if self.notebook(name.span).is_some()
                && let Some(field) = fields.clone().find(|field| field.name.text == name.text)
            {
                self.refer(name.span, &name.text, field.name.span);
            }
        }
    }

    pub(super) fn refer_to_variable(&mut self, at: Span, name: &str) {
        if self.session.index.is_some()
            && let Some(variable) = self.scope.find(name).and_then(|bound| bound.variable)
            && let Some(index) = self.notebook(at)
        {
            index.references.insert(at, Target::Variable(variable));
        }
    }

    pub(super) fn note_type(&mut self, span: Span, ty: &Type) {
        if let Some(index) = self.notebook(span) {
            index.note_type(span, ty);
        }
    }

    pub(super) fn note_variable(
        &mut self,
        name: &str,
        mut span: Span,
        binding: &Binding,
    ) -> Option<usize> {
        self.notebook(span)?;
        if !self
            .names
            .files
            .text(span)
            .chars()
            .map(plain)
            .eq(name.chars())
        {
            span.end = span.start;
        }
        let (locals, index) = (&self.session.program.locals, self.session.index.as_mut()?);
        let number = index.variable(name, span);
        let variable = &mut index.variables[number];
        if let Binding::Value(value) = binding {
            if let Kind::Local(local) = value.kind {
                variable.can_change |= locals[local].mutability == Mutability::Variable;
            }
            if !variable.types.contains(&value.ty) {
                variable.types.push(value.ty.clone());
            }
        }
        if let Some(around) = self
            .scope
            .around
            .filter(|_| self.scope.expansions.is_empty())
        {
            variable.regions.push(Span {
                start: span.end,
                ..around
            });
        }
        Some(number)
    }

    /// Notes what is in sight in an expression that is part of no other.
    pub(super) fn note_outermost(&mut self, span: Span) {
        if let (Some(index), []) = (&mut self.session.index, &self.scope.expansions[..]) {
            index.namespaces.push((span, self.scope.namespace.clone()));
            for variable in self.scope.bound.iter().filter_map(|bound| bound.variable) {
                index.variables[variable].regions.push(span);
            }
        }
    }

    pub(super) fn note_call(
        &mut self,
        call: Span,
        callee: &ast::Expr,
        arguments: &[ast::Argument],
    ) {
        let Some(index) = self.notebook(call) else {
            return;
        };
        let member = match &callee.kind {
            ExprKind::Member { name, .. } => Some(name.span),
            _ => None,
        };
        let argument = |ast::Argument { name, value }: &ast::Argument| {
            (value.span, name.as_ref().map(|name| name.text.clone()))
        };
        let arguments = arguments.iter().map(argument).collect();
        index.calls.insert(
            call,
            Call {
                callee: callee.span,
                member,
                arguments,
            },
        );
    }

    /// Notes that `name` follows `path` and a dot, which matters if that is a module, a rule or an
    /// enum.
    pub(super) fn note_dot_after_path(&mut self, path: &str, at: Span, name: Span) {
        if self.notebook(at).is_some()
            && let Some(owner) = self.owner_named(path, at)
        {
            self.refer(at, path, owner);
            if let Some(index) = self.notebook(at) {
                index.dots.insert(name, Owner::Declaration(owner));
            }
        }
    }

    pub(super) fn note_dot_after_value(&mut self, ty: &Type, name: Span) {
        let (namespace, in_library) = (self.scope.namespace.clone(), self.names.in_library(name));
        if let Some(index) = self.notebook(name).filter(|_| !in_library) {
            index
                .dots
                .entry(name)
                .or_insert(Owner::Value(ty.clone(), namespace));
        }
    }
}
