//! The crate's one error type, and the shorthand that makes it.

use std::fmt::{self, Display};

/// Why something was refused, in words for the person who gave it. The message names the place and
/// the cause, and may quote the input as it is: escape it for wherever it is shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(pub(crate) String);

/// A result with this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

macro_rules! from_errors {
    ($($source:ty),*) => {$(
        impl From<$source> for Error {
            fn from(error: $source) -> Self {
                Self(error.to_string())
            }
        }
    )*};
}

from_errors!(
    fmt::Error,
    fuda_core::Refusal,
    fuda_core::DeckEmpty,
    fuda_core::DeckFull,
    fuda_core::Fault,
    fuda_core::SetupError,
    fuda_core::bot::BotError,
    fuda_session::Error
);

macro_rules! format_err {
    ($($message:tt)*) => { $crate::Error(format!($($message)*)) };
}

macro_rules! bail {
    ($($message:tt)*) => { return Err($crate::error::format_err!($($message)*)) };
}

macro_rules! ensure {
    ($holds:expr, $($message:tt)*) => {
        match $holds {
            true => {}
            false => $crate::error::bail!($($message)*),
        }
    };
}

pub(crate) use {bail, ensure, format_err};

/// Puts words before an error's own, or gives them to a `None`.
pub(crate) trait Context<T>: Sized {
    fn with_context<C: Display>(self, context: impl FnOnce() -> C) -> Result<T>;

    fn context(self, context: impl Display) -> Result<T> {
        self.with_context(|| context)
    }
}

impl<T, E: Display> Context<T> for Result<T, E> {
    fn with_context<C: Display>(self, context: impl FnOnce() -> C) -> Result<T> {
        self.map_err(|error| format_err!("{}: {error}", context()))
    }
}

impl<T> Context<T> for Option<T> {
    fn with_context<C: Display>(self, context: impl FnOnce() -> C) -> Result<T> {
        self.ok_or_else(|| format_err!("{}", context()))
    }
}
