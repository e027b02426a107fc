//! Where in its places an event's card lay and lies, for a host that keeps its own copy of them.
//!
//! An event holds only the true positions. A view that lists a place in another order works its own
//! out from the cards that lie there now, so it tells nothing that the lists do not.

use super::cards::Order;
use crate::state::events::POSITION_SHIFT;
use crate::{Card, Event, Place, View};

/// An event's card as [`View::cards`] lists it, counting from 0.
///
/// To follow an event in a copy of the lists, take the card out by the handle that it had, and put
/// it in at `landed`; a back goes after the last back of its hand. List again what is `rearranged`,
/// as soon as the view is not [ahead](View::is_ahead).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Positions {
    /// Where it was just before. A back has no position, nor has a card that is being made.
    pub left: Option<usize>,
    /// Where it is just after. A back has no position, nor has a card that is destroyed.
    pub landed: Option<usize>,
    /// The places whose other cards may have changed their order: by a shuffle, or as a sorted zone
    /// gains its first unseen card or loses its last. While the view is ahead, any sorted zone or
    /// other seat's hand that the card has touched is among them, and has no position.
    pub rearranged: [Option<Place>; 2],
}

/// The card on one side of its event.
struct Side {
    place: Place,
    /// The true position, if the event has it.
    position: Option<usize>,
    face: u16,
    handle: u32,
    is_seen: bool,
}

impl View<'_> {
    /// Where the card of the current [event](Self::event) was and is, as far as this view may know.
    pub fn positions(&self) -> Positions {
        let mut positions = Positions::default();
        let Some(event) = self.event() else {
            return positions;
        };
        if let Event::Shuffled(place) = event {
            positions.rearranged[0] = Some(place);
        }
        let Some([before, after]) = event.card().and_then(|card| self.sides(event, card)) else {
            return positions;
        };
        let (was, is) = (
            !matches!(event, Event::Added(_)),
            !matches!(event, Event::Destroyed(_)),
        );
        // While the card is in another place, or in none, it hides nothing in this one.
        let stays = was && is && before.place == after.place;
        if was {
            (positions.left, positions.rearranged[0]) =
                self.locate(&before, !stays || after.is_seen);
        }
        if is {
            let rearranged;
            (positions.landed, rearranged) = self.locate(&after, !stays || before.is_seen);
            positions.rearranged[1] = rearranged.filter(|_| !stays);
        }
        positions
    }

    fn sides(&self, event: Event<'_>, card: Card) -> Option<[Side; 2]> {
        let &[_, _, face, saw, know, old_face, ..] = self.block.current_event()? else {
            return None;
        };
        let position = |word: i32| (word as u32 as usize >> POSITION_SHIFT).checked_sub(1);
        let [old, new] = self.event_handles().unwrap_or([card.handle; 2]);
        let before = Side {
            place: match event {
                Event::Moved { from, .. } => from,
                _ => card.place,
            },
            position: position(saw),
            face: match event {
                Event::Changed(_) => old_face as u16,
                _ => face as u16,
            },
            handle: old.0,
            is_seen: self.is_among(saw),
        };
        let after = Side {
            place: card.place,
            position: position(know),
            face: face as u16,
            handle: new.0,
            is_seen: card.face_up || self.is_among(face >> 16 & 0xFFFF),
        };
        Some([before, after])
    }

    /// The card's position on one side of the event, and its place if that has another order on
    /// the other side, where the card is `otherwise_seen` or not.
    fn locate(&self, side: &Side, otherwise_seen: bool) -> (Option<usize>, Option<Place>) {
        let (view, block) = (*self, self.block);
        let Some((place, position)) = block.rules.place_number(side.place).zip(side.position)
        else {
            return (None, Some(side.place));
        };
        let is_plain = |sees_all| Order::of(view, place, || sees_all) == Order::default();
        if is_plain(true) && is_plain(false) {
            return (Some(position), None);
        }
        if self.is_ahead() {
            return (None, Some(side.place));
        }
        let (own, cards) = (block.event_card(), block.cards_in(place).iter());
        let others = (cards.map(|&slot| usize::from(slot))).filter(|&slot| Some(slot) != own);
        let sees_others = others.clone().all(|slot| view.sees(slot));
        let [order, otherwise] = [side.is_seen, otherwise_seen]
            .map(|is_seen| Order::of(view, place, || is_seen && sees_others));
        let rearranged = order != otherwise && others.clone().count() > 1;
        let listed = (side.is_seen || !block.is_hand(place)).then(|| {
            let key = order.key(view, side.face, side.handle, position);
            let keys = (others.enumerate()).map(|(at, slot)| order.key_of(view, slot, at));
            keys.filter(|&other| other < key).count()
        });
        (listed, rearranged.then_some(side.place))
    }
}
