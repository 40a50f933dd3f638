//! Triangle positions as text: `T:TT..S....`.

use std::fmt;
use std::str::FromStr;

use super::{MAX_WIDTH, Triangle};
use crate::legacy::engine::errors::PositionError;
use crate::legacy::engine::rules::Side;

fn side_of(letter: char) -> Option<Side> {
    match letter {
        'T' | 't' | '▲' => Some(Side::First),
        'S' | 's' | '■' => Some(Side::Second),
        _ => None,
    }
}

fn letter_of(owner: Option<Side>) -> char {
    owner.map_or('.', |side| ['T', 'S'][side.index()])
}

impl FromStr for Triangle {
    type Err = PositionError;

    fn from_str(text: &str) -> Result<Triangle, PositionError> {
        let (side, row) = text.split_once(':').ok_or(PositionError::TriangleShape)?;
        let side =
            side.trim().parse().ok().and_then(side_of).ok_or(PositionError::TriangleShape)?;
        let row = row.trim();
        let width = row.chars().count();
        if width > MAX_WIDTH {
            return Err(PositionError::Width(width));
        }
        let mut pieces = [0; 2];
        for (square, letter) in row.chars().enumerate().filter(|&(_, letter)| letter != '.') {
            let owner = side_of(letter).ok_or(PositionError::TriangleSquare(letter))?;
            pieces[owner.index()] |= 1 << square;
        }
        Triangle::new(width, pieces, side)
    }
}

impl fmt::Display for Triangle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row: String = (0..self.width).map(|square| letter_of(self.owner(square))).collect();
        write!(f, "{}:{row}", letter_of(Some(self.side)))
    }
}
