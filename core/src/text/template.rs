//! Splits a template: `{0}` is an argument, `{0|card|cards}` a choice of forms by it, and `{{` and
//! `}}` are braces. A template may come from any pack, so a stray brace is only text.

use crate::util::strings::cut;

pub enum Piece<'a> {
    Words(&'a str),
    Argument(usize),
    /// An argument, and the forms that it chooses among, with `|` between them.
    Forms(usize, &'a str),
}

pub fn pieces(mut template: &str) -> impl Iterator<Item = Piece<'_>> {
    core::iter::from_fn(move || {
        let piece;
        (piece, template) = first_piece(template)?;
        Some(piece)
    })
}

fn first_piece(text: &str) -> Option<(Piece<'_>, &str)> {
    let words = |length: usize, skip: usize| {
        Some((
            Piece::Words(text.get(..length)?),
            text.get(length + skip..)?,
        ))
    };
    match text.as_bytes() {
        [] => None,
        [b'{', b'{', ..] | [b'}', b'}', ..] => words(1, 1),
        [b'{', ..] => match cut(text.get(1..)?, b'}') {
            Some((inside, rest)) => Some((hole(inside), rest)),
            None => words(text.len(), 0),
        },
        [b'}', ..] => words(1, 0),
        bytes => {
            let brace = bytes.iter().position(|byte| matches!(byte, b'{' | b'}'));
            words(brace.unwrap_or(bytes.len()), 0)
        }
    }
}

fn hole(inside: &str) -> Piece<'_> {
    let (digits, forms) = cut(inside, b'|').unwrap_or((inside, ""));
    let index = digits.bytes().fold(0usize, |sum, digit| {
        sum.saturating_mul(10)
            .saturating_add(digit.wrapping_sub(b'0').into())
    });
    match cut(forms, b'|') {
        Some(_) => Piece::Forms(index, forms),
        None => Piece::Argument(index),
    }
}
