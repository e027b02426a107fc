//! The progress bar, and Ctrl-C.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

const BAR: &str = "[{wide_bar}] {pos} of {len} games, {eta} left";
/// How long after a first signal a second one still counts as the same.
const GRACE: Duration = Duration::from_millis(250);

/// What the threads of a simulation share with whoever watches it. The default shows nothing.
#[derive(Default)]
pub struct Progress {
    pub(super) stop: Arc<AtomicBool>,
    pub(super) done: AtomicU64,
    bar: Option<ProgressBar>,
}

impl Progress {
    /// Draws a bar if standard error is a terminal. Ctrl-C stops the games, and a second one the
    /// process.
    pub fn for_terminal(games: u64) -> io::Result<Self> {
        let style = ProgressStyle::with_template(BAR).map_err(io::Error::other)?;
        let progress = Self {
            bar: Some(ProgressBar::new(games).with_style(style.progress_chars("#."))),
            ..Self::default()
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

    pub(super) fn draw(&self) {
        if let Some(bar) = &self.bar {
            bar.set_position(self.done.load(Ordering::Relaxed));
        }
    }

    /// Takes the bar off the screen for good.
    pub fn erase(&self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
    }
}
