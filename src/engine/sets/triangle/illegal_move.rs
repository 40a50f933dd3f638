//! Why a Triangle move is illegal.

use super::row::Triangle;
use crate::engine::board::{Rules, Side, Square};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum IllegalMove {
    Blocked(Square),
    Chained,
    Backwards,
    Taken(Square),
    NothingToJump(Square),
    TooFar,
}

pub fn illegal_move(row: &Triangle, from: Square, landings: &[Square]) -> IllegalMove {
    let to = match *landings {
        [] => return IllegalMove::Blocked(from),
        [to] => to,
        _ => return IllegalMove::Chained,
    };
    let is_backwards = match row.side() {
        Side::First => to < from,
        Side::Second => to > from,
    };
    if is_backwards {
        IllegalMove::Backwards
    } else if row.owner(to).is_some() {
        IllegalMove::Taken(to)
    } else if from.distance(to) == 2 {
        IllegalMove::NothingToJump(from.midpoint(to))
    } else {
        IllegalMove::TooFar
    }
}
