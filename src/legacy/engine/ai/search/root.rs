//! Iterative deepening at the root, on one thread or several.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

use super::memory::Memory;
use super::searchable::Searchable;
use super::settings::{Limits, Tuning};
use super::tree::{Node, Searcher};
use crate::legacy::engine::ai::analysis::{Analysis, Line};
use crate::legacy::engine::ai::eval::Evaluate;
use crate::legacy::engine::ai::value::{Score, Value, WIN};

/// A position to search, with the history that the draw rules need.
#[derive(Clone)]
pub struct Root<P> {
    node: Node<P>,
    keys: Vec<u64>,
}

impl<P: Searchable> Root<P> {
    pub fn new(position: P) -> Root<P> {
        Root {
            node: Node { position, ply: 0, quiet: 0, recent: [0; 2] },
            keys: vec![position.key()],
        }
    }

    pub fn play(&mut self, legal: P::Move) {
        self.node = Node { ply: 0, ..self.node.child(legal) };
        self.keys.push(self.node.position.key());
    }

    pub fn position(&self) -> &P {
        &self.node.position
    }

    /// Repeatable moves in a row.
    pub fn quiet(&self) -> u16 {
        self.node.quiet
    }
}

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
    pub fn run(
        &mut self,
        root: &Root<P>,
        limits: Limits,
        report: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        self.keys.clone_from(&root.keys);
        (self.limits, self.nodes, self.next_check, self.aborted) = (limits, 0, u64::MAX, false);
        let mut candidates: Vec<_> = root
            .position()
            .moves()
            .iter()
            .map(|&legal| Candidate { legal, score: None, sequel: Vec::new() })
            .collect();
        let mut analysis = Analysis::default();
        if candidates.is_empty() {
            return analysis;
        }
        for depth in 1..=limits.depth.max(1) {
            self.deepen(root, &mut candidates, depth);
            self.next_check = 0;
            // Scores from two depths cannot be compared, but a move that overtook the best can be played.
            if !self.aborted || limits.margin == 0 {
                let finished = if self.aborted { depth - 1 } else { depth };
                analysis = Analysis {
                    lines: lines(root.position(), &candidates),
                    depth: finished,
                    nodes: self.nodes,
                };
            }
            if self.aborted {
                break;
            }
            report(&analysis);
            let is_settled =
                |line: &Line| line.value.plies().is_some_and(|plies| i32::from(plies) + 4 <= depth);
            if analysis.lines.iter().all(is_settled) || self.must_stop() {
                break;
            }
        }
        Analysis { nodes: self.nodes, ..analysis }
    }

    /// Leaves the best move first.
    fn deepen(&mut self, root: &Root<P>, candidates: &mut [Candidate<P::Move>], depth: i32) {
        let mut best = -WIN;
        for place in 0..candidates.len() {
            let child = root.node.child(candidates[place].legal);
            let floor = if place == 0 { -WIN } else { (best - self.limits.margin).max(-WIN) };
            let score = self.score_above(&child, depth - 1, floor);
            if self.aborted {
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
            candidate.score = candidate.score.filter(|&score| score > best - self.limits.margin);
        }
        candidates.sort_by_key(|candidate| std::cmp::Reverse(candidate.score));
    }

    /// The exact score of the move to `child`, unless it is no better than `floor`.
    fn score_above(&mut self, child: &Node<P>, depth: i32, floor: Score) -> Option<Score> {
        if floor > -WIN && -self.visit::<false>(child, depth, -floor - 1, -floor) <= floor {
            return None;
        }
        Some(-self.visit::<true>(child, depth, -WIN, -floor)).filter(|&score| score > floor)
    }
}

fn lines<P: Searchable>(root: &P, candidates: &[Candidate<P::Move>]) -> Vec<Line> {
    let line = |candidate: &Candidate<P::Move>| {
        let value = Value::from_score(candidate.score?);
        let mut position = *root;
        let play = |&legal: &P::Move| {
            let path = position.path(legal);
            position = position.after(legal);
            path
        };
        Some(Line {
            moves: [&candidate.legal]
                .into_iter()
                .chain(candidate.sequel.iter().rev())
                .map(play)
                .collect(),
            value,
            pitfalls: 0,
        })
    };
    candidates.iter().filter_map(line).collect()
}

/// Everything that a search needs but the position.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub limits: Limits,
    pub tuning: Tuning,
    pub memory: &'a Memory,
    pub stop: &'a AtomicBool,
}

impl Search<'_> {
    /// Extra threads search the same root and help only through the shared memory.
    pub fn run<P: Searchable, E: Evaluate<P> + Clone + Send>(
        &self,
        root: &Root<P>,
        evaluator: E,
        report: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        let Search { limits, tuning, memory, stop } = *self;
        memory.grow_older();
        let finished = &AtomicBool::new(false);
        thread::scope(|scope| {
            let start_helper = |_| {
                let (evaluator, root) = (evaluator.clone(), root.clone());
                let help = move || {
                    Searcher::new(evaluator, tuning, memory, finished).run(
                        &root,
                        limits,
                        &mut |_| {},
                    )
                };
                thread::Builder::new().spawn_scoped(scope, help).ok()
            };
            let helpers: Vec<_> = (1..limits.threads).filter_map(start_helper).collect();
            let mut analysis =
                Searcher::new(evaluator, tuning, memory, stop).run(root, limits, report);
            finished.store(true, Relaxed);
            for helped in helpers.into_iter().filter_map(|helper| helper.join().ok()) {
                let nodes = analysis.nodes + helped.nodes;
                analysis = Analysis {
                    nodes,
                    ..if helped.depth > analysis.depth { helped } else { analysis }
                };
            }
            analysis
        })
    }
}
