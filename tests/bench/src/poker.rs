//! The poker evaluators.

use std::hint::black_box;

use anyhow::{Result, ensure};
use fuda_core::{Deck, PlayingCard, poker};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;
use rs_poker::core::Rankable;

use crate::measure::{best_of, timed};
use crate::table::{Table, against, time};

/// Too many for the branch predictor to learn.
const HANDS: usize = 200_000;

pub fn table() -> Result<Table> {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut ours: Vec<[PlayingCard; 7]> = Vec::new();
    for _ in 0..HANDS {
        let hand = Deck::<_, 52>::playing_cards(1, 0)?.draw_n(7, &mut rng)?;
        ours.push(hand[..].try_into()?);
    }
    let rs_hands = convert(&ours, |name| rs_poker::core::Card::try_from(name).unwrap());
    let aya_hands = convert(&ours, |name| name.parse::<aya_poker::base::Card>().unwrap());

    let fast = |hand: &[PlayingCard; 7]| poker::value_of_seven(hand);
    let compact = |hand: &[PlayingCard; 7]| poker::value(*hand);
    let rs = |hand: &[rs_poker::core::Card; 7]| hand[..].rank();
    // Its quickest way in: `collect` would also check for repeats.
    let aya = |cards: &[aya_poker::base::Card; 7]| {
        let mut hand = aya_poker::base::Hand::new();
        cards.iter().for_each(|card| hand.insert_unchecked(card));
        aya_poker::poker_rank(&hand)
    };
    let expected = winners(&ours, fast);
    ensure!(winners(&ours, compact) == expected, "our evaluators differ");
    ensure!(winners(&rs_hands, rs) == expected, "rs_poker disagrees");
    ensure!(winners(&aya_hands, aya) == expected, "aya_poker disagrees");

    let [fast, compact, rs, aya] = best_of(
        100,
        [
            &mut timed(|| Ok(evaluate_all(&ours, fast))),
            &mut timed(|| Ok(evaluate_all(&ours, compact))),
            &mut timed(|| Ok(evaluate_all(&rs_hands, rs))),
            &mut timed(|| Ok(evaluate_all(&aya_hands, aya))),
        ],
    )?;
    let mut table = Table::new(&["Evaluator", "Seven cards to a value"]);
    table.row("`poker::value_of_seven`", [against(fast, rs)]);
    table.row("`poker::value`, with no tables", [against(compact, rs)]);
    table.row("`rs_poker` 5.0.0", [time(rs)]);
    table.row("`aya_poker` 0.1", [against(aya, rs)]);
    Ok(table)
}

/// The hands in a peer's type of card, by way of names such as `Th`.
fn convert<Card>(hands: &[[PlayingCard; 7]], parse: impl Fn(&str) -> Card) -> Vec<[Card; 7]> {
    let card = |card: PlayingCard| {
        let number = usize::from(card.number());
        let name = [b"A23456789TJQK"[number / 4], b"shdc"[number % 4]];
        parse(&String::from_utf8_lossy(&name))
    };
    hands.iter().map(|hand| hand.map(card)).collect()
}

/// How each hand compares with the next.
fn winners<Hand, Value: Ord>(hands: &[Hand], value: impl Fn(&Hand) -> Value) -> Vec<i8> {
    let compare = |pair: &[Hand]| value(&pair[0]).cmp(&value(&pair[1])) as i8;
    hands.windows(2).map(compare).collect()
}

#[inline(never)]
fn evaluate_all<Hand, Value>(hands: &[Hand], value: impl Fn(&Hand) -> Value) -> u64 {
    for hand in black_box(hands) {
        black_box(value(hand));
    }
    hands.len() as u64
}
