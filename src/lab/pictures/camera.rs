//! Renders a terminal's cells as pixels, and writes those as PNG or GIF.

use std::collections::HashMap;
use std::fs::File;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use fontdue::{Font, FontSettings, Metrics};

const CELL_WIDTH: usize = 9;
const CELL_HEIGHT: usize = 19;
const BASELINE: i32 = 14;
const FONT_SIZE: f32 = 14.8;
/// Few levels of anti-aliasing keep a picture within a GIF's 256 colours.
const LEVELS: u16 = 3;

pub type Colour = [u8; 3];

#[derive(Clone, PartialEq)]
pub struct Image {
    pub width: usize,
    pub pixels: Vec<Colour>,
}

impl Image {
    pub fn height(&self) -> usize {
        self.pixels.len() / self.width
    }
}

/// How much of each pixel of a cell is inked, from 0 to `LEVELS`.
type Mask = [[u16; CELL_WIDTH]; CELL_HEIGHT];

pub struct Camera {
    /// The regular font and the bold one.
    fonts: [Font; 2],
    masks: HashMap<(char, bool), Mask>,
}

/// Blocks are drawn to fit the cell, as a good terminal draws them.
fn block_mask(symbol: char) -> Option<Mask> {
    let is_inked = |x: usize, y: usize| {
        let (is_left, is_low) = (2 * x < CELL_WIDTH, 2 * y >= CELL_HEIGHT);
        Some(match symbol {
            '▁'..='▇' => {
                8 * (CELL_HEIGHT - y) - 4 <= (symbol as usize - '▀' as usize) * CELL_HEIGHT
            }
            '▌' => is_left,
            '▐' => !is_left,
            '▖' => is_left && is_low,
            '▗' => !is_left && is_low,
            '▙' => is_left || is_low,
            '▟' => !is_left || is_low,
            '▏' => x == 0,
            '▕' => x == CELL_WIDTH - 1,
            _ => return None,
        })
    };
    is_inked(0, 0)?;
    Some(std::array::from_fn(|y| {
        std::array::from_fn(|x| LEVELS * u16::from(is_inked(x, y) == Some(true)))
    }))
}

fn letter_mask(font: &Font, symbol: char) -> Mask {
    let (Metrics { xmin, ymin, width, height, .. }, coverage) = font.rasterize(symbol, FONT_SIZE);
    let top = BASELINE - ymin - height as i32;
    let at = |x: usize, y: usize| {
        let column = usize::try_from(x as i32 - xmin).ok().filter(|&column| column < width)?;
        coverage.get(usize::try_from(y as i32 - top).ok()? * width + column).copied()
    };
    std::array::from_fn(|y| {
        std::array::from_fn(|x| (u16::from(at(x, y).unwrap_or(0)) * LEVELS + 127) / 255)
    })
}

fn colour_of(colour: vt100::Color) -> Colour {
    match colour {
        vt100::Color::Rgb(red, green, blue) => [red, green, blue],
        // The program gives every cell both of its colours, once it has drawn.
        _ => [0; 3],
    }
}

impl Camera {
    pub fn new() -> Result<Camera> {
        let font = |bytes| {
            Font::from_bytes(bytes, FontSettings::default()).map_err(|error| anyhow!(error))
        };
        let fonts = [font(dejavu::sans_mono::regular())?, font(dejavu::sans_mono::bold())?];
        Ok(Camera { fonts, masks: HashMap::new() })
    }

    fn mask(&mut self, symbol: char, is_bold: bool) -> &Mask {
        let [plain, bold] = &self.fonts;
        let font = if is_bold && bold.has_glyph(symbol) { bold } else { plain };
        let draw = || block_mask(symbol).unwrap_or_else(|| letter_mask(font, symbol));
        self.masks.entry((symbol, is_bold)).or_insert_with(draw)
    }

    pub fn shoot(&mut self, screen: &vt100::Screen) -> Image {
        let (rows, columns) = screen.size();
        let width = usize::from(columns) * CELL_WIDTH;
        let mut pixels = vec![[0; 3]; width * usize::from(rows) * CELL_HEIGHT];
        for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)))
        {
            let Some(cell) = screen.cell(row, column) else { continue };
            let (ink, ground) = (colour_of(cell.fgcolor()), colour_of(cell.bgcolor()));
            let mask = self.mask(cell.contents().chars().next().unwrap_or(' '), cell.bold());
            let corner = usize::from(row) * CELL_HEIGHT * width + usize::from(column) * CELL_WIDTH;
            for (y, line) in mask.iter().enumerate() {
                for (x, &level) in line.iter().enumerate() {
                    let mix = |part: usize| {
                        (u16::from(ink[part]) * level + u16::from(ground[part]) * (LEVELS - level))
                            / LEVELS
                    };
                    pixels[corner + y * width + x] = std::array::from_fn(|part| mix(part) as u8);
                }
            }
        }
        Image { width, pixels }
    }
}

pub fn write_still(path: &Path, image: &Image) -> Result<()> {
    let file = File::create(path).with_context(|| format!("cannot write {}", path.display()))?;
    let mut encoder = png::Encoder::new(file, image.width.try_into()?, image.height().try_into()?);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::High);
    Ok(encoder.write_header()?.write_image_data(image.pixels.as_flattened())?)
}

/// Each image is shown for `frame_time`. A frame holds only the pixels that have changed.
pub fn write_film(path: &Path, images: &[Image], frame_time: Duration) -> Result<()> {
    const QUANTISER_SPEED: i32 = 5;
    let first = images.first().context("there is nothing to film")?;
    let (width, height) = (first.width.try_into()?, first.height().try_into()?);
    let file = File::create(path).with_context(|| format!("cannot write {}", path.display()))?;
    let mut encoder = gif::Encoder::new(file, width, height, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let mut before: Option<&Image> = None;
    for same in images.chunk_by(Image::eq) {
        let image = &same[0];
        let mut with_alpha = Vec::new();
        for (place, &[red, green, blue]) in image.pixels.iter().enumerate() {
            let is_kept = before.is_some_and(|before| before.pixels[place] == image.pixels[place]);
            with_alpha.extend(if is_kept { [0; 4] } else { [red, green, blue, 255] });
        }
        let mut frame =
            gif::Frame::from_rgba_speed(width, height, &mut with_alpha, QUANTISER_SPEED);
        frame.dispose = gif::DisposalMethod::Keep;
        frame.delay = (frame_time.as_millis() * same.len() as u128 / 10).try_into()?;
        encoder.write_frame(&frame)?;
        before = Some(image);
    }
    Ok(())
}
