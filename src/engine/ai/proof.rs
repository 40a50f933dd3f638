//! Perfect play from exact values: the solver's or the tables'.

use std::cmp::Reverse;

use crate::engine::board::Move;
use crate::engine::game::Game;
use crate::engine::search::{Analysis, Line, Searchable, Value};

/// Long enough to show an idea, and finite in a drawn position.
const LINE_LENGTH: usize = 24;

/// Every move with its exact value: the fastest win first, else the draw that leaves the most
/// ways to go wrong, else the slowest loss. `position` is the one at the cursor of `game`.
pub fn analyse<P: Searchable>(game: &Game, position: &P, knowledge: &P::Knowledge) -> Analysis {
    let mut lines = Vec::new();
    for first in position.moves() {
        let next = position.after(first);
        let path = position.path(first);
        let value = allowing_for_history(game, path, value_of(position, first, knowledge));
        let loses = |&reply: &P::Move| matches!(value_of(&next, reply, knowledge), Value::Loss(_));
        let pitfalls =
            if value == Value::Draw { next.moves().into_iter().filter(loses).count() } else { 0 };
        lines.push(Line { moves: best_play(path, next, knowledge), value, pitfalls });
    }
    lines.sort_by_key(|line| Reverse(line.merit()));
    Analysis { lines, depth: 0, nodes: 0 }
}

/// A move leaves what is known only by taking the opponent's last piece.
fn value_of<P: Searchable>(position: &P, legal: P::Move, knowledge: &P::Knowledge) -> Value {
    position.after(legal).exact_value(knowledge).unwrap_or(Value::Loss(0)).one_ply_earlier()
}

/// `first`, and then the best moves from `position`, to which it leads.
fn best_play<P: Searchable>(first: Move, mut position: P, knowledge: &P::Knowledge) -> Vec<Move> {
    let mut moves = vec![first];
    while moves.len() < LINE_LENGTH {
        let score = |&legal: &P::Move| value_of(&position, legal, knowledge).score();
        let Some(best) = position.moves().into_iter().max_by_key(score) else { break };
        moves.push(position.path(best));
        position = position.after(best);
    }
    moves
}

/// Exact values know nothing of the game so far, in which `first` or its reply may end it in a draw.
fn allowing_for_history(game: &Game, first: Move, value: Value) -> Value {
    let draws =
        |moves: &[Move]| game.outcome_after(moves).is_some_and(|outcome| outcome.winner.is_none());
    let replies = game.position().after(first).map(|next| next.moves()).unwrap_or_default();
    let is_winning = matches!(value, Value::Win(_));
    if draws(&[first]) || (is_winning && replies.into_iter().any(|reply| draws(&[first, reply]))) {
        Value::Draw
    } else {
        value
    }
}
