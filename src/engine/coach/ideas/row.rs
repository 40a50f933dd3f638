//! The ideas of a row, where whoever steps next to an enemy is jumped.

use super::idea::{Idea, Reason};
use super::replay::Replay;
use crate::engine::board::{Outcome, Side, Termination};
use crate::engine::sets::Position;

/// After more than two exchanges, the board is no longer the one in view.
const MOST_JUMPS_BEFORE: usize = 4;

/// The moves that `side` can make behind its front piece, until that whole stretch is full.
fn spare_moves(position: &Position, side: Side) -> usize {
    let Some(home) = position.home(side) else { return 0 };
    let own = position
        .shape()
        .squares()
        .filter(|&square| position.piece(square).is_some_and(|piece| piece.side == side));
    // A piece took one move to place, and one for each square that it is from home.
    let spent: Vec<usize> = own.map(|square| square.distance(home) + 1).collect();
    (1..=spent.iter().copied().max().unwrap_or(0)).sum::<usize>() - spent.iter().sum::<usize>()
}

/// After nothing worse than even exchanges, the opponent steps into a jump, because he would have run
/// out of spare moves first.
pub fn must_step(line: &Replay) -> Option<Reason> {
    let is_forced_step = |&ply: &usize| {
        let (standoff, step) = (&line.positions[ply], line.moves[ply]);
        let is_jumped = line
            .moves
            .get(ply + 1)
            .is_some_and(|next| standoff.shape().jumped(next.squares()) == [step.destination()]);
        is_jumped
            && step.captures() == 0
            && !step.is_placement()
            && spare_moves(standoff, !line.side) <= spare_moves(standoff, line.side)
    };
    let ply = (1..line.moves.len()).step_by(2).find(is_forced_step)?;
    let exchanges = (0..ply).filter(|&ply| line.is_capture(ply)).count();
    let step = line.moves[ply];
    (line.gain(ply) >= 0 && exchanges <= MOST_JUMPS_BEFORE).then(|| Reason {
        targets: line.traced_back(step.origin(), ply).into_iter().collect(),
        spot: Some(step.destination()),
        ..line.reason(Idea::MustStep, 1)
    })
}

/// A run of jumps starts soon, and there are pieces enough behind our front one to make the last.
pub fn support(line: &Replay) -> Option<Reason> {
    const LATEST_START: usize = 3;
    let mut last = line.next_capture(0).filter(|&ply| ply <= LATEST_START)?;
    let first = last;
    // A piece may step up between two jumps.
    while let Some(next) = line.next_capture(last + 1).filter(|&next| next <= last + 3) {
        last = next;
    }
    (last > first && last.is_multiple_of(2) && line.gain(last + 1) >= 0)
        .then(|| line.reason(Idea::Support, last + 1))
}

/// With no more jumps after the first exchange, the opponent is left without a move.
pub fn blockade(line: &Replay) -> Option<Reason> {
    let is_blocked =
        line.positions.last()?.outcome() == Some(Outcome::win(line.side, Termination::NoMoves));
    (is_blocked && line.next_capture(line.settled(1)).is_none())
        .then(|| line.reason(Idea::Blockade, 1))
}

/// The line runs to the far end, and we lose no piece on the way.
pub fn race(line: &Replay) -> Option<Reason> {
    let last = line.moves.last()?;
    let has_arrived =
        line.moves.len() % 2 == 1 && Some(last.destination()) == line.start().home(!line.side);
    let is_one_runner =
        line.traced_back(last.origin(), line.moves.len() - 1) == Some(line.moves[0].origin());
    (has_arrived && is_one_runner && line.taken_by(!line.side, line.moves.len()) == 0)
        .then(|| Reason { spot: Some(last.destination()), ..line.reason(Idea::Race, 1) })
}
