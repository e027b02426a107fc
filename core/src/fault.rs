//! What stops a game whose rules have gone wrong.

use core::fmt;

use crate::pack::format::function_flags;
use crate::util::key::Clipped;

macro_rules! fault_kinds {
    ($($name:ident $text:literal,)*) => {
        /// What went wrong. Its number is its position here, so new ones go at the end.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        #[repr(u8)]
        #[non_exhaustive]
        pub enum FaultKind { $(#[doc = $text] $name,)* }

        impl FaultKind {
            /// The kind with this number.
            pub fn from_number(number: u8) -> Option<Self> {
                [$(Self::$name),*].get(usize::from(number)).copied()
            }

            /// A few words of English.
            pub const fn message(self) -> &'static str {
                match self { $(Self::$name => $text,)* }
            }
        }
    };
}

fault_kinds! {
    Failed "the rules stopped the game",
    Overflow "a number overflowed",
    DivisionByZero "division by zero",
    OutOfRange "an index is out of range",
    Full "a list or map is full",
    Missing "a value is missing",
    NoSuchCard "no such card",
    NoSuchSeat "no such seat",
    NoSuchPlace "no such zone",
    NoSuchFace "no such kind of card",
    NoSuchRule "no such rule card or function",
    StackFull "the stack is full (see `stack N`)",
    ZoneFull "a zone is full",
    TooManyCards "there is no room for another card (see `cards N`)",
    TooManyEvents "a host's rule card caused too many events",
    EndlessLoop "it runs on without asking anyone (see `steps N`)",
    NoAnswer "an ask has no legal answer",
    NotAllowed "this cannot be done here",
    Host "the host's code failed",
    StackedCardMissing "a card of the stacked deck is not in the zone",
    // Nothing gives it, but a save of version 1 names a fault by its position here.
    NoRedeal "the game has hidden entries but no redeal block",
    ChainFull "the chain has no room for another link, trigger or lasting effect",
}

impl fmt::Display for FaultKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.message())
    }
}

impl core::error::Error for FaultKind {}

/// The program counter between rule cards, and the return address of the outermost frame.
pub(crate) const NOWHERE: usize = u32::MAX as usize;

/// A fault on its way out.
#[derive(Clone, Copy)]
pub(crate) struct Trap {
    pub kind: FaultKind,
    /// The instruction at fault, if it is in a query and not the one that was running.
    pub pc: u32,
}

impl From<FaultKind> for Trap {
    fn from(kind: FaultKind) -> Self {
        Self {
            kind,
            pc: NOWHERE as u32,
        }
    }
}

impl Trap {
    /// Blames `pc`, unless a query is already blamed.
    pub fn at(self, pc: usize) -> Self {
        if self.pc == NOWHERE as u32 {
            Self {
                pc: pc as u32,
                ..self
            }
        } else {
            self
        }
    }
}

/// A fault and where it happened. It may show what no seat should see.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Fault {
    kind: FaultKind,
    /// Whether `rule` is a rule card, and not a function.
    is_rule: bool,
    line: u16,
    rule: Clipped<32>,
    file: Clipped<28>,
    note: Clipped<56>,
}

/// Whether the compiler has named this file as one of the standard library's.
pub(crate) fn is_library(path: &str) -> bool {
    matches!(path.as_bytes(), [b's', b't', b'd', b'/', ..])
}

/// Whether a function with these flags is a rule card.
pub(crate) fn is_rule(flags: u8) -> bool {
    flags & function_flags::RULE != 0
}

pub(crate) fn noun(is_rule: bool) -> &'static str {
    if is_rule { "rule card" } else { "function" }
}

impl Fault {
    pub(crate) fn new(
        kind: FaultKind,
        (rule, is_rule): (&str, bool),
        path: &str,
        line: u16,
        note: &str,
    ) -> Self {
        let name = path
            .bytes()
            .rposition(|byte| byte == b'/')
            .filter(|_| !is_library(path))
            .and_then(|at| path.get(at + 1..));
        let file = Clipped::new(name.unwrap_or(path));
        Self {
            kind,
            is_rule,
            line,
            rule: Clipped::new(rule),
            file,
            note: Clipped::new(note),
        }
    }

    /// What went wrong.
    pub fn kind(&self) -> FaultKind {
        self.kind
    }

    /// The rule card that was running, or the function if no rule card was.
    pub fn rule(&self) -> &str {
        self.rule.as_str()
    }

    /// The source file's name; empty if there is none. It is the standard library's, such as
    /// `std/battle`, only if the rule card is, and is running none of the game's own code.
    pub fn file(&self) -> &str {
        self.file.as_str()
    }

    /// The source line; 0 if there is none.
    pub fn line(&self) -> u32 {
        self.line.into()
    }

    /// What the rules said about it; often empty.
    pub fn note(&self) -> &str {
        self.note.as_str()
    }
}

impl From<FaultKind> for Fault {
    fn from(kind: FaultKind) -> Self {
        Self::new(kind, ("", false), "", 0, "")
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("fault")?;
        if !self.rule().is_empty() {
            write!(formatter, " in {} `{}`", noun(self.is_rule), self.rule())?;
        }
        if self.line != 0 {
            write!(formatter, " ({}:{})", self.file(), self.line)?;
        }
        write!(formatter, ": {}", self.kind)?;
        if !self.note().is_empty() {
            write!(formatter, ": {}", self.note())?;
        }
        Ok(())
    }
}

impl core::error::Error for Fault {}
