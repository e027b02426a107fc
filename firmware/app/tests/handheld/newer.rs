//! What later firmware or a later command has made is called so, and is left as it is.

use fuda_cartridge::map::BANKS;
use fuda_cartridge::{Cartridge, checksum};
use fuda_handheld::Language;
use fuda_handheld::storage::Storage;

use crate::bench::Bench;
use crate::cartridges::{BAZAAR, cartridge};
use crate::flash::Chip;

/// Flash with one bank of this version, for this owner, whose snapshot is `contents`.
fn chip_with_bank(version: u8, owner: u32, contents: &[u8]) -> Chip {
    let magic = u32::from_le_bytes([b'f', b'd', b'b', version]);
    let (length, sum) = (contents.len() as u32, checksum(&[contents]));
    let words = [magic, owner, 0, u32::MAX, 0, 0, length, sum].map(u32::to_le_bytes);
    let header = words.as_flattened();
    let bank = [header, &checksum(&[header]).to_le_bytes(), contents].concat();
    let mut chip = Chip::new();
    chip.bytes[BANKS.start..][..bank.len()].copy_from_slice(&bank);
    chip
}

#[test]
fn newer_saved_data_stays_until_the_player_erases_it() {
    const PROFILE: u32 = 8;
    for chip in [
        chip_with_bank(2, 0, b"a save"),
        chip_with_bank(1, PROFILE, &[2; 9]),
    ] {
        let bench = Bench::switch_on(chip.clone());
        bench.looks_like("newer-data").press("AAAAAABB");
        let kept = bench.switch_off();
        assert!(kept.bytes == chip.bytes);

        let bench = Bench::switch_on(kept);
        bench.press("A vA A").looks_like("welcome");
        assert!(!Storage::mount(&mut bench.switch_off()).is_newer());
    }
}

#[test]
fn a_version_that_a_power_cut_has_changed_is_not_newer() {
    let mut chip = chip_with_bank(1, 0, b"a save");
    chip.bytes[BANKS.start + 3] |= 0x22;
    assert!(!Storage::mount(&mut chip).is_newer());
}

#[test]
fn a_newer_cartridge_and_a_newer_pack_are_called_so() {
    let mut file = cartridge(BAZAAR);
    // The header's version, in the payload of the first block.
    file[32 + 8] = 2;
    let bench = Bench::speaking(Language::English).restart_with(&file);
    bench.looks_like("newer-cartridge").press("A");

    let later = Cartridge {
        name: "later",
        english: "Later",
        japanese: "",
        pack: b"fudapack\xff\x00",
    };
    let file: Vec<u8> = later.uf2().unwrap().flatten().collect();
    bench
        .restart_with(&file)
        .press("A ^^^A")
        .looks_like("newer-pack");
}
