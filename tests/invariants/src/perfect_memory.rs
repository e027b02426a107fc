//! How long concentration takes a player who forgets nothing, worked out without the engine.

use std::collections::HashMap;

/// How many ranks have 0, 1, 2, 3 and 4 cards unseen. A known pair is taken at once, so a rank
/// has one known card on the table exactly when its number is odd.
type Tally = [u32; 5];

/// The mean number of turns to clear `ranks` ranks of `copies` cards each, which is 2 or 4.
pub fn perfect_memory_turns(ranks: u32, copies: usize) -> f64 {
    let mut tally = [0; 5];
    tally[copies] = ranks;
    turns(tally, &mut HashMap::new())
}

fn unseen(tally: Tally) -> f64 {
    (0..)
        .zip(tally)
        .map(|(cards, ranks)| cards * ranks)
        .sum::<u32>()
        .into()
}

/// After seeing a card of a rank that had `cards` unseen.
fn see(mut tally: Tally, cards: usize) -> Tally {
    tally[cards] -= 1;
    tally[cards - 1] += 1;
    tally
}

fn turns(tally: Tally, known: &mut HashMap<Tally, f64>) -> f64 {
    if let Some(&mean) = known.get(&tally) {
        return mean;
    }
    let mut mean = 0.0;
    for first in (1..=4).filter(|&cards| tally[cards] > 0) {
        let (chance, after) = (
            f64::from(tally[first]) * first as f64 / unseen(tally),
            see(tally, first),
        );
        if first % 2 == 1 {
            mean += chance * (1.0 + turns(after, known));
            continue;
        }
        for second in (1..=4).filter(|&cards| after[cards] > 0) {
            let own = u32::from(second == first - 1);
            let each = chance * second as f64 / unseen(after);
            // The second card may match one seen earlier, and taking those two is another turn.
            let extra = f64::from(after[second] - own) * (second % 2) as f64;
            mean += each
                * (f64::from(after[second]) * (1.0 + turns(see(after, second), known)) + extra);
        }
    }
    known.insert(tally, mean);
    mean
}
