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

/// One of its functions has too many cases for the Rust compiler, and so is interpreted.
fn long_match() -> String {
    let cases = String::from_iter((0..1200).map(|n| format!("{n} => say told({})\n", n * 7)));
    format!(
        "game long {{ seats 1 }}
        fn tell(n: Int) {{ match n {{\n{cases} else => {{}} }} }}
        first rule start {{ for _ in 1..9 {{ tell(ask 0 number 0..1300) }}; tell(0) }}
        text en {{ told(n: Int) \"{{n}}\" }}"
    )
}

fn main() {
    fuda_compiler::build_native("corners.fuda");
    write("bundled.rs", fuda_games::ALL.iter().map(|it| pack(it.name)));
    let sampler = include_str!("../../invariants/tests/invariants/sampler.fuda");
    let written = [sampler, include_str!("../masks.fuda"), &long_match()].map(str::to_owned);
    let sources = (0..6).map(generated_game).chain(written);
    write("games.rs", sources.map(|source| compiled(&source)));
    write("bytecode.rs", (0..3).map(bytecode::pack));
}
