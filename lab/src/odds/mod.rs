//! The exact chance that a hand meets a condition.
//!
//! The cards named are dealt with one after another. Fixing how many of one are in the hand leaves
//! a simpler condition on the rest, and all hands that leave the same condition are counted
//! together. So the cost follows the number of different conditions, not the number of hands.
//!
//! ```
//! use fuda_lab::{deck_list, odds::Query};
//!
//! let list = deck_list::parse("1 Imp\n3 Gull")?;
//! assert_eq!(Query::parse("Imp >= 1", &list)?.by_cards_drawn(2)?, [0.0, 0.25, 0.5]);
//! # Ok::<(), fuda_lab::Error>(())
//! ```

mod parse;

use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasherDefault, DefaultHasher};

use crate::deck_list::{DeckList, Entry, Section};
use crate::error::{Result, ensure};

/// The most steps spent on one question, each about one multiplication's worth of time.
const MAX_STEPS: usize = 500_000_000;
const STEPS_PER_COMPARISON: usize = 100;
/// The most counts of hands that are held at once, of eight bytes each.
const MAX_COUNTS: usize = 16 << 20;

/// So many times the copies held of each card, by its index in the main deck.
type Weights = BTreeMap<usize, i64>;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Condition {
    Settled(bool),
    /// The weighted sum with this index reaches `least`.
    Reaches {
        sum: usize,
        least: i64,
    },
    Not(Box<Self>),
    All(Vec<Self>),
    Any(Vec<Self>),
}

/// A sum's part in one step: the weight of the cards in hand, and the range of what is to come.
#[derive(Clone, Copy, Default)]
struct Term {
    weight: i64,
    lowest: i64,
    highest: i64,
}

impl Condition {
    /// What is left to meet once the hand holds `copies` of the cards that `terms` describe.
    fn given(&self, copies: i64, terms: &[Term]) -> Self {
        match self {
            Self::Settled(_) => self.clone(),
            &Self::Reaches { sum, least } => match least - terms[sum].weight * copies {
                least if least <= terms[sum].lowest => Self::Settled(true),
                least if least > terms[sum].highest => Self::Settled(false),
                least => Self::Reaches { sum, least },
            },
            Self::Not(inner) => match inner.given(copies, terms) {
                Self::Settled(met) => Self::Settled(!met),
                open => Self::Not(Box::new(open)),
            },
            Self::All(parts) | Self::Any(parts) => {
                let decisive = matches!(self, Self::Any(_));
                let mut open = Vec::new();
                for part in parts {
                    match part.given(copies, terms) {
                        Self::Settled(met) if met == decisive => return Self::Settled(met),
                        Self::Settled(_) => {}
                        part => open.push(part),
                    }
                }
                match open.len() {
                    0 => Self::Settled(!decisive),
                    1 => open.remove(0),
                    _ if decisive => Self::Any(open),
                    _ => Self::All(open),
                }
            }
        }
    }
}

/// Cards that every sum treats alike.
struct Group {
    /// Each sum that counts them, and its weight.
    weights: Vec<(usize, i64)>,
    copies: usize,
}

/// In the order in which the sums come, which settles each of them early.
fn groups(cards: &[Entry], sums: &[Weights]) -> Vec<Group> {
    let mut unplaced = vec![Some(Vec::new()); cards.len()];
    for (sum, weights) in sums.iter().enumerate() {
        for (&card, &weight) in weights.iter().filter(|it| *it.1 != 0) {
            unplaced[card].get_or_insert_default().push((sum, weight));
        }
    }
    let (mut groups, mut positions) = (Vec::<Group>::new(), HashMap::new());
    let named = sums.iter().flat_map(Weights::keys).copied();
    for card in named.chain(0..cards.len()) {
        let Some(weights) = unplaced[card].take() else {
            continue;
        };
        let position = *positions.entry(weights.clone()).or_insert(groups.len());
        if position == groups.len() {
            groups.push(Group { weights, copies: 0 });
        }
        groups[position].copies += cards[card].count;
    }
    groups
}

impl Group {
    /// Adds its cards to what is to come of each sum, or with a `sign` of -1 takes them off.
    fn count_into(&self, terms: &mut [Term], sign: i64) {
        for &(sum, weight) in &self.weights {
            let total = weight * self.copies as i64;
            terms[sum].lowest += sign * total.min(0);
            terms[sum].highest += sign * total.max(0);
        }
    }

    /// Makes `terms` those of its own step.
    fn take_turn(&self, terms: &mut [Term]) {
        self.count_into(terms, -1);
        terms.iter_mut().for_each(|term| term.weight = 0);
        for &(sum, weight) in &self.weights {
            terms[sum].weight = weight;
        }
    }
}

/// The ways to choose 0 to `most` of `copies`.
fn binomials(copies: usize, most: usize) -> Vec<f64> {
    let mut ways = vec![1.0];
    for taken in 0..copies.min(most) {
        ways.push(ways[taken] * (copies - taken) as f64 / (taken + 1) as f64);
    }
    ways
}

/// For each open condition, the number of hands of each size that leave it. The fixed hasher makes
/// the order of the additions, and so the last digit, the same on every run.
type Hands = HashMap<Condition, Vec<f64>, BuildHasherDefault<DefaultHasher>>;

/// What a hand from a list's main deck should hold.
pub struct Query<'a> {
    list: &'a DeckList,
    condition: Condition,
    sums: Vec<Weights>,
}

impl<'a> Query<'a> {
    /// Reads a condition on the list's cards, such as `"Ash" >= 1 and not ("Bolt" + "Shock" < 2)`.
    pub fn parse(text: &str, list: &'a DeckList) -> Result<Self> {
        let (condition, sums) = parse::condition(text, list)?;
        Ok(Self {
            list,
            condition,
            sums,
        })
    }

    /// The chance of meeting it with each number of cards from the main deck, from none to `most`.
    pub fn by_cards_drawn(&self, most: usize) -> Result<Vec<f64>> {
        let Self {
            list,
            condition,
            sums,
        } = self;
        let size = list.size(Section::Main);
        ensure!(
            most <= size && size > 0 && binomials(size, most).iter().all(|ways| ways.is_finite()),
            "cannot count the hands of {most} cards from a deck of {size}; \
             there may be from 1 to 10^304 of them"
        );
        let groups = groups(list.cards(Section::Main), sums);
        let mut empty_hand = vec![0.0; most + 1];
        empty_hand[0] = 1.0;
        let mut hands = Hands::from_iter([(condition.clone(), empty_hand)]);
        let mut steps = 0;
        let mut terms = vec![Term::default(); sums.len()];
        groups.iter().for_each(|it| it.count_into(&mut terms, 1));
        for group in &groups {
            group.take_turn(&mut terms);
            let choices = binomials(group.copies, most);
            let mut next = Hands::default();
            for (condition, by_size) in &hands {
                let smallest = by_size.iter().take_while(|&&ways| ways == 0.0).count();
                for (copies, choices) in choices.iter().enumerate().take(most + 1 - smallest) {
                    let left = next.entry(condition.given(copies as i64, &terms));
                    let totals = left.or_insert_with(|| vec![0.0; most + 1]);
                    for (total, ways) in totals[copies..].iter_mut().zip(by_size) {
                        *total += ways * choices;
                    }
                    steps += most + sums.len() * STEPS_PER_COMPARISON;
                }
                ensure!(
                    steps <= MAX_STEPS && next.len() * (most + 1) <= MAX_COUNTS,
                    "this condition has too many cases (over 5 million comparisons, or 128 MiB); \
                     use fewer overlapping sums or a smaller hand"
                );
            }
            hands = next;
        }
        let count = |met, size: usize| {
            hands
                .get(&Condition::Settled(met))
                .map_or(0.0, |it| it[size])
        };
        let chance = |size| count(true, size) / (count(true, size) + count(false, size));
        Ok((0..=most).map(chance).collect())
    }
}
