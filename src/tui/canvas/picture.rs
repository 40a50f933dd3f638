//! Pictures drawn with block characters. A cell is two pixels wide and eight high, and may have a
//! letter stamped on it.
//!
//! Coordinates are the screen's: `x` counts columns, and `y` counts eighths of a row.

use std::ops::Range;

use ratatui::layout::{Position, Rect};

use crate::tui::look::{Legibility, Look, Rgb};

/// Pixels in a row.
pub const EIGHTHS: f32 = 8.0;
/// A column is about as wide as this many pixels are high.
pub const ASPECT: f32 = 3.85;

/// The middle of column `x`, at the height `y`.
#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub x: i32,
    pub y: f32,
}

impl Point {
    pub fn middle_of(cells: Rect) -> Point {
        let y = (f32::from(cells.y) + f32::from(cells.height) / 2.0) * EIGHTHS;
        Point { x: (cells.x + cells.width.saturating_sub(1) / 2).into(), y }
    }

    pub fn in_cell(x: u16, y: u16) -> Point {
        Point::middle_of(Rect::new(x, y, 1, 1))
    }

    pub fn moved(self, right: i32, down: f32) -> Point {
        Point { x: self.x + right, y: self.y + down }
    }

    pub fn towards(self, other: Point, share: f32) -> Point {
        self.moved(((other.x - self.x) as f32 * share).round() as i32, (other.y - self.y) * share)
    }

    fn cell(self) -> Option<Position> {
        let row = (self.y / EIGHTHS).floor() as i32;
        Some(Position::new(self.x.try_into().ok()?, row.try_into().ok()?))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Letter {
    pub symbol: char,
    pub ink: Rgb,
    pub legibility: Legibility,
    pub is_bold: bool,
}

#[derive(Clone, Copy)]
pub struct PictureCell {
    pub pixels: Pixels,
    pub backdrop: Rgb,
    pub letter: Option<Letter>,
}

impl PictureCell {
    fn plain(colour: Rgb) -> PictureCell {
        PictureCell { pixels: Pixels([colour; 16]), backdrop: colour, letter: None }
    }
}

pub struct Picture {
    area: Rect,
    cells: Vec<PictureCell>,
    has_shades: bool,
    /// Applies to whatever is painted next, from 0 to 1.
    opacity: f32,
}

impl Picture {
    pub fn new(area: Rect, colour: Rgb, look: &Look) -> Picture {
        let blank = PictureCell::plain(colour);
        Picture {
            area,
            cells: vec![blank; area.area() as usize],
            has_shades: look.has_shades(),
            opacity: 1.0,
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = (Position, &PictureCell)> {
        self.area.positions().zip(&self.cells)
    }

    fn cell_mut(&mut self, at: Position) -> Option<&mut PictureCell> {
        let area = self.area;
        let index =
            || usize::from(at.y - area.y) * usize::from(area.width) + usize::from(at.x - area.x);
        area.contains(at).then(|| &mut self.cells[index()])
    }

    /// Alpha blending: runs `paint` at `opacity`, which is rounded to 0 or 1 without shades.
    pub fn faded(&mut self, opacity: f32, paint: impl FnOnce(&mut Picture)) {
        let before = self.opacity;
        self.opacity *= if self.has_shades { opacity } else { opacity.round() };
        if self.opacity > 0.0 {
            paint(self);
        }
        self.opacity = before;
    }

    pub fn fill(&mut self, cells: Rect, colour: Rgb) {
        for at in cells.positions() {
            if let Some(cell) = self.cell_mut(at) {
                *cell = PictureCell::plain(colour);
            }
        }
    }

    /// Paints `heights` of the half column `half`, erasing any letter whose middle it covers.
    fn half_column(&mut self, half: i32, heights: Range<f32>, colour: Rgb) {
        let opacity = self.opacity;
        let Ok(half) = u16::try_from(half) else { return };
        for y in heights.start.round() as usize..heights.end.round() as usize {
            let Some(cell) = self.cell_mut(Position::new(half / 2, (y / 8) as u16)) else {
                continue;
            };
            let pixel = &mut cell.pixels.0[usize::from(half % 2) * 8 + y % 8];
            *pixel = if opacity < 1.0 { pixel.blend(colour, opacity) } else { colour };
            if y % 8 == 4 && opacity > 0.5 {
                cell.letter = None;
            }
        }
    }

    /// Paints a shape that extends `half_width` columns each way from the middle of column `x`.
    /// `part` maps each half column's offset from there to the heights to paint and their colour.
    pub fn shape(&mut self, x: i32, half_width: f32, part: impl Fn(f32) -> (Range<f32>, Rgb)) {
        let halves = (2.0 * half_width).round() as i32;
        for half in 1 - halves..=halves {
            let (heights, colour) = part(half as f32 / 2.0 - 0.25);
            self.half_column(2 * x + half, heights, colour);
        }
    }

    /// Paints `heights` of one column.
    pub fn strip(&mut self, x: i32, heights: Range<f32>, colour: Rgb) {
        self.slab(x, 0, heights, colour);
    }

    /// A rectangle over `columns`.
    pub fn band(&mut self, columns: Range<u16>, heights: Range<f32>, colour: Rgb) {
        for x in columns {
            self.strip(x.into(), heights.clone(), colour);
        }
    }

    /// A rectangle of column `x` and `half_width` more on each side.
    pub fn slab(&mut self, x: i32, half_width: i32, heights: Range<f32>, colour: Rgb) {
        self.shape(x, half_width as f32 + 0.5, |_| (heights.clone(), colour));
    }

    /// Like `slab`, in the colour that each cell had before any shape was painted on it.
    pub fn erase(&mut self, x: i32, half_width: i32, heights: Range<f32>) {
        for x in x - half_width..=x + half_width {
            let first = Point { x, y: heights.start.max(0.0) }.cell();
            if let Some(backdrop) = first.and_then(|at| self.cell_mut(at)).map(|cell| cell.backdrop)
            {
                self.strip(x, heights.clone(), backdrop);
            }
        }
    }

    /// `radius` is in columns, and `half_height` in pixels.
    pub fn ellipse(&mut self, centre: Point, radius: f32, half_height: f32, colour: Rgb) {
        self.shape(centre.x, radius, |aside| {
            let half = half_height * (1.0 - (aside / radius).powi(2)).max(0.0).sqrt();
            (centre.y - half..centre.y + half, colour)
        });
    }

    pub fn disc(&mut self, centre: Point, radius: f32, colour: Rgb) {
        self.ellipse(centre, radius, radius * ASPECT, colour);
    }

    fn put(&mut self, at: Point, letter: Letter) {
        let is_there = self.opacity > 0.5;
        if let Some(cell) = at.cell().and_then(|cell| self.cell_mut(cell)).filter(|_| is_there) {
            cell.letter = Some(letter);
        }
    }

    /// A bold letter, with the contrast that text needs.
    pub fn stamp(&mut self, at: Point, symbol: char, ink: Rgb) {
        self.put(at, Letter { symbol, ink, legibility: Legibility::Text, is_bold: true });
    }

    /// Stamps `text` from `start` on. Each character must be one column wide.
    pub fn write(&mut self, start: Point, text: &str, ink: Rgb) {
        for (symbol, place) in text.chars().zip(0..) {
            self.stamp(start.moved(place, 0.0), symbol, ink);
        }
    }

    /// Like `write`, but not bold.
    pub fn label(&mut self, start: Point, text: &str, ink: Rgb) {
        for (symbol, place) in text.chars().zip(0..) {
            self.put(
                start.moved(place, 0.0),
                Letter { symbol, ink, legibility: Legibility::Text, is_bold: false },
            );
        }
    }

    /// A sign that is known by its shape, and so needs less contrast.
    pub fn sign(&mut self, at: Point, symbol: char, ink: Rgb) {
        self.put(at, Letter { symbol, ink, legibility: Legibility::Shape, is_bold: true });
    }

    /// A pair of signs, `half_width` columns to each side of `middle`.
    pub fn flank(&mut self, middle: Point, half_width: i32, [open, close]: [char; 2], ink: Rgb) {
        self.sign(middle.moved(-half_width, 0.0), open, ink);
        self.sign(middle.moved(half_width, 0.0), close, ink);
    }

    /// A decorative letter, which needs no contrast.
    pub fn ornament(&mut self, at: Point, symbol: char, ink: Rgb) {
        self.put(at, Letter { symbol, ink, legibility: Legibility::Ornament, is_bold: false });
    }
}

/// One cell's pixels: the left half from the top down, and then the right half.
#[derive(Clone, Copy)]
pub struct Pixels([Rgb; 16]);

/// Block characters, each with a bit mask of the pixels that it inks. These leave no seams, so they
/// can also be used with their colours swapped.
const LOWER_EIGHTHS: [(char, u16); 8] = [
    (' ', 0),
    ('▁', 0x8080),
    ('▂', 0xc0c0),
    ('▃', 0xe0e0),
    ('▄', 0xf0f0),
    ('▅', 0xf8f8),
    ('▆', 0xfcfc),
    ('▇', 0xfefe),
];
/// In many fonts these stop short of the top of the cell, so their colours are never swapped.
const SIDE_BLOCKS: [(char, u16); 6] =
    [('▌', 0x00ff), ('▐', 0xff00), ('▖', 0x00f0), ('▗', 0xf000), ('▙', 0xf0ff), ('▟', 0xfff0)];

pub struct Block {
    pub symbol: char,
    pub ink: Rgb,
    pub background: Rgb,
}

impl Pixels {
    fn count(&self, colour: Rgb) -> u32 {
        self.0.iter().filter(|&&pixel| pixel == colour).count() as u32
    }

    fn is_plain(&self) -> bool {
        self.0.iter().all(|&pixel| pixel == self.0[0])
    }

    /// May repeat a colour.
    fn colours(&self) -> impl Iterator<Item = Rgb> {
        self.0.chunk_by(Rgb::eq).map(|run| run[0])
    }

    /// The colour for a cell that can have only one. Ties break by colour, so that a symmetrical
    /// shape stays symmetrical.
    pub fn commonest(&self) -> Rgb {
        if self.is_plain() {
            return self.0[0];
        }
        self.colours().max_by_key(|&colour| (self.count(colour), colour.0)).unwrap_or_default()
    }

    /// The block character nearest to these pixels. `backdrop` is the cell's colour before any
    /// shape was painted.
    pub fn block(&self, backdrop: Rgb) -> Block {
        let main = self.commonest();
        if self.is_plain() {
            return Block { symbol: ' ', ink: main, background: main };
        }
        // A cell has two colours. The second is the one that would be missed most.
        let other = self
            .colours()
            .max_by_key(|&colour| self.count(colour) * colour.distance(main))
            .unwrap_or(main);
        let (ink, background) = if other.distance(backdrop) < main.distance(backdrop) {
            (main, other)
        } else {
            (other, main)
        };
        let mut shape = 0u16;
        for (place, pixel) in self.0.iter().enumerate() {
            shape |= u16::from(pixel.distance(ink) < pixel.distance(background)) << place;
        }
        let inverted = LOWER_EIGHTHS
            .map(|(symbol, inked)| (!inked, Block { symbol, ink: background, background: ink }));
        let direct = LOWER_EIGHTHS
            .into_iter()
            .chain(SIDE_BLOCKS)
            .map(|(symbol, inked)| (inked, Block { symbol, ink, background }));
        // A stray pixel is better left out than spread across the cell.
        let blank = (0, Block { symbol: ' ', ink, background });
        let nearest = [blank]
            .into_iter()
            .chain(inverted)
            .chain(direct)
            .min_by_key(|(covered, _)| (covered ^ shape).count_ones());
        nearest.expect("there are blocks").1
    }
}
