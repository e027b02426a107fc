//! Shares a job's games among threads.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::inspector::Inspector;
use super::player::{Ending, Player};
use super::tally::Tally;
use super::{Job, Plan, Progress, Shard};

const REDRAW: Duration = Duration::from_millis(200);
/// A thread takes more games at a time until they last this long.
const BATCH: Duration = Duration::from_micros(500);

/// A simulation's results.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    pub(super) plan: Plan,
    pub(super) tally: Tally,
    /// How long it took by the clock; for merged shards, the sum of their times.
    pub seconds: f64,
}

/// Plays a shard of the job's games.
pub fn play(job: &Job<'_>, shard: Shard, threads: usize, progress: &Progress) -> Result<Run> {
    let (start, next) = (Instant::now(), AtomicU64::new(0));
    let games = shard.share_of(job.plan.settings.games);
    let mut tally = Tally::new(&job.plan);
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for _ in 0..games.min(threads as u64) {
            let (sender, next) = (sender.clone(), &next);
            thread::Builder::new()
                .spawn_scoped(scope, move || {
                    sender.send(work(job, shard, next, progress)).is_ok()
                })
                .inspect_err(|_| progress.stop.store(true, Ordering::Relaxed))
                .context("cannot start so many threads; lower --threads")?;
        }
        drop(sender);
        loop {
            match results.recv_timeout(REDRAW) {
                Ok(part) => tally.merge(&part, &job.plan),
                Err(RecvTimeoutError::Timeout) => progress.draw(),
                Err(RecvTimeoutError::Disconnected) => return anyhow::Ok(()),
            }
        }
    })?;
    Ok(Run {
        plan: job.plan.clone(),
        tally,
        seconds: start.elapsed().as_secs_f64(),
    })
}

/// One thread's work. `next` counts the games of the shard that have been taken.
fn work(job: &Job<'_>, shard: Shard, next: &AtomicU64, progress: &Progress) -> Tally {
    let (plan, games) = (&job.plan, shard.share_of(job.plan.settings.games));
    let counters = Vec::from_iter(plan.functions.iter().map(|_| AtomicUsize::new(0)));
    let rules = job.setup.rules().with_counters(&counters);
    let (mut player, mut inspector) = (
        Player::new(job, &rules, &progress.stop),
        Inspector::new(job),
    );
    let (mut tally, mut batch) = (Tally::new(plan), 1);
    while !progress.is_interrupted() {
        let (first, start) = (next.fetch_add(batch, Ordering::Relaxed), Instant::now());
        let taken = first..games.min(first + batch);
        if taken.is_empty() {
            break;
        }
        for number in taken.clone().map(|index| shard.game(index)) {
            let is_inspected = number < plan.settings.inspect;
            let ending = match is_inspected {
                true => player.watch(number, &mut inspector),
                false => player.play(number),
            };
            tally.inspected += u64::from(is_inspected && !matches!(ending, Ending::Interrupted));
            player.count(number, ending, &mut tally);
        }
        progress
            .done
            .fetch_add(taken.end - first, Ordering::Relaxed);
        batch = if start.elapsed() < BATCH {
            batch * 2
        } else {
            batch.div_ceil(2)
        };
    }
    tally.runs = counters
        .iter()
        .map(|it| it.load(Ordering::Relaxed) as u64)
        .collect();
    tally.merge(&inspector.tally, plan);
    tally
}
