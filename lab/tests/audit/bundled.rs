//! No bundled game leaks.

use fuda_core::Setup;
use fuda_lab::audit::{Channel, Engine};

use crate::{assert_no_leak, audited, bundled, told_of_order};

/// Its usual setup, and others that reach the rest of its rules: the most seats, every module,
/// and decks with one of every card.
fn setups(name: &str) -> Vec<Setup<'static>> {
    let usual = bundled(name);
    let (rules, mut all) = (usual.rules(), vec![usual.clone()]);
    let mut other = usual.clone();
    if usual.seats() < *rules.seats().end() {
        all.push(
            usual
                .clone()
                .set_seats(*rules.seats().end())
                .unwrap()
                .clone(),
        );
    }
    if rules.modules().next().is_some() {
        for module in rules.modules() {
            other.switch_module(module.id, true);
        }
        all.push(other);
    } else if name == "duel" {
        let deck = rules.find_zone("deck").unwrap();
        for (face, seat) in rules.faces().flat_map(|face| [(face.id, 0), (face.id, 1)]) {
            other.add_cards(deck.of(seat), face, 1).unwrap();
        }
        all.push(other);
    }
    all
}

fn check(setup: &Setup<'static>, games: Option<u64>) {
    let report = audited(setup, games, &Engine);
    let (games, pairs, answers) = (report.games, report.pairs, report.bot_answers);
    println!("{setup:?}: {games} games, {pairs} pairs, {answers} answers of bots");
    assert!(pairs > 0 && report.faults == 0, "{setup:?}");
    let mut lessons = report.lessons.iter();
    let asked =
        lessons.find(|(it, finding)| it.channel == Channel::Asked && !finding.is_of_answers());
    let asked =
        asked.map(|(it, finding)| (it.line, &finding.example.sent, &finding.example.otherwise));
    assert_eq!(asked, None, "{setup:?}: who is asked gives cards away");
    assert_eq!(told_of_order(&report), [""; 0], "{setup:?}");
    assert_no_leak(&report, &format!("{setup:?}"));
}

#[test]
fn no_bundled_game_leaks() {
    for game in fuda_games::ALL {
        check(&bundled(game.name), Some(1));
    }
}

#[test]
#[ignore = "takes minutes unless optimised: .ci/run secrets"]
fn nor_does_any_in_many_games_and_setups() {
    for setup in fuda_games::ALL.iter().flat_map(|game| setups(game.name)) {
        // A duel is long, and a few would leave most of its cards unplayed.
        let is_duel = setup.rules().name().key() == "duel";
        check(&setup, is_duel.then_some(12));
    }
}
