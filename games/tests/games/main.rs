//! Tests of the bundled games.

mod duels;
mod hearts;
mod holdem;
mod holdem_bot;
mod kuhn;
mod table;
mod unaided;

use fuda_compiler::{Source, compile, run_tests};
use fuda_core::{Rules, Setup};

fn sources(name: &str) -> Vec<Source> {
    Source::from_files(fuda_games::find(name).expect("a bundled game").files)
}

#[test]
fn every_game_passes_its_own_tests_with_no_warning() {
    for game in fuda_games::ALL {
        let report = run_tests(&sources(game.name)).unwrap_or_else(|errors| panic!("{errors}"));
        let failures: Vec<_> = report.failures().map(ToString::to_string).collect();
        assert!(failures.is_empty(), "{}", failures.join("\n\n"));
        assert!(report.warnings.is_empty(), "{}", report.warnings);
        assert!(report.passed() > 0, "{} has no tests", game.name);
    }
}

#[test]
fn concentration_is_five_rule_cards_within_its_budgets() {
    let pack = compile(&sources("concentration")).unwrap().pack;
    let rules = Rules::load(&pack).unwrap();
    let mut cards: Vec<_> = rules
        .functions()
        .filter(|function| function.is_rule)
        .map(|rule| rule.label.key())
        .collect();
    cards.sort_unstable();
    assert_eq!(cards, ["bottom", "choose", "generate", "shuffle", "start"]);
    assert!(pack.len() <= 3584, "the pack takes {} bytes", pack.len());
    let state = Setup::new(&rules).set_seats(4).unwrap().memory_words() * 4;
    assert!(state <= 1152, "the state takes {state} bytes");
}

#[test]
fn every_public_name_of_the_library_has_a_comment() {
    let kinds = "attribute computed const enum fn hook option query record step style var zone";
    let files = fuda_std::LIBRARIES.iter().flat_map(|library| library.files);
    let mut bare = Vec::new();
    for (file, text) in files {
        for (above, line) in [""].into_iter().chain(text.lines()).zip(text.lines()) {
            let heading = line.trim_start_matches("native ");
            let Some((kind, name)) = heading.trim_start_matches("inline ").split_once(' ') else {
                continue;
            };
            let is_public = kinds.split(' ').any(|it| it == kind) && !name.starts_with('_');
            if is_public && !above.starts_with('#') {
                bare.push(format!("{file}: {line}"));
            }
        }
    }
    assert!(bare.is_empty(), "{bare:#?}");
}
