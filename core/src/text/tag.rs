//! Language tags, as BCP 47 (`fr-CA`) and POSIX (`fr_CA.UTF-8`) write them.

/// A tag without its encoding or modifier. Letter case does not matter, and `_` is `-`.
#[derive(Clone, Copy)]
pub struct Tag<'a>(&'a [u8]);

impl<'a> Tag<'a> {
    pub fn new(text: &'a str) -> Self {
        Self(text.as_bytes()).before(b".@")
    }

    fn before(self, marks: &[u8]) -> Self {
        let mut parts = self.0.split(|byte| marks.iter().any(|mark| mark == byte));
        Self(parts.next().unwrap_or_default())
    }

    /// The language alone, with no script or region.
    pub fn language(self) -> Self {
        self.before(b"-_")
    }

    /// The tag without its last part, if it has more than one.
    fn shortened(self) -> Option<Self> {
        let last = self
            .0
            .iter()
            .rposition(|byte| matches!(byte, b'-' | b'_'))?;
        self.0.get(..last).map(Self)
    }

    /// Whether it is among `tags`, which have a space between them.
    pub fn is_among(self, tags: &str) -> bool {
        let mut tags = tags.as_bytes().split(|&byte| byte == b' ');
        tags.any(|tag| Tag(tag) == self)
    }

    /// The position of the best of the `known` tags: this one, or else the longest start of it, or
    /// else any of the same language.
    pub fn find<'k, I: Iterator<Item = &'k str>>(self, known: impl Fn() -> I) -> Option<usize> {
        core::iter::successors(Some(self), |tag| tag.shortened())
            .find_map(|tag| known().position(|known| Tag::new(known) == tag))
            .or_else(|| known().position(|known| Tag::new(known).language() == self.language()))
    }
}

impl PartialEq for Tag<'_> {
    fn eq(&self, other: &Self) -> bool {
        let plain = |&byte: &u8| match byte {
            b'_' => b'-',
            _ => byte.to_ascii_lowercase(),
        };
        self.0.len() == other.0.len()
            && (self.0.iter().zip(other.0)).all(|(one, other)| plain(one) == plain(other))
    }
}
