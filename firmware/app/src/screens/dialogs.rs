//! Notices and questions.

use crate::board::{Board, Off};
use crate::draw::{Align, BODY, Colour, FAINT, Font, List, Row, SCREEN_SIZE, inset, rect, theme};
use crate::input::Button;
use crate::{Device, Phrase, phrase, storage};

/// Shows a message until the player has read it. A long one runs over several pages.
pub fn notice(device: &mut Device<'_, impl Board>, title: &str, message: &str) -> Result<(), Off> {
    let language = device.language();
    let mut rest = message;
    loop {
        device.canvas.page(title, &[]);
        rest = panel(device, rest);
        let action = if rest.is_empty() {
            phrase::OK
        } else {
            phrase::NEXT
        };
        device.canvas.hints(&[(Button::A, language.of(action))]);
        device.show();
        if !yes_or_no(device)? || rest.is_empty() {
            return Ok(());
        }
    }
}

/// Asks before something that cannot be undone. A does it; B does not.
pub fn confirm(
    device: &mut Device<'_, impl Board>,
    title: &str,
    question: &str,
    action: &str,
) -> Result<bool, Off> {
    let cancel = device.language().of(phrase::CANCEL);
    device
        .canvas
        .page(title, &[(Button::A, action), (Button::B, cancel)]);
    panel(device, question);
    device.show();
    yes_or_no(device)
}

/// Lets the player pick one of `rows`, or go back. `list` keeps the cursor for the next time.
pub fn choose(
    device: &mut Device<'_, impl Board>,
    title: &str,
    rows: &[Row<'_>],
    list: &mut List,
) -> Result<Option<usize>, Off> {
    let language = device.language();
    loop {
        device.canvas.page(
            title,
            &[
                (Button::A, language.of(phrase::SELECT)),
                (Button::B, language.of(phrase::BACK)),
            ],
        );
        list.draw(&mut device.canvas, BODY, rows);
        device.show();
        match device.press()? {
            Button::A if !rows.is_empty() => return Ok(Some(list.selected)),
            Button::B => return Ok(None),
            button => list.navigate(button, rows.len()),
        }
    }
}

/// Shows long texts, one after another, from line `first` or as near to it as fills the page.
pub fn read<'t>(
    device: &mut Device<'_, impl Board>,
    title: &str,
    texts: &[&'t str],
    mut first: usize,
) -> Result<(), Off> {
    const LINES: usize = 11;
    let each_line = |visit: &mut dyn FnMut(&'t str, Colour)| {
        for (index, text) in texts.iter().filter(|text| !text.is_empty()).enumerate() {
            if index > 0 {
                visit("", theme::IVORY);
            }
            let (mut lines, mut ink) = (Font::Small.wrap(text, 220), theme::IVORY);
            let mut is_new = true;
            while let Some(line) = lines.next() {
                if is_new {
                    ink = if line.starts_with(FAINT) {
                        theme::MUTED
                    } else {
                        theme::IVORY
                    };
                }
                is_new = text.as_bytes()[..text.len() - lines.rest().len()].ends_with(b"\n");
                visit(line, ink);
            }
        }
    };
    loop {
        let language = device.language();
        device.canvas.page(title, &[]);
        // Measuring is most of the work, so one pass both counts the lines and keeps those to show.
        let (mut shown, mut count) = (heapless::Deque::<_, LINES>::new(), 0);
        each_line(&mut |line, ink| {
            if count < first.saturating_add(LINES) {
                if shown.is_full() {
                    shown.pop_front();
                }
                shown.push_back((line, ink)).ok();
            }
            count += 1;
        });
        let last = count.saturating_sub(LINES);
        first = first.min(last);
        for (row, &(line, ink)) in (0..).zip(&shown) {
            device
                .canvas
                .text(rect(8, 35 + 16 * row, 222, 16), line, Font::Small.ink(ink));
        }
        device
            .canvas
            .scroll_bar(rect(234, 35, 3, 176), first, LINES, count);
        let action = if first < last {
            phrase::NEXT
        } else {
            phrase::OK
        };
        device.canvas.hints(&[
            (Button::A, language.of(action)),
            (
                Button::Up,
                language.of(if last > 0 {
                    phrase::SCROLL
                } else {
                    Phrase::EMPTY
                }),
            ),
        ]);
        device.show();
        match device.press()? {
            Button::A if first == last => return Ok(()),
            Button::Up => first = first.saturating_sub(3),
            Button::Down => first += 3,
            Button::Left => first = first.saturating_sub(LINES - 1),
            Button::A | Button::Right => first += LINES - 1,
            Button::B | Button::X | Button::Y => return Ok(()),
        }
    }
}

/// Tells the player if a write failed.
pub fn report(
    device: &mut Device<'_, impl Board>,
    outcome: Result<(), storage::Error>,
) -> Result<(), Off> {
    let Err(error) = outcome else { return Ok(()) };
    log!("storage failed: {}", error);
    let language = device.language();
    let message = match error {
        storage::Error::TooLarge => phrase::TOO_LARGE_TO_SAVE,
        storage::Error::Flash => phrase::FLASH_FAILED,
        _ => phrase::DATA_UNUSABLE,
    };
    notice(device, language.of(phrase::NOT_SAVED), language.of(message))
}

/// Draws as much of `message` as fits on a card in mid-page, and returns the rest.
fn panel<'t>(device: &mut Device<'_, impl Board>, message: &'t str) -> &'t str {
    const PADDING: i32 = 12;
    let width = BODY.size.width as i32;
    let lines = Font::Body
        .wrap(message, width - 2 * PADDING)
        .take(7)
        .count() as i32;
    let height = lines * Font::Body.line_height() + 2 * PADDING;
    let area = rect(
        BODY.top_left.x,
        (SCREEN_SIZE + 6 - height) / 2,
        width,
        height,
    );
    device.canvas.rounded(area, 7, theme::IVORY);
    let align = if lines > 3 {
        Align::Left
    } else {
        Align::Centre
    };
    device.canvas.paragraph(
        inset(area, PADDING),
        message,
        Font::Body.ink(theme::INK).aligned(align),
    )
}

fn yes_or_no(device: &mut Device<'_, impl Board>) -> Result<bool, Off> {
    loop {
        if let button @ (Button::A | Button::B) = device.press()? {
            return Ok(button == Button::A);
        }
    }
}
