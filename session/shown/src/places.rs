//! Which places are shown, in what order, and how each is drawn.

use fuda_core::pack::Layout;
use fuda_core::{Handle, Place, PromptKind, Seat, View};

use crate::is_in_play;

/// The most card backs that are drawn one by one, outside a grid.
const MOST_BACKS: usize = 7;

/// How a place is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drawing {
    /// It has no cards, and is still shown: a player needs to know that it is there.
    Empty,
    /// As the number of its cards, since there is nothing more to see.
    Count,
    /// As its top card and the number of its cards.
    Top,
    /// Card by card, side by side.
    Spread,
    /// Card by card, in rows and columns.
    Grid,
}

/// How the cards of a place lie.
pub fn layout(view: View<'_>, place: Place) -> Layout {
    let zone = view.rules().zone(place.zone);
    zone.map_or(Layout::Row, |zone| zone.layout)
}

/// The viewer's hand, if the game has hands.
pub fn hand(view: View<'_>) -> Option<Place> {
    let is_own = |place: Place| place.seat.is_none() || place.seat == view.seat();
    view.places()
        .find(|&place| is_own(place) && layout(view, place) == Layout::Hand)
}

/// The places that are shown, from far to near as at a real table: the other seats' in turn order,
/// the shared ones, and the viewer's own. Each seat's hands come after its other places. Only an
/// empty place of a module that is off is left out.
pub fn places(view: View<'_>) -> impl Iterator<Item = Place> + Clone {
    let (seats, viewer) = (view.seats(), view.seat());
    let first = viewer.map_or(0, |seat| seat + 1);
    let others = (first..viewer.unwrap_or(0) + seats).map(move |seat| Some(seat % seats));
    let owners = others.chain([None]).chain(viewer.map(Some));
    owners.flat_map(move |owner| places_of(view, owner))
}

/// Those of the [`places`] that are one seat's, or with `None` the shared ones.
pub fn places_of(view: View<'_>, owner: Option<Seat>) -> impl Iterator<Item = Place> + Clone {
    let is_shown = move |place: &Place| {
        let zone = view.rules().zone(place.zone);
        zone.is_some_and(|zone| is_in_play(view, zone.label)) || view.cards(*place).len() > 0
    };
    let members = move |is_hand| {
        view.places().filter(move |&place| {
            place.seat == owner && (layout(view, place) == Layout::Hand) == is_hand
        })
    };
    [false, true].into_iter().flat_map(members).filter(is_shown)
}

/// How a place is drawn now. Backs that the viewer is asked to pick among are laid out.
pub fn drawing(view: View<'_>, place: Place) -> Drawing {
    let mut cards = view.cards(place);
    let count = cards.len();
    match layout(view, place) {
        _ if count == 0 => Drawing::Empty,
        Layout::Grid => Drawing::Grid,
        Layout::Deck | Layout::Pile => match cards.last().and_then(|top| top.face) {
            Some(_) => Drawing::Top,
            None => Drawing::Count,
        },
        Layout::Row if count <= MOST_BACKS => Drawing::Spread,
        _ if has_card_on_offer(view, place) => Drawing::Spread,
        Layout::Hand if is_all_backs(view, place) => Drawing::Count,
        _ if cards.any(|card| card.face.is_some()) => Drawing::Spread,
        _ => Drawing::Count,
    }
}

fn has_card_on_offer(view: View<'_>, place: Place) -> bool {
    match view.prompt().map(|prompt| prompt.kind()) {
        Some(PromptKind::Cards { mut from, .. } | PromptKind::Order(mut from)) => {
            from.any(|card| card.place == place)
        }
        _ => false,
    }
}

/// To list a hidden hand is slow, and the handles of its backs only count them.
fn is_all_backs(view: View<'_>, hand: Place) -> bool {
    let mut cards = view.cards(hand);
    let first = cards.next().filter(|card| card.face.is_none());
    first.is_some_and(|back| cards.contains(Handle(back.handle.0 + cards.len() as u32)))
}
