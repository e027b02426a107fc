//! The ways to play, and where a pack keeps its own.
//!
//! A `bot` block is a function of the seat, keyed `bot NAME` or `default bot NAME`. Each line of
//! `bot search` is a function keyed `search LINE`; that of `playouts random` is `search random`.
//! The line `redeal` has no code to run: its function only has to be there.

use core::time::Duration;

use super::{STACK_WORDS, belief, search};
use crate::state::Block;
use crate::{Game, Label, Language, Memory, Rules};

const DEFAULT_ITERATIONS: u32 = 1000;
/// With more, the sums in the tree could overflow.
const MOST_ITERATIONS: u32 = 10_000_000;
const DEFAULT_HORIZON: u32 = 300;
/// How far a playout goes while there is no score to judge it by, unless the game says.
const FAR_HORIZON: u32 = 4 * DEFAULT_HORIZON;
/// The most iterations that a time budget is taken to have room for.
const ITERATIONS_PER_MILLI: u32 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(super) enum Kind {
    Random,
    Script,
    Search,
}

/// How a [`Bot`](super::Bot) plays. Use it only with the rules that it was made for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Strategy {
    pub(super) kind: Kind,
    /// The `bot` block that answers, or that plays the playouts.
    pub(super) script: Option<u16>,
    /// Whether a search learns how to play its playouts, as the game does not say who should.
    pub(super) learns: bool,
    pub(super) score: Option<u16>,
    pub(super) until: Option<u16>,
    pub(super) horizon: u32,
    pub(super) far_horizon: u32,
    pub(super) iterations: u32,
    /// Its time budget, or 0.
    millis: u32,
}

/// One of the bots that can play a game.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct BotInfo<'a> {
    /// What [`Strategy::named`] calls it.
    pub name: &'a str,
    /// How it plays.
    pub strategy: Strategy,
    /// Whether it is the game's usual opponent.
    pub is_default: bool,
    label: Option<Label<'a>>,
}

impl<'a> BotInfo<'a> {
    /// What to call it in a menu: the game's text for it, or else its name.
    pub fn text(&self, language: Language) -> &'a str {
        let label = self.label.filter(|label| label.has_text());
        label.map_or(self.name, |label| label.text(language))
    }
}

fn scripts<'a>(rules: &Rules<'a>) -> impl Iterator<Item = BotInfo<'a>> + Clone {
    (0..rules.tables.functions.len()).filter_map(|index| {
        let label = rules.label(rules.tables.function(index).name());
        let default = label.key().strip_prefix("default ");
        Some(BotInfo {
            name: default.unwrap_or(label.key()).strip_prefix("bot ")?,
            strategy: Strategy {
                kind: Kind::Script,
                script: Some(index as u16),
                ..Strategy::RANDOM
            },
            is_default: default.is_some(),
            label: Some(label),
        })
    })
}

/// The number that a line such as `horizon 40` gives: the constant that its function returns.
fn setting(rules: &Rules<'_>, key: &str) -> Option<u32> {
    let (first, _) = rules.code(rules.find_function(key)?).next()?;
    (first.op == crate::pack::Op::Const).then(|| first.long().max(1) as u32)
}

impl Strategy {
    /// Any legal answer, as [`Prompt::sample`](crate::Prompt::sample) draws it.
    pub const RANDOM: Self = Self {
        kind: Kind::Random,
        script: None,
        learns: false,
        score: None,
        until: None,
        horizon: 0,
        far_horizon: 0,
        iterations: 0,
        millis: 0,
    };

    /// Information-set Monte Carlo tree search, as the game's `bot search` block tunes it.
    pub fn search(rules: &Rules<'_>) -> Self {
        let function = |key| rules.find_function(key).map(|function| function.0);
        let default_script = || {
            let default = scripts(rules).find(|bot| bot.is_default)?;
            let is_wanted = function("search random").is_none();
            default.strategy.script.filter(|_| is_wanted)
        };
        let script = function("search playouts").or_else(default_script);
        let learns = script.or(function("search random")).is_none();
        let (score, horizon) = (function("search score"), setting(rules, "search horizon"));
        let is_unguided = learns && score.is_none() && horizon.is_none();
        let strategy = Self {
            kind: Kind::Search,
            script,
            learns,
            score,
            until: function("search until"),
            horizon: horizon.unwrap_or(DEFAULT_HORIZON),
            far_horizon: if is_unguided { FAR_HORIZON } else { 0 },
            ..Self::RANDOM
        };
        strategy.with_iterations(setting(rules, "search iterations").unwrap_or(DEFAULT_ITERATIONS))
    }

    /// The game's `default bot`, or else [`search`](Self::search).
    pub fn default_for(rules: &Rules<'_>) -> Self {
        let default = scripts(rules).find(|bot| bot.is_default);
        default.map_or_else(|| Self::search(rules), |bot| bot.strategy)
    }

    /// Every bot that can play the game: its own, then `search` and `random`.
    pub fn all<'a>(rules: &Rules<'a>) -> impl Iterator<Item = BotInfo<'a>> + Clone {
        let general = |name, strategy, is_default| BotInfo {
            name,
            strategy,
            is_default,
            label: None,
        };
        let has_default = scripts(rules).any(|bot| bot.is_default);
        scripts(rules).chain([
            general("search", Self::search(rules), !has_default),
            general("random", Self::RANDOM, false),
        ])
    }

    /// The bot with this name: one of [`all`](Self::all); `default`; `search:N` for a budget of 1 to
    /// 10,000,000 iterations; or `search:Nms` or `search:Ns` for a [time](Self::time) of up to 100 s.
    pub fn named(rules: &Rules<'_>, name: &str) -> Option<Self> {
        if let Some(budget) = name.strip_prefix("search:") {
            let (count, unit) = match (budget.strip_suffix("ms"), budget.strip_suffix("s")) {
                (Some(count), _) => (count, 1),
                (_, Some(count)) => (count, 1000),
                _ => (budget, 0),
            };
            let count: u32 = count.parse().ok()?;
            let iterations = count.checked_mul((unit * ITERATIONS_PER_MILLI).max(1))?;
            let mut strategy = Self::search(rules).with_iterations(iterations);
            strategy.millis = count.saturating_mul(unit);
            return (strategy.iterations == iterations).then_some(strategy);
        }
        let fits = |bot: &BotInfo<'_>| bot.name == name || bot.is_default && name == "default";
        Self::all(rules).find(fits).map(|bot| bot.strategy)
    }

    /// How many games a search imagines for each decision, at most; `None` for other strategies.
    pub fn iterations(self) -> Option<u32> {
        (self.kind == Kind::Search).then_some(self.iterations)
    }

    /// How long a search may think about each decision, if it has such a budget. The host then has
    /// to [tell it the time](super::Bot::set_time_taken), and its answers depend on that too.
    pub fn time(self) -> Option<Duration> {
        (self.millis > 0).then(|| Duration::from_millis(self.millis.into()))
    }

    /// The part of its iterations that it still has time for.
    pub(super) fn iterations_after(self, taken: Duration) -> u32 {
        let spent = taken.as_micros() * u128::from(ITERATIONS_PER_MILLI) / 1000;
        match self.millis {
            0 => self.iterations,
            _ => u128::from(self.iterations).saturating_sub(spent) as u32,
        }
    }

    /// The iterations that its worlds are planned for. They have to be found in time even in a
    /// slow game, so a millisecond counts as one.
    pub(super) fn belief_budget(self) -> u32 {
        match self.millis {
            0 => self.iterations,
            millis => millis,
        }
    }

    /// Sets the iterations, from 1 to 10,000,000, in place of any time. Other strategies stay as they are.
    #[must_use]
    pub fn with_iterations(mut self, iterations: u32) -> Self {
        if self.kind == Kind::Search {
            (self.iterations, self.millis) = (iterations.clamp(1, MOST_ITERATIONS), 0);
        }
        self
    }

    /// Words of memory for a bot in this game, or in any with the same setup. It makes do
    /// with fewer, down to [`least_memory_words`](Self::least_memory_words), and then plays
    /// differently; more change nothing.
    pub fn memory_words(self, game: &Game<'_, impl Memory>) -> usize {
        self.most_words(game.block())
    }

    /// The fewest words of memory that a bot in this game can work in.
    pub fn least_memory_words(self, game: &Game<'_, impl Memory>) -> usize {
        self.words(game.block(), 0)
    }

    pub(super) fn most_words(self, block: Block<'_>) -> usize {
        self.words(block, self.iterations) + self.belief_words(block) + self.spare_words(block)
    }

    /// Words for a search to keep a deal in. Without them it is only slower.
    pub(super) fn spare_words(self, block: Block<'_>) -> usize {
        self.iterations().map_or(0, |_| block.layout.total)
    }

    pub(super) fn words(self, block: Block<'_>, iterations: u32) -> usize {
        let answer = block.rules.sizes.ask_words;
        let workspace = block.layout.total + self.stack_words() + answer;
        match self.kind {
            Kind::Random => 0,
            Kind::Script => workspace,
            Kind::Search => workspace + search::words(answer, iterations, self.learns),
        }
    }

    pub(super) fn belief_words(self, block: Block<'_>) -> usize {
        match self.kind != Kind::Random && block.rules.sizes.needs_history {
            true => belief::words(block.layout, self.belief_budget()),
            false => 0,
        }
    }

    pub(super) fn stack_words(self) -> usize {
        self.script.map_or(0, |_| STACK_WORDS)
    }
}
