//! The size and place of every square. Drawing, flipping, the cursor and the mouse all use this.

use ratatui::layout::{Position, Rect, Size};

use crate::engine::board::grid;
use crate::engine::{Shape, Square};
use crate::tui::keymap::Action;
use crate::tui::look::Look;

/// Below this many pixels a picture blurs.
const SMALLEST_PICTURE: u16 = 8;
const LARGEST_PICTURE: u16 = 22;
/// The columns of a square with a glyph, which is one pixel less in height. A pixel is half a row.
const GLYPH_WIDTHS: [u16; 6] = [13, 11, 9, 7, 5, 3];
/// Larger squares than this are not worth wrapping a row for.
const WIDEST_WRAPPED: u16 = 5;
/// Above a row: a line that says where each side starts.
const CAPTION_ROWS: u16 = 1;

/// How large a square is, and what is drawn in it.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    /// In pixels.
    pub square: Size,
    pub has_pictures: bool,
}

impl Scale {
    fn of_picture(side: u16) -> Scale {
        Scale { square: Size::new(side, side), has_pictures: true }
    }

    fn of_glyph(width: u16) -> Scale {
        Scale { square: Size::new(width, width - 1), has_pictures: false }
    }

    /// Largest first. A row's squares must be whole rows high.
    fn all(shape: Shape, look: &Look) -> impl Iterator<Item = Scale> {
        let suits = move |&side: &u16| match shape {
            Shape::Checkerboard => true,
            Shape::Row(_) => side % 2 == 0 && side > SMALLEST_PICTURE,
        };
        let sides = (SMALLEST_PICTURE..=LARGEST_PICTURE).rev().filter(suits);
        let pictures = sides.filter(|_| look.has_pictures()).map(Scale::of_picture);
        pictures.chain(GLYPH_WIDTHS.map(Scale::of_glyph))
    }

    /// The border's thickness in pixels. A square an even number of rows high starts half a row
    /// down, which centres its glyph.
    fn frame(self, look: &Look) -> u16 {
        match self.square.height / 2 {
            1 => 0,
            _ if self.has_pictures => 1,
            rows if rows % 2 == 0 && look.has_half_blocks() => 1,
            2 => 0,
            _ => 2,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Geometry {
    pub shape: Shape,
    pub area: Rect,
    pub scale: Scale,
    /// The border's thickness in pixels.
    pub frame: u16,
    /// A row that is too long wraps into bands of this many squares.
    per_band: u16,
    bands_shown: u16,
    first_band: u16,
    is_flipped: bool,
}

impl Geometry {
    /// The largest board that fits `room`, or else the smallest, at its top left.
    pub fn fit(shape: Shape, room: Rect, look: &Look) -> Geometry {
        let mut smallest = None;
        for scale in Scale::all(shape, look) {
            let board = Geometry::at_scale(shape, room, scale, look);
            if board.fits(room) && board.is_all_in_sight() {
                return board;
            }
            smallest = Some(board);
        }
        smallest.expect("there are scales")
    }

    pub fn fits(&self, room: Rect) -> bool {
        self.area.width <= room.width && self.area.height <= room.height
    }

    fn is_all_in_sight(&self) -> bool {
        self.bands_shown == self.bands()
            && (self.bands() == 1 || self.scale.square.width <= WIDEST_WRAPPED)
    }

    fn at_scale(shape: Shape, room: Rect, scale: Scale, look: &Look) -> Geometry {
        let frame = scale.frame(look);
        let size = grid::SIZE as u16;
        let mut board = Geometry {
            shape,
            area: Rect { height: size * scale.square.height / 2 + frame, ..room },
            scale,
            frame,
            per_band: size,
            bands_shown: 1,
            first_band: 0,
            is_flipped: false,
        };
        if let Shape::Row(width) = shape {
            let most_per_band = (room.width.saturating_sub(2 * frame) / scale.square.width).max(1);
            let bands = (width as u16).div_ceil(most_per_band);
            board.per_band = (width as u16).div_ceil(bands);
            let bands_with_room = room.height.saturating_sub(CAPTION_ROWS) / board.band_rows();
            board.bands_shown = bands_with_room.clamp(1, board.bands());
            board.area.height = CAPTION_ROWS + board.bands_shown * board.band_rows();
        }
        board.area.width = board.per_band * scale.square.width + 2 * frame;
        board
    }

    pub fn moved_to(self, at: Position) -> Geometry {
        Geometry { area: Rect { x: at.x, y: at.y, ..self.area }, ..self }
    }

    /// Turned as asked, and scrolled so that `focus` shows.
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

    /// A band's squares, its border, and a line of numbers.
    fn band_rows(&self) -> u16 {
        self.scale.square.height / 2 + self.frame + 1
    }

    fn place(&self, square: Square) -> Square {
        if self.is_flipped { self.shape.turned(square) } else { square }
    }

    /// A square's pixels, counted from the board's corner. `None` if it is scrolled out of sight.
    pub fn pixels(&self, square: Square) -> Option<Rect> {
        let place = self.place(square);
        let Size { width, height } = self.scale.square;
        let (column, top) = match self.shape {
            Shape::Checkerboard => {
                let (row, column) = grid::coordinates(place);
                (column as u16, row as u16 * height)
            }
            Shape::Row(_) => {
                let index = place.index() as u16;
                let band = (index / self.per_band).checked_sub(self.first_band)?;
                if band >= self.bands_shown {
                    return None;
                }
                (index % self.per_band, 2 * (CAPTION_ROWS + band * self.band_rows()))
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

    /// Like `cells`, but a row that two squares share goes to the lower one.
    pub fn clickable_cells(&self, pixels: Rect) -> Rect {
        let shared = pixels.y % 2;
        self.cells(Rect { y: pixels.y - shared, height: pixels.height + shared, ..pixels })
    }
}

/// The playing square that an arrow leads to, as the board is shown.
pub fn neighbour(shape: Shape, is_flipped: bool, from: Square, arrow: Action) -> Square {
    const SQUARES_A_ROW: usize = grid::SQUARES / grid::SIZE;
    let is_forwards = matches!(arrow, Action::Right | Action::Down) != is_flipped;
    let is_sideways = matches!(arrow, Action::Left | Action::Right);
    let index = from.index();
    let (stride, range) = match shape {
        Shape::Row(width) => (1, 0..width),
        Shape::Checkerboard if is_sideways => {
            let row_start = index - index % SQUARES_A_ROW;
            (1, row_start..row_start + SQUARES_A_ROW)
        }
        Shape::Checkerboard => (SQUARES_A_ROW, 0..grid::SQUARES),
    };
    let to = if is_forwards { index.checked_add(stride) } else { index.checked_sub(stride) };
    to.filter(|to| range.contains(to)).map_or(from, Square::at)
}
