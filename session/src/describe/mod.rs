//! Copies what one seat's view shows into the protocol's types.
//!
//! Every message is made here, and a [`Describer`] holds only that seat's view. So it is the one
//! place to check that a stream keeps secrets.

mod catalog;
mod event;
mod names;
mod prompt;
mod table;
mod value;

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use fuda_core::phrases::{self, Filled};
use fuda_core::{Locale, Seat, Value, View};

use crate::protocol::Outcome;
use crate::{Game, Refused, Seating, seats_of};

pub use prompt::MOST_CHOICES;

#[derive(Clone, Copy)]
pub struct Describer<'a> {
    pub view: View<'a>,
    locale: Locale<'a>,
    seating: &'a Seating,
}

impl<'a> Describer<'a> {
    pub fn new(
        game: &'a Game<'_>,
        seat: Option<Seat>,
        locale: Locale<'a>,
        seating: &'a Seating,
    ) -> Self {
        Self {
            view: seat.map_or(game.spectator_view(), |seat| game.view(seat)),
            locale,
            seating,
        }
    }

    pub fn say<'p>(self, phrase: impl Into<Filled<'p>>) -> String {
        let mut words = String::new();
        // Writing to a string cannot fail.
        _ = self.locale.write(&mut words, phrase);
        words
    }

    /// What each seat is called.
    pub fn names(self) -> Vec<String> {
        let seats = 0..self.view.seats();
        seats.map(|seat| self.words(Value::Seat(seat))).collect()
    }

    pub fn outcome(self, winners: u16) -> Outcome {
        let names = self.words(Value::Seats(winners));
        let people = self.seating.people_set();
        let is_alone = self.view.seat().is_some_and(|it| people == 1 << it);
        Outcome {
            winners: seats_of(winners).collect(),
            scores: self.view.scores().to_vec(),
            text: match winners.count_ones() {
                0 => self.say(phrases::session::GAME_OVER),
                _ if is_alone && winners == people => self.say(phrases::session::YOU_WIN),
                1 => self.say(phrases::session::wins(&names)),
                _ => self.say(phrases::session::share_the_win(&names)),
            },
        }
    }

    pub fn undone(self) -> String {
        self.say(phrases::session::UNDONE)
    }

    pub fn refusal(self, refused: &Refused) -> String {
        if let Refused::Answer(refusal) = refused {
            return refusal
                .display(self.view, self.locale.with_names(&self))
                .to_string();
        }
        let mut words = String::new();
        _ = refused.write(&mut words, self.locale);
        words
    }
}
