//! Every hand, counted by category against the known totals. The ignored tests take minutes unless
//! built for release; `.ci/run poker` runs them.

use fuda_core::PlayingCard;
use fuda_core::poker::{self, HandValue};

fn each_hand<const N: usize>(deck: u8, visit: &mut impl FnMut(&[PlayingCard; N])) {
    fn fill<const N: usize>(
        hand: &mut [PlayingCard; N],
        missing: usize,
        below: u8,
        visit: &mut impl FnMut(&[PlayingCard; N]),
    ) {
        for number in 0..below {
            hand[missing - 1] = PlayingCard::from_number(number);
            match missing {
                1 => visit(hand),
                _ => fill(hand, missing - 1, number, visit),
            }
        }
    }
    fill(&mut [PlayingCard::JOKER; N], N, deck, visit);
}

/// `by_category` runs from five of a kind down to high card.
fn check<const N: usize>(
    deck: u8,
    evaluate: impl Fn(&[PlayingCard; N]) -> HandValue,
    by_category: [u32; 10],
    royal_flushes: u32,
    distinct: usize,
) {
    let mut by_value = vec![0; 10 << 20];
    let (mut counted, mut values) = ([0; 10], 0);
    each_hand(deck, &mut |hand| {
        let value = evaluate(hand);
        let hands = &mut by_value[i32::from(value) as usize];
        values += usize::from(*hands == 0);
        *hands += 1u32;
        counted[9 - value.category() as usize] += 1;
    });
    assert_eq!(counted, by_category);
    assert_eq!(by_value[0x8E0000], royal_flushes);
    assert_eq!(values, distinct);
}

fn five(hand: &[PlayingCard; 5]) -> HandValue {
    poker::value(*hand)
}

fn seven(hand: &[PlayingCard; 7]) -> HandValue {
    let value = poker::value(*hand);
    #[cfg(feature = "fast-poker")]
    assert_eq!(poker::value_of_seven(hand), value, "{hand:?}");
    value
}

#[test]
fn five_of_52() {
    let counts = [
        0, 40, 624, 3744, 5108, 10200, 54912, 123552, 1098240, 1302540,
    ];
    check(52, five, counts, 4, 7462);
}

#[test]
#[ignore = "exhaustive"]
fn five_with_jokers() {
    let counts = [
        13, 204, 3120, 6552, 7804, 20532, 137280, 123552, 1268088, 1302540,
    ];
    check(53, five, counts, 24, 7475);
    let counts = [
        78, 624, 9360, 9360, 11388, 34704, 232968, 123552, 1437936, 1302540,
    ];
    check(54, five, counts, 84, 7475);
}

#[test]
#[ignore = "exhaustive"]
fn every_five_of_54_agree_with_the_oracle() {
    each_hand(54, &mut |hand| {
        assert_eq!(
            i32::from(five(hand)),
            crate::oracle::value(hand),
            "{hand:?}"
        );
    });
}

#[test]
#[ignore = "exhaustive"]
fn seven_of_52() {
    let counts = [
        0, 41584, 224848, 3473184, 4047644, 6180020, 6461620, 31433400, 58627800, 23294460,
    ];
    check(52, seven, counts, 4324, 4824);
}

#[test]
#[ignore = "exhaustive"]
fn seven_of_53() {
    let counts = [
        14664, 210964, 1121024, 5997144, 6027224, 11083940, 13315300, 31433400, 61644960, 23294460,
    ];
    check(53, seven, counts, 26132, 4837);
}

#[test]
#[ignore = "exhaustive"]
fn seven_of_54() {
    let counts = [
        88608, 639960, 3134544, 8521104, 8397324, 16712660, 20216380, 31433400, 64662120, 23294460,
    ];
    check(54, seven, counts, 91764, 4837);
}
