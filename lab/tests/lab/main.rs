//! Tests of all but the audit, which has its own.

mod statistics;
mod typed;
