//! The file in which `--record` keeps a game.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Result;
use fuda_session::Session;

use super::save_file::SaveFiles;
use crate::{output, terminal};

/// How often it is written while only bots are answering.
const UPDATE_EVERY: Duration = Duration::from_secs(1);

pub struct RecordFile {
    path: PathBuf,
    /// A stream cannot take an answer back, so it gets the record once, at the end.
    is_stream: bool,
    /// The revision and the length of the lines of play that the file holds, unless a write failed.
    held: Option<(u32, usize)>,
    updated: Instant,
    has_warned: bool,
}

impl RecordFile {
    pub fn create(path: &Path, session: &Session<'_>, files: &SaveFiles) -> Result<Self> {
        let is_stream = output::is_stream(path);
        match is_stream {
            true => output::check_name(path)?,
            false => files.write(path, session.save().as_bytes())?,
        }
        Ok(Self {
            path: path.to_owned(),
            is_stream,
            held: Some(extent(session)),
            updated: Instant::now(),
            has_warned: false,
        })
    }

    /// Whether to [`update`](Self::update) it now. It always is before a wait, so that Ctrl-C loses
    /// no move.
    pub fn is_due(&self, will_wait: bool) -> bool {
        !self.is_stream && (will_wait || self.updated.elapsed() >= UPDATE_EVERY)
    }

    /// Adds the new lines and the `hash` line, so that a replay can check the file however the game
    /// stops. A full disk does not stop the game: the player may yet save it somewhere else.
    pub fn update(&mut self, session: &Session<'_>, files: &SaveFiles) {
        let (revision, lines) = session.lines_of_play();
        let append = |(_, length): (u32, usize)| {
            let added = lines[length..].to_owned() + &session.closing_line();
            files.append(&self.path, added.as_bytes())
        };
        let written = match self.held.filter(|held| held.0 == revision).map(append) {
            Some(Ok(())) => Ok(()),
            _ => self.rewrite(session, files),
        };
        if let (Err(error), false) = (&written, self.has_warned) {
            terminal::message("warning", &format!("{error:#}"));
        }
        self.has_warned = written.is_err();
        self.held = written.is_ok().then(|| extent(session));
        self.updated = Instant::now();
    }

    /// Writes all of it, with only the closing hash.
    pub fn rewrite(&mut self, session: &Session<'_>, files: &SaveFiles) -> Result<()> {
        self.path = files.rewrite(&self.path, session.save().as_bytes())?;
        Ok(())
    }
}

fn extent(session: &Session<'_>) -> (u32, usize) {
    let (revision, lines) = session.lines_of_play();
    (revision, lines.len())
}
