//! The 32 playing squares, and their places in a bitboard.
//!
//! A spare bit after every eighth square makes each diagonal step a shift by 4 or 5 on every row,
//! and a step off the side of the board lands on a spare bit.

use crate::legacy::engine::rules::{Side, Square, bits};

pub const SQUARES: u8 = 32;
pub const SIZE: u8 = 8;

/// Every playing square.
pub const BOARD: u64 = spread(u32::MAX);

/// From one bit a square to the bitboard's layout.
pub const fn spread(packed: u32) -> u64 {
    let packed = packed as u64;
    packed & 0xff | (packed & 0xff00) << 1 | (packed & 0xff_0000) << 2 | (packed & 0xff00_0000) << 3
}

/// From the bitboard's layout to one bit a square.
pub const fn pack(mask: u64) -> u32 {
    (mask & 0xff | mask >> 1 & 0xff00 | mask >> 2 & 0xff_0000 | mask >> 3 & 0xff00_0000) as u32
}

pub const fn mask_of(square: Square) -> u64 {
    1 << (square + square / 8)
}

pub const fn square_of(bit: u32) -> Square {
    (bit - bit / 9) as Square
}

pub fn squares_in(mask: u64) -> impl Iterator<Item = Square> {
    bits(mask).map(square_of)
}

/// Where the men of `side` end up.
pub const fn far_row(side: Side) -> u64 {
    match side {
        Side::First => spread(0xf000_0000),
        Side::Second => spread(0xf),
    }
}

/// The (row, column) of a square.
pub const fn coordinates(square: Square) -> (u8, u8) {
    let row = square / 4;
    (row, square % 4 * 2 + (1 - row % 2))
}

pub fn square_at(row: usize, column: usize) -> Option<Square> {
    let size = usize::from(SIZE);
    (row < size && column < size && (row + column) % 2 == 1)
        .then(|| (row * 4 + column / 2) as Square)
}

/// The square that a jump from `from` to `to` passes over, if they are a jump apart.
pub fn between(from: Square, to: Square) -> Option<Square> {
    let ((from_row, from_column), (to_row, to_column)) = (coordinates(from), coordinates(to));
    if from_row.abs_diff(to_row) != 2 || from_column.abs_diff(to_column) != 2 {
        return None;
    }
    square_at(from_row.midpoint(to_row).into(), from_column.midpoint(to_column).into())
}
