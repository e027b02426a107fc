//! Rooms of both kinds under seeded schedules of faults.
//!
//! For its first seconds a schedule drops, repeats and delays messages, cuts players and servers off,
//! fails writes, crashes servers, and reloads devices, which then know only their tokens. After that
//! the games must be played to their end, and no ask may have had two answers.
//!
//! `SEED=N cargo test -p fuda-online --test schedules one_seed -- --ignored` repeats one.

mod checks;
mod player;
mod relayed;
mod world;

use std::ops::Range;
use std::sync::Mutex;

use fuda_online::protocol::{Kind, Plan};

use player::Player;
use world::{Dice, Event, Planted, Time, Weather, World};

/// How long the faults last, and how long the games may then take.
const STORM: Time = 8000;
const AFTERWARDS: Time = 120_000;

fn plan(people: usize, bots: usize, turns: i32) -> Plan {
    let mut plan = Plan {
        players: [vec!["human".into(); people], vec!["random".into(); bots]].concat(),
        start_when_full: true,
        ..Plan::default()
    };
    plan.settings.options.insert("turns".into(), turns);
    plan
}

fn world_of(seed: u64, servers: Option<usize>) -> World {
    let mut dice = Dice::new(seed);
    let kind = [Kind::Hosted, Kind::Relayed][seed as usize % 2];
    let (people, bots) = dice.pick(&[(1, 1), (2, 0), (2, 0), (2, 1), (3, 0), (3, 1), (4, 0)]);
    let mut plan = plan(people, bots, 2);
    plan.clock = dice.percent(25).then_some(1);
    let mut players = Vec::from_iter((0..people).map(Player::new));
    if dice.percent(20) {
        players.push(Player::new(dice.below(people as u64) as usize));
    }
    if dice.percent(20) {
        players.push(Player::new(people));
        players.last_mut().unwrap().is_spectator = true;
    }
    let (rounds, undo) = (dice.pick(&[1, 1, 1, 2]), dice.pick(&[0, 0, 0, 30]));
    let longest_thought = dice.pick(&[300, 800, 1500]);
    for player in &mut players {
        (player.rounds, player.undo, player.longest_thought) = (rounds, undo, longest_thought);
    }
    let servers = servers.unwrap_or(dice.pick(&[1, 1, 2]));
    let devices = players.len() as u64;
    let mut world = World::new(dice, kind, plan, servers, players);
    let dice = &mut world.dice;
    world.weather = Weather {
        drop: dice.pick(&[0, 1, 3, 10]),
        repeat: dice.pick(&[0, 3, 20]),
        longest_delay: dice.pick(&[5, 50, 50, 250]),
        failed_write: dice.pick(&[0, 0, 5]),
    };
    for _ in 0..world.dice.below(9) {
        let dice = &mut world.dice;
        let (player, server) = (
            dice.below(devices) as usize,
            dice.below(servers as u64) as usize,
        );
        let at = dice.below(STORM);
        let time = dice.below(4000).min(STORM - at);
        let fault = match dice.below(7) {
            0 => Event::Crash(server, time / 2),
            1 => Event::Isolate(server, time),
            2 | 3 => Event::Reload(player, time),
            4 | 5 => Event::Cut(player, time),
            _ => Event::Disconnect(player),
        };
        world.after(at, fault);
    }
    world.after(STORM, Event::Heal);
    world
}

fn play(world: &mut World) -> Result<(), String> {
    let is_over = |world: &World| world.players.iter().all(Player::is_done);
    world.run_until(STORM, is_over);
    let has_ended = world.run_until(AFTERWARDS, is_over);
    checks::one_answer_each(world)?;
    if !has_ended {
        return Err("play has not resumed".into());
    }
    checks::all_agree(world)
}

/// Plays these schedules on every core.
fn play_all(seeds: Range<u64>) {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let (seeds, failures) = (Mutex::new(seeds), Mutex::new(Vec::new()));
    let next = || seeds.lock().unwrap().next();
    let work = || {
        while let Some(seed) = next() {
            let played = std::panic::catch_unwind(|| play(&mut world_of(seed, None)));
            if let Err(why) = played.unwrap_or(Err("a panic".into())) {
                failures.lock().unwrap().push(format!("SEED={seed}: {why}"));
            }
        }
    };
    std::thread::scope(|scope| (0..cores).for_each(|_| drop(scope.spawn(work))));
    let failures = failures.into_inner().unwrap();
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn some_schedules() {
    play_all(0..40);
}

#[test]
#[ignore = "`.ci/run schedules` runs it, optimised"]
fn ten_thousand_schedules() {
    play_all(0..10_000);
}

#[test]
#[ignore = "repeats a schedule that has failed"]
fn one_seed() {
    let seed = std::env::var("SEED").unwrap().parse().unwrap();
    let mut world = world_of(seed, None);
    let played = play(&mut world);
    for entry in &world.log {
        println!("{}", String::from_utf8_lossy(entry));
    }
    for player in &world.players {
        println!("{:?}\n{:?}", player.room, player.errors);
    }
    played.unwrap();
}

#[test]
fn planted_faults_are_caught() {
    for (planted, servers) in [(Planted::ForgetfulStore, 1), (Planted::LastWriterWins, 2)] {
        for kind in 0..2 {
            let is_caught = |seed: u64| {
                let mut world = world_of(2 * seed + kind, Some(servers));
                world.planted = Some(planted);
                world.run_until(2 * STORM, |it| it.players.iter().all(Player::is_done));
                checks::one_answer_each(&world).is_err()
            };
            assert!((0..300).any(is_caught), "{planted:?} in kind {kind}");
        }
    }
}
