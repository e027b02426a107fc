//! What a host can do with a simulation and the command cannot.

use std::sync::atomic::AtomicBool;

use fuda_core::Setup;
use fuda_lab::sim::{Job, Merger, Settings, Shard};

use crate::HOLDEM;

fn job(seed: u64, bots: &[&str]) -> fuda_lab::Result<Job<'static>> {
    let mut setup = Setup::new(&HOLDEM);
    setup.set_seed_number(seed).set_seats(2)?;
    Job::new(setup, Settings::new(5, bots), None)
}

#[test]
fn a_merger_goes_on_after_it_refuses_a_shard() {
    let play = |seed, shard| {
        let (job, stop) = (job(seed, &["random"]).unwrap(), AtomicBool::new(false));
        job.play(shard, 1, &stop, |_| {}).unwrap()
    };
    let text = |seed, shard: &str| {
        let shard: Shard = shard.parse().unwrap();
        shard.json(&[play(seed, shard)]).to_string()
    };
    let mut merger = Merger::default();
    merger.add("first", &text(1, "1/2")).unwrap();
    assert!(merger.add("again", &text(1, "1/2")).is_err());
    assert!(merger.add("other seed", &text(2, "2/2")).is_err());
    assert!(merger.check_complete().is_err());
    merger.add("second", &text(1, "2/2")).unwrap();
    assert_eq!(merger.check_complete(), Ok(()));
    assert_eq!(merger.runs()[0].tally(), play(1, Shard::WHOLE).tally());
}

#[test]
fn playing_here_gives_the_tally_of_threads() {
    let (job, stop) = (job(1, &["random"]).unwrap(), AtomicBool::new(false));
    let threaded = job.play(Shard::WHOLE, 2, &stop, |_| {}).unwrap();
    assert_eq!(job.play_here().tally(), threaded.tally());
}

#[test]
fn each_bot_needs_a_seat() {
    let error = job(1, &["random"; 3]).err().unwrap();
    assert_eq!(error.to_string(), "there are 3 bots, but the seats are 2");
}
