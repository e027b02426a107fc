//! Loads, verifies and plays a whole game of concentration, with events on.
#![cfg_attr(target_os = "none", no_std, no_main)]

use core::hint::black_box;

use fuda_core::{Answer, Game, PromptKind, Rules, Setup, SetupError, Step};

fuda_microbit::program!(play);

fn play() -> Option<u64> {
    // Hidden from the optimiser, so that the code is that for any pack.
    let rules = Rules::load(black_box(&fuda_microbit::PACK)).ok()?;
    let mut memory = [0; 256];
    let mut setup = Setup::new(&rules);
    // A chip has no system to take a seed from.
    if cfg!(all(target_os = "none", not(feature = "no-hash")))
        && Game::new(&setup, &mut memory[..]).err() != Some(SetupError::NoSeed)
    {
        return None;
    }
    let mut game = Game::new(setup.set_seed_number(7), &mut memory[..]).ok()?;
    let mut dice = 1u32;
    loop {
        match game.advance(100).ok()? {
            Step::Ask(seat) => {
                let PromptKind::Cards { mut from, .. } = game.prompt(seat)?.kind() else {
                    return None;
                };
                dice = dice.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                let card = from.nth(((dice >> 16) as usize * from.len()) >> 16)?;
                game.answer(seat, &Answer::Card(card.handle)).ok()?;
            }
            Step::Event | Step::Paused => {}
            Step::Over if cfg!(feature = "no-hash") => {
                return game.outcome().map(|outcome| outcome.winners.into());
            }
            Step::Over => return Some(game.hash()),
        }
    }
}
