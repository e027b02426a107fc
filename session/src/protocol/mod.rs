//! What a [`Session`](crate::Session) and its clients say to each other.
//!
//! Each seat has one stream of [`Message`]s, which holds all that the seat may know and nothing
//! else. A client needs no pack and no engine: `start` lists what the game has, `event`s tell what
//! to animate, and the `view`, `ask` or `over` after them is what to draw. It speaks in [`Request`]s.
//!
//! As JSON each is one object, which `docs/protocol.schema.json` describes. Later releases add types
//! and keys, so a client skips those that it does not know. A key whose value would be false or
//! empty is often left out.

/// Declares types of the protocol, which all travel as JSON and own their data.
macro_rules! wire {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, Hash, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        $item
    )*};
}

mod catalog;
mod event;
mod message;
mod prompt;
mod request;
mod value;
mod view;

pub use catalog::{BotInfo, Catalog, FaceInfo, Label, Layout, OptionInfo, Suit, ZoneInfo};
pub use event::{Change, Event, Lapse};
pub use message::{Message, Outcome};
pub use prompt::{Choice, Form, Prompt};
pub use request::{Answer, Request, RequestError};
pub use value::{Data, Fact, Field, Part, Text, Value};
pub use view::{Card, Chain, Contents, Drawing, Happening, Link, Negation, Place, View};

/// Rises only if a client of an earlier release could no longer follow.
pub const VERSION: u32 = 1;

/// The key of the message with which a game sums itself up for a player to pass on. It is no news.
pub const TO_SHARE: &str = "to_share";

/// What one seat calls a card, for as long as it can follow it.
pub type Handle = u32;

/// A value with no type: a card is its handle, and a face, a rule card or an enum's value its key.
pub type Plain = serde_json::Value;

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
