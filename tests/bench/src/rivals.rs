//! Random play in one call, against engines that are each written for one game.

use anyhow::Result;
use fuda_core::Setup;

use crate::games::{
    CONCENTRATION, DAIFUGO, FEDERATION, HEARTS, HOLDEM, OwnedGame, Play, Workload, batches, dealt,
    in_one_call, new_game,
};
use crate::measure::{Contender, best_of};
use crate::table::{Table, against, time};
use crate::{bit_hearts, peers};

type Starts = fn(&Setup<'static>) -> Result<Vec<OwnedGame>>;

pub fn table() -> Result<Table> {
    let mut table = Table::new(&["What", "Native", "Interpreted", "Peer"]);
    let mut row =
        |what, (work, starts, play): (Workload, Starts, Play), name, peer: Contender<'_>| {
            let [native, interpreted] = work.setups()?.map(|setup| starts(&setup));
            let [native, interpreted, peer] = best_of(
                30,
                [
                    &mut batches(native?, work.games, play),
                    &mut batches(interpreted?, work.games, play),
                    peer,
                ],
            )?;
            let cells = [against(native, peer), against(interpreted, peer)];
            table.row(
                what,
                cells.into_iter().chain([format!("{}, {name}", time(peer))]),
            );
            anyhow::Ok(())
        };
    let new: Starts = |setup| Ok(vec![new_game(setup)?]);
    let as_one: Play = |game, rng| in_one_call(game, rng).map(|_| 1);

    let (what, work) = (
        "Hearts, a deal from dealt hands",
        (HEARTS, dealt as _, as_one),
    );
    row(what, work, "OpenSpiel", &mut peers::open_spiel("hearts")?)?;
    row(
        "The same",
        work,
        "bit boards by hand",
        &mut bit_hearts::deals()?,
    )?;
    row(
        "Concentration, a decision",
        (CONCENTRATION, new, in_one_call),
        "a tuned Lua loop",
        &mut peers::lua("concentration.lua")?,
    )?;
    row(
        "Hold'em, a decision, with the deal",
        (HOLDEM, new, in_one_call),
        "`rs_poker`'s arena",
        &mut peers::arena()?,
    )?;
    row(
        "The same from dealt hands",
        (HOLDEM, dealt, in_one_call),
        "OpenSpiel",
        &mut peers::open_spiel("holdem")?,
    )?;
    let (name, mut dou_dizhu) = ("OpenSpiel's Dou Dizhu", peers::open_spiel("dou_dizhu")?);
    for (what, work) in [
        ("Daifugo's base game, a decision", DAIFUGO),
        ("Daifugo's `federation`, a decision", FEDERATION),
    ] {
        row(what, (work, new, in_one_call), name, &mut dou_dizhu)?;
    }
    Ok(table)
}
