//! Values that have to be known when compiling.

use super::{Checked, Checker, Meaning, Reported};
use crate::diagnostic::Problem;
use crate::evaluate::evaluate;
use crate::ir::{Expr, Kind, Make};
use crate::syntax::ast::{self};
use crate::types::Type;

impl<'a> Checker<'a> {
    /// Works `value` out now.
    pub(super) fn constant(&mut self, value: Expr) -> Checked {
        if value.is_constant() {
            return Ok(value);
        }
        let before = self.problems.len();
        self.check_what_it_calls(&value);
        if self.problems.len() > before {
            return Err(Reported);
        }
        let constant = evaluate(&self.program, &value, &mut self.workspace)
            .or_else(|problem| self.fail(problem))?;
        self.spend(constant.size() - 1, value.span)?;
        Ok(constant)
    }

    pub(super) fn constant_of(&mut self, syntax: &'a ast::Expr, ty: &Type) -> Checked {
        let value = self.expect(syntax, ty)?;
        self.constant(value)
    }

    /// A constant number within `allowed`, which is `what`.
    pub(super) fn number(
        &mut self,
        syntax: &'a ast::Expr,
        allowed: std::ops::RangeInclusive<i32>,
        what: &str,
    ) -> Checked<i32> {
        match self.constant_of(syntax, &Type::Int)?.kind {
            Kind::Word(number) if allowed.contains(&number) => Ok(number),
            _ => self.error(
                syntax.span,
                format!(
                    "{what} must be from {} to {}",
                    allowed.start(),
                    allowed.end()
                ),
            ),
        }
    }

    /// The ends of a constant range of numbers, or one number twice.
    pub(super) fn constant_range(&mut self, syntax: &'a ast::Expr) -> Checked<(i32, i32)> {
        let value = self.number_or_range(syntax)?;
        let range = self.constant(value)?;
        match range
            .args
            .iter()
            .filter_map(Expr::as_word)
            .collect::<Vec<_>>()[..]
        {
            [low, high] if low <= high => Ok((low, high)),
            _ => self.fail(
                Problem::error(syntax.span, "this range is empty")
                    .help("the lower end comes first"),
            ),
        }
    }

    pub(super) fn named_constant(&mut self, field: &'a ast::Field) -> Checked<Meaning> {
        if field.value.is_none() {
            return self.error(field.name.span, "a constant needs a value");
        }
        let value = self.initial_value(field)?;
        let value = self.constant(value)?;
        if !value
            .ty
            .holds(|ty| matches!(ty, Type::Array(..) | Type::List(..) | Type::Map(..)))
        {
            return Ok(Meaning::Value(value));
        }
        let table = value
            .span
            .node(Kind::Table(self.program.tables.len()), value.ty.clone(), []);
        self.program.tables.push(value);
        Ok(Meaning::Value(table))
    }
}
