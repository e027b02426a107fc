//! The table evaluator for seven cards.
//!
//! Each card has a 64-bit term, and their sum holds the hash key of the ranks in its upper half
//! and a four-bit counter for each suit and for jokers in its lower half.

use super::{HandValue, hash};
use crate::PlayingCard;

const JOKER_UNIT: u64 = 1 << 16;
const JOKERS: u64 = 0xf * JOKER_UNIT;
/// Suit counters start at three, so that the fifth card sets their top bit.
const EMPTY_HAND: u64 = 0x3333;
const FLUSHES: u64 = 0x8888;

/// Indexed by any byte, so that a lookup needs no bounds check.
static TERMS: [u64; 256] = {
    let mut terms = [JOKER_UNIT; 256];
    let mut number = 0;
    while number < 52 {
        terms[number] = (hash::RANK_KEYS[number / 4] as u64) << 32 | 1 << (number % 4 * 4);
        number += 1;
    }
    terms
};

static OFFSETS: [u16; hash::BUCKETS] = include!(concat!(env!("OUT_DIR"), "/offsets.rs"));
static UNSUITED: [u32; hash::SLOTS] = include!(concat!(env!("OUT_DIR"), "/unsuited.rs"));
static SUITED: [u32; hash::RANK_SETS] = include!(concat!(env!("OUT_DIR"), "/suited.rs"));

/// The same as [`value`](super::value), several times faster, from 306 KB of tables.
///
/// Hands with jokers gain nothing.
#[inline]
pub fn value_of_seven(cards: &[PlayingCard; 7]) -> HandValue {
    let sum = cards.iter().fold(EMPTY_HAND, |sum, card| {
        sum.wrapping_add(look_up(&TERMS, card.number().into()))
    });
    let key = (sum >> 32) as u32;
    let offset = look_up(&OFFSETS, hash::bucket(key));
    let unsuited = look_up(&UNSUITED, hash::slot(key, offset));
    if sum & (FLUSHES | JOKERS) == 0 {
        HandValue(unsuited)
    } else {
        flush_or_wild(cards, sum, unsuited)
    }
}

#[cold]
fn flush_or_wild(cards: &[PlayingCard; 7], sum: u64, unsuited: u32) -> HandValue {
    if sum & JOKERS != 0 {
        return super::value(*cards);
    }
    let suit = ((sum & FLUSHES).trailing_zeros() / 4) as u8;
    let ranks = cards.iter().fold(0, |ranks, card| {
        ranks | usize::from(card.number() % 4 == suit) << (card.number() / 4 % 16)
    });
    // With repeated cards, five of a suit may be worth less than their groups.
    HandValue(look_up(&SUITED, ranks).max(unsuited))
}

#[inline]
fn look_up<T: Copy + Default>(table: &[T], index: usize) -> T {
    table.get(index).copied().unwrap_or_default()
}
