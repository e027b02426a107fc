//! The formatter: one style, and no settings.
//!
//! `layout` turns the concrete tree into a [`Doc`](doc::Doc), which says where lines may break, and
//! `print` chooses among those places. A line end means something in this language, so `layout`
//! offers only the breaks that the parser reads through. The result is parsed again all the same,
//! and is given only if it has the same code and comments.

mod containers;
mod doc;
mod layout;
mod parts;
mod print;
mod prose;

use rowan::WalkEvent;

use crate::diagnostic::{Diagnostics, Problem};
use crate::parse_tree;
use crate::source::{Files, Source, Span};
use crate::tree::{Element, Kind, Node};

/// The width of a line. A wide character, such as a kanji, takes two columns.
const COLUMNS: usize = 100;
const INDENT: usize = 2;

/// The text of a file in the standard style. Its lines end in `\n`.
///
/// # Errors
///
/// If its syntax is wrong.
pub fn format(source: &Source) -> Result<String, Diagnostics> {
    formatted(&source.text).map_err(|problems| {
        let mut files = Files::default();
        files.add(source.name.clone(), &source.text, false);
        Diagnostics::new(&files, problems)
    })
}

fn formatted(text: &str) -> Result<String, Vec<Problem>> {
    let (before, problems) = parse_tree(text);
    if !problems.is_empty() {
        return Err(problems);
    }
    let result = print::print(&layout::node(&before));
    let (after, problems) = parse_tree(&result);
    let mut new_lines = after.children();
    let changed = before.children().find(|line| {
        new_lines
            .next()
            .is_none_or(|new| !code(line).eq(code(&new)))
    });
    if changed.is_none() && problems.is_empty() && comments(&before).eq(comments(&after)) {
        return Ok(result);
    }
    let start = changed.map_or(0, |line| line.text_range().start().into());
    let span = Span {
        file: 0,
        start,
        end: start,
    };
    let problem = Problem::error(span, "formatting would change what this declaration means");
    Err(vec![problem.help(
        "a name in it may read as a keyword once lines are joined; rename that",
    )])
}

#[derive(PartialEq)]
enum Piece {
    Start(Kind),
    End,
    Token(String),
    Character(char),
}

/// All of a node that bears on its meaning.
fn code(node: &Node) -> impl Iterator<Item = Piece> + use<> {
    node.preorder_with_tokens().flat_map(|event| match event {
        WalkEvent::Enter(Element::Node(node)) => vec![Piece::Start(node.kind())],
        WalkEvent::Leave(Element::Node(_)) => vec![Piece::End],
        WalkEvent::Leave(Element::Token(_)) => Vec::new(),
        WalkEvent::Enter(Element::Token(leaf)) => match leaf.kind() {
            Kind::Whitespace | Kind::Comment => Vec::new(),
            Kind::Quoted => prose::unquoted(leaf.text())
                .chars()
                .map(Piece::Character)
                .collect(),
            // The nodes tell what these separate, and long text may gain a `+`.
            _ if parts::is_separator(&leaf) => Vec::new(),
            _ if leaf.parent().is_some_and(|node| node.kind() == Kind::Text) => Vec::new(),
            _ => vec![Piece::Token(parts::spelling(&leaf))],
        },
    })
}

fn comments(node: &Node) -> impl Iterator<Item = String> {
    let leaves = node
        .descendants_with_tokens()
        .filter_map(Element::into_token);
    leaves
        .filter(|leaf| leaf.kind() == Kind::Comment)
        .map(|leaf| parts::spelling(&leaf))
}
