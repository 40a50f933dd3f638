//! The two sides, and their pieces.

use std::ops::Not;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// ▲ or Dark.
    First,
    /// ■ or Light.
    Second,
}

impl Side {
    pub const BOTH: [Side; 2] = [Side::First, Side::Second];

    pub const fn index(self) -> usize {
        self as usize
    }
}

impl Not for Side {
    type Output = Side;

    fn not(self) -> Side {
        match self {
            Side::First => Side::Second,
            Side::Second => Side::First,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub side: Side,
    pub is_king: bool,
}

impl Piece {
    pub const fn man(side: Side) -> Piece {
        Piece { side, is_king: false }
    }

    pub const fn king(side: Side) -> Piece {
        Piece { side, is_king: true }
    }
}
