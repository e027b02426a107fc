//! Values that have to be known when compiling.

use fuda_syntax::ast;
use fuda_syntax::diagnostic::Problem;

use super::Typer;
use crate::passes::evaluate::evaluate;
use crate::report::{Checked, Reported};
use crate::tree::{Expr, Kind, Type};

impl<'a> Typer<'_, 'a> {
    /// Works `value` out now.
    pub fn constant(&mut self, value: Expr) -> Checked {
        if value.is_constant() {
            return Ok(value);
        }
        self.check_what_it_calls(&value);
        let constant = evaluate(
            &self.session.program,
            &value,
            &mut self.session.constants.workspace,
        );
        let constant =
            constant.map_err(|problem| problem.map_or(Reported, |it| self.report(it)))?;
        self.spend(constant.size() - 1, value.span)?;
        Ok(constant)
    }

    pub fn constant_of(&mut self, syntax: &'a ast::Expr, ty: &Type) -> Checked {
        let value = self.expect(syntax, ty)?;
        self.constant(value)
    }

    /// A constant number within `allowed`, which is `what`.
    pub fn number(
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
    pub fn constant_range(&mut self, syntax: &'a ast::Expr) -> Checked<(i32, i32)> {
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
}
