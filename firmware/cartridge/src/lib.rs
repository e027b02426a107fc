//! What the handheld and the `fuda` command must agree on, with no graphics and no heap.
//!
//! This crate has no stable interface: make cartridges with `fuda build --uf2`. The files that it
//! writes are what later releases keep reading.
#![no_std]

mod fit;
mod format;
#[doc(hidden)]
pub mod glyphs;
#[doc(hidden)]
pub mod map;
#[doc(hidden)]
pub mod uf2;

#[doc(hidden)]
pub use {
    fit::{MAX_STATE_BYTES, MAX_TRACKED_BYTES, Misfit, misfits},
    format::{Cartridge, Damage, HEADER_BYTES, MARKS, MAX_PACK_BYTES, TooLong, checksum},
};
