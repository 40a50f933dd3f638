//! Analysis of a game's position: by exact values where there are any, otherwise by search.

use std::sync::atomic::Ordering::Relaxed;

use super::endgame::{WdlEndgame, exact_lines};
use crate::engine::board::Move;
use crate::engine::game::Game;
use crate::engine::search::{
    Analysis, Limits, REPETITION_PLIES, Root, Search, SearchOptions, Searchable, Value,
};
use crate::engine::sets::{EvalData, Evaluation, Position, RuleSet, with_rules};

/// Analyses the position at the cursor, calling `report` at each depth.
pub fn analyse(
    game: &Game,
    search: &Search,
    evaluation: Evaluation,
    eval_data: &EvalData,
    report: &mut dyn FnMut(&Analysis),
) -> Analysis {
    if game.outcome().is_some() {
        return Analysis::default();
    }
    let (earlier, moves) = game.recent(REPETITION_PLIES + 1);
    with_rules!(*earlier, board, eval_data => {
        let mut root = replay(board, &moves);
        if search.options.counts_repeats {
            root.forget_single_occurrences();
        }
        analyse_root(game, root, search, evaluation, eval_data, report)
    })
}

/// Every move with its exact value, if the Triangle solver or the DTM tablebase knows the position.
pub fn exact_analysis(game: &Game, eval_data: &EvalData) -> Option<Analysis> {
    let (earlier, moves) = game.recent(REPETITION_PLIES + 1);
    with_rules!(*earlier, board, eval_data => prove(game, &replay(board, &moves), eval_data, &|| false))
}

fn prove<P: RuleSet>(
    game: &Game,
    root: &Root<P>,
    eval_data: &P::EvalData,
    give_up: &dyn Fn() -> bool,
) -> Option<Analysis> {
    let position = root.position();
    position.solve(eval_data, give_up);
    let is_known = position.exact_value(eval_data).is_some_and(|value| root.node.can_trust(value));
    is_known.then(|| exact_lines(game, root, eval_data))
}

pub(super) fn replay<P: Searchable>(start: P, moves: &[Move]) -> Root<P> {
    let mut root = Root::new(start);
    for &played in moves {
        root.play(root.position().find(played).expect("a game holds only legal moves"));
    }
    root
}

fn analyse_root<P: RuleSet>(
    game: &Game,
    mut root: Root<P>,
    search: &Search,
    evaluation: Evaluation,
    eval_data: &P::EvalData,
    report: &mut dyn FnMut(&Analysis),
) -> Analysis {
    // Half the time is kept back, so the search can stand in for an unfinished solve.
    let half_time = search.limits.halved();
    let give_up = || search.stop.load(Relaxed) || half_time.is_overdue();
    if search.options.uses_exact_values
        && let Some(proved) = prove(game, &root, eval_data, &give_up)
    {
        return proved;
    }
    let run = |search: &Search, root: &Root<P>, evaluation, report: &mut dyn FnMut(&Analysis)| {
        match evaluation {
            Evaluation::Handcrafted => search.run(root, eval_data, P::handcrafted_eval, report),
            Evaluation::Nnue => search.run(root, eval_data, || P::nnue_eval(eval_data), report),
        }
    };
    let endgame =
        search.options.probes_wdl.then(|| WdlEndgame::of(game, &root, eval_data, &give_up));
    let Some(endgame) = endgame.flatten() else { return run(search, &root, evaluation, report) };
    if search.limits.margin != Limits::EVERY_MOVE {
        root.excluded = endgame.worse_moves();
    }
    let search =
        Search { options: SearchOptions { probes_wdl: false, ..search.options }, ..*search };
    // The NNUE has learned whether an ending is won, but not how to make progress in it.
    let evaluation = if endgame.is_won() { Evaluation::Handcrafted } else { evaluation };
    endgame.correct(&run(&search, &root, evaluation, &mut |analysis| {
        report(&endgame.correct(analysis))
    }))
}

/// The value of a finished game to the side whose turn it would be.
pub fn final_value(game: &Game) -> Option<Value> {
    Some(match game.outcome()?.winner {
        None => Value::Draw,
        Some(winner) if winner == game.side() => Value::Win(0),
        Some(_) => Value::Loss(0),
    })
}
