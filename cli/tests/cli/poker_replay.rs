//! `fuda poker replay`.

use serde_json::{Value, json};

use crate::{Run, fuda};

const HAND: &str = include_str!("../../../docs/examples/hand.phh");

fn replay(text: impl AsRef<[u8]>) -> Run {
    fuda(&["poker", "replay", "-", "--json"], text)
}

#[test]
fn each_rule_gives_the_recorded_stacks() {
    let text = include_str!("hands/rules.phhs");
    let report = replay(text).json();
    let hands = report["hands"].as_array().unwrap();
    assert_eq!(hands.len(), text.matches("\nvariant").count());
    for hand in hands {
        assert!(hand["matches"] == true && hand["over"] == true, "{hand}");
    }
    assert_eq!(
        hands[7]["finishing_stacks"],
        json!([9.95, 10.05, 10.34, 9.8])
    );
}

#[test]
fn each_kind_of_ending_is_reported() {
    let folded = "'p3 cbr 30', 'p1 cc', 'p2 f', 'd db 2c7d9h', 'p1 cbr 25', 'p3 f'";
    let unshown = "'p3 cbr 80', 'p1 cc', 'p2 cc', 'd db 2c7d9h', 'd db Js', 'd db 3d', \
        'p1 sm ????', 'p2 sm ????', 'p3 sm ????'";
    let hand = |(stacks, actions, result)| {
        format!(
            "[1]\nvariant = 'NT'\nantes = [0, 0, 0]\nblinds_or_straddles = [5, 10, 0]\nmin_bet = 10\n\
             starting_stacks = [{stacks}]\nactions = [{actions}]\n{result}\n"
        )
    };
    let hands = [
        ("100, 100, 100", folded, "winnings = [68.2, 0, 0]"),
        ("inf, inf, inf", folded, ""),
        ("20, 50, 80", unshown, ""),
        ("100, 100, 100", "'p3 cbr 30'", ""),
    ];
    let text = hands.map(hand).concat();
    assert_eq!(
        fuda(&["poker", "replay", "-"], &text).out,
        "Hand  Finishing stacks      Result\n\
         1     138.2 90 70           as recorded, with a rake of 1.80\n\
         1     inf+40 inf-10 inf-30  no result recorded\n\
         1     0 0 30                a showdown of unknown cards\n\
         1     95 90 70              stops before the end\n"
    );
    let hands = &replay(text).json()["hands"];
    assert_eq!(hands[0]["rake"], 1.8);
    assert_eq!(hands[1]["finishing_stacks"], json!([null, null, null]));
    assert_eq!(hands[1]["changes"], json!([40, -10, -30]));
    assert_eq!(hands[3]["over"], false);
}

#[test]
fn a_table_may_have_ten_players_or_more() {
    let table = |players: usize| {
        let (zeros, stacks) = (", 0".repeat(players - 2), ", 50".repeat(players - 1));
        let folds = String::from_iter((3..players).map(|player| format!("'p{player} f', ")));
        format!(
            "[1]\nvariant = 'NT'\nantes = [0, 0{zeros}]\nblinds_or_straddles = [1, 2{zeros}]\nmin_bet = 2\n\
             starting_stacks = [50{stacks}]\nactions = [{folds}'p{players} cbr 6', 'p1 f', 'p2 f']\n"
        )
    };
    let run = replay([10, 16, 17].map(table).concat());
    let hands = &serde_json::from_str::<Value>(&run.out).unwrap()["hands"];
    assert_eq!(
        hands[0]["finishing_stacks"],
        json!([49, 48, 50, 50, 50, 50, 50, 50, 50, 53])
    );
    assert_eq!(hands[1]["finishing_stacks"][15], 53);
    assert_eq!(
        hands[2]["error"],
        "hold'em here has 2 to 16 players, not 17"
    );
}

#[test]
fn hands_keep_their_order_and_a_bad_one_spoils_no_other() {
    let bad = HAND.replace("\"NT\"", "\"F7S\"");
    let run = replay(format!("[2]\n{HAND}[9]\n{bad}[10]\n{HAND}"));
    assert!(
        run.status == 1 && run.err.contains("hand 9: the variant"),
        "{}",
        run.err
    );
    let report: Value = serde_json::from_str(&run.out).unwrap();
    let hands = report["hands"].as_array().unwrap().iter();
    let seen: Vec<_> = hands.map(|it| json!([it["name"], it["matches"]])).collect();
    assert_eq!(json!(seen), json!([["2", true], ["9", null], ["10", true]]));
}

#[test]
fn only_a_heading_starts_a_hand() {
    let extras = "_rows = [\n[1]\n]\n_note = '''\n[3]\n'''\n[1._more]\nx = { y = [2] }\n";
    // Files that were joined end to end repeat their headings.
    let report = replay(format!("[1]\n{HAND}{extras} [1] # again\n{HAND}")).json();
    let hands = report["hands"].as_array().unwrap().iter();
    let seen: Vec<_> = hands.map(|it| json!([it["name"], it["matches"]])).collect();
    assert_eq!(json!(seen), json!([["1", true], ["1", true]]));
    let line = HAND.lines().count() + 3;
    replay(format!("[1]\n{HAND}[2]\n= 1")).assert_fails(1, &format!("line {line} is not valid"));
}

#[test]
fn a_file_saved_on_windows_reads_the_same() {
    let saved = format!("\u{feff}{}", HAND.replace('\n', "\r\n"));
    assert_eq!(replay(saved).json(), replay(HAND).json());
}
