//! `fuda audit`.

use std::fs;

use serde_json::{Value, json};

use crate::{Run, fuda, scratch};

fn audit(game: &str, folder: &str, more: &[&str]) -> Run {
    let call = [
        "audit",
        game,
        "--seed",
        "1",
        "--games",
        "100",
        "--records",
        folder,
    ];
    fuda(&[&call, more].concat(), "")
}

const SLIPS: &str = "docs/examples/slips.fuda";

#[test]
fn the_manual_shows_the_lines_that_are_listed() {
    let page = include_str!("../../../docs/commands.md");
    let (_, section) = page.split_once("## Auditing").unwrap();
    let shown = section.split("```").nth(1).unwrap();
    let run = audit(SLIPS, &scratch("audit-manual"), &[]);
    assert_eq!((run.status, &*run.err), (0, ""));
    // The counts and examples depend on which pairs are drawn.
    let varying = regex_lite::Regex::new(r"(?m) +\d+ pairs?.*|^    .*").unwrap();
    let [printed, shown] = [(&*run.out, "\n\n"), (shown, "\n")]
        .map(|(text, head)| varying.replace_all(text.split_once(head).unwrap().1, ""));
    assert_eq!(printed, shown);
}

#[test]
fn each_line_has_a_record_that_replays_and_a_seed_gives_one_report() {
    let folder = scratch("audit-json");
    let report = audit(SLIPS, &folder, &["--json"]).json();
    assert_eq!(
        (&report["games"], &report["leaks"]),
        (&json!(100), &json!([]))
    );
    let lines = report["lines"].as_array().unwrap();
    let told = lines.iter().filter(|it| it["ordinary"] == false);
    let keys = ["file", "line", "through", "entry", "about", "seats"];
    assert_eq!(
        Value::from_iter(told.map(|it| Value::from_iter(keys.map(|key| it[key].clone())))),
        json!([
            ["slips.fuda", 14, "entry", "strength", ["cards"], [1]],
            ["slips.fuda", 15, "asked", null, ["cards"], [0]],
        ])
    );
    for line in lines {
        let replayed = fuda(&["replay", line["record"].as_str().unwrap(), "--json"], "");
        assert_eq!(replayed.json()["checked"], true);
    }
    let again = audit(SLIPS, &folder, &["--json"]);
    assert_eq!((again.json(), &*again.err), (report, ""));
}

#[test]
fn a_record_replaces_no_other_file() {
    let folder = scratch("audit-taken");
    let report = audit(SLIPS, &folder, &["--json"]).json();
    let path = report["lines"][0]["record"].as_str().unwrap();
    fs::write(path, "my notes").unwrap();
    let run = audit(SLIPS, &folder, &["--json"]);
    assert!(run.err.contains("holds something else"), "{}", run.err);
    assert_eq!(fs::read_to_string(path).unwrap(), "my notes");
}

#[test]
#[cfg(unix)]
fn a_files_name_cannot_command_the_terminal_and_faults_are_counted() {
    let (path, folder) = (scratch("audit-\u{1b}[2J.fuda"), scratch("audit-text"));
    let source = "game g { seats 1 }\ntext en { die(n: Int) \"{n}\" }
        first rule start { say die(random(6)); fail \"no\" }";
    fs::write(&path, source).unwrap();
    let run = audit(&path, &folder, &[]);
    assert_eq!(run.status, 0, "{}", run.err);
    assert!(
        run.out.contains("[2J") && !run.out.contains('\u{1b}'),
        "{}",
        run.out
    );
    assert!(run.err.contains("100 of the games ended in a fault"));
}

#[test]
fn a_leak_gives_the_status_1_and_names_a_promise_that_may_be_untrue() {
    let (path, folder) = (scratch("audit-leak.fuda"), scratch("audit-leak"));
    let source = "game g { seats 2 }\nbot search { redeal }
        first rule start { let n = ask 0 number 0..4; finish(score: [0, Int(n == ask 1 number 0..4)]) }";
    fs::write(&path, source).unwrap();
    let run = audit(&path, &folder, &["--json"]);
    assert_eq!(run.status, 1);
    assert!(run.err.contains("`redeal` in `bot search`"), "{}", run.err);
    let report: Value = serde_json::from_str(&run.out).unwrap();
    assert_eq!(report["leaks"][0]["bot"], "search");
    let text = audit(&path, &folder, &[]).out;
    assert!(text.contains("the answer of the bot `search`"), "{text}");
}

#[test]
fn a_wrong_call_is_refused() {
    fuda(&["audit", "kuhn", "--games", "0"], "").assert_fails(2, "--games");
    fuda(&["audit", "kuhn", "--seats", "9"], "").assert_fails(1, "seats");
}
