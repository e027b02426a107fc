//! The picture: the others around the pot, the board, and the viewer's own cards.

use fuda_core::{Owner, Seat};
use heapless::String;

use super::Holdem;
use crate::draw::{Align, Canvas, CardSize, Font, Point, format, point, rect, theme};
use crate::phrase;
use crate::play::Scene;
use crate::tables::poker::actions::TOP;
use crate::tables::poker::draw_cards;

/// An amount in at most five characters.
fn chips(amount: i32) -> String<12> {
    match amount {
        ..100_000 => format(format_args!("{amount}")),
        100_000..10_000_000 => format(format_args!("{}k", amount / 1000)),
        _ => format(format_args!("{}M", amount / 1_000_000)),
    }
}

/// How wide the other seats are, and where they lie: clockwise from the viewer's left, as
/// (column, row) in half widths.
fn ring(seats: u8) -> (i32, &'static [(i32, i32)]) {
    match seats {
        2 => (79, &[(2, 0)]),
        3 => (79, &[(0, 0), (4, 0)]),
        4 => (79, &[(0, 1), (2, 0), (4, 1)]),
        5 => (79, &[(0, 1), (1, 0), (3, 0), (4, 1)]),
        6 => (79, &[(0, 1), (0, 0), (2, 0), (4, 0), (4, 1)]),
        7 => (59, &[(0, 1), (0, 0), (2, 0), (4, 0), (6, 0), (6, 1)]),
        _ => (
            59,
            &[
                (2, 1),
                (0, 1),
                (0, 0),
                (2, 0),
                (4, 0),
                (6, 0),
                (6, 1),
                (4, 1),
            ],
        ),
    }
}

impl Holdem {
    pub(super) fn paint(&self, canvas: &mut Canvas<'_>, scene: &Scene<'_>) {
        canvas.fill(rect(0, 0, 240, TOP + 2), theme::FELT);
        let (seats, me) = (scene.view.seats(), scene.view.seat().unwrap_or(0));
        let (width, places) = ring(seats);
        for (turn, &(column, row)) in (1..seats).zip(places) {
            self.other_seat(
                canvas,
                scene,
                (me + turn) % seats,
                point(2 + column * width / 2, 2 + row * 39),
                width - 2,
            );
        }
        let (label, pot) = (
            scene.say(phrase::POT),
            chips(scene.number(self.pot, Owner::Global)),
        );
        if seats < 8 {
            canvas.text(
                rect(81, 41, 78, 16),
                label,
                Font::Small.ink(theme::MUTED).aligned(Align::Centre),
            );
            canvas.text(
                rect(81, 56, 78, 20),
                &pot,
                Font::Body.ink(theme::GOLD).aligned(Align::Centre),
            );
        }
        draw_cards(
            canvas,
            scene,
            self.zones.board.shared(),
            (point(7, 83), CardSize::Large, 5),
            &[],
        );
        self.own_seat(canvas, scene, me);
        if seats >= 8 {
            canvas.text(
                rect(150, 197, 82, 16),
                &format::<24>(format_args!("{label} {pot}")),
                Font::Small.ink(theme::GOLD).aligned(Align::Right),
            );
        }
        let news = scene.journal.latest();
        let lines = Font::Small.wrap(news, 236).take(2);
        let top = if lines.clone().count() == 2 { 140 } else { 146 };
        for (row, line) in (0..).zip(lines) {
            canvas.text(
                rect(2, top + 13 * row, 236, 14),
                line,
                Font::Small.ink(theme::IVORY).aligned(Align::Centre),
            );
        }
    }

    /// A seat's last action, and its wager if it has one.
    fn doing<'a>(&self, scene: &Scene<'a>, seat: Seat) -> (&'a str, String<12>) {
        let action = scene
            .view
            .rules()
            .entry(self.last_action)
            .and_then(|entry| {
                // The first action is that of a seat which has not acted.
                let number = scene.number(self.last_action, Owner::Seat(seat));
                scene
                    .view
                    .rules()
                    .variants(entry.ty)
                    .nth(number as usize)
                    .filter(|_| number != 0)
            });
        let wager = scene.number(self.wager, Owner::Seat(seat));
        (
            action.map_or("", |label| scene.label(label)),
            if wager > 0 {
                chips(wager)
            } else {
                String::new()
            },
        )
    }

    fn other_seat(
        &self,
        canvas: &mut Canvas<'_>,
        scene: &Scene<'_>,
        seat: Seat,
        at: Point,
        width: i32,
    ) {
        let mut hole = scene.view.cards(self.zones.hole.of(seat));
        let (ground, ink, accent) = match hole.len() {
            _ if scene.asked() == Some(seat) => (theme::GOLD, theme::INK, theme::INK),
            0 => (theme::SHADE, theme::MUTED, theme::MUTED),
            _ => (theme::RAISED, theme::IVORY, theme::GOLD),
        };
        canvas.rounded(rect(at.x, at.y, width, 37), 5, ground);
        let (upper, lower) = (
            rect(at.x + 3, at.y + 1, width - 5, 17),
            rect(at.x + 3, at.y + 18, width - 6, 17),
        );
        let mut left = 0;
        if scene.number(self.button, Owner::Global) == i32::from(seat) {
            dealer_button(canvas, at + point(2, 21));
            left = 16;
        }
        if hole.any(|card| card.face.is_some()) {
            canvas.text(upper, &scene.name_within(seat, 0), Font::Small.ink(ink));
            return draw_cards(
                canvas,
                scene,
                self.zones.hole.of(seat),
                (at + point(width - 52, 2), CardSize::Small, 2),
                &[],
            );
        }
        let stack = chips(scene.number(self.stack, Owner::Seat(seat)));
        let taken = canvas.text(upper, &stack, Font::Small.ink(ink).aligned(Align::Right));
        let name = scene.name_within(seat, width - 8 - taken.max(Font::Small.width("1000")));
        canvas.text(
            rect(at.x + 3, at.y + 1, width - 6 - taken, 17),
            &name,
            Font::Small.ink(if ink == theme::IVORY {
                theme::MUTED
            } else {
                ink
            }),
        );
        let (action, wager) = self.doing(scene, seat);
        let taken = canvas.text(lower, &wager, Font::Small.ink(accent).aligned(Align::Right));
        let room = width - 6 - left - taken;
        // A long word is cut to its start, as there is no room for an ellipsis.
        let action = Font::Small
            .wrap(action, room)
            .next()
            .filter(|start| start.len() == action.len() || room >= 24)
            .unwrap_or("");
        canvas.text(
            rect(at.x + 3 + left, at.y + 18, room, 17),
            action,
            Font::Small.ink(ink),
        );
    }

    fn own_seat(&self, canvas: &mut Canvas<'_>, scene: &Scene<'_>, seat: Seat) {
        draw_cards(
            canvas,
            scene,
            self.zones.hole.of(seat),
            (point(5, 168), CardSize::Slim, 2),
            &[],
        );
        canvas.rounded(rect(68, 168, 170, 46), 6, theme::RAISED);
        let (upper, lower) = (rect(76, 171, 156, 20), rect(76, 193, 156, 17));
        let named = canvas.text(
            upper,
            &scene.short_name(seat),
            Font::Body.ink(if scene.asked() == Some(seat) {
                theme::GOLD
            } else {
                theme::IVORY
            }),
        );
        if scene.number(self.button, Owner::Global) == i32::from(seat) {
            dealer_button(canvas, point(81 + named, 175));
        }
        let stack = format::<12>(format_args!(
            "{}",
            scene.number(self.stack, Owner::Seat(seat))
        ));
        canvas.text(
            upper,
            &stack,
            Font::Body.ink(theme::IVORY).aligned(Align::Right),
        );
        let (action, wager) = self.doing(scene, seat);
        let doing = format::<48>(format_args!("{action} {wager}"));
        let taken = if scene.view.seats() < 8 {
            canvas.text(
                lower,
                doing.trim_ascii_end(),
                Font::Small.ink(theme::GOLD).aligned(Align::Right),
            )
        } else {
            70
        };
        canvas.text(
            rect(76, 193, 152 - taken, 17),
            self.zones.hand_name(scene, seat),
            Font::Small.ink(theme::MUTED),
        );
    }
}

fn dealer_button(canvas: &mut Canvas<'_>, at: Point) {
    canvas.rounded(rect(at.x, at.y - 1, 15, 15), 7, theme::IVORY);
    canvas.text(
        rect(at.x, at.y - 1, 16, 14),
        "D",
        Font::Small.ink(theme::INK).aligned(Align::Centre),
    );
}
