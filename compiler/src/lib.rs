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
//! A game passes through `load` (which runs `syntax` and `effects`), `check`, `optimise`, `plan`,
//! `codegen` and `assemble`. From its pack, `native` can then generate Rust.

mod assemble;
mod bounds;
mod chain;
mod check;
mod codegen;
mod disassemble;
mod effects;
mod evaluate;
mod ir;
mod load;
mod native;
mod optimise;
mod plan;
mod program;
mod testing;
mod types;

use diagnostic::Problem;
pub use diagnostic::{Diagnostic, Diagnostics, Severity};
pub use disassemble::disassemble;
#[doc(hidden)]
pub use fuda_syntax::decode;
use fuda_syntax::{self as syntax, diagnostic, source};
pub use native::{build_native, native_code};
use plan::Plan;
use program::Program;
use source::Files;
pub use source::Source;
use syntax::ast::Item;
pub use testing::{TestReport, TestResult};

/// Enough for the deepest nesting that the parser and the checker allow, in an unoptimised build.
const STACK_BYTES: usize = 128 << 20;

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
    build(sources, false, |built| Compiled {
        pack: built.pack,
        warnings: built.warnings,
    })
}

/// Compiles a game and runs its `test` blocks.
///
/// # Errors
///
/// As for [`compile`]. A test that fails is in the report.
pub fn run_tests(sources: &[Source]) -> Result<TestReport, Diagnostics> {
    build(sources, true, |built| testing::run(&built))
}

struct Built<'b> {
    files: &'b Files<'b>,
    program: Program,
    plan: Plan,
    pack: Vec<u8>,
    warnings: Diagnostics,
}

/// Builds on a thread with a stack of known size, where the target has threads.
fn build<T: Send>(
    sources: &[Source],
    for_tests: bool,
    using: fn(Built) -> T,
) -> Result<T, Diagnostics> {
    let work = || {
        let mut files = Files::default();
        let items = load::load(sources, fuda_std::LIBRARIES, &mut files)
            .map_err(|problems| Diagnostics::new(&files, problems))?;
        translate(&files, &items, for_tests)
            .map(using)
            .map_err(|problems| Diagnostics::new(&files, problems))
    };
    std::thread::scope(|scope| {
        match std::thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn_scoped(scope, work)
        {
            Ok(thread) => thread
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            Err(_) => work(),
        }
    })
}

fn translate<'b>(
    files: &'b Files<'b>,
    items: &'b [Item],
    for_tests: bool,
) -> Result<Built<'b>, Vec<Problem>> {
    let (mut program, mut problems) = check::check(files, items);
    if problems
        .iter()
        .any(|problem| problem.severity == Severity::Error)
    {
        return Err(problems);
    }
    optimise::optimise(&mut program);
    let plan = Plan::new(&program, for_tests)?;
    problems.extend(plan.warn_of_stray_labels(&program));
    let pack = assemble::assemble(&program, &plan, files)?;
    Ok(Built {
        files,
        program,
        plan,
        pack,
        warnings: Diagnostics::new(files, problems),
    })
}
