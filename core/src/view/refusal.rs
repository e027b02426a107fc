//! Why an answer is refused, and how to tell the player.

use core::fmt::{self, Display};

use crate::text::displayed;
use crate::vm::Trap;
use crate::{FaultKind, Language, Text, View, limits};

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
    /// Writes it in the language that `phrase` picks from English and Japanese.
    fn write(
        self,
        out: &mut fmt::Formatter<'_>,
        phrase: &dyn Fn(&'static str, &'static str) -> &'static str,
    ) -> fmt::Result {
        let mut range = |before, low, high, after| {
            write!(out, "{before}{low}")?;
            if low != high {
                write!(out, "{}{high}", phrase(" to ", "〜"))?;
            }
            out.write_str(after)
        };
        let words = match self {
            Self::WrongCount(1, 1) => phrase("Choose one card.", "カードを1枚選んでください。"),
            Self::WrongCount(low, high) => {
                return range(
                    phrase("Choose ", "カードを"),
                    low,
                    high,
                    phrase(" cards.", "枚選んでください。"),
                );
            }
            Self::OutOfRange(low, high) => {
                return range(
                    phrase("The number must be ", ""),
                    low,
                    high,
                    phrase(".", "の数にしてください。"),
                );
            }
            Self::Fault(kind) => {
                return write!(
                    out,
                    "{}{kind}",
                    phrase("The rules faulted: ", "ルールのエラー: ")
                );
            }
            Self::NotAsked => phrase("It is not your turn.", "あなたの番ではありません。"),
            Self::WrongKind => phrase(
                "That is not the kind of answer asked for.",
                "答えの種類が違います。",
            ),
            Self::NoSuchCard => phrase("There is no such card.", "そのカードはありません。"),
            Self::Repeated => phrase(
                "That names the same card twice.",
                "同じカードを二度選んでいます。",
            ),
            Self::NotOffered => phrase("That cannot be chosen now.", "今はそれを選べません。"),
        };
        out.write_str(words)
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

    /// What to tell the player: the game's message, or else the engine's in English or Japanese.
    pub fn display<'a>(&'a self, view: View<'a>, language: Language) -> impl Display + 'a {
        displayed(move |out: &mut fmt::Formatter<'_>| match self.text(view) {
            Some(text) => text.display(language).fmt(out),
            None => self.reason.write(out, &|english, japanese| {
                view.rules().phrase(language, english, japanese)
            }),
        })
    }
}

impl Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.reason.write(out, &|english, _| english)
    }
}

impl core::error::Error for Refusal {}
