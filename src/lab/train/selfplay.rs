//! Self-play for training: quick games from varied starts, with their positions labelled. Millions
//! are needed, so this drives the search directly, and follows no game to its end.

use std::ops::RangeInclusive;
use std::sync::atomic::AtomicBool;

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_pcg::Pcg64Mcg;

use super::samples::{Sample, win_chance};
use crate::engine::board::{Rules, grid};
use crate::engine::search::searcher::Searcher;
use crate::engine::search::{
    Evaluate, Limits, Line, Root, Score, Search, SearchOptions, Searchable, TranspositionTable,
    Wdl, exchange,
};
use crate::engine::sets::checkers::{Checkers, MoversView, Variant};
use crate::engine::{Piece, Shape, Side, Square};

/// TD(λ): the share of a position's label that comes from the rest of the game, not its own search.
const TD_LAMBDA: f32 = 0.8;
const RANDOM_MOVE_CHANCE: f64 = 0.03;
/// A game goes on for this many plies once it is in the tablebase.
const PLIES_IN_TABLEBASE: usize = 4;
/// With a lead this large, a game stops by this chance at each move.
const DECISIVE_SCORE: Score = 220;
const DECISIVE_STOP_CHANCE: f64 = 0.25;
/// A game also stops when the kings have shuffled this long in a level position, or in any.
const LEVEL_SHUFFLE_LIMIT: u32 = 8;
const LEVEL_SCORE: Score = 8;
const SHUFFLE_LIMIT: u32 = 30;

#[derive(Clone, Copy)]
pub struct SelfPlayBatch {
    pub positions: usize,
    /// The nodes searched for each move.
    pub nodes: u64,
}

struct Step {
    view: MoversView,
    /// The mover's winning chance, by the search. A forced move has no search of its own.
    chance: Option<f32>,
    is_calm: bool,
    /// The game after a random move says nothing about the position before it.
    followed_search: bool,
}

/// At least as many labelled positions as `work` asks for.
pub fn generate<V: Variant>(
    evaluator: impl Evaluate<Checkers<V>>,
    eval_data: &V::EvalData,
    work: SelfPlayBatch,
    rng: &mut Pcg64Mcg,
) -> Vec<Sample> {
    let search = Search {
        limits: Limits::NONE,
        options: SearchOptions::BEST,
        tt: &TranspositionTable::with_kilobytes(512),
        stop: &AtomicBool::new(false),
    };
    let mut searcher = Searcher::new(search, eval_data, evaluator);
    let mut samples = Vec::new();
    while samples.len() < work.positions {
        let mut steps = Vec::new();
        let mut root = Root::new(fresh_start(&mut searcher, rng));
        let expected = play(&mut searcher, eval_data, work.nodes, &mut root, &mut steps, rng);
        label_from_tablebase(*root.position(), eval_data, &mut samples, rng);
        label(&steps, expected, &mut samples);
    }
    samples
}

/// Plays a game into `steps`, and returns the last mover's winning chance as its end shows that.
fn play<V: Variant>(
    searcher: &mut Searcher<Checkers<V>, impl Evaluate<Checkers<V>>>,
    eval_data: &V::EvalData,
    nodes: u64,
    root: &mut Root<Checkers<V>>,
    steps: &mut Vec<Step>,
    rng: &mut Pcg64Mcg,
) -> f32 {
    loop {
        let position = *root.position();
        if let Some(wdl) = position.wdl(eval_data) {
            return chance_of(-wdl);
        }
        let moves = position.moves();
        let is_forced = moves.len() == 1;
        searcher.search.tt.next_generation();
        searcher.search.limits = if is_forced {
            Limits { depth: 1, ..Limits::NONE }
        } else {
            Limits { nodes, ..Limits::NONE }
        };
        let analysis = searcher.run(root, &mut |_| {});
        let Some(best) = analysis.best() else { return 1.0 };
        let score = best.value.score();
        let chance = win_chance(score as f32);
        let followed_search = is_forced || !rng.random_bool(RANDOM_MOVE_CHANCE);
        steps.push(Step {
            view: position.movers_view(),
            chance: (!is_forced).then_some(chance),
            is_calm: best.first().captures() == 0,
            followed_search,
        });
        let quiet = root.node.quiet;
        if !is_forced {
            let is_decided = score.abs() >= DECISIVE_SCORE && rng.random_bool(DECISIVE_STOP_CHANCE);
            if is_decided || (quiet >= LEVEL_SHUFFLE_LIMIT && score.abs() < LEVEL_SCORE) {
                return chance;
            }
        }
        if quiet >= SHUFFLE_LIMIT {
            return chance.midpoint(0.5);
        }
        let legal =
            if followed_search { position.find(best.first()) } else { random_move(&position, rng) };
        root.play(legal.expect("the position has moves"));
    }
}

fn chance_of(wdl: Wdl) -> f32 {
    match wdl {
        Wdl::Loss => 0.0,
        Wdl::Draw => 0.5,
        Wdl::Win => 1.0,
    }
}

/// If the tablebase knows `position`, labels it and a few random sequels with the same result.
fn label_from_tablebase<V: Variant>(
    mut position: Checkers<V>,
    eval_data: &V::EvalData,
    samples: &mut Vec<Sample>,
    rng: &mut Pcg64Mcg,
) -> Option<()> {
    for _ in 0..PLIES_IN_TABLEBASE {
        let wdl = position.wdl(eval_data).filter(|_| position.exact_value(eval_data).is_none())?;
        if !position.can_capture() {
            samples.push(Sample { view: position.movers_view(), chance: chance_of(wdl) });
        }
        let mut moves = position.moves();
        moves.retain(|&mut legal| position.after(legal).wdl(eval_data) == Some(-wdl));
        position = position.after(*moves.choose(rng)?);
    }
    Some(())
}

/// Labels the steps backwards, from the last mover's `expected` result.
fn label(steps: &[Step], mut expected: f32, samples: &mut Vec<Sample>) {
    for step in steps.iter().rev() {
        if let Some(chance) = step.chance {
            let lambda = if step.followed_search { TD_LAMBDA } else { 0.0 };
            expected = lambda * expected + (1.0 - lambda) * chance;
        }
        if step.is_calm {
            samples.push(Sample { view: step.view, chance: expected });
        }
        expected = 1.0 - expected;
    }
}

const ENDGAME_START_CHANCE: f64 = 0.25;
/// There are few short openings, and the games from them repeat each other.
const SHORT_OPENING_CHANCE: f64 = 0.04;
const SHORT_OPENING: RangeInclusive<usize> = 2..=9;
const LONG_OPENING: RangeInclusive<usize> = 10..=22;
/// Not every move of an opening is random, so that it looks like a real game.
const RANDOM_PLY_CHANCE: f64 = 0.65;
/// A game that starts with a piece thrown away teaches little.
const CARELESS_CHANCE: f64 = 0.15;
/// A start with a lead this large teaches little, so only some are played.
const LOPSIDED_SCORE: Score = 100;
const LOPSIDED_CHANCE: f64 = 0.2;
const GLANCE: Limits = Limits { depth: 2, ..Limits::NONE };

/// A position that no other game is likely to have started from.
fn fresh_start<V: Variant>(
    searcher: &mut Searcher<Checkers<V>, impl Evaluate<Checkers<V>>>,
    rng: &mut Pcg64Mcg,
) -> Checkers<V> {
    searcher.search.limits = GLANCE;
    let mut glance = |position| searcher.run(&Root::new(position), &mut |_| {}).best().cloned();
    loop {
        let position = if V::HAS_KINGS && rng.random_bool(ENDGAME_START_CHANCE) {
            random_ending(rng)
        } else {
            opening(&mut glance, rng)
        };
        let is_close = |best: Line| best.value.score().abs() < LOPSIDED_SCORE;
        if rng.random_bool(LOPSIDED_CHANCE) || glance(position).is_some_and(is_close) {
            return position;
        }
    }
}

fn opening<V: Variant>(
    glance: &mut impl FnMut(Checkers<V>) -> Option<Line>,
    rng: &mut Pcg64Mcg,
) -> Checkers<V> {
    let plies = if rng.random_bool(SHORT_OPENING_CHANCE) { SHORT_OPENING } else { LONG_OPENING };
    let mut position = Checkers::START;
    for _ in 0..rng.random_range(plies) {
        let legal = if rng.random_bool(RANDOM_PLY_CHANCE) {
            random_move(&position, rng)
        } else {
            glance(position).and_then(|best| position.find(best.first()))
        };
        position = legal.map_or(position, |legal| position.after(legal));
    }
    position
}

/// A random move, which is usually among the best for material.
fn random_move<P: Searchable>(position: &P, rng: &mut Pcg64Mcg) -> Option<P::Move> {
    let mut moves = position.moves();
    if !rng.random_bool(CARELESS_CHANCE) {
        let gain = |legal: P::Move| P::captures(legal) as i32 - exchange(&position.after(legal));
        let most = moves.iter().map(|&legal| gain(legal)).max()?;
        moves.retain(|&mut legal| gain(legal) == most);
    }
    moves.choose(rng).copied()
}

/// Five to twelve pieces, with the sides at most one apart.
pub fn random_ending<V: Variant>(rng: &mut Pcg64Mcg) -> Checkers<V> {
    let mut squares: Vec<Square> = Shape::Checkerboard.squares().collect();
    squares.shuffle(rng);
    let mut side = Side::BOTH[rng.random_range(0..2)];
    let king_chance = rng.random_range(0.0..0.8);
    let mut pieces = Vec::new();
    for square in squares.into_iter().take(rng.random_range(5..=12)) {
        let (row, _) = grid::coordinates(square);
        let crowning_row = if side == Side::First { grid::SIZE - 1 } else { 0 };
        pieces.push((
            square,
            Piece { side, is_king: row == crowning_row || rng.random_bool(king_chance) },
        ));
        side = !side;
    }
    Checkers::new(Side::First, pieces).expect("six a side at most are valid")
}
