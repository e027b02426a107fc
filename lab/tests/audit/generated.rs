//! No game leaks: a property test on games that are put together at random.

use std::ops::Range;

use fuda_invariants::{generated_game, has_no_positions};
use fuda_lab::audit::Engine;

use crate::{assert_no_leak, audited, setup_of, told_of_order};

fn check(seeds: Range<u64>) {
    let (mut games, mut faults, mut bot_answers) = (0, 0, 0);
    for seed in seeds {
        let source = generated_game(seed);
        let report = audited(&setup_of(&source), Some(6), &Engine);
        assert_no_leak(&report, &format!("in game {seed}:\n{source}"));
        if has_no_positions(seed) {
            assert_eq!(told_of_order(&report), [""; 0], "in game {seed}:\n{source}");
        }
        games += report.games;
        faults += report.faults;
        bot_answers += report.bot_answers;
    }
    println!("{games} games, {faults} faults, {bot_answers} answers of bots");
    assert!(faults * 10 < games && bot_answers > games);
}

#[test]
fn no_generated_game_leaks() {
    check(0..30);
}

#[test]
#[ignore = "takes minutes unless optimised: .ci/run secrets"]
fn nor_does_any_of_many() {
    check(30..500);
}
