//! Plays quick games against itself, and labels their positions. Millions are needed, so it drives
//! the search directly, and follows no game to its end.

use std::sync::atomic::AtomicBool;

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_pcg::Pcg64Mcg;

use super::model::{Sample, win_chance};
use crate::engine::board::{Rules, grid};
use crate::engine::search::tree::Searcher;
use crate::engine::search::{
    Evaluate, Limits, Root, Score, Search, Searchable, TranspositionTable, Tuning,
};
use crate::engine::sets::checkers::{Checkers, MoversView, Variant};
use crate::engine::{Piece, Shape, Side, Square};

/// How much of a position's label comes from the rest of the game rather than its own search.
const HINDSIGHT: f32 = 0.8;
const RANDOM_MOVE_CHANCE: f64 = 0.03;
const ENDGAME_START_CHANCE: f64 = 0.25;
/// With a lead this large, a game stops by this chance at each move.
const DECISIVE_SCORE: Score = 500;
const DECISIVE_STOP_CHANCE: f64 = 0.3;
/// A game also stops when the kings have shuffled this long in a level position, or in any.
const LEVEL_SHUFFLE_LIMIT: u32 = 8;
const LEVEL_SCORE: Score = 8;
const SHUFFLE_LIMIT: u32 = 30;

#[derive(Clone, Copy)]
pub struct Work {
    pub positions: usize,
    /// For each move.
    pub nodes: u64,
}

struct Step {
    view: MoversView,
    /// The mover's, by the search. A forced move has no search of its own.
    chance: Option<f32>,
    is_calm: bool,
    /// The game after a random move says nothing about the position before it.
    followed_search: bool,
}

/// At least as many labelled positions as `work` asks for.
pub fn generate<V: Variant>(
    evaluator: impl Evaluate<Checkers<V>>,
    knowledge: &V::Knowledge,
    work: Work,
    rng: &mut Pcg64Mcg,
) -> Vec<Sample> {
    let search = Search {
        limits: Limits::NONE,
        tuning: Tuning::BEST,
        transpositions: &TranspositionTable::with_kilobytes(512),
        stop: &AtomicBool::new(false),
    };
    let mut searcher = Searcher::new(search, knowledge, evaluator);
    let mut samples = Vec::new();
    while samples.len() < work.positions {
        let mut steps = Vec::new();
        let outlook = play(&mut searcher, knowledge, work.nodes, &mut steps, rng);
        label(&steps, outlook, &mut samples);
    }
    samples
}

/// Returns the last mover's chances, as the end of the game shows them.
fn play<V: Variant>(
    searcher: &mut Searcher<Checkers<V>, impl Evaluate<Checkers<V>>>,
    knowledge: &V::Knowledge,
    nodes: u64,
    steps: &mut Vec<Step>,
    rng: &mut Pcg64Mcg,
) -> f32 {
    let mut root = Root::new(random_start(rng));
    loop {
        let position = *root.position();
        let moves = position.moves();
        let is_forced = moves.len() == 1;
        searcher.search.transpositions.grow_older();
        searcher.search.limits = if is_forced {
            Limits { depth: 1, ..Limits::NONE }
        } else {
            Limits { nodes, ..Limits::NONE }
        };
        let analysis = searcher.run(&root, &mut |_| {});
        let Some(best) = analysis.best() else { return 1.0 };
        let score = best.value.score();
        let chance = win_chance(score as f32);
        if position.exact_value(knowledge).is_some() {
            return 1.0 - chance;
        }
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
            if followed_search { position.find(best.first()) } else { moves.choose(rng).copied() };
        root.play(legal.expect("the position has moves"));
    }
}

/// Works back from the last mover's `outlook`.
fn label(steps: &[Step], mut outlook: f32, samples: &mut Vec<Sample>) {
    for step in steps.iter().rev() {
        if let Some(chance) = step.chance {
            let hindsight = if step.followed_search { HINDSIGHT } else { 0.0 };
            outlook = hindsight * outlook + (1.0 - hindsight) * chance;
        }
        if step.is_calm {
            samples.push(Sample { view: step.view, chance: outlook });
        }
        outlook = 1.0 - outlook;
    }
}

fn random_start<V: Variant>(rng: &mut Pcg64Mcg) -> Checkers<V> {
    if V::HAS_KINGS && rng.random_bool(ENDGAME_START_CHANCE) {
        return random_ending(rng);
    }
    let mut position = Checkers::START;
    for _ in 0..rng.random_range(3..=9) {
        if let Some(&legal) = position.moves().choose(rng) {
            position = position.after(legal);
        }
    }
    position
}

/// Five to thirteen pieces, with the sides at most one apart.
fn random_ending<V: Variant>(rng: &mut Pcg64Mcg) -> Checkers<V> {
    let mut squares: Vec<Square> = Shape::Checkerboard.squares().collect();
    squares.shuffle(rng);
    let mut side = Side::BOTH[rng.random_range(0..2)];
    let king_chance = rng.random_range(0.0..0.7);
    let mut pieces = Vec::new();
    for square in squares.into_iter().take(rng.random_range(5..=13)) {
        let (row, _) = grid::coordinates(square);
        let crowning_row = if side == Side::First { grid::SIZE - 1 } else { 0 };
        pieces.push((
            square,
            Piece { side, is_king: row == crowning_row || rng.random_bool(king_chance) },
        ));
        side = !side;
    }
    Checkers::new(Side::First, pieces).expect("seven a side at most are valid")
}
