//! The names and texts in a pack.

use core::fmt;

use crate::Language;

/// A stable key, with what people are shown for it in each language.
#[derive(Clone, Copy)]
pub struct Label<'a> {
    /// The pack's strings, from this label's count on.
    strings: &'a str,
    languages: u8,
}

impl<'a> Label<'a> {
    pub(crate) fn new(strings: &'a str, offset: u32, languages: usize) -> Self {
        Self {
            strings: strings.get(offset as usize..).unwrap_or(""),
            languages: languages as u8,
        }
    }

    pub(crate) fn count(self) -> usize {
        self.strings
            .bytes()
            .next()
            .map_or(0, |count| count.saturating_sub(b'0').into())
    }

    pub(crate) fn string(self, index: usize) -> &'a str {
        if index >= self.count() {
            return "";
        }
        let (mut start, mut end) = (0, 0);
        for _ in 0..=index {
            start = end + 1;
            let rest = self.strings.as_bytes().get(start..).unwrap_or(&[]);
            end = start + rest.iter().position(|&byte| byte == 0).unwrap_or(0);
        }
        self.strings.get(start..end).unwrap_or("")
    }

    /// The string for `language` among those from `first` on, or else the first of them.
    fn translated(self, first: usize, language: Language) -> &'a str {
        let own = if language.0 < self.languages {
            self.string(first + usize::from(language.0))
        } else {
            ""
        };
        if own.is_empty() {
            self.string(first)
        } else {
            own
        }
    }

    /// Its text in `language` alone; empty if it has none.
    pub(crate) fn own_text(self, language: Language) -> &'a str {
        if language.0 < self.languages {
            self.string(1 + usize::from(language.0))
        } else {
            ""
        }
    }

    /// What hosts, records and saves call it.
    pub fn key(self) -> &'a str {
        self.string(0)
    }

    /// Whether the game gives it a text. Interfaces show the entries that have one.
    pub fn has_text(self) -> bool {
        (1..=usize::from(self.languages)).any(|index| !self.string(index).is_empty())
    }

    /// Its text in `language`, or else in the pack's first language, or else its key.
    pub fn text(self, language: Language) -> &'a str {
        let text = self.translated(1, language);
        if text.is_empty() { self.key() } else { text }
    }

    /// Its longer description, such as a card's rules text; often empty.
    pub fn help(self, language: Language) -> &'a str {
        self.translated(1 + usize::from(self.languages), language)
    }
}

impl fmt::Debug for Label<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.key())
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Label<'_> {
    fn format(&self, formatter: defmt::Formatter<'_>) {
        defmt::write!(formatter, "{=str}", self.key());
    }
}
