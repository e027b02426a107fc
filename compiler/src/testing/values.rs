//! Values in one form, whether a test's code gave them or the game did, to compare and to show.

use fuda_core::pack::NONE;
use fuda_core::{Card, Face, Handle, Language, MessageId, Place, RuleId, Rules, Text, Value};

use crate::ir::{Type, Widths};
use fuda_analysis::tree::CARRIER;

#[derive(Clone, Debug)]
pub enum Datum {
    None,
    /// A word, and how it is written.
    Word(i32, String),
    Card(Handle, Option<Face>),
    Face(Face),
    Place(Place),
    /// Cards, whose order does not matter.
    Set(Vec<Datum>),
    Items(Vec<Datum>),
    Text(MessageId, Vec<Datum>),
}

fn word(word: impl Into<i32> + ToString + Copy) -> Datum {
    Datum::Word(word.into(), word.to_string())
}

fn bits(set: i32, name: impl Fn(usize) -> String) -> Datum {
    let members: Vec<_> = (0..32)
        .filter(|bit| set >> bit & 1 != 0)
        .map(name)
        .collect();
    Datum::Word(set, format!("[{}]", members.join(", ")))
}

impl Datum {
    pub fn card(card: Card) -> Self {
        Self::Card(card.handle, card.face)
    }

    pub fn seats(seats: u16) -> Self {
        bits(seats.into(), |seat| seat.to_string())
    }

    pub fn text(text: Text) -> Self {
        match text.arguments().next() {
            Some(Value::Text(carried)) if text.key() == CARRIER => Self::text(carried),
            _ => Self::Text(text.id(), text.arguments().map(Self::value).collect()),
        }
    }

    fn value(value: Value) -> Self {
        match value {
            Value::Bool(truth) => word(truth),
            Value::Seats(seats) => Self::seats(seats),
            Value::Enum(number, label) => Self::Word(number, label.key().to_owned()),
            Value::Rule(rule) => word(rule.0),
            Value::Card(card) => Self::card(card),
            Value::Cards(cards) => Self::Set(cards.map(Self::card).collect()),
            Value::Face(face) => Self::Face(face),
            Value::Place(place) => Self::Place(place),
            Value::Record(items) | Value::List(items) | Value::Map(items) => {
                Self::Items(items.map(Self::value).collect())
            }
            Value::Text(text) => Self::text(text),
            _ => value.as_number().map_or(Self::None, word),
        }
    }

    /// The same, with the face of each card as it is among `cards`.
    pub fn revealed(self, cards: &[Card]) -> Self {
        let all = |data: Vec<Self>| {
            data.into_iter()
                .map(|datum| datum.revealed(cards))
                .collect()
        };
        match self {
            Self::Card(handle, None) => cards
                .iter()
                .find(|card| card.handle == handle)
                .map_or(self, |card| Self::card(*card)),
            Self::Set(items) => Self::Set(all(items)),
            Self::Items(items) => Self::Items(all(items)),
            Self::Text(message, arguments) => Self::Text(message, all(arguments)),
            _ => self,
        }
    }

    pub fn as_word(&self) -> i32 {
        if let Self::Word(word, _) = self {
            *word
        } else {
            NONE
        }
    }

    /// Its items, or else itself.
    pub fn items(&self) -> &[Self] {
        match self {
            Self::Set(items) | Self::Items(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    /// Whether `actual` is this, or a card with this face.
    pub fn matches(&self, actual: &Self) -> bool {
        let all_match = |wanted: &[Self], actual: &[Self]| {
            wanted.len() == actual.len() && wanted.iter().zip(actual).all(|(a, b)| a.matches(b))
        };
        match (self, actual) {
            (Self::None, Self::None) => true,
            (Self::Word(a, _), Self::Word(b, _)) => a == b,
            (Self::Card(a, _), Self::Card(b, _)) => a == b,
            (Self::Face(a), Self::Face(b) | Self::Card(_, Some(b))) => a == b,
            (Self::Place(a), Self::Place(b)) => a == b,
            // A test's code gives a set of an enum's members as a word, and the game as a list.
            (Self::Word(set, _), Self::Items(members)) => {
                let bit = |member: &Self| 1_i32.checked_shl(member.as_word() as u32).unwrap_or(0);
                *set == members.iter().fold(0, |bits, member| bits | bit(member))
            }
            (_, Self::Set(cards)) => {
                let mut rest: Vec<_> = cards.iter().collect();
                let mut take = |wanted: &Self| {
                    rest.iter()
                        .position(|card| wanted.matches(card))
                        .map(|at| rest.swap_remove(at))
                };
                self.items().len() == cards.len()
                    && self.items().iter().all(|wanted| take(wanted).is_some())
            }
            (Self::Items(a), Self::Items(b)) => all_match(a, b),
            (Self::Text(a, wanted), Self::Text(b, actual)) => a == b && all_match(wanted, actual),
            _ => false,
        }
    }

    pub fn show(&self, rules: &Rules) -> String {
        match self {
            Self::None | Self::Card(_, None) => "none".to_owned(),
            Self::Word(_, text) => text.clone(),
            Self::Face(face) | Self::Card(_, Some(face)) => rules
                .face(*face)
                .map_or_else(String::new, |face| face.name(Language(0)).to_string()),
            Self::Place(place) => {
                let zone = rules.zone(place.zone).map_or("", |zone| zone.label.key());
                place
                    .seat
                    .map_or(zone.to_owned(), |seat| format!("{zone}[{seat}]"))
            }
            Self::Set(items) | Self::Items(items) => format!("[{}]", show_all(items, rules)),
            Self::Text(message, arguments) => {
                let key = rules
                    .message(*message)
                    .map_or("", |message| message.label.key());
                if arguments.is_empty() {
                    key.to_owned()
                } else {
                    format!("{key}({})", show_all(arguments, rules))
                }
            }
        }
    }
}

pub fn show_all(data: &[Datum], rules: &Rules) -> String {
    const MOST: usize = 40;
    let shown: Vec<_> = data
        .iter()
        .take(MOST)
        .map(|datum| datum.show(rules))
        .collect();
    shown.join(", ") + if data.len() > MOST { ", …" } else { "" }
}

/// Reads the words that a test's code gives.
pub struct Decoder<'d> {
    pub built: &'d crate::Built<'d>,
    pub rules: &'d Rules<'d>,
    /// Every card with its word, in zone order.
    pub cards: Vec<(i32, Card)>,
}

impl Decoder<'_> {
    pub fn decode(&self, ty: &Type, words: &[i32]) -> Datum {
        let (first, widths) = (
            words.first().copied().unwrap_or(NONE),
            self.built.plan.widths,
        );
        let parts = |ty: &Type, words: &[i32], count: usize| {
            self.sequence((0..count).map(|index| ty.part(index)), words, widths)
        };
        match ty {
            Type::Optional(_) | Type::None | Type::Nothing | Type::Never if first == NONE => {
                Datum::None
            }
            Type::Optional(inner) => self.decode(inner, &words[usize::from(!inner.is_scalar())..]),
            Type::Bool => word(first != 0),
            Type::Enum(declared) => Datum::Word(
                first,
                declared
                    .members
                    .get(first as usize)
                    .cloned()
                    .unwrap_or_default(),
            ),
            Type::Set(item) => bits(first, |bit| {
                self.decode(item, &[bit as i32]).show(self.rules)
            }),
            Type::Callable(_) => Datum::Word(
                first,
                self.rules
                    .function(RuleId(first as u16))
                    .map_or("", |function| function.label.key())
                    .to_owned(),
            ),
            Type::Face => Datum::Face(Face(first as u16)),
            Type::Card => self
                .cards
                .iter()
                .find(|(word, _)| *word == first)
                .map_or(Datum::None, |(_, card)| Datum::card(*card)),
            Type::Cards => {
                let held = self
                    .cards
                    .iter()
                    .filter(|(word, _)| words[*word as usize / 32] >> (word % 32) & 1 != 0);
                Datum::Set(held.map(|(_, card)| Datum::card(*card)).collect())
            }
            Type::Zone | Type::Zones => {
                let zones = &self.built.program.zones;
                let index = zones
                    .iter()
                    .rposition(|zone| zone.first_place as i32 <= first)
                    .unwrap_or(0);
                let seat = zones
                    .get(index)
                    .filter(|zone| zone.per_seat)
                    .map(|zone| (first as usize - zone.first_place) as u8);
                Datum::Place(Place {
                    zone: fuda_core::ZoneId(index as u8),
                    seat,
                })
            }
            Type::Text => {
                let message = self
                    .built
                    .plan
                    .messages
                    .order
                    .get(first as usize)
                    .map(|&id| &self.built.program.messages[id]);
                let types = message
                    .iter()
                    .flat_map(|message| &message.parameters)
                    .map(|(_, ty)| ty.clone());
                Datum::Text(
                    MessageId(first as u16),
                    self.sequence(types, &words[1..], widths),
                )
            }
            Type::List(_, capacity) | Type::Map(_, capacity) => Datum::Items(parts(
                &ty.part(1),
                &words[1..],
                (first as usize).min((*capacity).into()),
            )),
            Type::Record(_) | Type::Array(..) | Type::Range(_) => {
                Datum::Items(parts(ty, words, ty.parts()))
            }
            _ => word(first),
        }
    }

    fn sequence(
        &self,
        types: impl Iterator<Item = Type>,
        mut words: &[i32],
        widths: Widths,
    ) -> Vec<Datum> {
        let data = types.map_while(|ty| Some(self.decode(&ty, words.split_off(..widths.of(&ty))?)));
        data.collect()
    }
}
