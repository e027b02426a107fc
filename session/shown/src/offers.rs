//! The order in which choices are listed.
//!
//! Rules offer cards in the order in which they came to the hand, and the player sees the hand
//! sorted. So each unbroken run of choices about cards in hand is put in the hand's order, single
//! cards before sets. Every other choice stays where the game put it.

use fuda_core::pack::Layout;
use fuda_core::{Card, Choice, Handle, Value, View};

use crate::layout;

/// Choices about cards further into the viewer's hands than this keep the game's order.
const MOST_CARDS: usize = 64;
/// How many of a set's cards decide its place. Sets that agree in them keep the game's order.
const COMPARED: usize = 7;

/// Where a choice is listed: the lowest first. No two choices of a prompt have the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    /// The index of the choice that starts its run.
    run: u32,
    /// How many cards it has, and then their positions in the hand.
    cards: [u8; 1 + COMPARED],
    index: u32,
}

impl Rank {
    /// The choice's [index](Choice::index).
    pub fn index(self) -> u32 {
        self.index
    }
}

/// Ranks the choices of one prompt, which it must be given in the prompt's own order.
pub struct OfferOrder {
    hand: heapless::Vec<Handle, MOST_CARDS>,
    run: Option<u32>,
}

impl OfferOrder {
    /// For the choices of this view's seat.
    pub fn new(view: View<'_>) -> Self {
        let own = view
            .places()
            .filter(|it| it.seat.is_none() || it.seat == view.seat());
        let hands = own.filter(|&place| layout(view, place) == Layout::Hand);
        let cards = hands.flat_map(|place| view.cards(place));
        Self {
            hand: cards.map(|card| card.handle).take(MOST_CARDS).collect(),
            run: None,
        }
    }

    /// The rank of the next choice.
    pub fn rank(&mut self, choice: &Choice<'_>) -> Rank {
        let first_cards = choice.text.arguments().find_map(|value| match value {
            Value::Card(card) => Some(self.positions(&mut [card].into_iter())),
            Value::Cards(mut cards) => Some(self.positions(&mut cards)),
            _ => None,
        });
        let (cards, index) = (first_cards.flatten(), choice.index);
        self.run = cards.map(|_| self.run.unwrap_or(index));
        Rank {
            run: self.run.unwrap_or(index),
            cards: cards.unwrap_or_default(),
            index,
        }
    }

    /// `None` unless there are cards, and all are in hand.
    fn positions(&self, cards: &mut dyn Iterator<Item = Card>) -> Option<[u8; 1 + COMPARED]> {
        let mut key = [0; 1 + COMPARED];
        let [count, positions @ ..] = &mut key;
        for card in cards {
            let position = self.hand.iter().position(|&it| it == card.handle)?;
            if let Some(slot) = positions.get_mut(usize::from(*count)) {
                *slot = position as u8;
            }
            *count += 1;
        }
        (*count > 0).then_some(key)
    }
}
