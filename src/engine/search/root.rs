//! Iterative deepening at the root.

use std::cmp::Reverse;

use super::analysis::{Analysis, Line};
use super::node::{Node, Root};
use super::searchable::{Evaluate, Searchable};
use super::tree::{NonPv, Pv, Searcher};
use super::value::{Score, Value, WIN};

/// A proved result is unlikely to get shorter once the depth is this far beyond it.
const SETTLING_PLIES: i32 = 4;

struct RootMove<M> {
    legal: M,
    /// `None` when the move is only known to be worse than the margin allows.
    score: Option<Score>,
    /// The principal variation after the move, last move first.
    pv: Vec<M>,
}

impl<P: Searchable, E: Evaluate<P>> Searcher<'_, P, E> {
    /// Iterative deepening, reporting each depth until a limit is reached. Depth 1 is always
    /// finished, so there is a line whenever there is a move.
    pub fn run(&mut self, root: &Root<P>, report: &mut dyn FnMut(&Analysis)) -> Analysis {
        self.keys.clone_from(&root.keys);
        self.nodes = 0;
        self.next_check = u64::MAX;
        self.is_aborted = false;

        let mut root_moves = Vec::new();
        root.position().each_move(|legal| {
            if root.excluded.is_empty() || !root.excluded.contains(&root.position().path(legal)) {
                root_moves.push(RootMove { legal, score: None, pv: Vec::new() });
            }
        });
        let mut analysis = Analysis::default();
        if root_moves.is_empty() {
            return analysis;
        }
        for depth in 1..=self.search.limits.depth.max(1) {
            self.search_root(root, &mut root_moves, depth);
            self.next_check = 0;
            if self.is_aborted {
                // Scores from two depths cannot be compared, but a move that overtook the best
                // can be played.
                if self.search.limits.margin == 0 {
                    analysis.lines = lines(root.position(), &root_moves);
                }
                break;
            }
            analysis =
                Analysis { lines: lines(root.position(), &root_moves), depth, nodes: self.nodes };
            report(&analysis);
            let is_settled = |line: &Line| {
                line.value.plies().is_some_and(|plies| i32::from(plies) + SETTLING_PLIES <= depth)
            };
            if analysis.lines.iter().all(is_settled) || self.must_stop() {
                break;
            }
        }
        Analysis { nodes: self.nodes, ..analysis }
    }

    /// One iteration. Sorts `root_moves` best first.
    fn search_root(&mut self, root: &Root<P>, root_moves: &mut [RootMove<P::Move>], depth: i32) {
        let margin = self.search.limits.margin;
        let mut best = -WIN;
        for place in 0..root_moves.len() {
            let child = root.node.child(root_moves[place].legal);
            let floor = (best - margin).max(-WIN);
            let score = self.score_above(&child, depth - 1, floor);
            if self.is_aborted {
                return;
            }
            root_moves[place].score = score;
            if let Some(score) = score {
                root_moves[place].pv.clone_from(&self.pv[1]);
                if score > best {
                    best = score;
                    root_moves[..=place].rotate_right(1);
                }
            }
        }
        for root_move in &mut root_moves[1..] {
            root_move.score = root_move.score.filter(|&score| score > best - margin);
        }
        root_moves.sort_by_key(|root_move| Reverse(root_move.score));
    }

    /// The exact score of the move to `child`, or `None` if that is no better than `floor`.
    fn score_above(&mut self, child: &Node<P>, depth: i32, floor: Score) -> Option<Score> {
        if floor > -WIN && -self.search::<NonPv>(child, depth, -floor - 1, -floor) <= floor {
            return None;
        }
        let score = -self.search::<Pv>(child, depth, -WIN, -floor);
        (score > floor).then_some(score)
    }
}

fn lines<P: Searchable>(root: &P, root_moves: &[RootMove<P::Move>]) -> Vec<Line> {
    let mut lines = Vec::new();
    for root_move in root_moves {
        let Some(score) = root_move.score else { continue };
        let mut moves = vec![root.path(root_move.legal)];
        let mut position = root.after(root_move.legal);
        for &legal in root_move.pv.iter().rev() {
            moves.push(position.path(legal));
            position = position.after(legal);
        }
        lines.push(Line { moves, value: Value::from_score(score), pitfalls: 0 });
    }
    lines
}
