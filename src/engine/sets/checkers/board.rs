//! A checkers position and its move generator, for either `Variant`.

use std::marker::PhantomData;

use super::bitboard::{far_row, mask_of, pack, spread};
use super::variant::Variant;
use super::view::MoversView;
use crate::engine::board::{Piece, Side, Square};

const PIECES_PER_SIDE: u32 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Checkers<V> {
    pub(super) own: u64,
    pub(super) enemy: u64,
    pub(super) kings: u64,
    pub(super) side: Side,
    pub(super) variant: PhantomData<V>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PositionError {
    Notation,
    /// Holds the text that was given for the side to move.
    Side(String),
    /// Holds the text that was given for a square.
    Square(String),
    Twice(Square),
    TooMany {
        side: Side,
        count: u32,
    },
    King(Square),
    Uncrowned(Square),
}

impl<V: Variant> Checkers<V> {
    pub const START: Self = Checkers {
        own: spread(0xfff),
        enemy: spread(0xfff0_0000),
        kings: 0,
        side: Side::First,
        variant: PhantomData,
    };

    pub fn new(
        side: Side,
        pieces: impl IntoIterator<Item = (Square, Piece)>,
    ) -> Result<Self, PositionError> {
        let mut board = Checkers { own: 0, enemy: 0, kings: 0, side, variant: PhantomData };
        for (square, piece) in pieces {
            let mask = mask_of(square);
            if (board.own | board.enemy) & mask != 0 {
                return Err(PositionError::Twice(square));
            } else if piece.is_king && !V::HAS_KINGS {
                return Err(PositionError::King(square));
            }
            if piece.side == side {
                board.own |= mask;
            } else {
                board.enemy |= mask;
            }
            if piece.is_king {
                board.kings |= mask;
            }
        }
        for side in Side::BOTH {
            let count = board.pieces(side).count_ones();
            if count > PIECES_PER_SIDE {
                return Err(PositionError::TooMany { side, count });
            }
        }
        Ok(board)
    }

    /// The position of `view`, with Dark to move. No two of its groups may share a square.
    #[inline(always)]
    pub fn from_view(view: MoversView) -> Self {
        Checkers {
            own: spread(view.own()),
            enemy: spread(view.enemy()),
            kings: spread(view.kings | view.enemy_kings),
            ..Checkers::START
        }
    }

    #[inline(always)]
    pub fn movers_view(&self) -> MoversView {
        let turned = |mask: u64| match self.side {
            Side::First => pack(mask),
            Side::Second => pack(mask).reverse_bits(),
        };
        let own = turned(self.own);
        let enemy = turned(self.enemy);
        let kings = if self.kings == 0 { 0 } else { turned(self.kings) };
        MoversView {
            men: own & !kings,
            kings: own & kings,
            enemy_men: enemy & !kings,
            enemy_kings: enemy & kings,
        }
    }

    pub(super) fn pieces(&self, side: Side) -> u64 {
        if side == self.side { self.own } else { self.enemy }
    }

    pub(super) fn has_king_on(&self, square: Square) -> bool {
        self.kings & mask_of(square) != 0
    }

    /// The men on their crowning row. With kings, play leaves none there, but problem books do.
    pub(super) fn men_on_far_row(&self) -> u64 {
        let on_far_row = |side| self.pieces(side) & far_row(side);
        (on_far_row(Side::First) | on_far_row(Side::Second)) & !self.kings
    }
}
