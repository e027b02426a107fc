//! Lists every folder here that holds `.fuda` files as a game, for `src/lib.rs` to embed.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// The crate's own folders, and those of the crates within it.
const NOT_GAMES: [&str; 5] = ["src", "tests", "native", "std", "target"];

fn sorted_entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?
        .map(|entry| Ok(entry?.path()))
        .collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| {
        path.file_name()
            .is_some_and(|name| !name.as_encoded_bytes().starts_with(b"."))
    });
    paths.sort();
    Ok(paths)
}

fn collect_sources(folder: &Path, sources: &mut Vec<PathBuf>) -> io::Result<()> {
    for path in sorted_entries(folder)? {
        if path.is_dir() {
            collect_sources(&path, sources)?;
        } else if path.extension().is_some_and(|ending| ending == "fuda") {
            sources.push(path);
        }
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=.");
    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let mut list = String::from("&[\n");
    for folder in sorted_entries(&root)?
        .into_iter()
        .filter(|path| path.is_dir())
    {
        let name = folder.strip_prefix(&root)?.to_string_lossy();
        let mut sources = Vec::new();
        if !NOT_GAMES.contains(&&*name) {
            collect_sources(&folder, &mut sources)?;
        }
        if sources.is_empty() {
            continue;
        }
        writeln!(list, "Game {{ name: {name:?}, files: &[")?;
        for path in sources {
            let name = path
                .strip_prefix(&root)?
                .to_string_lossy()
                .replace('\\', "/");
            writeln!(list, "({name:?}, include_str!({path:?})),")?;
        }
        let table = fs::read_to_string(folder.join("table.toml")).unwrap_or_default();
        writeln!(list, "], table: {table:?} }},")?;
    }
    Ok(fs::write(
        Path::new(&env::var("OUT_DIR")?).join("games.rs"),
        list + "]",
    )?)
}
