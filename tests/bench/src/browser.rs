//! The static site, played in Chromium as on a slow phone.

use anyhow::Result;

use crate::measure::output_of;
use crate::table::Table;

pub fn table() -> Result<Table> {
    let mut table = Table::new(&[
        "Game",
        "Loaded, gzipped",
        "A tap, median",
        "Slowest",
        "The longest task",
    ]);
    for line in output_of("web/tests/bench.sh")?.lines() {
        let mut cells = line.split('\t');
        table.row(cells.next().unwrap_or_default(), cells.map(String::from));
    }
    Ok(table)
}
