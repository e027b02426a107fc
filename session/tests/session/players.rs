//! Seats, names, bots, hints, passes, resigning and the clock.

use std::time::Duration;

use fuda_core::{Locale, Reason, Setup};
use fuda_session::protocol::{Change, Form, Message, Request};
use fuda_session::{Error, Options, Refused, Session, Status};

use crate::{COUNTING, bundled, changes, compiled, hear, list, number, play, seating, start};

#[test]
fn a_short_list_of_players_is_filled_in() {
    let (hearts, open) = (bundled("hearts"), compiled(COUNTING));
    for (rules, given, expected) in [
        (hearts, "random", "human,random,random,random"),
        (
            hearts,
            "search:5,human,random",
            "search:5,human,random,random",
        ),
        (open, "", "human,human"),
        (open, "human", "human,search"),
        (open, "random,random", "random,random"),
    ] {
        assert_eq!(
            start(rules, 1, seating(given)).seating().players(),
            list(expected)
        );
    }
}

#[test]
fn wrong_players_and_names_are_refused() {
    let setup = Setup::new(compiled(COUNTING));
    let long = "n".repeat(33);
    for (players, names, cause) in [
        ("human,human,human", "", "3 players are named for 2 seats"),
        ("", "A,B,C", "3 players are named for 2 seats"),
        ("oracle", "", "no bot `oracle`; it has search, random"),
        ("", "Ann, Ann", "two players are named `Ann`"),
        ("", "Ann,B\no", "seat 1 must be one line"),
        ("", &long, "at most 32 characters"),
    ] {
        let mut options = seating(players);
        options.names = list(names);
        let error = Session::new(&setup, options).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn names_stand_in_every_message_and_each_stream_has_its_language() {
    let rules = compiled(
        r#"game g { seats 2 }
        zone hand: hand, per seat
        first rule start { say gives(0, hand[1]); set_score(0, 1) }
        text en { gives(seat: Seat, to: Zone) "{seat} fills {to}."; hand "hand" }
        text ja { gives(seat: Seat, to: Zone) "{seat}が{to}を補充。"; hand "手札" }"#,
    );
    let mut options = seating("human,human");
    options.names = list("Ann");
    let mut session = start(rules, 1, options);
    session.watch(Some(1), Locale::choose(rules, "ja")).unwrap();
    for (seat, other, said, verdict) in [
        (0, "Player 2", "Ann fills Player 2's hand.", "Ann wins"),
        (
            1,
            "プレイヤー2",
            "Annがプレイヤー2の手札を補充。",
            "Annの勝ち",
        ),
    ] {
        let messages = hear(&mut session, seat);
        assert!(matches!(&messages[0], Message::Start { names, .. } if *names == ["Ann", other]));
        assert!(matches!(&changes(&messages)[0], Change::Said { message } if message.text == said));
        let last = messages.last().unwrap();
        assert!(matches!(last, Message::Over { outcome, .. } if outcome.text.contains(verdict)));
    }
}

#[test]
fn bots_play_alike_however_the_fuel_is_cut() {
    let rules = bundled("kuhn");
    let games = [1, 7, u32::MAX].map(|fuel| {
        let (mut session, mut calls) = (start(rules, 5, seating("search:50,search:50")), 0);
        while session.run(fuel).unwrap() != Status::Over {
            calls += 1;
        }
        let messages = Vec::from_iter(std::iter::from_fn(|| session.poll(Some(0))));
        ((session.save(), messages), calls)
    });
    assert!(games[0].0 == games[1].0 && games[1].0 == games[2].0);
    assert!(games[0].1 > games[1].1 && games[1].1 > games[2].1);
}

#[test]
fn a_bot_that_is_out_of_time_answers_with_what_it_has() {
    let mut options = seating("search:100000,human");
    options.think_limit = Some(Duration::from_millis(50));
    let mut session = start(compiled(COUNTING), 1, options);
    for _ in 0..5 {
        assert_eq!(session.run(10), Ok(Status::Busy));
    }
    session.pass_time(Duration::from_millis(50));
    assert_eq!(session.run(10), Ok(Status::Waiting));
}

#[test]
fn a_search_with_a_time_budget_thinks_until_that_is_spent() {
    let mut session = start(compiled(COUNTING), 1, seating("search:2s,human"));
    assert_eq!(session.run(10), Ok(Status::Busy));
    for _ in 0..20 {
        assert_eq!(session.run(10), Ok(Status::Busy));
        session.pass_time(Duration::from_millis(100));
    }
    assert_eq!(session.run(10), Ok(Status::Waiting));
}

#[test]
fn a_hint_is_a_legal_answer_and_changes_nothing() {
    let mut session = start(bundled("hearts"), 2, seating("random"));
    play(&mut session, 0, 1);
    let before = session.save();
    (session.request(Some(0), Request::Hint(Some("search:5".into())))).unwrap();
    let [Message::Hint { answer, text, .. }] = &hear(&mut session, 0)[..] else {
        panic!("no hint");
    };
    assert!(text.contains(['♠', '♥', '♦', '♣']), "{text}");
    assert_eq!(session.save(), before);
    assert_eq!(session.request(Some(0), answer.clone().into()), Ok(()));
}

#[test]
fn a_card_tells_why_it_cannot_be_played() {
    let rules = compiled(
        r#"game g { seats 1 }
        card tile: 1..2
        zone hand: hand, per seat
        first rule start { hand[0].add(tile); ask 0 pick hand[0].where(it.number == 1) else too_high }
        text en { too_high "Too high." }"#,
    );
    let mut session = start(rules, 1, Options::default());
    let messages = hear(&mut session, 0);
    let cards = messages.last().unwrap().view().unwrap().cards();
    let reasons = Vec::from_iter(cards.map(|(_, card)| {
        session.request(Some(0), Request::Why(card.handle)).unwrap();
        match session.poll(Some(0)) {
            Some(Message::Why { reason, .. }) => reason,
            other => panic!("{other:?}"),
        }
    }));
    assert_eq!(reasons, [None, Some("Too high.".into())]);
}

const WINDOW: &str = r#"game g { seats 2 }
    first rule start { ask 0 discreetly choose { pass => {} }; ask 0 number 1..2 }
    text en { pass "pass" }"#;

#[test]
fn a_person_is_passed_for_only_where_no_other_could_tell() {
    let first_prompt =
        |players| match hear(&mut start(compiled(WINDOW), 1, seating(players)), 0).pop() {
            Some(Message::Ask { prompt, .. }) => prompt,
            other => panic!("{other:?}"),
        };
    assert!(matches!(
        first_prompt("human,random").form,
        Form::Number { .. }
    ));
    assert!(first_prompt("human,human").formality);
}

#[test]
fn nobody_answers_for_a_bot_or_out_of_turn() {
    let mut session = start(compiled(COUNTING), 1, seating("search:100000,human"));
    session.run(10).unwrap();
    assert_eq!(
        session.request(Some(0), number(1)),
        Err(Refused::NotPlaying)
    );
    assert_eq!(session.request(None, number(1)), Err(Refused::NotPlaying));
    assert_eq!(
        session.request(Some(200), Request::Undo),
        Err(Refused::NotPlaying)
    );
    assert_eq!(
        session.request(Some(1), number(1)),
        Err(Reason::NotAsked.into())
    );
    assert!(matches!(
        session.watch(Some(2), Locale::default()),
        Err(Error::NoSuchSeat(_))
    ));
}

#[test]
fn of_two_the_one_who_does_not_resign_wins() {
    let mut session = start(compiled(COUNTING), 1, Options::default());
    hear(&mut session, 1);
    session.request(Some(0), Request::Resign).unwrap();
    let messages = hear(&mut session, 1);
    assert_eq!(changes(&messages), [Change::Resigned { seat: 0 }]);
    assert!(matches!(&messages[1], Message::Over { outcome, .. } if outcome.winners == [1]));
    assert_eq!(session.run(1), Ok(Status::Over));
    assert_eq!(
        session.request(Some(1), Request::Resign),
        Err(Refused::NotPlaying)
    );
}

#[test]
fn of_three_a_bot_plays_on_for_the_one_who_resigns_and_cannot_win() {
    let source = "game g { seats 3 }
        first rule start { for seat in Seat { ask seat number 1..2; set_score(seat, 1) } }";
    let mut session = start(compiled(source), 1, seating("human,random,random"));
    session.request(Some(0), Request::Resign).unwrap();
    let messages = hear(&mut session, 0);
    assert_eq!(session.game().outcome().unwrap().winners, 0b111);
    assert_eq!((session.decisions(), session.winners()), (3, Some(0b110)));
    assert_eq!(messages.last().unwrap().view().unwrap().resigned, [0]);
}

#[test]
fn a_bot_answers_for_a_person_whose_time_has_run_out() {
    let mut options = Options::default();
    options.time_limit = Some(Duration::from_secs(10));
    let mut session = start(compiled(COUNTING), 1, options);
    let waiting = hear(&mut session, 1).pop();
    assert!(matches!(
        waiting,
        Some(Message::View {
            time_left: Some(10_000),
            ..
        })
    ));
    session.pass_time(Duration::from_secs(9));
    assert_eq!(hear(&mut session, 1), []);
    session.pass_time(Duration::from_secs(1));
    let messages = hear(&mut session, 1);
    assert_eq!(changes(&messages)[0], Change::TimedOut { seat: 0 });
    assert!(matches!(
        messages.last(),
        Some(Message::Ask {
            time_left: Some(10_000),
            ..
        })
    ));
    assert!(session.save().contains("\ntimeout 0\n"));
    assert_eq!(
        session.request(Some(0), Request::Undo),
        Err(Refused::NothingToUndo)
    );
}

#[test]
fn a_fault_is_told_to_all_without_its_details() {
    let source = "game g { seats 1 }
        first rule start { let n = ask 0 number 0..1; set_score(0, 1 / n) }";
    let mut session = start(compiled(source), 1, Options::default());
    hear(&mut session, None);
    session.request(Some(0), number(0)).unwrap();
    assert!(matches!(session.run(100), Err(Error::Fault(_))));
    assert_eq!(session.poll(None), Some(Message::Fault));
    assert_eq!(session.request(Some(0), number(1)), Err(Refused::Stopped));
    session.request(Some(0), Request::Undo).unwrap();
    session.request(Some(0), number(1)).unwrap();
    assert_eq!(session.run(100), Ok(Status::Over));
}

#[test]
fn a_frame_in_which_nothing_happens_allocates_nothing() {
    for players in ["human,human", "search:100000,human"] {
        let mut session = start(compiled(COUNTING), 1, seating(players));
        (0..3).for_each(|_| drop(session.run(10)));
        while session.poll(Some(1)).is_some() {}
        let frame = allocation_counter::measure(|| {
            session.pass_time(Duration::from_millis(16));
            session.run(10).unwrap();
            assert!(session.poll(Some(1)).is_none());
        });
        assert_eq!(frame.count_total, 0);
    }
}

#[test]
fn an_undo_gives_no_time_back_and_takes_no_stale_answer() {
    let mut options = Options::default();
    options.time_limit = Some(Duration::from_secs(10));
    let mut session = start(compiled(COUNTING), 1, options);
    let line = r#"{"number": 4, "ask": 1}"#;
    hear(&mut session, 0);
    session.pass_time(Duration::from_secs(9));
    session.request_json(Some(0), line).unwrap();
    hear(&mut session, 0);
    session.request(Some(0), Request::Undo).unwrap();
    assert_eq!(session.time_left(), Some(Duration::from_secs(1)));
    assert_eq!(session.request_json(Some(0), line), Err(Refused::OtherAsk));
}

#[test]
fn the_answers_for_one_who_has_resigned_are_a_bots_to_an_undo() {
    let source = "game g { seats 3 }\nbot search { redeal }
        first rule start { ask 1 number 1..2; ask 0 number 1..2; ask 1 number 1..2 }";
    let mut session = start(compiled(source), 1, seating("human,human,random"));
    session.request(Some(0), Request::Resign).unwrap();
    session.request(Some(1), number(1)).unwrap();
    hear(&mut session, 1);
    assert_eq!(session.decisions(), 2);
    session.request(Some(1), Request::Undo).unwrap();
    assert_eq!(session.decisions(), 0);
}

#[test]
fn a_copy_follows_the_acts_of_a_logged_session_and_refuses_repeats() {
    let open = || {
        let mut options = Options::online(None);
        options.players = list("human,random");
        start(compiled(COUNTING), 1, options)
    };
    let (mut leader, mut follower, mut acts) = (open(), open(), Vec::new());
    let answer = |ask| Request::Answer {
        answer: fuda_session::protocol::Answer::Number { number: 2 },
        ask: Some(ask),
    };
    for request in [answer(1), answer(2), Request::Undo, answer(4)] {
        hear(&mut leader, 0);
        let mut next = leader.propose(Some(0), request).unwrap();
        while let Some(act) = next {
            leader.apply(&act).unwrap();
            acts.push(act);
            hear(&mut leader, 0);
            next = leader.proposal().cloned();
        }
    }
    assert_eq!((acts.len(), leader.decisions()), (7, 4));
    for act in &acts {
        follower.apply(act).unwrap();
        follower.apply(act).unwrap_err();
        while follower.settle(1).unwrap() == Status::Busy {}
        assert_eq!(follower.proposal(), None);
    }
    assert_eq!(follower.save(), leader.save());
}

#[test]
fn a_long_game_keeps_its_history_and_a_short_one_little_room_for_it() {
    let rules = compiled(
        "game long { seats 2 }
        first rule start { for _ in 1..9000 { for seat in Seat { set_score(seat, ask seat number 1..2) } } }",
    );
    let mut session = None;
    let held = allocation_counter::measure(|| {
        session = Session::new(&Setup::new(rules), seating("random,random")).ok();
    });
    assert!(held.bytes_current < 40_000, "{held:?}");
    let mut session = session.unwrap();
    while session.run(1000).unwrap() != Status::Over {}
    assert!(session.decisions() == 18_000 && session.game().has_history());
}
