//! `fuda lsp`: the language server, with standard input and output and the disk.

use std::fs;
use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use fuda_lsp::{Disk, Message, Server};
use fuda_syntax::source::{Source, files_in};
use tempfile::TempDir;

use crate::input;

/// Room for the edits that quick typing sends while one is analysed.
const INPUT_BYTES: usize = 1 << 20;

#[derive(clap::Args)]
pub struct Args {
    /// The only transport. Some clients name it
    #[arg(long, hide = true)]
    stdio: bool,
}

pub fn run(_: Args, mut out: &mut dyn Write) -> Result<()> {
    let mut server = Server::new(Files::default());
    let mut input = BufReader::with_capacity(INPUT_BYTES, io::stdin());
    while let Some(message) =
        Message::read(&mut input).context("cannot read the editor's message")?
    {
        server
            .handle(message)
            .iter()
            .try_for_each(|reply| reply.write(&mut out))?;
        if let Some(was_shut_down) = server.exit() {
            ensure!(was_shut_down, "the editor said `exit` before `shutdown`");
            break;
        }
        if input.buffer().is_empty() {
            server
                .diagnostics()
                .iter()
                .try_for_each(|reply| reply.write(&mut out))?;
        }
    }
    Ok(())
}

#[derive(Default)]
struct Files {
    /// Holds the library's files that the editor has been sent to, while the server runs.
    library: Option<TempDir>,
}

/// The path of a `file:` URI with no escapes.
fn path(address: &str) -> Option<PathBuf> {
    let rest = address.strip_prefix("file://")?;
    match rest.strip_prefix('/') {
        Some(with_drive) if cfg!(windows) => Some(with_drive.into()),
        Some(_) => Some(rest.into()),
        None => cfg!(windows).then(|| format!("//{rest}").into()),
    }
}

/// The addresses of what `list` finds in a folder, each spelt as the folder's is.
fn addresses(folder: &str, list: impl FnOnce(&Path) -> io::Result<Vec<PathBuf>>) -> Vec<String> {
    let Some(root) = path(folder).filter(|root| root.is_dir()) else {
        return Vec::new();
    };
    let address = |file: PathBuf| {
        let names = file
            .strip_prefix(&root)
            .ok()?
            .iter()
            .map(|name| name.to_str());
        Some(folder.to_owned() + &names.collect::<Option<Vec<_>>>()?.join("/"))
    };
    list(&root)
        .unwrap_or_default()
        .into_iter()
        .filter_map(address)
        .collect()
}

impl Disk for Files {
    fn files_in(&self, folder: &str) -> Vec<String> {
        addresses(folder, |folder| {
            let entries = fs::read_dir(folder)?.flatten();
            let shown =
                entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
            Ok(shown
                .map(|entry| entry.path())
                .filter(|file| input::has_ending(file, "fuda"))
                .collect())
        })
    }

    fn files_under(&self, folder: &str) -> Vec<String> {
        addresses(folder, files_in)
    }

    fn read(&self, file: &str) -> Option<String> {
        let file = path(file).filter(|file| file.is_file())?;
        Some(Source::load(file).ok()?.pop()?.text)
    }

    fn show_library(&mut self, name: &str, text: &str) -> Option<String> {
        if self.library.is_none() {
            self.library = TempDir::with_prefix("fuda-library-").ok();
        }
        let folder = self.library.as_ref()?.path();
        // Editors resolve links, and would then name the file in another way.
        let folder = if cfg!(windows) {
            folder.to_owned()
        } else {
            folder.canonicalize().ok()?
        };
        let file = folder.join(name);
        if !file.exists() {
            write_read_only(&file, text).ok()?;
        }
        let mut written = file.to_str()?.replace(std::path::MAIN_SEPARATOR, "/");
        if cfg!(windows) {
            written.get_mut(..1)?.make_ascii_lowercase();
        }
        Some(format!("file:///{}", written.trim_start_matches('/')))
    }
}

fn write_read_only(file: &Path, text: &str) -> io::Result<()> {
    file.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(file, text)?;
    let mut permissions = fs::metadata(file)?.permissions();
    permissions.set_readonly(true);
    fs::set_permissions(file, permissions)
}
