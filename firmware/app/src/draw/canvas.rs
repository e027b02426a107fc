//! The frame buffer, and sending the panel only the tiles that changed.

use core::convert::Infallible;

use embedded_graphics_core::pixelcolor::raw::RawU16;
use embedded_graphics_core::prelude::*;

use super::{Colour, Rectangle, rect, sides};

/// The screen's width and height in pixels.
pub const SCREEN_SIZE: i32 = 240;
const SIDE: usize = SCREEN_SIZE as usize;
const TILE: usize = 16;
const TILES: usize = SIDE / TILE;

/// The memory for one picture: 115,200 bytes, all zero at first, so that it can be a `static`.
pub struct FrameBuffer([[u32; SIDE / 2]; SIDE]);

impl FrameBuffer {
    /// A black picture.
    pub const BLACK: Self = Self([[0; SIDE / 2]; SIDE]);
}

/// A picture being drawn. It is also an `embedded-graphics` target.
pub struct Canvas<'a> {
    /// Two pixels to a word, which halves the work of filling and comparing.
    rows: &'a mut [[u32; SIDE / 2]; SIDE],
    /// A hash of each tile as the panel has it.
    shown: [[u32; TILES]; TILES],
    /// False until the panel has been sent a whole picture.
    in_step: bool,
}

impl<'a> Canvas<'a> {
    /// A canvas whose first flush sends everything.
    pub fn new(frame: &'a mut FrameBuffer) -> Self {
        Self {
            rows: &mut frame.0,
            shown: [[0; TILES]; TILES],
            in_step: false,
        }
    }

    /// Paints a rectangle.
    pub fn fill(&mut self, area: Rectangle, colour: Colour) {
        let (x, y, width, height) = sides(area);
        let clip = |position: i32| position.clamp(0, SCREEN_SIZE) as usize;
        let (left, right) = (clip(x), clip(x.saturating_add(width)));
        if left >= right {
            return;
        }
        let pixel = colour.into_storage();
        let pair = u32::from(pixel) * 0x1_0001;
        let pairs = left.div_ceil(2)..right / 2;
        for row in self
            .rows
            .get_mut(clip(y)..clip(y.saturating_add(height)))
            .unwrap_or_default()
        {
            let mut rest = row.get_mut(pairs.clone()).unwrap_or_default();
            // Spelt out, because a build for size would not unroll the loop.
            while let [a, b, c, d, e, f, g, h, tail @ ..] = rest {
                (*a, *b, *c, *d, *e, *f, *g, *h) = (pair, pair, pair, pair, pair, pair, pair, pair);
                rest = tail;
            }
            rest.fill(pair);
            let pixels: &mut [u16; SIDE] = bytemuck::cast_mut(row);
            pixels[left] = pixel;
            pixels[right - 1] = pixel;
        }
    }

    /// Paints a rectangle whose corners are rounded, smoothly, by up to 16 pixels.
    pub fn rounded(&mut self, area: Rectangle, radius: i32, colour: Colour) {
        let (x, y, width, height) = sides(area);
        let radius = radius.clamp(0, 16).min(width / 2).min(height / 2);
        self.fill(rect(x, y + radius, width, height - 2 * radius), colour);
        for top in [y, y + height - radius] {
            self.fill(rect(x + radius, top, width - 2 * radius, radius), colour);
        }
        let per_radius = 1024 / radius.max(1);
        for down in 0..radius {
            for across in 0..radius {
                // Near the arc, the distance inside it is about (r² - d²) / 2r. Units are half pixels.
                let (dx, dy) = (2 * (radius - across) - 1, 2 * (radius - down) - 1);
                let cover = 8 + (((4 * radius * radius - dx * dx - dy * dy) * per_radius) >> 9);
                if cover > 0 {
                    for row in [y + down, y + height - 1 - down] {
                        self.blend(x + across, row, colour, cover as u32);
                        self.blend(x + width - 1 - across, row, colour, cover as u32);
                    }
                }
            }
        }
    }

    /// Mixes `sixteenths` of `colour` into one pixel.
    #[inline(always)]
    pub(super) fn blend(&mut self, x: i32, y: i32, colour: Colour, sixteenths: u32) {
        /// Red and blue in the low half and green in the high, each with room to be multiplied.
        const SPREAD: u32 = 0x07E0_F81F;
        let Some(pixel) = self.pixel(x, y) else {
            return;
        };
        if sixteenths >= 16 {
            *pixel = colour.into_storage();
            return;
        }
        let spread = |pixel: u16| (u32::from(pixel) * 0x1_0001) & SPREAD;
        let mixed = ((spread(colour.into_storage()) * sixteenths
            + spread(*pixel) * (16 - sixteenths))
            >> 4)
            & SPREAD;
        *pixel = (mixed | mixed >> 16) as u16;
    }

    #[inline(always)]
    fn pixel(&mut self, x: i32, y: i32) -> Option<&mut u16> {
        self.pixels(y)?.get_mut(x as usize)
    }

    #[inline(always)]
    pub(super) fn pixels(&mut self, y: i32) -> Option<&mut [u16; SIDE]> {
        self.rows.get_mut(y as usize).map(bytemuck::cast_mut)
    }

    /// Sends `display` each run of 16×16 tiles that differs from what it was last sent.
    ///
    /// Tiles are compared by a 32-bit hash, as a second frame would not fit in memory.
    pub fn flush<D: DrawTarget<Color = Colour>>(
        &mut self,
        display: &mut D,
    ) -> Result<(), D::Error> {
        let in_step = core::mem::take(&mut self.in_step);
        for (band, (rows, shown)) in self
            .rows
            .as_chunks::<TILE>()
            .0
            .iter()
            .zip(&mut self.shown)
            .enumerate()
        {
            let before = core::mem::replace(shown, hash_tiles(rows));
            let changed = |tile: &usize| !in_step || before[*tile] != shown[*tile];
            let mut end = 0;
            while let Some(start) = (end..TILES).find(changed) {
                end = (start..TILES).find(|tile| !changed(tile)).unwrap_or(TILES);
                let (left, right) = (start * TILE, end * TILE);
                let area = rect(
                    left as i32,
                    (band * TILE) as i32,
                    (right - left) as i32,
                    TILE as i32,
                );
                display.fill_contiguous(
                    &area,
                    Run {
                        pixels: bytemuck::cast_slice(rows),
                        next: left,
                        end: right,
                        width: right - left,
                    },
                )?;
            }
        }
        self.in_step = true;
        Ok(())
    }
}

fn hash_tiles(rows: &[[u32; SIDE / 2]; TILE]) -> [u32; TILES] {
    let mix = |hash: u32, pair: u32| (hash ^ pair).wrapping_mul(0x9E37_79B1).rotate_right(15);
    let mut hashes = [1; TILES];
    for row in rows {
        // Spelt out, because a build for size would not unroll the loop.
        for (hash, &[a, b, c, d, e, f, g, h]) in hashes.iter_mut().zip(row.as_chunks().0) {
            *hash = mix(
                mix(mix(mix(mix(mix(mix(mix(*hash, a), b), c), d), e), f), g),
                h,
            );
        }
    }
    hashes
}

/// The pixels of some columns of some rows. `flat_map` would be too slow to keep the SPI bus busy.
struct Run<'a> {
    pixels: &'a [u16],
    next: usize,
    /// Where the run ends in the row that `next` is in.
    end: usize,
    width: usize,
}

impl Iterator for Run<'_> {
    type Item = Colour;

    #[inline(always)]
    fn next(&mut self) -> Option<Colour> {
        if self.next == self.end {
            self.end += SIDE;
            self.next = self.end - self.width;
        }
        self.next += 1;
        self.pixels
            .get(self.next - 1)
            .map(|&pixel| RawU16::new(pixel).into())
    }
}

impl OriginDimensions for Canvas<'_> {
    fn size(&self) -> Size {
        Size::new_equal(SIDE as u32)
    }
}

impl DrawTarget for Canvas<'_> {
    type Color = Colour;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Colour>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(at, colour) in pixels {
            if let Some(pixel) = self.pixel(at.x, at.y) {
                *pixel = colour.into_storage();
            }
        }
        Ok(())
    }

    fn fill_solid(&mut self, area: &Rectangle, colour: Colour) -> Result<(), Infallible> {
        self.fill(*area, colour);
        Ok(())
    }
}
