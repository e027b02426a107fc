//! Running a session, and reading it.

use core::ffi::c_char;
use core::ptr::null_mut;
use core::time::Duration;

use fuda_core::Locale;
use fuda_session::Status;

use super::{FudaMessage, FudaSession, message};
use crate::FudaStatus::{self, *};
use crate::object::enter;
use crate::pointer::{list, optional_string, out};
use crate::status::{Report, call, reporting};
use crate::view::watch;
use crate::{FudaError, FudaRules, FudaView};

/// What a session needs next.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FudaSessionState {
    /// Another run: the game is under way, or a bot is thinking.
    Busy = 0,
    /// A person's answer, or time.
    Waiting = 1,
    /// Nothing: the game has ended.
    Over = 2,
}

/// Plays on, for about `fuel` events or decisions that a bot imagines, and no further than one bot's
/// answer. `elapsed` is the milliseconds since the last call, which only time limits need. With
/// nothing to do it allocates nothing, so call it every frame. After a fault every call gives that
/// fault, until an answer is taken back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_session_run(
    session: *mut FudaSession,
    fuel: u32,
    elapsed: u32,
    state: *mut FudaSessionState,
    error: *mut FudaError,
) -> FudaStatus {
    let work = |report: &Report| {
        let (mut held, state) = unsafe { (enter(session)?, out(state)?) };
        let session = held.change();
        session.pass_time(Duration::from_millis(elapsed.into()));
        state.put(match report.on(session.run(fuel))? {
            Status::Busy => FudaSessionState::Busy,
            Status::Waiting => FudaSessionState::Waiting,
            Status::Over => FudaSessionState::Over,
        })
    };
    unsafe { reporting(error, work) }
}

/// Takes the next message from the stream of a seat or of the `FUDA_SPECTATOR`. `message` gets null
/// if there is none, or the stream is not open. Else it is yours, to pass to `fuda_message_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_session_poll(
    session: *mut FudaSession,
    seat: i32,
    message: *mut *mut FudaMessage,
) -> FudaStatus {
    call(|| {
        let (mut held, out) = unsafe { (enter(session)?, out(message)?) };
        let reader = held.reader(seat)?;
        let next = held.session.poll(reader);
        out.put(next.map_or(null_mut(), |it| message::allocate(&it, &it.to_json())))
    })
}

/// Opens the stream of any seat or of the `FUDA_SPECTATOR`, in a language, or with null in that of
/// the options. One that was open begins again. Its messages pile up until they are polled, or the
/// request `{"quit": true}` closes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_session_watch(
    session: *mut FudaSession,
    seat: i32,
    language: *const c_char,
) -> FudaStatus {
    call(|| {
        let (mut held, language) = unsafe { (enter(session)?, optional_string(language)?) };
        let reader = held.reader(seat)?;
        let locale = Locale::choose(held.link.rules, language.unwrap_or(&held.language));
        (held.session.watch(reader, locale)).map_err(|_| FudaErrorOutOfRange)
    })
}

/// Writes a save, at any moment: a record, in text, that resumes, undoes and replays. It grows with
/// the game, so measure it each time. One `with_pack` still opens after the game's rules have changed.
/// A save is all-seeing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_session_save(
    session: *const FudaSession,
    with_pack: i32,
    buffer: *mut u8,
    capacity: usize,
    size: *mut usize,
) -> FudaStatus {
    call(|| {
        let (held, bytes) = unsafe { (enter(session)?, list(buffer, capacity, size)?) };
        let save = match with_pack {
            0 => held.session.save_without_pack(),
            _ => held.session.save(),
        };
        bytes.fill_with(save.len(), |room| {
            room.copy_from_slice(save.as_bytes());
            Ok(())
        })
    })
}

/// Gives the engine's own view, as `fuda_game_view` does. It shows the game as it is now, which is
/// ahead of any messages that wait. Its values last until the next run or request.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_session_view(
    session: *const FudaSession,
    seat: i32,
    view: *mut FudaView,
) -> FudaStatus {
    call(|| {
        let wanted = FudaView {
            source: session.cast(),
            seat,
            opaque: FudaView::OF_SESSION,
        };
        let (open, view) = unsafe { (watch(&wanted)?, out(view)?) };
        view.put(open.origin)
    })
}

/// Gives the rules, which know the IDs in that view. If the session loaded them, they go with it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_session_rules(
    session: *const FudaSession,
    rules: *mut *const FudaRules,
) -> FudaStatus {
    call(|| {
        let (held, rules) = unsafe { (enter(session)?, out(rules)?) };
        rules.put(held.link.object)
    })
}

/// As `fuda_bot_take_fault`, for all of a session's bots.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_session_take_bot_fault(
    session: *mut FudaSession,
    error: *mut FudaError,
) -> FudaStatus {
    let work = |report: &Report| {
        let fault = unsafe { enter(session)? }.session.take_bot_fault();
        report.on(fault.map_or(Ok(()), Err))
    };
    unsafe { reporting(error, work) }
}
