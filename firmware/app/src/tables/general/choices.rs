//! A list of what a prompt offers. There may be thousands, so only a window of them is kept.

use core::ops::ControlFlow;

use fuda_core::{Answer, Choice, Fault, Handle, Prompt};
use fuda_shown::{OfferOrder, Rank};
use heapless::{String, Vec};

use super::strip::{self, Mark};
use super::{number, overview, question};
use crate::board::Board;
use crate::draw::{Canvas, Font, List, Row, Value, format, rect, theme};
use crate::input::Button;
use crate::play::{Flow, Scene, faulted};
use crate::{Device, phrase};

const KEPT: usize = 24;
const SHOWN: usize = 4;
/// The room for text in a row that has a scroll bar beside it.
const ROW_WIDTH: i32 = 205;

/// Where a choice is listed: those that are not cards come first.
type Key = (bool, Rank);

/// What a window is to be around.
#[derive(Clone, Copy)]
enum Middle {
    Start,
    At(Key),
    End,
}

struct Entry {
    key: Key,
    text: String<96>,
    numbers: Option<(i32, i32)>,
}

/// The rows of the list that are at hand, from row `first` on.
#[derive(Default)]
struct Window {
    entries: Vec<Entry, KEPT>,
    first: usize,
    count: usize,
}

fn is_listed(choice: &Choice<'_>, picked: &[Handle]) -> bool {
    picked.is_empty()
        || choice.cards().is_some_and(|cards| {
            cards.len() == picked.len() && picked.iter().all(|&handle| cards.contains(handle))
        })
}

/// Whether any choice is of just these cards.
pub fn exist(prompt: &Prompt<'_>, picked: &[Handle]) -> bool {
    let mut found = false;
    let visited = prompt.choices(|choice| {
        found = is_listed(&choice, picked);
        if found {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    visited.is_ok() && found
}

impl Window {
    /// Keeps the choices around `row`, and counts them all. With no room to sort them, it moves a
    /// few rows at a time, unless it can start from an end of the list.
    fn move_to(
        &mut self,
        scene: &Scene<'_>,
        prompt: &Prompt<'_>,
        picked: &[Handle],
        row: usize,
    ) -> Result<(), Fault> {
        let mut keys = Vec::<Key, KEPT>::from_iter(self.entries.iter().map(|entry| entry.key));
        loop {
            let nearest = row.saturating_sub(self.first).min(keys.len().max(1) - 1);
            let middle = match keys.get(nearest) {
                Some(&key) if row >= KEPT / 2 && row + KEPT / 2 < self.count => Middle::At(key),
                Some(_) if row >= KEPT / 2 => Middle::End,
                _ => Middle::Start,
            };
            let is_centred = !matches!(middle, Middle::At(_)) || self.first + nearest == row;
            keys = self.keys_around(prompt, picked, middle)?;
            if is_centred {
                break;
            }
        }
        self.entries.clear();
        prompt.choices(|choice| {
            if let Some(&key) = keys.iter().find(|key| key.1.index() == choice.index) {
                let entry = Entry {
                    key,
                    text: format(format_args!("{}", scene.text(choice.text))),
                    numbers: choice.numbers,
                };
                let at = self.entries.partition_point(|other| other.key < key);
                self.entries.insert(at, entry).ok();
            }
            ControlFlow::Continue(())
        })
    }

    /// The keys that are nearest to `middle`, in order. Sets `first` and `count` to suit.
    fn keys_around(
        &mut self,
        prompt: &Prompt<'_>,
        picked: &[Handle],
        middle: Middle,
    ) -> Result<Vec<Key, KEPT>, Fault> {
        let (mut before, mut after) = (Vec::<Key, KEPT>::new(), Vec::<Key, KEPT>::new());
        let (mut order, mut earlier) = (OfferOrder::new(prompt.view()), 0);
        self.count = 0;
        prompt.choices(|choice| {
            let key = (choice.cards().is_some(), order.rank(&choice));
            if is_listed(&choice, picked) {
                let is_before = match middle {
                    Middle::Start => false,
                    Middle::At(middle) => key < middle,
                    Middle::End => true,
                };
                // Each side has its nearest first.
                let side = if is_before { &mut before } else { &mut after };
                let at = side.partition_point(|&other| (other < key) != is_before);
                if at < KEPT {
                    side.truncate(KEPT - 1);
                    side.insert(at, key).ok();
                }
                earlier += usize::from(is_before);
                self.count += 1;
            }
            ControlFlow::Continue(())
        })?;
        before.truncate(KEPT - after.len().min(KEPT / 2));
        self.first = earlier - before.len();
        let keys = before.iter().rev().chain(&after).copied();
        Ok(keys.take(KEPT).collect())
    }

    fn entry(&self, row: usize) -> Option<&Entry> {
        self.entries.get(row.checked_sub(self.first)?)
    }
}

/// Repeats above the list a choice that is too long for its row, as choices often differ only at
/// their ends.
fn spell_out(canvas: &mut Canvas<'_>, entry: &Entry, list_top: i32) {
    let (text, arrow) = (&entry.text, entry.numbers.map_or(0, |_| 10));
    if Font::Small.width(text) + arrow > ROW_WIDTH {
        let height = Font::Small.wrap(text, 216).take(4).count() as i32 * Font::Small.line_height();
        let top = list_top - height - 4;
        canvas.rounded(rect(6, top - 2, 228, height + 4), 5, theme::SHADE);
        canvas.paragraph(
            rect(12, top, 216, height),
            text,
            Font::Small.ink(theme::GOLD),
        );
    }
}

/// Asks until one is chosen; B pauses the game.
pub fn insist(
    device: &mut Device<'_, impl Board>,
    scene: &Scene<'_>,
    prompt: &Prompt<'_>,
) -> Flow<Answer> {
    loop {
        match ask(device, scene, prompt, &[])? {
            Some(answer) => return Ok(answer),
            None => _ = scene.handle(device, Button::B)?,
        }
    }
}

/// Offers the choices that are of the `picked` cards, or all if there are none. B gives `None`.
pub fn ask(
    device: &mut Device<'_, impl Board>,
    scene: &Scene<'_>,
    prompt: &Prompt<'_>,
    picked: &[Handle],
) -> Flow<Option<Answer>> {
    let (mut window, mut list) = (Window::default(), List::compact());
    let title = question(scene, prompt, phrase::CHOOSE);
    loop {
        let near =
            list.selected.saturating_sub(SHOWN - 1)..(list.selected + SHOWN).min(window.count);
        if window.count == 0 || near.into_iter().any(|row| window.entry(row).is_none()) {
            window
                .move_to(scene, prompt, picked, list.selected)
                .map_err(|fault| faulted(device, &fault))?;
        }
        let is_settled = window.count == 1 && !picked.is_empty();
        if !is_settled {
            device.canvas.page(
                &title,
                &[
                    (Button::A, scene.say(phrase::SELECT)),
                    (Button::Y, scene.say(phrase::TABLE)),
                ],
            );
            let has_hand =
                fuda_shown::hand(scene.view).is_some_and(|hand| scene.view.cards(hand).len() > 0);
            let height = window.count.min(SHOWN - usize::from(has_hand)) as i32 * list.row_height();
            let top = overview::BOTTOM - height;
            let marks = |card: &fuda_core::Card| {
                if picked.contains(&card.handle) {
                    Mark::Picked
                } else {
                    strip::Mark::Plain
                }
            };
            overview::with_hand(&mut device.canvas, scene, top - 1, &marks);
            list.draw_with(
                &mut device.canvas,
                rect(6, top, 228, height),
                window.count,
                &mut |row, draw| {
                    if let Some(entry) = window.entry(row) {
                        draw(Row(
                            &entry.text,
                            if entry.numbers.is_some() {
                                Value::More
                            } else {
                                Value::None
                            },
                        ));
                    }
                },
            );
            if let Some(entry) = window.entry(list.selected) {
                spell_out(&mut device.canvas, entry, top);
            }
            device.show();
        }
        match (
            if is_settled {
                Button::A
            } else {
                device.press()?
            },
            window.entry(list.selected),
        ) {
            (Button::A, Some(entry)) => {
                let number = match entry.numbers {
                    Some((min, max)) if min < max => {
                        number::ask(device, scene, &entry.text, min, max)?
                    }
                    numbers => Some(numbers.map_or(0, |(only, _)| only)),
                };
                if number.is_some() || is_settled {
                    return Ok(number.map(|number| Answer::Choice {
                        index: entry.key.1.index(),
                        number,
                    }));
                }
            }
            (Button::B, _) => return Ok(None),
            (Button::Y, _) => _ = scene.handle(device, Button::Y)?,
            (Button::Left, _) => list.selected = list.selected.saturating_sub(10),
            (Button::Right, _) => {
                list.selected = (list.selected + 10).min(window.count.saturating_sub(1))
            }
            (button, _) => list.navigate(button, window.count),
        }
    }
}
