//! The types of the language, and their sizes in words, in which the manual gives its limits.

use std::collections::HashMap;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use fuda_syntax::ast::Calling;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// No value.
    Nothing,
    /// Only as a hint: some type is wanted, but an error or a type parameter hides which.
    Unknown,
    /// What never gives a value, such as `return`. It fits anywhere.
    Never,
    /// The type of `none`, until it is known what there is none of.
    None,
    Int,
    Bool,
    Seat,
    Card,
    Cards,
    Face,
    Zone,
    /// A zone per seat, as the number of its first place.
    Zones,
    Text,
    Enum(Rc<Enum>),
    /// A bit for each seat, member or small number.
    Set(Rc<Type>),
    /// The lowest value, then the highest.
    Range(Rc<Type>),
    Record(Rc<RecordType>),
    /// A scalar's own word; or else a flag, then the value, whose first word could pass for none.
    Optional(Rc<Type>),
    /// The items, how many, and what they are indexed by.
    Array(Rc<Type>, u16, Rc<Type>),
    /// A count, then an array.
    List(Rc<Type>, u16),
    /// Laid out as a list of these pairs.
    Map(Rc<RecordType>, u16),
    Callable(Rc<Signature>),
    /// Any one of these, in the same words: the arguments of a chosen offer, if it is the answer to
    /// this ask.
    Overlay(Rc<[Type]>, Option<usize>),
}

#[derive(Debug)]
pub struct Enum {
    /// No two of a game's have the same.
    pub name: String,
    pub members: Vec<String>,
    positions: HashMap<String, usize>,
}

impl Enum {
    pub fn new(name: String, members: Vec<String>) -> Self {
        let positions = members.iter().cloned().zip(0..).collect();
        Self {
            name,
            members,
            positions,
        }
    }

    /// Whether its values are the engine's names for the chain's rows, and not its members.
    pub fn names_rows(&self) -> bool {
        self.members
            .first()
            .is_some_and(|only| only.starts_with('_'))
    }

    pub fn position(&self, member: &str) -> Option<usize> {
        self.positions.get(member).copied()
    }
}

impl PartialEq for Enum {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Enum {}

impl Hash for Enum {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct RecordType {
    pub name: String,
    pub fields: Vec<(String, Type)>,
}

/// By its name if it has one: through function types, its fields may lead a long way.
impl Hash for RecordType {
    fn hash<H: Hasher>(&self, state: &mut H) {
        if self.name.is_empty() {
            self.fields.hash(state);
        } else {
            self.name.hash(state);
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Signature {
    pub calling: Calling,
    pub parameters: Vec<Type>,
    pub result: Type,
}

/// The widths that depend on the game.
#[derive(Clone, Copy, Debug)]
pub struct Widths {
    pub cards: usize,
    pub text: usize,
}

impl Widths {
    pub const LEAST: Self = Self { cards: 2, text: 2 };

    pub fn of(self, ty: &Type) -> usize {
        match ty {
            Type::Nothing | Type::Never => 0,
            Type::Cards => self.cards,
            Type::Text => self.text,
            Type::Range(_) => 2,
            Type::Record(record) => self.sum(record.fields.iter().map(|(_, ty)| ty)),
            Type::Optional(inner) if !inner.is_scalar() => self.of(inner).saturating_add(1),
            Type::Array(item, count, _) => self.of(item).saturating_mul(usize::from(*count)),
            Type::List(..) | Type::Map(..) => self.of(&ty.part(1)).saturating_add(1),
            Type::Overlay(types, _) => types.iter().map(|ty| self.of(ty)).max().unwrap_or(0),
            _ => 1,
        }
    }

    pub fn sum<'t>(self, types: impl IntoIterator<Item = &'t Type>) -> usize {
        types
            .into_iter()
            .fold(0, |sum, ty| sum.saturating_add(self.of(ty)))
    }
}

impl Type {
    pub fn seats() -> Self {
        Self::Set(Rc::new(Self::Seat))
    }

    pub fn range(self) -> Self {
        Self::Range(Rc::new(self))
    }

    pub fn optional(self) -> Self {
        match self {
            Self::Optional(_) | Self::None | Self::Nothing | Self::Unknown => self,
            Self::Never => Self::None,
            _ => Self::Optional(Rc::new(self)),
        }
    }

    pub fn array(self, count: u16) -> Self {
        Self::Array(Rc::new(self), count, Rc::new(Self::Int))
    }

    pub fn record(name: &str, fields: impl IntoIterator<Item = (String, Self)>) -> Self {
        Self::Record(Rc::new(RecordType {
            name: name.to_owned(),
            fields: fields.into_iter().collect(),
        }))
    }

    /// A record whose fields need no names.
    pub fn tuple(types: impl IntoIterator<Item = Self>) -> Self {
        Self::record("", types.into_iter().map(|ty| (String::new(), ty)))
    }

    pub fn is_word(&self) -> bool {
        Widths::LEAST.of(self) == 1
    }

    /// Whether it is one word with no parts.
    pub fn is_scalar(&self) -> bool {
        match self {
            Self::Record(_)
            | Self::Array(..)
            | Self::List(..)
            | Self::Map(..)
            | Self::Overlay(..) => false,
            Self::Optional(inner) => inner.is_scalar(),
            _ => self.is_word(),
        }
    }

    pub fn is_ordered(&self) -> bool {
        matches!(self, Self::Int | Self::Seat | Self::Enum(_))
    }

    /// The type without its `?`.
    pub fn required(&self) -> &Self {
        match self {
            Self::Optional(inner) => inner,
            _ => self,
        }
    }

    /// The type of a record's field, a range's end, or a list's count (0) or items (1).
    pub fn part(&self, index: usize) -> Self {
        match self {
            Self::Record(record) => record.fields[index].1.clone(),
            Self::Overlay(types, _) => types[index].clone(),
            Self::Range(item) | Self::Array(item, ..) => (**item).clone(),
            Self::List(item, count) if index == 1 => (**item).clone().array(*count),
            Self::Map(pair, count) if index == 1 => Self::Record(pair.clone()).array(*count),
            Self::Optional(inner) if index == 1 => (**inner).clone(),
            _ => Self::Int,
        }
    }

    /// How many parts a value has.
    pub fn parts(&self) -> usize {
        match self {
            Self::Record(record) => record.fields.len(),
            Self::Array(_, count, _) => usize::from(*count),
            Self::Range(_) | Self::List(..) | Self::Map(..) => 2,
            Self::Optional(inner) if !inner.is_scalar() => 2,
            _ => 0,
        }
    }

    /// What a `for` over it gives.
    pub fn item(&self) -> Option<Self> {
        match self {
            Self::Cards | Self::Zone | Self::Zones => Some(Self::Card),
            Self::Set(item) | Self::Range(item) | Self::Array(item, ..) | Self::List(item, _) => {
                Some((**item).clone())
            }
            Self::Map(pair, _) => Some(Self::Record(pair.clone())),
            Self::Unknown => Some(Self::Unknown),
            _ => None,
        }
    }

    pub fn depth(&self) -> usize {
        1 + match self {
            Self::Record(record) | Self::Map(record, _) => record
                .fields
                .iter()
                .map(|(_, ty)| ty.depth())
                .max()
                .unwrap_or(0),
            Self::Optional(item) | Self::Array(item, ..) | Self::List(item, _) => item.depth(),
            _ => 0,
        }
    }

    /// How many names and signs it takes to write.
    pub fn written_size(&self) -> usize {
        1 + match self {
            Self::Callable(signature) => signature
                .parameters
                .iter()
                .chain([&signature.result])
                .map(Self::written_size)
                .sum(),
            Self::Map(pair, _) => pair.fields.iter().map(|(_, ty)| ty.written_size()).sum(),
            Self::Optional(item) | Self::Array(item, ..) | Self::List(item, _) => {
                item.written_size()
            }
            _ => 0,
        }
    }

    /// Whether it, or any part of it, passes `test`.
    pub fn holds(&self, test: fn(&Self) -> bool) -> bool {
        test(self)
            || match self {
                Self::Record(record) | Self::Map(record, _) => {
                    record.fields.iter().any(|(_, ty)| ty.holds(test))
                }
                Self::Optional(item) | Self::Array(item, ..) | Self::List(item, _) => {
                    item.holds(test)
                }
                _ => false,
            }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nothing | Self::Never | Self::Overlay(..) => f.write_str("nothing"),
            Self::None => f.write_str("none"),
            Self::Enum(declared) => f.write_str(&declared.name),
            Self::Record(declared) => f.write_str(&declared.name),
            Self::Set(item) if **item == Self::Seat => f.write_str("Seats"),
            Self::Set(item) => write!(f, "Set<{item}>"),
            Self::Range(item) => write!(f, "Range<{item}>"),
            Self::Optional(inner) if matches!(**inner, Self::Callable(_)) => {
                write!(f, "({inner})?")
            }
            Self::Optional(inner) => write!(f, "{inner}?"),
            Self::Array(_, 0, _) => f.write_str("[]"),
            Self::Array(item, count, index) if **index == Self::Int => {
                write!(f, "[{item}; {count}]")
            }
            Self::Array(item, _, index) => write!(f, "[{item}; {index}]"),
            Self::List(item, count) => write!(f, "List<{item}, {count}>"),
            Self::Map(pair, count) => write!(
                f,
                "Map<{}, {}, {count}>",
                pair.fields[0].1, pair.fields[1].1
            ),
            Self::Callable(signature) => {
                let word = match signature.calling {
                    Calling::Rule => "rule",
                    Calling::Pure => "fn",
                    Calling::Action => "action",
                };
                let parameters: Vec<_> = signature.parameters.iter().map(Self::to_string).collect();
                write!(f, "{word}({})", parameters.join(", "))?;
                match &signature.result {
                    Self::Nothing => Ok(()),
                    result => write!(f, " -> {result}"),
                }
            }
            plain => write!(f, "{plain:?}"),
        }
    }
}
