//! What each client is sent during a game, and what it may do.

use fuda_core::{Locale, Record};
use fuda_online::deal::Deal;
use fuda_session::{Options, Saved, Session, Status};

use super::*;

const NOTICES: [&str; 3] = ["room", "stored", "record"];

/// Ann and Bo take their hints to the end. Gives every answer, in order.
fn play_by_hints(world: &mut World) -> Vec<(u8, Value)> {
    let mut answers = Vec::new();
    while world.last(ANN, "over").is_null() {
        let has_view = |it: &&Value| it["view"].is_object();
        let latest = |client| {
            world.clients[&client]
                .1
                .iter()
                .rfind(has_view)
                .unwrap()
                .clone()
        };
        let ask = [ANN, BO]
            .map(latest)
            .into_iter()
            .find(|it| it["type"] == "ask")
            .unwrap();
        let client = ask["seat"].as_u64().unwrap();
        world.send(client, json!({"hint": true, "bot": "random"}));
        let mut answer = world.last(client, "hint")["answer"].clone();
        answer["ask"] = ask["ask"].clone();
        world.send(client, answer.clone());
        answers.push((client as u8, answer));
    }
    answers
}

#[test]
fn a_client_is_sent_its_seats_stream_and_nothing_else_until_the_end() {
    let rules = load(fuda_invariants::pack("holdem"));
    let plan =
        json!({"players": ["human", "human", "random"], "settings": {"options": {"hands": 3}}});
    let mut world = World::new(rules, plan);
    world.sit(ANN, "Ann");
    world.sit(BO, "Bo");
    world.join(CY);
    world.send(ANN, json!({"type": "start"}));
    let answers = play_by_hints(&mut world);

    // A session on its own, with the same deal and answers, says what each seat may be sent.
    let record = world.last(CY, "record")["record"]
        .as_str()
        .unwrap()
        .to_owned();
    let (saved, mut options) = (Saved::open(record.as_bytes()).unwrap(), Options::default());
    (options.players, options.names) = (saved.players(), saved.names().unwrap());
    let setup = saved.record().unwrap().setup(rules).unwrap();
    let mut session = Session::new(&setup, options).unwrap();
    let seats = [(ANN, Some(0)), (BO, Some(1)), (CY, None)];
    for (_, seat) in seats {
        session.watch(seat, Locale::choose(rules, "en")).unwrap();
    }
    for (seat, answer) in answers {
        while session.run(1000).unwrap() == Status::Busy {}
        (session.request_json(Some(seat), &answer.to_string())).unwrap();
    }
    while session.run(1000).unwrap() != Status::Over {}

    let secrets = record
        .lines()
        .filter(|it| it.starts_with("# deal") || it.starts_with("seed"));
    let secrets = Vec::from_iter(
        secrets
            .flat_map(|it| it.split(' '))
            .filter(|it| it.len() == 64),
    );
    assert_eq!(secrets.len(), 2);
    for (client, seat) in seats {
        let mut lines = world.take(client);
        let end = lines.iter().position(|it| it["type"] == "over").unwrap();
        assert_eq!(
            lines.iter().position(|it| it["type"] == "record"),
            Some(end + 1)
        );
        let during = Value::from(&lines[..end]).to_string();
        assert!(!secrets.iter().any(|it| during.contains(it)) && !during.contains("\"hash\""));
        lines.retain(|it| it["type"] != "hint" && !NOTICES.contains(&it["type"].as_str().unwrap()));
        let expected = std::iter::from_fn(|| session.poll(seat)).map(|it| json!(it));
        assert!(lines == Vec::from_iter(expected), "{seat:?}");
    }
}

#[test]
fn the_record_proves_the_deal() {
    let rules = compiled(COUNTING);
    let mut world = World::started(rules, json!({"settings": {"seats": 3}}));
    let commitment = world.clients[&ANN].1[0]["commitment"].clone();
    world.finish();
    let record = world.last(BO, "record")["record"]
        .as_str()
        .unwrap()
        .to_owned();
    // These three are from Python's `hashlib`.
    let (ann, bo) = (entropy(ANN), entropy(BO));
    let secret = "ef49b41df794955dec549979b25945c3f86f52826e3900a7ea4d0e63df8f29d9";
    assert!(record.contains(&format!("\n# deal {secret} {ann} {bo} -\n")));
    assert!(
        record
            .contains("\nseed 83a5826a2376fb88348f880a85b2b3c3b5bcd101c45254f5062ea77d9a51cff4\n")
    );
    assert_eq!(
        commitment,
        "a53e2fa3109bc6f24946be645c0cc3dc78c48b4cfe9c586f53390205732fba19"
    );

    let deal = Deal::of_record(&record).unwrap();
    let mut setup = Record::open(&record).unwrap().setup(rules).unwrap();
    let players = Saved::open(record.as_bytes()).unwrap().players();
    assert!(deal.explains(&setup, &players) && commitment == deal.commitment());
    assert!(!deal.explains(setup.set_seed([0; 32]), &players));
    // A server could choose the deal with a part of its own, for a bot or for no seat at all.
    for forged in [format!("{ann} {bo} {bo}"), format!("{ann} {bo} - {bo}")] {
        let deal = Deal::of_record(&format!("# deal {secret} {forged}")).unwrap();
        assert!(!deal.explains(setup.set_seed(deal.seed()), &players));
    }
}

#[test]
fn only_a_seats_token_answers_for_it_and_a_resend_is_harmless() {
    let mut world = World::started(compiled(COUNTING), json!({}));
    world.join(CY);
    let length = world.log.len();
    for (client, request) in [
        (CY, json!({"number": 1, "ask": 1})),
        (CY, json!({"resign": true})),
        (CY, json!({"hint": true})),
        (BO, json!({"number": 1, "ask": 1, "seat": 0})),
        (ANN, json!({"number": 1})),
        (ANN, json!({"number": 10, "ask": 1})),
        (ANN, json!([1])),
    ] {
        world.take(client);
        world.send(client, request);
        assert!(world.types(client).starts_with("refused") && world.log.len() == length);
    }
    world.answer(ANN, 1, 5);
    assert_eq!(world.types(ANN), "stored view");
    world.answer(BO, 1, 1);
    world.answer(ANN, 1, 5);
    assert_eq!(world.last(ANN, "ask")["view"]["scores"], json!([5, 6]));
    assert_eq!(world.log.len(), length + 2);
    let log = String::from_utf8(world.log.concat()).unwrap();
    assert!(!log.contains("token-"));
}

#[test]
fn two_windows_share_a_seat() {
    let mut world = World::started(compiled(COUNTING), json!({}));
    world.take(ANN);
    world.join(ANN + 100);
    assert_eq!(
        (world.types(ANN + 100), world.types(ANN)),
        ("room start ask".into(), "".into())
    );
    world.answer(ANN + 100, 1, 1);
    world.leave(ANN + 100);
    assert_eq!(world.types(ANN), "view");
}

#[test]
fn an_undo_needs_everyone() {
    let mut world = World::started(compiled(COUNTING), json!({}));
    let (undo, vote) = (json!({"undo": true}), |world: &World| {
        world.last(BO, "room")["undo"].clone()
    });
    world.send(ANN, undo.clone());
    assert!(world.types(ANN).ends_with("refused") && vote(&world).is_null());
    world.answer(ANN, 1, 5);
    world.send(ANN, undo.clone());
    world.send(ANN, undo.clone());
    assert_eq!(vote(&world), json!({"by": 0, "agreed": [0]}));
    world.send(BO, json!({"type": "decline"}));
    assert!(vote(&world).is_null());
    world.send(ANN, undo.clone());
    world.answer(BO, 1, 2);
    assert!(vote(&world).is_null() && world.last(BO, "undone").is_null());

    world.send(ANN, undo.clone());
    world.restart();
    [ANN, BO, CY].into_iter().for_each(|it| world.join(it));
    world.send(CY, undo.clone());
    assert_eq!(vote(&world), json!({"by": 0, "agreed": [0]}));
    world.send(BO, undo.clone());
    let ask = world.last(ANN, "ask");
    assert!(vote(&world).is_null() && !world.last(CY, "undone").is_null());
    assert_eq!(
        (&ask["ask"], &ask["view"]["scores"]),
        (&json!(3), &json!([0, 0]))
    );

    // Cards had been seen, so the record is marked. Once that is out, nothing is taken back.
    world.finish();
    assert!(
        world.last(BO, "record")["record"]
            .as_str()
            .unwrap()
            .contains("\nundo\n")
    );
    let length = world.log.len();
    world.send(BO, undo);
    assert_eq!(world.log.len(), length);
}

#[test]
fn a_fault_ends_the_game_and_only_the_operator_learns_its_details() {
    for wrong in [
        "set_score(0, 1 / (n - n))",
        "while n > 0 { total = 1 - total }",
    ] {
        let source = format!(
            "game broken {{ seats 2; steps 100000 }}
            var total: Int = 0
            first rule start {{ let n = ask 0 number 1..9; {wrong} }}"
        );
        let mut world = World::started(compiled(&source), json!({}));
        world.take(BO);
        world.answer(ANN, 1, 1);
        assert_eq!(world.last(BO, "fault"), json!({"type": "fault"}));
        assert_eq!(world.types(BO), "fault record room");
        assert_eq!(world.faults.len(), 1);
    }
}

#[test]
fn a_search_of_any_size_is_cut_short_and_holds_nothing_up() {
    let mut world = World::started(compiled(COUNTING), json!({}));
    let room = &mut world.servers[0];
    room.receive(ANN, r#"{"hint": true, "bot": "search:10000000"}"#);
    room.receive(BO, r#"{"type": "ping"}"#);
    (0..3).for_each(|_| assert_eq!(world.step(0), None));
    assert!(world.last(ANN, "hint").is_null() && !world.last(BO, "pong").is_null());
    world.now += Duration::from_secs(1);
    world.step(0);
    assert!(world.last(ANN, "hint")["answer"]["number"].is_number());
}
