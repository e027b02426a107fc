//! The report as one page with plots. It has no script, and loads nothing.

use std::io::{self, Write};
use std::path::Path;

use fuda_lab::sim::{Interval, Run};

use super::tables::{self, Plot, Table};
use super::text;
use crate::terminal;

const BARS: u32 = 24;
/// A longer table starts folded, unless it is the first of its kind.
const OPEN_ROWS: usize = 30;

const KEY: &str = "Whiskers are 95% intervals. A dashed line is the mean of all seats, and a point \
    is coloured if its interval misses that. Of many, one in twenty does so by chance.";

/// Keeps a name from being taken for markup, or from reordering the words around it.
fn escaped(text: &str) -> String {
    let text = terminal::safe_lines(text).replace('&', "&amp;");
    text.replace('<', "&lt;").replace('>', "&gt;")
}

/// `records` is the folder with the records of the runs' troubles.
pub fn render(runs: &[Run], records: &Path) -> io::Result<Vec<u8>> {
    let (mut page, [first, ..]) = (Vec::new(), runs) else {
        return Ok(Vec::new());
    };
    let (out, game, seed) = (
        &mut page,
        escaped(&first.plan().game),
        escaped(&first.plan().seed),
    );
    writeln!(
        out,
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n\
         <meta http-equiv=\"Content-Security-Policy\" \
         content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>{game}: simulation</title>\n<style>\n{}</style>\n\
         <h1>{game}</h1>\n<p>Seed {seed}. {KEY}</p>",
        include_str!("page.css")
    )?;
    if runs.len() > 1 {
        table(&comparison(runs), true, out)?;
    }
    for run in runs {
        if let Some(variant) = &run.plan().variant {
            writeln!(out, "<h2>{}</h2>", escaped(variant))?;
        }
        words(out, "p", |out| text::heading(run, out))?;
        table(&tables::standings(run), true, out)?;
        words(out, "pre", |out| text::remarks(run, records, out))?;
        table(&tables::lengths(run, BARS), true, out)?;
        for (index, it) in tables::findings(run, BARS).iter().enumerate() {
            table(it, index == 0 || it.rows.len() <= OPEN_ROWS, out)?;
        }
        words(out, "pre", |out| text::inspection(run, out))?;
    }
    Ok(page)
}

/// Puts a part of the terminal's report in an element.
fn words(
    out: &mut dyn Write,
    element: &str,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut text = Vec::new();
    write(&mut text)?;
    let text = escaped(String::from_utf8_lossy(&text).trim());
    writeln!(out, "<{element}>{text}</{element}>")
}

/// The standings of all runs, with each seat's and bot's together.
fn comparison(runs: &[Run]) -> Table {
    let mut rows = Vec::new();
    for run in runs {
        let variant = run.plan().variant.as_deref().unwrap_or("");
        rows.extend(tables::standings(run).rows.into_iter().map(|mut row| {
            row.insert(1, variant.into());
            row
        }));
    }
    rows.sort_by(|one, other| one[0].text.cmp(&other[0].text));
    Table {
        title: "Side by side".into(),
        headings: vec!["", "Setting", "Wins", "Rate (95% interval)", "Score"],
        rows,
    }
}

/// The least and the greatest figure that a column's plots show, if it has any.
fn scale(table: &Table, column: usize) -> Option<(f64, f64)> {
    let plots = table.rows.iter().filter_map(|row| row[column].plot);
    let ends = plots.map(|plot| match plot {
        Plot::Point { at, usual } => (at.low.min(usual), at.high.max(usual)),
        Plot::Bar(amount) => (0.0, amount.high),
    });
    ends.reduce(|(least, most), (low, high)| (least.min(low), most.max(high)))
}

fn table(table: &Table, is_open: bool, out: &mut dyn Write) -> io::Result<()> {
    if table.rows.is_empty() {
        return Ok(());
    }
    let scales = Vec::from_iter((0..table.headings.len()).map(|column| scale(table, column)));
    let (open, title) = (if is_open { " open" } else { "" }, escaped(&table.title));
    write!(
        out,
        "<details{open}><summary>{title}</summary><table>\n<tr>"
    )?;
    for (heading, scale) in table.headings.iter().zip(&scales) {
        let plot = scale.map_or("", |_| "<td class=\"plot\">");
        write!(out, "<th scope=\"col\">{heading}{plot}")?;
    }
    for row in &table.rows {
        write!(out, "\n<tr><th scope=\"row\">{}", escaped(&row[0].text))?;
        for (cell, scale) in row.iter().zip(&scales).skip(1) {
            write!(out, "<td>{}", escaped(&cell.text))?;
            if let Some((figure, scale)) = cell.plot.zip(*scale) {
                write!(out, "<td>{}", plot(figure, scale))?;
            }
        }
    }
    writeln!(out, "\n</table></details>")
}

fn plot(plot: Plot, (least, most): (f64, f64)) -> String {
    let x = |figure: f64| match most > least {
        true => format!("\"{:.1}%\"", (figure - least) / (most - least) * 100.0),
        false => "\"50%\"".into(),
    };
    let (Plot::Point { at, .. } | Plot::Bar(at)) = plot;
    let Interval { mean, low, high } = at;
    let [mean, from, to] = [mean, low, high].map(x);
    let (class, marks) = match plot {
        Plot::Bar(_) => ("", format!("<rect y=\"10%\" height=\"80%\" width={mean}/>")),
        Plot::Point { usual, .. } => (
            match (low > usual, high < usual) {
                (true, _) => "above",
                (_, true) => "below",
                _ => "",
            },
            format!(
                "<line class=\"usual\" x1={0} x2={0} y1=\"-20%\" y2=\"120%\"/>\
                 <circle cx={mean} cy=\"50%\" r=\"3\"/>",
                x(usual)
            ),
        ),
    };
    format!(
        "<svg class=\"{class}\" aria-hidden=\"true\">{marks}\
         <line x1={from} x2={to} y1=\"50%\" y2=\"50%\"/></svg>"
    )
}
