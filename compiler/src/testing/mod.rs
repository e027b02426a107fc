//! A game's `test` blocks, and what running them gives.
//!
//! Each piece of code in a test is a function in a pack that is built for the purpose. The runner
//! calls those, and otherwise plays the game as any host would.

mod answers;
mod expectations;
mod runner;
mod stale;
mod values;

use fuda_analysis::tree::tests::{Answer, Expectation, Pattern, Printed, Probe, Step, Test};
use fuda_core::{Game, Rules};

use crate::{Built, Profile, Source, build};
use fuda_syntax::diagnostic::{Diagnostic, Diagnostics, Problem};
use fuda_syntax::source::Span;
pub(crate) use runner::print;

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
    /// The lines that it and the rules have `print`ed.
    pub printed: Vec<String>,
}

impl TestResult {
    fn new(built: &Built, test: &Test, printed: Vec<String>, failure: Option<Problem>) -> Self {
        Self {
            name: test.name.clone(),
            failure: failure.map(|it| it.note(test.span, "in this test").locate(&built.files)),
            printed,
        }
    }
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

/// Runs the tests that are wanted, going by where their names stand.
pub(crate) fn run(
    sources: &[Source],
    is_wanted: impl Fn(Span) -> bool,
) -> Result<TestReport, Diagnostics> {
    let built = build(sources, Profile::TEST)?;
    let rules = load(&built);
    let (mut for_faults, mut for_givens) = (None, None);
    let mut results = Vec::new();
    for (index, test) in built
        .program
        .tests
        .iter()
        .enumerate()
        .filter(|(_, test)| is_wanted(test.span))
    {
        let mut run = runner::run(&built, &rules, test);
        if run.failure.is_some() && run.has_faulted() {
            // The same fault again, with no call optimised out of its backtrace.
            let profile = Profile {
                keeps_calls: true,
                ..Profile::TEST
            };
            if let Ok(built) = for_faults.get_or_insert_with(|| build(sources, profile)) {
                let again = runner::run(built, &load(built), &built.program.tests[index]).failure;
                run.failure = again.or(run.failure);
            }
        }
        if !run.late_givens.is_empty() && run.failure.is_some() {
            let checked = for_givens.get_or_insert_with(|| fuda_analysis::check(sources));
            run.failure = run
                .failure
                .map(|it| stale::explain(it, &run.late_givens, checked));
        }
        results.push(TestResult::new(&built, test, run.printed, run.failure));
    }
    let warnings = built.warnings.clone();
    Ok(TestReport { results, warnings })
}

/// Runs a test, and gives its game too if there is one.
pub(crate) fn run_one<'r>(
    built: &Built,
    rules: &'r Rules<'r>,
    test: &Test,
) -> (Option<Game<'r, Vec<u32>>>, TestResult) {
    let run = runner::run(built, rules, test);
    (
        run.game,
        TestResult::new(built, test, run.printed, run.failure),
    )
}

fn load<'b>(built: &'b Built) -> Rules<'b> {
    Rules::load(&built.pack).expect("the pack was verified when it was written")
}
