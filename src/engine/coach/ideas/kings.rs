//! The ideas of checkers with kings.

use super::idea::{Idea, Reason};
use super::replay::{Replay, has_no_safe_move};
use crate::engine::board::{Square, grid};
use crate::engine::sets::Position;

/// A player cannot be expected to see a crowning more plies ahead than this.
pub const CROWNING_HORIZON: usize = 9;
/// A king that comes only so many plies later has not been stopped.
pub const SOON_AFTER: usize = 3;
/// An ending of up to this many pieces has an exact value.
const MOST_IN_SMALL_ENDING: usize = 4;
const MOST_PIECES_PER_SIDE: usize = 3;
const LATEST_STANDSTILL: usize = 9;

/// We crown first, and the first move is that man's, or clears his way by an exchange.
pub fn breakthrough(line: &Replay) -> Option<Reason> {
    let reason = first_king(line, CROWNING_HORIZON)?;
    let crowning = reason.moves.len() - 1;
    let runner = line.traced_back(line.moves[crowning].origin(), crowning)?;
    let exchange = line.settled(1);
    let mut runs = (0..=crowning)
        .step_by(2)
        .filter(|&ply| line.traced_back(line.moves[ply].origin(), ply) == Some(runner));
    let was_guarded =
        |&square: &Square| line.start().piece(square).is_some_and(|piece| piece.side != line.side);
    let is_let_through = exchange > 1
        && runs.any(|ply| ply < exchange || line.moves[ply].squares().iter().any(was_guarded));
    ((runner == line.moves[0].origin() || is_let_through) && line.gain(crowning) >= -1)
        .then_some(reason)
}

/// We crown within `horizon`, and before the opponent does, however the line starts.
pub fn first_king(line: &Replay, horizon: usize) -> Option<Reason> {
    let crowning = line.crowning(line.side, horizon)?;
    let spot = Some(line.moves[crowning].destination());
    line.crowning(!line.side, crowning).is_none().then(|| Reason {
        spot,
        targets: Vec::new(),
        ..line.reason(Idea::Breakthrough, crowning + 1)
    })
}

pub fn is_small_ending(position: &Position) -> bool {
    position.squares().iter().flatten().count() <= MOST_IN_SMALL_ENDING
}

/// With equal numbers, the mover has "the move" if the rows of all the pieces add up to an odd
/// number: paired off, his pieces then meet the enemy's with one row between, on the enemy's turn.
fn mover_has_the_move(position: &Position) -> bool {
    let occupied = position.shape().squares().filter(|&square| position.piece(square).is_some());
    occupied.map(|square| grid::coordinates(square).0).sum::<usize>() % 2 == 1
}

/// In a won ending with equal numbers, the opponent comes to a standstill because we have the move.
pub fn the_move(line: &Replay) -> Option<Reason> {
    let first_calm = line.settled(1);
    let ending = &line.positions[first_calm];
    let count = ending.count(line.side);
    let is_ours = mover_has_the_move(ending) == (ending.side() == line.side);
    if count != ending.count(!line.side) || count > MOST_PIECES_PER_SIDE || !is_ours {
        return None;
    }
    let last = line.next_capture(first_calm).unwrap_or(line.moves.len()).min(LATEST_STANDSTILL);
    let standstill =
        (first_calm..=last).find(|&ply| ply % 2 == 1 && has_no_safe_move(&line.positions[ply]))?;
    let targets =
        line.start().shape().squares().filter(|&square| {
            line.start().piece(square).is_some_and(|piece| piece.side != line.side)
        });
    Some(Reason { targets: targets.collect(), ..line.reason(Idea::TheMove, standstill) })
}
