//! Small tools that know nothing of cards.

pub(crate) mod digest;
pub(crate) mod key;
pub(crate) mod list;
pub(crate) mod rng;
pub(crate) mod setters;
pub(crate) mod strings;
