//! The audit catches each kind of leak that the first release had, put back by a crooked dealer.

use fuda_core::bot::Strategy;
use fuda_core::rand_core::SeedableRng;
use fuda_core::{Answer, Rng, Seat, Setup};
use fuda_lab::audit::{Dealer, Engine, Game, Leak};

use crate::{audited, setup_of};

/// Its `search` tries each answer in the true game, with new dice and nothing else changed.
struct Peek;

impl Dealer for Peek {
    fn answer(&self, bot: Strategy, seed: [u8; 32], game: &Game<'_>, seat: Seat) -> Option<Answer> {
        let prompt = game.prompt(seat)?;
        let wins = |answer: &Answer| {
            let mut game = game.clone();
            game.reseed(seed);
            game.answer(seat, answer).unwrap();
            game.play_randomly(&mut Rng::from_seed(seed), 99).unwrap();
            game.outcome().unwrap().winners >> seat & 1
        };
        let answers = (0..).map_while(|index| prompt.nth(index).unwrap());
        match bot.iterations() {
            Some(_) => answers.max_by_key(wins),
            None => Engine.answer(bot, seed, game, seat),
        }
    }
}

#[track_caller]
fn check(setup: &Setup<'static>, games: u64, dealer: &dyn Dealer, leak: Leak<'_>) {
    let leaks = audited(setup, games, dealer).leaks;
    assert!(leaks.contains_key(&leak), "{:?}", leaks.keys());
}

/// Games in which seat 1 wins by guessing a number, each with its way to come by it and keep it.
fn guessing_games() -> [Setup<'static>; 5] {
    [
        ("let hidden = ask 0 number 1..5", "hidden"),
        ("let hidden = min(random(1..5), random(1..5))", "hidden"),
        ("kept = min(random(1..5), random(1..5))", "kept"),
        ("hand[0].add(tile(random(1..5)))", "hand[0].top!.number"),
        ("deck.add(tile); deck.shuffle()", "deck.top!.number"),
    ]
    .map(|(hide, hidden)| {
        setup_of(&format!(
            "game guess {{ seats 2 }}
            card tile: 1..5
            zone hand: hand, per seat
            zone deck: deck
            secret var kept: Int
            first rule start {{
              {hide}
              let guess = ask 1 number 1..5
              finish(winners: if guess == {hidden} {{ Seat(1) }} else {{ Seat(0) }})
            }}"
        ))
    })
}

#[test]
fn a_bot_that_sees_an_answer_a_die_an_entry_or_a_card() {
    for setup in guessing_games() {
        check(&setup, 20, &Peek, Leak::Bot("search"));
    }
}
