//! Typed values and messages.

mod trail;

use core::ffi::c_char;

use fuda_core::{Refusal, Value};

pub(crate) use trail::Root;
use trail::Trail;

use crate::FudaStatus::{self, *};
use crate::catalog::language_of;
use crate::pointer::{checked, list, narrow, out, pack_string, text_out};
use crate::status::{Checked, call};
use crate::view::{OpenView, numbers_of, watch};
use crate::{FUDA_NONE, FudaCard, FudaView};

/// The type of a value, which says what its fields hold.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FudaValueKind {
    /// Nothing, a card that has been destroyed, or in an entry, one that the view has lost track of.
    None = 0,
    /// `number`.
    Int = 1,
    /// `number` is 0 or 1.
    Bool = 2,
    /// `number` is a seat.
    Seat = 3,
    /// `number` has a bit for each seat of a set.
    Seats = 4,
    /// `card`.
    Card = 5,
    /// `count` cards: see `fuda_value_cards`.
    Cards = 6,
    /// `number` is a face.
    Face = 7,
    /// `number` is a zone, and `seat` is whose it is.
    Place = 8,
    /// `number` is a rule card or function, with its `key`.
    Rule = 9,
    /// `number` is the position of one of an enum's values, with its `key`.
    Enum = 10,
    /// `count` items, each with its `field`.
    Record = 11,
    /// `count` items.
    List = 12,
    /// `count` items: keys and values in turn.
    Map = 13,
    /// `number` is a message, with its `key`. Its `count` items are its arguments, in the order
    /// in which the game declares them.
    Text = 14,
}

/// An entry, an attribute, a message or a part of one. Its fields are yours to keep, but the
/// `fuda_value_` functions find it stale once its game has changed. One that was read through a
/// table must not be passed to them once the body has returned.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FudaValue {
    /// The view through which it was read.
    pub view: FudaView,
    /// See its kind; else "". The string lies in the pack.
    pub key: *const c_char,
    /// Its name, if it is a record's field; else "". Arguments go by their positions.
    pub field: *const c_char,
    /// Its type.
    pub kind: FudaValueKind,
    /// See its kind.
    pub number: i32,
    /// See its kind.
    pub seat: i32,
    /// How many items it has.
    pub count: i32,
    /// See its kind.
    pub card: FudaCard,
    /// Zero.
    pub reserved: [i32; 4],
    /// How the library finds it again.
    pub opaque: [i32; 64],
}

impl OpenView {
    pub(crate) fn read(&self, root: Root<'_>) -> Checked<FudaValue> {
        let trail = Trail::new(self.revision(), root);
        self.follow(&trail, |value, field| Ok(self.shown(value, field, trail)))
    }

    /// As [`read`](Self::read), for a value that is at hand.
    pub(crate) fn show(&self, value: Value<'_>, root: Root<'_>) -> FudaValue {
        self.shown(value, "", Trail::new(self.revision(), root))
    }

    fn shown(&self, value: Value<'_>, field: &str, trail: Trail) -> FudaValue {
        use FudaValueKind as Kind;
        let rules = self.view().rules();
        let (mut key, mut seat, mut card, mut count) = ("", FUDA_NONE, FudaCard::NONE, 0);
        let mut number = value.as_number().unwrap_or(0);
        match value {
            Value::Card(one) => card = one.into(),
            Value::Cards(cards) => count = cards.len(),
            Value::Face(face) => number = face.0.into(),
            Value::Place(place) => (number, seat) = numbers_of(place),
            Value::Rule(rule) => {
                number = rule.0.into();
                key = rules.function(rule).map_or("", |it| it.label.key());
            }
            Value::Enum(_, label) => key = label.key(),
            Value::Record(items) | Value::List(items) | Value::Map(items) => count = items.len(),
            Value::Text(text) => {
                (number, key, count) = (text.id().0.into(), text.key(), text.arguments().len());
            }
            _ => {}
        }
        FudaValue {
            view: self.origin,
            key: pack_string(rules.bytes(), key),
            field: pack_string(rules.bytes(), field),
            kind: match value {
                Value::Int(_) => Kind::Int,
                Value::Bool(_) => Kind::Bool,
                Value::Seat(_) => Kind::Seat,
                Value::Seats(_) => Kind::Seats,
                Value::Card(_) => Kind::Card,
                Value::Cards(_) => Kind::Cards,
                Value::Face(_) => Kind::Face,
                Value::Place(_) => Kind::Place,
                Value::Rule(_) => Kind::Rule,
                Value::Enum(..) => Kind::Enum,
                Value::Record(_) => Kind::Record,
                Value::List(_) => Kind::List,
                Value::Map(_) => Kind::Map,
                Value::Text(_) => Kind::Text,
                _ => Kind::None,
            },
            number,
            seat,
            count: count as i32,
            card,
            reserved: [0; 4],
            opaque: trail.into(),
        }
    }
}

/// Reads only the fields for which every bit pattern is valid.
unsafe fn reopen(value: *const FudaValue) -> Checked<(OpenView, Trail)> {
    let value = checked(value)?.as_ptr();
    let (open, opaque) = unsafe { (watch(&raw const (*value).view)?, (*value).opaque) };
    let trail = Trail::from(opaque);
    (trail.revision() == open.revision())
        .then_some((open, trail))
        .ok_or(FudaErrorStale)
}

/// Writes a value as people read it: a message with its arguments filled in, a card's name, a
/// number. Seats count from 1 there, and a card that the view does not know is `??`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_value_text(
    value: *const FudaValue,
    language: i32,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> FudaStatus {
    call(|| {
        let ((open, trail), text) =
            unsafe { (reopen(value)?, text_out(buffer, capacity, length)?) };
        let view = open.view();
        let language = language_of(view.rules(), language)?;
        match trail.root()? {
            Root::Refusal(reason) => text.put(&Refusal::from(reason).display(view, language)),
            _ => open.follow(&trail, |value, _| text.put(&view.display(value, language))),
        }
    })
}

/// One of a value's `count` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_value_item(
    value: *const FudaValue,
    index: i32,
    item: *mut FudaValue,
) -> FudaStatus {
    call(|| {
        let ((open, trail), item) = unsafe { (reopen(value)?, out(item)?) };
        let trail = trail.then(narrow(index)?)?;
        open.follow(&trail, |value, field| {
            item.put(open.shown(value, field, trail))
        })
    })
}

/// Lists the cards of a `FUDA_VALUE_CARDS`, in zone order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_value_cards(
    value: *const FudaValue,
    cards: *mut FudaCard,
    capacity: usize,
    count: *mut usize,
) -> FudaStatus {
    call(|| {
        let ((open, trail), list) = unsafe { (reopen(value)?, list(cards, capacity, count)?) };
        open.follow(&trail, |value, _| match value {
            Value::Cards(cards) => list.fill(cards.map(FudaCard::from)),
            _ => Err(FudaErrorOutOfRange),
        })
    })
}
