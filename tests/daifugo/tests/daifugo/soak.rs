//! Random games under random rules.

use fuda_core::{Owner, Rules, Setup};
use fuda_invariants::{next_ask, rng, start};

use crate::{number, option, random_setup, rules};

/// Every game ends with no fault, with the cards that it began with and each seat ranked once.
pub fn soak(rules: &Rules<'_>, games: u64) {
    let mut decisions = 0_u64;
    for seed in 0..games {
        let mut rng = rng(seed);
        let mut game = start(&random_setup(rules, &mut rng), seed);
        let failed = |fault| panic!("seed {seed}: {fault}");
        while let Some(seat) = next_ask(&mut game).map_err(failed).unwrap() {
            let answered = game.answer_randomly(seat, &mut rng);
            answered.unwrap_or_else(|fault| panic!("seed {seed}: {fault}"));
            decisions += 1;
        }
        let view = game.all_seeing_view();
        let mut copies = [0; 53];
        for card in view.places().flat_map(|place| view.cards(place)) {
            let face = rules.face(card.face.unwrap()).unwrap();
            copies[usize::from(face.playing_card.unwrap().number())] += 1;
        }
        let mut expected = [option(view, "decks"); 53];
        expected[52] *= option(view, "jokers");
        assert_eq!(copies, expected, "seed {seed}");

        let seats = i32::from(view.seats());
        let place = |seat| number(view, "place", Owner::Seat(seat));
        let mut places: Vec<_> = (0..view.seats()).map(place).collect();
        places.sort();
        assert_eq!(places, Vec::from_iter(1..=seats), "seed {seed}");
        // The total is right only if the earlier rounds also gave out each place once.
        let (step, last) = (option(view, "points_step"), option(view, "points_last"));
        let of_a_round: i32 = (0..seats).map(|above| last + step * above).sum();
        let total: i32 = view.scores().iter().sum();
        assert_eq!(total, of_a_round * option(view, "rounds"), "seed {seed}");
    }
    println!("{games} games, {decisions} decisions, no fault");
}

#[test]
fn random_games_keep_their_cards_and_rank_every_seat() {
    soak(rules(), 100);
}

#[test]
#[ignore = "takes a minute in a release build"]
fn also_a_hundred_thousand() {
    soak(rules(), 100_000);
}

#[test]
fn the_state_fits_in_10_kb() {
    let mut setup = Setup::new(rules());
    setup.set_seats(8).unwrap();
    for module in rules().modules() {
        setup.switch_module(module.id, true);
    }
    assert!(
        setup.memory_words() * 4 <= 10 * 1024,
        "{}",
        setup.memory_words()
    );
}

#[test]
fn the_pack_fits_in_a_slot_of_the_handheld() {
    let bytes = fuda_compiler::compile(&crate::sources())
        .unwrap()
        .pack
        .len();
    assert!(bytes <= 72 * 1024, "{bytes}");
}

#[test]
fn a_module_is_refused_without_what_it_needs() {
    let mut setup = Setup::new(rules());
    let refusal = setup.add_rules("four_stop").unwrap().check().unwrap_err();
    let expected = "`four_stop` needs `eight_cut`, which is off";
    assert_eq!(refusal.to_string(), expected);
}
