//! Bitboards: the padded layout that moves are made in, and the dense `MoversView`.
//!
//! In the padded layout, a spare bit after every eighth square makes each diagonal step a shift by
//! 4 or 5 on every row, and a step off the side of the board lands on a spare bit.

use crate::engine::board::{Side, Square, bits};

/// Every playing square.
pub const BOARD: u64 = spread(u32::MAX);

/// For each square, those that a king can step to, at one bit a square.
pub const NEIGHBOURS: [u32; 32] = {
    let mut neighbours = [0; 32];
    let mut square = 0;
    while square < neighbours.len() {
        let king = spread(1 << square);
        neighbours[square] = pack(BOARD & (king << 4 | king << 5 | king >> 4 | king >> 5));
        square += 1;
    }
    neighbours
};

/// From one bit a square to the padded layout.
pub const fn spread(packed: u32) -> u64 {
    let packed = packed as u64;
    (packed & 0xff)
        | ((packed & 0xff00) << 1)
        | ((packed & 0xff_0000) << 2)
        | ((packed & 0xff00_0000) << 3)
}

/// From the padded layout to one bit a square.
pub const fn pack(mask: u64) -> u32 {
    let packed = (mask & 0xff)
        | ((mask >> 1) & 0xff00)
        | ((mask >> 2) & 0xff_0000)
        | ((mask >> 3) & 0xff00_0000);
    packed as u32
}

pub const fn mask_of(square: Square) -> u64 {
    1 << (square.index() + square.index() / 8)
}

pub const fn square_of(bit: u32) -> Square {
    Square::at((bit - bit / 9) as usize)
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
