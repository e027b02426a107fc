//! Hidden hands at the general table, and the room that keeping secrets takes.

use fuda_cartridge::{MAX_STATE_BYTES, misfits};
use fuda_compiler::{Source, compile};
use fuda_core::{Rules, Setup};
use fuda_handheld::Language;
use fuda_handheld::storage::{MAX_SNAPSHOT_BYTES, Slot, Storage};

use crate::bench::Bench;
use crate::cartridges::cartridge;

const THIEF: &str = include_str!("../../../../ffi/tests/thief.fuda");

fn started(language: Language, source: &str) -> Bench {
    let bench = Bench::speaking(language).restart_with(&cartridge(source));
    bench.press("A ^^^A A");
    bench
}

/// Cuts the power. The game must come back as it was. Also gives the size of the engine's save.
fn resumed(bench: Bench) -> (Bench, usize) {
    let (before, mut chip) = (bench.picture(), bench.switch_off());
    let storage = Storage::mount(&mut chip);
    let snapshot = storage.load(Slot::ALL[0].game()).unwrap().snapshot;
    let size = u16::from_le_bytes([snapshot[3091], snapshot[3092]]);
    let bench = Bench::switch_on(chip);
    assert!(bench.step(None, 20_000).picture() == before);
    (bench, size.into())
}

#[test]
fn a_back_is_picked_and_the_same_card_comes_after_a_restart() {
    for language in Language::ALL {
        let bench = started(language, THIEF);
        bench.press(">").looks_like("general-backs");
        bench.press("Y vvv").looks_like("general-somewhere");
        bench.press("B A").looks_like("general-taken");
        resumed(bench);
    }
}

#[test]
fn a_snapshot_holds_the_history() {
    let bench = started(Language::English, &THIEF.replace("= 3 }", "= 200 }"));
    let (bench, at_first) = resumed(bench);
    bench.press(&"A".repeat(60));
    let (bench, later) = resumed(bench);
    bench.press(&"A".repeat(60));
    let (_, last) = resumed(bench);
    assert!(
        at_first < later && later < last,
        "{at_first} {later} {last}"
    );
}

#[test]
fn the_largest_state_is_saved_though_its_veils_double_it() {
    let source = THIEF
        .replace("var marks", "var notes: [Int; 4800]\nvar marks")
        .replace(
            "  deck.shuffle()",
            "  deck.shuffle(); for at in 0..<4800 { notes[at] = 999 }",
        );
    let pack = compile(&[Source::new("thief.fuda", &source)]).unwrap().pack;
    let rules = Rules::load(&pack).unwrap();
    misfits(&rules, |misfit| panic!("{misfit}"));
    let setup = Setup::new(&rules);
    let plain = 4 * (setup.least_memory_words() - setup.tracking_words());
    assert!(plain > MAX_STATE_BYTES - 1024, "{plain}");

    let bench = started(Language::English, &source.replace("= 3 }", "= 200 }"));
    bench.press(&"A".repeat(60));
    assert!(resumed(bench).1 > MAX_SNAPSHOT_BYTES);
}
