//! The report for a terminal.

use std::io::{self, Write};
use std::path::Path;

use fuda_lab::sim::{Histogram, ProfileLine, Run};

use super::tables::{self, Plot, Table, grouped, named_standings, rate, score};
use crate::shell;
use crate::terminal::{self, safe};

const BARS: u32 = 12;
const BAR_WIDTH: f64 = 40.0;
const PROFILE_LINES: usize = 12;
/// Stands for a figure that no game has given.
const UNKNOWN: &str = "-";

/// Writes the runs' report. `records` is the folder with the records of their troubles.
pub fn write(runs: &[Run], records: &Path, out: &mut dyn Write) -> io::Result<()> {
    let [first, ..] = runs else {
        return Ok(());
    };
    writeln!(
        out,
        "{}, seed {}",
        safe(&first.plan().game),
        safe(&first.plan().seed)
    )?;
    if first.plan().variant.is_some() {
        side_by_side(runs, out)?;
    } else {
        heading(first, out)?;
        standings(first, out)?;
        lengths(first, out)?;
        inspection(first, out)?;
    }
    for run in runs {
        for table in tables::findings(run, BARS) {
            titled(table, &suffix(run), out)?;
        }
        remarks(run, records, out)?;
    }
    Ok(())
}

/// What tells a run from those that it is compared with.
fn suffix(run: &Run) -> String {
    let variant = run.plan().variant.as_ref();
    variant.map_or(String::new(), |it| format!(" with {}", safe(it)))
}

/// What the bots could not do, what never ran, what took the time and what went wrong.
pub fn remarks(run: &Run, records: &Path, out: &mut dyn Write) -> io::Result<()> {
    let suffix = suffix(run);
    let mut gap = "\n";
    for (what, counts) in [
        ("left to chance", Vec::from_iter(run.random_answers())),
        ("could not search", Vec::from_iter(run.unsearched())),
    ] {
        for (bot, count) in counts {
            let (gap, bot, count) = (std::mem::take(&mut gap), safe(bot), grouped(count));
            writeln!(out, "{gap}Decisions that {bot} {what}{suffix}: {count}")?;
        }
    }
    let idle = run.never_ran();
    if !idle.is_empty() {
        writeln!(out, "\nNever ran{suffix}")?;
        wrapped(&idle, out)?;
    } else if run.plan().variant.is_none() && run.tally().games > 0 {
        writeln!(out, "\nEvery rule card and effect ran.")?;
    }
    for (what, lines) in ["Rule card", "Own code of"].into_iter().zip(run.profile()) {
        profile(what, &suffix, &lines, out)?;
    }
    for (message, trouble) in &run.tally().troubles {
        writeln!(
            out,
            "\nIn {}{suffix}: {}",
            games(trouble.games),
            safe(message)
        )?;
        if let Some(&game) = trouble.first.first() {
            let file = records.join(run.record_name(game));
            writeln!(out, "  fuda replay {}", shell::path(&file))?;
        }
    }
    Ok(())
}

fn games(count: u64) -> String {
    format!(
        "{} game{}",
        grouped(count),
        if count == 1 { "" } else { "s" }
    )
}

fn table(rows: impl IntoIterator<Item = Vec<String>>, out: &mut dyn Write) -> io::Result<()> {
    let made_safe = |row: Vec<String>| row.iter().map(|cell| safe(cell)).collect();
    terminal::table(&Vec::from_iter(rows.into_iter().map(made_safe)), out)
}

fn headings(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.to_owned()).collect()
}

fn wrapped(names: &[&str], out: &mut dyn Write) -> io::Result<()> {
    let mut line = String::new();
    for name in names.iter().map(|name| safe(name)) {
        if !line.is_empty() && terminal::width(&line) + terminal::width(&name) > 76 {
            writeln!(out, " {}", std::mem::take(&mut line))?;
        }
        line += &format!(" {name},");
    }
    writeln!(out, " {}", line.trim_end_matches(','))
}

pub fn heading(run: &Run, out: &mut dyn Write) -> io::Result<()> {
    let (plan, tally, seconds) = (run.plan(), run.tally(), run.seconds);
    let planned = match plan.settings.games {
        all if all == tally.games => String::new(),
        all => format!(" of the {} planned", grouped(all)),
    };
    writeln!(
        out,
        "{}{planned}, {} decisions, {} faults, {seconds:.2} s, hash {}",
        games(tally.games),
        grouped(tally.decisions),
        grouped(tally.faults),
        run.hash()
    )
}

fn standings(run: &Run, out: &mut dyn Write) -> io::Result<()> {
    if run.finished() == 0 {
        return writeln!(out, "\nNo game was finished.");
    }
    let Table {
        headings: top,
        rows,
        ..
    } = tables::standings(run);
    let rows = rows
        .into_iter()
        .map(|row| row.into_iter().map(|cell| cell.text).collect());
    writeln!(out)?;
    table([headings(&top)].into_iter().chain(rows), out)?;
    for (count, what) in [
        (run.tally().shared_wins, "several winners"),
        (run.tally().no_winner, "no winner"),
    ] {
        if count > 0 {
            writeln!(out, "{} had {what}.", games(count))?;
        }
    }
    Ok(())
}

/// Writes a table under its title. If its last column is of amounts, they get bars.
fn titled(titled: Table, suffix: &str, out: &mut dyn Write) -> io::Result<()> {
    let amount = |row: &[tables::Cell]| match row.last()?.plot? {
        Plot::Bar(amount) => Some(amount.mean),
        Plot::Point { .. } => None,
    };
    let most = titled
        .rows
        .iter()
        .filter_map(|row| amount(row))
        .fold(f64::MIN_POSITIVE, f64::max);
    let top =
        (!titled.headings.is_empty()).then(|| headings(&[&titled.headings[..], &[""]].concat()));
    let width = BAR_WIDTH / (titled.headings.len().max(2) - 1) as f64;
    let rows = titled.rows.iter().map(|row| {
        let bar = amount(row).map(|it| "#".repeat((it / most * width).ceil() as usize));
        row.iter()
            .map(|cell| cell.text.clone())
            .chain([bar.unwrap_or_default()])
            .collect()
    });
    writeln!(out, "\n{}{suffix}", safe(&titled.title))?;
    let indented = top.into_iter().chain(rows).map(|mut row: Vec<String>| {
        row[0].insert_str(0, "  ");
        row
    });
    table(indented, out)
}

fn lengths(run: &Run, out: &mut dyn Write) -> io::Result<()> {
    let (lengths, headings) = (tables::lengths(run, BARS), Vec::new());
    match lengths.rows.is_empty() {
        true => Ok(()),
        false => titled(
            Table {
                headings,
                ..lengths
            },
            "",
            out,
        ),
    }
}

pub fn inspection(run: &Run, out: &mut dyn Write) -> io::Result<()> {
    let tally = run.tally();
    if tally.inspected == 0 {
        return Ok(());
    }
    writeln!(out, "\nIn {} followed step by step", games(tally.inspected))?;
    let (mean, median, most) = (
        tally.choices.mean(),
        tally.choices.quantile(0.5),
        tally.choices.range().1,
    );
    writeln!(
        out,
        "  Choices at a decision: {mean:.1} on average, median {median}, at most {most}"
    )?;
    let rows = run.capacities().map(|it| {
        let [fullest, capacity] = [it.fullest, it.capacity].map(|it| grouped(it as u64));
        vec![
            format!("  Fullest {}", it.name),
            format!("{fullest} of {capacity}"),
        ]
    });
    table(rows, out)
}

fn profile(
    what: &str,
    suffix: &str,
    lines: &[ProfileLine<'_>],
    out: &mut dyn Write,
) -> io::Result<()> {
    if lines.is_empty() {
        return Ok(());
    }
    let rows = lines.iter().take(PROFILE_LINES).map(|it| {
        vec![
            format!("  {}", it.name),
            format!("{:.1}%", it.share * 100.0),
            format!("{:.1}", it.runs_per_game),
            format!("{:.1}", it.steps_per_game),
        ]
    });
    writeln!(out)?;
    let top = headings(&[
        what,
        &format!("Time{suffix}"),
        "Runs a game",
        "Steps a game",
    ]);
    table([top].into_iter().chain(rows), out)
}

fn side_by_side(runs: &[Run], out: &mut dyn Write) -> io::Result<()> {
    let column = |run: &Run| {
        let (tally, standings) = (run.tally(), named_standings(run));
        let result = |cell: String| {
            if run.finished() > 0 {
                cell
            } else {
                UNKNOWN.into()
            }
        };
        let mean = |of: &Histogram| {
            of.known_mean()
                .map_or(UNKNOWN.into(), |it| format!("{it:.1}"))
        };
        let mut cells = vec![
            (
                String::new(),
                run.plan().variant.clone().unwrap_or_default(),
            ),
            ("Games".into(), grouped(tally.games)),
            ("Faults".into(), grouped(tally.faults)),
        ];
        cells.extend(
            standings
                .iter()
                .map(|(name, it)| (format!("{name}: wins"), result(rate(it.win_rate)))),
        );
        cells.extend(
            standings
                .iter()
                .map(|(name, it)| (format!("{name}: score"), result(score(it.score)))),
        );
        cells.push(("Decisions in a game".into(), mean(&tally.lengths)));
        cells.push(("Choices at a decision".into(), mean(&tally.choices)));
        cells.push(("Hash".into(), run.hash()));
        cells
    };
    let columns = Vec::from_iter(runs.iter().map(column));
    // With different numbers of seats, some runs have rows that others lack.
    let mut names: Vec<&String> = Vec::new();
    for cells in &columns {
        let mut next = names.len();
        for (name, _) in cells.iter().rev() {
            match names.iter().position(|known| *known == name) {
                Some(at) => next = at,
                None => names.insert(next, name),
            }
        }
    }
    let rows = names.into_iter().map(|name| {
        let cell = |cells: &Vec<(String, String)>| {
            let own = cells.iter().find(|(own, _)| own == name);
            own.map_or(UNKNOWN.into(), |(_, cell)| cell.clone())
        };
        Vec::from_iter([name.clone()].into_iter().chain(columns.iter().map(cell)))
    });
    writeln!(out)?;
    table(rows, out)
}
