//! Unpacks u8g2's fonts into plain bitmaps, which draw several times faster.
//! `src/draw/glyphs.rs` describes the format.

use std::{convert::Infallible, error::Error, fs, path::Path};

use embedded_graphics_core::{pixelcolor::BinaryColor, prelude::*};
use fuda_cartridge::glyphs::JAPANESE;
use u8g2_fonts::types::{FontColor, VerticalPosition};
use u8g2_fonts::{FontRenderer, fonts};

pub fn write(folder: &Path) -> Result<(), Box<dyn Error>> {
    let latin: String = (' '..='~').chain('\u{A0}'..='ÿ').collect();
    let japanese = JAPANESE.replace(['\n', '\r'], "");
    for (name, font, characters) in [
        (
            "small",
            FontRenderer::new::<fonts::u8g2_font_helvR10_tf>(),
            &*latin,
        ),
        (
            "body",
            FontRenderer::new::<fonts::u8g2_font_helvB12_tf>(),
            &latin,
        ),
        (
            "ranks",
            FontRenderer::new::<fonts::u8g2_font_helvB14_tr>(),
            "0123456789AJKQk",
        ),
        (
            "wordmark",
            FontRenderer::new::<fonts::u8g2_font_ncenB24_tr>(),
            "adfu",
        ),
        (
            "small-japanese",
            FontRenderer::new::<fonts::u8g2_font_b12_t_japanese3>(),
            &japanese,
        ),
        (
            "body-japanese",
            FontRenderer::new::<fonts::u8g2_font_b16_t_japanese3>(),
            &japanese,
        ),
    ] {
        let bytes =
            encode(&font, characters).map_err(|error| format!("the {name} font {error}"))?;
        fs::write(folder.join(format!("{name}.font")), bytes)?;
    }
    Ok(())
}

fn encode(font: &FontRenderer, characters: &str) -> Result<Vec<u8>, Box<dyn Error>> {
    let (mut index, mut boxes, mut glyphs) = (Vec::new(), Vec::new(), Vec::new());
    for character in characters.chars() {
        let (metrics, bits) = bitmap(font, character).ok_or(format!("lacks {character}"))?;
        let position = boxes.iter().position(|&known| known == metrics);
        let position = position.unwrap_or_else(|| {
            boxes.push(metrics);
            boxes.len() - 1
        });
        index.extend(u16::try_from(character)?.to_le_bytes());
        index.extend(&glyphs.len().to_le_bytes()[..3]);
        glyphs.push(position as u8);
        glyphs.extend(bits);
    }
    let [low, high] = u16::try_from(characters.chars().count())?.to_le_bytes();
    let count = u8::try_from(boxes.len()).map_err(|_| "has too many sizes of glyph")?;
    Ok([vec![low, high, count], boxes.concat(), index, glyphs].concat())
}

/// A glyph's metrics and its bits.
fn bitmap(font: &FontRenderer, character: char) -> Option<([u8; 5], Vec<u8>)> {
    let (mut ink, colour) = (Ink(Vec::new()), FontColor::Transparent(BinaryColor::On));
    let drawn = font
        .render(
            character,
            Point::zero(),
            VerticalPosition::Baseline,
            colour,
            &mut ink,
        )
        .ok()?;
    let corner = ink
        .0
        .iter()
        .copied()
        .reduce(Point::component_min)
        .unwrap_or_default();
    let extent = ink
        .0
        .iter()
        .copied()
        .reduce(Point::component_max)
        .unwrap_or_default()
        - corner;
    let (width, height) = (extent.x + 1, extent.y + 1);
    assert!(
        width <= 25,
        "a row and a byte's leftover bits must fit in a word"
    );
    let mut bits = vec![0; ((width * height) as usize).div_ceil(8)];
    for Point { x, y } in ink.0.iter().map(|&at| at - corner) {
        let bit = (y * width + x) as usize;
        bits[bit / 8] |= 1 << (bit % 8);
    }
    let metrics = [drawn.advance.x, corner.x, corner.y, width, height];
    Some((metrics.map(|number| number as u8), bits))
}

/// The points that a glyph covers.
struct Ink(Vec<Point>);

impl OriginDimensions for Ink {
    fn size(&self) -> Size {
        Size::new_equal(64)
    }
}

impl DrawTarget for Ink {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<BinaryColor>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        self.0.extend(pixels.into_iter().map(|pixel| pixel.0));
        Ok(())
    }
}
