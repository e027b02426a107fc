//! A deck list, and the builder that every reader fills.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Display;

use fuda_core::Deck;
use fuda_core::rand_core::RngCore;
use serde::Serialize;

use super::codes;
use crate::error::{Result, ensure};
use crate::suggest::fold;

/// The most cards in one section.
pub const MAX_CARDS: usize = 10_000;
/// The most characters in a name.
const MAX_NAME_LENGTH: usize = 200;
/// The most errors, or warnings, that are spelt out.
const MAX_MESSAGES: usize = 20;

/// A part of a deck list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Section {
    /// The cards that are shuffled and drawn.
    Main,
    /// The extra deck.
    Extra,
    /// The side deck or sideboard.
    Side,
    /// Commanders, which start outside the main deck.
    Commander,
    /// Companions, which start outside the main deck.
    Companion,
    /// Cards that are only being considered, and tokens.
    Maybe,
}

impl Section {
    /// Every section, in order.
    pub const ALL: [Self; 6] = [
        Self::Main,
        Self::Extra,
        Self::Side,
        Self::Commander,
        Self::Companion,
        Self::Maybe,
    ];

    /// Whether it has so few cards that exports end it with no more than a blank line.
    pub(super) fn is_short(self) -> bool {
        matches!(self, Self::Commander | Self::Companion)
    }

    /// The English heading.
    pub fn heading(self) -> &'static str {
        match self {
            Self::Main => "Main deck",
            Self::Extra => "Extra deck",
            Self::Side => "Side deck",
            Self::Commander => "Commander",
            Self::Companion => "Companion",
            Self::Maybe => "Maybeboard",
        }
    }
}

/// The copies of one card.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Entry {
    /// The name as it was first typed, or a code without leading zeros.
    pub name: String,
    /// One or more.
    pub count: usize,
}

impl Entry {
    /// Counts `names`, keeping the order in which they first come.
    pub fn tally<'a>(names: impl Iterator<Item = &'a str>) -> Vec<Self> {
        let mut pile = Pile::default();
        names.for_each(|name| pile.add(name, 1));
        pile.entries
    }
}

#[derive(Clone, Debug, Default)]
struct Pile {
    entries: Vec<Entry>,
    positions: HashMap<String, usize>,
    size: usize,
}

impl Pile {
    fn add(&mut self, name: &str, count: usize) {
        let next = self.entries.len();
        let position = *self.positions.entry(key(name)).or_insert(next);
        if position == next {
            let name = name.to_owned();
            self.entries.push(Entry { name, count: 0 });
        }
        self.entries[position].count += count;
        self.size += count;
    }
}

fn key(name: &str) -> String {
    codes::printed_code(name).unwrap_or_else(|| fold(name))
}

/// The cards of each section. Names that differ only in case, width or spacing are one card.
#[derive(Clone, Debug, Default)]
pub struct DeckList {
    piles: [Pile; Section::ALL.len()],
    warnings: Vec<String>,
}

impl DeckList {
    /// A section's cards, in the order in which the list first names them.
    pub fn cards(&self, section: Section) -> &[Entry] {
        &self.piles[section as usize].entries
    }

    /// How many cards a section has, counting every copy.
    pub fn size(&self, section: Section) -> usize {
        self.piles[section as usize].size
    }

    /// Where the card with this name is in [`cards`](Self::cards).
    pub fn position(&self, section: Section, name: &str) -> Option<usize> {
        let pile = &self.piles[section as usize];
        pile.positions.get(&key(name)).copied()
    }

    /// The names in a hand of `size` from the whole main deck, as they are drawn.
    pub fn draw(&self, size: usize, rng: &mut impl RngCore) -> Result<Vec<&str>> {
        let counts = self.cards(Section::Main).iter().map(|it| (it, it.count));
        let drawn = Deck::<_, MAX_CARDS>::from_counts(counts)?.draw_n(size, rng)?;
        Ok(drawn.iter().map(|&entry| entry.name.as_str()).collect())
    }

    /// Lines that were passed over, and totals that are wrong.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Replaces codes by the names in `table`, which has a code and a name on each line.
    pub fn with_names(self, table: &str) -> Result<Self> {
        let entries = self.piles.iter().flat_map(|pile| &pile.entries);
        let wanted = entries.filter_map(|it| codes::code(&it.name)).collect();
        let names = codes::name_table(table, &wanted)?;
        let (mut named, mut unknown) = (Self::default(), Vec::new());
        for (old, new) in self.piles.iter().zip(&mut named.piles) {
            for entry in &old.entries {
                let code = codes::code(&entry.name);
                let name = code.as_ref().and_then(|code| names.get(code));
                new.add(name.unwrap_or(&entry.name), entry.count);
                unknown.extend(code.filter(|_| name.is_none()));
            }
        }
        named.warnings = self.warnings;
        let unknown = (!unknown.is_empty()).then(|| unknown.join(", "));
        let warning = unknown.map(|codes| format!("the table has no name for {codes}"));
        named.warnings.extend(warning);
        Ok(named)
    }
}

/// `text` in quotes, cut short if it is long.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("\"{}…\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}

/// Gives `name` back unless it is too long.
pub fn check_name(name: &str) -> Result<&str> {
    let is_short = name.chars().count() <= MAX_NAME_LENGTH;
    let shown = excerpt(name);
    ensure!(
        is_short,
        "{shown} is longer than {MAX_NAME_LENGTH} characters"
    );
    Ok(name)
}

/// Reads a count such as `3`, `３` or a spreadsheet's `3.0`.
pub fn count(text: &str) -> Option<usize> {
    // Three digits after a point or a comma may be thousands.
    if pattern!(r"[.,]\d{3}$").is_match(text) {
        return None;
    }
    let number: f64 = fold(text).replace(',', ".").parse().ok()?;
    let is_whole = number.fract() == 0.0 && !text.ends_with(['.', ',']);
    (is_whole && (0.0..=MAX_CARDS as f64).contains(&number)).then_some(number as usize)
}

#[derive(Default)]
pub struct Builder {
    pub list: DeckList,
    errors: BTreeMap<usize, String>,
}

impl Builder {
    /// Adds as many copies of `name` as the text `copies` says.
    pub fn add(&mut self, line: usize, section: Section, name: &str, copies: &str) {
        let pile = &mut self.list.piles[section as usize];
        let (shown, copies_shown) = (excerpt(name), excerpt(copies));
        let problem = match (check_name(name), count(copies)) {
            (Err(error), _) => error.to_string(),
            _ if name.is_empty() => "there is a count but no name".to_owned(),
            _ if copies.is_empty() => format!("{shown} has no count"),
            (_, None) => format!(
                "the count of {shown} is {copies_shown}, not a whole number from 0 to {MAX_CARDS}"
            ),
            (_, Some(count)) if pile.size + count > MAX_CARDS => {
                format!("this passes the limit of {MAX_CARDS} cards")
            }
            (_, Some(0)) => return,
            (_, Some(count)) => {
                return pile.add(
                    &codes::printed_code(name).unwrap_or(name.replace('\n', " ")),
                    count,
                );
            }
        };
        self.refuse(line, problem);
    }

    /// Notes what is wrong with a line, unless something already is.
    pub fn refuse(&mut self, line: usize, problem: impl Display) {
        let message = || format!("line {line}: {problem}");
        self.errors.entry(line).or_insert_with(message);
    }

    /// Refuses a line that has two readings. Each says what it would mean, and how to write that.
    pub fn ambiguous(&mut self, line: usize, text: &str, one: &str, other: &str) {
        self.refuse(line, format!("{} may be {one} or {other}", excerpt(text)));
    }

    pub fn warn(&mut self, line: usize, message: impl Display) {
        self.list.warnings.push(format!("line {line}: {message}"));
    }

    pub fn finish(mut self) -> Result<DeckList> {
        let errors = shortened(self.errors.into_values(), MAX_MESSAGES);
        ensure!(errors.is_empty(), "{}", errors.join("\n"));
        let has_cards = self.list.piles.iter().any(|pile| pile.size > 0);
        ensure!(has_cards, "the list has no cards");
        self.list.warnings = shortened(self.list.warnings.into_iter(), MAX_MESSAGES);
        Ok(self.list)
    }
}

/// The first `max` messages, and then how many are left out.
pub fn shortened(messages: impl ExactSizeIterator<Item = String>, max: usize) -> Vec<String> {
    let more = messages.len().saturating_sub(max);
    let rest = (more > 0).then(|| format!("and {more} more"));
    messages.take(max).chain(rest).collect()
}
