//! Shares a job's games among threads.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::census::{Counted, Counter};
use super::inspector::Inspector;
use super::simulator::{Ending, Plain, Simulator};
use super::tally::Tally;
use super::{Job, Plan, Shard};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);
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

impl Run {
    /// What was played.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// What happened.
    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.tally.merge(&other.tally, &self.plan);
        self.seconds += other.seconds;
    }
}

/// What the threads of a run share.
struct Shared<'a> {
    /// How many games of the shard have been taken, and how many played.
    taken: AtomicU64,
    done: AtomicU64,
    stop: &'a AtomicBool,
}

impl Job<'_> {
    /// Plays a shard of the games. A few times a second, `progress` is told how many are done.
    /// Setting `stop` ends the run early, with the results so far.
    ///
    /// # Errors
    ///
    /// If a thread cannot be started. That also sets `stop`.
    pub fn play(
        &self,
        shard: Shard,
        threads: usize,
        stop: &AtomicBool,
        mut progress: impl FnMut(u64),
    ) -> io::Result<Run> {
        let (start, games) = (Instant::now(), shard.share_of(self.plan.settings.games));
        let [taken, done] = [0; 2].map(AtomicU64::new);
        let (shared, mut tally) = (&Shared { taken, done, stop }, Tally::new(&self.plan));
        thread::scope(|scope| {
            let (sender, results) = mpsc::channel();
            for _ in 0..games.min(threads.max(1) as u64) {
                let sender = sender.clone();
                thread::Builder::new()
                    .spawn_scoped(scope, move || {
                        sender.send(work(self, shard, shared)).is_ok()
                    })
                    .inspect_err(|_| stop.store(true, Ordering::Relaxed))?;
            }
            drop(sender);
            loop {
                match results.recv_timeout(PROGRESS_INTERVAL) {
                    Ok(part) => tally.merge(&part, &self.plan),
                    Err(RecvTimeoutError::Timeout) => progress(shared.done.load(Ordering::Relaxed)),
                    Err(RecvTimeoutError::Disconnected) => return io::Result::Ok(()),
                }
            }
        })?;
        Ok(Run {
            plan: self.plan.clone(),
            tally,
            seconds: start.elapsed().as_secs_f64(),
        })
    }

    /// Plays all the games on this thread, with no inspection and no census. Unless a bot has a
    /// time budget it reads no clock, so it also works in WebAssembly.
    pub fn play_here(&self) -> Run {
        let (plan, never) = (self.plan.clone(), AtomicBool::new(false));
        let counters = Vec::from_iter(plan.functions.iter().map(|_| AtomicUsize::new(0)));
        let rules = self.setup.rules().with_counters(&counters);
        let (mut simulator, mut tally) = (Simulator::new(self, &rules, &never), Tally::new(&plan));
        for number in 0..plan.settings.games {
            let ending = simulator.play(number);
            simulator.count(number, ending, &mut tally);
        }
        tally.runs = counts(&counters);
        Run {
            plan,
            tally,
            seconds: 0.0,
        }
    }
}

fn counts(counters: &[AtomicUsize]) -> Vec<u64> {
    Vec::from_iter(counters.iter().map(|it| it.load(Ordering::Relaxed) as u64))
}

/// One thread's work.
fn work(job: &Job<'_>, shard: Shard, shared: &Shared<'_>) -> Tally {
    let (plan, games) = (&job.plan, shard.share_of(job.plan.settings.games));
    let counters = Vec::from_iter(plan.functions.iter().map(|_| AtomicUsize::new(0)));
    let rules = job.setup.rules().with_counters(&counters);
    let (mut simulator, mut inspector) = (
        Simulator::new(job, &rules, shared.stop),
        Inspector::new(job),
    );
    let (mut counter, is_counted) = (Counter::new(job), plan.settings.needs_events());
    simulator.game.set_events(is_counted);
    let (mut tally, mut batch) = (Tally::new(plan), 1);
    while !shared.stop.load(Ordering::Relaxed) {
        let (first, start) = (
            shared.taken.fetch_add(batch, Ordering::Relaxed),
            Instant::now(),
        );
        let taken = first..games.min(first + batch);
        if taken.is_empty() {
            break;
        }
        for number in taken.clone().map(|index| shard.game(index)) {
            let is_inspected = number < plan.settings.inspect;
            let ending = match (is_inspected, is_counted) {
                (false, false) => simulator.play(number),
                (true, false) => simulator.play_observed(number, &mut inspector),
                (false, true) => {
                    simulator.play_observed(number, &mut Counted(&mut counter, &mut Plain))
                }
                (true, true) => {
                    simulator.play_observed(number, &mut Counted(&mut counter, &mut inspector))
                }
            };
            counter.count(&simulator.game, matches!(ending, Ending::Over));
            tally.inspected += u64::from(is_inspected && !matches!(ending, Ending::Interrupted));
            simulator.count(number, ending, &mut tally);
        }
        shared.done.fetch_add(taken.end - first, Ordering::Relaxed);
        batch = if start.elapsed() < BATCH {
            batch * 2
        } else {
            batch.div_ceil(2)
        };
    }
    tally.runs = counts(&counters);
    tally.census = counter.into_census();
    tally.merge(&inspector.tally, plan);
    tally
}
