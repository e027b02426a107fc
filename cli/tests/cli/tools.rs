//! The commands that a game's designer uses.

use std::fs;

use serde_json::json;

use crate::{check_examples, fuda, scratch};

#[test]
fn the_manuals_examples_are_true() {
    check_examples(include_str!("../../../docs/commands.md"));
}

#[test]
fn a_new_game_passes_its_tests_whatever_its_name() {
    for name in [
        "new/my-game",
        "new/大富豪",
        "new/21",
        "new/say \"{x}\".fuda",
    ] {
        let path = format!("{}/{name}", scratch("names"));
        assert_eq!(fuda(&["new", &path], "").status, 0);
        let run = fuda(&["test", &path, "--json"], "");
        assert_eq!(
            (&run.json()["passed"], &*run.err),
            (&json!(2), ""),
            "{name}"
        );
        fuda(&["new", &path], "").assert_fails(1, "already exists");
    }
}

#[test]
fn errors_and_failed_tests_point_at_their_lines() {
    let game = scratch("broken.fuda");
    fuda(&["new", &game], "");
    let source = fs::read_to_string(&game).unwrap();
    fs::write(
        &game,
        source.replace("expect winners [1]", "expect winners [0]"),
    )
    .unwrap();
    let run = fuda(&["test", &game], "");
    assert!(
        run.status == 1 && run.out.contains("1 passed, 1 failed"),
        "{}",
        run.out
    );
    assert!(run.out.contains("expect winners [0]"));
    assert_eq!(
        fuda(&["test", &game, "EQUAL", "--json"], "").json()["passed"],
        1
    );
    fs::write(&game, source.replace("deck.shuffle", "dekc.shuffle")).unwrap();
    for command in ["check", "test", "play", "build", "info"] {
        fuda(&[command, &game], "").assert_fails(1, "broken.fuda:16:3");
    }
}

#[test]
fn a_pack_serves_as_its_game_but_has_no_source() {
    let pack = scratch("built.pack");
    assert_eq!(fuda(&["build", "concentration", "-o", &pack], "").status, 0);
    let info = fuda(&["info", &pack, "--json"], "").json();
    assert_eq!(
        info,
        fuda(&["info", "games/concentration", "--json"], "").json()
    );
    assert_eq!(info["pack_bytes"], fs::metadata(&pack).unwrap().len());
    assert_eq!(info["rule_cards"].as_array().unwrap().len(), 5);
    assert!(
        fuda(&["disassemble", &pack, "shuffle"], "")
            .out
            .contains("Shuffle")
    );
    fuda(&["test", &pack], "").assert_fails(1, "needs the game's source");
    fs::write(&pack, &fs::read(&pack).unwrap()[..100]).unwrap();
    fuda(&["play", &pack], "").assert_fails(1, "damaged or cut short");
}

#[test]
fn a_file_that_ends_in_rs_gets_native_code() {
    let (pack, module) = (scratch("for_rust.pack"), scratch("game.rs"));
    assert_eq!(fuda(&["build", "kuhn", "-o", &pack], "").status, 0);
    assert_eq!(fuda(&["build", &pack, "-o", &module], "").status, 0);
    let pack = fs::read(pack).unwrap();
    let expected = fuda_compiler::native_code(&fuda_core::Rules::load(&pack).unwrap());
    assert!(fs::read_to_string(module).unwrap() == expected);
}

#[test]
fn a_source_is_not_overwritten_and_can_be_added_to() {
    let more = scratch("more.fuda");
    fs::write(&more, "test \"added\" { expect table.count == 52 }").unwrap();
    fuda(&["build", "concentration", "-o", &more], "").assert_fails(1, "is a game's source");
    let run = fuda(
        &["test", "concentration", "added", "--with", &more, "--json"],
        "",
    );
    assert_eq!(run.json()["passed"], 1);
}

#[test]
fn a_bad_game_or_setup_is_named() {
    fuda(&["play", "concentraton"], "").assert_fails(1, "did you mean \"concentration\"?");
    for (flags, status, message) in [
        ("--seats 5", 1, "1 to 4 seats"),
        ("--set ranks=1", 1, "it takes 2 to 13"),
        ("--set ranks", 2, "KEY=VALUE"),
        ("--rules house", 1, "no module or rule set `house`"),
        ("--lang de", 1, "it has en, ja"),
        ("--deck docs/examples/deck.txt", 1, "takes no deck list"),
        (
            "--resume docs/examples/deck.txt",
            1,
            "neither a fuda record nor a save",
        ),
        ("--record no/such/folder", 1, "cannot write"),
    ] {
        let call = ["play", "concentration"]
            .into_iter()
            .chain(flags.split(' '));
        fuda(&Vec::from_iter(call), "").assert_fails(status, message);
    }
}

#[test]
fn rules_are_chosen_ordered_and_taken_off() {
    let game = scratch("modules.fuda");
    let source = "game g { seats 1 }\nfirst rule start {}\n\
        module a {}\nmodule b {}\nmodule c {}\ndefault ruleset usual = [a, b]";
    fs::write(&game, source).unwrap();
    for (rules, expected) in [
        ("c,a", json!(["c", "a"])),
        ("usual,-a,c", json!(["b", "c"])),
        ("-a", json!(["b"])),
        ("+c", json!(["a", "b", "c"])),
        ("none", json!([])),
    ] {
        let info = fuda(&["info", &game, "--json", "--rules", rules], "").json();
        assert_eq!(info["active_modules"], expected, "{rules}");
    }
    let more = scratch("module.fuda");
    fs::write(&more, "  module\tmine {}").unwrap();
    assert_eq!(
        fuda(&["play", &game, "--with", &more], "").err,
        "note: `mine` is off; `--rules +mine` switches it on\n"
    );
}

#[test]
fn a_bundled_game_answers_to_the_key_that_json_gives() {
    for game in fuda_games::ALL
        .iter()
        .filter(|game| game.name.contains('-'))
    {
        let info = fuda(&["info", game.name, "--json"], "").json();
        let key = info["game"].as_str().unwrap();
        assert_eq!(fuda(&["info", key, "--json"], "").json(), info);
    }
}

#[test]
fn the_bundled_games_have_no_warnings() {
    for game in fuda(&["list", "--json"], "").json()["games"]
        .as_array()
        .unwrap()
    {
        let run = fuda(&["check", game["name"].as_str().unwrap()], "");
        assert_eq!((run.status, &*run.err), (0, ""));
    }
}
