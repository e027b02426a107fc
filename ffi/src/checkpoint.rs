//! Checkpoints: progress that outlives a change of the rules.

use core::ffi::{c_char, c_void};

use fuda_core::{Checkpoint, CheckpointError, Game, Loss};

use crate::FudaStatus::{self, *};
use crate::game::HeldGame;
use crate::object::{enter, site};
use crate::pointer::{array, extent, list, out, start_of};
use crate::status::{Cause, Report, reporting};
use crate::{FUDA_NONE, FudaError, FudaGame, FudaSetup};

impl Cause for CheckpointError {
    fn status(&self) -> FudaStatus {
        match self {
            Self::NotReached => FudaErrorOutOfTurn,
            _ => FudaErrorCheckpoint,
        }
    }
}

/// At a `FUDA_EVENT_CHECKPOINT`, writes the game's entries, zones and chain by name, for this pack or
/// a later one to go on from. A checkpoint is all-seeing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_game_export(
    game: *const FudaGame,
    buffer: *mut u8,
    capacity: usize,
    size: *mut usize,
    error: *mut FudaError,
) -> FudaStatus {
    let work = |report: &Report| {
        let (held, bytes) = unsafe { (enter(game)?, list(buffer, capacity, size)?) };
        let size = match held.game().export(&mut []) {
            Err(CheckpointError::NoRoom(size)) => size,
            other => report.on(other)?.len(),
        };
        bytes.fill_with(size, |bytes| report.on(held.game().export(bytes)).map(drop))
    };
    unsafe { reporting(error, work) }
}

/// Replaces a setup with the seats, modules and options of a checkpoint, as far as the setup's
/// rules still offer them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_setup_from_checkpoint(
    setup: *mut FudaSetup,
    checkpoint: *const u8,
    checkpoint_size: usize,
    error: *mut FudaError,
) -> FudaStatus {
    let work = |report: &Report| {
        let (mut draft, bytes) = unsafe { (enter(setup)?, array(checkpoint, checkpoint_size)?) };
        draft.setup = report.on(report.on(Checkpoint::open(bytes))?.setup(draft.link.rules))?;
        Ok(())
    };
    unsafe { reporting(error, work) }
}

/// What the `key` of a loss names.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FudaLossKind {
    /// The face of a card that has gone, whose zone has gone, or which no longer fits.
    Card = 1,
    /// An entry that has gone.
    Entry = 2,
    /// An entry whose type can no longer hold some or all of its value.
    Value = 3,
    /// An option that has gone, or that does not have the value which it had.
    Option = 4,
    /// A module that was on and is not.
    Module = 5,
    /// The effect of a lasting effect, a link or a waiting trigger, or else the face of its source.
    /// It has no room, or its effect, its source or a target has gone.
    Effect = 6,
}

/// Something of a checkpoint that the newer rules have no place for. Its keys lie in the checkpoint,
/// with no zero byte after them.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FudaLoss {
    /// Its key.
    pub key: *const c_char,
    /// The length of that key in bytes.
    pub key_length: usize,
    /// For a card, the key of the zone in which it lay.
    pub zone: *const c_char,
    /// The length of that key in bytes, or 0.
    pub zone_length: usize,
    /// What it is.
    pub kind: FudaLossKind,
    /// For a card, whose zone it lay in. Else, or for a shared zone, `FUDA_NONE`.
    pub seat: i32,
    /// Zero.
    pub reserved: [i32; 4],
}

impl FudaLoss {
    fn new(loss: Loss<'_>) -> Option<Self> {
        let (kind, key, zone, seat) = match loss {
            Loss::Card {
                face, zone, seat, ..
            } => (FudaLossKind::Card, face, zone, seat),
            Loss::Entry(key) => (FudaLossKind::Entry, key, "", None),
            Loss::Value(key) => (FudaLossKind::Value, key, "", None),
            Loss::Option(key) => (FudaLossKind::Option, key, "", None),
            Loss::Module(key) => (FudaLossKind::Module, key, "", None),
            Loss::Effect(key) => (FudaLossKind::Effect, key, "", None),
            _ => return None,
        };
        Some(Self {
            key: start_of(key),
            key_length: key.len(),
            zone: start_of(zone),
            zone_length: zone.len(),
            kind,
            seat: seat.map_or(FUDA_NONE, i32::from),
            reserved: [0; 4],
        })
    }
}

/// Hears each loss, which lasts until it returns. It must not throw or `longjmp`.
pub type FudaLossListener = Option<unsafe extern "C" fn(loss: *const FudaLoss, user: *mut c_void)>;

/// As `fuda_game_new`, but goes on from a checkpoint, which need not be trusted. The setup usually
/// comes from `fuda_setup_from_checkpoint`. What is new in the rules starts as in a new game, and
/// `listener`, which may be null, hears of all that has no place any more.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_game_import(
    setup: *const FudaSetup,
    checkpoint: *const u8,
    checkpoint_size: usize,
    listener: FudaLossListener,
    user: *mut c_void,
    memory: *mut c_void,
    memory_size: usize,
    game: *mut *mut FudaGame,
    error: *mut FudaError,
) -> FudaStatus {
    let work = |report: &Report| {
        let (draft, bytes) = unsafe { (enter(setup)?, array(checkpoint, checkpoint_size)?) };
        let (site, out) = unsafe { (site(memory, memory_size)?, out(game)?) };
        let checkpoint = report.on(Checkpoint::open(bytes))?;
        report.on(draft.setup.check())?;
        let mut lost = |loss: Loss<'_>| {
            if let Some((listener, loss)) = listener.zip(FudaLoss::new(loss)) {
                unsafe { listener(&loss, user) };
            }
        };
        let (source, words) = (
            (draft.link, draft.extent(0)),
            draft.setup.least_memory_words(),
        );
        let site = site.clear_of(&[extent(bytes)])?;
        out.put(HeldGame::build(site, source, words, report, |memory| {
            report.on(Game::import(&draft.setup, &checkpoint, memory, &mut lost))
        })?)
    };
    unsafe { reporting(error, work) }
}
