//! The interpreter against Lua, on the same plain programs.

use anyhow::{Result, ensure};
use fuda_compiler::{Source, compile};
use fuda_core::{Game, Rules, Setup};

use crate::measure::{best_of, timed};
use crate::peers;
use crate::table::{Table, against, time};

const RUNS: u64 = 30;

pub fn table() -> Result<Table> {
    let source = Source::new("compute.fuda", include_str!("../peers/compute.fuda"));
    let bytes = compile(&[source])?.pack;
    let rules = Rules::load(&bytes)?;
    let mut table = Table::new(&["What", "Interpreted", "Lua 5.4"]);
    for (what, job, size, result) in [
        ("Nested loops", "loops", 300, 45150 * 45150 % 65521),
        ("Recursive calls", "calls", 20, 6765),
        ("An insertion sort", "sort", 200, 199 * 200 * 201 / 3),
    ] {
        let mut setup = Setup::new(&rules);
        setup.parse_option("job", job)?.set_option("size", size)?;
        let mut game = Game::new(&setup, vec![0; setup.memory_words()])?;
        let mut own = timed(|| {
            for _ in 0..RUNS {
                game.restart(&setup)?;
                game.advance(u32::MAX)?;
                let is_right = game.outcome().is_some_and(|it| it.scores == [result]);
                ensure!(is_right, "{job} is wrong");
            }
            Ok(RUNS)
        });
        let mut lua = peers::lua(&format!("compute.lua {job}"))?;
        let [own, lua] = best_of(20, [&mut own, &mut lua])?;
        table.row(what, [against(own, lua), time(lua)]);
    }
    Ok(table)
}
