//! The native code that the tests play, which the build script generates. That it compiles here
//! shows that it needs neither `std` nor `unsafe`.

#![no_std]
#![forbid(unsafe_code)]

use fuda_core::NativeCode;

macro_rules! generated {
    ($file:literal) => {
        include!(concat!(env!("OUT_DIR"), "/", $file))
    };
}

/// The bundled games.
pub static BUNDLED: &[&NativeCode] = generated!("bundled.rs");
/// Games put together at random in the rule language, and three that are written out.
pub static GAMES: &[&NativeCode] = generated!("games.rs");
/// Random bytecode, which jumps anywhere and faults often.
pub static BYTECODE: &[&NativeCode] = generated!("bytecode.rs");

/// `corners.fuda`, which is built as a user's game is.
pub mod corners {
    include!(concat!(env!("OUT_DIR"), "/corners.rs"));
}
