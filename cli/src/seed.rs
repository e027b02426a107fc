//! The `--seed` option.

use anyhow::{Result, anyhow};
pub use fuda_lab::Seed;

/// The seed that was given, or else one from the operating system.
pub fn or_random(given: Option<Seed>) -> Result<Seed> {
    if let Some(seed) = given {
        return Ok(seed);
    }
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes)
        .map_err(|error| anyhow!("the system gave no random seed ({error}); pass --seed"))?;
    Ok(Seed(bytes))
}
