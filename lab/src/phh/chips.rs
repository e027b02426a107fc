//! Amounts of money as whole chips.

use crate::error::{Result, bail, ensure};

/// The most chips in one hand. Twice this, the highest least raise, still fits the engine's numbers.
pub const MAX_CHIPS: i32 = 1_000_000_000;

/// How many chips make 1 in a file: 1, or 100 where it has cents.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Unit(f64);

impl Unit {
    /// The coarsest unit in which all these amounts are whole.
    pub fn of(amounts: &[f64]) -> Result<Self> {
        ensure!(
            amounts.iter().all(|it| it.is_finite()),
            "only a stack may be `inf`"
        );
        for unit in [1.0, 1e2, 1e4, 1e6].map(Self) {
            if amounts.iter().all(|&it| unit.exact(it).fract() == 0.0) {
                return Ok(unit);
            }
        }
        bail!("an amount has more than six decimal places")
    }

    /// An amount in chips, without the noise of binary fractions.
    pub fn exact(self, amount: f64) -> f64 {
        let chips = amount * self.0;
        let is_whole = (chips - chips.round()).abs() <= chips.abs() * 1e-12;
        if is_whole { chips.round() } else { chips }
    }

    pub fn chips(self, amount: f64) -> Result<i32> {
        let chips = self.exact(amount);
        ensure!(chips >= 0.0, "{amount} is negative");
        ensure!(
            chips <= MAX_CHIPS.into(),
            "{amount} is more than the limit of {MAX_CHIPS} chips"
        );
        Ok(chips as i32)
    }

    /// Chips as the file would write them.
    pub fn amount(self, chips: impl Into<f64>) -> f64 {
        let amount = chips.into() / self.0;
        // Without the noise of binary fractions.
        if amount.fract() == 0.0 {
            amount
        } else {
            (amount * 1e6).round() / 1e6
        }
    }
}
