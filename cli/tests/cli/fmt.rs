//! `fuda fmt`.

use std::fs;

use crate::{fuda, scratch};

const LOOSE: &str = "rule  r{a( 1,2 )}";
const TIDY: &str = "rule r { a(1, 2) }\n";

#[test]
fn it_rewrites_what_is_untidy_and_leaves_alone_what_does_not_parse() {
    let folder = scratch("fmt");
    fs::create_dir_all(format!("{folder}/inner")).unwrap();
    let files = [
        ("broken.fuda", "rule  r{a(}", "rule  r{a(}"),
        ("inner/loose.fuda", LOOSE, TIDY),
        ("notes.txt", LOOSE, LOOSE),
        ("tidy.fuda", TIDY, TIDY),
        (
            "windows.fuda",
            "\u{feff}use  a\r\nuse b",
            "\u{feff}use a\r\nuse b\r\n",
        ),
    ];
    let held = |name| fs::read_to_string(format!("{folder}/{name}")).unwrap();
    for (name, before, _) in files {
        fs::write(format!("{folder}/{name}"), before).unwrap();
    }
    let checked = fuda(&["fmt", "--check", &folder], "");
    assert!(files.iter().all(|(name, before, _)| held(name) == *before));
    for run in [checked, fuda(&["fmt", &folder], "")] {
        let named: Vec<_> = run
            .out
            .lines()
            .map(|line| line.rsplit(['/', '\\']).next())
            .collect();
        assert_eq!(
            (run.status, named),
            (1, vec![Some("loose.fuda"), Some("windows.fuda")])
        );
        assert!(run.err.contains("broken.fuda:1:10"), "{}", run.err);
    }
    assert!(files.iter().all(|(name, _, after)| held(name) == *after));
    let run = fuda(&["fmt", "--check", &format!("{folder}/inner")], "");
    assert_eq!((run.status, run.out + &run.err), (0, String::new()));
}

#[test]
fn it_formats_standard_input() {
    assert_eq!(fuda(&["fmt", "-"], LOOSE).out, TIDY);
    assert_eq!(fuda(&["fmt", "-"], TIDY).out, TIDY);
    assert_eq!(fuda(&["fmt", "--check", "-"], LOOSE).status, 1);
    fuda(&["fmt", "-"], "rule r {").assert_fails(1, "never closed");
    fuda(&["fmt", "nowhere.fuda"], "").assert_fails(1, "cannot read nowhere.fuda");
}

#[test]
fn the_examples_are_formatted() {
    let examples = [
        "docs/examples",
        "ffi/examples",
        "cli/src/commands/template.fuda",
    ];
    let run = fuda(&[&["fmt", "--check"], &examples[..]].concat(), "");
    assert_eq!((run.status, run.out + &run.err), (0, String::new()));
}
