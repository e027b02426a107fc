//! Keeps a seat's token on disk, so that `fuda join` comes back to it after the command has ended.
//!
//! A token's file is locked while it is in use, so a second terminal on the machine is another player.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::{env, iter};

use anyhow::Result;
use fs4::FileExt;
use fuda_core::limits::SEATS;
use fuda_online::deal::{hex, sha256};

use super::Address;

const DIGITS: usize = 32;

pub struct Token {
    pub text: String,
    kept: Option<(PathBuf, File)>,
}

/// 128 random bits, in hexadecimal.
pub fn random_digits() -> Result<String> {
    let mut bytes = [0; DIGITS / 2];
    getrandom::fill(&mut bytes).map_err(io::Error::other)?;
    Ok(hex(&bytes))
}

fn folder() -> Option<PathBuf> {
    let named = ["XDG_STATE_HOME", "LOCALAPPDATA"]
        .into_iter()
        .filter_map(env::var_os);
    let usual = iter::once_with(|| Some(env::home_dir()?.join(".local/state"))).flatten();
    let mut folders = named.map(PathBuf::from).chain(usual);
    Some(folders.find(|it| it.is_absolute())?.join("fuda/seats"))
}

/// The files that a room's tokens may have. Their names do not give its link away.
fn paths(room: &Address) -> impl Iterator<Item = PathBuf> + use<> {
    let (folder, name) = (folder(), sha256(&room.to_string()));
    (0..SEATS)
        .filter_map(move |slot| Some(folder.as_ref()?.join(format!("{}-{slot}", &name[..32]))))
}

impl Token {
    pub fn new() -> Result<Self> {
        let text = random_digits()?;
        Ok(Self { text, kept: None })
    }

    /// One that was kept for this room and is not in use, or else a new one.
    pub fn for_room(room: &Address) -> Result<Self> {
        let claim = |path: PathBuf| {
            let (mut file, mut text) = (File::open(&path).ok()?, String::new());
            FileExt::try_lock(&file).ok()?;
            file.read_to_string(&mut text).ok()?;
            let kept = Some((path, file));
            (text.len() == DIGITS).then_some(Self { text, kept })
        };
        paths(room).find_map(claim).map_or_else(Self::new, Ok)
    }

    /// Keeps it, where only this user can read it.
    pub fn keep(&mut self, room: &Address) -> io::Result<()> {
        if self.kept.is_some() {
            return Ok(());
        }
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        fs::create_dir_all(folder().ok_or(io::ErrorKind::NotFound)?)?;
        for path in paths(room) {
            match options.write(true).create_new(true).open(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                opened => {
                    let mut file = opened?;
                    FileExt::lock(&file)?;
                    file.write_all(self.text.as_bytes())?;
                    self.kept = Some((path, file));
                    return Ok(());
                }
            }
        }
        Err(io::ErrorKind::AlreadyExists.into())
    }

    /// The game is over, so there is no seat to come back to.
    pub fn forget(&mut self) {
        if let Some((path, _)) = self.kept.take() {
            // One that is left behind is harmless.
            _ = fs::remove_file(path);
        }
    }
}
