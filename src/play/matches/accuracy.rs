//! How often a player keeps the best result, where that is known exactly.

use super::referee::Played;
use crate::engine::ai::exact_analysis;
use crate::engine::search::{Line, Value};
use crate::engine::sets::EvalData;
use crate::engine::{Move, Position, Side};

#[derive(Default)]
pub struct Accuracy {
    /// Its moves in positions whose result is known.
    pub judged: usize,
    pub kept: usize,
    pub first_lapse: Option<Lapse>,
}

/// A move that threw a result away.
pub struct Lapse {
    /// The game's number, from 1.
    pub game: usize,
    pub position: Position,
    pub played: Move,
    pub left: Value,
    pub best: Line,
}

fn rank(value: Value) -> i32 {
    value.score().signum()
}

impl Accuracy {
    /// Adds the moves of `side` in the game of this `number`.
    pub fn judge(&mut self, played: &Played, side: Side, number: usize, eval_data: &EvalData) {
        let mut game = played.game.clone();
        game.go_to(0);
        game.go_to(played.given_plies);
        while let Some(next) = game.next().and_then(|node| node.played()) {
            if game.side() == side
                && let Some(analysis) = exact_analysis(&game, eval_data)
                && let Some((best, chosen)) = analysis.best().zip(analysis.line(next))
            {
                self.judged += 1;
                if rank(chosen.value) == rank(best.value) {
                    self.kept += 1;
                } else if self.first_lapse.is_none() {
                    self.first_lapse = Some(Lapse {
                        game: number,
                        position: *game.position(),
                        played: next,
                        left: chosen.value,
                        best: best.clone(),
                    });
                }
            }
            game.forward();
        }
    }
}
