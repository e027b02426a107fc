//! A closer look at a card, a place, the rules or the result.

use fuda_core::phrases::terminal as phrase;
use fuda_session::protocol::{Contents, OptionInfo, Outcome};

use super::{Color, Formatter, Placed, board, flow};
use crate::terminal::{safe, safe_lines};

const INDENT: &str = "    ";

/// A face's attributes and its rules text, indented.
fn about(fmt: &Formatter, face: Option<&str>) -> Vec<String> {
    let Some(face) = face.and_then(|key| fmt.face_info(key)) else {
        return Vec::new();
    };
    let facts = face.attributes.iter().filter(|fact| fact.shown);
    let facts = Vec::from_iter(facts.map(|fact| fmt.fact(&fmt.catalog.attributes, fact)));
    let mut lines = match facts.is_empty() {
        true => Vec::new(),
        false => flow::items(INDENT, &facts, "   ", fmt.columns()),
    };
    for line in face.label.help.lines() {
        lines.extend(fmt.prose(INDENT, &safe(line)));
    }
    lines
}

/// A kind of card.
pub fn face(fmt: &Formatter, key: &str) -> Vec<String> {
    let name = fmt.paint(Color::Bold, &fmt.face(Some(key)));
    [vec![format!("  {name}")], about(fmt, Some(key))].concat()
}

/// One card, and where it lies.
pub fn card(fmt: &Formatter, card: Placed<'_>) -> Vec<String> {
    let name = match card.face() {
        Some(_) => fmt.paint(Color::Bold, &fmt.annotated(card)),
        None => fmt.say(phrase::FACE_DOWN_CARD),
    };
    let place = fmt.paint(Color::Dim, &format!("— {}", safe(&card.contents.name)));
    [vec![format!("  {name} {place}")], about(fmt, card.face())].concat()
}

/// Every card of a place that the seat can see, with its rules text.
pub fn place(fmt: &Formatter, contents: &Contents) -> Vec<String> {
    let name = fmt.paint(Color::Bold, &safe(&contents.name));
    let seen = Vec::from_iter(Placed::all_in(contents).filter(|it| it.face().is_some()));
    let (count, hidden) = (contents.cards.len(), contents.cards.len() - seen.len());
    let mut lines = vec![fmt.say(match (count, hidden) {
        (0, _) => phrase::place_empty(&name),
        (_, 0) => phrase::place_cards(&name, count),
        _ if hidden == count => phrase::place_hidden(&name, count),
        _ => phrase::place_mixed(&name, count, hidden),
    })];
    lines.extend(board::somewhere_in(fmt, "  ", contents));
    if seen.iter().any(|it| !fmt.is_sign(it.face())) {
        for (position, &card) in seen.iter().enumerate() {
            lines.push(format!("  {}", fmt.annotated(card)));
            if seen[..position].iter().all(|it| it.face() != card.face()) {
                lines.extend(about(fmt, card.face()));
            }
        }
    } else if !seen.is_empty() {
        let signs = Vec::from_iter(seen.iter().map(|&card| fmt.annotated(card)));
        lines.extend(flow::items("  ", &signs, " ", fmt.columns()));
    }
    lines
}

/// The game's title, and what it is.
pub fn greeting(fmt: &Formatter) -> Vec<String> {
    let help = fmt.catalog.game.help.lines();
    let help = help.flat_map(|line| fmt.prose("", &safe(line)));
    let title = fmt.paint(Color::Bold, &fmt.title());
    [title].into_iter().chain(help).collect()
}

/// What the game is, and then each module that is on, each with its options.
pub fn rules(fmt: &Formatter) -> Vec<String> {
    let catalog = &fmt.catalog;
    let modules = catalog.modules.iter().map(|it| (it, Some(it.key.as_str())));
    let mut lines = Vec::new();
    for (label, owner) in [(&catalog.game, None)].into_iter().chain(modules) {
        let name = fmt.paint(Color::Bold, &safe(&label.name));
        lines.extend(fmt.prose("", &format!("{name}  {}", safe_lines(&label.help))));
        let is_own = |it: &&OptionInfo| it.label.key.split_once('.').map(|key| key.0) == owner;
        let setting = |it: &OptionInfo| {
            let label = fmt.say(phrase::label(&safe(&it.label.name)));
            fmt.paint(Color::Dim, &format!("{label} {}", fmt.value(&it.value)))
        };
        let settings = Vec::from_iter(catalog.options.iter().filter(is_own).map(setting));
        if !settings.is_empty() {
            lines.extend(flow::items(INDENT, &settings, " · ", fmt.columns()));
        }
    }
    lines
}

/// Who has won, and any scores.
pub fn outcome(fmt: &Formatter, outcome: &Outcome) -> Vec<String> {
    let mut lines = vec![fmt.paint(Color::Bold, &safe(&outcome.text))];
    if outcome.scores.len() > 1 && outcome.scores.iter().any(|&score| score != 0) {
        let score = |(seat, score)| format!("{} {score}", fmt.say(phrase::label(&fmt.seat(seat))));
        let scores = Vec::from_iter((0..).zip(&outcome.scores).map(score));
        let lead = fmt.say(phrase::SCORES);
        lines.extend(flow::cells(&lead, &scores, fmt.columns()));
    }
    lines
}
