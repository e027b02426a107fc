//! How a record writes places, cards and choices. Reading compares with what writing would give.

use core::fmt::{self, Write};

use crate::state::Block;
use crate::util::strings::{Expect, cut};
use crate::{Face, Items, Place, Rules, Text, Value};

/// Writes a key, with `\n` for a line end.
fn key(out: &mut dyn Write, key: &str) -> fmt::Result {
    key.chars().try_for_each(|letter| match letter {
        '\n' => out.write_str("\\n"),
        _ => out.write_char(letter),
    })
}

/// Whether a key can end a line as it is, and be read back.
pub fn is_plain(key: &str) -> bool {
    let is_trimmed = key.trim_ascii().len() == key.len();
    is_trimmed && !key.is_empty() && !key.starts_with('"') && cut(key, b'\n').is_none()
}

/// `deck`, or `hand[2]`.
pub fn place(out: &mut dyn Write, rules: &Rules<'_>, place: Place) -> fmt::Result {
    out.write_str(rules.label(rules.tables.zone(place.zone.0).name()).key())?;
    place.seat.map_or(Ok(()), |seat| write!(out, "[{seat}]"))
}

pub fn read_place(rules: &Rules<'_>, text: &str) -> Option<Place> {
    match cut(text, b'[') {
        Some((zone, seat)) => Some(
            rules
                .find_zone(zone)?
                .of(seat.strip_suffix(']')?.parse().ok()?),
        ),
        None => Some(rules.find_zone(text)?.shared()),
    }
}

/// Passes the key of a face to `write`, piece by piece.
fn each_piece(
    rules: &Rules<'_>,
    face: Face,
    write: &mut dyn FnMut(&str) -> fmt::Result,
) -> fmt::Result {
    struct Pieces<'w>(&'w mut dyn FnMut(&str) -> fmt::Result);
    impl Write for Pieces<'_> {
        fn write_str(&mut self, piece: &str) -> fmt::Result {
            self.0(piece)
        }
    }
    rules
        .face(face)
        .map_or(Ok(()), |face| write!(Pieces(write), "{}", face.key()))
}

fn face(out: &mut dyn Write, rules: &Rules<'_>, face: Face) -> fmt::Result {
    each_piece(rules, face, &mut |piece| key(out, piece))
}

fn quoted_face(out: &mut dyn Write, rules: &Rules<'_>, face: Face) -> fmt::Result {
    out.write_str("\"")?;
    each_piece(rules, face, &mut |piece| {
        piece.chars().try_for_each(|letter| match letter {
            '\n' => out.write_str("\\n"),
            '"' | '\\' => write!(out, "\\{letter}"),
            _ => out.write_char(letter),
        })
    })?;
    out.write_str("\"")
}

/// Whether a face's bare key is enough to find it again.
fn is_plain_face(rules: &Rules<'_>, face: Face) -> bool {
    rules.face(face).is_none_or(|it| is_plain(it.label.key())) && rules.earlier_namesakes(face) == 0
}

/// A face in a setup, where nothing else tells which is meant: `Ks`, `"Fire Imp "`, or `"Ks" #2`
/// for the second with that key.
pub fn setup_face(out: &mut dyn Write, rules: &Rules<'_>, id: Face) -> fmt::Result {
    if is_plain_face(rules, id) {
        return face(out, rules, id);
    }
    quoted_face(out, rules, id)?;
    match rules.earlier_namesakes(id) {
        0 => Ok(()),
        earlier => write!(out, " #{}", earlier + 1),
    }
}

pub fn read_setup_face(rules: &Rules<'_>, text: &str, version: u32) -> Option<Face> {
    if version == 1 || !text.starts_with('"') {
        // Version 1 has no quotes, so the spaces around a key have gone with those of its line.
        let padded = || rules.faces().find(|it| it.label.key().trim_ascii() == text);
        return rules.find_face(text).or_else(|| Some(padded()?.id));
    }
    rules.faces().find_map(|face| {
        let mut rest = Expect(text);
        quoted_face(&mut rest, rules, face.id).ok()?;
        let earlier = read_ordinal(rest.0)?.checked_sub(1)?;
        rules.namesakes(face.id).nth(earlier as usize)
    })
}

/// Which of several that read alike is meant, from 1: `#2`, or nothing for the first.
pub fn read_ordinal(text: &str) -> Option<u32> {
    match text.trim_ascii() {
        "" => Some(1),
        ordinal => ordinal.strip_prefix('#')?.parse().ok(),
    }
}

/// `hand[2]:0=Ks`: the place, the position in it, and the face, which is a check.
pub fn card(out: &mut dyn Write, block: Block<'_>, slot: usize) -> fmt::Result {
    let record = block.card_state(slot);
    place(out, block.rules, block.rules.place(record.place()))?;
    write!(out, ":{}=", block.position(slot))?;
    face(out, block.rules, Face(record.face()))
}

/// The slot of the card that starts `text`, and the rest of the text.
pub fn read_card<'t>(block: Block<'_>, text: &'t str) -> Option<(usize, &'t str)> {
    let (place, rest) = cut(text, b':')?;
    let cards = block.cards_in(block.rules.place_number(read_place(block.rules, place)?)?);
    let slot = usize::from(*cards.get(cut(rest, b'=')?.0.parse::<usize>().ok()?)?);
    let mut expect = ExpectLine(text);
    card(&mut expect, block, slot)
        .ok()
        .map(|()| (slot, expect.0))
}

/// An [`Expect`] for the rest of a line, which has lost any spaces that ended it.
struct ExpectLine<'a>(&'a str);

impl Write for ExpectLine<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        if !(self.0.is_empty() && text == " ") {
            self.0 = self.0.strip_prefix(text).ok_or(fmt::Error)?;
        }
        Ok(())
    }
}

fn items(
    out: &mut dyn Write,
    block: Block<'_>,
    items: Items<'_>,
    brackets: [&str; 2],
) -> fmt::Result {
    out.write_str(brackets[0])?;
    for (index, item) in items.enumerate() {
        out.write_str(if index == 0 { "" } else { ", " })?;
        value(out, block, item)?;
    }
    out.write_str(brackets[1])
}

/// `fold`, or `call(20)`.
pub fn message(out: &mut dyn Write, block: Block<'_>, text: Text<'_>) -> fmt::Result {
    out.write_str(text.key())?;
    if text.arguments().len() == 0 {
        Ok(())
    } else {
        items(out, block, text.arguments(), ["(", ")"])
    }
}

fn value(out: &mut dyn Write, block: Block<'_>, value: Value<'_>) -> fmt::Result {
    let rules = block.rules;
    match value {
        Value::Bool(truth) => out.write_str(if truth { "true" } else { "false" }),
        Value::Card(one) => card(out, block, block.find(one.handle).unwrap_or(0)),
        Value::Cards(cards) => {
            out.write_str("[")?;
            for (index, slot) in block.in_order(cards.set).enumerate() {
                out.write_str(if index == 0 { "" } else { ", " })?;
                card(out, block, slot)?;
            }
            out.write_str("]")
        }
        Value::Face(id) => face(out, rules, id),
        Value::Place(at) => place(out, rules, at),
        Value::Rule(rule) => key(out, rules.label(rules.tables.function(rule.0).name()).key()),
        Value::Enum(_, label) => key(out, label.key()),
        Value::Record(fields) => items(out, block, fields, ["(", ")"]),
        Value::List(list) | Value::Map(list) => items(out, block, list, ["[", "]"]),
        Value::Text(text) => message(out, block, text),
        other => match other.as_number() {
            Some(number) => write!(out, "{number}"),
            None => out.write_str("none"),
        },
    }
}

pub fn hex(out: &mut dyn Write, bytes: &[u8]) -> fmt::Result {
    bytes.iter().try_for_each(|byte| write!(out, "{byte:02x}"))
}

/// The bytes of a text of hex digits; `None` for a pair that is not one.
pub fn read_hex(text: &str) -> impl Iterator<Item = Option<u8>> {
    let digit = |letter: Option<&u8>| char::from(*letter?).to_digit(16);
    text.as_bytes()
        .chunks(2)
        .map(move |pair| Some((digit(pair.first())? << 4 | digit(pair.get(1))?) as u8))
}
