//! Scheme's association lists: `((name . count) …)`, bare, quoted or inside a `define`.

use super::list::{Builder, Section, excerpt};
use crate::error::{Result, bail};

/// Each token and its line, without comments and quote marks.
fn tokens(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let token = pattern!(
        r#"(?s)\s|;[^\n]*|#lang[^\n]*|#\|.*?(?:\|#|$)|"(?:[^"\\]|\\.)*"?|\|[^|]*\||[()\[\]'`]|[^()\[\]"; \t\n\u{3000}]+"#
    );
    let mut line = 1;
    token.find_iter(text).filter_map(move |token| {
        let (start, token) = (line, token.as_str());
        line += token.matches('\n').count();
        let is_comment = [";", "#|", "#lang"].iter().any(|it| token.starts_with(it));
        (!is_comment && !matches!(token.trim(), "" | "'" | "`")).then_some((start, token))
    })
}

pub fn is_list(text: &str) -> bool {
    let start: Vec<&str> = tokens(text).map(|(_, token)| token).take(3).collect();
    matches!(
        start[..],
        ["(" | "[", "(" | "[" | ")" | "define" | "quote" | "list", ..] | ["(" | "[", _, "."]
    )
}

fn unquote(atom: &str) -> String {
    let inside = |mark| atom.strip_prefix(mark)?.strip_suffix(mark);
    let string = inside('"').map(|it| pattern!(r"(?s)\\(.)").replace_all(it, "$1"));
    string.unwrap_or(inside('|').unwrap_or(atom).into()).into()
}

pub fn read(text: &str, list: &mut Builder) -> Result<()> {
    // The lines of the open brackets, and the atoms since the last bracket.
    let (mut open, mut atoms, mut has_ended) = (Vec::new(), Vec::new(), false);
    for (line, token) in tokens(text) {
        let is_opening = matches!(token, "(" | "[");
        if has_ended || open.is_empty() && !is_opening {
            bail!("line {line}: {} is outside the list", excerpt(token));
        }
        if !is_opening && !matches!(token, ")" | "]") {
            atoms.push(token);
            continue;
        }
        match (is_opening, &atoms[..]) {
            (_, []) | (true, ["define", _] | ["quote" | "list"]) => {}
            (false, [name, ".", count] | ["cons", name, count] | [name, count]) => {
                list.add(line, Section::Main, unquote(name).trim(), count);
            }
            _ => bail!(
                "line {line}: expected (\"name\" . count), found {}",
                excerpt(&atoms.join(" "))
            ),
        }
        match is_opening {
            true => open.push(line),
            false => has_ended = open.pop().is_some() && open.is_empty() && atoms.is_empty(),
        }
        atoms.clear();
    }
    match open.last() {
        Some(line) => bail!("line {line}: a bracket or a string is never closed"),
        None => Ok(()),
    }
}
