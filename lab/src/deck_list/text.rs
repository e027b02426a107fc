//! Lists of lines, as people type them and as Arena, MTGO and deck sites export them.

use std::collections::HashSet;

use super::heading::{self, Heading};
use super::list::{self, Builder, Section};
use super::outline::{self, Line};
use super::typed::{self, Card, End, Mark};
use super::{export, group, lines, trim};

pub fn read(text: &str, list: &mut Builder) {
    let all = Vec::from_iter(lines(text));
    let at = |index: usize| all.get(index).map_or("", |&(_, line)| line);
    let (mut lines, mut line) = (Vec::new(), Line::default());
    for (index, &(number, text)) in all.iter().enumerate() {
        // One column of a sheet has empty cells beside it, and perhaps quotes.
        let text = trim(text.trim_end_matches([',', ';', '、']));
        let text = group(pattern!(r#"^"(\d[^"]*|[^"]*\d)"$"#), text).unwrap_or(text);
        (line.number, line.text) = (number, text);
        line.is_after_gap |= text.is_empty();
        let is_ignored = text.is_empty() || export::is_detail(text, at(index.wrapping_sub(1)));
        if let Some(heading) = export::heading(text, at(index + 1)) {
            lines.push(line.with(Some(heading), None));
        } else if let Some((heading, stated)) = heading::heading(text) {
            let card = heading::may_be_card(text, heading).then(|| Card::new(text));
            line.stated = stated;
            lines.push(line.with(Some(heading), card));
        } else if is_ignored || heading::is_comment(text) {
            continue;
        } else {
            split(line, &mut lines, list);
        }
        line = Line::default();
    }
    for line in &lines {
        let is_known = line.heading.is_some_and(|it| it != Heading::Label);
        if !is_known && heading::hints_at_section(line.card.map_or(line.text, |it| it.name)) {
            let outside = "outside the main deck (write a plain heading, such as \"Sideboard\")";
            list.ambiguous(line.number, line.text, outside, "inside it (reword it)");
        }
    }
    resolve_titles(&mut lines, list);
    outline::resolve(&mut lines, list);
    resolve_counts(&mut lines, list);
    outline::resolve_gaps(&mut lines, list);
    outline::read(&lines, list);
}

/// A line that is no known heading: a label, or cards, perhaps after a lead as in `Side: 2 Gull`.
fn split<'a>(mut line: Line<'a>, lines: &mut Vec<Line<'a>>, list: &mut Builder) {
    let (number, mut text, mut own) = (line.number, line.text, None);
    if heading::is_label(text) {
        return lines.push(line.with(Some(Heading::Label), None));
    }
    let (lead, rest) = text.split_once([':', '：']).unwrap_or_default();
    match heading::heading(lead) {
        Some((Heading::Section(section), None)) if section.is_short() || lead == "SB" => {
            (own, text) = (Some(section), trim(rest));
        }
        // `Trap: Pit x3` is one name.
        Some((Heading::Group, _)) if !pattern!(r"^\s*\d|\d.*[,、／].*\d").is_match(rest) => {}
        Some((heading, None)) => {
            lines.push(line.with(Some(heading), None));
            text = trim(rest);
        }
        _ => {}
    }
    let Some(cards) = typed::cards(text) else {
        let one = "one (put its name in double quotes)";
        return list.ambiguous(number, text, "several cards (give each a line)", one);
    };
    for mut card in cards {
        card.section = own.or(card.section);
        lines.push(line.with(None, Some(card)));
    }
}

/// One or two first lines with no count are the title if they stand apart. Where only lines above a
/// block have no count, each may be a heading.
fn resolve_titles(lines: &mut [Line<'_>], list: &mut Builder) {
    let end = |index: usize| Some(lines.get(index)?.plain_card()?.end);
    let is_gap = |index: usize| lines.get(index).is_some_and(|it| it.is_after_gap);
    let bare = Vec::from_iter((0..lines.len()).filter(|&it| end(it) == Some(End::None)));
    let opens = |&index: &usize| index == 0 || is_gap(index);
    let top = match bare[..] {
        [0, 1, ..] if !is_gap(1) => 2,
        _ => usize::from(bare.first() == Some(&0)),
    };
    let has_counts = bare[top..].iter().all(opens);
    let is_title = match lines.get(top).and_then(|line| line.heading) {
        Some(heading) => has_counts || heading == Heading::Section(Section::Main),
        None => is_gap(top) && (bare.len() == top || top == 1 && !is_gap(2)),
    };
    for &index in bare
        .iter()
        .filter(|it| has_counts && opens(it) && lines.len() > 2)
    {
        if end(index + 1).is_some_and(|it| it != End::None) && !is_gap(index + 1) {
            lines[index].ambiguous(list);
        }
    }
    for line in lines[..top].iter_mut().filter(|_| is_title) {
        line.with(Some(Heading::Label), None);
    }
}

/// A number with no sign is a count, unless the list gives a reason to doubt it.
fn resolve_counts(lines: &mut [Line<'_>], list: &mut Builder) {
    let cards = Vec::from_iter(lines.iter().filter_map(Line::plain_card));
    // `Card1` and `Card2`, one after the other, are numbered and not counted.
    let mut runs = Vec::from_iter(cards.windows(2).filter(|it| it[0].name == it[1].name));
    runs.retain(|it| (it[0].count, it[1].count) == ("1", "2"));
    let numbered = HashSet::<_>::from_iter(runs.iter().map(|it| it[0].name));
    // How many different lines have their count where. One with a number at each end says nothing.
    let plain = cards.iter().filter(|it| it.count_last().is_none());
    let plain = HashSet::<_>::from_iter(plain.map(|it| (it.end, it.text)));
    let having = |end| plain.iter().filter(|it| it.0 == end).count();
    let [first, last, none] = [End::First, End::Last, End::None].map(having);
    for (index, line) in lines.iter_mut().enumerate() {
        let Some(card) = line.plain_card() else {
            continue;
        };
        let mut other = card.count_last().unwrap_or(Card::whole(card.text));
        other.section = card.section;
        let is_numbered = card.end == End::Last && numbered.contains(card.name);
        let is_odd = first == 1 && (plain.len() > 3 || card.mark == Mark::Joined);
        let is_year = index == 0 && matches!(list::count(card.count), Some(1900..2100));
        let holds = match (card.end, card.mark) {
            (End::None, _) | (_, Mark::Sign) => Some(card),
            _ if other.end == End::Last && first > last => Some(card),
            _ if other.end == End::Last => (last > first).then_some(other),
            (_, Mark::Joined) if is_numbered => Some(other),
            _ if is_year => None,
            (End::First, _) => (!is_odd && !card.name.starts_with("of ")).then_some(card),
            _ => (!is_numbered && 2 * last > first + none).then_some(card),
        };
        match holds {
            Some(card) => line.card = Some(card),
            None => list.ambiguous(line.number, card.text, &card.reading(), &other.reading()),
        }
        let is_stray = pattern!(r"^\d+(?:$|[.)]\s)|^[[:punct:]]+$").is_match(card.text);
        if is_stray && card.end == End::None {
            let item = "a stray number or mark (delete that)";
            list.ambiguous(line.number, card.text, &card.reading(), item);
        }
    }
}
