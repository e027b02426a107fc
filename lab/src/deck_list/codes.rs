//! The formats that have card codes and no names: `.ydk` files and `ydke://` links.

use std::collections::{HashMap, HashSet};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use super::list::{Builder, Section, check_name, excerpt};
use super::sheet::{self, Row};
use super::{group, heading, lines};
use crate::error::{Context, Result, bail, ensure};
use crate::suggest::fold;

/// How a list starts that is a link.
pub const LINK_SCHEME: &str = "ydke://";

/// The number that `text` is, without leading zeros.
pub fn code(text: &str) -> Option<String> {
    fold(text).parse::<u32>().ok().map(|code| code.to_string())
}

/// A [`code`] too long to be a count or a name such as `007`.
pub fn printed_code(text: &str) -> Option<String> {
    code(text).filter(|_| text.chars().count() > 5)
}

/// The code on a line of a `.ydk` file. Some programs put the card's name in a comment after it.
fn ydk_code(line: &str) -> Option<String> {
    code(&pattern!(r"\s+(?:#|--).*").replace(line, ""))
}

fn ydk_section(line: &str) -> Option<Section> {
    heading::section(line).filter(|it| matches!(it, Section::Main | Section::Extra | Section::Side))
}

/// Typed lists borrow the `#main` heading, so what decides is that most lines are codes.
pub fn is_ydk(text: &str) -> bool {
    let cards = lines(text).filter(|(_, line)| !is_ignored(line) && ydk_section(line).is_none());
    let (codes, others): (Vec<_>, Vec<_>) = cards.partition(|(_, line)| ydk_code(line).is_some());
    let is_marked = lines(text).any(|(_, line)| line.eq_ignore_ascii_case("#main"));
    let has_long_code = codes.iter().any(|(_, code)| code.len() > 3);
    !codes.is_empty()
        && (has_long_code && others.is_empty() || is_marked && codes.len() >= others.len())
}

fn is_ignored(line: &str) -> bool {
    line.is_empty() || heading::is_comment(line)
}

pub fn read_ydk(text: &str, list: &mut Builder) {
    let mut section = Section::Main;
    for (number, line) in lines(text) {
        if let Some(code) = ydk_code(line) {
            list.add(number, section, &code, "1");
        } else if let Some(next) = ydk_section(line) {
            section = next;
        } else if !is_ignored(line) {
            list.refuse(number, format_args!("{} is not a card code", excerpt(line)));
        }
    }
}

/// Each `ydke://` link, without its scheme, and its line.
pub fn links(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let uncommented = lines(text).filter(|(_, line)| !heading::is_comment(line));
    uncommented.flat_map(|(number, line)| {
        let found = pattern!("(?i)ydke://[a-z0-9+/=!]*").find_iter(line);
        found.map(move |link| (number, &link.as_str()[LINK_SCHEME.len()..]))
    })
}

pub fn read_link(text: &str, (line, link): (usize, &str), list: &mut Builder) -> Result<()> {
    if let Some((other, _)) = links(text).find(|&(_, other)| other != link) {
        bail!("line {other}: there is a second ydke:// link; keep one");
    }
    if lines(text).any(|(number, text)| number != line && !is_ignored(text)) {
        list.warn(line, "only this link is read, not the text around it");
    }
    let parts = Vec::from_iter(link.split('!'));
    if parts.len() < 3 || !parts[3..].concat().is_empty() {
        bail!(
            "line {line}: the link is cut short or too long; it needs three parts, each ending in !"
        );
    }
    for (section, part) in Section::ALL.into_iter().zip(&parts[..3]) {
        let bytes = STANDARD_NO_PAD.decode(part.trim_end_matches('='));
        let Ok((codes, [])) = bytes.as_deref().map(<[u8]>::as_chunks) else {
            let part = section.heading().to_lowercase();
            bail!("line {line}: the link's {part} is damaged or cut short");
        };
        for &code in codes {
            list.add(line, section, &u32::from_le_bytes(code).to_string(), "1");
        }
    }
    Ok(())
}

/// Reads rows of a code and a name: cells in either order, or the code, a space and the name.
/// Gives the names of the `wanted` codes.
pub fn name_table(text: &str, wanted: &HashSet<String>) -> Result<HashMap<String, String>> {
    let (text, stated) = sheet::stated_separator(text);
    let beside_code = pattern!(r#"(?m)^"?\d+"? *([\t,;])|([\t,;]) *"?\d+"?$"#);
    let seen = group(beside_code, text).and_then(|it| it.bytes().next());
    let (mut names, mut name_column, mut has_codes) = (HashMap::new(), None, false);
    for Row { line, cells } in sheet::rows(text, stated.or(seen).unwrap_or(b'\t')) {
        let cells = match &cells[..] {
            [first, ..] if heading::is_comment(first) => continue,
            [only] => Vec::from_iter(only.splitn(2, char::is_whitespace).map(str::trim)),
            cells => Vec::from_iter(cells.iter().map(String::as_str)),
        };
        let Some(at) = cells.iter().position(|cell| code(cell).is_some()) else {
            ensure!(!has_codes, "line {line}: there is no card code");
            name_column = cells.iter().position(|cell| sheet::is_name_header(cell));
            continue;
        };
        has_codes = true;
        let columns = name_column.into_iter().chain(0..cells.len());
        let mut others = columns
            .filter(|&it| it != at)
            .filter_map(|it| cells.get(it));
        let name = others.find(|cell| !cell.is_empty());
        let name = name.with_context(|| format!("line {line}: there is no name"))?;
        if let Some(code) = code(cells[at]).filter(|code| wanted.contains(code)) {
            check_name(name).with_context(|| format!("line {line}"))?;
            names.insert(code, name.to_string());
        }
    }
    ensure!(has_codes, "no line has a card code and a name");
    Ok(names)
}
