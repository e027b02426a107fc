//! The cards of a hand history, gathered before it is played so that the deck can be stacked.

use fuda_core::poker::{self, HandValue};
use fuda_core::{PlayingCard, Seat};

use super::action::Cards;
use super::{ActionKind, Hand};
use crate::error::{Context, Result, ensure};

pub struct Deal {
    holes: Vec<Cards>,
    board: Cards,
}

impl Deal {
    pub fn of(hand: &Hand) -> Result<Self> {
        let mut deal = Self {
            holes: vec![Vec::new(); hand.stacks.len()],
            board: Vec::new(),
        };
        for action in &hand.actions {
            deal.add(&action.kind).with_context(|| action.to_string())?;
        }
        Ok(deal)
    }

    fn add(&mut self, kind: &ActionKind) -> Result<()> {
        match kind {
            ActionKind::Deal(seat, cards) => {
                let hole = &mut self.holes[usize::from(*seat)];
                hole.extend(cards);
                ensure!(hole.len() <= 2, "a player gets two cards");
            }
            ActionKind::Board(cards) => {
                self.board.extend(cards);
                ensure!(self.board.len() <= 5, "the board has five cards");
            }
            ActionKind::Show(seat, cards) => {
                let hole = &mut self.holes[usize::from(*seat)];
                for &card in cards.iter().filter(|card| card.is_some()) {
                    if !hole.contains(&card) {
                        let unknown = hole.iter_mut().find(|it| it.is_none());
                        *unknown.context("those are not the cards that were dealt")? = card;
                    }
                }
            }
            _ => return Ok(()),
        }
        let mut seen = Vec::new();
        for card in self.known() {
            ensure!(!seen.contains(&card), "{card} is dealt twice");
            seen.push(card);
        }
        Ok(())
    }

    fn known(&self) -> impl Iterator<Item = PlayingCard> {
        let cards = self.holes.iter().flatten().chain(&self.board);
        cards.flatten().copied()
    }

    /// The value of a seat's hand, if its cards and the board are known.
    pub fn value(&self, seat: Seat) -> Option<HandValue> {
        let cards = self.holes[usize::from(seat)].iter().chain(&self.board);
        let cards = Vec::from_iter(cards.flatten().copied());
        (cards.len() == 7).then(|| poker::value(cards))
    }

    /// The top of the deck, as the pack deals it. Spare cards stand in for the unknown ones.
    pub fn deck(&self) -> Vec<PlayingCard> {
        let mut spare = (0..52)
            .map(PlayingCard::from_number)
            .filter(|&card| self.known().all(|known| known != card));
        let groups = self.holes.iter().map(|hole| (hole, 2));
        let places = groups
            .chain([(&self.board, 5)])
            .flat_map(|(cards, size)| (0..size).map(|index| *cards.get(index)?));
        places
            .filter_map(|card| card.or_else(|| spare.next()))
            .collect()
    }
}
