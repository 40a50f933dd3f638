//! The 32 playing squares of a checkerboard, in reading order.

use super::moves::Square;

pub const SQUARES: usize = 32;
/// Rows, and columns.
pub const SIZE: usize = 8;
pub const SQUARES_PER_ROW: usize = SQUARES / SIZE;

/// The (row, column) of a square.
pub const fn coordinates(square: Square) -> (usize, usize) {
    let row = square.index() / SQUARES_PER_ROW;
    let place_in_row = square.index() % SQUARES_PER_ROW;
    (row, 2 * place_in_row + 1 - row % 2)
}

/// `None` off the board, or on a light square.
pub fn square_at(row: usize, column: usize) -> Option<Square> {
    let is_played_on = row < SIZE && column < SIZE && (row + column) % 2 == 1;
    is_played_on.then(|| Square::at(row * SQUARES_PER_ROW + column / 2))
}

/// Whether two characters have the form of an algebraic square, such as `b8`.
pub fn is_algebraic(file: u8, rank: u8) -> bool {
    matches!((file.to_ascii_lowercase(), rank), (b'a'..=b'h', b'1'..=b'8'))
}

/// The playing square with this algebraic name: `b8` is square 1.
pub fn algebraic_square(file: u8, rank: u8) -> Option<Square> {
    if !is_algebraic(file, rank) {
        return None;
    }
    square_at((b'8' - rank).into(), (file.to_ascii_lowercase() - b'a').into())
}

/// The square that a jump from `from` to `to` passes over, if they are a jump apart.
pub fn between(from: Square, to: Square) -> Option<Square> {
    let (from_row, from_column) = coordinates(from);
    let (to_row, to_column) = coordinates(to);
    if from_row.abs_diff(to_row) != 2 || from_column.abs_diff(to_column) != 2 {
        return None;
    }
    square_at(from_row.midpoint(to_row), from_column.midpoint(to_column))
}
