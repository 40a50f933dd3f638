//! The size and place of every square. Drawing, flipping, the cursor and the mouse all use this.

use ratatui::layout::{Position, Rect};

use crate::legacy::engine::checkers::squares::{SIZE, SQUARES, coordinates};
use crate::legacy::engine::{Shape, Square};
use crate::legacy::tui::keymap::Action;
use crate::legacy::tui::look::Look;

/// Below this many pixels a picture blurs.
const SMALLEST_PICTURE: u16 = 8;
const LARGEST_PICTURE: u16 = 22;
/// Columns and pixels of a square with a glyph. A pixel is half a row.
const GLYPH_SIZES: [(u16, u16); 6] = [(13, 12), (11, 10), (9, 8), (7, 6), (5, 4), (3, 2)];

#[derive(Clone, Copy, Debug)]
pub struct Geometry {
    pub shape: Shape,
    pub area: Rect,
    /// A square's columns, and its height in pixels.
    pub cell: (u16, u16),
    /// The border's thickness in pixels.
    pub frame: u16,
    pub has_pictures: bool,
    /// A row that is too long wraps into bands of this many squares.
    pub per_band: u16,
    pub bands_shown: u16,
    first_band: u16,
    is_flipped: bool,
}

impl Geometry {
    /// The largest board that fits `room`, or else the smallest, at its top left.
    pub fn fit(shape: Shape, room: Rect, look: &Look) -> Geometry {
        let pictures = (SMALLEST_PICTURE..=LARGEST_PICTURE).rev().filter(|size| {
            look.has_pictures()
                && (shape == Shape::Checkerboard || size % 2 == 0 && *size > SMALLEST_PICTURE)
        });
        let sizes =
            pictures.map(|size| ((size, size), true)).chain(GLYPH_SIZES.map(|cell| (cell, false)));
        let fits = |board: &Geometry| {
            let is_whole =
                board.bands_shown == board.bands() && (board.bands() == 1 || board.cell.0 <= 5);
            board.area.width <= room.width && board.area.height <= room.height && is_whole
        };
        let sized = |(cell, has_pictures)| Geometry::sized(shape, room, cell, has_pictures, look);
        sizes.map(sized).find(fits).unwrap_or_else(|| sized((GLYPH_SIZES[5], false)))
    }

    fn sized(
        shape: Shape,
        room: Rect,
        cell: (u16, u16),
        has_pictures: bool,
        look: &Look,
    ) -> Geometry {
        // A square an even number of rows high starts half a row down, which centres its glyph.
        let frame = match cell.1 / 2 {
            1 => 0,
            rows if has_pictures || rows % 2 == 0 && look.has_half_blocks() => 1,
            2 => 0,
            _ => 2,
        };
        let mut board = Geometry {
            shape,
            area: room,
            cell,
            frame,
            has_pictures,
            per_band: SIZE.into(),
            bands_shown: 1,
            first_band: 0,
            is_flipped: false,
        };
        board.area.height = match shape {
            Shape::Checkerboard => u16::from(SIZE) * cell.1 / 2 + frame,
            Shape::Row(squares) => {
                let most = (room.width.saturating_sub(2 * frame) / cell.0).max(1);
                board.per_band = u16::from(squares).div_ceil(u16::from(squares).div_ceil(most));
                board.bands_shown =
                    (room.height.saturating_sub(1) / board.band_rows()).clamp(1, board.bands());
                1 + board.bands_shown * board.band_rows()
            }
        };
        board.area.width = board.per_band * cell.0 + 2 * frame;
        board
    }

    pub fn moved_to(self, at: Position) -> Geometry {
        Geometry { area: Rect { x: at.x, y: at.y, ..self.area }, ..self }
    }

    /// Turned as asked, and scrolled so that `focus` shows.
    pub fn showing(self, is_flipped: bool, focus: Square) -> Geometry {
        let turned = Geometry { is_flipped, ..self };
        let band = u16::from(turned.place(focus)) / self.per_band;
        Geometry {
            first_band: band
                .saturating_sub(self.bands_shown / 2)
                .min(self.bands() - self.bands_shown),
            ..turned
        }
    }

    pub fn bands(&self) -> u16 {
        match self.shape {
            Shape::Row(squares) => u16::from(squares).div_ceil(self.per_band),
            Shape::Checkerboard => 1,
        }
    }

    /// A band's squares, its border, and a line of numbers.
    fn band_rows(&self) -> u16 {
        self.cell.1 / 2 + self.frame + 1
    }

    fn place(&self, square: Square) -> Square {
        if self.is_flipped { self.shape.squares() - 1 - square } else { square }
    }

    /// A square's pixels, counted from the board's corner. `None` if it is scrolled out of sight.
    pub fn pixels(&self, square: Square) -> Option<Rect> {
        let (place, (width, height)) = (self.place(square), self.cell);
        let (column, top) = match self.shape {
            Shape::Checkerboard => {
                (u16::from(coordinates(place).1), u16::from(coordinates(place).0) * height)
            }
            Shape::Row(_) => {
                let band = (u16::from(place) / self.per_band)
                    .checked_sub(self.first_band)
                    .filter(|&band| band < self.bands_shown)?;
                (u16::from(place) % self.per_band, 2 + 2 * band * self.band_rows())
            }
        };
        Some(Rect::new(self.frame + column * width, self.frame + top, width, height))
    }

    /// The cells on the screen that lie wholly within `pixels`.
    pub fn cells(&self, pixels: Rect) -> Rect {
        let top = pixels.y.div_ceil(2);
        Rect::new(
            self.area.x + pixels.x,
            self.area.y + top,
            pixels.width,
            pixels.bottom() / 2 - top,
        )
    }
}

/// The playing square that an arrow leads to, as the board is shown.
pub fn neighbour(shape: Shape, is_flipped: bool, from: Square, arrow: Action) -> Square {
    let forwards = matches!(arrow, Action::Right | Action::Down) != is_flipped;
    let is_sideways = matches!(arrow, Action::Left | Action::Right);
    let (stride, range) = match shape {
        Shape::Row(squares) => (1, 0..squares),
        Shape::Checkerboard if is_sideways => (1, from / 4 * 4..from / 4 * 4 + 4),
        Shape::Checkerboard => (4, 0..SQUARES),
    };
    let to = if forwards { from.checked_add(stride) } else { from.checked_sub(stride) };
    to.filter(|to| range.contains(to)).unwrap_or(from)
}
