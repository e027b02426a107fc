//! Saving a game, and restoring it.

use core::ffi::c_void;

use fuda_core::{Game, Save, SaveError};

use crate::FudaStatus::{self, *};
use crate::game::{HeldGame, game_bytes};
use crate::object::{enter, site};
use crate::pointer::{array, extent, list, out};
use crate::rules::link;
use crate::status::{Report, call, reporting};
use crate::{FudaError, FudaGame, FudaRules};

/// Writes a save, at any moment, which any target can restore. A save fits only its own pack, so
/// one `with_pack` still opens after the game's rules have changed. A save is all-seeing.
///
/// It holds the game's history, and grows with that, so measure it each time. A buffer with room
/// for the game alone gets a save with no history: see `fuda_game_has_history`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_game_save(
    game: *const FudaGame,
    with_pack: i32,
    buffer: *mut u8,
    capacity: usize,
    size: *mut usize,
) -> FudaStatus {
    call(|| {
        let (held, bytes) = unsafe { (enter(game)?, list(buffer, capacity, size)?) };
        let (game, with_pack) = (held.game(), with_pack != 0);
        let (whole, least) = (game.save_size(with_pack), game.least_save_size(with_pack));
        let is_tight = (least..whole).contains(&capacity);
        bytes.fill_with(if is_tight { least } else { whole }, |bytes| {
            let saved = game.save(bytes, with_pack);
            saved.map(drop).map_err(|_| FudaErrorShortBuffer)
        })
    })
}

/// What a save needs.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FudaSaveInfo {
    /// The hash of the pack that it was saved under.
    pub pack_hash: u64,
    /// Where that pack starts among the save's bytes, if it was saved too.
    pub pack_offset: u32,
    /// The pack's size, or 0 if it was not.
    pub pack_size: u32,
    /// How many bytes of memory are enough for the game, and for its history to go on.
    pub game_size: u32,
    /// Zero.
    pub reserved: [i32; 5],
}

/// Checks a save's version and checksum, and tells what restoring it takes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_save_info(
    save: *const u8,
    save_size: usize,
    info: *mut FudaSaveInfo,
    error: *mut FudaError,
) -> FudaStatus {
    let work = |report: &Report| {
        let (bytes, info) = unsafe { (array(save, save_size)?, out(info)?) };
        let save = report.on(Save::open(bytes))?;
        let offset = |pack| extent(pack).start - extent(bytes).start;
        info.put(FudaSaveInfo {
            pack_hash: save.pack_hash(),
            pack_offset: save.pack().map_or(0, offset) as u32,
            pack_size: save.pack().map_or(0, <[u8]>::len) as u32,
            game_size: game_bytes(save.memory_words()) as u32,
            reserved: [0; 5],
        })
    };
    unsafe { reporting(error, work) }
}

/// Goes on from a save, which need not be trusted and is not needed afterwards. Events are on.
/// With room for the game but not for its history, it has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_game_restore(
    rules: *const FudaRules,
    save: *const u8,
    save_size: usize,
    memory: *mut c_void,
    memory_size: usize,
    game: *mut *mut FudaGame,
    error: *mut FudaError,
) -> FudaStatus {
    let work = |report: &Report| {
        let (link, bytes) = unsafe { (link(rules)?, array(save, save_size)?) };
        let (site, out) = unsafe { (site(memory, memory_size)?, out(game)?) };
        let save = report.on(Save::open(bytes))?;
        // A save tells only what is enough. Its least comes with the refusal of no memory at all.
        let words = match Game::restore(link.rules, &save, &mut [][..]) {
            Err(SaveError::Memory(words)) => words,
            _ => 0,
        };
        let source = (link, extent(bytes));
        out.put(HeldGame::build(site, source, words, report, |memory| {
            report.on(Game::restore(link.rules, &save, memory))
        })?)
    };
    unsafe { reporting(error, work) }
}
