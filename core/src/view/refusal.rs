//! Why an answer is refused, and how to tell the player.

use core::fmt::{self, Display};

use crate::phrases::refusal;
use crate::util::strings::displayed;
use crate::vm::Trap;
use crate::{FaultKind, Locale, Text, View, limits};

/// What is wrong with an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Reason {
    /// The seat is not being asked.
    NotAsked,
    /// It is not the kind of answer that the prompt takes.
    WrongKind,
    /// A handle is stale, or was never one.
    NoSuchCard,
    /// A card is named twice.
    Repeated,
    /// A card, a choice or a combination is not on offer.
    NotOffered,
    /// It must name from the first to the second number of cards.
    WrongCount(i32, i32),
    /// The number must be from the first to the second.
    OutOfRange(i32, i32),
    /// The rules faulted while judging it.
    Fault(FaultKind),
}

/// Why an answer was refused, with the game's own words for it if it has any.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Refusal {
    pub(crate) reason: Reason,
    pub(crate) message: Option<u16>,
    pub(crate) arguments: [i32; limits::REFUSAL_WORDS],
}

impl From<Reason> for Refusal {
    fn from(reason: Reason) -> Self {
        Self {
            reason,
            message: None,
            arguments: [0; limits::REFUSAL_WORDS],
        }
    }
}

impl From<Trap> for Refusal {
    fn from(trap: Trap) -> Self {
        Reason::Fault(trap.kind).into()
    }
}

impl Reason {
    /// Writes the engine's words for it.
    fn write(self, out: &mut fmt::Formatter<'_>, locale: Locale<'_>) -> fmt::Result {
        let phrase = match &self {
            Self::NotAsked => refusal::NOT_ASKED.into(),
            Self::WrongKind => refusal::WRONG_KIND.into(),
            Self::NoSuchCard => refusal::NO_SUCH_CARD.into(),
            Self::Repeated => refusal::REPEATED.into(),
            Self::NotOffered => refusal::NOT_OFFERED.into(),
            Self::WrongCount(1, 1) => refusal::ONE_CARD.into(),
            &Self::WrongCount(low, high) if low == high => refusal::exact_count(low),
            &Self::WrongCount(low, high) => refusal::wrong_count(low, high),
            &Self::OutOfRange(low, high) if low == high => refusal::exact_number(low),
            &Self::OutOfRange(low, high) => refusal::out_of_range(low, high),
            Self::Fault(kind) => refusal::fault(kind),
        };
        locale.write(out, phrase)
    }
}

impl Refusal {
    /// What is wrong.
    pub fn reason(&self) -> Reason {
        self.reason
    }

    /// The game's own message, if it gives one. `view` is that of the seat that answered.
    pub fn text<'a>(&'a self, view: View<'a>) -> Option<Text<'a>> {
        Text::new(view, self.message?, &self.arguments)
    }

    /// What to tell the player, in a [`Language`](crate::Language) or a [`Locale`]: the game's
    /// message, or else the engine's phrase.
    pub fn display<'a>(
        &'a self,
        view: View<'a>,
        locale: impl Into<Locale<'a>>,
    ) -> impl Display + 'a {
        let locale = locale.into().of(view.rules());
        displayed(move |out: &mut fmt::Formatter<'_>| match self.text(view) {
            Some(text) => text.display(locale).fmt(out),
            None => self.reason.write(out, locale),
        })
    }
}

impl Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.reason.write(out, Locale::default())
    }
}

impl core::error::Error for Refusal {}
