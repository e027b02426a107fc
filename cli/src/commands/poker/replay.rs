//! `fuda poker replay`.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use fuda_core::Rules;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::phh::Stage;
use crate::{input, json, phh, terminal};

/// More failed hands than this are counted, not explained.
const MOST_ERRORS: usize = 100;

/// What became of one hand.
struct Report {
    name: String,
    /// `None` if it could not be played.
    stage: Option<Stage>,
    stacks: Vec<Stack>,
    rake: Option<f64>,
    has_result: bool,
    error: Option<String>,
}

/// One player's chips at the end.
struct Stack {
    /// `None` if they started as `inf`.
    amount: Option<f64>,
    change: f64,
}

impl Report {
    fn of(holdem: &Rules<'_>, entry: phh::Entry) -> Self {
        let mut report = Self {
            name: entry.name,
            stage: None,
            stacks: Vec::new(),
            rake: None,
            has_result: false,
            error: None,
        };
        let checked = entry.hand.and_then(|hand| report.play(holdem, &hand));
        report.error = checked.err().map(|error| format!("{error:#}"));
        report
    }

    fn play(&mut self, holdem: &Rules<'_>, hand: &phh::Hand) -> Result<()> {
        self.has_result = hand.has_result();
        let ending = phh::replay(holdem, hand)?;
        let checked = ending.check(hand);
        let (stacks, rake) = match &checked {
            Ok(settled) => (settled.stacks.clone(), settled.rake),
            Err(_) => (ending.stacks(), None),
        };
        let stack = |(seat, &chips): (usize, &f64)| Stack {
            amount: (!hand.is_unknown[seat]).then(|| hand.unit.amount(chips)),
            change: hand.unit.amount(chips - f64::from(hand.stacks[seat])),
        };
        self.stacks = stacks.iter().enumerate().map(stack).collect();
        (self.stage, self.rake) = (Some(ending.stage), rake.map(|it| hand.unit.amount(it)));
        checked.map(drop)
    }

    fn json(&self) -> Value {
        let number = |amount: f64| match amount.fract() {
            0.0 => json!(amount as i64),
            _ => json!(amount),
        };
        let each = |part: fn(&Stack) -> Option<f64>| {
            let numbers = self.stacks.iter().map(|stack| part(stack).map(number));
            self.stage.map(|_| Vec::from_iter(numbers))
        };
        json!({
            "name": self.name,
            "finishing_stacks": each(|stack| stack.amount),
            "changes": each(|stack| Some(stack.change)),
            "rake": self.rake.map(number),
            "over": self.stage == Some(Stage::Over),
            "matches": self.has_result.then_some(self.error.is_none()),
            "error": self.error,
        })
    }

    fn row(&self) -> Vec<String> {
        let stacks = self
            .stacks
            .iter()
            .map(|stack| match (stack.amount, stack.change) {
                (Some(amount), _) => amount.to_string(),
                (None, 0.0) => "inf".to_owned(),
                (None, change) => format!("inf{change:+}"),
            });
        let mut verdict = match (&self.error, self.stage) {
            (_, None) => "not played",
            (Some(_), _) => "differs from the file",
            (_, Some(Stage::Unfinished)) => "stops before the end",
            (_, Some(Stage::Undecided)) => "a showdown of unknown cards",
            _ if self.has_result => "as recorded",
            _ => "no result recorded",
        }
        .to_owned();
        if let Some(rake) = self.rake.filter(|&rake| rake > 0.0) {
            // Money is written 1.80.
            let has_tenths = rake.to_string().bytes().nth_back(1) == Some(b'.');
            verdict += &format!(
                ", with a rake of {rake}{}",
                if has_tenths { "0" } else { "" }
            );
        }
        let stacks = stacks.collect::<Vec<_>>().join(" ");
        vec![terminal::safe(&self.name), stacks, verdict]
    }
}

/// The hands' reports, each made into JSON only as it is written.
#[derive(Serialize)]
struct Hands<'a> {
    #[serde(serialize_with = "each_as_json")]
    hands: &'a [Report],
}

fn each_as_json<S: Serializer>(reports: &&[Report], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(reports.iter().map(Report::json))
}

pub fn run(path: &Path, as_json: bool, out: &mut dyn Write) -> Result<()> {
    let file = input::name(path);
    let text = input::read_text(path, phh::MOST_BYTES)?;
    let pack = phh::holdem_pack()?;
    let (holdem, mut reports) = (Rules::load(&pack)?, Vec::new());
    phh::read_each(&text, |entry| reports.push(Report::of(&holdem, entry)))
        .context(file.clone())?;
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
    terminal::table(
        &Vec::from_iter(rows.chain(reports.iter().map(Report::row))),
        out,
    )
}
