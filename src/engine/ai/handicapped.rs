//! How the levels below `master` choose: with few nodes, a noisy evaluation, and moves overlooked.

use std::sync::atomic::AtomicBool;

use rand::Rng;
use rand_pcg::Pcg64Mcg;

use super::analysis::{analyse, replay};
use super::engine::Engine;
use super::move_filter::{FilteredEval, MoveFilter};
use crate::engine::board::Move;
use crate::engine::game::Game;
use crate::engine::search::{
    Analysis, Limits, Line, MAX_ESTIMATE, REPETITION_PLIES, Score, Search, SearchOptions, Value,
};
use crate::engine::sets::{Evaluation, Handicap, Manner, Position, RuleSet, with_rules};

const NODES_PER_KILOBYTE: u64 = 32;
/// What a careful player must see that it gains, before it lets a piece be taken.
const CLEAR_GAIN: Score = 60;
/// To a lenient player, nothing looks better or worse than this.
const LENIENT_RANGE: Score = 150;
/// A `Schooled` level plays king endings of up to this many pieces at full strength.
const MAX_KING_ENDING_PIECES: usize = 5;
const KING_ENDING_NODES: u64 = 100_000;

pub struct HandicappedSearch<'a> {
    pub game: &'a Game,
    pub handicap: Handicap,
    /// The caller's limits, which may be tighter than the handicap's.
    pub limits: Limits,
    pub engine: &'a Engine,
    pub stop: &'a AtomicBool,
}

/// Whether the mover has only kings, against fewer pieces, in a small ending.
fn is_king_ending(position: &Position) -> bool {
    let mover = position.side();
    let [own, enemy] = [mover, !mover].map(|side| position.count(side));
    let has_only_kings =
        || position.squares().iter().flatten().all(|piece| piece.side != mover || piece.is_king);
    own > enemy && own + enemy <= MAX_KING_ENDING_PIECES && has_only_kings()
}

/// Earlier positions count too, since the way to win may be to give a king up for a while.
fn has_reached_king_ending(game: &Game) -> bool {
    let earlier =
        game.turns().map(|turn| turn.before).filter(|before| before.side() == game.side());
    earlier.chain([game.position()]).any(is_king_ending)
}

/// A search that overlooks moves proves nothing, except a win in one.
fn as_estimate(value: Value) -> Value {
    match value {
        Value::Win(1) => value,
        _ => Value::Estimate(value.score().clamp(-MAX_ESTIMATE, MAX_ESTIMATE)),
    }
}

impl HandicappedSearch<'_> {
    /// The analysis, and the chosen line. Only the first move of a line is sure to be real.
    pub fn choose(&self, rng: &mut Pcg64Mcg) -> (Analysis, Option<Line>) {
        if self.handicap.manner == Manner::Schooled && has_reached_king_ending(self.game) {
            let analysis = self.with_search(KING_ENDING_NODES, 0, |search| {
                analyse(self.game, search, Evaluation::Nnue, &self.engine.eval_data, &mut |_| {})
            });
            let best = analysis.best().cloned();
            return (analysis, best);
        }
        let Handicap { manner, eval_noise, care, .. } = self.handicap;
        let takes_care = rng.random_range(0..100) < care;
        let margin =
            if manner == Manner::Lenient { Limits::EVERY_MOVE } else { 2 * eval_noise + 1 };
        let mut analysis = self.look_ahead(margin, rng);
        if takes_care
            && margin < CLEAR_GAIN
            && !analysis.lines.iter().any(|line| self.is_safe(line))
        {
            analysis = self.look_ahead(CLEAR_GAIN, rng);
        }
        let best_safe = analysis.lines.iter().find(|line| takes_care && self.is_safe(line));
        let is_worth_it = |line: &&Line| {
            best_safe.is_none_or(|safe| {
                self.is_safe(line) || line.value.score() >= safe.value.score() + CLEAR_GAIN
            })
        };
        let preferred = analysis
            .lines
            .iter()
            .filter(is_worth_it)
            .max_by_key(|line| self.noisy_score(line, rng))
            .cloned();
        (analysis, preferred.map(|line| Line { value: as_estimate(line.value), ..line }))
    }

    fn is_safe(&self, line: &Line) -> bool {
        !self.game.position().gives_away(line.first())
    }

    /// Runs a search with a TT of its own, so that the level plays the same whatever came before.
    fn with_search(
        &self,
        nodes: u64,
        margin: Score,
        run: impl FnOnce(&Search) -> Analysis,
    ) -> Analysis {
        let engine = self.engine.with_empty_tt(((nodes / NODES_PER_KILOBYTE) as usize).max(1));
        let limits = Limits { nodes: nodes.min(self.limits.nodes), margin, ..self.limits };
        run(&Search { limits, options: SearchOptions::BEST, tt: &engine.tt, stop: self.stop })
    }

    fn look_ahead(&self, margin: Score, rng: &mut Pcg64Mcg) -> Analysis {
        let nodes = self.handicap.nodes;
        // The node count varies from move to move, or each level would always stop at one depth.
        let nodes = if self.game.legal_moves().len() == 1 {
            0
        } else {
            rng.random_range(nodes / 2..=nodes * 3 / 2)
        };
        let (earlier, moves) = self.game.recent(REPETITION_PLIES + 1);
        let eval_data = &self.engine.eval_data;
        self.with_search(nodes, margin, |search| {
            with_rules!(*earlier, board, eval_data => search_filtered(board, &moves, self.handicap, rng.random(), search, eval_data))
        })
    }

    /// Twice the line's score, plus two uniform errors, so that small errors are the commonest.
    fn noisy_score(&self, line: &Line, rng: &mut Pcg64Mcg) -> Score {
        let Handicap { eval_noise, manner, .. } = self.handicap;
        let score = line.value.score();
        let seen = match (manner, line.value) {
            (_, Value::Win(1)) => return Score::MAX,
            (Manner::Lenient, _) => -score.clamp(-LENIENT_RANGE, LENIENT_RANGE),
            // A win in sight is taken by the shortest way, or the game might never end.
            (_, Value::Win(_) | Value::Loss(_)) => return 2 * score,
            _ => score,
        };
        2 * seen
            + rng.random_range(-eval_noise..=eval_noise)
            + rng.random_range(-eval_noise..=eval_noise)
    }
}

/// Searches the position that `moves` lead to from `earlier`, through a `MoveFilter`.
fn search_filtered<P: RuleSet>(
    earlier: P,
    moves: &[Move],
    handicap: Handicap,
    seed: u64,
    search: &Search,
    eval_data: &P::EvalData,
) -> Analysis {
    let root = replay(MoveFilter::new(earlier, moves.len(), handicap, seed), moves);
    search.run(&root, eval_data, FilteredEval(P::nnue_eval(eval_data)), &mut |_| {})
}
