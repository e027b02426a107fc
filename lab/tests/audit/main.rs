//! Tests of the audit, and of the engine by it.

mod leaks;
mod lines;

use fuda_compiler::{Source, compile};
use fuda_core::{Rules, Setup};
use fuda_lab::audit::{Dealer, Report, audit};

fn rules_of(files: &[(&str, &str)]) -> &'static Rules<'static> {
    let compiled = compile(&Source::from_files(files));
    let pack = (compiled.unwrap_or_else(|errors| panic!("{errors}"))).pack;
    Box::leak(Box::new(Rules::load(pack.leak()).unwrap()))
}

fn setup_of(source: &str) -> Setup<'static> {
    Setup::new(rules_of(&[("test.fuda", source)]))
}

fn audited(setup: &Setup<'static>, games: u64, dealer: &dyn Dealer) -> Report<'static> {
    audit(setup.clone().set_seed_number(1), Some(games), dealer).unwrap()
}
