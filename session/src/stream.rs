//! The messages that wait for one seat.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use fuda_core::{Locale, Seat};

use crate::describe::Describer;
use crate::narrator::Narrator;
use crate::protocol::{Event, Message, View};
use crate::{Game, Seating};

pub struct Stream<'r> {
    /// `None` for a spectator.
    pub seat: Option<Seat>,
    pub locale: Locale<'r>,
    pub narrator: Narrator,
    /// The view that the seat was last sent, unless it has been sent events since.
    pub view: Option<View>,
    /// The number of the ask that it was last sent, likewise.
    pub ask: Option<u32>,
    messages: VecDeque<Message>,
}

impl<'r> Stream<'r> {
    /// For a seat that joins the game at `view`.
    pub fn new(seat: Option<Seat>, locale: Locale<'r>, view: &View) -> Self {
        Self {
            seat,
            locale,
            narrator: Narrator::new(view),
            view: Some(view.clone()),
            ask: None,
            messages: VecDeque::new(),
        }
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
        self.messages.pop_front()
    }
}
