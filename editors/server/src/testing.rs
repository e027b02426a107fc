//! Running a `test` block from its line. A failure is a diagnostic until the next edit.

use fuda_analysis::{Symbol, SymbolKind};
use lsp_types::{
    CodeLens, CodeLensParams, Command, ExecuteCommandParams, MessageType, ShowMessageParams, Uri,
};
use serde_json::{Value, json};

use crate::game::Game;
use crate::workspace::Workspace;
use crate::{Reply, uri};

/// Its arguments are a document's URI, and a line of the test.
pub const COMMAND: &str = "fuda.runTest";

fn tests(game: &Game, file: u32) -> impl Iterator<Item = &Symbol> {
    game.analysis
        .symbols(file)
        .filter(|symbol| symbol.kind == SymbolKind::Test && game.is_declared)
}

pub fn test_at(game: &Game, file: u32, line: u32) -> Option<&Symbol> {
    tests(game, file).find(|test| {
        let range = game.range(test.extent);
        (range.start.line..=range.end.line).contains(&line)
    })
}

pub fn command(uri: &Uri, line: u32) -> Command {
    Command {
        title: "Run test".to_owned(),
        command: COMMAND.to_owned(),
        arguments: Some(vec![json!(uri), json!(line)]),
        ..Command::default()
    }
}

pub fn lenses(workspace: &mut Workspace, params: CodeLensParams) -> Reply<Vec<CodeLens>> {
    let uri = params.text_document.uri;
    let (game, file) = workspace.game(&uri::address(&uri))?;
    let ranges = tests(&game, file).map(|test| game.range(test.span));
    Ok(ranges
        .map(|range| CodeLens::new(range, Some(command(&uri, range.start.line)), None))
        .collect())
}

/// Gives the result for the client, and the verdict for the user.
pub fn run(
    workspace: &mut Workspace,
    params: ExecuteCommandParams,
) -> Reply<(Value, ShowMessageParams)> {
    let arguments = serde_json::from_value::<(Uri, u32)>(json!(params.arguments)).ok();
    let (uri, line) = arguments
        .filter(|_| params.command == COMMAND)
        .ok_or_else(|| format!("the one command is `{COMMAND}`, with a URI and a line"))?;
    workspace.forget_disk();
    let (game, file) = workspace.game(&uri::address(&uri))?;
    let test = test_at(&game, file, line).ok_or("there is no test on this line")?;
    let report = fuda_compiler::run_test(&game.sources, test.span)
        .map_err(|errors| format!("the game does not compile: {}", errors[0].message))?;
    let result = report
        .results
        .into_iter()
        .next()
        .ok_or("the test did not run")?;

    let (kind, verdict) = match &result.failure {
        None => (MessageType::Info, "passed".to_owned()),
        Some(failure) => (
            MessageType::Error,
            format!("failed at line {}: {}", failure.line, failure.message),
        ),
    };
    let verdict = result
        .printed
        .iter()
        .fold(verdict, |all, line| format!("{all}\n{line}"));
    let outcome = json!({ "name": result.name, "passed": result.failure.is_none() });
    let mut failures = game.failures.borrow_mut();
    let unseen = result.failure.filter(|new| {
        !failures
            .iter()
            .any(|old| (&old.file, &old.range) == (&new.file, &new.range))
    });
    failures.extend(unseen);
    Ok((
        outcome,
        ShowMessageParams::new(kind, format!("The test \"{}\" {verdict}", result.name)),
    ))
}
