//! How strong the bots are, and how `fuda sim` gains from a second thread.

use std::num::NonZero;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result};
use fuda_compiler::{Source, compile};
use fuda_core::{Rules, Setup};
use fuda_lab::sim::{Interval, Job, Run, Settings, Shard};

use crate::engine::pack;
use crate::table::Row;

/// A game, and how it is set up.
struct Matchup<'a> {
    pack: &'a [u8],
    seats: u8,
    options: &'a [(&'a str, &'a str)],
}

impl Matchup<'_> {
    /// Plays with the seats rotated.
    fn play_on(&self, threads: usize, games: u64, bots: &[&str]) -> Result<Run> {
        let rules = Rules::load(self.pack)?;
        let mut setup = Setup::new(&rules);
        setup.set_seed_number(1).set_seats(self.seats)?;
        for (key, value) in self.options {
            setup.parse_option(key, value)?;
        }
        let mut settings = Settings::new(games, bots);
        settings.rotate = true;
        let job = Job::new(setup, settings, None)?;
        let run = job.play(Shard::WHOLE, threads, &AtomicBool::new(false), |_| {})?;
        if let Some(trouble) = run.tally().troubles.keys().next() {
            anyhow::bail!("{trouble}");
        }
        Ok(run)
    }

    fn play(&self, games: u64, bots: &[&str]) -> Result<Run> {
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        self.play_on(cores, games, bots)
    }

    /// The low end and the middle of the first bot's wins, in percent, and the figure to print.
    fn wins(&self, games: u64, bots: &[&str]) -> Result<([f64; 2], String)> {
        let Interval { mean, low, high } = self.play(games, bots)?.by_bot()[0].win_rate;
        let [mean, low, high] = [mean, low, high].map(|share| share * 100.0);
        let figure = format!("{mean:.1}% ({low:.1} to {high:.1}) of {games}");
        Ok(([low, mean], figure))
    }

    /// Met only if the whole interval reaches `percent`.
    fn win_row(&self, what: &str, games: u64, bots: &[&str], percent: f64) -> Result<Row> {
        let ([low, _], figure) = self.wins(games, bots)?;
        let (figures, target) = ([figure, String::new()], format!("{percent}% or more"));
        Ok(Row::judged(what, figures, &target, low >= percent))
    }
}

pub fn thread_rows() -> Result<Vec<Row>> {
    let matchup = Matchup {
        pack: &pack("concentration")?,
        seats: 2,
        options: &[],
    };
    let mut best = [f64::INFINITY; 2];
    for _ in 0..9 {
        for (best, threads) in best.iter_mut().zip(1..) {
            *best = best.min(matchup.play_on(threads, 10_000, &["random"])?.seconds);
        }
    }
    let ([one, two], what) = (best, "`sim` on two threads, by the clock");
    let figures = [
        format!("{two:.3} s, {:.2}x", one / two),
        format!("{one:.3} s, one thread"),
    ];
    Ok(vec![Row::judged(
        what,
        figures,
        "1.8x or more",
        one / two >= 1.8,
    )])
}

pub fn concentration_rows() -> Result<Vec<Row>> {
    let matchup = Matchup {
        pack: &pack("concentration")?,
        seats: 1,
        options: &[],
    };
    let turns = matchup.play(10_000, &["memory"])?.tally().lengths.mean() / 2.0;
    let perfect = fuda_invariants::perfect_memory_turns(13, 4);
    let figures = [
        format!("{turns:.2} turns"),
        format!("{perfect:.2} turns, perfect memory"),
    ];
    Ok(vec![Row::judged(
        "Concentration: `memory` alone",
        figures,
        "within 5%",
        turns <= perfect * 1.05,
    )])
}

pub fn daifugo_rows() -> Result<Vec<Row>> {
    let matchup = Matchup {
        pack: &pack("daifugo")?,
        seats: 4,
        options: &[("rounds", "1")],
    };
    let what = "Daifugo: `search:200` against three `default`";
    let row = matchup.win_row(what, 120, &["search:200", "default"], 35.0)?;
    Ok(vec![row])
}

pub fn holdem_rows() -> Result<Vec<Row>> {
    const CHIPS: f64 = 1000.0;
    let files = fuda_games::find("holdem").context("no such game")?.files;
    let rivals = ("rivals.fuda", include_str!("../peers/holdem_rivals.fuda"));
    let pack = compile(&Source::from_files(&[files, &[rivals]].concat()))?.pack;
    let matchup = Matchup {
        pack: &pack,
        seats: 2,
        options: &[("hands", "1"), ("chips", "1000")],
    };
    let row = |rival| {
        let Interval { mean, low, high } =
            matchup.play(10_000, &["default", rival])?.by_bot()[0].score;
        let [mean, low, high] = [mean, low, high].map(|stack| stack - CHIPS);
        let figure = format!("{mean:+.1} chips a hand ({low:+.1} to {high:+.1})");
        let what = format!("Hold'em: `default` against `{rival}`");
        Ok(Row::judged(
            &what,
            [figure, String::new()],
            "over 0",
            low > 0.0,
        ))
    };
    ["random", "always_call", "always_raise"]
        .into_iter()
        .map(row)
        .collect()
}

pub fn duel_rows() -> Result<Vec<Row>> {
    let matchup = Matchup {
        pack: &pack("duel")?,
        seats: 2,
        options: &[],
    };
    let what = "Duel: `search:24` against `random`";
    let row = matchup.win_row(what, 60, &["search:24", "random"], 85.0)?;
    Ok(vec![row])
}

pub fn dogma_blade_rows() -> Result<Vec<Row>> {
    let matchup = Matchup {
        pack: &pack("dogma-blade")?,
        seats: 1,
        options: &[],
    };
    let script = matchup.win_row("Dogma Blade: `combo`", 4_000, &["combo"], 30.0)?;
    // This is an aim, and a game takes a second, so the figure itself is judged and not its interval.
    let ([_, rate], figure) = matchup.wins(300, &["default"])?;
    let (what, figures) = ("Dogma Blade: `default`", [figure, String::new()]);
    Ok(vec![
        script,
        Row::judged(what, figures, "aim for 40%", rate >= 40.0),
    ])
}
