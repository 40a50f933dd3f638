//! A square of any board.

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
