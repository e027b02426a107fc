//! Where rooms are kept: each is a log of entries, which the store does not read.

#[cfg(feature = "nats")]
mod nats;
mod sqlite;

use std::time::Duration;

use anyhow::Result;
pub use async_trait::async_trait;
use futures_util::stream::{self, BoxStream};

#[cfg(feature = "nats")]
pub use nats::Nats;
pub use sqlite::Sqlite;

/// Starts the name of a log that holds a pack. Those never expire.
pub const PACK_PREFIX: &str = "pack-";

/// What a server hears of a room that others have open too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Signal {
    /// The log may have this many entries. After a time in which signals may have been lost, a store
    /// gives `u64::MAX`.
    Grown(u64),
    /// What a server has [told](Store::tell).
    Note(Vec<u8>),
}

/// The signals of one room. If they end, the room is closed, and its clients connect again.
pub type Signals = BoxStream<'static, Signal>;

/// Named logs. A name has letters, digits and `-`, and an entry from 1 byte to 256 KiB.
#[async_trait]
pub trait Store: Send + Sync {
    /// Adds an entry if the log has just `position` of them, and tells whether it had. Once that is
    /// true, no crash loses the entry. After an error it may have been stored, or not.
    async fn append(&self, log: &str, position: u64, entry: Vec<u8>) -> Result<bool>;

    /// The entries from `position` on. From 0, they include all whose appends had returned when this was
    /// called; otherwise at least one for which an append has been refused.
    async fn read(&self, log: &str, position: u64) -> Result<Vec<Vec<u8>>>;

    /// Deletes the rooms whose last entry is older than `idle`, and counts them.
    async fn expire(&self, idle: Duration) -> Result<usize>;

    /// Fails if appends would.
    async fn check(&self) -> Result<()>;

    /// Finishes its work, as the server stops.
    async fn close(&self) {}

    /// Whether other servers use the same logs. Only then are the methods below needed.
    fn is_shared(&self) -> bool {
        false
    }

    /// Tells of appends and notes from now on. A server may hear its own.
    async fn follow(&self, _log: &str) -> Result<Signals> {
        Ok(Box::pin(stream::pending()))
    }

    /// Passes a note to those who follow a log, without storing it or waiting for them.
    async fn tell(&self, _log: &str, _note: Vec<u8>) {}
}

/// Seconds since 1970.
fn now() -> i64 {
    std::time::UNIX_EPOCH
        .elapsed()
        .map_or(0, |it| it.as_secs() as i64)
}
