//! Saving a game at any moment, and restoring it on any target.
//!
//! ```text
//! preamble | pack's hash: u64 | seats: u16 | stacked cards: u16 | words: u32 | words of history: u32
//!          | the block | the history | the pack, or nothing
//! ```
//!
//! Version 1 has no history, nor its count, and its block lacks [some parts](Layout::tracking).

use core::fmt;

use crate::pack::format::copy;
use crate::pack::preamble::{Flaw, Format, PREAMBLE};
use crate::state::{Block, Layout};
use crate::store::history::{INPUT_WORDS, MOST_INPUT_WORDS};
use crate::store::validate::is_sound;
use crate::{Game, Key, Memory, Rules, limits};

const HEAD: usize = PREAMBLE + 20;
/// The parts that hide things take less than seven times the rest.
const MOST_BLOCK_BYTES: usize = 8 * limits::STATE_BYTES;
const SAVE: Format = Format {
    magic: *b"fudasave",
    version: 2,
    most_bytes: HEAD + 2 * MOST_BLOCK_BYTES + 4 * MOST_INPUT_WORDS + limits::PACK_BYTES,
};

/// Why a game cannot be saved or restored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum SaveError {
    /// The bytes do not start as a save does.
    NotASave,
    /// The save has this format version, which only a later engine reads.
    Newer(u16),
    /// The save is cut short, its checksum is wrong, or it holds no possible game.
    Damaged,
    /// It was saved under another pack.
    OtherPack,
    /// The host supplies no body of this name: see [`Rules::with_host`].
    Unbound(Key),
    /// The buffer is shorter than this many bytes.
    NoRoom(usize),
    /// The memory is shorter than this many words.
    Memory(usize),
}

impl fmt::Display for SaveError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotASave => out.write_str("this is not a fuda save"),
            Self::Newer(version) => write!(
                out,
                "the save is from a newer version of fuda (format {version})"
            ),
            Self::Damaged => out.write_str("the save is damaged or cut short"),
            Self::OtherPack => {
                out.write_str("the save is of another game, or of another version of this one")
            }
            Self::Unbound(key) => write!(out, "the host does not supply `{key}`"),
            Self::NoRoom(bytes) => write!(out, "the save needs a buffer of {bytes} bytes"),
            Self::Memory(words) => write!(out, "the game needs {words} words of memory"),
        }
    }
}

impl core::error::Error for SaveError {}

/// The bytes of a save, read in place.
#[derive(Clone, Copy)]
pub struct Save<'a> {
    pack_hash: u64,
    seats: usize,
    stacked: usize,
    is_first_version: bool,
    words: &'a [[u8; 4]],
    history: &'a [[u8; 4]],
    pack: &'a [u8],
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], SaveError> {
    let (&taken, rest) = bytes.split_first_chunk().ok_or(SaveError::Damaged)?;
    *bytes = rest;
    Ok(taken)
}

impl<'a> Save<'a> {
    /// Checks a save's version and checksum.
    pub fn open(bytes: &'a [u8]) -> Result<Self, SaveError> {
        let is_first_version = bytes.get(SAVE.magic.len()) == Some(&1);
        let (_, mut body) = SAVE.open(bytes).map_err(|flaw| match flaw {
            Flaw::Foreign => SaveError::NotASave,
            Flaw::Newer(version) => SaveError::Newer(version),
            Flaw::TooLong | Flaw::Damaged => SaveError::Damaged,
        })?;
        let rest = &mut body;
        let pack_hash = u64::from_le_bytes(take(rest)?);
        let (seats, stacked) = (
            u16::from_le_bytes(take(rest)?).into(),
            u16::from_le_bytes(take(rest)?).into(),
        );
        let in_bytes = |words| (u32::from_le_bytes(words) as usize).saturating_mul(4);
        let bytes = in_bytes(take(rest)?);
        let past = if is_first_version {
            0
        } else {
            in_bytes(take(rest)?)
        };
        let (block, rest) = rest
            .split_at_checked(bytes)
            .filter(|_| bytes <= MOST_BLOCK_BYTES && seats <= limits::SEATS)
            .ok_or(SaveError::Damaged)?;
        let (history, pack) = rest.split_at_checked(past).ok_or(SaveError::Damaged)?;
        Ok(Self {
            pack_hash,
            seats,
            stacked,
            is_first_version,
            words: block.as_chunks().0,
            history: history.as_chunks().0,
            pack,
        })
    }

    /// The [hash](Rules::hash) of the pack that it was saved under.
    pub fn pack_hash(&self) -> u64 {
        self.pack_hash
    }

    /// That pack, if it was saved too.
    pub fn pack(&self) -> Option<&'a [u8]> {
        Some(self.pack).filter(|pack| !pack.is_empty())
    }

    /// How many words of memory are enough for the game, and for its history to go on.
    pub fn memory_words(&self) -> usize {
        match self.history.len() {
            // Without the pack, it can only bound the parts that the block lacks.
            _ if self.is_first_version => self.words.len() * (self.seats + 5) / 2,
            0 => self.words.len(),
            past => self.words.len() + past + INPUT_WORDS,
        }
    }
}

impl fmt::Debug for Save<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Save({:016x}, {} seats)", self.pack_hash, self.seats)
    }
}

impl<'r, M: Memory> Game<'r, M> {
    /// How many bytes [`save`](Self::save) needs now. That grows with the game's history.
    pub fn save_size(&self, with_pack: bool) -> usize {
        self.least_save_size(with_pack) + 4 * self.history_words().len()
    }

    /// The fewest bytes that a save fits in. It then has no history.
    pub fn least_save_size(&self, with_pack: bool) -> usize {
        HEAD + 4 * self.layout.total
            + if with_pack {
                self.rules.bytes().len()
            } else {
                0
            }
    }

    /// Writes a save at the start of `buffer` and returns it. One that holds its pack still opens
    /// after the game's rules have changed. A save is all-seeing.
    ///
    /// A buffer with room for the game but not for its [history](Self::has_history) gets zeros in
    /// place of that.
    pub fn save<'b>(&self, buffer: &'b mut [u8], with_pack: bool) -> Result<&'b [u8], SaveError> {
        let (wanted, history) = (self.save_size(with_pack), self.history_words());
        let least = self.least_save_size(with_pack);
        let room = buffer
            .len()
            .checked_sub(least)
            .ok_or(SaveError::NoRoom(wanted))?
            / 4;
        let past = room.min(history.len());
        let buffer = buffer.get_mut(..least + 4 * past).unwrap_or(&mut []);
        buffer.fill(0);
        let parts: [&[u8]; 7] = [
            &self.rules.hash().to_le_bytes(),
            &(self.layout.seats as u16).to_le_bytes(),
            &(self.layout.stacked_count as u16).to_le_bytes(),
            &(self.layout.total as u32).to_le_bytes(),
            &(past as u32).to_le_bytes(),
            bytemuck::must_cast_slice(self.words()),
            bytemuck::must_cast_slice(if past == history.len() { history } else { &[] }),
        ];
        let mut at = PREAMBLE;
        for part in parts {
            copy(buffer.get_mut(at..).unwrap_or(&mut []), part);
            at += part.len();
        }
        if with_pack {
            let start = buffer.len().saturating_sub(self.rules.bytes().len());
            copy(
                buffer.get_mut(start..).unwrap_or(&mut []),
                self.rules.bytes(),
            );
        }
        SAVE.seal(buffer);
        Ok(buffer)
    }

    /// Goes on from a save, which need not be trusted. Events are on.
    pub fn restore(
        rules: &'r Rules<'r>,
        save: &Save<'_>,
        mut memory: M,
    ) -> Result<Self, SaveError> {
        if save.pack_hash != rules.hash() {
            return Err(SaveError::OtherPack);
        }
        if let Some(name) = rules.unbound() {
            return Err(SaveError::Unbound(name.into()));
        }
        let possible = u8::try_from(save.seats).is_ok_and(|seats| rules.seats().contains(&seats));
        let layout = possible.then(|| Layout::new(rules, save.seats, save.stacked));
        let layout = layout.ok_or(SaveError::Damaged)?;
        let lacking = if save.is_first_version {
            layout.tracking()
        } else {
            0..0
        };
        if layout.total - lacking.len() != save.words.len() {
            return Err(SaveError::Damaged);
        }
        let (block, room) = memory
            .as_mut()
            .split_at_mut_checked(layout.total)
            .ok_or(SaveError::Memory(layout.total))?;
        let mut saved = save
            .words
            .iter()
            .chain(save.history)
            .map(|&it| u32::from_le_bytes(it));
        for (index, word) in block.iter_mut().enumerate() {
            *word = if lacking.contains(&index) {
                0
            } else {
                saved.next().unwrap_or(0)
            };
        }
        if rules.sizes.needs_history {
            copy(room, &[0]);
            let room = room.get_mut(..save.history.len()).unwrap_or(&mut []);
            room.iter_mut()
                .zip(saved)
                .for_each(|(word, saved)| *word = saved);
        }
        let mut game = Self {
            rules,
            layout,
            memory,
            events: true,
            trace: false,
        };
        let is_whole = [0, save.history.len()].contains(&game.history_words().len());
        let start = game.history().map_or(game.words(), |history| history.start);
        if !(is_whole
            && holds_a_game(rules, &layout, game.words())
            && holds_a_game(rules, &layout, start))
        {
            return Err(SaveError::Damaged);
        }
        if save.is_first_version {
            game.block_mut().upgrade();
        }
        Ok(game)
    }
}

fn holds_a_game(rules: &Rules<'_>, layout: &Layout, words: &[u32]) -> bool {
    let parts = bytemuck::must_cast_slice(words).split_at_checked(layout.stack);
    parts.is_some_and(|(words, stack)| {
        is_sound(
            Block {
                rules,
                layout,
                words,
            },
            stack,
        )
    })
}
