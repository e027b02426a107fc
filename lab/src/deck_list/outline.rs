//! Puts cards under their headings, whether they come from lines of text or from a sheet's rows.

use std::collections::HashMap;

use super::heading::Heading;
use super::list::{self, Builder, Section, excerpt};
use super::typed::{Card, End};

/// The most cards in a constructed deck's sideboard.
const SIDEBOARD: usize = 15;

/// A heading or a card. Until [`resolve`], a line such as `24 Lands` is both.
#[derive(Clone, Copy, Default)]
pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
    pub is_after_gap: bool,
    pub heading: Option<Heading>,
    /// How many cards the heading says that there are.
    pub stated: Option<usize>,
    pub card: Option<Card<'a>>,
}

impl<'a> Line<'a> {
    /// The next heading or card of this line of text. Only the first comes after the gap.
    pub fn with(&mut self, heading: Option<Heading>, card: Option<Card<'a>>) -> Self {
        (self.heading, self.card) = (heading, card);
        let line = *self;
        self.is_after_gap = false;
        line
    }

    /// Refuses it, as it may be a heading or cards.
    pub fn ambiguous(&self, list: &mut Builder) {
        let card = self.card.unwrap_or_default();
        let heading = format!("a heading (write {})", excerpt(&format!("{}:", card.name)));
        list.ambiguous(self.number, self.text, &heading, &card.reading());
    }

    /// The card, if the line can be nothing else.
    pub fn plain_card(&self) -> Option<Card<'a>> {
        self.card.filter(|_| self.heading.is_none())
    }
}

pub fn copies(lines: &[Line<'_>]) -> usize {
    let count = |line: &Line<'_>| list::count(line.card?.count);
    lines.iter().filter_map(count).sum()
}

/// The lines above the first that `ends` them.
fn until<'l, 'a>(lines: &'l [Line<'a>], ends: impl Fn(&Line<'a>) -> bool) -> &'l [Line<'a>] {
    lines.split(ends).next().unwrap_or_default()
}

/// Decides each line that is both. There are two signs of a heading: it stands where one would, and
/// the cards under it fit its count. With both it is a heading, and with neither it is cards.
pub fn resolve(lines: &mut [Line<'_>], list: &mut Builder) {
    let (mut uses, mut has_uncounted, mut has_groups) = (HashMap::new(), false, false);
    for line in &*lines {
        *uses.entry(line.text).or_insert(0) += 1;
        has_uncounted |= line.plain_card().is_some_and(|it| it.end == End::None);
    }
    for index in 0..lines.len() {
        let line = lines[index];
        if let (Some(heading), Some(card)) = (line.heading, line.card) {
            let under = until(&lines[index + 1..], |it| it.heading.is_some());
            let next = under.iter().find_map(Line::plain_card).map(|it| it.end);
            let sums = [copies(under), copies(until(under, |it| it.is_after_gap))];
            let fits = line.stated.is_none_or(|count| sums.contains(&count));
            let opens = index == 0 || line.is_after_gap || lines[index - 1].card.is_none();
            let is_signed = card.end == End::Last && card.text.contains(['x', '×']);
            let is_heading = match (card.end, next) {
                // It is not written as the cards are.
                (End::Last, Some(End::First)) => Some(true),
                (End::None, Some(End::First | End::Last)) => Some(true),
                (End::None, _) if line.text.ends_with('s') => Some(true),
                // Where each copy has a line, a card's line repeats.
                (End::None, _) if uses[line.text] > 1 => Some(false),
                (End::None, _) if !has_uncounted => Some(true),
                _ if is_signed && heading != Heading::Group => Some(false),
                _ if !has_groups && (next.is_none() || is_signed && !fits) => Some(false),
                _ => (fits == (opens || has_groups)).then_some(fits),
            };
            match is_heading {
                Some(true) => lines[index].card = None,
                Some(false) => (lines[index].heading, lines[index].stated) = (None, None),
                None => line.ambiguous(list),
            }
        }
        has_groups |= lines[index].heading == Some(Heading::Group);
    }
}

/// MTGO and Arena set off the sideboard with only a blank line, and people set off groups so.
pub fn resolve_gaps(lines: &mut [Line<'_>], list: &mut Builder) {
    let (mut is_mtgo, mut is_arena, mut has_groups) = (true, true, false);
    for line in &*lines {
        match (line.heading, line.card) {
            (Some(Heading::Section(section)), _) if section != Section::Main => return,
            (_, Some(card)) if card.section.is_some() => return,
            (_, Some(card)) => {
                is_mtgo &= pattern!(r"^\d+ ").is_match(card.text);
                is_arena &= pattern!(r"^\d+ .*\(\w+\) ").is_match(card.text);
            }
            (heading, _) => has_groups |= heading == Some(Heading::Group),
        }
    }
    let has_main = lines
        .iter()
        .any(|it| matches!(it.heading, Some(Heading::Section(_))));
    let mut blocks = Vec::from_iter(lines.chunk_by_mut(|_, next| !next.is_after_gap));
    let is_ignored = |it: &Line<'_>| matches!(it.heading, Some(Heading::Label | Heading::Total));
    blocks.retain(|block| !block.iter().all(is_ignored));
    let (is_pair, mut above) = (blocks.len() == 2 && !has_groups, 0);
    for block in blocks {
        let (size, top) = (copies(block), block[0]);
        let (is_small, is_whole) = (size <= SIDEBOARD, matches!(above, 40 | 60 | 98 | 99));
        // 45 cards and 15 may be a deck of 60.
        let is_side = is_small && !matches!(above + size, 40 | 60) && (is_mtgo || above >= 40);
        let is_open = above > 0 && top.heading.is_none();
        let may_be_side = is_pair && (is_small || above >= 40) || is_small && is_whole;
        if is_open && is_pair && (is_arena || is_side && !has_main) {
            let cards = block.iter_mut().filter_map(|line| line.card.as_mut());
            cards.for_each(|card| card.section = Some(Section::Side));
        } else if is_open && may_be_side {
            let side = "the start of the side deck (write \"Sideboard\" above it)";
            let main = "more of the main deck (write \"Main\" above it)";
            list.ambiguous(top.number, top.text, side, main);
        }
        above += size;
    }
}

pub fn read(lines: &[Line<'_>], list: &mut Builder) {
    let (mut section, mut may_end) = (Section::Main, false);
    for line in lines {
        let (number, text) = (line.number, excerpt(line.text));
        if may_end && (line.is_after_gap || line.heading.is_some()) {
            section = Section::Main;
        }
        may_end = line.card.is_some() && section.is_short();
        match (line.heading, line.card) {
            (Some(Heading::Section(next)), _) => section = next,
            (Some(Heading::Label), _) => list.warn(number, text + " is read as a title"),
            (_, Some(it)) => list.add(number, it.section.unwrap_or(section), it.name, it.count),
            _ => {}
        }
    }
    // A stated number may be of a section, of the whole list, or of the cards next to it.
    let sizes = Section::ALL.map(|section| list.list.size(section));
    let mut runs = lines.split(|line| line.card.is_none());
    let mut above = runs.next().unwrap_or_default();
    for (line, under) in lines.iter().filter(|it| it.card.is_none()).zip(runs) {
        let (all, cards) = (sizes.iter().sum(), [above, under].map(copies));
        let is_right = |count| {
            [&sizes[..], &cards, &[all, under.len()]]
                .concat()
                .contains(count)
        };
        if let Some(stated) = line.stated.as_ref().filter(|it| !is_right(*it)) {
            list.warn(line.number, format!("there are not {stated} cards here"));
        }
        above = under;
    }
}
