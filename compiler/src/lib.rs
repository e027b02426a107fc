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
mod debugger;
mod disassemble;
mod ir;
mod lower;
mod native;
mod optimise;
mod plan;
mod testing;

pub use debugger::Debugger;
pub use disassemble::disassemble;
use fuda_analysis::Game;
#[doc(hidden)]
pub use fuda_syntax::decode;
pub use fuda_syntax::diagnostic::{Diagnostic, Diagnostics, Severity};

pub use fuda_syntax::source::Source;
use fuda_syntax::source::{Files, Span};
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
    let Built { pack, warnings, .. } = build(sources, Profile::RELEASE)?;
    Ok(Compiled { pack, warnings })
}

/// Compiles a game and runs its `test` blocks.
///
/// # Errors
///
/// As for [`compile`]. A test that fails is in the report.
pub fn run_tests(sources: &[Source]) -> Result<TestReport, Diagnostics> {
    testing::run(sources, |_| true)
}

/// [`run_tests`] for an editor: only the test whose name is at `at` runs.
#[doc(hidden)]
pub fn run_test(sources: &[Source], at: Span) -> Result<TestReport, Diagnostics> {
    testing::run(sources, |name| {
        name.file == at.file && (name.start..name.end).contains(&at.start)
    })
}

/// What a pack is built for.
#[derive(Clone, Copy)]
struct Profile {
    has_tests: bool,
    has_prints: bool,
    /// Whether the game's small functions stay functions, so that a backtrace shows each.
    keeps_calls: bool,
    /// The file that holds what was typed at a prompt, as a test.
    prompt: Option<u32>,
}

impl Profile {
    const RELEASE: Self = Self {
        has_tests: false,
        has_prints: false,
        keeps_calls: false,
        prompt: None,
    };

    /// It is optimised as the pack for players is, so that tests try the same code.
    const TEST: Self = Self {
        has_tests: true,
        has_prints: true,
        ..Self::RELEASE
    };

    const DEBUG: Self = Self {
        has_prints: true,
        keeps_calls: true,
        ..Self::RELEASE
    };
}

struct Built<'b> {
    profile: Profile,
    files: Files<'b>,
    program: Program,
    plan: Plan,
    pack: Vec<u8>,
    warnings: Diagnostics,
}

fn build(sources: &[Source], profile: Profile) -> Result<Built<'_>, Diagnostics> {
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
    optimise::optimise(&mut program, &files, profile);
    let plan = Plan::new(&program, profile).map_err(refuse)?;
    problems.extend(plan.warn_of_stray_labels(&program));
    let pack = assemble::assemble(&program, &plan, &files).map_err(refuse)?;
    let warnings = Diagnostics::new(&files, problems);
    Ok(Built {
        profile,
        files,
        program,
        plan,
        pack,
        warnings,
    })
}
