//! Counts of whole numbers, in memory that does not grow with how many there are.

use serde::{Deserialize, Serialize};

use super::tally::{Sum, combine};

/// A number is filed under its highest 7 bits, so those below 128 are exact.
const BITS: u32 = 7;

/// Counts of whole numbers: exact below 128, and to within a 64th above.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Histogram {
    buckets: Vec<u64>,
    sum: Sum,
    range: Option<(u32, u32)>,
}

/// How many numbers lie from `from` to `to`.
#[derive(Debug, PartialEq, Serialize)]
pub struct Bar {
    /// The least that it takes.
    pub from: i64,
    /// The greatest.
    pub to: i64,
    /// How many there are.
    pub count: u64,
}

/// How many low bits of `number` its bucket ignores.
fn dropped_bits(number: u32) -> u32 {
    (u32::BITS - number.leading_zeros()).saturating_sub(BITS)
}

fn bucket(number: u32) -> usize {
    ((dropped_bits(number) << (BITS - 1)) + (number >> dropped_bits(number))) as usize
}

fn lowest_in(bucket: usize) -> u32 {
    let dropped_bits = (bucket as u32 >> (BITS - 1)).saturating_sub(1);
    (bucket as u32 - (dropped_bits << (BITS - 1))) << dropped_bits
}

impl Histogram {
    /// Counts one more.
    pub fn add(&mut self, number: u32) {
        let bucket = bucket(number);
        if bucket >= self.buckets.len() {
            self.buckets.resize(bucket + 1, 0);
        }
        self.buckets[bucket] += 1;
        self.sum.add(number.into());
        self.widen((number, number));
    }

    fn widen(&mut self, (low, high): (u32, u32)) {
        let (least, most) = self.range.unwrap_or((low, high));
        self.range = Some((least.min(low), most.max(high)));
    }

    pub(super) fn merge(&mut self, other: &Self) {
        combine(&mut self.buckets, &other.buckets, |own, more| {
            *own = own.saturating_add(*more)
        });
        self.sum.add(other.sum.0);
        other.range.into_iter().for_each(|range| self.widen(range));
    }

    /// Whether it could have come from `add`, as one that is read from a file must.
    pub fn is_valid(&self) -> bool {
        let total = self
            .buckets
            .iter()
            .try_fold(0u64, |sum, &count| sum.checked_add(count));
        total.is_some()
            && self.range.map_or(self.buckets.is_empty(), |(low, high)| {
                low <= high
                    && self.buckets.len() == bucket(high) + 1
                    && self.buckets.iter().position(|&count| count > 0) == Some(bucket(low))
            })
    }

    /// How many numbers it has.
    pub fn count(&self) -> u64 {
        self.buckets
            .iter()
            .fold(0, |sum, &count| sum.saturating_add(count))
    }

    /// Their exact mean, or 0 if there are none.
    pub fn mean(&self) -> f64 {
        self.sum.0 as f64 / self.count().max(1) as f64
    }

    /// The mean, unless there is nothing to take it of.
    pub fn known_mean(&self) -> Option<f64> {
        (self.count() > 0).then(|| self.mean())
    }

    /// The least and the greatest.
    pub fn range(&self) -> (u32, u32) {
        self.range.unwrap_or_default()
    }

    /// The number that this share of them does not pass, to within a 64th.
    pub fn quantile(&self, share: f64) -> u32 {
        let (wanted, mut passed) = ((self.count() as f64 * share).ceil() as u64, 0u64);
        let reached = self.buckets.iter().position(|&count| {
            passed = passed.saturating_add(count);
            passed >= wanted.max(1)
        });
        reached.map_or(0, lowest_in).max(self.range().0)
    }

    /// At most `most` bars. All are equally wide, but the last also takes a long thin tail.
    pub fn bars(&self, most: u32) -> Vec<Bar> {
        let Some((low, high)) = self.range else {
            return Vec::new();
        };
        let top = self.quantile(0.99);
        let fits = |&shift: &u32| (top >> shift) - (low >> shift) < most;
        let shift = (dropped_bits(top)..u32::BITS).find(fits).unwrap_or(0);
        let (first, last) = (low >> shift, top >> shift);
        let bar = |step: u32| Bar {
            from: (step << shift).max(low).into(),
            to: if step == last {
                high.into()
            } else {
                (i64::from(step + 1) << shift) - 1
            },
            count: 0,
        };
        let mut bars: Vec<Bar> = (first..=last).map(bar).collect();
        for (bucket, &count) in self.buckets.iter().enumerate() {
            let step = (lowest_in(bucket) >> shift).clamp(first, last);
            let bar = &mut bars[(step - first) as usize];
            bar.count = bar.count.saturating_add(count);
        }
        bars
    }
}
