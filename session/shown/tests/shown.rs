//! Each decision, on a small game that is stopped at its first ask.

use std::ops::ControlFlow;

use fuda_compiler::{Source, compile};
use fuda_core::{Game, Language, Owner, Place, Rules, Setup, Step, View};
use fuda_shown::{Drawing, News, OfferOrder};

const ENGLISH: Language = Language(0);

fn new_game(source: &str, modules: &str) -> Game<'static, Vec<u32>> {
    let compiled = compile(&[Source::new("test.fuda", source)]);
    let pack = compiled.unwrap_or_else(|errors| panic!("{errors}")).pack;
    let mut setup = Setup::new(Box::leak(Box::new(Rules::load(pack.leak()).unwrap())));
    for module in setup.rules().modules() {
        setup.switch_module(module.id, module.label.key() == modules);
    }
    Game::new(&setup, vec![0; setup.memory_words()]).unwrap()
}

fn asking(source: &str, modules: &str) -> Game<'static, Vec<u32>> {
    let mut game = new_game(source, modules);
    while !matches!(game.advance(10_000).unwrap(), Step::Ask(_)) {}
    game
}

fn name(view: View<'_>, place: Place) -> String {
    let seat = place.seat.map(|seat| seat.to_string()).unwrap_or_default();
    view.rules()
        .zone(place.zone)
        .unwrap()
        .label
        .key()
        .to_owned()
        + &seat
}

const TAXED: &str = r#"game g { seats 1 }
    var pot: Int; var unlabelled: Int = 1; var off: Bool; var on: Bool = true
    text en { pot "Pot"; off "Off"; on "On" }
    module tax { var due: Int = 3; zone chest: pile; text en { due "Due" } }
    zone row: row
    first rule start { ask 0 number 1..2 }"#;

#[test]
fn a_module_is_shown_only_while_it_is_on() {
    for (module, entries, places) in [
        ("", "pot on", "row"),
        ("tax", "pot on tax.due", "tax.chest row"),
    ] {
        let game = asking(TAXED, module);
        let view = game.view(0);
        let keys = fuda_shown::entries(view, Owner::Global).map(|it| it.0.label.key());
        assert_eq!(Vec::from_iter(keys).join(" "), entries);
        let mut names = Vec::from_iter(fuda_shown::places(view).map(|it| name(view, it)));
        names.sort_by(|one, other| other.cmp(one));
        assert_eq!(names.join(" "), places);
    }
}

#[test]
fn places_go_from_far_to_near() {
    let source = "game g { seats 3 }
        zone hand: hand, per seat; zone field: row, per seat; zone deck: deck
        first rule start { ask 0 number 1..2 }";
    let game = asking(source, "");
    let order = |view| Vec::from_iter(fuda_shown::places(view).map(|it| name(view, it))).join(" ");
    let from_second_seat = "field2 hand2 field0 hand0 deck field1 hand1";
    assert_eq!(order(game.view(1)), from_second_seat);
    let from_aside = "field0 hand0 field1 hand1 field2 hand2 deck";
    assert_eq!(order(game.spectator_view()), from_aside);
}

#[test]
fn a_place_is_drawn_by_what_there_is_to_see() {
    let source = "game g { seats 3 }
        card c {}
        zone hand: hand, per seat; zone deck: deck; zone pile: pile; zone grid: grid, face down
        zone few: row, face down; zone many: row, face down; zone bare: row
        first rule start {
          for seat in Seat { hand[seat].add(c, 2) }
          deck.add(c, 2); pile.add(c, 2); grid.add(c, 2); few.add(c, 7); many.add(c, 8)
          let _ = ask 0 pick hand[1]
        }";
    let game = asking(source, "");
    let view = game.view(0);
    let drawn = fuda_shown::places(view).map(|it| fuda_shown::drawing(view, it));
    use Drawing::{Count, Empty, Grid, Spread, Top};
    let expected = [
        Spread, Count, Count, Top, Grid, Spread, Count, Empty, Spread,
    ];
    assert_eq!(Vec::from_iter(drawn), expected);
}

#[test]
fn a_family_with_no_name_is_called_by_its_attributes() {
    let source = r#"game g { seats 1 }
        enum Colour { red, blue }
        attribute colour: Colour = red
        attribute level: Int = 0
        card firework: 0..9 { colour = Colour(it.number / 5); level = it.number % 5 + 1 }
        card tile: 1..4 { colour = Colour(it.number % 2) }
        card ox: 1..3 { level = it.number % 2 }
        card token: 1..2
        card gem: 1..2 { level = it.number; text en "Gem" }
        text en { colour "Colour"; level "Level" }
        first rule start { ask 0 number 1..2 }"#;
    let game = asking(source, "");
    let view = game.view(0);
    for (key, expected) in [
        ("firework:3", "red 4"),
        ("firework:8", "blue 4"),
        ("tile:3", "blue (3)"),
        ("ox:3", "3 (Level 1)"),
        ("token:2", "2"),
        ("gem:2", "Gem 2"),
    ] {
        let face = view.rules().find_face(key).unwrap();
        let name = fuda_shown::face_name(view, face, ENGLISH);
        assert_eq!(name.to_string(), expected);
    }
}

#[test]
fn hidden_cards_are_told_apart_by_where_they_lie() {
    let source = "game g { seats 2 }
        card c {}
        zone row: row, face down; zone lone: deck; zone hand: hand, per seat
        first rule start {
          row.add(c, 2); lone.add(c); hand[0].add(c); hand[1].add(c, 2)
          ask 0 number 1..2
        }";
    let game = asking(source, "");
    let told = |view: View<'_>| {
        let cards = view.places().flat_map(|place| view.cards(place));
        let known = cards.filter_map(|card| fuda_shown::whereabouts(view, card));
        let words = known.map(|it| format!("{}#{}", name(view, it.place), it.number.unwrap_or(0)));
        Vec::from_iter(words).join(" ")
    };
    assert_eq!(told(game.view(0)), "row#1 row#2 lone#0 hand1#0 hand1#0");
    assert_eq!(told(game.view(1)), "row#1 row#2 lone#0");
}

#[test]
fn offers_follow_the_hand_and_the_rest_stay_in_place() {
    let source = r#"game g { seats 1 }
        use playing_cards
        zone hand: hand, per seat, sorted by rank
        text en { wait "wait"; pass "pass"; play(cards: Cards) "{cards}"; burn(card: Card) "burn {card}" }
        first rule start {
          let nine = hand[0].add(♠9); let two = hand[0].add(♠2); let five = hand[0].add(♠5)
          ask 0 choose {
            wait => {}
            play([nine, five]) => {}
            play([two, nine]) => {}
            for card in hand[0] { play([card]) => {} }
            pass => {}
            burn(five) => {}
            burn(two) => {}
          }
        }"#;
    let game = asking(source, "");
    let (mut order, mut listed) = (OfferOrder::new(game.view(0)), Vec::new());
    let visited = game.prompt(0).unwrap().choices(|choice| {
        let text = choice.text.display(ENGLISH).to_string();
        listed.push((order.rank(&choice), text));
        ControlFlow::Continue(())
    });
    visited.unwrap();
    listed.sort();
    assert_eq!(
        Vec::from_iter(listed.into_iter().map(|it| it.1)).join(", "),
        "wait, 2♠, 5♠, 9♠, 2♠ 9♠, 5♠ 9♠, pass, burn 2♠, burn 5♠"
    );
}

#[test]
fn only_some_events_are_news() {
    let source = r#"game g { seats 2 }
        card c {}
        zone row: row; zone grid: grid
        text en { hello "Hello." }
        first rule start {
          let card = row.add(c); row.shuffle()
          say hello
          card.turn_down(); card.show(to: 1); card.show(to: 0); card.turn_up()
          card.move_to(row); card.move_to(grid); card.turn_down(); card.destroy()
        }"#;
    let (mut game, mut told) = (new_game(source, ""), Vec::new());
    while game.advance(10_000).unwrap() != Step::Over {
        told.extend(fuda_shown::news(game.view(0)).map(|news| match news {
            News::Said(_) => "said",
            News::Moved(..) => "moved",
            News::TurnedUp(_) => "up",
            News::TurnedDown(_) => "down",
            News::Shown(_) => "shown",
            News::Removed(_) => "removed",
        }));
    }
    assert_eq!(told, ["said", "down", "shown", "up", "moved", "removed"]);
}
