//! The syntax of the fuda rule language: source files, their trees, and diagnostics about them.
//!
//! It knows nothing of names, types or the engine. Hosts use it through `fuda-compiler`.

// The tree mirrors the grammar in the manual, and a comment on each field would only repeat it.
#![allow(missing_docs)]

pub mod ast;
mod brackets;
mod decode;
pub mod diagnostic;
pub mod effects;
mod format;
mod lexer;
pub mod modules;
mod parser;
pub mod source;
pub mod tree;

pub use decode::{decode, encode_like};
pub use format::format;
pub use lexer::plain;
pub use parser::{DECLARATIONS, RESERVED, TOKENS, parse, parse_tree};
