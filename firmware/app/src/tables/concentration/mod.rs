//! Concentration: every card at once, with a cursor.

mod grid;

use fuda_core::{Answer, Card, EntryId, Event, Outcome, Owner, Prompt, Rules, View, ZoneId};

use super::{Behaviour, TableScreen};
use crate::board::Board;
use crate::draw::{Align, Canvas, Font, format, rect, theme};
use crate::input::Button;
use crate::play::{Flow, Line, Notes, Scene};
use crate::screens::report;
use crate::{Device, phrase};
use grid::Grid;

/// A missed pair stays up this long, unless the player moves on.
const MISS_MILLIS: u32 = 2500;
const MATCH_MILLIS: u32 = 600;
const FRAME_MILLIS: u32 = 12;

pub struct Concentration {
    table: ZoneId,
    turn: EntryId,
    pairs: EntryId,
    turns: EntryId,
    cursor: usize,
    /// A message that stands in the title bar.
    message: Line,
    /// The position of a card that is turning, the face that it shows and how much of it.
    turning: Option<(usize, Option<fuda_core::Face>, u8)>,
}

impl Concentration {
    pub fn new(rules: &Rules<'_>) -> Option<Self> {
        Some(Self {
            table: rules.find_zone("table")?,
            turn: rules.find_entry("turn")?,
            pairs: rules.find_entry("pairs")?,
            turns: rules.find_entry("turns")?,
            cursor: 0,
            message: Line::new(),
            turning: None,
        })
    }

    fn index(&self, view: View<'_>, card: Card) -> usize {
        view.cards(self.table)
            .position(|other| other.handle == card.handle)
            .unwrap_or(0)
    }

    fn turns(&self, scene: &Scene<'_>) -> i32 {
        scene.number(self.turns, Owner::Global)
    }

    fn paint(&self, canvas: &mut Canvas<'_>, scene: &Scene<'_>, has_cursor: bool) {
        self.title_bar(canvas, scene);
        let cards = scene.view.cards(self.table);
        let grid = Grid::of(cards.len());
        if has_cursor {
            canvas.card_halo(grid.position(self.cursor), grid.size, theme::GOLD);
        }
        for (index, card) in cards.enumerate() {
            let at = grid.position(index);
            let is_open = scene.notes[..2].contains(&(index as u8 + 1));
            let paper = match card.face_up {
                _ if has_cursor && index == self.cursor && !is_open => theme::GOLD,
                true if !is_open => theme::FADED,
                _ => theme::IVORY,
            };
            match self.turning {
                Some((turning, face, percent)) if turning == index => {
                    canvas.turning_card(at, grid.size, scene.art(face), percent)
                }
                _ => canvas.card_on(at, grid.size, scene.art(card.face), paper),
            }
        }
    }

    fn title_bar(&self, canvas: &mut Canvas<'_>, scene: &Scene<'_>) {
        let (view, seats) = (scene.view, i32::from(scene.view.seats()));
        let pairs = |seat| scene.number(self.pairs, Owner::Seat(seat));
        canvas.page(&self.message, &[]);
        if !self.message.is_empty() {
            return;
        }
        let turns = format::<24>(format_args!(
            "{} {}",
            scene.say(phrase::TURNS),
            self.turns(scene)
        ));
        if seats == 1 {
            canvas.text(rect(10, 0, 120, 28), &turns, Font::Body.ink(theme::GOLD));
            let all = view.cards(self.table).len() / 2;
            return canvas.status(&format::<24>(format_args!(
                "{} {}/{all}",
                scene.say(phrase::PAIRS),
                pairs(0)
            )));
        }
        let width = (234 / seats).min(78);
        if seats == 2 {
            canvas.text(
                rect(160, 0, 72, 28),
                &turns,
                Font::Small.ink(theme::MUTED).aligned(Align::Right),
            );
        }
        for seat in 0..view.seats() {
            let is_playing = view.number(self.turn, Owner::Global) == Some(seat.into());
            let (ground, ink) = if is_playing {
                (theme::GOLD, theme::INK)
            } else {
                (theme::RAISED, theme::IVORY)
            };
            let x = 4 + i32::from(seat) * width;
            canvas.rounded(rect(x, 3, width - 3, 22), 5, ground);
            let line = rect(x + 4, 3, width - 11, 22);
            canvas.text(
                line,
                &scene.name_within(seat, width - 30),
                Font::Small.ink(ink),
            );
            canvas.text(
                line,
                &format::<4>(format_args!("{}", pairs(seat))),
                Font::Body.ink(ink).aligned(Align::Right),
            );
        }
    }
}

impl<B: Board> TableScreen<B> for Concentration {
    fn behaviour(&self) -> &'static Behaviour {
        &Behaviour {
            has_secrets: false,
            is_general: false,
            bot_millis: 450,
            controls: phrase::CONCENTRATION_CONTROLS,
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>, scene: &Scene<'_>) {
        self.paint(canvas, scene, false);
    }

    /// The notes are the positions, from 1, of the two cards turned last.
    fn note(&self, view: View<'_>, event: Event<'_>, notes: &mut Notes) {
        if let Event::Turned(card) = event
            && card.face_up
        {
            let position = self.index(view, card) as u8 + 1;
            [notes[0], notes[1]] = if notes[0] != 0 && notes[1] == 0 {
                [notes[0], position]
            } else {
                [position, 0]
            };
        }
    }

    fn animate(&mut self, device: &mut Device<'_, B>, scene: &Scene<'_>, event: Event<'_>) -> Flow {
        let has_cursor = scene
            .view
            .number(self.turn, Owner::Global)
            .is_some_and(|seat| scene.is_person(seat as u8));
        match event {
            Event::Turned(card) => {
                let (before, after) = if card.face_up {
                    (None, card.face)
                } else {
                    (card.face, None)
                };
                for (face, percent) in [(before, 65), (before, 20), (after, 55)] {
                    self.turning = Some((self.index(scene.view, card), face, percent));
                    self.paint(&mut device.canvas, scene, has_cursor);
                    device.show();
                    if device.linger(FRAME_MILLIS)? {
                        break;
                    }
                }
                self.turning = None;
            }
            Event::Said(text) if matches!(text.key(), "matched" | "missed") => {
                let (words, millis) = if text.key() == "matched" {
                    (phrase::A_PAIR, MATCH_MILLIS)
                } else {
                    (phrase::NO_MATCH, MISS_MILLIS)
                };
                self.message = format(format_args!("{}", scene.say(words)));
                self.paint(&mut device.canvas, scene, has_cursor);
                self.message.clear();
                device.show();
                // A only says "seen"; a direction also moves the cursor afterwards.
                if device.linger(millis)? {
                    device.drop_press(Button::A);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn ask(
        &mut self,
        device: &mut Device<'_, B>,
        scene: &Scene<'_>,
        prompt: &Prompt<'_>,
    ) -> Flow<Answer> {
        let cards = scene.view.cards(self.table);
        loop {
            self.paint(&mut device.canvas, scene, true);
            self.message.clear();
            device.show();
            match scene.press(device)? {
                Some(Button::A) => {
                    let answer = Answer::Card(
                        cards
                            .into_iter()
                            .nth(self.cursor)
                            .map_or(fuda_core::Handle(0), |card| card.handle),
                    );
                    match prompt.check(&answer) {
                        Ok(()) => return Ok(answer),
                        Err(refusal) => self.message = scene.refusal(&refusal),
                    }
                }
                Some(Button::X) => {
                    let face_down = || {
                        cards
                            .enumerate()
                            .filter(|(_, card)| !card.face_up)
                            .map(|(index, _)| index)
                    };
                    self.cursor = face_down()
                        .find(|&index| index > self.cursor)
                        .or(face_down().next())
                        .unwrap_or(0);
                }
                Some(button) => self.cursor = Grid::of(cards.len()).step(self.cursor, button),
                None => {}
            }
        }
    }

    fn finish(
        &mut self,
        device: &mut Device<'_, B>,
        scene: &Scene<'_>,
        outcome: Outcome<'_>,
    ) -> Flow {
        if scene.view.seats() > 1 {
            return scene.results(device, outcome);
        }
        let (cards, turns) = (scene.view.cards(self.table).len() as u32, self.turns(scene));
        let best = device.profile.score(scene.id, cards);
        let is_record = scene.people != 0 && best.is_none_or(|best| turns <= best);
        if is_record {
            device.profile.set_score(scene.id, cards, turns);
            let outcome = device.save_profile();
            report(device, outcome)?;
        }
        let remark = match best {
            _ if is_record => format::<48>(format_args!("★ {} ★", scene.say(phrase::NEW_BEST))),
            Some(best) => format(format_args!("{} {best}", scene.say(phrase::BEST))),
            None => format(format_args!("")),
        };
        let score = scene.fill::<24>(phrase::turns_taken(turns));
        scene.plaque(
            device,
            &[scene.say(phrase::ALL_PAIRS_FOUND), &score, &remark],
            &|canvas| self.paint(canvas, scene, false),
        )
    }
}
