//! Native code against the interpreter, in each way that a host can drive a game.

use std::sync::atomic::AtomicBool;

use anyhow::{Result, ensure};
use fuda_core::bot::{Bot, Strategy};
use fuda_core::rand_core::SeedableRng;
use fuda_core::{Game, Rng, Setup, Step};
use fuda_lab::sim::{Job, Settings, Shard};

use crate::games::{
    CONCENTRATION, DUEL, FEDERATION, HEARTS, HOLDEM, Workload, batches, in_one_call, new_game,
    step_by_step, with_events,
};
use crate::measure::{best_of, timed, timed_by_clock};
use crate::table::{Table, time};

const WORKLOADS: [Workload; 5] = [CONCENTRATION, HEARTS, HOLDEM, FEDERATION, DUEL];
const ITERATIONS: u32 = 100;
/// A search is timed at so many of a game's first decisions that leave it a choice.
const POSITIONS: usize = 8;

fn cell(native: f64, interpreted: f64) -> String {
    let gain = interpreted / native;
    format!("{}; {}; {gain:.1}×", time(native), time(interpreted))
}

/// A decision of `fuda sim` on one thread, with no game inspected.
fn sim(setup: &Setup<'static>, games: u64) -> Result<impl FnMut() -> Result<f64> + use<>> {
    let job = Job::new(setup.clone(), Settings::new(games, &["random"]), None)?;
    Ok(timed_by_clock(move || {
        let run = job.play(Shard::WHOLE, 1, &AtomicBool::new(false), |_| {})?;
        ensure!(run.finished() == games, "some games did not end");
        Ok(run.tally().decisions)
    }))
}

pub fn table() -> Result<Table> {
    let mut table = Table::new(&[
        "",
        "In one call",
        "`fuda sim`",
        "Step by step",
        "With events",
    ]);
    for work in WORKLOADS {
        let [native, interpreted] = &work.setups()?;
        let play = |setup, way| anyhow::Ok(batches(vec![new_game(setup)?], work.games, way));
        let times = best_of(
            20,
            [
                &mut play(native, in_one_call)?,
                &mut play(interpreted, in_one_call)?,
                &mut sim(native, work.games)?,
                &mut sim(interpreted, work.games)?,
                &mut play(native, step_by_step)?,
                &mut play(interpreted, step_by_step)?,
                &mut play(native, with_events)?,
                &mut play(interpreted, with_events)?,
            ],
        )?;
        table.row(work.title, times.chunks(2).map(|it| cell(it[0], it[1])));
    }
    Ok(table)
}

/// One imagined game of a search, with its share of the rest of the thought.
fn search(setup: &Setup<'static>) -> Result<impl FnMut() -> Result<f64> + use<>> {
    let mut game = Game::new(setup, vec![0; setup.memory_words()])?;
    game.set_events(false);
    let strategy = Strategy::search(game.rules()).with_iterations(ITERATIONS);
    let mut bot = Bot::new(strategy, [0; 32], vec![0; strategy.memory_words(&game)]);
    let (mut positions, mut rng) = (Vec::new(), Rng::seed_from_u64(1));
    while positions.len() < POSITIONS
        && let Step::Ask(seat) = game.advance(u32::MAX)?
    {
        if game.prompt(seat).is_some_and(|it| it.count() != Ok(1)) {
            positions.push((game.clone(), seat));
        }
        game.answer_randomly(seat, &mut rng)?;
    }
    Ok(timed(move || {
        bot.reseed([7; 32]);
        for (game, seat) in &positions {
            bot.decide(game, *seat)?;
        }
        ensure!(bot.take_unsearched() == 0, "it answered without a search");
        Ok(positions.len() as u64 * u64::from(ITERATIONS))
    }))
}

pub fn search_table() -> Result<Table> {
    let mut table = Table::new(&["", "An iteration"]);
    for work in WORKLOADS {
        let [native, interpreted] = &work.setups()?;
        let [native, interpreted] = best_of(10, [&mut search(native)?, &mut search(interpreted)?])?;
        table.row(work.title, [cell(native, interpreted)]);
    }
    Ok(table)
}
