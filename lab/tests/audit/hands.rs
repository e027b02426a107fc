//! The order in which a hand's cards came shows only where a rule names a card by its position.

use fuda_core::{Rules, Setup};
use fuda_lab::audit::Engine;

use crate::{assert_no_leak, audited, setup_of, told_of_order};

/// Seat 0 has just been given a card in secret. `body` is the source's first line.
fn told(body: &str) -> Vec<String> {
    let setup = setup_of(&format!(
        "rule test {{ let held = hand[0].cards; {body} }}
        game g {{ seats 3; cards 16 }}
        use decks
        zone deck: deck\nzone hand: hand, per seat\nzone pile: pile\nzone row: row, face down
        var last: Face?\nvar noted: List<Face, 9>
        first rule start {{
          deck.add(of_ranks(1..4)); deck.shuffle()
          for seat in Seat {{ deck.draw(4, to: hand[seat]) }}
          (ask 1 pick hand[1]).move_to(hand[0])
          run test
          row.turn_up()
          ask 2 number 1..2
        }}
        fn faces(cards: Cards) -> List<Face, 9> {{
          var list: List<Face, 9>
          for card in cards {{ list.add(card.face) }}
          list
        }}
        fn name(card: Card) {{ offer of(card.face) }}
        text en {{ of(face: Face) \"{{face}}\"; all(faces: List<Face, 9>) \"{{faces}}\"; take(card: Card) \"{{card}}\" }}"
    ));
    let report = audited(&setup, Some(6), &Engine);
    assert_eq!(report.faults, 0, "{body}");
    assert_no_leak(&report, body);
    for (lesson, finding) in &report.lessons {
        let is_of_order = finding.secrets.contains(&fuda_lab::audit::Secret::Order);
        assert!(!(is_of_order && lesson.is_ordinary(finding)), "{body}");
    }
    told_of_order(&report)
}

#[test]
fn the_engines_own_order_tells_nothing() {
    for body in [
        "held.move_to(pile)",
        "held.move_to(row)",
        "held.move_to(deck, bottom: true); deck.draw(16, to: pile)",
        "held.move_to(hand[2])",
        "held.turn_up()",
        "held.show(to: Seat(2))",
        "held.show(to: Seat(2)); held.destroy()",
        "hand[0].draw(to: hand[2])",
        "hand[0].draw(3, to: pile)",
        "(ask 0 pick 3 of held).move_to(row)",
        "for card in held { say of(card.face) }",
        "for card in held { card.turn_up(); if card.rank > 3 { break } }",
        "for card in hand { noted.add(card.face); if noted.is_full { break } }",
        "for card in held { last = card.face }",
        "say all(faces(held))",
        "ask 2 saying all(faces(held)) number 1..2",
        "held.show(to: Seat(2)); ask 2 choose { for card in held { take(card) => card.move_to(pile) } }",
        "(ask 0 pick held).show(to: Seat(2)); ask 2 choose { for card in held { take(card) => {} } }",
        "ask 2 choose { for card in held { name(card) }; offered of(face) => {} }",
        "(ask 2 pick held).move_to(pile)",
        "held.random_item!.move_to(pile)",
    ] {
        assert_eq!(told(body), [""; 0], "{body}");
    }
}

#[test]
fn a_line_that_goes_by_position_is_listed() {
    for body in [
        "hand[0].top!.move_to(pile)",
        "hand[0].at(1)!.show(to: Seat(2))",
        "held.first!.move_to(hand[2])",
        "held.take(2).move_to(pile)",
        "say of(hand[0].bottom!.face)",
        "let card = hand[0].top!; ask 0 pick held; card.turn_up()",
        "for at in 0..<held.count { hand[0].at(at)!.turn_up() }",
    ] {
        let told = told(body);
        assert!(
            told.iter().any(|it| it.starts_with("test.fuda:1:")),
            "{body}: {told:?}"
        );
    }
}

/// Its packs keep their order, so that their records keep their hashes.
#[test]
fn the_first_release_showed_it() {
    let pack = include_bytes!("../../../tests/fixtures/0.1/daifugo.pack");
    let rules = Box::leak(Box::new(Rules::load(pack).unwrap()));
    let told = told_of_order(&audited(&Setup::new(rules), Some(1), &Engine));
    assert!(
        told.iter().any(|it| it.contains("moves from hand")),
        "{told:?}"
    );
}
