//! Perfect play from exact values: the solver's or the tables'.

use std::cmp::Reverse;

use crate::engine::board::Move;
use crate::engine::game::Game;
use crate::engine::search::{Analysis, Line, Root, Searchable, Value, Wdl};

/// The plies of a line of perfect play: enough to show an idea, and finite in a drawn position.
const LINE_LENGTH: usize = 24;

/// Every move with its exact value: the fastest win first, else the draw that leaves the most
/// ways to go wrong, else the slowest loss. `root` is at the cursor of `game`.
pub fn analyse<P: Searchable>(game: &Game, root: &Root<P>, eval_data: &P::EvalData) -> Analysis {
    let position = root.position();
    let mut lines = Vec::new();
    for first in position.moves() {
        let next = position.after(first);
        let path = position.path(first);
        let value = value_of(position, first, eval_data);
        let is_drawn =
            value.wdl().is_some_and(|wdl| allowing_for_history(game, path, wdl) == Wdl::Draw);
        let value = if is_drawn { Value::Draw } else { value };
        let is_too_slow = matches!(value, Value::Win(_))
            && !root.node.can_trust(value)
            && is_drawn_by_quiet_plies(root.node.quiet, *position, first, eval_data);
        // Another defence might not hold out as long, so the draw is likely, and no more.
        let value = if is_too_slow { Value::Estimate(0) } else { value };
        let loses = |&reply: &P::Move| matches!(value_of(&next, reply, eval_data), Value::Loss(_));
        let pitfalls =
            if value == Value::Draw { next.moves().into_iter().filter(loses).count() } else { 0 };
        lines.push(Line { moves: best_play(path, next, eval_data), value, pitfalls });
    }
    lines.sort_by_key(|line| Reverse(line.merit()));
    Analysis { lines, depth: 0, nodes: 0 }
}

/// The exact value of `legal`. Only taking the last piece leads to a position without one.
fn value_of<P: Searchable>(position: &P, legal: P::Move, eval_data: &P::EvalData) -> Value {
    position.after(legal).exact_value(eval_data).unwrap_or(Value::Loss(0)).one_ply_earlier()
}

fn best_move<P: Searchable>(position: &P, eval_data: &P::EvalData) -> Option<P::Move> {
    position.moves().into_iter().max_by_key(|&legal| value_of(position, legal, eval_data).score())
}

/// `first`, and then the best moves from `position`, to which it leads.
fn best_play<P: Searchable>(first: Move, mut position: P, eval_data: &P::EvalData) -> Vec<Move> {
    let mut moves = vec![first];
    while moves.len() < LINE_LENGTH
        && let Some(best) = best_move(&position, eval_data)
    {
        moves.push(position.path(best));
        position = position.after(best);
    }
    moves
}

/// Whether the move-count rule draws the game before the win that starts with `first` converts.
fn is_drawn_by_quiet_plies<P: Searchable>(
    mut quiet: u32,
    mut position: P,
    first: P::Move,
    eval_data: &P::EvalData,
) -> bool {
    let mut next = Some(first);
    while let Some(legal) = next.filter(|&legal| position.is_repeatable(legal)) {
        quiet += 1;
        position = position.after(legal);
        if position.draw(quiet, 1).is_some() {
            return true;
        }
        next = best_move(&position, eval_data);
    }
    false
}

/// `wdl`, which ignores history, or a draw if `first` or its reply ends this game in one.
pub fn allowing_for_history(game: &Game, first: Move, wdl: Wdl) -> Wdl {
    let draws =
        |moves: &[Move]| game.outcome_after(moves).is_some_and(|outcome| outcome.winner.is_none());
    let replies = game.position().after(first).map(|next| next.moves()).unwrap_or_default();
    let is_winning = wdl == Wdl::Win;
    if draws(&[first]) || (is_winning && replies.into_iter().any(|reply| draws(&[first, reply]))) {
        Wdl::Draw
    } else {
        wdl
    }
}
