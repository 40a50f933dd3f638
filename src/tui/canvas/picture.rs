//! A picture in which a cell is two pixels wide and eight high, with letters stamped on it.
//!
//! Places are the screen's own: `x` counts columns, and `y` counts eighths of a row. A shape is a
//! height for each half of a column.

use std::ops::Range;

use ratatui::layout::{Position, Rect};

use super::blocks::Pixels;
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
    /// Of what is painted next, from 0 to 1.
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

    pub(super) fn cells(&self) -> impl Iterator<Item = (Position, &PictureCell)> {
        self.area.positions().zip(&self.cells)
    }

    fn cell_mut(&mut self, at: Position) -> Option<&mut PictureCell> {
        let area = self.area;
        let index =
            || usize::from(at.y - area.y) * usize::from(area.width) + usize::from(at.x - area.x);
        area.contains(at).then(|| &mut self.cells[index()])
    }

    /// What `paint` adds lets the picture show through. Without shades it is there or it is not.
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

    /// Part of half a column, which `half` counts. It hides a letter whose middle it covers.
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

    /// A shape that reaches up to `half_width` columns from the middle of column `x`. `part` is given how
    /// far right of that each half of a column is, and says what is painted there.
    pub fn shape(&mut self, x: i32, half_width: f32, part: impl Fn(f32) -> (Range<f32>, Rgb)) {
        let halves = (2.0 * half_width).round() as i32;
        for half in 1 - halves..=halves {
            let (heights, colour) = part(half as f32 / 2.0 - 0.25);
            self.half_column(2 * x + half, heights, colour);
        }
    }

    /// Part of one column.
    pub fn strip(&mut self, x: i32, heights: Range<f32>, colour: Rgb) {
        self.slab(x, 0, heights, colour);
    }

    pub fn band(&mut self, columns: Range<u16>, heights: Range<f32>, colour: Rgb) {
        for x in columns {
            self.strip(x.into(), heights.clone(), colour);
        }
    }

    /// `half_width` columns to each side of `x`.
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

    /// A letter that is meant to be read.
    pub fn stamp(&mut self, at: Point, symbol: char, ink: Rgb) {
        self.put(at, Letter { symbol, ink, legibility: Legibility::Text, is_bold: true });
    }

    /// Letters of one column each, from `start` on.
    pub fn write(&mut self, start: Point, text: &str, ink: Rgb) {
        for (symbol, place) in text.chars().zip(0..) {
            self.stamp(start.moved(place, 0.0), symbol, ink);
        }
    }

    /// Like `write`, in a lighter hand.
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

    /// A letter that is only looked at, and may be as faint as it likes.
    pub fn ornament(&mut self, at: Point, symbol: char, ink: Rgb) {
        self.put(at, Letter { symbol, ink, legibility: Legibility::Ornament, is_bold: false });
    }
}
