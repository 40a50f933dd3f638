//! A position as evaluations and endgame tables see it.

use bytemuck::{Pod, Zeroable};

use crate::engine::search::Score;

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
        let [enemy_men, enemy_kings, men, kings] = self.groups().map(u32::reverse_bits);
        MoversView { men, kings, enemy_men, enemy_kings }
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

/// The rows that Dark's `men` have covered, in all. Each mask holds the rows whose number has one bit.
pub fn advancement(men: u32) -> Score {
    count(men & 0xf0f0_f0f0) + 2 * count(men & 0xff00_ff00) + 4 * count(men & 0xffff_0000)
}
