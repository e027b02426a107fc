//! What a seat asks of its session.

use core::ffi::c_char;

use fuda_session::Refused;
use fuda_session::protocol::Request;

use super::FudaSession;
use crate::FudaStatus::{self, *};
use crate::object::enter;
use crate::pointer::{input, narrow, optional_string, text_out, utf8};
use crate::status::{Cause, Checked, Report, call, reporting};
use crate::{FUDA_NONE, FudaAnswer, FudaError};

impl Cause for Refused {
    fn status(&self) -> FudaStatus {
        FudaErrorRefused
    }
}

unsafe fn send(
    session: *mut FudaSession,
    seat: i32,
    request: Checked<Request>,
    error: *mut FudaError,
) -> FudaStatus {
    let work = |report: &Report| {
        let mut held = unsafe { enter(session)? };
        let reader = held.reader(seat)?;
        report.on(held.change().request(reader, request?))
    };
    unsafe { reporting(error, work) }
}

unsafe fn answering(answer: *const FudaAnswer, ask: Option<u32>) -> Checked<Request> {
    let answer = (&unsafe { input(answer)? }.read()?).into();
    Ok(Request::Answer { answer, ask })
}

/// Answers a person's ask. If this or any of the next five is not granted, it changes nothing and
/// gives `FUDA_ERROR_REFUSED`, and the seat's stream tells the player why. After a wrong answer, the
/// ask is sent again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_session_answer(
    session: *mut FudaSession,
    seat: i32,
    answer: *const FudaAnswer,
    error: *mut FudaError,
) -> FudaStatus {
    unsafe { send(session, seat, answering(answer, None), error) }
}

/// Takes back a person's last answer and all that followed, if the `FudaUndoPolicy` allows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_session_undo(
    session: *mut FudaSession,
    seat: i32,
    error: *mut FudaError,
) -> FudaStatus {
    unsafe { send(session, seat, Ok(Request::Undo), error) }
}

/// Asks what a bot, or with null the usual one, would answer. After as many runs as it takes, the
/// stream gets a `FUDA_MESSAGE_HINT`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_session_hint(
    session: *mut FudaSession,
    seat: i32,
    bot: *const c_char,
    error: *mut FudaError,
) -> FudaStatus {
    let request = unsafe { optional_string(bot) }.map(|bot| Request::Hint(bot.map(String::from)));
    unsafe { send(session, seat, request, error) }
}

/// Gives the game up. Until only one seat is left, the usual bot plays on for this one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_session_resign(
    session: *mut FudaSession,
    seat: i32,
    error: *mut FudaError,
) -> FudaStatus {
    unsafe { send(session, seat, Ok(Request::Resign), error) }
}

/// Asks for a `FUDA_MESSAGE_STEP`: the moment after so many answers, as a watched seat saw it. The
/// game stays where it is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_session_step(
    session: *mut FudaSession,
    seat: i32,
    step: u32,
    error: *mut FudaError,
) -> FudaStatus {
    unsafe { send(session, seat, Ok(Request::Step(step as usize)), error) }
}

/// Passes on any request in JSON, as from a client elsewhere, which need not be trusted. `seat` is
/// the one that you know that client to have.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_session_request(
    session: *mut FudaSession,
    seat: i32,
    json: *const c_char,
    json_length: usize,
    error: *mut FudaError,
) -> FudaStatus {
    let work = |report: &Report| {
        let (mut held, json) = unsafe { (enter(session)?, utf8(json, json_length)?) };
        let reader = held.reader(seat)?;
        report.on(held.change().request_json(reader, json))
    };
    unsafe { reporting(error, work) }
}

/// Writes an answer as a request, on one line, for a client whose session is elsewhere. Given the
/// message's `ask`, in place of `FUDA_NONE`, it is never taken for the answer to a later one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_answer_json(
    answer: *const FudaAnswer,
    ask: i32,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> FudaStatus {
    call(|| {
        let ask = (ask != FUDA_NONE).then(|| narrow(ask)).transpose()?;
        let (request, text) =
            unsafe { (answering(answer, ask)?, text_out(buffer, capacity, length)?) };
        text.put(&request.to_json())
    })
}
