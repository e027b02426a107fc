//! Poker hand histories in the PHH format: reading them, and playing them through the `holdem` pack.

mod action;
mod chips;
mod deal;
mod ending;
mod fields;
mod file;
mod replay;
mod unknown_cards;

pub use action::{Action, Deed};
pub use chips::Unit;
pub use ending::{Ending, Settlement, Stage};
pub use file::{read, read_each};
pub use replay::{holdem_pack, replay};

/// The largest file that is read.
pub const MOST_BYTES: usize = 32 << 20;

/// One hand of a file. A hand that cannot be read does not spoil the others.
#[derive(Debug)]
pub struct Entry {
    /// Its heading, or `1` in a file of one hand.
    pub name: String,
    /// The hand, or why it cannot be read.
    pub hand: anyhow::Result<Hand>,
}

/// A hand of hold'em. Players are numbered from 0, clockwise from the button's left.
#[derive(Debug, PartialEq)]
pub struct Hand {
    /// What one chip is worth in the file.
    pub unit: Unit,
    /// Whether the betting is fixed-limit.
    pub fixed_limit: bool,
    /// The least bet before the turn.
    pub small_bet: i32,
    /// The bet on the turn and river of fixed limit.
    pub big_bet: i32,
    /// Each player's chips before the antes. For an `inf`, more than the hand can use.
    pub stacks: Vec<i32>,
    /// Whose stack is `inf`.
    pub is_unknown: Vec<bool>,
    /// Each player's ante.
    pub antes: Vec<i32>,
    /// Whether the antes are dead money in the main pot.
    pub dead_antes: bool,
    /// Each player's blind or straddle.
    pub blinds: Vec<i32>,
    /// The player after whom the first round starts.
    pub last_blind: u8,
    /// What happened.
    pub actions: Vec<Action>,
    /// The recorded stacks at the end, where they and those at the start are known. They are in
    /// chips, which may have fractions.
    pub finishing: Vec<Option<f64>>,
    /// What each is recorded to have collected, likewise.
    pub winnings: Option<Vec<f64>>,
}

impl Hand {
    /// Whether the file says anything of how it ended.
    pub fn has_result(&self) -> bool {
        self.winnings.is_some() || self.finishing.iter().any(Option::is_some)
    }
}
