//! How the first levels let a child win: by an expectimax search, which looks for the move that
//! leaves the child best off, taken over all that the child might play. So it assumes no habit.

use std::collections::HashMap;

use rand::Rng;
use rand_pcg::Pcg64Mcg;

use crate::engine::board::{Move, Rules};
use crate::engine::search::{Evaluate, Score};
use crate::engine::sets::{Position, RuleSet, with_rules};

/// No deeper search is begun after this many nodes.
const NODES: usize = 2500;
const MOST_PLIES: u8 = 30;
/// A lead of two men is enough to give. It is worth less than a win.
const AMPLE_LEAD: Score = 200;
/// Moves that differ by less are as good, so that games vary.
const NOISE: f32 = 0.01;

/// The move that does most for the mover's opponent.
pub fn kindest_move(position: &Position, rng: &mut Pcg64Mcg) -> Option<Move> {
    with_rules!(*position, board => kindest(&board, rng))
}

fn kindest<P: RuleSet>(board: &P, rng: &mut Pcg64Mcg) -> Option<Move> {
    let mut search = Expectimax { eval: P::handcrafted_eval(), known: HashMap::new(), nodes: 0 };
    let (moves, mut values) = (board.moves(), Vec::new());
    for plies in (1..MOST_PLIES).step_by(2) {
        values =
            moves.iter().map(|&legal| search.childs_turn(&board.after(legal), plies)).collect();
        if search.nodes >= NODES {
            break;
        }
    }
    let noisy = values.iter().map(|value| value + rng.random_range(0.0..NOISE)).zip(moves);
    noisy.max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, legal)| board.path(legal))
}

/// Every value is the child's, from -1 for a loss to 1 for a win.
struct Expectimax<E> {
    eval: E,
    known: HashMap<(u64, u8), f32>,
    nodes: usize,
}

impl<E> Expectimax<E> {
    fn childs_turn<P: Rules>(&mut self, board: &P, plies: u8) -> f32
    where
        E: Evaluate<P>,
    {
        if let Some(&value) = self.known.get(&(board.key(), plies)) {
            return value;
        }
        let moves = board.moves();
        let sum: f32 =
            moves.iter().map(|&legal| self.own_turn(&board.after(legal), plies - 1)).sum();
        let value = if moves.is_empty() { -1.0 } else { sum / moves.len() as f32 };
        self.known.insert((board.key(), plies), value);
        value
    }

    /// Like any level, it takes a win in one.
    fn own_turn<P: Rules>(&mut self, board: &P, plies: u8) -> f32
    where
        E: Evaluate<P>,
    {
        self.nodes += 1;
        if !board.can_move() {
            return 1.0;
        } else if plies == 0 {
            let lead = -self.eval.evaluate(board);
            return (lead.min(AMPLE_LEAD) as f32 / AMPLE_LEAD as f32).tanh() / 2.0;
        }
        let mut best = -1.0f32;
        for next in board.moves().into_iter().map(|legal| board.after(legal)) {
            if !next.can_move() {
                return -1.0;
            }
            best = best.max(self.childs_turn(&next, plies - 1));
        }
        best
    }
}
