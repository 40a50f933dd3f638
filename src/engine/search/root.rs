//! Iterative deepening at the root.

use std::cmp::Reverse;

use super::analysis::{Analysis, Line};
use super::node::{Node, Root};
use super::searchable::{Evaluate, Searchable};
use super::tree::{FullWindow, NullWindow, Searcher};
use super::value::{Score, Value, WIN};

/// A proved result is unlikely to get shorter once the depth is this far beyond it.
const SETTLING_PLIES: i32 = 4;

struct Candidate<M> {
    legal: M,
    /// `None` when it is only known to be worse than the margin allows.
    score: Option<Score>,
    /// What follows it, last move first.
    sequel: Vec<M>,
}

impl<P: Searchable, E: Evaluate<P>> Searcher<'_, P, E> {
    /// Deepens until a limit is reached, reporting each depth. One ply is always finished, so
    /// there is a line whenever there is a move.
    pub fn run(&mut self, root: &Root<P>, report: &mut dyn FnMut(&Analysis)) -> Analysis {
        self.keys.clone_from(&root.keys);
        self.nodes = 0;
        self.next_check = u64::MAX;
        self.is_aborted = false;

        let mut candidates = Vec::new();
        root.position().each_move(|legal| {
            if root.barred.is_empty() || !root.barred.contains(&root.position().path(legal)) {
                candidates.push(Candidate { legal, score: None, sequel: Vec::new() });
            }
        });
        let mut analysis = Analysis::default();
        if candidates.is_empty() {
            return analysis;
        }
        for depth in 1..=self.search.limits.depth.max(1) {
            self.deepen(root, &mut candidates, depth);
            self.next_check = 0;
            if self.is_aborted {
                // Scores from two depths cannot be compared, but a move that overtook the best
                // can be played.
                if self.search.limits.margin == 0 {
                    analysis.lines = lines(root.position(), &candidates);
                }
                break;
            }
            analysis =
                Analysis { lines: lines(root.position(), &candidates), depth, nodes: self.nodes };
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

    /// Leaves the best move first.
    fn deepen(&mut self, root: &Root<P>, candidates: &mut [Candidate<P::Move>], depth: i32) {
        let margin = self.search.limits.margin;
        let mut best = -WIN;
        for place in 0..candidates.len() {
            let child = root.node.child(candidates[place].legal);
            let floor = (best - margin).max(-WIN);
            let score = self.score_above(&child, depth - 1, floor);
            if self.is_aborted {
                return;
            }
            candidates[place].score = score;
            if let Some(score) = score {
                candidates[place].sequel.clone_from(&self.lines[1]);
                if score > best {
                    best = score;
                    candidates[..=place].rotate_right(1);
                }
            }
        }
        for candidate in &mut candidates[1..] {
            candidate.score = candidate.score.filter(|&score| score > best - margin);
        }
        candidates.sort_by_key(|candidate| Reverse(candidate.score));
    }

    /// The exact score of the move to `child`, unless it is no better than `floor`.
    fn score_above(&mut self, child: &Node<P>, depth: i32, floor: Score) -> Option<Score> {
        if floor > -WIN && -self.search::<NullWindow>(child, depth, -floor - 1, -floor) <= floor {
            return None;
        }
        let score = -self.search::<FullWindow>(child, depth, -WIN, -floor);
        (score > floor).then_some(score)
    }
}

fn lines<P: Searchable>(root: &P, candidates: &[Candidate<P::Move>]) -> Vec<Line> {
    let mut lines = Vec::new();
    for candidate in candidates {
        let Some(score) = candidate.score else { continue };
        let mut moves = vec![root.path(candidate.legal)];
        let mut position = root.after(candidate.legal);
        for &legal in candidate.sequel.iter().rev() {
            moves.push(position.path(legal));
            position = position.after(legal);
        }
        lines.push(Line { moves, value: Value::from_score(score), pitfalls: 0 });
    }
    lines
}
