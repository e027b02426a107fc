//! Records and saves as files.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use fuda_core::{Record, RecordError, Save, SaveError, limits};

use crate::input;

/// Room for the largest pack in hexadecimal, and a very long game.
pub const MOST_BYTES: usize = 64 << 20;
/// Starts the comment in which a record keeps the `--bots` list.
pub const SEATING: &str = "# bots ";

/// Whether a record's line is an answer.
pub fn is_answer(line: &str) -> bool {
    line.starts_with(|c: char| c.is_ascii_digit())
}

/// The contents of a file that a game can go on from.
pub enum Stored {
    /// A record's text.
    Record(String),
    /// A save's bytes.
    Save(Vec<u8>),
}

impl Stored {
    /// Reads a record or a save.
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = input::read_bytes(path, MOST_BYTES)?;
        Self::parse(bytes).with_context(|| input::name(path))
    }

    /// Whether the file holds a record or a save. It does not become an input of the command.
    pub(super) fn is_in(path: &Path) -> bool {
        fs::metadata(path).is_ok_and(|file| file.len() <= MOST_BYTES as u64)
            && fs::read(path).is_ok_and(|bytes| Self::parse(bytes).is_ok())
    }

    fn parse(bytes: Vec<u8>) -> Result<Self> {
        match Save::open(&bytes) {
            Ok(_) => return Ok(Self::Save(bytes)),
            Err(SaveError::NotASave) => {}
            Err(error) => bail!(error),
        }
        let text = match input::decode(&bytes) {
            Err(damage) if bytes.starts_with(b"fuda record ") => return Err(damage.into()),
            text => text.unwrap_or_default(),
        };
        match Record::open(&text) {
            Ok(_) => Ok(Self::Record(text)),
            Err(RecordError::NotARecord) => bail!("this is neither a fuda record nor a save"),
            Err(error) => bail!(error),
        }
    }

    /// The pack that it holds, if it holds one.
    pub fn pack(&self) -> Result<Option<Vec<u8>>> {
        match self {
            Self::Save(bytes) => Ok(Save::open(bytes)?.pack().map(Vec::from)),
            Self::Record(text) => {
                let record = Record::open(text)?;
                let mut pack = vec![0; record.pack_size()];
                record.read_pack(&mut pack)?;
                Ok(Some(pack).filter(|pack| !pack.is_empty()))
            }
        }
    }

    /// The key of its game. A save does not say.
    pub fn game(&self) -> Option<&str> {
        Some(Record::open(self.text()?).ok()?.game())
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

    /// Whether it is a record with a hash after its last answer, so that a replay checks it all.
    pub fn has_closing_hash(&self) -> bool {
        let lines = self.text().unwrap_or_default().lines().map(str::trim);
        let mut closing = lines.rev().take_while(|line| !is_answer(line));
        closing.any(|line| line.starts_with("hash "))
    }

    /// Its text, if it is a record.
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Record(text) => Some(text),
            Self::Save(_) => None,
        }
    }
}
