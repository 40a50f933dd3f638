//! Plays quick games against itself, and labels their positions.

use std::sync::atomic::AtomicBool;

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_pcg::Pcg64Mcg;

use super::model::{Sample, win_chance};
use crate::legacy::engine::ai::eval::Evaluate;
use crate::legacy::engine::ai::search::{Root, Searchable, Searcher};
use crate::legacy::engine::ai::{Limits, Memory, Tuning};
use crate::legacy::engine::checkers::Checkers;
use crate::legacy::engine::rules::Rules;

/// How much of a position's label comes from the rest of the game rather than its own search.
const HINDSIGHT: f32 = 0.8;
const RANDOM_MOVE_CHANCE: f64 = 0.03;
const ENDGAME_START_CHANCE: f64 = 0.25;
/// A game stops when the lead is this large, or the kings have shuffled this long.
const DECISIVE_SCORE: i32 = 500;
const SHUFFLE_LIMIT: u16 = 30;

struct Step {
    sample: Sample,
    is_calm: bool,
    /// The game after a random move says nothing about the position before it.
    followed_search: bool,
}

/// At least `wanted` labelled positions.
pub fn generate<const AMERICAN: bool>(
    evaluator: impl Evaluate<Checkers<AMERICAN>>,
    wanted: usize,
    nodes: u64,
    rng: &mut Pcg64Mcg,
) -> Vec<Sample> {
    let (memory, stop) = (Memory::with_kilobytes(512), AtomicBool::new(false));
    let mut searcher = Searcher::new(evaluator, Tuning::BEST, &memory, &stop);
    let mut samples = Vec::new();
    while samples.len() < wanted {
        let mut root = Root::new(random_start::<AMERICAN>(rng));
        let mut steps = Vec::new();
        // The last mover's chances, as the end of the game shows them.
        let mut outlook = loop {
            let position = *root.position();
            let moves = position.moves();
            memory.grow_older();
            let limits = if moves.len() == 1 {
                Limits { depth: 1, ..Limits::NONE }
            } else {
                Limits { nodes, ..Limits::NONE }
            };
            let analysis = searcher.run(&root, limits, &mut |_| {});
            let Some(best) = analysis.best() else { break 1.0 };
            let (score, chance) = (best.value.score(), win_chance(best.value.score() as f32));
            if position.probe().is_some() {
                break 1.0 - chance;
            }
            let followed_search = moves.len() == 1 || !rng.random_bool(RANDOM_MOVE_CHANCE);
            let sample = Sample {
                view: position.movers_view(),
                chance: if moves.len() == 1 { f32::NAN } else { chance },
            };
            steps.push(Step { sample, is_calm: best.first().captures() == 0, followed_search });
            let is_dead = root.quiet() >= 8 && score.abs() < 8;
            if moves.len() > 1 && (score.abs() >= DECISIVE_SCORE && rng.random_bool(0.3) || is_dead)
            {
                break chance;
            } else if root.quiet() >= SHUFFLE_LIMIT {
                break chance.midpoint(0.5);
            }
            let legal = if followed_search {
                position.find(best.first())
            } else {
                moves.choose(rng).copied()
            };
            root.play(legal.expect("the position has moves"));
        };
        for Step { mut sample, is_calm, followed_search } in steps.into_iter().rev() {
            // A forced move has no search of its own.
            if !sample.chance.is_nan() {
                let hindsight = if followed_search { HINDSIGHT } else { 0.0 };
                outlook = hindsight * outlook + (1.0 - hindsight) * sample.chance;
            }
            sample.chance = outlook;
            outlook = 1.0 - outlook;
            if is_calm {
                samples.push(sample);
            }
        }
    }
    samples
}

fn random_start<const AMERICAN: bool>(rng: &mut Pcg64Mcg) -> Checkers<AMERICAN> {
    if AMERICAN && rng.random_bool(ENDGAME_START_CHANCE) {
        return random_ending(rng);
    }
    let mut position = Checkers::START;
    for _ in 0..rng.random_range(3..=9) {
        position = position.moves().choose(rng).map_or(position, |&legal| position.after(legal));
    }
    position
}

/// Five to thirteen pieces, with the sides at most one apart.
fn random_ending<const AMERICAN: bool>(rng: &mut Pcg64Mcg) -> Checkers<AMERICAN> {
    let mut squares: Vec<u32> = (0..32).collect();
    squares.shuffle(rng);
    let (first, king_chance) = (rng.random_range(0..2), rng.random_range(0.0..0.7));
    let mut view = [0; 4];
    for (count, square) in squares.into_iter().take(rng.random_range(5..=13)).enumerate() {
        let side = (count + first) % 2;
        let is_king = [square >= 28, square < 4][side] || rng.random_bool(king_chance);
        view[2 * side + usize::from(is_king)] |= 1 << square;
    }
    Checkers::from_view(view)
}
