//! Finds the ideas that a line shows, plainest first. "We" are the side that makes its first move.

use super::idea::{Idea, Reason};
use super::replay::{Replay, threatened};
use super::{kings, material, row, steps};
use crate::engine::board::Move;
use crate::engine::search::Value;
use crate::engine::sets::Position;

/// A longer forced win is an assessment of the position, and no reason.
const LONGEST_PLAIN_WIN: u16 = 5;
/// Eight moves each.
const DISTANT_HORIZON: usize = 16;

/// The plainest idea behind the first of `moves`, which have this `value`.
pub fn find(position: &Position, moves: &[Move], value: Value) -> Option<Reason> {
    immediate_reasons(&Replay::new(position, moves), value, 0).next()
}

/// The ideas that follow from the first move, plainest first. `owed` is the pieces that the
/// opponent has just taken, which it is no gain to take back.
pub(super) fn immediate_reasons(
    line: &Replay,
    value: Value,
    owed: i32,
) -> impl Iterator<Item = Reason> {
    let win_within = |most: u16| match value {
        Value::Win(plies) if plies <= most => Some(line.reason(Idea::Wins { plies }, plies.into())),
        _ => None,
    };
    let is_won = value.is_won();
    let is_better = value.score() > 0;
    let is_row = line.start().shape().is_row();
    let has_kings = line.start().kind().profile().has_kings;
    let is_race = !is_row && !has_kings;
    let when =
        |applies: bool, look: fn(&Replay) -> Option<Reason>| applies.then(|| look(line)).flatten();
    let is_square = !is_row && owed == 0;
    let found = if line.moves.is_empty() {
        Vec::new()
    } else {
        vec![
            win_within(1),
            material::immediate_gain(line, owed),
            when(is_square, material::fork),
            when(has_kings && is_won, kings::the_move),
            when(is_square, material::squeeze),
            when(is_square, material::trap),
            when(is_row && is_won, row::race),
            when(is_row && is_won, row::blockade),
            when(is_row && is_better, row::must_step),
            when(is_row && is_better, row::support),
            win_within(LONGEST_PLAIN_WIN),
            when(is_race && is_better, steps::block),
            when(is_race && is_better, steps::runner),
            when(has_kings, kings::breakthrough),
            material::later_gain(line, owed, material::HORIZON),
            material::trade(line, owed, 1).filter(|_| is_better && has_kings),
            when(is_race && is_better, steps::spare_steps),
        ]
    };
    found.into_iter().flatten()
}

/// What the line comes to further on, for a side that it favours. Such an idea explains a move only
/// beside a line that lacks it.
pub(super) fn distant_reasons(
    line: &Replay,
    value: Value,
    owed: i32,
) -> impl Iterator<Item = Reason> {
    let is_better = value.score() > 0 && !line.moves.is_empty();
    let has_kings = line.start().kind().profile().has_kings;
    let found = if is_better && !line.start().shape().is_row() {
        vec![
            kings::first_king(line, kings::CROWNING_HORIZON),
            material::later_gain(line, owed, DISTANT_HORIZON),
            material::trade(line, owed, DISTANT_HORIZON).filter(|_| has_kings),
            kings::first_king(line, DISTANT_HORIZON),
        ]
    } else {
        Vec::new()
    };
    found.into_iter().flatten()
}

/// The first of `moves` answers a threat to take a piece, and none is lost.
pub fn rescue(position: &Position, moves: &[Move]) -> Option<Reason> {
    let line = Replay::new(position, moves);
    let mut targets: Vec<_> = threatened(position).into_iter().map(|(_, target)| target).collect();
    targets.sort_unstable();
    targets.dedup();
    (!targets.is_empty() && line.gain(line.settled(1)) >= 0)
        .then(|| Reason { targets, ..line.reason(Idea::Rescue, 1) })
}
