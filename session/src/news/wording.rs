//! News in words.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use fuda_core::Value;
use fuda_core::pack::Layout;
use fuda_core::phrases::{self, Filled, news};
use fuda_shown::layout;

use super::{Noted, Way};
use crate::describe::Describer;
use crate::protocol::{self, Change, Event, Part, Text};

/// The news of an event that is not about a card.
pub fn of_message(describer: Describer<'_>, change: &Change) -> Option<String> {
    let name = |seat| describer.words(Value::Seat(seat));
    match *change {
        Change::Said { ref message } if message.key == protocol::TO_SHARE => None,
        Change::Said { ref message } => Some(message.text.clone()),
        Change::Resigned { seat } => Some(describer.say(news::resigned(&name(seat)))),
        Change::TimedOut { seat } => Some(describer.say(news::timed_out(&name(seat)))),
        _ => None,
    }
}

/// Such as "Ann's hand → trick: 9♦", with each card as a value.
pub fn of_cards(
    describer: Describer<'_>,
    way: Way,
    cards: &[Noted],
    events: &[Event],
) -> Option<Text> {
    let (view, (from, to)) = (describer.view, way.places());
    let is_stack = |place| matches!(layout(view, place), Layout::Deck | Layout::Pile);
    let is_turned_over = layout(view, from) == Layout::Deck && cards.first()?.0.face.is_some();
    let is_shared = matches!(way, Way::Moved(..)) && from.seat.or(to.seat).is_none();
    // The table shows the result of clearing shared cards away.
    if cards.is_empty() || is_shared && is_stack(to) && !is_turned_over {
        return None;
    }
    let mut report = heading(describer, way);
    if cards.iter().all(|(card, _)| card.remembered.is_none()) {
        add_words(&mut report, &describer.say(news::cards(cards.len())));
        return Some(report);
    }
    let is_sign = |(card, _): &Noted| {
        let face = card.remembered.and_then(|face| view.rules().face(face));
        face.is_none_or(|face| face.playing_card.is_some())
    };
    let is_in_grid = from == to && layout(view, to) == Layout::Grid;
    let gap = match cards.iter().all(is_sign) {
        _ if is_in_grid => "  ".into(),
        true => " ".into(),
        false => describer.say(phrases::value::COMMA),
    };
    for (count, &(card, index)) in cards.iter().enumerate() {
        add_words(&mut report, if count == 0 { "" } else { &gap });
        if let Some(position) = events[index].position.filter(|_| is_in_grid) {
            add_words(&mut report, &format!("{}) ", position + 1));
        }
        let mut value = describer.value(Value::Card(card));
        // The heading has said where a hidden card is.
        if card.remembered.is_none() {
            value.text = "??".into();
        }
        report.text += &value.text;
        report.parts.push(Part::Value(report.values.len()));
        report.arguments.push(value.plain());
        report.values.push(value);
    }
    Some(report)
}

/// A report that says only what happened, and not yet to which cards.
fn heading(describer: Describer<'_>, way: Way) -> Text {
    let (start, end) = way.places();
    let from = describer.words(Value::Place(start));
    let to = match way {
        Way::Moved(..) if start.seat == end.seat => describer.zone_name(end).into(),
        _ => describer.words(Value::Place(end)),
    };
    let phrase: Filled<'_> = match way {
        Way::Moved(..) => news::moved(&from, &to),
        Way::Buried(.., Some(above)) => news::buried_at(&from, &to, above + 1),
        Way::Buried(..) => news::buried(&from, &to),
        Way::TurnedUp(_) => news::turned_up(&to),
        Way::TurnedDown(_) => news::turned_down(&to),
        Way::Shown(_) => news::shown(&to),
        Way::Removed(_) => news::removed(&to),
    };
    let text = describer.say(phrase);
    Text {
        key: phrase.phrase().key().into(),
        parts: Vec::from([Part::Words(text.clone())]),
        text,
        arguments: Vec::new(),
        values: Vec::new(),
    }
}

fn add_words(report: &mut Text, words: &str) {
    if !words.is_empty() {
        report.text += words;
        report.parts.push(Part::Words(words.into()));
    }
}
