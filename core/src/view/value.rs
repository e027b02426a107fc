//! Typed values, as a view shows them.

use core::fmt;

use crate::pack::NONE;
use crate::pack::format::{MemberRecord, span, type_kind};
use crate::{Card, Cards, Face, Label, Place, RuleId, Seat, Text, TypeId, View};

/// The value of an entry, an attribute, an option or a message's argument.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Value<'a> {
    /// An optional value that is absent, a card that has been destroyed, or in an entry, a card
    /// that the view has lost track of.
    None,
    /// A number.
    Int(i32),
    /// True or false.
    Bool(bool),
    /// A seat.
    Seat(Seat),
    /// A set of seats, a bit for each.
    Seats(u16),
    /// A card.
    Card(Card),
    /// A set of cards.
    Cards(Cards<'a>),
    /// A face.
    Face(Face),
    /// A place.
    Place(Place),
    /// A rule card or function.
    Rule(RuleId),
    /// One of an enum's values: its position and its name.
    Enum(i32, Label<'a>),
    /// A record's fields, whose names [`Items::names`] gives.
    Record(Items<'a>),
    /// The items of an array or a list, or the members of a set of an enum's values.
    List(Items<'a>),
    /// A map's keys and values, in turn.
    Map(Items<'a>),
    /// A message.
    Text(Text<'a>),
}

impl<'a> Value<'a> {
    /// A number, a Boolean, a seat, a set of seats or an enum, as a number.
    pub fn as_number(self) -> Option<i32> {
        match self {
            Self::Int(number) | Self::Enum(number, _) => Some(number),
            Self::Bool(truth) => Some(truth.into()),
            Self::Seat(seat) => Some(seat.into()),
            Self::Seats(seats) => Some(seats.into()),
            _ => None,
        }
    }

    /// A value of a type that is one word wide and holds no others.
    pub(crate) fn of_word(view: View<'a>, mut ty: u16, word: i32) -> Self {
        let (block, rules) = (view.block, view.block.rules);
        while let Some(optional) = rules
            .declared(ty)
            .filter(|ty| ty.kind() == type_kind::OPTIONAL)
        {
            ty = optional.first();
        }
        let index = word as u32 as usize;
        let set_of = rules
            .declared(ty)
            .filter(|ty| ty.kind() == type_kind::SET)
            .map(|set| set.first());
        let value = match TypeId(ty) {
            _ if word == NONE => None,
            TypeId::INT => Some(Self::Int(word)),
            TypeId::BOOL => Some(Self::Bool(word != 0)),
            TypeId::SEAT => block.seat(word).ok().map(|seat| Self::Seat(seat as Seat)),
            TypeId::SEATS => Some(Self::Seats(word as u16 & block.everyone())),
            TypeId::CARD => block
                .card(word)
                .ok()
                .map(|slot| Self::Card(view.card_in(slot))),
            TypeId::FACE => block.face(word).ok().map(|face| Self::Face(Face(face))),
            TypeId::PLACE => block
                .place(word)
                .ok()
                .map(|place| Self::Place(rules.place(place))),
            TypeId::RULE => {
                (index < rules.tables.functions.len()).then_some(Self::Rule(RuleId(word as u16)))
            }
            _ if set_of.is_some() => {
                set_of.map(|members| Self::List(Items::members(view, members, word)))
            }
            _ => {
                let member = || {
                    rules
                        .tables
                        .member(rules.declared(ty).map_or(0, |ty| usize::from(ty.first())) + index)
                };
                (index < rules.members(ty, type_kind::ENUM).len())
                    .then(|| Self::Enum(word, rules.label(member().name())))
            }
        };
        value.unwrap_or(Self::None)
    }

    /// The value that starts `words`.
    pub(crate) fn read(view: View<'a>, ty: u16, words: &'a [i32]) -> Self {
        let rules = view.block.rules;
        let words = span(words, 0, rules.words(ty));
        let Some((&first, rest)) = words.split_first() else {
            return Self::None;
        };
        let Some(declared) = rules.declared(ty) else {
            let veil = view.block.veil_over(words).first().map(|&veil| veil != 0);
            let is_lost = |slot| !view.may_point_at(slot, veil);
            return match TypeId(ty) {
                TypeId::CARDS => Self::Cards(Cards::new(view, words)),
                TypeId::CARD if view.block.card(first).is_ok_and(is_lost) => Self::None,
                _ => Self::of_word(view, ty, first),
            };
        };
        let (room, types) = (
            usize::from(declared.count()),
            [declared.first(), declared.second()],
        );
        let length = (first.max(0) as usize).min(room);
        let items = |types, left, words| Items {
            view,
            fields: &[],
            types,
            left,
            words,
            members: 0,
        };
        match declared.kind() {
            type_kind::RECORD => Self::Record(Items::arguments(view, ty, words)),
            type_kind::OPTIONAL if first == NONE => Self::None,
            type_kind::OPTIONAL => {
                Self::read(view, types[0], if rest.is_empty() { words } else { rest })
            }
            type_kind::ARRAY => Self::List(items([types[0]; 2], room, words)),
            type_kind::LIST => Self::List(items([types[0]; 2], length, rest)),
            type_kind::MAP => Self::Map(items(types, 2 * length, rest)),
            type_kind::TEXT => u16::try_from(first)
                .ok()
                .and_then(|message| Text::new(view, message, rest))
                .map_or(Self::None, Self::Text),
            _ => Self::of_word(view, ty, first),
        }
    }
}

/// The parts of a value, or a message's arguments.
#[derive(Clone, Copy)]
pub struct Items<'a> {
    view: View<'a>,
    /// The fields that are left, for a record.
    fields: &'a [[u8; MemberRecord::SIZE]],
    /// Otherwise, the types of the next item and the one after.
    types: [u16; 2],
    left: usize,
    words: &'a [i32],
    /// The members that are left, for a set.
    members: u32,
}

impl<'a> Items<'a> {
    /// The members of a set of the enum `ty`.
    fn members(view: View<'a>, ty: u16, set: i32) -> Self {
        Self {
            view,
            fields: &[],
            types: [ty; 2],
            left: set.count_ones() as usize,
            words: &[],
            members: set as u32,
        }
    }

    /// The fields of a record, or else the one value of `ty`, if it has one.
    pub(crate) fn arguments(view: View<'a>, ty: u16, words: &'a [i32]) -> Self {
        let fields = view.block.rules.members(ty, type_kind::RECORD);
        let left = if fields.is_empty() {
            usize::from(view.block.rules.words(ty) > 0)
        } else {
            fields.len()
        };
        Self {
            view,
            fields,
            types: [ty; 2],
            left,
            words,
            members: 0,
        }
    }

    /// The names of a record's fields that are left.
    pub fn names(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let rules = self.view.block.rules;
        self.fields
            .iter()
            .map(|field| rules.label(MemberRecord(field).name()).key())
    }

    /// The type of the next item.
    pub(crate) fn next_type(&self) -> u16 {
        self.fields
            .first()
            .map_or(self.types[0], |field| MemberRecord(field).ty())
    }
}

impl<'a> Iterator for Items<'a> {
    type Item = Value<'a>;

    fn next(&mut self) -> Option<Value<'a>> {
        self.left = self.left.checked_sub(1)?;
        let ty = self.next_type();
        if self.members != 0 {
            let member = self.members.trailing_zeros();
            self.members &= self.members - 1;
            return Some(Value::of_word(self.view, ty, member as i32));
        }
        let value = Value::read(self.view, ty, self.words);
        self.words = self
            .words
            .get(self.view.block.rules.words(ty)..)
            .unwrap_or(&[]);
        self.fields = self.fields.get(1..).unwrap_or(&[]);
        self.types.reverse();
        Some(value)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl ExactSizeIterator for Items<'_> {}

impl fmt::Debug for Items<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_list().entries(*self).finish()
    }
}
