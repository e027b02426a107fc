//! Generates the native code of each bundled game, for `lib.rs` to include.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use fuda_compiler::{Source, compile, native_code};
use fuda_core::Rules;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let is_optimised = env::var("OPT_LEVEL")? != "0";
    let mut list = String::new();
    for game in fuda_games::ALL.iter().filter(|_| is_optimised) {
        let pack = compile(&Source::from_files(game.files))?.pack;
        let code = native_code(&Rules::load(&pack)?);
        list += &format!("{{ mod game {{\n{code}}} &game::NATIVE }},\n");
    }
    let file = Path::new(&env::var("OUT_DIR")?).join("games.rs");
    Ok(fs::write(file, format!("&[{list}]"))?)
}
