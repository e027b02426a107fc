//! Running a rule card or a function whose body is written in C.

use core::ffi::c_void;
use core::ptr::NonNull;

use fuda_core::{CardSet, FaultKind, MessageId, Next, Rules, Seat, Table};

use crate::FudaStatus::{self, *};
use crate::object::{Object, Opaque, enter};
use crate::pointer::{array, narrow, out};
use crate::status::{Checked, Report, call, reporting};
use crate::value::Root;
use crate::view::{handle_of, seat_among, watch};
use crate::{FudaError, FudaGame, FudaHandle, FudaValue, FudaView};

/// A game as a body sees it: all of it, and open to change. The pointer is good only until the
/// body returns.
pub struct FudaTable(());

/// The body of a `host rule` or a `host fn`. It returns `FUDA_OK`, or anything else to stop the
/// game with a fault, and must not throw or `longjmp`. It has to keep its state and draw its
/// randomness in the game, or saves, records and bots will go wrong. Games on several threads may
/// call it at once.
pub type FudaBody = Option<unsafe extern "C" fn(table: *mut FudaTable, user: *mut c_void) -> i32>;

/// What a body works on, and what it has asked for so far.
pub(crate) struct BodyContext {
    /// It lives only as long as `run`, which is as long as the context does.
    table: NonNull<Table<'static>>,
    pub(crate) next: Next,
    /// Why the last action failed, to name the fault if the body gives up.
    failure: Option<(FudaStatus, FaultKind)>,
}

impl Opaque for FudaTable {
    type Body = BodyContext;
    const MARK: u64 = 0x71f8_2ad6_c49e_5b03;
}

impl BodyContext {
    pub(crate) fn table(&self) -> &Table<'_> {
        // SAFETY: `run` lends the table to the context, and to nothing else.
        unsafe { self.table.cast().as_ref() }
    }

    /// Does something to the table, and words its failure as a status.
    pub(crate) fn act<T>(
        &mut self,
        action: impl FnOnce(&mut Table<'_>) -> Result<T, FaultKind>,
    ) -> Checked<T> {
        // SAFETY: as in `table`.
        action(unsafe { self.table.as_mut() }).map_err(|kind| {
            let status = match kind {
                FaultKind::NoSuchCard => FudaErrorStale,
                FaultKind::NotAllowed => FudaErrorOutOfTurn,
                FaultKind::OutOfRange
                | FaultKind::NoSuchSeat
                | FaultKind::NoSuchPlace
                | FaultKind::NoSuchFace
                | FaultKind::NoSuchRule => FudaErrorOutOfRange,
                _ => FudaErrorFault,
            };
            self.failure = Some((status, kind));
            status
        })
    }

    pub(crate) fn rules(&self) -> &Rules<'_> {
        self.table().view().rules()
    }

    pub(crate) fn seat(&self, seat: i32) -> Checked<Seat> {
        seat_among(self.table().view().seats(), seat)
    }

    pub(crate) fn set_of(&mut self, cards: &[FudaHandle]) -> Checked<CardSet> {
        self.act(|table| table.set_of(cards.iter().copied().map(handle_of)))
    }

    pub(crate) fn message(&self, key: &str) -> Checked<MessageId> {
        self.rules().find_message(key).ok_or(FudaErrorNotFound)
    }
}

/// cbindgen:ignore
pub(crate) type Function = unsafe extern "C" fn(*mut FudaTable, *mut c_void) -> i32;

pub(crate) fn run(
    body: Function,
    user: *mut c_void,
    table: &mut Table<'_>,
) -> Result<Next, FaultKind> {
    let mut context = Object::<FudaTable>::unsealed(BodyContext {
        table: NonNull::from(table).cast(),
        next: Next::Done,
        failure: None,
    });
    let (status, context) = context.lend(|table| unsafe { body(table, user) });
    match context.failure {
        _ if status == FudaOk as i32 => Ok(context.next.clone()),
        Some((passed_on, kind)) if status == passed_on as i32 => Err(kind),
        _ => Err(FaultKind::Host),
    }
}

/// Changes a game from outside its rules, as a debugger or a cheat menu would: calls `body` once,
/// with no events. What it has changed stays changed if it fails. A record does not hold the change.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_game_edit(
    game: *mut FudaGame,
    body: FudaBody,
    user: *mut c_void,
    error: *mut FudaError,
) -> FudaStatus {
    let work = |report: &Report| {
        let (mut held, body) = (unsafe { enter(game)? }, body.ok_or(FudaErrorNull)?);
        let next = held.change().edit(|table| run(body, user, table));
        match report.on(next.map_err(fuda_core::Fault::from))? {
            Next::Done => Ok(()),
            _ => Err(report.tell(FudaErrorOutOfTurn, &"an edit cannot ask or refuse")),
        }
    };
    unsafe { reporting(error, work) }
}

/// Gives the all-seeing view of the table, through which a body reads zones, cards, entries and
/// options. The game itself is `FUDA_ERROR_BUSY` while a body runs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_table_view(
    table: *const FudaTable,
    view: *mut FudaView,
) -> FudaStatus {
    call(|| {
        let (open, view) = unsafe { (watch(&FudaView::of_table(table))?, out(view)?) };
        view.put(open.origin)
    })
}

/// Reads one of the body's arguments.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_table_argument(
    table: *const FudaTable,
    index: i32,
    value: *mut FudaValue,
) -> FudaStatus {
    call(|| {
        let (open, value) = unsafe { (watch(&FudaView::of_table(table))?, out(value)?) };
        value.put(open.read(Root::Argument(narrow(index)?))?)
    })
}

/// Sets a function's result, as words: see `fuda_table_set_words`. It replaces the arguments. A
/// function that has a result and ends without setting it stops the game with a fault.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_table_set_result(
    table: *mut FudaTable,
    words: *const i32,
    count: usize,
) -> FudaStatus {
    call(|| {
        let (mut context, words) = unsafe { (enter(table)?, array(words, count)?) };
        context.act(|table| table.set_result(words))
    })
}
