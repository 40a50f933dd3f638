//! Triangle: a one-row race of ▲ against ■.

mod notation;
mod refusal;

use super::errors::PositionError;
use super::rules::{self, Move, Rules, Side, Square, bits, mix};

pub const DEFAULT_WIDTH: usize = 9;
pub const MAX_WIDTH: usize = 64;

/// Bit `n` of each mask is square `n`. Every ▲ is left of every ■.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Triangle {
    pieces: [u64; 2],
    width: u8,
    side: Side,
}

/// A placement has `from == to`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hop {
    pub from: Square,
    pub to: Square,
}

impl Hop {
    pub fn is_jump(self) -> bool {
        self.from.abs_diff(self.to) == 2
    }
}

impl Triangle {
    pub fn empty(width: usize) -> Result<Triangle, PositionError> {
        Triangle::new(width, [0, 0], Side::First)
    }

    /// `pieces` must not overlap, nor reach beyond `width`.
    pub fn new(width: usize, pieces: [u64; 2], side: Side) -> Result<Triangle, PositionError> {
        if !(1..=MAX_WIDTH).contains(&width) {
            return Err(PositionError::Width(width));
        }
        let triangle = 64 - pieces[0].leading_zeros();
        let square = pieces[1].trailing_zeros() + 1;
        if triangle > square {
            return Err(PositionError::OutOfOrder { triangle, square });
        }
        Ok(Triangle { pieces, width: width as u8, side })
    }

    pub fn width(&self) -> u8 {
        self.width
    }

    pub fn pieces(&self, side: Side) -> u64 {
        self.pieces[side.index()]
    }

    pub fn with_side(self, side: Side) -> Triangle {
        Triangle { side, ..self }
    }

    pub fn owner(&self, square: Square) -> Option<Side> {
        Side::BOTH
            .into_iter()
            .find(|&side| square < self.width && self.pieces(side) >> square & 1 == 1)
    }

    /// Where `side` places its pieces, and where its opponent wins.
    pub fn home(&self, side: Side) -> Square {
        match side {
            Side::First => 0,
            Side::Second => self.width - 1,
        }
    }

    /// The side that has reached the far end.
    pub fn arrived(&self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.pieces(side) >> self.home(!side) & 1 == 1)
    }

    /// The mover's pieces and the opponent's, mirrored so that the mover heads for the high bits.
    pub fn movers_view(&self) -> (u64, u64) {
        let mirror = |mask: u64| mask.reverse_bits() >> (64 - self.width);
        match self.side {
            Side::First => (self.pieces[0], self.pieces[1]),
            Side::Second => (mirror(self.pieces[1]), mirror(self.pieces[0])),
        }
    }

    /// Visits the moves that the board allows, even if a piece has already arrived.
    #[inline(always)]
    pub fn each_board_move(&self, mut visit: impl FnMut(Hop)) {
        let (own, enemy) = (self.pieces(self.side), self.pieces(!self.side));
        let empty = !(own | enemy) & u64::MAX >> (64 - self.width);
        let (steps, jumps, forward) = match self.side {
            Side::First => (own & empty >> 1, own & enemy >> 1 & empty >> 2, 1),
            Side::Second => (own & empty << 1, own & enemy << 1 & empty << 2, -1),
        };
        let home = self.home(self.side);
        if empty >> home & 1 == 1 {
            visit(Hop { from: home, to: home });
        }
        for from in bits(steps | jumps) {
            let reach = 1 + (jumps >> from & 1) as i8;
            let from = from as Square;
            visit(Hop { from, to: from.wrapping_add_signed(forward * reach) });
        }
    }
}

impl Rules for Triangle {
    type Move = Hop;

    fn side(&self) -> Side {
        self.side
    }

    #[inline(always)]
    fn each_move(&self, visit: impl FnMut(Hop)) {
        if self.arrived().is_none() {
            self.each_board_move(visit);
        }
    }

    #[inline(always)]
    fn after(&self, hop: Hop) -> Triangle {
        let mut pieces = self.pieces;
        pieces[self.side.index()] ^= 1 << hop.from | 1 << hop.to;
        if hop.is_jump() {
            pieces[(!self.side).index()] ^= 1 << hop.from.midpoint(hop.to);
        }
        Triangle { pieces, width: self.width, side: !self.side }
    }

    fn key(&self) -> u64 {
        let header = u64::from(self.width) << 1 | self.side as u64;
        mix(mix(mix(header) ^ self.pieces[0]) ^ self.pieces[1])
    }

    fn path(&self, hop: Hop) -> rules::Move {
        if hop.from == hop.to {
            Move::new(&[hop.to], false)
        } else {
            Move::new(&[hop.from, hop.to], hop.is_jump())
        }
    }
}
