//! Finds a bot by the name that was typed.

use fuda_core::Rules;
use fuda_core::bot::Strategy;

use crate::error::{Result, bail};
use crate::suggest::{fold, plain};

/// The names of a game's bots.
pub fn names<'r>(rules: &Rules<'r>) -> Vec<&'r str> {
    Strategy::all(rules).map(|bot| bot.name).collect()
}

/// The bot of this name, in any letter case, or an error that lists those that there are.
pub fn find(rules: &Rules<'_>, typed: &str) -> Result<Strategy> {
    let (name, folded) = (plain(typed), fold(typed));
    let alike = || Strategy::all(rules).find(|bot| fold(bot.name) == folded);
    let found = Strategy::named(rules, &name).or(Strategy::named(rules, &folded));
    match found.or_else(|| Some(alike()?.strategy)) {
        Some(strategy) => Ok(strategy),
        None if folded.starts_with("search:") => {
            bail!("in `{name}`, the iterations must be from 1 to 10000000")
        }
        None => bail!(
            "the game has no bot `{name}`; it has {}, and `search:N` for N iterations",
            names(rules).join(", ")
        ),
    }
}

/// Words to lend a game beyond what it asks for, so that `search` can follow some
/// 20,000 decisions.
pub const LONGER_HISTORY: usize = 1 << 16;
