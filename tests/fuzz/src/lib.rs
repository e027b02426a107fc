//! A fuzz target for each parser. `run` drives them with `cargo fuzz`; `cargo test` gives each its
//! seeds and every input in `findings/TARGET/`.

mod engine;
mod rooms;
mod texts;

/// A parser, and what is then done with its result. It passes by not panicking.
pub struct Target {
    /// Its name.
    pub name: &'static str,
    /// Tries an input, and returns whether the parser accepted it.
    pub accepts: fn(&[u8]) -> bool,
    /// Inputs to start from, all of which it accepts.
    pub seeds: fn() -> Vec<Vec<u8>>,
}

/// Every target.
pub const TARGETS: &[Target] = &[
    engine::SOURCE,
    engine::PACK,
    engine::SAVE,
    engine::RECORD,
    engine::CHECKPOINT,
    engine::CARTRIDGE,
    engine::JSON,
    rooms::ROOM,
    texts::DECK_LIST,
    texts::ODDS,
    texts::CARD_TEXT,
    texts::HAND_HISTORY,
];

fn bytes(texts: &[&str]) -> Vec<Vec<u8>> {
    texts.iter().map(|&text| text.into()).collect()
}

#[test]
fn every_target_accepts_its_seeds_and_survives_its_findings() {
    for target in TARGETS {
        let seeds = (target.seeds)();
        assert!(!seeds.is_empty(), "{}", target.name);
        for (index, seed) in seeds.iter().enumerate() {
            assert!(
                (target.accepts)(seed),
                "{} refuses its seed {index}",
                target.name
            );
        }
        let folder = format!("{}/findings/{}", env!("CARGO_MANIFEST_DIR"), target.name);
        for file in std::fs::read_dir(folder).into_iter().flatten() {
            (target.accepts)(&std::fs::read(file.unwrap().path()).unwrap());
        }
    }
}
