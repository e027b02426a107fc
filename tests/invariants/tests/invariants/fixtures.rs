//! Files that earlier releases wrote still open and play. See `tests/fixtures/README.md`.

use std::fs;
use std::path::Path;

use fuda_core::{Game, Record, Rules, Save};

/// The line of a fixture's record at which its save was made.
const SAVED: &str = "# saved here\n";

fn check(path: &Path) -> Result<(), Box<dyn std::error::Error>> {
    let (pack, text) = (
        fs::read(path)?,
        fs::read_to_string(path.with_extension("record"))?,
    );
    let rules = Rules::load(&pack)?;
    let is_first_release = path.parent().is_some_and(|folder| folder.ends_with("0.1"));
    assert_eq!(rules.version() == 1, is_first_release);
    // With no pack of its own, as a host may keep it.
    let lines = text.lines().filter(|line| !line.starts_with("pack "));
    let text = String::from_iter(lines.flat_map(|line| [line, "\n"]));
    let record = Record::open(&text)?;
    let setup = record.setup(&rules)?;
    let mut whole = Game::new(&setup, vec![0; setup.memory_words()])?;
    record.replay(&mut whole)?;
    assert!(
        whole.outcome().is_some()
            && text
                .lines()
                .last()
                .is_some_and(|line| line.starts_with("hash "))
    );

    let bytes = fs::read(path.with_extension("save"))?;
    let save = Save::open(&bytes)?;
    let mut resumed = Game::restore(&rules, &save, vec![0; save.memory_words()])?;
    assert!(resumed.outcome().is_none());
    let (_, rest) = text
        .split_once(SAVED)
        .ok_or("the record does not say where it was saved")?;
    Record::open(&format!("fuda record 1\n{rest}"))?.replay(&mut resumed)?;
    assert_eq!(resumed.hash(), whole.hash());
    Ok(())
}

#[test]
fn every_released_pack_save_and_record_plays_to_the_same_end() {
    let releases = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../fixtures")).unwrap();
    let files = releases
        .flat_map(|release| fs::read_dir(release.unwrap().path()))
        .flatten();
    let packs: Vec<_> = files
        .map(|file| file.unwrap().path())
        .filter(|path| path.extension() == Some("pack".as_ref()))
        .collect();
    assert!(packs.len() >= 9);
    for path in packs {
        check(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    }
}

/// A host may keep records with no pack, and compile its game again with each release.
#[test]
fn a_first_release_record_plays_under_its_game_compiled_today_and_is_recorded_again() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../fixtures/0.1/holdem.record");
    let (text, pack) = (
        fs::read_to_string(path).unwrap(),
        fuda_invariants::pack("holdem"),
    );
    let rules = Rules::load(&pack).unwrap();
    let replay = |text: &str| {
        let record = Record::open(text).unwrap();
        let setup = record.setup(&rules).unwrap();
        let mut game = Game::new(&setup, vec![0; setup.memory_words()]).unwrap();
        record.replay(&mut game).map(|()| game).ok()
    };
    let (record, mut again) = (Record::open(&text).unwrap(), String::new());
    Record::begin(&mut again, &record.setup(&rules).unwrap(), false).unwrap();
    record.copy_answers(&mut again).unwrap();
    Record::end(&mut again, &replay(&text).unwrap()).unwrap();
    assert!(replay(&again).is_some());
    assert!(replay(&again.replace("fixed order\n", "")).is_none());
}
