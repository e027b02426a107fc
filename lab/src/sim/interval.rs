//! 95% confidence intervals.

use serde::Serialize;

const Z: f64 = 1.959_963_984_540_054;

/// A mean, and where the true one probably lies.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Interval {
    /// What was measured.
    pub mean: f64,
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl Interval {
    /// Wilson's score interval for a share that was seen in `trials` games.
    pub fn of_share(mean: f64, trials: u64) -> Self {
        let (n, mean) = (trials.max(1) as f64, mean.clamp(0.0, 1.0));
        let centre = mean + Z * Z / (2.0 * n);
        let reach = Z * (mean * (1.0 - mean) / n + Z * Z / (4.0 * n * n)).sqrt();
        let end = |sign: f64| (centre + sign * reach) / (1.0 + Z * Z / n);
        Self {
            mean,
            low: if mean == 0.0 { 0.0 } else { end(-1.0) },
            high: if mean == 1.0 || trials == 0 {
                1.0
            } else {
                end(1.0)
            },
        }
    }

    /// The normal interval for the mean of `trials` numbers.
    pub fn of_mean(sum: f64, squares: f64, trials: u64) -> Self {
        let n = trials.max(1) as f64;
        let mean = sum / n;
        let variance = (squares - sum * mean).max(0.0) / (n - 1.0).max(1.0);
        let reach = Z * (variance / n).sqrt();
        Self {
            mean,
            low: mean - reach,
            high: mean + reach,
        }
    }
}
