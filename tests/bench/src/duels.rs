//! The duel against hold'em, and against itself with a large pool of cards.

use anyhow::Result;
use cpu_time::ProcessTime;
use fuda_compiler::{Source, compile};
use fuda_core::{Rules, Setup};
use fuda_invariants::{card_pool, pack, rng, start};

use crate::measure::best_of;
use crate::table::Row;

const POOL: usize = 5_000;
const DECISIONS: u64 = 50_000;

/// Plays the same random games at each call, and gives their decisions.
fn random_play(rules: &Rules<'_>) -> u64 {
    let (setup, mut player, mut decisions) = (Setup::new(rules), rng(1), 0);
    for seed in 0.. {
        let mut game = start(&setup, seed);
        game.set_events(false);
        decisions += game.play_randomly(&mut player, u64::MAX).expect("no fault");
        if decisions >= DECISIONS {
            break;
        }
    }
    decisions
}

pub fn rows() -> Result<Vec<Row>> {
    let files = fuda_games::find("duel").map_or(&[][..], |game| game.files);
    let mut sources = Source::from_files(files);
    sources.push(Source::new("pool.fuda", card_pool(POOL)));
    // The compiler works on a thread of its own, so this is the whole process's time.
    let (mut seconds, mut pooled) = (f64::INFINITY, Vec::new());
    for _ in 0..3 {
        let began = ProcessTime::now();
        pooled = compile(&sources)?.pack;
        seconds = seconds.min(began.elapsed().as_secs_f64());
    }
    let packs = [pack("duel"), pack("holdem"), pooled];
    let [duel, holdem, pooled] = [
        Rules::load(&packs[0])?,
        Rules::load(&packs[1])?,
        Rules::load(&packs[2])?,
    ];
    let state = Setup::new(&duel).least_memory_words() as f64 / 256.0;
    let [duel, holdem, pooled] = best_of(
        7,
        [
            &mut || random_play(&duel),
            &mut || random_play(&holdem),
            &mut || random_play(&pooled),
        ],
    );
    Ok(vec![
        Row::speed(
            "A random duel decision",
            duel,
            ("fuda's hold'em", holdem),
            Some(0.1),
        ),
        Row::speed(
            "The same, with 5,000 more cards in the pool",
            pooled,
            ("without them", duel),
            Some(0.9),
        ),
        Row::at_most("Compiling the duel with those cards", seconds, 2.0, "s"),
        Row::at_most("The duel's state", state, 16.0, "KB"),
    ])
}
