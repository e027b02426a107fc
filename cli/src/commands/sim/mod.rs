//! `fuda sim`.

mod csv;
mod page;
mod progress;
mod tables;
mod text;

use std::fs;
use std::io::{self, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use fuda_core::Setup;
use fuda_lab::sim::{self, Job, Merger, Run, Settings, Shard};

use self::progress::Progress;
use crate::play::save_file::SaveFiles;
use crate::setup::SetupArgs;
use crate::source::{EngineArgs, GameArgs};
use crate::{input, json, output, suggest, terminal};

const MOST_GAMES: u64 = 1_000_000_000_000;
const MOST_VALUES: usize = 64;
const MOST_SHARD_BYTES: usize = 32 << 20;

#[derive(clap::Args)]
#[command(mut_arg("game", |game| game.required(false).required_unless_present("merge")))]
pub struct Args {
    #[command(flatten)]
    game: Option<GameArgs>,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u64).range(1..=MOST_GAMES))]
    games: u64,
    /// A bot for each seat: random, search, search:ITERATIONS, search:50ms, default, or one of the game's; the
    /// last also takes the seats that are left
    #[arg(
        long,
        value_name = "B,…",
        value_delimiter = ',',
        default_value = "random"
    )]
    bots: Vec<String>,
    /// Move the bots on by one seat with each game
    #[arg(long)]
    rotate: bool,
    /// Play the same seeds with each of these values of an option, `seats`, `rules` or `deck`; 2..5
    /// is a range
    #[arg(long, value_name = "KEY=A,B,…", value_parser = comparison)]
    compare: Option<Comparison>,
    /// How many threads play [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Play only the Ith of N parts of the games, and print it as JSON for --merge
    #[arg(long, value_name = "I/N", requires = "seed")]
    shard: Option<Shard>,
    /// Report on the shards in these files together
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = [
        "GameArgs", "SetupArgs", "games", "bots", "rotate", "compare", "shard", "inspect",
        "max_decisions", "max_records", "threads", "profile", "interpret", "cards", "messages", "entry",
    ])]
    merge: Vec<PathBuf>,
    /// Show the win rate of the seats that had each card in each zone: held, played or bought
    #[arg(long)]
    cards: bool,
    /// Show how often each message is said
    #[arg(long)]
    messages: bool,
    /// Show the spread of these entries at the ends of the games
    #[arg(long, value_name = "KEY,…", value_delimiter = ',')]
    entry: Vec<String>,
    /// Show which rule cards and functions take the most time
    #[arg(long)]
    profile: bool,
    /// How many games to follow step by step, for choices, capacities and the profile
    #[arg(long, value_name = "N", default_value_t = 100)]
    inspect: u64,
    /// Give a game up after this many decisions
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    max_decisions: u32,
    /// Where to leave records of games that went wrong
    #[arg(long, value_name = "FOLDER", default_value = "fuda-faults")]
    faults: PathBuf,
    /// How many records to leave of each different fault
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(..=10_000))]
    max_records: u32,
    /// Also write the results by seat and by bot to this file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Also write a page with plots to this file, with the cards and the messages
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    setup: SetupArgs,
}

#[derive(Clone)]
struct Comparison {
    key: String,
    values: Vec<String>,
}

fn comparison(text: &str) -> Result<Comparison, String> {
    // Files' names are taken as they are.
    let text = if text.starts_with("deck=") {
        text.to_owned()
    } else {
        suggest::plain(text)
    };
    let (key, list) = text.split_once('=').ok_or("write it as KEY=A,B,…")?;
    let mut values = Vec::new();
    for value in list.split(',').map(str::trim) {
        match value
            .split_once("..")
            .map(|(low, high)| (low.parse::<i32>(), high.parse()))
        {
            Some((Ok(low), Ok(high))) if low <= high => {
                values.extend((low..=high).take(MOST_VALUES + 1).map(|it| it.to_string()));
            }
            _ => values.push(value.to_owned()),
        }
        if values.len() > MOST_VALUES {
            return Err(format!("at most {MOST_VALUES} values can be compared"));
        }
    }
    let key = key.trim().to_owned();
    Ok(Comparison { key, values })
}

pub fn run(args: Args, out: &mut dyn Write) -> Result<()> {
    let Some(game) = &args.game else {
        let mut merger = Merger::default();
        for file in &args.merge {
            merger.add(
                &input::name(file),
                &input::read_text(file, MOST_SHARD_BYTES)?,
            )?;
        }
        let reported = report(&args, merger.runs(), out);
        merger.check_complete()?;
        return reported;
    };
    let pack = game.pack()?;
    let rules = args.engine.load(&pack)?;
    let jobs = jobs(&args, args.setup.apply(&rules)?)?;
    for path in args.csv.iter().chain(&args.report) {
        output::check(path)?;
    }
    let shard = args.shard.unwrap_or(Shard::WHOLE);
    let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
    let threads = args.threads.map_or_else(cores, usize::from);
    let progress = Progress::new(shard.share_of(args.games) * jobs.len() as u64)?;
    let play = |job| progress.play(job, shard, threads);
    let runs: Vec<Run> = jobs.iter().map(play).collect::<Result<_>>()?;
    progress.erase();
    for (job, run) in jobs.iter().zip(&runs) {
        // The results are worth more than the records, so they are shown whatever happens here.
        if let Err(error) = leave_records(job, run, &args.faults) {
            terminal::message("warning", &format!("{error:#}"));
        }
    }
    let reported = report(&args, &runs, out);
    ensure!(
        !progress.is_interrupted(),
        "interrupted; the report is of the games played so far"
    );
    reported
}

fn jobs<'r>(args: &Args, setup: Setup<'r>) -> Result<Vec<Job<'r>>> {
    let settings = Settings {
        games: args.games,
        bots: args.bots.clone(),
        rotate: args.rotate,
        max_decisions: args.max_decisions,
        inspect: args.inspect.max(args.profile.into()),
        profile: args.profile,
        max_records: args.max_records as usize,
        cards: args.cards || args.report.is_some(),
        messages: args.messages || args.report.is_some(),
        entries: args.entry.clone(),
    };
    let job = |setup: Setup<'r>, variant| {
        let (named, seats) = (args.bots.len(), setup.seats());
        ensure!(
            named <= seats.into(),
            "--bots names {named} bots, but the seats are {seats}; see --seats"
        );
        Ok(Job::new(setup, settings.clone(), variant)?)
    };
    let Some(Comparison { key, values }) = &args.compare else {
        return Ok(vec![job(setup, None)?]);
    };
    let varied = |value: &String| {
        let setup = args.setup.varied(&setup, key, value)?;
        job(setup, Some(format!("{key}={value}")))
    };
    values.iter().map(varied).collect()
}

fn leave_records(job: &Job<'_>, run: &Run, folder: &Path) -> Result<()> {
    for &game in run.tally().troubles.values().flat_map(|it| &it.first) {
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        let (path, record) = (folder.join(run.record_name(game)), job.record(game)?);
        // The same run leaves the same record, of which no copy need be kept.
        let files = SaveFiles::default();
        files.adopt(&path, record.as_bytes());
        files.write(&path, record.as_bytes())?;
    }
    Ok(())
}

fn write_shard(runs: &[Run], shard: Shard, out: &mut dyn Write) -> io::Result<()> {
    let mut text = Vec::new();
    json::write(&shard.json(runs), &mut text)?;
    if text.len() > MOST_SHARD_BYTES {
        let warning = "this shard is too large to merge; lower --max-records";
        terminal::message("warning", warning);
    }
    out.write_all(&text)
}

fn report(args: &Args, runs: &[Run], out: &mut dyn Write) -> Result<()> {
    let saved = args
        .csv
        .as_ref()
        .map(|path| output::write(path, &csv::render(runs)?));
    let paged =
        (args.report.as_ref()).map(|path| output::write(path, &page::render(runs, &args.faults)?));
    let written = match args.shard {
        Some(shard) => write_shard(runs, shard, out),
        None if args.json => json::write(&sim::json(runs), out),
        None => text::write(runs, &args.faults, out),
    };
    saved.transpose()?;
    paged.transpose()?;
    let faults = runs
        .iter()
        .map(|run| run.tally().faults)
        .fold(0, u64::saturating_add);
    ensure!(faults == 0, "{faults} of the games ended in a fault");
    ensure!(
        !runs.iter().any(Run::has_bot_faults),
        "the rules faulted while a bot thought"
    );
    Ok(written?)
}
