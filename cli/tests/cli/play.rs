//! Whole sessions: records, saves, undo, seating and the JSON protocol.

use std::fs;

use serde_json::{Value, json};

use crate::{Run, fuda, scratch};

const TEMPLATE: &str = "cli/src/commands/template.fuda";

/// Plays concentration alone with seed 1, in which the first cards of the table do not match.
fn concentration(more: &[&str], lines: &str) -> Run {
    let call = ["play", "concentration", "--seed", "1", "--seats", "1"];
    let run = fuda(&[&call, more].concat(), lines);
    assert_eq!(run.status, 0, "{}", run.err);
    run
}

fn replayed(file: &str) -> Value {
    fuda(&["replay", file, "--json"], "").json()
}

#[test]
fn four_wrong_answers_get_four_messages_and_change_nothing() {
    let (clean, wrong) = (scratch("clean.rec"), scratch("wrong.rec"));
    concentration(&["--record", &clean], "1\n2\n");
    let finished = fuda(
        &[
            "play",
            "concentration",
            "--seed",
            "1",
            "--bots",
            "random",
            "--seats",
            "1",
            "--record",
            &wrong,
        ],
        "",
    );
    assert_eq!(finished.status, 0);
    // The first match of that game gives a card that stays face up.
    let record = fs::read_to_string(&wrong).unwrap();
    let picks: Vec<(usize, char)> = record
        .lines()
        .filter_map(|line| line.split_once("pick table:")?.1.split_once('='))
        .map(|(position, face)| {
            (
                position.parse::<usize>().unwrap() + 1,
                face.chars().next().unwrap(),
            )
        })
        .collect();
    let pair = picks.chunks(2).find(|pair| pair[0].1 == pair[1].1).unwrap();
    let (a, b) = (pair[0].0, pair[1].0);
    let other = (1..).find(|number| ![a, b].contains(number)).unwrap();
    concentration(&["--record", &clean], &format!("{a}\n{b}\n{other}\n"));
    let mut messages = Vec::new();
    for language in ["en", "ja"] {
        let typed = format!("{a}\n{b}\n{other}\nabc\n53\n{a}\n{other}\n");
        let run = concentration(&["--lang", language, "--record", &wrong], &typed);
        let replies = run.out.split("\n> ").skip(4).take(4);
        for reply in replies.map(|reply| reply.split_once('\n').unwrap().1.to_owned()) {
            assert_eq!(reply.is_ascii(), language == "en", "{reply}");
            assert!(
                reply.lines().count() == 1 && !messages.contains(&reply),
                "{reply}"
            );
            messages.push(reply);
        }
        assert_eq!(replayed(&wrong), replayed(&clean));
    }
    assert_eq!(messages.len(), 8);
}

#[test]
fn a_missed_pair_is_shown_on_the_table_before_it_turns_back() {
    let out = concentration(&[], "1\n2\n").out;
    let after = out.split_once("> 2\n").unwrap().1;
    let first_rows: Vec<&str> = after
        .lines()
        .filter(|line| line.trim().starts_with("1 "))
        .collect();
    let faces = |row: &str| row.matches(['♠', '♥', '♦', '♣']).count();
    assert_eq!(
        Vec::from_iter(first_rows.into_iter().map(faces)),
        [2, 0],
        "{after}"
    );
}

#[test]
fn a_resumed_game_ends_as_an_unbroken_one_does() {
    let (whole, saved, rest) = (
        scratch("whole.rec"),
        scratch("saved game.rec"),
        scratch("rest.rec"),
    );
    let call = [
        "play", TEMPLATE, "--seed", "3", "--seats", "3", "--bots", "random",
    ];
    fuda(
        &[&call[..], &["--record", &whole]].concat(),
        "1\n1\n1\n1\n1\n",
    );
    fuda(&call, format!("1\n1\nsave {saved}\nquit\n"));
    fuda(
        &["play", "--resume", &saved, "--record", &rest],
        "undo\n1\n1\n1\n1\n",
    );
    let (whole, rest) = (replayed(&whole), replayed(&rest));
    assert_eq!(
        (&rest["hash"], &rest["over"]),
        (&whole["hash"], &json!(true))
    );
    assert_eq!(
        (&whole["undone"], &rest["undone"]),
        (&json!(false), &json!(true))
    );
}

#[test]
fn an_engine_save_resumes_and_undoes_back_to_itself() {
    let (record, save, again) = (
        scratch("first.rec"),
        scratch("first.save"),
        scratch("again.save"),
    );
    concentration(&["--record", &record], "1\n");
    assert_eq!(fuda(&["replay", &record, "--save", &save], "").status, 0);
    let run = fuda(
        &["play", "--resume", &save],
        format!("2\nundo\nundo\nsave {again}\n"),
    );
    assert!(run.out.contains("taken back") && run.out.contains("nothing to undo"));
    assert_eq!(replayed(&again)["hash"], replayed(&record)["hash"]);
    fuda(&["replay", &save], "").assert_fails(1, "holds no answers");
    fuda(&["play", TEMPLATE, "--resume", &save], "").assert_fails(1, "of `concentration`");
}

#[test]
fn a_replay_that_had_no_hash_to_check_does_not_pass() {
    let file = scratch("cut.rec");
    concentration(&["--record", &file], "1\n");
    let whole = fs::read_to_string(&file).unwrap();
    let (cut, _) = whole.split_once("hash ").unwrap();
    let (head, answer) = cut.trim_end().rsplit_once('\n').unwrap();
    concentration(&["--record", &file], "");
    let early_hash = format!(
        "{head}\nhash {}\n{answer}\n",
        replayed(&file)["hash"].as_str().unwrap()
    );
    for (text, is_checked) in [
        (&*whole, true),
        (whole.trim_end(), true),
        (&whole[..whole.len() - 2], false),
        (cut, false),
        (&early_hash, false),
    ] {
        fs::write(&file, text).unwrap();
        let run = fuda(&["replay", &file, "--json"], "");
        let report: Value = serde_json::from_str(&run.out).unwrap();
        assert_eq!(report["checked"], is_checked);
        assert_eq!(run.status, i32::from(!is_checked));
        assert_eq!(run.err.contains("cannot be checked"), !is_checked);
        assert_eq!(
            fuda(&["replay", &file], "").out.contains("not checked"),
            !is_checked
        );
    }
}

#[test]
fn a_torn_line_is_left_out_with_a_warning() {
    let (game, file) = (scratch("torn.fuda"), scratch("torn.rec"));
    let source = "game g { seats 1 }\nzone hand: hand, per seat\ncard \"札\u{3000}\" {}
        first rule start {
          hand[0].add(\"札\u{3000}\", 2)
          for _ in 1..2 { let _ = ask 0 pick hand[0] }
          finish(score: [ask 0 number 1..999])
        }";
    fs::write(&game, source).unwrap();
    fuda(&["play", &game, "--record", &file], "1\n2\n250\n");
    let whole = fs::read_to_string(&file).unwrap();
    let (in_name, in_bet) = (
        whole.rfind('札').unwrap() + 1,
        whole.find("0\nhash").unwrap(),
    );
    for (end, tail, typed) in [
        (in_bet, "", "250\n"),
        (in_bet, "\0\0\0", "250\n"),
        (in_name, "", "2\n250\n"),
    ] {
        fs::write(&file, [&whole.as_bytes()[..end], tail.as_bytes()].concat()).unwrap();
        let run = fuda(&["play", "--resume", &file, "--record", &file], typed);
        assert!(
            run.err.contains("may be cut short, so it is left out"),
            "{}",
            run.err
        );
        assert_eq!(fs::read_to_string(&file).unwrap(), whole);
    }
    assert_eq!(replayed(&file)["scores"][0], 250);

    concentration(&["--record", &file], "");
    let whole = fs::read_to_string(&file).unwrap();
    for end in [0, 7].map(|more| whole.find("seed ").unwrap() + more) {
        fs::write(&file, &whole[..end]).unwrap();
        fuda(&["play", "--resume", &file], "").assert_fails(1, "cut short in its setup");
    }
}

#[test]
fn a_resumed_game_warns_of_rules_that_it_ignores() {
    let (file, more) = (scratch("ignoring.rec"), scratch("ignored.fuda"));
    concentration(&["--record", &file], "");
    fs::write(&more, "module mine {}").unwrap();
    let warning = |game: &[&str]| {
        let run = fuda(&[&["play", "--resume", &file], game].concat(), "");
        assert_eq!(run.status, 0);
        run.err
    };
    assert_eq!(warning(&["concentration"]), "");
    assert!(warning(&["nosuch"]).contains("keeps the rules that it had; there is no file"));
    assert!(warning(&["concentration", "--with", "nosuch.fuda"]).contains("nosuch.fuda"));
    assert!(warning(&["concentration", "--with", &more]).contains("differ"));
}

#[cfg(unix)]
#[test]
fn suggested_commands_can_be_pasted() {
    let (game, deck, file) = (
        scratch("shared.fuda"),
        scratch("my deck"),
        scratch("my game"),
    );
    let source = "game g { seats 1..2; option n: 0..9 = 0 }\nuse playing_cards\nmodule m {}\n\
        zone deck: deck, takes list\nfirst rule start { say to_share }\ntext en { to_share \"Done\" }";
    fs::write(&game, source).unwrap();
    fs::write(&deck, "2 As").unwrap();
    let call = [
        "play",
        &game,
        "--seed=7",
        "--bots=human,human",
        "--set=n=3",
        "--rules=m",
        "--deck",
        &deck,
    ];
    let out = fuda(&call, "").out;
    let flags = format!(" --seed 7 --seats 2 --set n=3 --rules m --deck '{deck}'\n");
    assert!(out.contains(&game) && out.ends_with(&flags), "{out}");
    let out = concentration(&[], &format!("save {file}\n")).out;
    assert!(out.contains(&format!("--resume '{file}'\n")), "{out}");
}

#[test]
fn a_resumed_game_gives_only_a_command_that_deals_it() {
    let last_line = |more: &[&str]| {
        let file = scratch("shared.rec");
        let call = [
            "play",
            "junk_blade",
            "--seed=7",
            "--bots=random",
            "--record",
            &file,
        ];
        assert_eq!(fuda(&[&call, more].concat(), "").status, 0);
        // Without its last answer, the game ends once more.
        let record = fs::read_to_string(&file).unwrap();
        fs::write(&file, &record[..=record.rfind("\n0 ").unwrap()]).unwrap();
        let out = fuda(&["play", "--resume", &file], "").out;
        out.lines().last().unwrap().to_owned()
    };
    assert_eq!(last_line(&[]), "fuda play junk-blade --seed 7");
    let more = scratch("shared-module.fuda");
    fs::write(&more, "module mine {}").unwrap();
    assert!(last_line(&["--with", &more]).starts_with("Opening hand"));
}

#[test]
fn a_card_that_is_played_at_once_is_still_told_as_passed() {
    let out = fuda(
        &["play", "hearts", "--bots=random", "--seed=3"],
        "2c 2d 2\n",
    )
    .out;
    let passed = out
        .lines()
        .find(|it| it.contains("Player 1's Hand → Player 2's Hand"))
        .unwrap();
    assert!(
        out.contains("Player 2 plays 2♣") && passed.contains("2♣") && !out.contains("Gift:"),
        "{out}"
    );
}

#[test]
fn a_hidden_hand_and_a_buried_card_are_told_as_a_person_would_know_them() {
    let call = [
        "play",
        "cli/tests/games/secrets.fuda",
        "--bots=random",
        "--seed=1",
    ];
    let out = fuda(&call, "look hand\n1\n3\n").out;
    assert_eq!(out.matches("Somewhere among them: Jk").count(), 2, "{out}");
    let moves = out.lines().filter(|line| line.contains('→'));
    let ways = Vec::from_iter(moves.filter_map(|line| Some(line.trim().split_once(':')?.0)));
    let told = [
        "table → Player 2's hand",
        "Player 2's hand → Player 1's hand",
        "Player 1's hand → deck, 4 from the top",
        "Player 2's hand → somewhere in deck",
        "deck → Player 1's hand",
    ];
    assert_eq!(ways, told, "{out}");
}

#[test]
fn a_flood_of_news_keeps_its_end() {
    let game = scratch("flood.fuda");
    let source = "game flood { seats 1 }\ntext en { line(n: Int) \"Line {n}.\" }\n\
        first rule start { for n in 1..40000 { say line(n) } }";
    fs::write(&game, source).unwrap();
    let out = fuda(&["play", &game], "").out;
    assert!(out.contains("Too much has happened") && !out.contains("Line 1."));
    assert!(out.contains("Line 35001.") && out.contains("Line 40000."));
}

#[test]
fn people_cannot_undo_what_has_been_seen() {
    let out = fuda(&["play", "concentration", "--seats", "2"], "1\nundo\n").out;
    assert!(out.contains("an answer stands"), "{out}");
    let out = fuda(&["play", TEMPLATE, "--bots", "human,human"], "1\nundo\n").out;
    assert!(out.contains("taken back"), "{out}");
}

#[test]
fn a_record_holds_its_seed_and_its_pack() {
    let (game, first, second) = (scratch("changing.fuda"), scratch("a.rec"), scratch("b.rec"));
    assert_eq!(fuda(&["new", &game], "").status, 0);
    for record in [&first, &second] {
        fuda(
            &["play", &game, "--bots", "random,random", "--record", record],
            "",
        );
    }
    let source = fs::read_to_string(&game).unwrap();
    fs::write(&game, source.replace("+= 1", "+= 2")).unwrap();
    assert_ne!(replayed(&first)["hash"], replayed(&second)["hash"]);
    fuda(&["replay", &first, "--game", &game], "").assert_fails(1, "does not reach the hash");
    let windows = fs::read_to_string(&first).unwrap().replace('\n', "\r\n");
    fs::write(&second, format!("\u{feff}{windows}")).unwrap();
    assert_eq!(replayed(&first), replayed(&second));
    fs::write(&second, windows.replace("record 2", "record 3")).unwrap();
    fuda(&["replay", &second], "").assert_fails(1, "newer version");
}

#[test]
fn seats_are_filled_from_the_bots_list() {
    let players = |call: &[&str]| {
        let out = fuda(&[&["play", "--json"], call].concat(), "").out;
        let start: Value = serde_json::from_str(out.lines().next().unwrap()).unwrap();
        start["players"].to_string().replace(['"', '[', ']'], "")
    };
    assert_eq!(players(&["concentration", "--seats", "2"]), "human,human");
    assert_eq!(
        players(&["concentration", "--bots", "Human,random"]),
        "human,random"
    );
    assert_eq!(players(&[TEMPLATE]), "human,search");
    assert_eq!(
        players(&[TEMPLATE, "--seats", "3", "--bots", "random"]),
        "human,random,random"
    );
    assert_eq!(
        players(&[TEMPLATE, "--bots", "random,human,random"]),
        "random,human,random"
    );
    assert_eq!(
        players(&[TEMPLATE, "--bots", "random,random"]),
        "random,random"
    );
    fuda(&["play", TEMPLATE, "--bots", "clever"], "").assert_fails(1, "it has search, random");
}

#[test]
fn a_program_sees_only_its_own_cards_and_is_asked_again_after_a_bad_line() {
    let run = fuda(
        &["play", TEMPLATE, "--json"],
        "[]\n{\"cards\":[]}\n{\"quit\":true}\nunread\n",
    );
    let lines: Vec<Value> = run
        .out
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let kinds = lines
        .iter()
        .map(|line| &line["type"])
        .filter(|kind| *kind != "event");
    assert_eq!(
        Vec::from_iter(kinds),
        ["start", "ask", "refused", "ask", "refused", "ask"]
    );
    for place in lines.last().unwrap()["view"]["places"].as_array().unwrap() {
        for card in place["cards"].as_array().unwrap() {
            assert_eq!(card["face"].is_string(), place["seat"] == 0);
            assert_eq!(card["face"], card["remembered"]);
        }
    }
}

#[test]
fn the_trace_shows_the_rule_stack() {
    let out = concentration(&["--trace"], "").out;
    assert!(
        out.contains("trace: generate  stack: [shuffle, bottom]"),
        "{out}"
    );
}

#[test]
fn play_goes_on_from_a_test_and_only_a_trace_prints() {
    let game = scratch("debugged.fuda");
    let source = r#"game g { seats 1 }
        var pot: Int
        first rule start { while true { pot += ask 0 number 0..9; print pot; run share } }
        rule share { if pot == 50 { pot /= pot - 50 } }
        test "a big pot" { given pot = 40; seat 0 picks 2 }
        test "a big mistake" { given pot = 7; expect pot == 8 }"#;
    fs::write(&game, source).unwrap();

    let traced = fuda(
        &["play", &game, "--from", "pot", "--trace"],
        "print pot + 1\n3\n5\n",
    );
    for line in ["pot + 1 = 43", "cli-debugged.fuda:3: pot = 45"] {
        assert!(traced.out.contains(line), "{}", traced.out);
    }
    let backtrace = "it tried 50 / 0\n  in rule card `share` (cli-debugged.fuda:4)\n  called from";
    assert!(traced.err.contains(backtrace), "{}", traced.err);

    let plain = fuda(&["play", &game, "--from", "a big pot"], "print pot\n3\n");
    assert!(!plain.out.contains("pot = "), "{}", plain.out);

    let failing = fuda(
        &["play", &game, "--from", "mistake", "--trace"],
        "print pot\n",
    );
    assert!(
        failing.err.contains("where the test fails"),
        "{}",
        failing.err
    );
    assert!(failing.out.contains("pot = 7"), "{}", failing.out);

    fuda(&["play", &game, "--from", "big"], "").assert_fails(1, "several tests' names");
    fuda(&["play", &game, "--from", "small"], "").assert_fails(1, "no test's name");
}

#[test]
fn a_deck_list_fills_its_zone_and_unknown_cards_are_named() {
    let (list, game) = (scratch("deck.txt"), "cli/tests/games/kinds.fuda");
    fs::write(&list, "2x fire imp\n火の小鬼×3\n1 10h\n").unwrap();
    let run = fuda(
        &["play", game, "--deck", &format!("0={list}")],
        "look deck\n",
    );
    assert!(
        run.out.contains("deck: 6 face down"),
        "{}{}",
        run.out,
        run.err
    );
    fuda(&["play", game, "--deck", &format!("1={list}")], "").assert_fails(1, "no seat 1");
    fs::write(&list, "2 Fire Gaint\n1 Teapot\n").unwrap();
    fuda(&["play", game, "--deck", &list], "").assert_fails(
        1,
        "\"Fire Gaint\"; did you mean \"Fire Giant\"?\n  \"Teapot\"",
    );
}

#[test]
fn a_move_is_told_unless_the_game_has_just_told_it() {
    let game = scratch("news.fuda");
    let source = r#"game news { seats 2 }
        use playing_cards
        zone field: row, per seat
        zone grave: pile, per seat
        first rule start {
          let told = field[1].add(♠3)
          let untold = field[1].add(♥4)
          told.move_to(grave[1])
          say gives_up(1, told)
          say aims_at(untold)
          untold.move_to(grave[1])
        }
        text en {
          gives_up(seat: Seat, card: Card) "{seat} gives up {card}."
          aims_at(card: Card) "It aims at {card}."
        }"#;
    fs::write(&game, source).unwrap();
    let run = fuda(&["play", &game], "");
    let news = "\n\nPlayer 2 gives up 3♠.\nIt aims at 4♥.\n  Player 2's field → grave: 4♥\n\n";
    assert!(run.out.contains(news), "{}{}", run.out, run.err);
}

#[test]
fn the_last_play_before_a_new_deal_is_told() {
    let game = scratch("deals.fuda");
    let source = "game deals { seats 2 }\nuse playing_cards
        zone deck: deck; zone hand: hand, per seat; zone trick: row
        first rule start {
          hand[1].add(♦9)
          ask 0 number 1..1
          hand[1].move_to(trick)
          all_cards.move_to(deck); deck.shuffle(); deck.move_to(hand[0])
          ask 0 number 1..1
        }";
    fs::write(&game, source).unwrap();
    let out = fuda(&["play", &game], "1\n").out;
    let moves = Vec::from_iter(out.lines().filter(|line| line.contains('→')));
    assert_eq!(moves, ["  Player 2's hand → trick: 9♦"], "{out}");
}

#[test]
fn a_number_picks_the_offer_that_takes_it() {
    let game = scratch("gap.fuda");
    let source = r#"game gap { seats 1 }
        first rule start {
          ask 0 choose { bid n in 0..1 => say bids(n); bid n in 3..5 => say bids(n) }
        }
        default bot four { answer bid 4 }
        text en { bid "bid"; bids(n: Int) "Bid {n}." }
        test "four" { seat 0 chooses bid 4; expect said bids(4) }"#;
    fs::write(&game, source).unwrap();
    let out = fuda(&["play", &game], "hint\nbid 4\n").out;
    assert!(
        out.contains("Hint: 2) bid 4") && out.contains("Bid 4."),
        "{out}"
    );
    assert_eq!(fuda(&["test", &game, "--json"], "").json()["passed"], 1);
}

#[test]
fn every_released_record_replays_and_every_save_resumes() {
    let releases = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/fixtures")).unwrap();
    let files = releases.flat_map(|release| fs::read_dir(release.unwrap().path()));
    let paths = files.flatten().map(|file| file.unwrap().path());
    let records = Vec::from_iter(paths.filter(|it| it.extension() == Some("record".as_ref())));
    assert!(records.len() >= 9);
    for record in records {
        let result = replayed(record.to_str().unwrap());
        assert!(
            result["checked"] == true && result["over"] == true,
            "{result}"
        );
        let save = record.with_extension("save");
        let run = fuda(
            &[
                "play",
                "--resume",
                save.to_str().unwrap(),
                "--bots",
                "human",
            ],
            "",
        );
        assert!(
            run.status == 0 && run.out.contains("──"),
            "{save:?}: {}",
            run.err
        );
    }
}

#[test]
fn a_fault_while_offers_are_listed_ends_the_game_like_any_other() {
    let (game, folder) = (scratch("bad-offer.fuda"), scratch("bad-offer"));
    let source = r#"game g { seats 1 }
        var zero: Int
        text en { stay "stay"; share(n: Int) "share {n}" }
        first rule start { ask 0 choose { stay => {}; share(6 / zero) => {} } }"#;
    fs::write(&game, source).unwrap();
    for player in ["human", "random", "search"] {
        let run = fuda(&["play", &game, "--json", "--bots", player], "");
        let last = run.out.lines().last();
        assert_eq!((run.status, last), (1, Some(r#"{"type":"fault"}"#)));
    }
    fuda(&["sim", &game, "--games", "1", "--faults", &folder], "");
    let record = fs::read_dir(folder)
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    fuda(&["replay", record.to_str().unwrap()], "").assert_fails(1, "zero");
}

const WINDOW: &str = r#"game g { seats 2 }
    var total: Int
    text en { pass "pass"; sum(n: Int) "The sum is {n}." }
    first rule start {
      for _ in 1..2 {
        total += ask 0 number 1..9
        for seat in Seat { ask seat discreetly choose { pass => {} } }
      }
      say sum(total)
    }"#;

#[test]
fn one_who_can_only_pass_is_passed_for_unless_another_person_could_tell() {
    let game = scratch("window.fuda");
    fs::write(&game, WINDOW).unwrap();
    let play = |bots, typed| fuda(&["play", &game, "--bots", bots], typed).out;
    assert!(play("human,search", "2\n3\n").contains("The sum is 5."));
    assert!(play("human,search", "2\nundo\n4\n3\n").contains("The sum is 7."));
    let passes = "2\npass\npass\n3\npass\npass\n";
    assert!(play("human,human", passes).contains("The sum is 5."));

    let (number, pass) = ("{\"number\": 2}\n", "{\"choice\": 0}\n");
    let asks = |bots, typed: String| {
        let out = fuda(&["play", &game, "--json", "--bots", bots], typed).out;
        assert!(out.contains("The sum is 4."), "{out}");
        [r#""type":"ask""#, r#""formality":true"#].map(|mark| out.matches(mark).count())
    };
    assert_eq!(asks("human,random", number.repeat(2)), [2, 0]);
    assert_eq!(
        asks("human,human", [number, pass, pass].concat().repeat(2)),
        [6, 4]
    );
}

#[test]
fn a_released_record_or_save_with_no_pack_finds_the_rules_of_its_day() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/fixtures/0.1");
    let (record, save) = (scratch("bare.record"), scratch("bare.save"));
    for name in fuda_games::ALL.iter().map(|game| game.name) {
        let Ok(pack) = fs::read(format!("{folder}/{name}.pack")) else {
            continue;
        };
        let text = fs::read_to_string(format!("{folder}/{name}.record")).unwrap();
        let lines = text.split_inclusive('\n');
        fs::write(
            &record,
            String::from_iter(lines.filter(|it| !it.starts_with("pack "))),
        )
        .unwrap();
        let result = replayed(&record);
        assert!(
            result["checked"] == true && result["over"] == true,
            "{name}"
        );

        let mut bytes = fs::read(format!("{folder}/{name}.save")).unwrap();
        bytes.truncate(bytes.len() - pack.len());
        fuda_invariants::reseal(&mut bytes);
        fs::write(&save, bytes).unwrap();
        for call in [
            &["play", "--resume", &save][..],
            &["play", name, "--resume", &save],
        ] {
            let run = fuda(call, "");
            assert!(
                run.status == 0 && run.out.contains("──"),
                "{name}: {}",
                run.err
            );
        }
    }
}
