//! Messages and the engine's phrases, as readers of each language get them.

use fuda_compiler::{Source, compile};
use fuda_core::phrases::{refusal, terminal, value};
use fuda_core::{Event, Game, Locale, Rules, Setup, Step};

fn pack(body: &str, texts: &str) -> Vec<u8> {
    let source = format!(
        "game words {{ seats 2 }}\nzone hand: hand, per seat\nfirst rule start {{ {body}; finish() }}\n{texts}"
    );
    compile(&[Source::new("words.fuda", &source)]).unwrap().pack
}

/// All that the game says to a reader of `tag`.
fn said(pack: &[u8], tag: &str, names: &[&str]) -> Vec<String> {
    let rules = Rules::load(pack).unwrap();
    let setup = Setup::new(&rules);
    let mut game = Game::new(&setup, vec![0; setup.memory_words()]).unwrap();
    let (locale, mut lines) = (Locale::choose(&rules, tag).with_names(&names), Vec::new());
    while game.advance(u32::MAX).unwrap() != Step::Over {
        if let Some(Event::Said(text)) = game.view(0).event() {
            lines.push(text.display(locale).to_string());
        }
    }
    lines
}

#[test]
fn a_message_counts_as_its_language_does() {
    let pack = pack(
        "for n in [0, 1, 2, 5, 21] { say has(n) }",
        r#"text en { has(n: Int) "{n} {n|card|cards}" }
           text fr { has "{n} {n|carte|cartes}" }
           text ru { has "{n} {n|карта|карты|карт}" }
           text hi { game "खेल" }
           text en { game "Words" }"#,
    );
    let all = |tag| said(&pack, tag, &[]).join(", ");
    assert_eq!(all("en"), "0 cards, 1 card, 2 cards, 5 cards, 21 cards");
    assert_eq!(all("fr"), "0 carte, 1 carte, 2 cartes, 5 cartes, 21 cartes");
    assert_eq!(all("ru"), "0 карт, 1 карта, 2 карты, 5 карт, 21 карта");
    // Hindi's 0 is singular, but these words are the English.
    assert_eq!(all("hi"), all("en"));
}

#[test]
fn false_is_not_a_count_of_none() {
    let pack = pack(
        "say is(true); say is(false)",
        r#"text fr { is(it: Bool) "{it|vrai|faux}" }"#,
    );
    assert_eq!(said(&pack, "fr", &[]), ["vrai", "faux"]);
}

#[test]
fn seats_go_by_the_hosts_names_or_the_packs_words() {
    let pack = pack(
        "say looks(0, hand[1])",
        r#"text en { looks(seat: Seat, at: Zone) "{seat} looks at {at}." }
           text fr { looks "{seat} regarde la {at}." }
           text de {
             looks "{seat} sieht {at} an."; @zone.hand "Hand"
             @value.seat "Spieler {number}"; @value.place "die {zone} von {seat}"
           }"#,
    );
    let line = |tag, names| said(&pack, tag, names).concat();
    assert_eq!(line("en", &[]), "Player 1 looks at Player 2's hand.");
    assert_eq!(line("en", &["Ann", "Bo"]), "Ann looks at Bo's hand.");
    assert_eq!(line("fr", &["", "Bo"]), "Joueur 1 regarde la main de Bo.");
    assert_eq!(
        line("de_AT", &["Ann"]),
        "Ann sieht die Hand von Spieler 2 an."
    );
    assert_eq!(line("ja", &[]), line("en", &[]));
}

#[test]
fn a_reader_gets_the_nearest_language() {
    let goodbye = |texts, tag| {
        let pack = pack("hand[0].shuffle()", texts);
        let rules = Rules::load(&pack).unwrap();
        Locale::choose(&rules, tag)
            .text(terminal::GOODBYE)
            .to_owned()
    };
    let english = r#"text en { @terminal.goodbye "Bye." }"#;
    assert_eq!(goodbye(english, "C"), "Bye.");
    assert_eq!(goodbye(english, "fr_BE@euro"), "Au revoir.");
    for tag in ["", "en_US.UTF-8", "ja", "de"] {
        assert_eq!(goodbye(r#"text fr { game "Jeu" }"#, tag), "Au revoir.");
        assert_eq!(
            goodbye(r#"text de { @terminal.goodbye "Tschüss." }"#, tag),
            "Tschüss."
        );
    }
    let regions = r#"text fr { game "Jeu" }; text fr-CA { @terminal.goodbye "Bonjour." }"#;
    assert_eq!(goodbye(regions, "FR_ca.UTF-8"), "Bonjour.");
    assert_eq!(goodbye(regions, "fr_FR"), "Au revoir.");
}

#[test]
fn a_packs_phrase_counts_as_its_language_does() {
    let pack = pack(
        "hand[0].shuffle()",
        r#"text pl { @refusal.exact_count "Wybierz {count} {count|kartę|karty|kart}." }"#,
    );
    let rules = Rules::load(&pack).unwrap();
    let locale = Locale::choose(&rules, "pl");
    let words = [1, 22, 12].map(|count| locale.display(refusal::exact_count(count)).to_string());
    assert_eq!(
        words,
        ["Wybierz 1 kartę.", "Wybierz 22 karty.", "Wybierz 12 kart."]
    );
    assert_eq!(locale.template(value::YES), ("yes", "en"));
}
