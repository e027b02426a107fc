//! Hand histories, and what the command cannot ask of an equity.

use fuda_core::PlayingCard;
use fuda_lab::Seed;
use fuda_lab::equity::equities;
use fuda_lab::phh::{self, Report, Stage};
use serde_json::{Value, json};

use crate::HOLDEM;

const HAND: &str = include_str!("../../../docs/examples/hand.phh");

fn replay(text: &str) -> Report {
    phh::replay(&HOLDEM, text).unwrap().remove(0)
}

#[track_caller]
fn assert_refused(text: &str, message: &str) {
    let error = phh::replay(&HOLDEM, text).map_or_else(Some, |mut all| all.remove(0).error);
    let error = error.unwrap().to_string();
    assert!(error.contains(message), "{error}");
}

#[track_caller]
fn edited(from: &str, to: &str) -> String {
    assert!(HAND.contains(from));
    HAND.replace(from, to)
}

fn three_handed(stacks: &str, actions: &str) -> String {
    format!(
        "variant = 'NT'\nantes = [0, 0, 0]\nblinds_or_straddles = [5, 10, 0]\nmin_bet = 10\n\
         starting_stacks = [{stacks}]\nactions = [{actions}]"
    )
}

#[test]
fn what_only_pokerkit_allows_is_refused() {
    let after_short_blind = three_handed("100, 4, 100", "'p3 cbr 15'");
    assert_refused(
        &after_short_blind,
        "action 1, \"p3 cbr 15\": p3 can make it 20 to 100",
    );
    let reopened = "'p3 cc', 'p1 cbr 12', 'p2 cc', 'p3 cbr 40'";
    assert_refused(
        &three_handed("12, 100, 100", reopened),
        "p3 may only call or fold",
    );
}

#[test]
fn the_action_where_they_part_is_named() {
    for (from, to, message) in [
        (
            "\"p1 cbr 60\", ",
            "",
            "action 5, \"p2 cc\": it is p1's turn",
        ),
        ("p3 cbr 30", "p3 cbr 501", "p3 can make it 20 to 500"),
        (
            "\"p2 cc\", \"p3 cc\"",
            "\"p2 cc\"",
            "\"d db Th9c2h\": p3 is still to act",
        ),
        ("\"d db Th9c2h\", ", "", "the board is to be dealt"),
        ("\"d db 4s\"", "\"p3 f\"", "the betting is over"),
        ("d db 4d", "d db As", "A♠ is dealt twice"),
        ("p1 sm AsAh", "p1 sm AsAc", "not the cards that were dealt"),
        ("p2 cc", "p4 cc", "the players are p1 to p3"),
        ("p2 cc", "p2 sd", "no such action"),
        (
            "[180, 280,",
            "[181, 279,",
            "\"d db 4d\": p1 has 180 where the file has 181",
        ),
        ("280,", "164,", "p2 has 280 where the file has 164"),
        ("\"NT\"", "\"PO\"", "\"PO\" is not supported"),
        ("min_bet = 10", "", "`min_bet` is missing"),
        ("min_bet = 10", "min_bet = ten", "line 5 is not valid TOML"),
        ("[0, 0, 0]", "[0, 0]", "`antes` has 2 amounts for 3 players"),
        ("min_bet = 10", "min_bet = inf", "only a stack may be `inf`"),
        ("[60,", "[nan,", "is not a number"),
        (
            "[60, 200,",
            "[inf, 999_999_400,",
            "limit of 1000000000 chips",
        ),
        ("[60,", "[999_999_999,", "limit of 1000000000 chips"),
    ] {
        assert_refused(&edited(from, to), message);
    }
    assert_refused("# nothing", "there is no hand");
}

/// Three players of 100 unless `stacks` says otherwise. p1 wins 70, and takes back 25.
const FOLDED: &str = "'p3 cbr 30', 'p1 cc', 'p2 f', 'd db 2c7d9h', 'p1 cbr 25', 'p3 f'";
/// With stacks of 20, 50 and 80: a main pot of 60, a side pot of 60, and 30 back to p3.
const ALL_IN: &str = "'d dh p1 ????', 'd dh p2 ????', 'd dh p3 ????', \
    'p3 cbr 80', 'p1 cc', 'p2 cc', 'd db 2c7d9h', 'd db Js', 'd db 3d'";
/// p2 and p3 play the board, for a pot of 25.
const SPLIT: &str = "'d dh p2 2c3c', 'd dh p3 2d3d', 'p3 cc', 'p1 f', 'p2 cc', 'd db AsKsQs', 'p2 cc', \
    'p3 cc', 'd db Js', 'p2 cc', 'p3 cc', 'd db Ts', 'p2 cc', 'p3 cc', 'p2 sm -', 'p3 sm -'";

/// Each case is the stacks, the actions, the result, and then the finishing stacks and the rake
/// that it gives, or a part of the error.
#[track_caller]
fn assert_endings(cases: &[(&str, &str, &str, Value)]) {
    for case @ (stacks, actions, result, expected) in cases {
        let text = format!("{}\n{result}", three_handed(stacks, actions));
        if let Some(message) = expected.as_str() {
            assert_refused(&text, message);
            continue;
        }
        let report = replay(&text);
        let stacks = Vec::from_iter(report.stacks.iter().map(|it| it.amount));
        let expected = serde_json::from_value(expected.clone()).unwrap();
        assert_eq!(
            (report.error, (stacks, report.rake)),
            (None, expected),
            "{case:?}"
        );
    }
}

#[test]
fn rake_is_reported_and_chips_in_the_wrong_seat_are_not_rake() {
    let cases = [
        (
            "finishing_stacks = [140, 90, 70]",
            json!([[140, 90, 70], 0]),
        ),
        (
            "finishing_stacks = [136.5, 90, 70]",
            json!([[136.5, 90, 70], 3.5]),
        ),
        (
            "finishing_stacks = [139.9, 90, 70]",
            json!([[139.9, 90, 70], 0.1]),
        ),
        ("winnings = [67, 0, 0]", json!([[137, 90, 70], 3])),
        ("winnings = [92, 0, 0]", json!([[137, 90, 70], 3])),
        ("winnings = [30, 0, 0]", json!([[100, 90, 70], 40])),
        (
            "winnings = [29, 0, 0]",
            json!("p1 wins 70 where the file has 29"),
        ),
        ("winnings = [0, 0, 0]", json!([[140, 90, 70], null])),
        (
            "finishing_stacks = [137, 90, 70]\nwinnings = [67, 0, 0]",
            json!([[137, 90, 70], 3]),
        ),
        (
            "finishing_stacks = [137, 90, 70]\nwinnings = [0, 0, 67]",
            json!("but 0 by `winnings`"),
        ),
        (
            "finishing_stacks = [139.6, 90.4, 70]",
            json!("p2 has 90 where the file has 90.4"),
        ),
        (
            "finishing_stacks = [140.4, 90, 70]",
            json!("p1 has 140 where the file has 140.4"),
        ),
        (
            "finishing_stacks = [140, 89, 70]",
            json!("p2 has 90 where the file has 89"),
        ),
        (
            "finishing_stacks = [70, 90, 70]",
            json!("p1 has 140 where the file has 70"),
        ),
        (
            "winnings = [0, 0, 67]",
            json!("p3 wins 0 where the file has 67"),
        ),
        (
            "winnings = [96, 0, 0]",
            json!("p1 wins 70 where the file has 96"),
        ),
    ];
    assert_endings(&cases.map(|(result, expected)| ("100, 100, 100", FOLDED, result, expected)));
}

#[test]
fn a_shared_pot_may_be_split_exactly_and_no_other_way() {
    let cases = [
        ("103, 102", json!([[95, 103, 102], 0])),
        ("102.5, 102.5", json!([[95, 103, 102], 0])),
        ("102.2, 102.2", json!([[95, 102.2, 102.2], 0.6])),
        ("102, 103", json!("p3 has 102 where the file has 103")),
        ("102.4, 102.6", json!("p3 has 102 where the file has 102.6")),
        ("103, 102.5", json!("p3 has 102 where the file has 102.5")),
        ("103, 97", json!("p3 has 102 where the file has 97")),
    ]
    .map(|(stacks, expected)| (format!("finishing_stacks = [95, {stacks}]"), expected));
    assert_endings(
        &cases
            .each_ref()
            .map(|it| ("100, 100, 100", SPLIT, &*it.0, it.1.clone())),
    );
}

#[test]
fn a_stack_may_be_unknown() {
    let (all, short) = ("inf, inf, inf", "'p3 cbr 15'");
    assert_endings(&[
        (all, FOLDED, "", json!([[null, null, null], null])),
        (
            all,
            FOLDED,
            "finishing_stacks = [inf, inf, inf]",
            json!([[null, null, null], null]),
        ),
        (
            all,
            FOLDED,
            "winnings = [69, 0, 0]",
            json!([[null, null, null], 1]),
        ),
        (
            all,
            FOLDED,
            "winnings = [0, 69, 0]",
            json!("p2 wins 0 where the file has 69"),
        ),
        (
            "inf, 100, inf",
            FOLDED,
            "finishing_stacks = [inf, 90, inf]",
            json!([[null, 90, null], null]),
        ),
        (
            "inf, 100, inf",
            FOLDED,
            "finishing_stacks = [inf, 95, inf]",
            json!("p2 has 90"),
        ),
        (all, short, "", json!("p3 has to make it at least 20")),
    ]);
}

#[test]
fn the_result_decides_between_unknown_hands_but_not_against_known_ones() {
    let hidden = "'p1 sm ????', 'p2 sm ????', 'p3 sm ????'";
    let aces = "'p1 sm AsAh', 'p2 sm ????', 'p3 sm ??Kd'";
    let pairs = "'p1 sm ????', 'p2 sm AsAh', 'p3 sm KsKh'";
    let mucked = "'p1 sm ????', 'p2 sm', 'p3 sm ????'";
    let cases = [
        (hidden, "", json!([[0, 0, 30], null])),
        (hidden, "winnings = [0, 117, 0]", json!([[0, 117, 30], 3])),
        (hidden, "winnings = [60, 60, 30]", json!([[60, 60, 30], 0])),
        (
            hidden,
            "finishing_stacks = [59, 0, 88]",
            json!([[59, 0, 88], 3]),
        ),
        (
            hidden,
            "finishing_stacks = [30, 90, 30]",
            json!([[30, 90, 30], 0]),
        ),
        (
            hidden,
            "finishing_stacks = [20, 50, 80]",
            json!([[20, 50, 80], 0]),
        ),
        (
            hidden,
            "finishing_stacks = [120, 0, 30]",
            json!("where the file has 120"),
        ),
        (
            "",
            "finishing_stacks = [0, 0, 150]",
            json!([[0, 0, 150], 0]),
        ),
        // The aces would take the main pot, but nothing tells who has the side pot.
        (aces, "", json!([[0, 0, 30], null])),
        (aces, "winnings = [0, 120, 0]", json!([[0, 120, 30], 0])),
        (pairs, "", json!([[0, 120, 30], null])),
        (pairs, "winnings = [60, 60, 0]", json!([[60, 60, 30], 0])),
        (
            pairs,
            "winnings = [0, 0, 120]",
            json!("p3 wins 0 where the file has 120"),
        ),
        (
            mucked,
            "winnings = [60, 60, 0]",
            json!("p2 wins 0 where the file has 60"),
        ),
    ]
    .map(|(shows, result, expected)| (format!("{ALL_IN}, {shows}"), result, expected));
    assert_endings(
        &cases
            .each_ref()
            .map(|it| ("20, 50, 80", &*it.0, it.1, it.2.clone())),
    );
    let undecided = replay(&three_handed("20, 50, 80", &cases[0].0));
    assert_eq!(undecided.stage, Some(Stage::Undecided));
    assert_eq!(replay(&edited("d db 4d", "d db ??")).error, None);
}

#[test]
fn a_history_may_stop_early() {
    let (stacks, actions) = ("100, 100, 100", "'p3 cbr 30'");
    assert_endings(&[(stacks, actions, "", json!([[95, 90, 70], null]))]);
    assert_eq!(
        replay(&three_handed(stacks, actions)).stage,
        Some(Stage::Unfinished)
    );
}

#[test]
fn an_equity_needs_hands_that_a_pack_can_deal() {
    let three = Vec::from_iter((0..3).map(PlayingCard::from_number));
    for (hands, jokers, message) in [
        (vec![], None, "cannot deal 0 hands"),
        (vec![vec![]; 31], None, "cannot deal 31 hands"),
        (vec![three, vec![]], None, "two cards at most"),
        (vec![vec![]; 2], Some(9), "8 jokers at most"),
    ] {
        let error = equities(&hands, &[], &[], jokers, Seed::from(0)).unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
    }
}
