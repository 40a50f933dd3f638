//! The search against plain negamax, and its evaluations against their plain forms.

use std::sync::atomic::AtomicBool;

use crate::legacy::engine::ai::eval::Evaluate;
use crate::legacy::engine::ai::eval::classic::Classic;
use crate::legacy::engine::ai::eval::net::{Learned, Net};
use crate::legacy::engine::ai::eval::triangle::Frontline;
use crate::legacy::engine::ai::search::{Root, Searchable};
use crate::legacy::engine::ai::solver::Solution;
use crate::legacy::engine::ai::value::{Score, WIN};
use crate::legacy::engine::ai::{Analysis, Limits, Memory, Search, Tuning, Value};
use crate::legacy::engine::tests::{at, random_play, random_position, rng, start};
use crate::legacy::engine::{GameKind, Position};

fn negamax<P: Searchable>(
    position: &P,
    depth: i32,
    ply: Score,
    evaluator: &mut impl Evaluate<P>,
) -> Score {
    let moves = position.moves();
    let may_stand =
        depth <= 0 && !moves.is_empty() && !(P::CAPTURES_ARE_FORCED && position.can_capture());
    let mut best = if may_stand { evaluator.evaluate(position) } else { ply - WIN };
    for legal in moves.into_iter().filter(|&legal| depth > 0 || P::captures(legal) > 0) {
        best = best.max(-negamax(&position.after(legal), depth - 1, ply + 1, evaluator));
    }
    best
}

fn searched<P: Searchable>(
    position: P,
    limits: Limits,
    tuning: Tuning,
    evaluator: impl Evaluate<P> + Clone + Send,
) -> Analysis {
    let search = Search {
        limits,
        tuning,
        memory: &Memory::with_kilobytes(256),
        stop: &AtomicBool::new(false),
    };
    search.run(&Root::new(position), evaluator, &mut |_| {})
}

fn check<P: Searchable + std::fmt::Display>(
    position: P,
    depth: i32,
    mut evaluator: impl Evaluate<P> + Copy + Send,
) {
    let (limits, tuning) = (Limits { depth, ..Limits::NONE }, Tuning::PLAIN);
    let every =
        searched(position, Limits { margin: Limits::EVERY_MOVE, ..limits }, tuning, evaluator);
    assert_eq!(every.lines.len(), position.moves().len());
    for line in &every.lines {
        let next = position.after(position.find(line.first()).unwrap());
        assert_eq!(
            line.value.score(),
            -negamax(&next, depth - 1, 1, &mut evaluator),
            "{} in {position}",
            line.first()
        );
        assert!(
            line.moves
                .iter()
                .try_fold(position, |position, &path| Some(position.after(position.find(path)?)))
                .is_some()
        );
    }
    assert_eq!(
        searched(position, limits, tuning, evaluator).best().map(|best| best.value),
        every.best().map(|best| best.value),
        "{position}"
    );
}

#[test]
fn alpha_beta_gives_the_minimax_value_of_every_move() {
    let rng = &mut rng(4);
    for (kind, plies) in GameKind::ALL.into_iter().cycle().zip(0..150) {
        // Kings could repeat a position, which negamax knows nothing of.
        match *random_play(start(kind), plies / 3, rng).position() {
            Position::Triangle(row) => check(row, 5, Frontline),
            Position::Simple(board) => check(board, 4, Classic),
            Position::American(board) => {
                check(board, if board.to_string().contains('K') { 3 } else { 5 }, Classic)
            }
        }
    }
}

#[test]
fn pruning_and_threads_never_prove_a_false_result() {
    let (solution, rng, mut proofs) = (Solution::solve(11), &mut rng(5), 0);
    for plies in 0..120 {
        let Position::Triangle(row) =
            *random_play(at(GameKind::Triangle, "T:..........."), 10 + plies % 40, rng).position()
        else {
            unreachable!()
        };
        let analysis = searched(
            row,
            Limits { nodes: 30_000, threads: 1 + plies % 2, ..Limits::NONE },
            Tuning::BEST,
            Frontline,
        );
        match (analysis.best().map(|best| best.value), solution.value(&row)) {
            (Some(Value::Win(found)), Value::Win(exact))
            | (Some(Value::Loss(found)), Value::Loss(exact))
                if found >= exact =>
            {
                proofs += 1
            }
            (None | Some(Value::Estimate(_)), _) => {}
            (found, exact) => panic!("{row}: {found:?}, but it is {exact:?}"),
        }
    }
    assert!(proofs > 20, "only {proofs} proofs");
}

#[test]
fn the_network_scores_a_position_the_same_however_it_gets_there() {
    let (rng, net) = (&mut rng(6), Net::embedded(true));
    let mut running = Learned::new(net);
    for _ in 0..2000 {
        let Position::American(board) = random_position(GameKind::American, rng) else {
            unreachable!()
        };
        assert_eq!(
            running.evaluate(&board),
            Learned::new(net).evaluate_portably(board.movers_view()),
            "{board}"
        );
    }
}
