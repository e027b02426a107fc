//! Timing on a shared machine, and figures that another program measures.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use cpu_time::ThreadTime;

/// Does a batch of work, and gives the nanoseconds that one operation of it took.
pub type Contender<'a> = &'a mut dyn FnMut() -> Result<f64>;

/// Times a batch, which says how many operations it did, by this thread's CPU time.
pub fn timed(mut batch: impl FnMut() -> Result<u64>) -> impl FnMut() -> Result<f64> {
    move || {
        let start = ThreadTime::now();
        let operations = batch()?;
        Ok(start.elapsed().as_nanos() as f64 / operations as f64)
    }
}

/// The same by the clock, for a batch that works on a thread of its own. The process's CPU time would
/// miss the last moments of a thread that is still ending.
pub fn timed_by_clock(mut batch: impl FnMut() -> Result<u64>) -> impl FnMut() -> Result<f64> {
    move || {
        let start = Instant::now();
        let operations = batch()?;
        Ok(start.elapsed().as_nanos() as f64 / operations as f64)
    }
}

/// Each contender's least time. They take turns for `rounds` rounds, so that a busy moment does
/// not fall on one of them alone.
pub fn best_of<const N: usize>(
    rounds: usize,
    mut contenders: [Contender<'_>; N],
) -> Result<[f64; N]> {
    let mut best = [f64::INFINITY; N];
    for _ in 0..rounds {
        for (contender, best) in contenders.iter_mut().zip(&mut best) {
            *best = best.min(contender()?);
        }
    }
    Ok(best)
}

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// What a script of the repository prints.
pub fn output_of(script: &str) -> Result<String> {
    let output = Command::new("bash")
        .arg(script)
        .current_dir(repository())
        .stderr(Stdio::inherit())
        .output()?;
    ensure!(output.status.success(), "{script} failed");
    Ok(String::from_utf8_lossy(&output.stdout).into())
}

/// The one number that it prints.
pub fn number_from(script: &str) -> Result<f64> {
    let text = output_of(script)?;
    let number = text.trim().parse();
    number.with_context(|| format!("{script} printed {text:?}"))
}
