//! Installing, replacing and deleting cartridges.

use fuda_cartridge::Cartridge;
use fuda_cartridge::map::SLOTS;
use fuda_compiler::{Source, compile};
use fuda_core::Rules;
use fuda_handheld::Language;
use fuda_handheld::storage::{Slot, Storage};

use crate::bench::Bench;

pub const BAZAAR: &str = include_str!("../games/bazaar.fuda");

pub fn cartridge(source: &str) -> Vec<u8> {
    let pack = compile(&[Source::new("bazaar.fuda", source)]).unwrap().pack;
    Cartridge::of(&Rules::load(&pack).unwrap())
        .uf2()
        .unwrap()
        .flatten()
        .collect()
}

fn named(name: &str) -> Vec<u8> {
    cartridge(
        &BAZAAR
            .replace("game bazaar", &format!("game {name}"))
            .replace("\"Bazaar\"", &format!("\"{name}\"")),
    )
}

#[test]
fn four_coexist_with_their_saves_and_one_can_be_replaced_or_deleted() {
    let mut bench = Bench::speaking(Language::English);
    let mut pictures = Vec::new();
    for name in ["North", "East", "South", "West"] {
        bench = bench.restart_with(&named(name));
        // Each stops at a different point, with a different ware.
        bench
            .press("A ^^^A A")
            .press(["A", ">A", ">>>AX", "<AXA"][pictures.len()]);
        pictures.push(bench.picture());
    }
    // The same file again takes no second slot, and keeps the save.
    bench = bench.restart_with(&named("North"));
    bench.press("A ^^A vA vAA").looks_like("cartridges");
    bench = bench.restart_with(&named("Up"));
    bench.press("A");
    for (ups, expected) in [(6, 0), (4, 2), (3, 3)] {
        bench = bench.restart_with(&[]);
        assert!(
            bench.press(&"^".repeat(ups)).press("AA").picture() == pictures[expected],
            "{expected}"
        );
        bench.press("B^A");
    }
    bench
        .restart_with(&named("Down"))
        .looks_like("cartridges-full");
}

#[test]
fn a_new_version_ends_a_game_in_progress_only_if_the_player_says_so() {
    let newer = cartridge(&BAZAAR.replace("\"Bazaar\"", "\"Bazaar II\""));
    // The installed version's title, and whether it has a save.
    let found = |bench: Bench| {
        let mut chip = bench.switch_off();
        let storage = Storage::mount(&mut chip);
        let title = storage.cartridge(Slot::ALL[0]).unwrap().unwrap().english;
        let found = (title.to_owned(), storage.has_save(Slot::ALL[0].game()));
        (found, chip)
    };
    for language in Language::ALL {
        let mut bench = Bench::speaking(language).restart_with(&cartridge(BAZAAR));
        bench.press("A ^^^A A A");
        bench = bench.restart_with(&[]);
        let table = bench.step(None, 1000).picture();
        bench = bench.restart_with(&newer);
        bench.looks_like("new-version");
        // Tapping through, going back and thinking better of it all lead back into the game.
        for buttons in ["AA", "BB", "AvAB"] {
            assert!(bench.press(buttons).picture() == table, "{buttons}");
            bench = bench.restart_with(&[]);
        }
        let (kept, mut chip) = found(bench);
        assert_eq!(kept, ("Bazaar".into(), true));

        let insisting = Bench::switch_on(chip.clone());
        insisting
            .press("AvA")
            .looks_like("new-version-now")
            .press("A");
        assert_eq!(found(insisting).0, ("Bazaar II".into(), false));
        // Once the game is over, the next start needs no answer.
        Storage::mount(&mut chip)
            .discard(Slot::ALL[0].game())
            .unwrap();
        assert_eq!(found(Bench::switch_on(chip)).0, ("Bazaar II".into(), false));
    }
}

#[test]
fn a_damaged_cartridge_is_reported() {
    for language in Language::ALL {
        let mut file = cartridge(BAZAAR);
        file[512 + 100] ^= 1;
        let bench = Bench::speaking(language).restart_with(&file);
        bench
            .looks_like("cartridge-damaged")
            .press("A")
            .looks_like("menu");
        let mut chip = bench.restart_with(&cartridge(BAZAAR)).switch_off();
        chip.bytes[SLOTS.start + 400] ^= 1;
        Bench::switch_on(chip)
            .press("^^^")
            .looks_like("menu-damaged");
    }
}
