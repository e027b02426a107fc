//! What tests and fuzz targets share: random play, a view as text, and mending checksums.

mod generated;
mod perfect_memory;
mod pool;
mod sight;

use fuda_compiler::{Source, compile};
use fuda_core::rand_core::SeedableRng;
use fuda_core::{Fault, Game, Rng, Seat, Setup, Step};
pub use generated::{generated_game, has_no_positions};
pub use perfect_memory::perfect_memory_turns;
pub use pool::card_pool;
pub use sight::sight;

/// A game that owns its memory.
pub type OwnedGame<'r> = Game<'r, Vec<u32>>;

/// The pack of a bundled game.
///
/// # Panics
///
/// If there is no such game, or it does not compile.
pub fn pack(name: &str) -> Vec<u8> {
    pack_of(fuda_games::find(name).expect("the game is bundled").files)
}

/// The pack of one file, `test.fuda`.
///
/// # Panics
///
/// If it does not compile.
pub fn compiled(source: &str) -> Vec<u8> {
    pack_of(&[("test.fuda", source)])
}

fn pack_of(files: &[(&str, &str)]) -> Vec<u8> {
    compile(&Source::from_files(files))
        .unwrap_or_else(|errors| panic!("{errors}"))
        .pack
}

/// The manual's example of the Rust API.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/architecture.md")]
struct Architecture;

/// A new game of this setup and seed.
///
/// # Panics
///
/// If the setup is refused.
pub fn start<'r>(setup: &Setup<'r>, seed: u64) -> OwnedGame<'r> {
    let mut setup = setup.clone();
    setup.set_seed_number(seed);
    Game::new(&setup, vec![0; setup.memory_words()]).expect("the setup is valid")
}

/// A generator for the players.
pub fn rng(seed: u64) -> Rng {
    Rng::seed_from_u64(seed)
}

/// Plays on to the next ask, and gives its seat; `None` if the game ends first.
pub fn next_ask(game: &mut OwnedGame<'_>) -> Result<Option<Seat>, Fault> {
    loop {
        match game.advance(u32::MAX)? {
            Step::Ask(seat) => return Ok(Some(seat)),
            Step::Over => return Ok(None),
            Step::Event | Step::Paused => {}
        }
    }
}

/// Uses a game that may be nonsense for up to `steps` steps: reads all of it, answers, redeals
/// and hashes. Faults are fine; it is there to provoke a panic.
pub fn exercise(game: &mut OwnedGame<'_>, steps: usize) {
    let mut rng = rng(0);
    for step in 0..steps {
        if step % 16 == 0 {
            std::hint::black_box((
                sight(game.all_seeing_view()),
                sight(game.view(0)),
                game.hash(),
            ));
        }
        match game.advance(200) {
            Ok(Step::Ask(seat)) => {
                let answer = game.prompt(seat).map(|prompt| prompt.sample(&mut rng));
                let Some(Ok(answer)) = answer else { return };
                if game.answer(seat, &answer).is_err()
                    || step % 7 == 0 && game.redeal(seat, &mut rng).is_err()
                {
                    return;
                }
            }
            Ok(Step::Event) => _ = std::hint::black_box(format!("{:?}", game.view(0).event())),
            Ok(Step::Paused) => {}
            Ok(Step::Over) => return,
            Err(fault) => return drop(std::hint::black_box(fault.to_string())),
        }
    }
}

/// The checksum of packs and saves, written from its description in the manual.
pub fn checksum(bytes: &[u8]) -> u64 {
    let mut padded = bytes.to_vec();
    padded.resize(bytes.len() / 4 * 4 + 8, 0);
    let words = padded
        .as_chunks()
        .0
        .iter()
        .map(|&word| u32::from_le_bytes(word));
    [bytes.len() as u32]
        .into_iter()
        .chain(words)
        .fold(0x6164_7566_6164_7566, |hash: u64, word| {
            let mixed = (hash ^ u64::from(word)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            mixed ^ (mixed >> 29)
        })
}

/// Gives a changed pack or save the right checksum, so that the change reaches the verifier.
pub fn reseal(bytes: &mut [u8]) {
    if let Some((head, rest)) = bytes.split_at_mut_checked(18) {
        head[10..].copy_from_slice(&checksum(rest).to_le_bytes());
    }
}
