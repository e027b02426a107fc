//! A stream is the same whatever its seat cannot see.

use fuda_session::Options;
use fuda_session::protocol::{Message, Request};

use crate::{compiled, hear, number, seating, start};

/// All that seat 1 and a spectator are sent or can ask for, once seat 0 has named a number.
fn overheard(source: &str, seed: u64, answer: i32) -> Vec<Message> {
    let mut session = start(compiled(source), seed, seating("human,human"));
    hear(&mut session, 0);
    session.request(Some(0), number(answer)).unwrap();
    let mut messages = Vec::new();
    for seat in [Some(1), None] {
        messages.extend(hear(&mut session, seat));
        for request in [Request::Step(0), Request::Step(1), Request::CatchUp] {
            session.request(seat, request).unwrap();
            messages.extend(hear(&mut session, seat));
        }
    }
    messages
}

#[test]
fn hidden_cards_entries_and_answers_leave_no_trace() {
    let source = r#"game g { seats 2 }
        use decks
        zone deck: deck
        zone hand: hand, per seat
        private var plan: Int per seat = 0
        var open: Int = 0
        first rule start {
          deck.add_playing_cards(); deck.shuffle(); deck.draw(5, to: hand[0])
          plan[0] = ask 0 number 1..2
          # An open entry that differs only at a moment of which the others hear nothing.
          open = plan[0]; if plan[0] == 1 { say noted to 0 }; open = 7
          ask 0 number 1..2
        }
        text en { noted "Noted." }"#;
    let first = overheard(source, 1, 1);
    assert!(first.len() > 100);
    assert!(first == overheard(source, 2, 2));
    let open = source.replace("private var", "var");
    assert!(overheard(&open, 1, 1) != overheard(&open, 1, 2));
}

#[test]
fn a_seat_is_asked_once_while_others_answer_the_same_ask() {
    let source = "game g { seats 3 }\nfirst rule start { ask each seat in everyone number 1..9 }";
    let mut session = start(compiled(source), 1, Options::default());
    assert!(matches!(
        hear(&mut session, 1).last(),
        Some(Message::Ask { .. })
    ));
    session.request(Some(2), number(5)).unwrap();
    assert_eq!(hear(&mut session, 1), []);
    session.request(Some(1), number(5)).unwrap();
    assert_eq!(
        hear(&mut session, 1)
            .last()
            .unwrap()
            .view()
            .unwrap()
            .waiting,
        [0]
    );
}

#[test]
fn the_verdict_on_an_undo_does_not_depend_on_a_secret() {
    for effect in ["tally += 1", "tally = random(2)", "say noted to 0"] {
        let source = format!(
            r#"game g {{ seats 2 }}
            secret var tally: Int
            first rule start {{
              let code = ask 0 number 1..2
              ask 1 number 1..2
              if code == 1 {{ {effect} }}
              ask 1 number 1..3
            }}
            text en {{ noted "Noted." }}"#
        );
        let verdicts = [1, 2].map(|code| {
            let mut session = start(compiled(&source), 1, seating("human,human"));
            for (seat, answer) in [(0, code), (1, 1)] {
                hear(&mut session, seat);
                session.request(Some(seat), number(answer)).unwrap();
            }
            hear(&mut session, 1);
            session.request(Some(1), Request::Undo)
        });
        assert_eq!(verdicts[0], verdicts[1], "{effect}");
    }
}

#[test]
fn a_hint_does_not_foretell_a_bots_sealed_answer() {
    let source = "game g { seats 2 }
        first rule start { let named = ask each seat in everyone number 1..1000000; set_score(0, named[0]) }";
    let mut session = start(compiled(source), 1, seating("random,human"));
    session.run(1).unwrap();
    (session.request(Some(1), Request::Hint(Some("random".into())))).unwrap();
    let hinted = hear(&mut session, 1).into_iter().find_map(|it| match it {
        Message::Hint { answer, .. } => Some(Request::from(answer)),
        _ => None,
    });
    session.request(Some(1), number(1)).unwrap();
    let played = hear(&mut session, 1).last().unwrap().view().unwrap().scores[0];
    assert_ne!(hinted.unwrap(), number(played));
}

#[test]
fn catching_up_shows_no_moment_in_the_middle_of_the_rules() {
    let source = r#"game g { seats 2 }
        var open: Int
        first rule start { open = 5; say noted to 0; open = 0; ask 0 number 1..2 }
        text en { noted "Noted." }"#;
    let mut session = start(compiled(source), 1, seating("human,human"));
    session.run(1).unwrap();
    session.request(Some(1), Request::CatchUp).unwrap();
    assert_eq!(
        session.poll(Some(1)).unwrap().view().unwrap().entries["open"],
        0
    );
}
