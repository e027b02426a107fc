//! The chain's part of the block: a header, then four lists of rows.
//!
//! A happening is a short row. A link, a waiting trigger and a lasting effect are long rows, which
//! start with a copy of the happening that they answer and end with a set of targets. Rules name a
//! row by its list times 256 plus its position, and a word of it by its number here; the standard
//! library's `chains` has the same numbers. No word is trusted: each is checked when it is used.

use core::ops::Range;

use crate::pack::format::span;
use crate::state::{Block, BlockMut};
use crate::{FaultKind, Rules};

pub const HAPPENINGS: usize = 0;
pub const LINKS: usize = 1;
pub const TRIGGERS: usize = 2;
pub const LASTING: usize = 3;
/// The header serves as a list of one row.
const HEADER: usize = 4;

/// The header's words. The first four count the rows of each list.
pub mod head {
    /// The number of the moment that is open.
    pub const OPEN: usize = 4;
    /// The number of the last moment in which anything happened.
    pub const LAST: usize = 5;
    /// The moment that activated effects may answer, or none.
    pub const WINDOW: usize = 6;
    /// How many of the happenings have been matched against the triggers.
    pub const MATCHED: usize = 7;
    /// The first moment whose triggers may still be waiting.
    pub const UNSETTLED: usize = 8;
    /// Whether what happens is the doing of the last link.
    pub const ACTING: usize = 9;
    /// How many mandatory links have resolved in a row.
    pub const FORCED: usize = 10;
    pub const LOOPING: usize = 11;
    /// Two words: a digest of the game at an earlier link of that run.
    pub const DIGEST: usize = 12;
    pub const WORDS: usize = 14;
}

/// A row's words.
pub mod field {
    pub const CAUSE: usize = 0;
    pub const CARD: usize = 1;
    pub const FACE: usize = 2;
    pub const FROM: usize = 3;
    pub const TO: usize = 4;
    pub const SEAT: usize = 5;
    pub const BY: usize = 6;
    pub const WAS_FACE_UP: usize = 7;
    /// Who knew the face, a bit for each seat and one for spectators; [`MOVED_ON`](super::MOVED_ON);
    /// and [veils](super::veil).
    pub const KNOWERS: usize = 8;
    pub const MOMENT: usize = 9;
    pub const AMOUNT: usize = 10;
    /// The first word that only a long row has.
    pub const EFFECT: usize = 11;
    pub const SOURCE: usize = 12;
    pub const SOURCE_FACE: usize = 13;
    pub const OWNER: usize = 14;
    /// A link's speed, or what a lasting effect lasts until.
    pub const SPEED: usize = 15;
    pub const FLAGS: usize = 16;
    pub const VALUE: usize = 17;
    pub const KIND: usize = 18;
    pub const TARGETS: usize = 19;
}

/// In [`field::KNOWERS`]: the card has changed zone since.
pub const MOVED_ON: i32 = 1 << 24;

/// In [`field::KNOWERS`]: the card in that field has come out of a hidden hand since, so no seat's
/// view may point at it.
pub const fn veil(field: usize) -> i32 {
    match field {
        field::CARD => MOVED_ON << 1,
        field::BY => MOVED_ON << 2,
        _ => MOVED_ON << 3,
    }
}

/// Bits of [`field::FLAGS`].
pub mod flag {
    /// The source has left its zone.
    pub const GONE: i32 = 1;
    /// The source has been shuffled away or destroyed, so no view may point at it.
    pub const LOST: i32 = 2;
    /// It has had targets.
    pub const AIMED: i32 = 4;
    pub const ACTIVATION_NEGATED: i32 = 8;
    pub const EFFECT_NEGATED: i32 = 16;
    /// A trigger that came too late. Its happening is now the last one, which explains why.
    pub const MISSED: i32 = 32;
    pub const RESOLVING: i32 = 64;
    /// A lasting effect that ends when its source leaves.
    pub const TIED: i32 = 128;
}

/// Where each list starts, counted from the header, and where the last one ends. All are zero in
/// a game with no chain.
pub fn bounds(rules: &Rules<'_>) -> [u16; 5] {
    if !cfg!(feature = "chains") {
        return [0; 5];
    }
    let chain = rules.tables.chain(0u8);
    let long = (field::TARGETS + rules.sizes.set_words) as u16;
    let first = rules.tables.chains.len().min(1) * head::WORDS;
    let links = first as u16 + u16::from(chain.happenings()) * field::EFFECT as u16;
    let triggers = links + u16::from(chain.links()) * long;
    let lasting = triggers + u16::from(chain.triggers()) * long;
    let end = lasting + u16::from(chain.lasting()) * long;
    [first as u16, links, triggers, lasting, end]
}

pub const fn name(list: usize, index: usize) -> i32 {
    (list << 8 | index) as i32
}

impl<'a> Block<'a> {
    #[inline]
    pub(crate) fn has_chain(self) -> bool {
        cfg!(feature = "chains") && self.layout.chain_lists[0] != 0
    }

    #[inline]
    pub(crate) fn head(self, word: usize) -> i32 {
        self.word(self.layout.chain + word)
    }

    #[inline]
    pub(crate) fn row_count(self, list: usize) -> usize {
        usize::from(self.head(list) as u8) * usize::from(self.has_chain())
    }

    #[inline]
    pub(super) fn row_words(self, list: usize) -> usize {
        match list {
            HAPPENINGS => field::EFFECT,
            _ => field::TARGETS + self.layout.set_words,
        }
    }

    /// Where a row starts in the block.
    #[inline]
    pub(crate) fn row_start(self, list: usize, index: usize) -> usize {
        let start = usize::from(self.layout.chain_lists[list % 4]);
        self.layout.chain + start + index * self.row_words(list)
    }

    #[inline]
    pub(crate) fn row(self, list: usize, index: usize) -> &'a [i32] {
        self.span(self.row_start(list, index), self.row_words(list))
    }

    #[inline]
    pub(super) fn field(self, list: usize, index: usize, field: usize) -> i32 {
        self.word(self.row_start(list, index) + field)
    }

    /// Whether a list has room for `count` rows.
    pub(crate) fn has_rows(self, list: usize, count: usize) -> bool {
        let end = usize::from(self.layout.chain_lists[list % 4 + 1]);
        self.row_start(list, count) <= self.layout.chain + end
    }

    /// The words of the row that rules call `name`.
    #[inline]
    pub(super) fn named_row(self, name: i32) -> Result<Range<usize>, FaultKind> {
        let (list, index) = (name as u32 as usize >> 8, usize::from(name as u8));
        if list < HEADER && index < self.row_count(list) {
            let start = self.row_start(list, index);
            Ok(start..start + self.row_words(list))
        } else if list == HEADER && self.has_chain() {
            Ok(self.layout.chain..self.layout.chain + head::WORDS)
        } else {
            Err(FaultKind::Missing)
        }
    }

    pub(crate) fn chain_is_sound(self) -> bool {
        let fits = |list| {
            self.head(list) == self.row_count(list) as i32
                && self.has_rows(list, self.row_count(list))
        };
        !self.has_chain() || (0..HEADER).all(fits)
    }
}

impl BlockMut<'_> {
    #[inline]
    pub(crate) fn set_head(&mut self, word: usize, value: i32) {
        self.set(self.layout.chain + word, value);
    }

    /// Adds a row that starts with `words` and goes on with zeros, and returns its position.
    pub(crate) fn add_row(&mut self, list: usize, words: &[i32]) -> Result<usize, FaultKind> {
        let (block, index) = (self.read(), self.read().row_count(list));
        if !block.has_rows(list, index + 1) {
            return Err(FaultKind::ChainFull);
        }
        let (start, length) = (block.row_start(list, index), block.row_words(list));
        self.span_mut(start, length).fill(0);
        self.write(start, span(words, 0, length.min(words.len())));
        self.set_head(list, index as i32 + 1);
        Ok(index)
    }

    /// Takes up to `count` rows out of a list, from `index` on.
    pub(crate) fn remove_rows(&mut self, list: usize, index: usize, count: usize) {
        let (block, rows) = (self.read(), self.read().row_count(list));
        let count = count.min(rows.saturating_sub(index));
        let (start, gap) = (block.row_start(list, index), count * block.row_words(list));
        let end = block.row_start(list, rows);
        if let Some(rest) = self.words_mut().get_mut(start..end) {
            crate::pack::format::slide(rest, gap, false);
        }
        self.set_head(list, (rows - count) as i32);
        match list {
            HAPPENINGS => {
                let matched = self.read().head(head::MATCHED).saturating_sub(count as i32);
                self.set_head(head::MATCHED, matched.max(0));
            }
            LINKS => self.set_head(head::ACTING, 0),
            _ => {}
        }
    }

    #[inline]
    pub(super) fn raise(&mut self, row_start: usize, flags: i32) {
        let at = row_start + field::FLAGS;
        self.set(at, self.word(at) | flags);
    }
}
