//! The report as CSV.

use anyhow::Result;
use fuda_lab::sim::Run;

use crate::{suggest, terminal};

const HEADINGS: [&str; 17] = [
    "setting",
    "by",
    "name",
    "games",
    "faults",
    "unfinished",
    "finished",
    "seats",
    "wins",
    "win_rate",
    "win_rate_low",
    "win_rate_high",
    "score",
    "score_low",
    "score_high",
    "mean_decisions",
    "mean_choices",
];

/// Keeps a spreadsheet from taking a name for a formula, and a terminal from obeying it.
fn text(name: &str) -> String {
    let name = terminal::safe(name);
    // Japanese spreadsheets also take the full-width signs.
    match suggest::plain(&name).starts_with(['=', '+', '-', '@']) {
        true => format!("'{name}"),
        false => name,
    }
}

/// A row for each seat and each bot of each run.
pub fn render(runs: &[Run]) -> Result<Vec<u8>> {
    let mut sheet = csv::Writer::from_writer(Vec::new());
    sheet.write_record(HEADINGS)?;
    for run in runs {
        let (tally, setting) = (run.tally(), run.plan().variant.as_deref().unwrap_or(""));
        for (by, standings) in [("seat", run.by_seat()), ("bot", run.by_bot())] {
            for it in standings {
                let names = [setting, by, &it.name].map(text);
                let (finished, seats) = (run.finished(), it.seats as u64);
                let counts = [
                    tally.games,
                    tally.faults,
                    tally.unfinished,
                    finished,
                    seats,
                    it.wins,
                ];
                let counts = counts.map(|count| count.to_string());
                let intervals = [it.win_rate, it.score].map(|it| [it.mean, it.low, it.high]);
                let results = intervals.as_flattened().iter();
                let results = results.map(|&figure| (finished > 0).then_some(figure));
                let figures =
                    results.chain([tally.lengths.known_mean(), tally.choices.known_mean()]);
                let figures = figures.map(|it| it.map_or(String::new(), |it| format!("{it:.5}")));
                sheet.write_record(names.into_iter().chain(counts).chain(figures))?;
            }
        }
    }
    Ok(sheet.into_inner()?)
}
