//! The log that events carry.

use fuda_session::protocol::{Message, Request};

use crate::{COUNTING, compiled, hear, list, seating, start};

fn log(messages: &[Message]) -> Vec<&str> {
    let news = messages.iter().filter_map(|message| match message {
        Message::Event { event, .. } => event.news.as_deref(),
        _ => None,
    });
    news.collect()
}

/// What Ann is told of a game with Bo whose only rule card is `body`.
#[track_caller]
fn assert_told(body: &str, expected: &[&str]) {
    let source = format!(
        r#"game g {{ seats 2 }}
        use playing_cards
        zone deck: deck; zone row: row; zone grid: grid, face down
        zone hand: hand, per seat; zone field: row, per seat
        text en {{
          plays(seat: Seat, card: Card) "{{seat}} plays {{card}}."
          swaps(one: Card, other: Card) "{{one}} changes places with {{other}}."
          to_share "Pass this on."
        }}
        first rule start {{ {body} }}"#
    );
    let mut options = seating("human,human");
    options.names = list("Ann,Bo");
    let messages = hear(&mut start(compiled(&source), 1, options), 0);
    assert_eq!(log(&messages), expected);
}

#[test]
fn a_move_is_told_unless_the_game_tells_it() {
    assert_told(
        "let told = hand[1].add(♠3); let untold = hand[1].add(♥4)
        told.move_to(row); say plays(1, told); untold.move_to(field[1]); say to_share",
        &["Bo plays 3♠.", "Bo's hand → field: 4♥"],
    );
}

#[test]
fn cards_that_go_the_same_way_share_a_line() {
    assert_told(
        "for face in [♠2, ♠3, ♠4, ♠5] { deck.add(face) }
        for _ in 1..2 { for seat in Seat { deck.top!.move_to(hand[seat]) } }",
        &["deck → Ann's hand: 5♠ 3♠", "deck → Bo's hand: 2 cards"],
    );
}

#[test]
fn the_deal_after_a_shuffle_is_left_to_the_table() {
    assert_told(
        "deck.add(♠2, 4); deck.shuffle(); deck.move_to(hand[0])",
        &[],
    );
}

#[test]
fn a_card_is_news_only_if_it_turns() {
    assert_told(
        "let open = row.add(♠2); open.turn_up(); say swaps(row.add(♠5), row.add(♠6))
        grid.add(♠3); grid.add(♠4).turn_up(); open.turn_down(); open.destroy()",
        &[
            "5♠ changes places with 6♠.",
            "Turned up in grid: 2) 4♠",
            "Turned down in row: 2♠",
            "Removed from row: 2♠",
        ],
    );
}

#[test]
fn a_message_says_where_its_hidden_cards_lie() {
    assert_told(
        "grid.add(♠2, 3); say swaps(grid.at(0)!, grid.at(2)!); say plays(1, hand[1].add(♠3))",
        &[
            "?? (grid #1) changes places with ?? (grid #3).",
            "Bo plays ??.",
        ],
    );
}

#[test]
fn a_resignation_is_news() {
    let mut session = start(compiled(COUNTING), 1, seating("human,human"));
    hear(&mut session, 0);
    session.request(Some(1), Request::Resign).unwrap();
    assert_eq!(log(&hear(&mut session, 0)), ["Player 2 resigns."]);
}
