//! The file in which `--record` keeps a game.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::save_file::SaveFiles;
use crate::{output, terminal};

/// How often it is written while only bots are answering.
const UPDATE_EVERY: Duration = Duration::from_secs(1);

pub struct RecordFile {
    path: PathBuf,
    /// A stream cannot take an answer back, so it gets the record once, at the end.
    is_stream: bool,
    /// How much of the record the file holds, unless an undo has made some of that untrue.
    held: Option<usize>,
    updated: Instant,
    has_warned: bool,
}

impl RecordFile {
    pub fn create(path: &Path, record: &str, files: &SaveFiles) -> Result<Self> {
        let is_stream = output::is_stream(path);
        match is_stream {
            true => output::check_name(path)?,
            false => files.write(path, record.as_bytes())?,
        }
        Ok(Self {
            path: path.to_owned(),
            is_stream,
            held: Some(record.len()),
            updated: Instant::now(),
            has_warned: false,
        })
    }

    /// Notes that the record has been cut back.
    pub fn outdate(&mut self) {
        self.held = None;
    }

    /// Whether to [`update`](Self::update) it now. It always is before a wait, so that Ctrl-C loses
    /// no move.
    pub fn is_due(&self, will_wait: bool) -> bool {
        !self.is_stream && (will_wait || self.updated.elapsed() >= UPDATE_EVERY)
    }

    /// Adds the new lines and the `hash` line, so that a replay can check the file however the game
    /// stops. A full disk does not stop the game: the player may yet save it somewhere else.
    pub fn update(&mut self, record: &str, hash: &str, files: &SaveFiles) {
        let append = |held| files.append(&self.path, [&record[held..], hash].concat().as_bytes());
        let written = match self.held.map(append) {
            Some(Ok(())) => Ok(()),
            _ => self.rewrite(record, hash, files),
        };
        if let (Err(error), false) = (&written, self.has_warned) {
            terminal::message("warning", &format!("{error:#}"));
        }
        self.has_warned = written.is_err();
        self.held = written.is_ok().then_some(record.len());
        self.updated = Instant::now();
    }

    /// Writes all of it, with only the closing hash.
    pub fn rewrite(&mut self, record: &str, hash: &str, files: &SaveFiles) -> Result<()> {
        self.path = files.rewrite(&self.path, [record, hash].concat().as_bytes())?;
        Ok(())
    }
}
