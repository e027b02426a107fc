//! `search` in kinds of game that it is told little or nothing about: patience, a deck builder and a
//! co-operative game, which are in `tests/unaided`.

use fuda_compiler::{Source, compile, run_tests};
use fuda_core::bot::{Bot, Strategy};
use fuda_core::{Rules, Setup};
use fuda_invariants::{next_ask, start};

fn sources(name: &str) -> Vec<Source> {
    Source::load(format!(
        "{}/tests/unaided/{name}",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap()
}

/// In how many games the first of these bots is the only winner, and its mean score. Seats rotate.
fn results(name: &str, bots: &[&str], games: u8) -> (u8, f64) {
    let pack = compile(&sources(name)).unwrap().pack;
    let rules = Rules::load(&pack).unwrap();
    let mut setup = Setup::new(&rules);
    setup.set_seats(bots.len() as u8).unwrap();
    let (mut wins, mut total) = (0, 0);
    for seed in 0..games {
        let (mut game, own) = (start(&setup, seed.into()), usize::from(seed) % bots.len());
        let mut seated = Vec::from_iter(bots.iter().zip(0..).map(|(bot, number)| {
            let strategy = Strategy::named(&rules, bot).unwrap();
            let mut key = [seed; 32];
            key[0] = number;
            Bot::new(strategy, key, vec![0; strategy.memory_words(&game)])
        }));
        seated.rotate_right(own);
        while let Some(seat) = next_ask(&mut game).unwrap() {
            let answer = seated[usize::from(seat)].decide(&game, seat).unwrap();
            game.answer(seat, &answer).unwrap();
        }
        let outcome = game.outcome().unwrap();
        wins += u8::from(outcome.winners == 1 << own);
        total += outcome.scores[own];
    }
    let mean = f64::from(total) / f64::from(games);
    println!("{name}, {bots:?}: wins {wins} of {games} alone, and scores {mean:.1}");
    (wins, mean)
}

#[test]
fn the_games_pass_their_own_tests() {
    for name in ["klondike", "lanterns", "market"] {
        let report = run_tests(&sources(name)).unwrap_or_else(|errors| panic!("{errors}"));
        assert_eq!(report.passed(), report.results.len(), "{name}");
        assert!(report.passed() > 0, "{name}");
    }
}

#[test]
#[ignore = "needs a release build: .ci/run card-games"]
fn it_wins_a_quarter_of_klondike() {
    assert!(results("klondike", &["search"], 16).0 >= 4);
}

#[test]
#[ignore = "needs a release build: .ci/run card-games"]
fn it_beats_a_bot_that_buys_only_money_and_points() {
    assert!(results("market", &["search", "thrifty"], 16).0 > 8);
}

#[test]
#[ignore = "needs a release build: .ci/run card-games"]
fn a_team_of_it_scores_three_times_what_chance_does() {
    let by_chance = results("lanterns", &["random"; 2], 200).1;
    assert!(results("lanterns", &["search"; 2], 3).1 >= 3.0 * by_chance);
}
