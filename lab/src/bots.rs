//! Finds a bot by the name that was typed.

use fuda_core::Rules;
use fuda_core::bot::Strategy;

use crate::suggest::{fold, plain};

/// The names of a game's bots.
pub fn names<'r>(rules: &Rules<'r>) -> Vec<&'r str> {
    Strategy::all(rules).map(|bot| bot.name).collect()
}

/// A bot's name as the game spells it, from any letter case. Any other name stays as it was typed.
pub fn spelling(rules: &Rules<'_>, typed: &str) -> String {
    let folded = fold(typed);
    let alike = Strategy::all(rules).find(|bot| fold(bot.name) == folded);
    let spellings = [plain(typed), folded].into_iter();
    let mut spellings = spellings.chain(alike.map(|bot| bot.name.to_owned()));
    let known = spellings.find(|name| Strategy::named(rules, name).is_some());
    known.unwrap_or_else(|| plain(typed))
}

/// The bot of this name, in any letter case.
pub fn find(rules: &Rules<'_>, typed: &str) -> Result<Strategy, fuda_session::Error> {
    fuda_session::find_bot(rules, &spelling(rules, typed))
}
