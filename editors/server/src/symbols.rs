//! The outline of a document, and the search for a declaration in the open games.

use std::collections::HashMap;

use fuda_analysis::{Symbol, SymbolKind};
use fuda_syntax::source::Span;
use lsp_types::{DocumentSymbol, DocumentSymbolParams, WorkspaceSymbolParams};
use serde_json::{Value, json};

use crate::game::Game;
use crate::workspace::Workspace;
use crate::{Reply, uri};

type Children<'g> = HashMap<Option<Span>, Vec<&'g Symbol>>;

pub fn of_document(
    workspace: &mut Workspace,
    params: DocumentSymbolParams,
) -> Reply<Vec<DocumentSymbol>> {
    let (game, file) = workspace.game(&uri::address(&params.text_document.uri))?;
    let mut children = Children::new();
    for symbol in game
        .analysis
        .symbols(file)
        .filter(|symbol| !symbol.name.trim().is_empty())
    {
        children.entry(symbol.parent).or_default().push(symbol);
    }
    Ok(outline(&game, &mut children, None))
}

#[expect(deprecated, reason = "the field `deprecated` has to be given")]
fn outline(game: &Game, children: &mut Children, parent: Option<Span>) -> Vec<DocumentSymbol> {
    let symbols = children.remove(&parent).unwrap_or_default().into_iter();
    let described = symbols.map(|symbol| DocumentSymbol {
        name: symbol.name.clone(),
        detail: Some(symbol.signature.clone()),
        kind: kind(symbol.kind),
        tags: None,
        deprecated: None,
        range: game.range(symbol.extent),
        selection_range: game.range(symbol.span),
        children: Some(outline(game, children, Some(symbol.span))),
    });
    described.collect()
}

/// The declarations whose names have the letters of the query, in its order.
pub fn of_workspace(workspace: &mut Workspace, params: WorkspaceSymbolParams) -> Reply<Vec<Value>> {
    let query = params.query.to_lowercase();
    let matches = |symbol: &&Symbol| {
        let mut letters = symbol.name.chars().flat_map(char::to_lowercase);
        !symbol.name.trim().is_empty()
            && query
                .chars()
                .all(|wanted| letters.any(|letter| letter == wanted))
    };
    let mut found = Vec::new();
    for game in workspace.open_games() {
        let symbols = (0..game.sources.len() as u32).flat_map(|file| game.analysis.symbols(file));
        for symbol in symbols.filter(matches) {
            let location = workspace.location(&game, symbol.span);
            found.push(
                json!({ "name": symbol.name, "kind": kind(symbol.kind), "location": location }),
            );
        }
    }
    Ok(found)
}

fn kind(kind: SymbolKind) -> lsp_types::SymbolKind {
    use SymbolKind::*;
    use lsp_types::SymbolKind as Shown;
    match kind {
        Game => Shown::Package,
        Module => Shown::Module,
        RuleSet => Shown::Array,
        Option | Constant => Shown::Constant,
        Enum => Shown::Enum,
        Member | Style => Shown::EnumMember,
        Record => Shown::Struct,
        Field | Attribute => Shown::Field,
        Entry | Zone => Shown::Property,
        Card | Bot => Shown::Object,
        Rule | Function | Step | Query => Shown::Function,
        Test => Shown::Method,
        Hook => Shown::Event,
        Message => Shown::String,
        Parameter | Variable => Shown::Variable,
        TypeParameter => Shown::TypeParameter,
    }
}
