//! The command as a session's host: it gives the fuel, and keeps the files.

use std::path::Path;
use std::time::Instant;

use anyhow::{Result, anyhow};
use fuda_compiler::Debugger;
use fuda_core::Seat;
use fuda_session::{Session, Status};

use super::Stored;
use super::record_file::RecordFile;
use super::save_file::SaveFiles;
use crate::{input, terminal};

/// A few milliseconds' worth, so that a search keeps to a time budget.
const FUEL: u32 = 1 << 11;

/// A session with the files that it is kept in.
pub struct Host<'r> {
    /// Play on through [`Host::run`].
    pub session: Session<'r>,
    /// What the pack came from, if the game is traced and has its source.
    pub debugger: Option<&'r Debugger<'r>>,
    record: Option<RecordFile>,
    saves: SaveFiles,
    has_warned: bool,
}

impl<'r> Host<'r> {
    pub fn new(session: Session<'r>) -> Self {
        Self {
            session,
            debugger: None,
            record: None,
            saves: SaveFiles::default(),
            has_warned: false,
        }
    }

    /// Notes the file that the game goes on from, which may then be saved over.
    pub fn note_origin(&self, path: &Path, stored: &Stored) {
        input::release(path);
        self.saves.adopt(path, stored.bytes());
    }

    /// The streams for one screen: each person's, and last a spectator's unless there is just one.
    pub fn streams(&self) -> Vec<Option<Seat>> {
        let mut streams = Vec::from_iter(self.session.seating().people().map(Some));
        if streams.len() != 1 {
            streams.push(None);
        }
        streams
    }

    /// Keeps the record in a file from now on.
    pub fn record_to(&mut self, path: &Path) -> Result<()> {
        self.record = Some(RecordFile::create(path, &self.session, &self.saves)?);
        Ok(())
    }

    /// Writes a file that the game can go on from.
    pub fn save(&self, path: &Path) -> Result<()> {
        self.saves.write(path, self.session.save().as_bytes())
    }

    /// Works out expressions on the game as it stands, if it has a debugger.
    pub fn evaluate(&self, text: &str) -> Option<Result<Vec<String>, String>> {
        Some(self.debugger?.evaluate(self.session.game(), text))
    }

    /// Plays on as far as one bot's answer. Poll the streams afterwards, also after an error.
    pub fn run(&mut self) -> Result<Status> {
        let start = Instant::now();
        let status = self.session.run(FUEL);
        self.session.pass_time(start.elapsed());
        let status = status.map_err(|error| match self.session.game().backtrace() {
            Some(backtrace) => anyhow!("{error}{backtrace}"),
            None => error.into(),
        })?;
        if let Some(fault) = self.session.take_bot_fault().filter(|_| !self.has_warned) {
            terminal::message("warning", &format!("while a bot was thinking: {fault}"));
            self.has_warned = true;
        }
        let will_wait = status == Status::Waiting;
        if let Some(file) = self.record.as_mut().filter(|file| file.is_due(will_wait)) {
            file.update(&self.session, &self.saves);
        }
        Ok(status)
    }

    /// Lets `client` play, and then writes the record a last time, whatever stopped the game.
    pub fn play(mut self, client: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let played = client(&mut self);
        match &mut self.record {
            Some(file) => file.rewrite(&self.session, &self.saves).and(played),
            None => played,
        }
    }
}
