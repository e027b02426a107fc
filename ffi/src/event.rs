//! What has just happened.

use fuda_core::Event;

use crate::pointer::out;
use crate::status::call;
use crate::value::Root;
use crate::view::{numbers_of, watch};
use crate::{FUDA_NONE, FudaCard, FudaHandle, FudaStatus, FudaValue, FudaView};

/// What happened. Later releases may add kinds: pass over those that you do not know.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FudaEventKind {
    /// Nothing that this view may know of.
    None = 0,
    /// `card` was made.
    Added = 1,
    /// `card` moved from `zone` and `seat` to where it is now. `value` is the cause, if it has one.
    Moved = 2,
    /// `card` was turned face up or face down.
    Turned = 3,
    /// `card` was shown to some seats.
    Shown = 4,
    /// `card` got another face.
    Changed = 5,
    /// `card` left the game.
    Destroyed = 6,
    /// The cards in `zone` and `seat` were shuffled, or one was slid in among them unseen. Unless
    /// the view sees into that zone, their handles have lapsed: list them again.
    Shuffled = 7,
    /// The game said the message in `value`.
    Said = 8,
    /// The rule card in `value` started: see `fuda_game_set_trace`. Only the all-seeing view has it.
    Started = 9,
    /// The game has reached a checkpoint: see `fuda_game_export`.
    Checkpoint = 10,
    /// An entry has a new value. This and the next three come only in a session's messages.
    Entry = 11,
    /// A seat has a new score.
    Score = 12,
    /// A seat has resigned.
    Resigned = 13,
    /// A seat's time has run out, and a bot has answered for it.
    TimedOut = 14,
}

/// Something that happened. Its kind says which fields it uses.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FudaEvent {
    /// A message, a cause or a rule card.
    pub value: FudaValue,
    /// What happened.
    pub kind: FudaEventKind,
    /// The card just afterwards, with its face if the view could see that just before or after.
    pub card: FudaCard,
    /// A zone.
    pub zone: i32,
    /// Whose zone that is, or `FUDA_NONE` for a shared one.
    pub seat: i32,
    /// A handle that has lapsed, or 0. What the view called so, it now calls `new_handle`. A card
    /// that goes into a hidden hand becomes its last back, and the last back becomes any card that
    /// comes out. `card` has whichever of the two is not a back.
    pub old_handle: FudaHandle,
    /// The handle that takes its place, or 0.
    pub new_handle: FudaHandle,
    /// Where `card` was just before, among those that `fuda_view_cards` gave, or `FUDA_NONE`. A back
    /// has no position. Nor has a card of a sorted zone or of another's hand, if a host's rule card
    /// has gone on to move more.
    pub old_position: i32,
    /// Where it is just after, or `FUDA_NONE`.
    pub new_position: i32,
    /// Zero.
    pub reserved: [i32; 1],
}

/// The event of the last `FUDA_STEP_EVENT`, as far as the view may know. It can be read through
/// any number of views, until the game next advances.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_view_event(
    view: *const FudaView,
    event: *mut FudaEvent,
) -> FudaStatus {
    call(|| {
        let (open, event) = unsafe { (watch(view)?, out(event)?) };
        let (kind, card, place) = match open.view().event() {
            Some(Event::Added(card)) => (FudaEventKind::Added, Some(card), None),
            Some(Event::Moved { card, from, .. }) => (FudaEventKind::Moved, Some(card), Some(from)),
            Some(Event::Turned(card)) => (FudaEventKind::Turned, Some(card), None),
            Some(Event::Shown(card)) => (FudaEventKind::Shown, Some(card), None),
            Some(Event::Changed(card)) => (FudaEventKind::Changed, Some(card), None),
            Some(Event::Destroyed(card)) => (FudaEventKind::Destroyed, Some(card), None),
            Some(Event::Shuffled(place)) => (FudaEventKind::Shuffled, None, Some(place)),
            Some(Event::Said(_)) => (FudaEventKind::Said, None, None),
            Some(Event::Started(_)) => (FudaEventKind::Started, None, None),
            Some(Event::Checkpoint) => (FudaEventKind::Checkpoint, None, None),
            _ => (FudaEventKind::None, None, None),
        };
        let (zone, seat) = place.map_or((FUDA_NONE, FUDA_NONE), numbers_of);
        let (lapse, positions) = (open.view().lapse(), open.view().positions());
        event.put(FudaEvent {
            value: open.read(Root::Event)?,
            kind,
            card: card.map_or(FudaCard::NONE, FudaCard::from),
            zone,
            seat,
            old_handle: lapse.map_or(0, |lapse| lapse.old.0 as i32),
            new_handle: lapse.map_or(0, |lapse| lapse.new.0 as i32),
            old_position: positions.left.map_or(FUDA_NONE, |it| it as i32),
            new_position: positions.landed.map_or(FUDA_NONE, |it| it as i32),
            reserved: [0; 1],
        })
    })
}
