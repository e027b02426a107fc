//! How a call ends, and what more it can say about a failure.

use core::cell::Cell;
use core::ffi::{CStr, c_char};
use core::fmt::Display;

use fuda_core::pack::PackError;
use fuda_core::{Fault, RecordError, SaveError, SetupError};

use crate::FUDA_NONE;
use crate::pointer::{Out, clipped, optional_out};
use FudaStatus::*;

/// How a call ended. `fuda_status_message` words it.
///
/// cbindgen:rename-all=ScreamingSnakeCase
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FudaStatus {
    /// It worked.
    FudaOk = 0,
    /// A pointer that is needed is null.
    FudaErrorNull = 1,
    /// A pointer is not aligned for its type, or lent memory as `uint64_t` is.
    FudaErrorMisaligned = 2,
    /// A buffer or lent memory is too short.
    FudaErrorShortBuffer = 3,
    /// The memory for a new object overlaps something that the object is made from.
    FudaErrorOverlap = 4,
    /// An object has been closed or moved, or a card's handle or a value is out of date.
    FudaErrorStale = 5,
    /// A number, an ID or an enum is out of range, or a reserved field is not zero.
    FudaErrorOutOfRange = 6,
    /// A string is not UTF-8.
    FudaErrorUtf8 = 7,
    /// The pack has nothing with that key.
    FudaErrorNotFound = 8,
    /// The game is not at a point where this can be done, or the seat is not being asked.
    FudaErrorOutOfTurn = 9,
    /// The object is in the middle of another call, which has called back.
    FudaErrorBusy = 10,
    /// The view may not see that.
    FudaErrorHidden = 11,
    /// The answer is not legal, or a session does not grant the request.
    FudaErrorRefused = 12,
    /// The game's rules, or a body of the host, went wrong.
    FudaErrorFault = 13,
    /// The pack cannot be loaded.
    FudaErrorPack = 14,
    /// The game cannot be set up so.
    FudaErrorSetup = 15,
    /// The save cannot be restored.
    FudaErrorSave = 16,
    /// The record cannot be read or played.
    FudaErrorRecord = 17,
    /// The checkpoint cannot be imported.
    FudaErrorCheckpoint = 18,
    /// The source does not compile.
    FudaErrorCompile = 19,
    /// This build of the library leaves that out.
    FudaErrorUnsupported = 20,
    /// The text is not a session's message.
    FudaErrorJson = 21,
}

/// In the order of the statuses' numbers.
///
/// cbindgen:ignore
const MESSAGES: [&CStr; FudaErrorJson as usize + 1] = [
    c"no error",
    c"a pointer is null",
    c"a pointer is misaligned",
    c"a buffer is too short",
    c"the memory is in use by something that the new object needs",
    c"an object, a handle or a value is stale",
    c"an argument is out of range",
    c"a string is not UTF-8",
    c"the game has nothing with that key",
    c"that cannot be done at this point of the game",
    c"the object is in the middle of another call",
    c"this view may not see that",
    c"the answer is not legal",
    c"the game's rules went wrong",
    c"the pack cannot be loaded",
    c"the game cannot be set up so",
    c"the save cannot be restored",
    c"the record cannot be played",
    c"the checkpoint cannot be imported",
    c"the source does not compile",
    c"this build of fuda leaves that out",
    c"the text is not a session's message",
];

fn message(status: i32) -> &'static CStr {
    MESSAGES.get(status as usize).unwrap_or(&c"unknown status")
}

/// A few words of English for a `FudaStatus`. The string is static, and never null.
#[unsafe(no_mangle)]
pub extern "C" fn fuda_status_message(status: i32) -> *const c_char {
    message(status).as_ptr()
}

/// The particulars of a failure. A call that takes one fills it only when it fails, and the
/// pointer may be null. Like a save, it may show what no seat should see.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FudaError {
    /// What the call returned.
    pub status: FudaStatus,
    /// For a fault, a number for its kind, which stays the same in later releases. Else `FUDA_NONE`.
    pub fault: i32,
    /// For a fault, its source line. Else, or if it has none, 0.
    pub line: i32,
    /// Zero.
    pub reserved: [i32; 5],
    /// The cause in English, with the key, the line or the size that is at fault. Like the next
    /// two, it is for people to read, and is cut short if it is long.
    pub message: [c_char; 256],
    /// For a fault, the rule card that was running.
    pub rule: [c_char; 64],
    /// For a fault, the name of its source file.
    pub file: [c_char; 64],
}

pub(crate) type Checked<T> = Result<T, FudaStatus>;
pub(crate) type Done = Checked<()>;

#[inline]
pub(crate) fn call(work: impl FnOnce() -> Done) -> FudaStatus {
    work().err().unwrap_or(FudaOk)
}

/// As [`call`], for a function that takes a [`FudaError`].
#[inline]
pub(crate) unsafe fn reporting(
    error: *mut FudaError,
    work: impl FnOnce(&Report) -> Done,
) -> FudaStatus {
    call(|| {
        let report = Report(Cell::new(unsafe { optional_out(error)? }));
        work(&report).map_err(|status| report.plainly(status))
    })
}

/// Where the first account of a failure goes.
pub(crate) struct Report(Cell<Option<Out<FudaError>>>);

impl Report {
    #[cold]
    fn write(
        &self,
        status: FudaStatus,
        message: &dyn Display,
        fault: Option<&Fault>,
    ) -> FudaStatus {
        let written = self.0.take().map(|out| {
            out.put(FudaError {
                status,
                fault: fault.map_or(FUDA_NONE, |fault| fault.kind() as i32),
                line: fault.map_or(0, |fault| fault.line() as i32),
                reserved: [0; 5],
                message: clipped(message),
                rule: clipped(&fault.map_or("", Fault::rule)),
                file: clipped(&fault.map_or("", Fault::file)),
            })
        });
        written.and_then(Result::err).unwrap_or(status)
    }

    #[cold]
    fn plainly(&self, status: FudaStatus) -> FudaStatus {
        self.tell(status, &message(status as i32).to_str().unwrap_or(""))
    }

    pub(crate) fn tell(&self, status: FudaStatus, message: &dyn Display) -> FudaStatus {
        self.write(status, message, None)
    }

    pub(crate) fn missing(&self, what: &str, key: &str) -> FudaStatus {
        self.tell(
            FudaErrorNotFound,
            &format_args!("the game has no {what} `{key}`"),
        )
    }

    /// Passes on a result of the engine.
    #[inline]
    pub(crate) fn on<T>(&self, result: Result<T, impl Cause>) -> Checked<T> {
        result.map_err(|cause| self.write(cause.status(), &cause, cause.fault()))
    }
}

/// An error of the engine.
pub(crate) trait Cause: Display {
    fn status(&self) -> FudaStatus;

    fn fault(&self) -> Option<&Fault> {
        None
    }
}

impl Cause for Fault {
    fn status(&self) -> FudaStatus {
        FudaErrorFault
    }

    fn fault(&self) -> Option<&Fault> {
        Some(self)
    }
}

impl Cause for PackError {
    fn status(&self) -> FudaStatus {
        FudaErrorPack
    }
}

impl Cause for SetupError {
    fn status(&self) -> FudaStatus {
        match self {
            Self::Memory(_) => FudaErrorShortBuffer,
            Self::UnknownOption(_) | Self::UnknownRules(_) => FudaErrorNotFound,
            _ => FudaErrorSetup,
        }
    }
}

impl Cause for SaveError {
    fn status(&self) -> FudaStatus {
        FudaErrorSave
    }
}

impl Cause for RecordError {
    fn status(&self) -> FudaStatus {
        self.fault().map_or(FudaErrorRecord, Cause::status)
    }

    fn fault(&self) -> Option<&Fault> {
        match self {
            Self::Fault(fault) => Some(fault),
            _ => None,
        }
    }
}
