//! Triangle positions as text: `T:TT..S....`.

use std::fmt;

use super::row::{PositionError, Triangle};
use crate::engine::board::{Rules, Shape, Side};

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
