//! The language server of the fuda rule language: messages in, messages out.
//!
//! It does no I/O and starts no thread, so it runs in `fuda lsp` and in a browser's Worker alike. It
//! analyses nothing itself: `workspace` keeps the documents and finds each one's game,
//! `fuda-analysis` answers for that game, and the other modules put the answers in the protocol's
//! terms. Its items may change in any release.
//!
//! ```
//! let mut server = fuda_lsp::Server::new(fuda_lsp::NoDisk);
//! let replies = server.exchange(r#"{"id": 1, "method": "initialize", "params": {}}"#);
//! assert!(replies[0].contains("hoverProvider"));
//! ```

mod assistance;
mod diagnostics;
mod document;
mod fixes;
mod game;
mod navigation;
mod rename;
mod server;
mod symbols;
mod testing;
mod uri;
mod workspace;

pub use lsp_server::Message;
pub use server::Server;
pub use workspace::{Disk, NoDisk};

/// The answer to a request, or why there is none, in words for the user.
type Reply<T> = Result<T, String>;
