//! The values that an entry, or a part of one, has had at the ends of games.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Bar;
use super::tally::{Moments, add};

/// With more different numbers than this, neighbours are counted together.
const MOST_BUCKETS: usize = 1024;

/// Unlike a [`Histogram`](super::Histogram), which is made for speed, it takes any numbers, and
/// is exact wherever they lie.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Spread {
    /// How many low bits of a number its bucket ignores: the fewest that leave few enough buckets.
    /// That does not depend on the order in which the numbers came.
    shift: u32,
    buckets: BTreeMap<i64, u64>,
    pub range: Option<(i64, i64)>,
    pub moments: Moments,
    /// The values that are not numbers.
    pub names: BTreeMap<String, u64>,
}

impl Spread {
    pub fn add_number(&mut self, number: i64) {
        self.moments.add(number);
        self.widen((number, number));
        *self.buckets.entry(number >> self.shift).or_default() += 1;
        self.coarsen(0);
    }

    pub fn add_name(&mut self, name: String) {
        *self.names.entry(name).or_default() += 1;
    }

    fn widen(&mut self, (low, high): (i64, i64)) {
        let (least, most) = self.range.unwrap_or((low, high));
        self.range = Some((least.min(low), most.max(high)));
    }

    fn coarsen(&mut self, least_shift: u32) {
        while self.shift < least_shift || self.buckets.len() > MOST_BUCKETS {
            self.shift += 1;
            for (bucket, count) in std::mem::take(&mut self.buckets) {
                add(self.buckets.entry(bucket >> 1).or_default(), &count);
            }
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.coarsen(other.shift);
        for (bucket, count) in &other.buckets {
            let own = self.buckets.entry(bucket >> (self.shift - other.shift));
            add(own.or_default(), count);
        }
        self.coarsen(0);
        self.moments.merge(&other.moments);
        other.range.into_iter().for_each(|range| self.widen(range));
        for (name, count) in &other.names {
            add(self.names.entry(name.clone()).or_default(), count);
        }
    }

    /// Whether it could have come from `add_number`, as one that is read from a file must.
    pub fn is_valid(&self) -> bool {
        let buckets = self.buckets.keys().copied();
        let ends = buckets.clone().min().zip(buckets.max());
        self.shift < i64::BITS
            && ends == (self.range).map(|(low, high)| (low >> self.shift, high >> self.shift))
            && self.range.is_none_or(|(low, high)| low <= high)
    }

    /// How many of its values are numbers.
    pub fn numbers(&self) -> u64 {
        self.buckets.values().copied().fold(0, u64::saturating_add)
    }

    /// How many values it has.
    pub fn count(&self) -> u64 {
        (self.names.values().copied()).fold(self.numbers(), u64::saturating_add)
    }

    /// The least number that this share of them does not pass, or else the start of its bucket.
    pub fn quantile(&self, share: f64) -> Option<i64> {
        let (wanted, mut passed) = ((self.numbers() as f64 * share).ceil() as u64, 0);
        let (bucket, _) = self.buckets.iter().find(|(_, count)| {
            add(&mut passed, count);
            passed >= wanted
        })?;
        Some((bucket << self.shift).max(self.range?.0))
    }

    /// At most `most` bars, equally wide but for the ends.
    pub fn bars(&self, most: u32) -> Vec<Bar> {
        let Some((low, high)) = self.range else {
            return Vec::new();
        };
        let [first, last] = [low, high].map(|end| i128::from(end >> self.shift));
        let width = (last - first) / i128::from(most) + 1;
        let bar = |step: i128| {
            let start = |step| (first + step * width) << self.shift;
            Bar {
                from: start(step).max(low.into()) as i64,
                to: (start(step + 1) - 1).min(high.into()) as i64,
                count: 0,
            }
        };
        let mut bars = Vec::from_iter((0..=(last - first) / width).map(bar));
        for (&bucket, count) in &self.buckets {
            let step = (i128::from(bucket) - first) / width;
            add(&mut bars[step as usize].count, count);
        }
        bars
    }
}
