//! The shape of a board, and the four directions across it.

use super::grid;
use super::square::Square;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A single row of this many squares.
    Row(usize),
    Checkerboard,
}

impl Shape {
    pub fn square_count(self) -> usize {
        match self {
            Shape::Row(width) => width,
            Shape::Checkerboard => grid::SQUARES,
        }
    }

    pub fn is_row(self) -> bool {
        matches!(self, Shape::Row(_))
    }

    pub fn squares(self) -> impl Iterator<Item = Square> {
        (0..self.square_count()).map(Square::at)
    }

    pub fn last(self) -> Square {
        Square::at(self.square_count() - 1)
    }

    pub fn contains(self, square: Square) -> bool {
        square <= self.last()
    }

    /// Where `square` is once the board is turned half a circle.
    pub fn turned(self, square: Square) -> Square {
        Square::at(self.last().index() - square.index())
    }

    /// The square that a hop jumps over, if it is a jump.
    pub fn between(self, from: Square, to: Square) -> Option<Square> {
        match self {
            Shape::Row(_) if from.distance(to) == 2 => Some(from.midpoint(to)),
            Shape::Row(_) => None,
            Shape::Checkerboard => grid::between(from, to),
        }
    }

    /// The squares whose pieces are taken by moving along `path`.
    pub fn jumped(self, path: &[Square]) -> Vec<Square> {
        path.windows(2).filter_map(|hop| self.between(hop[0], hop[1])).collect()
    }
}
