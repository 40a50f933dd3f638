//! Why a Triangle move is illegal.

use super::row::Triangle;
use crate::engine::board::{Rules, Side, Square};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Foul {
    Blocked(Square),
    Chained,
    Backwards,
    Taken(Square),
    NothingToJump(Square),
    TooFar,
}

pub fn find(row: &Triangle, from: Square, landings: &[Square]) -> Foul {
    let to = match *landings {
        [] => return Foul::Blocked(from),
        [to] => to,
        _ => return Foul::Chained,
    };
    let is_backwards = match row.side() {
        Side::First => to < from,
        Side::Second => to > from,
    };
    if is_backwards {
        Foul::Backwards
    } else if row.owner(to).is_some() {
        Foul::Taken(to)
    } else if from.distance(to) == 2 {
        Foul::NothingToJump(from.midpoint(to))
    } else {
        Foul::TooFar
    }
}
