//! Lists the page's files, for `src/site.rs` to embed.

use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    if env::var_os("CARGO_FEATURE_SITE").is_none() {
        println!("cargo::rerun-if-changed=build.rs");
        return Ok(());
    }
    println!("cargo::rerun-if-changed=client");
    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?).join("client");
    let mut list = String::new();
    for entry in walkdir::WalkDir::new(&root).sort_by_file_name() {
        let path = entry?.into_path();
        let name = path
            .strip_prefix(&root)?
            .to_string_lossy()
            .replace('\\', "/");
        // The playground runs only as a part of the bundle.
        if path.is_file() && !name.ends_with(".d.ts") && !name.starts_with("playground/") {
            writeln!(list, "({name:?}, include_bytes!({path:?})),")?;
        }
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    Ok(fs::write(out.join("client.rs"), format!("&[{list}]"))?)
}
