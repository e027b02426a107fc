//! How strong the bots are, and how `fuda sim` gains from a second thread.

use std::num::NonZero;
use std::sync::atomic::AtomicBool;

use anyhow::Result;
use fuda_core::{Rules, Setup};
use fuda_lab::sim::{Interval, Job, Run, Settings, Shard};

use crate::games::native;
use crate::measure::best_of;
use crate::table::{Table, against, time};

/// A game, and how it is set up.
struct Matchup<'a> {
    rules: &'static Rules<'static>,
    seats: u8,
    options: &'a [(&'a str, &'a str)],
}

impl<'a> Matchup<'a> {
    fn new(game: &str, seats: u8, options: &'a [(&'a str, &'a str)]) -> Result<Self> {
        Ok(Self {
            rules: native(game)?,
            seats,
            options,
        })
    }

    /// Plays with the seats rotated.
    fn play_on(&self, threads: usize, games: u64, bots: &[&str]) -> Result<Run> {
        let mut setup = Setup::new(self.rules);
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

    /// How often the first bot wins.
    fn wins(&self, games: u64, bots: &[&str]) -> Result<String> {
        let Interval { mean, low, high } = self.play(games, bots)?.by_bot()[0].win_rate;
        let [mean, low, high] = [mean, low, high].map(|share| share * 100.0);
        Ok(format!(
            "wins {mean:.1}% ({low:.1} to {high:.1}) of {games} games"
        ))
    }
}

/// By the clock, so it needs two idle cores.
pub fn thread_table() -> Result<Table> {
    let matchup = Matchup::new("concentration", 2, &[])?;
    let on = |threads| Ok(1e9 * matchup.play_on(threads, 10_000, &["random"])?.seconds);
    let [one, two] = best_of(9, [&mut || on(1), &mut || on(2)])?;
    let mut table = Table::new(&["`fuda sim`", "Two threads", "One"]);
    table.row(
        "10,000 games of concentration",
        [against(two, one), time(one)],
    );
    Ok(table)
}

pub fn table() -> Result<Table> {
    let mut table = Table::new(&["Game", "Bots", "Result"]);
    let mut row = |game, bots: &str, result| table.row(game, [bots.to_owned(), result]);

    let alone = Matchup::new("concentration", 1, &[])?;
    let turns = alone.play(10_000, &["memory"])?.tally().lengths.mean() / 2.0;
    let perfect = fuda_invariants::perfect_memory_turns(13, 4);
    let result = format!("{turns:.2} turns over 10000 games; perfect memory takes {perfect:.2}");
    row("Concentration, alone", "`memory`", result);

    let daifugo = Matchup::new("daifugo", 4, &[("rounds", "1")])?;
    let result = daifugo.wins(120, &["search:200", "default"])?;
    row(
        "Daifugo, one round",
        "`search:200` against three `steady`",
        result,
    );

    let result = Matchup::new("duel", 2, &[])?.wins(60, &["search:24", "random"])?;
    row("Duel", "`search:24` against `random`", result);

    let dogma_blade = Matchup::new("dogma-blade", 1, &[])?;
    row(
        "Dogma Blade",
        "`combo`",
        dogma_blade.wins(4000, &["combo"])?,
    );
    let result = dogma_blade.wins(300, &["default"])?;
    row(
        "Dogma Blade",
        "`default`, a search with `combo`'s playouts",
        result,
    );

    let result = Matchup::new("junk-blade", 1, &[])?.wins(80, &["default"])?;
    row("Junk Blade", "`default`", result);
    Ok(table)
}
