//! Perfect play from exact values: the solver's or the tables'.

use std::cmp::Reverse;

use crate::engine::board::Move;
use crate::engine::game::Game;
use crate::engine::search::{Analysis, Fate, Line, Root, Searchable, Value};

/// Long enough to show an idea, and finite in a drawn position.
const LINE_LENGTH: usize = 24;

/// Every move with its exact value: the fastest win first, else the draw that leaves the most
/// ways to go wrong, else the slowest loss. `root` is at the cursor of `game`.
pub fn analyse<P: Searchable>(game: &Game, root: &Root<P>, knowledge: &P::Knowledge) -> Analysis {
    let position = root.position();
    let mut lines = Vec::new();
    for first in position.moves() {
        let next = position.after(first);
        let path = position.path(first);
        let value = value_of(position, first, knowledge);
        let is_drawn =
            value.fate().is_some_and(|fate| allowing_for_history(game, path, fate) == Fate::Drawn);
        let value = if is_drawn { Value::Draw } else { value };
        let is_too_slow = matches!(value, Value::Win(_))
            && !root.node.can_trust(value)
            && runs_out_of_time(root.node.quiet, *position, first, knowledge);
        // Another defence might not hold out as long, so the draw is likely, and no more.
        let value = if is_too_slow { Value::Estimate(0) } else { value };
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

fn best_move<P: Searchable>(position: &P, knowledge: &P::Knowledge) -> Option<P::Move> {
    position.moves().into_iter().max_by_key(|&legal| value_of(position, legal, knowledge).score())
}

/// `first`, and then the best moves from `position`, to which it leads.
fn best_play<P: Searchable>(first: Move, mut position: P, knowledge: &P::Knowledge) -> Vec<Move> {
    let mut moves = vec![first];
    while moves.len() < LINE_LENGTH
        && let Some(best) = best_move(&position, knowledge)
    {
        moves.push(position.path(best));
        position = position.after(best);
    }
    moves
}

/// Whether the count of quiet plies draws the game before the win that starts with `first` gets anywhere.
fn runs_out_of_time<P: Searchable>(
    mut quiet: u32,
    mut position: P,
    first: P::Move,
    knowledge: &P::Knowledge,
) -> bool {
    let mut next = Some(first);
    while let Some(legal) = next.filter(|&legal| position.is_repeatable(legal)) {
        quiet += 1;
        position = position.after(legal);
        if position.draw(quiet, 1).is_some() {
            return true;
        }
        next = best_move(&position, knowledge);
    }
    false
}

/// The tables know nothing of the game so far, in which `first` or its reply may end it in a draw.
pub fn allowing_for_history(game: &Game, first: Move, fate: Fate) -> Fate {
    let draws =
        |moves: &[Move]| game.outcome_after(moves).is_some_and(|outcome| outcome.winner.is_none());
    let replies = game.position().after(first).map(|next| next.moves()).unwrap_or_default();
    let is_winning = fate == Fate::Won;
    if draws(&[first]) || (is_winning && replies.into_iter().any(|reply| draws(&[first, reply]))) {
        Fate::Drawn
    } else {
        fate
    }
}
