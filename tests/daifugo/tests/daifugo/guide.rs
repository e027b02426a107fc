//! The game's own tests, and the guide to local rules.

use fuda_compiler::{Source, run_tests};

use crate::{load, root, soak::soak, sources, sources_in};

fn guide() -> String {
    std::fs::read_to_string(root().join("docs/local-rules.md")).unwrap()
}

/// The game with each module of the guide as a further file.
fn with_the_guides_rules() -> Vec<Source> {
    let guide = guide();
    let blocks = guide.split("```fuda daifugo\n").skip(1);
    let files = blocks.map(|block| Source::new("guide.fuda", block.split("```").next().unwrap()));
    sources().into_iter().chain(files).collect()
}

#[test]
fn the_tests_of_the_game_and_of_the_guide_pass() {
    let sources = [with_the_guides_rules(), sources_in("games/daifugo/tests")].concat();
    let report = run_tests(&sources).unwrap_or_else(|errors| panic!("{errors}"));
    let failures: Vec<_> = report.failures().map(ToString::to_string).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
fn the_guides_rules_go_with_all_the_others() {
    let rules = load(&with_the_guides_rules());
    assert_eq!(
        rules.modules().count(),
        crate::rules().modules().count() + 3
    );
    soak(&rules, 60);
}

#[test]
fn every_module_has_a_file_text_and_tests() {
    let (rules, guide) = (crate::rules(), guide());
    for key in rules.modules().map(|module| module.label.key()) {
        let path = root().join(format!("games/daifugo/modules/{key}.fuda"));
        let text = std::fs::read_to_string(path).unwrap();
        let (_, rest) = text.split_once("  text en {").expect(key);
        assert!(rest.contains("  text ja {") && rest.contains("  test \""));
        assert!(guide.contains(&format!("`{key}`")), "{key} is not listed");
    }
}
