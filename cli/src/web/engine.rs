//! The engine as WebAssembly, which is installed beside the command and not built into it.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::Result;
use fuda_web::site::{ENGINE_FILES, Files};

use crate::input;

const MOST_MODULE_BYTES: usize = 16 << 20;

/// Its folder, if the command was installed with one.
pub fn installed() -> Option<PathBuf> {
    let command = env::current_exe().ok()?.canonicalize().ok()?;
    let folder = command.ancestors().nth(2)?.join("share/fuda/web");
    folder.is_dir().then_some(folder)
}

pub fn read(folder: &Path) -> Result<Files> {
    let read = |name: &str| {
        let bytes = input::read_bytes(&folder.join(name), MOST_MODULE_BYTES)?;
        Ok((name.to_owned(), bytes.into()))
    };
    ENGINE_FILES.into_iter().map(read).collect()
}
