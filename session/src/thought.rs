//! A bot at work on one answer, a slice at a time.

use alloc::vec;
use alloc::vec::Vec;
use core::time::Duration;

use fuda_core::Seat;
use fuda_core::bot::{Bot, Strategy};

use crate::Game;

/// What becomes of the answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// It is given, as the seat is a bot's or its person has resigned.
    Play,
    /// It is given for a person whose time has run out.
    Timeout,
    /// It is only told.
    Hint,
}

pub struct Thought {
    pub seat: Seat,
    pub purpose: Purpose,
    /// New for each decision, so that it answers alike after a resume or an undo.
    pub bot: Bot<Vec<u32>>,
    pub time_taken: Duration,
}

impl Thought {
    pub fn new(
        game: &Game<'_>,
        seat: Seat,
        strategy: Strategy,
        seed: [u8; 32],
        purpose: Purpose,
    ) -> Self {
        Self {
            seat,
            purpose,
            bot: Bot::new(strategy, seed, vec![0; strategy.memory_words(game)]),
            time_taken: Duration::ZERO,
        }
    }
}
