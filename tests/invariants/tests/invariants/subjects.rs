//! The games under test.

use std::sync::LazyLock;

use fuda_core::{Rules, Seat, Setup};
use fuda_invariants::{OwnedGame, compiled, next_ask, pack, rng, start};

fn leak(pack: Vec<u8>) -> &'static Rules<'static> {
    Box::leak(Box::new(Rules::load(pack.leak()).unwrap()))
}

/// The rules of this source.
pub fn rules(source: &str) -> &'static Rules<'static> {
    leak(compiled(source))
}

pub static IN_RUST: LazyLock<&Rules<'_>> = LazyLock::new(|| {
    Box::leak(Box::new(
        concentration_in_rust::rules(vec![0; 1024].leak()).unwrap(),
    ))
});

pub static SAMPLER: LazyLock<&Rules<'_>> = LazyLock::new(|| rules(include_str!("sampler.fuda")));

pub static BUNDLED: LazyLock<Vec<&Rules<'_>>> = LazyLock::new(|| {
    fuda_games::ALL
        .iter()
        .map(|game| game.name)
        .map(|name| leak(pack(name)))
        .collect()
});

/// Every game with its default seats, and with the most if that is more.
pub fn setups() -> Vec<Setup<'static>> {
    let mut setups = Vec::new();
    for &rules in [*IN_RUST, *SAMPLER].iter().chain(&*BUNDLED) {
        let mut setup = Setup::new(rules);
        setup.set_seed_number(0);
        // A small table lets concentration end within a test's decisions.
        let _ = setup.set_option("ranks", 3);
        setups.push(setup.clone());
        if setup.seats() < *rules.seats().end() {
            setups.push(setup.set_seats(*rules.seats().end()).unwrap().clone());
        }
    }
    setups
}

/// Plays each setup at random, and stops at about one ask in `stride` for `check`.
pub fn at_asks(stride: usize, mut check: impl FnMut(&mut OwnedGame<'static>, Seat)) {
    for setup in setups() {
        let (mut decisions, mut seed) = (0, 0);
        while decisions < 120 {
            seed += 1;
            let (mut game, mut rng) = (start(&setup, seed), rng(seed));
            decisions += 1;
            for _ in 0..60 {
                let Some(seat) = next_ask(&mut game).unwrap() else {
                    break;
                };
                decisions += 1;
                if decisions % stride == 0 {
                    check(&mut game, seat);
                }
                game.answer_randomly(seat, &mut rng).unwrap();
            }
        }
    }
}
