//! A room follows from its log: after a crash, with a full disk, and on several servers.

use fuda_online::protocol::Code;

use super::*;

#[test]
fn a_restart_at_any_moment_changes_nothing() {
    let (rules, plan) = (
        compiled(COUNTING),
        json!({"players": ["human", "human", "random"]}),
    );
    let (mut steady, mut crashing) = (
        World::started(rules, plan.clone()),
        World::started(rules, plan),
    );
    for (ask, client) in (1..=3).flat_map(|ask| [(ask, ANN), (ask, BO)]) {
        crashing.restart();
        crashing.join(client);
        assert_eq!(crashing.last(client, "ask"), steady.last(client, "ask"));
        steady.answer(client, ask, 3);
        crashing.answer(client, ask, 3);
    }
    assert_eq!(crashing.log, steady.log);
    crashing.restart();
    crashing.join(CY);
    assert_eq!(crashing.last(CY, "record"), steady.last(ANN, "record"));
    assert_eq!(crashing.types(CY), "room start over record");
}

#[test]
fn nothing_is_shown_or_acknowledged_that_was_not_stored() {
    let mut world = World::started(compiled(COUNTING), json!({"clock": 5}));
    world.is_disk_full = true;
    world.take(BO);
    assert_eq!(
        world.refusal(ANN, json!({"number": 4, "ask": 1})),
        "not_stored"
    );
    assert_eq!(world.types(ANN), "error ask");
    // Nor is the move that the clock makes, which is tried again until it is.
    world.wait(60.0);
    assert_eq!((world.types(ANN), world.types(BO)), ("".into(), "".into()));
    world.is_disk_full = false;
    world.wait(1.0);
    assert_eq!(world.types(BO), "ask");
}

#[test]
fn of_two_servers_that_take_an_answer_to_one_ask_only_the_first_stores_it() {
    let mut world = World::started(
        compiled(COUNTING),
        json!({"players": ["human", "human", "random"]}),
    );
    world.add_server();
    world.join_at(1, ANN + 100);
    world.join_at(1, BO + 100);
    world.answer(ANN, 1, 4);
    world.take(ANN + 100);
    world.answer(ANN + 100, 1, 9);
    assert_eq!(world.types(ANN + 100), "view refused");
    // A server that is behind catches up as it appends, and the bot's move is made once.
    world.answer(BO + 100, 1, 1);
    world.follow();
    let ask = world.last(ANN, "ask");
    assert_eq!(
        (&ask["ask"], &ask["view"]["scores"][1]),
        (&json!(2), &json!(5))
    );
    assert_eq!(world.last(ANN + 100, "ask"), ask);
    assert!(world.faults.is_empty());
}

#[test]
fn someone_at_another_server_is_present_until_that_server_falls_silent() {
    let mut world = World::started(compiled(COUNTING), json!({}));
    world.leave(ANN);
    world.add_server();
    world.join_at(1, ANN + 100);
    let seat = |world: &World| world.last(BO, "room")["seats"][0].clone();
    let length = world.log.len();
    world.wait(100.0);
    assert_eq!(
        (&seat(&world)["present"], world.log.len()),
        (&json!(true), length)
    );
    world.servers.pop();
    world.wait(40.0);
    assert_eq!(seat(&world)["stand_in"], true);
}

#[test]
fn a_later_format_another_pack_and_a_damaged_entry_are_refused() {
    let mut world = World::started(compiled(COUNTING), json!({}));
    let later = Opening::read(br#"{"format": 2, "kind": 7}"#).unwrap_err();
    assert!(later.fatal && later.message.contains("format 2"));
    let (opening, other) = (
        Opening::read(&world.log[0]).unwrap(),
        compiled(&COUNTING.replace('9', "8")),
    );
    assert!(Room::open("id", opening, Some(other), Config::default()).is_err());
    let damaged = world.servers[0].apply(br#"{"act": "Ks"}"#).unwrap_err();
    assert!(damaged.code == Code::Unavailable && !damaged.message.contains("Ks"));
}
