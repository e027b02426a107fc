//! The drawing toolkit. Everything is a method of [`Canvas`], and is clipped to the screen.

mod canvas;
mod cards;
mod glyphs;
mod shapes;
mod text;
pub mod theme;
mod widgets;
mod wrap;

pub use canvas::{Canvas, FrameBuffer, SCREEN_SIZE};
pub use cards::{CardArt, CardBack, CardSize, grid_position};
pub use embedded_graphics_core::{
    geometry::Point, pixelcolor::Rgb565 as Colour, primitives::Rectangle,
};
pub use text::{Align, CARD_SIGN, FAINT, Font, append, format};
pub use widgets::{BODY, DrawRow, List, Row, Value};
pub use wrap::Lines;

/// The point `x` pixels from the left and `y` from the top.
pub const fn point(x: i32, y: i32) -> Point {
    Point::new(x, y)
}

/// A rectangle from its top left corner and its size. A negative size counts as none.
pub const fn rect(x: i32, y: i32, width: i32, height: i32) -> Rectangle {
    const fn length(signed: i32) -> u32 {
        if signed < 0 { 0 } else { signed as u32 }
    }
    Rectangle::new(
        point(x, y),
        embedded_graphics_core::geometry::Size::new(length(width), length(height)),
    )
}

/// The inverse of [`rect`].
fn sides(area: Rectangle) -> (i32, i32, i32, i32) {
    (
        area.top_left.x,
        area.top_left.y,
        area.size.width as i32,
        area.size.height as i32,
    )
}

/// `area` with `margin` taken off every side, or added if it is negative.
pub fn inset(area: Rectangle, margin: i32) -> Rectangle {
    let (x, y, width, height) = sides(area);
    rect(
        x + margin,
        y + margin,
        width - 2 * margin,
        height - 2 * margin,
    )
}
