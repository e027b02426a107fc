//! Experiments on games, for the `fuda` command. Nothing here prints or reads a file.
//!
//! This crate has no stable API: it may change in any release.

pub mod audit;
