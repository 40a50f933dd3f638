//! Checkers as characters, for small boards and for terminals that cannot draw pictures.

use ratatui::layout::Size;

use crate::engine::Piece;
use crate::engine::sets::Tokens;
use crate::tui::canvas::{EIGHTHS, Picture, Point};
use crate::tui::look::Look;

/// From this many rows a square, a piece is outlined all the way round.
const ROUND_ROWS: u16 = 3;

/// How far from its glyph a piece's brackets are.
pub fn outline_half_width(square: Size) -> i32 {
    if square.height >= ROUND_ROWS { 2 } else { 1 }
}

/// `(●)`, or `{♛}` for a king, with a top and a foot where there is room.
pub fn outline_piece(picture: &mut Picture, look: &Look, square: Size, at: Point, piece: Piece) {
    let colour = look.theme.piece(Tokens::Discs, piece.side);
    let half_width = outline_half_width(square);
    let (rim, top, ink) = if piece.is_king {
        (['{', '}'], "\\^/", look.theme.crown)
    } else {
        (['(', ')'], ".-.", colour)
    };
    // A plate makes a piece a shape, and not just a letter. Reverse video would look like a square.
    if square.height > 1 && look.has_colour() {
        picture.slab(at.x, half_width - 1, at.y - EIGHTHS / 2.0..at.y + EIGHTHS / 2.0, colour);
        picture.stamp(at, look.glyph(Tokens::Discs, piece), colour);
    } else {
        picture.sign(at, look.glyph(Tokens::Discs, piece), colour);
    }
    for (side, symbol) in [-half_width, half_width].into_iter().zip(rim) {
        picture.sign(at.moved(side, 0.0), symbol, colour);
    }
    if square.height >= ROUND_ROWS {
        for ((over, under), aside) in top.chars().zip("'-'".chars()).zip(-1..) {
            picture.sign(at.moved(aside, -EIGHTHS), over, ink);
            picture.sign(at.moved(aside, EIGHTHS), under, colour);
        }
    }
}
