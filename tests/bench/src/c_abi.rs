//! The C library as it ships, against the same calls from Rust.

use std::ffi::c_void;
use std::path::Path;
use std::ptr::null_mut;

use anyhow::{Result, ensure};
use fuda_core::rand_core::SeedableRng;
use fuda_core::{Game, Rng, Rules, Setup, Step};
use libloading::Library;

use crate::games::pack;
use crate::measure::{best_of, number_from, repository, timed};
use crate::table::{Table, against, time};

/// Where `ffi/check-small.sh` leaves the library, from the repository's root.
const LIBRARY: &str = "target/library/libfuda_ffi.stripped.so";
const DECISIONS: u64 = 20_000;

/// Builds the library without the compiler or the session, and plays at random through it.
pub fn table() -> Result<Table> {
    number_from("ffi/check-small.sh")?;
    let mut table = Table::new(&["An interpreted decision of", "From C", "From Rust"]);
    for (what, game) in [("Concentration", "concentration"), ("Hold'em", "holdem")] {
        let [c, rust] = times(&repository().join(LIBRARY), &pack(game)?)?;
        table.row(what, [against(c, rust), time(rust)]);
    }
    Ok(table)
}

/// Both sides play the same games, with a call to advance and a call to answer for each decision.
fn times(library: &Path, pack: &[u8]) -> Result<[f64; 2]> {
    let rules = Rules::load(pack)?;
    let setup = Setup::new(&rules);
    let mut game = Game::new(&setup, vec![0; setup.memory_words()])?;
    game.set_events(false);
    let mut in_c = c_player(library, pack)?;
    let mut in_rust = || {
        let (mut rng, mut decisions) = (Rng::from_seed([0; 32]), 0);
        while decisions < DECISIONS && game.restart(&setup).is_ok() {
            while let Ok(Step::Ask(seat)) = game.advance(u32::MAX) {
                decisions += u64::from(game.answer_randomly(seat, &mut rng).is_ok());
            }
        }
        decisions
    };
    ensure!(in_c() == in_rust(), "C and Rust play different games");
    best_of(
        40,
        [&mut timed(|| Ok(in_c())), &mut timed(|| Ok(in_rust()))],
    )
}

#[allow(unsafe_code, reason = "it calls the library as a C program would")]
fn c_player(library: &Path, pack: &[u8]) -> Result<impl FnMut() -> u64> {
    type Pointer = *mut c_void;
    const ASK: i32 = 1;
    const BYTES: usize = 1 << 16;
    let memory = || -> Pointer { vec![0u64; BYTES / 8].leak().as_mut_ptr().cast() };
    let (mut rules, mut setup, mut game, rng, none) =
        (null_mut(), null_mut(), null_mut(), memory(), null_mut());
    // SAFETY: the signatures are those of fuda.h. The library and all that it is lent are leaked.
    unsafe {
        let library = Box::leak(Box::new(Library::new(library)?));
        macro_rules! function {
            ($name:ident($($parameter:ty),*)) => {
                let $name = *library.get::<unsafe extern "C" fn($($parameter),*) -> i32>(stringify!($name).as_bytes())?;
            };
        }
        function!(fuda_rules_load(*const u8, usize, Pointer, usize, &mut Pointer, Pointer));
        function!(fuda_setup_new(Pointer, Pointer, usize, &mut Pointer));
        function!(fuda_game_new(
            Pointer,
            Pointer,
            usize,
            &mut Pointer,
            Pointer
        ));
        function!(fuda_game_set_events(Pointer, i32));
        function!(fuda_game_restart(Pointer, Pointer, Pointer));
        function!(fuda_game_advance(Pointer, u32, &mut [i32; 4], Pointer));
        function!(fuda_game_answer_randomly(Pointer, i32, Pointer, Pointer));
        function!(fuda_rng_seed_number(Pointer, u64));
        let pack = pack.to_vec().leak();
        fuda_rules_load(pack.as_ptr(), pack.len(), memory(), BYTES, &mut rules, none);
        fuda_setup_new(rules, memory(), BYTES, &mut setup);
        fuda_game_new(setup, memory(), BYTES, &mut game, none);
        ensure!(
            fuda_game_set_events(game, 0) == 0,
            "the C library cannot start the game"
        );
        Ok(move || {
            let (mut step, mut decisions) = ([0; 4], 0);
            fuda_rng_seed_number(rng, 0);
            while decisions < DECISIONS && fuda_game_restart(game, setup, none) == 0 {
                while fuda_game_advance(game, u32::MAX, &mut step, none) == 0 && step[0] == ASK {
                    decisions +=
                        u64::from(fuda_game_answer_randomly(game, step[1], rng, none) == 0);
                }
            }
            decisions
        })
    }
}
