//! The four ways across a board, as it lies with square 1 at the top left.

use std::ops::Neg;

use super::grid;
use super::shape::Shape;
use super::square::Square;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Left,
    Right,
    Up,
    Down,
}

impl Neg for Direction {
    type Output = Direction;

    fn neg(self) -> Direction {
        match self {
            Direction::Left => Direction::Right,
            Direction::Right => Direction::Left,
            Direction::Up => Direction::Down,
            Direction::Down => Direction::Up,
        }
    }
}

/// How many rows down, and how many columns right, `to` is from `from`.
pub fn offset(shape: Shape, from: Square, to: Square) -> (isize, isize) {
    let [from, to] = [from, to].map(|square| match shape {
        Shape::Row(_) => (0, square.index()),
        Shape::Checkerboard => grid::coordinates(square),
    });
    (to.0 as isize - from.0 as isize, to.1 as isize - from.1 as isize)
}

impl Direction {
    /// The nearest of `squares` that lies this way from `from`.
    ///
    /// Each direction looks first in its own quarter of the board, which has one of its two
    /// diagonals. So every square belongs to one direction, and any can be reached from any other.
    pub fn nearest(self, shape: Shape, from: Square, squares: &[Square]) -> Option<Square> {
        let remoteness = |square| {
            let (down, right) = offset(shape, from, square);
            let (ahead, aside) = match (self, shape) {
                // A row that wraps goes on downwards.
                (Direction::Right, _) | (Direction::Down, Shape::Row(_)) => (right, -down),
                (Direction::Left, _) | (Direction::Up, Shape::Row(_)) => (-right, down),
                (Direction::Down, _) => (down, right),
                (Direction::Up, _) => (-down, -right),
            };
            let is_in_quarter = -ahead < aside && aside <= ahead;
            (ahead > 0).then_some((!is_in_quarter, ahead * ahead + aside * aside, -aside, square))
        };
        squares.iter().copied().filter_map(remoteness).min().map(|(.., square)| square)
    }

    /// The next playing square this way, or `from` itself at the edge.
    pub fn neighbour(self, shape: Shape, from: Square) -> Square {
        const SQUARES_PER_ROW: usize = grid::SQUARES / grid::SIZE;
        let index = from.index();
        let (stride, range) = match (shape, self) {
            (Shape::Row(width), _) => (1, 0..width),
            (Shape::Checkerboard, Direction::Left | Direction::Right) => {
                let row_start = index - index % SQUARES_PER_ROW;
                (1, row_start..row_start + SQUARES_PER_ROW)
            }
            (Shape::Checkerboard, _) => (SQUARES_PER_ROW, 0..grid::SQUARES),
        };
        let is_forwards = matches!(self, Direction::Right | Direction::Down);
        let to = if is_forwards { index.checked_add(stride) } else { index.checked_sub(stride) };
        to.filter(|to| range.contains(to)).map_or(from, Square::at)
    }
}
