//! What must hold of a world once its games are over, whatever befell it.
//!
//! The oracle is the store's log, read here as plain JSON: the first answer in it to each ask stands.

use std::collections::BTreeMap;

use fuda_core::Seat;
use fuda_online::protocol::{Code, Kind};
use serde_json::Value;

use crate::player::Named;
use crate::world::World;

macro_rules! ensure {
    ($holds:expr, $($why:tt)*) => {
        if !$holds {
            return Err(format!($($why)*));
        }
    };
}

fn find_answers(value: &Value, found: &mut Vec<Named>) {
    match value {
        Value::Object(keys) if keys.contains_key("line") => found.push(Named {
            seat: keys["seat"].as_u64().unwrap() as Seat,
            ask: keys["ask"].as_u64().unwrap() as u32,
            number: last_number(keys["line"].as_str().unwrap()),
        }),
        Value::Object(keys) => keys.values().for_each(|it| find_answers(it, found)),
        Value::Array(items) => items.iter().for_each(|it| find_answers(it, found)),
        _ => {}
    }
}

fn last_number(line: &str) -> i32 {
    line.rsplit(' ').next().unwrap().parse().unwrap()
}

/// Every answer in the store, in order.
pub fn logged(world: &World) -> Vec<Named> {
    let mut found = Vec::new();
    for entry in &world.log {
        find_answers(&serde_json::from_slice(entry).unwrap(), &mut found);
    }
    found
}

/// A record's answers, each with which of its seat's it is.
fn recorded(record: &str) -> Vec<Named> {
    let mut counts = BTreeMap::<Seat, u32>::new();
    let named = |line: &str| {
        let seat = line.split(' ').next()?.parse().ok()?;
        let ask = *counts.entry(seat).and_modify(|it| *it += 1).or_insert(1);
        let number = last_number(line);
        Some(Named { seat, ask, number })
    };
    record.lines().filter_map(named).collect()
}

/// No ask has had two answers, as anyone could tell, and none that was acknowledged is lost.
pub fn one_answer_each(world: &World) -> Result<(), String> {
    let mut standing = BTreeMap::new();
    for answer in logged(world) {
        let is_first = !standing.contains_key(&(answer.seat, answer.ask));
        // A relayed room's log also has the answers that came too late, which every replica refuses.
        ensure!(
            is_first || world.kind == Kind::Relayed,
            "two answers are stored: {answer:?}"
        );
        standing.entry((answer.seat, answer.ask)).or_insert(answer);
    }
    let has_undo = world.players.iter().any(|it| it.undo > 0);
    for player in &world.players {
        let told = player.told.iter().filter(|_| !has_undo);
        let is_plain = !has_undo && player.rounds == 1;
        let records = player.records.iter().filter(|_| is_plain);
        let records = records.flat_map(|it| recorded(it));
        for answer in player
            .acknowledged
            .iter()
            .chain(told)
            .copied()
            .chain(records)
        {
            let stands = standing.get(&(answer.seat, answer.ask));
            ensure!(
                stands == Some(&answer),
                "two answers: {answer:?} and {stands:?}"
            );
        }
    }
    Ok(())
}

/// All have the same whole record of the last game, and nobody has been told of a fault.
pub fn all_agree(world: &World) -> Result<(), String> {
    ensure!(world.faults.is_empty(), "{:?}", world.faults);
    let players = Vec::from_iter(world.players.iter().filter(|it| it.room.is_some()));
    let record = players[0].records.last().ok_or("there is no record")?;
    let (answers, turns) = (recorded(record).len(), world.plan.settings.options["turns"]);
    let whole = world.plan.players.len() * 2 * turns as usize;
    ensure!(
        answers == whole,
        "the record has {answers} of {whole} answers"
    );
    for player in players {
        ensure!(player.records.last() == Some(record), "the records differ");
        let mut errors = player.errors.iter();
        let grave =
            errors.find(|it| it.code == Code::WrongLeader || it.fatal && it.code != Code::Replaced);
        ensure!(grave.is_none(), "{grave:?}");
    }
    Ok(())
}
