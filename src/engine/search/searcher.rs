//! Principal variation search (PVS), under iterative deepening and Lazy SMP.

use std::cmp::Reverse;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use super::limits::{Limits, SearchOptions};
use super::node::{Evaluate, Node, REPETITION_PLIES, Root, Searchable};
use super::ordering::{History, ScoredMove, pick_best};
use super::transpositions::{Bound, Entry, TranspositionTable};
use super::value::{Analysis, Line, MAX_ESTIMATE, PROVED, Score, Value, WDL_WIN, WIN, Wdl};
use crate::engine::board::{MAX_MOVES, MoveList};

const MAX_PLY: usize = 160;
/// Nodes between looks at the clock: well under a millisecond.
const CHECK_INTERVAL: u64 = 512;
/// A proved result is unlikely to get shorter once the depth is this far beyond it.
const SETTLING_PLIES: i32 = 4;
/// A position cannot come up again in fewer plies.
const SHORTEST_CYCLE: usize = 4;
const MIN_PROBCUT_DEPTH: i32 = 3;
const MIN_LMR_DEPTH: i32 = 3;
/// The fixed-point 1.0 of `Searcher::logarithms`.
const LOG_SCALE: i32 = 64;

/// PV and non-PV nodes are compiled separately.
trait NodeType {
    const IS_PV: bool;
}

/// A node with a full window, whose exact score and principal variation are wanted.
struct Pv;

/// A node with a null window, which only asks whether the score reaches beta.
struct NonPv;

impl NodeType for Pv {
    const IS_PV: bool = true;
}

impl NodeType for NonPv {
    const IS_PV: bool = false;
}

/// What a search is given, whatever the game.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub limits: Limits,
    pub options: SearchOptions,
    pub tt: &'a TranspositionTable,
    pub stop: &'a AtomicBool,
}

/// One thread's whole search, which reports each depth.
type RunThread<'a> = dyn Fn(Search, &mut dyn FnMut(&Analysis)) -> Analysis + Sync + 'a;

impl Search<'_> {
    /// Searches `root` on `limits.threads` threads, calling `report` at each depth.
    pub fn run<P: Searchable, E: Evaluate<P>>(
        &self,
        root: &Root<P>,
        eval_data: &P::EvalData,
        new_evaluator: impl Fn() -> E + Sync,
        report: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        self.lazy_smp(
            &|search, report| Searcher::new(search, eval_data, new_evaluator()).run(root, report),
            report,
        )
    }

    /// Lazy SMP: helper threads search the same root, and share only the TT. This is not generic,
    /// so that the threading is compiled once for all games and evaluations.
    fn lazy_smp(&self, run_thread: &RunThread, report: &mut dyn FnMut(&Analysis)) -> Analysis {
        self.tt.next_generation();
        let is_finished = AtomicBool::new(false);
        let helping = Search { stop: &is_finished, ..*self };
        thread::scope(|scope| {
            let mut helpers = Vec::new();
            for _ in 1..self.limits.threads {
                let help = move || run_thread(helping, &mut |_| {});
                // The search does without a thread that the system refuses.
                helpers.extend(thread::Builder::new().spawn_scoped(scope, help));
            }
            let mut deepest = run_thread(*self, report);
            is_finished.store(true, Relaxed);

            let mut nodes = deepest.nodes;
            for helped in helpers.into_iter().filter_map(|helper| helper.join().ok()) {
                nodes += helped.nodes;
                if helped.depth > deepest.depth {
                    deepest = helped;
                }
            }
            Analysis { nodes, ..deepest }
        })
    }
}

struct RootMove<M> {
    legal: M,
    /// `None` when the move is only known to be worse than the margin allows.
    score: Option<Score>,
    /// The principal variation after the move, last move first.
    pv: Vec<M>,
}

/// One thread's search state, which can be reused from move to move.
pub struct Searcher<'a, P: Searchable, E> {
    pub search: Search<'a>,
    /// For repetitions: the keys of the game's positions, then those from the root to this node.
    keys: Vec<u64>,
    nodes: u64,
    next_check: u64,
    is_aborted: bool,
    /// The triangular PV table: the best line from each ply of the current branch, last move first.
    pv: Vec<Vec<P::Move>>,
    eval_data: &'a P::EvalData,
    evaluator: E,
    history: History,
    logarithms: [i32; MAX_MOVES],
}

impl<'a, P: Searchable, E: Evaluate<P>> Searcher<'a, P, E> {
    pub fn new(search: Search<'a>, eval_data: &'a P::EvalData, evaluator: E) -> Self {
        let logarithm = |n: usize| (f64::from(LOG_SCALE) * (n.max(1) as f64).ln()) as i32;
        Searcher {
            search,
            keys: Vec::new(),
            nodes: 0,
            next_check: 0,
            is_aborted: false,
            pv: vec![Vec::new(); MAX_PLY + 2],
            eval_data,
            evaluator,
            history: History::new(),
            logarithms: std::array::from_fn(logarithm),
        }
    }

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
        sort_root_moves(root_moves);
    }

    /// The exact score of the move to `child`, or `None` if that is no better than `floor`.
    fn score_above(&mut self, child: &Node<P>, depth: i32, floor: Score) -> Option<Score> {
        if floor > -WIN && -self.search::<NonPv>(child, depth, -floor - 1, -floor) <= floor {
            return None;
        }
        let score = -self.search::<Pv>(child, depth, -WIN, -floor);
        (score > floor).then_some(score)
    }

    fn must_stop(&self) -> bool {
        let Search { limits, stop, .. } = &self.search;
        self.nodes >= limits.nodes || stop.load(Relaxed) || limits.is_overdue()
    }

    /// The score of `node` to its mover, exact if it is between `alpha` and `beta`. The score is
    /// meaningless once `is_aborted` is set.
    #[inline(always)]
    fn search<N: NodeType>(
        &mut self,
        node: &Node<P>,
        depth: i32,
        alpha: Score,
        beta: Score,
    ) -> Score {
        self.nodes += 1;
        if N::IS_PV {
            self.pv[node.ply].clear();
        }
        if node.quiet as usize >= SHORTEST_CYCLE && self.is_drawn(node) {
            return 0;
        }
        if let Some(score) = self.exact_score(node, depth) {
            return score;
        }
        if let Some(score) = self.probe_wdl(node) {
            return score;
        }
        // A PV node searches on past a race bound, so that the line can be shown.
        if (!N::IS_PV || depth <= 0)
            && let Some(score) = self.race_score(node)
        {
            return score;
        }
        if depth <= 0 || node.ply >= MAX_PLY {
            return self.quiesce::<N>(node, alpha, beta);
        }
        let key = node.position.key();
        self.keys.push(key);
        let key = self.tt_key(key);
        self.search.tt.prefetch(key);
        let score = self.expand::<N>(node, key, depth, alpha, beta);
        self.keys.pop();
        score
    }

    /// Scores from WDL probes would mislead a search without them, so the two use different keys.
    #[inline(always)]
    fn tt_key(&self, key: u64) -> u64 {
        if self.search.options.probes_wdl { key } else { !key }
    }

    fn is_drawn(&self, node: &Node<P>) -> bool {
        let key = node.position.key();
        let reach = (node.quiet as usize).min(REPETITION_PLIES).min(self.keys.len());
        let is_repeated = (SHORTEST_CYCLE / 2..=reach / 2)
            .any(|moves_ago| self.keys[self.keys.len() - 2 * moves_ago] == key);
        // One repetition counts as a draw: what is worth repeating once is worth repeating again.
        let occurrences = if is_repeated { u32::MAX } else { 1 };
        node.position.draw(node.quiet, occurrences).is_some()
    }

    #[inline(always)]
    fn exact_score(&self, node: &Node<P>, depth: i32) -> Option<Score> {
        let value = node.position.exact_value(self.eval_data)?;
        if !self.search.options.uses_exact_values {
            return None;
        }
        let score = value.score();
        if node.can_trust(value) {
            Some(score - score.signum() * node.ply as Score)
        } else if depth <= 0 {
            // The move-count rule may draw first, so the exact value is only an estimate.
            Some(score - score.signum() * (WIN - MAX_ESTIMATE))
        } else {
            None
        }
    }

    /// The WDL tablebase's score. Of two wins it prefers the sooner, unless that costs a piece.
    #[inline(always)]
    fn probe_wdl(&mut self, node: &Node<P>) -> Option<Score> {
        const POINTS_PER_PLY: Score = 8;
        let position = &node.position;
        // WDL ignores the quiet plies so far, and a pending capture would upset the evaluation.
        if node.quiet > 0 || !self.search.options.probes_wdl || position.can_capture() {
            return None;
        }
        let sign = match position.wdl(self.eval_data)? {
            Wdl::Win => 1,
            Wdl::Draw => return Some(0),
            Wdl::Loss => -1,
        };
        Some(
            sign * (WDL_WIN - node.ply as Score)
                + self.evaluator.evaluate(position) / POINTS_PER_PLY,
        )
    }

    #[inline(always)]
    fn race_score(&self, node: &Node<P>) -> Option<Score> {
        let score =
            node.position.race_bound().filter(|_| self.search.options.uses_exact_values)?.score();
        Some(score - score.signum() * node.ply as Score)
    }

    /// Quiescence search: plays captures out, with a stand-pat score where they are optional.
    fn quiesce<N: NodeType>(&mut self, node: &Node<P>, mut alpha: Score, beta: Score) -> Score {
        let position = &node.position;
        let goes_on =
            self.search.options.quiescence && node.ply < MAX_PLY && position.can_capture();
        if !goes_on {
            return if position.can_move() {
                self.evaluator.evaluate(position)
            } else {
                node.lost()
            };
        }
        let mut best =
            if P::CAPTURES_ARE_FORCED { -WIN } else { self.evaluator.evaluate(position) };
        let mut moves = MoveList::new();
        position.list_moves(&mut moves);
        for &legal in moves.iter() {
            if P::captures(legal) == 0 {
                continue;
            }
            alpha = alpha.max(best);
            if alpha >= beta {
                break;
            }
            let score = -self.search::<N>(&node.child(legal), 0, -beta, -alpha);
            best = best.max(score);
            if N::IS_PV && score > alpha {
                self.update_pv(node.ply, legal);
            }
        }
        best
    }

    fn update_pv(&mut self, ply: usize, legal: P::Move) {
        let (above, below) = self.pv.split_at_mut(ply + 1);
        above[ply].clone_from(&below[0]);
        above[ply].push(legal);
    }

    /// The move loop of an interior node, after TT cut-offs and pruning.
    fn expand<N: NodeType>(
        &mut self,
        node: &Node<P>,
        key: u64,
        depth: i32,
        mut alpha: Score,
        beta: Score,
    ) -> Score {
        if self.nodes >= self.next_check {
            self.next_check = (self.nodes + CHECK_INTERVAL).min(self.search.limits.nodes);
            self.is_aborted |= self.must_stop();
        }
        if self.is_aborted {
            return 0;
        }
        // Mate distance pruning: a faster win is already known.
        if -node.lost() <= alpha {
            return alpha;
        }

        let mut list = MoveList::new();
        node.position.list_moves(&mut list);
        let moves = list.as_slice();
        if moves.is_empty() {
            return node.lost();
        }

        let mut entry = self.search.tt.probe(key, node.ply);
        if !N::IS_PV {
            if let Some(entry) = entry.filter(|entry| entry.cuts_off(depth, beta)) {
                return entry.score;
            }
            if let Some(score) = self.probcut(node, key, depth, beta, &mut entry) {
                return score;
            }
        }
        // After a key collision, the TT move may be one that this position lacks.
        let tt_move =
            entry.and_then(|entry| entry.best).filter(|&index| usize::from(index) < moves.len());

        let mut queue = MoveList::new();
        if let Some(index) = tt_move {
            queue.push(ScoredMove::new(0, index.into()));
        }
        let mut best_score = -WIN;
        let mut best = None;
        for tried in 0..moves.len() {
            // Staged ordering: the TT move often cuts off, and then the rest need no scores.
            if tried == queue.len() {
                self.score_moves(node, depth, moves, tt_move, &mut queue);
            }
            let index = pick_best(&mut queue, tried);
            let legal = moves[index];
            let child = node.child(legal);
            // No LMR while every move so far loses, since a loss would be claimed as proved.
            let lmr =
                if best_score > -PROVED { self.lmr::<N>(legal, &child, depth, tried) } else { 0 };
            // PVS: later moves get a null window, and a full re-search only if they beat alpha.
            let mut score = alpha + 1;
            if tried > 0 {
                score = self.null_window_search(&child, depth - 1, lmr, alpha);
            }
            if tried == 0 || (N::IS_PV && score > alpha) {
                score = -self.search::<N>(&child, depth - 1, -beta, -alpha);
            }
            if self.is_aborted {
                return 0;
            }
            best_score = best_score.max(score);
            if score > alpha {
                alpha = score;
                best = Some(index as u8);
                if N::IS_PV {
                    self.update_pv(node.ply, legal);
                }
                if score >= beta {
                    self.update_history(node, moves, &queue.as_slice()[..=tried], depth);
                    break;
                }
            }
        }

        let bound = match best {
            None => Bound::Upper,
            Some(_) if best_score >= beta => Bound::Lower,
            Some(_) => Bound::Exact,
        };
        let entry = Entry { score: best_score, bound, depth, best: best.or(tt_move) };
        self.search.tt.store(key, node.ply, entry);
        best_score
    }

    /// Tests whether the move to `child` beats `alpha`: at reduced depth first, if `lmr` says so.
    #[inline(always)]
    fn null_window_search(&mut self, child: &Node<P>, depth: i32, lmr: i32, alpha: Score) -> Score {
        if lmr > 0 {
            let score = -self.search::<NonPv>(child, depth - lmr, -alpha - 1, -alpha);
            if score <= alpha {
                return score;
            }
        }
        -self.search::<NonPv>(child, depth, -alpha - 1, -alpha)
    }

    /// ProbCut: cuts off when a much shallower search beats beta by a margin.
    #[inline(always)]
    fn probcut(
        &mut self,
        node: &Node<P>,
        key: u64,
        depth: i32,
        beta: Score,
        entry: &mut Option<Entry>,
    ) -> Option<Score> {
        let base = self.search.options.probcut?;
        if depth < MIN_PROBCUT_DEPTH || beta.abs() >= MAX_ESTIMATE {
            return None;
        }
        if !node.position.can_capture() && self.evaluator.evaluate(&node.position) < beta {
            return None;
        }
        let margin = base + base * depth / 10;
        let target = beta + margin;
        let score = self.expand::<NonPv>(node, key, depth * 2 / 5, target - 1, target);
        if score >= target {
            return Some(if score >= PROVED { score } else { score - margin });
        }
        // Internal iterative deepening, for free: the shallow search has left a TT move.
        if entry.is_none() {
            *entry = self.search.tt.probe(key, node.ply);
        }
        None
    }

    /// Late move reductions (LMR), in plies. They grow with the logarithms of the depth and of the
    /// move's lateness. A move that offers a piece loses a ply more, since most are plain blunders.
    #[inline(always)]
    fn lmr<N: NodeType>(&self, legal: P::Move, child: &Node<P>, depth: i32, tried: usize) -> i32 {
        let Some(percent) = self.search.options.lmr else { return 0 };
        if depth < MIN_LMR_DEPTH || P::captures(legal) > 0 {
            return 0;
        }
        let lateness = self.logarithms[depth as usize] * self.logarithms[tried + 1];
        let hundredths = lateness * percent / (LOG_SCALE * LOG_SCALE);
        let plies = (hundredths + 50) / 100 - i32::from(N::IS_PV);
        (plies.max(0) + i32::from(child.position.can_capture())).min(depth - 2)
    }

    /// Queues every move but the TT move: the longest captures first, then by history.
    #[inline(always)]
    fn score_moves(
        &self,
        node: &Node<P>,
        depth: i32,
        moves: &[P::Move],
        tt_move: Option<u8>,
        queue: &mut MoveList<ScoredMove>,
    ) {
        const SCORE_PER_CAPTURE: i32 = 1 << 16;
        for (index, &legal) in moves.iter().enumerate() {
            if tt_move == Some(index as u8) {
                continue;
            }
            if depth > 1 {
                let key = node.position.after(legal).key();
                self.search.tt.prefetch(self.tt_key(key));
            }
            let move_score = P::captures(legal) as i32 * SCORE_PER_CAPTURE
                + self.history.move_score(node.recent, node.position.history_index(legal));
            queue.push(ScoredMove::new(move_score, index));
        }
    }

    /// Gives the last of `tried`, which cut off, a history bonus, and the other quiet moves a
    /// malus.
    #[inline(always)]
    fn update_history(
        &mut self,
        node: &Node<P>,
        moves: &[P::Move],
        tried: &[ScoredMove],
        depth: i32,
    ) {
        const BONUS_PER_PLY: i32 = 96;
        const MAX_BONUS: i32 = 1200;
        let size = (BONUS_PER_PLY * depth).min(MAX_BONUS);
        for (place, scored) in tried.iter().enumerate() {
            let legal = moves[scored.index()];
            if P::captures(legal) == 0 {
                let bonus = if place + 1 == tried.len() { size } else { -size };
                self.history.update(node.recent, node.position.history_index(legal), bonus);
            }
        }
    }
}

/// Generic over the move alone, so that searches with the same moves share one copy of the sort.
fn sort_root_moves<M>(root_moves: &mut [RootMove<M>]) {
    root_moves.sort_by_key(|root_move| Reverse(root_move.score));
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
        lines.push(Line { moves, value: Value::from_score(score), losing_replies: 0 });
    }
    lines
}
