//! Finds the changes that the game's own messages have told of.

use alloc::vec;
use alloc::vec::Vec;

use fuda_core::pack::Layout;
use fuda_core::{Card, Face, Handle, Place, Text, Value, View};
use fuda_shown::layout;

use super::{Draft, Way};

/// What a message speaks of.
#[derive(Default)]
pub struct Mentions {
    /// Its cards, and the faces that it gives with no card.
    cards: Vec<(Option<Card>, Option<Face>)>,
    /// Its seats, a bit for each.
    seats: u16,
}

impl Mentions {
    pub fn of(text: Text<'_>) -> Self {
        let mut mentions = Self::default();
        mentions.add(Value::Text(text));
        mentions
    }

    fn add(&mut self, value: Value<'_>) {
        match value {
            Value::Seat(seat) => self.seats |= 1 << seat,
            Value::Seats(seats) => self.seats |= seats,
            Value::Card(card) => self.cards.push((Some(card), card.remembered)),
            Value::Cards(cards) => cards.for_each(|card| self.add(Value::Card(card))),
            Value::Face(face) => self.cards.push((None, Some(face))),
            Value::Record(items) | Value::List(items) | Value::Map(items) => {
                items.for_each(|item| self.add(item))
            }
            Value::Text(text) => text.arguments().for_each(|item| self.add(item)),
            _ => {}
        }
    }

    /// Whether it says which card this is, as far as the seat knows. The card has entered or left
    /// `hands`, whose backs all look alike and have handles of their own.
    fn names(&mut self, card: Card, hands: &[Place], use_up: bool) -> bool {
        let is_it = |named: Card| {
            named.handle == card.handle || named.face.is_none() && hands.contains(&named.place)
        };
        let mut mentions = self.cards.iter();
        let position =
            mentions.position(|&(named, face)| face == card.remembered && named.is_none_or(is_it));
        if let Some(position) = position.filter(|_| use_up) {
            self.cards.remove(position);
        }
        position.is_some()
    }
}

/// A message tells of the changes just before it, or failing that of those just after.
pub fn drop_told(view: View<'_>, drafts: &mut [Draft]) {
    drop_next(view, drafts.iter_mut().rev(), true);
    drop_next(view, drafts.iter_mut(), false);
}

/// Drops the changes that each message tells of, from those that `drafts` gives next after it.
fn drop_next<'d>(view: View<'_>, drafts: impl Iterator<Item = &'d mut Draft>, is_report: bool) {
    let mut message = None;
    // "Player 2 plays this" tells how the card left their hand, but not how it came there.
    let mut played: Vec<Handle> = Vec::new();
    for draft in drafts {
        match (draft, &mut message) {
            (Draft::Said(mentions), _) => {
                message = Some(mentions);
                played.clear();
            }
            // No message is taken to tell how deep a card went.
            (Draft::Cards(Way::Buried(.., Some(_)), _), _) | (_, None) => {}
            (Draft::Cards(way, cards), Some(said)) => {
                let (from, to) = way.places();
                let mut hands = vec![from, to];
                hands.retain(|&place| layout(view, place) == Layout::Hand);
                let seats = [from.seat, to.seat].into_iter().flatten();
                let seats: u16 = seats.fold(0, |set, seat| set | 1 << seat);
                // "Player 4 takes these" does not tell that Player 2 played one of them, and
                // "It targets this" does not tell that it was then destroyed.
                let is_theirs = said.seats & seats != 0;
                if is_theirs || seats == 0 || is_report && said.seats == 0 {
                    // A mention covers a card's way as far as a seat's zone, and no further.
                    let has_arrived = from != to && to.seat.is_some();
                    let has_left = is_report && from != to && from.seat.is_some();
                    cards.retain(|&(card, _)| {
                        let is_earlier = from != to && played.contains(&card.handle);
                        let is_told = !is_earlier && said.names(card, &hands, has_arrived);
                        played.extend((is_told && has_left).then_some(card.handle));
                        !is_told
                    });
                }
                // "Player 3 folds" and "Player 3 gives Player 4 a card" need nothing added.
                let is_put_away = to.seat.is_none()
                    && layout(view, to) != Layout::Grid
                    && cards.iter().all(|(card, _)| !card.face_up);
                let is_given = from.seat != to.seat
                    && from.seat.and(to.seat).is_some()
                    && said.seats & seats == seats
                    && cards.iter().all(|(card, _)| card.face.is_none());
                if from != to && is_theirs && (is_put_away || is_given) {
                    cards.clear();
                }
            }
        }
    }
}
