//! How the arena is shared out.
//!
//! ```text
//! a game with no history   the game | a snapshot or a bot's thought, in turn
//! a game with one          the game | a snapshot | what each bot believes, from turn to turn
//! ```

use fuda_core::Game;
use fuda_core::bot::Strategy;

use super::save::snapshot_words;
use crate::Arena;

/// The room in a history for decisions: 500 to 1,000 of them.
const DECISION_WORDS: usize = 2048;
/// Past this, with its history, a game would leave its bots no room to imagine it.
const MOST_WORDS_WITH_HISTORY: usize = 24 * 1024 / 4;
const _: () = assert!(Arena::STATE_WORDS + snapshot_words(Arena::STATE_WORDS) <= Arena::WORDS);

/// The words for a game that fits in `least`, and asks for `wanted` so as to keep its history.
pub fn game_words(least: usize, wanted: usize) -> usize {
    // A history starts with a copy of the game.
    match 2 * least + DECISION_WORDS {
        words @ ..=MOST_WORDS_WITH_HISTORY => words.min(wanted),
        _ => least.min(Arena::STATE_WORDS),
    }
}

/// Takes from `spare`, the arena beyond a game with a history, all that a snapshot leaves alone.
pub fn take_for_beliefs<'a>(spare: &mut &'a mut [u32]) -> &'a mut [u32] {
    let needed = snapshot_words(Arena::WORDS - spare.len());
    spare.split_off_mut(needed..).unwrap_or_default()
}

/// The words that a bot needs to follow a game with a couple of imagined ones.
pub fn believer_words(strategy: Strategy, game: &Game<'_>) -> usize {
    strategy.least_memory_words(game) + 4 * game.least_memory_words() + 2048
}
