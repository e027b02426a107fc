//! Renaming. The renamed game is analysed before the edits are given, and they are refused unless
//! every name in it still stands for what it did.

use std::collections::HashMap;

use fuda_analysis::{Analysis, Symbol, SymbolKind};
use fuda_syntax::diagnostic::{Problem, Severity};
use fuda_syntax::plain;
use fuda_syntax::source::Span;
use fuda_syntax::tree::Kind;
use lsp_types::{Range, RenameParams, TextDocumentPositionParams, WorkspaceEdit};

use crate::Reply;
use crate::game::{Cursor, bytes};
use crate::workspace::Workspace;

pub fn prepare(workspace: &mut Workspace, at: TextDocumentPositionParams) -> Reply<Range> {
    let cursor = workspace.cursor(&at)?;
    let (_, spans) = places(&cursor)?;
    let is_here =
        |span: &Span| span.file == cursor.file && (span.start..=span.end).contains(&cursor.offset);
    let here = spans
        .into_iter()
        .find(is_here)
        .ok_or("this word is the language's own")?;
    Ok(cursor.game.range(here))
}

pub fn rename(workspace: &mut Workspace, params: RenameParams) -> Reply<WorkspaceEdit> {
    // The edits must fit the files as they are now, whether or not the client tells of changes.
    workspace.forget_disk();
    let cursor = workspace.cursor(&params.text_document_position_params)?;
    let (game, name) = (&cursor.game, params.new_name.as_str());
    let (symbol, spans) = places(&cursor)?;
    let is_quoted = matches!(symbol.kind, SymbolKind::Card | SymbolKind::Test)
        && game.document(symbol.span.file).text[..symbol.span.start as usize]
            .ends_with(['"', '＂']);
    let is_valid = if is_quoted {
        !name.is_empty() && !name.contains(['"', '\\'])
    } else {
        is_name(name)
    };
    if !is_valid {
        return Err(format!("`{name}` cannot be a name"));
    }

    let mut sources = game.sources.clone();
    for &span in spans.iter().rev() {
        sources[span.file as usize]
            .text
            .replace_range(bytes(span), name);
    }
    let renamed = fuda_analysis::analyse(&sources);
    if let Some(error) = first_error(&renamed) {
        return Err(format!("that name would cause an error: {}", error.message));
    }
    if bindings(&renamed) != bindings(&game.analysis) {
        return Err(format!(
            "`{name}` would be confused with something else of that name"
        ));
    }

    let mut changes = HashMap::<_, Vec<_>>::new();
    for span in spans {
        let uri = workspace.uri(&game.sources[span.file as usize].name);
        changes
            .entry(uri)
            .or_default()
            .push(game.document(span.file).edit(bytes(span), name));
    }
    Ok(WorkspaceEdit {
        changes: Some(changes),
        ..WorkspaceEdit::default()
    })
}

/// The symbol at the cursor and each place where its name is written, if it can be renamed.
fn places(Cursor { game, file, offset }: &Cursor) -> Reply<(&Symbol, Vec<Span>)> {
    let symbol = game
        .analysis
        .definition(*file, *offset)
        .ok_or("there is no name here to rename")?;
    if let Some(error) = first_error(&game.analysis) {
        return Err(format!(
            "a use may be hidden by an error, so mend that first: {}",
            error.message
        ));
    }
    let mut spans = game.analysis.references(*file, *offset);
    // The key `module`, say, stands for a module without spelling its name.
    spans.retain(|&span| {
        game.text(span)
            .chars()
            .map(plain)
            .eq(game.text(symbol.span).chars().map(plain))
    });
    if spans.iter().any(|span| game.is_library(span.file)) {
        return Err(format!(
            "the standard library has `{}` by that name",
            symbol.name
        ));
    }
    if spans.is_empty() {
        return Err(format!("`{}` is the language's own", symbol.name));
    }
    Ok((symbol, spans))
}

fn first_error(analysis: &Analysis) -> Option<&Problem> {
    analysis
        .problems()
        .iter()
        .find(|problem| problem.severity == Severity::Error)
}

fn is_name(text: &str) -> bool {
    let (tree, problems) = fuda_syntax::parse_tree(&format!("use {text}"));
    let last = tree.last_token().filter(|leaf| leaf.kind() == Kind::Word);
    problems.is_empty() && last.is_some_and(|leaf| leaf.text() == text)
}

/// For each name in the source, the number of the first name that stands for the same thing.
fn bindings(analysis: &Analysis) -> Vec<usize> {
    let mut first = HashMap::new();
    let names = analysis.occurrences().enumerate();
    names
        .map(|(index, (_, symbol))| *first.entry(std::ptr::from_ref(symbol)).or_insert(index))
        .collect()
}
