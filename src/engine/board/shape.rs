//! The shape of a board, and the four directions across it.

use std::ops::Neg;

use super::grid;
use super::moves::Square;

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

/// How many rows down, and how many columns right, `to` is from `from`.
pub fn offset(shape: Shape, from: Square, to: Square) -> (isize, isize) {
    let [from, to] = [from, to].map(|square| match shape {
        Shape::Row(_) => (0, square.index()),
        Shape::Checkerboard => grid::coordinates(square),
    });
    (to.0 as isize - from.0 as isize, to.1 as isize - from.1 as isize)
}

/// A way across the board, as it lies with square 1 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    Left,
    Right,
    Up,
    Down,
}

impl Direction {
    /// How far `to` is ahead of `from`, and how far aside. `None` unless it lies this way: no
    /// further aside than ahead.
    pub fn reach(self, shape: Shape, from: Square, to: Square) -> Option<(isize, isize)> {
        let (down, right) = offset(shape, from, to);
        let (ahead, aside) = match (self, shape) {
            // A row that wraps goes on downwards.
            (Direction::Right, _) | (Direction::Down, Shape::Row(_)) => (right, -down),
            (Direction::Left, _) | (Direction::Up, Shape::Row(_)) => (-right, down),
            (Direction::Down, _) => (down, right),
            (Direction::Up, _) => (-down, -right),
        };
        (ahead > 0 && aside.abs() <= ahead).then_some((ahead, aside))
    }

    /// The nearest of `squares` that lies this way from `from`.
    ///
    /// A diagonal belongs first to Up or Down. Left and Right take one only if it is on their way,
    /// or nothing else is there. With any other share of the diagonals, some squares are cut off.
    pub fn nearest(self, shape: Shape, from: Square, squares: &[Square]) -> Option<Square> {
        let is_sideways = matches!(self, Direction::Left | Direction::Right);
        let ways = || squares.iter().filter_map(|&to| Some((self.reach(shape, from, to)?, to)));
        let distance =
            |(ahead, aside): (isize, isize)| (ahead * ahead + aside * aside, ahead, -aside);
        let is_diagonal = |(ahead, aside): (isize, isize)| aside.abs() == ahead;
        let ((far, wide), _) =
            ways().min_by_key(|&(way, _)| (is_sideways && is_diagonal(way), distance(way)))?;
        let is_on_the_way = |&((ahead, aside), _): &((isize, isize), Square)| {
            ahead <= far && (wide.min(0)..=wide.max(0)).contains(&aside)
        };
        ways().filter(is_on_the_way).min_by_key(|&(way, _)| distance(way)).map(|(_, to)| to)
    }

    /// The next playing square this way, or `from` itself at the edge.
    pub fn neighbour(self, shape: Shape, from: Square) -> Square {
        let index = from.index();
        let (stride, range) = match (shape, self) {
            (Shape::Row(width), _) => (1, 0..width),
            (Shape::Checkerboard, Direction::Left | Direction::Right) => {
                let row_start = index - index % grid::SQUARES_PER_ROW;
                (1, row_start..row_start + grid::SQUARES_PER_ROW)
            }
            (Shape::Checkerboard, _) => (grid::SQUARES_PER_ROW, 0..grid::SQUARES),
        };
        let is_forwards = matches!(self, Direction::Right | Direction::Down);
        let to = if is_forwards { index.checked_add(stride) } else { index.checked_sub(stride) };
        to.filter(|to| range.contains(to)).map_or(from, Square::at)
    }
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
