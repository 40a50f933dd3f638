//! Self-play for training: quick games from varied starts, with their positions labelled. Millions
//! are needed, so this drives the search directly, and follows no game to its end.

use std::sync::atomic::AtomicBool;

use rand::Rng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64Mcg;

use super::samples::{Sample, win_chance};
use super::starts::{fresh_start, random_move};
use crate::engine::board::Rules;
use crate::engine::search::tree::Searcher;
use crate::engine::search::{
    Evaluate, Limits, Root, Score, Search, SearchOptions, Searchable, TranspositionTable, Wdl,
};
use crate::engine::sets::checkers::{Checkers, MoversView, Variant};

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
pub struct Work {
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
    work: Work,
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
