//! Only legal answers exist, and a wrong one changes nothing.

use std::collections::HashSet;

use fuda_core::rand_core::RngCore;
use fuda_core::{Answer, Handle, Language, Reason};
use fuda_invariants::rng;

use crate::subjects::at_asks;

fn any_answer(handles: &[Handle], rng: &mut impl RngCore) -> Answer {
    let mut below = |bound: usize| rng.next_u32() as usize % bound;
    let number = [-1, 0, 1, 7, 40, i32::MAX, i32::MIN][below(7)];
    match below(4) {
        0 => Answer::Card(handles[below(handles.len())]),
        1 => Answer::cards((0..below(5)).map(|_| handles[below(handles.len())])).unwrap(),
        2 => Answer::Number(number),
        _ => Answer::Choice {
            index: [0, 1, 2, 9, u32::MAX][below(5)],
            number,
        },
    }
}

#[test]
fn a_refused_answer_has_a_reason_and_changes_no_byte() {
    let (mut rng, mut refused) = (rng(1), 0);
    at_asks(3, |game, asked| {
        let view = game.spectator_view();
        let cards = view.places().flat_map(|place| view.cards(place));
        let handles: Vec<_> = cards
            .map(|card| card.handle)
            .chain([Handle(0), Handle(u32::MAX)])
            .collect();
        for attempt in 0..12 {
            let seat = if attempt < 10 {
                asked
            } else {
                rng.next_u32() as u8 % 20
            };
            let (answer, mut copy) = (any_answer(&handles, &mut rng), game.clone());
            let verdict = game
                .prompt(seat)
                .map_or(Err(Reason::NotAsked.into()), |prompt| prompt.check(&answer));
            assert_eq!(copy.answer(seat, &answer), verdict, "{game:?}");
            if let Err(refusal) = verdict {
                assert_eq!(copy.words(), game.words(), "{game:?} {answer:?}");
                assert!(
                    !matches!(refusal.reason(), Reason::Fault(_)),
                    "{game:?} {refusal:?}"
                );
                for language in 0..game.rules().languages().len() {
                    assert_ne!(
                        refusal
                            .display(game.view(seat), Language(language as u8))
                            .to_string(),
                        ""
                    );
                }
                refused += 1;
            }
        }
    });
    assert!(refused > 100);
}

#[test]
fn the_listed_answers_are_as_many_as_counted_all_different_and_all_legal() {
    at_asks(5, |game, seat| {
        let prompt = game.prompt(seat).unwrap();
        let (count, mut seen) = (prompt.count().unwrap(), HashSet::new());
        assert!(count > 0);
        for index in (0..count.min(20)).chain((count > 20).then(|| count - 1)) {
            let answer = prompt.nth(index).unwrap().unwrap();
            assert_eq!(prompt.check(&answer), Ok(()), "{game:?} {answer:?}");
            assert!(
                seen.insert(format!("{answer:?}")),
                "{game:?} lists {answer:?} twice"
            );
        }
        assert!(count == u64::MAX || prompt.nth(count).unwrap().is_none());
    });
}

#[test]
fn answering_randomly_gives_the_sampled_answer() {
    at_asks(3, |game, seat| {
        let (mut fast, mut slow) = (game.clone(), game.clone());
        fast.answer_randomly(seat, &mut rng(9)).unwrap();
        slow.answer(
            seat,
            &game.prompt(seat).unwrap().sample(&mut rng(9)).unwrap(),
        )
        .unwrap();
        for copy in [&mut fast, &mut slow] {
            fuda_invariants::next_ask(copy).unwrap();
        }
        assert_eq!(fast.hash(), slow.hash(), "{game:?}");
    });
}

#[test]
fn playing_randomly_in_one_call_goes_as_step_by_step() {
    at_asks(13, |game, _| {
        let (mut fast, mut slow, mut players, mut given) = (game.clone(), game.clone(), rng(4), 0);
        while let Some(seat) = fuda_invariants::next_ask(&mut slow)
            .unwrap()
            .filter(|_| given < 50)
        {
            slow.answer_randomly(seat, &mut players).unwrap();
            given += 1;
        }
        assert_eq!(fast.play_randomly(&mut rng(4), 50), Ok(given), "{game:?}");
        assert_eq!(fast.hash(), slow.hash(), "{game:?}");
    });
}

#[test]
fn a_formality_is_the_one_answer_of_a_discreet_ask() {
    for (form, is_formality) in [
        ("discreetly choose { pass => {} }", true),
        ("choose { pass => {} }", false),
        (
            "discreetly choose { pass => {}; bid n in 1..0 => {} }",
            true,
        ),
        (
            "discreetly choose { pass => {}; bid n in 1..1 => {} }",
            false,
        ),
        ("discreetly choose { bid n in 3..3 => {} }", true),
        ("discreetly choose { bid n in 3..4 => {} }", false),
        ("discreetly number 7..7", true),
        ("discreetly number 7..8", false),
        ("discreetly pick pile.top(1)", true),
        ("discreetly pick pile", false),
        ("discreetly pick 2 of pile", true),
        ("discreetly pick 0 of pile", true),
        ("discreetly pick 1 of pile", false),
        ("discreetly pick 0..1 of pile.top(1)", false),
        ("discreetly order pile.top(1)", true),
        ("discreetly order pile", false),
    ] {
        let pack = fuda_invariants::compiled(&format!(
            r#"game g {{ seats 1 }}; card "A" {{}}; zone pile: pile; text en {{ pass "pass"; bid "bid" }}
            first rule s {{ pile.add("A", 2); ask 0 {form} }}"#
        ));
        let rules = fuda_core::Rules::load(&pack).unwrap();
        let mut game = fuda_invariants::start(&fuda_core::Setup::new(&rules), 1);
        fuda_invariants::next_ask(&mut game).unwrap();
        let prompt = game.prompt(0).unwrap();
        let only = prompt.nth(0).unwrap().filter(|_| is_formality);
        assert_eq!(prompt.formality(), Ok(only), "{form}");
    }
}
