//! Particular stories of relayed rooms.

use fuda_core::Seat;
use fuda_online::protocol::{Code, Kind};
use serde_json::{Value, json};

use crate::player::{Player, Tamper};
use crate::world::{Dice, Event, PATIENCE, Time, World};
use crate::{checks, plan};

const FOR_GOOD: Time = 1 << 40;

/// A room in which a game is under way. Each player is at the index of their seat.
fn under_way(people: usize, bots: usize, servers: usize) -> World {
    let players = (0..people).map(Player::new).collect();
    let mut world = World::new(
        Dice::new(1),
        Kind::Relayed,
        plan(people, bots, 12),
        servers,
        players,
    );
    world.weather.longest_delay = 100;
    for player in 1..people {
        world.players[player].off_until = 2000 * player as Time;
    }
    assert!(world.run_until(20_000, |it| {
        it.players.iter().all(|it| !it.acknowledged.is_empty())
    }));
    assert!(
        (0..)
            .zip(&world.players)
            .all(|(seat, it)| it.seat() == Some(seat))
    );
    world
}

fn leader(world: &World, seen_by: usize) -> Option<usize> {
    Some(world.players[seen_by].room.as_ref()?.leader?.into())
}

fn awaits(world: &World, seen_by: usize) -> &[Seat] {
    world.players[seen_by]
        .room
        .as_ref()
        .map_or(&[], |it| &it.awaits)
}

#[track_caller]
fn finish(mut world: World) -> World {
    let is_done = |it: &Player| it.is_done() || it.off_until >= FOR_GOOD;
    assert!(world.run_until(200_000, |world| world.players.iter().all(is_done)));
    checks::one_answer_each(&world).unwrap();
    world
}

#[test]
fn another_leads_within_five_seconds() {
    for (people, servers) in [(2, 1), (2, 2), (4, 1)] {
        // Its connection ends, or it just falls silent, as a phone does.
        for fault in [Event::Reload, Event::Cut] {
            let mut world = under_way(people, 0, servers);
            let old = leader(&world, 0).unwrap();
            let other = (old + 1) % people;
            world.after(0, fault(old, 6000));
            assert!(world.run_until(5000, |it| leader(it, other).is_some_and(|new| new != old)));
            world.after(6000, Event::Heal);
            checks::all_agree(&finish(world)).unwrap();
        }
    }
}

/// Only the relay then has the newest entries, and the sleeper could never win its vote unaided.
#[test]
fn one_who_slept_goes_on_alone() {
    let mut world = under_way(2, 0, 1);
    world.after(0, Event::Reload(1, PATIENCE + 4000));
    let answers = checks::logged(&world).len();
    world.run_until(PATIENCE + 3000, |_| false);
    assert!(
        checks::logged(&world).len() > answers + 4,
        "a bot stands in"
    );
    world.after(0, Event::Reload(0, FOR_GOOD));
    assert!(world.run_until(5000, |it| leader(it, 1) == Some(1)));
    checks::all_agree(&finish(world)).unwrap();
}

#[test]
fn without_a_majority_it_says_whom_it_awaits() {
    let mut world = under_way(4, 0, 1);
    for (player, time) in [(0, FOR_GOOD), (1, FOR_GOOD), (3, 60_000)] {
        world.after(0, Event::Reload(player, time));
    }
    assert!(world.run_until(5000, |it| awaits(it, 2) == [0, 1, 3]));
    world.run_until(5000, |_| false);
    let length = world.log.len();
    world.run_until(45_000, |_| false);
    assert_eq!((world.log.len(), leader(&world, 2)), (length, None));
    assert!(world.run_until(15_000, |it| leader(it, 2).is_some()
        && awaits(it, 2).is_empty()));
    checks::all_agree(&finish(world)).unwrap();
}

#[test]
fn those_who_leave_one_by_one_are_not_awaited() {
    let mut world = under_way(4, 0, 1);
    for player in 0..3 {
        world.after(5000 * player as Time, Event::Reload(player, FOR_GOOD));
    }
    checks::all_agree(&finish(world)).unwrap();
}

/// Until it is released, `FUDA_BLESS=1` writes the sample afresh.
#[test]
fn a_stored_room_plays_on() {
    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../tests/fixtures/0.2/relayed.jsonl"
    );
    if std::env::var_os("FUDA_BLESS").is_some() {
        std::fs::write(path, under_way(2, 1, 1).log.join(&b'\n')).unwrap();
    }
    let players = (0..2).map(Player::new).collect();
    let mut world = World::new(Dice::new(2), Kind::Relayed, plan(2, 1, 12), 1, players);
    world.log = std::fs::read_to_string(path)
        .unwrap()
        .lines()
        .map(Vec::from)
        .collect();
    world.players[0].has_seen_room = true;
    assert!(checks::logged(&world).len() >= 2);
    checks::all_agree(&finish(world)).unwrap();
}

/// Changes each entry in a leader's frame.
fn with_entries(text: &str, change: impl FnMut(&mut Value)) -> String {
    let mut frame: Value = serde_json::from_str(text).unwrap();
    let entries = frame
        .pointer_mut("/append/entries")
        .and_then(Value::as_array_mut);
    entries.into_iter().flatten().for_each(change);
    frame.to_string()
}

fn set(value: &mut Value, pointer: &str, new: Value) {
    if let Some(old) = value.pointer_mut(pointer) {
        *old = new;
    }
}

#[test]
fn a_leader_that_cheats_is_found_out_and_replaced() {
    let cheats: [(Tamper, &str); 4] = [
        (
            |text, _| {
                with_entries(&text, |it| {
                    set(it, "/automatic/act/answer/line", json!("10000"))
                })
            },
            "the rules refuse its answer",
        ),
        (
            |text, _| with_entries(&text, |it| set(it, "/automatic/act/answer/seat", json!(1))),
            "it answered for a player who is there",
        ),
        (
            |text, _| with_entries(&text, |it| set(it, "/automatic/hash", json!(1))),
            "its game differs",
        ),
        (
            |text, _| {
                let line = "/proposed/proposal/change/act/answer/line";
                with_entries(&text, |it| set(it, line, json!("10000")))
            },
            "a proposal is forged",
        ),
    ];
    for (tamper, complaint) in cheats {
        let mut world = under_way(2, 1, 1);
        assert_eq!(leader(&world, 1), Some(0));
        world.players[0].tamper = Some(tamper);
        assert!(
            world.run_until(10_000, |it| leader(it, 1) == Some(1)),
            "{complaint}"
        );
        let mut errors = world.players.iter().flat_map(|it| &it.errors);
        let error = errors.find(|it| it.code == Code::WrongLeader).unwrap();
        assert!(error.message.contains(complaint), "{error}");
        world.after(0, Event::Reload(0, FOR_GOOD));
        assert!(world.run_until(200_000, |it| it.players[1].is_done()));
        assert!(!world.players[1].records[0].contains(" 10000\n"));
    }
}

#[test]
fn a_leader_that_ignores_a_player_is_replaced() {
    let mut world = under_way(2, 0, 1);
    world.players[0].tamper = Some(|text, _| {
        let mut frame: Value = serde_json::from_str(&text).unwrap();
        set(&mut frame, "/append/entries", json!([]));
        frame.to_string()
    });
    assert!(world.run_until(15_000, |it| leader(it, 1) == Some(1)));
    finish(world);
}

#[test]
fn nobody_proposes_for_another_seat() {
    let mut world = under_way(2, 0, 1);
    let act = json!({"resign": {"seat": 0}});
    let frame = json!({"type": "relay", "propose": {"number": 1, "round": 1, "act": act}});
    world.inject(1, frame.to_string());
    let world = finish(world);
    assert_eq!(world.players[1].errors[0].code, Code::NotSeated);
    checks::all_agree(&world).unwrap();
}

fn garble(value: &mut Value, dice: &mut Dice) {
    match value {
        Value::Object(keys) => keys.values_mut().for_each(|it| garble(it, dice)),
        Value::Array(items) if dice.percent(10) => items.extend(items.clone()),
        Value::Array(items) => items.iter_mut().for_each(|it| garble(it, dice)),
        Value::Number(number) if dice.percent(10) => {
            let old = number.as_u64().unwrap_or(0);
            let near = [old.wrapping_add(1), old.wrapping_sub(1), old / 2];
            let far = [0, 1, 16, 255, 65_535, u32::MAX.into(), u64::MAX];
            *value = json!(dice.pick(&[&near[..], &far].concat()));
        }
        _ => {}
    }
}

/// Nothing panics, and once that client has gone the others finish.
#[test]
fn a_confused_client_breaks_nothing() {
    for seed in 0..12 {
        let mut world = under_way(3, 1, 1 + seed % 2);
        world.dice = Dice::new(seed as u64);
        let confused = seed % 3;
        world.players[confused].tamper = Some(|text, dice| {
            let mut frame = serde_json::from_str(&text).unwrap();
            garble(&mut frame, dice);
            frame.to_string()
        });
        world.run_until(12_000, |_| false);
        world.after(0, Event::Reload(confused, FOR_GOOD));
        let others = [(confused + 1) % 3, (confused + 2) % 3];
        let are_done = |world: &World| others.iter().all(|&it| world.players[it].is_done());
        assert!(world.run_until(200_000, are_done), "{seed}");
        assert_eq!(
            world.players[others[0]].records,
            world.players[others[1]].records
        );
    }
}
