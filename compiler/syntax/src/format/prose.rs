//! The layout of text in quotes. The words of a `text` block are split to fit, and joined by `+`.

use unicode_width::UnicodeWidthStr;

use super::doc::Doc;
use super::layout::{margin, part, wrapped};
use super::parts::{Part, parts};
use super::{COLUMNS, INDENT};
use crate::tree::{Kind, Node};

const JOINER: &str = "+ ";

pub fn unquoted(literal: &str) -> &str {
    let mut characters = literal.chars();
    characters.next();
    characters.next_back();
    characters.as_str()
}

/// Text that is a name, such as a card's or a test's, and so is left whole.
pub fn text(node: &Node) -> Doc {
    pieces(node, usize::MAX).indent().group()
}

/// The text of a line of a `text` block and its help, with the space before them.
pub fn wording(whole: &Part, node: &Node) -> Doc {
    // At the start of a line, a key in quotes is told from help by the text that follows it there.
    let has_quoted_key = node
        .prev_sibling()
        .is_some_and(|key| key.kind() == Kind::Text);
    let room = COLUMNS.saturating_sub(margin(node) + INDENT);
    let texts = parts(node).into_iter().zip(node.children()).enumerate();
    let docs = texts.map(|(index, (next, text))| {
        let before = if index == 0 {
            &whole.before
        } else {
            &next.before
        };
        let space = if index == 0 && has_quoted_key {
            Doc::text(" ")
        } else {
            Doc::break_or(" ")
        };
        wrapped(before.or(space), pieces(&text, room))
    });
    Doc::sequence(docs).indent()
}

/// Texts joined by `+`. If one of them takes more than `room`, they are split afresh.
fn pieces(node: &Node, room: usize) -> Doc {
    let parts = parts(node);
    let literals: Vec<_> = parts
        .iter()
        .step_by(2)
        .map(|part| part.element.to_string())
        .collect();
    let room_of = |index: usize| room.saturating_sub(if index == 0 { 0 } else { JOINER.len() });
    let fit = literals
        .iter()
        .enumerate()
        .all(|(index, literal)| literal.width() <= room_of(index));
    let is_plain = literals.iter().all(|literal| literal.starts_with('"'));
    if fit || !is_plain || parts.iter().any(|part| part.before.has_comments()) {
        return Doc::sequence(parts.iter().enumerate().flat_map(|(index, next)| {
            let space = if next.is("+") {
                Doc::break_or(" ")
            } else {
                Doc::text(if index == 0 { "" } else { " " })
            };
            [next.before.or(space), part(next)]
        }));
    }
    let whole: String = literals.iter().map(|literal| unquoted(literal)).collect();
    let (mut docs, mut rest) = (Vec::new(), whole.as_str());
    loop {
        let piece = first_piece(rest, room_of(docs.len()).saturating_sub("\"\"".len()));
        docs.push(Doc::text(format!("\"{piece}\"")));
        rest = &rest[piece.len()..];
        if rest.is_empty() {
            return Doc::sequence(docs);
        }
        docs.extend([Doc::break_or(" "), Doc::text(JOINER)]);
    }
}

/// As much of `text` as fits: whole sentences if they fill half the room, or else whole words.
/// Japanese has no spaces, and is split after its commas. A `{placeholder}` is never split.
fn first_piece(text: &str, room: usize) -> &str {
    let (mut word_end, mut sentence_end, mut in_braces) = (None, None, false);
    let (mut width, mut measured) = (0, 0);
    for (at, c) in text.char_indices() {
        let end = at + c.len_utf8();
        in_braces = c == '{' || in_braces && c != '}';
        if end < text.len() && (in_braces || !" 。、".contains(c)) {
            continue;
        }
        width += text[measured..end].width();
        measured = end;
        if width > room {
            return &text[..sentence_end.or(word_end).unwrap_or(end)];
        }
        word_end = Some(end);
        if width >= room / 2 && (c == '。' || text[..end].ends_with(". ")) {
            sentence_end = Some(end);
        }
    }
    text
}
