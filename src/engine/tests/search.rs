//! The search against plain negamax, race bounds against minimax, and the NNUE's inputs and SIMD.

use std::sync::atomic::AtomicBool;

use proptest::prelude::*;

use super::strategies::{config, position_of};
use super::{at, engine, random_play, rng, start};
use crate::engine::search::{
    Analysis, Evaluate, Limits, Root, Score, Search, SearchOptions, Searchable, TranspositionTable,
    Value,
};
use crate::engine::sets::triangle::{Solutions, Triangle};
use crate::engine::sets::{EvalData, RuleSet, with_rules};
use crate::engine::{GameKind, Position};

/// The value of the last position in `path`, with no window, no TT and no ordering.
fn negamax<P: Searchable>(
    path: &mut Vec<P>,
    depth: i32,
    evaluator: &mut impl Evaluate<P>,
) -> Score {
    let (&position, earlier) = path.split_last().unwrap();
    if earlier.contains(&position) {
        return 0;
    }
    let moves = position.moves();
    let must_capture = P::CAPTURES_ARE_FORCED && moves.iter().any(|&legal| P::captures(legal) > 0);
    let may_stand = depth <= 0 && !moves.is_empty() && !must_capture;
    let mut best = if may_stand {
        evaluator.evaluate(&position)
    } else {
        Value::Loss(earlier.len() as u16).score()
    };
    for legal in moves.into_iter().filter(|&legal| depth > 0 || P::captures(legal) > 0) {
        path.push(position.after(legal));
        best = best.max(-negamax(path, depth - 1, evaluator));
        path.pop();
    }
    best
}

/// Searches with fresh evaluation data, so no Triangle row has been solved.
fn searched<P: Searchable>(
    position: P,
    limits: Limits,
    options: SearchOptions,
    evaluator: impl Evaluate<P>,
) -> Analysis {
    let search = Search {
        limits,
        options,
        tt: &TranspositionTable::with_kilobytes(256),
        stop: &AtomicBool::new(false),
    };
    search.run(&Root::new(position), &P::EvalData::default(), evaluator, &mut |_| {})
}

fn check_against_negamax<P: RuleSet>(position: P, depth: i32, mut evaluator: impl Evaluate<P>) {
    let limits = Limits { depth, ..Limits::NONE };
    let every_move = Limits { margin: Limits::EVERY_MOVE, ..limits };
    let every = searched(position, every_move, SearchOptions::PLAIN, evaluator.clone());
    assert_eq!(every.lines.len(), position.moves().len());
    for line in &every.lines {
        let mut path = vec![position];
        for &played in &line.moves {
            let last = path[path.len() - 1];
            path.push(last.after(last.find(played).expect("the line is legal")));
        }
        path.truncate(2);
        assert_eq!(
            line.value.score(),
            -negamax(&mut path, depth - 1, &mut evaluator),
            "{} in {position}",
            line.first()
        );
    }
    let best = searched(position, limits, SearchOptions::PLAIN, evaluator);
    assert_eq!(
        best.best().map(|line| line.value),
        every.best().map(|line| line.value),
        "{position}"
    );
}

fn check_both_evaluations<P: RuleSet>(position: P, depth: i32, eval_data: &P::EvalData) {
    check_against_negamax(position, depth, P::handcrafted_eval());
    check_against_negamax(position, depth, P::nnue_eval(eval_data));
}

/// `depth` must be at most five: beyond that, the TT lends a position a deeper search's result.
fn check_any(position: Position, depth: i32) {
    let eval_data: &EvalData = &engine().eval_data;
    with_rules!(position, board, eval_data => check_both_evaluations(board, depth, eval_data));
}

#[test]
fn without_pruning_the_search_equals_negamax_in_positions_from_play() {
    let rng = &mut rng(4);
    for (&kind, plies) in GameKind::ALL.iter().cycle().zip(0..150) {
        let depth = if kind == GameKind::Simple { 4 } else { 5 };
        check_any(*random_play(start(kind), plies / 3, rng).position(), depth);
    }
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn without_pruning_the_search_equals_negamax_where_kings_can_repeat(position in position_of(GameKind::American, 3)) {
        // From five plies on, the TT can lend one line a repetition that only another has.
        check_any(position, 4);
    }
}

#[test]
fn pruning_and_threads_never_prove_a_false_result() {
    let solutions = Solutions::default();
    let solution = solutions.solve(11, &|| false).unwrap();
    let rng = &mut rng(5);
    let mut proofs = 0;
    for plies in 0..120 {
        let game = random_play(at(GameKind::Triangle, "T:..........."), 10 + plies % 40, rng);
        let Position::Triangle(row) = *game.position() else { unreachable!() };
        let limits = Limits { nodes: 30_000, threads: 1 + plies % 2, ..Limits::NONE };
        let analysis = searched(row, limits, SearchOptions::BEST, Triangle::handcrafted_eval());
        match (analysis.best().map(|best| best.value), solution.value(&row)) {
            (Some(Value::Win(found)), Value::Win(exact))
            | (Some(Value::Loss(found)), Value::Loss(exact))
                if found >= exact =>
            {
                proofs += 1;
            }
            (None | Some(Value::Estimate(_)), _) => {}
            (found, exact) => panic!("{row}: {found:?}, but it is {exact:?}"),
        }
    }
    assert!(proofs > 20, "only {proofs} proofs");
}
