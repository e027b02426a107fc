//! `fuda poker rank` and `fuda poker equity`.

use serde_json::{Value, json};

use crate::{Run, check_examples, fuda};

fn poker(call: &str) -> Run {
    let words: Vec<&str> = ["poker", "--json"]
        .into_iter()
        .chain(call.split(' '))
        .collect();
    fuda(&words, "")
}

fn numbers(list: &Value) -> Vec<f64> {
    serde_json::from_value(list.clone()).unwrap()
}

#[test]
fn the_manual_is_right() {
    check_examples(include_str!("../../../docs/poker.md"));
}

#[test]
fn cards_are_read_as_people_type_them() {
    let report = fuda(
        &["poker", "rank", "[As Ks] Q♠-Js-Joker 2d 3c", "--json"],
        "",
    )
    .json();
    assert_eq!(report["hands"][0]["category"], "straight flush");
    assert_eq!(report["hands"][0]["value"], 0x8E0000);
    assert_eq!(
        poker("rank as kd kh 2c 3c").out,
        poker("rank AsKdKh2c3c").out
    );
    assert_eq!(
        poker("equity as kd 2c 3c --board 4h5h6h").out,
        poker("equity AsKd 2c3c --board 4h5h6h").out
    );
}

#[test]
fn bad_hands_are_refused() {
    for (call, message) in [
        ("rank AsKsQsJsA♠", "A♠ is given twice"),
        ("rank AsKsQsJs", "5 to 7 cards, not 4"),
        ("rank AsKsQsJsTs2c3c4c", "not 8"),
        ("rank AsKsQsJs1s", "\"1s\""),
        ("rank AsKsQsJsTs??", "unknown card"),
        ("equity AsKs AsQd", "A♠ is given twice"),
        ("equity AsKs QsQd --board Qd2c3c", "Q♦ is given twice"),
        ("equity AsKs QsQd --dead Ks", "K♠ is given twice"),
        ("equity AsKs Qs", "two cards"),
        (
            "equity AsKs QsQd --board 2c3c4c5c6c7c",
            "five cards at most",
        ),
        ("equity AsJk QsJk --jokers 1", "the pack has 1"),
        (&format!("equity{}", " random".repeat(24)), "52 left"),
    ] {
        poker(call).assert_fails(1, message);
    }
    poker("equity AsKs").assert_fails(2, "two hands");
}

#[test]
fn equities_match_known_counts() {
    let report = poker("equity AhAs KdKc QhQs").json();
    assert_eq!(report["deals"], 1370754);
    assert_eq!(report["wins"], json!([909810, 256920, 198576]));
    for (found, known) in numbers(&report["equity"])
        .iter()
        .zip([0.665054, 0.188755, 0.146191])
    {
        assert!((found - known).abs() < 1e-6, "{found}");
    }
    let report = poker("equity AhKh QsQd --board 2h7hQc").json();
    assert_eq!(
        (&report["wins"], &report["exact"]),
        (&json!([253, 737]), &json!(true))
    );
}

#[test]
fn jokers_and_dead_cards_change_the_deck() {
    // Eight cards are known and one is dead, which leaves 45 of 54. None beats four kings.
    let report = poker("equity AhAs KdKc --board KhKs7d2c --jokers 2 --dead Ad").json();
    assert_eq!(
        (&report["deals"], &report["wins"]),
        (&json!(45), &json!([0, 45]))
    );
    let report = poker("equity AhKh QsQd --board 2h7h9c3s --jokers 1").json();
    // Nine hearts, three aces, three kings and the joker.
    assert_eq!(report["wins"], json!([16, 29]));
}

#[test]
fn unknown_cards_are_enumerated_or_sampled() {
    let river = poker("equity AsKs ???? --board QsJsTs2c3d").json();
    assert_eq!(
        (&river["deals"], &river["equity"]),
        (&json!(990), &json!([1.0, 0.0]))
    );
    // Aces have 85.20% against a random hand.
    let report = poker("equity AhAs random").json();
    let (equity, error) = (numbers(&report["equity"])[0], numbers(&report["margin"])[0]);
    assert_eq!(report["exact"], false);
    assert!((0.0006..0.0008).contains(&error) && (equity - 0.8520).abs() < 2.0 * error);
}

#[test]
fn call_and_raise_also_check_and_bet() {
    let arguments = "play holdem --seats 2 --seed 1 --lang en --bots human,human";
    let arguments: Vec<&str> = arguments.split(' ').collect();
    let run = fuda(&arguments, "call\ncall\nraise 120\nall in\n");
    for news in ["1 checks.", "1 bets 120.", "2 is all in for 990."] {
        assert!(run.out.contains(news), "{}", run.out);
    }
}

#[test]
fn json_spells_a_card_as_games_do() {
    let report = poker("rank AsKhQdJcTs").json();
    assert_eq!(
        report["hands"][0]["best_five"],
        json!(["As", "Kh", "Qd", "Jc", "Ts"])
    );
}
