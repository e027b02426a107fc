//! One save resumes, undoes and replays.

use fuda_core::{Game, Locale, Rules};
use fuda_session::protocol::{Change, Message, Request};
use fuda_session::{Error, Options, Refused, Saved, Session, UndoPolicy};

use crate::{COUNTING, bundled, compiled, hear, list, load, number, play, seating, start, watched};

fn resume(bytes: &[u8]) -> Session<'static> {
    let saved = Saved::open(bytes).unwrap();
    let rules = load(saved.pack().unwrap().unwrap());
    watched(Session::resume(rules, &saved, Options::default()).unwrap())
}

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!(
        "{}/../tests/fixtures/{name}",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap()
}

fn step(session: &mut Session<'_>, seat: Option<u8>, step: usize) -> Message {
    session.request(seat, Request::Step(step)).unwrap();
    std::iter::from_fn(|| session.poll(seat)).last().unwrap()
}

#[test]
fn a_resumed_game_goes_on_and_goes_back_as_the_first_does() {
    let mut options = seating("search:3");
    options.names = list("Ann,\"Bo\"");
    let mut first = start(bundled("hearts"), 4, options);
    play(&mut first, 0, 3);
    let mut second = resume(first.save().as_bytes());
    assert_eq!(second.seating().names(), ["Ann", "\"Bo\""]);
    let ends = [&mut first, &mut second].map(|session| {
        hear(session, 0);
        session.request(Some(0), Request::Undo).unwrap();
        (play(session, 0, 3), session.save())
    });
    assert!(matches!(ends[0].0[0], Message::Undone { .. }));
    assert!(ends[0] == ends[1]);
    assert!(ends[0].1.contains("\nundo\n"));
}

#[test]
fn a_game_from_a_bare_save_of_the_first_release_is_kept_in_the_same_way() {
    let mut first = resume(&fixture("0.1/solo-holdem.save"));
    let before = hear(&mut first, 0).pop().unwrap();
    first.request(Some(0), Request::CatchUp).unwrap();
    play(&mut first, 0, 1);
    let mut second = resume(first.save().as_bytes());
    assert_eq!(
        (second.decisions(), second.game().hash()),
        (1, first.game().hash())
    );
    assert!(matches!(
        step(&mut second, None, 1),
        Message::Step { steps: 1, .. }
    ));
    second.request(Some(0), Request::Undo).unwrap();
    assert_eq!(hear(&mut second, 0).last().unwrap().view(), before.view());
    assert_eq!(
        second.request(Some(0), Request::Undo),
        Err(Refused::NothingToUndo)
    );
}

#[test]
fn an_edited_game_is_kept_with_its_edit() {
    let rules = compiled(COUNTING);
    let setup = fuda_core::Setup::new(rules);
    let mut game = Game::new(&setup, vec![0; setup.memory_words()]).unwrap();
    game.edit(|table| table.set_score(1, 40)).unwrap();
    let session = Session::from_game(&game, Options::default()).unwrap();
    let mut resumed = resume(session.save().as_bytes());
    assert_eq!(
        hear(&mut resumed, 0).last().unwrap().view().unwrap().scores,
        [0, 40]
    );
}

#[test]
fn the_sample_of_a_save_with_names_a_time_out_and_a_resignation_opens() {
    let mut session = resume(&fixture("0.2/session/resigned.record"));
    assert_eq!(session.seating().names(), ["Ann", "Bo"]);
    assert_eq!((session.decisions(), session.winners()), (2, Some(0b10)));
    let Message::Step {
        events, outcome, ..
    } = step(&mut session, None, 2)
    else {
        panic!("no step");
    };
    assert_eq!(events[0].change, Change::TimedOut { seat: 1 });
    assert!(
        events
            .iter()
            .any(|it| it.change == Change::Resigned { seat: 0 })
    );
    assert_eq!(outcome.unwrap().text, "Game over: Bo wins.");
}

#[test]
fn steps_tell_any_seat_what_its_stream_did_in_any_order() {
    for (game, players, answers) in [("hearts", "random", 20), ("duel", "random", 4)] {
        let mut live = start(bundled(game), 1, seating(players));
        play(&mut live, 0, answers);
        let mut stored = resume(live.save().as_bytes());
        for seat in [Some(1), None] {
            let mut told = Vec::new();
            for index in (0..=stored.decisions()).rev() {
                let Message::Step { events, view, .. } = step(&mut stored, seat, index) else {
                    panic!("no step");
                };
                told.push(Message::View {
                    seat,
                    view,
                    time_left: None,
                });
                told.extend(
                    events
                        .into_iter()
                        .rev()
                        .map(|event| Message::Event { seat, event }),
                );
            }
            told.reverse();
            // A stream is not sent a view that it has already.
            told.dedup_by(|one, other| one.view().is_some() && one == other);
            assert!(told == hear(&mut live, seat)[1..], "{game}");
        }
    }
}

#[test]
fn between_people_an_answer_stands_once_another_has_answered_or_seen() {
    let answered = |undo, answers: u8| {
        let mut options = Options::default();
        options.undo = undo;
        let mut session = start(compiled(COUNTING), 1, options);
        for seat in 0..answers {
            hear(&mut session, seat);
            session.request(Some(seat), number(3)).unwrap();
        }
        hear(&mut session, 0);
        session
    };
    for (policy, answers, seat, expected) in [
        (UndoPolicy::Own, 1, 0, Ok(0)),
        (UndoPolicy::Own, 1, 1, Err(Refused::NothingToUndo)),
        (UndoPolicy::Own, 2, 0, Err(Refused::UnfairUndo)),
        (UndoPolicy::Anyones, 1, 1, Ok(0)),
        (UndoPolicy::Never, 1, 0, Err(Refused::NothingToUndo)),
    ] {
        let mut session = answered(policy, answers);
        let result = session.request(Some(seat), Request::Undo);
        assert_eq!(result.map(|()| session.decisions()), expected, "{policy:?}");
    }

    let rules = bundled("concentration");
    let mut setup = fuda_core::Setup::new(rules);
    let mut session = Session::new(setup.set_seats(2).unwrap(), Options::default()).unwrap();
    session.watch(Some(0), Locale::default()).unwrap();
    play(&mut session, 0, 1);
    assert_eq!(
        session.request(Some(0), Request::Undo),
        Err(Refused::UnfairUndo)
    );
    assert_eq!(session.decisions(), 1);
}

#[test]
fn a_save_grows_by_its_lines_of_play_until_their_number_changes() {
    let mut session = start(compiled(COUNTING), 1, seating("random"));
    let (revision, head) = (session.lines_of_play().0, session.save());
    play(&mut session, 0, 1);
    let (same, lines) = session.lines_of_play();
    assert_eq!(
        (same, head + lines + &session.closing_line()),
        (revision, session.save())
    );
    session.request(Some(0), Request::Undo).unwrap();
    assert_ne!(session.lines_of_play().0, revision);
}

#[test]
fn a_damaged_save_is_refused_with_its_cause() {
    let rules: &Rules = compiled(COUNTING);
    let mut session = start(rules, 1, seating("random"));
    play(&mut session, 0, 1);
    let save = session.save_without_pack();
    let open =
        |text: &str| Session::resume(rules, &Saved::open(text.as_bytes())?, Options::default());
    assert_eq!(open(&save).unwrap().decisions(), 2);
    assert_eq!(open("hello").unwrap_err(), Error::NotSaved);
    assert_eq!(
        open(&save[..save.find("seats").unwrap()]).unwrap_err(),
        Error::CutShort
    );
    assert_eq!(
        open(&format!("{save}# names [\n")).unwrap_err(),
        Error::UnreadableNames
    );
    for line in ["resign 2", "resign", "timeout 200"] {
        let error = open(&format!("{save}{line}\n")).unwrap_err();
        assert!(matches!(error, Error::NoSuchSeat(_)), "{error}");
    }
}
