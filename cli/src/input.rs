//! Reads a file, or standard input, in the encodings that people's tools write.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, ensure};
pub use fuda_compiler::decode;
use same_file::Handle;

use crate::terminal;

/// All that the command has read, which no output may replace.
fn inputs() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    static INPUTS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    INPUTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Whether the command has read the file at `path`, under any name.
pub fn was_read(path: &Path) -> bool {
    // Opening a pipe would wait for its other end.
    let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok())?;
    let open_input = |input: &PathBuf| match is_stdin(input) {
        true => Handle::stdin().ok(),
        false => open(input),
    };
    open(path).is_some_and(|file| inputs().iter().filter_map(open_input).any(|it| it == file))
}

/// Notes that the command has read the file at `path`.
pub fn protect(path: &Path) {
    inputs().insert(path.to_owned());
}

/// Lets a file that was read be written again.
pub fn release(path: &Path) {
    inputs().remove(path);
}

/// Whether the name ends in a dot and `ending`, in any letter case.
pub fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension()
        .is_some_and(|it| it.eq_ignore_ascii_case(ending))
}

fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// What to call `path` in a message.
pub fn name(path: &Path) -> String {
    if is_stdin(path) {
        "standard input".to_owned()
    } else {
        terminal::safe(&path.to_string_lossy())
    }
}

/// Reads the file at `path`, or standard input for `-`. Refuses more than `limit` bytes,
/// which are whole mebibytes.
pub fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>> {
    protect(path);
    let mut bytes = Vec::new();
    let enough = limit as u64 + 1;
    let read = if is_stdin(path) {
        io::stdin().take(enough).read_to_end(&mut bytes)
    } else {
        File::open(path).and_then(|file| file.take(enough).read_to_end(&mut bytes))
    };
    read.with_context(|| format!("cannot read {}", name(path)))?;
    ensure!(
        bytes.len() <= limit,
        "{} is larger than the limit of {} MiB",
        name(path),
        limit >> 20
    );
    Ok(bytes)
}

/// [`read_bytes`], then [`decode`].
pub fn read_text(path: &Path, limit: usize) -> Result<String> {
    decode(&read_bytes(path, limit)?).with_context(|| name(path))
}
