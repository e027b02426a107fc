//! Rule cards and functions, what they ask and what they say.

use super::Name;
use crate::pack::Instruction;
use crate::util::setters::setters;
use crate::{MessageId, RuleId, TypeId};

/// A rule card or a function.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct FunctionDef<'a> {
    /// Its name.
    pub name: &'a str,
    /// For a bot, what it is called in each language.
    pub text: &'a [&'a str],
    /// Whether it is a rule card, which can be pushed.
    pub is_rule: bool,
    /// Whether it changes nothing. The verifier checks this.
    pub is_pure: bool,
    /// Whether the host supplies the body. The writer then makes `code`, `frame` and the sizes.
    #[doc(hidden)]
    pub is_host: bool,
    /// For a host's body, its arguments, given as for a message.
    pub parameters: TypeId,
    /// For a host's body, its result.
    pub result: TypeId,
    /// How many words its arguments take.
    #[doc(hidden)]
    pub parameter_words: u8,
    /// How many registers it uses, its arguments included.
    #[doc(hidden)]
    pub frame: u16,
    /// Its instructions. The last must not run on.
    #[doc(hidden)]
    pub code: &'a [Instruction],
    /// The source line of each instruction; 0 or missing for none.
    #[doc(hidden)]
    pub lines: &'a [u16],
    /// Its source file, as a position among the pack's notes.
    #[doc(hidden)]
    pub file: Option<u16>,
    /// The registers that hold cards, in the order of their starts.
    #[doc(hidden)]
    pub holders: &'a [HolderDef],
}

/// Registers that hold cards for a while. When a card is destroyed, the engine takes it out of them.
#[derive(Clone, Copy, Debug)]
pub struct HolderDef {
    /// The position in its function of the first instruction that finds them so.
    pub start: u32,
    /// How many instructions do.
    pub length: u16,
    /// The first of the registers.
    pub register: u8,
    /// Whether they hold the answer to an ask.
    pub is_answer: bool,
    /// The number of that ask, or else of their value's type.
    pub what: u16,
}

impl<'a> FunctionDef<'a> {
    /// A function in bytecode.
    #[doc(hidden)]
    pub const fn new(name: &'a str, frame: u16, code: &'a [Instruction]) -> Self {
        Self {
            name,
            text: &[],
            is_rule: false,
            is_pure: false,
            is_host: false,
            parameters: TypeId::NOTHING,
            result: TypeId::NOTHING,
            parameter_words: 0,
            frame,
            code,
            lines: &[],
            file: None,
            holders: &[],
        }
    }

    /// A function whose body the host supplies.
    pub const fn host_function(name: &'a str, parameters: TypeId, result: TypeId) -> Self {
        Self {
            is_host: true,
            parameters,
            result,
            ..Self::new(name, 0, &[])
        }
    }

    /// A rule card whose body the host supplies.
    pub const fn host_rule(name: &'a str) -> Self {
        Self::host_function(name, TypeId::NOTHING, TypeId::NOTHING).rule()
    }

    setters! {
        /// Makes it a rule card.
        rule() => is_rule = true;
        /// Promises that it changes nothing.
        pure() => is_pure = true;
        /// Sets the type of a host body's arguments.
        parameters(ty: TypeId) => parameters = ty;
    }
}

/// The form of an ask.
///
/// An ask's registers are the seat, then the *head* given here, then its *captures*. The
/// answer replaces them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AskKind {
    /// One card. Head: a set. Answer: the card.
    Card,
    /// Some cards. Head: the fewest, the most, a set. Answer: a set.
    Cards,
    /// A number. Head: the lowest, the highest. Answer: the number.
    Number,
    /// An order. Head: a set. Answer: a list of cards.
    Order,
    /// One of what the generator offers. No head. Answer: the offer's tag, its number or 0,
    /// then its message's arguments.
    Choice,
    /// As `Choice`, where offers whose first argument is a set can be answered by those cards.
    Combination,
}

impl AskKind {
    pub(crate) fn from_number(number: u8) -> Option<Self> {
        Some(match number {
            0 => Self::Card,
            1 => Self::Cards,
            2 => Self::Number,
            3 => Self::Order,
            4 => Self::Choice,
            5 => Self::Combination,
            _ => return None,
        })
    }

    /// How many registers its head takes, in a pack whose sets take `set_words` each.
    pub const fn head_words(self, set_words: usize) -> usize {
        match self {
            Self::Card | Self::Order => set_words,
            Self::Cards => 2 + set_words,
            Self::Number => 2,
            Self::Choice | Self::Combination => 0,
        }
    }
}

/// A question that bytecode can put.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct AskDef {
    /// Its form.
    pub kind: AskKind,
    /// If it has no legal answer, nobody is asked and the answer is none, an empty set or an
    /// empty list. Otherwise that is a fault.
    pub optional: bool,
    /// See [`Prompt::is_discreet`](crate::Prompt::is_discreet).
    pub discreet: bool,
    /// Words of captures. The question's arguments are the first of them.
    pub capture_words: u8,
    /// Words of the answer. For an order, this bounds the number of cards.
    pub answer_words: u8,
    /// What the seat is asked.
    pub question: Option<MessageId>,
    /// For a choice, a pure function of the seat and the captures that makes the offers.
    pub generator: Option<RuleId>,
    /// A pure function that may `Refuse`. It gets the seat, the captures and what was wrong: the
    /// card that is not on offer, the number, or for a combination the set.
    pub reason: Option<RuleId>,
    /// Why a wrong card, number or combination is refused, if `reason` does not say. It has no
    /// arguments.
    pub refusal: Option<MessageId>,
}

impl AskDef {
    /// An ask with no captures and no text.
    pub const fn new(kind: AskKind, answer_words: u8) -> Self {
        Self {
            kind,
            optional: false,
            discreet: false,
            capture_words: 0,
            answer_words,
            question: None,
            generator: None,
            reason: None,
            refusal: None,
        }
    }
}

/// Something that a game can say, ask or offer.
///
/// In its text, `{0}` stands for the first argument, and `{{` and `}}` for braces.
/// `{0|card|cards}` gives the first word if the argument is 1, true or a set of one, and
/// otherwise the second.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct MessageDef<'a> {
    /// Its key and its text.
    pub name: Name<'a>,
    /// Its arguments: `NOTHING`, a record with a field for each, or the type of the only one.
    pub parameters: TypeId,
}

impl<'a> MessageDef<'a> {
    /// A message with no arguments.
    pub const fn new(key: &'a str, text: &'a [&'a str]) -> Self {
        Self {
            name: Name {
                key,
                text,
                help: &[],
            },
            parameters: TypeId::NOTHING,
        }
    }

    setters! {
        /// Sets the type of its arguments.
        parameters(ty: TypeId) => parameters = ty;
    }
}
