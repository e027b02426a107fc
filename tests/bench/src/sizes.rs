//! What a game takes in memory, and what it costs to copy and to compile.

use std::hint::black_box;

use anyhow::Result;
use fuda_compiler::{Source, compile};
use fuda_core::Setup;
use fuda_invariants::card_pool;

use crate::games::{
    CONCENTRATION, DAIFUGO, DUEL, HEARTS, HOLDEM, Workload, batches, dealt, in_one_call,
    interpreted, new_game, sources,
};
use crate::measure::{best_of, timed};
use crate::peers;
use crate::table::{Table, against, time};

/// How many generated cards the larger duel has, of which no deck holds any.
const POOL: usize = 5_000;

/// The time to compile, and the pack. The compiler works on a thread of its own.
fn compiled(sources: &[Source]) -> Result<(f64, Vec<u8>)> {
    let mut once = timed(|| Ok(compile(sources).map(|_| 1)?));
    Ok((best_of(5, [&mut once])?[0], compile(sources)?.pack))
}

pub fn table() -> Result<Table> {
    let mut table = Table::new(&["", "State", "Pack", "Compiling"]);
    let mut row = |what: &str, sources: &[Source]| {
        let (compiling, pack) = compiled(sources)?;
        let rules = interpreted(pack)?;
        let seats = *rules.seats().end();
        let state = 4 * Setup::new(rules).set_seats(seats)?.least_memory_words();
        let sizes = [state, rules.bytes().len()].map(|it| format!("{:.1} KB", it as f64 / 1e3));
        let cells = sizes.into_iter().chain([time(compiling)]);
        table.row(&format!("{what}, {seats} seats"), cells);
        anyhow::Ok(())
    };
    let daifugo = Workload {
        title: "Daifugo",
        ..DAIFUGO
    };
    for work in [CONCENTRATION, HEARTS, HOLDEM, daifugo, DUEL] {
        row(work.title, &sources(work.game)?)?;
    }
    row("The duel with 5,000 more cards", &pooled_duel()?)?;
    Ok(table)
}

fn pooled_duel() -> Result<Vec<Source>> {
    let mut sources = sources("duel")?;
    sources.push(Source::new("pool.fuda", card_pool(POOL)));
    Ok(sources)
}

fn clones(value: impl Clone) -> impl FnMut() -> Result<f64> {
    const COPIES: u64 = 100_000;
    timed(move || {
        (0..COPIES).for_each(|_| drop(black_box(black_box(&value).clone())));
        Ok(COPIES)
    })
}

pub fn cost_table() -> Result<Table> {
    let mut table = Table::new(&["What", "fuda", "Against"]);
    let game = dealt(&HOLDEM.setups()?[0])?.remove(0);
    let [own, peer] = best_of(20, [&mut clones(game), &mut clones(peers::six_seats()?)])?;
    let cells = [against(own, peer), format!("{}, `rs_poker`", time(peer))];
    table.row("Cloning and dropping a game of hold'em", cells);

    let duel = |sources: Vec<Source>| {
        let rules = interpreted(compile(&sources)?.pack)?;
        let start = new_game(&DUEL.setup(rules)?)?;
        anyhow::Ok(batches(vec![start], DUEL.games, in_one_call))
    };
    let (mut pooled, mut plain) = (duel(pooled_duel()?)?, duel(sources("duel")?)?);
    let [pooled, plain] = best_of(20, [&mut pooled, &mut plain])?;
    let cells = [
        against(pooled, plain),
        format!("{}, without them", time(plain)),
    ];
    table.row(
        "An interpreted decision of the duel with 5,000 more cards",
        cells,
    );
    Ok(table)
}
