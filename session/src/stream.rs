//! The messages that wait for one seat.

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::hash::BuildHasher;

use fuda_core::{Locale, Seat};

use crate::describe::Describer;
use crate::narrator::Narrator;
use crate::protocol::{Event, Message, View};
use crate::{Game, Seating};

/// Names a stream. A seat, or `None` for a spectator, converts to the first of its own; a host that
/// has several clients for one seat, or several spectators, numbers them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Watcher {
    /// Whose view it has; `None` for a spectator's.
    pub seat: Option<Seat>,
    /// Any number that the host likes.
    pub number: u64,
}

impl From<Option<Seat>> for Watcher {
    fn from(seat: Option<Seat>) -> Self {
        Self { seat, number: 0 }
    }
}

/// Stands for a view that has been sent, as a server cannot afford to keep thousands.
pub fn digest(view: &View) -> u64 {
    foldhash::quality::FixedState::default().hash_one(view)
}

pub struct Stream<'r> {
    /// `None` for a spectator.
    pub seat: Option<Seat>,
    number: u64,
    pub locale: Locale<'r>,
    pub narrator: Narrator,
    /// The [`digest`] of the view that the seat was last sent, unless it has been sent events since.
    pub view: Option<u64>,
    /// The number of the ask that it was last sent, likewise.
    pub ask: Option<u32>,
    messages: VecDeque<Message>,
}

impl<'r> Stream<'r> {
    /// For a seat that joins the game at `view`.
    pub fn new(Watcher { seat, number }: Watcher, locale: Locale<'r>, view: &View) -> Self {
        Self {
            seat,
            number,
            locale,
            narrator: Narrator::new(view),
            view: Some(digest(view)),
            ask: None,
            messages: VecDeque::new(),
        }
    }

    pub fn watcher(&self) -> Watcher {
        let (seat, number) = (self.seat, self.number);
        Watcher { seat, number }
    }

    pub fn send(&mut self, message: Message) {
        self.messages.push_back(message);
    }

    pub fn send_events(&mut self, events: Vec<Event>) {
        let seat = self.seat;
        for event in events {
            (self.view, self.ask) = (None, None);
            self.send(Message::Event { seat, event });
        }
    }

    /// Sends the events so far, though the game has yet to come to rest.
    pub fn flush(&mut self, game: &Game<'_>, seating: &Seating) {
        let describer = Describer::new(game, self.seat, self.locale, seating);
        let events = self.narrator.take(describer);
        self.send_events(events);
    }

    pub fn poll(&mut self) -> Option<Message> {
        let message = self.messages.pop_front();
        // A deal is hundreds of messages, and the room for them would otherwise stay taken.
        if message.is_none() && self.messages.capacity() > 4 {
            self.messages = VecDeque::new();
        }
        message
    }
}
