//! A place's cards side by side, overlapping or scrolling when they are many.

use fuda_core::{Card, Place};

use crate::draw::{Align, Canvas, CardArt, CardSize, Font, Point, format, point, rect, theme};
use crate::play::Scene;

/// The height of a strip of large cards, with room for picked ones to rise.
pub const HEIGHT: i32 = 69;
const RISE: i32 = 5;
const MARGIN: i32 = 6;
const KEPT: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Plain,
    /// It cannot be picked.
    Faded,
    Picked,
    /// Picked, with its place in an order.
    Numbered(u8),
}

pub type Marks<'a> = &'a dyn Fn(&Card) -> Mark;

/// Draws a place across the screen, [`HEIGHT`] tall, scrolled so that the cursor shows.
pub fn draw(
    canvas: &mut Canvas<'_>,
    scene: &Scene<'_>,
    place: Place,
    top: i32,
    cursor: Option<usize>,
    marks: Marks<'_>,
) {
    let mut rest = scene.view.cards(place);
    let count = rest.len() as i32;
    // A view sorts a hand afresh for each pass, so keep as many cards as a hand usually has.
    let kept: heapless::Vec<Card, KEPT> = rest.by_ref().take(KEPT).collect();
    let cards = kept.iter().copied().chain(rest);
    let can_overlap = cards
        .clone()
        .all(|card| matches!(scene.art(card.face), CardArt::Playing(_) | CardArt::Back(_)));
    let (size, width, least) = match can_overlap {
        true if count > 9 => (CardSize::Slim, 28, 15),
        true => (CardSize::Large, 42, 22),
        false => (CardSize::Large, 42, 45),
    };
    let room = 240 - 2 * MARGIN - width;
    let step = (room / (count - 1).max(1)).clamp(least, width + 4);
    let shown = count.min(room / step + 1);
    let first = (cursor.unwrap_or(0) as i32 - shown / 2).clamp(0, count - shown);
    let left = (240 - width - (shown - 1) * step) / 2;
    let bottom = top + HEIGHT - 3;
    for (index, card) in (first..first + shown).zip(cards.skip(first as usize)) {
        let at = point(
            left + (index - first) * step,
            bottom - size.at(Point::zero()).size.height as i32,
        );
        draw_card(
            canvas,
            scene,
            &card,
            at,
            size,
            marks(&card),
            cursor == Some(index as usize),
        );
    }
    for (is_more, x, direction) in [(first > 0, 0, -1), (first + shown < count, 239, 1)] {
        if is_more {
            canvas.arrow(point(x, bottom - 24), direction, 4, theme::GOLD);
        }
    }
}

pub fn draw_card(
    canvas: &mut Canvas<'_>,
    scene: &Scene<'_>,
    card: &Card,
    mut at: Point,
    size: CardSize,
    mark: Mark,
    has_cursor: bool,
) {
    let is_picked = matches!(mark, Mark::Picked | Mark::Numbered(_));
    if is_picked && size != CardSize::Small {
        at.y -= RISE;
    }
    if has_cursor {
        canvas.card_halo(at, size, theme::GOLD);
    }
    let paper = match mark {
        _ if has_cursor && size == CardSize::Slim && mark != Mark::Faded => theme::GOLD,
        Mark::Faded => theme::FADED,
        _ if is_picked => theme::PICKED,
        _ => theme::IVORY,
    };
    canvas.card_on(at, size, scene.art(card.face), paper);
    if mark == Mark::Picked && size == CardSize::Small {
        canvas.rounded(rect(at.x + 13, at.y + 21, 11, 11), 5, theme::INK);
        canvas.rounded(rect(at.x + 14, at.y + 22, 9, 9), 4, theme::GOLD);
    }
    if let Mark::Numbered(number) = mark {
        let badge = rect(at.x - 1, at.y + size.at(at).size.height as i32 - 14, 17, 16);
        canvas.rounded(badge, 7, theme::INK);
        canvas.text(
            badge,
            &format::<3>(format_args!("{number}")),
            Font::Small.ink(theme::GOLD).aligned(Align::Centre),
        );
    }
}

/// Columns in a grid of small cards.
pub const COLUMNS: usize = 9;

/// Draws a place in rows of small cards between `top` and `bottom`, scrolled to the cursor.
pub fn draw_grid(
    canvas: &mut Canvas<'_>,
    scene: &Scene<'_>,
    place: Place,
    (top, bottom): (i32, i32),
    cursor: usize,
    marks: Marks<'_>,
) {
    let cards = scene.view.cards(place);
    let rows = ((bottom - top) / 35).max(1) as usize;
    let first = (cursor / COLUMNS)
        .saturating_sub(rows / 2)
        .min(cards.len().div_ceil(COLUMNS).saturating_sub(rows))
        * COLUMNS;
    for (index, card) in cards.skip(first).take(rows * COLUMNS).enumerate() {
        let at = point(
            4 + (index % COLUMNS) as i32 * 26,
            top + 3 + (index / COLUMNS) as i32 * 35,
        );
        draw_card(
            canvas,
            scene,
            &card,
            at,
            CardSize::Small,
            marks(&card),
            first + index == cursor,
        );
    }
}
