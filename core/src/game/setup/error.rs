//! Why a game cannot be set up.

use core::fmt;

use crate::Key;

/// Why a game cannot be set up so.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum SetupError {
    /// The game needs a number of seats from the first to the second.
    Seats(u8, u8),
    /// The game has no option of this name.
    UnknownOption(Key),
    /// This option cannot have that value.
    BadValue(Key),
    /// The game has no module or rule set of this name.
    UnknownRules(Key),
    /// The first module needs the second, which is off.
    Needs(Key, Key),
    /// These two modules cannot both be on.
    Excludes(Key, Key),
    /// The game has no such place, or it takes no deck list.
    BadPlace,
    /// The game has no such face.
    BadFace,
    /// The listed cards do not fit in the game or in their zone.
    TooManyCards,
    /// The game's state would pass [`STATE_BYTES`](crate::limits::STATE_BYTES).
    TooLarge,
    /// The memory is shorter than this many words.
    Memory(usize),
    /// The host supplies no body of this name: see [`Rules::with_host`](crate::Rules::with_host).
    Unbound(Key),
    /// The stack has no room for the first rule card.
    StackFull,
    /// No seed has been set, and the system has none to give.
    NoSeed,
}

impl fmt::Display for SetupError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Seats(1, 1) => out.write_str("the game is for 1 seat"),
            Self::Seats(min, max) if min == max => write!(out, "the game is for {min} seats"),
            Self::Seats(min, max) => write!(out, "the game is for {min} to {max} seats"),
            Self::UnknownOption(key) => write!(out, "the game has no option `{key}`"),
            Self::BadValue(key) => write!(out, "the option `{key}` cannot have that value"),
            Self::UnknownRules(key) => write!(out, "the game has no module or rule set `{key}`"),
            Self::Needs(one, other) => write!(out, "`{one}` needs `{other}`, which is off"),
            Self::Excludes(one, other) => write!(out, "`{one}` cannot be used with `{other}`"),
            Self::BadPlace => out.write_str("the game has no such zone for that list of cards"),
            Self::BadFace => out.write_str("the game has no such kind of card"),
            Self::TooManyCards => out.write_str("the game has no room for so many cards"),
            Self::TooLarge => out.write_str("the game's state would be larger than 1 MB"),
            Self::Memory(words) => write!(out, "the game needs {words} words of memory"),
            Self::Unbound(key) => write!(out, "the host does not supply `{key}`"),
            Self::StackFull => out.write_str("the stack has no room for the first rule card"),
            Self::NoSeed => out.write_str(
"the setup needs a seed: this system has no random source, so every deal would be the same"),
        }
    }
}

impl core::error::Error for SetupError {}
