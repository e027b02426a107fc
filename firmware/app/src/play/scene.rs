//! What a table is given to draw from, and the pages that every game shares.

use fuda_core::{EntryId, Locale, Outcome, Owner, Seat, View};

use super::journal::Page;
use super::{Flow, Notes, Stop};
use crate::board::Board;
use crate::draw::{
    Align, Canvas, CardArt, CardBack, CardSize, Font, List, Row, Value, format, point, rect, theme,
};
use crate::input::Button;
use crate::screens::{self, choose, read};
use crate::storage::{GameId, Profile};
use crate::tables::{Behaviour, look};
use crate::{Device, phrase};

/// A game as the person who holds the device may see it. A table has no other way to the game.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub id: GameId,
    pub view: View<'a>,
    pub people: u16,
    pub locale: Locale<'a>,
    pub back: CardBack,
    pub journal: Page<'a>,
    pub notes: &'a Notes,
    pub behaviour: &'static Behaviour,
    /// Counts up while a bot thinks.
    pub tick: u8,
}

impl<'a> Scene<'a> {
    pub(super) fn new(
        view: View<'a>,
        people: u16,
        profile: &Profile,
        notes: &'a Notes,
        behaviour: &'static Behaviour,
    ) -> Self {
        let language = profile.language.unwrap_or_default();
        Self {
            id: GameId::default(),
            view,
            people,
            locale: language.in_pack(view.rules()),
            back: profile.card_back,
            journal: Page::default(),
            notes,
            behaviour,
            tick: 0,
        }
    }

    pub fn title(&self) -> &'a str {
        self.label(self.view.rules().name())
    }

    /// An entry that is a number, or 0 if the viewer may not read it.
    pub fn number(&self, entry: EntryId, owner: Owner) -> i32 {
        self.view.number(entry, owner).unwrap_or(0)
    }

    /// The seats that people have.
    pub fn people(&self) -> impl Iterator<Item = Seat> {
        (0..self.view.seats()).filter(|&seat| self.is_person(seat))
    }

    /// The first seat that is being asked.
    pub fn asked(&self) -> Option<Seat> {
        (0..self.view.seats()).find(|seat| self.view.waiting() >> seat & 1 == 1)
    }

    /// Waits for a press. B and Y open their pages, and then give `None`: draw again.
    pub fn press(&self, device: &mut Device<'_, impl Board>) -> Flow<Option<Button>> {
        let button = device.press()?;
        self.handle(device, button)
    }

    /// The same, for no longer than `millis`.
    pub fn pause(&self, device: &mut Device<'_, impl Board>, millis: u32) -> Flow<Option<Button>> {
        device
            .press_within(millis)?
            .map_or(Ok(None), |button| self.handle(device, button))
    }

    /// Acts on B and Y, and gives any other button back.
    pub fn handle(
        &self,
        device: &mut Device<'_, impl Board>,
        button: Button,
    ) -> Flow<Option<Button>> {
        match button {
            Button::B => self.menu(device)?,
            Button::Y if self.behaviour.is_general => look(device, self)?,
            Button::Y if self.behaviour.has_secrets => self.history(device)?,
            other => return Ok(Some(other)),
        }
        Ok(None)
    }

    pub fn history(&self, device: &mut Device<'_, impl Board>) -> Flow {
        Ok(read(
            device,
            self.say(phrase::HISTORY),
            &[self.journal.all],
            usize::MAX,
        )?)
    }

    fn menu(&self, device: &mut Device<'_, impl Board>) -> Flow {
        let rows = [
            Row(self.say(phrase::RESUME), Value::None),
            Row(self.say(phrase::HOW_TO_PLAY), Value::More),
            Row(self.say(phrase::SAVE_AND_LEAVE), Value::None),
        ];
        let mut list = List::default();
        loop {
            match choose(device, self.say(phrase::PAUSED), &rows, &mut list)? {
                Some(1) => screens::help(device, self.view.rules(), self.behaviour)?,
                Some(2) => return Err(Stop::Leave),
                _ => return Ok(()),
            }
        }
    }

    /// Shows nothing of the game until `seat` says that nobody else is looking.
    pub(super) fn pass_device(&self, device: &mut Device<'_, impl Board>, seat: Seat) -> Flow {
        log!("pass to {}", seat);
        loop {
            let canvas = &mut device.canvas;
            canvas.page(
                self.title(),
                &[
                    (Button::A, self.say(phrase::READY)),
                    (Button::B, self.say(phrase::PAUSE)),
                ],
            );
            for (x, y) in [(73, 62), (99, 54), (125, 62)] {
                canvas.card(point(x, y), CardSize::Large, CardArt::Back(self.back));
            }
            canvas.text(
                rect(0, 140, 240, 20),
                self.say(phrase::PASS_TO),
                Font::Body.ink(theme::IVORY).aligned(Align::Centre),
            );
            canvas.rounded(rect(55, 166, 130, 30), 15, theme::GOLD);
            canvas.text(
                rect(55, 166, 130, 30),
                &self.seat_name(seat),
                Font::Body.ink(theme::INK).aligned(Align::Centre),
            );
            device.show();
            match device.press()? {
                Button::A => return Ok(()),
                Button::B => self.menu(device)?,
                _ => {}
            }
        }
    }

    pub(super) fn catch_up(&self, device: &mut Device<'_, impl Board>) -> Flow {
        if !self.journal.unread.is_empty() {
            read(
                device,
                self.say(phrase::SINCE_YOUR_TURN),
                &[self.journal.unread],
                0,
            )?;
        }
        Ok(())
    }

    /// Shows a result over the table until the player has seen it.
    pub fn plaque(
        &self,
        device: &mut Device<'_, impl Board>,
        lines: &[&str; 3],
        table: &dyn Fn(&mut Canvas<'_>),
    ) -> Flow {
        table(&mut device.canvas);
        device.canvas.plaque(lines);
        device.show();
        while !matches!(device.press()?, Button::A | Button::B) {}
        Ok(())
    }

    /// The seats by score, under the winner's name.
    pub fn results(&self, device: &mut Device<'_, impl Board>, outcome: Outcome<'_>) -> Flow {
        let winner = outcome.winners.trailing_zeros() as Seat;
        let name = self.seat_name(winner);
        let heading = self.fill::<48>(match outcome.winners.count_ones() {
            1 if outcome.winners == self.people => phrase::YOU_WIN.into(),
            1 => phrase::wins(&name),
            _ => phrase::GAME_OVER.into(),
        });
        let rank = |seat: usize| {
            (
                outcome.winners >> seat & 1,
                outcome.scores[seat],
                usize::MAX - seat,
            )
        };
        let (seats, mut list) = (outcome.scores.len(), List::default());
        loop {
            let table = if self.behaviour.is_general {
                self.say(phrase::TABLE)
            } else {
                ""
            };
            device.canvas.page(
                &heading,
                &[(Button::A, self.say(phrase::OK)), (Button::Y, table)],
            );
            list.draw_with(
                &mut device.canvas,
                crate::draw::BODY,
                seats,
                &mut |place, draw| {
                    let seat = (0..seats)
                        .find(|&seat| {
                            (0..seats).filter(|&other| rank(other) > rank(seat)).count() == place
                        })
                        .unwrap_or(0);
                    let star = if rank(seat).0 == 1 { " ★" } else { "" };
                    let name = format::<28>(format_args!("{}{star}", self.seat_name(seat as Seat)));
                    let score = format::<12>(format_args!("{}", outcome.scores[seat]));
                    draw(Row(
                        &name,
                        if outcome.scores.iter().any(|&score| score != 0) {
                            Value::Score(&score)
                        } else {
                            Value::None
                        },
                    ));
                },
            );
            device.show();
            match device.press()? {
                Button::A | Button::B => return Ok(()),
                Button::Y => _ = self.handle(device, Button::Y)?,
                button => list.navigate(button, seats),
            }
        }
    }
}
