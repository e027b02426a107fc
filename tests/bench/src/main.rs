//! Measures fuda against its peers and prints the tables of `docs/performance.md`. Run it with
//! `cargo bench -- [TOPIC…]`.

mod bit_hearts;
mod bots;
mod browser;
mod c_abi;
mod computation;
mod decks;
mod driving;
mod editing;
mod games;
mod measure;
mod peers;
mod poker;
mod rivals;
mod sizes;
mod table;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use table::Table;

type Topic = (&'static str, fn() -> Result<Table>);

const TOPICS: &[Topic] = &[
    ("rivals", rivals::table),
    ("driving", driving::table),
    ("search", driving::search_table),
    ("computation", computation::table),
    ("poker", poker::table),
    ("sizes", sizes::table),
    ("costs", sizes::cost_table),
    ("editing", editing::table),
    ("c-abi", c_abi::table),
    ("deck-odds", decks::table),
    ("threads", bots::thread_table),
];
/// These take minutes, so they run only when they are named.
const ON_REQUEST: &[Topic] = &[("bots", bots::table), ("browser", browser::table)];

fn main() -> io::Result<ExitCode> {
    let all = || TOPICS.iter().chain(ON_REQUEST);
    let find = |name: String| all().find(|topic| topic.0 == name).copied();
    let Some(mut chosen) = std::env::args()
        .skip(1)
        .map(find)
        .collect::<Option<Vec<_>>>()
    else {
        let names: Vec<&str> = all().map(|&(name, _)| name).collect();
        eprintln!("no such topic; there are: {}", names.join(", "));
        return Ok(ExitCode::from(2));
    };
    if chosen.is_empty() {
        chosen = TOPICS.to_vec();
    }
    let mut status = ExitCode::SUCCESS;
    for (name, measure) in chosen {
        match measure() {
            Ok(table) => writeln!(io::stdout(), "## {name}\n\n{table}")?,
            Err(error) => {
                eprintln!("{name} was not measured: {error:#}");
                status = ExitCode::FAILURE;
            }
        }
    }
    Ok(status)
}
