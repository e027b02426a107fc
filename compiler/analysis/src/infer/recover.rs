//! Goes on after an error, so that one mistake hides no other and an editor still gets its answers.
//!
//! Where the type of a failed expression is known, a [`Kind::Error`] of that type stands in for it.
//! Otherwise what holds it fails too, in silence, and its other parts are *skimmed*: checked for a
//! [`Type::Unknown`], which excuses whatever the right type could have settled.

use std::collections::HashSet;

use fuda_syntax::ast::{self, ExprKind};
use fuda_syntax::diagnostic::Problem;

use super::Typer;
use super::arguments::item_and_body;
use super::scope::Binding;

use crate::report::{Checked, Reported};
use crate::tree::Type;

impl<'a> Typer<'_, 'a> {
    /// Checks something of which the wanted type is not known.
    pub fn skim(&mut self, syntax: &'a ast::Expr) -> Checked {
        self.expr(syntax, Some(&Type::Unknown))
    }

    /// Skims the parts of a `failed` expression, but for those that are finished, from this
    /// position on.
    pub(super) fn skim_the_rest(
        &mut self,
        failed: &'a ast::Expr,
        finished: usize,
        hint: Option<&Type>,
    ) {
        if self.session.report.is_swamped() {
            return;
        }
        let finished: HashSet<_> = self.scope.finished[finished..]
            .iter()
            .map(|&part| part as *const _)
            .collect();
        let skim = |typer: &mut Self, part: &'a ast::Expr| {
            if !finished.contains(&(part as *const _)) {
                let _ = typer.skim(part);
            }
        };
        match &failed.kind {
            ExprKind::Call(..) => self.skim_arguments(failed, skim),
            ExprKind::Can { call, .. } => self.skim_arguments(call, skim),
            ExprKind::List(items) => items.iter().for_each(|item| skim(self, item)),
            ExprKind::Repeat(part, _)
            | ExprKind::Index(_, part)
            | ExprKind::Return(Some(part))
            | ExprKind::Binary(_, _, part) => skim(self, part),
            ExprKind::Assign(_, place, value) => {
                if let ExprKind::Index(_, index) = &place.kind
                    && !finished.contains(&(&**place as *const _))
                {
                    skim(self, index);
                }
                skim(self, value);
            }
            ExprKind::Match(_, cases) => {
                for case in cases {
                    case.patterns
                        .iter()
                        .chain(&case.guard)
                        .for_each(|part| skim(self, part));
                    if !finished.contains(&(&case.body as *const _)) {
                        let _ = self.tail(&case.body, hint.or(Some(&Type::Unknown)));
                    }
                }
            }
            _ => {}
        }
    }

    /// Any argument may be one that has an `it`.
    pub(super) fn skim_arguments(
        &mut self,
        call: &'a ast::Expr,
        skim: impl Fn(&mut Self, &'a ast::Expr),
    ) {
        for ast::Argument { value, .. } in call.as_call().1 {
            let (name, span, body) = item_and_body(value);
            self.scoped(|typer| {
                typer.define(name, span, Binding::Unknown);
                skim(typer, body);
            });
        }
    }

    /// Binds the names in a message's pattern that has an error.
    pub(super) fn define_unknown_pattern(&mut self, pattern: &'a ast::Expr) {
        for ast::Argument { value, .. } in pattern.as_call().1 {
            if let Some(name) = value.as_name() {
                self.define(name, value.span, Binding::Unknown);
            }
        }
    }

    /// Checks `name` after a dot, where the type before the dot is not known.
    pub(super) fn skim_member(&mut self, name: &ast::Name) -> Reported {
        let (text, span) = (name.text.as_str(), name.span);
        let functions = self.functions(text, span);

        let owned = self
            .symbol(text, span)
            .into_iter()
            .chain(self.names.symbols.get(&format!(".{text}")).copied());
        let mut meanings = Vec::from_iter(owned.map(|id| self.names.declarations[id].span));
        meanings.extend(self.names.fields.get(text).into_iter().flatten().take(2));
        match (&meanings[..], &functions[..]) {
            ([], [])
                if !["low", "high", "key", "value", "number", "_count", "_items"]
                    .contains(&text) =>
            {
                let _ = self.unknown::<()>(text, |typer| {
                    let problem = Problem::error(span, format!("nothing has a `{text}`"));
                    let attributes = typer
                        .names
                        .symbols
                        .keys()
                        .filter_map(|key| key.strip_prefix('.'));
                    problem.suggest(text, typer.names.function_keys(span).chain(attributes))
                });
            }
            (&[only], []) => self.refer(span, text, only),
            ([], _) => self.refer_to_any(span, &functions),
            _ => {}
        }
        Reported
    }
}
