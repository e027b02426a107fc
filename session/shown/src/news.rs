//! Which events are worth a line in a log.

use fuda_core::pack::Layout;
use fuda_core::{Card, Event, Place, Text, View};

use crate::layout;

/// An event that a player would want to be told of.
#[derive(Clone, Copy, Debug)]
pub enum News<'a> {
    /// The game said something.
    Said(Text<'a>),
    /// A card came from this other place.
    Moved(Card, Place),
    /// A card was turned face up.
    TurnedUp(Card),
    /// A card was turned face down.
    TurnedDown(Card),
    /// The viewer was shown a card.
    Shown(Card),
    /// A card left the game.
    Removed(Card),
}

/// The view's current event, if it is news. The table itself tells of the rest: cards that are
/// made, changed, shuffled or rearranged, those that turn back in a grid or a hand, entries and scores.
pub fn news(view: View<'_>) -> Option<News<'_>> {
    match view.event()? {
        Event::Said(text) => Some(News::Said(text)),
        Event::Moved { card, from, .. } if from != card.place => Some(News::Moved(card, from)),
        Event::Turned(card) if card.face_up => Some(News::TurnedUp(card)),
        Event::Turned(card) if !matches!(layout(view, card.place), Layout::Grid | Layout::Hand) => {
            Some(News::TurnedDown(card))
        }
        Event::Shown(card) if card.face.is_some() => Some(News::Shown(card)),
        Event::Destroyed(card) => Some(News::Removed(card)),
        _ => None,
    }
}
