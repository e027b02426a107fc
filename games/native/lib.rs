//! The games that come with fuda, as native code. Give [`ALL`] to
//! [`Rules::with_native`](fuda_core::Rules::with_native).

#![no_std]
#![forbid(unsafe_code)]

/// Every bundled game. An unoptimised build has none, as their code would be slow to compile
/// and slower than the interpreter.
pub static ALL: &[&fuda_core::NativeCode] = include!(concat!(env!("OUT_DIR"), "/games.rs"));
