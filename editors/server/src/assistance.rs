//! Help while writing: hover, completion and signatures.

use fuda_analysis::{Completion, SymbolKind};
use fuda_syntax::tree::{Element, Kind, Leaf, Node};
use lsp_types::{
    CompletionItem, CompletionItemKind, Hover, MarkupContent, MarkupKind, ParameterInformation,
    SignatureHelp, SignatureInformation, TextDocumentPositionParams,
};

use crate::Reply;
use crate::game::{Cursor, Game};
use crate::workspace::Workspace;

/// The keywords in code that are not reserved.
const KEYWORDS: &[&str] = &[
    "answer",
    "assert",
    "can",
    "choose",
    "discreetly",
    "each",
    "explain",
    "fail",
    "number",
    "offer",
    "offered",
    "order",
    "pick",
    "play",
    "push",
    "refuse",
    "run",
    "say",
    "print",
    "saying",
    "then",
];
const TEST_KEYWORDS: &[&str] = &[
    "print", "setup", "given", "start", "seat", "expect", "picks", "plays", "chooses", "refused",
    "said", "asked", "over", "winners", "scores", "fault",
];

fn markdown(value: String) -> MarkupContent {
    MarkupContent::new(MarkupKind::Markdown, value)
}

/// A comment as Markdown, in which only its `code` is marked up.
fn prose(comment: &str) -> String {
    let escaped = |text: &str| {
        let marks = text
            .chars()
            .map(|c| ("\\`*_[]<>#&~|".contains(c).then_some('\\'), c));
        String::from_iter(marks.flat_map(|(mark, c)| mark.into_iter().chain([c])))
    };
    let line = |line: &str| {
        if line.contains("``") || line.matches('`').count() % 2 == 1 {
            return escaped(line);
        }
        let parts = line.split('`').enumerate();
        let parts = parts.map(|(index, part)| {
            if index % 2 == 0 {
                escaped(part)
            } else {
                part.to_owned()
            }
        });
        Vec::from_iter(parts).join("`")
    };
    Vec::from_iter(comment.lines().map(line)).join("\n")
}

pub fn hover(workspace: &mut Workspace, at: TextDocumentPositionParams) -> Reply<Option<Hover>> {
    let Cursor { game, file, offset } = workspace.cursor(&at)?;
    Ok(game.analysis.hover(file, offset).map(|found| {
        let mut text = format!("```fuda\n{}\n```", found.signature);
        // A generic function's signature does not tell what this call of it gives.
        if let Some(ty) = found.ty.filter(|ty| !found.signature.contains(ty)) {
            text += &format!("\n\nHere: `{ty}`");
        }
        if !found.doc.is_empty() {
            text += &format!("\n\n{}", prose(&found.doc));
        }
        Hover::new(markdown(text).into(), Some(game.range(found.span)))
    }))
}

pub fn completion(
    workspace: &mut Workspace,
    at: TextDocumentPositionParams,
) -> Reply<Vec<CompletionItem>> {
    let Cursor { game, file, offset } = workspace.cursor(&at)?;
    let mut sources = game.sources.clone();
    let Some(source) = sources.get_mut(file as usize) else {
        return Ok(Vec::new());
    };
    let before = &source.text[..offset as usize];
    let is_in_word = before.ends_with(|c: char| c.is_alphanumeric() || c == '_');
    let follows_dot = before
        .trim_end_matches(|c: char| c.is_alphanumeric() || c == '_')
        .ends_with(['.', '．']);
    // The dots of a range are no call for help.
    if before.ends_with("..") {
        return Ok(Vec::new());
    }
    // What is being written is judged as if it had a first letter.
    if !is_in_word {
        source.text.insert(offset as usize, 'x');
    }
    let end = offset + u32::from(!is_in_word);
    let leaf = fuda_syntax::parse_tree(&source.text)
        .0
        .token_at_offset(end.into())
        .left_biased();
    let Some(word) = leaf.filter(|leaf| leaf.kind() == Kind::Word) else {
        return Ok(Vec::new());
    };
    let keywords = if follows_dot {
        Vec::new()
    } else {
        keywords(&word)
    };
    let names = if starts_declaration(&word) {
        Vec::new()
    } else if is_in_word {
        game.analysis.completions(file, end)
    } else {
        let members = follows_dot
            .then(|| members(&game, file, offset))
            .filter(|members| !members.is_empty());
        members.unwrap_or_else(|| fuda_analysis::analyse(&sources).completions(file, end))
    };
    let names = names.into_iter().map(|name| CompletionItem {
        kind: Some(completion_kind(name.kind)),
        detail: Some(name.signature),
        documentation: (!name.doc.is_empty()).then(|| markdown(prose(&name.doc)).into()),
        filter_text: name
            .name
            .strip_prefix('"')
            .map(|quoted| quoted.trim_end_matches('"').to_owned()),
        label: name.name,
        ..CompletionItem::default()
    });
    let keywords = keywords.into_iter().map(|word| CompletionItem {
        label: word.to_owned(),
        kind: Some(CompletionItemKind::Keyword),
        ..CompletionItem::default()
    });
    let ranked = names.chain(keywords).enumerate();
    Ok(ranked
        .map(|(rank, item)| CompletionItem {
            sort_text: Some(format!("{rank:05}")),
            ..item
        })
        .collect())
}

/// What may follow a dot, with no second analysis. If the next word of the file is a name, even on
/// another line, that has been taken for the member.
fn members(game: &Game, file: u32, after_dot: u32) -> Vec<Completion> {
    let (tree, _) = fuda_syntax::parse_tree(&game.document(file).text);
    let dot = tree.token_at_offset(after_dot.into()).left_biased();
    let next = dot.and_then(|dot| {
        std::iter::successors(dot.next_sibling_or_token(), Element::next_sibling_or_token)
            .find(|next| next.kind() == Kind::Name)
    });
    game.analysis.completions(
        file,
        next.map_or(after_dot, |name| name.text_range().start().into()),
    )
}

fn starts_declaration(word: &Leaf) -> bool {
    let line = word
        .parent_ancestors()
        .find(|node| node.kind() == Kind::Line);
    line.is_some_and(|line| {
        let holder = line
            .ancestors()
            .skip(1)
            .find(|node| node.kind() == Kind::Line);
        let is_in_module = |holder: Node| {
            holder
                .first_token()
                .is_some_and(|first| first.text() == "module")
        };
        line.first_token().as_ref() == Some(word) && holder.is_none_or(is_in_module)
    })
}

fn keywords(word: &Leaf) -> Vec<&'static str> {
    if starts_declaration(word) {
        return fuda_syntax::DECLARATIONS.to_vec();
    }
    let mut first_words = word
        .parent_ancestors()
        .filter(|node| node.kind() == Kind::Line)
        .filter_map(|line| line.first_token());
    let is_in_test = first_words.any(|first| first.text() == "test" && first != *word);
    [
        fuda_syntax::RESERVED,
        if is_in_test { TEST_KEYWORDS } else { KEYWORDS },
    ]
    .concat()
}

fn completion_kind(kind: SymbolKind) -> CompletionItemKind {
    use SymbolKind::*;
    match kind {
        Game | Module | RuleSet | Bot | Test => CompletionItemKind::Module,
        Option | Constant | Card => CompletionItemKind::Constant,
        Enum => CompletionItemKind::Enum,
        Member | Style => CompletionItemKind::EnumMember,
        Record => CompletionItemKind::Struct,
        Field | Attribute => CompletionItemKind::Field,
        Entry | Zone => CompletionItemKind::Property,
        Rule | Function | Step | Query => CompletionItemKind::Function,
        Hook => CompletionItemKind::Event,
        Message => CompletionItemKind::Text,
        Parameter | Variable => CompletionItemKind::Variable,
        TypeParameter => CompletionItemKind::TypeParameter,
    }
}

pub fn signature_help(
    workspace: &mut Workspace,
    at: TextDocumentPositionParams,
) -> Reply<Option<SignatureHelp>> {
    let Cursor { game, file, offset } = workspace.cursor(&at)?;
    Ok(game
        .analysis
        .signatures(file, offset)
        .map(|found| SignatureHelp {
            signatures: found.forms.into_iter().map(signature).collect(),
            active_signature: Some(found.form as u32),
            active_parameter: Some((found.parameter as u32).into()),
        }))
}

fn signature(form: fuda_analysis::Form) -> SignatureInformation {
    let units = |byte: usize| form.label[..byte].encode_utf16().count() as u32;
    let parameter = |bytes: &std::ops::Range<usize>| {
        ParameterInformation::new((units(bytes.start), units(bytes.end)).into(), None)
    };
    SignatureInformation {
        parameters: Some(form.parameters.iter().map(parameter).collect()),
        documentation: (!form.doc.is_empty()).then(|| markdown(prose(&form.doc)).into()),
        label: form.label,
        active_parameter: None,
    }
}
