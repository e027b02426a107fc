//! The messages are enough to draw and animate from, and travel whole as JSON.

use std::collections::BTreeMap;

use fuda_session::protocol::{Answer, Change, Event, Message, Place, Plain, Request, View};
use fuda_session::{Options, Refused};
use serde_json::json;

use crate::{COUNTING, bundled, changes, compiled, hear, number, play, seating, start};

/// What a client keeps up from events alone.
#[derive(Debug, PartialEq)]
struct Table {
    places: BTreeMap<Place, Vec<u32>>,
    entries: BTreeMap<(Option<u8>, String), Plain>,
    scores: Vec<i32>,
}

impl Table {
    fn of(view: &View) -> Self {
        let mut table = Self {
            places: BTreeMap::new(),
            entries: BTreeMap::new(),
            scores: view.scores.clone(),
        };
        view.places.iter().for_each(|it| table.list(it));
        view.facts.iter().for_each(|it| table.set(it));
        table
    }

    fn list(&mut self, contents: &fuda_session::protocol::Contents) {
        let handles = contents.cards.iter().map(|card| card.handle);
        self.places
            .insert(contents.place.clone(), handles.collect());
    }

    fn set(&mut self, fact: &fuda_session::protocol::Fact) {
        let key = (fact.seat, fact.key.clone());
        match fact.value.plain() {
            Plain::Null => self.entries.remove(&key),
            value => self.entries.insert(key, value),
        };
    }

    fn follow(&mut self, event: &Event) {
        let (card, from, to) = match &event.change {
            Change::Added { card, place } => (Some(card), None, Some(place)),
            Change::Destroyed { card, place } => (Some(card), Some(place), None),
            Change::Moved {
                card, from, place, ..
            } => (Some(card), Some(from), Some(place)),
            Change::Turned { card, place }
            | Change::Shown { card, place }
            | Change::Changed { card, place } => (Some(card), Some(place), Some(place)),
            Change::Entry {
                entry,
                handle: None,
            } => return self.set(entry),
            Change::Score { seat, score } => return self.scores[usize::from(*seat)] = *score,
            _ => (None, None, None),
        };
        if let Some(card) = card {
            let (old, new) =
                (event.lapse).map_or((card.handle, card.handle), |it| (it.old, it.new));
            if let Some(cards) = from.and_then(|place| self.places.get_mut(place)) {
                cards.retain(|&handle| handle != old);
            }
            if let Some(cards) = to.and_then(|place| self.places.get_mut(place)) {
                cards.insert(event.position.unwrap_or(cards.len()), new);
            }
        }
        event.relisted.iter().for_each(|it| self.list(it));
    }
}

#[test]
fn events_lead_from_each_view_to_the_next_and_survive_json() {
    for game in fuda_games::ALL {
        let rules = bundled(game.name);
        let players = if fuda_core::Setup::new(rules).seats() > 1 {
            "human,random"
        } else {
            "human"
        };
        let (mut table, mut followed) = (None::<Table>, 0);
        for message in play(&mut start(rules, 3, seating(players)), 0, 12) {
            let json = message.to_json();
            assert_eq!(serde_json::from_str::<Message>(&json).unwrap(), message);
            if let (Message::Event { event, .. }, Some(table)) = (&message, &mut table) {
                table.follow(event);
                followed += 1;
            }
            if let Some(view) = message.view() {
                assert_eq!(
                    *table.get_or_insert(Table::of(view)),
                    Table::of(view),
                    "{json}"
                );
            }
        }
        assert!(followed > 3, "{}", game.name);
    }
}

#[test]
fn entries_and_scores_are_told_in_order_with_the_other_events() {
    let rules = compiled(
        r#"game g { seats 1 }
        card tile: 1..2
        zone row: row
        var gold: Int = 0
        var wear: Int per card = 0
        first rule start {
          let card = row.add(tile(1))
          ask 0 number 1..1
          gold = 5; say paid; gold = 6; card.wear = 2; set_score(0, 7)
          ask 0 number 1..1
        }
        text en { paid "Paid." }"#,
    );
    let mut session = start(rules, 1, Options::default());
    hear(&mut session, 0);
    session.request(Some(0), number(1)).unwrap();
    let gist = |change| match change {
        Change::Entry { entry, handle } => {
            json!([entry.key, entry.value.plain(), handle.is_some()])
        }
        Change::Said { message } => json!(message.text),
        other => serde_json::to_value(other).unwrap(),
    };
    let told = Plain::from_iter(changes(&hear(&mut session, 0)).into_iter().map(gist));
    let score = json!({ "kind": "score", "seat": 0, "score": 7 });
    let expected = json!([
        ["gold", 5, false],
        "Paid.",
        ["gold", 6, false],
        score,
        ["wear", 2, true]
    ]);
    assert_eq!(told, expected);
}

#[test]
fn events_tell_of_a_chain_that_is_gone_by_the_next_view() {
    let rules = bundled("dogma-blade");
    let games = (0..8).flat_map(|seed| play(&mut start(rules, seed, seating("human")), 0, 30));
    let (mut length, mut activations) = (0, 0);
    for message in games {
        match message {
            Message::Event { event, .. } => {
                length = event.chain.map_or(length, |chain| chain.links.len());
                // The game numbers each link itself, as it is activated.
                if let Change::Said { message } = event.change
                    && message.key == "activates"
                {
                    assert_eq!(message.arguments[2], length);
                    activations += 1;
                }
            }
            Message::Start { view, .. } | Message::Ask { view, .. } => {
                length = view.chain.unwrap().links.len()
            }
            _ => {}
        }
    }
    assert!(activations > 0);
}

#[test]
fn a_client_catches_up_with_the_start_and_its_ask() {
    let mut session = start(bundled("hearts"), 1, seating("random"));
    let messages = play(&mut session, 0, 3);
    session.request(Some(0), Request::CatchUp).unwrap();
    let [start @ Message::Start { .. }, ask] = &hear(&mut session, 0)[..] else {
        panic!("no start");
    };
    assert_eq!((start.view(), Some(ask)), (ask.view(), messages.last()));
}

#[test]
fn an_answer_that_is_sent_twice_counts_once() {
    let source = "game g { seats 1 }\nfirst rule start { for _ in 1..2 { ask 0 number 1..9 } }";
    let mut session = start(compiled(source), 1, Options::default());
    let line = r#"{"number": 4, "ask": 1}"#;
    hear(&mut session, 0);
    session.request_json(Some(0), line).unwrap();
    hear(&mut session, 0);
    assert_eq!(session.request_json(Some(0), line), Err(Refused::OtherAsk));
    let messages = hear(&mut session, 0);
    assert!(matches!(
        messages[..],
        [Message::Refused { .. }, Message::Ask { ask: 2, .. }]
    ));
    assert_eq!(session.decisions(), 1);
}

#[test]
fn requests_read_and_write_alike() {
    let answer = Answer::Choice {
        choice: 2,
        number: 120,
    };
    for (json, request) in [
        (r#"{"choice":2,"number":120}"#, answer.into()),
        (r#"{"cards":[]}"#, Answer::Cards { cards: vec![] }.into()),
        (r#"{"number":0}"#, number(0)),
        (
            r#"{"hint":true,"bot":"random"}"#,
            Request::Hint(Some("random".into())),
        ),
        (r#"{"why":0}"#, Request::Why(0)),
        (r#"{"step":0}"#, Request::Step(0)),
        (r#"{"undo":true}"#, Request::Undo),
        (r#"{"resign":true}"#, Request::Resign),
        (r#"{"catch_up":true}"#, Request::CatchUp),
        (r#"{"quit":true}"#, Request::Quit),
    ] {
        assert_eq!(request.to_json(), json);
        assert_eq!(Request::from_json(json), Ok(request));
    }
}

#[test]
fn a_bad_request_is_refused_with_its_cause() {
    let mut session = start(compiled(COUNTING), 1, Options::default());
    hear(&mut session, 0);
    let many = format!("{{\"cards\": {:?}}}", [1; 129]);
    for (json, cause) in [
        ("[1]", "not a JSON object"),
        ("{}", "an answer has `choice`"),
        (r#"{"choice": -1}"#, "`choice`"),
        (r#"{"cards": ["As"]}"#, "`cards[0]`"),
        (r#"{"number": 1, "undo": true}"#, "more than one request"),
        (r#"{"number": 10}"#, "The number must be 1 to 9."),
        (r#"{"step": 1}"#, "0"),
        (r#"{"hint": true, "bot": "oracle"}"#, "search, random"),
        (&many, "limit of 128"),
        (&" ".repeat(1 << 17), "limit of 65536"),
    ] {
        assert!(session.request_json(Some(0), json).is_err());
        let messages = hear(&mut session, 0);
        let is_told =
            matches!(&messages[0], Message::Refused { message, .. } if message.contains(cause));
        assert!(is_told, "{:?}", messages[0]);
    }
    assert_eq!(session.decisions(), 0);
}

#[test]
fn a_client_passes_over_what_a_later_release_adds() {
    let read = |json: &str| serde_json::from_str::<Message>(json).unwrap();
    assert_eq!(read(r#"{"type": "chat", "seat": 0}"#), Message::Unknown);
    let event = read(r#"{"type": "event", "seat": 0, "event": {"kind": "tapped", "angle": 90}}"#);
    assert_eq!(changes(&[event]), [Change::Unknown]);
}

/// With `FUDA_BLESS=1`, this writes the file afresh.
#[test]
fn the_schema_is_that_of_the_types() {
    let settings = schemars::generate::SchemaSettings::draft2020_12();
    let mut generator = settings.clone().into_generator();
    let either = [
        generator.subschema_for::<Message>(),
        generator.subschema_for::<Request>(),
    ];
    let schema = json!({
        "$schema": settings.meta_schema,
        "title": "The protocol of a fuda session",
        "anyOf": either,
        "$defs": generator.definitions(),
    });
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/protocol.schema.json");
    if std::env::var_os("FUDA_BLESS").is_some() {
        std::fs::write(path, format!("{schema:#}\n")).unwrap();
    }
    let stored: Plain = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    assert!(stored == schema, "run this test with FUDA_BLESS=1");
}

#[test]
fn a_wrong_answer_is_asked_for_again_though_another_has_the_game_running() {
    let rules = compiled(
        "game bids { seats 2 }
        first rule start { let bids = ask each seat in everyone number 1..5; set_score(0, bids[0]) }",
    );
    let mut session = start(rules, 1, seating("human,human"));
    hear(&mut session, 0);
    session.request(Some(1), number(2)).unwrap();
    session.request(Some(0), number(6)).unwrap_err();
    let messages = hear(&mut session, 0);
    let is_asked = matches!(messages[..], [Message::Refused { .. }, Message::Ask { .. }]);
    assert!(is_asked, "{messages:?}");
}
