//! Tests of the parser and the formatter.

mod format;
mod generator;
mod manual;
mod recovery;

use std::path::{Path, PathBuf};

use fuda_syntax::ast::Item;
use fuda_syntax::diagnostic::Problem;
use fuda_syntax::source::Source;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(path)
}

/// The bundled games, the library, and the tests of the language.
fn samples() -> Vec<Source> {
    let folders = ["games", "compiler/tests/compiler/language"];
    let files = folders.map(|folder| Source::load(in_repository(folder)).unwrap());
    files.concat()
}

fn parse(text: &str) -> (Vec<Item>, Vec<Problem>) {
    let mut problems = Vec::new();
    let items = fuda_syntax::parse(text, 0, &mut { fuda_syntax::TOKENS }, &mut problems);
    (items, problems)
}

/// All that the compiler is told of a file, but for positions.
fn meaning(text: &str) -> String {
    let tree = format!("{:?}", parse(text).0);
    let mut parts = tree.split("Span { ");
    let first = parts.next().unwrap().to_owned();
    parts.fold(first, |all, part| all + part.split_once('}').unwrap().1)
}

struct Random(ChaCha8Rng);

impl Random {
    fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}

#[track_caller]
fn formatted(text: &str) -> String {
    let result = fuda_syntax::format(&Source::new("test.fuda", text));
    result.unwrap_or_else(|errors| panic!("{errors}\n{text}"))
}
