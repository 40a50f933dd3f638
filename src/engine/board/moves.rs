//! Squares and moves, as plain data for any game.

use std::fmt;
use std::str::FromStr;

/// A square of any board. Its index counts from 0, but it prints and parses as its number, which
/// counts from 1.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square(u8);

impl Square {
    pub const FIRST: Square = Square(0);

    /// `index` must be on a board.
    #[inline(always)]
    pub const fn at(index: usize) -> Square {
        Square(index as u8)
    }

    /// `None` if no board could have a square of this number.
    pub fn numbered(number: usize) -> Option<Square> {
        u8::try_from(number.checked_sub(1)?).ok().map(Square)
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// How far apart their numbers are.
    #[inline(always)]
    pub const fn distance(self, other: Square) -> usize {
        self.0.abs_diff(other.0) as usize
    }

    /// The square whose number is half-way between theirs.
    #[inline(always)]
    pub const fn midpoint(self, other: Square) -> Square {
        Square(self.0.midpoint(other.0))
    }
}

#[derive(Debug)]
pub struct NotASquare;

impl FromStr for Square {
    type Err = NotASquare;

    fn from_str(text: &str) -> Result<Square, NotASquare> {
        text.parse().ok().and_then(Square::numbered).ok_or(NotASquare)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&(self.index() + 1), f)
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A move of any game: the squares that a player picks, in order. A placement has one square; a
/// step or a jump has its origin and every landing square.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Move {
    squares: [Square; Move::MAX_SQUARES],
    len: u8,
    is_jump: bool,
}

impl Move {
    /// A king can take nine pieces at once.
    pub const MAX_SQUARES: usize = 10;

    fn new(visited: &[Square], is_jump: bool) -> Move {
        let mut squares = [Square::FIRST; Move::MAX_SQUARES];
        squares[..visited.len()].copy_from_slice(visited);
        Move { squares, len: visited.len() as u8, is_jump }
    }

    pub(in crate::engine) fn placement(square: Square) -> Move {
        Move::new(&[square], false)
    }

    #[inline]
    pub(in crate::engine) fn step(from: Square, to: Square) -> Move {
        let mut squares = [Square::FIRST; Move::MAX_SQUARES];
        (squares[0], squares[1]) = (from, to);
        Move { squares, len: 2, is_jump: false }
    }

    pub(in crate::engine) fn jump(visited: &[Square]) -> Move {
        Move::new(visited, true)
    }

    #[inline]
    pub fn squares(&self) -> &[Square] {
        &self.squares[..usize::from(self.len)]
    }

    #[inline]
    pub fn origin(&self) -> Square {
        self.squares[0]
    }

    #[inline]
    pub fn destination(&self) -> Square {
        self.squares[usize::from(self.len) - 1]
    }

    pub fn is_placement(&self) -> bool {
        self.len == 1
    }

    /// The number of pieces that the move takes.
    pub fn captures(&self) -> usize {
        if self.is_jump { usize::from(self.len) - 1 } else { 0 }
    }

    /// A chain by its two ends alone: `9x27`.
    pub fn ends(&self) -> String {
        format!("{}x{}", self.origin(), self.destination())
    }

    /// `moves` in notation, with spaces between.
    pub fn list(moves: &[Move]) -> String {
        moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_placement() {
            return f.pad(&format!("@{}", self.origin()));
        }
        let numbers: Vec<String> = self.squares().iter().map(Square::to_string).collect();
        f.pad(&numbers.join(if self.is_jump { "x" } else { "-" }))
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
