//! Choosing the size of a bet.

use super::actions::Action;
use crate::board::Board;
use crate::draw::{Align, Canvas, Font, format, point, rect, theme};
use crate::input::Button;
use crate::play::{Flow, Scene};
use crate::{Device, phrase};

/// The amounts that the picker steps and jumps by.
pub struct Stakes {
    pub step: i32,
    /// The highest wager so far.
    pub level: i32,
    /// The pot as it would be after a call.
    pub pot: i32,
}

/// B gives `None`.
pub fn pick(
    device: &mut Device<'_, impl Board>,
    scene: &Scene<'_>,
    action: &Action,
    stakes: &Stakes,
    table: &dyn Fn(&mut Canvas<'_>),
) -> Flow<Option<i32>> {
    let (least, most) = action.amounts;
    let share = |halves: i32| {
        stakes
            .level
            .saturating_add((stakes.pot / 2).saturating_mul(halves) + stakes.pot % 2 * (halves / 2))
    };
    let stops = [
        (most, phrase::ALL_IN),
        (share(4), phrase::TWICE_THE_POT),
        (share(2), phrase::POT),
        (share(1), phrase::HALF_THE_POT),
        (least, phrase::LEAST),
    ];
    let stops = || {
        stops
            .into_iter()
            .filter(|(amount, _)| (least..=most).contains(amount))
    };
    let (step, mut amount) = (stakes.step.max(1), least);
    loop {
        let canvas = &mut device.canvas;
        table(canvas);
        canvas.rounded(rect(68, 166, 170, 50), 6, theme::SHADE);
        let line = rect(77, 169, 153, 22);
        let name = stops()
            .find(|&(stop, _)| stop == amount)
            .map_or("", |(_, name)| scene.say(name));
        let taken = canvas.text(
            line,
            name,
            Font::Small.ink(theme::MUTED).aligned(Align::Right),
        );
        canvas.fitted(
            rect(77, 169, 149 - taken, 22),
            &format::<56>(format_args!("{} {amount}", action.text)),
            theme::GOLD,
            Align::Left,
        );
        let along = (i64::from(amount - least) * 122 / i64::from(most - least).max(1)) as i32;
        canvas.fill(rect(92, 201, 122, 3), theme::RAISED);
        canvas.fill(rect(92, 201, along, 3), theme::GOLD);
        canvas.rounded(rect(86 + along, 196, 13, 13), 6, theme::GOLD);
        canvas.arrow(point(76, 202), -1, 4, theme::MUTED);
        canvas.arrow(point(230, 202), 1, 4, theme::MUTED);
        canvas.hints(&[
            (Button::A, scene.say(phrase::OK)),
            (Button::Up, scene.say(phrase::AMOUNT)),
            (Button::B, scene.say(phrase::BACK)),
        ]);
        device.show();
        amount = match device.press()? {
            Button::A => return Ok(Some(amount)),
            Button::B => return Ok(None),
            Button::Left => ((amount - 1) / step * step).max(least),
            Button::Right => (amount / step + 1).saturating_mul(step).min(most),
            Button::Up => stops()
                .map(|(stop, _)| stop)
                .filter(|&stop| stop > amount)
                .min()
                .unwrap_or(most),
            Button::Down => stops()
                .map(|(stop, _)| stop)
                .filter(|&stop| stop < amount)
                .max()
                .unwrap_or(least),
            other => scene.handle(device, other).map(|_| amount)?,
        };
    }
}
