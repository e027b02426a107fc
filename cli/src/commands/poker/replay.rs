//! `fuda poker replay`.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use fuda_compiler::Source;
use fuda_core::{Rules, limits};
use fuda_lab::phh::{self, Report, Stack, Stage};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::{input, json, terminal};

const MOST_BYTES: usize = 32 << 20;
/// More failed hands than this are counted, not explained.
const MOST_ERRORS: usize = 100;

/// The bundled `holdem` game, with as many seats as the engine has. The game itself keeps to nine,
/// for the handheld's screen and memory.
fn holdem_pack() -> Result<Vec<u8>> {
    let game = fuda_games::find("holdem").context("this build has no `holdem` game")?;
    let seats = format!("seats 2..{}", limits::SEATS);
    let widened =
        |&(name, text): &(&str, &str)| Source::new(name, text.replace("seats 2..9", &seats));
    Ok(fuda_compiler::compile(&Vec::from_iter(game.files.iter().map(widened)))?.pack)
}

fn describe(report: &Report) -> Value {
    let number = |amount: f64| match amount.fract() {
        0.0 => json!(amount as i64),
        _ => json!(amount),
    };
    let each = |part: fn(&Stack) -> Option<f64>| {
        let numbers = report.stacks.iter().map(|stack| part(stack).map(number));
        report.stage.map(|_| Vec::from_iter(numbers))
    };
    json!({
        "name": report.name,
        "finishing_stacks": each(|stack| stack.amount),
        "changes": each(|stack| Some(stack.change)),
        "rake": report.rake.map(number),
        "over": report.stage == Some(Stage::Over),
        "matches": report.has_result.then_some(report.error.is_none()),
        "error": report.error.as_ref().map(ToString::to_string),
    })
}

fn row(report: &Report) -> Vec<String> {
    let stacks = report
        .stacks
        .iter()
        .map(|stack| match (stack.amount, stack.change) {
            (Some(amount), _) => amount.to_string(),
            (None, 0.0) => "inf".to_owned(),
            (None, change) => format!("inf{change:+}"),
        });
    let mut verdict = match (
        &report.error.as_ref().map(ToString::to_string),
        report.stage,
    ) {
        (_, None) => "not played",
        (Some(_), _) => "differs from the file",
        (_, Some(Stage::Unfinished)) => "stops before the end",
        (_, Some(Stage::Undecided)) => "a showdown of unknown cards",
        _ if report.has_result => "as recorded",
        _ => "no result recorded",
    }
    .to_owned();
    if let Some(rake) = report.rake.filter(|&rake| rake > 0.0) {
        // Money is written 1.80.
        let has_tenths = rake.to_string().bytes().nth_back(1) == Some(b'.');
        verdict += &format!(
            ", with a rake of {rake}{}",
            if has_tenths { "0" } else { "" }
        );
    }
    let stacks = stacks.collect::<Vec<_>>().join(" ");
    vec![terminal::safe(&report.name), stacks, verdict]
}

/// The hands' reports, each made into JSON only as it is written.
#[derive(Serialize)]
struct Hands<'a> {
    #[serde(serialize_with = "each_as_json")]
    hands: &'a [Report],
}

fn each_as_json<S: Serializer>(reports: &&[Report], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(reports.iter().map(describe))
}

pub fn run(path: &Path, as_json: bool, out: &mut dyn Write) -> Result<()> {
    let file = input::name(path);
    let text = input::read_text(path, MOST_BYTES)?;
    let reports = phh::replay(&Rules::load(&holdem_pack()?)?, &text).context(file.clone())?;
    let written = match as_json {
        true => json::write(&Hands { hands: &reports }, out),
        false => write_text(&reports, out),
    };
    let failure = |it: &Report| Some(format!("{file}, hand {}: {}", it.name, it.error.as_ref()?));
    let mut errors = Vec::from_iter(reports.iter().filter_map(failure).take(MOST_ERRORS));
    if reports.len() > 1 && !errors.is_empty() {
        let failed = reports.iter().filter(|it| it.error.is_some()).count();
        errors.push(format!("{failed} of {} hands failed", reports.len()));
    }
    ensure!(errors.is_empty(), "{}", errors.join("\n"));
    Ok(written?)
}

fn write_text(reports: &[Report], out: &mut dyn Write) -> io::Result<()> {
    if reports.iter().all(|report| report.stage.is_none()) {
        return Ok(());
    }
    let heading = ["Hand", "Finishing stacks", "Result"].map(String::from);
    let rows = [heading.to_vec()].into_iter();
    terminal::table(&Vec::from_iter(rows.chain(reports.iter().map(row))), out)
}
