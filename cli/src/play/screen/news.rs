//! Tells a watcher what has happened. The game's own words come first: a card's move is told
//! only where they leave it out.

use fuda_core::pack::Layout;
use fuda_core::phrases::terminal as phrase;
use fuda_core::{Card, Event, Handle, Place};

use super::{Ink, Mentions, Pen, board, flow};

/// How many of the latest pieces of news a watcher is sure to get. A game that loops can make
/// millions.
const MOST_ITEMS: usize = 5_000;

/// One piece of news.
#[derive(Clone, PartialEq)]
pub enum Item {
    Lines(Vec<String>),
    /// A grid as it was before cards that had just been turned up were turned back.
    Glimpse(Vec<String>),
}

#[derive(Clone, Copy, PartialEq)]
enum Change {
    Moved(Place, Place),
    /// Moved, and then slid in under so many cards, if the watcher saw where.
    Buried(Place, Place, Option<usize>),
    TurnedUp(Place),
    Shown(Place),
}

impl Change {
    /// From where, and to where.
    fn places(self) -> (Place, Place) {
        match self {
            Self::Moved(from, to) | Self::Buried(from, to, _) => (from, to),
            Self::TurnedUp(place) | Self::Shown(place) => (place, place),
        }
    }
}

enum Draft {
    Said(Vec<String>, Mentions),
    Cards(Change, Vec<Card>),
    /// Cards of a grid, and the grid with them still up if the watcher has not seen that.
    TurnedBack(Vec<Card>, Option<Vec<String>>),
}

/// The news for one watcher since they last looked.
#[derive(Default)]
pub struct News {
    items: Vec<Item>,
    /// What has happened since the last answer, when it is not yet known what the game will say.
    drafts: Vec<Draft>,
    /// Whether a shared zone has been shuffled since then. The table shows the result of the deal.
    is_dealing: bool,
    /// The cards that have been turned up since the last answer.
    unseen: Vec<Handle>,
    /// How many events the drafts are of.
    events: usize,
}

impl News {
    /// Takes note of the view's current event.
    pub fn hear(&mut self, pen: Pen<'_>) {
        self.count_event(pen);
        let layout = |card: Card| pen.zone(card.place).layout;
        match pen.view.event() {
            Some(Event::Said(text)) => {
                let lines = flow::prose("", &pen.text(text), pen.style.columns);
                self.drafts.push(Draft::Said(lines, Mentions::of(text)));
            }
            Some(Event::Moved { card, from, .. }) if from != card.place && !self.is_dealing => {
                let origin = self.passed_through(pen, from, card).unwrap_or(from);
                self.change(Change::Moved(origin, card.place), card);
            }
            Some(Event::Moved { card, from, .. }) if layout(card) != Layout::Hand => {
                let cards = pen.view.cards(from);
                let above = cards.skip_while(|it| it.handle != card.handle).skip(1);
                self.bury(from, Some(card), Some(above.count()));
            }
            Some(Event::Turned(card)) if card.face_up => {
                self.change(Change::TurnedUp(card.place), card);
                self.unseen.push(card.handle);
            }
            Some(Event::Turned(card)) if layout(card) == Layout::Grid => self.glimpse(pen, card),
            Some(Event::Shown(card)) if card.face.is_some() => {
                self.change(Change::Shown(card.place), card)
            }
            Some(Event::Shuffled(place)) => {
                let is_hand = pen.zone(place).layout == Layout::Hand;
                if is_hand || self.bury(place, None, None) || place.seat.is_some() {
                    return;
                }
                self.is_dealing = true;
                let is_gathering = |it: &Draft| matches!(it, Draft::Cards(Change::Moved(_, to), _) if *to == place);
                self.drafts.retain(|draft| !is_gathering(draft));
            }
            _ => {}
        }
    }

    pub fn tell(&mut self, pen: Pen<'_>, line: String) {
        self.count_event(pen);
        self.drafts
            .push(Draft::Said(vec![line], Mentions::default()));
    }

    fn count_event(&mut self, pen: Pen<'_>) {
        if self.events == MOST_ITEMS {
            self.settle(pen);
        }
        self.events += 1;
    }

    fn change(&mut self, change: Change, card: Card) {
        // Cards that are dealt round the table come in turn, and are told hand by hand.
        for draft in self.drafts.iter_mut().rev() {
            match draft {
                Draft::Cards(same, cards) if *same == change => return cards.push(card),
                Draft::Cards(_, cards) if cards.iter().all(|it| it.handle != card.handle) => {}
                _ => break,
            }
        }
        self.drafts.push(Draft::Cards(change, vec![card]));
    }

    /// If a card has only lain face down before a seat on its way to that seat's hand, takes back
    /// the news of its coming there, and gives where it came from.
    fn passed_through(&mut self, pen: Pen<'_>, stop: Place, card: Card) -> Option<Place> {
        let is_hand = |place| pen.zone(place).layout == Layout::Hand;
        if stop.seat != card.place.seat || is_hand(stop) || !is_hand(card.place) {
            return None;
        }
        let drafts = self.drafts.iter_mut().rev();
        let mut moves = drafts.map_while(|draft| match draft {
            Draft::Cards(Change::Moved(from, to), cards) => Some((*from, *to, cards)),
            _ => None,
        });
        let is_it = |it: &Card| it.handle == card.handle && !it.face_up;
        moves.find_map(|(from, to, cards)| {
            let position = cards.iter().position(is_it);
            cards.remove(position.filter(|_| to == stop && from != card.place)?);
            Some(from)
        })
    }

    /// Whether just one card has come to `place`, last of all, and is the `slid` one, or if that is
    /// unknown a seat's. Its news then says where in the place it went.
    fn bury(&mut self, place: Place, slid: Option<Card>, depth: Option<usize>) -> bool {
        let has_come =
            |it: &&mut Draft| matches!(it, Draft::Cards(Change::Moved(_, to), _) if *to == place);
        let arrivals = self.drafts.iter_mut().filter(has_come).count();
        match self.drafts.last_mut().filter(has_come) {
            Some(Draft::Cards(change, cards))
                if (arrivals, cards.len()) == (1, 1)
                    && slid.map_or(change.places().0.seat.is_some(), |it| {
                        it.handle == cards[0].handle
                    }) =>
            {
                *change = Change::Buried(change.places().0, place, depth);
                true
            }
            _ => false,
        }
    }

    /// Cards that turn back together share one glimpse, which is drawn again for each.
    fn glimpse(&mut self, pen: Pen<'_>, card: Card) {
        let mut turned_back = match self
            .drafts
            .pop_if(|last| matches!(last, Draft::TurnedBack(..)))
        {
            Some(Draft::TurnedBack(earlier, _)) => earlier,
            _ => Vec::new(),
        };
        turned_back.push(card);
        let as_it_was = |mut card: Card| {
            if let Some(earlier) = turned_back.iter().find(|it| it.handle == card.handle) {
                (card.face, card.face_up) = (earlier.face, true);
            }
            card
        };
        let cards: Vec<Card> = pen.view.cards(card.place).map(as_it_was).collect();
        let number = |handle| Some(cards.iter().position(|card| card.handle == handle)? + 1);
        let is_news = turned_back
            .iter()
            .any(|card| self.unseen.contains(&card.handle));
        let lines = is_news.then(|| board::grid(pen, &cards, &number));
        self.drafts.push(Draft::TurnedBack(turned_back, lines));
    }

    /// Ends the news of one answer.
    pub fn settle(&mut self, pen: Pen<'_>) {
        // A message tells of the changes just before it, or failing that of those just after.
        drop_told(pen, self.drafts.iter_mut().rev(), true);
        drop_told(pen, self.drafts.iter_mut(), false);
        for draft in std::mem::take(&mut self.drafts) {
            let item = match draft {
                Draft::Said(lines, _) => Some(Item::Lines(lines)),
                Draft::TurnedBack(_, lines) => lines.map(Item::Glimpse),
                Draft::Cards(change, cards) => self.word(pen, change, &cards).map(Item::Lines),
            };
            self.items.extend(item);
        }
        if self.items.len() > 2 * MOST_ITEMS {
            let gap = pen.style.say(phrase::TOO_MUCH_NEWS);
            let earlier = ..self.items.len() - MOST_ITEMS;
            self.items.splice(earlier, [Item::Lines(vec![gap])]);
        }
        (self.is_dealing, self.events) = (false, 0);
        self.unseen.clear();
    }

    /// Takes out what the game has said since the last card moved, to close a game with.
    pub fn last_words(&mut self) -> Vec<String> {
        let mut words = Vec::new();
        for draft in self.drafts.iter_mut().rev() {
            let Draft::Said(lines, _) = draft else { break };
            words.splice(..0, std::mem::take(lines));
        }
        words
    }

    /// All the news.
    pub fn take(&mut self, pen: Pen<'_>) -> Vec<Item> {
        self.settle(pen);
        std::mem::take(&mut self.items)
    }

    fn word(&self, pen: Pen<'_>, change: Change, cards: &[Card]) -> Option<Vec<String>> {
        let style = pen.style;
        let (from, to) = change.places();
        let count = Some(cards.len()).filter(|&count| count > 0)?;
        let at_position = |card: &Card| {
            let position = pen.view.cards(to).position(|it| it.handle == card.handle)?;
            Some(format!("{}) {}", position + 1, pen.card(*card)))
        };
        let what = match cards.iter().any(|card| card.remembered.is_some()) {
            true if from == to && pen.zone(to).layout == Layout::Grid => {
                Vec::from_iter(cards.iter().filter_map(at_position)).join("  ")
            }
            true => pen.cards(cards.iter().copied()),
            false => style.say(phrase::cards(count)),
        };
        let how = match change {
            // The table shows the result of clearing shared cards away.
            Change::Moved(from, to) if from.seat.is_none() && to.seat.is_none() => {
                let is_stack = matches!(pen.zone(to).layout, Layout::Deck | Layout::Pile);
                let is_news = pen.zone(from).layout == Layout::Deck && cards[0].face.is_some();
                if is_stack && !is_news {
                    return None;
                }
                format!("{} → {}", pen.place(from), pen.place(to))
            }
            Change::Moved(from, to) if from.seat == to.seat => {
                format!(
                    "{} → {}",
                    pen.place(from),
                    pen.style.label(pen.zone(to).label)
                )
            }
            Change::Moved(from, to) => format!("{} → {}", pen.place(from), pen.place(to)),
            Change::Buried(from, to, depth) => {
                let (from, to) = (pen.place(from), pen.place(to));
                match depth.map(|above| above + 1) {
                    Some(nth) => style.say(phrase::buried_at(&from, &to, nth)),
                    None => style.say(phrase::buried(&from, &to)),
                }
            }
            Change::TurnedUp(place) => {
                let place = pen.place(place);
                style.say(phrase::turned_up(&place))
            }
            Change::Shown(place) => {
                let place = pen.place(place);
                style.say(phrase::shown(&place))
            }
        };
        let line = format!("{} {what}", pen.style.paint(Ink::Dim, &format!("{how}:")));
        Some(flow::prose("  ", &line, pen.style.columns))
    }
}

/// Drops the changes that each message tells of, from those that `drafts` gives next after it.
fn drop_told<'d>(pen: Pen<'_>, drafts: impl Iterator<Item = &'d mut Draft>, is_report: bool) {
    let mut message = None;
    // "Player 2 plays this" tells how the card left their hand, but not how it came there.
    let mut played: Vec<Handle> = Vec::new();
    for draft in drafts {
        match (draft, &mut message) {
            (Draft::Said(_, mentions), _) => {
                message = Some(mentions);
                played.clear();
            }
            // No message is taken to tell how deep a card went.
            (Draft::Cards(Change::Buried(.., Some(_)), _), _) => {}
            (Draft::Cards(change, cards), Some(said)) => {
                let (from, to) = change.places();
                let mut hands = vec![from, to];
                hands.retain(|&place| pen.zone(place).layout == Layout::Hand);
                let seats = [from.seat, to.seat].into_iter().flatten();
                let seats: u16 = seats.fold(0, |set, seat| set | 1 << seat);
                // "Player 4 takes these" does not tell that Player 2 played one of them, and
                // "It targets this" does not tell that it was then destroyed.
                let is_theirs = said.seats & seats != 0;
                if is_theirs || seats == 0 || is_report && said.seats == 0 {
                    // A mention covers a card's way as far as a seat's zone, and no further.
                    let has_arrived = from != to && to.seat.is_some();
                    let has_left = is_report && from != to && from.seat.is_some();
                    cards.retain(|&card| {
                        let is_earlier = from != to && played.contains(&card.handle);
                        let is_told = !is_earlier && said.names(card, &hands, has_arrived);
                        played.extend((is_told && has_left).then_some(card.handle));
                        !is_told
                    });
                }
                // "Player 3 folds" and "Player 3 gives Player 4 a card" need nothing added.
                let is_put_away = to.seat.is_none()
                    && pen.zone(to).layout != Layout::Grid
                    && cards.iter().all(|card| !card.face_up);
                let is_given = from.seat != to.seat
                    && from.seat.and(to.seat).is_some()
                    && said.seats & seats == seats
                    && cards.iter().all(|card| card.face.is_none());
                if from != to && is_theirs && (is_put_away || is_given) {
                    cards.clear();
                }
            }
            _ => {}
        }
    }
}
