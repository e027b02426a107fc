//! Zones and kinds of card.

use super::Name;
use crate::AttributeId;
use crate::util::setters::setters;

/// A hint for how to draw a zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Layout {
    /// A stack of which only the size matters.
    Deck,
    /// A fan.
    Hand,
    /// Side by side.
    Row,
    /// Rows and columns.
    Grid,
    /// A stack whose top card shows.
    Pile,
}

/// An ordered place for cards.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ZoneDef<'a> {
    /// Its key and text.
    pub name: Name<'a>,
    /// How to draw it.
    pub layout: Layout,
    /// Whether each seat has its own.
    pub per_seat: bool,
    /// Whether cards arrive face up, where every seat sees them.
    pub face_up: bool,
    /// Whether the seat that has it sees its face-down cards.
    pub owner_sees: bool,
    /// Whether a setup may fill it from a deck list.
    pub takes_list: bool,
    /// The most cards that it holds; 0 for as many as the game has.
    pub capacity: u16,
    /// Whoever sees all its cards is shown them in the order of this attribute. The true order
    /// stays as it is, so that a position tells the others nothing.
    pub sorted_by: Option<AttributeId>,
}

impl<'a> ZoneDef<'a> {
    /// A shared zone whose cards arrive face down.
    pub const fn new(key: &'a str, layout: Layout) -> Self {
        Self {
            name: Name::new(key),
            layout,
            per_seat: false,
            face_up: false,
            owner_sees: false,
            takes_list: false,
            capacity: 0,
            sorted_by: None,
        }
    }

    setters! {
        /// Sets its text in each language.
        text(text: &'a [&'a str]) => name.text = text;
        /// Gives each seat its own.
        per_seat() => per_seat = true;
        /// Makes cards arrive face up.
        face_up() => face_up = true;
        /// Lets the seat that has it see its face-down cards.
        owner_sees() => owner_sees = true;
        /// Lets a setup fill it from a deck list.
        takes_list() => takes_list = true;
        /// Sets the most cards that it holds.
        capacity(cards: u16) => capacity = cards;
    }
}

/// How many faces a [`KindDef`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Family {
    /// One, with the definition's own key and text.
    Single,
    /// 53: the playing cards in the order of their numbers (suit = n mod 4 as ♠♥♦♣,
    /// rank = n div 4 + 1), then the joker. Their keys are `As`, `Th`, … and `Jk`.
    Playing,
    /// `count` faces that show the numbers from `first` up. Their keys are `key:number`.
    Numbered {
        /// The lowest number.
        first: i16,
        /// How many there are.
        count: u16,
    },
}

/// A kind of card, or a family of them.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct KindDef<'a> {
    /// Its key, its name and its rules text.
    pub name: Name<'a>,
    /// How many faces it stands for.
    pub family: Family,
    /// A colour to draw it in, as `0xRRGGBB`.
    pub color: Option<u32>,
}

impl<'a> KindDef<'a> {
    /// The 52 playing cards and the joker.
    pub const PLAYING_CARDS: Self = Self::new("playing").family(Family::Playing);

    /// One kind of card.
    pub const fn new(key: &'a str) -> Self {
        Self {
            name: Name::new(key),
            family: Family::Single,
            color: None,
        }
    }

    setters! {
        /// Sets its name in each language.
        text(text: &'a [&'a str]) => name.text = text;
        /// Makes it a family.
        family(family: Family) => family = family;
    }
}
