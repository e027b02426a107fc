//! Text that an error keeps, so that it can outlive the pack that it speaks of.

use core::fmt;
use core::ops::Deref;

/// As much of a text as fits in `N` bytes, which are at most 255.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Clipped<const N: usize> {
    bytes: [u8; N],
    length: u8,
}

/// Copies the whole characters that fit, and counts their bytes.
#[inline(never)]
fn clip(text: &str, room: &mut [u8]) -> u8 {
    let mut length = text.len().min(room.len());
    while !text.is_char_boundary(length) {
        length -= 1;
    }
    for (to, from) in room.iter_mut().zip(text.bytes().take(length)) {
        *to = from;
    }
    length as u8
}

impl<const N: usize> Clipped<N> {
    pub fn new(text: &str) -> Self {
        let mut bytes = [0; N];
        let length = clip(text, &mut bytes);
        Self { bytes, length }
    }

    pub fn as_str(&self) -> &str {
        core::str::from_utf8(self.bytes.get(..self.length.into()).unwrap_or(&[])).unwrap_or("")
    }
}

impl<const N: usize> fmt::Debug for Clipped<N> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(out)
    }
}

#[cfg(feature = "defmt")]
impl<const N: usize> defmt::Format for Clipped<N> {
    fn format(&self, out: defmt::Formatter<'_>) {
        defmt::write!(out, "{=str}", self.as_str());
    }
}

/// The key that an error names, cut short if it is long. Read it as a `str`.
///
/// ```
/// let key = fuda_core::Key::from("札".repeat(100).as_str());
/// assert!(key.starts_with("札札札") && key.chars().all(|letter| letter == '札'));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Key(Clipped<48>);

impl From<&str> for Key {
    fn from(key: &str) -> Self {
        Self(Clipped::new(key))
    }
}

impl Deref for Key {
    type Target = str;

    fn deref(&self) -> &str {
        self.0.as_str()
    }
}

impl PartialEq<&str> for Key {
    fn eq(&self, other: &&str) -> bool {
        **self == **other
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self)
    }
}
