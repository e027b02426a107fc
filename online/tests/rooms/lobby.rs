//! Before a game, and between two.

use fuda_online::protocol::Code;

use super::*;

fn sit(name: &str) -> Value {
    json!({"type": "sit", "name": name, "entropy": entropy(9)})
}

fn column(room: &Value, key: &str) -> Value {
    let seats = room["seats"].as_array().unwrap().iter();
    seats.map(|it| it[key].clone()).collect()
}

#[test]
fn bots_fill_the_seats_that_are_empty_at_the_start() {
    let rules = load(fuda_invariants::pack("hearts"));
    let mut world = World::started(
        rules,
        json!({"players": ["human", "random", "human", "human"]}),
    );
    let (room, start) = (world.last(BO, "room"), world.last(BO, "start"));
    let usual = &fuda_session::Seating::usual(rules, 4)[3];
    assert_eq!(start["players"], json!(["human", "random", "human", usual]));
    assert_eq!(column(&room, "bot"), json!([null, "random", null, usual]));
    assert_eq!((&room["you"], &start["seat"]), (&json!(2), &json!(2)));
    assert_eq!(start["names"], json!(["Ann", "Player 2", "Bo", "Player 4"]));

    world.join(CY);
    assert_eq!(world.last(CY, "start")["seat"], json!(null));
    assert_eq!(world.last(ANN, "room")["spectators"], 1);
    assert_eq!(world.refusal(CY, sit("Cy")), "wrong_phase");
    assert_eq!(world.refusal(ANN, json!({"type": "stand"})), "wrong_phase");
}

#[test]
fn a_room_may_start_as_its_last_seat_is_taken() {
    let mut world = World::new(compiled(COUNTING), json!({"start_when_full": true}));
    world.sit(ANN, "");
    assert_eq!(world.last(ANN, "room")["phase"], "lobby");
    world.take(ANN);
    world.sit(BO, "");
    assert!(world.types(ANN).ends_with("room start ask"));
    // A `sit` that is sent again changes nothing, and is no error.
    world.take(BO);
    world.sit(BO, "");
    assert_eq!(world.types(BO), "");
}

#[test]
fn seats_and_names_are_checked() {
    let mut world = World::new(compiled(COUNTING), json!({}));
    world.sit(ANN, " <b>Ann</b> \"☃\" ");
    world.join(BO);
    assert_eq!(
        column(&world.last(BO, "room"), "name"),
        json!(["<b>Ann</b> \"☃\"", ""])
    );
    assert_eq!(world.refusal(BO, sit("<b>Ann</b> \"☃\"")), "name_taken");
    assert_eq!(world.refusal(BO, sit("two\nlines")), "bad_name");
    assert_eq!(world.refusal(BO, sit(&"札".repeat(33))), "bad_name");
    for seat in [0, 2, 255] {
        let message = json!({"type": "sit", "entropy": entropy(BO), "seat": seat});
        assert_eq!(world.refusal(BO, message), "seat_taken");
    }
    let with_space = format!("{0} {0}", &entropy(BO)[..16]);
    assert_eq!(
        world.refusal(BO, json!({"type": "sit", "entropy": with_space})),
        "unreadable"
    );
    assert_eq!(world.refusal(BO, json!({"type": "stand"})), "not_seated");
    world.sit(BO, &"札".repeat(32));
    world.join(CY);
    assert_eq!(world.refusal(CY, sit("Cy")), "room_full");
    world.send(ANN, json!({"type": "stand"}));
    world.sit(CY, "Cy");
    assert_eq!(world.last(CY, "room")["you"], 0);
    assert_eq!(world.last(ANN, "room")["you"], json!(null));
}

#[test]
fn only_the_host_plans_and_starts_and_an_absent_host_is_stood_in_for() {
    let mut world = World::new(compiled(COUNTING), json!({"settings": {"seats": 3}}));
    world.join(ANN);
    assert_eq!(world.refusal(ANN, json!({"type": "start"})), "not_seated");
    world.join(BO);
    world.send(
        BO,
        json!({"type": "sit", "entropy": entropy(BO), "seat": 2}),
    );
    world.sit(CY, "Cy");
    let plan = |players: Value| json!({"type": "plan", "plan": {"players": players}});
    assert_eq!(world.refusal(BO, plan(json!([]))), "not_host");
    assert_eq!(world.refusal(CY, json!({"type": "start"})), "not_host");
    assert_eq!(
        world.refusal(ANN, plan(json!(["human", "random"]))),
        "bad_plan"
    );
    world.send(ANN, plan(json!(["human", "human"])));
    assert_eq!(world.last(BO, "room")["you"], 1);
    world.leave(ANN);
    assert_eq!(world.last(BO, "room")["is_host"], false);
    world.send(CY, json!({"type": "start"}));
    assert_eq!(world.last(BO, "start")["seats"], 2);
}

#[test]
fn a_plan_that_cannot_be_played_makes_no_room() {
    let rules = compiled(COUNTING);
    for (plan, cause) in [
        (
            json!({"settings": {"seed": "0".repeat(64)}}),
            "would know the deal",
        ),
        (json!({"settings": {"seats": 4}}), "seats"),
        (
            json!({"settings": {"modules": ["jokers"]}}),
            "no module `jokers`",
        ),
        (json!({"players": ["human", "genius"]}), "no bot `genius`"),
        (json!({"players": ["random", "random"]}), "must be `human`"),
        (json!({"players": vec!["human"; 258]}), "up to 16"),
        (
            json!({"settings": {"rule_set": "x".repeat(16384)}}),
            "at most 16384 bytes",
        ),
        (json!({"clock": 0}), "from 1 to 86400"),
    ] {
        let error = opening(rules, plan).unwrap_err();
        assert!(
            error.code == Code::BadPlan && error.message.contains(cause),
            "{error}"
        );
    }
}

#[test]
fn a_rematch_waits_for_everyone_and_has_a_deal_and_ask_numbers_of_its_own() {
    let mut world = World::started(compiled(COUNTING), json!({}));
    let rematch = |client| json!({"type": "rematch", "entropy": entropy(client)});
    let first = world.last(ANN, "room")["commitment"].clone();
    world.finish();
    let (next, record) = (
        world.last(ANN, "room")["commitment"].clone(),
        world.last(ANN, "record"),
    );
    assert_ne!(first, next);
    world.join(CY);
    assert_eq!(world.refusal(CY, rematch(CY)), "not_seated");
    assert_eq!(world.refusal(ANN, json!({"type": "start"})), "wrong_phase");
    world.send(ANN, rematch(ANN));
    world.wait(100.0);
    assert_eq!(
        column(&world.last(BO, "room"), "rematch"),
        json!([true, false])
    );
    world.send(BO, rematch(BO));
    let room = world.last(CY, "room");
    assert_eq!((&room["round"], &room["commitment"]), (&json!(2), &next));

    // An answer of the first game that arrives now is not taken for one of the second.
    let length = world.log.len();
    (1..=3).for_each(|ask| world.answer(ANN, ask, 9));
    assert_eq!(world.log.len(), length);
    world.restart();
    world.join(ANN);
    world.join(BO);
    world.finish();
    let seed = |it: &Value| {
        it["record"]
            .as_str()
            .unwrap()
            .lines()
            .find(|it| it.starts_with("seed"))
            .unwrap()
            .to_owned()
    };
    assert_ne!(seed(&world.last(ANN, "record")), seed(&record));

    // Someone who has gone holds up the next only for a while.
    world.leave(BO);
    world.send(ANN, rematch(ANN));
    world.wait(29.0);
    assert_eq!(world.last(ANN, "room")["round"], 2);
    world.wait(2.0);
    assert_eq!(world.last(ANN, "room")["round"], 3);
}
