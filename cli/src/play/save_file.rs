//! Writes a record or a save so that nothing else is lost, another saved game included.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::stored::is_saved_game;
use crate::{input, output, terminal};

/// What the game in play last wrote to each file, or was resumed from. A later state simply replaces
/// that. A name proves nothing, as another process may have saved there since.
#[derive(Default)]
pub struct SaveFiles(RefCell<BTreeMap<PathBuf, Vec<u8>>>);

impl SaveFiles {
    pub fn adopt(&self, path: &Path, bytes: &[u8]) {
        self.0.borrow_mut().insert(path.to_owned(), bytes.into());
    }

    fn is_own(&self, old: &[u8]) -> bool {
        old.is_empty() || self.0.borrow().values().any(|own| own == old)
    }

    /// Writes the game to `path`. Another saved game that is there is first copied aside.
    pub fn write(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        output::write_if(path, bytes, |old| match self.is_own(old) {
            true => Ok(true),
            false => keep_other_game(path, old).map(|()| true),
        })?;
        self.adopt(path, bytes);
        Ok(())
    }

    /// Writes the game to `path` again. If that has been taken since, the game moves aside itself,
    /// or two that record there would copy each other at every answer. Gives the path that it is at.
    pub fn rewrite(&self, path: &Path, bytes: &[u8]) -> Result<PathBuf> {
        let mut written = path.to_owned();
        if !output::write_if(path, bytes, |old| Ok(self.is_own(old)))? {
            let name = input::name(path);
            written = output::write_beside(path, bytes).with_context(|| {
                format!("{name} has been changed, and nothing can be written beside it")
            })?;
            let note = format!(
                "something else has written to {name}, so this game is now recorded in {}",
                input::name(&written)
            );
            terminal::message("note", &note);
        }
        self.adopt(&written, bytes);
        Ok(written)
    }

    /// Adds to a file that still holds what was last written there, if it has room.
    pub fn append(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let mut files = self.0.borrow_mut();
        let held = files.get_mut(path).ok_or(io::ErrorKind::NotFound)?;
        if held.len() + bytes.len() > fuda_session::Saved::MOST_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        output::append(path, held, bytes)?;
        held.extend(bytes);
        Ok(())
    }
}

fn keep_other_game(path: &Path, old: &[u8]) -> Result<()> {
    let name = input::name(path);
    ensure!(
        old.len() <= fuda_session::Saved::MOST_BYTES && is_saved_game(old),
        "{name} holds something other than a saved game; choose another name"
    );
    let copy = output::write_beside(path, old)
        .with_context(|| format!("cannot write {name}, as its game cannot be kept"))?;
    let note = format!(
        "the game that was in {name} is kept as {}",
        input::name(&copy)
    );
    terminal::message("note", &note);
    Ok(())
}
