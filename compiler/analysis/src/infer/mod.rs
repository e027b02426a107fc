//! Gives expressions and written types their types, and so makes the typed tree.
//!
//! One [`Typer`] checks one body. It reads the game's [`Names`](crate::names::Names), keeps that
//! body's own names in a [`scope`], and adds to the [`Session`](crate::session::Session). Checking
//! goes both ways: an expression is told which type is wanted, as a hint, and then says which it
//! has.
//!
//! A generic or `inline` function is *expanded*: its body is checked afresh for each call, with the
//! call's types and values. Expressions nest in one another, so the files here, one for each kind,
//! all add methods to `Typer`. They know declarations only through [`Providers`].

mod arguments;
mod arms;
mod asks;
mod bot_steps;
mod branches;
mod calls;
mod constants;
mod control;
mod convert;
mod demand;
mod equality;
mod faces;
mod fields;
mod generics;
mod loops;
mod members;
mod messages;
mod names;
mod natives;
mod notes;
mod operators;
mod order;
mod print;
mod recover;
pub mod scope;
mod statements;
mod steps;
mod typer;
mod types;
mod values;

pub use typer::{Providers, Typer};
