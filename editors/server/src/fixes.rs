//! Code actions: the fixes that come with problems, and running the test at the cursor.

use std::collections::HashMap;

use fuda_syntax::diagnostic::{Fix, Problem};
use fuda_syntax::source::Span;
use fuda_syntax::tree::{Kind, Node};
use fuda_syntax::{parse_tree, plain};
use lsp_types::{CodeAction, CodeActionKind, CodeActionParams, Range, TextEdit, WorkspaceEdit};

use crate::game::Game;
use crate::workspace::Workspace;
use crate::{Reply, diagnostics, testing, uri};

pub fn actions(workspace: &mut Workspace, params: CodeActionParams) -> Reply<Vec<CodeAction>> {
    let (uri, range) = (params.text_document.uri, params.range);
    let (mut game, mut file) = workspace.game(&uri::address(&uri))?;
    // A fix may go into a file that is not open, and has to fit that as it is now.
    if !fixable(&game, file, range).is_empty() {
        workspace.forget_disk();
        (game, file) = workspace.game(&uri::address(&uri))?;
    }
    let mut actions = Vec::new();
    for problem in fixable(&game, file, range) {
        let Some((title, edited, edit)) = fix(&game, &problem) else {
            continue;
        };
        let changes = HashMap::from([(
            workspace.uri(&game.sources[edited as usize].name),
            vec![edit],
        )]);
        actions.push(CodeAction {
            title,
            kind: Some(CodeActionKind::QuickFix),
            diagnostics: Some(vec![diagnostics::diagnostic(workspace, &game, &problem).1]),
            is_preferred: Some(true),
            edit: Some(WorkspaceEdit {
                changes: Some(changes),
                ..WorkspaceEdit::default()
            }),
            ..CodeAction::default()
        });
    }
    // For the editors that show no code lenses.
    if params.context.only.is_none() && testing::test_at(&game, file, range.start.line).is_some() {
        let command = testing::command(&uri, range.start.line);
        actions.push(CodeAction {
            title: command.title.clone(),
            command: Some(command),
            ..CodeAction::default()
        });
    }
    Ok(actions)
}

/// The problems with a fix on the lines of `range`.
fn fixable(game: &Game, file: u32, range: Range) -> Vec<Problem> {
    let mut problems = diagnostics::problems(game);
    problems.retain(|problem| {
        let at = game.range(problem.span);
        let is_near = at.start.line <= range.end.line && range.start.line <= at.end.line;
        is_near && problem.fix.is_some() && problem.span.file == file && !game.is_library(file)
    });
    problems
}

/// Its title, the file that it changes, and the change.
fn fix(game: &Game, problem: &Problem) -> Option<(String, u32, TextEdit)> {
    match problem.fix.as_deref()? {
        Fix::Replace { typed, meant } => {
            let edit = replace(game, problem.span, typed, meant)?;
            Some((format!("Change to `{meant}`"), problem.span.file, edit))
        }
        Fix::AddText { language, key } => {
            let (file, edit) = add_text(game, problem.span, language.as_deref(), key);
            Some((format!("Add a text for `{key}`"), file, edit))
        }
    }
}

/// Replaces the last `typed` in `span` that is a whole word, in plain or full-width characters.
fn replace(game: &Game, span: Span, typed: &str, meant: &str) -> Option<TextEdit> {
    let text = game.text(span);
    let in_word = |c: char| c.is_alphanumeric() || plain(c) == '_';
    text.char_indices().rev().find_map(|(start, _)| {
        let written = text[start..].chars().take(typed.chars().count());
        let end = start + written.clone().map(char::len_utf8).sum::<usize>();
        let is_whole = !text[..start].ends_with(in_word) && !text[end..].starts_with(in_word);
        let bytes = span.start as usize + start..span.start as usize + end;
        (is_whole && written.map(plain).eq(typed.chars().map(plain)))
            .then(|| game.document(span.file).edit(bytes, meant))
    })
}

/// Adds a line to a `text` block of the module that has the problem, or else of the game. If there is
/// none in that language, it adds one.
fn add_text(game: &Game, at: Span, language: Option<&str>, key: &str) -> (u32, TextEdit) {
    let trees = Vec::from_iter(game.sources.iter().map(|source| parse_tree(&source.text).0));
    let language = language.map_or_else(|| first_language(&trees), str::to_owned);
    let line = text_line(key);
    let own = &trees[at.file as usize];
    let module = declared(own, "module")
        .map(|(_, block)| block)
        .find(|block| block.text_range().contains(at.start.into()));
    let holders = match &module {
        Some(module) => vec![(at.file, module)],
        None => [(at.file, own)]
            .into_iter()
            .chain((0..).zip(&trees))
            .collect(),
    };
    for (file, holder) in holders {
        if let Some((_, block)) = declared(holder, "text").find(|(name, _)| *name == language) {
            return (file, append(game, file, &block, &line));
        }
    }
    let (document, end) = (game.document(at.file), usize::from(own.text_range().end()));
    let edit = match module {
        Some(module) => append(
            game,
            at.file,
            &module,
            &format!("text {language} {{ {line} }}"),
        ),
        None => document.edit(end..end, &format!("\ntext {language} {{\n  {line}\n}}\n")),
    };
    (at.file, edit)
}

/// The name and the block of each declaration in `holder` that starts with `keyword`.
fn declared(holder: &Node, keyword: &'static str) -> impl Iterator<Item = (String, Node)> + use<> {
    let lines = holder
        .children()
        .filter(move |line| starts_with(line, keyword));
    lines.filter_map(|line| {
        let block = line.children().find(|child| child.kind() == Kind::Block)?;
        Some((
            line.first_child()?.to_string().chars().map(plain).collect(),
            block,
        ))
    })
}

fn starts_with(line: &Node, keyword: &str) -> bool {
    line.first_token()
        .is_some_and(|first| first.text().chars().map(plain).eq(keyword.chars()))
}

/// That of the first block with keys, looking first in the file that has `game`.
fn first_language(trees: &[Node]) -> String {
    let main = trees
        .iter()
        .filter(|tree| tree.children().any(|line| starts_with(&line, "game")));
    let lines = main
        .chain(trees)
        .flat_map(|tree| tree.descendants().filter(|node| node.kind() == Kind::Line));
    let mut blocks = lines.filter(|line| {
        let has_keys = |block: Node| block.kind() == Kind::Block && block.first_child().is_some();
        starts_with(line, "text") && line.last_child().is_some_and(has_keys)
    });
    let name = blocks.next().and_then(|line| line.first_child());
    name.map_or("en".to_owned(), |name| {
        name.to_string().chars().map(plain).collect()
    })
}

/// A line for a key such as `takes(seat: Seat)`, whose words are the key's own for a start.
fn text_line(key: &str) -> String {
    let (name, parameters) = key.split_once('(').unwrap_or((key, ""));
    let names = parameters
        .split(',')
        .filter_map(|parameter| parameter.split_once(':'));
    let placeholders = String::from_iter(names.map(|(name, _)| format!(" {{{}}}", name.trim())));
    let words = name.rsplit('.').next().unwrap_or(name).replace('_', " ");
    let quote = if name.contains(' ') { "\"" } else { "" };
    format!("{quote}{key}{quote} \"{words}{placeholders}\"")
}

/// Adds a last line between braces.
fn append(game: &Game, file: u32, block: &Node, line: &str) -> TextEdit {
    let document = game.document(file);
    let before = document.text[..block.text_range().end().into()].strip_suffix(['}', '｝']);
    let code = before.unwrap_or(&document.text[..block.text_range().end().into()]);
    let trimmed = code.trim_end_matches([' ', '\t']);
    let (end, indent) = (trimmed.len(), &code[trimmed.len()..]);
    if trimmed.ends_with('\n') {
        document.edit(end..end, &format!("{indent}  {line}\n"))
    } else {
        let separator = if block.first_child().is_some() {
            ";"
        } else {
            ""
        };
        document.edit(end..code.len(), &format!("{separator} {line} "))
    }
}
