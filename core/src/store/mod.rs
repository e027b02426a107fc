//! What outlives a game in progress: saves, records and checkpoints, with the hash that names a
//! position and the history that a save carries.

pub(crate) mod checkpoint;
pub(crate) mod hash;
pub(crate) mod history;
pub(crate) mod record;
pub(crate) mod save;
