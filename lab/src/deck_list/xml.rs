//! MTGO's `.dek` and Cockatrice's `.cod` files, which are XML.

use super::list::{Builder, Section};
use crate::error::{Context, Result, bail, ensure};

/// The XML parser recurses, and a deck nests only a few deep.
const MAX_DEPTH: usize = 200;
const NOT_A_DECK: &str =
    "this XML is not an MTGO .dek or a Cockatrice .cod file; export the deck as plain text";

/// No less than how deep the tags nest. Only a tag that closes at once counts as closed, since a
/// closing tag elsewhere may lie in a comment.
fn nesting(text: &str) -> usize {
    let tags = pattern!(r#"<[^/?!](?:[^<>"']|"[^"<]*"|'[^'<]*')*>"#).find_iter(text);
    let open = tags.filter(|tag| {
        let next = text[tag.end()..].split_once('<').unwrap_or_default().1;
        !tag.as_str().ends_with("/>") && !next.starts_with('/')
    });
    open.count()
}

pub fn read(text: &str, list: &mut Builder) -> Result<()> {
    ensure!(nesting(text) <= MAX_DEPTH, "{NOT_A_DECK}");
    let document = roxmltree::Document::parse(text.trim_start()).context("the XML is damaged")?;
    let (tag, [name, count]) = match document.root_element().tag_name().name() {
        "Deck" => ("Cards", ["Name", "Quantity"]),
        "cockatrice_deck" => ("card", ["name", "number"]),
        _ => bail!("{NOT_A_DECK}"),
    };
    let skipped = text.len() - text.trim_start().len();
    let line_ends: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
    for card in document.descendants().filter(|it| it.has_tag_name(tag)) {
        let line = 1 + line_ends.partition_point(|&end| end < skipped + card.range().start);
        let attribute = |name| card.attribute(name).unwrap_or("").trim();
        let zone = card.ancestors().filter(|it| it.has_tag_name("zone")).last();
        let section = match zone.and_then(|zone| zone.attribute("name")) {
            None if attribute("Sideboard").eq_ignore_ascii_case("true") => Section::Side,
            None | Some("main") => Section::Main,
            Some("side") => Section::Side,
            Some(_) => Section::Maybe,
        };
        list.add(line, section, attribute(name), attribute(count));
    }
    Ok(())
}
