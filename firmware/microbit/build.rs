//! Compiles the packs, and gives the linker the chip's memory map.

use std::{env, error::Error, fs, path::Path};

use fuda_compiler::{Source, compile};

/// A feature, and a game that needs no other.
const NEEDS: [(&str, &str); 5] = [
    ("destroy", "first rule r { t.add(♠A).destroy() }"),
    (
        "hands",
        "zone h: hand, per seat\nfirst rule r { h[0].add(♠A) }",
    ),
    (
        "marks",
        "var best: Card?\nfirst rule r { best = t.add(♠A) }",
    ),
    (
        "melds",
        "first rule r { ask 0 play { pass => finish() } }\ntext en { pass \"Pass\" }",
    ),
    (
        "poker",
        "first rule r { set_score(0, t.cards.poker_value) }",
    ),
];

fn main() -> Result<(), Box<dyn Error>> {
    let write = |name: &str, sources: &[Source]| -> Result<(), Box<dyn Error>> {
        let file = Path::new(&env::var("OUT_DIR")?).join(format!("{name}.pack"));
        Ok(fs::write(file, compile(sources)?.pack)?)
    };
    let game = fuda_games::find("concentration").ok_or("concentration is not bundled")?;
    write("concentration", &Source::from_files(game.files))?;
    for (name, body) in NEEDS {
        let text = format!("game g {{ seats 2; cards 4 }}\nuse playing_cards\nzone t: row\n{body}");
        write(name, &[Source::new("g.fuda", text)])?;
    }
    if env::var("CARGO_CFG_TARGET_OS")? == "none" {
        println!(
            "cargo::rustc-link-search={}",
            env::var("CARGO_MANIFEST_DIR")?
        );
        println!("cargo::rustc-link-arg-bins=-Tlink.x");
    }
    println!("cargo::rerun-if-changed=memory.x");
    Ok(())
}
