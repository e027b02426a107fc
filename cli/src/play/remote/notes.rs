//! Tells the user what goes on in the room around the game, on standard error.

use fuda_core::phrases::{self, Filled, room as phrase};
use fuda_core::{Locale, Seat};
use fuda_online::protocol::{Kind, Phase, RoomState};

use crate::terminal;

#[derive(Clone, Copy)]
pub struct Notes(pub Locale<'static>);

impl Notes {
    pub fn words<'p>(self, phrase: impl Into<Filled<'p>>) -> String {
        let mut words = String::new();
        // Writing to a string cannot fail.
        _ = self.0.write(&mut words, phrase);
        words
    }

    pub fn say<'p>(self, phrase: impl Into<Filled<'p>>) {
        terminal::message("note", &self.words(phrase));
    }

    fn name(self, room: &RoomState, seat: Seat) -> String {
        let name = room.seats.get(usize::from(seat)).map(|it| &it.name);
        match name.filter(|it| !it.is_empty()) {
            Some(name) => terminal::safe(name),
            None => self.words(phrases::value::seat(u32::from(seat) + 1)),
        }
    }

    /// Says what is new in the room.
    pub fn tell(self, old: Option<&RoomState>, new: &RoomState) {
        if old.is_none() && new.kind == Kind::Relayed {
            self.say(phrase::RELAYED);
        }
        let open = |room: &RoomState| {
            let open = room.seats.iter().filter(|it| !it.taken && it.bot.is_none());
            (room.phase == Phase::Lobby && room.you.is_some()).then(|| open.count())
        };
        if let Some(count) = open(new).filter(|&it| it > 0 && Some(it) != old.and_then(open)) {
            self.say(phrase::open_seats(count));
        }
        if new.phase == Phase::Playing {
            self.tell_of_play(old.filter(|it| it.phase == Phase::Playing), new);
        }
    }

    fn tell_of_play(self, old: Option<&RoomState>, new: &RoomState) {
        let seats = old.iter().flat_map(|old| old.seats.iter().zip(&new.seats));
        for (seat, (was, is)) in (0..).zip(seats).filter(|it| Some(it.0) != new.you) {
            let name = self.name(new, seat);
            match (was.present, is.present) {
                (true, false) => self.say(phrase::left(&name)),
                (false, true) => self.say(phrase::back(&name)),
                _ if is.stand_in && !was.stand_in => self.say(phrase::stand_in(&name)),
                _ => {}
            }
        }
        if !new.awaits.is_empty() && old.is_none_or(|it| it.awaits != new.awaits) {
            let names = Vec::from_iter(new.awaits.iter().map(|&it| self.name(new, it)));
            self.say(phrase::awaits(
                &names.join(&self.words(phrases::value::COMMA)),
            ));
        }
        let asker = |room: &RoomState| room.undo.as_ref().map(|vote| vote.by);
        match asker(new).filter(|&by| Some(by) != old.and_then(asker) && new.you.is_some()) {
            by if by.is_some() && by == new.you => self.say(phrase::UNDO_ASKED),
            Some(by) => self.say(phrase::undo_wanted(&self.name(new, by))),
            None => {}
        }
    }
}
