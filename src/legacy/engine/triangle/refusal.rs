//! Why a Triangle move is illegal.

use super::Triangle;
use crate::legacy::engine::errors::Refusal;
use crate::legacy::engine::rules::{Side, Square};

impl Triangle {
    /// Why the mover's piece on `from` cannot go on through `landings`.
    pub(in crate::legacy::engine) fn refusal(&self, from: Square, landings: &[Square]) -> Refusal {
        let to = match *landings {
            [] => return Refusal::Blocked(from + 1),
            [to] => to,
            _ => return Refusal::OneHop,
        };
        if to != from && (to > from) != (self.side == Side::First) {
            Refusal::PieceBackwards
        } else if self.owner(to).is_some() {
            Refusal::Taken(to + 1)
        } else if from.abs_diff(to) == 2 {
            Refusal::NothingToJump(from.midpoint(to) + 1)
        } else {
            Refusal::TooFar
        }
    }
}
