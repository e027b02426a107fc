//! Poker hand values: the best five cards of a hand, with jokers wild.
//!
//! ```
//! use fuda_core::{PlayingCard, poker};
//!
//! // K♠ K♥ 9♦ 5♣ 2♠
//! let cards = [48, 49, 34, 19, 4].map(PlayingCard::from_number);
//! let value = poker::value(cards);
//! assert_eq!(value.category(), poker::Category::Pair);
//! assert_eq!(value.to_string(), "pair of kings");
//! assert_eq!(i32::from(value), 0x1D9520);
//! ```

#[cfg(feature = "fast-poker")]
mod fast;
mod hand_value;
#[cfg(feature = "fast-poker")]
mod hash;
mod tally;

use heapless::Vec;

#[cfg(feature = "fast-poker")]
pub use fast::value_of_seven;
pub use hand_value::{Category, HandValue};

use crate::{List, PlayingCard, Suit};
use tally::Tally;

/// The value of the best five of `cards`, of which there may be any number.
///
/// A joker stands for any card, except one that its flush already holds. Fewer than five cards
/// make no straight or flush, and a missing kicker loses to any other. A card that comes twice, from
/// two packs, counts twice in a pair or larger group but once in a flush.
pub fn value(cards: impl IntoIterator<Item = PlayingCard>) -> HandValue {
    let mut tally = Tally::default();
    for card in cards {
        tally.add(card.number());
    }
    HandValue(tally.value())
}

/// The cards that make the [`value`] of `cards`, most significant first.
pub fn best_five(cards: &[PlayingCard]) -> List<PlayingCard, 5> {
    let value = value(cards.iter().copied());
    let suited = matches!(value.category(), Category::Flush | Category::StraightFlush);
    Suit::ALL
        .into_iter()
        .find_map(|suit| pick(cards, value, suited.then_some(suit)))
        .map_or_else(List::default, List)
}

/// Finds a card, or else a joker, for each rank of `value`.
fn pick(
    cards: &[PlayingCard],
    value: HandValue,
    suit: Option<Suit>,
) -> Option<Vec<PlayingCard, 5>> {
    let mut picked = Vec::new();
    for rank in value.card_ranks() {
        let rank = if rank == tally::ACE { 1 } else { rank };
        let count = |list: &[PlayingCard], card| list.iter().filter(|&&it| it == card).count();
        let card = Suit::ALL
            .into_iter()
            .filter(|&candidate| suit.is_none_or(|suit| suit == candidate))
            .filter_map(|candidate| PlayingCard::new(candidate, rank))
            .chain([PlayingCard::JOKER])
            .find(|&card| count(&picked, card) < count(cards, card))?;
        picked.push(card).ok()?;
    }
    Some(picked)
}
