//! The manual's examples are formatted. Run with `UPDATE_SNAPSHOTS=1` to format them.

use std::fs;

use crate::{formatted, in_repository};

/// The code of a block, where `fuda body` marks one that holds statements.
fn formatted_block(kind: &str, code: &str) -> String {
    if kind.trim() != "body" {
        return formatted(code);
    }
    let rule = formatted(&format!("rule body {{\n{code}}}"));
    let lines: Vec<_> = rule.lines().collect();
    let body = lines[1..lines.len() - 1].iter();
    body.flat_map(|line| [line.strip_prefix("  ").unwrap_or(line), "\n"])
        .collect()
}

#[test]
fn the_examples_are_formatted() {
    let docs = fs::read_dir(in_repository("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let pages = docs.chain(["README.md", "README.ja.md"].map(in_repository));
    let mut blocks = 0;
    for page in pages.filter(|path| path.extension().is_some_and(|ending| ending == "md")) {
        let old = fs::read_to_string(&page).unwrap().replace('\r', "");
        let mut parts = old.split("```fuda");
        let mut new = parts.next().unwrap().to_owned();
        for part in parts {
            let (kind, rest) = part.split_once('\n').unwrap();
            let (code, prose) = rest.split_once("```").unwrap();
            new += &format!("```fuda{kind}\n{}```{prose}", formatted_block(kind, code));
            blocks += 1;
        }
        if new != old && std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
            fs::write(&page, new).unwrap();
        } else if let Some((old, new)) = old.lines().zip(new.lines()).find(|(old, new)| old != new)
        {
            panic!(
                "{} has\n{old}\nfor\n{new}\nUPDATE_SNAPSHOTS=1 formats it",
                page.display()
            );
        }
    }
    assert!(blocks > 20, "{blocks}");
}
