//! Seeds, names and cards, as people type them.

use fuda_lab::suggest::{fold, nearest};
use fuda_lab::{Seed, card_text};

#[test]
fn a_number_and_its_digits_are_one_seed() {
    let digits = format!("0201{}", "0".repeat(60));
    assert_eq!("258".parse::<Seed>().unwrap().0[..3], [2, 1, 0]);
    assert_eq!(digits.parse::<Seed>(), "258".parse());
    for text in ["258", &"1f".repeat(32)] {
        assert_eq!(text.parse::<Seed>().unwrap().to_string(), text);
    }
}

#[test]
fn other_text_is_refused() {
    for text in ["", "-1", "ff", "18446744073709551616"] {
        assert!(text.parse::<Seed>().is_err(), "{text}");
    }
}

#[test]
fn folding_ignores_how_a_name_was_typed() {
    assert_eq!(fold(" Ｓｋｙ’s\u{a0} BLADE"), "sky's blade");
}

#[test]
fn only_close_names_are_suggested() {
    let names = ["holdem", "solo-holdem", "daifugo", "Lightning Bolt"];
    assert_eq!(nearest("holdme", names), Some("holdem"));
    assert_eq!(nearest("bolt", names), Some("Lightning Bolt"));
    assert_eq!(nearest("chess", names), None);
}

#[test]
fn cards_are_read_as_people_type_them() {
    let keys = |text| {
        let cards = card_text::parse(text).unwrap().into_iter();
        String::from_iter(cards.map(|card| card_text::key(card.unwrap())))
    };
    for hand in [
        "AsKsQsJsTs",
        "as ks qs js 10s",
        "A♠, K♠, Q♤, J♠️, 10♠",
        "♠A♠K♠Q♠J♠10",
        "ＡＳ　ＫＳ　ＱＳ　ＪＳ　１０Ｓ",
    ] {
        assert_eq!(keys(hand), "AsKsQsJsTs", "{hand}");
    }
    assert_eq!(keys("JkJKAsKsJs"), "JkJkAsKsJs");
}

#[test]
fn a_card_is_spelt_as_games_do() {
    assert!(crate::HOLDEM.faces().count() > 52);
    for face in crate::HOLDEM.faces() {
        let key = face.playing_card.map(card_text::key);
        assert_eq!(key, Some(face.key().to_string()));
    }
}
