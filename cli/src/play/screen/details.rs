//! A closer look at a card, a place or the rules.

use fuda_core::phrases::terminal as phrase;
use fuda_core::{Card, Face, OptionInfo, Place, Value};

use super::{Ink, Pen, board, flow};
use crate::terminal::{safe, safe_lines};

/// A face's labelled attributes and its rules text, indented.
fn about(pen: Pen<'_>, face: Face) -> Vec<String> {
    let (style, rules) = (pen.style, pen.view.rules());
    let mut facts = Vec::new();
    for attribute in rules.attributes().filter(|it| it.label.has_text()) {
        let label = style.label(attribute.label);
        match pen.view.attribute(face, attribute.id) {
            Value::None | Value::Bool(false) | Value::Rule(_) => {}
            Value::Bool(true) => facts.push(label),
            value => facts.push(pen.fact(&label, value)),
        }
    }
    let mut lines = match facts.is_empty() {
        true => Vec::new(),
        false => flow::items("    ", &facts, "   ", style.columns),
    };
    let help = rules
        .face(face)
        .map(|face| face.label.help(style.locale.language()));
    for line in help.unwrap_or_default().lines() {
        lines.extend(flow::prose("    ", &safe(line), style.columns));
    }
    lines
}

/// A kind of card.
pub fn face(pen: Pen<'_>, face: Face) -> Vec<String> {
    let name = pen.style.paint(Ink::Bold, &pen.face(face));
    [vec![format!("  {name}")], about(pen, face)].concat()
}

/// One card, and where it lies.
pub fn card(pen: Pen<'_>, card: Card) -> Vec<String> {
    let name = match card.face {
        Some(_) => pen.style.paint(Ink::Bold, &board::annotated(pen, card)),
        None => pen.style.say(phrase::FACE_DOWN_CARD),
    };
    let place = pen
        .style
        .paint(Ink::Dim, &format!("— {}", pen.place(card.place)));
    let about = card.face.map(|face| about(pen, face)).unwrap_or_default();
    [vec![format!("  {name} {place}")], about].concat()
}

/// Every card of a place that the view can see, with its rules text.
pub fn place(pen: Pen<'_>, place: Place) -> Vec<String> {
    let style = pen.style;
    let cards: Vec<Card> = pen.view.cards(place).collect();
    let (name, count) = (style.paint(Ink::Bold, &pen.place(place)), cards.len());
    let hidden = cards.iter().filter(|card| card.face.is_none()).count();
    let mut lines = vec![match (count, hidden) {
        (0, _) => style.say(phrase::place_empty(&name)),
        (_, 0) => style.say(phrase::place_cards(&name, count)),
        _ if hidden == count => style.say(phrase::place_hidden(&name, count)),
        _ => style.say(phrase::place_mixed(&name, count, hidden)),
    }];
    lines.extend(board::somewhere_in(pen, "  ", place));
    let seen: Vec<(Card, Face)> = cards
        .iter()
        .filter_map(|&card| Some((card, card.face?)))
        .collect();
    if seen.iter().any(|&(card, _)| !pen.is_short(card)) {
        for (position, &(card, face)) in seen.iter().enumerate() {
            lines.push(format!("  {}", board::annotated(pen, card)));
            if seen[..position].iter().all(|&(_, earlier)| earlier != face) {
                lines.extend(about(pen, face));
            }
        }
    } else if !seen.is_empty() {
        let signs: Vec<String> = seen
            .iter()
            .map(|&(card, _)| board::annotated(pen, card))
            .collect();
        lines.extend(flow::items("  ", &signs, " ", style.columns));
    }
    lines
}

/// What the game is, and then each module that is on, each with its options.
pub fn rules(pen: Pen<'_>) -> Vec<String> {
    let (style, rules) = (pen.style, pen.view.rules());
    let modules = pen.view.modules().filter_map(|id| rules.module(id));
    let modules = modules.map(|module| (module.label, Some(module.label.key())));
    let mut lines = Vec::new();
    for (label, owner) in [(rules.name(), None)].into_iter().chain(modules) {
        let help = safe_lines(label.help(style.locale.language()));
        let name = style.paint(Ink::Bold, &style.label(label));
        lines.extend(flow::prose("", &format!("{name}  {help}"), style.columns));
        let is_own =
            |option: &OptionInfo| option.label.key().split_once('.').map(|key| key.0) == owner;
        let setting = |option: OptionInfo| {
            let value = pen.value(pen.view.option(option.id));
            style.paint(Ink::Dim, &format!("{}: {value}", style.label(option.label)))
        };
        let settings = Vec::from_iter(rules.options().filter(is_own).map(setting));
        if !settings.is_empty() {
            lines.extend(flow::items("    ", &settings, " · ", style.columns));
        }
    }
    lines
}
