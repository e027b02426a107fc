//! The messages of a seat's stream.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use fuda_core::Seat;

use super::{Answer, Catalog, Event, Handle, Prompt, View, is_default};

wire! {
    /// One message to one seat. Its `seat` says whose stream it is in, and is null in a spectator's.
    #[serde(tag = "type", rename_all = "snake_case")]
    #[allow(missing_docs)] // For `seat`, and the fields whose types tell all.
    #[non_exhaustive]
    pub enum Message {
        /// Opens a stream, also again after an absence: forget all that came before.
        Start {
            seat: Option<Seat>,
            /// The protocol's version.
            protocol: u32,
            /// The game's key.
            game: String,
            /// How many seats there are.
            seats: u8,
            /// For each seat, `human` or the name of its bot.
            players: Vec<String>,
            /// What the messages call each seat.
            names: Vec<String>,
            catalog: Box<Catalog>,
            /// The table as the stream opens, which for a new game is before the deal.
            view: View,
        },
        /// Something happened. A `view`, an `ask` or an `over` follows the last event.
        Event { seat: Option<Seat>, event: Event },
        /// The game waits for other seats.
        View {
            seat: Option<Seat>,
            view: View,
            /// Milliseconds until a bot answers for the people who are asked, if any are and there
            /// is a limit.
            #[serde(default, skip_serializing_if = "is_default")]
            time_left: Option<u64>,
        },
        /// The game waits for this seat.
        Ask {
            seat: Option<Seat>,
            /// An answer that gives this number is never taken for the answer to a later ask.
            ask: u32,
            view: View,
            prompt: Prompt,
            /// Milliseconds until a bot answers for the seat, if there is a limit.
            #[serde(default, skip_serializing_if = "is_default")]
            time_left: Option<u64>,
        },
        /// A request was refused, and nothing changed. After an answer, any open `ask` is sent again.
        Refused {
            seat: Option<Seat>,
            /// Why, in words for the player.
            message: String,
        },
        /// What a bot would answer to the open ask.
        Hint {
            seat: Option<Seat>,
            answer: Answer,
            /// That answer in words.
            text: String,
            /// Whether a search found no game to imagine, so that this is only a guess.
            #[serde(default, skip_serializing_if = "is_default")]
            unsearched: bool,
        },
        /// Why a card cannot be used now.
        Why {
            seat: Option<Seat>,
            card: Handle,
            /// Null if it can.
            reason: Option<String>,
        },
        /// Answers were taken back. Forget all handles: a `view` or an `ask` follows.
        Undone {
            seat: Option<Seat>,
            /// That, in words.
            text: String,
        },
        /// An earlier moment of the game, for a `step` request. The game itself stays where it is.
        Step {
            seat: Option<Seat>,
            /// How many answers had been given.
            step: usize,
            /// How many have been given by now, which is the last step.
            steps: usize,
            /// Who gave the last of them. Null at step 0, the deal.
            by: Option<Seat>,
            /// That answer in words, if it was this seat's own.
            answer: Option<String>,
            /// What followed from it.
            events: Vec<Event>,
            /// The table after those events.
            view: View,
            /// How the game ended, if it did at this step.
            outcome: Option<Outcome>,
        },
        /// The game has ended.
        Over {
            seat: Option<Seat>,
            view: View,
            #[serde(flatten)]
            outcome: Outcome,
            /// How many answers were given.
            decisions: usize,
            /// The game's hash, as 16 hexadecimal digits.
            hash: String,
        },
        /// The rules went wrong, and the game has stopped. Only the host learns how, as that may
        /// tell a secret.
        Fault,
        /// A rule card has started, or has printed. It is sent only if the host asks, as it may tell a secret.
        Trace {
            seat: Option<Seat>,
            /// The rule cards that are running, innermost first.
            running: Vec<String>,
            /// Those that wait, top first.
            stack: Vec<String>,
            /// The line of a `print`.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            printed: Option<String>,
        },
        /// A message of a later release.
        #[serde(other)]
        #[cfg_attr(feature = "schema", schemars(skip))]
        Unknown,
    }

    /// How a game ended.
    #[non_exhaustive]
    pub struct Outcome {
        /// The seats that won. There may be none.
        pub winners: Vec<Seat>,
        /// Each seat's score.
        pub scores: Vec<i32>,
        /// The verdict in words.
        pub text: String,
    }
}

impl Message {
    /// The seat whose stream it is in. A spectator's has none, and a `fault` does not say.
    pub fn seat(&self) -> Option<Seat> {
        match *self {
            Self::Start { seat, .. }
            | Self::Event { seat, .. }
            | Self::View { seat, .. }
            | Self::Ask { seat, .. }
            | Self::Refused { seat, .. }
            | Self::Hint { seat, .. }
            | Self::Why { seat, .. }
            | Self::Undone { seat, .. }
            | Self::Step { seat, .. }
            | Self::Over { seat, .. }
            | Self::Trace { seat, .. } => seat,
            Self::Fault | Self::Unknown => None,
        }
    }

    /// The table that it shows as the game now stands, if it shows one.
    pub fn view(&self) -> Option<&View> {
        match self {
            Self::Start { view, .. }
            | Self::View { view, .. }
            | Self::Ask { view, .. }
            | Self::Over { view, .. } => Some(view),
            _ => None,
        }
    }

    /// Reads one object of JSON.
    pub fn from_json(json: &str) -> Result<Self, serde_json::Error> {
        serde_json::from_str(json)
    }

    /// It as one line of JSON, with no line end.
    pub fn to_json(&self) -> String {
        // Only a map whose keys are not text could fail, and the protocol has none.
        serde_json::to_string(self).unwrap_or_default()
    }
}
