//! The size and place of every square. Drawing, flipping and the mouse all use this.

use ratatui::layout::{Margin, Position, Rect, Size};

use crate::engine::board::grid;
use crate::engine::{Shape, Square};
use crate::tui::area::{centred, top};
use crate::tui::look::Look;

const SQUARES_PER_SIDE: u16 = grid::SIZE as u16;
/// In rows.
const TALLEST_SQUARE: u16 = 10;
/// A pitch is the columns from one stone to the next. A piece is one column narrower, and half as
/// many rows high.
const WIDEST_PITCH: u16 = 26;
const NARROWEST_FIGURES_PITCH: u16 = 4;
/// Larger pieces than this are not worth wrapping a row for.
const WIDEST_WRAPPED_PITCH: u16 = 6;
/// Pieces up to this height are drawn even with little room to leap.
const MODEST_ROWS: u16 = 4;
/// The columns that the two goal flags take together.
const FLAGS_WIDTH: u16 = 12;
/// The smallest stone: a glyph between two marks, over its number.
const GLYPH_STONE: Size = Size::new(3, 2);

/// One of the sizes that a checkerboard comes in.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    /// The height of a square.
    pub rows: u16,
    /// The squares start half a row down, which gives an even number of rows a middle one for the
    /// glyph. Each square then shares a row with the one above, and another with the one below.
    pub is_staggered: bool,
}

impl Scale {
    /// The largest that fits.
    pub fn within(area: Size, look: &Look) -> Option<Scale> {
        let scale = |rows: u16| Scale {
            rows,
            is_staggered: rows > 2 && rows.is_multiple_of(2) && look.has_blocks(),
        };
        let fits = |scale: &Scale| {
            scale.board().width <= area.width && scale.board().height <= area.height
        };
        (1..=TALLEST_SQUARE).map(scale).rfind(fits)
    }

    /// A square of this many rows. An odd width gives it a middle column.
    pub fn square(rows: u16) -> Size {
        Size::new(2 * rows + 1, rows)
    }

    pub fn board(self) -> Size {
        let square = Scale::square(self.rows);
        Size::new(
            SQUARES_PER_SIDE * square.width,
            SQUARES_PER_SIDE * square.height + u16::from(self.is_staggered),
        )
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Geometry {
    pub shape: Shape,
    /// Includes a checkerboard's frame, or a row's scenery.
    pub area: Rect,
    /// On a row: a piece, its stone, and the gap after them.
    pub square: Size,
    pub is_staggered: bool,
    /// The top left cell of the top left square.
    corner: Position,
    /// A row that is too long wraps into bands of this many squares.
    per_band: u16,
    band_rows: u16,
    bands_shown: u16,
    first_band: u16,
    is_flipped: bool,
}

impl Geometry {
    /// A row takes all of `area`. A checkerboard is the largest that fits, at the top middle.
    pub fn fit(shape: Shape, area: Rect, look: &Look) -> Option<Geometry> {
        if let Shape::Row(stones) = shape {
            return (area.height >= GLYPH_STONE.height).then(|| Geometry::row(stones, area, look));
        }
        let scale = Scale::within(area.as_size(), look)?;
        let size = scale.board();
        Some(Geometry::checkerboard(scale, centred(top(area, size.height), size.width), false))
    }

    /// `area` has the size of the scale's board. A frame goes round it.
    pub fn checkerboard(scale: Scale, area: Rect, has_frame: bool) -> Geometry {
        let half_rows = u16::from(scale.is_staggered);
        Geometry {
            shape: Shape::Checkerboard,
            area: if has_frame { area.outer(Margin::new(1, 1 - half_rows)) } else { area },
            square: Scale::square(scale.rows),
            is_staggered: scale.is_staggered,
            corner: Position::new(area.x, area.y + half_rows),
            per_band: SQUARES_PER_SIDE,
            band_rows: area.height - 2 * half_rows,
            bands_shown: 1,
            first_band: 0,
            is_flipped: false,
        }
    }

    /// The pieces shrink until the row fits, and only then does it wrap, and then scroll.
    pub fn row(stones: usize, area: Rect, look: &Look) -> Geometry {
        let pitches = (NARROWEST_FIGURES_PITCH..=WIDEST_PITCH).rev().step_by(2);
        let figures =
            pitches.filter(|_| look.has_figures()).map(|pitch| Size::new(pitch, pitch / 2 + 1));
        let rows: Vec<Geometry> = figures
            .chain([GLYPH_STONE])
            .map(|square| Geometry::row_of(stones, square, area))
            .collect();
        let has_headroom = |row: &&Geometry| {
            let piece_rows = row.square.height - 1;
            let headroom = if piece_rows <= MODEST_ROWS { piece_rows / 2 } else { piece_rows + 1 };
            headroom + row.square.height < area.height
        };
        let flags_fit = |row: &&Geometry| {
            row.square.height - 1 <= MODEST_ROWS
                || row.squares_area().width + FLAGS_WIDTH <= area.width
        };
        let straight =
            rows.iter().filter(|row| row.bands() == 1).filter(flags_fit).find(has_headroom);
        let wraps_whole = |row: &&Geometry| {
            row.square.width <= WIDEST_WRAPPED_PITCH
                && row.bands() * (row.square.height + 1) < area.height
        };
        *straight.or_else(|| rows.iter().find(wraps_whole)).unwrap_or(&rows[rows.len() - 1])
    }

    fn row_of(stones: usize, square: Size, area: Rect) -> Geometry {
        let count = stones as u16;
        let bands = count.div_ceil((area.width / square.width).max(1));
        let per_band = count.div_ceil(bands);
        // The last screen row is kept for the goal labels.
        let free_rows = area.height.saturating_sub(1);
        let band_rows = (free_rows / bands).clamp(square.height, 2 * square.height);
        let bands_shown = (free_rows / band_rows).clamp(1, bands);
        let rows = (bands_shown - 1) * band_rows + square.height;
        let spare = area.height.saturating_sub(rows);
        let water = (spare * 3 / 10).max(1).min(spare);
        let gap_after = u16::from(square != GLYPH_STONE);
        Geometry {
            shape: Shape::Row(stones),
            area,
            square,
            is_staggered: false,
            corner: Position::new(
                centred(area, per_band * square.width - gap_after).x,
                area.y + spare - water,
            ),
            per_band,
            band_rows,
            bands_shown,
            first_band: 0,
            is_flipped: false,
        }
    }

    /// Flipped as asked, and scrolled so that `focus` is in sight.
    pub fn showing(self, is_flipped: bool, focus: Square) -> Geometry {
        let turned = Geometry { is_flipped, ..self };
        let band = turned.place(focus).index() as u16 / self.per_band;
        let last_first_band = self.bands() - self.bands_shown;
        Geometry {
            first_band: band.saturating_sub(self.bands_shown / 2).min(last_first_band),
            ..turned
        }
    }

    fn bands(&self) -> u16 {
        match self.shape {
            Shape::Row(width) => (width as u16).div_ceil(self.per_band),
            Shape::Checkerboard => 1,
        }
    }

    fn place(&self, square: Square) -> Square {
        if self.is_flipped { self.shape.turned(square) } else { square }
    }

    /// Whether a row's pieces are figures, rather than glyphs.
    pub fn has_figures(&self) -> bool {
        self.square != GLYPH_STONE
    }

    /// The area above a row's pieces.
    pub fn sky(&self) -> Rect {
        top(self.area, self.corner.y - self.area.y)
    }

    /// All the squares in sight, less any half rows.
    pub fn squares_area(&self) -> Rect {
        let rows = match self.shape {
            Shape::Row(_) => (self.bands_shown - 1) * self.band_rows + self.square.height,
            Shape::Checkerboard => self.band_rows,
        };
        Rect::new(self.corner.x, self.corner.y, self.per_band * self.square.width, rows)
    }

    /// The cells that `square` shares with no other. `None` if it is scrolled out of sight.
    pub fn cells(&self, square: Square) -> Option<Rect> {
        let place = self.place(square);
        let Size { width, height } = self.square;
        let (column, top) = match self.shape {
            Shape::Checkerboard => {
                let (row, column) = grid::coordinates(place);
                (column as u16, row as u16 * height)
            }
            Shape::Row(_) => {
                let index = place.index() as u16;
                let band = (index / self.per_band).checked_sub(self.first_band);
                (
                    index % self.per_band,
                    band.filter(|&band| band < self.bands_shown)? * self.band_rows,
                )
            }
        };
        Some(Rect::new(
            self.corner.x + column * width,
            self.corner.y + top,
            width,
            height - u16::from(self.is_staggered),
        ))
    }

    pub fn in_sight(&self) -> impl Iterator<Item = (Square, Rect)> {
        self.shape.squares().filter_map(|square| Some((square, self.cells(square)?)))
    }
}
