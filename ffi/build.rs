//! Lists the games that the library has as native code, and keeps its smallest build small.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    list_native_games()?;
    discard_unwind_tables()
}

/// `FUDA_NATIVE_GAMES` has the absolute paths of files from `fuda build GAME -o FILE.rs`, with `|`
/// between them.
fn list_native_games() -> io::Result<()> {
    println!("cargo::rerun-if-env-changed=FUDA_NATIVE_GAMES");
    let files = env::var("FUDA_NATIVE_GAMES").unwrap_or_default();
    let item = |file| format!("{{ mod game {{ include!({file:?}); }} &game::NATIVE }},\n");
    let items = String::from_iter(files.split('|').filter(|it| !it.is_empty()).map(item));
    let list = Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("native.rs");
    fs::write(list, format!("&[{items}]"))
}

/// Nothing in the Linux library without `std` unwinds, and the tables for that would be an eighth
/// of its size. A static library keeps them.
fn discard_unwind_tables() -> io::Result<()> {
    let is_linux = env::var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "linux");
    if is_linux && env::var_os("CARGO_FEATURE_STD").is_none() {
        let script = Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("discard.ld");
        fs::write(
            &script,
            "SECTIONS { /DISCARD/ : { *(.eh_frame) } } INSERT AFTER .text;",
        )?;
        println!("cargo::rustc-link-arg=-T{}", script.display());
    }
    Ok(())
}
