//! The fuda handheld, apart from any board: screens, input and saving, with no heap.
//!
//! A board implements the traits in [`board`] and calls [`run`] with a [`Memory`].
//!
//! A screen is a function that loops: draw the whole picture, wait for a press, act on it. What it
//! borrows (a pack, a game's memory) stays in its local variables. Only the tiles that changed are
//! sent to the panel, so a screen never tracks what to redraw. Waiting also sleeps, dims the
//! backlight and erases flash ahead of need.
#![no_std]

/// Logs through defmt on boards that have it. Arguments are evaluated either way.
macro_rules! log {
    ($format:literal $(, $argument:expr)*) => {{
        #[cfg(feature = "defmt")]
        defmt::info!($format $(, $argument)*);
        #[cfg(not(feature = "defmt"))]
        let _ = ($(&$argument,)*);
    }};
}

pub mod board;
mod device;
mod draw;
mod games;
pub mod input;
mod language;
mod play;
mod screens;
pub mod storage;
mod tables;

use device::Device;
pub use draw::{CardBack, SCREEN_SIZE};
use fuda_core::phrases::{Phrase, handheld as phrase};
pub use language::Language;
pub use screens::run;

/// All the memory that the handheld needs besides its stack.
pub struct Memory {
    frame: draw::FrameBuffer,
    arena: Arena,
}

impl Memory {
    /// Memory that is all zeros, so that a `static` of it takes no flash.
    pub const ZEROED: Self = Self {
        frame: draw::FrameBuffer::BLACK,
        arena: Arena {
            journal: [0; play::JOURNAL_BYTES],
            words: [0; Arena::WORDS],
        },
    };
}

/// The memory of the game that is being played.
struct Arena {
    journal: [u8; play::JOURNAL_BYTES],
    /// Its state, then room for a bot to think in.
    words: [u32; Self::WORDS],
}

impl Arena {
    const WORDS: usize = 100 * 1024 / 4;
    const STATE_WORDS: usize = fuda_cartridge::MAX_TRACKED_BYTES / 4;
}
