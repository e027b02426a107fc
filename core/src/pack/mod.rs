//! Packs: how a game is declared, written as bytes, and checked.
//!
//! A [`Definition`] is a game as plain data, and [`Definition::write`] is the one writer of
//! packs. The compiler fills one in, and so can a program that has no rule language at all.

mod definition;
mod error;
pub(crate) mod format;
pub(crate) mod isa;
mod native;
pub(crate) mod preamble;
pub(crate) mod rules;
pub(crate) mod verify;
pub(crate) mod verify_code;
mod write;

pub use definition::{
    ChainDef, Definition, EffectDef, EntryDef, Family, FunctionDef, KindDef, Layout, MessageDef,
    ModuleDef, Name, OptionDef, RuleSetDef, Scope, Timing, TypeDef, Visibility, Watch, ZoneDef,
};
pub use error::PackError;
pub use isa::NONE;
// Bytecode is the compiler's business.
#[doc(hidden)]
pub use {
    crate::vm::ops::fold,
    definition::{AskDef, AskKind, HandlerDef, HolderDef},
    isa::{Flow, Instruction, Op, Operand, hand_order, keep, move_flags},
    native::{Native, Shape},
};

/// How many words a set of cards takes in a pack with room for `cards` cards.
#[doc(hidden)]
pub const fn set_words(cards: u16) -> usize {
    if cards == 0 {
        2
    } else {
        (cards as usize).div_ceil(64) * 2
    }
}
