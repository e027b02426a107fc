//! `bot` blocks, and `search` on games whose best play is known.

use std::ops::ControlFlow;

use fuda_compiler::{Source, compile};
use fuda_core::bot::{Bot, Strategy};
use fuda_core::{Answer, Game, Language, Rules, Setup, Step};

const TABLE: &str = r#"
game table { seats 2 }
use playing_cards
zone hand: hand, per seat
zone deck: deck
var pot: Int = 40
secret var trump: Int = 1
private var plan: Int per seat
redeal(seat) { trump = random(4) }

fn deal() {
  for face in [♠3, ♥9, ♦5, ♣9] { hand[0].add(face) }
  for face in [♠K, ♥2] { hand[1].add(face) }
  for face in [♠A, ♥Q] { deck.add(face) }
  trump = 3
}

fn offer_nines() { offer pair(hand[0].where(it.rank == 9)) }

fn bet() {
  ask 0 saying your_move(10, hand[0].top!) play {
    fold => return
    call(10) => return
    raise amount in 20..100 => return
    for card in hand[0] { discard(card) => return }
    offer_nines()
    offered pair(cards) => return
  }
}

text en {
  pot "Pot"
  your_move(owed: Int, card: Card) "{owed} {card}"
  fold "fold"
  check "check"
  call(chips: Int) "call {chips}"
  raise "raise"
  discard(card: Card) "discard {card}"
  pair(cards: Cards) "pair {cards}"
}
"#;

fn source(ask: &str, bots: &str) -> [Source; 1] {
    let text = format!("{TABLE}first rule start {{ deal(); {ask} }}\n{bots}");
    [Source::new("table.fuda", text)]
}

/// A bot's first answer in words, after any fault of its own.
fn first_answer(sources: &[Source], bot: &str, seed: u8) -> String {
    let pack = compile(sources)
        .unwrap_or_else(|errors| panic!("{errors}"))
        .pack;
    let rules = Rules::load(&pack).unwrap();
    let mut setup = Setup::new(&rules);
    setup.set_seed_number(0);
    let mut game = Game::new(&setup, vec![0; setup.memory_words()]).unwrap();
    game.set_events(false);
    assert_eq!(game.advance(u32::MAX), Ok(Step::Ask(0)));
    let strategy = Strategy::named(&rules, bot).unwrap();
    let mut bot = Bot::new(strategy, [seed; 32], vec![0; strategy.memory_words(&game)]);
    let (answer, prompt) = (bot.decide(&game, 0).unwrap(), game.prompt(0).unwrap());
    assert_eq!(prompt.check(&answer), Ok(()));
    let mut words = Vec::from_iter(bot.take_fault().map(|fault| fault.kind().to_string()));
    for &handle in answer.handles() {
        let card = game.view(0).card(handle).unwrap();
        words.push(
            game.view(0)
                .display(fuda_core::Value::Card(card), Language(0))
                .to_string(),
        );
    }
    match answer {
        Answer::Number(number) => words.push(number.to_string()),
        Answer::Choice { index, number } => prompt
            .choices(|choice| {
                if choice.index == index {
                    words.push(choice.text.display(Language(0)).to_string());
                    words.extend(choice.numbers.map(|_| number.to_string()));
                }
                ControlFlow::Continue(())
            })
            .unwrap(),
        _ => {}
    }
    words.join(" ")
}

fn answer(ask: &str, body: &str, seed: u8) -> String {
    first_answer(&source(ask, &format!("bot b {{ {body} }}")), "b", seed)
}

#[test]
fn a_bot_answers_every_kind_of_ask() {
    let (one, two) = ("ask 0 pick hand[0]", "ask 0 pick 0..2 of hand[0]");
    for (ask, body, expected) in [
        (one, "answer offered_cards.min_by(it.rank)", "3♠"),
        (
            one,
            "answer deck.top; answer hand[me]; answer 1; answer fold; answer hand[me].at(2)",
            "5♦",
        ),
        (
            two,
            "answer offered_cards.highest(offered_range.high, -it.rank)",
            "3♠ 5♦",
        ),
        (two, "answer hand[me]; answer []", ""),
        ("ask 0 number 1..50", "answer pot", "40"),
        ("ask 0 number 1..50", "answer pot * 2", "50"),
        (
            "ask 0 order hand[0]",
            "answer [hand[me].top!, deck.top!, hand[me].top!, hand[me].at(2)!]",
            "9♣ 5♦ 3♠ 9♥",
        ),
        (
            "bet()",
            "answer check; answer call(9); answer call(10)",
            "call 10",
        ),
        ("bet()", "answer raise pot + 1", "raise 41"),
        ("bet()", "answer raise 999", "raise 100"),
        ("bet()", "answer raise", "raise 20"),
        ("bet()", "answer discard(♦5)", "discard 5♦"),
        ("bet()", "answer discard(_)", "discard 3♠"),
        (
            "bet()",
            "answer hand[me]; answer hand[me].where(it.rank > 8)",
            "pair 9♥ 9♣",
        ),
        (
            "bet()",
            "on check { answer fold }; on your_move(owed) { answer raise owed * 3 }",
            "raise 30",
        ),
        (
            "bet()",
            "on your_move(_, card) { answer discard(card) }",
            "discard 9♣",
        ),
        (
            "bet()",
            "answer best { discard(card) => card.rank; else => 8 }",
            "discard 9♥",
        ),
        (
            "bet()",
            "answer best { call(n) if n > 10 => 9; call => -5; fold => -4 }",
            "fold",
        ),
        (
            "bet()",
            "answer best { raise => 1 with offered_range.high - 1; else => 0 }",
            "raise 99",
        ),
        (
            "bet()",
            "answer best { check => 1 }; answer best { pair(cards) => cards.count }",
            "pair 9♥ 9♣",
        ),
    ] {
        for seed in 0..2 {
            assert_eq!(answer(ask, body, seed), expected, "{body}");
        }
    }
}

#[test]
fn a_bot_that_gives_up_or_faults_still_answers_legally() {
    let ask = "ask 0 number 7..7";
    assert_eq!(answer(ask, "answer fold", 0), "7");
    assert_eq!(
        answer(ask, "answer 1 / (pot - 40)", 0),
        "division by zero 7"
    );
    assert_eq!(
        answer(ask, "while true { answer fold }", 0),
        "it runs on without asking anyone (see `steps N`) 7"
    );
}

fn answers_by_seed(ask: &str, body: &str) -> Vec<String> {
    let mut answers: Vec<_> = (0..24).map(|seed| answer(ask, body, seed)).collect();
    answers.sort();
    answers.dedup();
    answers
}

#[test]
fn a_bot_has_its_own_random_numbers() {
    assert_eq!(
        answers_by_seed("ask 0 number 0..9", "answer random(3)"),
        ["0", "1", "2"]
    );
}

#[test]
fn a_peek_that_the_compiler_cannot_see_gives_a_guess() {
    let peek = "answer hand[Seat(pot - 39)].top!.rank";
    assert_eq!(answers_by_seed("ask 0 number 0..13", peek), ["13", "2"]);
}

#[test]
fn what_peeks_or_acts_is_refused() {
    for (bots, message) in [
        ("bot b { answer trump }", "cannot see this `trump`"),
        ("bot b { answer plan[me.next] }", "cannot see this `plan`"),
        ("bot b { answer plan.sum }", "cannot see this `plan`"),
        ("bot b { answer deck.top!.rank }", "cannot see these faces"),
        (
            "bot b { answer deck.top(2).sum(it.rank) }",
            "cannot see these faces",
        ),
        (
            "bot b { answer hand[1].poker_value }",
            "cannot see these faces",
        ),
        (
            "bot b { answer hand.count(it.rank == 3) }",
            "cannot see these faces",
        ),
        (
            "bot b { for seat in Seat { answer hand[seat].first!.rank } }",
            "cannot see these faces",
        ),
        (
            "bot b { answer known_to(me.next).sum(it.rank) }",
            "cannot see these faces",
        ),
        (
            "fn best(s: Seat) = hand[s].max(it.rank)\nbot b { answer best(me); answer best(me.next) }",
            "gets there from here",
        ),
        ("bot b { pot = 0 }", "changes an entry"),
        ("bot b { deck.shuffle() }", "changes the game"),
        ("bot b { bet() }", "this asks"),
        ("rule r { answer fold }", "this is for a `bot`"),
        (
            "bot b { answer true }",
            "expected cards, a number or an offer",
        ),
        ("bot b { on your_moev { } }", "`your_move`"),
        ("bot random { }", "already names a player"),
        (
            "default bot a { }\ndefault bot b { }",
            "`default bot` is declared twice",
        ),
        ("bot steady { }\nbot search { playouts stedy }", "`steady`"),
        ("bot search { score(seat) = random(3) }", "has to be pure"),
    ] {
        let errors = compile(&source("bet()", bots))
            .map(drop)
            .expect_err(bots)
            .to_string();
        assert!(errors.contains(message), "{bots}\n{errors}");
    }
}

#[test]
fn what_the_seat_knows_is_allowed() {
    for (body, expected) in [
        ("answer plan[me] + hand[me.next].count", "2"),
        ("answer deck.sum(it.rank)", "13"),
        ("answer (all_cards - known_to(me)).sum(it.rank)", "28"),
        ("answer (hand[1] & known_to(me)).sum(it.rank)", "0"),
        ("answer hand.count(it.face_up and it.rank > 1)", "0"),
        (
            "for seat in Seat if seat == me { answer hand[seat].sum(it.rank) }",
            "26",
        ),
    ] {
        assert_eq!(answer("ask 0 number 0..99", body, 0), expected, "{body}");
    }
}

#[test]
fn the_only_seat_is_the_bots_own() {
    let text = "game solo { seats 1 }\nuse playing_cards\nzone hand: hand, per seat
        first rule start { hand[0].add(♠3); ask 0 number 0..9 }
        bot b { answer hand.sum(it.rank) + hand[0].sum(it.rank) }";
    assert_eq!(first_answer(&[Source::new("solo.fuda", text)], "b", 0), "6");
}

#[test]
fn search_finds_the_best_play() {
    let nim = "var left = 10; var seat: Seat = 0
        while left > 0 { left -= ask seat number 1..min(3, left); seat = seat.next }
        finish(winners: seat.next)";
    // Only 2 and 3 can win, and 3 does so twice as often.
    let sealed = "let bids = ask each seat in everyone number 1..4
        finish(winners: Seat(if bids[0] > bids[1] and bids[0] < 4 { 0 } else { 1 }))";
    let subset = "let cards = ask 0 pick 1..4 of hand[0]
        finish(winners: Seat(Int(cards.sum(it.rank) != 8)))";
    let endless = "while true { pot += ask 0 number 0..1_000_000; pot %= 2_000_000; plan[0] += 1 }";
    for (rules, tuning, expected) in [
        (nim, "", "2"),
        (sealed, "", "3"),
        (subset, "", "3♠ 5♦"),
        (endless, "until plan[0]; score(seat) = pot", "1000000"),
        (
            endless,
            "horizon 1; iterations 64; score(seat) { -pot }",
            "0",
        ),
    ] {
        let sources = source(rules, &format!("bot search {{ {tuning} }}"));
        for seed in 0..3 {
            assert_eq!(first_answer(&sources, "search", seed), expected, "{rules}");
        }
    }
}
