//! What seats learn and forget, in small games made for the purpose.

use fuda_core::{Answer, Event, FaultKind, Language, Record, Setup, Step, ZoneId};
use fuda_invariants::{OwnedGame, next_ask, rng, sight, start};

use crate::subjects::rules;

const SEALED: &str = "game sealed { seats 3 }\nvar bid: Int per seat\n\
                      first rule start { bid = ask each seat in everyone number 0..999; finish(score: bid) }";

fn sealed(first_bid: i32) -> OwnedGame<'static> {
    let mut game = start(&Setup::new(rules(SEALED)), 1);
    next_ask(&mut game).unwrap();
    game.answer(0, &Answer::Number(first_bid)).unwrap();
    game
}

#[test]
fn no_sealed_answer_shows_until_all_are_in() {
    let mut game = sealed(5);
    assert_eq!(sight(game.view(1)), sight(sealed(900).view(1)));
    assert_eq!(
        (game.advance(9), game.view(2).waiting()),
        (Ok(Step::Ask(1)), 0b110)
    );
    assert!(game.answer(0, &Answer::Number(6)).is_err());
    game.answer(2, &Answer::Number(7)).unwrap();
    game.answer(1, &Answer::Number(6)).unwrap();
    next_ask(&mut game).unwrap();
    assert_eq!(game.outcome().unwrap().scores, [5, 6, 7]);
}

#[test]
fn a_redeal_keeps_ones_own_sealed_answer_and_guesses_the_others() {
    let first_bid_after = |bid, seat| {
        let mut game = sealed(bid);
        game.redeal(seat, &mut rng(1)).unwrap();
        assert_eq!(game.play_randomly(&mut rng(2), 9), Ok(2));
        game.outcome().unwrap().scores[0]
    };
    assert_eq!((first_bid_after(5, 0), first_bid_after(900, 0)), (5, 900));
    assert_eq!(first_bid_after(5, 1), first_bid_after(900, 1));
}

const PEEK: &str = r#"
game peek { seats 2 }
use decks
zone deck: deck
first rule start {
  deck.add_playing_cards(); deck.shuffle()
  let _ = ask 0 number 1..2
  let _ = ask 0 number 1..2
  let card = deck.top!
  card.show(to: 0); say saw(card); card.move_to(deck, bottom: true)
  let _ = ask 0 number 1..2
  deck.shuffle()
}
text en { saw(card: Card) "{card}" }
"#;

/// A game whose top card is the king of hearts, with its record so far.
fn peek() -> (OwnedGame<'static>, String) {
    let (mut setup, mut text) = (Setup::new(rules(PEEK)), String::new());
    setup.set_seed_number(0);
    setup
        .stack_card(ZoneId(0).shared(), setup.rules().find_face("Kh").unwrap())
        .unwrap();
    Record::begin(&mut text, &setup, true).unwrap();
    (start(&setup, 0), text)
}

fn answer(game: &mut OwnedGame<'_>, text: &mut String) {
    next_ask(game).unwrap();
    Record::answer(text, &game.prompt(0).unwrap(), &Answer::Number(1)).unwrap();
    game.answer(0, &Answer::Number(1)).unwrap();
}

#[test]
fn a_seat_follows_a_card_that_it_was_shown_until_a_shuffle() {
    let (mut game, mut text) = peek();
    answer(&mut game, &mut text);
    answer(&mut game, &mut text);
    let mut said = Vec::new();
    while game.advance(99) == Ok(Step::Event) {
        for seat in [0, 1] {
            if let Some(Event::Said(text)) = game.view(seat).event() {
                said.push(text.display(Language(0)).to_string());
            }
        }
    }
    assert_eq!(said, ["K♥", "??"]);
    let bottom = |seat| game.view(seat).cards(ZoneId(0)).next().unwrap();
    let (own, other) = (bottom(0), bottom(1));
    assert_eq!(
        (own.face, own.remembered, other.remembered),
        (None, game.rules().find_face("Kh"), None)
    );

    answer(&mut game, &mut text);
    next_ask(&mut game).unwrap();
    assert_eq!(game.view(0).card(own.handle), None);
    assert!(
        game.view(0)
            .cards(ZoneId(0))
            .all(|card| card.remembered.is_none())
    );
}

#[test]
fn with_hidden_cards_an_undo_is_marked_whether_or_not_one_was_shown() {
    for answers in [1, 2] {
        let (mut game, mut text) = peek();
        (0..answers).for_each(|_| answer(&mut game, &mut text));
        next_ask(&mut game).unwrap();
        let record = Record::open(&text).unwrap();
        assert_eq!(record.undo(&mut game, 0b10), Ok(None));
        assert!(record.undo(&mut game, 0b01).unwrap().unwrap().revealed);
    }
}

#[test]
fn a_refusal_says_nothing_of_a_card_that_the_seat_does_not_know() {
    let refusals = |form: &str| {
        let source = format!(
            "game nosy {{ seats 2 }}\nuse playing_cards\nzone hand: hand, per seat
            first rule start {{ hand[0].add(♠2); hand[0].add(♠9); hand[1].add(♥7); ask 0 {form} }}
            text en {{ too_low(rank: Int) \"{{rank}}\"; wrong \"\"; lay(cards: Cards) \"\" }}"
        );
        let mut game = start(&Setup::new(rules(&source)), 1);
        next_ask(&mut game).unwrap();
        [0, 1].map(|seat| {
            let card = game.view(0).cards(ZoneId(0).of(seat)).next().unwrap();
            let refusal = game.answer(0, &Answer::Card(card.handle)).unwrap_err();
            let text = refusal.text(game.view(0));
            text.map_or("", |text| text.key()).to_owned()
        })
    };
    for form in [
        "pick hand[0].top(1) else too_low(it.rank)",
        "play { lay(hand[0]) => {} } else too_low(it.sum(it.rank))",
    ] {
        assert_eq!(refusals(form), ["too_low", ""], "{form}");
    }
    assert_eq!(refusals("pick hand[0].top(1) else wrong"), ["wrong"; 2]);
}

/// A bought card is shuffled into a deck, from which one card is drawn. Nothing mixes `other`.
const BUILDER: &str = r#"
game builder { seats 1 }
zone supply: pile
zone deck: deck
zone drawn: deck
zone other: deck
card "Copper" {}
card "Gold" {}
card "Curse" {}
first rule start {
  deck.add("Copper")
  other.add("Curse")
  supply.add("Gold").move_to(deck)
  deck.shuffle()
  deck.top!.move_to(drawn)
  push look
}
rule look {
  let _ = ask 0 number 1..2
  assert other.top! == "Curse" and (deck.top! == "Gold") == (deck.top!.home == supply)
  finish(score: [Int(drawn.top! == "Gold")])
}
"#;

#[test]
fn a_redeal_forgets_where_shuffled_cards_were_made() {
    let drew_gold = |seed, guess: Option<u64>| {
        let mut game = start(&Setup::new(rules(BUILDER)), seed);
        next_ask(&mut game).unwrap();
        guess.inspect(|&guess| game.redeal(0, &mut rng(guess)).unwrap());
        game.play_randomly(&mut rng(0), 9).unwrap();
        game.outcome().unwrap().scores[0]
    };
    let with_each = [0, 1].map(|gold| (0..20).find(|&seed| drew_gold(seed, None) == gold));
    let guesses = with_each
        .map(|seed| Vec::from_iter((0..100).map(|guess| drew_gold(seed.unwrap(), Some(guess)))));
    assert_eq!(guesses[0], guesses[1]);
    // Three standard deviations of 100 tosses.
    assert!((35..=65).contains(&guesses[0].iter().sum::<i32>()));
}

#[test]
fn only_a_game_that_asks_can_be_redealt() {
    let mut game = start(&Setup::new(rules(BUILDER)), 1);
    let redeal = |game: &mut OwnedGame<'_>| {
        let before = game.words().to_vec();
        let result = game.redeal(0, &mut rng(1)).map_err(|fault| fault.kind());
        (result, game.words() == before)
    };
    next_ask(&mut game).unwrap();
    assert_eq!(redeal(&mut game), (Ok(()), false));
    game.answer(0, &Answer::Number(1)).unwrap();
    assert_eq!(redeal(&mut game), (Err(FaultKind::NotAllowed), true));
    next_ask(&mut game).unwrap();
    assert_eq!(redeal(&mut game), (Ok(()), true));
}
