//! The children of a node, each with the comments and line ends that come before it.

use super::doc::Doc;
use crate::lexer::plain;
use crate::tree::{Element, Kind, Leaf, Node};

pub struct Part {
    pub element: Element,
    /// Its word or sign; empty if it is neither.
    pub spelling: String,
    pub before: Space,
}

/// What lies between two parts.
#[derive(Default)]
pub struct Space {
    /// Each with the number of line ends before it.
    comments: Vec<(usize, String)>,
    /// How many line ends follow the last comment, or the last part.
    line_ends: usize,
    /// A `,` or `;` between the things of a list or a block.
    pub separator: Option<&'static str>,
}

impl Part {
    pub fn kind(&self) -> Kind {
        self.element.kind()
    }

    pub fn is(&self, spelling: &str) -> bool {
        self.spelling == spelling
    }
}

/// Also gives what follows the last part, which only a file can have.
pub fn parts_and_rest(node: &Node) -> (Vec<Part>, Space) {
    let (mut parts, mut space) = (Vec::new(), Space::default());
    for element in node.children_with_tokens() {
        let mut word = String::new();
        match &element {
            Element::Token(leaf) if leaf.kind() == Kind::Whitespace => {
                let line_ends = leaf
                    .text()
                    .replace("\r\n", "\n")
                    .matches(['\n', '\r'])
                    .count();
                space.line_ends = space.line_ends.max(line_ends);
                continue;
            }
            Element::Token(leaf) if leaf.kind() == Kind::Comment => {
                space.comments.push((space.line_ends, spelling(leaf)));
                space.line_ends = 0;
                continue;
            }
            Element::Token(leaf) if is_separator(leaf) => {
                space.separator = Some(if spelling(leaf) == "," { "," } else { ";" });
                continue;
            }
            Element::Token(leaf) if matches!(leaf.kind(), Kind::Word | Kind::Sign) => {
                word = spelling(leaf)
            }
            _ => {}
        }
        parts.push(Part {
            element,
            spelling: word,
            before: std::mem::take(&mut space),
        });
    }
    (parts, space)
}

pub fn parts(node: &Node) -> Vec<Part> {
    parts_and_rest(node).0
}

pub fn is_separator(leaf: &Leaf) -> bool {
    use Kind::*;
    let is_container = |node: Node| {
        matches!(
            node.kind(),
            File | Block | Members | Fields | Cases | Arguments | List
        )
    };
    leaf.kind() == Sign
        && leaf.text().chars().all(|c| matches!(plain(c), ',' | ';'))
        && leaf.parent().is_some_and(is_container)
}

/// A token as it is to be written: with plain characters for full-width ones, outside text.
pub fn spelling(leaf: &Leaf) -> String {
    match leaf.kind() {
        Kind::Quoted => leaf.text().to_owned(),
        Kind::Comment => leaf.text().trim_end().to_owned(),
        _ => leaf.text().chars().map(plain).collect(),
    }
}

impl Space {
    pub fn has_comments(&self) -> bool {
        !self.comments.is_empty()
    }

    pub fn has_line_end(&self) -> bool {
        self.line_ends > 0 || self.has_comments()
    }

    /// `usual`, unless there are comments. The source had a line end after those, so one is safe.
    pub fn or(&self, usual: Doc) -> Doc {
        if self.has_comments() {
            Doc::sequence([self.comments(false), Doc::line_end()])
        } else {
            usual
        }
    }

    /// Its comments, and the end of the line. Of empty lines it keeps one, but not one that would
    /// come first in a block.
    pub fn new_line(&self, is_first: bool) -> Doc {
        let follows_something =
            !is_first || self.comments.iter().any(|&(line_ends, _)| line_ends > 0);
        Doc::sequence([
            self.comments(is_first),
            line_ends(self.line_ends, follows_something),
        ])
    }

    /// Its comments, with no line end after the last.
    pub fn comments(&self, mut is_first: bool) -> Doc {
        Doc::sequence(self.comments.iter().map(|(count, comment)| {
            if *count == 0 {
                return Doc::remark(comment);
            }
            let may_be_empty = !std::mem::take(&mut is_first);
            Doc::sequence([line_ends(*count, may_be_empty), Doc::text(comment)])
        }))
    }

    /// For the start of a file, where no code comes before the first comment.
    pub fn opening(&mut self) -> Option<Doc> {
        self.has_comments()
            .then(|| Doc::text(self.comments.remove(0).1))
    }
}

fn line_ends(written: usize, may_be_empty: bool) -> Doc {
    let count = if written > 1 && may_be_empty { 2 } else { 1 };
    Doc::sequence((0..count).map(|_| Doc::line_end()))
}
