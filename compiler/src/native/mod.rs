//! Turns a pack into Rust.
//!
//! The generator knows how control flows, and nothing of what an instruction does. It writes each
//! as a call of the engine's own method for it, with the instruction as a literal:
//!
//! ```text
//! if let Err(why) = x.Add(0x1020304) { return why.rarely_at(57) }
//! if x.JumpLess(0x500000001031d) { if x.burn() { return Why::PAUSED.rarely_at(64) } break 'b64 }
//! ```
//!
//! `fuda_core::native` says how such code runs. Here, `functions` works out which bodies a
//! function needs and where they can be started, `flow` turns its jumps into loops and labelled
//! blocks, and `body` writes them. `masks` makes the tables by which cards are picked.

mod body;
mod flow;
mod functions;
mod masks;

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use fuda_core::Rules;

use self::functions::{Access, Function};
use crate::{Source, compile};

/// A function whose code would nest deeper, as for a `match` of hundreds of cases, is left to the
/// interpreter. The Rust compiler's parser overflows its stack at about a thousand.
const DEEPEST_BRACES: usize = 200;

/// A Rust module that holds the pack and its native code, as `pub static NATIVE:`
/// [`NativeCode`](fuda_core::NativeCode). It needs only `fuda-core`, of this same release, and has
/// no `unsafe`.
pub fn native_code(rules: &Rules<'_>) -> String {
    let mut functions = functions::read(rules);
    for number in 0..functions.len() {
        if body::nesting(&functions, number) > DEEPEST_BRACES {
            functions[number].shape = None;
        }
    }
    let (mut bodies, mut table) = (String::new(), String::new());
    let mut entries = Vec::new();
    for (number, function) in functions.iter().enumerate() {
        for access in [Access::Reading, Access::Acting] {
            if function.has_body(access) {
                bodies += &body::write(&functions, number, access);
            }
        }
        let _ = writeln!(table, "{},", table_row(function, number));
        entries.extend(
            (0..function.code.len()).map(|at| match function.is_entry(at) {
                true => number as u16,
                false => u16::MAX,
            }),
        );
    }
    format!(
        "// Native code for the fuda game {key:?}, whose pack has the hash {hash:016x}.
// It is generated: change the game, not this file.

pub use self::generated::NATIVE;

#[rustfmt::skip]
#[allow(warnings, unused, clippy::all, clippy::pedantic, clippy::nursery)]
mod generated {{
use ::fuda_core::native::*;

/// The game's pack and its native code.
pub static NATIVE: NativeCode = NativeCode::of::<Pack>();

struct Pack;
type L<'a> = PackLayout<'a, Pack>;
impl Generated for Pack {{
const CONSTANTS: &Constants = &CONSTANTS;
const BODIES: &[Body<Pack>] = &BODIES;
const ENTRIES: &[u16] = &ENTRIES;
const MASKS: &[Option<AttributeMasks>] = &[
{masks}];
fn query_stack() -> impl AsMut<[i32]> {{ [0; {query_words}] }}
}}

{bodies}
static BODIES: [Body<Pack>; {count}] = [
{table}];
static ENTRIES: [u16; {instructions}] = {entries:?};
static CONSTANTS: Constants = Constants::new::<Pack>({release:?}, PACK, {constants:?});
const PACK: &[u8] = b\"{pack}\";
}}
",
        key = rules.name().key(),
        hash = rules.hash(),
        count = functions.len(),
        instructions = entries.len(),
        release = env!("CARGO_PKG_VERSION"),
        constants = rules.constants(),
        query_words = rules.query_stack_words(),
        masks = masks::write(rules, &functions),
        pack = rules.bytes().escape_ascii(),
    )
}

fn table_row(function: &Function<'_>, number: usize) -> String {
    let body = |access: Access| match function.has_body(access) {
        true => format!("Some({})", access.name(number)),
        false => "None".to_owned(),
    };
    if function.is_pure && function.has_body(Access::Reading) {
        format!("Body::Pure({})", Access::Reading.name(number))
    } else {
        let [acting, reading] = [Access::Acting, Access::Reading].map(body);
        format!("Body::Impure({acting}, {reading})")
    }
}

/// For a build script: compiles a game's source file or folder, and writes its [`native_code`] to
/// `OUT_DIR`, under the same name with `.rs`. It tells Cargo of any errors and warnings, and to
/// build again when the game changes.
///
/// ```no_run
/// fuda_compiler::build_native("rules/hearts");
/// ```
pub fn build_native(game: impl AsRef<Path>) {
    let report = |level: &str, text: &dyn ToString| {
        for line in text.to_string().lines() {
            println!("cargo::{level}={line}");
        }
    };
    let build = |game: &Path| -> Result<(), Box<dyn Error>> {
        let folder = env::var_os("OUT_DIR").ok_or("`build_native` is for build scripts")?;
        report("rerun-if-changed", &game.display());
        let compiled = compile(&Source::load(game)?)?;
        report("warning", &compiled.warnings);
        let rules = Rules::load(&compiled.pack)?;
        let name = game.file_stem().ok_or("the game's path ends in no name")?;
        let file = Path::new(&folder).join(format!("{}.rs", name.display()));
        Ok(fs::write(file, native_code(&rules))?)
    };
    if let Err(error) = build(game.as_ref()) {
        report("error", &error);
    }
}
