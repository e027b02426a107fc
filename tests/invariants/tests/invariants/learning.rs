//! A search with no help finds the best play in games where that is plain, and where playouts by
//! chance would mislead it.

use std::time::Duration;

use fuda_core::bot::{Bot, Strategy};
use fuda_core::{Answer, Setup};
use fuda_invariants::{OwnedGame, next_ask, start};

use crate::subjects::rules;

fn game(seats: u8, declarations: &str, code: &str) -> OwnedGame<'static> {
    let source = format!(
        "game learning {{ seats {seats} }}\n{declarations}\nfirst rule start {{ {code} }}
        fn score_all(n: Int) {{ for seat in Seat {{ set_score(seat, n) }} }}"
    );
    let mut game = start(&Setup::new(rules(&source)), 1);
    next_ask(&mut game).unwrap();
    game
}

fn bot(game: &OwnedGame<'_>, name: &str, seed: u8) -> Bot<Vec<u32>> {
    let strategy = Strategy::named(game.rules(), name).unwrap();
    Bot::new(strategy, [seed; 32], vec![0; strategy.memory_words(game)])
}

/// Each game starts with a pick of a number. Every seed must pick this one.
#[track_caller]
fn assert_picks(game: &OwnedGame<'_>, name: &str, number: i32) {
    for seed in 0..8 {
        let answer = bot(game, name, seed).decide(game, 0);
        assert_eq!(answer, Ok(Answer::Number(number)), "seed {seed}");
    }
}

/// A sure 10 points, or 20 chances at one: 20 for who knows how, and 5 by chance.
const VENTURE: &str = "var n = 10
    if (ask 0 number 0..1) == 1 { n = 0; for _ in 1..20 { n += Int((ask 0 number 1..4) == 3) } }
    score_all(n); finish()";

#[test]
fn it_learns_which_answers_pay_unless_the_game_says_who_plays() {
    assert_picks(&game(1, "", VENTURE), "search:600", 1);
    let by_chance = game(1, "bot search { playouts random }", VENTURE);
    assert_picks(&by_chance, "search:600", 0);
}

#[test]
fn it_learns_in_a_handhelds_memory() {
    let game = game(1, "bot search { redeal }", VENTURE);
    let strategy = Strategy::search(game.rules());
    let memory = vec![0; strategy.least_memory_words(&game) + 1024];
    let answer = Bot::new(strategy, [1; 32], memory).decide(&game, 0);
    assert_eq!(answer, Ok(Answer::Number(1)));
}

#[test]
fn a_team_learns_to_last_where_one_slip_loses_everything() {
    // By chance, one playout in a billion gets through.
    let code = "if (ask 0 number 0..1) == 0 { score_all(0); finish(); return }
        for turn in 1..30 { if (ask Seat(turn % 2) number 0..1) == 0 { finish(); return } }
        score_all(9); finish()";
    assert_picks(&game(2, "", code), "search", 1);
}

#[test]
fn a_team_with_no_score_plays_to_win() {
    let code = "let is_won = (ask 0 number 1..6) == 4
        finish(winners: if is_won { everyone } else { [] })";
    assert_picks(&game(2, "", code), "search:60", 4);
}

#[test]
fn scores_count_for_little_if_the_lowest_wins() {
    let code = "let n = ask 0 number 0..9
        set_score(0, n); set_score(1, 1); finish(winners: Seat(Int(n > 0)))";
    assert_picks(&game(2, "", code), "search:200", 0);
}

#[test]
fn a_game_that_scores_only_at_its_end_is_played_past_the_horizon() {
    let code = "let n = ask 0 number 1..6
        for _ in 1..400 { ask 0 number 0..1 }
        score_all(Int(n == 2)); finish()";
    assert_picks(&game(1, "", code), "search:48", 2);
}

#[test]
fn a_time_budget_is_spent_as_the_host_tells() {
    let game = game(1, "", VENTURE);
    let time = |name| Strategy::named(game.rules(), name).map(Strategy::time);
    assert_eq!(time("search:100s"), Some(Some(Duration::from_secs(100))));
    assert_eq!(time("search:1ms"), Some(Some(Duration::from_millis(1))));
    assert_eq!(time("search:7"), Some(None));
    for name in [
        "search:0ms",
        "search:101s",
        "search:ms",
        "search:1.5s",
        "search:4294968s",
    ] {
        assert_eq!(time(name), None, "{name}");
    }

    // The bot is used again, with all of its time.
    let mut bot = bot(&game, "search:40ms", 1);
    for _ in 0..2 {
        for millis in 1..=40 {
            assert_eq!(bot.think(&game, 0, 400), Ok(None));
            bot.set_time_taken(Duration::from_millis(millis));
        }
        assert_eq!(bot.think(&game, 0, 1), Ok(Some(Answer::Number(1))));
    }
}
