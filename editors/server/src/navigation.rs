//! From a name to its declaration and its uses.

use lsp_types::{DocumentHighlight, Location, ReferenceParams, TextDocumentPositionParams};

use crate::Reply;
use crate::game::Cursor;
use crate::workspace::Workspace;

pub fn definition(
    workspace: &mut Workspace,
    at: TextDocumentPositionParams,
) -> Reply<Option<Location>> {
    let Cursor { game, file, offset } = workspace.cursor(&at)?;
    let symbol = game.analysis.definition(file, offset);
    Ok(symbol.and_then(|symbol| workspace.location(&game, symbol.span)))
}

pub fn references(workspace: &mut Workspace, params: ReferenceParams) -> Reply<Vec<Location>> {
    let Cursor { game, file, offset } = workspace.cursor(&params.text_document_position_params)?;
    let mut spans = game.analysis.references(file, offset);
    if let Some(symbol) = game.analysis.definition(file, offset) {
        spans.retain(|&span| params.context.include_declaration || span != symbol.span);
    }
    Ok(spans
        .into_iter()
        .filter_map(|span| workspace.location(&game, span))
        .collect())
}

pub fn highlights(
    workspace: &mut Workspace,
    at: TextDocumentPositionParams,
) -> Reply<Vec<DocumentHighlight>> {
    let Cursor { game, file, offset } = workspace.cursor(&at)?;
    let spans = game
        .analysis
        .references(file, offset)
        .into_iter()
        .filter(|span| span.file == file);
    Ok(spans
        .map(|span| DocumentHighlight::new(game.range(span), None))
        .collect())
}
