//! `fuda build`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use fuda_cartridge::Cartridge;
use fuda_core::Rules;

use crate::source::GameArgs;
use crate::{input, output};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The file to write, or - for standard output; one that ends in .h gets a C array, and in
    /// .rs native code [default: the game's name, with .pack]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write a C header that defines an array of this name [default for .h: GAME_pack]
    #[arg(long, value_name = "NAME", value_parser = c_name)]
    c_array: Option<String>,
    /// Write a cartridge for the handheld [default for .uf2]
    #[arg(long, conflicts_with = "c_array")]
    uf2: bool,
}

pub fn run(args: Args, out: &mut dyn Write) -> Result<()> {
    let pack = args.game.pack()?;
    let rules = Rules::load(&pack)?;
    let key = rules.name().key();
    let ending = match args.c_array {
        Some(_) => "h",
        None if args.uf2 => "uf2",
        None => "pack",
    };
    let stem = key.replace(|c: char| !c.is_alphanumeric() && c != '-', "_");
    let path = args
        .output
        .unwrap_or_else(|| format!("{stem}.{ending}").into());
    let is_c = ["h", "hpp", "c"]
        .iter()
        .any(|ending| input::has_ending(&path, ending));
    let usual_name =
        || c_name(&format!("{stem}_pack").replace('-', "_")).unwrap_or("game_pack".into());
    let bytes = match args.c_array.or_else(|| is_c.then(usual_name)) {
        _ if args.uf2 => cartridge(&rules)?,
        Some(name) => c_array(&name, &pack).into_bytes(),
        None if input::has_ending(&path, "uf2") => cartridge(&rules)?,
        None if input::has_ending(&path, "rs") => fuda_compiler::native_code(&rules).into_bytes(),
        None => pack,
    };
    if path == Path::new("-") {
        return Ok(out.write_all(&bytes)?);
    }
    output::write(&path, &bytes)?;
    Ok(writeln!(
        out,
        "Wrote {} ({} bytes).",
        input::name(&path),
        bytes.len()
    )?)
}

fn cartridge(rules: &Rules<'_>) -> Result<Vec<u8>> {
    let mut misfits = String::new();
    fuda_cartridge::misfits(rules, |misfit| misfits += &format!("\n  {misfit}"));
    ensure!(
        misfits.is_empty(),
        "the game does not fit the handheld:{misfits}"
    );
    Ok(Cartridge::of(rules).uf2()?.flatten().collect())
}

fn c_name(name: &str) -> Result<String, &'static str> {
    let is_valid = name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    is_valid
        .then(|| name.to_owned())
        .ok_or("it is not a name in C")
}

fn c_array(name: &str, pack: &[u8]) -> String {
    let row = |bytes: &[u8]| {
        let numbers: String = bytes.iter().map(|byte| format!(" 0x{byte:02x},")).collect();
        format!("   {numbers}\n")
    };
    let (rows, size) = (String::from_iter(pack.chunks(16).map(row)), pack.len());
    format!(
        "/* A fuda pack, written by `fuda build`. */\n\
         static const unsigned char {name}[{size}] = {{\n{rows}}};\n"
    )
}
