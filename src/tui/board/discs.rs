//! Checkers as pictures: round men, and kings with crowns.

use ratatui::layout::Size;

use crate::engine::Piece;
use crate::engine::sets::Tokens;
use crate::tui::canvas::{ASPECT, EIGHTHS, Picture, Point};
use crate::tui::look::{Look, Rgb};

const SMALLEST_ROWS: u16 = 2;
/// From this many rows a square, a man has a ring, and room for a crown inside it.
const RINGED_ROWS: u16 = 5;
/// The least contrast of a crown with its king.
const CROWN_CONTRAST: f32 = 2.0;

/// Draws the pieces for one size of square.
#[derive(Clone, Copy)]
pub struct Discs<'a> {
    pub look: &'a Look,
    /// The cells that a square has to itself.
    pub square: Size,
}

impl Discs<'_> {
    /// A staggered square has half a row more above and below, so a man may fill its own rows.
    fn half_height(self) -> f32 {
        let is_staggered = self.square.width > 2 * self.square.height + 1;
        let margin =
            if is_staggered { 0.4 } else { 1.0 + f32::from(self.square.height).powi(2) / 15.0 };
        f32::from(self.square.height) * EIGHTHS / 2.0 - margin
    }

    /// In half columns, and rather too wide than too narrow.
    pub fn radius(self) -> f32 {
        (2.0 * self.half_height() / ASPECT + 0.15).round() / 2.0
    }

    /// Where the glyph goes. With an even number of rows, that is just above the middle.
    pub fn glyph_place(self, middle: Point) -> Point {
        middle.moved(0, if self.square.height.is_multiple_of(2) { -EIGHTHS / 2.0 } else { 0.0 })
    }

    fn colour(self, piece: Piece) -> Rgb {
        self.look.theme.piece(Tokens::Discs, piece.side)
    }

    pub fn piece(self, picture: &mut Picture, middle: Point, piece: Piece) {
        self.body(picture, middle, piece);
        if piece.is_king {
            self.crown(picture, middle, piece);
        }
    }

    /// A small king wears the crown on top. A large one has room for it on his face.
    fn wears_crown(self) -> bool {
        self.square.height < RINGED_ROWS
    }

    fn body(self, picture: &mut Picture, middle: Point, piece: Piece) {
        let colour = self.colour(piece);
        let radius = self.radius();
        let rows = self.square.height;
        let half_height = self.half_height();
        if rows == SMALLEST_ROWS {
            // It leans up, to fill the cell that its glyph is in.
            picture.shape(middle.x, 2.5, |aside| {
                let [up, down] = match aside.abs() {
                    ..0.5 => [8.0, 7.0],
                    ..1.5 => [7.0, 6.0],
                    _ => [4.0, 4.0],
                };
                (middle.y - up..middle.y + down, colour)
            });
        } else {
            picture.ellipse(middle, radius, half_height, colour);
        }
        if piece.is_king && self.wears_crown() && rows > SMALLEST_ROWS {
            let brow = self.glyph_place(middle).y - EIGHTHS / 2.0;
            picture.erase(middle.x, radius as i32, middle.y - half_height..brow);
        }
        if rows >= RINGED_ROWS {
            picture.disc(
                middle,
                (radius * 1.3).round() / 2.0,
                self.look.shade(colour, colour.opposite(), 0.12),
            );
        }
        let glyph = self.look.glyph(Tokens::Discs, Piece::man(piece.side));
        picture.stamp(self.glyph_place(middle), glyph, colour);
    }

    /// A gold plate with the king's glyph on it, and points that rise from it.
    pub fn crown(self, picture: &mut Picture, middle: Point, king: Piece) {
        let colour = self.colour(king);
        let crown = self.look.theme.crown;
        let gold = crown.adjusted_for(colour, |gold| gold.contrast(colour) >= CROWN_CONTRAST);
        let plate = self.glyph_place(middle);
        let top = plate.y - EIGHTHS / 2.0;
        let points: &[f32] = match self.square.height {
            ..3 => &[0.0],
            3..RINGED_ROWS => &[6.0, 3.0, 7.0, 3.0, 6.0],
            RINGED_ROWS..7 => &[6.0, 1.0, 8.0, 1.0, 6.0],
            _ => &[8.0, 3.0, 1.0, 11.0, 1.0, 3.0, 8.0],
        };
        let depth = if self.square.height >= 7 { 1.5 * EIGHTHS } else { EIGHTHS };
        let half_width = points.len() as i32 / 2;
        let is_worn = self.wears_crown();
        for (&point, aside) in points.iter().zip(-half_width..) {
            let is_on_plate = !is_worn || aside.abs() < 2;
            let foot = if is_on_plate { top + depth } else { top };
            picture.strip(plate.x + aside, top - point..foot, gold);
        }
        picture.stamp(plate, self.look.glyph(Tokens::Discs, king), Rgb::BLACK);
    }
}
