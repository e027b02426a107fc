//! Generates the native code that the tests play.

mod bytecode;

use std::path::Path;
use std::{env, fs};

use fuda_core::Rules;
use fuda_invariants::{compiled, generated_game, pack};

fn write(file: &str, packs: impl Iterator<Item = Vec<u8>>) {
    let item = |pack: Vec<u8>| {
        let code = fuda_compiler::native_code(&Rules::load(&pack).unwrap());
        format!("{{ mod game {{\n{code}}} &game::NATIVE }},\n")
    };
    let file = Path::new(&env::var_os("OUT_DIR").unwrap()).join(file);
    fs::write(file, format!("&[{}]", String::from_iter(packs.map(item)))).unwrap();
}

fn main() {
    fuda_compiler::build_native("corners.fuda");
    write("bundled.rs", fuda_games::ALL.iter().map(|it| pack(it.name)));
    let sampler = include_str!("../../invariants/tests/invariants/sampler.fuda");
    let sources = (0..6).map(generated_game).chain([sampler.to_owned()]);
    write("games.rs", sources.map(|source| compiled(&source)));
    write("bytecode.rs", (0..3).map(bytecode::pack));
}
