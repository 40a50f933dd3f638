//! Why a checkers move is illegal.

use super::Checkers;
use super::squares::{between, coordinates, far_row, mask_of, squares_in};
use crate::legacy::engine::errors::Refusal;
use crate::legacy::engine::rules::{Side, Square};

impl<const AMERICAN: bool> Checkers<AMERICAN> {
    /// Why the mover's piece on `from` cannot go on through `landings`.
    pub(in crate::legacy::engine) fn refusal(&self, from: Square, landings: &[Square]) -> Refusal {
        let compulsory = if AMERICAN { self.jumpers() } else { 0 };
        let must_jump =
            || Refusal::MustJump(squares_in(compulsory).map(|square| square + 1).collect());
        if compulsory != 0 && compulsory & mask_of(from) == 0 {
            return must_jump();
        }
        if self.stranded().any(|square| square == from) {
            return Refusal::Stranded(from + 1);
        }
        if landings.is_empty() {
            return Refusal::Blocked(from + 1);
        }

        let king = self.kings & mask_of(from) != 0;
        let (mut at, mut enemies) = (from, self.enemy);
        for (hop, &to) in landings.iter().enumerate() {
            let ((row, column), (to_row, to_column)) = (coordinates(at), coordinates(to));
            let distance = row.abs_diff(to_row);
            if AMERICAN && !king && mask_of(at) & far_row(self.side) != 0 {
                return Refusal::CrownEnds(at + 1);
            } else if !(1..=2).contains(&distance) || distance != column.abs_diff(to_column) {
                return Refusal::NotDiagonal;
            } else if !king && (to_row > row) != (self.side == Side::First) {
                return Refusal::ManBackwards;
            } else if to != from && (self.own | enemies) & mask_of(to) != 0 {
                return Refusal::Taken(to + 1);
            }
            match between(at, to) {
                Some(over) if enemies & mask_of(over) != 0 => enemies ^= mask_of(over),
                Some(over) => return Refusal::NothingToJump(over + 1),
                None if hop > 0 && AMERICAN => break,
                None if compulsory != 0 => return must_jump(),
                None => return Refusal::ChainedStep,
            }
            at = to;
        }
        let can_go_on = Checkers::<AMERICAN> {
            own: self.own ^ mask_of(from) ^ mask_of(at),
            enemy: enemies,
            kings: if king { mask_of(at) } else { 0 },
            side: self.side,
        };
        if can_go_on.jumpers() & mask_of(at) != 0 {
            Refusal::MustContinue(at + 1)
        } else {
            Refusal::ChainedStep
        }
    }
}
