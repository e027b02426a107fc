//! The report for a terminal.

use std::io::{self, Write};
use std::path::Path;

use fuda_lab::sim::{Histogram, Interval, ProfileLine, Run, Standing};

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
        let variant = run.plan().variant.as_ref();
        let suffix = variant.map_or(String::new(), |it| format!(" with {}", safe(it)));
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
        } else if variant.is_none() && run.tally().games > 0 {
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
    }
    Ok(())
}

/// A count with its thousands set apart.
fn grouped(count: u64) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

fn games(count: u64) -> String {
    format!(
        "{} game{}",
        grouped(count),
        if count == 1 { "" } else { "s" }
    )
}

fn rate(Interval { mean, low, high }: Interval) -> String {
    let [mean, low, high] = [mean, low, high].map(|share| share * 100.0);
    format!("{mean:.1}% ({low:.1} to {high:.1})")
}

fn score(Interval { mean, high, .. }: Interval) -> String {
    format!("{mean:.2} ± {:.2}", high - mean)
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

fn heading(run: &Run, out: &mut dyn Write) -> io::Result<()> {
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

/// Bots have lines of their own when there are several.
fn named_standings(run: &Run) -> Vec<(String, Standing)> {
    let plan = run.plan();
    let is_fixed = !plan.settings.rotate || plan.bots.len() == 1;
    let seats = run
        .by_seat()
        .into_iter()
        .zip(&plan.seating)
        .map(|(it, &bot)| match is_fixed {
            true => (format!("Seat {}, {}", it.name, plan.bots[bot]), it),
            false => (format!("Seat {}", it.name), it),
        });
    let bots = run.by_bot().into_iter().filter(|_| plan.bots.len() > 1);
    let bots = bots.map(|it| match it.seats {
        1 => (format!("Bot {}", it.name), it),
        seats => (format!("Bot {}, each of {seats}", it.name), it),
    });
    seats.chain(bots).collect()
}

fn standings(run: &Run, out: &mut dyn Write) -> io::Result<()> {
    if run.finished() == 0 {
        return writeln!(out, "\nNo game was finished.");
    }
    let rows = named_standings(run).into_iter();
    let rows =
        rows.map(|(name, it)| vec![name, grouped(it.wins), rate(it.win_rate), score(it.score)]);
    writeln!(out)?;
    table(
        [headings(&["", "Wins", "Rate (95% interval)", "Score"])]
            .into_iter()
            .chain(rows),
        out,
    )?;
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

fn lengths(run: &Run, out: &mut dyn Write) -> io::Result<()> {
    let (lengths, bars) = (&run.tally().lengths, run.tally().lengths.bars(BARS));
    let Some(tallest) = bars.iter().map(|bar| bar.count).max() else {
        return Ok(());
    };
    writeln!(
        out,
        "\nDecisions in a game: {:.1} on average",
        lengths.mean()
    )?;
    let rows = bars.iter().map(|bar| {
        let range = match bar.from == bar.to {
            true => format!("  {}", bar.from),
            false => format!("  {} to {}", bar.from, bar.to),
        };
        let width = (bar.count as f64 / tallest as f64 * BAR_WIDTH).ceil();
        vec![range, grouped(bar.count), "#".repeat(width as usize)]
    });
    table(rows, out)
}

fn inspection(run: &Run, out: &mut dyn Write) -> io::Result<()> {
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
