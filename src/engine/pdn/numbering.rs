//! What the attributes of `GameType` say: which colour starts, and how the squares are named.

use super::problem::Cause;
use crate::engine::board::{Piece, Side, Square, grid};
use crate::engine::sets::{Position, PositionError};
use crate::engine::text::excerpt;

/// The attributes of `GameType`: which colour starts, and how the squares are named, as differences
/// from the default, `21,B,8,8,N1,0`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Numbering {
    pub white_starts: bool,
    /// Square 1 is on the row furthest from the starting player.
    counts_from_far_row: bool,
    /// Each row is counted from its other end.
    counts_rows_backwards: bool,
    /// `a1` is on the starting player's own row.
    has_near_first_rank: bool,
}

impl Numbering {
    /// `None` if the attributes make no sense. A board of another size is an error.
    pub fn read(game_type: &str) -> Result<Option<Numbering>, Cause> {
        let capitals = game_type.to_ascii_uppercase();
        let attributes: Vec<&str> = capitals.split(',').skip(1).map(str::trim).collect();
        let [starter, width, height, notation, ref inversion @ ..] = attributes[..] else {
            return Ok(attributes.is_empty().then(Numbering::default));
        };
        if [width, height].iter().any(|size| size.parse().is_ok_and(|n: usize| n != grid::SIZE)) {
            return Err(Cause::OtherBoard(excerpt(game_type)));
        }
        let (&[style @ (b'N' | b'A' | b'S'), corner @ b'0'..=b'3'], "B" | "W", [] | ["0" | "1"]) =
            (notation.as_bytes(), starter, inversion)
        else {
            return Ok(None);
        };
        let is_numeric = style == b'N';
        let is_far = matches!(corner, b'2' | b'3');
        let is_left = matches!(corner, b'0' | b'2');
        // An inverted board is the mirror image of ours.
        let is_mirrored = inversion == ["1"];
        Ok(Some(Numbering {
            white_starts: starter == "W",
            counts_from_far_row: is_numeric && is_far,
            counts_rows_backwards: is_numeric && is_left != is_mirrored,
            has_near_first_rank: !is_numeric && !is_far,
        }))
    }

    pub fn is_usual(self) -> bool {
        self == Numbering::default()
    }

    /// Our square for the one that the file gives this number.
    pub fn square(self, written: Square) -> Square {
        const A_ROW: usize = grid::SQUARES / grid::SIZE;
        if self.is_usual() {
            return written;
        }
        let (row, place) = (written.index() / A_ROW, written.index() % A_ROW);
        let row = if self.counts_from_far_row { grid::SIZE - 1 - row } else { row };
        let place = if self.counts_rows_backwards { A_ROW - 1 - place } else { place };
        Square::at(row * A_ROW + place)
    }

    /// Our position for `written`, which was parsed from `fen` as if that were numbered as usual.
    pub fn position(self, written: Position, fen: &str) -> Result<Position, PositionError> {
        if self.is_usual() {
            return Ok(written);
        }
        // `B1` is a colour and a number, so only small letters count.
        let is_file = |letter: u8| letter.is_ascii_lowercase();
        let is_algebraic = fen
            .as_bytes()
            .windows(2)
            .any(|pair| is_file(pair[0]) && grid::is_algebraic(pair[0], pair[1]));
        let shape = written.shape();
        let ours = |side: Side| if self.white_starts { !side } else { side };
        let mut squares = vec![None; shape.square_count()];
        for square in shape.squares() {
            let place = match (is_algebraic, self.has_near_first_rank) {
                (true, true) => shape.turned(square),
                (true, false) => square,
                (false, _) => self.square(square),
            };
            squares[place.index()] =
                written.piece(square).map(|piece| Piece { side: ours(piece.side), ..piece });
        }
        Position::from_squares(written.kind(), ours(written.side()), &squares)
    }
}
