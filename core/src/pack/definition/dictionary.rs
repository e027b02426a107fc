//! Types, and the options and entries that have them.

use super::Name;
use crate::util::setters::setters;
use crate::{RuleId, TypeId};

/// A type that is made of others, and how its values lie in words.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum TypeDef<'a> {
    /// One word: the position of one of these names.
    Enum(&'a [Name<'a>]),
    /// The fields, one after another.
    Record(&'a [(&'a str, TypeId)]),
    /// For a type of one word, that word or [`NONE`](crate::pack::NONE). For a wider one, a word that
    /// is `NONE` or 0, then the value.
    Optional(TypeId),
    /// Exactly this many items.
    Array(TypeId, u16),
    /// A length, then room for this many items.
    List(TypeId, u16),
    /// A length, then room for this many pairs of a key and its value.
    Map(TypeId, TypeId, u16),
    /// A message as a value: its number, then this many words for its arguments.
    Text(u16),
    /// One word: a bit for each member of this enum. A view shows it as a list.
    Set(TypeId),
}

/// A choice made before the game starts.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct OptionDef<'a> {
    /// Its key and text. A module's option has the key `module.option`.
    pub name: Name<'a>,
    /// `INT`, `BOOL` or an enum.
    pub ty: TypeId,
    /// The lowest value.
    pub min: i32,
    /// The highest value.
    pub max: i32,
    /// The value in a setup that does not say.
    pub default: i32,
}

impl<'a> OptionDef<'a> {
    /// A number from `min` to `max`.
    pub const fn new(key: &'a str, min: i32, max: i32, default: i32) -> Self {
        Self {
            name: Name::new(key),
            ty: TypeId::INT,
            min,
            max,
            default,
        }
    }

    setters! {
        /// Sets its text in each language.
        text(text: &'a [&'a str]) => name.text = text;
    }
}

/// How many values an entry has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Scope {
    /// One.
    Global,
    /// One for each seat.
    Seat,
    /// One for each card.
    Card,
}

/// Who may read an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Visibility {
    /// Every seat.
    Public,
    /// The seat that it belongs to; for a card's entry, the seats that can see the card.
    Private,
    /// No seat.
    Secret,
}

/// An entry of the dictionary.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct EntryDef<'a> {
    /// Its key and text. Interfaces show the entries that have text. An attribute of a rule
    /// card is a global entry with the key `rule.attribute`.
    pub name: Name<'a>,
    /// Its type.
    pub ty: TypeId,
    /// How many values it has.
    pub scope: Scope,
    /// Who may read it.
    pub visibility: Visibility,
    /// Its first words at the start; the rest are zero.
    pub initial: &'a [i32],
    /// If set, nothing is stored: this pure function of the seat or card gives the value.
    pub computed: Option<RuleId>,
}

impl<'a> EntryDef<'a> {
    /// A public global entry that starts as zero.
    pub const fn new(key: &'a str, ty: TypeId) -> Self {
        Self {
            name: Name::new(key),
            ty,
            scope: Scope::Global,
            visibility: Visibility::Public,
            initial: &[],
            computed: None,
        }
    }

    setters! {
        /// Sets its text in each language.
        text(text: &'a [&'a str]) => name.text = text;
        /// Gives each seat its own value.
        per_seat() => scope = Scope::Seat;
        /// Gives each card its own value.
        per_card() => scope = Scope::Card;
        /// Sets who may read it.
        visibility(visibility: Visibility) => visibility = visibility;
        /// Sets its words at the start.
        initial(words: &'a [i32]) => initial = words;
    }
}
