//! Tests of all but the audit, which has its own.

mod deck_list;
mod odds;
mod poker;
mod sim;
mod statistics;
mod typed;

use std::sync::LazyLock;

use fuda_compiler::{Source, compile};
use fuda_core::Rules;

static HOLDEM: LazyLock<Rules<'_>> = LazyLock::new(|| {
    let sources = Source::from_files(fuda_games::find("holdem").unwrap().files);
    Rules::load(compile(&sources).unwrap().pack.leak()).unwrap()
});
