//! A person at the table: which cards they see, and which they can follow.
//!
//! It goes by the all-seeing view and the manual. Of the engine's account of a seat it takes only
//! whom the rules have named as the audience of a message, a showing or a secret move. It need not remember
//! faces: two games are compared only while all that came before was the same.

use fuda_core::pack::Layout;
use fuda_core::{Card, Event, Place, Rules, Seat};

use super::Game;
use super::digest::digest;

/// What the witness has of one card.
#[derive(Clone, Copy, Default)]
pub struct Trace {
    /// What they call it while they can follow it. A back in a hidden hand has no mark.
    pub mark: Option<u32>,
    /// Whether they see its face now.
    pub is_seen: bool,
    /// Whether they have seen its face since it got its mark.
    pub is_known: bool,
    /// Whether they have lost track of it, and not seen its face since.
    pub is_lost: bool,
    /// Its handle in the all-seeing view, by which to know it once it is destroyed.
    handle: Option<fuda_core::Handle>,
}

#[derive(Clone)]
pub struct Witness {
    pub seat: Seat,
    /// By slot.
    pub cards: Vec<Trace>,
    marks: u32,
    /// Digests of the last event that was done to cards, and of the face that it showed.
    pub action: u64,
    pub face: u64,
}

impl Witness {
    pub fn new(game: &Game<'_>, seat: Seat) -> Self {
        let mut witness = Self {
            seat,
            cards: vec![Trace::default(); game.rules().card_capacity()],
            marks: 0,
            action: 0,
            face: 0,
        };
        let all = game.all_seeing_view();
        for (slot, card) in all.places().flat_map(|place| all.slots(place)) {
            witness.look(game.rules(), slot, card, false);
        }
        witness
    }

    pub fn owns(&self, rules: &Rules<'_>, place: Place) -> bool {
        place.seat == Some(self.seat) && rules.zone(place.zone).is_some_and(|it| it.owner_sees)
    }

    /// Whether the place is a hand whose face-down cards the witness does not see.
    fn is_hidden_hand(&self, rules: &Rules<'_>, place: Place) -> bool {
        let zone = rules.zone(place.zone);
        zone.is_some_and(|it| it.layout == Layout::Hand) && !self.owns(rules, place)
    }

    /// Whether they can tell the order of a place in which they can follow every card.
    pub fn sees_order(&self, rules: &Rules<'_>, place: Place) -> bool {
        !self.is_hidden_hand(rules, place) || rules.zone(place.zone).is_some_and(|it| it.face_up)
    }

    /// Takes in a card where it now lies.
    fn look(&mut self, rules: &Rules<'_>, slot: usize, card: Card, is_shown: bool) {
        let is_seen = is_shown || card.face_up || self.owns(rules, card.place);
        let is_back = !is_seen && self.is_hidden_hand(rules, card.place);
        let trace = &mut self.cards[slot];
        if is_back {
            trace.lose();
        } else if trace.mark.is_none() {
            self.marks += 1;
            trace.mark = Some(self.marks);
        }
        (trace.is_seen, trace.handle) = (is_seen, Some(card.handle));
        trace.is_known |= is_seen;
        trace.is_lost &= !is_seen;
    }

    /// Takes in the game's event.
    pub fn watch(&mut self, game: &Game<'_>) {
        let (rules, all) = (game.rules(), game.all_seeing_view());
        let sent = game.view(self.seat).event();
        // To those who are not to see where a card is slid in, its place is shuffled.
        let shuffle = sent.filter(|it| matches!(it, Event::Shuffled(_)));
        let Some(event) = shuffle.or(all.event()) else {
            return;
        };
        let kind = std::mem::discriminant(&event);
        let (card, route) = match (event, event.card()) {
            (Event::Moved { from, cause, .. }, Some(card)) => {
                (card, Some((from, cause.as_number())))
            }
            (_, Some(card)) => (card, None),
            (Event::Shuffled(place), _) => {
                for (slot, card) in all.slots(place) {
                    if !card.face_up && !self.owns(rules, place) {
                        self.cards[slot].lose();
                    }
                    self.look(rules, slot, card, false);
                }
                // Even in a hand, it shows where a card that is face up has come to lie.
                let facings = Vec::from_iter(
                    all.slots(place)
                        .map(|(slot, card)| self.cards[slot].mark.filter(|_| card.face_up)),
                );
                (self.action, self.face) = (digest((kind, place)), digest(facings));
                return;
            }
            _ => {
                (self.action, self.face) = (digest(kind), 0);
                return;
            }
        };
        let gone = || (self.cards.iter()).position(|it| it.handle == Some(card.handle));
        let Some(slot) = all.slot(card.handle).or_else(gone) else {
            return;
        };
        let before = self.cards[slot];
        match event {
            Event::Destroyed(_) => self.cards[slot] = Trace::default(),
            Event::Changed(_) => self.cards[slot].is_known = before.is_seen,
            Event::Shown(_) => {
                let is_for_me = matches!(sent, Some(Event::Shown(card)) if card.face.is_some());
                self.look(rules, slot, card, before.is_seen || is_for_me);
            }
            _ => self.look(rules, slot, card, false),
        }
        let face = (card.face).filter(|_| before.is_seen || self.cards[slot].is_seen);
        let shows = face.is_some();
        self.action = digest((kind, route, card.place, card.face_up, before.mark, shows));
        self.face = digest(face);
    }
}

impl Trace {
    fn lose(&mut self) {
        (self.mark, self.is_known, self.is_lost) = (None, false, true);
    }
}
