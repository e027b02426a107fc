//! Daifugo against OpenSpiel's Dou Dizhu, the nearest game that has a C++ implementation.

use anyhow::Result;
use fuda_core::{Rules, Setup};

use crate::engine::pack;
use crate::peers;
use crate::random_play::{decision, in_one_call, new_game};
use crate::table::Row;

pub fn rows() -> Result<Vec<Row>> {
    let bytes = pack("daifugo")?;
    let rules = Rules::load(&bytes)?;
    let mut setup = Setup::new(&rules);
    setup.clear_rules().set_option("rounds", 4)?;
    let base = decision(&[new_game(&setup)?], 40, in_one_call);
    setup.add_rules("federation")?;
    let federation = decision(&[new_game(&setup)?], 40, in_one_call);
    let peer = peers::open_spiel("dou_dizhu")?;
    let state = 4 * setup.set_seats(8)?.least_memory_words();
    Ok(vec![
        Row::speed("Daifugo's base game, a decision", base, peer, Some(1.0)),
        Row::speed(
            "Daifugo's `federation`, a decision",
            federation,
            peer,
            Some(1.0),
        ),
        Row::at_most(
            "Daifugo's state, eight seats",
            state as f64,
            8192.0,
            "bytes",
        ),
    ])
}
