//! Kinds of card: their keys, names and attributes.

use core::fmt::{self, Display, Write};
use core::ops::Range;

use crate::pack::NONE;
use crate::pack::format::{AttributeRecord, KindRecord, family};
use crate::util::strings::{Expect, displayed};
use crate::{AttributeId, Face, Label, Language, PlayingCard, Rules};

const RANKS: &[u8; 13] = b"A23456789TJQK";
const SUITS: &[u8; 4] = b"shdc";

/// What a face is.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct FaceInfo<'a> {
    /// The face.
    pub id: Face,
    /// The name and rules text of its kind, or of the whole family that it belongs to.
    pub label: Label<'a>,
    /// The playing card that it is, if any.
    pub playing_card: Option<PlayingCard>,
    /// The number that it shows, if it is of a numbered family.
    pub number: Option<i32>,
    /// A colour to draw it in, as `0xRRGGBB`.
    pub color: Option<u32>,
}

impl<'a> FaceInfo<'a> {
    /// Its stable key, to hang art on: `As`, `Jk`, `token:7`, or its kind's own.
    pub fn key(self) -> impl Display + 'a {
        displayed(
            move |out: &mut fmt::Formatter<'_>| match (self.playing_card, self.number) {
                (Some(card), _) => match RANKS.get(usize::from(card.number() / 4)) {
                    Some(&rank) => write!(
                        out,
                        "{}{}",
                        char::from(rank),
                        char::from(SUITS[usize::from(card.number() % 4)])
                    ),
                    None => out.write_str("Jk"),
                },
                (_, Some(number)) => write!(out, "{}:{number}", self.label.key()),
                _ => out.write_str(self.label.key()),
            },
        )
    }

    /// What people call it.
    pub fn name(self, language: Language) -> impl Display + 'a {
        displayed(
            move |out: &mut fmt::Formatter<'_>| match (self.playing_card, self.number) {
                (Some(card), _) => write!(out, "{card}"),
                (_, Some(number)) if self.label.has_text() => {
                    write!(out, "{} {number}", self.label.text(language))
                }
                (_, Some(number)) => write!(out, "{number}"),
                _ => out.write_str(self.label.text(language)),
            },
        )
    }
}

fn playing_number(key: &str) -> Option<usize> {
    match *key.as_bytes() {
        [b'J', b'k'] => Some(52),
        [rank, suit] => {
            let position =
                |letters: &[u8], wanted| letters.iter().position(|&letter| letter == wanted);
            Some(position(RANKS, rank)? * 4 + position(SUITS, suit)?)
        }
        _ => None,
    }
}

impl<'a> Rules<'a> {
    pub(crate) fn kind_faces(&self, kind: usize) -> Range<usize> {
        let first = |kind: usize| match kind < self.tables.kinds.len() {
            true => self.tables.kind(kind).first_face(),
            false => self.tables.header.faces(),
        };
        first(kind).into()..first(kind + 1).into()
    }

    #[inline]
    pub(crate) fn kind_of(&self, face: u16) -> KindRecord<'a> {
        let started = self
            .tables
            .kinds
            .partition_point(|kind| KindRecord(kind).first_face() <= face);
        self.tables.kind(started.wrapping_sub(1))
    }

    #[inline(never)]
    pub(crate) fn playing_card(&self, face: u16) -> Option<PlayingCard> {
        let kind = self.kind_of(face);
        let number = face.wrapping_sub(kind.first_face());
        (kind.family() == family::PLAYING).then(|| PlayingCard::from_number(number))
    }

    /// The faces of the first family of playing cards, in the order of their numbers; empty if the pack has none.
    #[inline]
    pub(crate) fn playing_faces(&self) -> Range<u16> {
        let mut kinds = self.tables.kinds.iter().map(KindRecord);
        let playing = kinds.find(|kind| kind.family() == family::PLAYING);
        playing.map_or(0..0, |kind| {
            kind.first_face()..kind.first_face().saturating_add(53)
        })
    }

    /// What a face is, if the pack has it.
    pub fn face(&self, id: Face) -> Option<FaceInfo<'a>> {
        let kind = self.kind_of(id.0);
        let number =
            i32::from(kind.first_number()) + i32::from(id.0) - i32::from(kind.first_face());
        (id.0 < self.tables.header.faces()).then(|| FaceInfo {
            id,
            label: self.label(kind.name()),
            playing_card: self.playing_card(id.0),
            number: (kind.family() == family::NUMBERED).then_some(number),
            color: (kind.color() >> 24 != 0).then_some(kind.color() & 0xFF_FFFF),
        })
    }

    /// Every face.
    pub fn faces(&self) -> impl Iterator<Item = FaceInfo<'a>> {
        (0..self.tables.header.faces()).filter_map(|id| self.face(Face(id)))
    }

    /// The face with this [key](FaceInfo::key).
    pub fn find_face(&self, key: &str) -> Option<Face> {
        (0..self.tables.kinds.len()).find_map(|index| {
            let kind = self.tables.kind(index);
            let suffix = key.strip_prefix(self.label(kind.name()).key());
            let offset = match kind.family() {
                family::PLAYING => playing_number(key)?,
                family::NUMBERED => {
                    let number: i32 = suffix?.strip_prefix(':')?.parse().ok()?;
                    usize::try_from(number.checked_sub(kind.first_number().into())?).ok()?
                }
                _ => suffix?.is_empty().then_some(0)?,
            };
            self.kind_faces(index)
                .nth(offset)
                .map(|face| Face(face as u16))
        })
    }

    /// All the faces that share a face's key, itself among them, in order. A second family of
    /// playing cards has the keys of the first, so what is stored must say which one it means.
    pub(crate) fn namesakes(&self, face: Face) -> impl Iterator<Item = Face> {
        let is_called = |face: FaceInfo<'_>, key: &str| {
            let mut rest = Expect(key);
            write!(rest, "{}", face.key()).is_ok() && rest.0.is_empty()
        };
        let is_single = |face: FaceInfo<'_>| face.playing_card.is_none() && face.number.is_none();
        let is_alike = move |one: FaceInfo<'_>, other: FaceInfo<'_>| match () {
            () if is_single(one) => is_called(other, one.label.key()),
            () if is_single(other) => is_called(one, other.label.key()),
            () if one.number.is_none() => one.playing_card == other.playing_card,
            () => one.number == other.number && one.label.key() == other.label.key(),
        };
        let face = self.face(face);
        self.faces()
            .filter(move |&other| face.is_some_and(|face| is_alike(face, other)))
            .map(|other| other.id)
    }

    /// How many earlier faces have this one's key.
    pub(crate) fn earlier_namesakes(&self, face: Face) -> usize {
        self.namesakes(face).take_while(|&it| it != face).count()
    }

    /// A face's attribute as a number: `None` if it has none, or if either does not exist.
    pub fn face_attribute(&self, face: Face, attribute: AttributeId) -> Option<i32> {
        let value = self.column(attribute.0).get(face.0);
        (face.0 < self.tables.header.faces() && value != NONE).then_some(value)
    }

    #[inline(always)]
    pub(crate) fn attribute_word(&self, attribute: usize, face: u16) -> i32 {
        self.column(attribute as u16).get(face)
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn column(&self, attribute: u16) -> Column<'a> {
        let record: AttributeRecord<'_> = self.tables.attribute(attribute);
        let bytes = self
            .tables
            .values
            .get(record.offset() as usize..)
            .unwrap_or(&[]);
        Column {
            bytes,
            width: record.width(),
        }
    }
}

/// One attribute of every face.
#[derive(Clone, Copy)]
pub(crate) struct Column<'a> {
    bytes: &'a [u8],
    width: u8,
}

impl<'a> Column<'a> {
    /// Its bytes, and the one that stands for `value`, if it has one for each face and can hold that.
    #[inline]
    pub fn narrow(self, value: i32) -> Option<(&'a [u8], u8)> {
        let byte = i8::try_from(value)
            .ok()
            .filter(|&byte| self.width == 1 && byte != i8::MIN)?;
        Some((self.bytes, byte as u8))
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn get(self, face: u16) -> i32 {
        let face = usize::from(face);
        let value = match self.width {
            1 => self
                .bytes
                .get(face)
                .map(|&byte| byte as i8)
                .filter(|&value| value != i8::MIN)
                .map(i32::from),
            2 => self
                .bytes
                .as_chunks()
                .0
                .get(face)
                .map(|&bytes| i16::from_le_bytes(bytes))
                .filter(|&value| value != i16::MIN)
                .map(i32::from),
            4 => self
                .bytes
                .as_chunks()
                .0
                .get(face)
                .map(|&bytes| i32::from_le_bytes(bytes)),
            _ => None,
        };
        value.unwrap_or(NONE)
    }
}
