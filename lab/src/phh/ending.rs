//! How a hand ended, and whether the file agrees.

use super::Hand;
use crate::error::{Result, bail};

/// Less of a chip than this is the noise of binary fractions.
pub const NOISE: f64 = 1e-5;
/// A site that shares a pot more finely than in chips rounds each share to this much of one.
const FINEST: f64 = 0.01;

/// How far a history goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The pots have been given out.
    Over,
    /// It stops before the end.
    Unfinished,
    /// It reaches a showdown, but gives neither the cards that decide it nor a result.
    Undecided,
}

/// The main pot or a side pot.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Pot {
    pub amount: i32,
    /// From the button's left, which is how odd chips go.
    pub winners: Vec<usize>,
}

/// Where a history left the game.
#[derive(Debug, PartialEq, Eq)]
pub struct Ending {
    /// How far it goes.
    pub stage: Stage,
    /// Each player's chips that are in no pot.
    pub kept: Vec<i32>,
    /// How many of those are a bet that nobody called.
    pub uncalled: Vec<i32>,
    /// None unless the hand is over.
    pub pots: Vec<Pot>,
}

/// An ending that the file agrees with, in chips.
#[derive(Debug, PartialEq)]
pub struct Settlement {
    /// Each player's stack, after the rake.
    pub stacks: Vec<f64>,
    /// What the house took, if the file tells.
    pub rake: Option<f64>,
}

impl Ending {
    fn pots_of(&self, seat: usize) -> impl Iterator<Item = (&Pot, i32)> {
        self.pots.iter().filter_map(move |pot| {
            let place = pot.winners.iter().position(|&it| it == seat)?;
            Some((pot, place as i32))
        })
    }

    fn won(&self, seat: usize) -> f64 {
        let share = |(pot, place): (&Pot, i32)| {
            let count = pot.winners.len() as i32;
            pot.amount / count + i32::from(place < pot.amount % count)
        };
        self.pots_of(seat).map(share).sum::<i32>().into()
    }

    /// The most that a seat can rightly collect: its whole chips, or else its exact shares.
    fn most(&self, seat: usize) -> f64 {
        let share = |(pot, _): (&Pot, i32)| match pot.winners.len() {
            1 => pot.amount.into(),
            count => (f64::from(pot.amount) / count as f64 / FINEST - NOISE).ceil() * FINEST,
        };
        self.won(seat).max(self.pots_of(seat).map(share).sum())
    }

    /// Each player's chips by the rules, with no rake, and without any that are still in the pot.
    pub fn stacks(&self) -> Vec<f64> {
        let stack = |(seat, &kept): (usize, &i32)| f64::from(kept) + self.won(seat);
        self.kept.iter().enumerate().map(stack).collect()
    }

    /// What the file says that each seat took from the pots, where it says.
    pub fn collected(&self, hand: &Hand) -> Vec<Option<f64>> {
        let winnings = hand.winnings.as_deref().unwrap_or_default();
        let total = |chips: &[i32]| f64::from(chips.iter().sum::<i32>());
        let (paid, pots) = (
            winnings.iter().sum::<f64>(),
            total(&hand.stacks) - total(&self.kept),
        );
        // Some sites count a bet that nobody called among the winnings.
        let is_only_uncalled = |(&won, &uncalled): (&f64, &i32)| {
            uncalled > 0 && won == f64::from(uncalled) && won < paid
        };
        let has_uncalled =
            paid > pots + NOISE || winnings.iter().zip(&self.uncalled).any(is_only_uncalled);
        let of_seat = |seat: usize| {
            let uncalled = if has_uncalled { self.uncalled[seat] } else { 0 };
            let by_stack = hand.finishing[seat].map(|it| it - f64::from(self.kept[seat]));
            by_stack.or_else(|| Some(winnings.get(seat)? - f64::from(uncalled)))
        };
        (0..self.kept.len()).map(of_seat).collect()
    }

    /// Whether a seat may have collected so much. Only a winner pays rake, never all that it won,
    /// and those who shared the same pots pay alike, but for an odd chip of each.
    fn is_fair(&self, seat: usize, collected: &[Option<f64>]) -> bool {
        let Some(own) = collected[seat] else {
            return true;
        };
        let shares_alike = |other| {
            let mut pots = self.pots.iter();
            pots.all(|pot| pot.winners.contains(&seat) == pot.winners.contains(&other))
        };
        let least = collected.iter().enumerate().filter(|it| shares_alike(it.0));
        let least = least.filter_map(|it| *it.1).fold(own, f64::min);
        (own > NOISE || own > -NOISE && self.won(seat) == 0.0)
            && own < self.most(seat) + NOISE
            && own < least + self.pots_of(seat).count() as f64 + NOISE
    }

    /// Houses take up to a tenth of the pot, and some a fixed drop of a few blinds. Far more than
    /// that is a wrong figure.
    fn may_be_rake(&self, hand: &Hand, missing: f64) -> bool {
        let pots = f64::from(self.pots.iter().map(|pot| pot.amount).sum::<i32>());
        let most = (pots / 4.0).max(4.0 * f64::from(hand.small_bet));
        (-NOISE..most + NOISE).contains(&missing)
    }

    /// Compares it with the result that `hand` records. What the winners lack is the rake.
    pub fn check(&self, hand: &Hand) -> Result<Settlement> {
        let (collected, seats) = (self.collected(hand), 0..self.kept.len());
        let lack = |seat: usize| match collected[seat] {
            Some(collected) => Some(self.won(seat) - collected),
            None => (self.won(seat) == 0.0).then_some(0.0),
        };
        let rake = seats.clone().map(lack).sum::<Option<f64>>();
        let rake = rake.filter(|_| hand.has_result() && self.stage == Stage::Over);
        let is_fair = seats.clone().all(|seat| self.is_fair(seat, &collected));
        if !is_fair || rake.is_some_and(|rake| !self.may_be_rake(hand, rake)) {
            let differs = |&seat: &usize| lack(seat).is_some_and(|it| it.abs() >= NOISE);
            let told = |seat| self.difference(hand, seat);
            bail!("{}", self.mismatch(hand, seats.filter(differs).map(told)));
        }
        // Where the file has both, the stacks have settled the amounts.
        let strays = |&seat: &usize| {
            let both = hand.winnings.as_ref().zip(collected[seat]);
            let excess = both.map_or(0.0, |(winnings, collected)| winnings[seat] - collected);
            excess < -NOISE || excess > f64::from(self.uncalled[seat]) + NOISE
        };
        if let Some(seat) = seats.clone().find(strays) {
            let collected = hand.unit.amount(collected[seat].unwrap_or_default());
            let winnings = hand
                .unit
                .amount(hand.winnings.as_ref().map_or(0.0, |all| all[seat]));
            let player = seat + 1;
            bail!(
                "p{player} collects {collected} by `finishing_stacks`, but {winnings} by `winnings`"
            );
        }
        let rake = rake.map(|rake| if rake < NOISE { 0.0 } else { rake });
        let mut stacks = self.stacks();
        for seat in seats.filter(|_| rake > Some(0.0)) {
            stacks[seat] -= lack(seat).unwrap_or_default();
        }
        Ok(Settlement { stacks, rake })
    }

    fn difference(&self, hand: &Hand, seat: usize) -> String {
        let finishing = hand.finishing[seat];
        let (verb, ours, theirs) = match (finishing, &hand.winnings) {
            (None, Some(winnings)) => ("wins", self.won(seat), winnings[seat]),
            _ => ("has", self.stacks()[seat], finishing.unwrap_or_default()),
        };
        let (ours, theirs) = (hand.unit.amount(ours), hand.unit.amount(theirs));
        format!("p{} {verb} {ours} where the file has {theirs}", seat + 1)
    }

    fn mismatch(&self, hand: &Hand, differences: impl Iterator<Item = String>) -> String {
        let last = hand.actions.last();
        let last = last.map_or("the blinds".to_owned(), ToString::to_string);
        let stage = match self.stage {
            Stage::Over => "",
            _ => ", with the hand not over",
        };
        format!(
            "after {last}{stage}: {}",
            Vec::from_iter(differences).join(", ")
        )
    }
}
