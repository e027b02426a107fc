//! What has just happened, as one seat saw it.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use fuda_core::Seat;

use super::{Card, Chain, Contents, Fact, Handle, Place, Plain, Text, Value, is_default};

wire! {
    /// One thing to animate.
    ///
    /// To follow a card, take it out of its place by the handle that it had, and put it in at
    /// `position`, or else after the last back. Then replace any places that are `relisted`. Rules
    /// can also change the table with no event, so draw each view as it comes.
    #[non_exhaustive]
    pub struct Event {
        /// What changed.
        #[serde(flatten)]
        pub change: Change,
        /// The handle that it ends, if it ends one.
        #[serde(default, skip_serializing_if = "is_default")]
        pub lapse: Option<Lapse>,
        /// Where its card was among its place's `cards`, from 0, if the seat may know.
        #[serde(default, skip_serializing_if = "is_default")]
        pub old_position: Option<usize>,
        /// Where it is now, likewise.
        #[serde(default, skip_serializing_if = "is_default")]
        pub position: Option<usize>,
        /// Places whose other cards have changed their order or their handles, as they are now.
        #[serde(default, skip_serializing_if = "is_default")]
        pub relisted: Vec<Contents>,
        /// The chain as it is now, if its links or its triggers have changed.
        #[serde(default, skip_serializing_if = "is_default")]
        pub chain: Option<Box<Chain>>,
        /// Its line in a log, if it needs one: the game's own words, or a card's move that those leave
        /// out. Cards that went the same way share one line, which the first of their events has.
        #[serde(default, skip_serializing_if = "is_default")]
        pub news: Option<String>,
        /// The same line in parts, with its cards as values, if it tells of cards.
        #[serde(default, skip_serializing_if = "is_default")]
        pub report: Option<Text>,
    }

    /// What an event changed. Its `card` is as it was just afterwards, and `place` is where that lies.
    #[serde(tag = "kind", rename_all = "snake_case")]
    #[allow(missing_docs)] // For the fields that all share.
    #[non_exhaustive]
    pub enum Change {
        /// A card was made.
        Added { card: Card, place: Place },
        /// A card moved.
        Moved {
            card: Card,
            place: Place,
            /// Where it was.
            from: Place,
            /// Why, as the game tells it.
            cause: Plain,
            /// The same with its type, unless it is null.
            #[serde(default, skip_serializing_if = "is_default")]
            cause_value: Option<Value>,
        },
        /// A card was turned face up or face down.
        Turned { card: Card, place: Place },
        /// A card was shown to some seats.
        Shown { card: Card, place: Place },
        /// A card got another face.
        Changed { card: Card, place: Place },
        /// A card left the game.
        Destroyed { card: Card, place: Place },
        /// A place was shuffled, or a card was slid into it unseen. Its handles have lapsed, unless
        /// the seat sees into it.
        Shuffled { place: Place },
        /// The game said something.
        Said { message: Text },
        /// An entry has a new value. If the seat can no longer read it, that is none.
        Entry {
            entry: Fact,
            /// The card that has it, if it is a card's.
            #[serde(default, skip_serializing_if = "is_default")]
            handle: Option<Handle>,
        },
        /// A seat's score has changed.
        Score { seat: Seat, score: i32 },
        /// A seat has resigned.
        Resigned { seat: Seat },
        /// A seat's time has run out, and a bot has answered for it.
        TimedOut { seat: Seat },
        /// An event of a later release.
        #[serde(other)]
        #[cfg_attr(feature = "schema", schemars(skip))]
        Unknown,
    }

    /// The end of a handle, as a card goes into a hidden hand or comes out of one.
    #[derive(Copy)]
    pub struct Lapse {
        /// What the seat called the card before the event.
        pub old: Handle,
        /// What it calls it now.
        pub new: Handle,
    }
}

impl From<Change> for Event {
    fn from(change: Change) -> Self {
        Self {
            change,
            lapse: None,
            old_position: None,
            position: None,
            relisted: Vec::new(),
            chain: None,
            news: None,
            report: None,
        }
    }
}

impl Change {
    /// Its card and where that lies, if it is about a card.
    pub fn card(&self) -> Option<(&Card, &Place)> {
        match self {
            Self::Added { card, place }
            | Self::Moved { card, place, .. }
            | Self::Turned { card, place }
            | Self::Shown { card, place }
            | Self::Changed { card, place }
            | Self::Destroyed { card, place } => Some((card, place)),
            _ => None,
        }
    }
}

impl Event {
    /// Brings the cards of some `places` from just before it to just after it. Its own card keeps any
    /// face that it showed on the way.
    pub fn apply(&self, places: &mut [Contents]) {
        let Self { change, lapse, .. } = self;
        for Contents { place, cards, .. } in places {
            if let Some(relisted) = self.relisted.iter().find(|it| it.place == *place) {
                cards.clone_from(&relisted.cards);
            } else if let Some((card, to)) = change.card() {
                let (old, new) = lapse.map_or((card.handle, card.handle), |it| (it.old, it.new));
                cards.retain(|it| it.handle != old);
                if to == place && !matches!(change, Change::Destroyed { .. }) {
                    let mut card = card.clone();
                    card.handle = new;
                    cards.insert(self.position.unwrap_or(usize::MAX).min(cards.len()), card);
                }
            }
        }
    }
}
