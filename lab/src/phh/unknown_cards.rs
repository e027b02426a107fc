//! A showdown that the pack cannot play, because the history does not give all of its cards.

use fuda_core::poker::HandValue;

use super::ending::{NOISE, Pot};

/// A player who has not folded.
pub struct Contender {
    pub seat: usize,
    /// What they have put in, which decides the pots that they can win.
    pub paid: i32,
    pub has_mucked: bool,
    /// Whether they have turned both cards up.
    pub has_shown: bool,
    pub value: Option<HandValue>,
    /// What the file says that they collected.
    pub collected: f64,
}

/// Gives out `total`, of which each player has `paid` a part, from the last side pot to the main
/// one. `None` if nothing tells who wins.
pub fn pots(contenders: &[Contender], paid: &[i32], total: i32) -> Option<Vec<Pot>> {
    let mut cuts = Vec::from_iter(contenders.iter().map(|it| it.paid));
    cuts.sort_unstable();
    cuts.dedup();
    let (mut pots, mut given) = (Vec::<Pot>::new(), 0);
    while let Some(cut) = cuts.pop() {
        let above = |below: &i32| paid.iter().map(|it| (it - below).max(0)).sum();
        let amount = cuts.last().map_or(total, above) - given;
        given += amount;
        let rivals = Vec::from_iter(contenders.iter().filter(|it| it.paid >= cut));
        let winners = winners(rivals, &pots)?;
        pots.push(Pot { amount, winners });
    }
    Some(pots)
}

/// The file's word is taken for the unknown hands, and the known ones are still compared. If it has
/// none, a hand that is shown beats those that are not, as at a table.
fn winners(mut rivals: Vec<&Contender>, given: &[Pot]) -> Option<Vec<usize>> {
    if rivals.iter().any(|it| !it.has_mucked) {
        rivals.retain(|it| !it.has_mucked);
    }
    let best = rivals.iter().filter_map(|it| it.value).max();
    rivals.retain(|it| it.value.is_none() || it.value == best);
    let share = |seat| {
        let own = given.iter().filter(|pot| pot.winners.contains(&seat));
        own.map(|pot| f64::from(pot.amount) / pot.winners.len() as f64)
            .sum::<f64>()
            .ceil()
    };
    let those = |test: &dyn Fn(&Contender) -> bool| {
        // Known hands that are left are equal, so they win together.
        let known_win = rivals.iter().any(|it| it.value.is_some() && test(it));
        let wins = |it: &&&Contender| {
            if it.value.is_some() {
                known_win
            } else {
                test(it)
            }
        };
        Some(Vec::from_iter(rivals.iter().filter(wins).map(|it| it.seat)))
            .filter(|it| !it.is_empty())
    };
    those(&|it| it.collected > share(it.seat) + NOISE)
        // The rake may have used up what was left of the winner's takings.
        .or_else(|| those(&|it| it.collected > NOISE))
        .or_else(|| those(&|it| it.has_shown && it.value.is_some()))
        .or_else(|| {
            those(&|it| {
                rivals
                    .iter()
                    .all(|other| other.seat == it.seat || it.value.and(other.value).is_some())
            })
        })
}
