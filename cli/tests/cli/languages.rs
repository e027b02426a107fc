//! The terminal in languages other than English.

use std::fs;

use fuda_core::{Locale, Rules, phrases};

use crate::{fuda, scratch};

const FRENCH: &str = r#"game fr { seats 2 }
use decks
zone hand: hand, per seat
first rule start {
  hand[0].add(♠2); hand[0].add(♠3)
  say plays(0, ask 0 pick hand[0])
  finish()
}
text fr { plays(seat: Seat, card: Card) "{seat} joue {card}." }
"#;

fn words(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|c: char| !c.is_alphabetic());
    words.filter(|word| word.len() > 2).map(str::to_lowercase)
}

#[test]
fn a_french_game_plays_with_no_english() {
    let file = scratch("french.fuda");
    fs::write(&file, FRENCH).unwrap();
    let typed = "aide\nregles\npourquoi 1\nvoir main\nvoir x\ncarte 1\nconseil\nannuler\n9\nx\naucune\ntoutes\n1\n";
    let record = scratch("french.rec");
    let mut out = fuda(&["play", &file, "--record", &record], typed).out;
    out += &fuda(&["play", &file], "abandonner\n").out;
    out += &fuda(&["replay", &record, "--step"], "aide\nsuivant\nretour\n").out;
    for expected in [
        "main de Joueur 1",
        "Choisissez une carte.",
        "Joueur 1 joue 2♠.",
        "Joueur 1 abandonne.",
        "1/1> retour\n\nLa partie commence.",
    ] {
        assert!(out.contains(expected), "{out}");
    }
    let english = phrases::ALL.iter().map(|&it| Locale::default().text(it));
    let english = Vec::from_iter(english.flat_map(words));
    let in_both = ["zone", "table", "page", "options", "modules", "place"];
    for word in words(&out).filter(|word| !in_both.contains(&word.as_str())) {
        assert!(!english.contains(&word), "{word} in {out}");
    }
}

#[test]
fn the_printed_phrases_compile_to_the_same() {
    for tag in phrases::LANGUAGES {
        let (source, pack) = (scratch("phrases.fuda"), scratch("phrases.pack"));
        let block = fuda(&["phrases", "--lang", tag], "").out;
        fs::write(&source, format!("game g\nfirst rule start {{}}\n{block}")).unwrap();
        assert_eq!(fuda(&["build", &source, "-o", &pack], "").status, 0);
        let pack = fs::read(pack).unwrap();
        let rules = Rules::load(&pack).unwrap();
        assert_eq!(rules.phrases().count(), phrases::ALL.len());
        let (own, built_in) = (Locale::choose(&rules, tag), Locale::built_in(tag).unwrap());
        for &phrase in phrases::ALL {
            assert_eq!(own.template(phrase), built_in.template(phrase));
        }
    }
}
