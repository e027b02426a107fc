//! Records and saves as files.

use std::path::Path;

use anyhow::{Context, Result, bail};
use fuda_core::{Checkpoint, CheckpointError, Record, RecordError, Save, SaveError, limits};

use crate::{input, terminal};

/// Room for the largest pack in hexadecimal, and a very long game.
pub const MOST_BYTES: usize = 64 << 20;
/// Starts the comment in which a record keeps the `--bots` list.
pub const SEATING: &str = "# bots ";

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

fn is_only_setup(record: &Record<'_>) -> bool {
    record.decisions() == 0 && record.pack_size() == 0 && !record.has_closing_hash()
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
        let bytes = input::read_bytes(path, MOST_BYTES)?;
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
        match Save::open(&bytes) {
            Ok(_) => return Ok(Self { bytes, text: None }),
            Err(SaveError::NotASave) => {}
            Err(error) => bail!(error),
        }
        let text = match decode(&bytes) {
            Err(damage) if starts_as_record(&bytes) => return Err(damage),
            text => text.unwrap_or_default(),
        };
        match Record::open(&text) {
            // The command writes the seating, and ends the setup with the pack.
            Ok(record) if text.contains(SEATING) && is_only_setup(&record) => {
                bail!("the record is cut short in its setup")
            }
            Ok(_) => Ok(Self {
                bytes,
                text: Some(text),
            }),
            Err(RecordError::NotARecord) => bail!("this is neither a fuda record nor a save"),
            Err(error) => bail!(error),
        }
    }

    fn record(&self) -> Option<Record<'_>> {
        Record::open(self.text()?).ok()
    }

    /// The pack that it holds, if it holds one.
    pub fn pack(&self) -> Result<Option<Vec<u8>>> {
        let Some(record) = self.record() else {
            return Ok(Save::open(&self.bytes)?.pack().map(Vec::from));
        };
        let mut pack = vec![0; record.pack_size()];
        record.read_pack(&mut pack)?;
        Ok(Some(pack).filter(|pack| !pack.is_empty()))
    }

    /// The key of its game. A save does not say.
    pub fn game(&self) -> Option<&str> {
        Some(self.record()?.game())
    }

    /// Who sat where, as a `--bots` list.
    pub fn seating(&self) -> Option<Vec<String>> {
        let mut lines = self.text()?.lines();
        let list = lines.find_map(|line| line.strip_prefix(SEATING))?;
        Some(
            list.split(',')
                .take(limits::SEATS)
                .map(String::from)
                .collect(),
        )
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
