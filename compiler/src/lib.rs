//! Compiles the fuda rule language to packs, and runs a game's `test` blocks.
//!
//! ```
//! use fuda_compiler::{Source, compile};
//!
//! let text = r#"
//!     game tiny { seats 2 }
//!     first rule start { finish(winners: ask 0 choose { me => [0] }) }
//!     text en { me "I win" }
//! "#;
//! let compiled = compile(&[Source::new("tiny.fuda", text)])?;
//! let rules = fuda_core::Rules::load(&compiled.pack)?;
//! assert_eq!(rules.name().key(), "tiny");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! `fuda-syntax` parses a game and `fuda-analysis` checks it. Here its typed tree passes through
//! `lower`, `optimise`, `plan`, `codegen` and `assemble`. From its pack, `native` can then generate
//! Rust.

mod assemble;

mod codegen;
mod disassemble;

mod ir;
mod lower;
mod native;
mod optimise;
mod plan;

mod testing;

pub use disassemble::disassemble;
use fuda_analysis::Game;
#[doc(hidden)]
pub use fuda_syntax::decode;
pub use fuda_syntax::diagnostic::{Diagnostic, Diagnostics, Severity};

use fuda_syntax::source::Files;
pub use fuda_syntax::source::Source;
use ir::Program;
pub use native::{build_native, native_code};
use plan::Plan;
pub use testing::{TestReport, TestResult};

/// A game that has compiled.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Compiled {
    /// The pack, which has been verified. The same sources and release always give the same bytes.
    pub pack: Vec<u8>,
    /// What may be wrong with the game all the same.
    pub warnings: Diagnostics,
}

/// Compiles a game from its files. To add to a game, add files after its own.
///
/// # Errors
///
/// All that is wrong with it, warnings included.
pub fn compile(sources: &[Source]) -> Result<Compiled, Diagnostics> {
    let Built { pack, warnings, .. } = build(sources, false)?;
    Ok(Compiled { pack, warnings })
}

/// Compiles a game and runs its `test` blocks.
///
/// # Errors
///
/// As for [`compile`]. A test that fails is in the report.
pub fn run_tests(sources: &[Source]) -> Result<TestReport, Diagnostics> {
    Ok(testing::run(&build(sources, true)?))
}

/// [`run_tests`] for an editor: only the test whose name is at `at` runs.
#[doc(hidden)]
pub fn run_test(
    sources: &[Source],
    at: fuda_syntax::source::Span,
) -> Result<TestReport, Diagnostics> {
    let mut built = build(sources, true)?;
    let tests = &mut built.program.tests;
    tests.retain(|test| {
        test.span.file == at.file && (test.span.start..test.span.end).contains(&at.start)
    });
    Ok(testing::run(&built))
}

struct Built<'b> {
    files: Files<'b>,
    program: Program,
    plan: Plan,
    pack: Vec<u8>,
    warnings: Diagnostics,
}

fn build(sources: &[Source], for_tests: bool) -> Result<Built<'_>, Diagnostics> {
    let Game {
        files,
        program,
        mut problems,
    } = fuda_analysis::check(sources);
    let Some(program) = program else {
        return Err(Diagnostics::new(&files, problems));
    };
    let refuse = |errors| Diagnostics::new(&files, errors);
    let mut program = lower::lower(program);
    optimise::optimise(&mut program);
    let plan = Plan::new(&program, for_tests).map_err(refuse)?;
    problems.extend(plan.warn_of_stray_labels(&program));
    let pack = assemble::assemble(&program, &plan, &files).map_err(refuse)?;
    let warnings = Diagnostics::new(&files, problems);
    Ok(Built {
        files,
        program,
        plan,
        pack,
        warnings,
    })
}
