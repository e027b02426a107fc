//! Poker hand histories in the PHH format, played through the `holdem` game and checked against it.
//!
//! `file` finds each hand in the text, and `fields` reads it with its amounts as whole chips. `deal`
//! gathers its cards to stack the deck, `replay` gives the game its actions, and `ending` compares
//! what the game paid with what the file says.

mod action;
mod chips;
mod deal;
mod ending;
mod fields;
mod file;
mod replay;
mod unknown_cards;

use fuda_core::Rules;

use crate::error::{Error, Result};
use action::{Action, ActionKind};
use chips::Unit;
use ending::Ending;
pub use ending::Stage;

/// Plays each hand of a `.phh` or `.phhs` file. A hand that fails does not spoil the others.
///
/// `holdem` is the bundled game of that name. A hand needs a seat in it for each player.
pub fn replay(holdem: &Rules<'_>, text: &str) -> Result<Vec<Report>> {
    let mut reports = Vec::new();
    file::read_each(text, |name, hand| {
        let mut report = Report {
            name: name.to_owned(),
            ..Report::default()
        };
        report.error = hand.and_then(|hand| report.play(holdem, &hand)).err();
        reports.push(report);
    })?;
    Ok(reports)
}

/// What became of one hand. Amounts are as the file writes them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    /// Its heading, or `1` in a file of one hand.
    pub name: String,
    /// How far it goes, or `None` if it could not be played.
    pub stage: Option<Stage>,
    /// Each player's chips at the end.
    pub stacks: Vec<Stack>,
    /// What the house took, if the file tells.
    pub rake: Option<f64>,
    /// Whether the file says anything of how it ended.
    pub has_result: bool,
    /// Why it could not be played, or how its result differs from the file's.
    pub error: Option<Error>,
}

/// One player's chips at the end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stack {
    /// `None` if they started as `inf`.
    pub amount: Option<f64>,
    /// What the player won or lost.
    pub change: f64,
}

impl Report {
    fn play(&mut self, holdem: &Rules<'_>, hand: &Hand) -> Result<()> {
        self.has_result = hand.has_result();
        let ending = replay::play(holdem, hand)?;
        let checked = ending.check(hand);
        let (stacks, rake) = match &checked {
            Ok(settled) => (settled.stacks.clone(), settled.rake),
            Err(_) => (ending.stacks(), None),
        };
        let stack = |(seat, &chips): (usize, &f64)| Stack {
            amount: (!hand.is_unknown[seat]).then(|| hand.unit.amount(chips)),
            change: hand.unit.amount(chips - f64::from(hand.stacks[seat])),
        };
        self.stacks = stacks.iter().enumerate().map(stack).collect();
        (self.stage, self.rake) = (Some(ending.stage), rake.map(|it| hand.unit.amount(it)));
        checked.map(drop)
    }
}

/// A hand of hold'em. Players are numbered from 0, clockwise from the button's left.
struct Hand {
    /// What one chip is worth in the file.
    unit: Unit,
    /// Whether the betting is fixed-limit.
    fixed_limit: bool,
    /// The least bet before the turn.
    small_bet: i32,
    /// The bet on the turn and river of fixed limit.
    big_bet: i32,
    /// Each player's chips before the antes. For an `inf`, more than the hand can use.
    stacks: Vec<i32>,
    /// Whose stack is `inf`.
    is_unknown: Vec<bool>,
    /// Each player's ante.
    antes: Vec<i32>,
    /// Whether the antes are dead money in the main pot.
    dead_antes: bool,
    /// Each player's blind or straddle.
    blinds: Vec<i32>,
    /// The player after whom the first round starts.
    last_blind: u8,
    /// What happened.
    actions: Vec<Action>,
    /// The recorded stacks at the end, where they and those at the start are known. They are in
    /// chips, which may have fractions.
    finishing: Vec<Option<f64>>,
    /// What each is recorded to have collected, likewise.
    winnings: Option<Vec<f64>>,
}

impl Hand {
    /// Whether the file says anything of how it ended.
    fn has_result(&self) -> bool {
        self.winnings.is_some() || self.finishing.iter().any(Option::is_some)
    }
}
