//! Experiments on games, for the `fuda` command. Nothing here prints or reads a file.
//!
//! This crate has no stable API: it may change in any release.

mod error;
mod seed;

pub mod audit;
pub mod bots;
pub mod sim;
pub mod suggest;

pub use error::{Error, Result};
pub use seed::Seed;
