//! The order in which the engine takes the cards of a hidden hand.

use std::collections::HashMap;

use fuda_core::bot::{Bot, Strategy};
use fuda_core::{Face, Setup};
use fuda_invariants::{OwnedGame, next_ask, start};

use crate::subjects::rules;

/// Seat 0 holds `cards`, and then `code` runs.
fn setup(cards: &str, code: &str) -> Setup<'static> {
    Setup::new(rules(&format!(
        "game g {{ seats 2; cards 20 }}\nuse decks\ncard tile: 1..20
        zone deck: deck\nzone hand: hand, per seat\nzone pile: pile
        first rule start {{
          for number in {cards} {{ hand[0].add(tile(number)) }}
          {code}
          for seat in Seat {{ ask seat number 0..1 }}
        }}
        text en {{ of(face: Face) \"{{face}}\"; point(card: Card) \"{{card}}\" }}"
    )))
}

fn played(setup: &Setup<'static>, seed: u64) -> OwnedGame<'static> {
    let mut game = start(setup, seed);
    next_ask(&mut game).unwrap();
    game
}

fn faces(game: &OwnedGame<'_>, zone: &str) -> Vec<Option<Face>> {
    let cards = game
        .all_seeing_view()
        .cards(game.rules().find_zone(zone).unwrap());
    cards.map(|card| card.face).collect()
}

#[test]
fn cards_that_stay_hidden_go_in_every_order_equally_often() {
    // The bounds are the points of chi-squared that chance passes once in 1,000 times.
    for (cards, orders, bound) in [("[1, 2, 3, 4]", 24, 49.7), ("[1, 1, 2, 2]", 6, 20.5)] {
        for code in [
            "hand[0].move_to(deck)",
            "for card in hand[0] { card.move_to(deck) }",
            "hand[0].draw(4, to: deck)",
            "var list: List<Card, 4>; for card in hand[0] { list.add(card) }
            for card in list { card.move_to(deck) }",
        ] {
            let (setup, mut counts) = (setup(cards, code), HashMap::new());
            for seed in 0..40 * orders {
                *counts
                    .entry(faces(&played(&setup, seed), "deck"))
                    .or_insert(0.0) += 1.0;
            }
            let squares = counts
                .values()
                .map(|count: &f64| (count - 40.0).powi(2) / 40.0);
            let sum: f64 = squares.sum();
            assert!(
                counts.len() as u64 == orders && sum < bound,
                "{code}: {sum}"
            );
        }
    }
}

#[test]
fn cards_that_all_will_see_go_by_face() {
    let game = played(&setup("[3, 1, 4, 2]", "hand[0].move_to(pile)"), 1);
    assert!(faces(&game, "pile").len() == 4 && faces(&game, "pile").is_sorted());
}

#[test]
fn a_lot_leaves_the_deals_alone() {
    let deal = "deck.add_numbered(tile, 16); deck.shuffle()";
    let decks = ["", "hand[0].move_to(hand[1])"].map(|code| {
        faces(
            &played(&setup("1..4", &format!("{code}\n{deal}")), 1),
            "deck",
        )
    });
    assert_eq!(decks[0], decks[1]);
}

/// By luck, one world in 12! would match what seat 0 has seen.
#[test]
fn a_search_imagines_the_lots_that_its_seat_has_seen() {
    for cards in ["1..12", "[1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2]"] {
        for code in [
            "hand[0].move_to(deck)",
            "hand[0].move_to(pile)",
            "hand[0].move_to(hand[1]); hand[1].move_to(hand[0])",
            "hand[0].turn_up(); hand[0].destroy()",
            "hand[0].show(to: Seat(1)); hand[0].draw(12, to: hand[1])",
            "for card in hand[0] { say of(card.face) }",
            "for card in hand[0] { say of(tile(20)); say point(card) }",
        ] {
            let mut game = played(&setup(cards, code), 1);
            for seat in 0..2 {
                let strategy = Strategy::search(game.rules()).with_iterations(20);
                let mut bot = Bot::new(strategy, [1; 32], vec![0; strategy.memory_words(&game)]);
                let answer = bot.decide(&game, seat).unwrap();
                assert_eq!(bot.take_unsearched(), 0, "seat {seat}: {cards}, {code}");
                game.answer(seat, &answer).unwrap();
                next_ask(&mut game).unwrap();
            }
        }
    }
}
