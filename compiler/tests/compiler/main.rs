//! Tests of the compiler, through its public interface.

mod bots;
mod checkpoints;
mod constants;
mod debugging;
mod deep;
mod diagnostics;
mod faults;
mod generated;
mod language;
mod limits;
mod manual;
mod modules;
mod names;
mod opcodes;
mod refusals;
mod secrets;
mod size;
mod sources;
mod words;

use std::path::{Path, PathBuf};

use fuda_compiler::{Source, compile, run_tests};

fn folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

/// A game with an entry `n`, and the `rest`.
fn game(rest: &str) -> [Source; 1] {
    let text = format!("game g\nvar n: Int\nfirst rule start {{}}\n{rest}");
    [Source::new("g.fuda", text)]
}

/// A line for each number below `count`.
fn numbered(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect::<Vec<_>>().join("\n")
}

#[track_caller]
fn assert_refused(sources: &[Source], cause: &str) {
    let errors = compile(sources).map(drop).expect_err(cause);
    assert!(errors[0].message.contains(cause), "{errors}");
}

/// Runs a game's tests, which have to pass with no warning, and says how many there are.
fn pass(sources: &[Source]) -> usize {
    let report = run_tests(sources).unwrap_or_else(|errors| panic!("{errors}"));
    let failures: Vec<_> = report.failures().map(ToString::to_string).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
    assert!(report.warnings.is_empty(), "{}", report.warnings);
    report.passed()
}
