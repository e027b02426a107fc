//! What holds in every game of hold'em, and how well its bot plays.

use fuda_core::rand_core::RngCore;
use fuda_core::{Event, Handle, Language, Owner, Rules, Seat, Setup, Step, View};
use fuda_invariants::{OwnedGame, rng, start};

use crate::table::{first_offered, load, number, place, setup};

/// Few and uneven chips, so that short blinds, side pots and odd chips are common.
fn awkward_table<'r>(rules: &'r Rules<'r>, seed: u64) -> (Setup<'r>, i32) {
    let mut rng = rng(seed);
    let mut below = |bound: u32| (rng.next_u32() % bound) as i32;
    let options = [
        ("betting", below(2)),
        ("small_blind", below(4)),
        ("big_blind", 1 + below(6)),
        ("ante", below(3)),
        ("big_blind_ante", below(2)),
        ("hands_a_level", below(3)),
        ("jokers", below(3)),
        ("show_all_ins", below(2)),
        ("hands", 4),
    ];
    let (mut setup, mut total) = (setup(rules, 2 + below(8) as u8, &options), 0);
    for seat in 1..=setup.seats() {
        let chips = 1 + below(40);
        setup.set_option(&format!("chips_{seat}"), chips).unwrap();
        total += chips;
    }
    (setup, total)
}

/// Plays awkward tables, and calls `check` at every event and ask with the chips in play.
fn at_every_step(mut check: impl FnMut(&OwnedGame<'_>, i32)) {
    let rules = load("holdem");
    for seed in 0..150 {
        let (setup, total) = awkward_table(&rules, seed);
        let (mut game, mut rng) = (start(&setup, seed), rng(seed));
        loop {
            let step = game.advance(u32::MAX).unwrap();
            check(&game, total);
            match step {
                // Random players fold and shove so much that few hands would see a flop.
                Step::Ask(seat) if rng.next_u32() % 2 == 0 => {
                    let answer = first_offered(&game, seat, &["check", "call", "show_hand"]);
                    game.answer(seat, &answer).unwrap();
                }
                Step::Ask(seat) => game.answer_randomly(seat, &mut rng).unwrap(),
                Step::Over => break,
                Step::Event | Step::Paused => {}
            }
        }
        assert_eq!(game.outcome().unwrap().scores.iter().sum::<i32>(), total);
    }
}

fn said(view: View<'_>) -> Option<&str> {
    match view.event()? {
        Event::Said(text) => Some(text.key()),
        _ => None,
    }
}

#[test]
fn chips_are_conserved_at_every_step() {
    let mut side_pots = 0;
    at_every_step(|game, total| {
        let view = game.spectator_view();
        let stacks = (0..game.seats()).map(|seat| number(view, "stack", Owner::Seat(seat)));
        let piles: Vec<i32> = stacks.chain([number(view, "pot", Owner::Global)]).collect();
        assert_eq!(piles.iter().sum::<i32>(), total, "{piles:?}");
        assert!(piles.iter().all(|&chips| chips >= 0), "{piles:?}");
        side_pots += usize::from(said(view) == Some("wins_side_pot"));
    });
    assert!(side_pots > 100);
}

#[test]
fn a_folded_or_mucked_hand_never_shows() {
    let (mut given_up, mut checked) = (Vec::<(Seat, Handle, String)>::new(), 0);
    at_every_step(|game, _| {
        let all = game.all_seeing_view();
        match all.event() {
            Some(Event::Shuffled(_) | Event::Added(_)) => given_up.clear(),
            Some(Event::Said(text)) if matches!(text.key(), "folds" | "mucks") => {
                let seat = text.arguments().next().unwrap().as_number().unwrap() as Seat;
                for card in all.cards(place(all, "hole", seat)) {
                    let face = all.rules().face(card.face.unwrap()).unwrap();
                    given_up.push((seat, card.handle, face.name(Language(0)).to_string()));
                }
            }
            _ => {}
        }
        // The seat past the last is a spectator.
        for watcher in 0..=game.seats() {
            let view = game.view(watcher);
            let words = match view.event() {
                Some(Event::Said(text)) => text.display(Language(0)).to_string(),
                _ => String::new(),
            };
            for (_, handle, name) in given_up.iter().filter(|(seat, ..)| *seat != watcher) {
                assert_eq!(view.card(*handle).and_then(|card| card.remembered), None);
                assert!(name == "Jk" || !words.contains(name), "{words}");
                checked += 1;
            }
        }
    });
    assert!(checked > 10_000);
}

#[test]
fn the_largest_stakes_do_not_overflow() {
    let rules = load("holdem");
    for (seed, blind) in (0..40).zip([1, 100_000_000].into_iter().cycle()) {
        let options = [
            ("chips", 100_000_000),
            ("big_blind", blind),
            ("ante", blind),
            ("hands_a_level", 1),
            ("betting", seed / 2 % 2),
        ];
        let mut game = start(&setup(&rules, 9, &options), seed as u64);
        game.play_randomly(&mut rng(seed as u64), u64::MAX).unwrap();
        assert!(game.outcome().unwrap().scores.contains(&900_000_000));
    }
}

#[test]
fn nine_seats_fit_in_three_kilobytes() {
    let rules = load("holdem");
    assert!(setup(&rules, 9, &[]).memory_words() * 4 <= 3072);
}
