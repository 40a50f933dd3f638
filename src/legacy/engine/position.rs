//! A position of any of the three games, as a grid of squares and a list of moves.

use std::fmt;

use super::checkers::{self, American, Simple, squares};
use super::errors::PositionError;
use super::kind::GameKind;
use super::perft::perft;
use super::rules::{Move, Piece, Rules, Side, Square};
use super::triangle::{self, Triangle};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Position {
    Triangle(Triangle),
    Simple(Simple),
    American(American),
}

/// Runs `$body` with the rule set's own position.
macro_rules! with_rules {
    ($position:expr, $inner:ident => $body:expr) => {
        match $position {
            Position::Triangle($inner) => $body,
            Position::Simple($inner) => $body,
            Position::American($inner) => $body,
        }
    };
}

impl Position {
    /// The usual start; for Triangle, at the default width.
    pub fn start(kind: GameKind) -> Position {
        Position::start_at_width(kind, triangle::DEFAULT_WIDTH).expect("the default width is valid")
    }

    /// Only Triangle has a width to choose.
    pub fn start_at_width(kind: GameKind, width: usize) -> Result<Position, PositionError> {
        Ok(match kind {
            GameKind::Triangle => Position::Triangle(Triangle::empty(width)?),
            GameKind::Simple => Position::Simple(Simple::START),
            GameKind::American => Position::American(American::START),
        })
    }

    pub fn parse(kind: GameKind, text: &str) -> Result<Position, PositionError> {
        Ok(match kind {
            GameKind::Triangle => Position::Triangle(text.parse()?),
            GameKind::Simple => Position::Simple(text.parse()?),
            GameKind::American => Position::American(text.parse()?),
        })
    }

    /// Builds a position from what stands on each square.
    pub fn from_squares(
        kind: GameKind,
        side: Side,
        squares: &[Option<Piece>],
    ) -> Result<Position, PositionError> {
        let pieces =
            squares.iter().zip(0..).filter_map(|(piece, square)| Some((square, (*piece)?)));
        Ok(match kind {
            GameKind::Triangle => {
                let mut masks = [0; 2];
                pieces.for_each(|(square, piece)| masks[piece.side.index()] |= 1 << square);
                Position::Triangle(Triangle::new(squares.len(), masks, side)?)
            }
            GameKind::Simple => Position::Simple(Simple::new(side, pieces)?),
            GameKind::American => Position::American(American::new(side, pieces)?),
        })
    }

    /// What play could not have produced, though the rules can go on from it.
    pub fn oddity(&self) -> Option<PositionError> {
        match self {
            Position::American(board) => {
                board.stranded().next().map(|square| PositionError::Uncrowned(square + 1))
            }
            _ => None,
        }
    }

    pub fn kind(&self) -> GameKind {
        match self {
            Position::Triangle(_) => GameKind::Triangle,
            Position::Simple(_) => GameKind::Simple,
            Position::American(_) => GameKind::American,
        }
    }

    pub fn side(&self) -> Side {
        with_rules!(self, board => board.side())
    }

    pub fn with_side(&self, side: Side) -> Position {
        with_rules!(self, board => board.with_side(side).into())
    }

    pub fn moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        self.each_move(|legal| moves.push(legal));
        moves.sort_unstable();
        moves
    }

    pub fn each_move(&self, mut visit: impl FnMut(Move)) {
        with_rules!(self, board => board.each_move(|legal| visit(board.path(legal))));
    }

    pub fn has_moves(&self) -> bool {
        with_rules!(self, board => board.count_moves() > 0)
    }

    /// `None` if `wanted` is illegal here.
    pub fn after(&self, wanted: Move) -> Option<Position> {
        with_rules!(self, board => board.find(wanted).map(|legal| board.after(legal).into()))
    }

    pub fn perft(&self, depth: u32) -> u64 {
        with_rules!(self, board => perft(board, depth))
    }

    pub fn shape(&self) -> Shape {
        match self {
            Position::Triangle(row) => Shape::Row(row.width()),
            _ => Shape::Checkerboard,
        }
    }

    /// `square` must be on the board.
    pub fn piece(&self, square: Square) -> Option<Piece> {
        match self {
            Position::Triangle(row) => row.owner(square).map(|side| Piece { side, king: false }),
            Position::Simple(board) => board.piece(square),
            Position::American(board) => board.piece(square),
        }
    }

    /// What stands on each square.
    pub fn squares(&self) -> Vec<Option<Piece>> {
        (0..self.shape().squares()).map(|square| self.piece(square)).collect()
    }

    pub fn count(&self, side: Side) -> usize {
        with_rules!(self, board => board.pieces(side).count_ones() as usize)
    }

    /// Men who can never move again.
    pub fn stranded(&self) -> Vec<Square> {
        match self {
            Position::Triangle(_) => Vec::new(),
            Position::Simple(board) => board.stranded().collect(),
            Position::American(board) => board.stranded().collect(),
        }
    }

    /// The squares whose pieces are taken by moving along `path`.
    pub fn jumped(&self, path: &[Square]) -> Vec<Square> {
        path.windows(2).filter_map(|hop| self.shape().between(hop[0], hop[1])).collect()
    }

    /// Whether `legal` makes a king.
    pub fn crowns(&self, legal: Move) -> bool {
        let is_king =
            |position: &Position, square| position.piece(square).is_some_and(|piece| piece.king);
        !is_king(self, legal.origin())
            && self.after(legal).is_some_and(|next| is_king(&next, legal.destination()))
    }
}

/// The geometry of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Row(u8),
    Checkerboard,
}

impl Shape {
    pub fn squares(self) -> u8 {
        match self {
            Shape::Row(width) => width,
            Shape::Checkerboard => squares::SQUARES,
        }
    }

    /// The square that a hop jumps over, if it is a jump.
    pub fn between(self, from: Square, to: Square) -> Option<Square> {
        match self {
            Shape::Row(_) => (from.abs_diff(to) == 2).then(|| from.midpoint(to)),
            Shape::Checkerboard => squares::between(from, to),
        }
    }
}

impl From<Triangle> for Position {
    fn from(row: Triangle) -> Position {
        Position::Triangle(row)
    }
}

impl From<checkers::Simple> for Position {
    fn from(board: Simple) -> Position {
        Position::Simple(board)
    }
}

impl From<checkers::American> for Position {
    fn from(board: American) -> Position {
        Position::American(board)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        with_rules!(self, board => board.fmt(f))
    }
}
