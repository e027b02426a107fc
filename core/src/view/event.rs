//! What has just happened, as a view shows it.

use crate::pack::NONE;
use crate::state::events::{ALL, kind};
use crate::{Card, Face, Handle, Place, RuleId, Text, Value, View};

/// Something that happened. Its card is as it was just afterwards, with its face if the view
/// could see that just before or just after. If it went into a hidden hand, it has the handle that
/// it had on the way: see [`View::lapse`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A card was made.
    Added(Card),
    /// A card moved. [`View::positions`] says from and to where in its places.
    #[non_exhaustive]
    Moved {
        /// The card, in its new place.
        card: Card,
        /// Where it was.
        from: Place,
        /// Why, as the game tells it.
        cause: Value<'a>,
    },
    /// A card was turned face up or face down, or is no longer shown to this view.
    Turned(Card),
    /// A card was shown to some seats.
    Shown(Card),
    /// A card got another face.
    Changed(Card),
    /// A card left the game.
    Destroyed(Card),
    /// A place was shuffled, or a card was slid into it where this view could not see. The handles
    /// of its cards have lapsed, unless it is this view's own hand, or another place that it sees into.
    Shuffled(Place),
    /// The game said something.
    Said(Text<'a>),
    /// A rule card started. Only the all-seeing view has this, and only with
    /// [tracing](crate::Game::set_trace) on.
    Started(RuleId),
    /// A `checkpoint rule` has started: now is the time to [export](crate::Game::export).
    Checkpoint,
}

impl Event<'_> {
    /// The card that it is about, if it is about one.
    pub fn card(&self) -> Option<Card> {
        match *self {
            Self::Moved { card, .. }
            | Self::Added(card)
            | Self::Turned(card)
            | Self::Shown(card)
            | Self::Changed(card)
            | Self::Destroyed(card) => Some(card),
            _ => None,
        }
    }
}

/// The end of a handle. What the view called `old` before an event, it calls `new` after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Lapse {
    /// The handle that has lapsed.
    pub old: Handle,
    /// The one that takes its place.
    pub new: Handle,
}

/// How the key of a message starts that a rule `print`s for its author. It is said to no seat, and
/// only a pack that is built for testing or tracing has any.
pub const PRINTED: &str = "_print";

impl<'a> View<'a> {
    /// The handle that the current [event](Self::event) has ended, if it has ended one. A card that
    /// goes into a hidden hand becomes its last back, and the last back becomes any card that comes
    /// out, with a new handle.
    pub fn lapse(&self) -> Option<Lapse> {
        let (Event::Moved { .. } | Event::Turned(_) | Event::Shown(_)) = self.event()? else {
            return None;
        };
        let [old, new] = self.event_handles()?;
        (old != new).then_some(Lapse { old, new })
    }

    pub(super) fn event_handles(&self) -> Option<[Handle; 2]> {
        let handles = self.block.current_handles(self.watcher.into());
        handles.filter(|_| !self.is_among(0))
    }

    /// The event of the last [`Step::Event`](crate::Step::Event), until the next step. `None` if
    /// it is not for this view.
    pub fn event(&self) -> Option<Event<'a>> {
        self.read_event(self.block.current_event()?)
    }

    /// Whether cards have moved on since the current event, by later events that this view is going
    /// to be given. That is only so after a host's rule card, which runs to its end before its first
    /// event is read.
    pub fn is_ahead(&self) -> bool {
        let mut later = (self.block.unread_events()).filter_map(|words| self.read_event(words));
        later.any(|event| event.card().is_some() || matches!(event, Event::Shuffled(_)))
    }

    fn read_event(&self, words: &'a [i32]) -> Option<Event<'a>> {
        let (block, rules) = (self.block, self.block.rules);
        let &[head, second, face, saw, know, cause, ..] = words else {
            return None;
        };
        let place = |shift: u32| {
            block
                .place(head >> shift & 0xFF)
                .ok()
                .map(|number| rules.place(number))
        };
        let card = || {
            let face_up = head >> 24 != 0;
            let saw = saw | if face_up { ALL } else { face >> 16 & 0xFFFF };
            let face = Face(block.face(face & 0xFFFF).ok()?);
            let handle = match self.event_handles() {
                Some([old, new]) if new.back().is_some() && old.back().is_none() => old,
                Some([_, new]) => new,
                None => Handle(second as u32),
            };
            let remembered = self.is_among(saw | know).then_some(face);
            Some(Card {
                handle,
                place: place(16)?,
                face_up,
                face: self.is_among(saw).then_some(face),
                remembered,
            })
        };
        match head & 0xFF {
            kind::ADDED => card().map(Event::Added),
            kind::MOVED => {
                let cause = if cause == NONE {
                    Value::None
                } else {
                    Value::of_word(*self, rules.tables.header.cause(), cause)
                };
                Some(Event::Moved {
                    card: card()?,
                    from: place(8)?,
                    cause,
                })
            }
            kind::TURNED if self.is_among(!cause) => card().map(Event::Turned),
            kind::SHOWN => card().map(Event::Shown),
            kind::CHANGED => card().map(Event::Changed),
            kind::DESTROYED => card().map(Event::Destroyed),
            kind::TUCKED if self.is_among(cause) => Some(Event::Moved {
                card: card()?,
                from: place(8)?,
                cause: Value::None,
            }),
            kind::SHUFFLED | kind::TUCKED => place(8).map(Event::Shuffled),
            kind::SAID if self.is_among(second) => {
                Text::new(*self, (head >> 8) as u16, words.get(2..)?).map(Event::Said)
            }
            kind::STARTED if self.is_among(0) => Some(Event::Started(RuleId((head >> 8) as u16))),
            kind::CHECKPOINT => Some(Event::Checkpoint),
            _ => None,
        }
    }
}
