//! One step of the real game, as one seat saw it. Nothing else of that game reaches its worlds.
//!
//! It is a run of numbers that a world has to match: the events, and then the scores, the entries
//! and the seat's prompt. With them go *pins*, the cards that the seat came to see, so that a world
//! need not deal those by luck.

use core::ops::ControlFlow;

use crate::bot::Imagined;
use crate::pack::format::{ABSENT, EntryRecord, span, span_mut};
use crate::pack::{AskKind, Scope, Visibility};
use crate::state::sets::{AnySet, each_chunk, holds, set_chunk};
use crate::state::{Block, header};
use crate::util::digest::Digest;
use crate::view::Appearance;
use crate::vm::Trap;
use crate::{EntryId, Event, Handle, Owner, PromptKind, Seat, Step, Value, View, limits};

/// The numbers that are kept one by one. Any more are compared by their digest.
const NUMBERS: usize = 768;
/// The pins that are kept. Any more are left to luck.
const PINS: usize = 128;
/// How many numbers and how many pins there are, and the digest.
const HEAD: usize = 3;
pub const WORDS: usize = HEAD + NUMBERS + PINS * size_of::<Pin>() / 4;

/// The `since` of a pin that puts no card in place, and only says which one a lot fell on.
pub const NEVER: u16 = u16::MAX;

/// A card that the seat saw.
#[derive(Clone, Copy)]
pub struct Pin {
    /// How many of the seat's events had passed when the card came to be where it was seen.
    pub since: u16,
    /// Which event showed it, from 1.
    pub event: u16,
    /// What the seat called it just before; 0 if a message gave only its face.
    pub handle: Handle,
    /// Its face; or for a card that the seat watched being shuffled, the complement of its position.
    pub what: i32,
}

#[derive(Clone, Copy)]
pub struct Transcript<'a> {
    pub length: usize,
    pub digest: i32,
    pub numbers: &'a [i32],
    pins: &'a [i32],
}

/// The cards that a seat remembers.
pub fn remembered(block: Block<'_>, seat: usize) -> AnySet {
    let mut cards = AnySet::default();
    each_chunk(block.layout.set_words, |offset| {
        set_chunk(&mut cards, offset, block.remembered_chunk(seat, offset));
    });
    cards
}

impl<'a> Transcript<'a> {
    pub fn read(words: &'a [i32]) -> Self {
        let [length, pins, digest] = *words.first_chunk().unwrap_or(&[0; HEAD]);
        Self {
            length: length as usize,
            digest,
            numbers: span(words, HEAD, NUMBERS.min(length as usize)),
            pins: span(words, HEAD + NUMBERS, 3 * PINS.min(pins as usize)),
        }
    }

    pub fn pins(self) -> impl Iterator<Item = Pin> + 'a {
        let pins = self.pins.as_chunks().0.iter();
        pins.map(|&[times, handle, what]: &[i32; 3]| Pin {
            since: times as u16,
            event: (times >> 16) as u16,
            handle: Handle(handle as u32),
            what,
        })
    }

    /// Plays the real game on to its next ask, and writes down what `seat` sees.
    pub fn write(words: &mut [i32], real: &mut Imagined<'_, '_>, seat: usize) -> Result<(), Trap> {
        let (kept, pins) = words
            .split_at_mut_checked(HEAD + NUMBERS)
            .unwrap_or_default();
        let (mut length, mut digest, mut pinned) = (0, Digest::new(), 0);
        let mut sink = |number: i32| {
            if let Some(word) = kept.get_mut(HEAD + length) {
                *word = number;
            }
            digest.word(number as u32);
            length += 1;
        };
        let mut pin = |since: u16, event: u16, handle: Handle, what: i32| {
            if let [times, own, thing] = span_mut(pins, 3 * pinned, 3) {
                *times = i32::from(since) | i32::from(event) << 16;
                (*own, *thing) = (handle.0 as i32, what);
                pinned += 1;
            }
        };
        // For each place, the last event that shuffled it or brought it a card.
        let (mut filled, mut events) = ([0u16; limits::PLACES], 0u16);
        real.events = true;
        loop {
            let before = remembered(real.block(), seat);
            match real.advance(u32::MAX).map_err(|fault| fault.kind())? {
                Step::Ask(_) | Step::Over => break,
                Step::Event | Step::Paused => {}
            }
            let (block, view) = (real.block(), real.view(seat as Seat));
            let Some(event) = view.event() else { continue };
            events = events.saturating_add(1);
            look_at_event(&mut Appearance::new(&mut sink), view, event);
            let number = |place| block.rules.place_number(place).unwrap_or(0);
            let (from, to) = match event {
                Event::Moved { card, from, .. } => (Some(from), Some(card.place)),
                Event::Turned(card) | Event::Shown(card) => (Some(card.place), None),
                Event::Changed(card) | Event::Destroyed(card) => {
                    pin(NEVER, events, card.handle, 0);
                    (None, None)
                }
                Event::Said(text) => {
                    match text
                        .arguments()
                        .find(|it| matches!(it, Value::Card(_) | Value::Face(_)))
                    {
                        Some(Value::Card(card)) if card.face.is_some() => {
                            pin(NEVER, events, card.handle, 0)
                        }
                        Some(Value::Face(face)) => pin(NEVER, events, Handle(0), face.0.into()),
                        _ => {}
                    }
                    (None, None)
                }
                Event::Added(card) => (None, Some(card.place)),
                Event::Shuffled(place) => {
                    for (&slot, position) in block.cards_in(number(place)).iter().zip(0..) {
                        if block.knows(seat, slot.into()) {
                            let handle = block.followed_handle(seat, slot.into());
                            pin(events, events, handle, !position);
                        }
                    }
                    (None, Some(place))
                }
                _ => (None, None),
            };
            if let Some((from, card)) = from.zip(event.card())
                && let Some(face) = card.face
            {
                let handle = view.lapse().map_or(card.handle, |lapse| lapse.old);
                let was_known = block.event_card().is_none_or(|it| holds(&before, 0, it));
                if handle.back().is_some() || !was_known {
                    let since = *filled.get(number(from)).unwrap_or(&0);
                    pin(since, events, handle, face.0.into());
                } else if block.is_hand(number(from)) {
                    pin(NEVER, events, handle, 0);
                }
            }
            if let Some(filled) = to.and_then(|to| filled.get_mut(number(to))) {
                *filled = events;
            }
        }
        look_at_table(&mut Appearance::new(&mut sink), real.view(seat as Seat));
        let head = [length as i32, pinned as i32, digest.finish() as i32];
        crate::pack::format::copy(kept, &head);
        Ok(())
    }
}

pub fn look_at_event(look: &mut Appearance<'_>, view: View<'_>, event: Event<'_>) {
    let sort = match event {
        Event::Added(_) => 0,
        Event::Moved { .. } => 1,
        Event::Turned(_) => 2,
        Event::Shown(_) => 3,
        Event::Changed(_) => 4,
        Event::Destroyed(_) => 5,
        Event::Shuffled(_) => 6,
        _ => 7,
    };
    look.words(&[sort]);
    event.card().into_iter().for_each(|card| look.card(card));
    match event {
        Event::Moved { from, cause, .. } => {
            look.place(from);
            look.value(cause);
            look.words(view.positions().landed.map(|it| it as i32).as_slice());
        }
        Event::Shuffled(place) => look.place(place),
        Event::Said(text) => look.value(Value::Text(text)),
        _ => {}
    }
}

/// All that a view shows at an ask but the cards, which its events have told.
pub fn look_at_table(look: &mut Appearance<'_>, view: View<'_>) {
    let block = view.block;
    look.words(&[block.word(header::PHASE), view.waiting().into()]);
    look.words(view.scores());
    for (entry, id) in block.rules.tables.entries.iter().map(EntryRecord).zip(0..) {
        let read = |look: &mut Appearance<'_>, owner| {
            if let Some(reading) = view.entry(EntryId(id), owner) {
                look.value(reading.value());
            }
        };
        let is_plain = entry.visibility() == Visibility::Public as u8
            && entry.computed() == ABSENT
            && block.rules.words(entry.ty()) == 1
            && !block.rules.holds_cards(entry.ty());
        match entry.scope() {
            scope if scope == Scope::Card as u8 => {
                if entry.computed() == ABSENT {
                    look.words(&[look_at_cards(view, entry)]);
                }
            }
            _ if is_plain => {
                for owner in 0..block.owners(entry) {
                    look.words(&[block.word(block.address(entry, owner))]);
                }
            }
            scope if scope == Scope::Seat as u8 => {
                (0..view.seats()).for_each(|seat| read(look, Owner::Seat(seat)));
            }
            _ => read(look, Owner::Global),
        }
    }
    let Some(prompt) = view.prompt() else { return };
    look.value(prompt.question().map_or(Value::None, Value::Text));
    match prompt.kind() {
        PromptKind::Cards { from: cards, .. } | PromptKind::Order(cards) => {
            look.value(Value::Cards(cards));
        }
        _ => {}
    }
    if matches!(prompt.ask.kind, AskKind::Choice | AskKind::Combination) {
        let _ = prompt.ask.offers(&mut |offer| {
            prompt.ask.look_at(look, &offer);
            ControlFlow::Continue(())
        });
    } else {
        look.words(&<[i32; 2]>::from(prompt.ask.range()));
    }
}

/// A digest of an entry per card. It is a sum, as the order of a hidden hand must not count.
fn look_at_cards(view: View<'_>, entry: EntryRecord<'_>) -> i32 {
    let readings = view.block.order().iter().filter_map(|&slot| {
        let reading = view.read(entry, slot.into())?;
        let mut digest = Digest::new();
        digest.word(view.card_in(slot.into()).handle.0);
        Appearance::new(&mut |number| digest.word(number as u32)).value(reading.value());
        Some(digest.finish() as i32)
    });
    readings.fold(0, i32::wrapping_add)
}
