//! Choosing a number, digit by digit, so that any range takes few presses.

use super::{overview, strip};
use crate::board::Board;
use crate::draw::{Align, Font, format, rect, theme};
use crate::input::Button;
use crate::play::{Flow, Scene};
use crate::{Device, phrase};

const HEIGHT: i32 = 32;
const DIGIT_WIDTH: i32 = 14;

/// B gives `None`.
pub fn ask(
    device: &mut Device<'_, impl Board>,
    scene: &Scene<'_>,
    title: &str,
    min: i32,
    max: i32,
) -> Flow<Option<i32>> {
    let digits = min.unsigned_abs().max(max.unsigned_abs()).max(1).ilog10() + 1;
    let (mut number, mut power) = (0.max(min).min(max), 0);
    loop {
        let canvas = &mut device.canvas;
        canvas.page(
            title,
            &[
                (Button::A, scene.say(phrase::SELECT)),
                (Button::Up, scene.say(phrase::CHANGE)),
                (Button::Y, scene.say(phrase::TABLE)),
            ],
        );
        let top = overview::BOTTOM - HEIGHT;
        overview::with_hand(canvas, scene, top - 1, &|_| strip::Mark::Plain);
        canvas.rounded(rect(6, top, 228, HEIGHT - 2), 5, theme::RAISED);
        let right = 120 + digits as i32 * DIGIT_WIDTH / 2;
        for (bound, align) in [(min, Align::Left), (max, Align::Right)]
            .into_iter()
            .filter(|_| digits < 7)
        {
            canvas.text(
                rect(14, top, 212, HEIGHT - 2),
                &format::<12>(format_args!("{bound}")),
                Font::Small.ink(theme::MUTED).aligned(align),
            );
        }
        for place in 0..digits + u32::from(number < 0) {
            let cell = rect(
                right - (place as i32 + 1) * DIGIT_WIDTH,
                top + 3,
                DIGIT_WIDTH,
                HEIGHT - 8,
            );
            if place == power {
                canvas.rounded(cell, 3, theme::GOLD);
            }
            let digit = if place < digits {
                (number.unsigned_abs() / 10u32.pow(place) % 10) as usize
            } else {
                10
            };
            let ink = if place == power {
                theme::INK
            } else {
                theme::IVORY
            };
            canvas.text(
                cell,
                "0123456789-".get(digit..=digit).unwrap_or(""),
                Font::Body.ink(ink).aligned(Align::Centre),
            );
        }
        device.show();
        match device.press()? {
            Button::A => return Ok(Some(number)),
            Button::B => return Ok(None),
            Button::Up => number = number.saturating_add(10i32.pow(power)).min(max),
            Button::Down => number = number.saturating_sub(10i32.pow(power)).max(min),
            Button::Left => power = (power + 1).min(digits - 1),
            Button::Right => power = power.saturating_sub(1),
            other => _ = scene.handle(device, other)?,
        }
    }
}
