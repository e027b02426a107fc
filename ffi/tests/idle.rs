//! A frame in which nothing happens allocates nothing. The other tests here are in C and C++.

#![cfg(feature = "session")]
#![allow(unsafe_code, reason = "it calls the library as C does")]

use std::ptr::{null, null_mut};

use fuda_ffi::FudaStatus::FudaOk;
use fuda_ffi::*;

/// Runs and polls, as a host does each frame.
fn frame(session: *mut FudaSession) -> FudaSessionState {
    let (mut state, mut message) = (FudaSessionState::Busy, null_mut());
    unsafe {
        let ran = fuda_session_run(session, 1000, 16, &mut state, null_mut());
        assert_eq!(ran, FudaOk);
        while fuda_session_poll(session, 0, &mut message) == FudaOk && !message.is_null() {
            assert_eq!(fuda_message_free(message), FudaOk);
        }
    }
    state
}

#[test]
fn an_idle_frame_allocates_nothing() {
    let (pack, mut session) = (fuda_invariants::pack("hearts"), null_mut());
    let (bytes, size) = (pack.as_ptr(), pack.len());
    let started = unsafe { fuda_session_from_pack(bytes, size, null(), &mut session, null_mut()) };
    assert_eq!(started, FudaOk);
    let deal = allocation_counter::measure(|| while frame(session) == FudaSessionState::Busy {});
    let idle = allocation_counter::measure(|| (0..100).for_each(|_| _ = frame(session)));
    assert!(deal.count_total > 0);
    assert_eq!(idle.count_total, 0);
    assert_eq!(unsafe { fuda_session_free(session) }, FudaOk);
}
