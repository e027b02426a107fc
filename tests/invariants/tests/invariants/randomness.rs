//! The generator is ChaCha8, and shuffles are even.

use std::collections::HashMap;

use fuda_core::rand_core::{RngCore, SeedableRng};
use fuda_core::{Face, Rng, Setup, ZoneId};
use fuda_invariants::start;
use rand_chacha::ChaCha8Rng;

use crate::subjects::IN_RUST;

#[test]
fn the_generator_matches_rand_chacha() {
    for seed in [
        [0; 32],
        [255; 32],
        std::array::from_fn(|index| index as u8 * 7),
    ] {
        let (mut ours, mut theirs) = (Rng::from_seed(seed), ChaCha8Rng::from_seed(seed));
        for _ in 0..500 {
            assert_eq!(
                (ours.next_u32(), ours.next_u64()),
                (theirs.next_u32(), theirs.next_u64())
            );
        }
        let (mut one, mut other) = ([0; 71], [0; 71]);
        ours.fill_bytes(&mut one);
        theirs.fill_bytes(&mut other);
        assert_eq!((one, ours.next_u32()), (other, theirs.next_u32()));
    }
}

/// The order of `cards` cards after each of `times` shuffles, each from a new seed.
fn shuffles(cards: u16, times: u64) -> impl Iterator<Item = Vec<u16>> {
    let mut sorted = start(&Setup::new(*IN_RUST), 0);
    for face in 0..cards {
        sorted
            .edit(|table| table.add_card(ZoneId(0), Face(face)))
            .unwrap();
    }
    let mut setup = Setup::new(*IN_RUST);
    (0..times).map(move |seed| {
        let mut game = sorted.clone();
        game.reseed(setup.set_seed_number(seed).seed());
        game.edit(|table| table.shuffle(ZoneId(0))).unwrap();
        game.all_seeing_view()
            .cards(ZoneId(0))
            .map(|card| card.face.unwrap().0)
            .collect()
    })
}

fn chi_squared<T: std::hash::Hash + Eq>(outcomes: impl Iterator<Item = T>, cells: usize) -> f64 {
    let mut counts = HashMap::new();
    outcomes.for_each(|outcome| *counts.entry(outcome).or_insert(0.0) += 1.0);
    assert_eq!(counts.len(), cells);
    let expected = counts.values().sum::<f64>() / cells as f64;
    counts
        .values()
        .map(|count| (count - expected).powi(2) / expected)
        .sum()
}

// The bounds are the 0.1% and 99.9% points of the chi-squared distribution.
#[test]
fn every_order_of_a_few_cards_is_as_likely() {
    assert!((7.53..49.73).contains(&chi_squared(shuffles(4, 4800), 24)));
    assert!((76.95..172.42).contains(&chi_squared(shuffles(5, 12_000), 120)));
}

#[test]
fn every_card_of_52_is_as_likely_on_top_in_the_middle_and_at_the_bottom() {
    let orders: Vec<_> = shuffles(52, 2600).collect();
    for position in [0, 25, 51] {
        assert!(
            (25.37..87.97).contains(&chi_squared(orders.iter().map(|order| order[position]), 52))
        );
    }
}

#[test]
fn a_setup_with_no_seed_deals_afresh_and_its_record_repeats_the_deal() {
    let rules = &crate::subjects::BUNDLED[0];
    let played = || {
        let (setup, mut text) = (Setup::new(rules), String::new());
        fuda_core::Record::begin(&mut text, &setup, false).unwrap();
        let mut game = fuda_core::Game::new(&setup, vec![0; setup.memory_words()]).unwrap();
        fuda_invariants::next_ask(&mut game).unwrap();
        (game, text)
    };
    let ((one, record), (mut other, _)) = (played(), played());
    assert_ne!(one.hash(), other.hash());
    let record = fuda_core::Record::open(&record).unwrap();
    record.replay(&mut other).unwrap();
    assert_eq!(one.hash(), other.hash());
}
