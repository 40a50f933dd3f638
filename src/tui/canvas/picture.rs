//! Pictures drawn with block characters. A cell is two pixels wide and eight high, and may have a
//! letter stamped on it. Where the terminal can show images, a picture has sprites too.
//!
//! Coordinates are the screen's: `x` counts columns, and `y` counts eighths of a row.

use std::ops::Range;

use ratatui::layout::{Position, Rect};

use super::blocks::{Block, Pixels};
use super::sprites::{Layer, Sprite};
use crate::tui::drawing::Drawing;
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
    /// A part of a column further right, which only a sprite can show.
    nudge: f32,
}

impl Point {
    pub fn new(x: i32, y: f32) -> Point {
        Point { x, y, nudge: 0.0 }
    }

    /// In columns from the left edge of the screen.
    pub fn across(self) -> f32 {
        self.x as f32 + 0.5 + self.nudge
    }

    pub fn middle_of(cells: Rect) -> Point {
        let y = (f32::from(cells.y) + f32::from(cells.height) / 2.0) * EIGHTHS;
        Point::new((cells.x + cells.width.saturating_sub(1) / 2).into(), y)
    }

    pub fn in_cell(x: u16, y: u16) -> Point {
        Point::middle_of(Rect::new(x, y, 1, 1))
    }

    pub fn moved(self, right: i32, down: f32) -> Point {
        Point { x: self.x + right, y: self.y + down, ..self }
    }

    pub fn towards(self, other: Point, share: f32) -> Point {
        let right = (other.x - self.x) as f32 * share;
        let moved = self.moved(right.round() as i32, (other.y - self.y) * share);
        Point { nudge: right - right.round(), ..moved }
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
    pub hides_sprites: bool,
}

impl PictureCell {
    fn plain(colour: Rgb) -> PictureCell {
        let pixels = Pixels([colour; 16]);
        PictureCell { pixels, backdrop: colour, letter: None, hides_sprites: false }
    }
}

pub struct Picture {
    area: Rect,
    cells: Vec<PictureCell>,
    pub(super) sprites: Vec<Sprite>,
    /// The drawings that a move would need.
    pub expected: Vec<Drawing>,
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
            sprites: Vec::new(),
            expected: Vec::new(),
            has_shades: look.has_shades(),
            opacity: 1.0,
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = (Position, &PictureCell)> {
        self.area.positions().zip(&self.cells)
    }

    fn index(&self, at: Position) -> Option<usize> {
        let Rect { x, y, width, .. } = self.area;
        let index = || usize::from(at.y - y) * usize::from(width) + usize::from(at.x - x);
        self.area.contains(at).then(index)
    }

    fn cell_mut(&mut self, at: Position) -> Option<&mut PictureCell> {
        self.index(at).map(|index| &mut self.cells[index])
    }

    pub(super) fn block(&self, at: Position, cell: &PictureCell) -> Block {
        let above = self.index(Position::new(at.x, at.y.wrapping_sub(1)));
        cell.pixels.block(cell.backdrop, above.map(|index| &self.cells[index].pixels))
    }

    pub fn sprite(&mut self, anchor: Point, layer: Layer, drawing: Drawing) {
        let opacity = (self.opacity * f32::from(drawing.opacity)).round() as u8;
        if opacity > 0 {
            self.sprites.push(Sprite { drawing: Drawing { opacity, ..drawing }, anchor, layer });
        }
    }

    /// A piece's sprite. One that stands still and is opaque has its glyph beneath it, so that the
    /// board can be read and copied as text.
    pub fn piece(&mut self, anchor: Point, layer: Layer, piece: Drawing, glyph: (Point, char)) {
        self.sprite(anchor, layer, piece);
        if layer == Layer::Piece && self.opacity >= 1.0 {
            self.sign(glyph.0, glyph.1, piece.colour);
        }
    }

    /// Fills `cells`, in front of any sprite.
    pub fn cover(&mut self, cells: Rect, colour: Rgb) {
        for at in cells.positions() {
            if let Some(cell) = self.cell_mut(at) {
                *cell = PictureCell { hides_sprites: true, ..PictureCell::plain(colour) };
            }
        }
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
            let first = Point::new(x, heights.start.max(0.0)).cell();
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

    /// A circle made only of edges that block characters have, so that it gets no teeth: a column
    /// is cut level at any height, or else each of its halves is cut at a half row.
    pub fn disc(&mut self, centre: Point, radius: f32, colour: Rgb) {
        let reach = |aside: f32| ASPECT * (radius.powi(2) - aside.powi(2)).max(0.0).sqrt();
        let in_half_rows = |height: f32| (height / 4.0).round() * 4.0;
        self.shape(centre.x, radius, |aside| {
            let column = aside.abs().round();
            let halves = [reach(column - 0.25), reach(column + 0.25)];
            let level = ((halves[0] + halves[1]) / 2.0).round();
            let error = |cut: &dyn Fn(f32) -> f32| -> f32 {
                halves.iter().map(|&height| (cut(height) - height).powi(2)).sum()
            };
            let is_level = halves[1] > 0.0 && error(&|_| level) <= error(&in_half_rows);
            let height = if is_level { level } else { in_half_rows(reach(aside)) };
            (centre.y - height..centre.y + height, colour)
        });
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
