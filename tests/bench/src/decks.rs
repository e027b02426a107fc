//! Deck odds, whose target is the time that a person waits.

use std::hint::black_box;

use anyhow::Result;
use fuda_lab::{deck_list, odds};

use crate::measure::best_of;
use crate::table::Row;

/// Ten named cards, six copies of each, in a deck of 100.
pub fn odds_rows() -> Result<Vec<Row>> {
    let list: String = ('A'..='J').map(|name| format!("6 {name}\n")).collect();
    let list = list + "40 Filler";
    let overlapping = "A + B + C + D >= 2 and C + E + F + G >= 2 and (A + H + I > J or B + F = 1)";
    let questions = [
        (
            "Odds of all of ten cards, 0 to 100 drawn",
            "A & B & C & D & E & F & G & H & I & J",
        ),
        ("Odds of overlapping sums, 0 to 100 drawn", overlapping),
    ];
    let row = |(what, want)| {
        let answer = || odds::Query::parse(want, &deck_list::parse(&list)?)?.by_cards_drawn(100);
        answer()?;
        let [time] = best_of(5, [&mut || black_box(answer()).is_ok().into()]);
        Ok(Row::at_most(what, time / 1e6, 100.0, "ms"))
    };
    questions.into_iter().map(row).collect()
}
