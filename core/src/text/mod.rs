//! Words for people.
//!
//! Words come from two places. A game's own labels and messages are in its pack, in each of the
//! pack's languages. What any game needs ("Player 2", "It is not your turn.", the menus of the
//! terminal and the handheld) is in the engine's catalogue of [`phrases`], which a pack may reword.
//!
//! Both are *templates*: text with numbered holes, such as `{0} takes {1} {1|card|cards}`, where a
//! list of forms is chosen from by the language's [`Plurals`].
//!
//! A [`Locale`] says who is reading: in which language, and by what names they know the seats.
//! Nothing is put together in memory; each piece goes straight to a `fmt::Write`.

mod display;
mod locale;
mod message;
pub mod phrases;
mod plurals;
mod tag;
mod template;

pub use locale::{Locale, Names};
pub use message::{Part, Text};
pub use plurals::Plurals;
