//! A closer look: each place in turn, with its owner's entries and the text of its cards.

use core::fmt::Write;

use fuda_core::{Card, Owner, Place, Seat};
use fuda_shown::Drawing;

use super::overview::{BOTTOM, write_facts, write_sizes};
use super::strip::{self, Mark};
use crate::board::Board;
use crate::draw::{Align, Canvas, Font, format, rect, theme};
use crate::input::Button;
use crate::play::{Flow, Line, Scene};
use crate::{Device, Phrase, phrase, screens};

pub fn look(device: &mut Device<'_, impl Board>, scene: &Scene<'_>) -> Flow {
    // The first page has the entries, and the others a place each.
    let places = || {
        scene
            .view
            .places()
            .filter(|&place| scene.view.cards(place).len() > 0)
    };
    let pages = places().count() + 1;
    let (mut page, mut cursor, mut first_seat) = (0usize, 0, 0);
    loop {
        let place = page.checked_sub(1).and_then(|index| places().nth(index));
        let count = place.map_or(1, |place| scene.view.cards(place).len());
        let card = place.and_then(|place| scene.view.cards(place).nth(cursor));
        let face = card.and_then(|card| scene.view.rules().face(card.face?));
        let help = face.map_or("", |face| face.label.help(scene.locale.language()));

        let mut title = Line::new();
        match place {
            Some(place) => scene.write_place(&mut title, place),
            None => _ = title.push_str(scene.say(phrase::THE_TABLE)),
        }
        let text = scene.say(if help.is_empty() {
            Phrase::EMPTY
        } else {
            phrase::TEXT
        });
        let canvas = &mut device.canvas;
        canvas.page(
            &title,
            &[
                (Button::A, text),
                (Button::X, scene.say(phrase::HISTORY)),
                (Button::B, scene.say(phrase::BACK)),
            ],
        );
        canvas.status(&format::<12>(format_args!("↕ {}/{pages}", page + 1)));
        let mut next_seat = 0;
        match place.zip(card) {
            Some((place, card)) => draw_place(canvas, scene, place, cursor, &card, help),
            None => next_seat = draw_entries(canvas, scene, first_seat),
        }
        device.show();
        match device.press()? {
            Button::B | Button::Y => return Ok(()),
            Button::X => scene.history(device)?,
            Button::A => {
                if let Some(face) = face.filter(|_| !help.is_empty()) {
                    screens::read(device, &scene.face_name(face.id), &[help], 0)?;
                }
            }
            Button::Down if next_seat != 0 => first_seat = next_seat,
            Button::Up if first_seat != 0 => first_seat = 0,
            Button::Up => (page, cursor) = ((page + pages - 1) % pages, 0),
            Button::Down => (page, cursor, first_seat) = ((page + 1) % pages, 0, 0),
            Button::Left => cursor = (cursor + count - 1) % count,
            Button::Right => cursor = (cursor + 1) % count,
        }
    }
}

/// Returns the first seat that did not fit, or 0.
fn draw_entries(canvas: &mut Canvas<'_>, scene: &Scene<'_>, first_seat: Seat) -> Seat {
    let mut top = 33;
    for seat in (first_seat == 0)
        .then_some(None)
        .into_iter()
        .chain((first_seat..scene.view.seats()).map(Some))
    {
        let mut facts = Line::new();
        write_facts(&mut facts, scene, seat, false);
        write_sizes(&mut facts, scene, seat, false, Drawing::Empty);
        let left = if seat.is_some() { 60 } else { 12 };
        let lines = Font::Small
            .wrap(&facts, 228 - left)
            .take(4)
            .count()
            .max(usize::from(seat.is_some())) as i32;
        let height = lines * Font::Small.line_height() + 5;
        if lines == 0 {
            continue;
        } else if top + height > BOTTOM {
            return seat.unwrap_or(0);
        }
        canvas.rounded(rect(6, top, 228, height), 5, theme::RAISED);
        if let Some(seat) = seat {
            canvas.text(
                rect(12, top + 2, 46, 16),
                &scene.short_name(seat),
                Font::Small.ink(theme::GOLD),
            );
        }
        canvas.paragraph(
            rect(left, top + 2, 228 - left, height),
            &facts,
            Font::Small.ink(theme::IVORY),
        );
        top += height + 3;
    }
    0
}

fn draw_place(
    canvas: &mut Canvas<'_>,
    scene: &Scene<'_>,
    place: Place,
    cursor: usize,
    card: &Card,
    help: &str,
) {
    strip::draw(canvas, scene, place, 28, Some(cursor), &|_| Mark::Plain);
    let (mut name, mut facts) = (Line::new(), Line::new());
    if let Some(face) = card.face {
        name = scene.face_name(face);
        for (attribute, value) in fuda_shown::attributes(scene.view, face) {
            scene.write_fact(&mut facts, scene.label(attribute.label), value, true);
        }
    } else {
        write!(name, "{}", scene.say(phrase::FACE_DOWN)).ok();
        let mut lead = scene.say(phrase::AMONG_THESE);
        for face in scene.view.somewhere_in(place) {
            write!(
                facts,
                "{} {}",
                core::mem::take(&mut lead),
                scene.face_name(face)
            )
            .ok();
        }
    }
    scene.write_entries(&mut facts, Owner::Card(card.handle), false);
    canvas.rounded(rect(6, 101, 228, 113), 6, theme::SHADE);
    let position = format::<12>(format_args!(
        "{}/{}",
        cursor + 1,
        scene.view.cards(place).len()
    ));
    let taken = canvas.text(
        rect(13, 104, 214, 22),
        &position,
        Font::Small.ink(theme::MUTED).aligned(Align::Right),
    );
    canvas.fitted(
        rect(13, 104, 208 - taken, 22),
        &name,
        theme::GOLD,
        Align::Left,
    );
    let height = Font::Small.wrap(&facts, 214).take(2).count() as i32 * Font::Small.line_height();
    canvas.paragraph(
        rect(13, 127, 214, height),
        &facts,
        Font::Small.ink(theme::MUTED),
    );
    canvas.paragraph(
        rect(13, 127 + height, 214, 84 - height),
        help,
        Font::Small.ink(theme::IVORY),
    );
}
