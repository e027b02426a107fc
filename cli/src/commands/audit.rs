//! `fuda audit`.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use fuda_core::{Rules, Setup};
use fuda_lab::audit::{Channel, Engine, Finding, Leak, Lesson, Report, Secret, audit};
use serde_json::{Value, json};

use crate::seed::Seed;
use crate::setup::SetupArgs;
use crate::source::GameArgs;
use crate::terminal::{self, safe};
use crate::{input, json, output};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// How many games to play [default: as many as take a few seconds, up to 1000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// Where to leave a record of each finding
    #[arg(long, value_name = "FOLDER", default_value = "fuda-audit")]
    records: PathBuf,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    setup: SetupArgs,
}

pub fn run(args: Args, out: &mut dyn Write) -> Result<()> {
    let pack = args.game.pack()?;
    let rules = Rules::load(&pack)?;
    let setup = args.setup.apply(&rules)?;
    let report = audit(&setup, args.games, &Engine)?;
    let printer = Printer {
        setup: &setup,
        report: &report,
        folder: &args.records,
    };
    // The results are worth more than the records, so they are shown whatever happens here.
    if let Err(error) = printer.leave_records() {
        terminal::message("warning", &format!("{error:#}"));
    }
    if report.faults > 0 {
        let count = report.faults;
        let warning = format!("{count} of the games ended in a fault, which `fuda sim` can show");
        terminal::message("warning", &warning);
    }
    let written = match args.json {
        true => json::write(&printer.json(), out),
        false => printer.write_text(out),
    };
    let is_a_bots = report.leaks.keys().any(|it| matches!(it, Leak::Bot(_)));
    ensure!(
        !(is_a_bots && rules.find_function("search redeal").is_some()),
        "a bot knows more than its seat, so the line `redeal` in `bot search` may be untrue: \
         take it out if a variable, an argument or a branch holds a secret across an ask, or \
         if cards are made, changed or marked in secret"
    );
    ensure!(
        report.leaks.is_empty(),
        "fuda lets a seat or its bot know something that no line of the rules tells"
    );
    Ok(written?)
}

/// Its key in JSON, and its words.
fn channel_names(channel: Channel<'_>) -> (&'static str, String) {
    let (key, words) = match channel {
        Channel::Entry(key) => return ("entry", format!("the entry `{key}`")),
        Channel::Message => ("message", "a message"),
        Channel::Action => ("action", "what is done with the cards"),
        Channel::Asked => ("asked", "who is asked"),
        Channel::Face => ("face", "a card's face"),
        Channel::Score => ("score", "a score"),
        Channel::Result => ("result", "the end of the game"),
        Channel::Chain => ("chain", "the chain"),
        Channel::Prompt => ("prompt", "what is asked"),
        Channel::Refusal => ("refusal", "a refusal"),
        Channel::Aside => ("aside", "something beside the view"),
    };
    (key, words.to_owned())
}

fn secret_names(secret: &Secret) -> (&'static str, &'static str) {
    match secret {
        Secret::Cards => ("cards", "unseen cards"),
        Secret::Dice => ("dice", "a random number"),
        Secret::Answer => ("answer", "another seat's answer"),
        Secret::Order => ("order", "the order of a hand"),
    }
}

fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

struct Printer<'a> {
    setup: &'a Setup<'a>,
    report: &'a Report<'a>,
    folder: &'a Path,
}

impl Printer<'_> {
    /// A record is named after what it holds, so that no other is in its way.
    fn path(&self, finding: &Finding) -> PathBuf {
        let mut hasher = DefaultHasher::new();
        finding.example.record.hash(&mut hasher);
        let game = self.setup.rules().name().key();
        let game = game.replace(|c: char| !c.is_alphanumeric(), "-");
        (self.folder).join(format!("{game}-{:08x}.record", hasher.finish() as u32))
    }

    fn leave_records(&self) -> Result<()> {
        for finding in (self.report.leaks.values()).chain(self.report.lessons.values()) {
            let (path, record) = (self.path(finding), finding.example.record.as_bytes());
            fs::create_dir_all(self.folder)
                .with_context(|| format!("cannot make {}", input::name(self.folder)))?;
            ensure!(
                output::write_if(&path, record, |old| Ok(old.is_empty() || old == record))?,
                "{} holds something else, and is left as it is",
                input::name(&path)
            );
        }
        Ok(())
    }

    fn json(&self) -> Value {
        let describe = |finding: &Finding, channel: Option<Channel<'_>>| {
            json!({
                "through": channel.map_or("bot", |it| channel_names(it).0),
                "entry": if let Some(Channel::Entry(key)) = channel { Some(key) } else { None },
                "about": Vec::from_iter(finding.secrets.iter().map(|it| secret_names(it).0)),
                "seats": finding.seats,
                "pairs": finding.pairs,
                "record": self.path(finding).to_string_lossy(),
                "seat": finding.example.seat,
                "sent": finding.example.sent,
                "otherwise": finding.example.otherwise,
            })
        };
        let line = |(lesson, finding): (&Lesson<'_>, _)| {
            let mut json = describe(finding, Some(lesson.channel));
            json["file"] = lesson.line.map(|it| it.file).into();
            json["line"] = lesson.line.map(|it| it.number).into();
            json["ordinary"] = lesson.is_ordinary(finding).into();
            json
        };
        let leak = |(leak, finding): (&Leak<'_>, _)| {
            let (channel, bot) = match *leak {
                Leak::Sent(channel) => (Some(channel), None),
                Leak::Bot(name) => (None, Some(name)),
            };
            let mut json = describe(finding, channel);
            json["bot"] = bot.into();
            json
        };
        json!({
            "game": self.setup.rules().name().key(),
            "seed": Seed(self.setup.seed()).to_string(),
            "games": self.report.games,
            "faults": self.report.faults,
            "pairs": self.report.pairs,
            "bot_answers": self.report.bot_answers,
            "lines": Vec::from_iter(self.report.lessons.iter().map(line)),
            "leaks": Vec::from_iter(self.report.leaks.iter().map(leak)),
        })
    }

    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let (report, game) = (self.report, safe(self.setup.rules().name().key()));
        writeln!(out, "{game}, seed {}", Seed(self.setup.seed()))?;
        let counts = [
            counted(report.games, "game"),
            counted(report.pairs, "pair"),
            counted(report.bot_answers, "answer") + " of bots",
        ];
        writeln!(out, "{}", counts.join(", "))?;
        let title = |lesson: &Lesson<'_>| {
            let line = lesson
                .line
                .map_or("no line".to_owned(), |it| it.to_string());
            format!("{line}: {}", channel_names(lesson.channel).1)
        };
        let (ordinary, told): (Vec<_>, Vec<_>) =
            (report.lessons.iter()).partition(|(lesson, finding)| lesson.is_ordinary(finding));
        let (answers, hidden): (Vec<_>, Vec<_>) =
            (told.into_iter()).partition(|(_, finding)| finding.is_of_answers());
        if !hidden.is_empty() {
            writeln!(out, "\nLines that tell of unseen cards or random numbers")?;
        }
        for (lesson, finding) in hidden {
            self.write_finding(&title(lesson), finding, out)?;
        }
        for (heading, lessons) in [
            ("Lines that tell of another seat's answer", answers),
            ("Lines that show a card, or move it in the open", ordinary),
        ] {
            if !lessons.is_empty() {
                writeln!(out, "\n{heading}")?;
            }
            let row = |(lesson, finding): (_, &Finding)| {
                vec![
                    format!("  {}", safe(&title(lesson))),
                    counted(finding.pairs, "pair"),
                    safe(&self.path(finding).to_string_lossy()),
                ]
            };
            terminal::table(&Vec::from_iter(lessons.into_iter().map(row)), out)?;
        }
        self.write_leaks(out)
    }

    fn write_leaks(&self, out: &mut dyn Write) -> io::Result<()> {
        if self.report.leaks.is_empty() {
            return writeln!(out, "\nNo leak: the rules explain every difference.");
        }
        writeln!(out, "\nLeaks that no line explains")?;
        for (leak, finding) in &self.report.leaks {
            let title = match *leak {
                Leak::Sent(channel) => channel_names(channel).1,
                Leak::Bot(name) => format!("the answer of the bot `{name}`"),
            };
            self.write_finding(&title, finding, out)?;
        }
        Ok(())
    }

    fn write_finding(&self, title: &str, finding: &Finding, out: &mut dyn Write) -> io::Result<()> {
        let about = Vec::from_iter(finding.secrets.iter().map(|it| secret_names(it).1));
        let (pairs, example) = (counted(finding.pairs, "pair"), &finding.example);
        let lines = [
            format!(
                "  {title}, in {pairs} with a difference in {}",
                about.join(" or ")
            ),
            format!("    seat {:<5} {}", example.seat, example.sent),
            format!("    otherwise  {}", example.otherwise),
            format!("    record     {}", self.path(finding).display()),
        ];
        (lines.iter()).try_for_each(|line| writeln!(out, "{}", safe(line)))
    }
}
