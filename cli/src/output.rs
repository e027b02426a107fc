//! Writes files so that a failure, an interruption or another process costs the user nothing.
//!
//! Whether a file may be replaced is decided by what it holds, under a lock that lasts until the
//! new one is in its place.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::iter::successors;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use fs4::FileExt;
use same_file::Handle;
use tempfile::TempPath;

use crate::play::stored::is_saved_game;
use crate::{input, source};

/// How much of a file's end [`append`] compares.
const TAIL_BYTES: usize = 4096;

/// Refuses a path that is a game's source, or anything that the command has read.
pub fn check_name(path: &Path) -> Result<()> {
    ensure!(path != Path::new("-"), "name a file to write, not `-`");
    let name = input::name(path);
    ensure!(
        !source::is_source(path),
        "{name} is a game's source; choose another name"
    );
    ensure!(
        !input::was_read(path),
        "{name} is an input of this command; choose another name"
    );
    Ok(())
}

/// Refuses now, before long work, what [`write`] would refuse after it.
pub fn check(path: &Path) -> Result<()> {
    check_name(path)?;
    let old = (!is_stream(path)).then(|| File::open(path).and_then(|file| contents(&file)));
    spare_saved_game(path, &old.and_then(Result::ok).unwrap_or_default())
}

fn spare_saved_game(path: &Path, old: &[u8]) -> Result<()> {
    ensure!(
        !is_saved_game(old),
        "{} holds a saved game; choose another name",
        input::name(path)
    );
    Ok(())
}

/// Writes something other than a saved game, and never in place of one.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    write_if(path, bytes, |old| {
        spare_saved_game(path, old).map(|()| true)
    })
    .map(drop)
}

/// Replaces the file at `path` in one step if `may_replace` says so of what it holds, and tells
/// whether it did. A [stream](is_stream) is added to instead.
pub fn write_if(
    path: &Path,
    bytes: &[u8],
    may_replace: impl FnOnce(&[u8]) -> Result<bool>,
) -> Result<bool> {
    check_name(path)?;
    replace_if(path, bytes, may_replace)
}

/// [`write_if`] for a command whose job is to rewrite its input.
pub fn replace_if(
    path: &Path,
    bytes: &[u8],
    may_replace: impl FnOnce(&[u8]) -> Result<bool>,
) -> Result<bool> {
    let failure = || format!("cannot write {}", input::name(path));
    if is_stream(path) {
        return add_to_stream(path, bytes)
            .map(|()| true)
            .with_context(failure);
    }
    // Through a link, it is the target that changes.
    let follow = |link: &PathBuf| Some(link.with_file_name(fs::read_link(link).ok()?));
    let target = successors(Some(path.to_owned()), follow).take(64).last();
    let target = target.unwrap_or_default();
    let draft = draft(&target, bytes).with_context(failure)?;
    let old = lock(&target).with_context(failure)?;
    let agreed = may_replace(&contents(old.as_file()).with_context(failure)?)?;
    if agreed {
        // Unlike `TempPath::persist`, this replaces an open file on Windows too.
        fs::rename(&draft, &target).with_context(failure)?;
    }
    Ok(agreed)
}

/// Writes the first of `FILE.1`, `FILE.2`, … that is free, and gives its path.
pub fn write_beside(path: &Path, bytes: &[u8]) -> io::Result<PathBuf> {
    let mut number = 0u64;
    loop {
        number += 1;
        let mut name = path.as_os_str().to_owned();
        name.push(format!(".{number}"));
        let file = match File::create_new(&name) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => continue,
            claimed => claimed?,
        };
        fill(&file, path, bytes).inspect_err(|_| _ = fs::remove_file(&name))?;
        return Ok(name.into());
    }
}

/// Adds to a file that has the length and the end of `held`. If that fails, the file is as it was.
/// To compare all of it each time would make a long game slow.
pub fn append(path: &Path, held: &[u8], bytes: &[u8]) -> io::Result<()> {
    let changed = || Err(io::Error::other("it has changed"));
    if !path.is_file() {
        return changed();
    }
    let locked = lock(path)?;
    let (mut file, start) = (locked.as_file(), held.len().saturating_sub(TAIL_BYTES));
    file.seek(SeekFrom::Start(start as u64))?;
    if contents(file)? != held[start..] {
        return changed();
    }
    file.write_all(bytes)
        .inspect_err(|_| _ = file.set_len(held.len() as u64))
}

/// Whether it is a pipe, a device, or a file that the shell has opened for us. None of these may
/// be renamed over.
pub fn is_stream(path: &Path) -> bool {
    let real = |folder: &Path| folder.canonicalize().ok();
    let folder = path.parent().and_then(real);
    fs::metadata(path).is_ok_and(|old| !old.is_file() && !old.is_dir())
        || standard_stream(path).is_some()
        || folder.is_some() && folder == real(Path::new("/dev/fd"))
}

/// Standard output or error, if it is redirected to this file.
fn standard_stream(path: &Path) -> Option<Box<dyn Write>> {
    // Opening a pipe would wait for its other end.
    let file = path.is_file().then(|| Handle::from_path(path).ok())??;
    let is_file = |stream: io::Result<Handle>| stream.is_ok_and(|stream| stream == file);
    if is_file(Handle::stdout()) {
        Some(Box::new(io::stdout()))
    } else if is_file(Handle::stderr()) {
        Some(Box::new(io::stderr()))
    } else {
        None
    }
}

fn add_to_stream(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut stream = match standard_stream(path) {
        Some(stream) => stream,
        None => Box::new(File::options().append(true).open(path)?),
    };
    stream.write_all(bytes).and_then(|()| stream.flush())
}

/// The new contents of `path`, in a file beside it that goes when it is dropped.
fn draft(path: &Path, bytes: &[u8]) -> io::Result<TempPath> {
    if path.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    if fs::metadata(path).is_ok_and(|old| old.permissions().readonly()) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    // Made like any other file, since a temporary one is private to its owner.
    let draft = tempfile::Builder::new()
        .prefix(".fuda-")
        .make_in(path.with_file_name("."), |name| File::create_new(name))?;
    fill(draft.as_file(), path, bytes)?;
    Ok(draft.into_temp_path())
}

/// Puts `bytes` on the disk, in a new file that gets the permissions of `model` if that exists.
fn fill(mut file: &File, model: &Path, bytes: &[u8]) -> io::Result<()> {
    if let Ok(model) = fs::metadata(model) {
        file.set_permissions(model.permissions())?;
    }
    file.write_all(bytes)?;
    file.sync_all()
}

/// Opens the file at `path`, or makes an empty one, and keeps other writers out until it is dropped.
fn lock(path: &Path) -> io::Result<Handle> {
    loop {
        let mut options = File::options();
        let file = options
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(path)?;
        FileExt::lock(&file)?;
        // Whoever had the lock before may have put another file in its place.
        let locked = Handle::from_file(file)?;
        if Handle::from_path(path)? == locked {
            return Ok(locked);
        }
    }
}

/// The rest of a file, up to one byte more than a saved game can have.
fn contents(file: &File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(fuda_session::Saved::MOST_BYTES as u64 + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}
