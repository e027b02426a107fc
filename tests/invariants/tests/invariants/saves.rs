//! Same setup and answers, same game: whatever the fuel, events, saves, copies and replays.

use fuda_core::{Answer, Game, Record, RecordError, Replayed, Save, Setup, Step};
use fuda_invariants::{OwnedGame, next_ask, rng, sight, start};

use crate::subjects::{rules, setups};

const DECISIONS: usize = 40;

/// Plays at random, with `between` after every step. Gives the events and the hash at each ask.
fn play<'r>(
    mut game: OwnedGame<'r>,
    fuel: u32,
    mut between: impl FnMut(&mut OwnedGame<'r>),
) -> (Vec<String>, Vec<u64>) {
    let (mut events, mut hashes, mut rng) = (Vec::new(), Vec::new(), rng(3));
    while hashes.len() < DECISIONS {
        let step = game.advance(fuel).unwrap();
        between(&mut game);
        match step {
            Step::Event => events.push(format!("{:?}", game.all_seeing_view().event().unwrap())),
            Step::Paused => {}
            Step::Ask(seat) => {
                hashes.push(game.hash());
                game.answer_randomly(seat, &mut rng).unwrap();
                between(&mut game);
            }
            Step::Over => break,
        }
    }
    hashes.push(game.hash());
    (events, hashes)
}

#[test]
fn saving_and_restoring_at_every_step_changes_nothing() {
    for setup in setups() {
        let mut buffer = vec![0; start(&setup, 1).save_size(false)];
        let interrupted = play(start(&setup, 1), 97, |game| {
            let save = Save::open(game.save(&mut buffer, false).unwrap()).unwrap();
            let restored =
                Game::restore(setup.rules(), &save, vec![u32::MAX; save.memory_words()]).unwrap();
            assert_eq!(restored.words(), game.words());
            *game = restored;
        });
        assert_eq!(
            interrupted,
            play(start(&setup, 1), u32::MAX, |_| {}),
            "{setup:?}"
        );
    }
}

#[test]
fn fuel_and_events_do_not_change_the_game() {
    for setup in setups() {
        let (events, hashes) = play(start(&setup, 2), u32::MAX, |_| {});
        assert!(!events.is_empty());
        assert_eq!(
            play(start(&setup, 2), 1, |_| {}),
            (events, hashes.clone()),
            "{setup:?}"
        );
        let mut quiet = start(&setup, 2);
        quiet.set_events(false);
        assert_eq!(play(quiet, 5, |_| {}), (Vec::new(), hashes), "{setup:?}");
    }
}

/// With events off, moves take short cuts. A hash says nothing of who has seen what.
#[test]
fn events_do_not_change_what_a_seat_knows() {
    for setup in setups() {
        let (mut watched, mut quiet, mut rng) = (start(&setup, 3), start(&setup, 3), rng(3));
        quiet.set_events(false);
        for _ in 0..3 * DECISIONS {
            let asked = next_ask(&mut watched).unwrap();
            assert_eq!(next_ask(&mut quiet), Ok(asked), "{setup:?}");
            for seat in 0..setup.seats() {
                assert_eq!(sight(quiet.view(seat)), sight(watched.view(seat)));
            }
            let Some(seat) = asked else { break };
            let answer = watched.prompt(seat).unwrap().sample(&mut rng).unwrap();
            watched.answer(seat, &answer).unwrap();
            quiet.answer(seat, &answer).unwrap();
        }
    }
}

#[test]
fn a_reseeded_copy_is_that_seeds_game() {
    for mut setup in setups() {
        let mut copy = start(&setup, 0)
            .copy_to(vec![7; setup.memory_words() + 3])
            .unwrap();
        copy.reseed(setup.set_seed_number(4).seed());
        assert_eq!(copy.words(), start(&setup, 4).words());
    }
}

#[test]
fn a_record_replays_and_undoes_to_the_same_games() {
    for mut setup in setups() {
        let (mut game, mut rng, mut text) =
            (start(setup.set_seed_number(6), 6), rng(6), String::new());
        Record::begin(&mut text, &setup, false).unwrap();
        let mut history = Vec::new();
        while let Some(seat) = next_ask(&mut game)
            .unwrap()
            .filter(|_| history.len() < DECISIONS)
        {
            history.push((text.len(), game.hash(), sight(game.view(seat)), seat));
            let prompt = game.prompt(seat).unwrap();
            let answer = prompt.sample(&mut rng).unwrap();
            Record::answer(&mut text, &prompt, &answer).unwrap();
            game.answer(seat, &answer).unwrap();
            if history.len() == 1 {
                // Before the game has come to rest.
                Record::end(&mut text, &game).unwrap();
            }
        }
        Record::end(&mut text, &game).unwrap();

        let record = Record::open(&text).unwrap();
        let mut again = start(&setup, 7);
        record
            .replay(&mut again)
            .unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert_eq!(
            (again.hash(), record.decisions()),
            (game.hash(), history.len())
        );

        for (kept, hash, seen, seat) in history.into_iter().rev().take(3) {
            let undone = Record::open(&text)
                .unwrap()
                .undo(&mut again, u16::MAX)
                .unwrap()
                .unwrap();
            assert_eq!(
                (undone.kept, again.hash(), sight(again.view(seat))),
                (kept, hash, seen)
            );
            text.truncate(kept);
        }
    }
}

/// A game of two seats, and its record, after these seats have given these numbers.
fn recorded(source: &str, answers: &[(u8, i32)]) -> (OwnedGame<'static>, String) {
    let mut setup = Setup::new(rules(&format!("game told {{ seats 2 }}\n{source}")));
    setup.set_seed_number(0);
    let (mut game, mut text) = (start(&setup, 0), String::new());
    Record::begin(&mut text, &setup, false).unwrap();
    for &(seat, number) in answers {
        next_ask(&mut game).unwrap();
        let answer = Answer::Number(number);
        Record::answer(&mut text, &game.prompt(seat).unwrap(), &answer).unwrap();
        game.answer(seat, &answer).unwrap();
    }
    next_ask(&mut game).unwrap();
    (game, text)
}

#[test]
fn a_record_of_another_game_is_refused() {
    let (mut game, text) = recorded("first rule start { let _ = ask 0 number 0..9 }", &[(0, 1)]);
    let (other, hash) = (text.replace("game told", "game untold"), game.hash());
    let record = Record::open(&other).unwrap();
    assert_eq!(record.replay(&mut game), Err(RecordError::OtherGame));
    assert_eq!(record.undo(&mut game, 1), Err(RecordError::OtherGame));
    assert_eq!(game.hash(), hash);
}

fn betting(rate: i32, most: i32) -> String {
    format!(
        "first rule start {{ for seat in Seat {{ set_score(seat, {rate} * ask seat number 1..{most}) }} }}"
    )
}

#[test]
fn a_record_cut_anywhere_is_never_another_game() {
    let (mut game, mut text) = recorded(&betting(1, 999), &[(0, 250), (1, 375)]);
    Record::end(&mut text, &game).unwrap();
    let [first, second, hash] = ["0 number", "1 number", "hash"].map(|it| text.find(it).unwrap());
    for end in "fuda record 1".len()..=text.len() {
        let cut = &text[..end];
        let is_torn = !cut.ends_with('\n') && end < text.len() - 1;
        let line = cut.lines().count() as u32;
        if end <= first {
            let expected = is_torn.then_some(RecordError::CutShort(line));
            assert_eq!(Record::open(cut).err(), expected, "{cut}");
            continue;
        }
        let record = Record::open(cut).unwrap();
        record.replay(&mut game).unwrap();
        let scores = [250 * i32::from(end >= second), 375 * i32::from(end >= hash)];
        assert_eq!(game.spectator_view().scores(), scores, "{cut}");
        assert_eq!(record.torn_line(), is_torn.then_some(line), "{cut}");
        assert_eq!(record.has_closing_hash(), end >= text.len() - 1, "{cut}");
    }
}

#[allow(clippy::result_large_err)] // The engine has no heap to box it in.
fn lenient(text: &str, game: &mut OwnedGame<'_>) -> Result<Replayed, RecordError> {
    Record::open(text)?.replay_lenient(game)
}

#[test]
fn the_host_chooses_whether_a_hash_stops_a_replay() {
    let (mut old, mut text) = recorded(&betting(1, 999), &[(0, 250)]);
    Record::end(&mut text, &old).unwrap();
    text += "1 number 375\n";
    assert_eq!(lenient(&text, &mut old), Ok(Replayed::Unchecked));
    Record::end(&mut text, &old).unwrap();
    let mut widened = recorded(&betting(1, 5000), &[]).0;
    assert_eq!(lenient(&text, &mut widened), Ok(Replayed::Same));
    let mut narrowed = recorded(&betting(2, 300), &[]).0;
    assert_eq!(lenient(&text, &mut narrowed), Err(RecordError::Refused(7)));

    let (mut doubled, mut renewed) = recorded(&betting(2, 999), &[]);
    let record = Record::open(&text).unwrap();
    assert_eq!(record.replay(&mut doubled), Err(RecordError::WrongHash(6)));
    assert_eq!(lenient(&text, &mut doubled), Ok(Replayed::Different));
    assert_eq!(doubled.outcome().unwrap().scores, [500, 750]);
    record.copy_answers(&mut renewed).unwrap();
    assert_eq!(renewed, recorded(&betting(2, 999), &[(0, 250), (1, 375)]).1);
}

/// Whether it reveals anything to undo the last answer of seat 0.
fn is_revealed(source: &str, answers: &[(u8, i32)]) -> bool {
    let source = format!("{source}\ntext en {{ tell(n: Int) \"{{n}}\" }}");
    let (mut game, text) = recorded(&source, answers);
    let undone = Record::open(&text).unwrap().undo(&mut game, 1);
    let undone = undone.unwrap().unwrap();
    assert_eq!(
        game.hash(),
        recorded(&source, &answers[..answers.len() - 1]).0.hash()
    );
    undone.revealed
}

#[test]
fn an_undo_past_anything_that_may_tell_a_secret_is_marked() {
    let hidden_entries =
        "secret var code: Int = 4\nprivate var peeked: Int per seat\nredeal(seat) {}";
    let (deck, deal) = ("use decks\nzone deck: deck", "deck.add_playing_cards()");
    for (declared, before, after, revealed) in [
        ("", "", "say tell(n); set_score(0, n)", false),
        ("", "", "say tell(n) to 0", true),
        (hidden_entries, "", "", true),
        (hidden_entries, "", "peeked[0] = code", true),
        (hidden_entries, "", "say tell(code - n)", true),
        ("", "let code = random(9)", "say tell(code - n)", true),
        (deck, deal, "", true),
        (deck, deal, "if deck.top!.rank > n { say tell(1) }", true),
        (deck, deal, "set_score(0, deck.top!.rank)", true),
        (
            deck,
            deal,
            "if deck.top!.rank > n { let _ = ask 1 number 0..9 }",
            true,
        ),
    ] {
        let source = format!(
            "{declared}\nfirst rule start {{\n{before}\nlet n = ask 0 number 0..9\n{after}\n\
             set_score(1, n + ask 0 number 0..9) }}"
        );
        assert_eq!(is_revealed(&source, &[(0, 0)]), revealed, "{source}");
    }
}

#[test]
fn an_undo_past_a_hint_at_another_seats_answer_is_marked() {
    let source = "first rule start { let code = ask 1 number 0..9\n\
                  say tell(code - ask 0 number 0..9); ask 0 number 0..9 }";
    assert!(is_revealed(source, &[(1, 7), (0, 3)]));
}

#[test]
fn sealed_answers_are_revealed_once_all_are_in() {
    let source = "first rule start { let n = ask each seat in everyone number 0..2\n\
                  set_score(0, ask 0 number 0..n[1]) }";
    assert!(!is_revealed(source, &[(0, 1)]));
    assert!(is_revealed(source, &[(1, 2), (0, 1)]));
}
