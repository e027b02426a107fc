//! Each hold'em hand's share of the pot, over every way to deal the unknown cards or a sample.

use fuda_core::{PlayingCard, poker};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::RngCore;

use crate::error::{Result, ensure};
use crate::{Seed, card_text};

/// The cards in a player's hand.
pub const HOLE: usize = 2;
/// The most jokers in a pack.
pub const MAX_JOKERS: u8 = 8;
const BOARD: usize = 5;
const MAX_HANDS: usize = (52 + MAX_JOKERS as usize) / HOLE;

/// The most hands to evaluate for an exact answer, which keeps it under two seconds. It is a count
/// and not a time, so that every machine gives the same answer.
const EXACT_EVALUATIONS: f64 = 1.7e8;
/// How many times longer a hand with a joker takes.
const JOKER_COST: f64 = 5.0;
const SAMPLES: u64 = 1_000_000;

/// How one hand fares.
#[derive(Clone, Copy, Debug)]
pub struct Share {
    /// The deals in which it takes the whole pot.
    pub wins: u64,
    /// Those in which it shares it.
    pub ties: u64,
    /// Its mean part of the pot, from 0 to 1.
    pub equity: f64,
    /// Half the width of the equity's 95% confidence interval; zero when exact.
    pub margin: f64,
}

/// How all the hands fare.
#[derive(Clone, Debug)]
pub struct Equities {
    /// In the order of the hands.
    pub shares: Vec<Share>,
    /// How many deals were tried.
    pub deals: u64,
    /// Whether those were all that there are.
    pub exact: bool,
}

/// `hands` and `board` hold the known cards, and the `dead` ones are out of play. The pack has so
/// many `jokers`, or else as many as are given. `seed` matters only if the deals are sampled.
pub fn equities(
    hands: &[Vec<PlayingCard>],
    board: &[PlayingCard],
    dead: &[PlayingCard],
    jokers: Option<u8>,
    seed: Seed,
) -> Result<Equities> {
    let (count, shown) = (hands.len(), board.len());
    ensure!(
        (1..=MAX_HANDS).contains(&count),
        "one pack cannot deal {count} hands"
    );
    ensure!(
        hands.iter().all(|hand| hand.len() <= HOLE),
        "a hand has two cards at most"
    );
    ensure!(
        shown <= BOARD,
        "the board has five cards at most, not {shown}"
    );
    let mut stock = stock(&[&hands.concat()[..], board, dead].concat(), jokers)?;
    let mut dealer = Dealer::new(hands, board);
    let (needed, left) = (dealer.gaps.len(), stock.len());
    ensure!(
        needed <= left,
        "{needed} more cards must be dealt, but the deck has {left} left"
    );
    let wild = dealer
        .cards
        .iter()
        .chain(&stock)
        .any(|card| card.is_joker());
    let cost = hands.len() as f64 * if wild { JOKER_COST } else { 1.0 };
    let exact = dealer.count_deals(left) * cost <= EXACT_EVALUATIONS;
    if exact {
        dealer.enumerate(&stock, 0, 0, 0);
    } else {
        let mut rng = seed.generator();
        (0..SAMPLES).for_each(|_| dealer.sample(&mut stock, &mut rng));
    }
    let share = |splits: &Vec<u64>| share(splits, dealer.deals, exact);
    let shares = dealer.splits.iter().map(share).collect();
    Ok(Equities {
        shares,
        deals: dealer.deals,
        exact,
    })
}

/// The pack without the cards that were `given`.
fn stock(given: &[PlayingCard], jokers: Option<u8>) -> Result<Vec<PlayingCard>> {
    card_text::check_distinct(given)?;
    let out = given.iter().filter(|card| card.is_joker()).count();
    let jokers = jokers.map_or(out.min(MAX_JOKERS.into()), usize::from);
    ensure!(
        jokers <= MAX_JOKERS.into(),
        "a pack has {MAX_JOKERS} jokers at most"
    );
    ensure!(
        out <= jokers,
        "{out} jokers are given, but the pack has {jokers}"
    );
    let pack = (0..52 + jokers - out).map(PlayingCard::from_number);
    Ok(pack
        .filter(|card| card.is_joker() || !given.contains(card))
        .collect())
}

fn share(splits: &[u64], deals: u64, exact: bool) -> Share {
    let moment = |power| {
        let pots = (1..)
            .zip(splits)
            .map(|(ways, &n)| n as f64 / f64::from(ways).powi(power));
        pots.sum::<f64>() / deals as f64
    };
    let variance = (moment(2) - moment(1).powi(2)).max(0.0);
    Share {
        wins: splits[0],
        ties: splits[1..].iter().sum(),
        equity: moment(1),
        margin: if exact {
            0.0
        } else {
            1.96 * (variance / deals as f64).sqrt()
        },
    }
}

/// A place for an unknown card.
#[derive(Clone, Copy)]
struct Gap {
    index: usize,
    /// How many gaps of the same hand or board come before it.
    earlier: usize,
}

/// Deals the unknown cards again and again, and counts who wins.
struct Dealer {
    /// Each hand's hole cards, then the board.
    cards: Vec<PlayingCard>,
    gaps: Vec<Gap>,
    values: Vec<i32>,
    /// `splits[hand][n]` counts the pots that the hand took with `n` others.
    splits: Vec<Vec<u64>>,
    deals: u64,
}

impl Dealer {
    fn new(hands: &[Vec<PlayingCard>], board: &[PlayingCard]) -> Self {
        let (mut cards, mut gaps) = (Vec::new(), Vec::new());
        let groups = hands.iter().map(|hand| (&hand[..], HOLE));
        for (known, size) in groups.chain([(board, BOARD)]) {
            cards.extend(known);
            for earlier in 0..size - known.len() {
                gaps.push(Gap {
                    index: cards.len(),
                    earlier,
                });
                cards.push(PlayingCard::from_number(0));
            }
        }
        Self {
            cards,
            gaps,
            values: vec![0; hands.len()],
            splits: vec![vec![0; hands.len()]; hands.len()],
            deals: 0,
        }
    }

    fn count_deals(&self, stock: usize) -> f64 {
        let ways = |(dealt, gap): (usize, &Gap)| (stock - dealt) as f64 / (gap.earlier + 1) as f64;
        self.gaps.iter().enumerate().map(ways).product()
    }

    /// Fills the gaps after the first `filled`. Within a hand the cards come in the stock's order,
    /// from `next` on, so that each set of them comes once. `used` has a bit per card of the stock.
    fn enumerate(&mut self, stock: &[PlayingCard], filled: usize, next: usize, used: u64) {
        let Some(&gap) = self.gaps.get(filled) else {
            return self.show_down();
        };
        let first = if gap.earlier == 0 { 0 } else { next };
        for (position, &card) in stock.iter().enumerate().skip(first) {
            if used & 1 << position == 0 {
                self.cards[gap.index] = card;
                self.enumerate(stock, filled + 1, position + 1, used | 1 << position);
            }
        }
    }

    fn sample(&mut self, stock: &mut [PlayingCard], rng: &mut ChaCha8Rng) {
        for (dealt, gap) in self.gaps.iter().enumerate() {
            // The remainder's bias, under one in 2^58, is far below the sampling error.
            let skipped = rng.next_u64() % (stock.len() - dealt) as u64;
            stock.swap(dealt, dealt + skipped as usize);
            self.cards[gap.index] = stock[dealt];
        }
        self.show_down();
    }

    fn show_down(&mut self) {
        let (holes, board) = self.cards.split_at(self.cards.len() - BOARD);
        let mut best = 0;
        for (hole, value) in holes.chunks_exact(HOLE).zip(&mut self.values) {
            let seven = [
                board[0], board[1], board[2], board[3], board[4], hole[0], hole[1],
            ];
            *value = poker::value_of_seven(&seven).into();
            best = best.max(*value);
        }
        let others = self.values.iter().filter(|&&value| value == best).count() - 1;
        for (&value, splits) in self.values.iter().zip(&mut self.splits) {
            splits[others] += u64::from(value == best);
        }
        self.deals += 1;
    }
}
