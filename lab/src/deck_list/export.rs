//! What programs write besides a count and a name.

use std::mem::replace;

use super::heading::{self, Heading};
use super::list::{self, Builder, Section, excerpt};
use super::typed::{Card, End, Mark};
use super::{group, lines, trim};

/// Whether the line tells of the deck as a whole: Arena's `About` block, or XMage's name, author
/// and layout.
pub fn is_detail(line: &str, above: &str) -> bool {
    line.eq_ignore_ascii_case("about")
        || above.eq_ignore_ascii_case("about") && line.starts_with("Name ")
        || pattern!(r"^(?:NAME|AUTHOR|LAYOUT \w+):").is_match(line)
}

/// A heading that only its program's rules tell from a card or a comment.
pub fn heading(line: &str, below: &str) -> Option<Heading> {
    // Cockatrice counts each zone and each type of card in a comment.
    if let Some(word) = group(pattern!(r"^// \d+ (.+)$"), line) {
        let section = heading::section(word).or((word == "Tokens").then_some(Section::Maybe));
        return Some(section.map_or(Heading::Group, Heading::Section));
    }
    // Archidekt heads cards with their first category, and their own tags give the section.
    let category = group(pattern!(r"^\d[^\[]*\[([^\],{]+)"), below)?;
    (category == line).then_some(Heading::Section(Section::Main))
}

/// The name without its printing and tags, and any section that the tags give:
///
/// ```text
/// Shock (M21) 159                             Arena, Cockatrice
/// Shock (M21) 159 *F* #burn                   Moxfield
/// Shock (m21) 159 [Cuts{noDeck},Burn] ^Have^  Archidekt
/// [M21:159] Shock ;; Red ;; [Instant] ;; 1    XMage
/// ```
pub fn printing(text: &str) -> (&str, Option<Section>) {
    let xmage = pattern!(r"^\[[\w-]{0,10}(?:[:#][^\]]*)?\]\s+(.*?)(?:\s;;\s.*)?$");
    let text = group(xmage, text).unwrap_or(text);
    let tags = pattern!(concat!(
        r"(?:\s+\((?:\w{0,6}\)\s+[^ ]*[0-9★][^ ]*(?:\s+[*#].*)?|[A-Z0-9_]{1,6}\)|[a-z0-9]{3}\)))?",
        r"(?:\s+(?:\*[A-Z]+\*|\([FE]\)|\[[^\]]*\]|<[^>]*>|\^[^^]*\^))*(?:\s+#(?:[^0-9].*)?)?$"
    ));
    // `(red)` is no set, but a part of the name in some games.
    let tags = tags.find(text).filter(|it| trim(it.as_str()) != "(red)");
    let (name, tags) = text.split_at(tags.map_or(text.len(), |it| it.start()));
    let marked = pattern!(r"\*CMDR\*|#!Commander").is_match(tags);
    let section = group(pattern!(r"\[(.*)\]"), tags).and_then(category);
    (name, section.or(marked.then_some(Section::Commander)))
}

/// Where categories such as `Cuts{noDeck},Burn` put a card, unless it is in the main deck.
pub fn category(categories: &str) -> Option<Section> {
    // `EX` and `SB` are also the codes of sets, and `Commander 2021` is a set's name.
    let words = categories.split([',', '{', '[', ']']);
    let words = words.filter(|it| it.len() > 2 && !it.contains(char::is_numeric));
    let mut sections = words.filter_map(heading::section);
    let named = sections.find(|&it| it != Section::Main);
    named.or(categories.contains("{noDeck}").then_some(Section::Maybe))
}

/// The name in a Pokémon printing such as `Dreepy TWM 128`. Energy has the set `Energy`, or none.
fn pokemon_name(text: &str) -> Option<&str> {
    let printed = pattern!(concat!(
        r"^(?:(.*?)\s[A-Z][A-Z0-9-]{1,7}[a-z]?|(.*(?:Energy|\{.\}.*))\sEnergy|(.*Energy))",
        r"\s[A-Z]*[0-9]+[a-z]?(?:\sPH)?$"
    ));
    group(printed, text)
}

/// Whether it has such printings under a heading `Pokémon`, or on most of its cards.
pub fn is_pokemon(text: &str) -> bool {
    let cards = lines(text).filter_map(|(_, line)| group(pattern!(r"^(?:\* )?\d+x? (.*)"), line));
    let (printed, others): (Vec<_>, Vec<_>) = cards.partition(|it| pokemon_name(it).is_some());
    let is_headed = pattern!(r"(?mi)^Pok.{1,2}mon\s*[:：(]").is_match(text);
    printed.len() > if is_headed { 0 } else { others.len().max(1) }
}

/// Pokémon TCG Live and its like. There is only a main deck. Headings and the total have one shape in
/// every language, and their numbers are not read: some programs count lines, and others cards.
pub fn read_pokemon(text: &str, list: &mut Builder) {
    let mut is_after_gap = true;
    for (number, line) in lines(text).filter(|(_, line)| !heading::is_comment(line)) {
        let (card, opens_block) = (Card::new(line), replace(&mut is_after_gap, line.is_empty()));
        let name = pokemon_name(card.name).unwrap_or(card.name);
        let is_first = card.end == End::First && list::count(card.count) <= Some(60);
        match heading::heading(line).map(|(heading, _)| heading) {
            Some(Heading::Total | Heading::Section(Section::Main)) => {}
            Some(Heading::Group) if !is_first => {}
            None if is_first || card.mark == Mark::Sign => {
                list.add(number, Section::Main, name, card.count);
            }
            None if line.is_empty() || opens_block && pattern!(r":\s*\d+$").is_match(line) => {}
            None if number == 1 => list.warn(1, excerpt(line) + " is read as a title"),
            _ => list.ambiguous(number, line, "a heading (delete it)", &card.reading()),
        }
    }
}

pub fn is_forge(text: &str) -> bool {
    pattern!(r"(?mi)^\[metadata\]\s*$|^\[main\]\s*\d+ .*\|\w").is_match(text)
}

/// Forge's `.dck`: `[Main]` and other parts, with lines such as `4 Shock+|M21|1`. `+` marks a foil.
pub fn read_forge(text: &str, list: &mut Builder) {
    let other_deck = pattern!(r"(?i)^\[(?:avatar|plane|scheme|conspir|dungeon|attract|contrap)");
    let card = pattern!(r"^(?:(-?\d+)\s+)?([^|]+?)\+?(?:\||$)");
    let mut section = None;
    for (number, line) in lines(text).filter(|(_, line)| !heading::is_comment(line)) {
        if line.starts_with('[') {
            section = heading::section(line).or(other_deck.find(line).map(|_| Section::Extra));
        } else if let (Some(section), Some(card)) = (section, card.captures(line)) {
            let count = card.get(1).map_or("1", |count| count.as_str());
            list.add(number, section, trim(&card[2]), count);
        }
    }
}
