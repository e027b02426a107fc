//! Gives a seat's events their lines in a log.
//!
//! [`fuda_shown::news`] says which events are worth telling at all. But a game has words of its own,
//! and "Ann plays 3♠" must not be followed by "Ann's hand → trick: 3♠". So nothing is worded until
//! the game comes to rest. Until then each event is a *draft*, and cards that went the same way
//! share one. Then [`told`] takes out the cards that the game's messages have told of, and
//! [`wording`] puts what is left on the first event of each draft.

mod told;
mod wording;

use alloc::vec;
use alloc::vec::Vec;

use fuda_core::pack::Layout;
use fuda_core::{Card, Event, Place, View};
use fuda_shown::{News, layout};

use crate::describe::Describer;
use crate::protocol;
use told::Mentions;

/// What happened to some cards.
#[derive(Clone, Copy, PartialEq)]
enum Way {
    Moved(Place, Place),
    /// Moved, and then slid in under so many cards, if the seat saw where.
    Buried(Place, Place, Option<usize>),
    TurnedUp(Place),
    TurnedDown(Place),
    Shown(Place),
    Removed(Place),
}

impl Way {
    /// From where, and to where.
    fn places(self) -> (Place, Place) {
        match self {
            Self::Moved(from, to) | Self::Buried(from, to, _) => (from, to),
            Self::TurnedUp(it) | Self::TurnedDown(it) | Self::Shown(it) | Self::Removed(it) => {
                (it, it)
            }
        }
    }
}

/// A card, and the position of its event among those that wait to be sent.
type Noted = (Card, usize);

enum Draft {
    Said(Mentions),
    Cards(Way, Vec<Noted>),
}

impl Draft {
    fn is_move_to(&self, place: Place) -> bool {
        matches!(self, Self::Cards(Way::Moved(_, to), _) if *to == place)
    }
}

/// One seat's news since the game last came to rest.
#[derive(Default)]
pub struct Drafts {
    drafts: Vec<Draft>,
    /// Whether a shared zone has been shuffled. The table shows the result of the deal that follows.
    is_dealing: bool,
}

impl Drafts {
    /// Takes note of the view's current event, which will be sent at position `index`.
    pub fn hear(&mut self, view: View<'_>, index: usize) {
        let (way, card) = match fuda_shown::news(view) {
            None => return self.hear_of_order(view),
            Some(News::Said(text)) => return self.drafts.push(Draft::Said(Mentions::of(text))),
            Some(News::Moved(..)) if self.is_dealing => return,
            Some(News::Moved(card, from)) => {
                let origin = self.passed_through(view, from, card).unwrap_or(from);
                (Way::Moved(origin, card.place), card)
            }
            Some(News::TurnedUp(card)) => (Way::TurnedUp(card.place), card),
            Some(News::TurnedDown(card)) => (Way::TurnedDown(card.place), card),
            Some(News::Shown(card)) => (Way::Shown(card.place), card),
            Some(News::Removed(card)) => (Way::Removed(card.place), card),
        };
        // Cards that are dealt round the table come in turn, and are told hand by hand.
        for draft in self.drafts.iter_mut().rev() {
            match draft {
                Draft::Cards(same, cards) if *same == way => return cards.push((card, index)),
                Draft::Cards(_, cards) if cards.iter().all(|it| it.0.handle != card.handle) => {}
                _ => break,
            }
        }
        self.drafts.push(Draft::Cards(way, vec![(card, index)]));
    }

    /// A change of order within a place is no news itself, but bears on that of the moves around it.
    fn hear_of_order(&mut self, view: View<'_>) {
        match view.event() {
            Some(Event::Moved { card, from, .. }) if layout(view, from) != Layout::Hand => {
                let above = view.cards(from).skip_while(|it| it.handle != card.handle);
                self.bury(from, Some(card), Some(above.skip(1).count()));
            }
            Some(Event::Shuffled(place)) if layout(view, place) != Layout::Hand => {
                let has_buried = self.bury(place, None, None);
                if !has_buried && place.seat.is_none() {
                    self.is_dealing = true;
                    self.drafts.retain(|draft| !draft.is_move_to(place));
                }
            }
            _ => {}
        }
    }

    /// If a card has only lain face down before a seat on its way to that seat's hand, takes back
    /// the news of its coming there, and gives where it came from.
    fn passed_through(&mut self, view: View<'_>, stop: Place, card: Card) -> Option<Place> {
        let is_hand = |place| layout(view, place) == Layout::Hand;
        if stop.seat != card.place.seat || is_hand(stop) || !is_hand(card.place) {
            return None;
        }
        let drafts = self.drafts.iter_mut().rev();
        let mut moves = drafts.map_while(|draft| match draft {
            Draft::Cards(Way::Moved(from, to), cards) => Some((*from, *to, cards)),
            _ => None,
        });
        let is_it = |(it, _): &Noted| it.handle == card.handle && !it.face_up;
        moves.find_map(|(from, to, cards)| {
            let position = cards.iter().position(is_it);
            cards.remove(position.filter(|_| to == stop && from != card.place)?);
            Some(from)
        })
    }

    /// Whether just one card has come to `place`, last of all, and is the `slid` one, or if that is
    /// unknown a seat's. Its news then says where in the place it went.
    fn bury(&mut self, place: Place, slid: Option<Card>, depth: Option<usize>) -> bool {
        let arrivals = self.drafts.iter().filter(|it| it.is_move_to(place)).count();
        let last = self.drafts.last_mut().filter(|it| it.is_move_to(place));
        let Some(Draft::Cards(way, cards)) = last.filter(|_| arrivals == 1) else {
            return false;
        };
        let from = way.places().0;
        let is_buried = match cards[..] {
            [(card, _)] => slid.map_or(from.seat.is_some(), |it| it.handle == card.handle),
            _ => false,
        };
        if is_buried {
            *way = Way::Buried(from, place, depth);
        }
        is_buried
    }

    /// Words the news of the `events` that it has heard of.
    pub fn publish(mut self, describer: Describer<'_>, events: &mut [protocol::Event]) {
        told::drop_told(describer.view, &mut self.drafts);
        for event in events.iter_mut() {
            event.news = wording::of_message(describer, &event.change);
        }
        for draft in &self.drafts {
            if let Draft::Cards(way, cards) = draft
                && let Some(report) = wording::of_cards(describer, *way, cards, events)
            {
                let first = &mut events[cards[0].1];
                (first.news, first.report) = (Some(report.text.clone()), Some(report));
            }
        }
    }
}
