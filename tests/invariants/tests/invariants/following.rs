//! Which cards a seat can follow: through hands, shuffles and secret moves, and by their entries.

use std::collections::BTreeSet;

use fuda_core::{
    Answer, Card, Event, Handle, Owner, Place, Record, Seat, Setup, Step, Value, View,
};
use fuda_invariants::{OwnedGame, next_ask, pack, rng, sight, start};

use crate::subjects::rules;

type Game = OwnedGame<'static>;

/// Seat 0 holds ♠2 and ♠3, and all have seen it take ♥K. Then `code` runs, and the game waits.
fn source(code: &str) -> String {
    format!(
        "game following {{ seats 3 }}\nuse decks
        zone deck: deck\nzone hand: hand, per seat\nzone table: row
        var mark: Int per card\nvar chosen: Card?\nvar noted: Cards
        fn wait() {{ ask 2 number 0..1 }}
        fn the(face: Face) = all_cards.first(it == face)!
        first rule start {{
          hand[0].add(♠2); hand[0].add(♠3); table.add(♥K).move_to(hand[0])
          {code}
          wait()
        }}
        text en {{ take(card: Card) \"{{card}}\" }}"
    )
}

fn after(code: &str) -> Game {
    let mut game = start(&Setup::new(rules(&source(code))), 1);
    next_ask(&mut game).unwrap();
    game
}

fn place(game: &Game, zone: &str, seat: Option<Seat>) -> Place {
    let zone = game.rules().find_zone(zone).unwrap();
    seat.map_or(zone.shared(), |seat| zone.of(seat))
}

fn cards(game: &Game, watcher: Seat, zone: &str, seat: Option<Seat>) -> Vec<Card> {
    game.view(watcher).cards(place(game, zone, seat)).collect()
}

fn name(view: View<'_>, face: Option<fuda_core::Face>) -> String {
    let face = face.and_then(|face| view.rules().face(face));
    face.map_or("?".to_owned(), |face| face.key().to_string())
}

/// What seat 1 knows to be in seat 0's hand.
fn somewhere(code: &str) -> Vec<String> {
    let game = after(code);
    let (view, hand) = (game.view(1), place(&game, "hand", Some(0)));
    assert!(view.cards(hand).all(|card| card.remembered == card.face));
    Vec::from_iter(view.somewhere_in(hand).map(|face| name(view, Some(face))))
}

/// Plays on to the next ask, and gives all that a seat is sent on the way.
fn stream(game: &mut Game, watcher: Seat) -> String {
    let mut sent = String::new();
    loop {
        let step = game.advance(u32::MAX).unwrap();
        sent += &format!(
            "{:?} {}",
            game.view(watcher).lapse(),
            sight(game.view(watcher))
        );
        if step != Step::Event {
            return sent;
        }
    }
}

#[test]
fn a_face_is_somewhere_in_a_hand_until_a_card_leaves_unseen() {
    for (code, known) in [
        ("", &["Kh"][..]),
        ("hand[0].shuffle()", &["Kh"]),
        ("hand[0].shuffle(); the(♠2).move_to(table)", &["Kh"]),
        ("the(♠2).move_to(hand[1])", &["Kh"]),
        ("the(♥K).move_to(table)", &[]),
        ("the(♠2).move_to(hand[2])", &[]),
        ("the(♠2).move_to(deck)", &[]),
        ("the(♠2).destroy()", &[]),
        ("the(♠2).set_face(♠9)", &[]),
        // It cannot tell that this is not the king that it saw.
        ("hand[0].add(♥K).move_to(table)", &[]),
    ] {
        assert_eq!(somewhere(code), known, "{code}");
    }
}

#[test]
fn no_third_seat_can_tell_which_card_was_passed() {
    let code = "(ask 0 pick hand[0]).move_to(hand[2]); hand[2].add(♦5); the(♦5).move_to(table)";
    let streams = [0, 1, 2].map(|position| {
        let mut game = after(code);
        let passed = cards(&game, 0, "hand", Some(0))[position].handle;
        game.answer(0, &Answer::Card(passed)).unwrap();
        stream(&mut game, 1)
    });
    assert!(streams.iter().all(|stream| *stream == streams[0]));
}

#[test]
fn a_hand_that_is_shown_does_not_tell_which_card_came_last() {
    let code = "hand[2].add(♦2); hand[2].add(♦3); hand[2].add(♦4)
        for card in ask 2 order hand[2] { card.move_to(hand[0]) }
        hand[0].show(to: Seat(1))";
    let streams = [[0, 1, 2], [2, 0, 1]].map(|order| {
        let mut game = after(code);
        let own = cards(&game, 2, "hand", Some(2));
        let answer = Answer::cards(order.map(|position| own[position].handle));
        game.answer(2, &answer.unwrap()).unwrap();
        stream(&mut game, 1)
    });
    assert_eq!(streams[0], streams[1]);
}

#[test]
fn a_face_that_is_swapped_unseen_is_not_remembered() {
    let game = after("the(♥K).move_to(table); the(♥K).turn_down(); swap_faces(the(♥K), the(♠2))");
    assert_eq!(cards(&game, 1, "table", None)[0].remembered, None);
}

#[test]
fn a_seat_keeps_the_handles_of_its_own_cards() {
    let mut game = after("wait(); hand[0].shuffle(); the(♥K).move_to(table)");
    let handles = |game: &Game| {
        let own = [
            cards(game, 0, "hand", Some(0)),
            cards(game, 0, "table", None),
        ]
        .concat();
        BTreeSet::from_iter(own.iter().map(|card| (card.handle, card.face)))
    };
    let before = handles(&game);
    game.answer(2, &Answer::Number(0)).unwrap();
    next_ask(&mut game).unwrap();
    assert_eq!(handles(&game), before);
}

/// A host that keeps a sprite for each handle, and hears of lapses, always has the view's cards.
#[test]
fn events_tell_of_every_handle_in_a_game_of_hearts() {
    let rules = fuda_core::Rules::load(pack("hearts").leak()).unwrap();
    let mut game = start(Setup::new(&rules).set_option("target", 0).unwrap(), 3);
    let (mut sprites, mut faces, mut rng) = (BTreeSet::new(), Vec::new(), rng(3));
    let (mut passed, mut played) = (BTreeSet::<Handle>::new(), BTreeSet::new());
    loop {
        match game.advance(u32::MAX).unwrap() {
            Step::Ask(seat) => game.answer_randomly(seat, &mut rng).unwrap(),
            Step::Over => break,
            _ => {}
        }
        let view = game.view(0);
        let all = || view.places().flat_map(|place| view.cards(place));
        if let Some(lapse) = view.lapse() {
            assert!(sprites.remove(&lapse.old) && sprites.insert(lapse.new));
        }
        match view.event() {
            Some(Event::Added(card)) => _ = sprites.insert(card.handle),
            Some(Event::Shuffled(_)) => sprites = all().map(|card| card.handle).collect(),
            Some(Event::Moved { card, .. }) if card.face_up => _ = played.insert(card.handle),
            Some(Event::Moved { card, .. }) if matches!(card.place.seat, Some(2 | 3)) => {
                passed.insert(card.handle);
            }
            _ => {}
        }
        assert_eq!(sprites, all().map(|card| card.handle).collect());
        faces.extend(all().filter_map(|card| Some((card.handle, card.remembered?))));
    }
    let faces = BTreeSet::from_iter(faces);
    assert_eq!(
        faces.len(),
        BTreeSet::from_iter(faces.iter().map(|it| it.0)).len()
    );
    assert!(played.len() == 52 && passed.len() > 26 && passed.is_disjoint(&played));
}

#[test]
fn a_pick_from_a_hidden_hand_is_blind_and_its_record_is_not() {
    for (form, answer) in [
        ("pick hand[0]", None),
        (
            "choose { for card in hand[0] { take(card) => card } }",
            Some(2),
        ),
    ] {
        let mut setup = Setup::new(rules(&source(&format!("(ask 1 {form}).move_to(table)"))));
        let mut kings = 0;
        for seed in 0..300 {
            let (mut game, mut text) = (start(&setup, seed), String::new());
            Record::begin(&mut text, setup.set_seed_number(seed), false).unwrap();
            next_ask(&mut game).unwrap();
            // The king went in last.
            let last = Answer::Card(cards(&game, 1, "hand", Some(0))[2].handle);
            let answer = answer.map_or(last, |index| Answer::Choice { index, number: 0 });
            Record::answer(&mut text, &game.prompt(1).unwrap(), &answer).unwrap();
            game.answer(1, &answer).unwrap();
            next_ask(&mut game).unwrap();
            let taken = name(game.view(1), cards(&game, 1, "table", None)[0].face);
            assert!(text.lines().last().unwrap().contains(&taken), "{text}");
            kings += u32::from(taken == "Kh");
            let mut again = start(&setup, seed);
            Record::open(&text).unwrap().replay(&mut again).unwrap();
            assert_eq!(again.hash(), game.hash());
        }
        // A third of 300, within three standard deviations.
        assert!((76..=124).contains(&kings), "{form}: {kings}");
    }
}

/// How many cards seat 1 sees marked, chosen and noted.
fn marks(code: &str) -> [usize; 3] {
    let game = after(&format!(
        "let king = the(♥K); king.mark = 7; chosen = king; noted = [king]; {code}"
    ));
    let (view, entry) = (game.view(1), |key| game.rules().find_entry(key).unwrap());
    let all = view.places().flat_map(|place| view.cards(place));
    let marked = all.filter(|it| view.number(entry("mark"), Owner::Card(it.handle)) > Some(0));
    let count = |key| match view.entry(entry(key), Owner::Global).unwrap().value() {
        Value::Cards(cards) => cards.count(),
        value => usize::from(matches!(value, Value::Card(_))),
    };
    [marked.count(), count("chosen"), count("noted")]
}

#[test]
fn an_entry_marks_no_lost_card_and_shows_again_with_its_face() {
    let mixed = "hand[0].move_to(deck); deck.shuffle()";
    for (code, seen) in [
        (String::new(), [0, 0, 0]),
        ("king.move_to(table)".to_owned(), [1, 1, 1]),
        ("king.move_to(deck)".to_owned(), [0, 0, 0]),
        (
            "hand[0].move_to(table); table.move_to(deck)".to_owned(),
            [1, 1, 1],
        ),
        (mixed.to_owned(), [0, 0, 0]),
        (format!("{mixed}; king.show(to: Seat(2))"), [0, 0, 0]),
        (format!("{mixed}; king.show(to: Seat(1))"), [1, 1, 1]),
        // What is written afterwards is in the open, and uncovers nothing else.
        (
            format!("{mixed}; the(♠2).mark = 1; chosen = the(♠2); noted += the(♠2)"),
            [1, 1, 1],
        ),
    ] {
        assert_eq!(marks(&code), seen, "{code}");
    }
}

#[test]
fn only_those_who_see_a_secret_move_know_where_the_card_went() {
    let code = "deck.add(of_ranks(1..1)); the(♥K).move_to(table)
        the(♥K).move_to(deck, depth: ask 0 number 0..9, seen_by: Seat(0))";
    let streams = [0, 2, 9].map(|depth| {
        let mut game = after(code);
        let before = cards(&game, 0, "deck", None);
        game.answer(0, &Answer::Number(depth)).unwrap();
        let sent = stream(&mut game, 1);
        let mut deck = cards(&game, 0, "deck", None);
        let king = deck.remove(4 - depth.min(4) as usize);
        assert_eq!(
            (name(game.view(0), king.remembered), deck),
            ("Kh".to_owned(), before)
        );
        sent
    });
    assert!(streams.iter().all(|stream| *stream == streams[0]));
}

#[test]
fn the_rules_still_trace_a_card_through_a_hand_until_a_shuffle() {
    after(
        "the(♥K).move_to(deck); assert known_to(1) == [♥K]
        the(♥K).move_to(hand[0]); assert known_to(1) == [♥K]
        hand[0].shuffle(); assert known_to(1).is_empty",
    );
}
