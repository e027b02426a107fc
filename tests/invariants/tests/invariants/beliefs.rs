//! A search knows no secret, wherever a game keeps it, and uses all that its seat does know.
//! Each expected rate is worked out by hand from the rules.

use fuda_compiler::{Source, compile};
use fuda_core::bot::{Bot, Strategy};
use fuda_core::{Answer, Game, Rules, Save, Setup};
use fuda_invariants::{OwnedGame, next_ask, rng, start};

use crate::subjects::rules;

type Searcher = Bot<Vec<u32>>;

/// Seat 1 wins by naming the secret.
fn setup(declarations: &str, code: &str) -> Setup<'static> {
    Setup::new(rules(&format!(
        "game belief {{ seats 2 }}\nuse decks
        zone deck: deck\nzone hand: hand, per seat\nzone table: pile\n{declarations}
        fn settle(is_right: Bool) = finish(winners: Seat(Int(is_right)))
        rule guess(hidden: Int) {{ let named = ask 1 number 1..4; settle(named == hidden) }}
        first rule start {{ {code} }}
        text en {{ tell(n: Int) \"{{n}}\" }}"
    )))
}

fn searcher(game: &OwnedGame<'_>, seed: u64, iterations: u32) -> Searcher {
    let strategy = Strategy::search(game.rules()).with_iterations(iterations);
    let mut key = [1; 32];
    key[..8].copy_from_slice(&seed.to_le_bytes());
    Bot::new(strategy, key, vec![0; strategy.memory_words(game)])
}

/// Plays a game with a search in seat 1 and chance in seat 0, and gives whether the search won.
fn wins(mut game: OwnedGame<'_>, seed: u64, iterations: u32) -> bool {
    let (mut bot, mut rng) = (searcher(&game, seed, iterations), rng(!seed));
    while let Some(seat) = next_ask(&mut game).unwrap() {
        match seat {
            1 => game.answer(1, &bot.decide(&game, 1).unwrap()).unwrap(),
            _ => game.answer_randomly(seat, &mut rng).unwrap(),
        }
    }
    assert_eq!((bot.take_unsearched(), bot.take_fault()), (0, None));
    game.outcome().unwrap().winners == 0b10
}

/// Checks a rate to within three standard deviations.
fn assert_rate(declarations: &str, code: &str, (games, iterations): (u32, u32), rate: f64) {
    let setup = setup(declarations, code);
    let won = (0..games.into()).filter(|&seed| wins(start(&setup, seed), seed, iterations));
    let (won, games) = (won.count() as f64, f64::from(games));
    let spread = 3.0 * (games * rate * (1.0 - rate)).sqrt();
    assert!(
        (won - games * rate).abs() <= spread,
        "{won} of {games}: {code}"
    );
}

#[test]
fn no_secret_is_known_wherever_it_is_kept() {
    for (declarations, code) in [
        ("", "let n = ask 0 number 1..4; run guess(n)"),
        ("", "push guess(random(1..4))"),
        (
            "",
            "let all = ask each seat in Seat(0) number 1..4; run guess(all[0])",
        ),
        ("secret var n: Int", "n = random(1..4); run guess(n)"),
        (
            "private var n: Int per seat",
            "n[0] = ask 0 number 1..4; run guess(n[0])",
        ),
        (
            "",
            "deck.add(of_ranks(1..4)); deck.shuffle(); let n = deck.top!.rank; run guess(n)",
        ),
        (
            "",
            "match random(4) { 0 => { push guess(1) }, 1 => { push guess(2) },
               2 => { push guess(3) }, else => { push guess(4) } }",
        ),
        (
            "",
            "hand[0].add(PlayingCard(spades, random(1..4)))
             let named = ask 1 number 1..4; settle(named == hand[0].top!.rank)",
        ),
        (
            "",
            "for rank in 1..4 { table.add(PlayingCard(spades, rank)).move_to(hand[0]) }
             (ask 0 pick hand[0]).destroy()
             let named = ask 1 number 1..4; settle(not hand[0].any(it.rank == named))",
        ),
    ] {
        assert_rate(declarations, code, (120, 48), 0.25);
    }
}

#[test]
fn a_likely_secret_is_the_one_that_is_guessed() {
    // The lowest of three dice of four sides is 1 unless all are higher.
    let lowest = "min(random(1..4), min(random(1..4), random(1..4)))";
    let rate = 1.0 - 0.75f64.powi(3);
    assert_rate("", &format!("push guess({lowest})"), (100, 400), rate);
    assert_rate(
        "secret var n: Int",
        &format!("n = {lowest}; run guess(n)"),
        (100, 400),
        rate,
    );
}

#[test]
fn what_the_seat_has_seen_is_used() {
    for (declarations, code) in [
        // It is told a sum, and then one of the terms.
        (
            "",
            "let n = random(1..4); let m = random(1..4); say tell(n + m) to 1
              ask 0 number 1..2; say tell(m); run guess(n)",
        ),
        // A bid from a wide range is announced, and five dice are rolled in the open.
        (
            "var dice: [Int; 5]",
            "let bid = ask 0 number 1..100000; say tell(bid)
              for i in 0..4 { dice[i] = random(1..6) }; run guess((bid + dice.sum) % 4 + 1)",
        ),
        // It has seen the card that stays in a shuffled hand.
        (
            "",
            "deck.add(of_ranks(1..4)); deck.shuffle(); let seen = deck.draw(to: table)!
              seen.move_to(hand[0]); deck.draw(to: hand[0]); hand[0].shuffle()
              (hand[0] - seen).move_to(table)
              let named = ask 1 number 1..4; settle(named == hand[0].top!.rank)",
        ),
        // Eight hidden dice are shown in each of the rounds before.
        (
            "secret var dice: [Int; 8]",
            "for _ in 1..3 {
                for i in 0..7 { dice[i] = random(1..6) }
                ask 1 number 1..2
                for i in 0..7 { say tell(dice[i]) }
              }
              run guess(dice[7] % 4 + 1)",
        ),
    ] {
        assert_rate(declarations, code, (6, 120), 1.0);
    }
}

/// Each seat buys from one supply, and shuffles what it bought into a deck of its own.
#[test]
fn a_seat_knows_whose_deck_a_card_is_in() {
    let code = "for seat in Seat { own[seat].add(♠9, 3) }
        for rank in 1..4 { table.add(PlayingCard(hearts, rank)) }
        for seat in Seat { (ask 0 pick table).move_to(own[seat]); own[seat].shuffle() }
        own[0].draw(2, to: hand[0])
        let named = ask 1 number 1..4; settle((own[0] + hand[0]).any(it.rank == named))";
    for promise in ["", "bot search { redeal }"] {
        assert_rate(
            &format!("zone own: deck, per seat\n{promise}"),
            code,
            (20, 48),
            1.0,
        );
    }
}

fn at_the_guess(hidden: i32, memory: fn(&Setup<'static>) -> usize) -> OwnedGame<'static> {
    let mut setup = setup("", "let n = ask 0 number 1..4; run guess(n)");
    let words = vec![0; memory(&setup)];
    let mut game = Game::new(setup.set_seed_number(1), words).unwrap();
    next_ask(&mut game).unwrap();
    game.answer(0, &Answer::Number(hidden)).unwrap();
    next_ask(&mut game).unwrap();
    game
}

/// The guesses from some seeds, and how many of them were made without a search.
fn guesses(game: &OwnedGame<'_>) -> (Vec<Answer>, u32) {
    let mut unsearched = 0;
    let guess = |seed| {
        let mut bot = searcher(game, seed, 40);
        let answer = bot.decide(game, 1).unwrap();
        unsearched += bot.take_unsearched();
        answer
    };
    (Vec::from_iter((0..8).map(guess)), unsearched)
}

#[test]
fn a_history_goes_with_a_copy_and_a_save_and_without_one_there_is_no_search() {
    let game = at_the_guess(1, Setup::memory_words);
    let searched = guesses(&game);
    assert_eq!(
        (searched.1, &searched),
        (0, &guesses(&at_the_guess(4, Setup::memory_words)))
    );
    assert_eq!(
        guesses(&game.copy_to(vec![9; game.memory_words()]).unwrap()),
        searched
    );

    let restored = |spare: usize| {
        let mut bytes = vec![0; game.save_size(false) - spare];
        game.save(&mut bytes, false).unwrap();
        let save = Save::open(&bytes).unwrap();
        Game::restore(game.rules(), &save, vec![9; save.memory_words()]).unwrap()
    };
    assert_eq!(guesses(&restored(0)), searched);

    let mut edited = game.clone();
    edited.edit(|table| table.set_score(0, 0)).unwrap();
    next_ask(&mut edited).unwrap();
    let blind = guesses(&at_the_guess(4, Setup::least_memory_words));
    for game in [
        edited,
        restored(4),
        at_the_guess(1, Setup::least_memory_words),
    ] {
        assert!(!game.has_history());
        assert_eq!((guesses(&game), blind.1), (blind.clone(), 8));
    }
}

#[test]
fn seats_that_share_a_score_play_for_it() {
    for (seats, shares) in [(2, "everyone"), (4, "Seats(5)")] {
        let setup = Setup::new(rules(&format!(
            "game team {{ seats {seats} }}\nfirst rule start {{
              let n = ask 0 number 1..5
              for seat in {shares} {{ set_score(seat, n) }}
              finish(winners: [])
            }}"
        )));
        for seed in 0..8 {
            let mut game = start(&setup, seed);
            next_ask(&mut game).unwrap();
            assert_eq!(
                searcher(&game, seed, 100).decide(&game, 0),
                Ok(Answer::Number(5))
            );
        }
    }
}

#[test]
fn one_bot_answers_for_seats_that_take_turns_to_give_it_fuel() {
    let source = "game bids { seats 3 }
        first rule start { finish(score: ask each seat in everyone number 1..5) }";
    let mut game = start(&Setup::new(rules(source)), 1);
    next_ask(&mut game).unwrap();
    let (mut bot, mut answers) = (searcher(&game, 1, 100), [None, None, None]);
    for seat in (0..3).cycle().take(3000) {
        if answers[seat].is_none() {
            answers[seat] = bot.think(&game, seat as u8, 2).unwrap();
        }
    }
    assert_eq!(answers, [const { Some(Answer::Number(5)) }; 3]);
    // A seat that never comes back does not hold up the next.
    assert_eq!(bot.think(&game, 0, 1), Ok(None));
    assert_eq!(bot.decide(&game, 1), Ok(Answer::Number(5)));
}

#[test]
fn a_game_does_not_vouch_for_a_file_that_is_added_to_it() {
    let game = "game vouched { seats 2 }\nfirst rule start {}\nbot search { redeal }";
    let keeps_history = [false, true].map(|is_addition| {
        let mut sources =
            Source::from_files(&[("game.fuda", game), ("more.fuda", "module more {}")]);
        sources[1].is_addition = is_addition;
        let pack = compile(&sources).unwrap().pack;
        start(&Setup::new(&Rules::load(&pack).unwrap()), 1).has_history()
    });
    assert_eq!(keeps_history, [false, true]);
}
