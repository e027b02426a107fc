//! Answers an editor's questions about a position, which is a file's number and a byte in it.
//!
//! Everything that has a name is a [`Symbol`]. Declarations become symbols from the syntax alone,
//! so the library's are there whether or not the game uses them; variables come from the index.
//! Each name that is written is then an *occurrence* of one symbol.

mod analysis;
mod completion;
mod outline;
mod signatures;
mod symbol;

pub use analysis::{Analysis, File, Hover};
pub use completion::Completion;
pub use signatures::{Form, Signatures};
pub use symbol::{Symbol, SymbolKind};
