//! The table at a glance: the other seats, the game's entries, what lies face up, and the news.

use core::fmt::Write;

use fuda_core::pack::Layout;
use fuda_core::{Card, Owner, Place, Seat, Value};
use fuda_shown::{Drawing, drawing, hand, layout};

use super::strip::{self, Marks};
use crate::draw::{Align, CARD_SIGN, Canvas, CardSize, Colour, Font, format, point, rect, theme};
use crate::play::{Line, Scene};

const TOP: i32 = 31;
/// Where the hints begin.
pub const BOTTOM: i32 = 218;
const LINE: i32 = 15;
/// The height of a row of small cards.
const CARDS: i32 = 34;

/// Whether a place is drawn as cards, and not only counted.
fn has_cards_to_draw(scene: &Scene<'_>, place: Place) -> bool {
    !matches!(drawing(scene.view, place), Drawing::Empty | Drawing::Count)
}

/// Fills the page down to `bottom`, with the viewer's hand last.
pub fn with_hand(canvas: &mut Canvas<'_>, scene: &Scene<'_>, mut bottom: i32, marks: Marks<'_>) {
    let hand = hand(scene.view).filter(|&hand| scene.view.cards(hand).len() > 0);
    if let Some(hand) = hand {
        bottom -= strip::HEIGHT;
        strip::draw(canvas, scene, hand, bottom, None, marks);
    }
    draw(canvas, scene, bottom, hand, "");
}

/// Draws what fits above `bottom`, apart from one place. A `caption` stands in for the news.
pub fn draw(
    canvas: &mut Canvas<'_>,
    scene: &Scene<'_>,
    mut bottom: i32,
    except: Option<Place>,
    caption: &str,
) {
    let mut top = seats(canvas, scene, bottom);
    let mut facts = Line::new();
    write_facts(&mut facts, scene, None, false);
    if let Some(seat) = scene.view.seat() {
        write_facts(&mut facts, scene, Some(seat), true);
    }
    // Empty places come last, as the first to give way.
    for seat in [None].into_iter().chain(scene.view.seat().map(Some)) {
        write_sizes(&mut facts, scene, seat, true, Drawing::Empty);
    }
    let room = bottom - top;
    let most = if room > 110 {
        2
    } else {
        i32::from(room >= LINE)
    };
    top += LINE * centred(canvas, top, most, &facts, theme::MUTED);
    let news = if caption.is_empty() {
        scene.journal.latest()
    } else {
        caption
    };
    let lines = Font::Small.wrap(news, 228).take(2).count().max(1) as i32;
    // The news gives way to a row of cards, and a caption does not.
    let mut others = scene.view.places().filter(|&place| Some(place) != except);
    let gives_way = caption.is_empty()
        && bottom - top >= CARDS
        && others.any(|place| has_cards_to_draw(scene, place));
    let spared = if gives_way { CARDS } else { 0 };
    let lines = lines.min((bottom - top - spared) / LINE);
    if lines > 0 {
        bottom -= lines * LINE;
        let ink = if caption.is_empty() {
            theme::IVORY
        } else {
            theme::GOLD
        };
        centred(canvas, bottom, lines, news, ink);
    }
    places(canvas, scene, top, bottom, except);
}

/// Draws up to `most` lines, the last ending in "…" if there is more. Returns how many it drew.
fn centred(canvas: &mut Canvas<'_>, top: i32, most: i32, text: &str, ink: Colour) -> i32 {
    let mut lines = Font::Small.wrap(text, 228);
    for row in 0..most {
        let rest = lines.rest();
        let Some(line) = lines.next() else { return row };
        canvas.text(
            rect(6, top + row * LINE, 228, LINE),
            if row + 1 == most { rest } else { line },
            Font::Small.ink(ink).aligned(Align::Centre),
        );
    }
    most
}

/// A seat's entries, or the game's, then the sizes of its places that are only counted.
pub fn write_facts(line: &mut Line, scene: &Scene<'_>, seat: Option<Seat>, is_brief: bool) {
    scene.write_entries(line, seat.map_or(Owner::Global, Owner::Seat), is_brief);
    write_sizes(line, scene, seat, is_brief, Drawing::Count);
}

/// The sizes of a seat's places that are drawn so. With `is_brief`, not those of its hands.
pub fn write_sizes(
    line: &mut Line,
    scene: &Scene<'_>,
    seat: Option<Seat>,
    is_brief: bool,
    drawn: Drawing,
) {
    for place in fuda_shown::places_of(scene.view, seat) {
        let is_left_out = is_brief && layout(scene.view, place) == Layout::Hand;
        if !is_left_out && drawing(scene.view, place) == drawn {
            let count = Value::Int(scene.view.cards(place).len() as i32);
            scene.write_fact(line, scene.zone_name(place), count, false);
        }
    }
}

/// Draws a tab for each other seat, in turn order, and returns where they end.
fn seats(canvas: &mut Canvas<'_>, scene: &Scene<'_>, bottom: i32) -> i32 {
    let (seats, me) = (i32::from(scene.view.seats()), scene.view.seat());
    let others = seats - i32::from(me.is_some());
    if others == 0 {
        return TOP;
    }
    let columns = if others > 3 { (others + 1) / 2 } else { others }.min(4);
    let is_roomy = (2..=3).contains(&others) && bottom > 110;
    let (width, height) = (
        236 / columns,
        if is_roomy { 2 * LINE + 3 } else { LINE + 3 },
    );
    for index in 0..others {
        let seat = ((me.map_or(0, |me| i32::from(me) + 1) + index) % seats) as Seat;
        let (x, y) = (
            3 + index % columns * width,
            TOP + index / columns * (height + 2),
        );
        let is_asked = scene.asked() == Some(seat);
        let (ground, ink, faint) = if is_asked {
            (theme::GOLD, theme::INK, theme::INK)
        } else {
            (theme::RAISED, theme::IVORY, theme::MUTED)
        };
        canvas.rounded(rect(x, y, width - 2, height), 4, ground);
        let hands = scene
            .view
            .places()
            .filter(|&place| place.seat == Some(seat) && layout(scene.view, place) == Layout::Hand);
        let mut count = Line::new();
        for hand in hands.take(1) {
            write!(count, "{CARD_SIGN}{}", scene.view.cards(hand).len()).ok();
        }
        let line = rect(x + 4, y + 1, width - 10, LINE);
        let taken = canvas.text(line, &count, Font::Small.ink(ink).aligned(Align::Right));
        let name = scene.name_within(seat, width - 11 - taken);
        let named = canvas.text(line, &name, Font::Small.ink(ink));
        if is_asked && !scene.is_person(seat) {
            canvas.fill(
                rect(
                    x + 4 + (width - 22) * i32::from(scene.tick % 4) / 3,
                    y + height - 2,
                    12,
                    2,
                ),
                theme::INK,
            );
        }
        let mut facts = Line::new();
        write_facts(&mut facts, scene, Some(seat), true);
        if is_roomy {
            canvas.text(
                rect(x + 4, y + LINE + 1, width - 8, LINE),
                &facts,
                Font::Small.ink(faint),
            );
        } else if others == 1 {
            canvas.text(
                rect(x + named + 12, y + 1, width - named - taken - 22, LINE),
                &facts,
                Font::Small.ink(faint),
            );
        }
    }
    TOP + (others + columns - 1) / columns * (height + 2)
}

/// Sets the places that have something to see in rows, each under its name, as far as they fit,
/// and counts the rest.
fn places(
    canvas: &mut Canvas<'_>,
    scene: &Scene<'_>,
    top: i32,
    bottom: i32,
    except: Option<Place>,
) {
    const STEP: i32 = 25;
    /// What shows of a card's back under the next card.
    const SLIVER: i32 = 5;
    const ROW: i32 = LINE + CARDS;
    let mut places: heapless::Vec<Place, 32> = heapless::Vec::new();
    // Piles give way to rows.
    for is_pile in [false, true] {
        for place in fuda_shown::places(scene.view).filter(|&place| Some(place) != except) {
            if matches!(layout(scene.view, place), Layout::Pile | Layout::Deck) == is_pile
                && has_cards_to_draw(scene, place)
            {
                places.push(place).ok();
            }
        }
    }
    match places[..] {
        [only] if layout(scene.view, only) == Layout::Grid && bottom - top >= 35 => {
            return strip::draw_grid(canvas, scene, only, (top, bottom), 0, &|_| {
                strip::Mark::Plain
            });
        }
        [only] if layout(scene.view, only) == Layout::Row && bottom - top >= strip::HEIGHT - 6 => {
            return strip::draw(
                canvas,
                scene,
                only,
                (top + bottom - strip::HEIGHT) / 2 - 2,
                None,
                &|_| strip::Mark::Plain,
            );
        }
        _ => {}
    }
    let has_names = bottom - top >= ROW;
    let is_alone = places.len() == 1;
    let (mut x, mut y, row) = (6, top, if has_names { ROW } else { ROW - LINE });
    let step = |card: Card| {
        if card.face.is_some() || is_alone {
            STEP
        } else {
            SLIVER
        }
    };
    for (drawn, &place) in places.iter().enumerate() {
        let cards = scene.view.cards(place);
        let most = if matches!(layout(scene.view, place), Layout::Pile | Layout::Deck) {
            1
        } else {
            9
        };
        let shown = cards.len().min(most);
        let mut name = Line::new();
        if has_names && (!is_alone || shown < cards.len()) {
            scene.write_place(&mut name, place);
            if shown < cards.len() {
                write!(name, " {}", cards.len()).ok();
            }
        }
        let cards = cards.skip(cards.len() - shown);
        let spread: i32 = cards.clone().take(shown - 1).map(step).sum();
        let width = Font::Small.width(&name).max(spread + STEP).min(228);
        if is_alone {
            (x, y) = (
                (240 - width) / 2,
                top.max((top + bottom - row - if name.is_empty() { row - CARDS } else { 0 }) / 2),
            );
        } else if x + width > 234 {
            (x, y) = (6, y + row);
        }
        if y + row > bottom {
            if bottom > top {
                // With no line of its own, it covers the end of the entries.
                let y = if bottom - top < 12 { top } else { bottom } - 13;
                let badge = rect(208, y, 26, 14);
                canvas.rounded(badge, 6, theme::SHADE);
                canvas.text(
                    badge,
                    &format::<4>(format_args!("+{}", places.len() - drawn)),
                    Font::Small.ink(theme::GOLD).aligned(Align::Centre),
                );
            }
            return;
        }
        canvas.text(
            rect(x, y, width, LINE),
            &name,
            Font::Small.ink(theme::MUTED),
        );
        let mut at = point(x, y + row - 33);
        for card in cards {
            canvas.card(at, CardSize::Small, scene.art(card.face));
            at.x += step(card);
        }
        x += width + 9;
    }
}
