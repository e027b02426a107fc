//! Deck odds, for every size of hand.

use anyhow::Result;
use fuda_lab::{deck_list, odds};

use crate::measure::{best_of, timed};
use crate::table::{Table, time};

/// Ten named cards, six copies of each, in a deck of 100.
pub fn table() -> Result<Table> {
    let list: String = ('A'..='J').map(|name| format!("6 {name}\n")).collect();
    let list = list + "40 Filler";
    let overlapping = "A + B + C + D >= 2 and C + E + F + G >= 2 and (A + H + I > J or B + F = 1)";
    let mut table = Table::new(&["Condition", "Time"]);
    for (what, want) in [
        (
            "At least one of each",
            "A & B & C & D & E & F & G & H & I & J",
        ),
        ("Four overlapping sums", overlapping),
    ] {
        let mut answer = timed(|| {
            odds::Query::parse(want, &deck_list::parse(&list)?)?.by_cards_drawn(100)?;
            Ok(1)
        });
        table.row(what, best_of(20, [&mut answer])?.map(time));
    }
    Ok(table)
}
