//! The one writer of packs. It goes over a definition twice: to measure, then to write.

mod cards;
mod chain;
mod dictionary;
mod program;

use super::format::{ABSENT, HeaderRecord, PACK, PoolRecord, SECTIONS, Section, copy, span_mut};
use super::{Definition, Name, PackError};
use crate::limits;
use crate::pack::preamble::PREAMBLE;

const SECTIONS_START: usize = PREAMBLE + HeaderRecord::SIZE + 4 * SECTIONS;

type Header = [u8; HeaderRecord::SIZE];

impl Definition<'_> {
    /// How many bytes [`write`](Self::write) needs.
    pub fn size(&self) -> Result<usize, PackError> {
        Ok(SECTIONS_START + self.measure()?.iter().sum::<usize>())
    }

    /// Writes the pack at the start of `buffer` and returns it, ready for
    /// [`Rules::load`](crate::Rules::load), which checks what this does not.
    pub fn write<'b>(&self, buffer: &'b mut [u8]) -> Result<&'b [u8], PackError> {
        let lengths = self.measure()?;
        let mut starts = [0; SECTIONS + 1];
        let mut size = SECTIONS_START;
        for (start, length) in starts.iter_mut().zip(lengths) {
            *start = size;
            size += length;
        }
        let buffer = buffer.get_mut(..size).ok_or(PackError::NoRoom(size))?;
        let mut writer = Writer {
            game: self,
            buffer,
            starts,
            lengths: [0; SECTIONS + 1],
        };
        let header = writer.game()?;
        writer.put_at(PREAMBLE, &header);
        for (index, length) in lengths.into_iter().take(SECTIONS).enumerate() {
            writer.put_at(
                PREAMBLE + header.len() + 4 * index,
                &(length as u32).to_le_bytes(),
            );
        }
        PACK.seal(writer.buffer);
        Ok(writer.buffer)
    }

    /// Finds the slips that the verifier could only call a bad header, or would not see.
    fn check_outline(&self) -> Result<(), PackError> {
        let invalid = |what, index: usize| PackError::Invalid {
            what,
            index: index as u32,
        };
        if !(self.min_seats.max(1)..=self.max_seats).contains(&self.default_seats) {
            return Err(invalid("range of seats", 0));
        } else if usize::from(self.first_rule.0) >= self.functions.len() {
            return Err(invalid("first rule card", self.first_rule.0.into()));
        }
        let repeats = [
            ("key of a zone", repeated(self.zones, |zone| zone.name)),
            (
                "key of an option",
                repeated(self.options, |option| option.name),
            ),
            (
                "key of a module",
                repeated(self.modules, |module| module.name),
            ),
        ];
        let mut found = repeats
            .into_iter()
            .filter_map(|(what, index)| Some(invalid(what, index?)));
        found.next().map_or(Ok(()), Err)
    }

    fn measure(&self) -> Result<[usize; SECTIONS + 1], PackError> {
        let zeros = [0; SECTIONS + 1];
        let mut writer = Writer {
            game: self,
            buffer: &mut [],
            starts: zeros,
            lengths: zeros,
        };
        writer.game()?;
        if SECTIONS_START + writer.lengths.iter().sum::<usize>() > limits::PACK_BYTES {
            return Err(PackError::TooMany("bytes"));
        }
        Ok(writer.lengths)
    }
}

fn narrow<T: TryFrom<u64>>(count: impl TryInto<u64>, what: &'static str) -> Result<T, PackError> {
    let narrowed = count
        .try_into()
        .ok()
        .and_then(|count| T::try_from(count).ok());
    narrowed.ok_or(PackError::TooMany(what))
}

/// The position of the first item whose key an earlier one has.
fn repeated<'a, T>(items: &[T], name: fn(&T) -> Name<'a>) -> Option<usize> {
    // No list that is checked may be longer, and this bounds the work.
    let keys = || items.iter().take(limits::PLACES).map(|item| name(item).key);
    (keys().enumerate()).position(|(index, key)| keys().take(index).any(|earlier| earlier == key))
}

fn flags<const N: usize>(bits: [(bool, u8); N]) -> u8 {
    bits.iter()
        .filter(|(set, _)| *set)
        .map(|(_, bit)| bit)
        .sum()
}

struct Writer<'g, 'b> {
    game: &'g Definition<'g>,
    buffer: &'b mut [u8],
    starts: [usize; SECTIONS + 1],
    lengths: [usize; SECTIONS + 1],
}

impl Writer<'_, '_> {
    fn put_at(&mut self, offset: usize, bytes: &[u8]) {
        copy(span_mut(self.buffer, offset, bytes.len()), bytes);
    }

    fn length(&self, section: Section) -> usize {
        self.lengths[section as usize]
    }

    fn put(&mut self, section: Section, bytes: &[u8]) {
        self.put_at(self.starts[section as usize] + self.length(section), bytes);
        self.lengths[section as usize] += bytes.len();
    }

    fn strings<'s>(
        &mut self,
        list: impl Iterator<Item = &'s str> + Clone,
    ) -> Result<u32, PackError> {
        let offset = self.length(Section::Strings) as u32;
        let used = list
            .clone()
            .enumerate()
            .filter(|(_, text)| !text.is_empty())
            .last();
        let count = used.map_or(0, |(last, _)| last + 1);
        self.put(Section::Strings, &[b'0' + count as u8]);
        for text in list.take(count) {
            if text
                .chars()
                .any(|letter| letter.is_control() && letter != '\n')
            {
                return Err(PackError::Invalid {
                    what: "control character in a text",
                    index: offset,
                });
            }
            self.put(Section::Strings, text.as_bytes());
            self.put(Section::Strings, &[0]);
        }
        Ok(offset)
    }

    fn name(&mut self, name: Name<'_>) -> Result<u32, PackError> {
        let languages = 0..self.game.languages.len();
        let texts = languages
            .clone()
            .map(|index| name.text.get(index).copied().unwrap_or(""));
        let helps = languages.map(|index| name.help.get(index).copied().unwrap_or(""));
        self.strings([name.key].into_iter().chain(texts).chain(helps))
    }

    fn pool(&mut self, words: impl IntoIterator<Item = i32>) -> u32 {
        let start = self.length(Section::Pool) / PoolRecord::SIZE;
        for word in words {
            self.put(Section::Pool, &PoolRecord::encode(word));
        }
        start as u32
    }

    fn game(&mut self) -> Result<Header, PackError> {
        let game = self.game;
        for (count, limit, what) in [
            (game.languages.len(), limits::LANGUAGES, "languages"),
            (game.phrases.len(), limits::PHRASES, "phrases"),
            (game.options.len(), limits::OPTIONS, "options"),
            (game.modules.len(), limits::MODULES, "modules"),
            (game.max_seats.into(), limits::SEATS, "seats"),
            (game.cards.into(), limits::CARDS, "cards"),
            (
                game.query_words.into(),
                limits::QUERY_WORDS,
                "words in one query",
            ),
            (
                game.functions.len(),
                ABSENT.into(),
                "rule cards and functions",
            ),
            (game.messages.len(), ABSENT.into(), "messages"),
        ] {
            if count > limit {
                return Err(PackError::TooMany(what));
            }
        }
        game.check_outline()?;
        self.pool(game.constants.iter().copied());
        self.types()?;
        self.dictionary()?;
        self.zones()?;
        let faces = self.kinds()?;
        self.attributes(faces)?;
        self.program()?;
        self.modules()?;
        if let Some(chain) = &game.chain {
            self.chain(chain, faces)?;
        }
        Ok(HeaderRecord::encode(
            self.name(game.name)?,
            self.strings(game.languages.iter().copied())?,
            game.min_seats,
            game.max_seats,
            game.default_seats,
            game.cards,
            faces,
            game.stack_words,
            game.query_words,
            game.host_events,
            game.step_limit,
            game.default_rule_set.unwrap_or(ABSENT),
            game.first_rule.0,
            game.redeal.map_or(ABSENT, |id| id.0),
            game.intercept.map_or(ABSENT, |id| id.0),
            game.cause.0,
        ))
    }
}
