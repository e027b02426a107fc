//! Picking cards where they lie: some of a set, an order, or a play.

use core::fmt::Write;

use fuda_core::pack::Layout;
use fuda_core::{Answer, Card, Handle, Place, Prompt, PromptKind, limits};
use heapless::Vec;

use super::plays::Plays;
use super::strip::{self, COLUMNS, Mark};
use super::{choices, overview, question};
use crate::board::Board;
use crate::draw::{Canvas, CardArt, Font, format};
use crate::input::Button;
use crate::play::{Flow, Line, Scene, faulted};
use crate::{Device, Phrase, phrase};

struct Picker<'a> {
    scene: &'a Scene<'a>,
    prompt: &'a Prompt<'a>,
    plays: Plays,
    picked: Vec<Handle, { limits::ANSWER_CARDS }>,
    /// The places that have a card on offer.
    places: Vec<Place, { limits::PLACES }>,
    place: usize,
    cursor: usize,
    /// Why the last try was refused.
    complaint: Line,
}

pub fn ask(
    device: &mut Device<'_, impl Board>,
    scene: &Scene<'_>,
    prompt: &Prompt<'_>,
) -> Flow<Answer> {
    let mut picker = Picker {
        scene,
        prompt,
        plays: Plays::default(),
        picked: Vec::new(),
        places: Vec::new(),
        place: 0,
        cursor: 0,
        complaint: Line::new(),
    };
    picker
        .plays
        .collect(scene, prompt)
        .map_err(|fault| faulted(device, &fault))?;
    if matches!(prompt.kind(), PromptKind::Combination) && picker.plays.is_empty() {
        return choices::insist(device, scene, prompt);
    }
    for place in scene.view.places() {
        if picker.first_on_offer(place).is_some() {
            picker.places.push(place).ok();
        }
    }
    picker.go_to(
        picker
            .places
            .iter()
            .position(|&place| Some(place) == fuda_shown::hand(scene.view))
            .unwrap_or(0),
    );
    loop {
        picker.draw(&mut device.canvas);
        device.show();
        let button = device.press()?;
        picker.complaint.clear();
        let answer = match button {
            Button::B if !picker.picked.is_empty() => {
                picker.picked.clear();
                None
            }
            Button::A => picker.toggle(),
            Button::X => picker.confirm(device)?,
            other => {
                scene
                    .handle(device, other)?
                    .inspect(|&direction| picker.steer(direction));
                None
            }
        };
        if let Some(answer) = answer {
            return Ok(answer);
        }
    }
}

impl Picker<'_> {
    /// A test of whether a card could be picked next.
    fn on_offer(&self) -> impl Fn(Handle) -> bool {
        let (kind, extends) = (self.prompt.kind(), self.plays.extending(&self.picked));
        move |handle| match kind {
            PromptKind::Cards { from, .. } | PromptKind::Order(from) => from.contains(handle),
            _ => extends(handle),
        }
    }

    fn first_on_offer(&self, place: Place) -> Option<usize> {
        let on_offer = self.on_offer();
        self.scene
            .view
            .cards(place)
            .position(|card| on_offer(card.handle))
    }

    fn go_to(&mut self, place: usize) {
        self.place = place;
        self.cursor = self
            .current()
            .and_then(|place| self.first_on_offer(place))
            .unwrap_or(0);
    }

    fn current(&self) -> Option<Place> {
        self.places.get(self.place).copied()
    }

    fn card(&self) -> Option<Card> {
        self.scene.view.cards(self.current()?).nth(self.cursor)
    }

    fn is_single(&self) -> bool {
        matches!(self.prompt.kind(), PromptKind::Cards { min: 1, max: 1, .. })
    }

    fn steer(&mut self, button: Button) {
        let Some(place) = self.current() else { return };
        let (count, places) = (self.scene.view.cards(place).len(), self.places.len());
        let is_grid = fuda_shown::layout(self.scene.view, place) == Layout::Grid;
        match button {
            Button::Left => self.cursor = (self.cursor + count - 1) % count,
            Button::Right => self.cursor = (self.cursor + 1) % count,
            Button::Up if is_grid && self.cursor >= COLUMNS => self.cursor -= COLUMNS,
            Button::Down if is_grid && self.cursor + COLUMNS < count => self.cursor += COLUMNS,
            Button::Up if places > 1 => self.go_to((self.place + places - 1) % places),
            Button::Down if places > 1 => self.go_to((self.place + 1) % places),
            _ => {}
        }
    }

    fn toggle(&mut self) -> Option<Answer> {
        let handle = self.card()?.handle;
        let is_play = matches!(self.prompt.kind(), PromptKind::Combination);
        if self.picked.contains(&handle) {
            self.picked.retain(|&other| other != handle);
        } else if self.is_single() || !is_play && !self.on_offer()(handle) {
            return self.checked(Answer::Card(handle));
        } else {
            // Any card may go into a play, so that the rules can say what is wrong with it.
            self.picked.push(handle).ok();
        }
        None
    }

    fn confirm(&mut self, device: &mut Device<'_, impl Board>) -> Flow<Option<Answer>> {
        Ok(match self.prompt.kind() {
            PromptKind::Combination if self.picked.is_empty() => {
                choices::ask(device, self.scene, self.prompt, &[])?
            }
            PromptKind::Combination
                if self.plays.has(&self.picked) && choices::exist(self.prompt, &self.picked) =>
            {
                choices::ask(device, self.scene, self.prompt, &self.picked)?
            }
            PromptKind::Order(cards) => {
                // Those not numbered follow in the order in which they lie.
                let rest = cards
                    .map(|card| card.handle)
                    .filter(|handle| !self.picked.contains(handle));
                Answer::cards(self.picked.iter().copied().chain(rest))
                    .and_then(|answer| self.checked(answer))
            }
            _ if self.is_single() => None,
            _ => Answer::cards(self.picked.iter().copied()).and_then(|answer| self.checked(answer)),
        })
    }

    fn checked(&mut self, answer: Answer) -> Option<Answer> {
        let Err(refusal) = self.prompt.check(&answer) else {
            return Some(answer);
        };
        self.complaint = self.scene.refusal(&refusal);
        None
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        let (scene, kind, count) = (self.scene, self.prompt.kind(), self.picked.len());
        let (plain, done) = match kind {
            PromptKind::Order(_) => (phrase::PUT_IN_ORDER, phrase::DONE),
            PromptKind::Combination if count == 0 => (phrase::YOUR_PLAY, phrase::LIST),
            PromptKind::Combination => (phrase::YOUR_PLAY, phrase::PLAY),
            _ if self.is_single() => (phrase::PICK_A_CARD, Phrase::EMPTY),
            _ => (phrase::PICK_CARDS, phrase::DONE),
        };
        let is_short = |other: &&heapless::String<24>| count == 0 && Font::Small.width(other) <= 48;
        let done = match (kind, self.plays.other.as_ref().filter(is_short)) {
            (_, Some(other)) => format(format_args!("{other}…")),
            (PromptKind::Cards { max, .. }, _) if !self.is_single() => {
                format::<24>(format_args!("{} {count}/{max}", scene.say(done)))
            }
            _ => format(format_args!("{}", scene.say(done))),
        };
        let hints = [
            (Button::A, scene.say(phrase::PICK)),
            (Button::X, &done),
            (Button::Y, scene.say(phrase::TABLE)),
        ];
        canvas.page(&question(scene, self.prompt, plain), &hints);
        let Some(place) = self.current() else {
            return overview::draw(canvas, scene, overview::BOTTOM, None, &self.complaint);
        };

        let on_offer = self.on_offer();
        let marks = |card: &Card| match self.picked.iter().position(|&handle| handle == card.handle)
        {
            Some(index) if matches!(kind, PromptKind::Order(_)) => Mark::Numbered(index as u8 + 1),
            Some(_) => Mark::Picked,
            None if on_offer(card.handle) => Mark::Plain,
            None => Mark::Faded,
        };
        let top = if fuda_shown::layout(scene.view, place) == Layout::Grid {
            let top = overview::BOTTOM
                - 3
                - 35 * scene.view.cards(place).len().div_ceil(COLUMNS).min(4) as i32;
            strip::draw_grid(
                canvas,
                scene,
                place,
                (top, overview::BOTTOM),
                self.cursor,
                &marks,
            );
            top
        } else {
            strip::draw(
                canvas,
                scene,
                place,
                overview::BOTTOM - strip::HEIGHT,
                Some(self.cursor),
                &marks,
            );
            overview::BOTTOM - strip::HEIGHT
        };
        overview::draw(canvas, scene, top, Some(place), &self.caption(place));
    }

    /// The complaint; or else where the cursor is, unless that is plain to see.
    fn caption(&self, place: Place) -> Line {
        let (scene, mut caption) = (self.scene, self.complaint.clone());
        if !caption.is_empty() {
            return caption;
        }
        if self.places.len() > 1
            || place.seat.is_some() && Some(place) != fuda_shown::hand(scene.view)
        {
            caption
                .push_str(if self.places.len() > 1 { "↕ " } else { "" })
                .ok();
            scene.write_place(&mut caption, place);
        }
        if let Some(face) = self.card().and_then(|card| card.face)
            && matches!(scene.art(Some(face)), CardArt::Labelled { .. })
        {
            write!(
                caption,
                "{}{}",
                if caption.is_empty() { "" } else { ": " },
                scene.face_name(face)
            )
            .ok();
        }
        caption
    }
}
