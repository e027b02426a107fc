//! Playing cards as people type them.

use fuda_core::{PlayingCard, Suit};

use crate::error::{Context, Result, ensure};
use crate::suggest::fold;

const RANKS: &str = "a23456789tjqk";
const SUITS: [[char; 3]; 4] = [
    ['s', '♠', '♤'],
    ['h', '♥', '♡'],
    ['d', '♦', '♢'],
    ['c', '♣', '♧'],
];

/// Reads cards such as `AsKd`, `10h, A♠`, `♡3` or `Jk`. An unknown card, `??`, is `None`.
pub fn parse(text: &str) -> Result<Vec<Option<PlayingCard>>> {
    // Emoji suits come with a variation selector.
    let folded = fold(text).replace(['\u{fe0e}', '\u{fe0f}'], "");
    let mut cards = Vec::new();
    for mut word in folded.split([' ', ',', '、', ';', '-', '/', '|', '[', ']']) {
        while !word.is_empty() {
            let (card, rest) = first_card(word).with_context(|| {
                format!(
                    "\"{word}\" in \"{text}\" is not a card; \
                     write a rank (2-10, T, J, Q, K, A) and a suit (s, h, d, c), or Jk"
                )
            })?;
            cards.push(card);
            word = rest;
        }
    }
    Ok(cards)
}

/// The key that games give this card, such as `As`, `Th` or `Jk`.
pub fn key(card: PlayingCard) -> String {
    let rank = (1..)
        .zip(RANKS.chars())
        .find(|it| Some(it.0) == card.rank());
    let suit = Suit::ALL
        .into_iter()
        .zip(SUITS)
        .find(|it| Some(it.0) == card.suit());
    match rank.zip(suit) {
        Some(((_, rank), (_, [letter, ..]))) => format!("{}{letter}", rank.to_ascii_uppercase()),
        None => "Jk".to_owned(),
    }
}

/// Refuses a card that comes twice, unless it is a joker.
pub fn check_distinct(cards: &[PlayingCard]) -> Result<()> {
    let mut seen = 0u64;
    for card in cards.iter().filter(|card| !card.is_joker()) {
        ensure!(seen & 1 << card.number() == 0, "{card} is given twice");
        seen |= 1 << card.number();
    }
    Ok(())
}

fn first_card(text: &str) -> Option<(Option<PlayingCard>, &str)> {
    if let Some(rest) = text.strip_prefix("??") {
        return Some((None, rest));
    }
    let jokers = ["joker", "jk", "ジョーカー", "🃏"];
    if let Some(rest) = jokers.iter().find_map(|name| text.strip_prefix(name)) {
        return Some((Some(PlayingCard::JOKER), rest));
    }
    let (suit, (rank, rest)) = match first_suit(text) {
        Some((suit, rest)) => (suit, first_rank(rest)?),
        None => {
            let (rank, rest) = first_rank(text)?;
            let (suit, rest) = first_suit(rest)?;
            (suit, (rank, rest))
        }
    };
    Some((Some(PlayingCard::new(suit, rank)?), rest))
}

fn first_rank(text: &str) -> Option<(u8, &str)> {
    if let Some(rest) = text.strip_prefix("10") {
        return Some((10, rest));
    }
    let mut ranks = (1..).zip(RANKS.chars());
    ranks.find_map(|(rank, letter)| Some((rank, text.strip_prefix(letter)?)))
}

fn first_suit(text: &str) -> Option<(Suit, &str)> {
    let mut suits = Suit::ALL.into_iter().zip(SUITS);
    suits.find_map(|(suit, signs)| Some((suit, text.strip_prefix(signs)?)))
}
