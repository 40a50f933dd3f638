//! The search against plain negamax, race bounds against minimax, and the NNUE's inputs and SIMD.

use std::collections::{BTreeSet, HashMap};
use std::sync::atomic::AtomicBool;

use proptest::prelude::*;
use rand::seq::IndexedRandom;

use super::strategies::{config, position_of, runs};
use super::{at, engine, random_play, rng, start};
use crate::engine::board::Rules;
use crate::engine::board::grid::{self, SQUARES};
use crate::engine::search::{
    Analysis, Evaluate, Limits, Root, Score, Search, SearchOptions, Searchable, TranspositionTable,
    Value,
};
use crate::engine::sets::american::{American, AmericanRules};
use crate::engine::sets::checkers::Variant;
use crate::engine::sets::checkers::nnue::network::{INPUTS, Inputs};
use crate::engine::sets::checkers::nnue::{self, Accumulator};
use crate::engine::sets::simple::Simple;
use crate::engine::sets::triangle::{Solutions, Triangle};
use crate::engine::sets::{EvalData, RuleSet, with_rules};
use crate::engine::{GameKind, Position, Shape, Side, Square};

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
fn searched<P: Searchable, E: Evaluate<P>>(
    position: P,
    limits: Limits,
    options: SearchOptions,
    new_evaluator: impl Fn() -> E + Sync,
) -> Analysis {
    let search = Search {
        limits,
        options,
        tt: &TranspositionTable::with_kilobytes(256),
        stop: &AtomicBool::new(false),
    };
    search.run(&Root::new(position), &P::EvalData::default(), new_evaluator, &mut |_| {})
}

fn check_against_negamax<P: RuleSet, E: Evaluate<P>>(
    position: P,
    depth: i32,
    new_evaluator: impl Fn() -> E + Sync,
) {
    let mut evaluator = new_evaluator();
    let limits = Limits { depth, ..Limits::NONE };
    let every_move = Limits { margin: Limits::EVERY_MOVE, ..limits };
    let every = searched(position, every_move, SearchOptions::PLAIN, &new_evaluator);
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
    let best = searched(position, limits, SearchOptions::PLAIN, &new_evaluator);
    assert_eq!(
        best.best().map(|line| line.value),
        every.best().map(|line| line.value),
        "{position}"
    );
}

fn check_both_evaluations<P: RuleSet>(position: P, depth: i32, eval_data: &P::EvalData) {
    check_against_negamax(position, depth, P::handcrafted_eval);
    check_against_negamax(position, depth, || P::nnue_eval(eval_data));
}

/// `depth` must be at most five: beyond that, the TT lends a position a deeper search's result.
fn check_any(position: Position, depth: i32) {
    let eval_data: &EvalData = &engine().eval_data;
    with_rules!(position, board, eval_data => check_both_evaluations(board, depth, eval_data));
}

#[test]
fn without_pruning_the_search_equals_negamax_in_positions_from_play() {
    let rng = &mut rng(4);
    for &kind in GameKind::ALL {
        // Optional captures make simple checkers' quiescence tree vast without a window.
        let (depth, positions) =
            if kind == GameKind::Simple { (4, runs(3)) } else { (5, runs(50)) };
        for run in 0..positions as usize {
            check_any(*random_play(start(kind), run * 19 % 50, rng).position(), depth);
        }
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
        let limits = Limits { nodes: 12_000, threads: 1 + plies % 2, ..Limits::NONE };
        let analysis = searched(row, limits, SearchOptions::BEST, Triangle::handcrafted_eval);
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

/// The value of `position` by memoised minimax.
fn solved(position: Simple, known: &mut HashMap<Simple, Value>) -> Value {
    if let Some(&value) = known.get(&position) {
        return value;
    }
    let values = position.moves().into_iter().map(|legal| solved(position.after(legal), known));
    let value = values.map(Value::one_ply_earlier).max_by_key(|value| value.score());
    *known.entry(position).or_insert(value.unwrap_or(Value::Loss(0)))
}

#[test]
fn a_race_bound_has_the_true_result_and_no_shorter_a_distance() {
    const SOLVED_FROM: usize = 14;
    let (mut settled, mut longest) = (0, 0);
    for seed in 0..runs(12).into() {
        let rng = &mut rng(seed);
        let mut line = vec![Simple::START];
        while let Some(&legal) = line[line.len() - 1].moves().choose(rng) {
            line.push(line[line.len() - 1].after(legal));
        }
        let steps = |position: &Simple| {
            position.steps_left(position.side()).unwrap()
                + position.steps_left(!position.side()).unwrap()
        };
        let mut known = HashMap::new();
        if let Some(&start) = line.iter().find(|position| steps(position) <= 2 * SOLVED_FROM) {
            solved(start, &mut known);
        }
        for (position, &truth) in &known {
            let Some(bound) = position.race_bound() else { continue };
            let is_sound = match (bound, truth) {
                (Value::Win(most), Value::Win(plies)) | (Value::Loss(most), Value::Loss(plies)) => {
                    plies <= most
                }
                _ => false,
            };
            assert!(is_sound, "{position}: {bound:?}, but {truth:?}");
            settled += 1;
            longest = longest.max(truth.plies().unwrap());
        }
    }
    assert!(
        settled > 10_000 && longest > 12,
        "{settled} were settled, up to {longest} plies ahead"
    );
}

#[test]
fn men_count_only_once_no_enemy_can_meet_them_and_they_stop_each_other() {
    let verdict = |text| Simple::parse(text).unwrap().race_bound();
    assert_eq!(verdict("B:W9:B13"), Some(Value::Win(5)));
    assert_eq!(verdict("B:W5:B25"), Some(Value::Loss(2)));
    assert_eq!(verdict("B:W9:B1"), None);
    assert_eq!(verdict("B:W9:B17,29,30,31"), None);
    assert_eq!(verdict("B:W9:B21,29,30"), Some(Value::Loss(4)));
}

const FIRST_PLANE_OF_STEPS: usize = 4;

/// The squares that `side` can step to, by rows and columns: the safe ones, and the rest.
fn steps_by_hand(board: American, side: Side) -> [BTreeSet<usize>; 2] {
    let forwards = |side| if side == Side::First { 1 } else { -1 };
    let beside = |square: Square, rows: isize, columns: isize| {
        let (row, column) = grid::coordinates(square);
        grid::square_at(row.checked_add_signed(rows)?, column.checked_add_signed(columns)?)
    };
    let diagonals = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
    let can_go = |square: Square, side: Side, rows: isize| {
        board
            .piece(square)
            .is_some_and(|piece| piece.side == side && (piece.is_king || rows == forwards(side)))
    };
    let (mut safe, mut risky) = (BTreeSet::new(), BTreeSet::new());
    for from in Shape::Checkerboard.squares() {
        for (rows, columns) in diagonals.into_iter().filter(|&(rows, _)| can_go(from, side, rows)) {
            let Some(to) = beside(from, rows, columns).filter(|&to| board.piece(to).is_none())
            else {
                continue;
            };
            let can_be_taken = diagonals.into_iter().any(|(rows, columns)| {
                beside(to, -rows, -columns).is_some_and(|taker| can_go(taker, !side, rows))
                    && beside(to, rows, columns)
                        .is_some_and(|landing| landing == from || board.piece(landing).is_none())
            });
            if can_be_taken { &mut risky } else { &mut safe }.insert(to.index());
        }
    }
    let only_risky = &risky - &safe;
    [safe, only_risky]
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn the_inputs_say_where_each_side_can_step_safely(position in position_of(GameKind::American, 12)) {
        let Position::American(board) = position else { unreachable!() };
        let view = board.movers_view();
        let mut planes = vec![BTreeSet::new(); INPUTS / SQUARES];
        Inputs::of(view).each(|input| {
            planes[input / SQUARES].insert(input % SQUARES);
        });
        let expected = Side::BOTH.map(|side| steps_by_hand(American::from_view(view), side));
        prop_assert_eq!(&planes[FIRST_PLANE_OF_STEPS..], expected.as_flattened(), "{}", board);
    }

    #[test]
    fn the_network_scores_a_position_the_same_however_it_gets_there(
        positions in proptest::collection::vec(position_of(GameKind::American, 12), 20)
    ) {
        let engine = engine();
        let weights = AmericanRules::net(&engine.eval_data.american);
        let mut running = Accumulator::empty(weights);
        for position in positions {
            let Position::American(board) = position else { unreachable!() };
            let from_scratch = nnue::evaluate_portable(weights, &mut Accumulator::empty(weights), board.movers_view());
            prop_assert_eq!(nnue::evaluate(weights, &mut running, board.movers_view()), from_scratch, "{}", board);
        }
    }
}
