//! Messages carry what `fuda-shown` decides, so that a client decides nothing.

use fuda_core::{Locale, phrases};
use fuda_session::protocol::{Drawing, Message};

use crate::{compiled, hear, seating, start};

const GAME: &str = r#"game g { seats 2 }
    use playing_cards
    enum Colour { red, blue }
    attribute colour: Colour = red
    card gem: 0..1 { colour = Colour(it.number) }
    zone hand: hand, per seat, sorted by rank
    zone bare: row
    var pot: Int; var doubled: Bool
    module tax { var due: Int; zone chest: pile; text en { due "Due" } }
    text en { pot "Pot"; doubled "Doubled"; Colour.red "red"; colour "Colour"
      play(card: Card) "play {card}" "Or `go`." }
    text fr { Colour.red "rouge"; play "jouer {card}" }
    first rule start {
      hand[0].add(♠9); hand[0].add(♠2); hand[1].add(gem)
      ask 0 choose { for card in hand[0] { play(card) => {} } }
    }"#;

#[test]
fn an_ask_says_what_to_show_and_in_what_order() {
    let messages = hear(&mut start(compiled(GAME), 1, seating("human,human")), 0);
    let Some(Message::Ask { view, prompt, .. }) = messages.last() else {
        panic!("{messages:?}");
    };
    let places = Vec::from_iter(view.shown().map(|it| (it.name.as_str(), it.drawing)));
    let expected = [
        ("Player 2's hand", Drawing::Count),
        ("bare", Drawing::Empty),
        ("Player 1's hand", Drawing::Spread),
    ];
    assert_eq!(places, expected);
    let facts = view.facts.iter().filter(|fact| fact.shown);
    assert_eq!(Vec::from_iter(facts.map(|fact| &fact.key)), ["pot"]);
    let listed = Vec::from_iter(prompt.listed().map(|it| (it.index, it.text.text.as_str())));
    assert_eq!(listed, [(1, "play 2♠"), (0, "play 9♠")]);
    assert_eq!(prompt.choices()[0].aliases, ["jouer 9♠", "go"]);
}

#[test]
fn the_catalog_names_a_family_and_words_the_engines_phrases() {
    let mut session = start(compiled(GAME), 1, seating("human,human"));
    let french = Locale::choose(session.game().rules(), "fr");
    session.watch(None, french).unwrap();
    let Some(Message::Start { catalog, .. }) = session.poll(None) else {
        panic!("a stream begins with `start`");
    };
    let gem = catalog.faces.iter().find(|it| it.label.key == "gem:0");
    let label = &gem.unwrap().label;
    assert_eq!((&*label.name, &*label.aliases[0]), ("rouge", "red"));
    // French counts nothing as singular.
    assert_eq!(catalog.say(phrases::news::cards(0)), "0 carte");
}
