//! The targets that end in a game, which is then played. Checksums are mended first, so that the
//! fuzzer reaches the verifier and the machine.

use std::sync::LazyLock;

use fuda_cartridge::Cartridge;
use fuda_compiler::{Source, compile};
use fuda_core::{Checkpoint, Game, Locale, Record, Rules, Save, Setup, Step, limits};
use fuda_invariants::{OwnedGame, compiled, exercise, next_ask, pack, reseal, rng, start};
use fuda_session::{Options, Session};

use crate::{Target, bytes};

const SAMPLER: &str = include_str!("../../invariants/tests/invariants/sampler.fuda");
const STEPS: usize = 60;

/// The sampler, then every bundled game.
static GAMES: LazyLock<Vec<Rules<'_>>> = LazyLock::new(|| {
    let packs = [compiled(SAMPLER)]
        .into_iter()
        .chain(fuda_games::ALL.iter().map(|game| pack(game.name)));
    packs
        .map(|pack| Rules::load(pack.leak()).expect("the compiler verified it"))
        .collect()
});

fn memory(words: usize) -> Vec<u32> {
    vec![0; words.min(limits::STATE_BYTES / 4)]
}

fn resealed(bytes: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    reseal(&mut bytes);
    bytes
}

fn played<E>(game: Result<OwnedGame<'_>, E>) -> bool {
    game.map(|mut game| exercise(&mut game, STEPS)).is_ok()
}

fn play_pack(pack: &[u8]) -> bool {
    Rules::load(pack).is_ok_and(|rules| {
        std::hint::black_box(fuda_compiler::disassemble(&rules));
        let mut setup = Setup::new(&rules);
        setup.set_seed_number(0);
        played(Game::new(&setup, memory(setup.memory_words())))
    })
}

/// A game after `decisions` random answers, with its record.
fn under_way<'r>(rules: &'r Rules<'r>, decisions: usize) -> (OwnedGame<'r>, String) {
    let (mut setup, mut text, mut rng) = (Setup::new(rules), String::new(), rng(1));
    setup.set_seed_number(0);
    let mut game = start(&setup, 0);
    Record::begin(&mut text, &setup, false).expect("a string has room");
    for _ in 0..decisions {
        let Ok(Some(seat)) = next_ask(&mut game) else {
            break;
        };
        let prompt = game.prompt(seat).expect("it is asked");
        let answer = prompt.sample(&mut rng).expect("no fault");
        Record::answer(&mut text, &prompt, &answer).expect("it is legal");
        game.answer(seat, &answer).expect("it is legal");
    }
    (game, text)
}

pub const SOURCE: Target = Target {
    name: "source",
    accepts: |data| match compile(&[Source::new("fuzz.fuda", String::from_utf8_lossy(data))]) {
        Ok(compiled) => play_pack(&compiled.pack),
        Err(errors) => errors.to_string().is_empty(),
    },
    seeds: || {
        let short = fuda_games::ALL
            .iter()
            .map(|game| game.files.iter().map(|&(_, text)| text).collect::<String>());
        let sources = short
            .filter(|text| text.len() < 9000)
            .chain([SAMPLER.into()]);
        sources.map(String::into_bytes).collect()
    },
};

pub const PACK: Target = Target {
    name: "pack",
    accepts: |data| play_pack(&resealed(data)),
    seeds: || GAMES.iter().map(|rules| rules.bytes().to_vec()).collect(),
};

pub const SAVE: Target = Target {
    name: "save",
    accepts: |data| {
        Save::open(&resealed(data)).is_ok_and(|save| {
            GAMES.iter().any(|rules| {
                rules.hash() == save.pack_hash()
                    && played(Game::restore(rules, &save, memory(save.memory_words())))
            })
        })
    },
    seeds: || {
        let save = |game: OwnedGame<'_>| {
            game.save(&mut vec![0; game.save_size(false)], false)
                .expect("it has room")
                .to_vec()
        };
        GAMES
            .iter()
            .flat_map(|rules| [1, 9].map(|decisions| save(under_way(rules, decisions).0)))
            .collect()
    },
};

pub const RECORD: Target = Target {
    name: "record",
    accepts: |data| {
        let text = String::from_utf8_lossy(data);
        let Ok(record) = Record::open(&text) else {
            return false;
        };
        let _ = (
            record.read_pack(&mut vec![0; record.pack_size()]),
            record.pack_hash(),
            record.decisions(),
        );
        GAMES
            .iter()
            .filter_map(|rules| record.setup(rules).ok())
            .any(|setup| {
                Game::new(&setup, memory(setup.memory_words())).is_ok_and(|mut game| {
                    record.replay(&mut game).is_ok() && record.undo(&mut game, 1).is_ok()
                })
            })
    },
    seeds: || {
        GAMES
            .iter()
            .map(|rules| under_way(rules, 14).1.into_bytes())
            .collect()
    },
};

static CAMPAIGN: LazyLock<Rules<'_>> = LazyLock::new(|| {
    Rules::load(compiled(include_str!("campaign.fuda")).leak()).expect("the compiler verified it")
});

pub const CHECKPOINT: Target = Target {
    name: "checkpoint",
    accepts: |data| {
        Checkpoint::open(&resealed(data)).is_ok_and(|checkpoint| {
            checkpoint.setup(&CAMPAIGN).is_ok_and(|setup| {
                played(Game::import(
                    &setup,
                    &checkpoint,
                    memory(setup.memory_words()),
                    &mut |_| {},
                ))
            })
        })
    },
    seeds: || {
        let (mut game, mut buffer) = (start(&Setup::new(&CAMPAIGN), 1), vec![0; 8000]);
        while game.export(&mut buffer).is_err() {
            assert_eq!(game.advance(1000), Ok(Step::Event));
        }
        vec![
            game.export(&mut buffer)
                .expect("it is at its checkpoint")
                .to_vec(),
        ]
    },
};

pub const CARTRIDGE: Target = Target {
    name: "cartridge",
    accepts: |data| {
        std::hint::black_box(Cartridge::name_in(data));
        let mut region = data.to_vec();
        if let Some((header, rest)) = region.split_first_chunk_mut::<256>() {
            let length =
                u32::from_le_bytes([header[16], header[17], header[18], header[19]]) as usize;
            let sum =
                fuda_cartridge::checksum(&[&header[16..240], rest.get(..length).unwrap_or(rest)]);
            header[12..16].copy_from_slice(&sum.to_le_bytes());
        }
        matches!(Cartridge::read(&region), Some(Ok(cartridge)) if play_pack(&resealed(cartridge.pack)))
    },
    seeds: || {
        let cartridge = Cartridge {
            name: "sampler",
            english: "Sampler",
            japanese: "見本",
            pack: GAMES[0].bytes(),
        };
        vec![[&cartridge.header().expect("it fits")[..], cartridge.pack].concat()]
    },
};

pub const JSON: Target = Target {
    name: "json",
    accepts: |data| {
        let (mut setup, mut options) = (Setup::new(&GAMES[0]), Options::default());
        options.players = vec!["human".into(), "random".into()];
        let mut session = Session::new(setup.set_seed_number(0), options).expect("it is sound");
        session.watch(Some(0), Locale::default()).expect("a seat");
        for line in String::from_utf8_lossy(data).lines().take(64) {
            // A few slices, so that a hint from a long search stays unfinished.
            (0..20).for_each(|_| drop(session.run(100)));
            _ = session.request_json(Some(0), line);
            while session.poll(Some(0)).is_some() {}
        }
        session.decisions() > 0
    },
    seeds: || {
        bytes(&[
            "{\"number\": 3}\n{\"cards\": [189, 190, 191]}\n{\"cards\": []}\n{\"choice\": 0, \"number\": 2}\n{\"quit\": true}",
            "{\"number\": 3, \"ask\": 1}\n{\"hint\": true}\n{\"step\": 1}\n{\"why\": 189}\n{\"undo\": true}\n{\"number\": 3}\n{\"catch_up\": true}\n{\"resign\": true}",
        ])
    },
};
