//! Reads deck lists in the forms that players have them. The form is told from the text alone.
//!
//! ```
//! use fuda_lab::deck_list::{self, Section};
//!
//! let list = deck_list::parse("3 Imp\n2 Gull\n\nSideboard\n1 Owl")?;
//! assert_eq!((list.size(Section::Main), list.size(Section::Side)), (5, 1));
//! # Ok::<(), fuda_lab::Error>(())
//! ```
//!
//! A format with a syntax of its own has a reader of its own: `xml`, `pairs`, `codes`, and those
//! of Forge and Pokémon in `export`. Any other list is headings and cards. `sheet` finds them in a table,
//! and `text` in lines, each of which is read alone, by its program's rules (`export`) or else by the
//! grammar of typed lists (`typed`). Then `outline` puts the cards under their headings.
//!
//! Where a line has two readings, the lines around it may rule one out. If they do not, the list is
//! refused with `Builder::ambiguous`; nothing is guessed.

/// A regular expression, compiled once, in which `\d` and `\s` also match their wide forms.
macro_rules! pattern {
    ($source:expr) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| $crate::deck_list::compile($source));
        &*PATTERN
    }};
}

mod codes;
mod export;
mod heading;
mod list;
mod outline;
mod pairs;
mod setup;
mod sheet;
mod text;
mod typed;
mod xml;

pub use codes::LINK_SCHEME;
pub use list::{DeckList, Entry, MAX_CARDS, Section};
pub use setup::check;

use list::Builder;

use crate::error::{Result, bail};

const MAX_LINES: usize = 20_000;
/// Each separator may cost as much as a line.
const MAX_SEPARATORS: usize = 40_000;
const SEPARATORS: [char; 8] = [',', ';', '、', '，', '；', '／', '/', '\t'];

/// Reads a list whose lines end in `\n`, as `fuda_compiler::decode` gives them.
/// The error names the lines that cannot be read.
pub fn parse(text: &str) -> Result<DeckList> {
    if text.lines().count() > MAX_LINES {
        bail!("the list is longer than the limit of {MAX_LINES} lines");
    }
    // Web pages have these in place of spaces.
    let text = &text.replace(['\u{a0}', '\u{2009}', '\u{202f}'], " ");
    let mut list = Builder::default();
    if pattern!(r"^\s*(?:<\?xml|<Deck\b|<cockatrice_deck\b)").is_match(text) {
        xml::read(text, &mut list)?;
    } else if pattern!(r#"^\s*(?:\[\s*)?\{\s*"|^\s*<(?i:!doctype|html)|^\{\\rtf"#).is_match(text) {
        bail!("JSON, HTML and RTF are not read; export the deck as plain text or CSV");
    } else if export::is_forge(text) {
        export::read_forge(text, &mut list);
    } else if pairs::is_list(text) {
        pairs::read(text, &mut list)?;
    } else if codes::is_ydk(text) {
        codes::read_ydk(text, &mut list);
    } else if let Some(link) = codes::links(text).next() {
        codes::read_link(text, link, &mut list)?;
    } else if let Some((rows, header)) = sheet::find(text) {
        sheet::read(text, &rows, header, &mut list)?;
    } else if text.matches(SEPARATORS).count() > MAX_SEPARATORS {
        bail!("the list has more than the limit of {MAX_SEPARATORS} commas and other separators");
    } else if export::is_pokemon(text) {
        export::read_pokemon(text, &mut list);
    } else {
        text::read(text, &mut list);
    }
    list.finish()
}

fn compile(source: &str) -> regex_lite::Regex {
    let source = source
        .replace(r"\d", "[0-9０-９]")
        .replace(r"\s", "[ \t\n\u{3000}]");
    regex_lite::Regex::new(&source).expect("patterns are literals, which the tests compile")
}

/// `text` without the spaces and invisible marks that pasting leaves around it.
fn trim(text: &str) -> &str {
    let is_mark = |c| {
        matches!(
            c,
            '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\x1a'
        )
    };
    text.trim_matches(|c: char| c.is_whitespace() || is_mark(c))
}

/// The trimmed lines, numbered from 1.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().map(trim))
}

/// What the first group that takes part in a match has matched.
fn group<'a>(pattern: &regex_lite::Regex, text: &'a str) -> Option<&'a str> {
    let found = pattern.captures(text)?;
    Some(trim(found.iter().skip(1).flatten().next()?.as_str()))
}
