//! Checkers in both forms, on one bitboard and one move generator.

mod moves;
mod notation;
mod refusal;
pub mod squares;

pub use moves::Leap;
use squares::{far_row, mask_of, pack, spread, squares_in};

use super::errors::PositionError;
use super::rules::{Piece, Side, Square};

pub const SIDE_NAMES: [&str; 2] = ["Dark", "Light"];
const PIECES_A_SIDE: u32 = 12;

/// With `AMERICAN`, men are crowned and jumps are compulsory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Checkers<const AMERICAN: bool> {
    own: u64,
    enemy: u64,
    kings: u64,
    side: Side,
}

pub type Simple = Checkers<false>;
pub type American = Checkers<true>;

/// The mover's men and kings, then the opponent's, one bit a square, turned so that the mover
/// plays as Dark. Evaluation and the endgame tables see positions this way.
pub type MoversView = [u32; 4];

impl<const AMERICAN: bool> Checkers<AMERICAN> {
    pub const START: Self =
        Checkers { own: spread(0xfff), enemy: spread(0xfff0_0000), kings: 0, side: Side::First };

    /// `pieces` must name each square once at most.
    pub fn new(
        side: Side,
        pieces: impl IntoIterator<Item = (Square, Piece)>,
    ) -> Result<Self, PositionError> {
        let mut position = Checkers { own: 0, enemy: 0, kings: 0, side };
        for (square, piece) in pieces {
            if piece.king && !AMERICAN {
                return Err(PositionError::King(square + 1));
            }
            *(if piece.side == side { &mut position.own } else { &mut position.enemy }) |=
                mask_of(square);
            position.kings |= if piece.king { mask_of(square) } else { 0 };
        }
        for side in Side::BOTH {
            let count = position.pieces(side).count_ones();
            if count > PIECES_A_SIDE {
                return Err(PositionError::TooMany { side: SIDE_NAMES[side.index()], count });
            }
        }
        Ok(position)
    }

    /// The position with Dark to move that has this view. Its masks must not overlap.
    #[cfg(any(test, feature = "lab"))]
    pub fn from_view([men, kings, enemy_men, enemy_kings]: MoversView) -> Self {
        let (own, enemy) = (spread(men | kings), spread(enemy_men | enemy_kings));
        Checkers { own, enemy, kings: spread(kings | enemy_kings), side: Side::First }
    }

    #[inline(always)]
    pub fn movers_view(&self) -> MoversView {
        let turned = |mask: u64| match self.side {
            Side::First => pack(mask),
            Side::Second => pack(mask).reverse_bits(),
        };
        let (own, enemy) = (turned(self.own), turned(self.enemy));
        let kings = if self.kings == 0 { 0 } else { turned(self.kings) };
        [own & !kings, own & kings, enemy & !kings, enemy & kings]
    }

    /// This position, if it is one of American checkers.
    #[inline(always)]
    pub fn as_american(&self) -> Option<American> {
        AMERICAN.then_some(Checkers {
            own: self.own,
            enemy: self.enemy,
            kings: self.kings,
            side: self.side,
        })
    }

    pub fn pieces(&self, side: Side) -> u64 {
        if side == self.side { self.own } else { self.enemy }
    }

    #[inline(always)]
    pub fn piece_count(&self) -> u32 {
        (self.own | self.enemy).count_ones()
    }

    pub fn piece(&self, square: Square) -> Option<Piece> {
        let mask = mask_of(square);
        let side = Side::BOTH.into_iter().find(|&side| self.pieces(side) & mask != 0)?;
        Some(Piece { side, king: self.kings & mask != 0 })
    }

    #[inline(always)]
    pub fn with_side(self, side: Side) -> Self {
        if side == self.side {
            self
        } else {
            Checkers { own: self.enemy, enemy: self.own, kings: self.kings, side }
        }
    }

    /// Men on their far row, who can never move again. Play leaves none in American checkers,
    /// but problem books print some.
    pub fn stranded(&self) -> impl Iterator<Item = Square> {
        let on_far_row = |side| self.pieces(side) & far_row(side);
        squares_in((on_far_row(Side::First) | on_far_row(Side::Second)) & !self.kings)
    }
}
