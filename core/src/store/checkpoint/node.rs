//! The tree that a checkpoint is. A node is a tag, a 32-bit length, and that many bytes: a number,
//! a key, or more nodes.

use core::fmt::{self, Display, Write};

use crate::pack::format::copy;

pub mod tag {
    pub const NONE: u8 = 0;
    // A number.
    pub const INT: u8 = 1;
    pub const BOOL: u8 = 2;
    pub const SEAT: u8 = 3;
    pub const SEATS: u8 = 4;
    pub const CARD: u8 = 5;
    // A key.
    pub const KEY: u8 = 6;
    pub const FACE: u8 = 7;
    pub const RULE: u8 = 8;
    pub const ENUM: u8 = 9;
    // More nodes.
    pub const LIST: u8 = 10;
    pub const CARDS: u8 = 11;
    /// A key, and a seat unless the zone is shared.
    pub const PLACE: u8 = 12;
    /// Names and values in turn.
    pub const RECORD: u8 = 13;
    /// Keys and values in turn.
    pub const MAP: u8 = 14;
    /// A key, then as a record.
    pub const TEXT: u8 = 15;
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub tag: u8,
    bytes: &'a [u8],
}

impl<'a> Node<'a> {
    pub fn number(self) -> Option<i32> {
        self.bytes.try_into().ok().map(i32::from_le_bytes)
    }

    pub fn key(self) -> Option<&'a str> {
        core::str::from_utf8(self.bytes).ok()
    }

    pub fn children(self) -> Nodes<'a> {
        Nodes(self.bytes)
    }
}

/// Nodes in a row, as far as they are whole.
#[derive(Clone, Copy)]
pub struct Nodes<'a>(pub &'a [u8]);

impl<'a> Nodes<'a> {
    pub fn pairs(mut self) -> impl Iterator<Item = (Node<'a>, Node<'a>)> {
        core::iter::from_fn(move || self.next().zip(self.next()))
    }

    /// Of groups that start with a key: that key, and the rest.
    pub fn keyed(self) -> impl Iterator<Item = (&'a str, Nodes<'a>)> {
        self.filter_map(|group| {
            let mut rest = group.children();
            Some((rest.next()?.key()?, rest))
        })
    }
}

impl<'a> Iterator for Nodes<'a> {
    type Item = Node<'a>;

    // Inlined, an `nth` is unrolled into arithmetic that takes LLVM minutes to simplify.
    #[inline(never)]
    fn next(&mut self) -> Option<Node<'a>> {
        let (&[tag, length @ ..], rest) = self.0.split_first_chunk::<5>()?;
        let bytes;
        (bytes, self.0) = rest.split_at_checked(u32::from_le_bytes(length) as usize)?;
        Some(Node { tag, bytes })
    }
}

/// Writes what fits in its buffer, and counts all of it.
pub struct Writer<'b> {
    pub buffer: &'b mut [u8],
    pub size: usize,
}

impl Writer<'_> {
    fn write_at(&mut self, at: usize, bytes: &[u8]) {
        copy(self.buffer.get_mut(at..).unwrap_or(&mut []), bytes);
    }

    pub fn bytes(&mut self, bytes: &[u8]) {
        self.write_at(self.size, bytes);
        self.size += bytes.len();
    }

    pub fn node(&mut self, tag: u8, content: &dyn Fn(&mut Self)) {
        self.bytes(&[tag, 0, 0, 0, 0]);
        let start = self.size;
        content(self);
        self.write_at(start - 4, &((self.size - start) as u32).to_le_bytes());
    }

    pub fn number(&mut self, tag: u8, number: i32) {
        self.node(tag, &|out| out.bytes(&number.to_le_bytes()));
    }

    pub fn key(&mut self, tag: u8, key: &dyn Display) {
        self.node(tag, &|out| out.text(key));
    }

    pub fn text(&mut self, text: &dyn Display) {
        // Writing here cannot fail.
        _ = write!(self, "{text}");
    }
}

impl Write for Writer<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.bytes(text.as_bytes());
        Ok(())
    }
}
