//! The legal plays by brute force: every subset of a hand, with each joker tried as each card.
//! It shares no code with the generator or the game.

use std::collections::{BTreeMap, BTreeSet};

use fuda_core::{Card, Owner, PlayingCard, Value, View};

use crate::{number, option};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Group,
    Stairs,
    Emperor,
    Jokers,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Play {
    pub kind: Kind,
    size: i32,
    pub power: i32,
    pub suits: i32,
    /// How many cards of each suit. In the top play, a fifth of a rank that is a joker has none.
    copies: [usize; 4],
}

const SPADES: i32 = 1;

/// A set of suits as bits.
fn suits(value: Value<'_>) -> i32 {
    let Value::List(suits) = value else {
        panic!("{value:?} is no set");
    };
    suits.map(|suit| 1 << suit.as_number().unwrap()).sum()
}

/// How many of each of `suits` are among these cards, or one for which a joker stands.
fn copies(view: View<'_>, cards: Value<'_>, suits: i32) -> [usize; 4] {
    let Value::Cards(cards) = cards else {
        panic!("{cards:?} are no cards");
    };
    let suit = |card: Card| view.rules().face(card.face?)?.playing_card?.suit();
    let count = |wanted| {
        cards
            .filter_map(suit)
            .filter(|&it| it as i32 == wanted)
            .count()
    };
    [0, 1, 2, 3].map(|suit| count(suit).max((suits >> suit & 1) as usize))
}

/// All that legality depends on.
pub struct Position<'a> {
    view: View<'a>,
    modules: Vec<&'a str>,
    top: Option<Play>,
    is_reversed: bool,
}

impl<'a> Position<'a> {
    pub fn new(view: View<'a>) -> Self {
        let rules = view.rules();
        let top = view.entry(rules.find_entry("top").unwrap(), Owner::Global);
        let top = top.unwrap();
        let Value::Record(fields) = top.value() else {
            panic!("the top play is a record");
        };
        let fields: BTreeMap<_, _> = fields.names().zip(fields).collect();
        let field = |name| fields[name].as_number().unwrap();
        let kinds = [Kind::Group, Kind::Stairs, Kind::Emperor, Kind::Jokers];
        let flag = |key| number(view, key, Owner::Global) == 1;
        let key = |module| rules.module(module).unwrap().label.key();
        Self {
            view,
            modules: view.modules().map(key).collect(),
            top: (field("size") > 0).then(|| Play {
                kind: kinds[field("shape") as usize],
                size: field("size"),
                power: field("low"),
                suits: suits(fields["suits"]),
                copies: copies(view, fields["cards"], suits(fields["suits"])),
            }),
            is_reversed: flag("in_revolution") != flag("is_turned_back"),
        }
    }

    pub fn is_on(&self, module: &str) -> bool {
        self.modules.contains(&module)
    }

    fn locked_suits(&self, key: &str) -> i32 {
        let entry = self.view.rules().find_entry(key).unwrap();
        suits(self.view.entry(entry, Owner::Global).unwrap().value())
    }

    /// What cards, each a power and a suit, are as they stand.
    fn read(&self, cards: &[(i32, i32)]) -> Option<Play> {
        let powers: BTreeSet<_> = cards.iter().map(|card| card.0).collect();
        let suits = cards.iter().fold(0, |all, card| all | 1 << card.1);
        let (size, power, high) = (cards.len() as i32, *powers.first()?, *powers.last()?);
        let is_within = power >= 3 && high <= 15;
        let may_leave = self.is_on("stairs") && option(self.view, "stairs.beyond") == 1;
        let is_sequence = powers.len() == cards.len() && high - power + 1 == size;
        let kind = match i32::count_ones(suits) {
            _ if power == high && is_within => Kind::Group,
            _ if !is_sequence || !(is_within || may_leave) => return None,
            1 if size >= 3 && self.is_on("stairs") => Kind::Stairs,
            4 if size == 4 && self.is_on("emperor") => Kind::Emperor,
            _ => return None,
        };
        Some(Play {
            kind,
            size,
            power,
            suits,
            copies: [0, 1, 2, 3].map(|suit| cards.iter().filter(|card| card.1 == suit).count()),
        })
    }

    fn declare(&self, cards: &mut Vec<(i32, i32)>, jokers: usize, from: i32) -> BTreeSet<Play> {
        if jokers == 0 {
            return self.read(cards).into_iter().collect();
        }
        let (mut plays, size) = (BTreeSet::new(), (cards.len() + jokers) as i32);
        for index in from..17 * 4 {
            let card = (index / 4, index % 4);
            let is_fifth = (0..4).all(|suit| cards.contains(&(card.0, suit)));
            let fits = |other: &(i32, i32)| {
                let distance = (other.0 - card.0).abs();
                distance == 0 || distance < size && (other.1 == card.1 || size == 4)
            };
            if cards.iter().all(fits) && (is_fifth || !cards.contains(&card)) {
                cards.push(card);
                plays.extend(self.declare(cards, jokers - 1, index));
                cards.pop();
            }
        }
        plays
    }

    fn is_legal(&self, play: Play) -> bool {
        let Some(top) = self.top else { return true };
        let steps = (play.power - top.power) * if self.is_reversed { -1 } else { 1 };
        let is_group =
            |size, power| (play.kind, play.size, play.power) == (Kind::Group, size, power);
        let is_mirrored = self.is_reversed && option(self.view, "sandstorm.mirror") == 1;
        let beats_joker = (top.kind, top.size) == (Kind::Jokers, 1) && play.suits == SPADES;
        if self.is_on("sandstorm") && is_group(3, if is_mirrored { 15 } else { 3 })
            || self.is_on("spade_three") && beats_joker && is_group(1, 3)
        {
            return true;
        }
        let may_overlap = option(self.view, "stairs.overlap") == 1;
        let beats = play.size == top.size
            && match (play.kind, top.kind) {
                (Kind::Jokers, under) => under == Kind::Group,
                (Kind::Stairs, Kind::Stairs) if !may_overlap => steps >= play.size,
                (over, under) => over == under && steps >= 1,
            };
        let on_group = top.kind == Kind::Group && play.kind == Kind::Group;
        let fuses = on_group && steps == 0 && play.size + top.size == 4;
        let steps_down = on_group && steps == -1 && play.size + top.size == 2;
        let is_allowed = beats
            || self.is_on("fusion_revolution") && fuses
            || self.is_on("down_number") && steps_down && play.suits == top.suits;
        let (exact, shared) = (
            self.locked_suits("suit_lock.suits"),
            self.locked_suits("partial_lock.suits"),
        );
        let lacks_copies = (0..4).any(|suit| play.copies[suit] < top.copies[suit]);
        let is_locked_out = exact != 0 && play.suits != exact
            || exact != 0 && on_group && play.suits == top.suits && lacks_copies
            || play.suits & shared != shared
            || number(self.view, "number_lock.is_locked", Owner::Global) == 1 && steps != 1;
        is_allowed && (play.kind == Kind::Jokers || !is_locked_out)
    }

    /// The legal readings of exactly these cards.
    pub fn readings(&self, cards: &[PlayingCard]) -> BTreeSet<Play> {
        let power = |rank: u8| i32::from(if rank < 3 { rank + 13 } else { rank });
        let natural = |card: &PlayingCard| Some((power(card.rank()?), card.suit()? as i32));
        let mut naturals: Vec<_> = cards.iter().filter_map(natural).collect();
        let mut plays = match naturals.first() {
            None => BTreeSet::from([Play {
                kind: Kind::Jokers,
                size: cards.len() as i32,
                power: 0,
                suits: 0,
                copies: [0; 4],
            }]),
            Some(&(power, suit))
                if cards.len() == 4
                    || naturals.iter().all(|card| card.0 == power)
                    || naturals.iter().all(|card| card.1 == suit) =>
            {
                let jokers = cards.len() - naturals.len();
                self.declare(&mut naturals, jokers, 2 * 4)
            }
            _ => BTreeSet::new(),
        };
        plays.retain(|&play| self.is_legal(play));
        plays
    }
}
