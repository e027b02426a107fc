//! What the game offers, against the [oracle](crate::oracle).

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use fuda_core::{Answer, Card, Owner, PlayingCard, Prompt, Rng, Value};
use fuda_invariants::{next_ask, rng, start};

use crate::oracle::Position;
use crate::{below, random_setup, rules};

fn faces(cards: impl IntoIterator<Item = Card>) -> Vec<PlayingCard> {
    let face = |card: Card| rules().face(card.face.unwrap()).unwrap().playing_card;
    cards.into_iter().filter_map(face).collect()
}

fn numbers(cards: &[PlayingCard]) -> Vec<u8> {
    let mut numbers: Vec<_> = cards.iter().map(|card| card.number()).collect();
    numbers.sort();
    numbers
}

fn subset<T: Copy>(items: &[T], bits: usize) -> Vec<T> {
    let chosen = (0..items.len()).filter(|at| bits >> at & 1 != 0);
    chosen.map(|at| items[at]).collect()
}

fn check_plays(prompt: Prompt<'_>, hand: &[Card], rng: &mut Rng) {
    let (view, held) = (prompt.view(), faces(hand.to_vec()));
    let opener = view.entry(rules().find_entry("opener").unwrap(), Owner::Global);
    let needs_three = !matches!(opener.unwrap().value(), Value::None);
    let position = Position::new(view);
    let is_legal = |cards: &Vec<PlayingCard>| {
        let has_three = || cards.iter().any(|card| card.to_string() == "3♦");
        (!needs_three || has_three()) && !position.readings(cards).is_empty()
    };
    let subsets = (1..1 << held.len()).map(|bits| subset(&held, bits));
    let expected: BTreeSet<_> = subsets.filter(is_legal).map(|it| numbers(&it)).collect();
    let mut offered = Vec::new();
    let listed = prompt.choices(|choice| {
        offered.extend(choice.cards().map(|cards| numbers(&faces(cards))));
        ControlFlow::Continue(())
    });
    listed.unwrap();
    offered.sort();
    assert_eq!(offered, Vec::from_iter(expected.clone()), "{held:?}");

    // Any copy of a card will do, and the game has words for each refusal.
    for _ in 0..4 {
        let bits = (0..=below(rng, 3)).fold(0, |bits, _| bits | 1 << below(rng, hand.len()));
        let named = subset(hand, bits);
        let verdict = prompt.check(&Answer::cards(named.iter().map(|card| card.handle)).unwrap());
        assert_eq!(verdict.is_ok(), expected.contains(&numbers(&faces(named))));
        assert!(verdict.err().is_none_or(|why| why.text(view).is_some()));
    }
}

/// The readings of these cards that a player would have to choose among.
fn choices(prompt: Prompt<'_>, cards: &[PlayingCard]) -> u64 {
    let position = Position::new(prompt.view());
    let suits_matter = position.is_on("suit_lock") || position.is_on("partial_lock");
    let readings = position.readings(cards).into_iter();
    let distinct = readings.map(|play| (play.kind, play.power, suits_matter.then_some(play.suits)));
    distinct.collect::<BTreeSet<_>>().len() as u64
}

/// Checks each turn of a hand with up to `most` cards, and every declaration of jokers.
fn compare(games: u64, most: usize) {
    let (mut turns, mut declarations) = (0, 0);
    for seed in 0..games {
        let mut rng = rng(seed);
        let mut setup = random_setup(rules(), &mut rng);
        setup.set_option("rounds", 1).unwrap();
        let (mut game, mut readings) = (start(&setup, seed), 1);
        while let Some(seat) = next_ask(&mut game).unwrap() {
            let prompt = game.prompt(seat).unwrap();
            let (question, answer) = (prompt.question().unwrap().key(), prompt.sample(&mut rng));
            let answer = answer.unwrap();
            let is_declaration = question == "declare_jokers";
            let expected = std::mem::replace(&mut readings, 1);
            let asked = if is_declaration {
                prompt.count()
            } else {
                Ok(1)
            };
            assert_eq!(asked.unwrap(), expected, "seed {seed}");
            assert_eq!(is_declaration, expected > 1, "seed {seed}");
            declarations += u64::from(is_declaration);
            if let ("your_lead" | "your_turn", Answer::Choice { index, .. }) = (question, &answer) {
                let zone = rules().find_zone("hand").unwrap();
                let hand: Vec<_> = game.view(seat).cards(zone.of(seat)).collect();
                if hand.len() <= most {
                    check_plays(prompt, &hand, &mut rng);
                    turns += 1;
                }
                let listed = prompt.choices(|choice| {
                    if let Some(cards) = choice.cards().filter(|_| choice.index == *index) {
                        readings = choices(prompt, &faces(cards));
                    }
                    ControlFlow::Continue(())
                });
                listed.unwrap();
            }
            game.answer(seat, &answer).unwrap();
        }
    }
    println!("{turns} turns and {declarations} declarations agree");
    assert!(turns > 30 * games && declarations > games / 10);
}

#[test]
fn the_plays_on_offer_are_those_of_a_brute_force() {
    compare(30, 8);
}

#[test]
#[ignore = "takes half a minute in a release build"]
fn also_with_whole_hands() {
    compare(600, 14);
}
