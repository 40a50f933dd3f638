//! Principal-variation search below the root.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use arrayvec::ArrayVec;

use super::memory::{Bound, Entry, Memory};
use super::ordering::{Ordering, Recent};
use super::searchable::Searchable;
use super::settings::{Limits, Tuning};
use crate::legacy::engine::ai::eval::Evaluate;
use crate::legacy::engine::ai::value::{MAX_ESTIMATE, PROVED, Score, Value, WIN};
use crate::legacy::engine::rules::{MAX_MOVES, MoveList};

const MAX_PLY: usize = 160;
/// Nodes between looks at the clock: well under a millisecond.
const CHECK_INTERVAL: u64 = 512;
/// How far back a repetition is looked for.
const REPETITION_REACH: usize = 80;

/// Where a position stands in the tree.
#[derive(Clone, Copy)]
pub struct Node<P> {
    pub position: P,
    pub ply: usize,
    /// Repeatable moves in a row.
    pub quiet: u16,
    pub recent: Recent,
}

impl<P: Searchable> Node<P> {
    #[inline(always)]
    pub fn child(&self, legal: P::Move) -> Node<P> {
        Node {
            position: self.position.after(legal),
            ply: self.ply + 1,
            quiet: if self.position.is_repeatable(legal) {
                self.quiet.saturating_add(1)
            } else {
                0
            },
            recent: [self.position.slot(legal), self.recent[0]],
        }
    }

    fn lost(&self) -> Score {
        self.ply as Score - WIN
    }
}

/// Whether a table's result holds with `quiet` plies already on the count towards a draw.
pub fn outlasts_quiet_limit<P: Searchable>(value: Value, quiet: u16) -> bool {
    quiet == 0
        || value.plies().zip(P::QUIET_LIMIT).is_none_or(|(plies, limit)| quiet + plies <= limit)
}

/// One thread's search. It can be reused from move to move.
pub struct Searcher<'a, P: Searchable, E> {
    pub(super) tuning: Tuning,
    pub(super) limits: Limits,
    /// The game's positions, then those from the root to the current node.
    pub(super) keys: Vec<u64>,
    pub(super) nodes: u64,
    pub(super) next_check: u64,
    pub(super) aborted: bool,
    /// The best line from each ply of the current branch, last move first.
    pub(super) lines: Vec<Vec<P::Move>>,
    evaluator: E,
    memory: &'a Memory,
    stop: &'a AtomicBool,
    ordering: Ordering,
    logarithms: [i32; MAX_MOVES],
}

impl<'a, P: Searchable, E: Evaluate<P>> Searcher<'a, P, E> {
    pub fn new(evaluator: E, tuning: Tuning, memory: &'a Memory, stop: &'a AtomicBool) -> Self {
        Searcher {
            tuning,
            limits: Limits::NONE,
            keys: Vec::new(),
            nodes: 0,
            next_check: 0,
            aborted: false,
            lines: vec![Vec::new(); MAX_PLY + 2],
            evaluator,
            memory,
            stop,
            ordering: Ordering::new(),
            logarithms: std::array::from_fn(|n| (64.0 * (n.max(1) as f64).ln()) as i32),
        }
    }

    pub(super) fn must_stop(&self) -> bool {
        self.nodes >= self.limits.nodes || self.stop.load(Relaxed) || self.limits.is_overdue()
    }

    /// The score of `node` to its mover, exact if it is between `alpha` and `beta`.
    /// It means nothing once `aborted` is set.
    #[inline(always)]
    pub(super) fn visit<const PV: bool>(
        &mut self,
        node: &Node<P>,
        depth: i32,
        alpha: Score,
        beta: Score,
    ) -> Score {
        self.nodes += 1;
        if PV {
            self.lines[node.ply].clear();
        }
        if node.quiet >= 4 && self.is_drawn(node) {
            return 0;
        }
        if let Some(score) = self.table_score(node, depth) {
            return score;
        }
        if depth <= 0 || node.ply >= MAX_PLY {
            return self.quiesce::<PV>(node, alpha, beta);
        }
        let key = node.position.key();
        self.keys.push(key);
        let score = self.search::<PV>(node, key, depth, alpha, beta);
        self.keys.pop();
        score
    }

    /// A first repetition counts: what is worth repeating once is worth repeating twice.
    fn is_drawn(&self, node: &Node<P>) -> bool {
        if P::QUIET_LIMIT.is_some_and(|limit| node.quiet >= limit) {
            return node.position.count_moves() > 0;
        }
        let (key, reach) = (node.position.key(), usize::from(node.quiet).min(REPETITION_REACH));
        self.keys.iter().rev().take(reach).skip(3).step_by(2).any(|&earlier| earlier == key)
    }

    #[inline(always)]
    fn table_score(&self, node: &Node<P>, depth: i32) -> Option<Score> {
        let value = node.position.probe().filter(|_| self.tuning.tables != 0)?;
        let score = value.score();
        if outlasts_quiet_limit::<P>(value, node.quiet) {
            Some(score - score.signum() * node.ply as Score)
        } else {
            // Probably as the table says, but the draw may come first: keep searching for proof.
            (depth <= 0).then(|| score - score.signum() * (WIN - MAX_ESTIMATE))
        }
    }

    fn quiesce<const PV: bool>(&mut self, node: &Node<P>, mut alpha: Score, beta: Score) -> Score {
        let follows_captures =
            self.tuning.quiescence != 0 && node.ply < MAX_PLY && node.position.can_capture();
        if !follows_captures {
            return if node.position.can_move() {
                self.evaluator.evaluate(&node.position)
            } else {
                node.lost()
            };
        }
        let mut best =
            if P::CAPTURES_ARE_FORCED { -WIN } else { self.evaluator.evaluate(&node.position) };
        let mut moves = MoveList::new();
        node.position.list_moves(&mut moves);
        for &legal in moves.iter().filter(|&&legal| P::captures(legal) > 0) {
            alpha = alpha.max(best);
            if alpha >= beta {
                break;
            }
            let score = -self.visit::<PV>(&node.child(legal), 0, -beta, -alpha);
            best = best.max(score);
            if PV && score > alpha {
                self.extend_line(node.ply, legal);
            }
        }
        best
    }

    fn extend_line(&mut self, ply: usize, legal: P::Move) {
        let (above, below) = self.lines.split_at_mut(ply + 1);
        above[ply].clone_from(&below[0]);
        above[ply].push(legal);
    }

    fn search<const PV: bool>(
        &mut self,
        node: &Node<P>,
        key: u64,
        depth: i32,
        mut alpha: Score,
        beta: Score,
    ) -> Score {
        if self.nodes >= self.next_check {
            self.next_check = (self.nodes + CHECK_INTERVAL).min(self.limits.nodes);
            self.aborted |= self.must_stop();
        }
        if self.aborted {
            return 0;
        }
        // Nothing here can beat a quicker win that is already known.
        if -node.lost() <= alpha {
            return alpha;
        }

        let mut moves = MoveList::new();
        node.position.list_moves(&mut moves);
        if moves.is_empty() {
            return node.lost();
        }

        let mut entry = self.memory.recall(key, node.ply);
        if !PV {
            if let Some(score) = entry.and_then(|entry| cut_off(entry, depth, beta)) {
                return score;
            }
            if let Some(score) = self.prune(node, key, depth, beta, &mut entry) {
                return score;
            }
        }

        let mut queue = ArrayVec::new();
        self.rank(node, &moves, entry.and_then(|entry| entry.best), &mut queue);
        let (mut best_score, mut best) = (-WIN, None);
        for tried in 0..queue.len() {
            let index = take_best(&mut queue, tried);
            let legal = moves[index];
            let child = node.child(legal);
            let mut score = alpha + 1;
            if tried > 0 {
                // While every move so far loses, a proof is at stake and nothing is skimped.
                let reduction = if best_score > -PROVED {
                    self.reduction::<PV>(legal, depth, tried)
                } else {
                    0
                };
                if reduction > 0 {
                    score = -self.visit::<false>(&child, depth - 1 - reduction, -alpha - 1, -alpha);
                }
                if score > alpha {
                    score = -self.visit::<false>(&child, depth - 1, -alpha - 1, -alpha);
                }
            }
            if tried == 0 || PV && score > alpha {
                score = -self.visit::<PV>(&child, depth - 1, -beta, -alpha);
            }
            if self.aborted {
                return 0;
            }
            best_score = best_score.max(score);
            if score > alpha {
                (alpha, best) = (score, Some(index as u8));
                if PV {
                    self.extend_line(node.ply, legal);
                }
                if score >= beta {
                    self.reward(node, &moves, &queue[..=tried], depth);
                    break;
                }
            }
        }

        let bound = match best {
            None => Bound::AtMost,
            Some(_) if best_score >= beta => Bound::AtLeast,
            Some(_) => Bound::Exact,
        };
        let best = best.or(entry.and_then(|entry| entry.best));
        self.memory.store(key, node.ply, Entry { score: best_score, bound, depth, best });
        best_score
    }

    /// A score to settle for, when the position looks far too good to need a full search.
    #[inline(always)]
    fn prune(
        &mut self,
        node: &Node<P>,
        key: u64,
        depth: i32,
        beta: Score,
        entry: &mut Option<Entry>,
    ) -> Option<Score> {
        let Tuning { futility, probcut, .. } = self.tuning;
        if beta.abs() >= MAX_ESTIMATE {
            return None;
        }
        if futility != 0
            && depth <= 3
            && !node.position.can_capture()
            && !node.position.is_threatened()
        {
            let floor = self.evaluator.evaluate(&node.position) - futility * depth;
            if floor >= beta {
                return Some(floor);
            }
        }
        if probcut != 0 && depth >= 4 {
            let margin = probcut + probcut * depth / 10;
            let score =
                self.search::<false>(node, key, depth * 2 / 5, beta + margin - 1, beta + margin);
            if score >= beta + margin {
                return Some(if score >= PROVED { score } else { score - margin });
            }
            *entry = entry.or_else(|| self.memory.recall(key, node.ply));
        }
        None
    }

    #[inline(always)]
    fn reduction<const PV: bool>(&self, legal: P::Move, depth: i32, tried: usize) -> i32 {
        if self.tuning.reduction == 0 || depth < 3 || P::captures(legal) > 0 {
            return 0;
        }
        let lateness = self.logarithms[depth as usize] * self.logarithms[tried + 1];
        let reduction = (lateness * self.tuning.reduction / 4096 + 50) / 100 - i32::from(PV);
        reduction.clamp(0, depth - 2)
    }

    /// Lists each move's merit, with its index in the low byte.
    #[inline(always)]
    fn rank(
        &self,
        node: &Node<P>,
        moves: &MoveList<P::Move>,
        remembered: Option<u8>,
        queue: &mut ArrayVec<i32, MAX_MOVES>,
    ) {
        let merit = |index: usize, legal| match remembered {
            Some(best) if usize::from(best) == index => 1 << 22,
            _ => {
                (P::captures(legal) << 16) as i32
                    + self.ordering.merit(node.recent, node.position.slot(legal))
            }
        };
        for (index, &legal) in moves.iter().enumerate() {
            queue.push(merit(index, legal) << 8 | index as i32);
        }
    }

    /// Credits the last of `tried` with a cut-off, and blames the rest.
    #[inline(always)]
    fn reward(&mut self, node: &Node<P>, moves: &MoveList<P::Move>, tried: &[i32], depth: i32) {
        let amount = (96 * depth).min(1200);
        for (place, ranked) in tried.iter().enumerate() {
            let legal = moves[(ranked & 0xff) as usize];
            if P::captures(legal) == 0 {
                let amount = if place + 1 == tried.len() { amount } else { -amount };
                self.ordering.reward(node.recent, node.position.slot(legal), amount);
            }
        }
    }
}

#[inline(always)]
fn cut_off(entry: Entry, depth: i32, beta: Score) -> Option<Score> {
    let decides = match entry.bound {
        Bound::Exact => true,
        Bound::AtLeast => entry.score >= beta,
        Bound::AtMost => entry.score < beta,
    };
    (decides && entry.depth >= depth).then_some(entry.score)
}

/// Swaps the best untried move into place, and returns its index among the moves.
#[inline(always)]
fn take_best(queue: &mut [i32], tried: usize) -> usize {
    let best = (tried..queue.len()).max_by_key(|&place| queue[place]).unwrap_or(tried);
    queue.swap(tried, best);
    (queue[tried] & 0xff) as usize
}
