//! The terminal's colours and width.

use crate::terminal;

/// A colour or a weight, by its code.
#[derive(Clone, Copy)]
pub enum Color {
    Bold = 1,
    Dim = 2,
    Red = 31,
    Green = 32,
    Yellow = 33,
    Blue = 34,
    Magenta = 35,
    Cyan = 36,
}

impl Color {
    /// The hue nearest to `#rrggbb`. The terminal's own hues suit its background, whatever it is.
    pub fn nearest(color: &str) -> Option<Self> {
        let color = u32::from_str_radix(color.strip_prefix('#')?, 16).ok()?;
        let [_, red, green, blue] = color.to_be_bytes().map(u32::from);
        let (high, low) = (red.max(green).max(blue), red.min(green).min(blue));
        match [red, green, blue].map(|part| 5 * (part - low) > 2 * (high - low)) {
            _ if high - low < 32 => None,
            [true, false, false] => Some(Self::Red),
            [false, true, false] => Some(Self::Green),
            [true, true, _] => Some(Self::Yellow),
            [true, false, true] => Some(Self::Magenta),
            [false, true, true] => Some(Self::Cyan),
            [false, false, _] => Some(Self::Blue),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Style {
    pub has_color: bool,
    pub columns: usize,
}

impl Style {
    pub fn for_stdout() -> Self {
        Self {
            has_color: terminal::wants_color(&std::io::stdout()),
            columns: terminal::columns(),
        }
    }

    pub fn paint(self, color: Color, text: &str) -> String {
        if !self.has_color || text.is_empty() {
            return text.to_owned();
        }
        // Ending a weight leaves the colour, and the reverse, so that the two can nest.
        let is_weight = matches!(color, Color::Bold | Color::Dim);
        let end = if is_weight { 22 } else { 39 };
        format!("\x1b[{}m{text}\x1b[{end}m", color as u8)
    }
}
