//! A session's message as C reads it, and who owns it.

use core::ffi::c_char;

use fuda_session::protocol::Message;

use super::summary::Storage;
use crate::FudaStatus::{self, *};
use crate::pointer::{checked, out, utf8};
use crate::status::{Report, call, reporting};
use crate::{FudaAnswer, FudaError, FudaEventKind, FudaHandle, FudaKind};

/// The longest JSON that `fuda_message_parse` reads.
pub const FUDA_MAX_MESSAGE_BYTES: usize = 67108864;

/// What a message is for, which says what its fields hold. "The table" is `places`, `facts`, `seats`,
/// `scores` and `waiting`.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FudaMessageKind {
    /// One of a later release. Pass over it.
    Unknown = 0,
    /// The stream begins: forget all that came before. It has `labels`, `names` and the table.
    Start = 1,
    /// Something happened: see `event`. `text` is its line for a log, if it needs one.
    Event = 2,
    /// The game waits for other seats. It has the table.
    View = 3,
    /// The game waits for this seat. It has the table and a `prompt`, and `text` is the question.
    Ask = 4,
    /// The game has ended. It has the table and `winners`, and `text` is the verdict.
    Over = 5,
    /// A request changed nothing, and `text` says why.
    Refused = 6,
    /// Answers were taken back, as `text` says. Forget all handles: a view or an ask follows.
    Undone = 7,
    /// A bot would give `answer`, which `text` words.
    Hint = 8,
    /// `text` says why a card cannot be used now. It is empty if the card can.
    Why = 9,
    /// The table after `step` of the game's `steps` answers. `text` has the lines for a log.
    Step = 10,
    /// The rules went wrong. Only the host learns how, from `fuda_session_run`.
    Fault = 11,
    /// The rule card `key` has started.
    Trace = 12,
}

/// What people are shown for a key.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FudaLabel {
    /// What messages call the thing.
    pub key: *const c_char,
    /// Its name.
    pub name: *const c_char,
    /// Its longer description, such as a card's rules text.
    pub help: *const c_char,
    /// Whether it is the game, a zone, a face or an entry.
    pub kind: FudaKind,
    /// Zero.
    pub reserved: [i32; 3],
}

/// A card, as far as a message's seat can see it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FudaMessageCard {
    /// The key of its face, or "" if that cannot be seen now. This is what to draw.
    pub face: *const c_char,
    /// The key of its face, if the seat has seen that and has followed the card since.
    pub remembered: *const c_char,
    /// How the seat points at it.
    pub handle: FudaHandle,
    /// Whether it is face up.
    pub face_up: i32,
    /// Zero.
    pub reserved: [i32; 4],
}

/// A shared zone, or one seat's part of a zone, with what lies there.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FudaMessagePlace {
    /// The zone's key.
    pub zone: *const c_char,
    /// What people call the place.
    pub name: *const c_char,
    /// From the bottom up, or sorted if the zone says so.
    pub cards: *const FudaMessageCard,
    /// How many.
    pub card_count: usize,
    /// Whose it is, or `FUDA_NONE`.
    pub seat: i32,
    /// Zero.
    pub reserved: [i32; 5],
}

/// The value of an entry.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FudaMessageFact {
    /// The entry's key.
    pub key: *const c_char,
    /// The value in words.
    pub text: *const c_char,
    /// The value as a number, if it is one, a Boolean, a seat, a card's handle or the position of one
    /// of an enum's values. Else `FUDA_NONE`.
    pub number: i32,
    /// The seat that has it, or `FUDA_NONE`.
    pub seat: i32,
    /// The card that has it, or 0.
    pub card: FudaHandle,
    /// Whether a table should show it.
    pub is_shown: i32,
    /// Zero.
    pub reserved: [i32; 4],
}

/// One thing that a prompt offers.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FudaMessageChoice {
    /// The key of the game's message for it.
    pub key: *const c_char,
    /// It in words.
    pub text: *const c_char,
    /// The number by which an answer names it.
    pub index: i32,
    /// Whether a number goes with it, as with a raise.
    pub has_number: i32,
    /// The lowest such number.
    pub min: i32,
    /// The highest such number.
    pub max: i32,
    /// Zero.
    pub reserved: [i32; 4],
}

/// Something to animate. A changed entry is its message's one fact, and any of the message's `places`
/// are listed afresh, as after a shuffle.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FudaMessageEvent {
    /// Its card just afterwards, or one whose handle is 0.
    pub card: FudaMessageCard,
    /// The key of the zone in which that lies, or which was shuffled.
    pub zone: *const c_char,
    /// For a move, the key of the zone that the card left.
    pub from_zone: *const c_char,
    /// What happened.
    pub kind: FudaEventKind,
    /// Whose `zone` that is; or who has the new score, has resigned or has run out of time.
    pub seat: i32,
    /// Whose `from_zone` that is.
    pub from_seat: i32,
    /// The new score.
    pub score: i32,
    /// What the seat called the card just before.
    pub old_handle: FudaHandle,
    /// What it calls it now. The two differ if it goes into a hidden hand or comes out of one.
    pub new_handle: FudaHandle,
    /// Where the card was among its place's, or `FUDA_NONE` if the seat may not know.
    pub old_position: i32,
    /// Where it is now, likewise.
    pub new_position: i32,
    /// Zero.
    pub reserved: [i32; 4],
}

/// One message to one seat: its JSON, and the parts of that which most clients need. It and all that
/// it points to last until `fuda_message_free`, and may be read on any thread. What its kind does not
/// use is "", an empty list, `FUDA_NONE` for a seat or a position, or else 0.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FudaMessage {
    /// How the library knows it for its own.
    pub opaque: u64,
    /// All of it, as one object of JSON. A session's has no line end in it.
    pub json: *const c_char,
    /// Its length in bytes, without the zero byte that follows.
    pub json_length: usize,
    /// What to tell the player, or "".
    pub text: *const c_char,
    /// The key of what the game says or asks, or "".
    pub key: *const c_char,
    /// The names of the game and of its zones, faces and entries.
    pub labels: *const FudaLabel,
    /// How many.
    pub label_count: usize,
    /// What the messages call each seat.
    pub names: *const *const c_char,
    /// How many.
    pub name_count: usize,
    /// The places to show, from far to near: the other seats', the shared ones, and the seat's own.
    pub places: *const FudaMessagePlace,
    /// How many.
    pub place_count: usize,
    /// The entries that the seat may read. A card's are left out while they are none, false or 0.
    pub facts: *const FudaMessageFact,
    /// How many.
    pub fact_count: usize,
    /// The prompt's cards, to pick from or to put in order.
    pub cards: *const FudaMessageCard,
    /// How many.
    pub card_count: usize,
    /// The prompt's choices, in the order in which to list them.
    pub choices: *const FudaMessageChoice,
    /// How many.
    pub choice_count: usize,
    /// What happened.
    pub event: FudaMessageEvent,
    /// What it is for.
    pub kind: FudaMessageKind,
    /// Whose stream it is in, or `FUDA_SPECTATOR`. A fault does not say.
    pub seat: i32,
    /// How many seats there are.
    pub seats: i32,
    /// Each one's score.
    pub scores: [i32; 16],
    /// Those that have been asked and have not answered, a bit for each.
    pub waiting: i32,
    /// Those that won, likewise.
    pub winners: i32,
    /// The ask's number, for `fuda_answer_json`.
    pub ask: i32,
    /// A `FudaPromptKind`.
    pub prompt: i32,
    /// The fewest cards, or the lowest number.
    pub min: i32,
    /// The most cards, or the highest number.
    pub max: i32,
    /// Whether the only answer is a pass or the like, and the seat is asked so that others cannot tell.
    pub is_formality: i32,
    /// The milliseconds until a bot answers for the seat, or `FUDA_NONE` if there is no limit.
    pub time_left: i32,
    /// How many answers had been given at that moment.
    pub step: i32,
    /// How many have been given in all.
    pub steps: i32,
    /// What a hint would answer.
    pub answer: FudaAnswer,
    /// Zero.
    pub reserved: [i32; 16],
}

/// What a pointer to a message leads to.
///
/// cbindgen:ignore
#[repr(C)]
struct Owned {
    message: FudaMessage,
    storage: Storage,
}

/// Like an object's seal, it tells the message from a copy, and from anything else.
fn seal_of(message: *const FudaMessage) -> u64 {
    0xb840_d17e_63a5_9c2f ^ message.addr() as u64
}

pub(super) fn allocate(message: &Message, json: &str) -> *mut FudaMessage {
    let mut storage = Storage::default();
    let message = storage.summarise(message, json);
    let mut owned = Box::new(Owned { message, storage });
    owned.message.opaque = seal_of(&owned.message);
    Box::into_raw(owned).cast()
}

/// Makes the message that a session elsewhere gave as this `json`, which need not be trusted. It takes
/// no pack and no session. Pass it to `fuda_message_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_message_parse(
    json: *const c_char,
    json_length: usize,
    message: *mut *mut FudaMessage,
    error: *mut FudaError,
) -> FudaStatus {
    let work = |report: &Report| {
        if json_length > FUDA_MAX_MESSAGE_BYTES {
            let cause = format!("the message is over the limit of {FUDA_MAX_MESSAGE_BYTES} bytes");
            return Err(report.tell(FudaErrorJson, &cause));
        }
        let (json, out) = unsafe { (utf8(json, json_length)?.trim_ascii(), out(message)?) };
        let message = Message::from_json(json)
            .map_err(|cause| report.tell(FudaErrorJson, &format_args!("not a message: {cause}")))?;
        out.put(allocate(&message, json))
    };
    unsafe { reporting(error, work) }
}

/// Frees a message, which may be null, with all that it points to.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_message_free(message: *mut FudaMessage) -> FudaStatus {
    call(|| {
        if message.is_null() {
            return Ok(());
        }
        let seal = checked(message)?.cast::<u64>();
        if unsafe { seal.read() } != seal_of(message) {
            return Err(FudaErrorStale);
        }
        // SAFETY: only `allocate` makes that seal. A plain store to it would be optimised away.
        unsafe {
            seal.write_volatile(0);
            drop(Box::from_raw(message.cast::<Owned>()));
        }
        Ok(())
    })
}
