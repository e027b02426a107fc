//! Two exports and no imports: a page writes a call into `buffer`, makes the `call`, and reads
//! the reply from the buffer. `client/engine/module.js` does so.

#![cfg(target_family = "wasm")]
#![allow(unsafe_code)] // For `no_mangle`.

use std::cell::RefCell;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

#[cfg(not(any(feature = "decks", feature = "relay", feature = "playground")))]
fn reply(call: &[u8]) -> String {
    thread_local! {
        static ENGINE: RefCell<fuda_web::Engine> = RefCell::default();
    }
    ENGINE.with_borrow_mut(|engine| engine.call(call))
}

#[cfg(feature = "decks")]
use fuda_web::decks::call as reply;

#[cfg(all(feature = "relay", not(feature = "decks")))]
fn reply(call: &[u8]) -> String {
    thread_local! {
        static RELAY: RefCell<fuda_web::relay::Relay> = RefCell::default();
    }
    RELAY.with_borrow_mut(|relay| relay.call(call))
}

#[cfg(all(feature = "playground", not(any(feature = "decks", feature = "relay"))))]
fn reply(call: &[u8]) -> String {
    thread_local! {
        static PLAYGROUND: RefCell<fuda_web::playground::Playground> = RefCell::default();
    }
    PLAYGROUND.with_borrow_mut(|playground| playground.call(call))
}

/// Gives the buffer this length, and says where it then is.
#[unsafe(no_mangle)]
pub extern "C" fn buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// Replaces the call in the buffer with its reply, and gives the length of that.
#[unsafe(no_mangle)]
pub extern "C" fn call() -> usize {
    BUFFER.with_borrow_mut(|buffer| {
        *buffer = reply(buffer).into_bytes();
        buffer.len()
    })
}
