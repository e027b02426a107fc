//! What a room does by itself as time passes.

use super::*;

fn decisions(world: &World) -> usize {
    let is_answer = |entry: &&Vec<u8>| entry.starts_with(b"{\"act\":{\"answer\"");
    world.log.iter().filter(is_answer).count()
}

#[test]
fn a_clock_that_runs_out_makes_a_move_and_a_reload_gives_no_time_back() {
    let mut world = World::started(compiled(COUNTING), json!({"clock": 10}));
    assert_eq!(world.last(ANN, "ask")["time_left"], 10_000);
    world.wait(6.0);
    world.leave(ANN);
    world.join(ANN + 100);
    assert_eq!(world.last(ANN + 100, "ask")["time_left"], 4000);
    world.wait(3.9);
    assert_eq!(decisions(&world), 0);
    world.wait(0.2);
    let timed_out = |it: &Value| it["event"]["kind"] == "timed_out" && it["event"]["seat"] == 0;
    assert!(world.clients[&BO].1.iter().any(timed_out));
    assert_eq!(world.last(BO, "ask")["time_left"], 10_000);
    world.wait(100.0);
    let record = world.last(BO, "record");
    assert_eq!(
        record["record"]
            .as_str()
            .unwrap()
            .matches("\ntimeout")
            .count(),
        6
    );
}

#[test]
fn a_bot_stands_in_for_someone_who_has_gone_until_they_return() {
    let mut world = World::started(compiled(COUNTING), json!({}));
    world.wait(100.0);
    world.leave(ANN);
    world.wait(29.0);
    let seat = |world: &World| world.last(BO, "room")["seats"][0].clone();
    assert_eq!(
        (decisions(&world), &seat(&world)["present"]),
        (0, &json!(false))
    );
    world.wait(2.0);
    assert_eq!(
        (decisions(&world), &seat(&world)["stand_in"]),
        (1, &json!(true))
    );
    world.answer(BO, 1, 1);
    assert_eq!(decisions(&world), 3);
    world.join(ANN + 100);
    world.answer(BO, 2, 1);
    world.wait(100.0);
    assert_eq!(
        (decisions(&world), &seat(&world)["stand_in"]),
        (4, &json!(false))
    );
    assert_eq!(world.last(ANN + 100, "ask")["ask"], 3);
}

#[test]
fn time_stands_still_while_no_player_is_there() {
    let mut world = World::started(compiled(COUNTING), json!({"clock": 60}));
    world.join(CY);
    world.wait(10.0);
    world.leave(ANN);
    world.leave(BO);
    world.wait(3600.0);
    world.join(BO + 100);
    world.wait(20.0);
    world.join(ANN + 100);
    assert_eq!(
        (
            decisions(&world),
            &world.last(ANN + 100, "ask")["time_left"]
        ),
        (0, &json!(30_000))
    );
}

/// Seat 1 may block only an even number.
const WINDOW: &str = "game window { seats 2..3 }
    first rule start {
      for _ in 1..20 {
        let n = ask 0 number 1..9
        ask 1 discreetly choose { pass => {}; if n % 2 == 0 { block => {} } }
      }
    }
    text en { pass \"pass\"; block \"block\" }";

/// How many tenths of a second it takes until seat 0 is asked again.
fn tenths_until_next_ask(world: &mut World, ask: u64, number: i32) -> usize {
    world.answer(ANN, ask, number);
    let is_waiting = |_: &u32| {
        let is_waiting = world.last(ANN, "ask")["ask"] == ask;
        world.wait(0.1);
        is_waiting
    };
    (0..100).take_while(is_waiting).count()
}

#[test]
fn an_automatic_pass_waits_a_varying_moment_and_looks_like_any_other() {
    let mut world = World::started(compiled(WINDOW), json!({}));
    let waits = Vec::from_iter((1..=10).map(|ask| tenths_until_next_ask(&mut world, ask, 1)));
    assert!(waits.iter().all(|it| (6..=18).contains(it)), "{waits:?}");
    assert!(
        waits.iter().any(|it| it.abs_diff(waits[0]) > 2),
        "{waits:?}"
    );
    assert!(world.last(BO, "ask").is_null());

    world.take(ANN);
    world.answer(ANN, 11, 1);
    world.wait(2.0);
    let passed_for = world.types(ANN);
    world.answer(ANN, 12, 2);
    world.wait(100.0);
    world.send(BO, json!({"choice": 0, "ask": 12}));
    assert_eq!(world.types(ANN), passed_for);
}

#[test]
fn a_vote_on_an_undo_does_not_tell_whether_a_seat_had_a_choice() {
    let votes = [1, 2].map(|number| {
        let mut world = World::started(compiled(WINDOW), json!({}));
        world.answer(ANN, 1, number);
        world.send(ANN, json!({"undo": true}));
        assert!(!world.last(ANN, "room")["undo"].is_null());
        world.wait(2.0);
        // With no choice, Bo has been passed for, and this is refused.
        world.send(BO, json!({"choice": 0, "ask": 1}));
        world.last(ANN, "room")["undo"].clone()
    });
    assert_eq!(votes[0], votes[1]);
}

#[test]
fn a_bot_waits_too_with_or_without_a_choice_unless_it_plays_one_person() {
    let rules = compiled(WINDOW);
    let mut world = World::started(rules, json!({"players": ["human", "random", "human"]}));
    assert!(tenths_until_next_ask(&mut world, 1, 1) >= 6);
    assert!(tenths_until_next_ask(&mut world, 2, 2) >= 6);
    let mut alone = World::started(rules, json!({"players": ["human", "random"]}));
    assert_eq!(tenths_until_next_ask(&mut alone, 1, 1), 0);
}
