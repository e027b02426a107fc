//! Records and saves as files.

use std::path::Path;

use anyhow::{Context, Result};
use fuda_core::{Checkpoint, CheckpointError, Record, RecordError, Rules, Save, SaveError};
use fuda_session::{Error, Options, Saved, Session};

use crate::{input, terminal};

/// Whether these are the bytes of a record, a save or a checkpoint, even a damaged or a newer one.
pub fn is_saved_game(bytes: &[u8]) -> bool {
    let is_record = |text: String| Record::open(&text).err() != Some(RecordError::NotARecord);
    Save::open(bytes).err() != Some(SaveError::NotASave)
        || Checkpoint::open(bytes).err() != Some(CheckpointError::NotACheckpoint)
        || decode(bytes).map_or(starts_as_record(bytes), is_record)
}

fn starts_as_record(bytes: &[u8]) -> bool {
    bytes.starts_with(b"fuda record ")
}

/// A torn line may stop in the middle of a character, or in the zeros that a power cut leaves.
/// Neither may change how the lines before it are decoded.
fn decode(bytes: &[u8]) -> Result<String> {
    let is_end = |byte: &u8| matches!(byte, b'\n' | b'\r');
    match bytes.iter().rposition(is_end) {
        Some(end) if starts_as_record(bytes) => {
            let (lines, rest) = bytes.split_at(end + 1);
            Ok(input::decode(lines)? + &String::from_utf8_lossy(rest))
        }
        _ => Ok(input::decode(bytes)?),
    }
}

/// The contents of a file that a game can go on from: a record or a save.
pub struct Stored {
    bytes: Vec<u8>,
    /// Its text, if it is a record.
    text: Option<String>,
}

impl Stored {
    /// Reads a record or a save, and warns of a torn line.
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = input::read_bytes(path, Saved::MOST_BYTES)?;
        let stored = Self::parse(bytes).with_context(|| input::name(path))?;
        if let Some(line) = stored.record().and_then(|record| record.torn_line()) {
            let warning = format!(
                "{}: line {line} has no line end and may be cut short, so it is left out",
                input::name(path)
            );
            terminal::message("warning", &warning);
        }
        Ok(stored)
    }

    fn parse(bytes: Vec<u8>) -> Result<Self> {
        let text = match Save::open(&bytes) {
            Err(SaveError::NotASave) if starts_as_record(&bytes) => Some(decode(&bytes)?),
            Err(SaveError::NotASave) => decode(&bytes).ok(),
            _ => None,
        };
        let stored = Self { bytes, text };
        stored.saved()?;
        Ok(stored)
    }

    /// The game that it holds.
    pub fn saved(&self) -> Result<Saved<'_>> {
        Ok(Saved::open(self.text().map_or(&self.bytes, str::as_bytes))?)
    }

    /// Its session. If its last answer led to a fault, that answer is left out, with a warning.
    pub fn resume<'r>(&self, rules: &'r Rules<'r>, options: Options) -> Result<Session<'r>> {
        let error = match Session::resume(rules, &self.saved()?, options.clone()) {
            Err(Error::Record(error)) if matches!(*error, RecordError::Fault(_)) => error,
            session => return Ok(session?),
        };
        let warning = format!("the last answer is left out: {error}");
        let earlier = self.before_last_answer();
        let session = earlier.and_then(|saved| Session::resume(rules, &saved, options).ok());
        let warn = |_: &Session<'_>| terminal::message("warning", &warning);
        Ok(session.inspect(warn).ok_or(error)?)
    }

    /// Its game as it was before its last answer, if it is a record that has one.
    fn before_last_answer(&self) -> Option<Saved<'_>> {
        let text = self.text()?;
        // Only an answer's line starts with a number, which is its seat.
        let is_answer = |&start: &usize| text[start..].starts_with(|c: char| c.is_ascii_digit());
        let start = text
            .rmatch_indices('\n')
            .map(|(end, _)| end + 1)
            .find(is_answer)?;
        Saved::open(&text.as_bytes()[..start]).ok()
    }

    /// Its record, unless it is a bare save.
    pub fn record(&self) -> Option<Record<'_>> {
        Record::open(self.text()?).ok()
    }

    /// What its file held.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Its text, if it is a record.
    pub fn text(&self) -> Option<&str> {
        self.text.as_deref()
    }
}
