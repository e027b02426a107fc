//! Values and messages, each with its words.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use fuda_core::Seat;

use super::{Card, Place, Plain, is_default};

wire! {
    /// A value with its type, and as people read it.
    #[non_exhaustive]
    pub struct Value {
        /// What it is.
        #[serde(flatten)]
        pub data: Data,
        /// It in the stream's language.
        pub text: String,
    }

    /// A value of one of the rule language's types.
    #[serde(tag = "kind", content = "value", rename_all = "snake_case")]
    #[non_exhaustive]
    pub enum Data {
        /// No value, or a card that the seat has lost track of.
        None,
        /// A number.
        Int(i32),
        /// True or false.
        Bool(bool),
        /// A seat.
        Seat(Seat),
        /// A set of seats.
        Seats(Vec<Seat>),
        /// A card.
        Card(Box<Card>),
        /// A set of cards.
        Cards(Vec<Card>),
        /// A face's key.
        Face(String),
        /// A place.
        Place(Place),
        /// The key of a rule card or a function.
        Rule(String),
        /// One of an enum's values.
        Enum {
            /// Its position.
            index: i32,
            /// Its name in the source.
            key: String,
        },
        /// A record.
        Record(Vec<Field>),
        /// The items of an array or a list, or the members of a set.
        List(Vec<Value>),
        /// A map's keys and values.
        Map(Vec<[Value; 2]>),
        /// A message.
        Text(Box<Text>),
    }

    /// One of a record's fields.
    pub struct Field {
        /// Its name in the source.
        pub key: String,
        /// Its value.
        pub value: Value,
    }

    /// The value of an entry, an attribute or an option. The catalog has the words for its key.
    #[non_exhaustive]
    pub struct Fact {
        /// Which it is.
        pub key: String,
        /// Whose it is, if each seat has one.
        #[serde(default, skip_serializing_if = "is_default")]
        pub seat: Option<Seat>,
        /// Whether a table should show it.
        #[serde(default, skip_serializing_if = "is_default")]
        pub shown: bool,
        /// Its value.
        #[serde(flatten)]
        pub value: Value,
    }

    /// Something that the game says, asks or offers.
    #[non_exhaustive]
    pub struct Text {
        /// Which message it is.
        pub key: String,
        /// The whole of it, in the stream's language.
        pub text: String,
        /// Its arguments.
        pub arguments: Vec<Plain>,
        /// The same with their types and words.
        #[serde(default, skip_serializing_if = "is_default")]
        pub values: Vec<Value>,
        /// Its pieces in order, for a client that draws cards and seats in its own way. They are left
        /// out if it is only words.
        #[serde(default, skip_serializing_if = "is_default")]
        pub parts: Vec<Part>,
    }

    /// A piece of a message.
    #[serde(untagged)]
    pub enum Part {
        /// Words, to show as they are.
        Words(String),
        /// The one of its `values` at this position.
        Value(usize),
    }
}

impl Value {
    /// It with no type and no words.
    pub fn plain(&self) -> Plain {
        match &self.data {
            Data::None => Plain::Null,
            Data::Int(number) => (*number).into(),
            Data::Bool(truth) => (*truth).into(),
            Data::Seat(seat) => (*seat).into(),
            Data::Seats(seats) => seats.as_slice().into(),
            Data::Card(card) => card.handle.into(),
            Data::Cards(cards) => cards.iter().map(|card| card.handle).collect(),
            Data::Face(key) | Data::Rule(key) | Data::Enum { key, .. } => key.as_str().into(),
            Data::Place(Place { zone, seat }) => serde_json::json!({ "zone": zone, "seat": seat }),
            Data::Record(fields) => {
                let field = |it: &Field| (it.key.clone(), it.value.plain());
                Plain::Object(crate::map_of(fields.iter().map(field)))
            }
            Data::List(items) => items.iter().map(Self::plain).collect(),
            Data::Map(pairs) => {
                let pair = |pair: &[Self; 2]| Plain::from_iter(pair.iter().map(Self::plain));
                pairs.iter().map(pair).collect()
            }
            Data::Text(it) => {
                serde_json::json!({ "key": it.key, "text": it.text, "arguments": it.arguments })
            }
        }
    }
}
