//! Finds the hands in a `.phh` or `.phhs` file. TOML can take 500 times its size to parse, so each
//! hand is parsed alone.

use std::ops::Range;

use toml::de::DeTable;
use toml_parser::lexer::TokenKind;

use super::Hand;
use super::fields::Fields;
use crate::error::{Result, ensure, format_err};

const MAX_HANDS: usize = 100_000;
const MAX_HAND_BYTES: usize = 256 << 10;

/// Where each heading such as `[2]` starts, but not `[2.notes]`, which belongs to that hand.
fn headings(text: &str) -> impl Iterator<Item = usize> {
    let (mut depth, mut is_value, mut heading) = (0usize, false, None);
    let tokens = toml_parser::Source::new(text).lex();
    tokens.filter_map(move |token| {
        match token.kind() {
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => {
                heading = (depth == 0 && !is_value).then_some(token.span().start());
                depth += 1;
            }
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                depth = depth.saturating_sub(1);
                return heading.take();
            }
            TokenKind::Dot => heading = None,
            TokenKind::Equals => is_value = true,
            TokenKind::Newline => is_value = false,
            _ => {}
        }
        None
    })
}

fn parse(text: &str, part: Range<usize>) -> Result<DeTable<'_>> {
    let line_at = |offset| 1 + text.bytes().take(offset).filter(|&it| it == b'\n').count();
    ensure!(
        part.len() <= MAX_HAND_BYTES,
        "the hand at line {} is larger than the limit of {} KiB, or leaves a bracket open",
        line_at(part.start),
        MAX_HAND_BYTES >> 10
    );
    let table = DeTable::parse(&text[part.clone()]).map_err(|error| {
        let line = line_at(part.start + error.span().map_or(0, |span| span.start));
        format_err!("line {line} is not valid TOML: {}", error.message())
    })?;
    Ok(table.into_inner())
}

/// Visits one hand, or many under headings, in the file's order.
pub fn read_each(text: &str, mut visit: impl FnMut(&str, Result<Hand>)) -> Result<()> {
    let (mut start, mut has_own, mut count) = (0, false, 0);
    let too_many = format!("there are more than the limit of {MAX_HANDS} hands");
    ensure!(headings(text).nth(MAX_HANDS).is_none(), "{too_many}");
    let mut found = |name: &str, fields: Fields<'_>| {
        count += 1;
        ensure!(count <= MAX_HANDS, "{too_many}");
        visit(name, fields.hand());
        Ok(())
    };
    for end in headings(text).chain([text.len()]) {
        let part = parse(text, std::mem::replace(&mut start, end)..end)?;
        if Fields(&part).looks_like_hand() {
            has_own = true;
            found("1", Fields(&part))?;
        }
        let tables = part.iter();
        let mut tables = Vec::from_iter(
            tables.filter_map(|(name, value)| Some((name, Fields(value.get_ref().as_table()?)))),
        );
        tables.sort_by_key(|(name, _)| name.span().start);
        for (name, fields) in tables {
            // Beside a hand of its own, a file's other tables are hands only if they look like one.
            if fields.looks_like_hand() || !(has_own || name.get_ref().starts_with('_')) {
                found(name.get_ref(), fields)?;
            }
        }
    }
    ensure!(
        count > 0,
        "there is no hand here; one has a `variant` and `actions`"
    );
    Ok(())
}
