//! Each limit of one room, at its edge and past it.

use fuda_online::limits::{LOG_BYTES, MESSAGES, SPECTATORS};

use super::*;

#[test]
fn a_client_that_sends_too_fast_is_told_and_dropped() {
    let mut world = World::new(compiled(COUNTING), json!({}));
    let ping = json!({"type": "ping"});
    world.join(ANN);
    (0..MESSAGES.burst).for_each(|_| world.send(ANN, ping.clone()));
    world.wait(1.0);
    (0..MESSAGES.per_second).for_each(|_| world.send(ANN, ping.clone()));
    assert!(world.closed.is_empty());
    assert_eq!(world.refusal(ANN, ping), "too_fast");
    assert_eq!(world.closed, [ANN]);
}

#[test]
fn a_program_that_plays_properly_is_never_too_fast() {
    let long = "game long { seats 1 }
        first rule start { for _ in 1..500 { set_score(0, ask 0 number 1..2) } }";
    let mut world = World::started(compiled(long), json!({}));
    for ask in 1..=500 {
        world.send(ANN, json!({"hint": true, "bot": "random"}));
        world.answer(ANN, ask, 1);
    }
    assert_eq!(world.last(ANN, "over")["decisions"], 500);
}

#[test]
fn spectators_cannot_keep_a_player_out_and_a_token_has_four_windows() {
    let mut world = World::started(compiled(COUNTING), json!({}));
    let last = CY + SPECTATORS as u64;
    (CY..=last).for_each(|it| world.join(it));
    assert_eq!(
        (&world.last(last, "error")["code"], &world.closed),
        (&json!("room_full"), &vec![last])
    );
    (1..=4).for_each(|it| world.join(BO + 100 * it));
    assert_eq!(
        (&world.last(BO, "error")["code"], &world.closed),
        (&json!("replaced"), &vec![last, BO])
    );
    assert_eq!(world.last(BO + 400, "start")["seat"], 1);
}

#[test]
fn a_short_token_and_another_version_are_turned_away() {
    let mut world = World::new(compiled(COUNTING), json!({}));
    let (token, protocol) = ("x".repeat(31), 2);
    for (hello, code) in [
        (Hello { token, ..hello(BO) }, "unreadable"),
        (
            Hello {
                protocol,
                ..hello(BO)
            },
            "wrong_version",
        ),
    ] {
        world.clients.insert(BO, (0, Vec::new()));
        world.servers[0].join(BO, hello, "link".into());
        world.run();
        assert_eq!(world.last(BO, "error")["code"], code);
        assert_eq!(
            (world.types(BO), world.closed.pop()),
            ("error".into(), Some(BO))
        );
    }
}

#[test]
fn a_log_stops_growing_at_its_limit() {
    let mut world = World::new(compiled(COUNTING), json!({}));
    let mut padded = br#"{"plan": {"players": ["human", "human"]}}"#.to_vec();
    padded.resize(LOG_BYTES - 200, b' ');
    world.log.push(padded);
    world.follow();
    world.sit(ANN, "Ann");
    assert_eq!(world.last(ANN, "room")["you"], 0);
    let rename = json!({"type": "sit", "name": "Anne", "entropy": entropy(ANN)});
    assert_eq!(world.refusal(ANN, rename), "too_long");
}
