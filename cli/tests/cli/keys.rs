//! The manual lists every JSON key, and those that scripts were promised are there.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::{fuda, scratch};

const MANUAL: &str = include_str!("../../../docs/commands.md");
const KINDS: &str = "cli/tests/games/kinds.fuda";

/// The keys within `value`, but not those that are a game's own or that only `--merge` reads.
fn gather(value: &Value, keys: &mut BTreeSet<String>) {
    let items = value.as_array().into_iter().flatten();
    items.for_each(|item| gather(item, keys));
    for (key, inner) in value.as_object().into_iter().flatten() {
        keys.insert(key.clone());
        let is_view = value.get("places").is_some();
        let is_own = ["entries", "arguments", "shard"].contains(&&**key);
        if !(is_own || is_view && key == "seats") {
            gather(inner, keys);
        }
    }
}

/// Runs `call`, and checks its keys against the part of the manual that starts with `start`.
#[track_caller]
fn check(call: &[&str], input: &str, (start, end): (&str, &str), promised: &str) {
    let part = MANUAL.rsplit_once(start).unwrap().1;
    let part = part.split_once(end).unwrap().0;
    let mut keys = BTreeSet::new();
    for line in fuda(&[call, &["--json"]].concat(), input).out.lines() {
        gather(&serde_json::from_str(line).unwrap(), &mut keys);
    }
    let unlisted = keys
        .iter()
        .filter(|key| !part.contains(&format!("`{key}`")));
    assert_eq!(Vec::from_iter(unlisted), [""; 0], "{call:?}");
    for key in promised.split(' ') {
        assert!(keys.contains(key), "{call:?} has no {key}");
    }
}

#[test]
fn each_command_has_its_row() {
    let failing = scratch("failing.fuda");
    std::fs::write(&failing, "test \"fails\" { expect over }").unwrap();
    let deck = "docs/examples/deck.txt";
    let rows: [(&str, &[&str], &str); 10] = [
        ("list", &[], "games"),
        (
            "info",
            &[KINDS],
            "pack_bytes state_bytes rule_cards modules",
        ),
        ("test", &[KINDS, "--with", &failing], "passed failed line"),
        (
            "replay",
            &["tests/fixtures/0.1/kuhn.record"],
            "hash decisions",
        ),
        ("deck show", &[deck], "cards name count"),
        ("deck draw", &[deck, "--hand=5"], "cards name count"),
        (
            "deck odds",
            &[deck, "--hand=5", "--want=Ash"],
            "probability",
        ),
        ("poker rank", &["AsKsQsJsTs"], "hands category value"),
        (
            "poker equity",
            &["AsKs", "2h2d", "--board=3c4c5c"],
            "equity",
        ),
        (
            "poker replay",
            &["docs/examples/hand.phh"],
            "hands finishing_stacks",
        ),
    ];
    for (command, arguments, promised) in rows {
        let call = [&Vec::from_iter(command.split(' ')), arguments].concat();
        check(&call, "", (&format!("| `{command}` |"), "\n"), promised);
    }
}

#[test]
fn sim_has_its_table() {
    let call = "sim concentration --games 2 --seed 1 --shard 1/1 --profile --compare ranks=2,3 \
        --max-decisions 9 --max-records 0 --cards --messages --entry turns,turn";
    let promised = "games decisions faults seconds hash wins records share from";
    let call = Vec::from_iter(call.split_whitespace());
    check(&call, "", ("| `sim` |", "\n## "), promised);
}

/// The protocol's own reference is its schema, which `.ci/run command` holds the command to.
#[test]
fn the_protocol_keeps_the_keys_of_the_first_release() {
    let mut keys = BTreeSet::new();
    let mut play = |call: &[&str], input| {
        for line in fuda(&[&["play", "--json"], call].concat(), input)
            .out
            .lines()
        {
            gather(&serde_json::from_str(line).unwrap(), &mut keys);
        }
    };
    for form in ["several", "amount", "choice"] {
        play(
            &[KINDS, "--trace", "--set", &format!("form={form}")],
            "{}\n",
        );
    }
    play(&["kuhn", "--bots=random,random"], "");
    let promised = "type protocol game seats players seat event kind card place from cause message \
        prompt view places zone cards entries scores winners decisions hash running stack handle \
        face_up face remembered key text arguments question min max choices index";
    let missing = promised
        .split_whitespace()
        .filter(|&key| !keys.contains(key));
    assert_eq!(Vec::from_iter(missing), [""; 0]);
}
