//! Why a checkers move is illegal.

use super::bitboard::{far_row, mask_of, squares_in};
use super::board::Checkers;
use super::variant::Variant;
use crate::engine::board::{Side, Square, grid};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum IllegalMove {
    /// Holds the pieces that can jump.
    MustJump(Vec<Square>),
    Stranded(Square),
    Blocked(Square),
    CrownEnds(Square),
    NotDiagonal,
    Backwards,
    Taken(Square),
    NothingToJump(Square),
    ChainedStep,
    Unfinished(Square),
}

pub fn illegal_move<V: Variant>(
    board: &Checkers<V>,
    from: Square,
    landings: &[Square],
) -> IllegalMove {
    let compelled = if V::MUST_JUMP { board.jumpers() } else { 0 };
    let must_jump = || IllegalMove::MustJump(squares_in(compelled).collect());
    if compelled != 0 && compelled & mask_of(from) == 0 {
        return must_jump();
    } else if board.men_on_far_row() & mask_of(from) != 0 {
        return IllegalMove::Stranded(from);
    } else if landings.is_empty() {
        return IllegalMove::Blocked(from);
    }

    let is_king = board.has_king_on(from);
    let mut at = from;
    let mut enemy = board.enemy;
    for (hop, &to) in landings.iter().enumerate() {
        let (row, column) = grid::coordinates(at);
        let (to_row, to_column) = grid::coordinates(to);
        let distance = row.abs_diff(to_row);
        let is_forwards = (to_row > row) == (board.side == Side::First);
        if V::HAS_KINGS && !is_king && mask_of(at) & far_row(board.side) != 0 {
            return IllegalMove::CrownEnds(at);
        } else if !(1..=2).contains(&distance) || distance != column.abs_diff(to_column) {
            return IllegalMove::NotDiagonal;
        } else if !is_king && !is_forwards {
            return IllegalMove::Backwards;
        } else if to != from && (board.own | enemy) & mask_of(to) != 0 {
            return IllegalMove::Taken(to);
        }
        match grid::between(at, to) {
            Some(over) if enemy & mask_of(over) != 0 => enemy ^= mask_of(over),
            Some(over) => return IllegalMove::NothingToJump(over),
            None if hop > 0 && V::MUST_JUMP => break,
            None if compelled != 0 => return must_jump(),
            None => return IllegalMove::ChainedStep,
        }
        at = to;
    }
    let so_far = Checkers {
        own: board.own ^ mask_of(from) ^ mask_of(at),
        enemy,
        kings: if is_king { mask_of(at) } else { 0 },
        ..*board
    };
    if so_far.jumpers() & mask_of(at) != 0 {
        IllegalMove::Unfinished(at)
    } else {
        IllegalMove::ChainedStep
    }
}
