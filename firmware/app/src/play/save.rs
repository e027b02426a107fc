//! What a game's save holds, version 2. Numbers are little-endian.
//!
//! A snapshot is the version, the people's seats (2 bytes), the table's notes, the journal, the
//! length of the engine's own save (2 bytes) and that save, [packed](super::packing). In version 1
//! the save follows the journal as it is. An answer is its seat and its kind (1 byte each), then words.

use fuda_core::{Answer, Game, Handle, Rules, Save, SaveError, Seat, Step, limits};
use heapless::Vec;

use super::{Flow, JOURNAL_BYTES, Notes, Session, memory, packing};
use crate::board::Board;
use crate::screens::report;
use crate::storage::{Error, GameId};
use crate::tables::TableScreen;
use crate::{Arena, Device};

const VERSION: u8 = 2;
const HEAD_BYTES: usize = 5 + size_of::<Notes>() + JOURNAL_BYTES;
/// More would make resuming slow, and fewer would wear the flash.
const ANSWERS_PER_SNAPSHOT: u16 = 48;

/// Words enough to write the snapshot of a game that has so many.
pub(super) const fn snapshot_words(game_words: usize) -> usize {
    (HEAD_BYTES + packing::most_packed(4 * game_words + 256)).div_ceil(4)
}

impl<'g> Session<'g> {
    pub(super) fn is_snapshot_due(&self) -> bool {
        self.answers_since_snapshot >= ANSWERS_PER_SNAPSHOT
    }

    /// Writes a snapshot, and with `is_new` the pack too.
    pub(super) fn save_afresh(
        &mut self,
        device: &mut Device<'_, impl Board>,
        is_new: bool,
    ) -> Flow {
        self.answers_since_snapshot = 0;
        let buffer: &mut [u8] = bytemuck::cast_slice_mut(self.spare);
        let [low, high] = self.people.to_le_bytes();
        let (mut length, size) = (0, self.game.save_size(false));
        let stated = (size as u16).to_le_bytes();
        for part in [
            &[VERSION, low, high][..],
            &self.notes,
            self.journal.bytes(),
            &stated,
        ] {
            buffer[length..length + part.len()].copy_from_slice(part);
            length += part.len();
        }
        let start = buffer.len() - size;
        let saved = self.game.save(&mut buffer[start..], false).map(drop);
        let saved = saved.map(|()| packing::pack(&mut buffer[length..], size));
        let outcome =
            saved
                .map_err(|_| Error::TooLarge)
                .and_then(|saved| match &buffer[..length + saved] {
                    // After a failure, the save in flash may be an earlier game's.
                    snapshot if is_new || self.is_unsaved => {
                        device
                            .storage
                            .start(self.id, self.game.rules().bytes(), snapshot)
                    }
                    snapshot => device.storage.snapshot(self.id, snapshot),
                });
        if core::mem::replace(&mut self.is_unsaved, outcome.is_err()) {
            Ok(())
        } else {
            Ok(report(device, outcome)?)
        }
    }

    /// The answer names its cards as the all-seeing view does.
    pub(super) fn save_answer(
        &mut self,
        device: &mut Device<'_, impl Board>,
        seat: Seat,
        answer: &Answer,
    ) -> Flow {
        if self.is_unsaved
            || device
                .storage
                .append(self.id, &encode(seat, answer))
                .is_ok()
        {
            return Ok(());
        }
        self.save_afresh(device, false)
    }

    /// Restores the snapshot and gives the answers again, which also writes the journal again.
    pub(super) fn restore<B: Board>(
        device: &Device<'_, B>,
        arena: &'g mut Arena,
        id: GameId,
        rules: &'g Rules<'g>,
        table: &dyn TableScreen<B>,
    ) -> Option<Self> {
        let save = device.storage.load(id).ok()?;
        let (&[version @ 1..=VERSION, low, high], rest) = save.snapshot.split_first_chunk()? else {
            return None;
        };
        let (&notes, rest) = rest.split_first_chunk()?;
        let (journal, rest) = rest.split_first_chunk::<JOURNAL_BYTES>()?;
        // The engine's save goes at the end of the arena, clear of any game.
        let tail = bytemuck::cast_slice_mut(&mut arena.words[Arena::STATE_WORDS..]);
        let size = unpack(version, rest, tail)?;
        let state = Save::open(&tail[tail.len() - size..]).ok()?;
        let Err(SaveError::Memory(least)) = Game::restore(rules, &state, &mut [][..]) else {
            return None;
        };
        let words = memory::game_words(least, state.memory_words());
        let (memory, spare) = arena.words.split_at_mut(words);
        let tail: &[u8] = bytemuck::cast_slice(spare);
        let state = Save::open(&tail[tail.len() - size..]).ok()?;
        let game = Game::restore(rules, &state, memory).ok()?;
        arena.journal.copy_from_slice(journal);
        let mut session = Self::new(
            id,
            game,
            u16::from_le_bytes([low, high]),
            &mut arena.journal,
            spare,
        );
        session.notes = notes;
        for bytes in save.answers {
            let (seat, answer) = decode(bytes)?;
            while let step @ (Step::Event | Step::Paused) = session.game.advance(u32::MAX).ok()? {
                if step == Step::Event {
                    session.take_note(device, table);
                }
            }
            let answer = session.game.prompt(seat)?.from_all_seeing(&answer)?;
            session.answer(seat, &answer).ok()?;
        }
        Some(session)
    }
}

/// Puts the engine's save at the end of `room`, and gives its size.
fn unpack(version: u8, stored: &[u8], room: &mut [u8]) -> Option<usize> {
    let (&stated, packed) = stored.split_first_chunk()?;
    let size = match version {
        1 => stored.len(),
        _ => u16::from_le_bytes(stated).into(),
    };
    let start = room.len().checked_sub(size)?;
    match version {
        1 => room[start..].copy_from_slice(stored),
        _ => packing::unpack(packed, &mut room[start..])?,
    }
    Some(size)
}

const CARD: u8 = 0;
const CARDS: u8 = 1;
const NUMBER: u8 = 2;
const CHOICE: u8 = 3;

fn encode(seat: Seat, answer: &Answer) -> Vec<u8, { 2 + 4 * limits::ANSWER_CARDS }> {
    let (kind, numbers): (u8, &[u32]) = match *answer {
        Answer::Card(_) => (CARD, &[]),
        Answer::Number(number) => (NUMBER, &[number as u32]),
        Answer::Choice { index, number } => (CHOICE, &[index, number as u32]),
        _ => (CARDS, &[]),
    };
    let mut bytes = Vec::from_array([seat, kind]);
    for word in numbers
        .iter()
        .chain(answer.handles().iter().map(|handle| &handle.0))
    {
        bytes.extend_from_slice(&word.to_le_bytes()).ok();
    }
    bytes
}

fn decode(bytes: &[u8]) -> Option<(Seat, Answer)> {
    let (&[seat, kind], words) = bytes.split_first_chunk()?;
    let mut words = words
        .as_chunks()
        .0
        .iter()
        .map(|&word| u32::from_le_bytes(word));
    let answer = match kind {
        CARD => Answer::Card(Handle(words.next()?)),
        CARDS => Answer::cards(words.map(Handle))?,
        NUMBER => Answer::Number(words.next()? as i32),
        CHOICE => Answer::Choice {
            index: words.next()?,
            number: words.next()? as i32,
        },
        _ => return None,
    };
    Some((seat, answer))
}
