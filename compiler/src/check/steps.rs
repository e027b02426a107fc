//! The test of a step that shares its name with plain functions.

use super::arguments::Given;
use super::{Checked, Checker};
use crate::diagnostic::Problem;
use crate::ir::{Expr, Make};
use crate::source::Span;
use crate::syntax::effects::{IF_A_STEP, step_of};

impl<'a> Checker<'a> {
    /// What stands in for a call of one of `tests`, if the call that it tests is of no step.
    pub(super) fn test_of_plain_function(
        &mut self,
        name: &str,
        tests: &[usize],
        given: &[Given<'a>],
        span: Span,
    ) -> Checked<Option<Expr>> {
        let (Some(step), [written @ .., last]) = (step_of(name), given) else {
            return Ok(None);
        };
        let all = self.functions(step, span);
        if all.len() == tests.len() {
            return Ok(None);
        }
        let chosen = self.attempt(|checker| checker.best_fit(step, &all, written.to_vec(), span));
        // A step and its test come from one name in the source.
        let declared = chosen.map(|(chosen, _)| chosen.syntax.name.span);
        let is_test = |&test: &usize| Some(self.routines[test].syntax.name.span) == declared;
        if declared.is_none() || tests.iter().any(is_test) {
            return Ok(None);
        }
        if last.name().is_some_and(|label| label.text == IF_A_STEP) {
            return Ok(Some(span.bool(true)));
        }
        let problem = Problem::error(span, format!("this `{step}` is a function, not a step"));
        self.fail(problem.help("only a step can be tested; give one of them another name"))
    }
}
