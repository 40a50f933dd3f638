//! The ideas of checkers without kings, which is a race of spare steps.

use super::idea::{Idea, Reason};
use super::replay::Replay;
use crate::engine::board::{Side, Square, grid};
use crate::engine::sets::Position;

/// A man with fewer rows ahead of him is not worth running or blocking.
const FEWEST_ROWS: usize = 2;
/// A block has to hold for this many of the opponent's turns.
const TURNS_BLOCKED: usize = 3;

/// How many rows `square` is ahead of `from`, for a man of `side`. Negative behind him.
fn rows_ahead(side: Side, from: Square, square: Square) -> isize {
    let down = grid::coordinates(square).0 as isize - grid::coordinates(from).0 as isize;
    if side == Side::First { down } else { -down }
}

fn rows_left(side: Side, man: Square) -> usize {
    let (row, _) = grid::coordinates(man);
    if side == Side::First { grid::SIZE - 1 - row } else { row }
}

fn men(position: &Position, side: Side) -> impl Iterator<Item = Square> {
    position
        .shape()
        .squares()
        .filter(move |&square| position.piece(square).is_some_and(|piece| piece.side == side))
}

/// Whether no enemy man can ever meet him.
fn is_clear(position: &Position, side: Side, man: Square) -> bool {
    let can_meet = |enemy| {
        grid::coordinates(enemy).1.abs_diff(grid::coordinates(man).1) as isize
            <= rows_ahead(side, man, enemy)
    };
    !men(position, !side).any(can_meet)
}

pub fn runner(line: &Replay) -> Option<Reason> {
    let [from, to] = [line.moves[0].origin(), line.moves[0].destination()];
    let gets_clear =
        !is_clear(line.start(), line.side, from) && is_clear(&line.positions[1], line.side, to);
    (gets_clear && rows_left(line.side, to) >= FEWEST_ROWS)
        .then(|| Reason { spot: Some(to), ..line.reason(Idea::Runner, 1) })
}

/// The moved man blocks an enemy man who could move, and that man stays blocked.
pub fn block(line: &Replay) -> Option<Reason> {
    let can_move = |position: &Position, man| {
        position.with_side(!line.side).moves().iter().any(|legal| legal.origin() == man)
    };
    let turns: Vec<&Position> =
        line.positions.iter().skip(1).step_by(2).take(TURNS_BLOCKED).collect();
    let is_held = |&man: &Square| {
        rows_left(!line.side, man) >= FEWEST_ROWS
            && can_move(line.start(), man)
            && turns.iter().all(|position| {
                position.piece(man) == line.start().piece(man) && !can_move(position, man)
            })
    };
    let has_lasted =
        turns.len() == TURNS_BLOCKED || turns.last().is_some_and(|last| last.outcome().is_some());
    let held = men(line.start(), !line.side).find(is_held).filter(|_| has_lasted)?;
    Some(Reason { targets: vec![held], ..line.reason(Idea::Block, 1) })
}

/// Our own steps and the opponent's, at `ply`.
fn steps(line: &Replay, ply: usize) -> Option<[usize; 2]> {
    let position = &line.positions[ply];
    Some([position.steps_left(line.side)?, position.steps_left(!line.side)?])
}

/// Our lead in spare steps at the first quiet ply from `ply` on. The mover is about to spend one.
pub fn step_lead(line: &Replay, ply: usize) -> Option<isize> {
    let ply = line.settled(ply);
    let [own, enemy] = steps(line, ply)?;
    Some(own as isize - enemy as isize - isize::from(line.positions[ply].side() == line.side))
}

/// We can wait longer, both now and at the end of the line.
pub fn spare_steps(line: &Replay) -> Option<Reason> {
    let end = line.settled(1);
    let [own, enemy] = steps(line, end)?;
    (own > enemy && step_lead(line, line.moves.len())? >= 0)
        .then(|| line.reason(Idea::SpareSteps { own, enemy }, end))
}
