//! Bitmap fonts, as the build script writes them.
//!
//! ```text
//! font      characters: u16 | kinds of metrics: u8 | the metrics | the index | the glyphs
//! metrics   advance | left and top, from the pen | width | height, a byte each
//! index     for each character in order, its code: u16 | its glyph's offset: u24
//! glyph     which metrics: u8 | its bits, row after row with no padding, leftmost lowest
//! ```
//!
//! The Japanese fonts take a third of the firmware's flash, so glyphs share their metrics.

use embedded_graphics_core::pixelcolor::IntoStorage;

use super::{Canvas, Colour, Point};

macro_rules! fonts {
    ($($name:ident = $file:literal;)*) => {$(
        pub static $name: &Glyphs = {
            const BYTES: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/", $file, ".font"));
            // A static of its own, so that the size check can find it by name.
            static BITS: [u8; BYTES.len()] = *BYTES.first_chunk().unwrap();
            &Glyphs(&BITS)
        };
    )*};
}

fonts! {
    SMALL = "small";
    BODY = "body";
    RANKS = "ranks";
    WORDMARK = "wordmark";
    SMALL_JAPANESE = "small-japanese";
    BODY_JAPANESE = "body-japanese";
}

pub struct Glyphs(&'static [u8]);

impl Glyphs {
    fn find(&self, character: char) -> Option<(&'static [u8; 5], &'static [u8])> {
        let (&[low, high, kinds], rest) = self.0.split_first_chunk()?;
        let (metrics, rest) = rest.split_at_checked(5 * usize::from(kinds))?;
        let count = usize::from(u16::from_le_bytes([low, high]));
        let (index, glyphs) = rest.split_at_checked(5 * count)?;
        let code = u16::try_from(character).ok()?.to_le_bytes();
        // ASCII is found without a search.
        let guess = index
            .get((character as usize).wrapping_sub(32).wrapping_mul(5)..)
            .and_then(<[u8]>::first_chunk);
        let &[_, _, a, b, c] = guess
            .filter(|entry: &&[u8; 5]| [entry[0], entry[1]] == code)
            .or_else(|| {
                let index = index.as_chunks::<5>().0;
                let found = index.binary_search_by_key(&u16::from_le_bytes(code), |entry| {
                    u16::from_le_bytes([entry[0], entry[1]])
                });
                index.get(found.ok()?)
            })?;
        let glyph = glyphs.get(u32::from_le_bytes([a, b, c, 0]) as usize..)?;
        let (&kind, bits) = glyph.split_first()?;
        Some((metrics.get(5 * usize::from(kind)..)?.first_chunk()?, bits))
    }

    /// How far `character` moves the pen, if the font has it.
    pub fn advance(&self, character: char) -> Option<i32> {
        self.find(character).map(|(metrics, _)| metrics[0].into())
    }
}

impl Canvas<'_> {
    /// Returns the glyph's advance, or `None` if the font lacks it.
    pub(super) fn glyph(
        &mut self,
        font: &Glyphs,
        pen: Point,
        character: char,
        colour: Colour,
    ) -> Option<i32> {
        let (&[advance, left, top, width, height], mut bits) = font.find(character)?;
        let (left, top) = (pen.x + i32::from(left as i8), pen.y + i32::from(top as i8));
        let colour = colour.into_storage();
        let (mut pending, mut count) = (0u32, 0);
        for y in top..top + i32::from(height) {
            while count < width {
                pending |= u32::from(*bits.split_off_first()?) << count;
                count += 8;
            }
            let mut ink = pending & ((1 << width) - 1);
            (pending, count) = (pending >> width, count - width);
            let Some(row) = self.pixels(y) else { continue };
            let mut x = left as usize;
            while ink != 0 {
                if ink & 1 != 0 && x < row.len() {
                    row[x] = colour;
                }
                (ink, x) = (ink >> 1, x.wrapping_add(1));
            }
        }
        Some(advance.into())
    }
}
