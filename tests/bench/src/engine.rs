//! The engine and the compiler, on concentration and on plain computation.

use std::hint::black_box;

use anyhow::{Context, Result, ensure};
use fuda_compiler::{Source, compile};
use fuda_core::{Game, Rules, Setup, Step};

use crate::measure::best_of;
use crate::peers;
use crate::random_play::{decision, in_one_call, new_game, step_by_step};
use crate::table::Row;

/// A bundled game's pack.
pub fn pack(name: &str) -> Result<Vec<u8>> {
    let files = fuda_games::find(name).context("no such game")?.files;
    Ok(compile(&Source::from_files(files))?.pack)
}

pub fn concentration_rows() -> Result<Vec<Row>> {
    let bytes = pack("concentration")?;
    let rules = Rules::load(&bytes)?;
    let mut setup = Setup::new(&rules);
    let new = [new_game(setup.set_seats(2)?)?];
    let [whole, stepped] = [in_one_call, step_by_step].map(|play| decision(&new, 300, play));
    let (one_loop, rule_cards) = (peers::lua_loop()?, peers::lua_rule_cards()?);
    let compiling = best_of_wall_clock(|| drop(black_box(pack("concentration"))));
    Ok(vec![
        Row::speed("concentration, a decision", whole, one_loop, Some(1.0)),
        Row::speed("", whole, rule_cards, None),
        Row::speed("the same, step by step", stepped, one_loop, Some(0.5)),
        Row::at_most(
            "concentration's state, four seats",
            4.0 * setup.set_seats(4)?.least_memory_words() as f64,
            1024.0,
            "bytes",
        ),
        Row::at_most("concentration's pack", bytes.len() as f64, 3072.0, "bytes"),
        Row::at_most("compiling concentration", compiling, 10.0, "ms"),
    ])
}

/// Milliseconds. The compiler works on a thread of its own, whose CPU time this one cannot see.
fn best_of_wall_clock(job: impl Fn()) -> f64 {
    let time = |_| {
        let start = std::time::Instant::now();
        job();
        start.elapsed().as_secs_f64() * 1e3
    };
    (0..30).map(time).fold(f64::INFINITY, f64::min)
}

pub fn computation_rows() -> Result<Vec<Row>> {
    let bytes = compile(&[Source::new(
        "compute.fuda",
        include_str!("../peers/compute.fuda"),
    )])?
    .pack;
    let rules = Rules::load(&bytes)?;
    let jobs = [
        ("loops", 300, 45150 * 45150 % 65521),
        ("calls", 20, 6765),
        ("sort", 200, 199 * 200 * 201 / 3),
    ];
    let row = |(job, size, result)| {
        let mut setup = Setup::new(&rules);
        setup.parse_option("job", job)?.set_option("size", size)?;
        let mut game = Game::new(&setup, vec![0; setup.memory_words()])?;
        let mut run = || {
            game.restart(&setup).expect("it started once");
            u64::from(game.advance(u32::MAX) == Ok(Step::Over))
        };
        let [time] = best_of(20, [&mut || (0..30).map(|_| run()).sum()]);
        ensure!(
            game.outcome()
                .is_some_and(|outcome| outcome.scores == [result]),
            "{job} is wrong"
        );
        Ok(Row::speed(
            &format!("plain computation: {job}"),
            time,
            peers::lua_computation(job)?,
            Some(1.0),
        ))
    };
    jobs.into_iter().map(row).collect()
}
