//! The sources of the games that come with fuda. Each folder of this crate is one.
//!
//! ```
//! use fuda_compiler::{Source, compile};
//!
//! let game = fuda_games::find("concentration").unwrap();
//! assert!(compile(&Source::from_files(game.files)).is_ok());
//! ```

#![no_std]

/// A bundled game.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Game {
    /// The name of its folder.
    pub name: &'static str,
    /// Each file's name and text.
    pub files: &'static [(&'static str, &'static str)],
    /// Its `table.toml`, with hints for drawing it; empty if it has none.
    pub table: &'static str,
}

/// Every bundled game, in the order of their names.
pub const ALL: &[Game] = include!(concat!(env!("OUT_DIR"), "/games.rs"));

/// The bundled game called `name`.
pub fn find(name: &str) -> Option<&'static Game> {
    ALL.iter().find(|game| game.name == name)
}
