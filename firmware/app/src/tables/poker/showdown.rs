//! The end of a hand that was shown down: the board, each hand by name, and what it won.

use fuda_core::{Seat, limits, poker};

use super::{Zones, draw_cards};
use crate::board::Board;
use crate::draw::{Align, CardSize, Font, format, point, rect, theme};
use crate::input::Button;
use crate::play::{Flow, Scene};
use crate::{Device, phrase};

const ROWS: usize = 3;

/// `won` is each seat's share of the pots.
pub fn show(
    device: &mut Device<'_, impl Board>,
    scene: &Scene<'_>,
    zones: Zones,
    won: &[i32; limits::SEATS],
) -> Flow {
    let is_shown = |&seat: &Seat| {
        scene
            .view
            .cards(zones.hole.of(seat))
            .any(|card| card.face_up)
    };
    let with = |has_won: bool| {
        (0..scene.view.seats()).filter(move |&seat| (won[usize::from(seat)] > 0) == has_won)
    };
    let seats = with(true).chain(with(false).filter(is_shown));
    let (count, mut first) = (seats.clone().count(), 0);
    let winner = seats
        .clone()
        .next()
        .and_then(|seat| zones.cards(scene, seat));
    let best = poker::best_five(&winner.unwrap_or_default());
    loop {
        let canvas = &mut device.canvas;
        let has_more = first + ROWS < count;
        let next = if has_more {
            phrase::NEXT
        } else {
            phrase::NEXT_HAND
        };
        canvas.page(
            scene.say(phrase::SHOWDOWN),
            &[
                (Button::A, scene.say(next)),
                (Button::Y, scene.say(phrase::HISTORY)),
            ],
        );
        draw_cards(
            canvas,
            scene,
            zones.board.shared(),
            (point(7, 35), CardSize::Large, 5),
            &best,
        );
        for (row, seat) in (0..).zip(seats.clone().skip(first).take(ROWS)) {
            let (y, share) = (99 + 39 * row, won[usize::from(seat)]);
            canvas.rounded(
                rect(6, y, 228, 37),
                5,
                if share > 0 {
                    theme::GOLD
                } else {
                    theme::RAISED
                },
            );
            canvas.rounded(rect(7, y + 1, 53, 35), 4, theme::SHADE);
            draw_cards(
                canvas,
                scene,
                zones.hole.of(seat),
                (point(9, y + 2), CardSize::Small, 2),
                &[],
            );
            let (ink, faint) = if share > 0 {
                (theme::INK, theme::INK)
            } else {
                (theme::IVORY, theme::MUTED)
            };
            let line = rect(66, y, 162, 18);
            canvas.text(line, &scene.short_name(seat), Font::Small.ink(faint));
            canvas.text(
                rect(66, y + 16, 166, 20),
                zones.hand_name(scene, seat),
                Font::Body.ink(ink),
            );
            if share > 0 {
                canvas.text(
                    line,
                    &format::<12>(format_args!("+{share}")),
                    Font::Body.ink(ink).aligned(Align::Right),
                );
            }
        }
        device.show();
        match scene.press(device)? {
            Some(Button::A) if !has_more => return Ok(()),
            Some(Button::A | Button::Down) if has_more => first = (first + ROWS).min(count - ROWS),
            Some(Button::Up) => first = first.saturating_sub(ROWS),
            _ => {}
        }
    }
}
