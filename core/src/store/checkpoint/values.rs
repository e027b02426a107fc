//! Fitting a checkpoint's values to the types that their entries have now.

use super::node::{Node, Nodes, tag};
use crate::pack::NONE;
use crate::pack::format::{MemberRecord, TypeRecord, span_mut, type_kind};
use crate::state::sets::put;
use crate::util::strings::cut;
use crate::{Face, Place, Rules, Seat, TypeId};

/// For each of a checkpoint's cards, its slot, unless it was lost.
pub type Slots = [Option<u16>];

/// The key of a place's zone, and its seat.
pub fn place_key(place: Node<'_>) -> Option<(&str, Option<Seat>)> {
    let mut parts = place.children();
    let zone = parts.next()?.key()?;
    Some((
        zone,
        parts.next().and_then(Node::number).map(|seat| seat as Seat),
    ))
}

/// A face's key, without the zeros that tell it from its namesakes.
pub fn face_key(stored: &str) -> &str {
    cut(stored, 0).map_or(stored, |(key, _)| key)
}

pub fn find_face(rules: &Rules<'_>, stored: &str) -> Option<Face> {
    let key = face_key(stored);
    let first = rules.find_face(key)?;
    match stored.len() - key.len() {
        0 => Some(first),
        earlier => rules.namesakes(first).nth(earlier),
    }
}

pub struct Reader<'a> {
    rules: &'a Rules<'a>,
    seats: usize,
    slots: &'a Slots,
    /// Whether nothing has been left out so far.
    pub is_whole: bool,
    /// How many values could not be read, each leaving its default behind.
    failures: usize,
}

impl<'a> Reader<'a> {
    pub fn new(rules: &'a Rules<'a>, seats: usize, slots: &'a Slots) -> Self {
        Self {
            rules,
            seats,
            slots,
            is_whole: true,
            failures: 0,
        }
    }

    pub fn place(&self, node: Node<'_>) -> Option<usize> {
        let (zone, seat) = place_key(node)?;
        let zone = self.rules.find_zone(zone)?;
        let number = self.rules.place_number(Place { zone, seat });
        number.filter(|_| seat.is_none_or(|seat| usize::from(seat) < self.seats))
    }

    fn slot(&self, card: Node<'_>) -> Option<u16> {
        *self.slots.get(card.number()? as usize)?
    }

    /// As [`read`](Self::read), and notes a failure.
    pub fn keep(&mut self, ty: u16, node: Node<'_>, words: &mut [i32]) {
        let fits = self.read(ty, node, words).is_some();
        self.is_whole &= fits;
        self.failures += usize::from(!fits);
    }

    /// Puts a value in place of the default in `words`, unless it cannot be a `ty`.
    pub fn read(&mut self, ty: u16, node: Node<'_>, words: &mut [i32]) -> Option<()> {
        let declared = self.rules.declared(ty);
        match (declared, declared.map(TypeRecord::kind), node.tag) {
            (Some(optional), Some(type_kind::OPTIONAL), _) => {
                return self.optional(optional.first(), node, words);
            }
            // An entry that names no card yet, say, has nothing to keep.
            (_, _, tag::NONE) => {}
            (_, Some(type_kind::RECORD), tag::RECORD) => self.fields(ty, node.children(), words),
            (Some(array), Some(type_kind::ARRAY), tag::LIST) => {
                let width = self.rules.words(array.first());
                for (index, item) in node
                    .children()
                    .enumerate()
                    .take(usize::from(array.count()) + 1)
                {
                    self.keep(array.first(), item, span_mut(words, index * width, width));
                }
            }
            (Some(list), Some(type_kind::LIST), tag::LIST) => {
                self.items(&[list.first()], node.children(), words)?;
            }
            (Some(map), Some(type_kind::MAP), tag::MAP) => {
                self.items(&[map.first(), map.second()], node.children(), words)?;
            }
            (Some(set), Some(type_kind::SET), tag::LIST) => {
                let members = words.first_mut()?;
                *members = 0;
                for member in node.children() {
                    let position = self.word(set.first(), member);
                    let bit = position.and_then(|position| 1_i32.checked_shl(position as u32));
                    self.is_whole &= bit.is_some();
                    *members |= bit.unwrap_or(0);
                }
            }
            (_, Some(type_kind::TEXT), tag::TEXT) => self.text(node.children(), words)?,
            (None, _, tag::CARDS) if ty == TypeId::CARDS.0 => {
                words.fill(0);
                for slot in node.children().filter_map(|card| self.slot(card)) {
                    put(words, 0, slot.into(), true);
                }
            }
            _ => *words.first_mut()? = self.word(ty, node)?,
        }
        Some(())
    }

    pub fn word(&self, ty: u16, node: Node<'_>) -> Option<i32> {
        let rules = self.rules;
        match (TypeId(ty), node.tag) {
            (TypeId::INT, tag::INT) => node.number(),
            (TypeId::BOOL, tag::BOOL) => Some((node.number()? != 0).into()),
            (TypeId::SEAT, tag::SEAT) => node.number().filter(|&seat| (seat as usize) < self.seats),
            (TypeId::SEATS, tag::SEATS) => Some(node.number()? & ((1 << self.seats) - 1)),
            (TypeId::CARD, tag::CARD) => self.slot(node).map(i32::from),
            (TypeId::FACE, tag::FACE) => Some(find_face(rules, node.key()?)?.0.into()),
            (TypeId::PLACE, tag::PLACE) => self.place(node).map(|place| place as i32),
            (TypeId::RULE, tag::RULE) => Some(rules.find_function(node.key()?)?.0.into()),
            (ty, tag::ENUM) => {
                let position = rules
                    .variants(ty)
                    .position(|it| Some(it.key()) == node.key());
                position.map(|position| position as i32)
            }
            _ => None,
        }
    }

    fn optional(&mut self, inner: u16, node: Node<'_>, words: &mut [i32]) -> Option<()> {
        let start = usize::from(words.len() > 1);
        words.fill(0);
        if node.tag == tag::NONE || !self.afresh(inner, node, words.get_mut(start..)?) {
            words.fill(0);
            *words.first_mut()? = NONE;
        }
        Some(())
    }

    /// Reads into zeroed words a value that has no default to fall back on, so that all its parts
    /// must fit: a record must not come to name the first face because its own has gone.
    fn afresh(&mut self, ty: u16, node: Node<'_>, words: &mut [i32]) -> bool {
        let before = self.failures;
        self.blank(ty, words);
        self.keep(ty, node, words);
        core::mem::replace(&mut self.failures, before) == before
    }

    /// Makes zeroed words the emptiest value of their type.
    fn blank(&self, ty: u16, words: &mut [i32]) {
        let (Some(declared), Some(first)) = (self.rules.declared(ty), words.first_mut()) else {
            return;
        };
        if declared.kind() == type_kind::OPTIONAL {
            *first = NONE;
        }
        let fields = self.rules.members(ty, type_kind::RECORD).iter();
        let count =
            usize::from(declared.count()) * usize::from(declared.kind() == type_kind::ARRAY);
        let items = core::iter::repeat_n(declared.first(), count);
        let mut at = 0;
        for part in fields.map(|field| MemberRecord(field).ty()).chain(items) {
            self.blank(part, span_mut(words, at, self.rules.words(part)));
            at += self.rules.words(part);
        }
    }

    fn fields(&mut self, ty: u16, fields: Nodes<'_>, words: &mut [i32]) {
        let rules = self.rules;
        for (name, value) in fields.pairs() {
            let mut at = 0;
            let mut members = rules
                .members(ty, type_kind::RECORD)
                .iter()
                .map(MemberRecord);
            let found = members.find(|member| {
                at += rules.words(member.ty());
                Some(rules.label(member.name()).key()) == name.key()
            });
            let Some(ty) = found.map(MemberRecord::ty) else {
                self.is_whole = false;
                continue;
            };
            self.keep(
                ty,
                value,
                span_mut(words, at - rules.words(ty), rules.words(ty)),
            );
        }
    }

    /// A list, or a map: rows with a value of each of `types`. A row that does not fit is left out.
    fn items(&mut self, types: &[u16], mut nodes: Nodes<'_>, words: &mut [i32]) -> Option<()> {
        words.fill(0);
        let (length, mut free) = words.split_first_mut()?;
        let width = types.iter().map(|&ty| self.rules.words(ty)).sum();
        while { nodes }.next().is_some() {
            let (row, mut at, mut fits) = (span_mut(free, 0, width), 0, true);
            for (&ty, node) in types.iter().zip(&mut nodes) {
                let part = span_mut(row, at, self.rules.words(ty));
                at += part.len();
                fits &= !part.is_empty() && self.afresh(ty, node, part);
            }
            if fits {
                *length += 1;
                free = free.get_mut(width..)?;
            } else {
                self.is_whole = false;
                row.fill(0);
            }
        }
        Some(())
    }

    fn text(&mut self, mut parts: Nodes<'_>, words: &mut [i32]) -> Option<()> {
        let id = self.rules.find_message(parts.next()?.key()?)?.0;
        let ty = self.rules.tables.message(id).parameters();
        let (first, rest) = words.split_first_mut()?;
        rest.get(..self.rules.words(ty))?;
        rest.fill(0);
        *first = id.into();
        let arguments = span_mut(rest, 0, self.rules.words(ty));
        self.blank(ty, arguments);
        match parts.pairs().next() {
            Some((name, only)) if name.key() == Some("") => self.keep(ty, only, arguments),
            _ => self.fields(ty, parts, arguments),
        }
        Some(())
    }
}
