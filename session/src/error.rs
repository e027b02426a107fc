//! What can go wrong for the host, and why a player's request is refused.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use fuda_core::bot::BotError;
use fuda_core::{Fault, Locale, RecordError, Refusal, SaveError, Seat, SetupError, phrases};

use crate::describe::MOST_CHOICES;
use crate::protocol::RequestError;
use crate::{Saved, Seating};

/// Why a session cannot start or go on. It is for the host, in English, and may tell a secret.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The game cannot be set up so.
    Setup(SetupError),
    /// [`Settings`](crate::Settings) are wrong, for this reason.
    Settings(String),
    /// More players or names are given than there are seats.
    TooManyPlayers {
        /// How many are given.
        named: usize,
        /// How many seats there are.
        seats: u8,
    },
    /// The game has no such bot.
    UnknownBot {
        /// What was asked for.
        name: String,
        /// The bots that it has.
        known: Vec<String>,
    },
    /// A name is too long, or has a control character.
    BadName {
        /// Whose it is.
        seat: usize,
    },
    /// Two seats have this name.
    SameName(String),
    /// This names a seat that the game does not have.
    NoSuchSeat(String),
    /// The bytes are neither a record nor a save.
    NotSaved,
    /// The record stops before the end of its setup.
    CutShort,
    /// The record's list of names is damaged.
    UnreadableNames,
    /// The record cannot be read or played.
    Record(Box<RecordError>),
    /// The save cannot be opened.
    Save(SaveError),
    /// The record has reached [`Saved::MOST_BYTES`].
    TooLong,
    /// The rules went wrong.
    Fault(Box<Fault>),
    /// The game offers more choices than a message may list.
    TooManyChoices,
    /// A bot could not answer, or its answer could not be given.
    NoAnswer,
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Setup(error) => error.fmt(out),
            Self::Settings(reason) => out.write_str(reason),
            Self::TooManyPlayers { named, seats } => {
                write!(out, "{named} players are named for {seats} seats")
            }
            Self::UnknownBot { name, .. } if name.starts_with("search:") => {
                write!(
                    out,
                    "in `{name}`, the iterations must be from 1 to 10000000, or the time a whole \
                     number from 1ms to 100s"
                )
            }
            Self::UnknownBot { name, known } => write!(
                out,
                "the game has no bot `{name}`; it has {}, and `search:N` for N iterations or \
                 `search:Nms` for a time",
                known.join(", ")
            ),
            Self::BadName { seat } => write!(
                out,
                "the name of seat {seat} must be one line of at most {} characters",
                Seating::LONGEST_NAME
            ),
            Self::SameName(name) => write!(out, "two players are named `{name}`"),
            Self::NoSuchSeat(text) => write!(out, "`{text}` names no seat of this game"),
            Self::NotSaved => out.write_str("this is neither a fuda record nor a save"),
            Self::CutShort => out.write_str("the record is cut short in its setup"),
            Self::UnreadableNames => out.write_str("the record's `# names` is not a list of names"),
            Self::Record(error) => error.fmt(out),
            Self::Save(error) => error.fmt(out),
            Self::TooLong => write!(
                out,
                "the game's record has reached the limit of {} MiB",
                Saved::MOST_BYTES >> 20
            ),
            Self::Fault(fault) => fault.fmt(out),
            Self::TooManyChoices => write!(
                out,
                "the game offers more than the limit of {MOST_CHOICES} choices at once"
            ),
            Self::NoAnswer => out.write_str("the seat's answer could not be given"),
        }
    }
}

impl core::error::Error for Error {}

impl From<SetupError> for Error {
    fn from(error: SetupError) -> Self {
        Self::Setup(error)
    }
}

impl From<RecordError> for Error {
    fn from(error: RecordError) -> Self {
        Self::Record(error.into())
    }
}

impl From<SaveError> for Error {
    fn from(error: SaveError) -> Self {
        Self::Save(error)
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault.into())
    }
}

impl From<BotError> for Error {
    fn from(error: BotError) -> Self {
        match error {
            BotError::Fault(fault) => fault.into(),
            _ => Self::NoAnswer,
        }
    }
}

/// A record is written to a string, so that fails only for an answer that is not legal.
impl From<fmt::Error> for Error {
    fn from(_: fmt::Error) -> Self {
        Self::NoAnswer
    }
}

/// Why a request changed nothing. The seat's stream gets the same in its own language.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refused {
    /// The text is not a request.
    Unreadable(RequestError),
    /// The engine does not take the answer, or the seat is not asked.
    Answer(Refusal),
    /// The answer is meant for another ask than the open one.
    OtherAsk,
    /// The answer does not name its ask, as it must in a [logged](crate::Options::logged) session.
    NoAsk,
    /// A hint was wanted from a bot that the game does not have. It has these.
    UnknownBot(Vec<String>),
    /// There is no answer that the seat may take back.
    NothingToUndo,
    /// Someone may have learnt something since that answer, or has answered after it.
    UnfairUndo,
    /// The seat has no part in the game, or no longer has.
    NotPlaying,
    /// The game has only this many steps.
    NoSuchStep(usize),
    /// The game has stopped, and [`Session::run`](crate::Session::run) says why.
    Stopped,
}

impl Refused {
    /// Writes it for a player. What only a program can get wrong is in English.
    pub(crate) fn write(&self, out: &mut dyn fmt::Write, locale: Locale<'_>) -> fmt::Result {
        let mut say = |phrase: phrases::Filled<'_>| locale.write(out, phrase);
        match self {
            Self::Unreadable(error) => write!(out, "{error}"),
            Self::Answer(refusal) => write!(out, "{refusal}"),
            Self::UnknownBot(known) => say(phrases::session::unknown_bot(&known.join(", "))),
            Self::OtherAsk => say(phrases::session::OTHER_ASK.into()),
            Self::NoAsk => out.write_str("an answer needs the number of its `ask`"),
            Self::NothingToUndo => say(phrases::session::NOTHING_TO_UNDO.into()),
            Self::UnfairUndo => say(phrases::session::UNFAIR_UNDO.into()),
            Self::NotPlaying => say(phrases::session::NOT_PLAYING.into()),
            Self::NoSuchStep(last) => say(phrases::session::no_such_step(*last)),
            Self::Stopped => say(phrases::session::STOPPED.into()),
        }
    }
}

impl fmt::Display for Refused {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(out, Locale::default())
    }
}

impl core::error::Error for Refused {}

impl From<fuda_core::Reason> for Refused {
    fn from(reason: fuda_core::Reason) -> Self {
        Self::Answer(reason.into())
    }
}

pub(crate) fn no_such_seat(seat: Seat) -> Error {
    Error::NoSuchSeat(alloc::format!("{seat}"))
}
