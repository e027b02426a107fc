//! Parts of a simulation that are played apart, and their merging.

use std::collections::BTreeMap;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Run;
use crate::error::{Context, Result, bail, ensure};
use crate::suggest;

/// Format 2 has the census.
const FORMAT: u32 = 2;

/// Every `count`th game, from the one numbered `index`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shard {
    index: u32,
    count: u32,
}

impl Shard {
    /// All the games.
    pub const WHOLE: Self = Self { index: 0, count: 1 };

    /// How many of `games` games it has.
    pub fn share_of(self, games: u64) -> u64 {
        games
            .saturating_sub(self.index.into())
            .div_ceil(self.count.into())
    }

    /// The [report](super::json()) of its runs, with all that a [`Merger`] needs.
    pub fn json(self, runs: &[Run]) -> Value {
        let mut report = super::json(runs);
        report["shard"] = json!(ShardData {
            format: FORMAT,
            shard: self,
            runs: runs.to_vec(),
        });
        report
    }

    /// The number of its `index`th game.
    pub(super) fn game(self, index: u64) -> u64 {
        index * u64::from(self.count) + u64::from(self.index)
    }
}

impl FromStr for Shard {
    type Err = crate::Error;

    /// Batch systems count their jobs from 0 or from 1, so shard N of N is shard 0.
    fn from_str(text: &str) -> Result<Self> {
        let number = |text: &str| text.trim().parse::<u32>().ok();
        match suggest::plain(text)
            .split_once('/')
            .map(|(i, n)| (number(i), number(n)))
        {
            Some((Some(index), Some(count @ 1..))) if index <= count => Ok(Self {
                index: index % count,
                count,
            }),
            _ => bail!("write it as I/N, with I from 1 to N or from 0 to N-1"),
        }
    }
}

/// What a shard's report holds under the key `shard`. Files of it outlive a release, so a field
/// that is added to anything within needs a default.
#[derive(Serialize, Deserialize)]
struct ShardData {
    format: u32,
    shard: Shard,
    runs: Vec<Run>,
}

/// The start of a [`ShardData`] of any format.
#[derive(Deserialize)]
struct Version {
    format: u32,
}

/// A shard's report, less all that can be worked out again.
#[derive(Deserialize)]
struct Report<T> {
    shard: T,
}

fn read(text: &str) -> Result<ShardData> {
    let report: Report<Version> =
        serde_json::from_str(text).context("this is not what `fuda sim --shard` prints")?;
    let format = report.shard.format;
    ensure!(
        format <= FORMAT,
        "the shard is from a newer version of fuda (format {format})"
    );
    let report: Report<ShardData> = serde_json::from_str(text).context("it is damaged")?;
    let data = report.shard;
    let is_valid = |run: &Run| run.tally.is_valid(&run.plan);
    ensure!(
        data.shard.index < data.shard.count
            && !data.runs.is_empty()
            && data.runs.iter().all(is_valid),
        "it is damaged"
    );
    Ok(data)
}

/// Adds up the reports of a simulation's shards, in any order.
#[derive(Default)]
pub struct Merger {
    runs: Vec<Run>,
    /// The first shard that was added, and its name.
    first: Option<(Shard, String)>,
    /// By shard index.
    names: BTreeMap<u32, String>,
}

impl Merger {
    /// Adds the text of a [`Shard::json`], which errors call `name`. A refused one changes nothing.
    pub fn add(&mut self, name: &str, text: &str) -> Result<()> {
        let ShardData { shard, runs, .. } = read(text).context(name)?;
        if let Some((first, first_name)) = &self.first {
            let plans = runs.iter().map(Run::plan);
            ensure!(
                first.count == shard.count && plans.eq(self.runs.iter().map(Run::plan)),
                "{name} and {first_name} are not of the same run: the game, the seed and every \
                 setting but --threads must match"
            );
            if let Some(twin) = self.names.get(&shard.index) {
                bail!("{twin} and {name} are the same shard");
            }
            for (run, more) in self.runs.iter_mut().zip(&runs) {
                run.merge(more);
            }
        } else {
            (self.runs, self.first) = (runs, Some((shard, name.to_owned())));
        }
        self.names.insert(shard.index, name.to_owned());
        Ok(())
    }

    /// The results of the shards so far.
    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    /// An error that names the missing shards, if there are any.
    pub fn check_complete(&self) -> Result<()> {
        let (Shard { count, .. }, _) = self.first.as_ref().context("there is nothing to merge")?;
        let missing = (0..*count).filter(|index| !self.names.contains_key(index));
        let missing = Vec::from_iter(missing.take(10).map(|index| match index {
            0 => format!("0/{count} (or {count}/{count})"),
            _ => format!("{index}/{count}"),
        }));
        ensure!(
            missing.is_empty(),
            "the report is of only {} of {count} shards; missing: {}",
            self.names.len(),
            missing.join(", ")
        );
        Ok(())
    }
}
