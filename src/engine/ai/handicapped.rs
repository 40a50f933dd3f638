//! How the levels below `master` choose: with few nodes, a noisy evaluation, and moves overlooked.

use std::sync::atomic::AtomicBool;

use rand::Rng;
use rand_pcg::Pcg64Mcg;

use super::analysis::{analyse, replay};
use super::engine::Engine;
use super::lenient::kindest_move;
use crate::engine::board::{DrawRules, Move, Rules, Side, mix};
use crate::engine::game::Game;
use crate::engine::search::{
    Analysis, Evaluate, Limits, Line, MAX_ESTIMATE, REPETITION_PLIES, Score, Search, SearchOptions,
    Searchable, Value,
};
use crate::engine::sets::{Evaluation, Handicap, Manner, Position, RuleSet, with_rules};

const NODES_PER_KILOBYTE: u64 = 32;
/// What a careful player must see that it gains, before it lets a piece be taken.
const CLEAR_GAIN: Score = 60;
/// A `KnowsKingEndings` level plays king endings of up to this many pieces at full strength.
const MAX_KING_ENDING_PIECES: usize = 5;
const KING_ENDING_NODES: u64 = 100_000;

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

pub struct HandicappedSearch<'a> {
    pub game: &'a Game,
    pub handicap: Handicap,
    /// The caller's limits, which may be tighter than the handicap's.
    pub limits: Limits,
    pub engine: &'a Engine,
    pub stop: &'a AtomicBool,
}

impl HandicappedSearch<'_> {
    /// The analysis, and the chosen line. Only the first move of a line is sure to be real.
    pub fn choose(&self, rng: &mut Pcg64Mcg) -> (Analysis, Option<Line>) {
        if self.handicap.manner == Manner::KnowsKingEndings && has_reached_king_ending(self.game) {
            let analysis = self.with_search(KING_ENDING_NODES, 0, |search| {
                analyse(self.game, search, Evaluation::Nnue, &self.engine.eval_data, &mut |_| {})
            });
            let best = analysis.best().cloned();
            return (analysis, best);
        }
        let Handicap { leniency, eval_noise, care, .. } = self.handicap;
        if leniency > 0 && rng.random_range(0..100) < leniency {
            return self.choose_kindly(rng);
        }
        let takes_care = rng.random_range(0..100) < care;
        let margin = 2 * eval_noise + 1;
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

    /// A win in one is still taken, since a child would see it being refused.
    fn choose_kindly(&self, rng: &mut Pcg64Mcg) -> (Analysis, Option<Line>) {
        let analysis = self.look_ahead(Limits::EVERY_MOVE, rng);
        let win = analysis.best().filter(|best| best.value == Value::Win(1));
        let line = win.or_else(|| analysis.line(kindest_move(self.game.position(), rng)?)).cloned();
        (analysis, line.map(|line| Line { value: as_estimate(line.value), ..line }))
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
        let (score, noise) = (2 * line.value.score(), self.handicap.eval_noise);
        match line.value {
            Value::Win(1) => Score::MAX,
            // A win in sight is taken by the shortest way, or the game might never end.
            Value::Win(_) | Value::Loss(_) => score,
            _ => score + rng.random_range(-noise..=noise) + rng.random_range(-noise..=noise),
        }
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
    search.run(&root, eval_data, || FilteredEval(P::nnue_eval(eval_data)), &mut |_| {})
}

/// A position whose move generator overlooks what is hard to see. The usual search runs on it.
#[derive(Clone, Copy, PartialEq, Eq)]
struct MoveFilter<P> {
    position: P,
    /// Plies past the position that is on the board. Up to that position, every move is seen.
    distance: i32,
    oversight: u8,
    care: u8,
    /// Settles which of the hard moves are missed.
    seed: u64,
}

impl<P: RuleSet> MoveFilter<P> {
    /// `position` came up `plies_ago`, and the moves since are to be replayed on it.
    fn new(position: P, plies_ago: usize, handicap: Handicap, seed: u64) -> MoveFilter<P> {
        MoveFilter {
            position,
            distance: -(plies_ago as i32),
            oversight: handicap.oversight,
            care: handicap.care,
            seed,
        }
    }

    fn sees_everything(&self) -> bool {
        self.oversight == 0 || self.distance <= 0
    }

    /// The percentage chance of overlooking `legal`.
    fn chance_of_missing(&self, legal: P::Move) -> u8 {
        let position = &self.position;
        let when_careless = (u32::from(self.oversight) * (100 - u32::from(self.care)) / 100) as u8;
        match P::captures(legal) {
            0 if position.after(legal).can_capture() => self.oversight,
            0 => 0,
            1 if !position.goes_backwards(legal) => when_careless / 2,
            _ if self.distance == 1 => when_careless,
            _ => self.oversight,
        }
    }

    /// Goes by a hash of the move, so a move that is missed in one line is missed in all.
    fn notices(&self, legal: P::Move) -> bool {
        let roll = mix(self.seed ^ self.position.history_index(legal) as u64) % 100;
        roll >= self.oversight.into() || roll >= self.chance_of_missing(legal).into()
    }
}

impl<P: RuleSet> Rules for MoveFilter<P> {
    /// `None` is a null move, which stands in when every real move has been overlooked.
    type Move = Option<P::Move>;

    const DRAWS: DrawRules = P::DRAWS;

    fn side(&self) -> Side {
        self.position.side()
    }

    fn with_side(&self, side: Side) -> Self {
        MoveFilter { position: self.position.with_side(side), ..*self }
    }

    fn each_move(&self, mut visit: impl FnMut(Self::Move)) {
        let mut has_noticed = false;
        self.position.each_move(|legal| {
            if self.sees_everything() || self.notices(legal) {
                has_noticed = true;
                visit(Some(legal));
            }
        });
        if !has_noticed && self.can_move() {
            visit(None);
        }
    }

    fn can_move(&self) -> bool {
        self.position.can_move()
    }

    fn after(&self, filtered: Self::Move) -> Self {
        let position = filtered.map_or_else(
            || self.position.with_side(!self.side()),
            |legal| self.position.after(legal),
        );
        MoveFilter { position, distance: self.distance + 1, ..*self }
    }

    fn is_repeatable(&self, filtered: Self::Move) -> bool {
        filtered.is_some_and(|legal| self.position.is_repeatable(legal))
    }

    fn key(&self) -> u64 {
        self.position.key()
    }

    /// A null move has no path, so only the first move of a line can be trusted.
    fn path(&self, filtered: Self::Move) -> Move {
        self.position.path(filtered.unwrap_or_else(|| self.position.moves()[0]))
    }
}

impl<P: RuleSet> Searchable for MoveFilter<P> {
    type EvalData = P::EvalData;

    const CAPTURES_ARE_FORCED: bool = P::CAPTURES_ARE_FORCED;

    fn captures(filtered: Self::Move) -> u32 {
        filtered.map_or(0, P::captures)
    }

    fn can_capture(&self) -> bool {
        let is_capture = |filtered| Self::captures(filtered) > 0;
        self.position.can_capture()
            && (self.sees_everything() || self.moves().into_iter().any(is_capture))
    }

    fn history_index(&self, filtered: Self::Move) -> usize {
        filtered.map_or(0, |legal| self.position.history_index(legal))
    }

    fn exact_value(&self, _: &P::EvalData) -> Option<Value> {
        None
    }
}

/// An evaluation of the position inside a `MoveFilter`.
struct FilteredEval<E>(E);

impl<P, E: Evaluate<P>> Evaluate<MoveFilter<P>> for FilteredEval<E> {
    fn evaluate(&mut self, filtered: &MoveFilter<P>) -> Score {
        self.0.evaluate(&filtered.position)
    }
}
