//! English and Japanese text, with suit signs. `fuda_cartridge::glyphs` lists what can be drawn;
//! any other character shows as an empty box.

use core::fmt::{self, Write};

use fuda_cartridge::glyphs::stand_in;

use super::glyphs::{self, Glyphs};
use super::shapes::Shape;
use super::{Canvas, Colour, Lines, Point, Rectangle, point, rect, sides, theme};

/// Draws as the back of a tiny card.
pub const CARD_SIGN: char = '\u{E000}';
/// Draws as nothing. A line that starts with it matters less.
pub const FAINT: char = '\u{1}';
const CARD_SIGN_WIDTH: i32 = 10;

/// Formats into a string of up to `BYTES` bytes, leaving out what does not fit.
pub fn format<const BYTES: usize>(arguments: fmt::Arguments<'_>) -> heapless::String<BYTES> {
    let mut text = heapless::String::new();
    append(&mut text, arguments);
    text
}

/// Adds as many characters as there is room for.
pub fn append(text: &mut dyn Write, arguments: fmt::Arguments<'_>) {
    struct Cut<'t>(&'t mut dyn Write);
    impl Write for Cut<'_> {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            text.chars()
                .try_for_each(|character| self.0.write_char(character))
        }
    }
    Cut(text).write_fmt(arguments).ok();
}

/// A size of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Font {
    /// For hints, labels and long passages: 16 pixels a line.
    Small,
    /// For titles and menus: 20 pixels a line.
    Body,
}

struct Typeface {
    latin: &'static Glyphs,
    japanese: &'static Glyphs,
    /// The width of a Japanese character.
    em: i32,
    line_height: i32,
    baseline: i32,
}

static SMALL: Typeface = Typeface {
    latin: glyphs::SMALL,
    japanese: glyphs::SMALL_JAPANESE,
    em: 12,
    line_height: 16,
    baseline: 13,
};
static BODY: Typeface = Typeface {
    latin: glyphs::BODY,
    japanese: glyphs::BODY_JAPANESE,
    em: 16,
    line_height: 20,
    baseline: 16,
};

impl Font {
    fn typeface(self) -> &'static Typeface {
        match self {
            Self::Small => &SMALL,
            Self::Body => &BODY,
        }
    }

    /// The distance from one line to the next.
    pub fn line_height(self) -> i32 {
        self.typeface().line_height
    }

    /// The width of `text` on one line.
    pub fn width(self, text: &str) -> i32 {
        text.chars().map(|character| self.advance(character)).sum()
    }

    /// Breaks `text` into lines no wider than `width`.
    pub fn wrap(self, text: &str, width: i32) -> Lines<'_> {
        Lines::new(text, self, width)
    }

    /// This font in a colour, aligned left.
    pub const fn ink(self, colour: Colour) -> Style {
        Style {
            font: self,
            colour,
            align: Align::Left,
        }
    }

    pub(super) fn advance(self, character: char) -> i32 {
        let typeface = self.typeface();
        match stand_in(character) {
            '\n' | '\r' | FAINT => 0,
            CARD_SIGN => CARD_SIGN_WIDTH,
            latin @ ..='ÿ' => typeface.latin.advance(latin).unwrap_or(typeface.em),
            _ => typeface.em,
        }
    }
}

/// Where text lies across its box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Align {
    Left,
    Centre,
    Right,
}

/// How text looks. Start from [`Font::ink`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    font: Font,
    colour: Colour,
    align: Align,
}

impl Style {
    /// The same style, aligned otherwise.
    pub const fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }
}

impl Canvas<'_> {
    /// Draws one line, midway down `area`, ending in "…" if it is too wide. Returns its width.
    pub fn text(&mut self, area: Rectangle, text: &str, style: Style) -> i32 {
        let (x, y, room, height) = sides(area);
        let font = style.font;
        let (mut shown, mut ending, mut width) = (text, "", 0);
        let mut with_ellipsis = (0, 0);
        for (index, character) in text.char_indices() {
            if width + font.typeface().em <= room {
                with_ellipsis = (index, width);
            }
            width += font.advance(character);
            if width > room {
                (shown, ending) = (text.get(..with_ellipsis.0).unwrap_or(""), "…");
                width = with_ellipsis.1 + font.typeface().em;
                break;
            }
        }
        let indent = match style.align {
            Align::Left => 0,
            Align::Centre => (room - width) / 2,
            Align::Right => room - width,
        };
        let mut pen = point(
            x + indent,
            y + (height - font.line_height()) / 2 + font.typeface().baseline,
        );
        for character in shown.chars().chain(ending.chars()) {
            pen.x += self.character(pen, character, style);
        }
        width
    }

    /// Draws wrapped text from the top of `area`. Returns the part that did not fit.
    pub fn paragraph<'t>(&mut self, area: Rectangle, text: &'t str, style: Style) -> &'t str {
        let (x, y, width, height) = sides(area);
        let step = style.font.line_height();
        let mut lines = style.font.wrap(text, width);
        for (row, line) in (0..height / step).zip(&mut lines) {
            self.text(rect(x, y + row * step, width, step), line, style);
        }
        lines.rest()
    }

    /// Draws as many whole sentences as fit in `area`, or else the start of the first.
    pub fn excerpt(&mut self, area: Rectangle, text: &str, style: Style) {
        let (.., width, height) = sides(area);
        let mut lines = style.font.wrap(text, width);
        lines
            .by_ref()
            .take((height / style.font.line_height()) as usize)
            .count();
        let fitting = text.get(..text.len() - lines.rest().len()).unwrap_or("");
        let stop = fitting
            .char_indices()
            .rfind(|&(_, sign)| matches!(sign, '.' | '!' | '。' | '！'));
        let end = stop
            .filter(|_| fitting.len() < text.len())
            .map_or(text.len(), |(at, sign)| at + sign.len_utf8());
        self.paragraph(area, text.get(..end).unwrap_or(""), style);
    }

    /// Draws a text in the large font if that fits, or else in the small one, on two lines if
    /// `area` is tall enough.
    pub fn fitted(&mut self, area: Rectangle, text: &str, colour: Colour, align: Align) {
        let (x, y, width, height) = sides(area);
        let font = if Font::Body.width(text) <= width {
            Font::Body
        } else {
            Font::Small
        };
        let (style, mut lines) = (font.ink(colour).aligned(align), font.wrap(text, width));
        match lines
            .next()
            .filter(|_| height >= 26 && !lines.rest().is_empty())
        {
            Some(first) => {
                self.text(rect(x, y + height / 2 - 14, width, 14), first, style);
                self.text(rect(x, y + height / 2 - 1, width, 14), lines.rest(), style);
            }
            None => _ = self.text(area, text, style),
        }
    }

    /// Draws the name "fuda", 72 pixels wide, from the left end of its baseline.
    pub fn wordmark(&mut self, mut pen: Point, colour: Colour) {
        for character in "fuda".chars() {
            pen.x += self
                .glyph(glyphs::WORDMARK, pen, character, colour)
                .unwrap_or(0);
        }
    }

    fn character(&mut self, pen: Point, character: char, Style { font, colour, .. }: Style) -> i32 {
        let Typeface {
            latin,
            japanese,
            em,
            ..
        } = font.typeface();
        // Suits are red only among plain text, whose colour tells what the background is.
        let red = match colour {
            theme::INK => theme::RED,
            theme::IVORY => theme::CORAL,
            other => other,
        };
        let mut sign = |shape: Shape, colour| {
            let mask = if font == Font::Small {
                shape.small()
            } else {
                shape.medium()
            };
            self.mask(pen + point((em - mask.size) / 2, -mask.size), mask, colour);
        };
        match stand_in(character) {
            '\n' | '\r' | FAINT => return 0,
            CARD_SIGN => {
                self.outline(rect(pen.x + 1, pen.y - 11, 8, 11), colour);
                self.fill(rect(pen.x + 3, pen.y - 9, 4, 7), colour);
                return CARD_SIGN_WIDTH;
            }
            '↕' => {
                for step in 0..4 {
                    for y in [pen.y - 11 + step, pen.y - 1 - step] {
                        self.fill(rect(pen.x + em / 2 - step, y, 2 * step + 1, 1), colour);
                    }
                }
            }
            '♠' => sign(Shape::Spade, colour),
            '♥' => sign(Shape::Heart, red),
            '♦' => sign(Shape::Diamond, red),
            '♣' => sign(Shape::Club, colour),
            '★' => sign(Shape::Star, colour),
            '…' => (0..3).for_each(|dot| {
                self.fill(rect(pen.x + 1 + dot * (em / 3), pen.y - 2, 2, 2), colour)
            }),
            arrow @ ('←' | '→') => {
                let (tip, direction) = if arrow == '←' { (1, -1) } else { (em - 2, 1) };
                self.fill(rect(pen.x + 2, pen.y - 6, em - 4, 1), colour);
                self.arrow(pen + point(tip, -6), direction, 3, colour);
            }
            other @ ..='ÿ' => match self.glyph(latin, pen, other, colour) {
                Some(advance) => return advance,
                None => self.missing(pen, *em, colour),
            },
            // The Japanese fonts hang lower on the baseline than the Latin ones.
            other => {
                if self
                    .glyph(japanese, pen - point(0, 1), other, colour)
                    .is_none()
                {
                    self.missing(pen, *em, colour);
                }
            }
        }
        *em
    }

    fn missing(&mut self, pen: Point, em: i32, colour: Colour) {
        self.outline(rect(pen.x + 2, pen.y - em + 3, em - 4, em - 3), colour);
    }

    /// Draws a line one pixel wide just inside `area`.
    pub fn outline(&mut self, area: Rectangle, colour: Colour) {
        let (x, y, width, height) = sides(area);
        for edge in [
            rect(x, y, width, 1),
            rect(x, y + height - 1, width, 1),
            rect(x, y, 1, height),
            rect(x + width - 1, y, 1, height),
        ] {
            self.fill(edge, colour);
        }
    }
}
