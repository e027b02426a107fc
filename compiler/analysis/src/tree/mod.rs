//! The typed tree: a game whose names are resolved, whose generic functions are expanded, and whose
//! conversions and shorthands are written out.
//!
//! A [`Program`] lists the game's things, and code names each by its position there. Code is a tree
//! of [`Expr`]s: a few kinds of control and storage, and [`Builtin`] operations. Lowering keeps the
//! first and replaces the second by the machine's instructions, so the tree takes its operations
//! as a type parameter.

// Most fields are what the manual calls them, and a comment on each would only repeat it.
#![allow(missing_docs)]

mod args;
mod builtin;
mod chain;
mod expr;
mod make;
mod program;
pub mod tests;
mod types;

pub use args::Args;
pub use builtin::{Builtin, Conduct, Native};
pub use chain::{Chain, Effect};
pub use expr::{Expr, HandOrder, Kind, NONE, Walk};
pub use make::Make;
pub(crate) use make::Negate;
pub use program::*;
pub use types::*;
