//! `fuda test`.

use std::io::{self, Write};

use anyhow::{Result, bail, ensure};
use fuda_compiler::{TestReport, TestResult};
use serde_json::{Value, json};

use crate::json;
use crate::source::{self, GameArgs};
use crate::suggest::fold;
use crate::terminal::{self, safe};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Report only the tests whose names hold this text
    filter: Option<String>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, out: &mut dyn Write) -> Result<()> {
    let mut report = fuda_compiler::run_tests(&args.game.sources()?)?;
    source::report(&report.warnings);
    if let Some(filter) = &args.filter {
        report
            .results
            .retain(|test| fold(&test.name).contains(&fold(filter)));
        ensure!(
            !report.results.is_empty(),
            "no test's name holds \"{filter}\""
        );
    }
    let written = if args.json {
        write_json(&report, out)
    } else {
        write_text(&report, out)
    };
    match report.failures().count() {
        0 => Ok(written?),
        failed => bail!("{failed} of {} tests failed", report.results.len()),
    }
}

fn write_json(report: &TestReport, out: &mut dyn Write) -> io::Result<()> {
    let test = |test: &TestResult| {
        let failure = test.failure.as_ref();
        let failure =
            failure.map(|it| json!({ "message": it.message, "file": it.file, "line": it.line }));
        json!({ "name": test.name, "failure": failure, "printed": test.printed })
    };
    let totals = json!({
        "passed": report.passed(),
        "failed": report.failures().count(),
        "tests": report.results.iter().map(test).collect::<Value>(),
    });
    json::write(&totals, out)
}

fn write_text(report: &TestReport, out: &mut dyn Write) -> io::Result<()> {
    for test in &report.results {
        let verdict = if test.failure.is_some() {
            "FAILED"
        } else {
            "ok"
        };
        writeln!(out, "{verdict:7}{}", safe(&test.name))?;
        for line in &test.printed {
            writeln!(out, "{:9}{}", "", safe(line))?;
        }
    }
    for failure in report.failures() {
        let drawn = terminal::drawing(&io::stdout(), |color| failure.render(color));
        writeln!(out, "\n{drawn}")?;
    }
    writeln!(
        out,
        "\n{} passed, {} failed",
        report.passed(),
        report.failures().count()
    )
}
