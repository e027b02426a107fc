//! A game may use any name that it is not told is taken, and the library works as before.

use std::collections::BTreeSet;

use fuda_compiler::{Source, compile, disassemble};
use fuda_core::Rules;

use crate::{assert_refused, game, pass};

const RESERVED: &str =
    "and ask break continue else false fn for if in let match none not or return true var while";

/// Every keyword but those.
const KEYWORDS: &str = "action adjust after allow answer any as assert asked attribute best bot by can capacity
    card cards cause chain checkpoint choose chooses color computed const cost default discreetly down each edition effect
    enum excludes expect explain face fail fault first forbid from game given handles hook host inline intercept internal
    may module must native needs number of offer offered on option order orders over overriding owner per pick
    picks play plays private pure push query record redeal refuse refused rule ruleset run said say saying
    scores seat seats secret setup speed stack start step steps style target test text then to up use when where
    winners with zone";

#[test]
fn only_the_reserved_words_cannot_be_names() {
    assert!(include_str!("../../../docs/language.md").contains(&format!("`{RESERVED}`")));
    for word in RESERVED.split(' ') {
        assert_refused(&game(&format!("var {word}: Int")), "expected a name");
    }
    let entries = KEYWORDS
        .split_whitespace()
        .filter(|word| !["start", "seats"].contains(word))
        .map(|word| {
            format!(
                "var {word}: Int
             fn set_{word}_to_3() {{ {word} = 1; {word} += {word} + 1 }}
             test \"{word}\" {{ given set_{word}_to_3(); expect {word} == 3 }}\n"
            )
        });
    let entries: Vec<_> = entries.collect();
    assert_eq!(pass(&game(&entries.concat())), entries.len());
}

#[test]
fn a_name_cannot_be_both_a_value_and_a_call_with_no_brackets() {
    for declarations in [
        "fn rank(card: Card) = 14",
        "fn rank(face: Face, bonus: Int = 0) = 14",
        "module m { fn rank(card: Card) = 14 }",
        "var rank: Int per card",
        "var seats: Int",
        "zone all_cards: pile",
        "option everyone: Bool = false",
        "var next: Seat per seat",
        "var position: Int per card",
        "attribute is_joker: Bool",
        "fn n() = 1",
        "var wins: Int per seat\nfn wins(seat: Seat) = 1",
        "record Play { size: Int }\nfn size(play: Play) = 1",
    ] {
        let text = format!("use playing_cards\n{declarations}");
        assert_refused(&game(&text), "declared twice");
    }
    assert_refused(&game("fn number(card: Card) = 1"), "built-in attribute");
}

#[test]
fn a_value_may_have_the_name_of_a_function_that_needs_more() {
    let text = "use playing_cards
        var count: Int = 2
        var next: Seat = 0
        fn rank(cards: Cards) = 20
        fn rank(face: Face, bonus: Int) = face.rank + bonus
        test \"t\" { expect count + everyone.count + ♠5.rank(1) + all_cards.rank == 29 and next.next == next }";
    assert_eq!(pass(&game(text)), 1);
}

#[test]
fn the_librarys_own_names_are_neither_seen_nor_declared() {
    for declaration in [
        "var _v: Int",
        "fn _f() {}",
        "enum E { _e }",
        "text en { _m \"\" }",
        "module _m {}",
    ] {
        assert_refused(&game(declaration), "kept for the standard library");
    }
    let chains = "use chains\nenum Cause { a }";
    assert_refused(
        &game(&format!("{chains}\nconst C = _ROWS")),
        "there is no `_ROWS`",
    );
    assert_refused(&game("rule r { _finish(none) }"), "there is no `_finish`");
    assert_refused(&game("var v: _Cause"), "there is no type `_Cause`");
    assert_refused(
        &game("native fn chain_end(time: Int)"),
        "only the standard library",
    );
}

#[test]
fn a_game_may_reuse_the_name_of_an_internal_function() {
    let duel = |rest: &str| {
        let game =
            "game g { seats 2; cards 128 }\nuse duel_rules\nfirst rule start { start_duel([]) }";
        [Source::new("g.fuda", format!("{game}\n{rest}"))]
    };
    assert_refused(
        &duel("rule r { resolve_chain() }"),
        "there is no `resolve_chain`",
    );
    // The library's `ready` is a step, whose needs an effect would take on.
    compile(&duel("fn ready() {}\ncard c { effect spell { ready() } }")).unwrap();
    assert_refused(&game("internal fn f() {}"), "only the standard library");
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let code = text
        .lines()
        .map(|line| line.split(['#', '"']).next().unwrap());
    code.flat_map(|line| line.split(|c: char| !c.is_ascii_alphanumeric() && c != '_'))
        .filter(|word| word.starts_with(|c: char| c.is_ascii_alphabetic()))
}

fn listing(pack: &[u8]) -> String {
    disassemble(&Rules::load(pack).unwrap())
}

/// Declares each word of the library's source in this way, unless that is refused as declared twice.
fn assert_unmoved_by(base: &str, declaration: &str) {
    let library = fuda_std::LIBRARIES.iter().flat_map(|library| library.files);
    let mut names: BTreeSet<_> = library.flat_map(|(_, text)| words(text)).collect();
    names.retain(|name| {
        !words(base)
            .chain(RESERVED.split(' '))
            .any(|own| own == *name)
    });
    let base = Source::new("base.fuda", base);
    let expected = listing(&compile(std::slice::from_ref(&base)).unwrap().pack);
    let all = names.len();
    let pack = loop {
        let files = names
            .iter()
            .map(|name| Source::new(*name, declaration.replace('#', name)));
        match compile(&Vec::from_iter([base.clone()].into_iter().chain(files))) {
            Ok(compiled) => break compiled.pack,
            Err(errors) => {
                let is_taken = |message: &str| {
                    message.ends_with("declared twice") || message.contains("is a built-in")
                };
                let before = names.len();
                for error in errors.iter().filter(|error| is_taken(&error.message)) {
                    names.remove(error.file.as_str());
                }
                assert!(names.len() < before, "{declaration}\n{errors}");
            }
        }
    };
    assert!(names.len() > all * 3 / 4, "{declaration}");
    assert!(listing(&pack) == expected, "{declaration}");
}

#[test]
fn no_name_of_a_games_changes_what_the_library_does() {
    let duel = "game g { seats 2; cards 128 }\nuse duel_cards_2004\nuse duel_cards_blade
        first rule start { start_duel([]) }";
    let cards =
        "game g\nuse decks\nuse melds\nuse poker\nzone z: deck\ntext en { shown(t: Text) \"{t}\" }
        first rule start {
          z.add_playing_cards(); z.draw(random(1..3), z)
          var w = z.melds(MeldSearch())
          while w.advance() { say shown(poker_hand(z.poker_value)) }
        }";
    for base in [duel, cards] {
        for declaration in [
            "const # = true",
            "fn #(a: Int = 0, b: Int = 0) = true",
            "fn #(card: Card) = 1",
            "enum Of_# { # }",
            "attribute #: Bool",
        ] {
            assert_unmoved_by(base, declaration);
        }
    }
}

#[test]
fn a_module_or_a_message_may_have_the_name_of_a_function() {
    let own =
        "module everyone { fn from() = 1 }\nmodule links {}\ntext en { poker_hand \"A hand\" }";
    let uses = "use chains\nuse poker\nenum Cause { a }\nrule r { n = all_cards.first!.unmoved.count + links.count }";
    compile(&game(&format!("{own}\n{uses}"))).unwrap();
}

#[test]
fn a_cards_own_text_does_not_choose_the_fallback_language() {
    let source = "card \"Wolf\" { text ja \"狼\" }\ntext en { n \"N\" }\ntext ja { n \"数\" }";
    let pack = compile(&game(source)).unwrap().pack;
    let rules = fuda_core::Rules::load(&pack).unwrap();
    assert_eq!(Vec::from_iter(rules.languages()), ["en", "ja"]);
}
