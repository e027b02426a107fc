//! Records: a setup and its answers, as text. Replay and undo come from them.

use core::ffi::c_char;
use core::fmt::{self, Write};

use fuda_core::{Record, RecordError, Replayed, SetupError};

use crate::FudaStatus::{self, *};
use crate::game::too_short;
use crate::object::enter;
use crate::pointer::{TextOut, input, list, narrow, out, start_of, text_out, utf8};
use crate::status::{Checked, Done, Report, call, reporting};
use crate::view::watch;
use crate::{FudaAnswer, FudaError, FudaGame, FudaSetup, FudaView};

fn write_lines(mut text: TextOut<'_>, write: impl FnOnce(&mut dyn Write) -> fmt::Result) -> Done {
    write(&mut text).map_err(|_| FudaErrorRefused)?;
    text.finish()
}

unsafe fn open<'a>(text: *const c_char, length: usize, report: &Report) -> Checked<Record<'a>> {
    report.on(Record::open(unsafe { utf8(text, length)? }))
}

/// Passes on the result of playing a record, whose setup may need more than the game's memory.
fn played<T>(result: Result<T, RecordError>, report: &Report) -> Checked<T> {
    match result {
        Err(RecordError::Setup(_, SetupError::Memory(words))) => Err(too_short(words, report)),
        other => report.on(other),
    }
}

/// Writes the first lines of a record. A record is text that you keep: these lines, then those of
/// `fuda_record_answer` and `fuda_record_end`. One `with_pack` still plays after the game's rules
/// have changed. A record is all-seeing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_record_begin(
    setup: *const FudaSetup,
    with_pack: i32,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> FudaStatus {
    call(|| {
        let (draft, text) = unsafe { (enter(setup)?, text_out(buffer, capacity, length)?) };
        write_lines(text, |out| Record::begin(out, &draft.setup, with_pack != 0))
    })
}

/// Writes the line for an answer that the view's seat is about to give, unless it is not legal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_record_answer(
    view: *const FudaView,
    answer: *const FudaAnswer,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> FudaStatus {
    call(|| {
        let (open, answer) = unsafe { (watch(view)?, input(answer)?.read()?) };
        let (text, prompt) = (
            unsafe { text_out(buffer, capacity, length)? },
            open.prompt()?,
        );
        write_lines(text, |out| Record::answer(out, &prompt, &answer))
    })
}

/// Writes a record's answers and undo marks again, without its hashes or a torn line. After a new
/// `fuda_record_begin`, they make a record that can be added to, also under changed rules.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_record_copy_answers(
    record: *const c_char,
    record_length: usize,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
    error: *mut FudaError,
) -> FudaStatus {
    let work = |report: &Report| {
        let record = unsafe { open(record, record_length, report)? };
        let text = unsafe { text_out(buffer, capacity, length)? };
        write_lines(text, |out| record.copy_answers(out))
    };
    unsafe { reporting(error, work) }
}

/// Writes a line with the game's hash, which a replay checks. More answers may follow. The text is
/// empty unless the game asks or is over, as a replay stops nowhere else.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_record_end(
    game: *const FudaGame,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> FudaStatus {
    call(|| {
        let (held, text) = unsafe { (enter(game)?, text_out(buffer, capacity, length)?) };
        write_lines(text, |out| Record::end(out, held.game()))
    })
}

/// What a record holds.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FudaRecordInfo {
    /// The hash of the pack that it was played under. Another pack of its game may play it too.
    pub pack_hash: u64,
    /// The key of its game. It lies in the record, with no zero byte after it.
    pub game: *const c_char,
    /// The length of that key in bytes.
    pub game_length: usize,
    /// The size of the pack that it holds, or 0.
    pub pack_size: u32,
    /// How many answers it holds.
    pub decisions: u32,
    /// Whether an undo went back past something that a seat may have learnt.
    pub is_marked: i32,
    /// The number of its last line, if that has no line end and so may have been cut; or 0. Such a
    /// line is never played. Tell the player, and go on recording after `fuda_record_copy_answers`.
    pub torn_line: u32,
    /// Whether a hash follows its last answer and no line is torn, so that a replay checks all of it.
    pub has_closing_hash: i32,
    /// Zero.
    pub reserved: [i32; 3],
}

/// Checks a record's version, and tells what it holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_record_info(
    record: *const c_char,
    record_length: usize,
    info: *mut FudaRecordInfo,
    error: *mut FudaError,
) -> FudaStatus {
    let work = |report: &Report| {
        let (record, info) = unsafe { (open(record, record_length, report)?, out(info)?) };
        let key = record.game();
        info.put(FudaRecordInfo {
            pack_hash: record.pack_hash().unwrap_or(0),
            game: start_of(key),
            game_length: key.len(),
            pack_size: record.pack_size() as u32,
            decisions: record.decisions() as u32,
            is_marked: record.is_marked().into(),
            torn_line: record.torn_line().unwrap_or(0),
            has_closing_hash: record.has_closing_hash().into(),
            reserved: [0; 3],
        })
    };
    unsafe { reporting(error, work) }
}

/// Writes the pack that a record holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_record_pack(
    record: *const c_char,
    record_length: usize,
    buffer: *mut u8,
    capacity: usize,
    size: *mut usize,
    error: *mut FudaError,
) -> FudaStatus {
    let work = |report: &Report| {
        let record = unsafe { open(record, record_length, report)? };
        let pack = unsafe { list(buffer, capacity, size)? };
        pack.fill_with(record.pack_size(), |pack| report.on(record.read_pack(pack)))
    };
    unsafe { reporting(error, work) }
}

/// Replaces a setup with that of a record of the same game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_setup_from_record(
    setup: *mut FudaSetup,
    record: *const c_char,
    record_length: usize,
    error: *mut FudaError,
) -> FudaStatus {
    let work = |report: &Report| {
        let (mut draft, record) = unsafe { (enter(setup)?, open(record, record_length, report)?) };
        draft.setup = report.on(record.setup(draft.link.rules))?;
        Ok(())
    };
    unsafe { reporting(error, work) }
}

/// Starts a game again from a record's setup, gives it all the answers, with no events, and checks
/// the hashes. The game is then asking, or over. A record that has only answers and hashes after its
/// first line goes on from where the game stands. A torn line is left out: see `FudaRecordInfo`.
///
/// If the record is of another game, or its setup cannot be read or is too large for the game's
/// memory, the game stays as it was; one made from `fuda_setup_from_record` has room. After any other
/// failure it stands at the line that is wrong.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_game_replay(
    game: *mut FudaGame,
    record: *const c_char,
    record_length: usize,
    error: *mut FudaError,
) -> FudaStatus {
    let work = |report: &Report| {
        let (mut held, record) = unsafe { (enter(game)?, open(record, record_length, report)?) };
        played(record.replay(held.change()), report)
    };
    unsafe { reporting(error, work) }
}

/// What `fuda_game_replay_lenient` found.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FudaReplayed {
    /// The game reached each of the record's hashes, and one of them follows the last answer.
    Same = 1,
    /// The answers were legal, but the game is not the one that was recorded.
    Different = 2,
    /// No hash disagrees, but none follows the last answer.
    Unchecked = 3,
}

/// As `fuda_game_replay`, for rules that may have changed: it goes on past a hash that the game does
/// not reach, for as long as the answers are legal, and tells whether it met one.
///
/// The old hashes would stop a later replay or undo, so go on recording after a new
/// `fuda_record_begin` and `fuda_record_copy_answers`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_game_replay_lenient(
    game: *mut FudaGame,
    record: *const c_char,
    record_length: usize,
    replayed: *mut FudaReplayed,
    error: *mut FudaError,
) -> FudaStatus {
    let work = |report: &Report| {
        let (mut held, record) = unsafe { (enter(game)?, open(record, record_length, report)?) };
        let out = unsafe { out(replayed)? };
        out.put(
            match played(record.replay_lenient(held.change()), report)? {
                Replayed::Same => FudaReplayed::Same,
                Replayed::Different => FudaReplayed::Different,
                _ => FudaReplayed::Unchecked,
            },
        )
    };
    unsafe { reporting(error, work) }
}

/// What `fuda_game_undo` did.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FudaUndone {
    /// How many bytes of the record still hold. Cut it there.
    pub kept: u32,
    /// Whether a seat may have learnt something in the part that was cut. If so, add
    /// `FUDA_UNDO_MARK` to the record. Between people, try the undo on a copy first, and refuse such
    /// a one. It errs towards 1: in a game with anything hidden, any event or change of the hash
    /// counts.
    pub revealed: i32,
    /// Zero.
    pub reserved: [i32; 2],
}

/// Takes a game back, by its record, to just before the last answer by any of `seats`, a bit for
/// each. If they have given none, this is `FUDA_ERROR_OUT_OF_TURN` and the game stays as it is.
///
/// It replays the record that far, so a failure leaves the game where `fuda_game_replay` would. If
/// the record may be damaged, try the undo on a copy first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_game_undo(
    game: *mut FudaGame,
    record: *const c_char,
    record_length: usize,
    seats: i32,
    undone: *mut FudaUndone,
    error: *mut FudaError,
) -> FudaStatus {
    let work = |report: &Report| {
        let (mut held, record) = unsafe { (enter(game)?, open(record, record_length, report)?) };
        let (out, seats) = (unsafe { out(undone)? }, narrow(seats)?);
        let undone = played(record.undo(held.change(), seats), report)?;
        let undone = undone.ok_or(FudaErrorOutOfTurn)?;
        out.put(FudaUndone {
            kept: undone.kept as u32,
            revealed: undone.revealed.into(),
            reserved: [0; 2],
        })
    };
    unsafe { reporting(error, work) }
}
