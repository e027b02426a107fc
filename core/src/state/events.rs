//! Events, as the block holds them until the host has read them.
//!
//! Bytecode stops after each one, so only a host's rule card, which cannot stop, needs room for
//! more. An event holds all that it needs, as the game may have moved on when it is read.
//!
//! ```text
//! a card      kind, from, to, face up | handle | face, the seats that see it
//!             | who saw it before, old position | who knows it, new position | cause
//! a message   kind, message | who hears it | arguments…
//! ```
//!
//! A position here is the true one, plus 1. It is 0 in a save of version 1.

use super::dictionary::transfer;
use super::knowledge::SPECTATOR;
use super::sets::bits;
use super::{Block, BlockMut, header};
use crate::{FaultKind, Handle};

/// The low byte of an event's first word.
pub mod kind {
    pub const ADDED: i32 = 0;
    pub const MOVED: i32 = 1;
    /// In place of a cause, it has the watchers to whom nothing has changed.
    pub const TURNED: i32 = 2;
    pub const SHOWN: i32 = 3;
    /// In place of a cause, it has the old face.
    pub const CHANGED: i32 = 4;
    pub const DESTROYED: i32 = 5;
    pub const SHUFFLED: i32 = 6;
    pub const SAID: i32 = 7;
    pub const STARTED: i32 = 8;
    pub const CHECKPOINT: i32 = 9;
    /// In place of a cause, it has those who saw where the card went.
    pub const TUCKED: i32 = 10;
    /// Only for [loaded dice](crate::state::flag::LOADED_DICE). Its second word is the bound.
    pub const ROLLED: i32 = 11;
}

pub const CARD_EVENT_WORDS: usize = 6;
/// The audience of a message to all, spectators included.
pub const ALL: i32 = -1;

/// A position shares a word with a set of watchers, and lies above it.
pub const POSITION_SHIFT: usize = SPECTATOR + 1;

/// How a card lies, just before or just after its event.
#[derive(Clone, Copy, Default)]
pub(crate) struct Placement {
    /// Those who can see it.
    pub watchers: u32,
    position: usize,
}

impl<'a> Block<'a> {
    /// Where an event keeps what a watcher called its card before, and then after.
    #[inline]
    fn event_handles(self, index: usize, watcher: usize) -> Option<usize> {
        let layout = self.layout;
        let pair = index * (layout.seats + 1) + watcher.min(layout.seats);
        (layout.has_aliases() && index < layout.event_room)
            .then_some(layout.event_handles + 2 * pair)
    }

    /// Those two handles for the event that the last step gave, if they are not just the card's own.
    pub fn current_handles(self, watcher: usize) -> Option<[Handle; 2]> {
        let index = (self.word(header::EVENTS_READ) as u16).checked_sub(1)?;
        let at = self.event_handles(index.into(), watcher)?;
        Some([at, at + 1].map(|at| Handle(self.word(at) as u32))).filter(|[old, _]| old.0 != 0)
    }

    /// The card that the last step's event is about, if it is one about a card that still exists.
    pub fn event_card(self) -> Option<usize> {
        self.find(Handle(*self.current_event()?.get(1)? as u32))
    }

    /// The bound of the random number that the last step's event tells of.
    pub fn rolled(self) -> Option<i32> {
        match *self.current_event()? {
            [kind::ROLLED, bound, ..] => Some(bound),
            _ => None,
        }
    }

    /// The event that the last step gave.
    pub fn current_event(self) -> Option<&'a [i32]> {
        let read = usize::try_from(self.word(header::EVENTS_READ)).ok()?;
        self.event_at(read.checked_sub(1)?)
    }

    /// The events that a host's rule card has made, and that later steps will give.
    pub fn unread_events(self) -> impl Iterator<Item = &'a [i32]> {
        let [read, made] = [header::EVENTS_READ, header::EVENTS].map(|at| self.word(at) as usize);
        (read..made).map_while(move |index| self.event_at(index))
    }

    fn event_at(self, index: usize) -> Option<&'a [i32]> {
        let layout = self.layout;
        (index < layout.event_room).then(|| {
            self.span(
                layout.events + index * layout.event_words,
                layout.event_words,
            )
        })
    }
}

impl BlockMut<'_> {
    #[inline]
    pub fn event(&mut self, head: &[i32], rest: &[i32]) -> Result<(), FaultKind> {
        if self.events {
            self.append_event(head, rest)
        } else {
            Ok(())
        }
    }

    #[inline(never)]
    fn append_event(&mut self, head: &[i32], rest: &[i32]) -> Result<(), FaultKind> {
        let start = self.new_event(head.len() + rest.len())?;
        transfer(self.span_mut(start, head.len()), head);
        transfer(self.span_mut(start + head.len(), rest.len()), rest);
        Ok(())
    }

    /// Takes room for an event of so many words, and says where it starts.
    #[inline]
    fn new_event(&mut self, words: usize) -> Result<usize, FaultKind> {
        let index = self.word(header::EVENTS) as usize;
        if index >= self.layout.event_room || words > self.layout.event_words {
            return Err(FaultKind::TooManyEvents);
        }
        self.count(header::EVENTS);
        Ok(self.layout.events + index * self.layout.event_words)
    }

    /// Notes what each watcher calls a card that something is about to happen to.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn begin_event(&mut self, slot: usize) -> Placement {
        if self.events {
            self.outlined().note_card(slot)
        } else {
            Placement::default()
        }
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn note_card(&mut self, slot: usize) -> Placement {
        self.note_handles(slot, 0);
        Placement {
            watchers: self.read().watchers(slot),
            position: self.read().position(slot),
        }
    }

    /// Notes its handles, before the event (`side` 0) or after.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn note_handles(&mut self, slot: usize, side: usize) {
        let (block, index) = (self.read(), usize::from(self.word(header::EVENTS) as u16));
        if let Some(first) = block.event_handles(index, 0) {
            // Most seats call it what the spectator does.
            let common = block.handle_for(SPECTATOR, slot).0 as i32;
            let others = match block.word(header::ANY_SHOWN) {
                0 => block.keepers(slot) | block.seers_of(block.card_state(slot).place(), false),
                _ => u32::MAX,
            };
            let pairs = self.span_mut(first, 2 * (self.layout.seats + 1));
            for pair in pairs.as_chunks_mut::<2>().0 {
                pair[side % 2] = common;
            }
            for seat in bits(others & u32::from(self.read().everyone())) {
                let handle = self.read().handle_for(seat, slot);
                self.set(first + 2 * seat + side, handle.0 as i32);
            }
        }
    }

    /// Tells what has happened to a card that lay in `from`.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn card_event(
        &mut self,
        kind: i32,
        slot: usize,
        from: usize,
        before: Placement,
        cause: i32,
    ) -> Result<(), FaultKind> {
        if self.events {
            self.outlined()
                .append_card_event(kind, slot, from, before, cause)
        } else {
            Ok(())
        }
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn append_card_event(
        &mut self,
        kind: i32,
        slot: usize,
        from: usize,
        before: Placement,
        cause: i32,
    ) -> Result<(), FaultKind> {
        self.note_handles(slot, 1);
        let block = self.read();
        let position = match kind {
            kind::MOVED | kind::TUCKED => block.position(slot),
            _ => before.position,
        };
        let with_position = |watchers: u32, position: usize| {
            watchers as i32 | (position as i32 + 1) << POSITION_SHIFT
        };
        let (record, head) = (block.card_state(slot), kind | (from as i32) << 8);
        let words: [i32; CARD_EVENT_WORDS] = [
            head | (record.place() as i32) << 16 | i32::from(block.is_face_up(slot)) << 24,
            block.handle(slot).0 as i32,
            i32::from(record.face()) | (block.watchers(slot) << 16) as i32,
            with_position(before.watchers, before.position),
            with_position(block.knowers(slot, from), position),
            cause,
        ];
        let start = self.new_event(words.len())?;
        self.write(start, &words);
        Ok(())
    }

    /// For an imagined game: has the last step's event, and the chain, tell a card's new face.
    pub(crate) fn retell(&mut self, slot: usize) {
        let index = usize::from(self.word(header::EVENTS_READ) as u16).saturating_sub(1);
        let face = self.read().card_state(slot).face().into();
        let at = self.layout.events + index * self.layout.event_words + 2;
        self.set(at, self.word(at) & !0xFFFF | face);
        self.retell_happening(slot, face);
    }

    #[inline]
    pub fn say(&mut self, message: u16, audience: i32, arguments: &[i32]) -> Result<(), FaultKind> {
        self.event(&[kind::SAID | i32::from(message) << 8, audience], arguments)
    }
}
