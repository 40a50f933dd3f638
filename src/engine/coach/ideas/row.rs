//! The plans of a game on one row. Each is a fact of the board after the move, so no defence can
//! make it untrue.

use super::idea::{Idea, Reason, Replay};
use crate::engine::board::{Side, Square};
use crate::engine::search::Value;
use crate::engine::sets::Position;

/// A piece this close behind the front one blocks a jump, or answers it.
const SUPPORTING_DISTANCE: usize = 2;

/// How far each of the pieces of `side` is from its own end.
fn advances(position: &Position, side: Side) -> impl Iterator<Item = (usize, Square)> {
    let home = position.home(side);
    position.pieces(side).filter_map(move |square| Some((square.distance(home?), square)))
}

fn front(position: &Position, side: Side) -> Option<Square> {
    advances(position, side).max().map(|(_, square)| square)
}

/// The moves that `side` can make behind its front piece, until that whole stretch is full.
fn spare_moves(position: &Position, side: Side) -> usize {
    // A piece took one move to place, and one for each square that it is from home.
    let spent: Vec<usize> = advances(position, side).map(|(advance, _)| advance + 1).collect();
    (1..=spent.iter().copied().max().unwrap_or(0)).sum::<usize>() - spent.iter().sum::<usize>()
}

/// Whether the front piece of `side` has no other close behind it.
fn is_alone(position: &Position, side: Side) -> bool {
    let is_close = |square: Square| {
        front(position, side)
            .is_some_and(|front| (1..=SUPPORTING_DISTANCE).contains(&front.distance(square)))
    };
    !position.pieces(side).any(is_close)
}

/// Whether the line's first move steps the front piece on, and leaves it without support.
pub fn runs_ahead(line: &Replay) -> bool {
    let (played, after) = (line.moves[0], &line.positions[1]);
    let is_step = played.captures() == 0 && !played.is_placement();
    is_step && front(after, line.side) == Some(played.destination()) && is_alone(after, line.side)
}

/// The position after the mover's jump, if he has one.
fn after_jump(position: &Position) -> Option<Position> {
    position.after(position.best_jump()?)
}

/// What the line's first move does, if it is no jump and gives no piece away.
pub fn plan(line: &Replay, value: Value) -> Option<Reason> {
    let (played, after) = (line.moves[0], &line.positions[1]);
    let own_front = front(after, line.side).filter(|_| played.captures() == 0)?;
    if let Some(jumped) = after_jump(after) {
        return after_jump(&jumped).map(|_| line.plan(Idea::Support));
    }
    // In a lost game, the opponent does not mind having to step first.
    let outwaits =
        spare_moves(after, !line.side) <= spare_moves(after, line.side) && !value.is_lost();
    let apart = front(after, !line.side).map(|enemy_front| enemy_front.distance(own_front));
    let idea = match (apart, played.destination().distance(own_front)) {
        (_, 0) if value.is_won() && is_run_to_the_end(line) => Idea::Race,
        (Some(1), _) if outwaits => Idea::Blockade,
        (Some(2), _) if outwaits => Idea::MustStep,
        (_, 0) => Idea::Ground,
        (_, 1..=SUPPORTING_DISTANCE) => Idea::Support,
        _ if is_alone(after, line.side) => Idea::Reinforces,
        _ => Idea::SpareMove,
    };
    Some(line.plan(idea))
}

/// Whether the piece that moves first makes all our moves, and reaches the far end.
fn is_run_to_the_end(line: &Replay) -> bool {
    let own: Vec<_> = line.moves.iter().step_by(2).collect();
    own.windows(2).all(|pair| pair[0].destination() == pair[1].origin())
        && own.last().map(|last| last.destination()) == line.start().home(!line.side)
}
