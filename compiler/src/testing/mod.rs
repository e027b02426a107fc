//! A game's `test` blocks, and what running them gives.
//!
//! Each piece of code in a test is a function in a pack that is built for the purpose. The runner
//! calls those, and otherwise plays the game as any host would.

mod answers;
mod expectations;
mod runner;
mod values;

use fuda_analysis::tree::tests::{Answer, Expectation, Pattern, Probe, Step, Test};

use crate::Built;
use fuda_syntax::diagnostic::{Diagnostic, Diagnostics};

/// How a game's tests went.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TestReport {
    /// One for each test, in the order of the source.
    pub results: Vec<TestResult>,
    /// What may be wrong with the game all the same.
    pub warnings: Diagnostics,
}

/// How one test went.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TestResult {
    /// The test's name.
    pub name: String,
    /// The step that failed and why, if one did.
    pub failure: Option<Diagnostic>,
}

impl TestReport {
    /// How many tests passed.
    pub fn passed(&self) -> usize {
        self.results.len() - self.failures().count()
    }

    /// Why the others did not.
    pub fn failures(&self) -> impl Iterator<Item = &Diagnostic> {
        self.results
            .iter()
            .filter_map(|result| result.failure.as_ref())
    }
}

pub(crate) fn run(built: &Built) -> TestReport {
    let rules =
        fuda_core::Rules::load(&built.pack).expect("the pack was verified when it was written");
    let results = built.program.tests.iter().map(|test| {
        let failure = runner::run(built, &rules, test)
            .err()
            .map(|problem| problem.note(test.span, "in this test"));
        TestResult {
            name: test.name.clone(),
            failure: failure.map(|problem| problem.locate(&built.files)),
        }
    });
    TestReport {
        results: results.collect(),
        warnings: built.warnings.clone(),
    }
}
