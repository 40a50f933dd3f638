//! Perfect play from exact values: the solver's or the tables'.

use super::analysis::{Analysis, Line, final_value};
use super::value::Value;
use crate::legacy::engine::rules::Rules;
use crate::legacy::engine::{Game, Move};

/// Long enough to show an idea, and finite in a drawn position.
const LINE_LENGTH: usize = 24;

/// Every move with its exact value: the fastest win first, else the draw that leaves the most
/// ways to go wrong, else the slowest loss. `exact` may answer `None` only where the mover has lost.
pub fn analyse<P: Rules>(
    game: &Game,
    position: &P,
    exact: impl Fn(&P) -> Option<Value>,
) -> Analysis {
    let value_of = |position: &P, legal| {
        exact(&position.after(legal)).unwrap_or(Value::Loss(0)).one_ply_earlier()
    };
    let line = |&first: &P::Move| {
        let mut next = position.after(first);
        let replies = next.moves();
        let pitfalls = replies
            .iter()
            .filter(|&&reply| matches!(value_of(&next, reply), Value::Loss(_)))
            .count();
        let mut moves = vec![position.path(first)];
        let value = allowing_for_history(game, moves[0], value_of(position, first));
        while moves.len() < LINE_LENGTH {
            let Some(best) =
                next.moves().into_iter().max_by_key(|&legal| value_of(&next, legal).score())
            else {
                break;
            };
            moves.push(next.path(best));
            next = next.after(best);
        }
        Line { moves, value, pitfalls: if value == Value::Draw { pitfalls } else { 0 } }
    };
    let mut lines: Vec<Line> = position.moves().iter().map(line).collect();
    lines.sort_by_key(|line| std::cmp::Reverse(line.merit()));
    Analysis { lines, depth: 0, nodes: 0 }
}

/// Exact values know nothing of the game so far, in which `first` or its reply may end it in a draw.
fn allowing_for_history(game: &Game, first: Move, value: Value) -> Value {
    let mut ahead = game.until(game.ply());
    let mut draws = |legal, take_back| {
        let is_draw = ahead.play(legal).is_ok() && final_value(&ahead) == Some(Value::Draw);
        if take_back {
            ahead.undo();
        }
        is_draw
    };
    let replies = game.position().after(first).map(|next| next.moves()).unwrap_or_default();
    let is_drawn = draws(first, false)
        || matches!(value, Value::Win(_)) && replies.into_iter().any(|reply| draws(reply, true));
    if is_drawn { Value::Draw } else { value }
}
