//! What the terminal shows, the names by which things are typed, and stepping through a record.

use std::fs;

use serde_json::Value;

use crate::{fuda, scratch};

const GAPS: &str = "cli/tests/games/gaps.fuda";

#[track_caller]
fn shown(call: &[&str], typed: &str) -> String {
    let run = fuda(call, typed);
    assert_eq!(run.status, 0, "{}", run.err);
    run.out
}

#[track_caller]
fn played(name: &str, source: &str, flags: &[&str], typed: &str) -> String {
    let game = scratch(name);
    fs::write(&game, source).unwrap();
    shown(&[&["play", &game], flags].concat(), typed)
}

#[track_caller]
fn assert_shows(out: &str, parts: &[&str]) {
    let mut rest = out;
    for part in parts {
        let found = rest.split_once(part);
        rest = found
            .unwrap_or_else(|| panic!("no `{part}` in its place in:\n{out}"))
            .1;
    }
}

#[test]
fn an_empty_zone_stays_and_hidden_cards_are_told_apart() {
    let out = shown(&["play", GAPS], "play mine 9\n");
    let offers = "1) play ▒▒ (Mine #8)  2) play ▒▒ (Mine #9)  3) play ▒▒ (Mine #10)";
    assert_shows(&out, &["Empty column  –\n", offers, "Got ▒▒ (Mine #9)."]);
    assert!(!out.contains("Turned up"), "{out}");
}

#[test]
fn a_familys_cards_are_typed_as_the_screen_calls_them() {
    for (typed, reply) in [
        ("blue 4", "Got blue 4."),
        ("blue", "Got blue 4."),
        ("red 2 blue 4", "Got blue 4, red 2."),
        ("firework:3", "Got red 4."),
        ("red", "could be any of these:\n  red 4  red 2"),
    ] {
        let out = shown(&["play", GAPS], &format!("1\n{typed}\n"));
        assert_shows(&out, &["1) red 4  2) blue 4  3) red 2", reply]);
    }
}

#[test]
fn cards_that_are_called_by_numbers_have_no_others() {
    let source = r#"game g { seats 1 }
        card tile: 1..104
        zone hand: hand, per seat
        text en { got(cards: Cards) "Got {cards}." }
        first rule start {
          for n in [2, 55, 1, 55] { hand[0].add(tile(n)) }
          say got(ask 0 pick 1..4 of hand[0])
        }"#;
    for (typed, reply) in [
        ("2", "Got 2."),
        ("55 1 55", "Got 55, 1, 55."),
        ("3", "No card on offer has the number 3."),
    ] {
        let out = played("tiles.fuda", source, &[], &format!("{typed}\n"));
        assert_shows(&out, &["hand  2  55  1  55\n", reply]);
    }
}

#[test]
fn offers_are_listed_and_numbered_in_the_order_of_the_hand() {
    let source = r#"game g { seats 1 }
        use playing_cards
        zone hand: hand, per seat, sorted by rank
        text en { play(card: Card) "play {card}"; got(card: Card) "Got {card}." }
        first rule start {
          for face in [♠9, ♠2, ♠5] { hand[0].add(face) }
          ask 0 choose { for card in hand[0] { play(card) => say got(card) } }
        }
        default bot last { answer play(hand[0].top!) }"#;
    let out = played("sorted.fuda", source, &[], "hint\n1\n");
    let offers = "1) play 2♠  2) play 5♠  3) play 9♠";
    assert_shows(&out, &[offers, "Hint: 2) play 5♠", "Got 2♠."]);
}

#[test]
fn names_show_everywhere_and_a_resignation_is_kept() {
    let record = scratch("resigned.rec");
    let call = [
        "play",
        "kuhn",
        "--bots=random",
        "--players=Ann,Bo",
        "--seed=1",
    ];
    let call = [&call[..], &["--record", &record]].concat();
    let out = shown(&call, "look hand bo\nresign\n");
    let ending = "Ann resigns.\nGame over: Bo wins.";
    assert_shows(
        &out,
        &["Bo (bot)", "Ann (you)", "Bo's ", "Ann (resigned)", ending],
    );
    assert!(!out.contains("Player"), "{out}");
    assert_shows(
        &shown(&["replay", &record, "--step"], ""),
        &["Ann resigns.", "Bo wins."],
    );
    assert_eq!(
        fuda(&["replay", &record, "--json"], "").json()["winners"][0],
        1
    );
}

#[test]
fn a_games_own_choice_comes_before_a_newer_command() {
    let source = r#"game g { seats 1 }
        text en { resign "resign"; stay "stay"; bye "So be it." }
        first rule start { ask 0 choose { resign => say bye; stay => {} } }"#;
    assert_shows(&played("own.fuda", source, &[], "resign\n"), &["So be it."]);
}

#[test]
fn why_gives_the_games_reason_in_any_game() {
    let source = r#"game g { seats 1 }
        use playing_cards
        zone hand: hand, per seat
        text en { too_low "Too low." }
        first rule start {
          hand[0].add(♠2); hand[0].add(♠9)
          let _ = ask 0 pick hand[0].where(it.rank > 5) else too_low
        }"#;
    let out = played("low.fuda", source, &[], "why 2s\nwhy 1\n");
    assert_shows(
        &out,
        &["2♠ (hand): Too low.", "9♠ (hand): It can be used now."],
    );
}

#[test]
fn a_hint_says_when_it_could_not_search() {
    // No imagined opponent will hit on the code.
    let source = r#"game g { seats 2 }
        text en { opens "The lock opens." }
        first rule start {
          let code = ask 1 number 1..1000000000
          if code % 999983 == 271828 { say opens }
          finish(winners: Seat(ask 0 number 0..1))
        }"#;
    let flags = ["--bots=human,human", "--seed=1"];
    let hint = |code| {
        played(
            "lock.fuda",
            source,
            &flags,
            &format!("{code}\nhint search:10\n"),
        )
    };
    assert_shows(&hint(271_828), &["Hint: ", "only a guess"]);
    let searched = hint(5);
    assert!(searched.contains("Hint: ") && !searched.contains("only a guess"));
}

/// A record of a seat that takes a card from a hidden hand and buries it.
fn record_of_secrets(name: &str) -> String {
    let record = scratch(name);
    let game = "cli/tests/games/secrets.fuda";
    let flags = ["--bots=random", "--seed=1", "--players=Ann,Bo", "--record"];
    shown(
        &[&["play", game], &flags[..], &[&record]].concat(),
        "1\n3\n",
    );
    record
}

#[test]
fn a_record_is_stepped_through_both_ways_as_any_seat() {
    let record = record_of_secrets("steps.rec");
    let step = |seat: &str, typed| shown(&["replay", &record, "--step", seat], typed);
    let (buried, unseen) = ("deck, 4 from the top", "Ann's hand → somewhere in deck");
    let out = step("--seat=0", "\nnext\nnext\nback\n0\nlook hand\n");
    let course = [
        "The game begins.\n",
        "0/2> \n\nAnn answers: ",
        "1/2> next\n\nAnn answers: 3\n",
        buried,
        "2/2> next\n3 is out of range.",
        "2/2> back\n\nAnn answers: ",
        "1/2> 0\n\nThe game begins.\n",
        "Bo's hand: 2 face down",
    ];
    assert_shows(&out, &course);
    let out = step("--seat=1", "2\n");
    assert_shows(&out, &["Ann answers.\n", unseen]);
    assert!(!out.contains(buried), "{out}");
    fuda(&["replay", &record, "--step", "--seat=2"], "").assert_fails(1, "no seat");
}

#[test]
fn a_program_gets_every_step() {
    let record = record_of_secrets("json-steps.rec");
    let out = shown(&["replay", &record, "--step", "--seat=1", "--json"], "");
    let gist = |line| {
        let message: Value = serde_json::from_str(line).unwrap();
        format!(
            "{} {} {}",
            message["type"], message["seat"], message["step"]
        )
    };
    let expected = [
        "\"start\" 1 null",
        "\"step\" 1 0",
        "\"step\" 1 1",
        "\"step\" 1 2",
    ];
    assert_eq!(Vec::from_iter(out.lines().map(gist)), expected);
}

#[test]
fn a_game_that_faulted_is_stepped_through_up_to_its_fault() {
    let (game, record) = (scratch("divides.fuda"), scratch("divides.rec"));
    let source = "game g { seats 1 }
        first rule start { for _ in 1..2 { set_score(0, 6 / (ask 0 number 0..3)) } }";
    fs::write(&game, source).unwrap();
    let run = fuda(&["play", &game, "--record", &record], "2\n0\n");
    assert_eq!(run.status, 1);
    let run = fuda(&["replay", &record, "--step", "--seat=0"], "\n");
    assert!(
        run.status == 0 && run.err.contains("by zero"),
        "{}",
        run.err
    );
    assert_shows(&run.out, &["Player 1 answers: 2\n", "1/1> "]);
    fuda(&["replay", &record], "").assert_fails(1, "by zero");
}
