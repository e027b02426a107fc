//! What is wrong with the open games.
//!
//! Analysis runs at each edit. A whole compilation, which also finds what is too big for the engine,
//! runs when a file is opened or saved.

use std::collections::BTreeMap;

use fuda_syntax::diagnostic::{self, Problem, Severity};
use fuda_syntax::source::Span;
use lsp_types::{
    Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, PublishDiagnosticsParams,
};

use crate::game::Game;
use crate::workspace::Workspace;

const NO_GAME: &str = "only the syntax of this file is checked: it declares no `game`, \
    and is not in a folder of one game";

#[derive(Default)]
pub struct Publisher {
    pub compiles_next: bool,
    /// What the client has, by address.
    sent: BTreeMap<String, PublishDiagnosticsParams>,
}

impl Publisher {
    /// The diagnostics of each file for which the client has others.
    pub fn changes(&mut self, workspace: &mut Workspace) -> Vec<PublishDiagnosticsParams> {
        let compiles = std::mem::take(&mut self.compiles_next);
        let mut now = BTreeMap::new();
        for game in workspace.open_games() {
            if compiles && game.is_declared {
                game.compiled
                    .borrow_mut()
                    .get_or_insert_with(|| compile(&game));
            }
            for (source, diagnostics) in game.sources.iter().zip(by_file(workspace, &game)) {
                let version = workspace.open.get(&source.name).map(|open| open.version);
                if version.is_some() || !diagnostics.is_empty() {
                    let uri = workspace.uri(&source.name);
                    now.insert(
                        source.name.clone(),
                        PublishDiagnosticsParams {
                            uri,
                            version,
                            diagnostics,
                        },
                    );
                }
            }
        }
        let gone = self
            .sent
            .iter()
            .filter(|(address, _)| !now.contains_key(*address));
        let cleared = gone.map(|(_, old)| PublishDiagnosticsParams {
            uri: old.uri.clone(),
            version: None,
            diagnostics: Vec::new(),
        });
        let new = now
            .iter()
            .filter(|&(address, params)| self.sent.get(address) != Some(params));
        let changes = cleared
            .chain(new.map(|(_, params)| params.clone()))
            .collect();
        self.sent = now;
        changes
    }
}

/// What compiling finds that analysis has not.
fn compile(game: &Game) -> Vec<diagnostic::Diagnostic> {
    let known = game.analysis.problems();
    if known
        .iter()
        .any(|problem| problem.severity == Severity::Error)
    {
        return Vec::new();
    }
    let all = fuda_compiler::compile(&game.sources)
        .map_or_else(|errors| errors, |compiled| compiled.warnings);
    let is_new = |found: &&diagnostic::Diagnostic| {
        !known.iter().any(|problem| problem.message == found.message)
    };
    all.iter().filter(is_new).cloned().collect()
}

/// The problems that are shown as one types.
pub fn problems(game: &Game) -> Vec<Problem> {
    if game.is_declared {
        game.analysis.problems().to_vec()
    } else {
        fuda_syntax::parse_tree(&game.document(0).text).1
    }
}

fn by_file(workspace: &mut Workspace, game: &Game) -> Vec<Vec<Diagnostic>> {
    let mut files = vec![Vec::new(); game.sources.len()];
    if files.is_empty() {
        return files;
    }
    let (compiled, failures) = (game.compiled.borrow(), game.failures.borrow());
    let later = compiled
        .iter()
        .flatten()
        .chain(failures.iter())
        .map(|found| problem_of(game, found));
    for problem in problems(game).into_iter().chain(later) {
        let (file, diagnostic) = diagnostic(workspace, game, &problem);
        files[file as usize].push(diagnostic);
    }
    if !game.is_declared && !game.document(0).text.trim().is_empty() {
        let (_, note) = diagnostic(workspace, game, &Problem::warning(Span::default(), NO_GAME));
        files[0].push(Diagnostic {
            severity: Some(DiagnosticSeverity::Information),
            ..note
        });
    }
    files
}

fn problem_of(game: &Game, found: &diagnostic::Diagnostic) -> Problem {
    let (start, end) = (found.range.start as u32, found.range.end as u32);
    let span = game
        .file(&found.file)
        .map_or_else(Span::default, |file| Span { file, start, end });
    Problem {
        severity: found.severity,
        help: found.help.clone(),
        ..Problem::error(span, &found.message)
    }
}

/// Also gives its file. A problem in a library is shown at the game's line that led to it.
pub fn diagnostic(workspace: &mut Workspace, game: &Game, problem: &Problem) -> (u32, Diagnostic) {
    let mut places =
        std::iter::once(problem.span).chain(problem.notes.iter().map(|(span, _)| *span));
    let span = places
        .find(|span| !game.is_library(span.file))
        .unwrap_or_default();
    let origin = (span != problem.span).then(|| (problem.span, "in the library".to_owned()));
    let notes = origin
        .iter()
        .chain(&problem.notes)
        .filter(|(at, _)| *at != span);
    let related: Vec<_> = notes
        .filter_map(|(at, label)| {
            Some(DiagnosticRelatedInformation::new(
                workspace.location(game, *at)?,
                label.clone(),
            ))
        })
        .collect();
    let help = problem.help.iter().map(|help| format!("\nhelp: {help}"));
    let diagnostic = Diagnostic {
        range: game.range(span),
        severity: Some(match problem.severity {
            Severity::Error => DiagnosticSeverity::Error,
            _ => DiagnosticSeverity::Warning,
        }),
        source: Some("fuda".to_owned()),
        message: (problem.message.clone() + &String::from_iter(help)).into(),
        related_information: (!related.is_empty()).then_some(related),
        ..Diagnostic::default()
    };
    (span.file, diagnostic)
}
