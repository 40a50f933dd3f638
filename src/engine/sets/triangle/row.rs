//! A Triangle position, its moves, and its notation: `T:TT..S....`.

use std::fmt;

use super::profile::{PROFILE, WIDTHS};
use crate::engine::board::{DrawRules, Move, Rules, Shape, Side, Square, bits, mix};

/// Bit `n` of each mask is the square with index `n`. Every ▲ is left of every ■.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Triangle {
    pieces: [u64; 2],
    width: u8,
    side: Side,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PositionError {
    Width(usize),
    Notation,
    Letter(char),
    OutOfOrder { triangle: Square, square: Square },
}

/// A Triangle move. A placement has `from == to`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hop {
    pub from: Square,
    pub to: Square,
}

impl Hop {
    pub fn is_placement(self) -> bool {
        self.from == self.to
    }

    pub fn is_jump(self) -> bool {
        self.from.distance(self.to) == 2
    }
}

#[inline(always)]
fn mask_of(square: Square) -> u64 {
    1 << square.index()
}

impl Triangle {
    pub fn empty(width: usize) -> Result<Triangle, PositionError> {
        Triangle::new(Side::First, std::iter::repeat_n(None, width))
    }

    /// Builds a position from the owner of each square.
    pub fn new(
        side: Side,
        owners: impl ExactSizeIterator<Item = Option<Side>>,
    ) -> Result<Triangle, PositionError> {
        let width = owners.len();
        if !(1..=WIDTHS.most).contains(&width) {
            return Err(PositionError::Width(width));
        }
        let mut pieces = [0u64; 2];
        for (index, owner) in owners.enumerate() {
            if let Some(owner) = owner {
                pieces[owner.index()] |= 1 << index;
            }
        }
        let last_triangle = bits(pieces[0]).last().map(|bit| Square::at(bit as usize));
        let first_square = bits(pieces[1]).next().map(|bit| Square::at(bit as usize));
        if let (Some(triangle), Some(square)) = (last_triangle, first_square)
            && triangle > square
        {
            return Err(PositionError::OutOfOrder { triangle, square });
        }
        Ok(Triangle { pieces, width: width as u8, side })
    }

    pub fn width(&self) -> usize {
        self.width.into()
    }

    pub fn pieces(&self, side: Side) -> u64 {
        self.pieces[side.index()]
    }

    /// `square` must be on the board.
    pub fn owner(&self, square: Square) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.pieces(side) & mask_of(square) != 0)
    }

    /// Where `side` places its pieces, and where its opponent wins.
    pub fn end(&self, side: Side) -> Square {
        match side {
            Side::First => Square::FIRST,
            Side::Second => Square::at(self.width() - 1),
        }
    }

    /// The side that has reached the far end.
    #[inline]
    pub fn arrived(&self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.pieces(side) & mask_of(self.end(!side)) != 0)
    }

    /// `mask` as it looks from the other end.
    pub fn mirrored(&self, mask: u64) -> u64 {
        mask.reverse_bits() >> (64 - self.width)
    }

    /// The mover's pieces and the opponent's, mirrored so that the mover heads for the high bits.
    pub fn movers_view(&self) -> (u64, u64) {
        let [triangles, squares] = self.pieces;
        match self.side {
            Side::First => (triangles, squares),
            Side::Second => (self.mirrored(squares), self.mirrored(triangles)),
        }
    }

    /// Visits the moves that the board allows, even if a piece has already arrived.
    #[inline(always)]
    pub fn each_board_move(&self, mut visit: impl FnMut(Hop)) {
        let own = self.pieces(self.side);
        let enemy = self.pieces(!self.side);
        let empty = !(own | enemy) & (u64::MAX >> (64 - self.width));
        let (steppers, jumpers, forwards) = match self.side {
            Side::First => (own & (empty >> 1), own & (enemy >> 1) & (empty >> 2), 1),
            Side::Second => (own & (empty << 1), own & (enemy << 1) & (empty << 2), -1),
        };
        let end = self.end(self.side);
        if empty & mask_of(end) != 0 {
            visit(Hop { from: end, to: end });
        }
        for bit in bits(steppers | jumpers) {
            let from = Square::at(bit as usize);
            let reach = if jumpers & mask_of(from) != 0 { 2 } else { 1 };
            visit(Hop { from, to: Square::at(from.index().wrapping_add_signed(forwards * reach)) });
        }
    }
}

impl Rules for Triangle {
    type Move = Hop;

    const DRAWS: DrawRules = PROFILE.draws;

    fn side(&self) -> Side {
        self.side
    }

    fn with_side(&self, side: Side) -> Triangle {
        Triangle { side, ..*self }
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
        pieces[self.side.index()] ^= mask_of(hop.from) | mask_of(hop.to);
        if hop.is_jump() {
            pieces[(!self.side).index()] ^= mask_of(hop.from.midpoint(hop.to));
        }
        Triangle { pieces, width: self.width, side: !self.side }
    }

    /// Every move is repeatable, since captured pieces can be placed again.
    fn is_repeatable(&self, _: Hop) -> bool {
        true
    }

    fn key(&self) -> u64 {
        let header = u64::from(self.width) << 1 | self.side as u64;
        mix(mix(mix(header) ^ self.pieces[0]) ^ self.pieces[1])
    }

    fn path(&self, hop: Hop) -> Move {
        if hop.is_placement() {
            Move::placement(hop.to)
        } else if hop.is_jump() {
            Move::jump(&[hop.from, hop.to])
        } else {
            Move::step(hop.from, hop.to)
        }
    }
}

const EMPTY: char = '.';

fn side_of(letter: char) -> Option<Side> {
    match letter {
        'T' | 't' | '▲' => Some(Side::First),
        'S' | 's' | '■' => Some(Side::Second),
        _ => None,
    }
}

fn letter_of(side: Side) -> char {
    match side {
        Side::First => 'T',
        Side::Second => 'S',
    }
}

pub fn parse(text: &str) -> Result<Triangle, PositionError> {
    let (mover, row) = text.split_once(':').ok_or(PositionError::Notation)?;
    let mover = mover.trim().parse().ok().and_then(side_of).ok_or(PositionError::Notation)?;
    let mut owners = Vec::new();
    for letter in row.trim().chars() {
        owners.push(match letter {
            EMPTY => None,
            _ => Some(side_of(letter).ok_or(PositionError::Letter(letter))?),
        });
    }
    Triangle::new(mover, owners.into_iter())
}

impl fmt::Display for Triangle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let squares = Shape::Row(self.width()).squares();
        let row: String =
            squares.map(|square| self.owner(square).map_or(EMPTY, letter_of)).collect();
        write!(f, "{}:{row}", letter_of(self.side()))
    }
}
