//! Finds the names, types and errors in a game in the fuda rule language. It does no I/O, knows
//! nothing of the machine that runs games, and gives what it can for source with errors.
//!
//! [`check`] gives the typed [`tree`], which `fuda-compiler` lowers to a pack. [`analyse`] answers
//! an editor's questions. Hosts use `fuda-compiler`; this crate's items may change in any release.
//!
//! ```
//! use fuda_syntax::source::Source;
//!
//! let text = "game tiny\nvar pot: Int\nfirst rule start { pot += nope }";
//! let analysis = fuda_analysis::analyse(&[Source::new("tiny.fuda", text)]);
//! assert_eq!(analysis.problems()[0].message, "there is no `nope`");
//! let pot = analysis.definition(0, text.rfind("pot").unwrap() as u32).unwrap();
//! assert_eq!(pot.signature, "var pot: Int");
//! ```
//!
//! Each module uses only those above it:
//!
//! | Module | Job |
//! |---|---|
//! | `tree` | Types, the typed tree, and the program that holds it. |
//! | `report`, `index` | The problems so far; what is noted for an editor. |
//! | `passes` | Plain functions over the tree: constants, purity, order, sight. |
//! | `load`, `names` | The game's files and libraries; what they declare, by name. |
//! | `session` | What one analysis has found so far. |
//! | `infer` | The types of one body's expressions. |
//! | `declare` | Each kind of declaration, and the order of the whole. |
//! | `editor` | Answers, from the index. |

mod declare;
mod editor;
mod index;
mod infer;
mod load;
mod names;
mod passes;
mod report;
mod session;
pub mod stack;
pub mod tree;

use fuda_std::{LIBRARIES, Library};
use fuda_syntax::ast::Item;
use fuda_syntax::diagnostic::{Problem, Severity};
use fuda_syntax::source::{Files, Source};

pub use editor::{Analysis, Completion, File, Form, Hover, Signatures, Symbol, SymbolKind};
use index::Index;
pub use passes::bounds;
pub use passes::purity::effect_of_kind;
pub use passes::stale::{Stale, stale_variables};
use report::Report;
use session::Session;
use tree::Program;

/// A game that has been checked.
pub struct Game<'s> {
    /// Its sources, and then the libraries that it uses.
    pub files: Files<'s>,
    /// `None` if any of the problems is an error.
    pub program: Option<Program>,
    /// Errors and then warnings, each in the order of the source.
    pub problems: Vec<Problem>,
}

/// Checks a game. To add to a game, add files after its own.
pub fn check(sources: &[Source]) -> Game<'_> {
    run(sources, LIBRARIES, None).0
}

/// Checks a game, and keeps what an editor may ask about it.
pub fn analyse(sources: &[Source]) -> Analysis {
    let (game, items, index) = run(sources, LIBRARIES, Some(Index::default()));
    Analysis::new(
        &game.files,
        &items,
        game.problems,
        index.unwrap_or_default(),
    )
}

fn run<'s>(
    sources: &'s [Source],
    libraries: &[Library],
    index: Option<Index>,
) -> (Game<'s>, Vec<Item>, Option<Index>) {
    let (mut files, mut report) = (Files::default(), Report::default());
    let items = load::load(sources, libraries, &mut files, &mut report);
    let names = names::collect(&files, &items, &mut report);
    let mut session = Session::new(&names, report, index);
    declare::check(&names, &mut session);
    let Session {
        program,
        report,
        index,
        ..
    } = session;
    let problems = report.finish();
    let is_sound = problems.iter().all(|it| it.severity != Severity::Error);
    let program = is_sound.then_some(program);
    (
        Game {
            files,
            program,
            problems,
        },
        items,
        index,
    )
}
