//! Reading a record, and playing it again.

use core::ops::ControlFlow;

use super::notation;
use super::{FIRST_WORDS, Record, RecordError, Replayed, VERSION};
use crate::util::strings::{Expect, cut};
use crate::{Answer, Fault, Game, Memory, Prompt, Seat, Setup, SetupError, Step};

/// A line that is neither empty nor a comment.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    number: u32,
    /// Where it starts in the record.
    pub offset: usize,
    pub first_word: &'a str,
    pub rest: &'a str,
}

impl Line<'_> {
    /// The seat that answers, if it is an answer.
    pub fn seat(self) -> Option<Seat> {
        self.first_word.parse().ok()
    }

    /// Whether it tells of the players, and leaves the game as it is.
    pub fn is_remark(self) -> bool {
        matches!(self.first_word, "undo" | "resign" | "timeout")
    }

    /// Gives the answer that it holds.
    pub fn answer(self, game: &mut Game<'_, impl Memory>, seat: Seat) -> Result<(), RecordError> {
        let answer = game.prompt(seat).map(|it| read_answer(&it, self.rest));
        answer
            .transpose()?
            .flatten()
            .and_then(|answer| game.answer(seat, &answer).ok())
            .ok_or(RecordError::Refused(self.number))
    }

    /// Gives its answer and plays on, or checks its hash.
    fn play(self, game: &mut Game<'_, impl Memory>) -> Result<(), RecordError> {
        if let Some(seat) = self.seat() {
            self.answer(game, seat)?;
            settle(game)?;
        } else if self.first_word == "hash" && u64::from_str_radix(self.rest, 16) != Ok(game.hash())
        {
            return Err(RecordError::WrongHash(self.number));
        }
        Ok(())
    }
}

fn first_word(text: &str) -> (&str, &str) {
    cut(text, b' ').map_or((text, ""), |(first, rest)| (first, rest.trim_ascii_start()))
}

impl<'a> Record<'a> {
    pub(super) fn lines(&self) -> impl Iterator<Item = Line<'a>> + use<'a> {
        let (length, mut rest, mut number) = (
            self.text.len(),
            self.text.strip_prefix('\u{feff}').unwrap_or(self.text),
            0u32,
        );
        let lines = core::iter::from_fn(move || {
            let (offset, line);
            offset = length - Some(rest.len()).filter(|&left| left > 0)?;
            (line, rest) = cut(rest, b'\n').unwrap_or((rest, ""));
            number = number.saturating_add(1);
            let (first_word, rest) = first_word(line.trim_ascii());
            Some(Line {
                number,
                offset,
                first_word,
                rest,
            })
        });
        lines.filter(|line| !line.first_word.is_empty() && !line.first_word.starts_with('#'))
    }

    fn values(&self, word: &'static str) -> impl Iterator<Item = Line<'a>> + use<'a> {
        self.lines().filter(move |line| line.first_word == word)
    }

    /// Checks that `text` is a record of a version that this engine reads. A
    /// [torn line](Self::torn_line) is left out.
    pub fn open(text: &'a str) -> Result<Self, RecordError> {
        let mut record = Self {
            text,
            version: 0,
            torn_line: None,
        };
        let first = record
            .lines()
            .next()
            .and_then(|line| text.get(line.offset..))
            .ok_or(RecordError::NotARecord)?;
        let rest = first
            .trim_ascii_start()
            .strip_prefix(FIRST_WORDS)
            .ok_or(RecordError::NotARecord)?;
        let version = cut(rest, b'\n').map_or(rest, |(line, _)| line);
        record.version = match version.trim_ascii().parse() {
            Ok(version @ 1..=VERSION) => version,
            Ok(version) if version > VERSION => return Err(RecordError::Newer(version)),
            _ => return Err(RecordError::NotARecord),
        };
        if let Some(torn) = record.find_torn() {
            // Only lines of the setup start with these letters.
            if let [b'c' | b'f' | b'g' | b'm' | b'p' | b's', ..] = torn.first_word.as_bytes() {
                return Err(RecordError::CutShort(torn.number));
            }
            record.text = text.get(..torn.offset).unwrap_or(text);
            record.torn_line = Some(torn.number);
        }
        Ok(record)
    }

    fn find_torn(&self) -> Option<Line<'a>> {
        if let [.., b'\n' | b'\r'] = self.text.as_bytes() {
            return None;
        }
        let last = self.lines().last()?;
        let has_end = cut(self.text.get(last.offset..)?, b'\n').is_some();
        let is_whole = match last.first_word {
            "hash" => last.rest.len() == 16,
            word => word == "undo",
        };
        (!has_end && !is_whole).then_some(last)
    }

    /// The number of its last line, if that has no line end and so may have been cut: `raise = 25`
    /// may have been `raise = 250`. Such a line is never played. Tell the player, and go on
    /// recording after [`copy_answers`](Self::copy_answers).
    pub fn torn_line(&self) -> Option<u32> {
        self.torn_line
    }

    /// Whether a hash follows its last answer and no line is torn, so that a replay checks all of it.
    pub fn has_closing_hash(&self) -> bool {
        let is_told = |line: &Line<'_>| line.seat().is_some() || line.first_word == "hash";
        let last = self.lines().filter(is_told).last();
        self.torn_line.is_none() && last.is_some_and(|line| line.first_word == "hash")
    }

    fn game_line(&self) -> Option<(&'a str, &'a str)> {
        let rest = self.values("game").next()?.rest;
        let space = rest.bytes().rposition(|byte| byte == b' ')?;
        Some((rest.get(..space)?, rest.get(space + 1..)?))
    }

    /// The key of its game.
    pub fn game(&self) -> &'a str {
        self.game_line().map_or("", |(key, _)| key)
    }

    /// The [hash](crate::Rules::hash) of the pack that it was played under. Another pack of the
    /// same game may play it too.
    pub fn pack_hash(&self) -> Option<u64> {
        u64::from_str_radix(self.game_line()?.1, 16).ok()
    }

    /// The size of the pack that it holds; 0 if it holds none.
    pub fn pack_size(&self) -> usize {
        self.size_of("pack")
    }

    /// Fills `buffer`, of [`pack_size`](Self::pack_size) bytes, with the pack that it holds.
    pub fn read_pack(&self, buffer: &mut [u8]) -> Result<(), RecordError> {
        self.read_bytes("pack", buffer)
    }

    /// The size of the save that it starts from; 0 if it starts from a [setup](Self::setup).
    pub fn save_size(&self) -> usize {
        self.size_of("save")
    }

    /// Fills `buffer`, of [`save_size`](Self::save_size) bytes, with that save. Restore it, and then
    /// [`play_on`](Self::play_on).
    pub fn read_save(&self, buffer: &mut [u8]) -> Result<(), RecordError> {
        self.read_bytes("save", buffer)
    }

    fn size_of(&self, word: &'static str) -> usize {
        let lines = self.values(word);
        lines.map(|line| line.rest.len().div_ceil(2)).sum()
    }

    fn read_bytes(&self, word: &'static str, buffer: &mut [u8]) -> Result<(), RecordError> {
        let size = self.size_of(word);
        let mut room = buffer
            .get_mut(..size)
            .ok_or(RecordError::NoRoom(size))?
            .iter_mut();
        for line in self.values(word) {
            for (byte, place) in notation::read_hex(line.rest).zip(&mut room) {
                *place = byte.ok_or(RecordError::Unreadable(line.number))?;
            }
        }
        Ok(())
    }

    /// A seed as a record writes it, which is as 64 hexadecimal digits.
    pub fn read_seed(digits: &str) -> Option<[u8; 32]> {
        let mut seed = [0; 32];
        for (place, byte) in seed.iter_mut().zip(notation::read_hex(digits)) {
            *place = byte?;
        }
        (digits.len() == 64).then_some(seed)
    }

    /// How many answers it holds.
    pub fn decisions(&self) -> usize {
        self.lines().filter_map(Line::seat).count()
    }

    /// Whether it has an [`UNDO_MARK`](Self::UNDO_MARK).
    pub fn is_marked(&self) -> bool {
        self.values("undo").next().is_some()
    }

    /// Its setup, for a pack of its game.
    pub fn setup<'r>(&self, rules: &'r crate::Rules<'r>) -> Result<Setup<'r>, RecordError> {
        if self.game() != rules.name().key() {
            return Err(RecordError::OtherGame);
        }
        if self.values("save").next().is_some() {
            return Err(RecordError::NoSetup);
        }
        let mut setup = Setup::new(rules);
        // A record that names no seed has that of zeros.
        setup.clear_rules().set_seed([0; 32]);
        setup.has_fixed_order = self.version == 1 && rules.version() > 1;
        let mut last = 0;
        for line in self.lines().skip(1).filter(|line| line.seat().is_none()) {
            last = line.number;
            let applied = apply(&mut setup, line, self.version)
                .ok_or(RecordError::Unreadable(line.number))?;
            applied.map_err(|error| RecordError::Setup(line.number, error))?;
        }
        setup
            .check()
            .map_err(|error| RecordError::Setup(last, error))?;
        Ok(setup)
    }

    /// Starts `game` again from the record's [setup](Self::setup), gives it all the answers, with
    /// no events, and checks the hashes. The game is then asking, or over. A record that has only
    /// answers and hashes after its first line goes on from where the game stands.
    ///
    /// If the setup cannot be read, or is too large for the game's memory, the game stays as it
    /// was. After any other failure it stands at the line that is wrong.
    pub fn replay(&self, game: &mut Game<'_, impl Memory>) -> Result<(), RecordError> {
        self.go_to_start(game)?;
        self.play_on(game)
    }

    /// As [`replay`](Self::replay), but from where `game` stands, whatever setup the record has.
    pub fn play_on(&self, game: &mut Game<'_, impl Memory>) -> Result<(), RecordError> {
        self.play_to(game, self.text.len())
    }

    /// The answer that a line means for this prompt, if it means one. `line` is without its seat.
    pub fn read_answer(prompt: &Prompt<'_>, line: &str) -> Result<Option<Answer>, Fault> {
        read_answer(prompt, line.trim_ascii())
    }

    /// As [`replay`](Self::replay), for rules that may have changed: it goes on past a hash that the
    /// game does not reach, for as long as the answers are legal, and tells whether it met one.
    ///
    /// The old hashes would stop a later replay or undo, so go on recording after a new
    /// [`begin`](Self::begin) and [`copy_answers`](Self::copy_answers).
    pub fn replay_lenient(
        &self,
        game: &mut Game<'_, impl Memory>,
    ) -> Result<Replayed, RecordError> {
        self.go_to_start(game)?;
        settle(game)?;
        let mut differs = false;
        for line in self.lines() {
            match line.play(game) {
                Err(RecordError::WrongHash(_)) => differs = true,
                played => played?,
            }
        }
        Ok(match differs {
            true => Replayed::Different,
            false if self.has_closing_hash() => Replayed::Same,
            false => Replayed::Unchecked,
        })
    }

    fn go_to_start(&self, game: &mut Game<'_, impl Memory>) -> Result<(), RecordError> {
        let is_play =
            |line: Line<'_>| line.seat().is_some() || line.first_word == "hash" || line.is_remark();
        match self.lines().skip(1).all(is_play) {
            true => Ok(()),
            false => self.restart(game),
        }
    }

    pub(super) fn restart(&self, game: &mut Game<'_, impl Memory>) -> Result<(), RecordError> {
        game.restart(&self.setup(game.rules())?)
            .map_err(|error| RecordError::Setup(1, error))
    }

    /// Plays the lines that start before the byte `end`.
    pub(super) fn play_to(
        &self,
        game: &mut Game<'_, impl Memory>,
        end: usize,
    ) -> Result<(), RecordError> {
        settle(game)?;
        let mut lines = self.lines().take_while(|line| line.offset < end);
        lines.try_for_each(|line| line.play(game))
    }
}

/// Plays on, with no events, until the game asks or ends.
fn settle(game: &mut Game<'_, impl Memory>) -> Result<(), Fault> {
    let events = core::mem::replace(&mut game.events, false);
    let mut step = Ok(Step::Paused);
    while step == Ok(Step::Paused) {
        step = game.advance(u32::MAX);
    }
    game.events = events;
    step.map(drop)
}

/// Does what a line says to a setup; `None` if it cannot be read.
fn apply(setup: &mut Setup<'_>, line: Line<'_>, version: u32) -> Option<Result<(), SetupError>> {
    let (rules, (key, value)) = (setup.rules(), first_word(line.rest));
    let applied = match line.first_word {
        "game" | "pack" | "hash" => Ok(setup),
        _ if line.is_remark() => Ok(setup),
        "seed" if line.rest.len() == 64 => Ok(setup.set_seed(Record::read_seed(line.rest)?)),
        "fixed" if line.rest == "order" => {
            setup.has_fixed_order = true;
            Ok(setup)
        }
        "seats" => setup.set_seats(line.rest.parse().ok()?),
        "set" => setup.parse_option(key, value),
        "module" => match rules.find_module(line.rest) {
            Some(module) => Ok(setup.switch_module(module, true)),
            None => Err(SetupError::UnknownRules(line.rest.into())),
        },
        word @ ("card" | "stack") => {
            let face = notation::read_setup_face(rules, value, version);
            match (notation::read_place(rules, key), face) {
                (None, _) => Err(SetupError::BadPlace),
                (_, None) => Err(SetupError::BadFace),
                (Some(place), Some(face)) if word == "card" => setup.add_cards(place, face, 1),
                (Some(place), Some(face)) => setup.stack_card(place, face),
            }
        }
        _ => return None,
    };
    Some(applied.map(drop))
}

/// The answer that a line means for this prompt, if it means one.
fn read_answer(prompt: &Prompt<'_>, text: &str) -> Result<Option<Answer>, Fault> {
    let (block, (verb, mut rest)) = (prompt.view.block, first_word(text));
    match verb {
        "number" => Ok(rest.parse().ok().map(Answer::Number)),
        "pick" => {
            let cards = core::iter::from_fn(|| {
                let slot;
                (slot, rest) = notation::read_card(block, rest.strip_prefix(", ").unwrap_or(rest))?;
                Some(prompt.ask.name_of(slot))
            });
            Ok(Answer::cards(cards).filter(|_| rest.is_empty()))
        }
        "choose" => {
            let (mut alike, mut found) = (0, None);
            prompt.unveiled().choices(|choice| {
                let mut expect = Expect(rest);
                let tail = notation::message(&mut expect, block, choice.text)
                    .ok()
                    .and_then(|()| read_tail(expect.0));
                alike += u32::from(tail.is_some());
                found = tail
                    .filter(|&(ordinal, _)| ordinal == alike)
                    .map(|(_, number)| (choice.index, number));
                if found.is_some() {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            })?;
            let answer = found.map(|(index, number)| Answer::Choice { index, number });
            Ok(answer.and_then(|answer| prompt.from_all_seeing(&answer)))
        }
        _ => Ok(None),
    }
}

/// Which of the choices that read alike is meant, from 1, and its number.
fn read_tail(tail: &str) -> Option<(u32, i32)> {
    let (ordinal, number) = cut(tail, b'=').unwrap_or((tail, "0"));
    Some((
        notation::read_ordinal(ordinal)?,
        number.trim_ascii().parse().ok()?,
    ))
}
