//! A damaged pack or save is refused, or faults; it never panics or hangs.

use fuda_core::rand_core::RngCore;
use fuda_core::{Checkpoint, Game, Record, RecordError, Rules, Save, Setup};
use fuda_invariants::{exercise, next_ask, reseal, rng, start};

use crate::subjects::{IN_RUST, setups};

fn damaged(bytes: &[u8], rng: &mut impl RngCore) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..=rng.next_u32() % 2 {
        let at = 18 + rng.next_u32() as usize % (bytes.len() - 18);
        let random = rng.next_u32() as u8;
        bytes[at] = [
            random,
            0,
            255,
            bytes[at].wrapping_add(1),
            bytes[at] ^ 1 << (random % 8),
        ][rng.next_u32() as usize % 5];
    }
    reseal(&mut bytes);
    bytes
}

/// Fewer rounds for a larger game, which takes longer to check.
fn rounds(bytes: &[u8]) -> usize {
    (200_000 / bytes.len()).clamp(4, 150)
}

#[test]
fn damaged_packs_never_panic() {
    let (mut rng, mut refused, mut played) = (rng(1), 0, 0);
    for setup in setups() {
        for _ in 0..rounds(setup.rules().bytes()) {
            let bytes = damaged(setup.rules().bytes(), &mut rng);
            let Ok(rules) = Rules::load(&bytes) else {
                refused += 1;
                continue;
            };
            let mut setup = Setup::new(&rules);
            setup.set_seed_number(0);
            if let Ok(mut game) = Game::new(&setup, vec![0; setup.memory_words().min(1 << 18)]) {
                exercise(&mut game, 150);
                played += 1;
            }
        }
    }
    assert!(
        refused > 20 && played > 20,
        "{refused} refused, {played} played"
    );
}

#[test]
fn damaged_saves_never_panic() {
    let (mut rng, mut refused, mut played) = (rng(2), 0, 0);
    for setup in setups() {
        let mut game = start(&setup, 1);
        next_ask(&mut game).unwrap();
        let bytes = game
            .save(&mut vec![0; game.save_size(false)], false)
            .unwrap()
            .to_vec();
        for _ in 0..rounds(&bytes) / 2 {
            let bytes = damaged(&bytes, &mut rng);
            match Save::open(&bytes)
                .and_then(|save| Game::restore(setup.rules(), &save, vec![0; save.memory_words()]))
            {
                Ok(mut game) => {
                    exercise(&mut game, 40);
                    played += 1;
                }
                Err(_) => refused += 1,
            }
        }
    }
    assert!(
        refused > 10 && played > 10,
        "{refused} refused, {played} played"
    );
}

#[test]
fn every_cut_and_every_changed_byte_is_caught() {
    let game = start(&Setup::new(*IN_RUST), 1);
    let (pack, save) = (
        IN_RUST.bytes(),
        game.save(&mut vec![0; game.save_size(true)], true)
            .unwrap()
            .to_vec(),
    );
    assert_eq!(Save::open(&save).unwrap().pack(), Some(pack));
    let changed = |bytes: &[u8], at: usize, by: u8| {
        [&bytes[..at], &[bytes[at] ^ by], &bytes[at + 1..]].concat()
    };
    for at in 0..pack.len() {
        assert!(
            Rules::load(&pack[..at]).is_err() && Rules::load(&changed(pack, at, 1)).is_err(),
            "{at}"
        );
    }
    for at in 0..save.len() {
        assert!(
            Save::open(&save[..at]).is_err() && Save::open(&changed(&save, at, 1)).is_err(),
            "{at}"
        );
    }
}

#[test]
fn a_newer_file_is_called_so_whatever_follows_its_version() {
    for tail in [&b""[..], &[0xA5; 100]] {
        let file = |magic: &[u8]| [magic, &[2, 1], tail].concat();
        let record = format!(
            "fuda record 258
{}",
            "?".repeat(tail.len())
        );
        let errors = [
            (
                "pack",
                Rules::load(&file(b"fudapack")).unwrap_err().to_string(),
            ),
            (
                "save",
                Save::open(&file(b"fudasave")).unwrap_err().to_string(),
            ),
            (
                "checkpoint",
                Checkpoint::open(&file(b"fudakept"))
                    .unwrap_err()
                    .to_string(),
            ),
            ("record", Record::open(&record).unwrap_err().to_string()),
        ];
        for (kind, error) in errors {
            assert_eq!(
                error,
                format!("the {kind} is from a newer version of fuda (format 258)")
            );
        }
    }
}

#[test]
fn a_records_pack_is_not_cut_to_fit_a_short_buffer() {
    let record = Record::open(
        "fuda record 1
pack 0102
pack 03
",
    )
    .unwrap();
    assert_eq!(record.read_pack(&mut [0; 2]), Err(RecordError::NoRoom(3)));
    let mut pack = [0; 3];
    record.read_pack(&mut pack).unwrap();
    assert_eq!(pack, [1, 2, 3]);
}
