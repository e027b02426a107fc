//! Fills the fast evaluator's tables with the compact evaluator's values.

#[path = "../src/library/poker/hash.rs"]
mod hash;
#[path = "../src/library/poker/tally.rs"]
mod tally;

use std::{cmp::Reverse, env, fmt::Debug, fs, path::Path};

use tally::Tally;

/// A hash key and the value that belongs to it.
type Entry = (u32, u32);

pub fn write() {
    let mut buckets = vec![Vec::new(); hash::BUCKETS];
    list_hands(Tally::default(), 0, 0, 7, &mut buckets);
    let (offsets, unsuited) = place(&buckets);
    let suited: Vec<u32> = (0..hash::RANK_SETS).map(value_in_one_suit).collect();
    write_table("offsets.rs", &offsets);
    write_table("unsuited.rs", &unsuited);
    write_table("suited.rs", &suited);
}

/// Lists every way to add `missing` cards of rank index `lowest` or above.
fn list_hands(hand: Tally, key: u32, lowest: u8, missing: u8, buckets: &mut [Vec<Entry>]) {
    if missing == 0 {
        return buckets[hash::bucket(key)].push((key, hand.value()));
    }
    for rank in lowest..13 {
        let mut larger = hand;
        // Taking the suits in turn rules out a flush.
        larger.add(rank * 4 + missing % 4);
        let key = key.wrapping_add(hash::RANK_KEYS[usize::from(rank)]);
        list_hands(larger, key, rank, missing - 1, buckets);
    }
}

/// Gives each bucket, fullest first, the least offset at which its slots are free.
fn place(buckets: &[Vec<Entry>]) -> (Vec<u16>, Vec<u32>) {
    let (mut offsets, mut values) = (vec![0; hash::BUCKETS], vec![0; hash::SLOTS]);
    let mut order: Vec<usize> = (0..hash::BUCKETS).collect();
    order.sort_by_key(|&bucket| Reverse(buckets[bucket].len()));
    for bucket in order {
        let entries = &buckets[bucket];
        let is_free = |key, offset| values[hash::slot(key, offset)] == 0;
        offsets[bucket] = (0..=u16::MAX)
            .find(|&offset| entries.iter().all(|&(key, _)| is_free(key, offset)))
            .expect("a bucket fits nowhere: choose other rank keys");
        for &(key, value) in entries {
            let slot = &mut values[hash::slot(key, offsets[bucket])];
            assert_eq!(*slot, 0, "two hands collide: choose other rank keys");
            *slot = value;
        }
    }
    (offsets, values)
}

fn value_in_one_suit(ranks: usize) -> u32 {
    let mut hand = Tally::default();
    for rank in (0..13).filter(|rank| ranks >> rank & 1 == 1) {
        hand.add(rank * 4);
    }
    hand.value()
}

fn write_table(name: &str, table: &[impl Debug]) {
    let folder = env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR");
    fs::write(Path::new(&folder).join(name), format!("{table:?}")).expect("OUT_DIR is writable");
}
