//! The general table, on a cartridge that asks every kind of question.

use fuda_handheld::Language;
use fuda_handheld::input::Button;
use fuda_handheld::storage::{GameId, Storage};

use crate::bench::Bench;
use crate::cartridges::{BAZAAR, cartridge};

/// At the cartridge's front page.
fn bazaar(language: Language) -> Bench {
    let bench = Bench::speaking(language).restart_with(&cartridge(BAZAAR));
    bench.press("A ^^^A");
    bench
}

#[test]
fn every_kind_of_prompt_can_be_answered() {
    for language in Language::ALL {
        let bench = bazaar(language);
        bench.press("A >>A").looks_like("general-refused");
        bench
            .press("Y")
            .looks_like("general-entries")
            .press("v")
            .looks_like("general-look")
            .press("B");
        bench.press("<A A>v A").looks_like("general-grid");
        bench.press("X ^^<^^^").looks_like("general-number");
        bench.press("A >>>A <A").looks_like("general-order");
        bench.press("X A").looks_like("general-play");
        bench.press(">>AX").looks_like("general-not-a-play");
        bench.press("B <<A >A X").looks_like("general-ways");
        bench.press("A ^").looks_like("general-long-list");
        // 20 coins, less 3 for the pepper, plus a bid of 32, a sale of 6 and a tip of 300.
        bench.press("A").looks_like("general-results");
    }
}

#[test]
fn the_device_is_passed_before_each_private_view_also_after_a_restart() {
    for language in Language::ALL {
        let bench = bazaar(language);
        bench.press("vA ^> B^A A  A X A X XAA A").looks_like("pass");
        let bench = bench.restart_with(&[]);
        bench
            .looks_like("pass")
            .press("A")
            .looks_like("since-your-turn");
        let in_private = bench.press("AA").picture();
        let bench = bench.restart_with(&[]);
        bench.looks_like("pass").press("AA");
        assert!(bench.picture() == in_private);
    }
}

#[test]
fn a_crowded_table_drops_nothing_unannounced() {
    for language in Language::ALL {
        let file = cartridge(include_str!("../games/crowded.fuda"));
        let bench = Bench::speaking(language).restart_with(&file);
        bench
            .press("A ^^^A vA ^> B^A AA v")
            .looks_like("general-long-choice");
        // The message is shown to the one who caused it before the device is passed.
        bench
            .step(Some(Button::A), 100)
            .looks_like("general-crowded");
    }
}

#[test]
fn a_long_row_scrolls() {
    bazaar(Language::English)
        .press("vAv <<< B^A <<<")
        .looks_like("general-scrolled");
}

#[test]
fn a_fault_names_its_rule_card_and_returns_to_the_menu() {
    for language in Language::ALL {
        bazaar(language)
            .press("vAvv> B^A A")
            .looks_like("fault")
            .press("A")
            .looks_like("menu-with-cartridge");
    }
}

#[test]
fn daifugo_has_its_modules_switched_and_ordered_and_is_played() {
    for language in Language::ALL {
        let bench = Bench::speaking(language);
        bench.press("vvvA vA").looks_like("daifugo-options");
        let modules = bench
            .press("vA > ^^A")
            .looks_like("daifugo-modules")
            .press("BB vA B ^A vA")
            .picture();
        let bench = bench.restart_with(&[]);
        assert!(bench.press("vvvA vA vA").picture() == modules);
        // What is on the table depends on the bots, so this looks at the save and not the screen.
        bench.press("BB ^A XA XA");
        let mut chip = bench.switch_off();
        let storage = Storage::mount(&mut chip);
        let save = storage.load(GameId::built_in(3).unwrap()).unwrap();
        assert!(save.answers.filter(|answer| answer[0] == 0).count() > 0);
    }
}

/// At the front page of a game for two whose first rule card is `body`.
fn two_seats(body: &str) -> Bench {
    let source = format!(
        r#"game duo {{ seats 2 }}; text en {{ pass "pass" }}; first rule start {{ {body} }}"#
    );
    let bench = Bench::speaking(Language::English).restart_with(&cartridge(&source));
    bench.press("A ^^^A");
    bench
}

/// From the front page: makes the second seat a person's, and starts.
const START_SHARED: &str = "vA ^> B^A";

#[test]
fn a_person_who_can_only_pass_is_passed_for_unless_the_device_is_shared() {
    let window = "for seat in Seat { ask seat discreetly choose { pass => {} } }";
    let pictures = |buttons| {
        [window, ""].map(|first| {
            let bench = two_seats(&format!("{first}\nask 0 number 1..9"));
            bench.press(buttons).picture()
        })
    };
    let [with, without] = pictures("A");
    assert!(with == without);
    let [with, without] = pictures(&format!("{START_SHARED} A"));
    assert!(with != without);
}

#[test]
fn the_next_person_sees_nothing_of_an_unannounced_answer() {
    let screens = |secret: &str| {
        let bench = two_seats("let code = ask 0 number 1..9; ask 1 number 1..9");
        bench.press(START_SHARED).press("A");
        [secret, "A", "A", "Y"].map(|buttons| bench.press(buttons).picture())
    };
    let (one, other) = (screens(""), screens("^^"));
    assert!(one[0] != other[0] && one[1..] == other[1..]);
}

/// The first screen of a game for one, and the first page of its closer look.
fn first_screens(declarations: &str) -> [crate::picture::Picture; 2] {
    let source = format!(
        r#"game solo {{ seats 1 }}; text en {{ pass "pass" }}
        {declarations}
        first rule start {{ ask 0 choose {{ pass => {{}} }} }}"#
    );
    let bench = Bench::speaking(Language::English).restart_with(&cartridge(&source));
    ["A ^^^A A", "Y"].map(|buttons| bench.press(buttons).picture())
}

#[test]
fn an_empty_zone_is_shown_and_a_module_that_is_off_is_not() {
    let tax = r#"var due: Int = 3; zone chest: pile; text en { due "Due" }"#;
    let bare = first_screens("");
    assert!(first_screens(&format!("module tax {{ {tax} }}")) == bare);
    for shown in [tax, "zone chest: pile"].map(first_screens) {
        assert!(shown[0] != bare[0] && shown[1] != bare[1]);
    }
}

#[test]
fn a_long_list_follows_the_hand_wherever_it_is_entered() {
    // The hand is sorted against the order in which the rules offer its cards.
    let source = r#"game solo { seats 1 }
        attribute order: Int = 0
        card tile: 1..60 { order = 0 - it.number }
        zone hand: hand, per seat, sorted by order
        text en { play(card: Card) "play {card}"; played(n: Int) "{n}" }
        first rule start {
          hand[0].add(tile)
          ask 0 choose { for card in hand[0] { play(card) => say played(card.number) } }
          ask 0 number 1..2
        }"#;
    let ending = |source: &str, buttons: &str| {
        let bench = Bench::speaking(Language::English).restart_with(&cartridge(source));
        bench
            .press("A ^^^A A")
            .press(buttons)
            .press("A YX")
            .picture()
    };
    for (buttons, tile) in [("", 60), ("^", 1), (">>>v", 29), ("^<<<^", 32)] {
        let expected = source.replace("played(card.number)", &format!("played({tile})"));
        assert!(ending(source, buttons) == ending(&expected, ""), "{tile}");
    }
    assert!(ending(source, "") != ending(source, "v"));
}
