//! The progress bar, and Ctrl-C.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use fuda_lab::sim::{Job, Run, Shard};
use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

const BAR: &str = "[{wide_bar}] {pos} of {len} games, {eta} left";
/// How long after a first signal a second one still counts as the same.
const GRACE: Duration = Duration::from_millis(250);

pub struct Progress {
    stop: Arc<AtomicBool>,
    bar: ProgressBar,
}

impl Progress {
    /// Draws a bar if standard error is a terminal. Ctrl-C stops the games, and a second one the
    /// process.
    pub fn new(games: u64) -> io::Result<Self> {
        let style = ProgressStyle::with_template(BAR).map_err(io::Error::other)?;
        let progress = Self {
            bar: ProgressBar::new(games).with_style(style.progress_chars("#.")),
            stop: Arc::default(),
        };
        let is_armed = Arc::new(AtomicBool::new(false));
        for signal in [SIGINT, SIGTERM] {
            flag::register_conditional_default(signal, is_armed.clone())?;
            flag::register(signal, progress.stop.clone())?;
        }
        // `timeout` sends its signal twice at once, and means it once.
        let stop = progress.stop.clone();
        thread::Builder::new().spawn(move || {
            while !stop.load(Ordering::Relaxed) {
                thread::sleep(GRACE);
            }
            thread::sleep(GRACE);
            is_armed.store(true, Ordering::Relaxed);
        })?;
        Ok(progress)
    }

    /// Whether the games were stopped early.
    pub fn is_interrupted(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    /// Plays a shard of the job, and moves the bar on by its games.
    pub fn play(&self, job: &Job<'_>, shard: Shard, threads: usize) -> Result<Run> {
        let before = self.bar.position();
        let draw = |done| self.bar.set_position(before + done);
        let run = job.play(shard, threads, &self.stop, draw);
        let run = run.context("cannot start so many threads; lower --threads")?;
        draw(run.tally().games);
        Ok(run)
    }

    /// Takes the bar off the screen for good.
    pub fn erase(&self) {
        self.bar.finish_and_clear();
    }
}
