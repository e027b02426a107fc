//! The C ABI of fuda. `include/fuda.h` is generated from this crate, and is its manual: the `///`
//! comments here are written for C, and `preface.h` opens it.
//!
//! It has two layers, and neither holds any rule of play of its own.
//!
//! ```text
//! fuda_session_*, fuda_message_*      fuda-session     on the heap; the feature `session`
//! all the other calls                 fuda-core        in memory that the caller lends
//! ```
//!
//! C sees two sorts of thing. An *object* (rules, a setup, a game, a session) is an opaque pointer to
//! a Rust value behind a seal and a busy mark, by which `object` finds one that is stale or is being
//! called from its own callback. Everything else is a plain struct that is copied out. Rust's views
//! and values borrow their game, so a `FudaView` or a `FudaValue` is only the way to find one again,
//! and each call does so afresh. A `FudaMessage` owns all that it points to.
//!
//! C cannot state lifetimes, so the Rust values here say `'static`, and whatever is made from rules
//! keeps a `rules::Link` that checks, at each call, that they are still there.
//!
//! Every function has one shape: it hands its pointers to `pointer` and `object`, which check what
//! can be checked and give back safe types; it does its work; and it writes its outputs last.
//! `status` turns the `Result` into a `FudaStatus`. Nothing may panic, whatever the arguments.
//!
//! # Safety
//!
//! Every function has the same terms, which the header states: a pointer is null, or points to
//! as much live memory as its type and its length say; and memory that has been lent to an object
//! is left alone while the object is in use.
//!
//! Each `unsafe` block outside `pointer` and `object` rests on those terms. It hands pointers to those
//! two, calls one of the host's callbacks, or frees a message.

#![cfg_attr(not(feature = "std"), no_std)]
#![allow(unsafe_code, reason = "C hands over raw pointers")]
#![allow(clippy::missing_safety_doc, reason = "the terms are stated once")]

mod object;
mod pointer;

// The header shows the parts in this order. The empty lines keep rustfmt from sorting them.
mod status;

#[cfg(feature = "session")]
mod session;

mod rules;

mod catalog;

mod info;

mod setup;

mod game;

mod view;

mod event;

mod value;

mod prompt;

mod answer;

mod save;

mod record;

mod checkpoint;

mod binding;

mod body;

mod question;

mod words;

mod table;

mod chain;

mod rng;

mod bot;

mod deck;

mod poker;

mod compile;

#[cfg(feature = "session")]
pub use session::*;
pub use {
    answer::*, binding::*, body::*, bot::*, catalog::*, chain::*, checkpoint::*, compile::*,
    deck::*, event::*, game::*, info::*, poker::*, prompt::*, question::*, record::*, rng::*,
    rules::*, save::*, setup::*, status::*, table::*, value::*, view::*, words::*,
};

/// The version of this ABI. It rises with each release that adds to it.
pub const FUDA_ABI_VERSION: u32 = 2;
/// No seat, zone, face or other ID: the seat of a shared zone, or the face of a hidden card.
pub const FUDA_NONE: i32 = -1;
/// The most seats in a game.
pub const FUDA_MAX_SEATS: usize = 16;
/// The most cards in a game at one time.
pub const FUDA_MAX_CARDS: usize = 512;

const _: () = assert!(FUDA_MAX_SEATS == fuda_core::limits::SEATS);
const _: () = assert!(FUDA_MAX_CARDS == fuda_core::limits::CARDS);

/// The library's `FUDA_ABI_VERSION`. A program works with any library whose version is at least
/// that of the header that it was built with.
#[unsafe(no_mangle)]
pub extern "C" fn fuda_abi_version() -> u32 {
    FUDA_ABI_VERSION
}

/// Nothing here panics, but a library without `std` has to name a handler.
#[cfg(not(any(feature = "std", test)))]
#[panic_handler]
fn halt(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        core::hint::spin_loop();
    }
}

// Without `std`, nothing else names the library that has `memcpy`.
#[cfg(not(feature = "std"))]
#[cfg_attr(unix, link(name = "c"))]
#[cfg_attr(target_env = "msvc", link(name = "msvcrt"))]
unsafe extern "C" {}
