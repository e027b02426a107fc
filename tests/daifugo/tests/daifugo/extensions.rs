//! Local rules that change the order, the strengths and the shapes, added as `--with` adds them.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use fuda_compiler::{Source, run_tests};
use fuda_core::{Card, PlayingCard, Setup};
use fuda_invariants::{next_ask, start};

use crate::{load, soak::soak, sources};

fn extended() -> Vec<Source> {
    let added = Source::new("extensions.fuda", include_str!("extensions.fuda"));
    sources().into_iter().chain([added]).collect()
}

#[test]
fn their_tests_pass_and_so_do_those_of_the_bundled_rules() {
    let report = run_tests(&extended()).unwrap_or_else(|errors| panic!("{errors}"));
    let failures: Vec<_> = report.failures().map(ToString::to_string).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
fn they_go_with_all_the_others() {
    soak(&load(&extended()), 12);
}

const JOKER: u8 = 52;

/// Whether cards, by number, are a group, a ladder, stepping stones or an escort, if each joker may
/// be any rank of the suit of the first card.
fn is_play(cards: &[u8]) -> bool {
    if let Some(at) = cards.iter().position(|&card| card == JOKER) {
        let as_rank =
            |rank: u8| [&cards[..at], &[rank * 4 + cards[0] % 4], &cards[at + 1..]].concat();
        return (0..13).any(|rank| is_play(&as_rank(rank)));
    }
    let mut levels = Vec::from_iter(cards.iter().map(|card| (card / 4 + 11) % 13));
    levels.sort_unstable();
    let has_one_suit = cards.iter().all(|card| card % 4 == cards[0] % 4);
    match levels[..] {
        [a, .., z] if a == z => true,
        [a, b, c] => has_one_suit && b == a + 2 && c == b + 2,
        [a, b, c, d] => (a == b && c == d && c == b + 1) || (b == c && (a == b || c == d)),
        _ => levels.len() == 1,
    }
}

#[test]
fn the_leads_on_offer_are_those_of_a_brute_force() {
    let rules = load(&extended());
    let numbers = |cards: &mut dyn Iterator<Item = Card>| {
        let face = |card: Card| rules.face(card.face?)?.playing_card;
        let mut numbers = Vec::from_iter(cards.filter_map(face).map(PlayingCard::number));
        numbers.sort_unstable();
        numbers
    };
    let mut setup = Setup::new(&rules);
    setup.clear_rules();
    for module in ["ladder", "stepping_stones", "escort"] {
        setup.add_rules(module).unwrap();
    }
    setup.set_seats(8).unwrap().set_option("decks", 2).unwrap();
    setup.set_option("jokers", 2).unwrap();
    let mut with_two_jokers = 0;
    for seed in 0..30 {
        let mut game = start(&setup, seed);
        let seat = next_ask(&mut game).unwrap().unwrap();
        let place = rules.find_zone("hand").unwrap().of(seat);
        let hand = numbers(&mut game.view(seat).cards(place));
        with_two_jokers += usize::from(hand.ends_with(&[JOKER; 2]));
        let subset = |bits: u32| {
            let chosen = (0..hand.len()).filter(|at| bits >> at & 1 != 0);
            Vec::from_iter(chosen.map(|at| hand[at]))
        };
        let small = (1_u32..1 << hand.len()).filter(|bits| bits.count_ones() <= 4);
        let expected: BTreeSet<_> = small.map(subset).filter(|it| is_play(it)).collect();
        let mut offered = Vec::new();
        let listed = game.prompt(seat).unwrap().choices(|choice| {
            offered.extend(choice.cards().map(|mut cards| numbers(&mut cards)));
            ControlFlow::Continue(())
        });
        listed.unwrap();
        offered.retain(|cards| cards.len() <= 4);
        offered.sort();
        assert_eq!(offered, Vec::from_iter(expected), "{hand:?}");
    }
    assert!(with_two_jokers > 0);
}
