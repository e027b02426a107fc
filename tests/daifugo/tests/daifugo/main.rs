//! Daifugo under random rule sets. The ignored tests are the same ones at full size.

mod bot;
mod extensions;
mod guide;
mod legal_plays;
mod oracle;
mod redeal;
mod soak;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use fuda_compiler::{Source, compile};
use fuda_core::rand_core::RngCore;
use fuda_core::{Owner, Rng, Rules, Setup, SetupError, View};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The rule files of a folder, but not of those inside it.
fn sources_in(folder: &str) -> Vec<Source> {
    let entries = std::fs::read_dir(root().join(folder)).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|it| it == "fuda"));
    paths.sort();
    let read = |path: &PathBuf| std::fs::read_to_string(path).unwrap();
    let source = |path: &PathBuf| Source::new(path.to_string_lossy(), read(path));
    paths.iter().map(source).collect()
}

fn sources() -> Vec<Source> {
    let folders = ["games/daifugo", "games/daifugo/modules"];
    folders.into_iter().flat_map(sources_in).collect()
}

fn load(sources: &[Source]) -> Rules<'static> {
    let compiled = compile(sources).unwrap_or_else(|errors| panic!("{errors}"));
    assert!(compiled.warnings.is_empty(), "{}", compiled.warnings);
    Rules::load(compiled.pack.leak()).unwrap()
}

fn rules() -> &'static Rules<'static> {
    static RULES: LazyLock<&Rules<'_>> = LazyLock::new(|| Box::leak(Box::new(load(&sources()))));
    *RULES
}

fn below(rng: &mut Rng, limit: usize) -> usize {
    rng.next_u32() as usize % limit
}

/// Any seats, options and packs, and a random part of the modules in a random order.
fn random_setup<'r>(rules: &'r Rules<'r>, rng: &mut Rng) -> Setup<'r> {
    let mut setup = Setup::new(rules);
    setup.clear_rules();
    setup.set_seats(2 + below(rng, 7) as u8).unwrap();
    for option in rules.options() {
        let values = (option.max - option.min + 1).min(3);
        let value = option.min + below(rng, values as usize) as i32;
        setup.set_option(option.label.key(), value).unwrap();
    }
    let mut modules: Vec<_> = rules.modules().map(|module| module.id).collect();
    for _ in 0..below(rng, modules.len() + 1) {
        setup.switch_module(modules.swap_remove(below(rng, modules.len())), true);
    }
    while let Err(SetupError::Needs(_, missing)) = setup.check() {
        setup.add_rules(&missing).unwrap();
    }
    setup
}

fn number(view: View<'_>, key: &str, owner: Owner) -> i32 {
    let entry = view.rules().find_entry(key).expect(key);
    view.number(entry, owner).expect(key)
}

fn option(view: View<'_>, key: &str) -> i32 {
    let option = view.rules().find_option(key).expect(key);
    view.option(option).as_number().expect(key)
}
