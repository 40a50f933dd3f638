//! Bitboards: the padded layout that moves are made in, and the dense `MoversView`.
//!
//! In the padded layout, a spare bit after every eighth square makes each diagonal step a shift by
//! 4 or 5 on every row, and a step off the side of the board lands on a spare bit.

use bytemuck::{Pod, Zeroable};

use crate::engine::board::{Side, Square, bits};
use crate::engine::search::Score;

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

/// A position as evaluations and tablebases see it: one bit a square, turned so that the mover
/// plays as Dark.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct MoversView {
    pub men: u32,
    pub kings: u32,
    pub enemy_men: u32,
    pub enemy_kings: u32,
}

impl MoversView {
    #[inline(always)]
    pub fn groups(self) -> [u32; 4] {
        [self.men, self.kings, self.enemy_men, self.enemy_kings]
    }

    /// The same board, with the other side to move.
    #[inline(always)]
    pub fn turned(self) -> MoversView {
        MoversView {
            men: self.enemy_men.reverse_bits(),
            kings: self.enemy_kings.reverse_bits(),
            enemy_men: self.men.reverse_bits(),
            enemy_kings: self.kings.reverse_bits(),
        }
    }

    #[inline(always)]
    pub fn without_kings(self) -> MoversView {
        MoversView { kings: 0, enemy_kings: 0, ..self }
    }

    #[inline(always)]
    pub fn own(self) -> u32 {
        self.men | self.kings
    }

    #[inline(always)]
    pub fn enemy(self) -> u32 {
        self.enemy_men | self.enemy_kings
    }

    #[inline(always)]
    pub fn piece_count(self) -> u32 {
        (self.own() | self.enemy()).count_ones()
    }
}

#[inline(always)]
pub fn count(pieces: u32) -> Score {
    pieces.count_ones() as Score
}

/// The rows that Dark's `men` have covered, in all. Each mask holds the rows whose number has one
/// bit.
pub fn advancement(men: u32) -> Score {
    count(men & 0xf0f0_f0f0) + 2 * count(men & 0xff00_ff00) + 4 * count(men & 0xffff_0000)
}
